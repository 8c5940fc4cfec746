"""The handles that resize and turn what is selected. All is in the board's units."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from lightyear.board.changing import arranging, measuring
from lightyear.board.changing.lengths import mended
from lightyear.board.changing.measuring import Box, box_round, middle_of, round_step, span_of
from lightyear.board.changing.paths import ModelPath, replaced, updated, value_at
from lightyear.board.changing.shapes import LAUNCHER, BoardEdit, groups_in, is_group, with_group
from lightyear.board.geometry.outline import outline_of, placed_point
from lightyear.board.geometry.rails import centre_line
from lightyear.board.model import Board, Circle, Figure, Point, Polygon, Rail, Rectangle, Sector, Trapezoid
from lightyear.files.numbers import snapped
from lightyear.physics.rolling import downhill_pull


class Snap(NamedTuple):
    length: float
    angle: float

    def size(self, length: float) -> float:
        return max(self.length, snapped(length, self.length))

    def point(self, point: Point) -> Point:
        return snapped(point[0], self.length), snapped(point[1], self.length)


class Handle(NamedTuple):
    place: Point
    role: Literal["size", "turn", "repeat", "new corner"]
    # The board with the handle dragged to a point.
    drag: Callable[[Point], Board | BoardEdit]
    tip: str = ""


_Sizes = Callable[[float, float], dict[str, Any]]
"""A figure's changed keys, with a handle at an x and y from its origin."""
_Sizing = tuple[Point, _Sizes, bool]
"""A handle's place, what it changes, and whether it adds a corner."""


def _bearing(origin: Point, point: Point) -> float:
    return math.degrees(math.atan2(point[0] - origin[0], point[1] - origin[1]))


def _turn(origin: Point, point: Point, was: float) -> float:
    """The shorter way round from the bearing `was` to that of the point."""
    return (_bearing(origin, point) - was + 180) % 360 - 180


def _toward(origin: Point, bearing: float, distance: float) -> Point:
    return placed_point((0, distance), origin, bearing)


def _seen_from(origin: Point, bearing: float, point: Point) -> Point:
    """How far the point is to the right, and how far ahead."""
    return placed_point((point[0] - origin[0], point[1] - origin[1]), (0, 0), -bearing)


def handles_of(board: Board, item: ModelPath, copy: int, snap: Snap, arm: float) -> list[Handle]:
    """They sit on one copy and change them all. `arm` is how far a turning handle stands off.

    Those of a small shape stand outside it, so that there is room to take hold of the shape itself.
    """
    if item == LAUNCHER:
        return list(_launcher_handles(board, snap, arm))
    shape = value_at(board, item)
    drawn, places = measuring.figure_and_places(shape)
    at, rotate = places[min(copy, len(places) - 1)]
    on_board = partial(placed_point, at=at, rotate=rotate)

    def resize(sizes: _Sizes, point: Point) -> Board:
        x, y = _seen_from(at, rotate, point)
        return replaced(board, (*item, "figure"), mended(shape.figure.model_copy(update=sizes(x, y))))

    def turn(point: Point) -> Board:
        angle = snapped(shape.rotate + _bearing(at, point) - rotate, snap.angle)
        return replaced(board, (*item, "rotate"), round((angle + 180) % 360 - 180, 9))

    box = outline_of(drawn).bounds
    middle, is_small = on_board(middle_of(box)), span_of(drawn) < 1.2 * arm
    handles = []
    for place, sizes, is_new in _size_handles(drawn, snap):
        handle = Handle(on_board(place), "size", partial(resize, sizes), "Drag to resize")
        if is_new and not is_small:
            handles.append(handle._replace(role="new corner", tip="Drag to add a corner"))
        elif not is_new:
            handles.append(_set_off(handle, middle, 0.8 * arm) if is_small else handle)
    # A lone polygon or rail turns about its middle, by the handle on its frame.
    if not (isinstance(shape.figure, Circle) or (has_frame(board, [item]) and shape.count == 1)):
        above = on_board((0, max(0, box[3]) + arm * (1 + is_small)))
        handles.append(Handle(above, "turn", turn, "Drag to turn"))
    return handles + (list(_repeat_handles(board, item, snap)) if is_group(item) else [])


def _set_off(handle: Handle, middle: Point, distance: float) -> Handle:
    """Shown further from the middle. Its true place moves as far as it is dragged."""
    place = _toward(middle, _bearing(middle, handle.place), distance)
    x, y = handle.place[0] - place[0], handle.place[1] - place[1]
    return handle._replace(place=place, drag=lambda point: handle.drag((point[0] + x, point[1] + y)))


