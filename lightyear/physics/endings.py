"""Law 5: the ways in which a shot ends, and the record of where it did."""

from dataclasses import dataclass

from lightyear.physics.course.tables import NO_SLOT, Setting
from lightyear.physics.scalar import scalar

ENDINGS = ("slot", "gutter", "stopped", "escaped")
IN_SLOT, IN_GUTTER, STOPPED, ESCAPED = range(4)
ROLLING = -1

STILL_SECONDS = 2.0
"""A marble that stays within its radius of one point for so long has stopped."""

LONGEST_SECONDS = 60.0
"""A player would not wait longer, and a marble with no resistance might never stop."""


@dataclass(slots=True)
class Landing:
    """Where and when a shot ended, in metres and seconds."""

    slot: int
    ending: int
    time: float
    x: float
    y: float
    # The greatest height of its underside above the table: 0 for a flat marble.
    hop: float
    # What it cost to roll. Searches are limited by this and not by the clock, so that a seed repeats.
    steps: int


@dataclass(slots=True)
class ShotState:
    """What any engine knows of a marble under way."""

    x: float = 0.0
    y: float = 0.0
    velocity_x: float = 0.0
    velocity_y: float = 0.0
    time: float = 0.0
    ending: int = ROLLING
    # The slot under the centre.
    slot: int = NO_SLOT
    # The marble has stayed within its radius of this point since that time.
    still_x: float = 0.0
    still_y: float = 0.0
    still_since: float = 0.0
    steps: int = 0


@scalar
def on_table(setting: Setting, x: float, y: float) -> tuple[float, float]:
    """A point or a velocity of the course, turned back to the table's own axes."""
    return x * setting.uphill_y - y * setting.uphill_x, uphill(setting, x, y)


@scalar
def uphill(setting: Setting, x: float, y: float) -> float:
    return x * setting.uphill_x + y * setting.uphill_y


@scalar
def end_if_over(setting: Setting, marble: ShotState) -> None:
    """In the gutter, or stopped: a miss, unless the centre is over a hole. Call it once for each step."""
    marble.steps += 1
    strayed_x, strayed_y = marble.x - marble.still_x, marble.y - marble.still_y
    if strayed_x * strayed_x + strayed_y * strayed_y > setting.radius * setting.radius:
        marble.still_x, marble.still_y, marble.still_since = marble.x, marble.y, marble.time
    # Only on the way down, so that a launcher may stand in the gutter.
    is_low = uphill(setting, marble.x, marble.y) <= setting.gutter_y
    if is_low and uphill(setting, marble.velocity_x, marble.velocity_y) < 0:
        marble.ending = IN_GUTTER if marble.slot == NO_SLOT else IN_SLOT
    # The nanosecond lets a step that was cut to end on a limit count as reaching it.
    elif marble.time >= stopping_time(marble) - 1e-9:
        marble.ending = STOPPED if marble.slot == NO_SLOT else IN_SLOT


@scalar
def stopping_time(marble: ShotState) -> float:
    """When it will count as stopped, if it stays where it is."""
    return min(marble.still_since + STILL_SECONDS, LONGEST_SECONDS)


@scalar
def record(setting: Setting, marble: ShotState, landing: Landing) -> None:
    landing.slot = marble.slot if marble.ending == IN_SLOT else NO_SLOT
    landing.ending, landing.time, landing.steps = marble.ending, marble.time, marble.steps
    landing.x, landing.y = on_table(setting, marble.x, marble.y)
