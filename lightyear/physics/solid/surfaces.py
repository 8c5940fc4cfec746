"""The surfaces near the marble: which it touches, and how long a step can be without meeting another."""

import math
from collections.abc import Sequence

from lightyear.physics.course.queries import distance_from, distance_to_sector, is_beyond, time_to_cover
from lightyear.physics.course.tables import DISC, NO_SLOT, RIM, Boundary, Cell, Course
from lightyear.physics.endings import ESCAPED
from lightyear.physics.scalar import scalar
from lightyear.physics.solid.ball import FACE, LID, Ball, Contact, World, length
from lightyear.physics.solid.contact_law import SOFTEST_REBOUND

_PAST_RIM_TOUCHES = 40
"""How far a step on the face may overshoot a rim. So far over, a marble could sink a tenth of a touch."""

_GRAZE_TOUCHES = 3
"""A path that cuts less deep into a corner passes it, or a marble on a rail would trip on every join."""

TIGHTEST_BEND_IN_RADII = 0.01


@scalar
def set_level(contact: Contact, world: World, surface: int, z: float) -> None:
    """Make a contact the face or the lid."""
    contact.surface, contact.bend, contact.normal_x, contact.normal_y = surface, math.inf, 0.0, 0.0
    contact.gap, contact.normal_z = (z - world.radius, 1.0) if surface == FACE else (world.ceiling - z, -1.0)


@scalar
def gap_to(
    world: World, boundary: Boundary, x: float, y: float, z: float
) -> tuple[float, float, float, float]:
    """The gap and the normal. A wall is as high as need be, and a rim is a wall that stops at z = 0."""
    distance, away_x, away_y = distance_from(boundary, x, y)
    if boundary.role != RIM or z <= 0:
        return distance - world.radius, away_x, away_y, 0.0
    slant = length(distance, z, 0.0)
    return slant - world.radius, away_x * distance / slant, away_y * distance / slant, z / slant


@scalar
def measure(course: Course, world: World, contact: Contact, x: float, y: float, z: float, slot: int) -> None:
    """Set a contact's gap and normal for a centre at this point, over this slot."""
    if contact.surface == LID:
        set_level(contact, world, LID, z)
    elif contact.surface == FACE or (slot == NO_SLOT and course.boundaries[contact.surface].role == RIM):
        set_level(contact, world, FACE, z)  # it has rolled up over the rim
    else:
        boundary = course.boundaries[contact.surface]
        contact.gap, contact.normal_x, contact.normal_y, contact.normal_z = gap_to(world, boundary, x, y, z)


