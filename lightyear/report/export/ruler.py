"""Lengths and places as a builder measures them. All that comes in is in millimetres."""

from collections.abc import Callable

from lightyear.board.geometry.props import length_text
from lightyear.board.model import Board
from lightyear.report.export.plan import Plan


def handy(board: Board, inches: float) -> float:
    """So many inches, or the round length in millimetres that is near it."""
    return inches * (25.4 if board.units in ("in", "ft") else 25)


def place_text(
    board: Board, plan: Plan, x: float, y: float, text: Callable[[Board, float], str] = length_text
) -> str:
    """From the left and from the bottom."""
    left, bottom, _, _ = plan.table.bounds
    return f"({text(board, x - left)}, {text(board, y - bottom)})"
