"""A marble on a course, and the laws that act on it between steps, whichever engine moves it.

Here are laws 3 and 4: how it drops into holes and skips out of them. Law 2 is in `contacts.py`. Laws 1 and 5,
which any marble follows, are in `rolling.py` and `endings.py`.
"""

import math
from dataclasses import dataclass

from lightyear.board.geometry.holes import TOUCHING_METRES
from lightyear.physics.course.queries import slot_at
from lightyear.physics.course.tables import NO_SLOT, Course, Setting
from lightyear.physics.endings import IN_SLOT, LONGEST_SECONDS, ROLLING, ShotState, end_if_over
from lightyear.physics.engine import Start, begin
from lightyear.physics.rolling import CREEP_SPEED, VELOCITY_CHANGE
from lightyear.physics.scalar import scalar

NO_WALL = -1

# In seconds. The longest keeps the check for a stopped marble timely, and the shortest keeps time moving.
_LONGEST_STEP, _SHORTEST_STEP = 0.25, 1e-8
_LEANING_STEP = 0.01
"""Seconds. A slide along a wall has no heading to follow, so even a slow one may take so long a step."""


@dataclass(slots=True)
class MarbleState(ShotState):
    # When the centre came over its hole.
    entered: float = 0.0
    # The index of the boundary that it rolls along.
    leaning_on: int = NO_WALL
    # Boundaries met since it was at this time and place.
    tries: int = 0
    tried_at: float = 0.0
    tried_x: float = 0.0
    tried_y: float = 0.0


@scalar
def place(course: Course, marble: MarbleState, start: Start) -> None:
    begin(course, marble, start)
    marble.leaning_on, marble.tries = NO_WALL, 0
    marble.entered = marble.tried_at = marble.tried_x = marble.tried_y = 0.0


@scalar
def speed_of(marble: MarbleState) -> float:
    return math.sqrt(marble.velocity_x * marble.velocity_x + marble.velocity_y * marble.velocity_y)


@scalar
def scale_across(marble: MarbleState, normal_x: float, normal_y: float, factor: float) -> None:
    """Multiply the part of its velocity across a surface, and keep the part along the surface."""
    change = (factor - 1) * (marble.velocity_x * normal_x + marble.velocity_y * normal_y)
    marble.velocity_x += change * normal_x
    marble.velocity_y += change * normal_y


@scalar
def has_sunk(setting: Setting, marble: MarbleState) -> bool:
    """Law 3: whether it is low enough in a hole to be caught, once its leading point is over one too."""
    return marble.slot != NO_SLOT and marble.time - marble.entered >= setting.fall_time - 1e-9


@scalar
def longest_step(setting: Setting, marble: MarbleState, speed: float, room: float) -> float:
    """The longest step that law 1 allows, that stays within `room`, and that skips no ending."""
    seconds = _LONGEST_STEP
    if has_sunk(setting, marble):
        room = min(room, setting.radius / 8)  # its leading point may find a hole at any moment
    elif marble.slot != NO_SLOT:
        seconds = marble.entered + setting.fall_time - marble.time
    is_leaning = marble.leaning_on != NO_WALL
    if speed > CREEP_SPEED or is_leaning:
        allowed = min(speed * VELOCITY_CHANGE * setting.per_force, _LONGEST_STEP)
        if is_leaning:
            allowed = max(allowed, _LEANING_STEP)
        allowed = min(allowed, room / max(speed + setting.pull * 0.5 * allowed, CREEP_SPEED))
    elif speed == 0 and setting.drag >= setting.pull:
        allowed = _LONGEST_STEP
    else:
        force = max(abs(setting.pull - setting.drag), 1e-30)
        allowed = min(2 * CREEP_SPEED / force, room / (3 * CREEP_SPEED))
    seconds = min(seconds, allowed * setting.step_scale, LONGEST_SECONDS - marble.time)
    return max(seconds, _SHORTEST_STEP)


@scalar
def cross_rim(course: Course, marble: MarbleState, onward_x: float, onward_y: float) -> None:
    """Laws 3 and 4, for a centre that has just passed a rim in the direction of a unit vector."""
    slot = slot_at(course, marble.x, marble.y)
    if marble.slot == NO_SLOT:
        marble.entered = marble.time
    elif slot == NO_SLOT:
        slot = slot_at(course, marble.x + onward_x * TOUCHING_METRES, marble.y + onward_y * TOUCHING_METRES)
        if slot == NO_SLOT:
            kept = _rim_factor(marble.time - marble.entered, course.settings[0].fall_time)
            scale_across(marble, onward_x, onward_y, kept)
    marble.slot = slot


@scalar
def _rim_factor(seconds_over_hole: float, fall_time: float) -> float:
    """Law 4: the share of its speed across the far rim that a marble keeps as it skips out.

    It has fallen (t / T)² of its radius, so it meets a step of that height. A rolling solid ball keeps its
    angular momentum about a step's edge, and so (5 c + 2) / 7 of its speed, where c is 1 less the step's
    height in radii. It loses as much again when it comes down on the table beyond.
    """
    fallen = seconds_over_hole / fall_time
    kept = (5 * max(0.0, 1 - fallen * fallen) + 2) / 7
    return kept * kept


@scalar
def check_ending(course: Course, marble: MarbleState) -> None:
    """Laws 3 and 5: end the shot if it is over."""
    setting = course.settings[0]
    end_if_over(setting, marble)
    if marble.ending == ROLLING and has_sunk(setting, marble):
        # Its leading point is a radius ahead of its centre, or the centre itself when it is at rest.
        speed = speed_of(marble)
        lead = setting.radius / speed if speed > 0 else 0.0
        x, y = marble.x + marble.velocity_x * lead, marble.y + marble.velocity_y * lead
        if slot_at(course, x, y) != NO_SLOT:
            marble.ending = IN_SLOT
