"""The one place where figures become geometry: exact outlines of straight and circular edges."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from lightyear.board.geometry.rails import border_of
from lightyear.board.geometry.strokes import Stroke, xy
from lightyear.board.model import Circle, Figure, Point, Polygon, Rail, Rectangle, Sector, Trapezoid

_QUARTER_TURNS = ((0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0))


def bearing_vector(degrees: float) -> Point:
    """The unit vector at an angle clockwise from uphill, exact at right angles."""
    quarters, rest = divmod(degrees, 90)
    if rest == 0:
        return _QUARTER_TURNS[int(quarters) % 4]
    return math.sin(math.radians(degrees)), math.cos(math.radians(degrees))


def placed_point(point: Point, at: Point, rotate: float) -> Point:
    """Turned clockwise by `rotate` degrees about (0, 0), which is then put `at`."""
    (x, y), (sine, cosine) = point, bearing_vector(rotate)
    return at[0] + x * cosine + y * sine, at[1] + y * cosine - x * sine


@dataclass(frozen=True)
class Outline:
    """Closed loops with the inside on their left: the outer one, then any holes."""

    loops: tuple[tuple[Stroke, ...], ...]

    @property
    def edges(self) -> list[Stroke]:
        return [edge for loop in self.loops for edge in loop]

    @property
    def largest_radius(self) -> float:
        return max(edge.radius for edge in self.edges)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The exact least x, least y, greatest x and greatest y."""
        extremes = [xy(edge.start) for edge in self.loops[0]]
        for edge in self.loops[0]:
            if edge.sweep:
                turn = math.copysign(1, edge.sweep)
                extremes += [
                    (edge.centre.real + edge.radius * x, edge.centre.imag + edge.radius * y)
                    for x, y in _QUARTER_TURNS
                    if (turn * (math.atan2(y, x) - edge.start_angle)) % math.tau <= abs(edge.sweep)
                ]
        xs, ys = zip(*extremes, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def polygon(self, sides: int = 128, *, equal_area: bool = False) -> shapely.Polygon:
        """The outline as a shapely polygon; see `Stroke.points` for the arguments."""
        shell, *holes = (
            np.concatenate([edge.points(sides, equal_area=equal_area) for edge in loop])
            for loop in self.loops
        )
        return shapely.Polygon(shell, holes)

    def placed(self, at: Point, rotate: float) -> "Outline":
        """Turned clockwise by `rotate` degrees about (0, 0), which is then put `at`."""
        sine, cosine = bearing_vector(rotate)
        origin, aside = complex(*at), -1j * sine

        def move(edge: Stroke) -> Stroke:
            start, end, centre, radius, sweep = edge
            return Stroke(
                origin + start * cosine + start * aside,
                origin + end * cosine + end * aside,
                origin + centre * cosine + centre * aside,
                radius,
                sweep,
            )

        return Outline(tuple(tuple(map(move, loop)) for loop in self.loops))


def sides_within(radius: float, tolerance: float) -> int:
    """How many sides keep a polygon within `tolerance` of a circle."""
    return max(8, math.ceil(math.pi * math.sqrt(radius / (2 * tolerance))))


@lru_cache(maxsize=256)
def outline_of(figure: Figure) -> Outline:
    """The figure about its own origin."""
    match figure:
        case Circle():
            return Outline(((_circle(figure.radius, math.tau),),))
        case Rectangle():
            return _rectangle(figure)
        case Trapezoid():
            lower, upper, top = figure.bases[0] / 2, figure.bases[1] / 2, figure.height / 2
            shift = figure.offset
            return _joined([(-lower, -top), (lower, -top), (shift + upper, top), (shift - upper, top)])
        case Sector():
            return _sector(figure)
        case Polygon():
            points = list(figure.points)
            following = points[1:] + points[:1]
            twice_area = sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, following, strict=True))
            return _joined(points if twice_area >= 0 else points[::-1])
        case Rail():
            return _rail(figure)


def _circle(radius: float, sweep: float) -> Stroke:
    return Stroke(1j * radius, 1j * radius, 0, radius, sweep)


def _rectangle(figure: Rectangle) -> Outline:
    right, top = figure.width / 2, figure.height / 2
    radius = min(figure.top_radius, right, figure.height)
    if not radius:
        return _joined([(-right, -top), (right, -top), (right, top), (-right, top)])
    x, y = right - radius, top - radius
    return _joined(
        [
            (-right, -top),
            (right, -top),
            Stroke(complex(right, y), complex(x, top), complex(x, y), radius, math.pi / 2),
            Stroke(complex(-x, top), complex(-right, y), complex(-x, y), radius, math.pi / 2),
        ]
    )


def _sector(figure: Sector) -> Outline:
    outer, inner = figure.radius, figure.inner_radius
    if figure.degrees == 360:
        hole = ((_circle(inner, -math.tau),),) if inner else ()
        return Outline(((_circle(outer, math.tau),), *hole))
    x, y = bearing_vector(figure.degrees / 2)
    right, left, sweep = complex(x, y), complex(-x, y), math.radians(figure.degrees)
    rim = Stroke(outer * right, outer * left, 0, outer, sweep)
    hub = Stroke(inner * left, inner * right, 0, inner, -sweep)
    return _joined([rim, hub] if inner else [rim, (0.0, 0.0)])


def _rail(figure: Rail) -> Outline:
    if (border := border_of(figure)) is None:  # its bare line, so that the fault can be shown and mended
        return _joined([*figure.points, *figure.points[-2:0:-1]])
    return Outline(tuple(map(tuple, border)))


def _joined(parts: Sequence[Point | Stroke]) -> Outline:
    """One loop through corners and arcs, with straight edges wherever they do not already meet."""
    strokes = [part if isinstance(part, Stroke) else Stroke(complex(*part), complex(*part)) for part in parts]
    loop: list[Stroke] = []
    for part, following in pairwise([*strokes, strokes[0]]):
        if part.sweep:
            loop.append(part)
        if part.end != following.start:
            loop.append(Stroke(part.end, following.start))
    if not any(edge.sweep for edge in loop):
        # Corners that coincide still make a triangle, of no area, so that the fault can be shown and mended.
        loop += [strokes[0]] * (3 - len(loop))
    return Outline((tuple(loop),))
