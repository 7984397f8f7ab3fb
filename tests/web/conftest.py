import pytest

from autograder.model.lab import find_lab
from tests.conftest import require
from tests.web.lab_page import build, serving


class Host:
    """A web host, on which a lab is built when it is first asked for."""

    def __init__(self, folder, address):
        self.folder, self.address = folder, address

    def link(self, name_or_path):
        lab = find_lab(str(name_or_path))
        if not (self.folder / f"{lab.name}-web").exists():
            build(lab, self.folder, with_pictures=lab.name == "frogs")
        return f"{self.address}/{lab.name}-web/"


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    require("npm")
    folder = tmp_path_factory.mktemp("host")
    with serving(folder) as address:
        yield Host(folder, address)
