import json
from pathlib import Path

import click
import msgspec

from autograder.model.errors import LabkitError
from autograder.student.check import lab_here
from autograder.student.handin import hand_in, show_history, show_receipt
from autograder.student.receipts import receipts_in

_EXCHANGE_FAILED = 3


@click.command("handin")
@click.option("--list", "listing", is_flag=True, help="Show earlier handins, and send nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for a script.")
def command(listing: bool, as_json: bool) -> None:
    """Hand in the lab in this folder, finished or not.

    Exits 0 when it is in the exchange or, in a course with none, in a zip to upload; 1 when
    nothing was done; 3 when the exchange could not be reached and only a zip was written.
    """
    try:
        lab = lab_here(Path.cwd())
        outcome = receipts_in(lab.folder) if listing else hand_in(lab)
    except LabkitError as error:
        if not as_json:
            raise LabkitError(f"{'' if listing else 'NOT HANDED IN. '}{error}") from None
        _print_json({"format": 1, "submitted": False, "error": str(error)})
        raise SystemExit(1) from None
    if isinstance(outcome, list):
        _print_json({"format": 1, "handins": outcome}) if as_json else show_history(outcome)
    else:
        _print_json(outcome) if as_json else show_receipt(outcome)
        raise SystemExit(_EXCHANGE_FAILED if outcome.problem else 0)


def _print_json(record: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(record), indent=2))
