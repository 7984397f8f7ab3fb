from autograder.report.handout import handout_page, section_html
from tests.report.samples import png_bytes

HANDOUT = """# A Door

Open it. <!-- a note --> <small>Within **2** pixels.</small>

## Step 1: `knock(door)`

![A knock](./pictures/a%20b.png) ![Far](https://example.com/a.png) ![Secret](../solution.png)

| Word | Count |
|---|--:|
| <b id=pwned>rat-tat</b> | 2 |

<script>alert(1)</script>

[Click](javascript:alert(1)) <small onclick="alert(1)"> <img src=x onerror=alert(1)>

### More

## Step 2: `door()`

Last words.
"""
FILES = {"pictures/a b.png": png_bytes()}


def test_the_page_has_its_pictures_and_steps_and_no_markup_of_the_authors(visit):
    html = handout_page(HANDOUT, "Doors", ["knock", "door"], FILES.get)
    page = visit(html, viewport={"width": 360, "height": 700})
    assert page.locator("h1").all_inner_texts() == ["A Door"]
    assert page.inner_text("small") == "Within 2 pixels."
    assert page.locator("img").evaluate_all("all => all.map(img => img.naturalWidth)") == [8]
    assert page.locator("main script, #pwned, [onclick], [href^=javascript]").count() == 0
    assert "a note" not in html
    page.get_by_role("link", name="Step 2: door").click()
    assert page.inner_text(":target") == "Step 2: door()"


def test_a_steps_section_is_found_by_its_name_and_not_by_a_parameter():
    knock, door = (section_html(HANDOUT, step, FILES.get) for step in ("knock", "door"))
    assert "More" in knock and "Last words" not in knock
    assert door == "<h3>Step 2: <code>door()</code></h3>\n<p>Last words.</p>\n"
    assert section_html(HANDOUT, "absent", FILES.get) == ""
