from graphics_ext.group import Group


class Pug(Group):
    pass
