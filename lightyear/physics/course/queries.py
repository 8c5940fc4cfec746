"""Scalar questions about a point on a course."""

import math

from lightyear.physics.course.tables import NO_SLOT, Boundary, Course, Hole, Setting
from lightyear.physics.scalar import scalar

OFF_THE_TABLE = -1
END_SLACK = 1e-9
"""Metres by which a line outreaches its ends, so that no move slips between two."""

ARC_SLACK = 1e-8
"""An arc outreaches its ends by this much of its `spread`, so that nothing slips between two."""

# Looking a hair to either side keeps a point exactly on a border out of the crack that rounding leaves.
_HAIR_X, _HAIR_Y = 7.1e-9, 3.3e-9


@scalar
def cell_at(setting: Setting, x: float, y: float) -> int:
    column = (x - setting.left) * setting.cells_per_metre
    row = (y - setting.bottom) * setting.cells_per_metre
    if 0 <= column < setting.columns and 0 <= row < setting.rows:
        return int(row) * setting.columns + int(column)
    return OFF_THE_TABLE


@scalar
def slot_at(course: Course, x: float, y: float) -> int:
    """The number of the open slot under a point, or `NO_SLOT`. A border belongs to one slot."""
    index = cell_at(course.settings[0], x, y)
    if index == OFF_THE_TABLE:
        return NO_SLOT
    cell = course.cells[index]
    if cell.first_hole == cell.stop_hole:
        return NO_SLOT
    for side in range(1, -2, -2):
        for near in range(cell.first_hole, cell.stop_hole):
            hole = course.holes[course.near_holes[near]]
            if _contains(course, hole, x + side * _HAIR_X, y + side * _HAIR_Y):
                return hole.slot
    return NO_SLOT


@scalar
def _contains(course: Course, hole: Hole, x: float, y: float) -> bool:
    """Count the chords to the point's right, and the slivers between a chord and its arc that it is in."""
    if not (hole.left <= x <= hole.right and hole.bottom <= y <= hole.top):
        return False
    inside = False
    for index in range(hole.first, hole.stop):
        rim = course.boundaries[index]
        rise = rim.end_y - rim.start_y
        leftward = (rim.end_x - rim.start_x) * (y - rim.start_y) - rise * (x - rim.start_x)
        inside ^= ((rim.start_y > y) != (rim.end_y > y)) & ((leftward > 0) == (rise > 0))
        if rim.bulge != 0:
            out_x, out_y = x - rim.centre_x, y - rim.centre_y
            inside ^= (out_x * out_x + out_y * out_y < rim.radius * rim.radius) & (
                out_x * rim.axis_x + out_y * rim.axis_y > rim.radius * rim.spread
            )
    return inside


@scalar
def is_beyond(arc: Boundary, x: float, y: float, way: float) -> bool:
    """Whether a marble must go further than `way` to meet an arc's whole circle from outside."""
    out_x, out_y, reach = x - arc.centre_x, y - arc.centre_y, arc.radius + arc.margin + way
    return out_x * out_x + out_y * out_y > reach * reach


@scalar
def faces_arc(arc: Boundary, out_x: float, out_y: float, out: float) -> bool:
    """Whether a vector of length `out` from an arc's centre points at the arc."""
    return out_x * arc.axis_x + out_y * arc.axis_y >= out * (arc.spread - ARC_SLACK)


@scalar
def distance_to_sector(arc: Boundary, x: float, y: float) -> float:
    """How far a point is from facing an arc. Until it does, it can meet only what joins the arc's ends."""
    out_x, out_y = x - arc.centre_x, y - arc.centre_y
    along, across = out_x * arc.axis_x + out_y * arc.axis_y, abs(out_x * arc.axis_y - out_y * arc.axis_x)
    if arc.spread < -1:
        return 0.0
    return max(0.0, across * arc.spread - along * math.sqrt(1 - arc.spread * arc.spread))


@scalar
def distance_from(boundary: Boundary, x: float, y: float) -> tuple[float, float, float]:
    """The distance from the boundary's nearest point to (x, y), and the unit vector that way."""
    away_x, away_y = x - boundary.start_x, y - boundary.start_y
    if boundary.bulge == 0:
        along = away_x * boundary.axis_x + away_y * boundary.axis_y
        if 0 <= along <= boundary.length:
            right = away_x * boundary.axis_y - away_y * boundary.axis_x
            side = 1.0 if right >= 0 else -1.0
            return right * side, boundary.axis_y * side, -boundary.axis_x * side
    else:
        out_x, out_y = x - boundary.centre_x, y - boundary.centre_y
        out = math.sqrt(out_x * out_x + out_y * out_y)
        if out > 0 and faces_arc(boundary, out_x, out_y, out):
            side = 1.0 if out >= boundary.radius else -1.0
            return (out - boundary.radius) * side, out_x * side / out, out_y * side / out
    other_x, other_y = x - boundary.end_x, y - boundary.end_y
    if other_x * other_x + other_y * other_y < away_x * away_x + away_y * away_y:
        away_x, away_y = other_x, other_y
    distance = math.sqrt(away_x * away_x + away_y * away_y)
    if distance == 0:
        return 0.0, boundary.axis_x, boundary.axis_y
    return distance, away_x / distance, away_y / distance


@scalar
def normal_at(boundary: Boundary, x: float, y: float) -> tuple[float, float]:
    """The unit vector that points out of the wall or the hole, at a point where the marble meets it."""
    if boundary.bulge == 0:
        return boundary.axis_y, -boundary.axis_x
    out_x, out_y = x - boundary.centre_x, y - boundary.centre_y
    scale = boundary.bulge / max(math.sqrt(out_x * out_x + out_y * out_y), 1e-300)
    return out_x * scale, out_y * scale


@scalar
def time_to_cover(distance: float, speed: float, acceleration: float) -> float:
    """When speed × t + acceleration × t² / 2 rises through the distance, which may be never."""
    square = speed * speed + 2 * acceleration * distance
    if square < 0:
        return math.inf
    root = math.sqrt(square)
    if speed > 0:
        return 2 * distance / (speed + root)
    return (root - speed) / acceleration if acceleration > 0 else math.inf
