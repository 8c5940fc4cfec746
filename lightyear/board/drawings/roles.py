"""Which shapes are slots and which are obstacles: by our own layers, or else by nesting, fill and size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from lightyear.board.drawings.drawing import CELL, GAP, Drawing, Mark
from lightyear.board.drawings.figures import FIT, Placed, as_polygon, rails_along, recognised, strokes_of
from lightyear.board.drawings.joining import SNAP
from lightyear.board.drawings.regions import THINNEST_WALL, WIDEST_PEG, Region, is_wide, shapes_of, with_holes
from lightyear.board.drawings.table import CENTRE_MARKS, ON_THE_WALL, check_losses, take_table
from lightyear.board.limits import MAX_OBSTACLES, MAX_SLOTS
from lightyear.board.model import Sector
from lightyear.files.errors import InputError

_USUAL_RAIL, _HAIRLINE = 5.0, 0.001
_OFF_THE_TABLE = "Shapes that are partly or wholly off the table"


@dataclass
class Parts:
    table: Placed
    surface: shapely.Polygon
    has_layers: bool
    target: Placed | None
    slots: list[Placed]
    obstacles: list[Placed]

    @property
    def pieces(self) -> list[Placed]:
        return self.slots + self.obstacles


def parts_of(drawing: Drawing) -> Parts:
    regions, lines = shapes_of(drawing)
    table = take_table(regions, lines, drawing)
    has_layers = table.mark.layer == "table"
    target = next((_figures(each, drawing)[0] for each in regions if each.mark.layer == "guides"), None)
    slots, solids, closed_rails = _sorted_out(regions, table, drawing)
    if len(slots) > MAX_SLOTS or len(solids + lines) > MAX_OBSTACLES:
        raise InputError(f"it is past the limit of {MAX_SLOTS:,} slots or {MAX_OBSTACLES:,} obstacles")
    slots = _sound_slots(slots, solids, table, drawing)
    drawn = [figure for solid in solids for figure in _figures(solid, drawing, may_be_rail=True)]
    holes, obstacles = shapely.STRtree([slot.polygon.buffer(-GAP) for slot in slots]), []
    inside = table.polygon.buffer(-GAP)
    for obstacle in (*drawn, *_rails(lines + closed_rails, solids, table, drawing)):
        polygon = obstacle.polygon()
        if not (inside.intersects(polygon) or has_layers):
            drawing.left_out[_OFF_THE_TABLE].append(polygon.exterior)
        elif len(holes.query(polygon, "intersects")):
            drawing.left_out["Pegs and rails that overlap a slot"].append(polygon.exterior)
        else:
            obstacles.append(obstacle)
    check_losses(table, [*(each.polygon for each in slots), *map(Placed.polygon, obstacles)], drawing)
    figures = [figure for slot in slots for figure in _figures(slot, drawing)]
    return Parts(_figures(table, drawing)[0], table.polygon, has_layers, target, figures, obstacles)


def _sorted_out(
    regions: list[Region], table: Region, drawing: Drawing
) -> tuple[list[Region], list[Region], list[Mark]]:
    """The slots, the solids and the closed rails."""
    slots, solids = ([each for each in regions if each.mark.layer == name] for name in ("cuts", "obstacles"))
    if slots or solids:
        drawing.assumed.append("Shapes on a layer named 'cuts' are slots, and on 'obstacles' are obstacles.")
    slots += [each for each in regions if each.mark.layer == CELL]
    pens = [each.mark.pen for each in (table, *regions) if each.mark.pen or not each.mark.fill]
    thick_pen = max(THINNEST_WALL - FIT, 1.5 * min(pens, default=np.inf))
    closed_rails = []
    for region in with_holes([each for each in regions if each.mark.layer in ("", "table")]):
        drawing.assumed.append("Closed shapes over 2 cm across are slots, and narrower ones are obstacles.")
        if not is_wide(region.polygon):
            solids.append(region)
        elif region.mark.pen > thick_pen and not (region.mark.fill or region.is_round):
            drawing.assumed.append("Outlines in a thicker pen than the rest are closed rails.")
            closed_rails.append(region.mark)
        elif table.mark.line.dwithin(region.polygon, SNAP) and not recognised(region.loop, may_be_rail=False):
            drawing.assumed.append("Irregular shapes that touch the table's wall are obstacles.")
            solids.append(region)
        else:
            slots.append(region)
    return slots, solids, closed_rails


def _sound_slots(slots: list[Region], solids: list[Region], table: Region, drawing: Drawing) -> list[Region]:
    """Those that a board can have. Like shapes round one centre become the rings of a bull's-eye."""
    cores = np.array([slot.polygon.buffer(-GAP) for slot in slots], object)
    tree, kept = shapely.STRtree(cores), dict[int, Region]()
    pegs = shapely.STRtree([each.polygon for each in solids if each.is_round])
    for index in np.argsort(shapely.area(cores), kind="stable").tolist():
        slot, near = slots[index], kept.keys() & tree.query(cores[index]).tolist()
        met = [slots[other] for other in near if cores[index].intersects(cores[other])]
        if not table.polygon.covers(cores[index]):
            drawing.left_out[_OFF_THE_TABLE].append(slot.mark.line)
        elif len(pegs.query(cores[index], "contains")) >= 3 or not all(map(slot.echoes, met)):
            drawing.left_out["Outlines that surround pegs, or overlap a smaller slot"].append(slot.mark.line)
        else:
            kept[index] = slot.without(max(met, key=lambda other: other.area)) if met else slot
    return [kept[index] for index in sorted(kept)]


