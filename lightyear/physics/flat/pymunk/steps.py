"""The work between two steps of a pymunk space.

pymunk moves each marble, finds its contacts and solves them. It has no rolling drag, holes or gutter, and
it finds a wall only once the marble is inside it. So each marble gets a step of its own length, which
shrinks as a wall or a rim comes near. The space always steps by 1, and a body's velocity is the distance
to move in this step: that is how marbles with different steps share a space.

pymunk gets only what it can solve exactly: a marble that strikes one line, peg or corner. It has no arcs,
and a chain of flats would turn a marble by their angle. It solves two walls together, where law 2 takes them
one at a time. So those cases go to `contacts.py`, and so does a marble that leans on a wall.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from lightyear.physics.course.queries import (
    OFF_THE_TABLE,
    cell_at,
    distance_from,
    distance_to_sector,
    normal_at,
    slot_at,
    time_to_cover,
)
from lightyear.physics.course.tables import DISC, RIM, WALL, Boundary, Cell, Course
from lightyear.physics.endings import ESCAPED, ROLLING, Landing, record
from lightyear.physics.engine import Start
from lightyear.physics.flat.contacts import is_halted_by_try, is_wedged, rebound, slide, starts_to_lean
from lightyear.physics.flat.marble import (
    NO_WALL,
    MarbleState,
    check_ending,
    cross_rim,
    longest_step,
    place,
    speed_of,
)
from lightyear.physics.rolling import roll
from lightyear.physics.scalar import scalar

# A step carries a marble at most twice this far past a rim, or into a wall. A wall needs the finer one,
# which must be well under the lowest hop that is followed.
_RIM_DEPTH_IN_RADII, _WALL_DEPTH_IN_RADII = 1 / 4000, 1 / 80_000

GRAZE_IN_RADII = 1e-6
"""A smaller overlap is no contact, so that a marble rolling along a wall does not trip on its joins."""

PARKING_X = 1e7
IDLE = -1

_LONGEST_STEP = 1 / 60
"""A frame of the game, which draws a path from step to step."""

_NEAR_DEPTHS = 16
_NO_RIM = -1


@dataclass(slots=True)
class Body:
    """A pymunk body, in the order in which the batch API packs it."""

    x: float = 0.0
    y: float = 0.0
    move_x: float = 0.0
    move_y: float = 0.0


@dataclass(slots=True)
class PlannedStep:
    """What was asked of pymunk for one marble."""

    shot: int = IDLE
    seconds: float = 0.0
    move_x: float = 0.0
    move_y: float = 0.0
    rim: int = _NO_RIM
    # The change of velocity that walls made.
    kick: float = 0.0


@scalar
def is_in_space(boundary: Boundary) -> bool:
    return boundary.role == DISC or (boundary.role == WALL and boundary.bulge == 0)


@scalar
def _time_to_close(gap: float, closing_speed: float, acceleration: float, depth: float) -> float:
    """The soonest that the marble can be just short of a boundary or, once there, just past it."""
    gets_clear = closing_speed < 0 and closing_speed * closing_speed > 2 * acceleration * (2 * depth - gap)
    return time_to_cover(
        gap - depth if gap > 2 * depth or gets_clear else 2 * depth, closing_speed, acceleration
    )


@scalar
def _time_to_circle(arc: Boundary, marble: MarbleState, fastest: float, force: float, depth: float) -> float:
    """`_time_to_close` for the whole circle that an arc lies on."""
    out_x, out_y = marble.x - arc.centre_x, marble.y - arc.centre_y
    out = math.sqrt(out_x * out_x + out_y * out_y)
    outward = out_x * marble.velocity_x + out_y * marble.velocity_y
    room = arc.radius - arc.margin
    if out > arc.radius:
        gap, closing = out - arc.radius - arc.margin, -outward / out
    elif room > depth:
        # Inside, (room² - out²) / 2 room stands for the gap: it falls with an acceleration of speed² / room.
        gap, closing = (room * room - out * out) / (2 * room), outward / room
        force += fastest * fastest / room
    else:
        return 0.0
    # A marble that overlaps the circle is beside the arc, and the circle says nothing of when they meet.
    return _time_to_close(gap, closing, force, depth) if gap > -_NEAR_DEPTHS * depth else 0.0


@scalar
def plan_step(course: Course, marble: MarbleState, step: PlannedStep, body: Body) -> None:
    """Choose the marble's next step, apply law 1 over it, and tell the body where to go."""
    setting = course.settings[0]
    rim_depth = _RIM_DEPTH_IN_RADII * setting.radius * setting.step_scale
    wall_depth = _WALL_DEPTH_IN_RADII * setting.radius * setting.step_scale
    cell = course.cells[cell_at(setting, marble.x, marble.y)]
    force, speed = setting.pull + setting.drag, speed_of(marble)
    seconds = min(longest_step(setting, marble, speed, cell.room), _LONGEST_STEP * setting.step_scale)
    fastest = speed + force * seconds
    if marble.leaning_on != NO_WALL and course.boundaries[marble.leaning_on].bulge != 0:
        curve = course.boundaries[marble.leaning_on]
        force += fastest * fastest / max(curve.radius + curve.bulge * curve.margin, wall_depth)
    step.rim, nearest_rim, touched = _NO_RIM, _NEAR_DEPTHS * rim_depth, 0
    for near in range(cell.first_boundary, cell.stop_boundary):
        index = course.near_boundaries[near]
        boundary = course.boundaries[index]
        distance, away_x, away_y = distance_from(boundary, marble.x, marble.y)
        gap = distance - boundary.margin
        if index == marble.leaning_on or gap > fastest * seconds + _NEAR_DEPTHS * rim_depth:
            continue
        depth = rim_depth if boundary.role == RIM else wall_depth
        if boundary.bulge == 0 or boundary.role == DISC:
            closing = -(marble.velocity_x * away_x + marble.velocity_y * away_y)
            # Drag alone cannot bring a free marble nearer, so a roll along a wall takes long steps.
            toward = setting.pull * away_y
            toward = force if marble.leaning_on != NO_WALL else toward + setting.drag if toward > 0 else 0.0
            seconds = min(seconds, _time_to_close(gap, closing, toward, depth))
        else:
            head_on = _time_to_close(
                max(gap, distance_to_sector(boundary, marble.x, marble.y)), speed, force, depth
            )
            seconds = min(seconds, max(head_on, _time_to_circle(boundary, marble, fastest, force, depth)))
        if boundary.role != RIM:
            touched += 1 if gap <= 2 * depth else 0
        elif gap < nearest_rim:
            step.rim, nearest_rim = index, gap
        if gap < -setting.radius / 2:
            marble.ending = ESCAPED

    if marble.leaning_on == NO_WALL:
        step.move_x, step.move_y, velocity_x, velocity_y, seconds = roll(
            marble.velocity_x, marble.velocity_y, speed, setting.pull, setting.drag, seconds
        )
    else:
        wall = course.boundaries[marble.leaning_on]
        step.move_x, step.move_y, velocity_x, velocity_y, seconds = slide(
            setting, wall, marble, seconds, cell.room
        )
    step.kick = 0.0
    if seconds == 0:
        marble.leaning_on = NO_WALL
    elif touched and _meets_wall(course, cell, marble, step, wall_depth, touched):
        step.move_x = step.move_y = seconds = 0.0
    else:
        marble.velocity_x, marble.velocity_y = velocity_x, velocity_y
    step.seconds = seconds
    body.x, body.y, body.move_x, body.move_y = marble.x, marble.y, step.move_x, step.move_y


