"""Polygons for telling touching from overlapping.

A piece's core lies just inside its true outline, and a container's surround just outside, curves included.
So cores that meet, or a core that leaves a surround, prove a real overlap whatever the rounding.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from lightyear.board.geometry.layout import Piece
from lightyear.board.geometry.outline import Outline, bearing_vector, outline_of, sides_within
from lightyear.board.model import Circle, Figure, Point, Sector

Geometries = NDArray[Any]

_MOST_SIDES = 16_384
_MOST_CORNERS = 4_000_000
_AT_A_TIME = 256  # so that in a pile of thousands, the search stops soon after the first that is met


def _curve_error(pieces: Sequence[Piece], touching: float) -> float:
    """How far polygons may stray from curves: `touching`, unless so many corners would not fit in memory."""
    corners = sum(
        abs(edge.sweep) * math.sqrt(edge.radius / touching / 8)
        for piece in pieces
        for edge in piece.outline.edges
        if edge.sweep
    )
    return touching * max(1.0, (corners / _MOST_CORNERS) ** 2)


def cores(pieces: Sequence[Piece], touching: float) -> Geometries:
    """Each piece with at least half of `touching` taken off all round."""
    error = _curve_error(pieces, touching)
    runs = (list(run) for _, run in groupby(piece.figure for piece in pieces))
    local = np.array([core for run in runs for core in [_core(run[0], touching, error)] * len(run)], object)
    moves = np.array([(*piece.at, *bearing_vector(piece.rotate)) for piece in pieces]).reshape(-1, 4)
    x, y, sine, cosine = np.repeat(moves.T, shapely.get_num_coordinates(local), axis=1)

    def place(corners: NDArray[np.float64]) -> NDArray[np.float64]:
        across, up = corners.T
        return np.column_stack((x + across * cosine + up * sine, y + up * cosine - across * sine))

    placed: Geometries = shapely.transform(local, place)
    return placed


@lru_cache(maxsize=8)
def surround(outline: Outline, touching: float) -> shapely.Geometry:
    """The outline with at least half of `touching` added all round, prepared for many tests."""
    polygon, error = _polygon(outline, touching)
    grown = polygon.buffer(touching / 2 + error, join_style="mitre")
    shapely.prepare(grown)
    return grown


def meeting_pairs(polygons: Geometries, count: int, rotate: float) -> Iterator[tuple[int, int]]:
    """For each of the first `count` polygons that meets a later one, its index and the first such index.

    An R-tree of their boxes finds them. `rotate` is their usual slant, and affects only the speed: set
    upright, thin strips have thin boxes.
    """
    if rotate:
        sine, cosine = bearing_vector(rotate)
        polygons = shapely.transform(polygons, lambda corners: corners @ [[cosine, sine], [-sine, cosine]])
    tree = shapely.STRtree(polygons)
    for index, polygon in enumerate(polygons[:count]):
        near = tree.query(polygon)
        later = np.sort(near[near > index])
        shapely.prepare(polygon)
        for start in range(0, len(later), _AT_A_TIME):
            few = later[start : start + _AT_A_TIME]
            if len(met := few[shapely.intersects(polygon, polygons[few])]):
                yield index, int(met[0])
                break
        shapely.destroy_prepared(polygon)


def overlap(first: Outline, second: Outline, touching: float) -> tuple[float, Point | None]:
    """How thick the common part of two outlines is, and a point in it."""
    for error in _errors(touching):
        common = _solid(first, error) & _solid(second, error)
        if (depth := _thickness(common)) > 200 * error:
            break
    return depth, _point_in(common)


def overhang(inner: Outline, outer: Outline, touching: float) -> tuple[float, Point | None]:
    """How far one outline reaches out of another, and a point in the part that does."""
    for error in _errors(touching):
        container = _solid(outer, error)
        outside = _solid(inner, error) - container
        corners = shapely.get_coordinates(outside)
        sample = shapely.points(corners[:: len(corners) // 200 + 1])
        # Round a gap in the container, every corner lies on its wall, and only thickness tells.
        reach = max(_thickness(outside), float(shapely.distance(container, sample).max(initial=0)))
        if reach > 200 * error:
            break
    return reach, _point_in(outside)


def _errors(touching: float) -> tuple[float, ...]:
    """Coarse polygons measure a deep overlap quickly; only a shallow one needs the fine ones."""
    return touching * 20, touching / 50


def _polygon(outline: Outline, error: float) -> tuple[shapely.Polygon, float]:
    """A polygon with its corners on the outline, and how far its sides really stray."""
    radius = outline.largest_radius
    sides = min(_MOST_SIDES, sides_within(radius, error))
    return outline.polygon(sides), radius * (1 - math.cos(math.pi / sides))


def _solid(outline: Outline, error: float) -> shapely.Geometry:
    polygon = _polygon(outline, error)[0]
    return polygon if polygon.is_valid else polygon.buffer(0)  # coarse sides can cross in a thin band


@lru_cache(maxsize=256)
def _core(figure: Figure, touching: float, error: float) -> shapely.Geometry:
    # Round figures shrink by their radii, which is far quicker than a buffer of many corners.
    if isinstance(figure, Circle | Sector) and getattr(figure, "degrees", 360) == 360:
        sides = min(_MOST_SIDES, sides_within(figure.radius, error))
        shrink = math.cos(math.pi / sides)
        outer, inner = figure.radius - touching / 2, getattr(figure, "inner_radius", 0)
        hole = (inner + touching / 2) / shrink if inner else 0
        if outer * shrink > hole:
            return outline_of(Sector(radius=outer, inner_radius=hole)).polygon(sides)
    polygon, strays = _polygon(outline_of(figure), error)
    return polygon.buffer(-touching / 2 - strays, join_style="mitre")


def _thickness(region: shapely.Geometry) -> float:
    """The diameter of the largest circle inside. Shapely's own search takes seconds on a long sliver."""
    if not region.area:
        return 0.0
    fits, too_large = region.area / region.length / 2, math.sqrt(region.area / math.pi) * 1.01
    region = region.simplify(fits / 200)  # shrinking thousands of corners by much is slow
    while too_large > fits * 1.004:
        radius = math.sqrt(fits * too_large)
        if region.buffer(-radius).is_empty:
            too_large = radius
        else:
            fits = radius
    return float(fits + too_large)


def _point_in(region: shapely.Geometry) -> Point | None:
    if region.is_empty:
        return None
    point = max(shapely.get_parts(region), key=lambda part: part.area).representative_point()
    return point.x, point.y
