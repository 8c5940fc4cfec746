"""A shot in 3D. Each step is one blow, or the longest move that meets nothing new."""

from collections.abc import Sequence

from lightyear.physics.course.queries import OFF_THE_TABLE, cell_at, slot_at, time_to_cover
from lightyear.physics.course.tables import NO_SLOT, Cell, Course, Setting
from lightyear.physics.endings import (
    ESCAPED,
    IN_SLOT,
    LONGEST_SECONDS,
    ROLLING,
    Landing,
    end_if_over,
    record,
    stopping_time,
    uphill,
)
from lightyear.physics.engine import Start, begin, roll_on
from lightyear.physics.scalar import scalar
from lightyear.physics.solid.ball import FACE, LID, Ball, Contact, World, energy_of, length, limit_energy
from lightyear.physics.solid.contact_law import SOFTEST_REBOUND, closing_speed, strike
from lightyear.physics.solid.free_moves import (
    NO_SLIP,
    fly,
    grips_in_any_direction,
    rubbing_in_hops,
    skid,
    slip_of,
    starts_low_hop,
    time_in_air,
    time_to_roll,
    time_to_skid,
)
from lightyear.physics.solid.leaning import is_seated, lean, time_to_lean
from lightyear.physics.solid.surfaces import look_around, set_level

NOTHING = -3
"""What `step` has struck, when it made a move."""

_HOPPING, _FLYING, _ROLLING, _SKIDDING, _LEANING = range(5)
_LONGEST_STEP, _SHORTEST_STEP = 0.25, 1e-9
# Between surfaces that face each other, blows can follow without end. After so many it leans on them.
_MOST_IMPACTS = 2000
# A marble that rattles in a gap barely wider than itself counts as still rolling after a minute.
_MOST_STEPS = 1_000_000
_CRACK_TOUCHES = 20


def roll_shots(
    course: Course,
    worlds: Sequence[World],
    balls: Sequence[Ball],
    contacts: Sequence[Contact],
    starts: Sequence[Start],
    landings: Sequence[Landing],
) -> None:
    world, ball = worlds[0], balls[0]
    for shot in range(len(starts)):
        place(course, world, ball, starts[shot])
        while ball.ending == ROLLING:
            step(course, world, ball, contacts)
        record(course.settings[0], ball, landings[shot])
        landings[shot].hop = ball.highest - world.radius


@scalar
def place(course: Course, world: World, ball: Ball, start: Start) -> None:
    """On the table, rolling without slip."""
    begin(course, ball, start)
    ball.z = ball.highest = world.radius
    ball.spin_x, ball.spin_y = -start.velocity_y, start.velocity_x
    ball.velocity_z = ball.spin_z = ball.rested = ball.clear_until = 0.0
    ball.impacts = 0
    end_if_over(course.settings[0], ball)


@scalar
def step(course: Course, world: World, ball: Ball, contacts: Sequence[Contact]) -> int:
    """Returns the surface that was struck, or `NOTHING`."""
    struck = _blow_or_move(course, world, ball, contacts)
    if ball.steps >= _MOST_STEPS:
        ball.time = LONGEST_SECONDS
    if ball.z <= world.touch - world.radius:
        ball.ending = IN_SLOT
    elif ball.ending == ROLLING:
        end_if_over(course.settings[0], ball)
    return struck


@scalar
def _blow_or_move(course: Course, world: World, ball: Ball, contacts: Sequence[Contact]) -> int:
    is_on_face = ball.slot == NO_SLOT and ball.z <= world.radius + world.touch
    is_on_lid = ball.z >= world.ceiling - world.touch
    if (is_on_face and ball.velocity_z < 0) or (is_on_lid and ball.velocity_z > 0):
        is_blow = abs(ball.velocity_z) > SOFTEST_REBOUND
        set_level(contacts[0], world, FACE if ball.velocity_z < 0 else LID, ball.z)
        strike(world, ball, contacts[0], world.restitution if ball.impacts < _MOST_IMPACTS else 0.0)
        if is_blow:
            ball.impacts += 1
            return contacts[0].surface
        ball.velocity_z = 0.0
    if is_on_face and 0 < 2 * ball.velocity_z < world.pressing * (ball.clear_until - ball.time):
        # The last look found room for the whole of this hop.
        seconds = 2 * ball.velocity_z / world.pressing
        fly(world, ball, seconds)
        _arrive(course, world, ball, seconds)
        return NOTHING
    ball.clear_until = 0.0
    return _look_and_move(course, world, ball, contacts, is_on_face)