@scalar
def _meets_wall(
    course: Course, cell: Cell, marble: MarbleState, step: PlannedStep, depth: float, touched: int
) -> bool:
    """Whether law 2 takes the place of the step. It does not when pymunk can apply it during the step."""
    setting = course.settings[0]
    met, deepest, normal_x, normal_y = NO_WALL, -GRAZE_IN_RADII * setting.radius, 0.0, 0.0
    for near in range(cell.first_boundary, cell.stop_boundary):
        index = course.near_boundaries[near]
        wall = course.boundaries[index]
        distance, away_x, away_y = distance_from(wall, marble.x, marble.y)
        if wall.role == RIM or index == marble.leaning_on or distance - wall.margin > 2 * depth:
            continue
        after, _, _ = distance_from(wall, marble.x + step.move_x, marble.y + step.move_y)
        face_x, face_y = normal_at(wall, marble.x, marble.y)
        # A wall that is touched at its very end leaves the marble to its corner, or to the next wall.
        is_at_end = abs(face_x - away_x) + abs(face_y - away_y) > 1e-9
        if after - wall.margin < deepest and after < distance - 1e-14 and not is_at_end:
            met, deepest, normal_x, normal_y = index, after - wall.margin, away_x, away_y
    if met == NO_WALL:
        return False
    if is_halted_by_try(setting, marble) or starts_to_lean(course, marble, met, normal_x, normal_y):
        return True
    closing = -(marble.velocity_x * normal_x + marble.velocity_y * normal_y)
    if closing <= 0:
        return deepest < -_NEAR_DEPTHS * depth  # or it would creep through a gap that is too narrow for it
    is_alone = touched == 1 and marble.leaning_on == NO_WALL
    if is_alone and is_in_space(course.boundaries[met]) and not is_wedged(marble):
        return False
    rebound(marble, course.boundaries[met], normal_x, normal_y)
    step.kick = closing
    return True


