"""What is under the pointer, and what a dragged point lines up with. All is in the board's units."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import shapely

from lightyear.board.changing.measuring import Box, box_round, boxes_of, figure_and_places, middle_of
from lightyear.board.changing.paths import ModelPath, value_at
from lightyear.board.changing.shapes import LAUNCHER, TABLE, TARGET, all_groups
from lightyear.board.geometry.outline import outline_of
from lightyear.board.model import Board, Group, Point, Polygon, Rail, Shape
from lightyear.files.numbers import snapped

Guide = tuple[Point, Point]
"""A line from what is dragged to what it has lined up with."""


def _polygon(shape: Shape, copy: int = 0) -> shapely.Polygon:
    figure, places = figure_and_places(shape)
    return outline_of(figure).placed(*places[copy]).polygon(32 if isinstance(shape, Group) else 128)


class Pieces:
    """A board's slots and obstacles, indexed by their boxes."""

    def __init__(self, board: Board) -> None:
        self.board, groups = board, all_groups(board)
        self._boxes = np.concatenate([np.zeros((0, 4)), *map(boxes_of, groups.values())])
        self._names = [(item, copy) for item, group in groups.items() for copy in range(group.count)]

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

    def shift(self, box: Box, origin: Point, wanted: Point) -> tuple[Point, list[Guide]]:
        """The shift for a box whose `origin` goes on the grid, and the guides to show."""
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
        return (shift[0], shift[1]), guides

    def point(self, point: Point) -> tuple[Point, list[Guide]]:
        (across, up), guides = self.shift((*point, *point), point, (0, 0))
        return (round(point[0] + across, 6) + 0.0, round(point[1] + up, 6) + 0.0), guides


def straightened(start: Point, point: Point, slack: float) -> Point:
    """Level with `start` or straight above it, if it is within so many degrees of that."""
    across, up, slope = abs(point[0] - start[0]), abs(point[1] - start[1]), math.tan(math.radians(slack))
    if up <= across * slope:
        return point[0], start[1]
    return (start[0], point[1]) if across <= up * slope else point
