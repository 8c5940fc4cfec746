"""A tilt and a lean as a ruler finds them, in the board's units, and the words for what a ruler shows."""

import math
from fractions import Fraction

from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board


def prop_height(board: Board, tilt: float) -> float:
    """How far the table's top edge is above its bottom edge."""
    _, bottom, _, top = lay_out(board).table.bounds
    return (top - bottom) * math.sin(math.radians(tilt))


def shim_height(board: Board, lean: float) -> float:
    """How far its right edge is below its left edge."""
    left, _, right, _ = lay_out(board).table.bounds
    return (right - left) * math.sin(math.radians(lean))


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


def ruler_text(board: Board, length: float) -> str:
    """The same for a length in the board's units, such as a prop's."""
    return rough_text(board, abs(length) * 1000 * board.metres_per_unit)
