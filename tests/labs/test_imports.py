import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_checks_never_import_graphics():
    paths = [*ROOT.glob("*/*/test_*.py"), *ROOT.glob("labs/*/checks/*.py")]
    for path in (path for path in paths if ROOT / "tests" not in path.parents):
        assert not [name for name in imports_of(path) if name.startswith("graphics")], path
