"""Facts read from real Tk by tests/screen/make_tk_table.py."""

import os

import msgspec


class Table(msgspec.Struct):
    colours: dict[str, str]
    keysyms: dict[str, int]
    letter_widths: dict[str, list[int]]
    defaults: dict[str, dict[str, str]]  # options, by widget class or item type
    constants: dict[str, str | int]
    modules: dict[str, list[str]]  # the classes and functions that each defines
    methods: dict[str, list[str]]


with open(os.path.join(os.path.dirname(__file__), "table.json"), "rb") as file:
    TABLE = msgspec.json.decode(file.read(), type=Table)
