"""Edits to a paytable. Bringing one in or taking it out changes the outcomes too, so that they fit it."""

import math
from collections.abc import Callable
from decimal import Decimal

from lightyear.board.changing.outcomes import with_numbers_renamed
from lightyear.board.changing.paths import replaced
from lightyear.board.limits import MAX_PAY_LINES
from lightyear.board.model import Board, Outcome, PayLine
from lightyear.board.totals import move_of
from lightyear.files.numbers import plain

PAYTABLE = ("rules", "paytable")


def _each(board: Board, changes: Callable[[Outcome], dict[str, object]]) -> Board:
    outcomes = tuple(outcome.model_copy(update=changes(outcome)) for outcome in board.outcomes)
    return replaced(board, ("outcomes",), outcomes)


def _top_line(board: Board) -> PayLine:
    return max(board.rules.paytable, key=lambda line: line.least)


def _as_prizes(board: Board) -> Board:
    return _each(board, lambda outcome: {"prize": move_of(outcome).gain, "points": 0})


def _as_points(board: Board) -> Board:
    return _each(board, lambda outcome: {"prize": Decimal(0), "points": int(outcome.prize)})


def with_points_renamed(old: Board, new: Board) -> Board:
    """An outcome that was named for its points is named for its new ones."""
    if not new.rules.paytable or any(outcome.prize for outcome in new.outcomes):
        return new  # a file whose errors are being mended
    return _as_points(with_numbers_renamed(_as_prizes(old), _as_prizes(new)))


def with_paytable(board: Board) -> Board:
    """Prizes become points, and each gets a line, so that a single win pays what it did."""
    board = _as_prizes(board)
    winners = {outcome.prize: outcome.label for outcome in reversed(board.outcomes) if outcome.prize > 0}
    scale = 10 ** max((len(plain(prize).partition(".")[2]) for prize in winners), default=0)
    lines = [
        PayLine(least=int(prize * scale), prize=prize, label=winners[prize]) for prize in sorted(winners)
    ]

    def scored(outcome: Outcome) -> dict[str, object]:
        whole = Decimal(math.ceil(outcome.multiply) if outcome.multiply > 1 else int(outcome.multiply))
        return {"prize": max(outcome.prize * scale, Decimal(0)), "multiply": whole, "label": None}

    board = _as_points(with_numbers_renamed(board, _each(board, scored)))
    first = PayLine(least=1, prize=2 * board.rules.stake)
    return replaced(board, PAYTABLE, tuple(lines[-MAX_PAY_LINES:]) or (first,))


def without_paytable(board: Board) -> Board:
    """Points become prizes: those of their own lines if all have one, or else at the top line's rate."""
    lines, top = {line.least: line for line in board.rules.paytable}, _top_line(board)
    all_have_lines = all(outcome.points in lines for outcome in board.outcomes if outcome.points)

    def paid(outcome: Outcome) -> dict[str, object]:
        if not outcome.points:
            return {}
        if all_have_lines:
            return {"points": 0, "prize": lines[outcome.points].prize, "label": lines[outcome.points].label}
        prize = outcome.points * top.prize / max(top.least, 1)
        return {"points": 0, "prize": Decimal(plain(Decimal(f"{prize:.2f}")))}

    return replaced(with_numbers_renamed(_as_prizes(board), _each(board, paid)), PAYTABLE, ())


def with_new_line(board: Board) -> Board:
    """Above the top one, so that its `from` is free."""
    top = _top_line(board)
    line = PayLine(least=2 * top.least or 1, prize=2 * top.prize)
    return replaced(board, PAYTABLE, (*board.rules.paytable, line))


def without_line(board: Board, index: int) -> Board:
    kept = board.rules.paytable[:index] + board.rules.paytable[index + 1 :]
    return replaced(board, PAYTABLE, kept) if kept else without_paytable(board)
