import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from autograder.model.grade import Adjustment, ManualMark, Student, grade_of
from autograder.model.recording import Delete, Frame, Key, Printed, Recording, Typed
from autograder.model.result import CodeLine, Failure, Mark, StepResult
from autograder.model.scene import Font, Item
from autograder.report.pages import check_page, student_page
from autograder.report.prose import prose
from tests.report.samples import (
    HOSTILE,
    SHOWN,
    SOURCE,
    drawing,
    failure,
    pictured_failure,
    plot,
    race,
    result,
    square,
)


def failing(*failures, **changes):
    return result(StepResult("lines", 0, 2, "failed", list(failures)), **changes)


def rows(page):
    return [" ".join(row.split()) for row in page.locator(".scores tr").all_inner_texts()[1:]]


def test_scores_adjustments_and_the_final_total(visit):
    outcome, late = result(notes=["A note."]), Adjustment("Late", -1.0, "One day.")
    marks = {"whole-lab": ManualMark(extra=0.25, comment="Neat code.")}
    page = visit(student_page(outcome, grade_of(Student("s01"), outcome, marks, lambda _: late)))
    assert rows(page) == [
        "create passed 4 / 4",
        "lines failed 0.5 / 2",
        "winner not started 0 / 4",
        "All steps 4.5 / 10",
        "The whole lab: extra credit Neat code. +0.25",
        "Late One day. -1",
        "Final total 3.75 / 10",
    ]
    assert page.inner_text("#total") == "3.75 / 10"
    assert page.inner_text("#notes li") == "A note."


def test_a_failure_leads_to_the_students_own_line(visit):
    fault = failure(is_cause=True, is_fault=True)
    page = visit(student_page(failing(fault, sources={"demo.py": SOURCE.replace("\n", "\r\n")})))
    for words in ("I called lines(window, 90, 400).", "y = 430", "Hint: use the parameter end."):
        assert words in page.inner_text(".failure")
    page.get_by_role("link", name="demo.py, line 5").click()
    assert page.text_content(".fault:target") == "    frog.move(0, 3)  # hop\n"
    assert page.text_content(".code") == SOURCE
    assert page.locator(".code .remark").all_inner_texts() == ["# hop"]


def test_without_evidence_no_line_is_red_and_the_hint_is_general_help(visit):
    excerpt = [CodeLine(1, "def lines():"), CodeLine(5, HOSTILE, HOSTILE)]
    doubtful = failure(excerpt=excerpt, recording=race(1), stand_ins=["race", "winner"])
    page = visit(student_page(failing(doubtful, failure(kind="another"))))
    assert page.locator(".fault, .at-fault, #pwned").count() == 0
    assert page.text_content(".excerpt .pointed") == f"5{SHOWN}{SHOWN}"
    assert page.inner_text(".hint").startswith("General help, which may not")
    assert "I replaced race and winner with stand-ins" in page.inner_text(".stand-ins")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("I called f([(1, 2)], ')') on 2 of Al's.", "I called «f([(1, 2)], ')')» on 2 of Al's."),
        ("`a.b` was {'x': 1}, not 3.", "«a.b» was «{'x': 1}», not «3»."),
        ("It was 'a `b` c' (None).", "It was «'a `b` c'» («None»)."),
        ("Error: `my own words` (2 of them) [", "Error: `my own words` (2 of them) ["),
    ],
)
def test_code_and_values_are_set_as_code(text, shown):
    html = str(prose(text, quotes_student=True)).replace("<code>", "«").replace("</code>", "»")
    assert Markup(html).unescape() == shown


def test_the_page_of_a_check_opens_on_the_next_thing_and_tells_it_once():
    def opening(*steps, **changes):
        html = check_page(result(*steps, **changes))
        assert html.count("The nearest one") <= 1
        top = html[html.index('id="next"') : html.index('id="scores"')]
        return Markup(top[top.index("<h2>") :]).striptags()

    passed, unstarted = StepResult("a", 1, 1, "passed"), StepResult("b", 0, 1, "not started")
    crash = Failure(kind="Crash", message="Bad colour.")
    assert opening(problem=crash).startswith("Fix this first Crash")
    assert opening(crash=failure()).startswith("Fix this first: lines")
    assert "did not reach its end Bad colour." in opening(crash=crash)
    assert opening(unstarted, crash=crash).startswith("Your program did not reach its end")
    assert "Next, write b" in opening(unstarted, crash=crash)
    assert opening(passed, unstarted).startswith("Next, write b")
    assert opening(passed).startswith("Every step passed")


def test_it_opens_at_the_first_wrong_frame_beside_the_expected_picture(visit):
    page = visit(student_page(failing(pictured_failure())))
    label, marks = page.get_by_text("the first frame that went wrong"), page.locator(".marks text")
    slider = page.get_by_role("slider")
    wrong = slider.input_value()
    assert 0 < int(wrong) < int(slider.get_attribute("max"))
    expect(label).to_be_visible()
    assert marks.all_text_contents() == ["expected y = 400", "yours: y = 430"]
    theirs, model = (page.locator(f"{side} svg").bounding_box() for side in (".theirs", ".model"))
    assert theirs["y"] == pytest.approx(model["y"], abs=1)
    slider.press("Home")
    expect(label).to_be_hidden()
    assert marks.count() == 0
    page.get_by_role("button", name="Where it went wrong").click()
    assert (slider.input_value(), marks.count()) == (wrong, 2)


