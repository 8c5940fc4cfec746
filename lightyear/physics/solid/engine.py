"""Batches in compiled code that threads can share, and single shots that never wait for the compiler."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from lightyear.board.model import RollingBoard
from lightyear.physics.course.building import build_course
from lightyear.physics.course.tables import NO_SLOT, RIM, as_objects, records
from lightyear.physics.endings import ROLLING, Landing
from lightyear.physics.engine import QUIETEST_BOUNCE, Event, Landings, Moment, Start, moment_of, starts_of
from lightyear.physics.launches import Launches
from lightyear.physics.solid.ball import MOST_CONTACTS, Ball, Contact, World, world_of, worlds_of
from lightyear.physics.solid.steps import NOTHING, place, roll_shots, step

_FRAME = 1 / 120
"""A path is drawn straight from moment to moment, so longer steps get moments in between."""


class SolidEngine:
    def __init__(self, board: RollingBoard, on_compile: Callable[[], None], step_scale: float) -> None:
        from lightyear.physics.compiling import compiled

        self._board, self._course = board, build_course(board, step_scale, in_3d=True)
        self._worlds = worlds_of(board, step_scale)
        examples = (records(kind, 0) for kind in (World, Ball, Contact, Start, Landing))
        self._roll_shots = compiled(roll_shots, (self._course, *examples), on_compile)

    def roll(self, launches: Launches) -> Landings:
        landings: Landings = records(Landing, len(launches))
        scratch = records(Ball, 1), records(Contact, MOST_CONTACTS)
        self._roll_shots(self._course, self._worlds, *scratch, starts_of(self._board, launches), landings)
        return landings


class SolidTracer:
    """Each shot ends exactly as it does in a batch."""

    def __init__(self, board: RollingBoard) -> None:
        self._board, self.world = board, world_of(board, 1.0)
        self._course = as_objects(build_course(board, in_3d=True))

    def states(self, launch: np.void) -> Iterator[tuple[Ball, int]]:
        """The one ball after each step, and the surface that it has just struck."""
        ball, contacts = Ball(), [Contact() for _ in range(MOST_CONTACTS)]
        (start,) = starts_of(self._board, np.array([launch])).tolist()
        place(self._course, self.world, ball, Start(*start))
        yield ball, NOTHING
        while ball.ending == ROLLING:
            yield ball, step(self._course, self.world, ball, contacts)

    def trace(self, launch: np.void) -> Iterator[Moment]:
        last, last_rising, was_in_hole = None, 0.0, False
        for ball, struck in self.states(launch):
            is_in_hole = ball.slot != NO_SLOT and ball.z < self.world.radius
            event: Event | None = "enter" if is_in_hole and not was_in_hole else None
            moment = moment_of(self._board, self._course.settings[0], ball, event, ball.z - self.world.radius)
            rising = ball.velocity_z / self._board.metres_per_unit
            if last and struck != NOTHING:
                before = last.velocity_x, last.velocity_y, last_rising
                after = moment.velocity_x, moment.velocity_y, rising
                if math.dist(before, after) * self._board.metres_per_unit > QUIETEST_BOUNCE:
                    is_rim = struck >= 0 and self._course.boundaries[struck].role == RIM
                    moment = moment._replace(event="skip" if is_rim else "bounce")
            elif last:
                yield from _between(last, last_rising, moment)
            yield moment
            last, last_rising, was_in_hole = moment, rising, is_in_hole


def _between(first: Moment, rising: float, last: Moment) -> Iterator[Moment]:
    """On the parabola that leaves the first moment at its velocity and arrives at the last."""
    seconds = last.time - first.time
    parts = math.ceil(seconds / _FRAME)
    if max(abs(last.x - first.x), abs(last.y - first.y), abs(last.height - first.height)) == 0 and not rising:
        return
    for share in (part / parts for part in range(1, parts)):
        x, y, height = (
            start + speed * seconds * share * (1 - share) + (end - start) * share * share
            for start, speed, end in (
                (first.x, first.velocity_x, last.x),
                (first.y, first.velocity_y, last.y),
                (first.height, rising, last.height),
            )
        )
        yield first._replace(
            time=first.time + seconds * share,
            x=x,
            y=y,
            velocity_x=first.velocity_x + (last.velocity_x - first.velocity_x) * share,
            velocity_y=first.velocity_y + (last.velocity_y - first.velocity_y) * share,
            event=None,
            height=height,
        )
