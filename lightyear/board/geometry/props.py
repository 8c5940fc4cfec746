"""A tilt and a lean as a ruler finds them, in the board's units."""

import math

from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import CUT, Board
from lightyear.files.numbers import snapped


def prop_height(board: Board, tilt: float) -> float:
    """How far the table's top edge is above its bottom edge."""
    _, bottom, _, top = lay_out(board).table.bounds
    return (top - bottom) * math.sin(math.radians(tilt))


def shim_height(board: Board, lean: float) -> float:
    """How far its right edge is below its left edge."""
    left, _, right, _ = lay_out(board).table.bounds
    return (right - left) * math.sin(math.radians(lean))


def ruler_text(board: Board, length: float) -> str:
    return f"{max(snapped(abs(length), CUT[board.units]), CUT[board.units]):g} {board.units}"
