"""Makes a lab from a program. It is made aside, and moved into place only once it is built."""

import ast
import shutil
import tempfile
from pathlib import Path

from autograder.authoring.build import build, write_skeletons
from autograder.authoring.new import home_for
from autograder.authoring.skeleton import solution_lines
from autograder.checks.own_work import solution_program
from autograder.drafting import writing
from autograder.drafting.call_checks import step_for
from autograder.drafting.calls import Trace, trace
from autograder.drafting.marking import marked, start_function
from autograder.drafting.plan import Step
from autograder.drafting.script_checks import WHOLE_PROGRAM, plan_script
from autograder.drafting.source import read_source
from autograder.drafting.trial import Trial
from autograder.files.atomic import drafting, write_file
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab, load_lab
from autograder.model.program import Program
from autograder.runner.runner import Runner
from autograder.runner.script import Script


def draft_lab(
    name: str, path: Path, script: Script | None, seed: int, here: Path
) -> tuple[Lab, list[str]]:
    """The new lab, and what its author should be told. With no script, input is made up."""
    root = home_for(name, here)
    typed = [given.text for given in script.inputs] if script else []
    draft = writing.Draft(name, read_source(path, name, typed), [])
    with tempfile.TemporaryDirectory(prefix="labkit-") as temporary:
        aside = Path(temporary)
        notes = _plan(draft, aside, script, seed)
        _write_checks_and_handout(draft, aside)
        build(load_lab(aside / "labs" / name))
        for folder in ("solutions", "labs"):
            (root / folder).mkdir(exist_ok=True)
            with drafting(root / folder / name) as target:
                clutter = shutil.ignore_patterns("__pycache__")
                shutil.copytree(aside / folder / name, target, ignore=clutter)
    return load_lab(root / "labs" / name), notes


def _plan(draft: writing.Draft, root: Path, script: Script | None, seed: int) -> list[str]:
    """Fill in the draft's steps, and return the notes for its author."""
    source, folder = draft.source, root / "labs" / draft.name
    solutions = root / "solutions" / draft.name
    for file, text in source.code.items():
        write_file(solutions / file, marked(text, is_main=file == source.main))
    for file, data in source.given.items():
        write_file(folder / file, data)
    defined, has_script = _work_in(solutions, list(source.code))
    if not defined and not has_script:
        raise LabkitError("The program does nothing that a student could write.")
    draft.steps = [Step(name) for name in [*defined, *[WHOLE_PROGRAM] * has_script]]
    write_file(folder / "lab.toml", writing.lab_toml(draft))
    lab = write_skeletons(load_lab(folder))
    with Runner(None) as runner:
        program = Program(source.main, solution_program(lab).files | source.given)
        run = trace(runner, program, script, seed)
        for file in set(run.outputs) & source.given.keys():  # an earlier run's answers
            del source.given[file]
            (folder / file).unlink()
        write_file(folder / "lab.toml", writing.lab_toml(draft))
        trial = Trial(load_lab(folder), runner)
        draft.steps = []
        for name in defined:
            calls = [call for call in run.calls if call.step == name]
            draft.steps.append(step_for(name, calls, trial))
        if has_script:
            draft.script = plan_script(trial, run, is_alone=not defined)
            draft.steps += draft.script.steps
    return _notes(draft, run, is_made_up=script is None)


def _work_in(solutions: Path, files: list[str]) -> tuple[list[str], bool]:
    """The functions and classes with marked lines, and whether the main program has any too."""
    defined, has_script = [], False
    for file in [*files[1:], files[0]]:
        path, is_main = solutions / file, file == files[0]
        tree, lines = ast.parse(path.read_text("utf-8")), solution_lines(path)
        start = start_function(tree) if is_main else ""
        for node in tree.body:
            if lines.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1)):
                continue
            if not isinstance(node, ast.FunctionDef | ast.ClassDef) or node.name == start:
                has_script = has_script or is_main
            elif not node.name.startswith("_"):
                defined.append(node.name)
    return list(dict.fromkeys(defined)), has_script


def _write_checks_and_handout(draft: writing.Draft, root: Path) -> None:
    folder, solutions = root / "labs" / draft.name, root / "solutions" / draft.name
    texts = {
        folder / "lab.toml": writing.lab_toml(draft),
        folder / "README.md": writing.handout(draft),
        solutions / "pictures.py": writing.pictures_script(draft),
    }
    if draft.checks:
        texts[folder / f"test_{draft.name}.py"] = writing.public_checks(draft)
        texts[solutions / f"test_{draft.name}_hidden.py"] = writing.hidden_checks(draft)
    for path, text in texts.items():
        if text:
            write_file(path, writing.with_double_quotes(text) if path.suffix == ".py" else text)


def _notes(draft: writing.Draft, run: Trace, is_made_up: bool) -> list[str]:
    notes = [*draft.source.notes, *run.notes]
    if is_made_up and len(run.input) > 1:
        notes.append(
            "Made-up input may make no sense for your task, and be unfair to students. Look at "
            "the handout's pictures. If they are odd, start again with --click, --key or --type."
        )
    if run.outputs:
        notes.append(f"No check reads what the program writes to {', '.join(run.outputs)}.")
    if draft.script and draft.script.unchecked:
        notes.append(
            f"No step checks {', '.join(draft.script.unchecked)}, where only words change, or "
            "nothing does. No check demands that the program quits."
        )
    if draft.source.given:
        notes.append(f"Students are given {', '.join(sorted(draft.source.given))}.")
    for step in draft.steps:
        if step.why_by_eye:
            notes.append(f"A person must mark the step {step.name}, because it {step.why_by_eye}.")
    checked = {step.name for step, _ in draft.checks}
    if len(checked) > 1 and any(call.step in checked for call in run.calls):
        notes.append(
            "A mistake in a function also costs the steps that call it. "
            "Stand-ins prevent that: see checks.md."
        )
    return notes
