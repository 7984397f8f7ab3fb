"""Compares what `draw_board` showed with the game that it was given."""

from autograder.checks import fail, wrong
from autograder.model.recording import Put
from checks.board import piece_name, pieces_of


def expect_board(student, board, game, earlier):
    """Demand that the board shows the game, and return its pieces. `earlier` are the last ones."""
    start = student.last_run.first_moment
    wanted, shown = pieces_of(game), board.pieces()
    faults = [cell for cell in wanted | shown if shown.get(cell) != wanted.get(cell)]
    if not faults:
        return shown
    cell = faults[0]
    role = {game["snake"][0]: ", the head,", game["snake"][-1]: ", the tail,"}.get(cell, "")
    should = f"show {_look(wanted[cell])}" if cell in wanted else "be empty"
    does = _look(shown[cell]) if cell in shown else "no shape from `looks`"
    message = f"I expected cell {cell}{role} to {should}, but it shows {does}."
    kind, hint = (
        "Wrong cell",
        "Each cell needs its own shape from `looks`, so that the theme applies.",
    )
    drawn = [event.item for event in student.recording.events[start:] if isinstance(event, Put)]
    if cell in shown and shown[cell] == earlier.get(cell):
        kind, hint = "Old drawing stays", "Each call shows only the game that it is given."
        message += " That is left from the call before, when it was right."
    elif cell not in shown and any(
        board.cell_at(item) == cell and piece_name(item) for item in drawn
    ):
        kind, hint = "Drawing erased", "Each `grid.show` or `clear` erases what was there before."
        message += " A shape was drawn there, and then erased or covered."
    if len(faults) > 1:
        right = sorted({_look(shown[at]) for at in shown if at not in faults})
        message += f" In all, {len(faults)} cells are wrong."
        message += f" The right ones show {' or '.join(right)}." if right else ""
    fail(kind, message, hint=hint, marks=[wrong(board.box(at)) for at in faults])


def _look(piece):
    return "looks" + "".join(f'["{word}"]' for word in piece.split())
