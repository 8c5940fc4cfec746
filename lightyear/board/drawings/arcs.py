"""The lines and arcs that a run of short sides stands for. Points are complex numbers, in millimetres."""

import cmath
import math
from itertools import pairwise

import numpy as np
import shapely

from lightyear.board.geometry.strokes import Stroke

FIT = 0.03
"""How far a drawn outline may be from the figure that it is taken for."""
_BEZIER_ERROR = 4e-4
"""How far the usual Bézier strays outside its quarter circle, as a share of the radius."""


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
