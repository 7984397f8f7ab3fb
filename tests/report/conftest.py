"""Opens pages in Chromium, and fails any test whose page errs or reaches for the network."""

import pytest


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a file, or HTML saved as one, and waits until its replays are ready."""
    pages, trouble = [], []

    def note_request(request):
        if not request.url.startswith((tmp_path.as_uri(), "data:", "blob:")):
            trouble.append(request.url)

    def open_page(source, **options):
        if isinstance(source, str):
            html, source = source, tmp_path / f"page{len(pages)}.html"
            source.write_text(html, encoding="utf-8")
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("request", note_request)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
        page.goto(source.as_uri())
        if options.get("java_script_enabled", True):
            waiting = page.locator(".player:has(.controls):not(.ready)")
            waiting.first.wait_for(state="detached")
        return page

    open_page.trouble = trouble
    yield open_page
    for page in pages:
        page.close()
    assert trouble == []
