"""Makes a released pack into the files of a static web folder."""

import re
from collections.abc import Callable
from pathlib import Path

import jinja2
import msgspec
from msgspec.structs import replace

from autograder.files.archives import zip_of
from autograder.files.atomic import json_text, write_folder
from autograder.files.digests import checksum, digest
from autograder.model.errors import LabError
from autograder.model.lab import HANDOUT_PAGE, SCRIPTS, Lab
from autograder.model.release import RELEASE
from autograder.release.edition import student_wheel
from autograder.release.leaks import find_leaks
from autograder.report import templating
from autograder.student.packs import open_pack
from autograder.web.runtime import runtime_files

_TEMPLATES = Path(__file__).with_name("templates")
_REPORT_TEMPLATES = Path(templating.__file__).with_name("templates")
# Each list is joined into one script. Its last file starts it.
_PAGE_SCRIPTS = (
    "elements", "text", "store", "editor", "work", "file_box", "hint_box", "window", "terminal",
    "python", "page",
)  # fmt: skip
_WORKER_SCRIPTS = ("files", "python", "program", "program_link", "grader")
_NO_OTHER_HOST = (
    b'<meta http-equiv="Content-Security-Policy" '
    b"content=\"default-src 'self' data: 'unsafe-inline'\">"
)


class OwnFile(msgspec.Struct):
    """A file that has a tab in the editor."""

    name: str
    text: str  # as released
    is_extra: bool = False  # it is the student's only once they write in it
    is_read_only: bool = False


def write_site(lab: Lab, pack: Path, say: Callable[[str], None]) -> Path:
    """Write LAB-web/ beside the pack, and return it. It holds nothing that the pack does not."""
    with open_pack(pack) as opened:
        [offer] = opened.offers
        files = offer.files()
    _, wheel = student_wheel(exchange="")
    # A browser cannot reach an exchange, so Hand in always makes a zip.
    record = replace(offer.release, exchange="")
    files[RELEASE] = json_text(record)
    handout = _kept_to_this_host(files.pop(HANDOUT_PAGE, b"This lab has no handout."))
    own = {
        "lab.zip": zip_of(files),
        "page.js": _joined(_REPORT_TEMPLATES / "stage.js") + _script("page", _PAGE_SCRIPTS),
        "page.css": _joined(_REPORT_TEMPLATES / "page.css", _TEMPLATES / "page.css"),
        "worker.js": _script("worker", _WORKER_SCRIPTS),
    }
    assets = own | runtime_files(wheel, say)
    # A file's name changes with its contents, so a browser never mixes two releases.
    paths = {name: _named_by_contents(name, data) for name, data in assets.items()}
    settings = _settings(lab, files)
    settings["assets"] = {name: (paths[name], len(assets[name])) for name in assets}
    page = _index_page(lab, settings, paths)
    leaks = find_leaks(lab, files | {"index.html": page}, wheel)
    if leaks:
        raise LabError(f"The web folder of {lab.name} was NOT written: {' '.join(leaks)}")
    site = {paths[name]: data for name, data in assets.items()}
    site |= {"index.html": page, HANDOUT_PAGE: handout}
    site |= {name: _joined(_TEMPLATES / name) for name in ("report.html", "LICENCES.txt")}
    # The handout links to any picture that is too large to be inside it, and to a PDF.
    site |= {name: data for name, data in files.items() if lab.role_of(name) == "handout"}
    folder = pack.with_name(f"{lab.name}-web")
    write_folder(folder, site, 0o755)
    return folder


def _settings(lab: Lab, files: dict[str, bytes]) -> dict[str, object]:
    def tab(name: str, **options: bool) -> OwnFile:
        return OwnFile(name, _text_of(files.get(name, b"")), **options)

    programs = _runnable(lab, files)
    tabs = [tab(name) for name in [*lab.program_files, *lab.settings.editable]]
    tabs += [tab(name, is_extra=True) for name in lab.settings.extras if name.endswith(".py")]
    tabs += [tab(name) for name in programs if lab.role_of(name) == "other"]
    tabs += [tab(name, is_read_only=True) for name in programs if lab.role_of(name) == "handout"]
    writable = {found.name for found in tabs if not found.is_read_only}
    # A program may save over a file that came with the lab, such as a first list of scores.
    writable |= {name for name in files if lab.role_of(name) == "other"}
    given = [name for name in lab.settings.given if name.endswith(".py")]
    return {
        "lab": lab.name,
        "release": checksum(files | {RELEASE: b""}),
        "tabs": tabs,
        "programs": programs,
        "fixed": sorted(files.keys() - writable),
        "given": {name: _text_of(files[name]) for name in given},
        "hints": {step.name: step.hints for step in lab.settings.steps},
    }


def _text_of(data: bytes) -> str:
    return re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", "replace"))


def _kept_to_this_host(page: bytes) -> bytes:
    """An author's own handout.html may name pictures or scripts that are elsewhere."""
    doctype = re.match(rb"(?i)(\xef\xbb\xbf)?\s*(<!doctype[^>]*>)?", page)
    assert doctype
    return doctype[0] + _NO_OTHER_HOST + page[doctype.end() :]


def _runnable(lab: Lab, files: dict[str, bytes]) -> list[str]:
    """The main file, and then the samples and the given programs."""
    names = [lab.file_name]
    for name, data in sorted(files.items()):
        role = lab.role_of(name)
        if not name.endswith(".py") or "/" in name or name in SCRIPTS:
            continue
        if role in ("handout", "other") or (role == "given" and b"__main__" in data):
            names.append(name)
    return names


def _index_page(lab: Lab, settings: dict[str, object], paths: dict[str, str]) -> bytes:
    source = (_TEMPLATES / "index.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined)
    data = msgspec.json.encode(settings).decode()
    page: str = template.render(title=lab.settings.title, settings=data, paths=paths)
    return page.encode()


def _script(folder: str, names: tuple[str, ...]) -> bytes:
    return _joined(
        _TEMPLATES / "base64.js", *(_TEMPLATES / folder / f"{name}.js" for name in names)
    )


def _joined(*paths: Path) -> bytes:
    return b"\n".join(path.read_bytes() for path in paths)


def _named_by_contents(name: str, data: bytes) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"parts/{stem}-{digest(data)[:10]}.{suffix}"
