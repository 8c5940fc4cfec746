"""Where a batch's launches come from. Each launch depends on the source and the shot's number alone."""

import math
import tempfile
import threading
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from lightyear.board.model import Launcher
from lightyear.physics.engine import Floats


class Aim(NamedTuple):
    angle: float
    speed: float


class Wobble(NamedTuple):
    """One standard deviation of a hand's error: in degrees, and as a share of the speed."""

    angle: float = 0.0
    speed: float = 0.0


class LaunchSource(Protocol):
    def take(self, first: int, count: int) -> tuple[Floats, Floats]:
        """The angles and speeds of `count` shots, from shot `first`, counted from 0."""


def _uniform_pairs(seed: int, first: int, count: int) -> tuple[Floats, Floats]:
    # Each shot uses exactly two draws, so that any stretch of shots can be reached by skipping.
    bits = np.random.PCG64(seed).advance(2 * first)
    pairs = np.random.Generator(bits).random((count, 2))
    return pairs[:, 0], pairs[:, 1]


@dataclass(frozen=True)
class RandomLaunches:
    """Angle and speed uniform over the launcher's ranges."""

    launcher: Launcher
    seed: int

    def take(self, first: int, count: int) -> tuple[Floats, Floats]:
        for_angle, for_speed = _uniform_pairs(self.seed, first, count)
        (leftmost, rightmost), (slowest, fastest) = self.launcher.angle, self.launcher.speed
        return leftmost + for_angle * (rightmost - leftmost), slowest + for_speed * (fastest - slowest)


@dataclass(frozen=True)
class AimedLaunches:
    """An aim with a normal wobble, not clipped to the launcher's ranges."""

    aim: Aim
    wobble: Wobble
    seed: int

    def take(self, first: int, count: int) -> tuple[Floats, Floats]:
        for_size, for_direction = _uniform_pairs(self.seed, first, count)
        # Box-Muller, because numpy's own normals use a varying number of draws.
        size, direction = np.sqrt(-2 * np.log1p(-for_size)), math.tau * for_direction
        angles = self.aim.angle + self.wobble.angle * size * np.cos(direction)
        speeds = self.aim.speed * (1 + self.wobble.speed * size * np.sin(direction))
        return angles, np.maximum(speeds, 0)


class ListedLaunches:
    """Given launches, kept in a temporary file so that memory does not grow with their number."""

    def __init__(self, launches: Iterable[tuple[float, float]]) -> None:
        self._lock = threading.Lock()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self.count = 0
        for launch in launches:
            self._file.write(array("d", launch))
            self.count += 1

    def take(self, first: int, count: int) -> tuple[Floats, Floats]:
        with self._lock:
            self._file.seek(16 * first)
            pairs = np.frombuffer(self._file.read(16 * count)).reshape(-1, 2)
        return pairs[:, 0], pairs[:, 1]

    def __del__(self) -> None:
        self._file.close()
