import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = [
    "model",
    "screen",
    "runner",
    "report",
    "checks",
    "student",
    "grading",
    "authoring",
    "course",
    "cli",
]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_each_part_imports_only_those_above_it():
    for at, layer in enumerate(LAYERS):
        for path in (ROOT / "autograder" / layer).rglob("*.py"):
            ours = [name for name in imports_of(path) if name.startswith("autograder.")]
            assert {name.split(".")[1] for name in ours} <= set(LAYERS[: at + 1]), path


def test_checks_never_import_graphics():
    paths = [*ROOT.glob("*/*/test_*.py"), *ROOT.glob("labs/*/checks/*.py")]
    for path in (path for path in paths if ROOT / "tests" not in path.parents):
        assert not [name for name in imports_of(path) if name.startswith("graphics")], path
