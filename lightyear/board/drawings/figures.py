"""The arcs and the figure that a run of short sides stands for. Points are complex, in millimetres."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from lightyear.board.drawings.drawing import CURVE_ERROR
from lightyear.board.geometry.outline import Outline, outline_of, sides_within
from lightyear.board.geometry.rails import roomiest_bend
from lightyear.board.geometry.strokes import Stroke, area_within, xy
from lightyear.board.limits import MAX_RAIL_POINTS
from lightyear.board.model import Circle, Figure, Polygon, Rail, Rectangle, Sector, Trapezoid

FIT = 0.03
"""How far a drawn outline may be from the figure that it is taken for."""
_BEZIER_ERROR = 4e-4
"""How far the usual Bézier strays outside its quarter circle, as a share of the radius."""
_SMOOTH = 0.01  # radians. A gentler corner is rounding.
_MOST_RAIL_STROKES = 200


class Placed(NamedTuple):
    figure: Figure
    at: complex = 0
    rotate: float = 0.0

    @property
    def outline(self) -> Outline:
        return outline_of(self.figure).placed(xy(self.at), self.rotate)

    def polygon(self) -> shapely.Polygon:
        outline = self.outline
        return outline.polygon(sides_within(outline.largest_radius, CURVE_ERROR))


def arc_through(start: complex, middle: complex, end: complex) -> Stroke:
    """A line if the three are in one."""
    first, second = middle - start, end - start
    cross = (first.conjugate() * second).imag
    if abs(cross) <= 1e-7 * abs(first) * abs(second):
        return Stroke(start, end)
    centre = start + (abs(first) ** 2 * second - abs(second) ** 2 * first) / (2j * cross)
    return Stroke(start, end, centre, abs(start - centre), 2 * cmath.phase((end - middle) / first))


def strokes_of(line: shapely.LineString) -> list[Stroke]:
    """Each run of even curvature becomes an arc, and a circle a single stroke."""
    line = shapely.remove_repeated_points(line, 1e-3).simplify(1e-5)
    corners = shapely.get_coordinates(line) @ (1, 1j)
    if line.is_closed:
        centre = complex(*line.convex_hull.centroid.coords[0])
        reach = abs(corners - centre)
        radius, allowed = float(reach.min()), min(2 * FIT, reach.min() / 25) + _BEZIER_ERROR * reach.min()
        if reach.max() - line.distance(line.convex_hull.centroid) < allowed:
            return [Stroke(centre + radius, centre + radius, centre, radius, math.tau)]
    steps = np.diff(corners)
    curvature = np.angle(steps[1:] / steps[:-1]) / (abs(steps[1:]) + abs(steps[:-1]))
    changes = np.flatnonzero(~np.isclose(curvature[1:], curvature[:-1], rtol=0.1)) + 1
    strokes, done = [], 0
    for first, last in pairwise((0, *changes, len(curvature))):
        run = corners[max(first, done) : last + 2].tolist()
        if len(run) > 3 and run[0] != run[-1]:
            arc = arc_through(run[0], run[len(run) // 2], run[-1])
            allowed = FIT + _BEZIER_ERROR * min(arc.radius, arc.length)
            if all(arc.distance_to((start + end) / 2) < allowed for start, end in pairwise(run)):
                strokes += [*_straight(line.coords[done : first + 1]), arc]
                done = last + 1
    return strokes + _straight(line.coords[done:])


def _straight(corners: list[tuple[float, float]]) -> list[Stroke]:
    """Sides that are all but in line become one."""
    kept = shapely.LineString(corners).simplify(FIT / 2).coords if len(corners) > 1 else []
    return [Stroke(complex(*start), complex(*end)) for start, end in pairwise(kept)]


def _turn_between(first: Stroke, second: Stroke) -> float:
    return cmath.phase(second.heading_at(0) / first.heading_at(1))


def as_polygon(polygon: shapely.Polygon) -> Placed:
    x, y = polygon.centroid.coords[0]
    corners = tuple((across - x, up - y) for across, up in polygon.exterior.coords[:-1])
    return Placed(Polygon(points=corners), complex(x, y))


def trimmed(slot: Placed, hair: float) -> Placed:
    figure, changes = slot.figure, {"radius": -1, "inner_radius": 1, "width": -2, "height": -2}
    if figure.shape in ("circle", "rectangle") or (isinstance(figure, Sector) and not figure.sweep):
        sizes = {key: value + changes[key] * hair for key, value in figure if key in changes}
        return slot._replace(figure=figure.model_copy(update=sizes))
    outline = slot.outline.polygon(1024, equal_area=True).buffer(-hair, join_style="mitre")
    return as_polygon(max(shapely.get_parts(outline), key=lambda part: part.area))


def recognised(loop: Sequence[Stroke], *, may_be_rail: bool) -> Placed | None:
    """The figure with the same outline as an anticlockwise loop, unless only a polygon has it."""
    if len(loop) == 1:
        return Placed(Circle(radius=loop[0].radius), loop[0].centre)
    guesses = [*_sectors(loop), *_on_a_base(loop)] if len(loop) <= 6 else []
    if may_be_rail and len(loop) <= _MOST_RAIL_STROKES:
        guesses += _outlined_rails(loop)
    return next((guess for guess in guesses if _fits(guess, loop)), None)


def rails_along(line: Sequence[Stroke], thickness: float) -> Iterator[Placed]:
    """A rail has one radius for all its bends, so a line with several becomes rails that meet."""
    run, radius, has_corner = [line[0]], line[0].radius, False
    for stroke in line[1:]:
        is_corner = abs(_turn_between(run[-1], stroke)) > _SMOOTH
        differs = radius and stroke.radius and abs(radius - stroke.radius) > FIT
        is_mixed = (is_corner or has_corner) and (radius or stroke.radius)
        if differs or is_mixed or len(run) >= MAX_RAIL_POINTS // 5:
            yield _rail(run, 0, thickness, radius)
            run, radius, has_corner, is_corner = [], 0, False, False
        run.append(stroke)
        radius, has_corner = radius or stroke.radius, has_corner or is_corner
    yield _rail(run, 0, thickness, radius)


def _fits(guess: Placed, loop: Sequence[Stroke]) -> bool:
    own = [stroke for stroke in guess.outline.edges if stroke.length > 1e-9]
    length = sum(stroke.length for stroke in loop)
    allowed = min(FIT, length / 1000)
    if not own or abs(area_within(own) - area_within(loop)) > allowed * length:
        return False
    samples = (stroke.point_at(share) for stroke in loop for share in (0, 0.5))
    return all(any(stroke.distance_to(point) <= allowed for stroke in own) for point in samples)


def _sectors(loop: Sequence[Stroke]) -> Iterator[Placed]:
    rim = max(loop, key=lambda stroke: stroke.radius)
    if rim.sweep > 0 and len(loop) <= 4:
        inner = max((stroke.radius for stroke in loop if stroke.sweep < 0), default=0)
        # Where there is a tip, it fixes the centre better than a short rim does.
        centre = loop[loop.index(rim) - 1].start if len(loop) == 3 else rim.centre
        middle = rim.point_at(0.5) - centre
        if abs(middle) > inner and centre != rim.start:
            sweep = math.degrees(cmath.phase((rim.end - centre) / (rim.start - centre))) % 360 or 360
            figure = Sector(radius=abs(middle), inner_radius=inner, sweep=sweep)
            yield Placed(figure, centre, -math.degrees(cmath.phase(middle / 1j)))


def _on_a_base(loop: Sequence[Stroke]) -> Iterator[Placed]:
    """Rectangles, arches and trapezoids that stand on each straight side, the most nearly level first."""
    radius = max(stroke.radius for stroke in loop)
    bases = [index for index, stroke in enumerate(loop) if not stroke.sweep]
    for index in sorted(bases, key=lambda index: -loop[index].heading_at(0).real):
        base = loop[index]
        along, foot = base.heading_at(0), base.point_at(0.5)
        height = max(((each.point_at(share) - foot) / along).imag for each in loop for share in (0, 0.5))
        if height <= 0:
            continue
        at, rotate = foot + 1j * along * height / 2, -math.degrees(cmath.phase(along))
        top_radius = base.length / 2 if radius > base.length / 2 - FIT else min(radius, height)
        yield Placed(Rectangle(width=base.length, height=height, top_radius=top_radius), at, rotate)
        # The short base is always the lower one, so that the copies in a ring are alike.
        if len(bases) == len(loop) == 4 and (top := loop[index - 2]).length > base.length - FIT:
            offset = ((top.point_at(0.5) - foot) / along).real
            yield Placed(Trapezoid(bases=(base.length, top.length), height=height, offset=offset), at, rotate)


def _outlined_rails(loop: Sequence[Stroke]) -> Iterator[Placed]:
    """The rail whose round ends are the loop's two smallest half circles."""
    halves = [index for index, stroke in enumerate(loop) if abs(stroke.sweep - math.pi) < _SMOOTH]
    half = min((loop[index].radius for index in halves), default=0)
    ends = [index for index in halves if loop[index].radius < half + FIT]
    if len(ends) == 2 and (side := loop[ends[0] + 1 : ends[1]]):
        bend = max(stroke.radius - half for stroke in loop if stroke.sweep > 0)
        yield _rail(side, half, 2 * half, bend if bend > FIT else 0)


