"""Turning, scaling, mirroring, aligning and spreading out several shapes as one."""

from collections.abc import Sequence

from lightyear.board.changing.lengths import with_lengths
from lightyear.board.changing.measuring import box_round, middle_of, tidy
from lightyear.board.changing.paths import ModelPath, replaced, updated, value_at
from lightyear.board.changing.shapes import BoardEdit, copies_of, groups_in, moved, regrouped
from lightyear.board.geometry.layout import placements
from lightyear.board.geometry.outline import placed_point
from lightyear.board.model import Board, Circle, Group, Point, Polygon, Rail, Shape, SlotGroup, Trapezoid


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
        image = updated(image, ("ring",), start=0.0 - ring.start, sweep=ring.sweep and -ring.sweep)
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
            across, up = grid.spacing
            group = updated(group, ("grid",), columns=grid.rows, rows=grid.columns, spacing=(up, across))
        else:
            return [_turned(board, each, about, degrees)[0] for each in copies_of(board, group)]
    at = placed_point((group.at[0] - about[0], group.at[1] - about[1]), about, degrees)
    if group.ring:
        group = updated(group, ("ring",), start=_angle(group.ring.start + degrees))
    elif not isinstance(group.figure, Circle):
        group = replaced(group, ("rotate",), _angle(group.rotate + degrees))
    return [replaced(group, ("at",), (tidy(board, at[0]), tidy(board, at[1])))]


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
    for item, group in zip(items, groups, strict=True):
        board = _along(board, item, axis, line - mark([group]))
    return board


def distributed(board: Board, items: Sequence[ModelPath], axis: int) -> Board:
    """With equal gaps between the first and the last."""
    spans = {item: box_round([value_at(board, item)])[axis::2] for item in items}
    order = sorted(spans, key=lambda item: sum(spans[item]))
    start, end = spans[order[0]][0], spans[order[-1]][1]
    gap = (end - start - sum(high - low for low, high in spans.values())) / max(len(order) - 1, 1)
    for item in order:
        low, high = spans[item]
        board, start = _along(board, item, axis, start - low), start + high - low + gap
    return board
