"""No work is lost. These need no Python, so the page is told that the browser cannot run it."""

import shutil

import pytest
from playwright.sync_api import expect

from autograder.model.lab import bundled_root, find_lab
from tests.web.lab_page import LabPage, build

HOUSE = bundled_root() / "examples/labs/house"
SKELETON = (HOUSE / "house.py").read_text()
DEAF = """for (const kind of ["storage", "focus"]) {
  addEventListener(kind, event => event.stopImmediatePropagation());
}"""
FILL = """() => {
  for (let size = 2 ** 22, number = 0; size >= 1; number++) {
    try { localStorage.setItem(`other ${number}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        context.add_init_script("delete WebAssembly.Suspending")
        yield context


@pytest.fixture
def tab(context, host):
    return LabPage(context, host.link(HOUSE))


def downloaded(tab, name, folder):
    tab.page.click("#show-files")
    path = tab.download(tab.page.get_by_label(f"Download {name}", exact=True), folder)
    tab.page.keyboard.press("Escape")
    return path.read_text("utf-8")


def wait_for_code(tab, text):
    expect(tab.page.locator(".cm-content")).to_have_text(text)


def test_typing_outlasts_a_reload_and_a_crash(tab, context):
    expect(tab.page.locator("#unsupported")).to_contain_text("Open this link in Chrome")
    tab.page.click(".cm-content")
    tab.page.keyboard.press("Control+Home")
    tab.page.keyboard.type("# é🐸\n")
    tab.page.reload()
    assert tab.code == f"# é🐸\n{SKELETON}"
    tab.write("last = 1")
    witness = LabPage(context, tab.page.url)
    wait_for_code(witness, "last = 1")
    witness.page.close()
    with tab.page.expect_event("crash"), pytest.raises(Exception, match=r"ERR_ABORTED|crash"):
        tab.page.goto("chrome://crash")
    assert LabPage(context, witness.page.url).code == "last = 1"


def test_two_tabs_follow_each_other(tab, context):
    other = LabPage(context, tab.page.url)
    tab.write("one = 1")
    wait_for_code(other, "one = 1")
    other.write("two = 2")
    wait_for_code(tab, "two = 2")
    expect(tab.notice).to_be_hidden()


def test_a_tab_that_missed_a_change_keeps_it_as_a_copy(tab, context, tmp_path):
    context.add_init_script(DEAF)
    asleep = LabPage(context, tab.page.url)
    tab.write("one = 1")
    asleep.page.wait_for_function("() => Object.keys(localStorage).join().includes('house.py')")
    asleep.write("two = 2")
    expect(asleep.notice).to_contain_text("Another tab had changed house.py")
    wait_for_code(tab, "two = 2")
    assert downloaded(tab, "copy 1 of house.py", tmp_path) == "one = 1"


def test_a_corrected_release_leaves_the_work_and_says_so(context, host, tmp_path):
    for part in ("labs", "solutions"):
        shutil.copytree(HOUSE.parents[1] / part / "house", tmp_path / part / "house")
    lab, folder = find_lab(str(tmp_path / "labs/house")), host.folder / "corrected"
    build(lab, folder, with_pictures=False)
    tab = LabPage(context, f"{host.address}/corrected/house-web/")
    tab.write("mine = 1")
    # This is also an author's own page, which names another server.
    picture = host.address.replace("127.0.0.1", "localhost") + "/picture.png"
    (lab.folder / "handout.html").write_text(f"<!doctype html><p>Corrected<img src={picture}>")
    (lab.folder / "notes.md").write_text("A correction.")
    build(lab, folder, with_pictures=False)
    answered = []
    tab.page.on("response", lambda response: answered.append(response.url))
    tab.page.reload()
    expect(tab.notice).to_contain_text("has corrected this lab")
    expect(tab.page.frame_locator("#handout").locator("p")).to_have_text("Corrected")
    assert tab.code == "mine = 1"
    assert picture not in answered


def test_labs_on_one_host_keep_apart_and_are_removed_apart(tab, context, host):
    shutil.copytree(host.folder / "house-web", host.folder / "cs2" / "house-web")
    tab.write("first = 1")
    frogs = LabPage(context, host.link("frogs"))
    frogs.write("frogs = 1")
    second = LabPage(context, f"{host.address}/cs2/house-web/")
    assert second.code == SKELETON
    second.page.get_by_text("Copy it here").click()
    assert second.code == "first = 1"
    second.write("second = 2")
    twin = LabPage(context, second.page.url)

    def agree_only_to_this_folder(dialog):
        dialog.dismiss() if "that too" in dialog.message else dialog.accept()

    second.page.on("dialog", agree_only_to_this_folder)
    second.page.click("#show-files")
    with twin.page.expect_event("load"), second.page.expect_event("load"):
        second.page.click("#remove-all")
    for page in (tab.page, frogs.page):
        page.reload()
    assert (second.code, twin.code) == (SKELETON, SKELETON)
    assert (tab.code, frogs.code) == ("first = 1", "frogs = 1")


def test_full_storage_is_said_at_once_and_is_tried_again(tab, tmp_path):
    alarm = tab.page.locator("#unsaved")
    expect(alarm).to_be_hidden()
    tab.page.evaluate(FILL)
    tab.page.reload()
    expect(alarm).to_be_visible()
    tab.write("kept = 'in the page, though there is no room for it'")
    assert downloaded(tab, "house.py", tmp_path) == tab.code
    tab.page.evaluate("localStorage.removeItem('other 0'); dispatchEvent(new Event('focus'))")
    expect(alarm).to_be_hidden()
    tab.page.reload()
    assert tab.code.startswith("kept")


def test_editing_goes_on_with_storage_switched_off(context, host, tmp_path):
    context.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })"
    )
    tab = LabPage(context, host.link(HOUSE))
    expect(tab.page.locator("#unsaved")).to_be_visible()
    tab.write("kept = 1")
    assert downloaded(tab, "house.py", tmp_path) == "kept = 1"
    assert tab.errors == []


def test_files_from_other_editors_open_and_replace_nothing_for_good(tab, tmp_path):
    tab.write("mine = 1")
    files = {
        "a = 'é'\nb = 1\n": "a = 'é'\r\nb = 1\r\n".encode("utf-8-sig"),
        "c = 'ж'\n": "c = 'ж'\r".encode(),
    }
    for text, data in files.items():
        tab.open_file("House (1).py", data)
        expect(tab.page.locator(".cm-content")).to_contain_text(text.split("\n")[-2])
        assert tab.code == text
    assert downloaded(tab, "copy 1 of house.py", tmp_path) == "mine = 1"

    for name, data, words in [
        ("house.py", "d = 'é'".encode("latin-1"), "Save it as UTF-8"),
        ("house-handin.zip", b"PK", "Unzip"),
        ("<b>x.py", b"", "Rename <b>x.py"),
        ("test_house.py", b"", "cannot be replaced"),
        ("lab3.py", b"renamed = 1", "Check looks at house.py"),
    ]:
        tab.open_file(name, data)
        expect(tab.notice).to_contain_text(words)
    tab.page.get_by_text("Use it as house.py").click()
    assert downloaded(tab, "house.py", tmp_path) == "renamed = 1"


def test_a_page_that_cannot_start_says_what_to_do(context, host):
    link = host.link(HOUSE)
    from_disk = LabPage(context, (host.folder / "house-web" / "index.html").as_uri())
    context.route("**/page-*.js", lambda route: route.fulfill(body="too ??? new"))
    for tab in (from_disk, LabPage(context, link)):
        expect(tab.page.locator("#opening")).to_be_visible()
        expect(tab.page.locator("#loading")).to_be_hidden()
