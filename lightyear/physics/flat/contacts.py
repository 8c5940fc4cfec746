"""Law 2: a rebound, and its two limits where bounces are too many to follow, leaning and being wedged."""

import math

from lightyear.physics.course.queries import ARC_SLACK, END_SLACK, normal_at
from lightyear.physics.course.tables import Boundary, Course, Setting
from lightyear.physics.endings import stopping_time
from lightyear.physics.flat.marble import NO_WALL, MarbleState, scale_across, speed_of
from lightyear.physics.scalar import scalar

HOP_IN_RADII = 1 / 8000
"""A marble whose next hop off a wall would be lower than this leans on it, and rolls along it."""

# A wedged marble bounces without end in next to no time. After so many tries that get it nowhere it stops
# rebounding; then it is at rest; and if it cannot move even from rest, it stays there.
_TRIES_TO_DEADEN, _TRIES_TO_REST, _TRIES_TO_WAIT = 100, 140, 180
_NO_TIME, _NO_WAY_IN_RADII = 2e-3, 0.1

_LARGEST_TURN = 0.02
"""Radians round a curve in one step, so that the moment of leaving it is not overshot by much."""

_AT_REST = 1e-6
"""Metres a second. A slower marble has no direction of its own, and goes where the pull takes it."""


@scalar
def is_halted_by_try(setting: Setting, marble: MarbleState) -> bool:
    """Count a meeting with a boundary, and halt the marble if there have been too many in one place."""
    way = abs(marble.x - marble.tried_x) + abs(marble.y - marble.tried_y)
    if marble.time > marble.tried_at + _NO_TIME or way > _NO_WAY_IN_RADII * setting.radius:
        marble.tries, marble.tried_at, marble.tried_x, marble.tried_y = 0, marble.time, marble.x, marble.y
    marble.tries += 1
    if marble.tries != _TRIES_TO_REST and marble.tries != _TRIES_TO_WAIT:
        return False
    marble.velocity_x = marble.velocity_y = 0.0
    if marble.tries == _TRIES_TO_WAIT:
        marble.time = stopping_time(marble)
    return True


@scalar
def is_wedged(marble: MarbleState) -> bool:
    return marble.tries >= _TRIES_TO_DEADEN


@scalar
def rebound(marble: MarbleState, wall: Boundary, normal_x: float, normal_y: float) -> None:
    """Speed into the wall is reversed and multiplied by its bounce, and speed along it is kept."""
    scale_across(marble, normal_x, normal_y, 0.0 if is_wedged(marble) else -wall.bounce)
    marble.leaning_on = NO_WALL


@scalar
def starts_to_lean(course: Course, marble: MarbleState, wall: int, normal_x: float, normal_y: float) -> bool:
    """Lean on a wall that the marble touches if its hop, parting² / (2 × pressure), is too low to follow."""
    setting = course.settings[0]
    pressed = _pressure(setting, course.boundaries[wall], normal_y, speed_of(marble))
    parting = marble.velocity_x * normal_x + marble.velocity_y * normal_y
    lowest_hop = HOP_IN_RADII * setting.radius * setting.step_scale
    if pressed < -1e-9 or parting * parting > 2 * lowest_hop * max(pressed, 1e-6):
        return False
    marble.velocity_x -= parting * normal_x
    marble.velocity_y -= parting * normal_y
    marble.leaning_on = wall
    return True


@scalar
def _pressure(setting: Setting, wall: Boundary, normal_y: float, speed: float) -> float:
    """The acceleration that holds the marble to the wall. It leaves when this is negative."""
    bend = -wall.bulge / (wall.radius + wall.bulge * wall.margin) if wall.bulge != 0 else 0.0
    return setting.pull * normal_y + bend * speed * speed