@scalar
def look_around(
    course: Course,
    cell: Cell,
    world: World,
    ball: Ball,
    contacts: Sequence[Contact],
    seconds: float,
    downhill: float,
    down: float,
    unknown: float,
) -> tuple[float, int]:
    """Fill `contacts` with the walls and rims that it touches and is not leaving. The rest cut the step.

    The marble's acceleration is `downhill` and `down`, and up to `unknown` more in any direction. Returns
    the step and the number of contacts.
    """
    count, speed = 0, length(ball.velocity_x, ball.velocity_y, ball.velocity_z)
    force = downhill + down + unknown
    fastest = speed + force * seconds
    is_low = ball.z <= world.radius + world.touch
    for near in range(cell.first_boundary, cell.stop_boundary):
        index = course.near_boundaries[near]
        boundary = course.boundaries[index]
        is_crossing = boundary.role == RIM and ball.slot == NO_SLOT
        if boundary.role == RIM and not is_low:
            continue
        if boundary.role == DISC and is_beyond(boundary, ball.x, ball.y, world.touch):
            if not is_beyond(boundary, ball.x, ball.y, fastest * seconds):
                seconds = min(seconds, _time_to_disc(boundary, ball, seconds, downhill, unknown))
            continue
        gap, normal_x, normal_y, normal_z = gap_to(
            world, boundary, ball.x, ball.y, 0.0 if is_crossing else ball.z
        )
        if is_crossing:  # on the face, a rim matters only once the centre has passed it
            gap += world.radius + _PAST_RIM_TOUCHES * world.touch
        if gap > fastest * seconds + world.touch:
            continue
        closing = -(ball.velocity_x * normal_x + ball.velocity_y * normal_y + ball.velocity_z * normal_z)
        is_at_end, out, outward, to_sector = _place_on(boundary, ball, normal_x, normal_y)
        room = max(gap, 0.0)
        if gap <= world.touch:
            if gap < -world.radius / 2:
                ball.ending = ESCAPED
            bend = world.radius if is_at_end else min(out, world.radius) if normal_z > 0 else out
            is_corner = is_at_end or normal_z > 0 or boundary.role == DISC
            # Going straight past a corner, the gap falls by closing² × bend / 2 speed² more.
            left = gap + _GRAZE_TOUCHES * world.touch
            if (
                closing > SOFTEST_REBOUND
                and is_corner
                and closing * closing * bend < 2 * speed * speed * left
            ):
                room = left + world.touch
            elif closing >= -SOFTEST_REBOUND:
                if count < len(contacts) - 2:  # the face and the lid may follow
                    contact = contacts[count]
                    contact.surface, contact.gap = index, gap
                    contact.normal_x, contact.normal_y, contact.normal_z = normal_x, normal_y, normal_z
                    if normal_z > 0 and not is_at_end and out > world.radius:
                        bend = _bend_on_rim(world, ball, contact, speed, out)
                    contact.bend = max(bend, TIGHTEST_BEND_IN_RADII * world.radius)
                    count += 1
                continue

        # Anything convex lies behind the plane that touches its nearest point.
        toward = max(0.0, downhill * normal_y + down * normal_z + unknown)
        if outward >= 0 or is_at_end:
            soonest = time_to_cover(room, closing, toward)
        else:
            # A hollow curve comes to meet the marble, as if at an acceleration of speed² / radius.
            soonest = time_to_cover(room, closing, toward - outward * fastest * fastest / out)
            soonest = max(soonest, time_to_cover(max(room, world.touch), speed, force))
        if to_sector > 0:
            soonest = min(soonest, time_to_cover(max(room, to_sector, world.touch), speed, force))
        seconds = min(seconds, soonest)
    return seconds, count


@scalar
def _time_to_disc(disc: Boundary, ball: Ball, seconds: float, downhill: float, unknown: float) -> float:
    """The soonest that it could be met within so many seconds. For a steady marble this is exact.

    A move d from a point p, measured from the disc's centre, ends at a squared distance of p² + 2 p·d + d².
    With the least that the mean speed can be in d², that is a quadratic in time.
    """
    out_x, out_y, reach = ball.x - disc.centre_x, ball.y - disc.centre_y, disc.radius + disc.margin
    out_square, speed = out_x * out_x + out_y * out_y, length(ball.velocity_x, ball.velocity_y, 0.0)
    slowing = max(0.0, downhill * ball.velocity_y + unknown * speed)
    toward = downhill * out_y + unknown * math.sqrt(out_square) - max(0.0, speed * speed - slowing * seconds)
    closing = -(ball.velocity_x * out_x + ball.velocity_y * out_y)
    return time_to_cover((out_square - reach * reach) / 2, closing, toward)


@scalar
def _bend_on_rim(world: World, ball: Ball, rim: Contact, speed: float, out: float) -> float:
    """Over a rim the centre turns on the marble's radius, but along one only on `out`, as the rim does."""
    level = max(rim.normal_x * rim.normal_x + rim.normal_y * rim.normal_y, 1e-30)
    along = ball.velocity_x * rim.normal_y - ball.velocity_y * rim.normal_x
    over = math.sqrt(max(speed * speed - along * along / level, 0.0))
    gained = (world.downhill + world.pressing) * world.leaning_step / 2
    share = (over + gained) / (speed + gained)
    return 1 / (share / world.radius + (1 - share) / out)


@scalar
def _place_on(
    boundary: Boundary, ball: Ball, normal_x: float, normal_y: float
) -> tuple[bool, float, float, float]:
    """Whether the nearest point is an end; then, for an arc, the distance from its centre, the normal's part
    away from that centre, and how far the marble is from facing the arc."""
    if boundary.bulge == 0:
        return abs(normal_x * boundary.axis_x + normal_y * boundary.axis_y) > 1e-9, math.inf, 0.0, 0.0
    out_x, out_y = ball.x - boundary.centre_x, ball.y - boundary.centre_y
    out = max(length(out_x, out_y, 0.0), 1e-12)
    to_sector = distance_to_sector(boundary, ball.x, ball.y)
    return to_sector > 0, out, (out_x * normal_x + out_y * normal_y) / out, to_sector
