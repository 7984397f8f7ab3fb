import click

from autograder.authoring.mutation import mutate
from autograder.authoring.verify import verify
from autograder.model.lab import find_lab, lab_folders
from autograder.report import terminal
from autograder.report.text import counted


@click.command("verify")
@click.argument("lab", required=False)
@click.option("--seeds", default=3, type=click.IntRange(1), help="Seeds to try (default 3).")
@click.option("--mutate", "mutating", is_flag=True, help="List changes that no check notices.")
def command(lab: str | None, seeds: int, mutating: bool) -> None:
    """Prove that a lab's checks are right, or those of every lab."""
    failed = False
    for name in [lab] if lab else lab_folders():
        problems, answers = verify(find_lab(name), seeds)
        wrong = sum(answer.wrong_step is not None for answer in answers)
        for problem in problems:
            terminal.echo(f"- {problem}")
        outcome = counted(len(problems), "problem") if problems else "verified"
        tried = f"{len(answers) - wrong} right and {wrong} wrong answers, {seeds} seeds"
        terminal.echo(f"{name}: {outcome} ({tried})")
        if mutating and not problems:
            unnoticed, count = mutate(find_lab(name))
            for mutant in unnoticed:
                terminal.echo(f"- not noticed: {mutant}")
            terminal.echo(f"{name}: the checks notice {count - len(unnoticed)} of {count} changes")
        failed = failed or bool(problems)
    raise SystemExit(int(failed))