def has_frame(board: Board, items: Sequence[ModelPath]) -> bool:
    """Whether they are scaled and turned as a whole. A plain shape's own handles do that."""
    groups = groups_in(board, items[:2])
    return len(groups) > 1 or any(
        each.count > 1 or isinstance(each.figure, Polygon | Rail) for each in groups
    )


def frame_of(board: Board, items: Sequence[ModelPath], arm: float) -> Box:
    left, bottom, right, top = box_round(groups_in(board, items))
    room = 0.55 * arm
    return left - room, bottom - room, right + room, top + room


def frame_handles(board: Board, items: Sequence[ModelPath], snap: Snap, arm: float) -> list[Handle]:
    frame, box = frame_of(board, items, arm), box_round(groups_in(board, items))
    middle = middle_of(box)

    def corner(across: int, up: int) -> Handle:
        place, fixed = (frame[across], frame[up]), (box[2 - across], box[4 - up])
        diagonal = complex(box[across], box[up]) - complex(*fixed) or 1

        def scale(point: Point) -> BoardEdit:
            factor = 1 + ((complex(*point) - complex(*place)) / diagonal).real
            return arranging.scaled(board, items, max(0.05, snapped(factor, snap.angle / 100)), fixed)

        return Handle(place, "size", scale, "Drag to scale")

    def turn(point: Point) -> BoardEdit:
        return arranging.turned(board, items, snapped(_bearing(middle, point), snap.angle))

    corners = [corner(across, up) for across in (0, 2) for up in (1, 3)]
    return [*corners, Handle((middle[0], frame[3] + 0.8 * arm), "turn", turn, "Drag to turn")]


def _size_handles(figure: Figure, snap: Snap) -> Iterator[_Sizing]:
    def across(length: float) -> float:
        return snap.size(2 * abs(length))

    match figure:
        case Circle(radius=radius):
            yield _toward((0, 0), 135, radius), lambda x, y: {"radius": across(math.hypot(x, y)) / 2}, False
        case Rectangle(width=width, height=height, top_radius=rounding):

            def box(width: float, height: float) -> dict[str, Any]:
                return {"width": width, "height": height, "top_radius": min(rounding, width / 2, height)}

            yield (width / 2, -height / 2), lambda x, y: box(across(x), across(y)), False
            yield (-width / 2, 0), lambda x, _: box(across(x), height), False
            yield (0, height / 2), lambda _, y: box(width, across(y)), False
        case Trapezoid(bases=(lower, upper), height=height, offset=offset):
            yield (lower / 2, -height / 2), lambda x, _: {"bases": (across(x), upper)}, False
            yield (offset + upper / 2, height / 2), lambda x, _: {"bases": (lower, across(x - offset))}, False
            yield (offset, height / 2), lambda _, y: {"height": across(y)}, False
        case Sector(radius=radius, inner_radius=inner, degrees=sweep):

            def hub(x: float, y: float) -> dict[str, Any]:
                widest = round(radius - snap.length, 9)
                return {"inner_radius": max(0, min(snapped(math.hypot(x, y), snap.length), widest))}

            def fan(x: float, y: float) -> dict[str, Any]:
                return {"sweep": max(snap.angle, snapped(2 * abs(_bearing((0, 0), (x, y))), snap.angle))}

            least = inner + snap.length
            yield (0, radius), lambda x, y: {"radius": snap.size(max(math.hypot(x, y), least))}, False
            yield _toward((0, 0), sweep / 2, radius), fan, False
            if inner:
                yield (0, inner), hub, False
        case Polygon(points=points):
            yield from _corner_handles(points, snap, is_closed=True)
        case Rail(points=points):
            yield from _corner_handles(points, snap, is_closed=False)
            yield from _thickness_handle(figure, snap)


def _corner_handles(points: tuple[Point, ...], snap: Snap, *, is_closed: bool) -> Iterator[_Sizing]:
    def corner(start: int, stop: int) -> _Sizes:
        return lambda x, y: {"points": (*points[:start], snap.point((x, y)), *points[stop:])}

    for index, (point, after) in enumerate(pairwise((*points, points[0]))):
        yield point, corner(index, index + 1), False
        if is_closed or index + 1 < len(points):
            yield ((point[0] + after[0]) / 2, (point[1] + after[1]) / 2), corner(index + 1, index + 1), True


