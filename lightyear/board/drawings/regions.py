"""A drawing's closed outlines, each taken once, and its open lines."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from lightyear.board.drawings.drawing import CELL, DASHED, GAP, LAYERS, Drawing, Mark
from lightyear.board.drawings.figures import FIT, strokes_of
from lightyear.board.drawings.joining import SNAP, joined, noded
from lightyear.board.geometry.strokes import Stroke

THINNEST_WALL = 2.0
"""Millimetres. A thinner pen only draws a line, and two outlines that are nearer are the sides of one."""
WIDEST_PEG = 20.0 + FIT
ASIDE = {DASHED: "Dashed lines", "labels": "Text and labels", "guides": "Guides"}


class Region(NamedTuple):
    """An anticlockwise loop, with any holes in its polygon."""

    loop: list[Stroke]
    polygon: shapely.Polygon
    mark: Mark

    @property
    def area(self) -> float:
        return float(self.polygon.area)

    @property
    def is_round(self) -> bool:
        return len(self.loop) == 1

    def echoes(self, inner: "Region") -> bool:
        """Whether `inner` is a smaller copy round about the same centre, as in a bull's-eye of any shape."""
        large, small = self.polygon, inner.polygon
        is_alike = math.isclose(large.area / large.length**2, small.area / small.length**2, rel_tol=0.01)
        return is_alike and small.centroid.dwithin(large.centroid, SNAP) and large.contains_properly(small)

    def without(self, inner: "Region") -> "Region":
        holes = [*self.polygon.interiors, inner.polygon.exterior]
        return self._replace(polygon=shapely.Polygon(self.polygon.exterior, holes))


def is_wide(polygon: shapely.Polygon) -> bool:
    """Across its narrowest way, or for a bent shape along most of its outline, so that a ramp is not."""
    if polygon.area > 0.99 * polygon.convex_hull.area:
        corners = shapely.oriented_envelope(polygon).exterior.coords
        return min(math.dist(corners[0], corners[1]), math.dist(corners[1], corners[2])) > WIDEST_PEG
    wide_parts = polygon.buffer(-WIDEST_PEG / 2).buffer(WIDEST_PEG / 2, join_style="mitre")
    return bool(wide_parts.length > polygon.length / 2)


def shapes_of(drawing: Drawing) -> tuple[list[Region], list[Mark]]:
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
    cells = _cells(regions, lines) if "table" not in layers else []
    borders = shapely.union_all([cell.exterior.buffer(SNAP) for cell in cells])
    lines = [mark for mark in lines if not borders.covers(mark.line)]
    return regions + _regions([Mark(cell.exterior, CELL) for cell in cells], drawing), lines


def _cells(regions: list[Region], lines: list[Mark]) -> list[shapely.Polygon]:
    """Sectors or bins: three or more empty spaces side by side, parted by thin lines with no free end."""
    outlines = shapely.STRtree([each.mark.line for each in regions])
    thin = np.array([each.line for each in lines if each.pen < THINNEST_WALL - FIT], object)
    drawn = shapely.STRtree([*outlines.geometries, *thin])
    ends = (each.boundary.geoms for each in thin)
    is_divider = [all(len(drawn.query(end, "dwithin", SNAP)) > 1 for end in pair) for pair in ends]
    walls = drawn.geometries[np.unique(drawn.query(thin[is_divider], "dwithin", SNAP)[1])]
    half = 0.51 * max((each.area for each in regions), default=0)
    faces = (each for each in shapely.polygonize(noded(walls)).geoms if GAP * each.length < each.area < half)
    empty = [each for each in faces if not len(outlines.query(each.buffer(GAP), "contains"))]
    wholes = filter(is_wide, shapely.get_parts(shapely.union_all(empty)))
    groups = ([face for face in empty if whole.covers(face)] for whole in wholes)
    # Those of hatching or a title block are mostly under 1 cm across.
    roomy = (group for group in groups if shapely.is_empty(shapely.buffer(group, -5)).mean() < 0.5)
    return [face for group in roomy if len(group) >= 3 for face in group]


def _regions(closed: Sequence[Mark], drawing: Drawing) -> list[Region]:
    regions: list[Region] = []
    for mark in closed:
        if not (polygon := shapely.Polygon(mark.line)).is_valid or polygon.area < GAP * polygon.length / 4:
            drawing.left_out["Outlines that cross themselves or have no area"].append(mark.line)
            continue
        region = Region(strokes_of(mark.line if mark.line.is_ccw else mark.line.reverse()), polygon, mark)
        if mark.layer in LAYERS and regions and _is_own_hole(region, regions[-1]):
            region = regions.pop().without(region)
        regions.append(region)
    return regions


def _is_own_hole(inner: Region, outer: Region) -> bool:
    """On our own layers, a shape's holes follow it and run the other way round."""
    is_in_solid = inner.mark.layer == "obstacles" and outer.polygon.contains_properly(inner.polygon)
    is_reversed = inner.mark.line.is_ccw != outer.mark.line.is_ccw
    return (outer.is_round and outer.echoes(inner)) or (is_in_solid and is_reversed)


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
