"""What every engine offers: launches in, and landings or a single shot's path out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from lightyear.board.geometry.outline import placed_point
from lightyear.board.model import RollingBoard
from lightyear.physics.course.building import to_metres
from lightyear.physics.course.queries import slot_at
from lightyear.physics.course.tables import NO_SLOT, Course, Setting, records
from lightyear.physics.endings import ENDINGS, IN_SLOT, ROLLING, ShotState, on_table
from lightyear.physics.launches import Launches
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


def starts_of(board: RollingBoard, launches: Launches) -> Any:
    """Records with the fields of `Start`."""
    x, y = to_metres(board, board.launcher.point_at(launches["place"]))
    radians, speeds = np.radians(launches["angle"]), to_metres(board, launches["speed"])
    # Rounding makes a shot at 90 or 180 degrees exactly level or exactly downhill.
    across, up = np.round(np.sin(radians), 15), np.round(np.cos(radians), 15)
    turn = slope_of(board.table).turn
    x, y = placed_point((x, y), (0, 0), turn)
    velocity_x, velocity_y = placed_point((across * speeds, up * speeds), (0, 0), turn)
    return records(Start, len(launches), x=x, y=y, velocity_x=velocity_x, velocity_y=velocity_y)


@scalar
def begin(course: Course, marble: ShotState, start: Start) -> None:
    marble.x = marble.still_x = start.x
    marble.y = marble.still_y = start.y
    marble.velocity_x, marble.velocity_y = start.velocity_x, start.velocity_y
    marble.time = marble.still_since = 0.0
    marble.slot, marble.ending, marble.steps = slot_at(course, start.x, start.y), ROLLING, 0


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