def test_an_endless_race_opens_while_the_racers_are_still_in_sight(visit):
    page = visit(student_page(failing(failure(recording=race(rounds=1000)))))
    window = page.locator(".window svg").bounding_box()
    tops = [page.locator(".items ellipse").nth(20 * lane).bounding_box()["y"] for lane in range(4)]
    assert min(tops) < window["y"] + window["height"]


def test_a_failure_shows_the_end_even_if_the_program_undrew_everything():
    recording = drawing(square())
    recording.events += [Delete(1, (1,)), Frame(1)]
    assert "#ff0000" not in student_page(failing(failure(recording=recording)))


def test_a_mark_outside_the_window_is_drawn_at_its_edge(visit):
    mark = Mark("wrong", "box", (900, 900, 950, 950), "off screen")
    page = visit(student_page(failing(failure(recording=drawing(square()), marks=[mark]))))
    window, label = (page.locator(part).bounding_box() for part in (".window svg", ".marks text"))
    assert label["x"] + label["width"] <= window["x"] + window["width"]
    assert label["y"] + label["height"] <= window["y"] + window["height"]


@pytest.mark.parametrize("moment", [-3, 0, 1, 10**6])
def test_any_moment_makes_a_page(visit, moment):
    page = visit(student_page(failing(failure(recording=race(2), moment=moment))))
    assert page.locator(".theirs .window").count() == 1


def test_a_crowded_drawing_still_gets_its_marks(visit):
    mark = Mark("expected", "box", (10, 10, 40, 40), "here")
    page = visit(student_page(failing(failure(recording=plot(80), marks=[mark]))))
    assert page.locator(".items image").count() == 1
    assert page.locator(".marks text").all_text_contents() == ["here"]


def test_with_scripts_off_the_pictures_and_dialogue_remain(visit):
    page = visit(student_page(failing(pictured_failure())), java_script_enabled=False)
    assert page.locator(".theirs ellipse").count() == 80
    assert page.locator(".marks text").count() == 2
    assert "Which frog? 3" in page.inner_text(".terminal")
    expect(page.locator(".controls")).to_be_hidden()


def test_a_grader_error_is_not_a_score(visit):
    page = visit(student_page(result(StepResult("race", 0, 5, "grader error", [failure()]))))
    assert page.inner_text("#total") == "No score yet"
    assert rows(page) == ["race grader error ? / 5"]
    assert "not your fault" in page.get_by_role("alert").inner_text()


def test_a_problem_is_shown_first(visit):
    page = visit(student_page(result(problem=Failure(kind="no file", message="No demo.py."))))
    assert page.locator("main > *").first.inner_text() == "No file\n\nNo demo.py."


def test_it_fits_a_phone_in_dark_mode(visit):
    fault = pictured_failure()
    fault.message += "x" * 300
    outcome = failing(fault, replay=race(), sources={"demo.py": "y" * 300})
    fault.excerpt = [CodeLine(5, "z" * 300, "n" * 300)]
    phone = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark"}
    page = visit(check_page(outcome), **phone)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 25, 22)")


def test_students_text_stays_text(visit):
    words = Item(1, "text", (9, 9), fill="#000000", text=HOSTILE, font=Font(HOSTILE))
    box = Item(2, "window", (9, 9), text=HOSTILE, widget="entry", size=(5000, 20))
    recording = drawing(words, box, title=HOSTILE)
    recording.events += [Printed(1, HOSTILE), Typed(2, HOSTILE), Key(3, 1, HOSTILE)]
    fields = dict.fromkeys(["kind", "call", "message", "hint", "file", "source"], HOSTILE)
    marks = [Mark("wrong", "box", (1, 1, 9, 9), HOSTILE)]
    fault = failure(recording=recording, expected=recording, marks=marks, line=1, **fields)
    outcome = result(
        StepResult(HOSTILE, 0, 1, "failed", [fault]),
        title=HOSTILE,
        notes=[HOSTILE],
        sources={HOSTILE: HOSTILE},
    )
    grade = grade_of(Student(HOSTILE), outcome, {HOSTILE: ManualMark(1, 0, HOSTILE)})
    page = visit(student_page(outcome, grade))
    assert page.locator("#pwned, img").count() == 0
    assert page.locator("script").count() == 1
    for place in (
        "h1", "header p", ".comment", ".failure summary", ".call", ".message", ".hint",
        ".own-line a", ".own-line code", ".notes li", ".theirs .bar", ".items text", ".model text",
        ".printed", ".typed:not(i)", ".listing summary", ".code",
    ):  # fmt: skip
        assert SHOWN in page.locator(place).first.text_content(), place


def test_the_page_would_refuse_a_script_or_a_request_that_got_in(visit):
    intruder = '<script>document.title = "ran"</script><img src="other.png">'
    page = visit(student_page(result()).replace("<main>", "<main>" + intruder))
    assert page.title() == "Demo Races"
    assert ["Content Security Policy" in refusal for refusal in visit.trouble] == [True, True]
    visit.trouble.clear()


def test_of_the_solution_only_its_last_picture_is_given_away():
    expected = Recording([*race().events, Printed(9, "the solution's own words")])
    html = student_page(failing(failure(expected=expected)))
    assert html.count("<ellipse") == 80
    assert "own words" not in html
    assert "data-reel" not in html


def test_endless_code_and_messages_make_a_page_of_bounded_size():
    fault = failure(message="m" * 5_000_000)
    html = student_page(failing(fault, sources={"demo.py": "pass\n" * 1_000_000}))
    assert len(html) < 400_000
    assert "995000 more lines are not shown" in html
