"""What is under the pointer, and what a dragged point lines up with. All is in the board's units."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import shapely

from lightyear.board.changing.arranging import Box, box_round, boxes_of, middle_of
from lightyear.board.changing.paths import ModelPath, value_at
from lightyear.board.changing.shapes import KINDS, LAUNCHER, TABLE, TARGET
from lightyear.board.geometry.layout import placements
from lightyear.board.geometry.outline import outline_of
from lightyear.board.model import Board, Group, Point, Polygon, Rail, Shape
from lightyear.files.numbers import snapped

Guide = tuple[Point, Point]
"""A line from what is dragged to what it has lined up with."""


def _polygon(shape: Shape, copy: int = 0) -> shapely.Polygon:
    if isinstance(shape, Group):
        return outline_of(shape.copy_figure).placed(*placements(shape)[copy]).polygon(32)
    return outline_of(shape.figure).placed(shape.at, shape.rotate).polygon()


class Pieces:
    """A board's slots and obstacles, indexed by their boxes."""

    def __init__(self, board: Board) -> None:
        self.board = board
        groups = [
            ((kind, index), group) for kind in KINDS for index, group in enumerate(getattr(board, kind))
        ]
        self._boxes = np.concatenate([np.zeros((0, 4)), *(boxes_of(group) for _, group in groups)])
        self._names: list[tuple[ModelPath, int]] = [
            (item, copy) for item, group in groups for copy in range(group.count)
        ]

    def _meeting(self, box: Box) -> Iterator[tuple[ModelPath, int, bool]]:
        """Each piece whose box meets this one, and whether it is wholly inside."""
        lows, highs = self._boxes[:, :2], self._boxes[:, 2:]
        inside = np.all((lows >= box[:2]) & (highs <= box[2:]), axis=1)
        for index in np.flatnonzero(((lows <= box[2:]) & (highs >= box[:2])).all(axis=1)).tolist():
            yield *self._names[index], inside[index]

    def at(self, point: Point, reach: float) -> tuple[ModelPath, int] | None:
        """The item and its copy. The table and the target are picked by their borders."""
        board, spot, (x, y), found = self.board, shapely.Point(point), point, []
        if launcher := board.launcher:
            is_on_line = launcher.to and shapely.LineString([launcher.at, launcher.to]).dwithin(spot, reach)
            if is_on_line or math.dist(launcher.at, point) <= 2 * reach:
                return LAUNCHER, 0
        for order, (item, copy, _) in enumerate(self._meeting((x - reach, y - reach, x + reach, y + reach))):
            polygon = _polygon(value_at(board, item), copy)
            found.append((polygon.distance(spot), polygon.area, -order, item, copy))
        if found and (nearest := min(found))[0] <= reach:
            return nearest[3], nearest[4]
        for part in (TARGET, TABLE) if board.target else (TABLE,):
            if _polygon(value_at(board, part)).boundary.distance(spot) <= reach:
                return part, 0
        return None

    def within(self, corner: Point, opposite: Point) -> list[ModelPath]:
        (left, right), (bottom, top) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
        box, found = shapely.box(left, bottom, right, top), dict[ModelPath, None]()
        for item, copy, is_inside in self._meeting((left, bottom, right, top)):
            if item not in found and (
                is_inside or not box.distance(_polygon(value_at(self.board, item), copy))
            ):
                found[item] = None
        return list(found)

    def marks(self, without: Collection[ModelPath], pixel: float) -> np.ndarray:
        """Points to line up with: middles, the sides of all but small shapes, and the corners of rails."""
        board, left_out = self.board, set(without)
        boxes = self._boxes[np.array([item not in left_out for item, _ in self._names], bool)]
        if TABLE not in left_out:
            boxes = np.concatenate([[box_round([board.table])], boxes])
        large = boxes[(boxes[:, 2:] - boxes[:, :2]).min(axis=1) > 24 * pixel]
        points = [(boxes[:, :2] + boxes[:, 2:]) / 2, large[:, :2], large[:, 2:]]
        for index, group in enumerate(board.obstacles):
            figure = group.figure
            if isinstance(figure, Polygon | Rail) and group.count == 1 and not group.rotate:
                points += [np.add(figure.points, group.at)] * (("obstacles", index) not in left_out)
        if board.launcher and LAUNCHER not in left_out:
            points.append(np.array([board.launcher.at]))
        return np.concatenate(points)


class Magnet(NamedTuple):
    """Pulls to a mark within `reach`, and otherwise to the grid."""

    marks: np.ndarray
    reach: float
    step: float

    def point(self, point: Point) -> tuple[Point, list[Guide]]:
        return self.shift((*point, *point), point, (0, 0))[1:]

    def shift(self, box: Box, origin: Point, wanted: Point) -> tuple[Point, Point, list[Guide]]:
        """The shift for a box whose `origin` goes on the grid, where that then is, and the guides to show."""
        middle, shift, met = middle_of(box), [], []
        for axis in (0, 1):
            is_wide = box[axis + 2] - box[axis] > 4 * self.reach
            own = np.array([middle[axis], box[axis], box[axis + 2]][: 3 if is_wide else 1])
            gaps = self.marks[:, axis, None] - own - wanted[axis]
            if gaps.size and (least := abs(gaps).min()) <= self.reach:
                marks, sides = np.nonzero(abs(gaps) <= least + 1e-9)
                best = abs(self.marks[marks, 1 - axis] - middle[1 - axis] - wanted[1 - axis]).argmin()
                shift.append(round(float(wanted[axis] + gaps[marks[best], sides[best]]), 9))
                met.append((axis, self.marks[marks[best]].tolist()))
            else:
                shift.append(snapped(origin[axis] + wanted[axis], self.step) - origin[axis])
        x, y = middle[0] + shift[0], middle[1] + shift[1]
        guides = [((x, mark[1]) if axis else (mark[0], y), (mark[0], mark[1])) for axis, mark in met]
        place = round(origin[0] + shift[0], 6) + 0.0, round(origin[1] + shift[1], 6) + 0.0
        return (shift[0], shift[1]), place, guides