@scalar
def finish_step(course: Course, marble: MarbleState, step: PlannedStep, body: Body) -> None:
    """Take what pymunk did to the body, then apply laws 3 to 5."""
    setting = course.settings[0]
    from_x, from_y = marble.x, marble.y
    marble.x, marble.y = body.x, body.y
    if step.seconds > 0 and (body.move_x != step.move_x or body.move_y != step.move_y):
        _take_kick(marble, step, body)
    marble.time += step.seconds
    if cell_at(setting, marble.x, marble.y) == OFF_THE_TABLE:
        marble.ending = ESCAPED
    if marble.ending == ROLLING:
        check_ending(course, marble)
    if (
        marble.ending == ROLLING
        and step.rim != _NO_RIM
        and slot_at(course, marble.x, marble.y) != marble.slot
    ):
        _, across_x, across_y = distance_from(course.boundaries[step.rim], from_x, from_y)
        onward = 1.0 if across_x * step.move_x + across_y * step.move_y > 0 else -1.0
        cross_rim(course, marble, across_x * onward, across_y * onward)


@scalar
def _take_kick(marble: MarbleState, step: PlannedStep, body: Body) -> None:
    """Change the velocity as pymunk did, and back the marble out of the wall by as much as it moved in."""
    kick_x, kick_y = body.move_x - step.move_x, body.move_y - step.move_y
    squared = kick_x * kick_x + kick_y * kick_y
    if squared <= 1e-12 * (step.move_x * step.move_x + step.move_y * step.move_y):
        return  # only rounding
    moved_in = -(step.move_x * kick_x + step.move_y * kick_y) / squared
    marble.x += moved_in * kick_x
    marble.y += moved_in * kick_y
    marble.velocity_x += kick_x / step.seconds
    marble.velocity_y += kick_y / step.seconds
    marble.leaning_on, step.kick = NO_WALL, math.sqrt(squared) / step.seconds


@scalar
def park(body: Body, lane: int) -> None:
    """A step far from everything clears the contacts that pymunk would carry into the next shot."""
    body.x, body.y, body.move_x, body.move_y = PARKING_X, 100.0 * lane, 0.0, 0.0


def advance_lanes(
    course: Course,
    marbles: Sequence[MarbleState],
    steps: Sequence[PlannedStep],
    moved: Sequence[Body],
    bodies: Sequence[Body],
    starts: Sequence[Start],
    landings: Sequence[Landing],
    launched: int,
) -> tuple[int, int]:
    """Finish every marble's step and plan its next. Returns the shots launched and the lanes in use."""
    busy = 0
    for lane in range(len(marbles)):
        marble, step, body = marbles[lane], steps[lane], bodies[lane]
        if step.shot != IDLE:
            finish_step(course, marble, step, moved[lane])
        elif launched < len(starts):
            step.shot = launched
            launched += 1
            place(course, marble, starts[step.shot])
            check_ending(course, marble)
        else:
            continue
        busy += 1
        if marble.ending == ROLLING:
            plan_step(course, marble, step, body)
        else:
            record(course.settings[0], marble, landings[step.shot])
            step.shot = IDLE
            park(body, lane)
    return launched, busy
