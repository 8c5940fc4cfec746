"""Lengths and places as a builder measures them. All that comes in is in millimetres."""

from collections.abc import Callable
from fractions import Fraction

from lightyear.board.model import Board
from lightyear.report.export.plan import Plan


def length_text(board: Board, millimetres: float) -> str:
    """In millimetres, or on a board in inches or feet as a tape shows them, which is never in decimals."""
    if board.units not in ("in", "ft"):
        return f"{millimetres:z,.1f}".removesuffix(".0") + " mm"
    inches = abs(millimetres) / 25.4
    marks = 16 if inches > 0.25 else 32
    whole, part = divmod(Fraction(round(inches * marks), marks), 1)
    words = " ".join([*([f"{whole:,}"] if whole or not part else []), *([str(part)] if part else []), "in"])
    return f"-{words}" if millimetres < 0 and (whole or part) else words


def rough_text(board: Board, millimetres: float) -> str:
    """For a length that is worked out, and not drawn."""
    is_fine = board.units in ("in", "ft") or abs(millimetres) < 1
    return length_text(board, millimetres if is_fine else round(millimetres))


def handy(board: Board, inches: float) -> float:
    """So many inches, or the round length in millimetres that is near it."""
    return inches * (25.4 if board.units in ("in", "ft") else 25)


def place_text(
    board: Board, plan: Plan, x: float, y: float, text: Callable[[Board, float], str] = length_text
) -> str:
    """From the left and from the bottom."""
    left, bottom, _, _ = plan.table.bounds
    return f"({text(board, x - left)}, {text(board, y - bottom)})"
