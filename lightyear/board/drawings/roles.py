"""Which shape is the table, and which are slots and obstacles: by our own layers, or else by size."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import shapely

from lightyear.board.drawings.drawing import TEXT, Drawing, Mark
from lightyear.board.drawings.figures import Placed, as_polygon, polygon_within, rails_along, recognised
from lightyear.board.drawings.joining import DOUBLED, FIT, GAP, joined
from lightyear.board.geometry.strokes import Joints, Stroke, area_within, backwards
from lightyear.board.limits import MAX_OBSTACLES, MAX_SLOTS
from lightyear.board.model import Sector
from lightyear.files.errors import InputError

_WIDEST_PEG = 20.0
_THINNEST_PEN, _USUAL_RAIL = 2.0, 5.0
_SMALLEST_TABLE, _LARGEST_TABLE = 20.0, 50_000.0


class Region(NamedTuple):
    """An anticlockwise loop, with any holes in its polygon. `hole` is the radius of a ring's."""

    loop: list[Stroke]
    polygon: shapely.Polygon
    mark: Mark
    hole: float = 0.0

    @property
    def centre(self) -> complex:
        return complex(*self.polygon.centroid.coords[0])

    def rings(self, inner: "Region") -> bool:
        first, second = self.loop[0], inner.loop[0]
        is_round = len(self.loop) == len(inner.loop) == 1 and not self.hole
        return is_round and abs(first.centre - second.centre) < FIT and second.radius < first.radius - GAP

    def without(self, inner: "Region") -> "Region":
        polygon = shapely.Polygon(self.polygon.exterior, [*self.polygon.interiors, inner.polygon.exterior])
        return self._replace(polygon=polygon, hole=inner.loop[0].radius * self.rings(inner))


@dataclass
class Parts:
    table: Placed
    surface: shapely.Polygon
    has_layers: bool
    guides: list[Stroke]
    target: Placed | None = None
    slots: list[Placed] = field(default_factory=list)
    obstacles: list[Placed] = field(default_factory=list)


def parts_of(drawing: Drawing) -> Parts:
    regions, lines = _shapes(drawing)
    table = _table(regions, drawing)
    has_layers = table.mark.layer == "table"
    guides = [stroke for mark in drawing.marks if mark.layer == "guides" for stroke in mark.strokes]
    parts = Parts(_figures(table, drawing)[0], table.polygon, has_layers, guides if has_layers else [])
    slots, solids = [], []
    for region in regions:
        layer = region.mark.layer
        if region is table:
            continue
        if layer == "guides" and has_layers and not parts.target:
            parts.target = _figures(region, drawing)[0]
        elif layer == "guides":
            drawing.skipped["Guides"] += 1
        elif layer == "cuts" or (layer != "obstacles" and _width(region) > _WIDEST_PEG + FIT):
            slots.append(region)
        else:
            solids.append(region)
    if any(region.mark.layer not in ("cuts", "obstacles") for region in (*slots, *solids)):
        drawing.assumed.append("Closed shapes over 2 cm across are slots, and narrower ones are obstacles.")
    if not has_layers:
        drawing.skipped["Guides"] += sum(mark.layer == "guides" for mark in lines)
    lines = [mark for mark in lines if mark.layer != "guides"]
    for kind, count, limit in (
        ("slots", len(slots), MAX_SLOTS),
        ("obstacles", len(solids) + len(lines), MAX_OBSTACLES),
    ):
        if count > limit:
            raise InputError(f"the drawing has {count:,} {kind}, and the limit is {limit:,}")
    slots = _sound_slots(slots, table.polygon, drawing)
    parts.slots = [figure for slot in slots for figure in _figures(slot, drawing)]
    obstacles = [figure for solid in solids for figure in _figures(solid, drawing, may_be_rail=True)]
    holes = shapely.STRtree([slot.polygon.buffer(-GAP) for slot in slots])
    for obstacle in (*obstacles, *_rails(lines, drawing)):
        polygon = obstacle.polygon()
        if not (table.polygon.intersects(polygon) or has_layers):
            drawing.leave_out("Obstacles off the table", obstacle.at)
        elif len(holes.query(polygon, "intersects")):
            drawing.leave_out("Pegs and rails that overlap a slot", obstacle.at)
        else:
            parts.obstacles.append(obstacle)
    return parts


def _shapes(drawing: Drawing) -> tuple[list[Region], list[Mark]]:
    regions: list[Region] = []
    lines: list[Mark] = []
    for layer in dict.fromkeys(mark.layer for mark in drawing.marks):
        marks = [mark for mark in drawing.marks if mark.layer == layer]
        if layer == "labels":
            drawing.skipped[TEXT] += len(marks)
            continue
        closed, loose = joined(marks, drawing)
        regions += _distinct(_regions(closed, drawing), drawing)
        lines += loose
    return regions, lines


def _regions(closed: Sequence[Mark], drawing: Drawing) -> list[Region]:
    """On our own layers, a shape's holes follow it and run the other way round."""
    regions: list[Region] = []
    for mark in closed:
        area = area_within(mark.strokes)
        if abs(area) > _LARGEST_TABLE**2 or sum(each.length for each in mark.strokes) > 20 * _LARGEST_TABLE:
            raise InputError("a shape is larger than the limit of 50 m. Check the drawing's units")
        loop = mark.strokes if area > 0 else backwards(mark.strokes)
        region = Region(loop, polygon_within(loop), mark)
        if not region.polygon.is_valid or region.polygon.area < GAP**2:
            drawing.leave_out("Outlines that cross themselves or have no area", loop[0].start)
        elif mark.layer and regions and _is_hole(region, regions[-1]):
            regions[-1] = regions[-1].without(region)
        else:
            regions.append(region)
    return regions


