from graphics_ext.group import Group


class Snowman(Group):
    pass