def _thickness_handle(rail: Rail, snap: Snap) -> Iterator[_Sizing]:
    """On the rail's side, away from the handles for its corners."""
    if strokes := centre_line(rail):
        middle, right = strokes[0].point_at(0.25), -1j * strokes[0].heading_at(0.25)
        side = middle + right * rail.thickness / 2

        def thicken(x: float, y: float) -> dict[str, Any]:
            return {"thickness": snap.size(2 * abs(((complex(x, y) - middle) / right).real))}

        yield (side.real, side.imag), thicken, False


def _repeat_handles(board: Board, item: ModelPath, snap: Snap) -> Iterator[Handle]:
    group = value_at(board, item)
    if ring := group.ring:
        between = ring.turn_to(0.5)

        def spread(point: Point) -> Board:
            start = ring.start + snapped(_turn(group.at, point, ring.start + between), snap.angle)
            radius = snapped(math.dist(group.at, point), snap.length)
            return with_group(board, item, updated(group, ("ring",), radius=radius, start=round(start, 9)))

        def fan(point: Point) -> Board:
            was = ring.sweep or 0
            sweep = snapped(was + _turn(group.at, point, ring.start + was), snap.angle)
            return replaced(board, (*item, "ring", "sweep"), sweep if 0 < abs(sweep) < 360 else was)

        yield Handle(_toward(group.at, ring.start + between, ring.radius), "repeat", spread, "Drag to spread")
        if ring.sweep and ring.count > 1:
            # Beyond the last copy, clear of the handles that sit on it.
            reach = ring.radius + span_of(group.copy_figure) * 1.25
            place = _toward(group.at, ring.start + ring.sweep, reach)
            yield Handle(place, "repeat", fan, "Drag to lengthen the arc")
    if grid := group.grid:
        halves = grid.columns / 2, grid.rows / 2

        def stretch(point: Point) -> Board:
            spacing = tuple(snap.size(abs(point[axis] - group.at[axis]) / halves[axis]) for axis in (0, 1))
            return replaced(board, (*item, "grid", "spacing"), spacing)

        x, y = (group.at[axis] + halves[axis] * grid.spacing[axis] for axis in (0, 1))
        yield Handle((x, y), "repeat", stretch, "Drag to spread")


def speed_reach(board: Board, arm: float) -> tuple[float, float]:
    """How far from the marble a speed of 0 is drawn, and how much further for each unit of speed."""
    _, bottom, _, top = box_round([board.table])
    height = top - bottom or 1
    to_the_top = math.sqrt(2 * downhill_pull(max(board.table.tilt or 0, 3)) / board.metres_per_unit * height)
    return arm, height / 6 / to_the_top


def _launcher_handles(board: Board, snap: Snap, arm: float) -> Iterator[Handle]:
    if not (launcher := board.launcher):
        return
    start, per_speed = speed_reach(board, arm)
    heading, (slowest, fastest) = sum(launcher.angle) / 2, launcher.speed

    def ranged(key: str, end: int, value: float) -> Board:
        return replaced(board, (*LAUNCHER, key), tuple(sorted((value, getattr(launcher, key)[1 - end]))))

    def swing(end: int, point: Point) -> Board:
        was = launcher.angle[end]
        return ranged("angle", end, snapped(was + _turn(launcher.at, point, was), snap.angle))

    def pull(end: int, point: Point) -> Board:
        _, distance = _seen_from(launcher.at, heading, point)
        speed = snapped((distance - start) / per_speed, round_step(snap.length / per_speed))
        return ranged("speed", end, max(0, speed))

    def stretch(point: Point) -> Board:
        is_back = math.dist(point, launcher.at) < arm / 2
        return replaced(board, (*LAUNCHER, "to"), None if is_back else snap.point(point))

    if launcher.to:
        yield Handle(launcher.to, "size", stretch, "The line's far end. Drag it onto the marble for no line")
    else:
        place = _toward(launcher.at, 90, arm)
        yield Handle(place, "new corner", stretch, "Drag out a line to drop the marble from")
    for end, speed, tip in ((1, fastest, "The fastest shot"), (0, slowest, "The slowest shot")):
        place = _toward(launcher.at, heading, start + speed * per_speed)
        yield Handle(place, "size", partial(pull, end), tip)
    for end in (0, 1) if fastest else ():
        place = _toward(launcher.at, launcher.angle[end], start + fastest * per_speed + 0.7 * arm)
        yield Handle(place, "turn", partial(swing, end), "How far a player can aim to this side")
