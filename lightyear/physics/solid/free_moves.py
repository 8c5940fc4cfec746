"""Flying, rolling and skidding: moves that touch nothing but the face, and so can take long steps."""

import math

from lightyear.physics.course.queries import time_to_cover
from lightyear.physics.course.tables import Setting
from lightyear.physics.rolling import CREEP_SPEED, VELOCITY_CHANGE
from lightyear.physics.scalar import scalar
from lightyear.physics.solid.ball import FACE, Ball, Contact, World, length
from lightyear.physics.solid.contact_law import renew, resist, rub
from lightyear.physics.solid.surfaces import set_level

NO_SLIP = 1e-7

# A skid's step may use up so much of the slip, and turn it by so many radians. A slip under the least, in
# metres a second, is over in one step: a marble skids only a few micrometres on it.
_SLIP_USED, _SLIP_TURNED, _LEAST_SLIP = 0.7, 0.2, 0.02


@scalar
def time_in_air(world: World, ball: Ball) -> float:
    """Until it comes down to the face's level or, once below that, is caught; or until it meets the lid."""
    to_face, rising = ball.z - world.radius, ball.velocity_z
    clears_face = to_face > world.touch or (rising > 0 and rising * rising > -2 * world.pressing * to_face)
    seconds = time_to_cover(to_face if clears_face else ball.z + world.radius, -rising, world.pressing)
    headroom = world.ceiling - ball.z
    if rising > 0 and rising * rising > 2 * world.pressing * headroom and world.ceiling < math.inf:
        seconds = min(seconds, time_to_cover(max(headroom, 0.0), rising, -world.pressing))
    return seconds


@scalar
def fly(world: World, ball: Ball, seconds: float) -> None:
    """An exact parabola."""
    if 0 < ball.velocity_z < world.pressing * seconds:
        ball.highest = max(ball.highest, ball.z + ball.velocity_z * ball.velocity_z / (2 * world.pressing))
    ball.x += ball.velocity_x * seconds
    ball.y += (ball.velocity_y - world.downhill * seconds / 2) * seconds
    ball.z += (ball.velocity_z - world.pressing * seconds / 2) * seconds
    ball.velocity_y -= world.downhill * seconds
    ball.velocity_z -= world.pressing * seconds


@scalar
def starts_low_hop(world: World, ball: Ball) -> bool:
    """Of a marble on the face: whether it is leaving it, to rise less than a radius and not meet the lid."""
    rising, headroom = ball.velocity_z, min(world.ceiling - world.touch - ball.z, world.radius)
    return rising > 0 and rising * rising < 2 * world.pressing * headroom


@scalar
def slip_of(ball: Ball) -> float:
    """On the face."""
    return length(ball.velocity_x - ball.spin_y, ball.velocity_y + ball.spin_x, 0.0)


@scalar
def grips_in_any_direction(world: World) -> bool:
    return _grip_needed(world) <= world.friction * world.pressing


@scalar
def _grip_needed(world: World) -> float:
    """The friction that rolling needs: 2/7 of the slope's pull, and 5/7 of the resistance."""
    return 2 / 7 * world.downhill + 5 / 7 * world.resistance * world.pressing


@scalar
def rubbing_in_hops(world: World, ball: Ball) -> float:
    """A bound on the mean acceleration that the face will have given along itself, by any moment from now.

    It rubs no more than in a skid. Nor does it do more than stop the slip at the first landing, and grip.
    """
    to_stop_slip = 2 / 7 * slip_of(ball) * world.pressing / (2 * ball.velocity_z)
    return min(world.friction * world.pressing, to_stop_slip + _grip_needed(world))


@scalar
def time_to_roll(setting: Setting, speed: float) -> float:
    if speed > CREEP_SPEED:
        return speed * VELOCITY_CHANGE * setting.per_force * setting.step_scale
    if speed == 0 and setting.drag >= setting.pull:
        return math.inf
    return 2 * CREEP_SPEED / max(abs(setting.pull - setting.drag), 1e-30) * setting.step_scale


@scalar
def time_to_skid(setting: Setting, world: World, slip: float) -> float:
    """Friction takes the slip away at 7/2 of its own size, while the slope and the resistance turn it."""
    turning = world.downhill + 5 / 2 * world.resistance * world.pressing
    rate = max(7 / 2 * world.friction * world.pressing / _SLIP_USED, turning / _SLIP_TURNED, 1e-30)
    return max(slip, _LEAST_SLIP / _SLIP_USED) / rate * setting.step_scale


@scalar
def skid(world: World, ball: Ball, face: Contact, seconds: float) -> None:
    """The face carries the marble's weight, and rubs against the slip as it is half way through the step."""
    first_x, first_y = ball.velocity_x, ball.velocity_y
    set_level(face, world, FACE, ball.z)
    renew(face, 0.0)
    face.pressed = world.pressing * seconds
    ball.velocity_y -= world.downhill * seconds / 2
    resist(world, ball, face)
    rub(world, ball, face)
    has_gripped = slip_of(ball) <= NO_SLIP
    ball.velocity_y -= world.downhill * seconds / 2
    if has_gripped:
        rub(world, ball, face)
    ball.x += (first_x + ball.velocity_x) / 2 * seconds
    ball.y += (first_y + ball.velocity_y) / 2 * seconds
