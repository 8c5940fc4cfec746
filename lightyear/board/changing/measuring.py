"""How large shapes are, and round lengths to give them. All is in the board's units."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lightyear.board.geometry.layout import placements
from lightyear.board.geometry.outline import outline_of
from lightyear.board.model import CUT, Board, Circle, Figure, Group, Point, Shape
from lightyear.files.numbers import snapped

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


def figure_and_places(shape: Shape) -> tuple[Figure, Sequence[tuple[Point, float]]]:
    """The figure of each copy, with where it is and how it is turned. A plain shape has one."""
    return shape.copy_figure if isinstance(shape, Group) else shape.figure, placements(shape)


@lru_cache(maxsize=8192)
def boxes_of(shape: Shape) -> np.ndarray:
    """A row with the `Box` of each copy."""
    figure, places = figure_and_places(shape)
    outline, is_round = outline_of(figure), isinstance(figure, Circle)
    turns = [0 if is_round else turn for _, turn in places]
    by_turn = {turn: outline.placed((0, 0), turn).bounds for turn in set(turns)}
    origins = np.array([(*at, *at) for at, _ in places])
    boxes: np.ndarray = origins + np.array([by_turn[each] for each in turns])
    return boxes


def box_round(shapes: Sequence[Shape]) -> Box:
    boxes = np.concatenate([boxes_of(shape) for shape in shapes])
    (left, bottom), (right, top) = boxes[:, :2].min(axis=0).tolist(), boxes[:, 2:].max(axis=0).tolist()
    return left, bottom, right, top


def middle_of(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def round_step(length: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is no more than `length`."""
    length = length or 1  # a polygon may have no size while it is being edited
    power = 10.0 ** math.floor(math.log10(length))
    return max(digit * power for digit in (1, 2, 5) if digit * power <= length * (1 + 1e-9))


def span_of(figure: Figure) -> float:
    left, bottom, right, top = outline_of(figure).bounds
    return max(right - left, top - bottom)


def cut_size(board: Board, size: float) -> float:
    """The nearest that a person can cut, and never 0."""
    return snapped(size, CUT[board.units]) or CUT[board.units]


def tidy(board: Board, length: float) -> float:
    """Without stray digits, yet fine enough that shapes which touched still do."""
    return round(length, math.ceil(math.log10(board.metres_per_unit)) + 7) + 0.0
