"""What every engine offers: launches in, and landings or a single shot's path out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from lightyear.board.geometry.outline import bearing_vector
from lightyear.board.model import RollingBoard
from lightyear.physics.course.queries import slot_at
from lightyear.physics.course.tables import NO_SLOT, Course, Setting, records
from lightyear.physics.endings import ENDINGS, IN_SLOT, ROLLING, ShotState, on_table
from lightyear.physics.launches import Launches
from lightyear.physics.rolling import roll
from lightyear.physics.scalar import scalar
from lightyear.physics.slope import slope_of

Landings = NDArray[np.void]
"""Records with the fields of `Landing`."""

Event = Literal["bounce", "enter", "skip"]
"""Striking a wall; coming over a hole; striking a rim, or leaving a hole."""

QUIETEST_BOUNCE = 0.02
"""Metres a second. A softer blow is no event."""


class Moment(NamedTuple):
    """The marble after a step, in the board's units."""

    time: float
    x: float
    y: float
    velocity_x: float
    velocity_y: float
    # The slot under the centre, or 0.
    slot: int
    event: Event | None
    # Set on the last moment only.
    ending: str | None
    # Of its underside above the table: negative in a hole, and always 0 for a flat marble.
    height: float


class Engine(Protocol):
    def roll(self, launches: Launches) -> Landings:
        """Where each launch ends."""


class Tracer(Protocol):
    def trace(self, launch: np.void) -> Iterator[Moment]:
        """One shot from launch to ending, stepped as it is read. Starting another shot abandons it."""


@dataclass(slots=True)
class Start:
    """A launch as kernels take it, in metres on the course."""

    x: float
    y: float
    velocity_x: float
    velocity_y: float


def start_of(
    x: Any, y: Any, angle: Any, speed: Any, metres: float, uphill_x: float, uphill_y: float
) -> tuple[Any, Any, Any, Any]:
    """The fields of `Start`, from the board's units. It takes numbers or arrays. The web page runs it."""
    x, y, speed = np.round(x * metres, 10), np.round(y * metres, 10), np.round(speed * metres, 10)
    # Rounding makes a shot at 90 or 180 degrees exactly level or exactly downhill.
    across = np.round(np.sin(np.radians(angle)), 15) * speed
    up = np.round(np.cos(np.radians(angle)), 15) * speed
    return (
        x * uphill_y + y * uphill_x,
        y * uphill_y - x * uphill_x,
        across * uphill_y + up * uphill_x,
        up * uphill_y - across * uphill_x,
    )


def starts_of(board: RollingBoard, launches: Launches) -> Any:
    """Records with the fields of `Start`."""
    at, uphill = board.launcher.point_at(launches["place"]), bearing_vector(slope_of(board.table).turn)
    x, y, across, up = start_of(*at, launches["angle"], launches["speed"], board.metres_per_unit, *uphill)
    return records(Start, len(launches), x=x, y=y, velocity_x=across, velocity_y=up)


@scalar
def begin(course: Course, marble: ShotState, start: Start) -> None:
    marble.x = marble.still_x = start.x
    marble.y = marble.still_y = start.y
    marble.velocity_x, marble.velocity_y = start.velocity_x, start.velocity_y
    marble.time = marble.still_since = 0.0
    marble.slot, marble.ending, marble.steps = slot_at(course, start.x, start.y), ROLLING, 0


@scalar
def roll_on(setting: Setting, marble: ShotState, speed: float, most_seconds: float) -> float:
    """Move a marble freely, by law 1. Returns the time taken."""
    move_x, move_y, marble.velocity_x, marble.velocity_y, seconds = roll(
        marble.velocity_x, marble.velocity_y, speed, setting.pull, setting.drag, most_seconds
    )
    marble.x += move_x
    marble.y += move_y
    return seconds


def moment_of(
    board: RollingBoard, setting: Setting, marble: ShotState, event: Event | None, height: float = 0.0
) -> Moment:
    unit = board.metres_per_unit
    x, y = on_table(setting, marble.x, marble.y)
    velocity_x, velocity_y = on_table(setting, marble.velocity_x, marble.velocity_y)
    return Moment(
        marble.time,
        x / unit,
        y / unit,
        velocity_x / unit,
        velocity_y / unit,
        marble.slot if marble.ending in (ROLLING, IN_SLOT) else NO_SLOT,
        event,
        None if marble.ending == ROLLING else ENDINGS[marble.ending],
        height / unit,
    )
