"""One marble's run, stepped as the clock reaches it, and kept for the trail and the replay."""

import math
from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from lightyear.physics.engine import Moment

_INSTANT = 1e-4


class Flight:
    def __init__(self, launch: np.void, steps: Iterator[Moment]) -> None:
        self.launch, self._steps = launch, steps
        self.path = [next(steps)]

    @property
    def last(self) -> Moment:
        return self.path[-1]

    def reach(self, time: float) -> None:
        while self.last.time < time and self.last.ending is None:
            self.path.append(next(self._steps))

    def is_over(self, time: float) -> bool:
        return self.last.ending is not None and time >= self.last.time

    def between(self, start: float, end: float) -> list[Moment]:
        """The moments after `start`, up to and including `end`."""
        return self.path[self._index(start) : self._index(end)]

    def position(self, time: float) -> tuple[float, float, float]:
        """Its x, y and height."""
        index = self._index(time)
        if not 0 < index < len(self.path):
            moment = self.path[-1 if index else 0]
            return moment.x, moment.y, moment.height
        before, after = self.path[index - 1], self.path[index]
        share = (time - before.time) / (after.time - before.time)
        x, y = before.x + (after.x - before.x) * share, before.y + (after.y - before.y) * share
        return x, y, before.height + (after.height - before.height) * share

    def blow(self, knock: Moment) -> float:
        """About how much a knock changed its velocity: a fast marble may land very softly."""
        x, y, height = self.position(knock.time - _INSTANT)
        return math.hypot(
            knock.velocity_x - (knock.x - x) / _INSTANT,
            knock.velocity_y - (knock.y - y) / _INSTANT,
            (knock.height - height) / _INSTANT,
        )

    def _index(self, time: float) -> int:
        return bisect_right(self.path, time, key=lambda moment: moment.time)
