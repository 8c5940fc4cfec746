"""What a surface does to the marble. One law serves for a blow, a skid, a roll and a rest.

1. It pushes along its normal, just enough to part them at a set speed. It cannot pull.
2. The table's face, up to its very rims, resists rolling: a torque of up to `resistance` × radius × the push.
3. It rubs against the slip of the touching point, with up to `friction` × the push, and never more than
   stops the slip.

All of these are impulses. For a solid ball of mass 1, an impulse J along the surface adds J to the velocity
and 5/2 J to the spin. The touching point feels both, 7/2 J in all, so 2/7 of the slip is what stops it.

A contact remembers what it has given, and the limits hold for those sums. So where several surfaces push
against each other, the law can be applied to each in turn, again and again, until all agree.
"""

import math

from lightyear.physics.scalar import scalar
from lightyear.physics.solid.ball import Ball, Contact, World

SOFTEST_REBOUND = 0.005
"""Metres a second. A marble that meets a surface more slowly only stops."""


@scalar
def closing_speed(ball: Ball, contact: Contact) -> float:
    return -(
        ball.velocity_x * contact.normal_x
        + ball.velocity_y * contact.normal_y
        + ball.velocity_z * contact.normal_z
    )


@scalar
def renew(contact: Contact, parting: float) -> None:
    contact.parting = parting
    contact.pressed = contact.rubbed_x = contact.rubbed_y = contact.rubbed_z = 0.0
    contact.resisted_x = contact.resisted_y = 0.0


@scalar
def strike(world: World, ball: Ball, contact: Contact, restitution: float) -> None:
    """A blow: the speed into the surface is reversed, and multiplied by the restitution."""
    closing = closing_speed(ball, contact)
    renew(contact, restitution * closing if closing > SOFTEST_REBOUND else 0.0)
    push(ball, contact)
    resist(world, ball, contact)
    rub(world, ball, contact)


@scalar
def push(ball: Ball, contact: Contact) -> float:
    """Part 1. Each part returns the size of the change that it made."""
    more = max(contact.parting + closing_speed(ball, contact), -contact.pressed)
    contact.pressed += more
    ball.velocity_x += more * contact.normal_x
    ball.velocity_y += more * contact.normal_y
    ball.velocity_z += more * contact.normal_z
    return abs(more)


@scalar
def resist(world: World, ball: Ball, contact: Contact) -> float:
    """Part 2. It leaves alone the spin about the table's normal, and never reverses a spin."""
    if contact.normal_z <= 0:  # a wall or the lid
        return 0.0
    to_stop_x, to_stop_y = contact.resisted_x + ball.spin_x, contact.resisted_y + ball.spin_y
    all_x, all_y, _ = _limited(to_stop_x, to_stop_y, 0.0, 5 / 2 * world.resistance * contact.pressed)
    more_x, more_y = all_x - contact.resisted_x, all_y - contact.resisted_y
    contact.resisted_x, contact.resisted_y = all_x, all_y
    ball.spin_x -= more_x
    ball.spin_y -= more_y
    return abs(more_x) + abs(more_y)


@scalar
def rub(world: World, ball: Ball, contact: Contact) -> float:
    """Part 3."""
    normal_x, normal_y, normal_z = contact.normal_x, contact.normal_y, contact.normal_z
    # The touching point moves at velocity - spin × normal. Its slip is the part of that along the surface.
    closing = closing_speed(ball, contact)
    slip_x = ball.velocity_x + closing * normal_x - (ball.spin_y * normal_z - ball.spin_z * normal_y)
    slip_y = ball.velocity_y + closing * normal_y - (ball.spin_z * normal_x - ball.spin_x * normal_z)
    slip_z = ball.velocity_z + closing * normal_z - (ball.spin_x * normal_y - ball.spin_y * normal_x)

    to_grip_x = contact.rubbed_x - 2 / 7 * slip_x
    to_grip_y = contact.rubbed_y - 2 / 7 * slip_y
    to_grip_z = contact.rubbed_z - 2 / 7 * slip_z
    all_x, all_y, all_z = _limited(to_grip_x, to_grip_y, to_grip_z, world.friction * contact.pressed)
    more_x, more_y, more_z = all_x - contact.rubbed_x, all_y - contact.rubbed_y, all_z - contact.rubbed_z
    contact.rubbed_x, contact.rubbed_y, contact.rubbed_z = all_x, all_y, all_z

    ball.velocity_x += more_x
    ball.velocity_y += more_y
    ball.velocity_z += more_z
    # It acts a radius behind the centre, so its torque is impulse × normal.
    ball.spin_x += 5 / 2 * (more_y * normal_z - more_z * normal_y)
    ball.spin_y += 5 / 2 * (more_z * normal_x - more_x * normal_z)
    ball.spin_z += 5 / 2 * (more_x * normal_y - more_y * normal_x)
    return abs(more_x) + abs(more_y) + abs(more_z)


@scalar
def _limited(x: float, y: float, z: float, most: float) -> tuple[float, float, float]:
    """An impulse, cut down to the most allowed. A contact that grips needs no root."""
    square = x * x + y * y + z * z
    if square <= most * most:
        return x, y, z
    share = most / square * math.sqrt(square)  # the division need not wait for the root
    return share * x, share * y, share * z
