"""Whole paths of single shots, for drawing."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lightyear.arrays import Floats
from lightyear.board.model import RollingBoard
from lightyear.physics.choosing import make_tracer
from lightyear.physics.launches import Launches


class Trail(NamedTuple):
    """For each of `times`, a row of x and y in `points`, and its underside's height above the table."""

    times: Floats
    points: Floats
    heights: Floats
    slot: int


def trails_of(board: RollingBoard, launches: Launches) -> Iterator[Trail]:
    tracer = make_tracer(board)
    for launch in launches:
        moments = list(tracer.trace(launch))
        rows = np.array([(*moment[:3], moment.height) for moment in moments])
        yield Trail(rows[:, 0], rows[:, 1:3], rows[:, 3], moments[-1].slot)
