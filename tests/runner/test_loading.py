"""However a file starts itself or was saved, its functions are graded the same."""

import importlib.util
from pathlib import Path

import pytest

from tests.frogs import DEFINITIONS, SOLUTION, first_failure, grade, lost

ENDINGS = {
    "nothing": "",
    "bare": "main()\n",
    "try": "try:\n    main()\nexcept:\n    pass\nfinally:\n    print('bye')\n",
    "input": "main()\ninput('Press Enter')\n",
    "exit": "import os, sys\nprint(main())\nos._exit(0)\n",
    "loop": "while True:\n    main()\n    if input('Again?') != 'y':\n        break\n",
    "indirect": "def go():\n    'Go.'\n    main()\ngo()\n",
    "class": "class App:\n    def __init__(self):\n        'Go.'\n        main()\napp = App()\n",
    "swallowing": "while True:\n    try:\n        n = int(input())\n        break\n"
    "    except:\n        pass\nmain()\n",
    "trial": "w = GraphWin()\nf = create_frogs(w)\nrace(f, 99)\nw.getMouse()\nw.close()\nmain()\n",
    "polls": "w = GraphWin()\ntime.sleep(9)\nlook = w.checkMouse\nwhile not look():\n    pass\n",
    "keeps the window open": "main()\nwhile True:\n    pass\n",
    "depends on main": "result = main()\nprint(result.missing)\n",
}


@pytest.mark.parametrize("ending", ENDINGS.values(), ids=ENDINGS)
def test_the_way_a_file_starts_itself_costs_nothing(ending):
    assert lost(grade(DEFINITIONS + ending, replay=False)) == []


def test_constants_and_definitions_after_a_bare_main_are_kept():
    source = DEFINITIONS.replace('["gold", "tomato", "sky blue", "orchid"]', "colours()")
    source += "COLOURS = ['red', 'blue', 'tan']\nNAME = input('Name? ')\nmain()\n"
    source += "COLOURS.append('pink')\ndef colours():\n    'Give.'\n    return NAME and COLOURS\n"
    assert lost(grade(source, replay=False)) == []


SAVED = {
    "bom and crlf": b"\xef\xbb\xbf" + SOLUTION.replace("\n", "\r\n").encode(),
    "cr": SOLUTION.replace("\n", "\r").encode(),
    "tabs": SOLUTION.replace("    ", "\t").encode(),
    "latin-1": ("# coding: latin-1\n# café\n" + SOLUTION).encode("latin-1"),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_file_is_read_as_python_would(data):
    assert lost(grade(data)) == []


def test_utf_16_is_named_as_the_cause():
    assert "UTF-8" in grade(SOLUTION.encode("utf-16")).problem.hint


def test_the_students_own_graphics_py_is_the_one_that_runs():
    library = Path(importlib.util.find_spec("graphics").origin).read_bytes()
    source = SOLUTION.replace("import GraphWin,", "import MINE, GraphWin,")
    result = grade(source, {"graphics.py": library + b"\nMINE = 1\n"})
    assert lost(result) == []
    assert list(result.sources) == ["frogs.py"]
    assert "MINE" in first_failure(grade(source)).message


def test_an_error_in_a_helper_module_points_at_its_line():
    source = DEFINITIONS + "from mine import winner\n"
    failure = first_failure(grade(source, {"mine.py": b"def winner(frogs):\n    return 1 / 0\n"}))
    assert (failure.file, failure.line, failure.source) == ("mine.py", 2, "return 1 / 0")


def test_setting_up_under_the_main_guard_is_kept():
    source = DEFINITIONS.replace('["gold", "tomato", "sky blue", "orchid"]', "COLOURS")
    source += "COLOURS = []\nif __name__ == '__main__':\n    for n in range(1, 5):\n"
    source += "        COLOURS.append(f'red{n}')\n    main()\n"
    assert lost(grade(source, replay=False)) == []


def test_an_endless_step_in_a_top_level_assignment_costs_only_that_step():
    source = DEFINITIONS.replace("    leader = 0\n", "    while True: pass\n") + "x = winner([])\n"
    assert lost(grade(source)) == ["winner"]