def _rails(marks: list[Mark], solids: list[Region], table: Region, drawing: Drawing) -> Iterator[Placed]:
    inside = table.polygon.buffer(-SNAP)
    centres = shapely.STRtree([each.polygon.centroid for each in solids if each.is_round])
    for mark in marks:
        if (line := mark.line).length < 2 * WIDEST_PEG and len(centres.query(line.centroid, "dwithin", GAP)):
            drawing.left_out[CENTRE_MARKS].append(line)
        elif inside.intersects(line):
            if 0 < math.dist(line.coords[0], line.coords[-1]) < min(5 * SNAP, line.length / 10):
                drawing.assumed.append("An outline with a gap of over 1 mm is a rail. Close it for a slot.")
            drawing.assumed.append("Lines are rails, as thick as their pen, or 5 mm if that is under 2 mm.")
            thickness = mark.pen if mark.pen > THINNEST_WALL - FIT else _USUAL_RAIL
            yield from rails_along(strokes_of(line), thickness)
        else:
            drawing.left_out[ON_THE_WALL if inside.dwithin(line, 2 * SNAP) else _OFF_THE_TABLE].append(line)


def _figures(region: Region, drawing: Drawing, *, may_be_rail: bool = False) -> list[Placed]:
    rim, holes = region.loop[0], [each for ring in region.polygon.interiors for each in strokes_of(ring)]
    if region.is_round and len(holes) == 1 and abs(holes[0].centre - rim.centre) < FIT:
        return [Placed(Sector(radius=rim.radius, inner_radius=holes[0].radius), rim.centre)]
    if not holes and (figure := recognised(region.loop, may_be_rail=may_be_rail)):
        return [figure]
    note = "Curved outlines that are no circle, arch, sector or rail are polygons, true to about 0.01 mm."
    if len(region.loop) > 24 or any(each.sweep for each in region.loop):
        drawing.assumed.append(note)
    return list(map(as_polygon, _simple_parts(region.polygon)))


def _simple_parts(polygon: shapely.Polygon) -> list[shapely.Polygon]:
    """Largest first, cut through each hole, and with no hairline that rounding could make cross itself."""
    left, bottom, right, top = polygon.bounds
    cuts = [left - 1, *sorted(hole.centroid.x for hole in polygon.interiors), right + 1]
    strips = shapely.box(cuts[:-1], bottom - 1, cuts[1:], top + 1)
    grid = _HAIRLINE if polygon.interiors or polygon.minimum_clearance < _HAIRLINE else None
    parts = shapely.get_parts(shapely.intersection(polygon, strips, grid_size=grid))
    return sorted((part for part in parts if part.area > GAP**2), key=lambda part: -part.area)
