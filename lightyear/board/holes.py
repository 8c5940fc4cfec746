"""Holes: touching slots are one hole, and a hole is as wide as the largest circle that fits in it."""

from functools import lru_cache

import numpy as np
import shapely

from lightyear.board.layout import lay_out
from lightyear.board.model import Board, Circle, Figure
from lightyear.board.outline import Outline, outline_of, sides_within

TOUCHING_METRES = 1e-6
"""Shapes this close, or overlapping this little, touch."""

_WIDTH_TOLERANCE = 1e-3


def narrow_holes(board: Board, diameter: float) -> list[tuple[int, ...]]:
    """The slot numbers of each hole in which a circle of `diameter` fits nowhere."""
    if all(_fits_figure(group.figure, diameter) for group in board.slots):
        return []
    slots = lay_out(board).slots
    # Growing by the polygons' own error closes the slivers between curved neighbours.
    error = diameter * _WIDTH_TOLERANCE / 4
    touching = TOUCHING_METRES / board.metres_per_unit
    grown = shapely.buffer(
        [_polygon(slot.outline, error) for slot in slots],
        [touching / 2 + (error if slot.outline.largest_radius else 0) for slot in slots],
        join_style="mitre",
    )
    narrow = []
    for members in _connected(shapely.STRtree(grown).query(grown, "intersects"), len(slots)):
        if any(_fits_figure(slots[index].figure, diameter) for index in members):
            continue
        if len(members) == 1 or not _fits(shapely.union_all(grown[members]), diameter):
            narrow.append(tuple(index + 1 for index in members))
    return narrow


def _polygon(outline: Outline, error: float) -> shapely.Polygon:
    return outline.polygon(min(4096, sides_within(outline.largest_radius, error)))


@lru_cache(maxsize=1024)
def _fits_figure(figure: Figure, diameter: float) -> bool:
    if isinstance(figure, Circle):
        return 2 * figure.radius >= diameter * (1 - 1e-9)
    return _fits(_polygon(outline_of(figure), diameter * _WIDTH_TOLERANCE / 4), diameter)


def _fits(hole: shapely.Geometry, diameter: float) -> bool:
    return not hole.buffer(-diameter / 2 * (1 - _WIDTH_TOLERANCE)).is_empty


def _connected(pairs: np.ndarray, count: int) -> list[list[int]]:
    """The sets of indexes that the pairs join, by union-find (scipy's takes too long to import)."""
    parents = list(range(count))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    for first, second in pairs.T.tolist():
        parents[root(first)] = root(second)
    sets: dict[int, list[int]] = {}
    for index in range(count):
        sets.setdefault(root(index), []).append(index)
    return list(sets.values())
