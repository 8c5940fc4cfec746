"""The marble, its world and its contacts, in metres and seconds, for a mass of 1.

x runs to the right, y uphill, and z up from the table's face. A spin is an angular velocity times the
radius, so it is a speed: that of the marble's surface about its centre.
"""

import math
from dataclasses import asdict, dataclass
from typing import Any

from lightyear.board.materials import restitution_of
from lightyear.board.model import RollingBoard
from lightyear.physics.course.building import to_metres
from lightyear.physics.course.tables import records
from lightyear.physics.endings import ShotState
from lightyear.physics.rolling import GRAVITY
from lightyear.physics.scalar import scalar
from lightyear.physics.slope import slope_of

FACE, LID = -1, -2
"""Surfaces that are not among the course's boundaries."""

MOST_CONTACTS = 12

_TOUCH_IN_RADII = 1 / 8000
_LEANING_STEP_IN_FALLS = 0.1


@dataclass(slots=True)
class Ball(ShotState):
    z: float = 0.0
    velocity_z: float = 0.0
    spin_x: float = 0.0
    spin_y: float = 0.0
    spin_z: float = 0.0
    highest: float = 0.0
    # Impacts since time last moved on.
    impacts: int = 0
    # How long it has been at rest against something.
    rested: float = 0.0
    # It can hop on the face until this time, and meet nothing else.
    clear_until: float = 0.0


@dataclass(slots=True)
class World:
    radius: float
    # Gravity along the table, and into it.
    downhill: float
    pressing: float
    friction: float
    resistance: float
    # Of the face and the lid. Walls and rims carry their own.
    restitution: float
    # The highest that the centre can go.
    ceiling: float
    # A surface this near is touched.
    touch: float
    leaning_step: float


@dataclass(slots=True)
class Contact:
    """A surface that the marble touches, and the impulses that it has given so far."""

    surface: int = FACE
    gap: float = 0.0
    # A unit vector from the touching point to the centre.
    normal_x: float = 0.0
    normal_y: float = 0.0
    normal_z: float = 0.0
    # The radius of the centre's path, were it to follow the surface.
    bend: float = math.inf
    # The least speed with which the marble must leave the surface.
    parting: float = 0.0
    pressed: float = 0.0
    rubbed_x: float = 0.0
    rubbed_y: float = 0.0
    rubbed_z: float = 0.0
    # The spin that rolling resistance has taken.
    resisted_x: float = 0.0
    resisted_y: float = 0.0


def world_of(board: RollingBoard, step_scale: float) -> World:
    table, radius = board.table, float(to_metres(board, board.marble.radius))
    tilt = math.radians(slope_of(table).steepest)
    return World(
        radius=radius,
        downhill=GRAVITY * math.sin(tilt),
        pressing=GRAVITY * round(math.cos(tilt), 15),
        friction=table.friction,
        resistance=table.rolling_resistance,
        restitution=restitution_of(table),
        ceiling=float(to_metres(board, table.lid)) - radius if table.lid else math.inf,
        touch=_TOUCH_IN_RADII * radius * step_scale,
        leaning_step=_LEANING_STEP_IN_FALLS * math.sqrt(2 * radius / GRAVITY) * step_scale,
    )


def worlds_of(board: RollingBoard, step_scale: float) -> Any:
    """As a table of one record."""
    return records(World, 1, **asdict(world_of(board, step_scale)))


@scalar
def length(x: float, y: float, z: float) -> float:
    return math.sqrt(x * x + y * y + z * z)


@scalar
def speed_of(ball: Ball) -> float:
    return length(ball.velocity_x, ball.velocity_y, ball.velocity_z)


@scalar
def energy_of_motion(ball: Ball) -> float:
    """v² / 2 + I ω² / 2, where a solid ball has I = 2/5 r²."""
    speed, spin = speed_of(ball), length(ball.spin_x, ball.spin_y, ball.spin_z)
    return speed * speed / 2 + spin * spin / 5


@scalar
def energy_of(world: World, ball: Ball) -> float:
    return energy_of_motion(ball) + world.downhill * ball.y + world.pressing * ball.z


@scalar
def limit_energy(world: World, ball: Ball, most: float) -> None:
    """Slow the marble if setting it on a surface has raised it. Free energy would keep tiny hops going."""
    excess, of_motion = energy_of(world, ball) - most, energy_of_motion(ball)
    if excess > 0:
        kept = math.sqrt(1 - excess / of_motion) if of_motion > excess else 0.0
        ball.velocity_x *= kept
        ball.velocity_y *= kept
        ball.velocity_z *= kept
        ball.spin_x *= kept
        ball.spin_y *= kept
        ball.spin_z *= kept