@scalar
def slide(
    setting: Setting, wall: Boundary, marble: MarbleState, seconds: float, room: float
) -> tuple[float, float, float, float, float]:
    """Like `rolling.roll`, along a wall. The last value is the time taken: 0 if the marble has left it."""
    normal_x, normal_y = normal_at(wall, marble.x, marble.y)
    along = marble.velocity_y * normal_x - marble.velocity_x * normal_y
    speed = abs(along) if abs(along) > _AT_REST else 0.0
    forward = math.copysign(1.0, along if speed else -normal_x)
    heading_x, heading_y = -normal_y * forward, normal_x * forward
    radius = wall.radius + wall.bulge * wall.margin
    room = min(room, _length_left(wall, marble, forward, radius))
    if room <= 0 or _pressure(setting, wall, normal_y, speed) < -1e-9:
        return 0.0, 0.0, 0.0, 0.0, 0.0
    gain = -setting.pull * heading_y - setting.drag
    if gain <= 0 and not speed:
        return 0.0, 0.0, 0.0, 0.0, seconds
    if gain < 0:
        seconds = min(seconds, -speed / gain)
    if wall.bulge != 0:
        room = min(room, _LARGEST_TURN * setting.step_scale * radius)
    length = min((speed + gain * seconds / 2) * seconds, room)

    if wall.bulge == 0:
        gap = (marble.x - wall.start_x) * normal_x + (marble.y - wall.start_y) * normal_y - wall.margin
        move_x, move_y = heading_x * length - gap * normal_x, heading_y * length - gap * normal_y
    else:
        # The sine's series, which is exact for so small a turn, and gives the same bits when compiled.
        turn = length / radius
        sine = turn * (1 - turn * turn / 6 * (1 - turn * turn / 20 * (1 - turn * turn / 42)))
        cosine = math.sqrt(1 - sine * sine)
        out_x, out_y = normal_x * wall.bulge, normal_y * wall.bulge
        move_x = wall.centre_x + radius * (out_x * cosine + heading_x * sine) - marble.x
        move_y = wall.centre_y + radius * (out_y * cosine + heading_y * sine) - marble.y
        heading_x, heading_y = heading_x * cosine - out_x * sine, heading_y * cosine - out_y * sine
    # The wall does no work, so the new speed follows from energy.
    final = math.sqrt(max(0.0, speed * speed - 2 * (setting.pull * move_y + setting.drag * length)))
    if speed + final > 0:
        seconds = (
            min(seconds, 2 * length / (speed + final)) if length < room else 2 * length / (speed + final)
        )
    return move_x, move_y, heading_x * final, heading_y * final, seconds


@scalar
def _length_left(wall: Boundary, marble: MarbleState, forward: float, radius: float) -> float:
    """How far it is to just past the wall's end, beyond where a cast would meet it again."""
    if wall.bulge == 0:
        along = (marble.x - wall.start_x) * wall.axis_x + (marble.y - wall.start_y) * wall.axis_y
        left = wall.length - along if forward > 0 else along
        return left + 4 * END_SLACK if left > -2 * END_SLACK else 0.0
    if wall.spread - 4 * ARC_SLACK < -1:
        return math.inf
    out_x, out_y = marble.x - wall.centre_x, marble.y - wall.centre_y
    out = math.sqrt(out_x * out_x + out_y * out_y)
    # The cosine and sine of the turn from the arc's middle to the marble, and then from there to its end.
    cosine = (wall.axis_x * out_x + wall.axis_y * out_y) / out
    sine = (wall.axis_x * out_y - wall.axis_y * out_x) / out * forward * wall.bulge
    if sine > 0 and cosine < wall.spread - 2 * ARC_SLACK:
        return 0.0
    end_cosine = wall.spread - 4 * ARC_SLACK
    end_sine = math.sqrt(1 - end_cosine * end_cosine)
    left = end_sine * cosine - end_cosine * sine
    if not 0 < left < 2 * _LARGEST_TURN or end_cosine * cosine + end_sine * sine < 0:
        return math.inf
    return left * (1 + left * left * (1 / 6 + left * left * 3 / 40)) * radius  # the arcsine's series
