"""Drawn lines as closed outlines and open lines: snapped, noded and polygonized by shapely."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely

from lightyear.board.drawings.drawing import GAP, Mark, check_limit, limited
from lightyear.board.geometry.strokes import Joints, xy

SNAP = 1.0
"""Millimetres. A loose end this near a line was meant to reach it."""
_OVERSHOOT = 10.0
"""How far a line may run on past the outline that it is a side of."""


def joined(marks: Sequence[Mark]) -> tuple[list[Mark], list[Mark]]:
    """One layer's closed outlines, and its open lines."""
    _check_crossings([mark.line for mark in marks if not mark.line.is_ring])
    closed, loose, joint = [], {}, Joints(GAP)
    for mark in marks:
        start, *between, end = mark.line.coords
        if math.dist(start, end) > GAP:
            start, end = (xy(joint(complex(*point))) for point in (start, end))
            loose[shapely.LineString([start, *between, end]).normalize()] = mark
        elif len(between) > 1:
            closed.append(mark._replace(line=_untangled(shapely.LinearRing([start, *between]))))
    lines = shapely.STRtree(list(loose))
    outlines = _outlines(lines, max((shapely.Polygon(mark.line).area for mark in closed), default=0))

    def with_pen(line: shapely.LineString) -> Mark:
        return loose[_drawn(line, lines)[0]]._replace(line=line)

    return [*closed, *map(with_pen, outlines)], list(map(with_pen, _rest(lines.geometries, outlines)))


def loose_ends(lines: Sequence[shapely.LineString]) -> list[shapely.Point]:
    """The ends that no other end meets."""
    ends = Counter(line.coords[end] for line in lines for end in (0, -1))
    return [shapely.Point(end) for end, count in ends.items() if count == 1]


def _check_crossings(lines: list[shapely.LineString]) -> None:
    """Hatching or a scribble can have millions, which would take minutes to node."""
    sides = (side for line in lines if not line.is_simple for side in pairwise(line.coords))
    tree = shapely.STRtree([*map(shapely.LineString, sides), *filter(shapely.is_simple, lines)])
    pairs = ((n, other) for n, line in enumerate(tree.geometries) for other in tree.query(line, "crosses"))
    limited("crossings", (first for first, second in pairs if first < second))


def _untangled(ring: shapely.LinearRing) -> shapely.LinearRing:
    """Without the tiny loops and spikes that kerf corrections leave."""
    wholes = [] if ring.is_simple else _wholes(shapely.get_parts(shapely.union_all(ring)))
    return wholes[0].exterior if wholes and wholes[0].area > 0.95 * shapely.area(wholes).sum() else ring


def _wholes(edges: np.ndarray) -> list[shapely.Polygon]:
    """What the edges enclose, with neighbouring faces as one, largest first."""
    wholes = shapely.get_parts(shapely.union_all(shapely.polygonize(edges)))
    return sorted(wholes, key=shapely.area, reverse=True)


def noded(lines: np.ndarray) -> np.ndarray:
    """The lines, cut wherever they meet, with a bridge from each loose end to what it just misses."""
    web = shapely.line_merge(shapely.union_all(lines, grid_size=1e-6))
    check_limit("separate lines", len(chains := shapely.get_parts(web)))
    tree, bridges = shapely.STRtree([*chains, *(tips := loose_ends(chains))]), []
    for tip in tips:
        ways = shapely.shortest_line(tip, tree.geometries[tree.query(tip, "dwithin", SNAP)])
        bridges += sorted(ways[shapely.length(ways) > 0], key=shapely.length)[:1]
    web = shapely.snap(web, shapely.MultiLineString(bridges), 1e-9)
    return np.array(shapely.get_parts(shapely.union_all([web, *bridges])))


def _outlines(lines: shapely.STRtree, largest: float) -> list[shapely.LinearRing]:
    """Lines divide a small whole into faces, but not one that rivals the `largest` shape to be the table."""
    edges, tables = noded(lines.geometries), []
    while (wholes := _wholes(edges)) and wholes[0].area > largest / 2:
        largest = max(largest, wholes[0].area)
        tables.append(wholes[0].exterior)
        edges = edges[~shapely.covered_by(edges, tables[-1].buffer(GAP))]
    faces = [face for face in shapely.polygonize(edges).geoms if face.area > GAP * face.length]
    # Rails that cross enclose a space too, but they run on far beyond it.
    shapely.prepare(reach := shapely.union_all(shapely.buffer(faces, _OVERSHOOT)))
    return tables + [face.exterior for face in faces if reach.covers(_drawn(face.exterior, lines)).all()]


def _drawn(line: shapely.LineString, lines: shapely.STRtree) -> np.ndarray:
    """The drawn line that each of its sides lies on."""
    corners = shapely.get_coordinates(line)
    return np.array(lines.geometries[lines.nearest(shapely.points((corners[1:] + corners[:-1]) / 2))])


def _rest(lines: np.ndarray, outlines: list[shapely.LinearRing]) -> Iterator[shapely.LineString]:
    """What is left of the lines without the outlines and their overshoots, joined end to end."""
    bands = shapely.STRtree(shapely.buffer(outlines, GAP))
    parts = [line - shapely.union_all(bands.geometries[bands.query(line, "intersects")]) for line in lines]
    for line in shapely.get_parts(shapely.line_merge(shapely.GeometryCollection(parts))):
        if line.length > _OVERSHOOT or not len(bands.query(line, "dwithin", GAP)):
            yield line