def _rail(side: Sequence[Stroke], inset: float, thickness: float, bend: float) -> Placed:
    """The rail whose centre line is `inset` to the left of the strokes."""

    def beside(stroke: Stroke, share: float) -> complex:
        return stroke.point_at(share) + 1j * inset * stroke.heading_at(share)

    corners = [beside(side[0], 0)]
    for stroke, following in zip(side, [*side[1:], None], strict=True):
        if stroke.sweep:
            parts = math.ceil(abs(stroke.sweep) / (math.pi / 2) - _SMOOTH) or 1
            radius = stroke.radius - math.copysign(inset, stroke.sweep)
            reach = radius * math.tan(abs(stroke.sweep) / parts / 2)
            shares = (part / parts for part in range(parts))
            corners += [beside(stroke, share) + reach * stroke.heading_at(share) for share in shares]
        elif following and not following.sweep:
            mitre = inset * math.tan(_turn_between(stroke, following) / 2)
            corners.append(beside(stroke, 1) - mitre * stroke.heading_at(1))
    corners.append(beside(side[-1], 1))
    apart = [corner for before, corner in pairwise(corners) if abs(corner - before) > 1e-3]
    corners[1:] = apart or corners[-1:]
    at = min(corners[0], corners[-1], key=lambda end: (round(end.imag, 3), end.real))
    way = corners if at == corners[0] else corners[::-1]
    rail = Rail(points=tuple(xy(corner - at) for corner in way), thickness=thickness)
    return Placed(rail.model_copy(update={"bend_radius": min(bend, roomiest_bend(rail)[0])}), at)
