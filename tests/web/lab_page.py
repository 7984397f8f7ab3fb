"""Builds, serves and works a lab's web page, for the tests and the benchmarks."""

import re
import threading
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from autograder.checks.driver import with_grader
from autograder.release.pack import release, require_passable
from autograder.web.serving import server_for
from autograder.web.site import write_site

CHROMEBOOK = {"width": 1366, "height": 657}  # what its browser leaves of 1366 x 768
PATIENCE_MS = 60_000
_EDITOR = "CodeMirror.EditorView.findFromDOM(document.querySelector('.cm-editor'))"

expect.set_options(timeout=PATIENCE_MS)


def build(lab, folder, with_pictures=True):
    """Write LAB-web/ in the folder. It is quicker without the report's expected pictures."""
    trails = require_passable(lab) if with_pictures else None
    return write_site(lab, release(lab, None, folder, trails), lambda words: None)


def native_scores(lab, programs):
    """What the public checks give each program, with no browser."""

    def score_all(grader):
        return [round(grader.grade(program, replay=False).score, 2) for program in programs]

    return with_grader(lab, score_all, hidden=False, secrets=None)


@contextmanager
def serving(folder):
    """Give the address at which the folder is served."""
    with server_for(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def launch_options(path):
    """For the system's own Chromium or Firefox, given the path of its program."""
    if "firefox" in path:
        return {"executable_path": path, "channel": "moz-firefox"}
    return {"executable_path": path, "args": ["--disable-quic"]}


def launch(playwright, path, **options):
    kind = playwright.firefox if "firefox" in path else playwright.chromium
    return kind.launch(**launch_options(path), **options)


class LabPage:
    """One tab, and what a student does in it."""

    def __init__(self, context, address, downloads=None):
        """`downloads` is the browser's folder for them. Playwright is not told of Firefox's."""
        self._downloads = downloads
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors, self._opened = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.status = self.page.locator("#status")
        self.notice = self.page.locator("#notice")
        self.terminal = self.page.locator("#terminal")
        self.window = self.page.locator("#stage .holder > svg")
        self.page.goto(address)

    def wait_until_ready(self):
        self.page.wait_for_selector("#run:enabled")
        return self

    @property
    def code(self):
        return self.page.evaluate(f"{_EDITOR}.state.doc.toString()")

    def show(self, name):
        self.page.locator("#files").get_by_text(name, exact=True).click()

    def write(self, text):
        """Replace all of the shown file, as by pasting."""
        self.page.evaluate(
            f"""text => {{
              const view = {_EDITOR};
              view.dispatch({{ changes: {{ from: 0, to: view.state.doc.length, insert: text }} }});
            }}""",
            text,
        )

    def write_program(self, program):
        """Put each file in its tab, or open it if it has none. Those opened before are deleted."""
        for name in self._opened:
            self.page.click("#show-files")
            self.page.once("dialog", lambda question: question.accept())
            self.page.get_by_label(f"Delete {name}", exact=True).click()
            self.page.keyboard.press("Escape")
        tabs = self.page.locator("#files button").all_text_contents()
        self._opened = [name for name in program.files if name not in tabs]
        for name, data in reversed(program.files.items()):
            if name in tabs:
                self.show(name)
                self.write(data.decode("utf-8-sig"))
            else:
                self.open_file(name, data)
                expect(self.notice).to_contain_text(f"Opened {name}")
                self.page.click("#dismiss")

    def press(self, button):
        """Press it, wait until its job is done, and return the status line."""
        self.page.click(f"#{button}")
        self.page.wait_for_selector("#stop:disabled")
        return self.status.inner_text()

    def run(self, text):
        """Run this program to its end, and return what is in the terminal."""
        self.write(text)
        self.press("run")
        return self.terminal.text_content()

    def score(self):
        status = self.press("check")
        found = re.fullmatch(r"([\d.]+) of [\d.]+ points", status)
        assert found, f"{status} {self.notice.text_content()}"
        return float(found[1])

    def download(self, button, folder):
        if self._downloads:
            button.click()
            return self._wait_for_download(folder)
        with self.page.expect_download() as started:
            button.click()
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def _wait_for_download(self, folder):
        for _ in range(PATIENCE_MS // 100):
            time.sleep(0.1)
            paths = list(self._downloads.iterdir())
            if len(paths) == 1 and paths[0].suffix != ".part" and paths[0].stat().st_size:
                return paths[0].rename(folder / paths[0].name)
        raise AssertionError("nothing was downloaded")

    def screenshot(self, path):
        known = len(self.errors)
        self.page.screenshot(path=path)
        # For this, Playwright adds a style to each frame, and Firefox tells of refusing it.
        self.errors[known:] = [
            error for error in self.errors[known:] if "inline style" not in error
        ]

    def open_file(self, name, data):
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.page.set_input_files("#chooser", file)

    def click_at(self, x, y):
        """Click at the program's own pixel, whatever the window's size on the page."""
        box = self.window.bounding_box()
        scale = box["width"] / float(self.window.get_attribute("width"))
        self.page.mouse.click(box["x"] + x * scale, box["y"] + y * scale)

    def click_on(self, words):
        """Click on these words in the program's window."""
        self.window.get_by_text(words, exact=True).first.click(force=True)