@scalar
def _look_and_move(
    course: Course, world: World, ball: Ball, contacts: Sequence[Contact], is_on_face: bool
) -> int:
    setting = course.settings[0]
    index = cell_at(setting, ball.x, ball.y)
    if index == OFF_THE_TABLE:
        ball.ending = ESCAPED
        return NOTHING
    cell = course.cells[index]

    # What it would do if no wall or rim were near: for how long, and at what acceleration.
    speed = length(ball.velocity_x, ball.velocity_y, 0.0)
    move, seconds, downhill, down, unknown = _LEANING, _LONGEST_STEP, 0.0, 0.0, 0.0
    if is_on_face and starts_low_hop(world, ball):
        # One look serves for all its hops, whose times are a geometric series.
        move, downhill, unknown = _HOPPING, world.downhill, rubbing_in_hops(world, ball)
        seconds = 2 * ball.velocity_z / max(world.pressing * (1 - world.restitution), 1e-30)
    elif not is_on_face or ball.velocity_z > 0:
        move, seconds, downhill, down = _FLYING, time_in_air(world, ball), world.downhill, world.pressing
    elif slip_of(ball) > NO_SLIP or world.pressing * world.friction == 0:
        move, seconds = _SKIDDING, time_to_skid(setting, world, slip_of(ball))
        downhill, unknown = world.downhill, world.friction * world.pressing
    elif grips_in_any_direction(world):
        move, seconds, downhill, unknown = _ROLLING, time_to_roll(setting, speed), setting.pull, setting.drag

    for _ in range(2):
        seconds = _within_reach(setting, cell, world, ball, speed, seconds, downhill + unknown)
        seconds, count = look_around(course, cell, world, ball, contacts, seconds, downhill, down, unknown)
        if move == _LEANING and unknown > 0:
            break
        hardest = _hardest(ball, contacts, count)
        if hardest != NOTHING and ball.impacts < _MOST_IMPACTS:
            strike(world, ball, contacts[hardest], course.boundaries[contacts[hardest].surface].bounce)
            ball.impacts += 1
            return contacts[hardest].surface
        if move != _LEANING and not count:
            break
        # Leaning brings other forces, so the step is measured again.
        seconds, unknown = time_to_lean(course, world, ball, contacts, count)
        move, downhill, down = _LEANING, 0.0, 0.0

    seconds = max(seconds, _SHORTEST_STEP)
    if move == _HOPPING:
        ball.clear_until, seconds = ball.time + seconds, min(seconds, time_in_air(world, ball))
    if move in (_HOPPING, _FLYING):
        fly(world, ball, seconds)
    elif move == _ROLLING:
        # The contact law, when the face grips, comes to the flat marble's law 1.
        seconds = roll_on(setting, ball, speed, seconds)
        ball.spin_x, ball.spin_y = -ball.velocity_y, ball.velocity_x
    elif move == _SKIDDING:
        skid(world, ball, contacts[0], seconds)
    elif count and is_seated(course, world, ball, contacts[0]):
        seconds = stopping_time(ball) - ball.time
    else:
        for level in (FACE, LID):
            set_level(contacts[count], world, level, ball.z)
            gap, closing = contacts[count].gap, closing_speed(ball, contacts[count])
            if gap <= world.touch and level == FACE and not is_on_face:  # in a hole: stop when it is caught
                to_catch = time_to_cover(ball.z + world.radius, closing, world.pressing)
                seconds = min(seconds, max(to_catch, _SHORTEST_STEP))
            elif gap <= world.touch and closing >= -SOFTEST_REBOUND:
                count += 1
            elif gap < world.radius:
                seconds = min(seconds, max(time_to_cover(max(gap, 0.0), closing, unknown), _SHORTEST_STEP))
        lean(course, world, ball, contacts, count, seconds)
    if move != _LEANING:
        ball.rested = 0.0
    _arrive(course, world, ball, seconds)
    return NOTHING


@scalar
def _within_reach(
    setting: Setting, cell: Cell, world: World, ball: Ball, speed: float, seconds: float, force: float
) -> float:
    """Cut a step to meet only what the cell lists, and to end on the gutter's line if it gets there."""
    seconds = min(seconds, _LONGEST_STEP, LONGEST_SECONDS - ball.time)
    way = (speed + force * seconds / 2) * seconds
    to_gutter = uphill(setting, ball.x, ball.y) - setting.gutter_y
    if way > cell.room:
        seconds = time_to_cover(cell.room, speed, force)
    if 0 < to_gutter < way:
        falling = -uphill(setting, ball.velocity_x, ball.velocity_y)
        seconds = min(seconds, time_to_cover(to_gutter + world.touch, falling, force))
    return seconds


@scalar
def _hardest(ball: Ball, contacts: Sequence[Contact], count: int) -> int:
    """The contact that it closes on fastest, if that is a blow. Blows come one at a time."""
    hardest, fastest = NOTHING, SOFTEST_REBOUND
    for index in range(count):
        closing = closing_speed(ball, contacts[index])
        if closing > fastest:
            hardest, fastest = index, closing
    return hardest


@scalar
def _arrive(course: Course, world: World, ball: Ball, seconds: float) -> None:
    """After a move, bring the clock and the slot up to date."""
    ball.time += seconds
    ball.impacts, ball.highest = 0, max(ball.highest, ball.z)
    slot, sunk = slot_at(course, ball.x, ball.y), world.radius - ball.z
    # Well down a hole, a centre over no slot is over the hairline between two that touch.
    if slot != NO_SLOT or ball.slot == NO_SLOT or sunk <= _CRACK_TOUCHES * world.touch:
        ball.slot = slot
    if ball.slot == NO_SLOT and sunk > 0:
        energy, ball.z = energy_of(world, ball), world.radius
        limit_energy(world, ball, energy)
