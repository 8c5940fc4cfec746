"""The fast engine's shot: long steps where nothing is near, and exact landings on rims and walls.

A marble rolls for as long as it is sure to meet nothing. Where that is only a moment, a step is short
enough to be almost straight, and its chord is cast against what the cell lists. A chord that meets something
is tried again, cut to the moment at which the curved path gets there.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from lightyear.physics.course.queries import OFF_THE_TABLE, cell_at, distance_from, normal_at, slot_at
from lightyear.physics.course.tables import RIM, Boundary, Cell, Course
from lightyear.physics.endings import ESCAPED, ROLLING, Landing, record
from lightyear.physics.engine import Start, roll_on
from lightyear.physics.flat.contacts import HOP_IN_RADII, is_halted_by_try, rebound, slide, starts_to_lean
from lightyear.physics.flat.fast.casting import NO_HIT, cast_on_arc, cast_on_line
from lightyear.physics.flat.fast.clearance import time_in_the_clear
from lightyear.physics.flat.marble import (
    NO_WALL,
    MarbleState,
    check_ending,
    cross_rim,
    has_sunk,
    longest_step,
    place,
    speed_of,
)
from lightyear.physics.rolling import roll
from lightyear.physics.scalar import scalar

_SAG_IN_RADII = 1 / 200
"""How far a path may stray from the chord that is cast."""

_PAST_RIM = 1e-7
"""Metres by which a marble is set beyond a rim that it has landed on, so that its side is not in doubt."""

_NOTHING = -1


@dataclass(slots=True)
class FastMarble(MarbleState):
    """With what one step leaves for the next."""

    # The longest step whose path is almost its chord.
    straight_step: float = 0.0
    retry_with: float = math.inf
    # The direction in which a rim was just passed, or zeros.
    rim_x: float = 0.0
    rim_y: float = 0.0


def roll_shots(
    course: Course, marbles: Sequence[FastMarble], starts: Sequence[Start], landings: Sequence[Landing]
) -> None:
    marble = marbles[0]
    for shot in range(len(starts)):
        launch(course, marble, starts[shot])
        while marble.ending == ROLLING:
            step(course, marble)
        record(course.settings[0], marble, landings[shot])


@scalar
def launch(course: Course, marble: FastMarble, start: Start) -> None:
    setting = course.settings[0]
    place(course, marble, start)
    # A path under a force F strays from its chord by F × seconds² / 8.
    marble.straight_step = (
        math.sqrt(8 * _SAG_IN_RADII * setting.radius * setting.per_force) * setting.step_scale
    )
    marble.retry_with, marble.rim_x, marble.rim_y = math.inf, 0.0, 0.0


@scalar
def step(course: Course, marble: FastMarble) -> None:
    setting = course.settings[0]
    tolerance = HOP_IN_RADII * setting.radius * setting.step_scale  # of a landing
    check_ending(course, marble)
    if marble.ending != ROLLING:
        return
    if marble.rim_x != 0 or marble.rim_y != 0:
        cross_rim(course, marble, marble.rim_x, marble.rim_y)
        marble.rim_x = marble.rim_y = 0.0
    elif has_sunk(setting, marble):
        # A marble that ran exactly along a rim may have drifted off it without crossing it.
        marble.slot = slot_at(course, marble.x, marble.y)
    index = cell_at(setting, marble.x, marble.y)
    if index == OFF_THE_TABLE:
        marble.ending = ESCAPED
        return
    cell, speed = course.cells[index], speed_of(marble)
    seconds = longest_step(setting, marble, speed, cell.room)
    if marble.retry_with == math.inf and marble.leaning_on == NO_WALL:
        clear = time_in_the_clear(course, cell, marble, speed, seconds, tolerance / 2)
        if clear >= min(seconds, marble.straight_step):
            marble.time += roll_on(setting, marble, speed, clear)
            return
    seconds = min(seconds, marble.straight_step, marble.retry_with)
    marble.retry_with = math.inf

    if marble.leaning_on == NO_WALL:
        move_x, move_y, velocity_x, velocity_y, seconds = roll(
            marble.velocity_x, marble.velocity_y, speed, setting.pull, setting.drag, seconds
        )
    else:
        wall = course.boundaries[marble.leaning_on]
        move_x, move_y, velocity_x, velocity_y, seconds = slide(setting, wall, marble, seconds, cell.room)
        if seconds == 0:
            marble.leaning_on = NO_WALL
            return
    fraction, met = _first_met(course, cell, marble, move_x, move_y, marble.leaning_on)
    if met == _NOTHING:
        _advance(marble, 1.0, move_x, move_y, velocity_x, velocity_y, seconds)
        return

    if is_halted_by_try(setting, marble):
        return
    boundary = course.boundaries[met]
    normal_x, normal_y = normal_at(boundary, marble.x + fraction * move_x, marble.y + fraction * move_y)
    if boundary.role == RIM and move_x * normal_x + move_y * normal_y > 0:
        normal_x, normal_y = -normal_x, -normal_y
    gap = -fraction * (move_x * normal_x + move_y * normal_y)
    parting = marble.velocity_x * normal_x + marble.velocity_y * normal_y
    if gap > tolerance:
        marble.retry_with = _time_to_land(marble, fraction, move_x, move_y, seconds, gap, parting, tolerance)
    elif boundary.role != RIM and _is_short_of_curve(boundary, marble, tolerance):
        marble.retry_with = 0.9 * fraction * seconds
    elif boundary.role != RIM:
        if starts_to_lean(course, marble, met, normal_x, normal_y):
            return
        if parting > -1e-9:
            marble.retry_with = seconds / 2  # the path hops clear of the wall, though its chord does not
    if marble.retry_with < math.inf:
        return

    _advance(marble, fraction, move_x, move_y, velocity_x, velocity_y, seconds)
    marble.leaning_on = NO_WALL
    if boundary.role == RIM:
        marble.rim_x, marble.rim_y = -normal_x, -normal_y
        marble.x += marble.rim_x * _PAST_RIM
        marble.y += marble.rim_y * _PAST_RIM
    elif marble.velocity_x * normal_x + marble.velocity_y * normal_y < 0:
        rebound(marble, boundary, normal_x, normal_y)


@scalar
def _is_short_of_curve(wall: Boundary, marble: MarbleState, tolerance: float) -> bool:
    """A marble that runs into a curve along its tangent has no gap across it, however far off it still is."""
    if wall.bulge == 0:
        return False
    distance, _, _ = distance_from(wall, marble.x, marble.y)
    return distance - wall.margin > 2 * tolerance


@scalar
def _first_met(
    course: Course, cell: Cell, marble: MarbleState, move_x: float, move_y: float, ignored: int
) -> tuple[float, int]:
    first, met = NO_HIT, _NOTHING
    for near in range(cell.first_boundary, cell.stop_boundary):
        index = course.near_boundaries[near]
        boundary = course.boundaries[index]
        if boundary.bulge == 0:
            fraction = cast_on_line(boundary, marble.x, marble.y, move_x, move_y)
        else:
            fraction = cast_on_arc(boundary, marble.x, marble.y, move_x, move_y)
        if fraction < first and index != ignored:
            first, met = fraction, index
    return first, met


@scalar
def _advance(
    marble: MarbleState,
    fraction: float,
    move_x: float,
    move_y: float,
    velocity_x: float,
    velocity_y: float,
    seconds: float,
) -> None:
    marble.x += fraction * move_x
    marble.y += fraction * move_y
    marble.velocity_x = fraction * velocity_x + (1 - fraction) * marble.velocity_x
    marble.velocity_y = fraction * velocity_y + (1 - fraction) * marble.velocity_y
    marble.time += fraction * seconds


@scalar
def _time_to_land(
    marble: MarbleState,
    fraction: float,
    move_x: float,
    move_y: float,
    seconds: float,
    gap: float,
    parting: float,
    tolerance: float,
) -> float:
    """A better step for a chord that met a boundary `gap` away, or infinity if this one is good enough."""
    bend_x, bend_y = move_x - marble.velocity_x * seconds, move_y - marble.velocity_y * seconds
    off_path = fraction * (1 - fraction)
    if (bend_x * bend_x + bend_y * bend_y) * off_path * off_path <= tolerance * tolerance:
        return math.inf
    if parting > 0:
        return seconds / 2
    # Across the boundary the path is gap + straight × t + bend × t², for t from 0 to 1.
    straight = parting * seconds
    bend = -gap / fraction - straight
    lands = 2 * gap / (math.sqrt(max(0.0, straight * straight - 4 * bend * gap)) - straight)
    # A little beyond the landing, so that the next chord meets it; and always shorter than this step.
    return seconds * min(lands * 1.001, (1 + lands) / 2)
