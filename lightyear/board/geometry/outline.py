"""The one place where figures become geometry: exact outlines of straight and circular edges."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from lightyear.board.geometry.rails import border_of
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


class Edge(NamedTuple):
    """A straight line, or an arc that sweeps so many radians anticlockwise (clockwise if negative)."""

    start_x: float
    start_y: float
    end_x: float
    end_y: float
    centre_x: float = 0.0
    centre_y: float = 0.0
    radius: float = 0.0
    sweep: float = 0.0

    def points(self, sides: int, *, equal_area: bool = False) -> NDArray[np.float64]:
        """Corners along the edge, without its end, at `sides` to a full circle.

        They lie on the arc, or with `equal_area` just outside it, so that they enclose what it does.
        """
        if not self.sweep:
            return np.array([[self.start_x, self.start_y]])
        count = max(3, math.ceil(abs(self.sweep) / math.tau * sides))
        step = self.sweep / count
        first = math.atan2(self.start_y - self.centre_y, self.start_x - self.centre_x)
        angles = first + step * np.arange(count)
        radius = self.radius
        if equal_area:
            # The ends stay on the arc: solve for the fan of triangles whose area is the sector's.
            inner, wanted = count - 2, self.sweep / math.sin(step)
            radius *= (math.sqrt(1 + inner * wanted) - 1) / inner
        corners = np.column_stack(
            (self.centre_x + radius * np.cos(angles), self.centre_y + radius * np.sin(angles))
        )
        corners[0] = self.start_x, self.start_y
        return corners


@dataclass(frozen=True)
class Outline:
    """Closed loops with the inside on their left: the outer one, then any holes."""

    loops: tuple[tuple[Edge, ...], ...]

    @property
    def edges(self) -> list[Edge]:
        return [edge for loop in self.loops for edge in loop]

    @property
    def largest_radius(self) -> float:
        return max(edge.radius for edge in self.edges)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The exact least x, least y, greatest x and greatest y."""
        extremes = [(edge.start_x, edge.start_y) for edge in self.loops[0]]
        for edge in self.loops[0]:
            if edge.sweep:
                first = math.atan2(edge.start_y - edge.centre_y, edge.start_x - edge.centre_x)
                turn = math.copysign(1, edge.sweep)
                extremes += [
                    (edge.centre_x + edge.radius * x, edge.centre_y + edge.radius * y)
                    for x, y in _QUARTER_TURNS
                    if (turn * (math.atan2(y, x) - first)) % math.tau <= abs(edge.sweep)
                ]
        xs, ys = zip(*extremes, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def polygon(self, sides: int = 128, *, equal_area: bool = False) -> shapely.Polygon:
        """The outline as a shapely polygon; see `Edge.points` for the arguments."""
        shell, *holes = (
            np.concatenate([edge.points(sides, equal_area=equal_area) for edge in loop])
            for loop in self.loops
        )
        return shapely.Polygon(shell, holes)

    def placed(self, at: Point, rotate: float) -> "Outline":
        """Turned clockwise by `rotate` degrees about (0, 0), which is then put `at`."""
        sine, cosine = bearing_vector(rotate)
        x, y = at

        def move(edge: Edge) -> Edge:
            start_x, start_y, end_x, end_y, centre_x, centre_y, radius, sweep = edge
            return Edge(
                x + start_x * cosine + start_y * sine,
                y + start_y * cosine - start_x * sine,
                x + end_x * cosine + end_y * sine,
                y + end_y * cosine - end_x * sine,
                x + centre_x * cosine + centre_y * sine,
                y + centre_y * cosine - centre_x * sine,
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


def _circle(radius: float, sweep: float) -> Edge:
    return Edge(0.0, radius, 0.0, radius, 0.0, 0.0, radius, sweep)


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
            Edge(right, y, x, top, x, y, radius, math.pi / 2),
            Edge(-x, top, -right, y, -x, y, radius, math.pi / 2),
        ]
    )


def _sector(figure: Sector) -> Outline:
    outer, inner = figure.radius, figure.inner_radius
    if figure.degrees == 360:
        hole = ((_circle(inner, -math.tau),),) if inner else ()
        return Outline(((_circle(outer, math.tau),), *hole))
    x, y = bearing_vector(figure.degrees / 2)
    sweep = math.radians(figure.degrees)
    rim = Edge(outer * x, outer * y, -outer * x, outer * y, 0.0, 0.0, outer, sweep)
    hub = Edge(-inner * x, inner * y, inner * x, inner * y, 0.0, 0.0, inner, -sweep)
    return _joined([rim, hub] if inner else [rim, (0.0, 0.0)])


def _rail(figure: Rail) -> Outline:
    if (border := border_of(figure)) is None:  # its bare line, so that the fault can be shown and mended
        return _joined([*figure.points, *figure.points[-2:0:-1]])
    return Outline(
        tuple(
            tuple(
                Edge(start.real, start.imag, end.real, end.imag, centre.real, centre.imag, radius, sweep)
                for start, end, centre, radius, sweep in loop
            )
            for loop in border
        )
    )


def _joined(parts: Sequence[Point | Edge]) -> Outline:
    """One loop through corners and arcs, with straight edges wherever they do not already meet."""
    loop: list[Edge] = []
    for part, following in zip(parts, [*parts[1:], parts[0]], strict=True):
        if isinstance(part, Edge):
            loop.append(part)
        leaves = (part.end_x, part.end_y) if isinstance(part, Edge) else part
        if leaves != following[:2]:
            loop.append(Edge(*leaves, following[0], following[1]))
    if not any(edge.sweep for edge in loop):
        # Corners that coincide still make a triangle, of no area, so that the fault can be shown and mended.
        x, y = parts[0][:2]
        loop += [Edge(x, y, x, y)] * (3 - len(loop))
    return Outline((tuple(loop),))
