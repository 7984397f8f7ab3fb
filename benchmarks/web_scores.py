"""Does every known answer get the same score in a browser? Run `python benchmarks/web_scores.py`.

It presses Check on each right and wrong answer, and compares the points with those that the public
checks give natively. Name labs to try only those, and add --firefox for that browser.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from autograder.authoring.answers import known_answers
from autograder.model.lab import Lab, find_lab
from tests.web.lab_page import LabPage, build, launch, native_scores, serving

LABS = ["frogs", "frosty", "snake", "puggy"]


def count_differences(lab: Lab, tab: LabPage) -> int:
    answers = known_answers(lab)
    scores = native_scores(lab, [answer.program for answer in answers])
    different = 0
    for answer, native in zip(answers, scores, strict=True):
        tab.write_program(answer.program)
        try:
            score: float | str = tab.score()
        except AssertionError as no_score:
            score = str(no_score)
        if score != native:
            different += 1
            print(f"{lab.name} {answer.name}: {native} natively, but {score}", flush=True)
    print(f"{lab.name}: {len(answers) - different} of {len(answers)} score the same", flush=True)
    return different


def main() -> None:
    names = [name for name in sys.argv[1:] if name != "--firefox"] or LABS
    program = "firefox-esr" if "--firefox" in sys.argv else "chromium"
    different = 0
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as host:
        labs = [find_lab(name) for name in names]
        for lab in labs:
            build(lab, Path(scratch))
        with sync_playwright() as playwright:
            browser = launch(playwright, shutil.which(program))
            for lab in labs:
                with browser.new_context() as context:
                    tab = LabPage(context, f"{host}/{lab.name}-web/").wait_until_ready()
                    different += count_differences(lab, tab)
    sys.exit(1 if different else 0)


if __name__ == "__main__":
    main()
