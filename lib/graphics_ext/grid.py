from graphics_ext.group import Group


class Grid(Group):
    pass
