"""A drawing's closed outlines, each taken once, and its open lines."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from lightyear.board.drawings.arcs import FIT, strokes_of
from lightyear.board.drawings.drawing import DASHED, GAP, Drawing, Mark
from lightyear.board.drawings.joining import joined
from lightyear.board.geometry.strokes import Stroke
from lightyear.files.errors import InputError

THINNEST_WALL = 2.0
"""Millimetres. A thinner pen only draws a line, and two outlines that are nearer are the sides of one."""
LONGEST_TABLE = 50_000.0
WIDEST_PEG = 20.0 + FIT
ASIDE = {DASHED: "Dashed lines", "labels": "Text and labels", "guides": "Guides"}


class Region(NamedTuple):
    """An anticlockwise loop, with any holes in its polygon. `hole` is the radius of a ring's."""

    loop: list[Stroke]
    polygon: shapely.Polygon
    mark: Mark
    hole: float = 0.0

    @property
    def area(self) -> float:
        return float(self.polygon.area)

    @property
    def is_round(self) -> bool:
        return len(self.loop) == 1

    def rings(self, inner: "Region") -> bool:
        """Whether both are circles round one centre."""
        first, second = self.loop[0], inner.loop[0]
        are_round = self.is_round and inner.is_round and not self.polygon.interiors
        return are_round and abs(first.centre - second.centre) < FIT and second.radius < first.radius - GAP

    def without(self, inner: "Region") -> "Region":
        polygon = shapely.Polygon(self.polygon.exterior, [*self.polygon.interiors, inner.polygon.exterior])
        return self._replace(polygon=polygon, hole=inner.loop[0].radius * self.rings(inner))


def is_wide(polygon: shapely.Polygon) -> bool:
    """Across its narrowest way, or for a bent shape along most of its outline, so that a ramp is not."""
    if polygon.area > 0.99 * polygon.convex_hull.area:
        corners = shapely.oriented_envelope(polygon).exterior.coords
        return min(math.dist(corners[0], corners[1]), math.dist(corners[1], corners[2])) > WIDEST_PEG
    wide_parts = polygon.buffer(-WIDEST_PEG / 2).buffer(WIDEST_PEG / 2, join_style="mitre")
    return bool(wide_parts.length > polygon.length / 2)


def shapes_of(drawing: Drawing) -> tuple[list[Region], list[Mark]]:
    if any(mark.line.length > 20 * LONGEST_TABLE for mark in drawing.marks):
        raise InputError("a shape is larger than the limit of 50 m. Check its units, or give the width")
    layers = dict.fromkeys(mark.layer for mark in drawing.marks)
    regions, lines = list[Region](), list[Mark]()
    for layer in layers:
        marks = [mark for mark in drawing.marks if mark.layer == layer]
        if layer in ASIDE and not (layer == "guides" and "table" in layers):
            drawing.left_out[ASIDE[layer]] += [mark.line for mark in marks]
            continue
        if layer == "cuts" and not layers.keys() & {"table", "obstacles"}:  # a laser cutter's, not ours
            marks = [mark._replace(layer="") for mark in marks]
        closed, loose = joined([mark for mark in marks if layer != "guides" or len(mark.line.coords) > 2])
        regions += _distinct(_regions(closed, drawing), drawing)
        lines += loose
    return regions, lines


def _regions(closed: Sequence[Mark], drawing: Drawing) -> list[Region]:
    regions: list[Region] = []
    for mark in closed:
        if not (polygon := shapely.Polygon(mark.line)).is_valid or polygon.area < GAP * polygon.length / 4:
            drawing.left_out["Outlines that cross themselves or have no area"].append(mark.line)
            continue
        region = Region(strokes_of(mark.line if mark.line.is_ccw else mark.line.reverse()), polygon, mark)
        if mark.layer and regions and _is_own_hole(region, regions[-1]):
            region = regions.pop().without(region)
        regions.append(region)
    return regions


def _is_own_hole(inner: Region, outer: Region) -> bool:
    """On our own layers, a shape's holes follow it and run the other way round."""
    is_in_solid = inner.mark.layer == "obstacles" and outer.polygon.contains_properly(inner.polygon)
    return outer.rings(inner) or (is_in_solid and inner.mark.line.is_ccw != outer.mark.line.is_ccw)


def _distinct(regions: list[Region], drawing: Drawing) -> Iterator[Region]:
    """Of outlines that run side by side all the way round, only the outermost."""
    tree, doubles = shapely.STRtree([each.polygon for each in regions]), set()
    boxes = shapely.bounds(tree.geometries)
    for index in sorted(range(len(regions)), key=lambda index: -regions[index].area):
        polygon, gap = regions[index].polygon, GAP if regions[index].mark.layer else THINNEST_WALL
        near = tree.query(polygon) if index not in doubles else []
        for other in (each for each in near if each != index and abs(boxes[each] - boxes[index]).max() < gap):
            if polygon.hausdorff_distance(regions[other].polygon) < 1.5 * gap:  # corners are farther apart
                doubles.add(other)
    drawing.skipped["Doubles of other outlines"] += len(doubles)
    return (region for index, region in enumerate(regions) if index not in doubles)


def with_holes(regions: list[Region]) -> list[Region]:
    """An outline inside another is a hole in it if they share a fill, or are the two sides of a wall."""
    tree, shapes = shapely.STRtree([each.polygon for each in regions]), dict(enumerate(regions))
    for index in sorted(shapes, key=lambda index: -regions[index].area):
        outer = regions[index]
        nested = tree.query(outer.polygon, "contains_properly") if is_wide(outer.polygon) else []
        for other in sorted(nested, key=lambda other: -regions[other].area):
            inner = regions[other]
            is_alike = len(inner.loop) == len(outer.loop) > 1 and is_wide(inner.polygon)
            is_wall = is_alike and not is_wide(outer.without(inner).polygon)
            is_free = {index, other} <= shapes.keys() and shapes[index].polygon.contains(inner.polygon)
            if is_free and (is_wall or 0 != inner.mark.fill == outer.mark.fill):
                shapes[index] = shapes[index].without(shapes.pop(other))
    return list(shapes.values())
