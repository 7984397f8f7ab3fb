"""Starts the real formgrader on this machine, and opens it in the browser."""

import json
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def formgrader(command, course, environment, browser, scratch):
    """Yields a page at the list of labs to mark. `command` starts Jupyter."""
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    options += ["--LabApp.extension_manager=readonly"]
    homes = {f"JUPYTER_{name}_DIR": str(scratch / name) for name in ("RUNTIME", "CONFIG", "DATA")}
    scratch.mkdir()
    with (
        (scratch / "log").open("w") as log,
        subprocess.Popen(
            [*command, *options], cwd=course, env=environment | homes, stdout=log, stderr=log
        ) as server,
    ):
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        try:
            while not list(scratch.glob("RUNTIME/jpserver-*-open.html")):
                assert server.poll() is None, (scratch / "log").read_text()
                time.sleep(0.1)
            about = json.loads(next(scratch.glob("RUNTIME/jpserver-*.json")).read_text())
            # Its pages ask for MathJax and the like from elsewhere.
            page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda it: it.abort())
            page.set_default_timeout(120_000)
            page.goto(f"{about['url']}formgrader/gradebook?token={about['token']}")
            yield page
        finally:
            page.close()
            server.terminate()


def open_work(page, lab, name):
    """Click through from the list of labs to one student's work."""
    for _ in ("assignment", "notebook"):
        with page.expect_navigation():
            page.locator("td").get_by_role("link", name=lab, exact=True).click()
    row = page.locator("tr", has_text=name)
    with page.expect_response(lambda response: "/api/comments" in response.url):
        row.get_by_role("link", name="Submission #").click()
    page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments.loaded")


def enter(page, box, text):
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        page.fill(f"#{box}", text)
        page.locator(f"#{box}").blur()
    assert saved.value.ok