def _is_hole(inner: Region, outer: Region) -> bool:
    if outer.rings(inner):
        return True
    is_opposite = area_within(inner.mark.strokes) * area_within(outer.mark.strokes) < 0
    return inner.mark.layer == "obstacles" and is_opposite and outer.polygon.contains_properly(inner.polygon)


def _distinct(regions: Sequence[Region], drawing: Drawing) -> Iterator[Region]:
    joint, seen = Joints(GAP), set()
    for region in regions:
        left, bottom, right, top = region.polygon.bounds
        points = complex(left, bottom), complex(right, top), region.centre
        if (key := (*map(joint, points), len(region.loop), region.hole)) in seen:
            drawing.skipped[DOUBLED] += 1
        else:
            seen.add(key)
            yield region


def _table(regions: list[Region], drawing: Drawing) -> Region:
    """A page's background is taken out of `regions`, unless it is the only thing round the other shapes."""
    by_size = sorted(
        (each for each in regions if each.mark.layer != "guides"),
        key=lambda each: (each.mark.layer != "table", -each.polygon.area),
    )
    if not by_size:
        raise InputError(
            f"the drawing has no closed outline to be the table. Ends must meet to within {GAP:g} mm"
        )
    table, *others = by_size
    on_page = [
        each.polygon for each in others if table.mark.is_background and table.polygon.intersects(each.polygon)
    ]
    if len(on_page) > 1 and on_page[0] is others[0].polygon and shapely.intersects(on_page[0], on_page).all():
        regions.remove(table)
        drawing.skipped["Backgrounds that fill the page"] += 1
        table = others[0]
    left, bottom, right, top = table.polygon.bounds
    size = f"{(right - left) / 10:,.1f} × {(top - bottom) / 10:,.1f} cm"
    if not _SMALLEST_TABLE <= max(right - left, top - bottom) <= _LARGEST_TABLE:
        raise InputError(
            f"the table would be {size}, and must be 2 cm to 50 m long. Check the drawing's units"
        )
    source = "on the layer 'table'" if table.mark.layer == "table" else "the outermost closed outline"
    drawing.assumed.append(f"The table is {source}: {size}, with uphill at the top.")
    return table


def _width(region: Region) -> float:
    """Across its narrowest way, or for a bent shape at its thickest, so that a strip is no slot."""
    polygon = region.polygon
    if len(region.loop) == 1:
        return 2 * region.loop[0].radius
    if polygon.area > 0.99 * polygon.convex_hull.area:
        corners = shapely.oriented_envelope(polygon).exterior.coords
        return min(math.dist(corners[0], corners[1]), math.dist(corners[1], corners[2]))
    return 2 * float(shapely.maximum_inscribed_circle(polygon).length)


def _sound_slots(slots: list[Region], table: shapely.Polygon, drawing: Drawing) -> list[Region]:
    """Those that a board can have. Circles round one centre become the rings of a bull's-eye."""
    cores = np.array([slot.polygon.buffer(-GAP) for slot in slots], object)
    tree, kept = shapely.STRtree(cores), np.zeros(len(slots), bool)
    for index in np.argsort(shapely.area(cores), kind="stable").tolist():
        slot, near = slots[index], tree.query(cores[index])
        near = near[kept[near]]
        met = [slots[other] for other in near[shapely.intersects(cores[index], cores[near])]]
        inner = max(met, key=lambda other: other.loop[0].radius, default=slot)
        if not table.covers(cores[index]):
            drawing.leave_out("Slots that are partly or wholly off the table", slot.centre)
        elif not met:
            kept[index] = True
        elif all(map(slot.rings, met)):
            slots[index], kept[index] = slot.without(inner), True
        else:
            drawing.leave_out("Outlines that surround or overlap a smaller slot", slot.centre)
    return [slot for slot, is_kept in zip(slots, kept, strict=True) if is_kept]


def _figures(region: Region, drawing: Drawing, *, may_be_rail: bool = False) -> list[Placed]:
    first = region.loop[0]
    if region.hole:
        return [Placed(Sector(radius=first.radius, inner_radius=region.hole), first.centre)]
    if not region.polygon.interiors and (figure := recognised(region.loop, may_be_rail=may_be_rail)):
        return [figure]
    note = "Curved outlines that are no circle, arch, sector or rail are polygons, true to about 0.01 mm."
    if note not in drawing.assumed and (len(region.loop) > 24 or any(each.sweep for each in region.loop)):
        drawing.assumed.append(note)
    return list(map(as_polygon, _without_holes(region.polygon)))


def _without_holes(polygon: shapely.Polygon) -> list[shapely.Polygon]:
    """Cut through each hole, since a board's polygon has none."""
    if not polygon.interiors:
        return [polygon]
    left, bottom, right, top = polygon.bounds
    cuts = [left, *sorted(hole.centroid.x for hole in polygon.interiors), right]
    strips = shapely.intersection(polygon, shapely.box(cuts[:-1], bottom, cuts[1:], top))
    return [part for part in shapely.get_parts(strips) if part.area > GAP**2]


def _rails(lines: Sequence[Mark], drawing: Drawing) -> Iterator[Placed]:
    if lines:
        drawing.assumed.append(
            f"Open lines are rails, as thick as their pen, or {_USUAL_RAIL:g} mm if that is under "
            f"{_THINNEST_PEN:g} mm."
        )
    for line in lines:
        yield from rails_along(line.strokes, line.width if line.width > _THINNEST_PEN - FIT else _USUAL_RAIL)
