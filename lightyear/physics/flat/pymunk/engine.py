"""Batches on pymunk: several marbles share a space, and each is launched again as soon as it ends."""

from collections.abc import Callable

import numpy as np
import pymunk.batch

from lightyear.board.model import RollingBoard
from lightyear.physics.compiling import compiled
from lightyear.physics.course.building import build_course
from lightyear.physics.course.tables import as_objects, records
from lightyear.physics.endings import Landing
from lightyear.physics.engine import Landings, Start, starts_of
from lightyear.physics.flat.marble import MarbleState
from lightyear.physics.flat.pymunk.space import build_space
from lightyear.physics.flat.pymunk.steps import IDLE, Body, PlannedStep, advance_lanes
from lightyear.physics.launches import Launches
from lightyear.physics.scalar import record_type

# More lanes share Python's cost for a step, but pymunk's broad phase still pairs marbles with each other.
_LANES = 64
_FIELDS = pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.VELOCITY


class PymunkEngine:
    def __init__(self, board: RollingBoard, on_compile: Callable[[], None], step_scale: float) -> None:
        self._board = board
        self._course = build_course(board, step_scale)
        self._space, _ = build_space(as_objects(self._course), _LANES)
        self._marbles = records(MarbleState, _LANES)
        self._steps = records(PlannedStep, _LANES, shot=IDLE)
        self._to_space, self._from_space = pymunk.batch.Buffer(), pymunk.batch.Buffer()
        # Later reads fill the same memory, because the number of bodies never changes.
        pymunk.batch.get_space_bodies(self._space, _FIELDS, self._from_space)
        self._moved = np.frombuffer(self._from_space.float_buf(), record_type(Body))
        # The table's static body has a row too, after the marbles', and is written back unchanged.
        self._bodies = self._moved.copy()
        self._to_space.set_float_buf(self._bodies.view(np.float64))
        self._lanes = self._course, self._marbles, self._steps, self._moved, self._bodies
        self._advance = compiled(
            advance_lanes, (*self._lanes, records(Start, 0), records(Landing, 0), 0), on_compile
        )

    def roll(self, launches: Launches) -> Landings:
        starts = starts_of(self._board, launches)
        landings: Landings = records(Landing, len(launches))
        launched = 0
        while True:
            launched, busy = self._advance(*self._lanes, starts, landings, launched)
            if not busy:
                return landings
            pymunk.batch.set_space_bodies(self._space, _FIELDS, self._to_space)
            self._space.step(1)
            self._from_space.clear()
            pymunk.batch.get_space_bodies(self._space, _FIELDS, self._from_space)
