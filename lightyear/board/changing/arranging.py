"""Turning, scaling, mirroring, aligning and spreading out several shapes as one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from lightyear.board.changing.lengths import with_lengths
from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.changing.shapes import BoardEdit, copies_of, is_group, moved, regrouped, tidy
from lightyear.board.geometry.layout import placements
from lightyear.board.geometry.outline import outline_of, placed_point
from lightyear.board.model import (
    Board,
    Circle,
    Figure,
    Group,
    Point,
    Polygon,
    Rail,
    Shape,
    SlotGroup,
    Trapezoid,
)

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


def groups_in(board: Board, items: Sequence[ModelPath]) -> list[Group]:
    return [value_at(board, item) for item in items if is_group(item)]


def _angle(degrees: float) -> float:
    return round(180 - (180 - degrees) % 360, 7) + 0.0


def _reordered(group: Group, order: Sequence[int]) -> Group:
    """Each copy takes the outcome of the copy that `order` names."""
    if not isinstance(group, SlotGroup) or len(group.outcome) == 1:
        return group
    names = tuple(map(group.outcome_of, order))
    cycle = names[: len(group.outcome)]
    return replaced(group, ("outcome",), cycle if cycle * (len(names) // len(cycle)) == names else names)


def mirror_image(board: Board, group: Group, axis: float) -> Group:
    """Left for right, about the line x = `axis`."""
    figure = group.figure
    if isinstance(figure, Polygon | Rail):
        figure = replaced(figure, ("points",), tuple((0.0 - x, y) for x, y in figure.points))
    elif isinstance(figure, Trapezoid):
        figure = replaced(figure, ("offset",), 0.0 - figure.offset)
    at = tidy(board, 2 * axis - group.at[0]), group.at[1]
    image = group.model_copy(update={"figure": figure, "at": at, "rotate": 0.0 - group.rotate})
    if ring := group.ring:
        changes = {"start": 0.0 - ring.start, "sweep": ring.sweep and -ring.sweep}
        image = replaced(image, ("ring",), ring.model_copy(update=changes))
        return image if ring.sweep else _reordered(image, [-copy % ring.count for copy in range(ring.count)])
    places = [at for at, _ in placements(group)]
    return _reordered(image, sorted(range(len(places)), key=lambda at: (-places[at][1], -places[at][0])))


def _turned(board: Board, group: Group, about: Point, degrees: float) -> list[Group]:
    """A grid's rows are always level, so one that cannot stay a grid comes apart."""
    if not degrees % 360:
        return [group]
    if grid := group.grid:
        is_plain = not grid.stagger and len(getattr(group, "outcome", ())) < 2
        if degrees % 180 == 0 and (grid.rows % 2 or not grid.stagger):
            group = _reordered(group, range(grid.count)[::-1])
        elif degrees % 90 == 0 and is_plain:
            swapped = {"columns": grid.rows, "rows": grid.columns, "spacing": grid.spacing[::-1]}
            group = replaced(group, ("grid",), grid.model_copy(update=swapped))
        else:
            return [_turned(board, each, about, degrees)[0] for each in copies_of(board, group)]
    at = placed_point((group.at[0] - about[0], group.at[1] - about[1]), about, degrees)
    changes: dict[str, Any] = {"at": (tidy(board, at[0]), tidy(board, at[1]))}
    if group.ring:
        changes["ring"] = replaced(group.ring, ("start",), _angle(group.ring.start + degrees))
    elif not isinstance(group.figure, Circle):
        changes["rotate"] = _angle(group.rotate + degrees)
    return [group.model_copy(update=changes)]


def turned(board: Board, items: Sequence[ModelPath], degrees: float) -> BoardEdit:
    """Clockwise, about the middle of them all."""
    about = middle_of(box_round(groups_in(board, items)))
    return regrouped(board, items, lambda group: _turned(board, group, about, degrees))


def flipped(board: Board, items: Sequence[ModelPath], axis: int) -> BoardEdit:
    """Left for right if `axis` is 0, and top for bottom if it is 1."""
    about = middle_of(box_round(groups_in(board, items)))
    return regrouped(
        board, items, lambda group: _turned(board, mirror_image(board, group, about[0]), about, 180 * axis)
    )


def scaled(board: Board, items: Sequence[ModelPath], factor: float, about: Point) -> BoardEdit:
    def scale(group: Group) -> list[Group]:
        x, y = (tidy(board, fixed + factor * (at - fixed)) for at, fixed in zip(group.at, about, strict=True))
        return [replaced(with_lengths(group, lambda length: tidy(board, factor * length)), ("at",), (x, y))]

    return regrouped(board, items, scale)


def _along(board: Board, item: ModelPath, axis: int, distance: float) -> Board:
    shift = tidy(board, distance)
    return moved(board, [item], (0, shift) if axis else (shift, 0))


def aligned(board: Board, items: Sequence[ModelPath], axis: int, share: float) -> Board:
    """Lined up at a `share` of the way from left to right, or bottom to top. One alone meets the table."""

    def mark(shapes: Sequence[Shape]) -> float:
        box = box_round(shapes)
        return box[axis] + share * (box[axis + 2] - box[axis])

    groups = groups_in(board, items)
    line = mark(groups if len(groups) > 1 else [board.table])
    for item, group in zip(filter(is_group, items), groups, strict=True):
        board = _along(board, item, axis, line - mark([group]))
    return board


def distributed(board: Board, items: Sequence[ModelPath], axis: int) -> Board:
    """With equal gaps between the first and the last."""
    spans = {item: box_round([value_at(board, item)])[axis::2] for item in items if is_group(item)}
    order = sorted(spans, key=lambda item: sum(spans[item]))
    start, end = spans[order[0]][0], spans[order[-1]][1]
    gap = (end - start - sum(high - low for low, high in spans.values())) / max(len(order) - 1, 1)
    for item in order:
        low, high = spans[item]
        board, start = _along(board, item, axis, start - low), start + high - low + gap
    return board
