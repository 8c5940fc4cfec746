"""Batches in compiled code that leaves the interpreter free, so that threads can share one engine."""

from collections.abc import Callable

from lightyear.board.model import RollingBoard
from lightyear.physics.compiling import compiled
from lightyear.physics.course.building import build_course
from lightyear.physics.course.tables import records
from lightyear.physics.endings import Landing
from lightyear.physics.engine import Landings, Start, starts_of
from lightyear.physics.flat.fast.steps import FastMarble, roll_shots
from lightyear.physics.launches import Launches


class FastEngine:
    def __init__(self, board: RollingBoard, on_compile: Callable[[], None], step_scale: float) -> None:
        self._board = board
        self._course = build_course(board, step_scale)
        examples = (records(kind, 0) for kind in (FastMarble, Start, Landing))
        self._roll_shots = compiled(roll_shots, (self._course, *examples), on_compile)

    def roll(self, launches: Launches) -> Landings:
        landings: Landings = records(Landing, len(launches))
        self._roll_shots(self._course, records(FastMarble, 1), starts_of(self._board, launches), landings)
        return landings
