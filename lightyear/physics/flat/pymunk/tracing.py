"""One shot on pymunk, a step at a time, with its path and events. Nothing here waits for a compiler."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lightyear.board.model import RollingBoard
from lightyear.physics.course.building import build_course
from lightyear.physics.course.tables import NO_SLOT, as_objects
from lightyear.physics.endings import ROLLING
from lightyear.physics.engine import QUIETEST_BOUNCE, Moment, Start, moment_of, starts_of
from lightyear.physics.flat.marble import MarbleState, check_ending, place
from lightyear.physics.flat.pymunk.space import build_space
from lightyear.physics.flat.pymunk.steps import Body, PlannedStep, finish_step, park, plan_step


class PymunkTracer:
    """Rolls single shots on a board. Each ends exactly as it does in a batch on the pymunk engine."""

    def __init__(self, board: RollingBoard) -> None:
        self._board = board
        self._course = as_objects(build_course(board))
        self._space, (self._body,) = build_space(self._course, 1)

    def trace(self, launch: np.void) -> Iterator[Moment]:
        course, marble, step, body = self._course, MarbleState(), PlannedStep(), Body()
        moment = partial(moment_of, self._board, course.settings[0])
        park(body, 0)
        self._step_space(body)
        (start,) = starts_of(self._board, np.array([launch])).tolist()
        place(course, marble, Start(*start))
        check_ending(course, marble)
        yield moment(marble, None)
        while marble.ending == ROLLING:
            was_over_hole = marble.slot != NO_SLOT
            plan_step(course, marble, step, body)
            self._step_space(body)
            finish_step(course, marble, step, body)
            if was_over_hole != (marble.slot != NO_SLOT):
                yield moment(marble, "skip" if was_over_hole else "enter")
            else:
                yield moment(marble, "bounce" if step.kick > QUIETEST_BOUNCE else None)

    def _step_space(self, body: Body) -> None:
        self._body.position = body.x, body.y
        self._body.velocity = body.move_x, body.move_y
        self._space.step(1)
        body.x, body.y = self._body.position
        body.move_x, body.move_y = self._body.velocity
