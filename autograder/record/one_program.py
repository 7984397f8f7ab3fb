"""Records one program into a folder. The student edition has this, and no gallery."""

from pathlib import Path

from autograder.files.out_folder import RUN_FILES, claim
from autograder.record.program_files import program_at
from autograder.record.recorder import record
from autograder.report import recorded
from autograder.report.terminal import describe, echo
from autograder.report.text import some
from autograder.runner.confinement.probe import prove
from autograder.runner.runner import Runner
from autograder.runner.script import Script


def record_program(path: Path, out: Path, script: Script, seed: int, confined: bool) -> None:
    program = program_at(path.resolve(), [given.text for given in script.inputs])
    secrets = [path, out] if confined else None
    with claim(out, "the recording of one program", RUN_FILES):
        with Runner(secrets) as runner:
            if secrets:
                prove(secrets)
            run = record(runner, program, script, seed)
        files = recorded.write_run(out, run)
    echo(f"{run.title}: {run.status}")
    if run.error:
        echo(describe(run.error))
    for note in run.notes:
        echo(note)
    if run.status == "waiting":
        echo("It wants more input. Give that with --click, --key, --type or --script.")
    echo(f"I wrote {some(file.name for file in files)} in {out}")
