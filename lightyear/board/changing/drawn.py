"""The shapes that a few points make: rows, arcs and fields of pegs, rails and polygons."""

import cmath
import math
from collections.abc import Sequence

from lightyear.board.changing.lengths import widest_bend
from lightyear.board.changing.paths import replaced
from lightyear.board.model import Circle, Grid, ObstacleGroup, Point, Polygon, Rail, Ring
from lightyear.files.numbers import snapped

_MOST_IN_A_LINE = 100


def _rounded(point: complex, digits: int = 6) -> Point:
    return round(point.real, digits) + 0.0, round(point.imag, digits) + 0.0


def _gaps(length: float, spacing: float) -> int:
    return min(round(abs(length) / spacing), _MOST_IN_A_LINE - 1)


def row(peg: Circle, start: Point, end: Point, spacing: float) -> list[ObstacleGroup]:
    """From end to end, about `spacing` apart. A grid cannot slant, so a slanting row is single pegs."""
    first, last = complex(*start), complex(*end)
    gaps, span = _gaps(abs(last - first), spacing), last - first
    if not gaps or (span.real and span.imag):
        places = (first + span * gap / max(gaps, 1) for gap in range(gaps + 1))
        return [ObstacleGroup(figure=peg, at=_rounded(place, 4)) for place in places]
    step = float(f"{abs(span) / gaps:.4g}")
    columns, rows = (gaps + 1, 1) if span.real else (1, gaps + 1)
    grid = Grid(columns=columns, rows=rows, spacing=(step, step))
    return [ObstacleGroup(figure=peg, at=_rounded((first + last) / 2), grid=grid)]


def field(peg: Circle, corner: Point, opposite: Point, spacing: float) -> list[ObstacleGroup]:
    """Staggered rows that fill a box."""
    span = complex(*opposite) - complex(*corner)
    columns, rows = (_gaps(side, spacing) + 1 for side in (span.real, span.imag))
    grid = Grid(columns=columns, rows=rows, spacing=(spacing, spacing), stagger=min(columns, rows) > 1)
    at = _rounded(complex(*corner) + span / 2)
    return [ObstacleGroup(figure=peg, at=at, grid=grid if grid.count > 1 else None)]


def arc(peg: Circle, trail: Sequence[Point], spacing: float, step: float) -> list[ObstacleGroup]:
    """Between the trail's ends, bowed as far as the trail is, or like a cup if it is straight."""
    first, last = complex(*trail[0]), complex(*trail[-1])
    if abs(half := (last - first) / 2) < spacing / 2:
        return row(peg, trail[0], trail[0], spacing)
    # The height of the arc, to the left of the way from first to last, in halves of the chord.
    bow = max((((complex(*point) - first) / half).imag for point in trail), key=abs)
    if abs(bow) < 0.12:
        bow = -0.5 if half.real >= 0 else 0.5
    centre = first + half + 1j * half * (bow * bow - 1) / (2 * bow)
    at = snapped(centre.real, step), snapped(centre.imag, step)
    radius, sweep = abs(first - centre), max(-340, min(340, round(math.degrees(4 * math.atan(bow)))))
    ring = Ring(
        radius=snapped(radius, step),
        count=max(3, _gaps(radius * math.radians(sweep), spacing) + 1),
        start=(round(270 - math.degrees(cmath.phase(first - centre)))) % 360 - 180,
        sweep=sweep,
    )
    return [ObstacleGroup(figure=peg, at=at, ring=ring)]


def _from_first(points: Sequence[Point]) -> tuple[Point, ...]:
    return tuple(_rounded(complex(*point) - complex(*points[0])) for point in points)


def rail(points: Sequence[Point], thickness: float, *, is_curved: bool) -> Rail:
    """Its origin is the first point."""
    sharp = Rail(points=_from_first(points), thickness=thickness)
    return replaced(sharp, ("bend_radius",), widest_bend(sharp)) if is_curved else sharp


def polygon(points: Sequence[Point]) -> Polygon:
    """Its origin is the first point."""
    return Polygon(points=_from_first(points))
