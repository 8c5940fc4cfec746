"""Where a batch's launches come from. Each launch depends on the source and the shot's number alone."""

import math
import tempfile
import threading
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lightyear.board.model import Launcher, Range, RollingBoard
from lightyear.physics.random_streams import RandomStream

LAUNCH = np.dtype([("angle", float), ("speed", float), ("place", float)])
"""All that a player decides about a shot: degrees clockwise from uphill, the board's units a second, and the
distance along the launcher's line, which is 0 if it has none."""

Launches = NDArray[np.void]

_GOLDEN_STEP = 0x9E3779B97F4A7C15
"""2⁶⁴ over the golden ratio."""


def launches_of(angle: ArrayLike, speed: ArrayLike, place: ArrayLike = 0.0) -> Launches:
    """Records of `LAUNCH`, from values or arrays that broadcast together."""
    launches = np.empty(np.broadcast(np.atleast_1d(angle), speed, place).shape, LAUNCH)
    launches["angle"], launches["speed"], launches["place"] = angle, speed, place
    return launches


@dataclass(frozen=True)
class Aim:
    """Degrees clockwise from uphill, and the board's units a second.

    Where the launcher has a line, `place` is the distance along it from `at`. Elsewhere it is None.
    """

    angle: float
    speed: float
    place: float | None = None


class Wobble(NamedTuple):
    """One standard deviation of a hand's error: in degrees, as a share of the speed, and in metres."""

    angle: float = 0.0
    speed: float = 0.0
    place: float = 0.0


WOBBLES = {
    "novice": Wobble(6, 0.15, 0.01),
    "regular": Wobble(3, 0.08, 0.005),
    "expert": Wobble(1, 0.04, 0.002),
}
PLAYERS = ("casual", *WOBBLES)
"""From the weakest to the steadiest. Each can also shoot as any before it does."""

PATIENT_PLAYERS = {f"patient {name}": name for name in WOBBLES}
"""The same hands, in players who will take hundreds of free retries over one turn."""


def aim_ranges(launcher: Launcher) -> tuple[Range, Range, Range]:
    """Of angle, speed and place. A marble that is only let go has no direction."""
    first, last = launcher.angle
    angles = first, min(last, first + 360) if launcher.speed[1] else first
    return angles, launcher.speed, (0, launcher.length)


def wobble_on(launcher: Launcher, hand: Wobble) -> Wobble:
    """The launcher's scatter takes the hand's place for an angle or a speed that the player cannot choose."""
    (left, right), (slowest, fastest), _ = aim_ranges(launcher)
    degrees, share = launcher.scatter if fastest else (0, 0)
    return Wobble(
        degrees if left == right else hand.angle, share if slowest == fastest else hand.speed, hand.place
    )


def scattered(launcher: Launcher, launches: Launches, shares: Any) -> Launches:
    """A fixed angle or speed gets the launcher's scatter, from a row of uniform `shares` for each."""
    scatter = wobble_on(launcher, Wobble())
    if not any(scatter):
        return launches
    from scipy.special import ndtri

    for_angle, for_speed = ndtri(np.clip(shares[:2], 1e-12, 1 - 1e-12))
    angle = launches["angle"] + scatter.angle * for_angle
    speed = launches["speed"] * (1 + scatter.speed * for_speed)
    return launches_of(angle, abs(speed), launches["place"])


class LaunchSource(Protocol):
    def take(self, first: int, count: int) -> Launches:
        """The launches of `count` shots, from shot `first`, counted from 0."""


def _normal_pair(shares: Any, row: int, first_deviation: float, second_deviation: float) -> tuple[Any, Any]:
    """By Box-Muller, because numpy's own normals use a varying number of draws."""
    size, direction = np.sqrt(-2 * np.log1p(-shares[row])), math.tau * shares[row + 1]
    return first_deviation * size * np.cos(direction), second_deviation * size * np.sin(direction)


def wobbled(
    angle: Any, speed: Any, place: Any, wobble: Wobble, line: float, shares: Any
) -> tuple[Any, Any, Any]:
    """An aim as it is really shot. It takes numbers or arrays, and the web page runs it too.

    Here the wobble of a place is in the board's units, as the length of the `line` is.
    """
    for_angle, for_speed = _normal_pair(shares, 0, wobble.angle, wobble.speed)
    if line:
        for_place, _ = _normal_pair(shares, 2, wobble.place, 0)
        beyond = (place + for_place) % (2 * line)
        place = np.minimum(beyond, 2 * line - beyond)
    return angle + for_angle, abs(speed * (1 + for_speed)), place


@dataclass(frozen=True)
class RandomLaunches:
    """Angle, speed and place uniform over the launcher's ranges. See `RandomStream` for `scrambles`."""

    launcher: Launcher
    seed: int
    scrambles: int = 0

    def take(self, first: int, count: int) -> Launches:
        shares = RandomStream(self.seed, self.scrambles).shares(first, count, for_line=bool(self.launcher.to))
        ranges = self.launcher.angle, self.launcher.speed, (0, self.launcher.length)
        chosen = (low + share * (high - low) for share, (low, high) in zip(shares, ranges, strict=False))
        return scattered(self.launcher, launches_of(*chosen), shares)


@dataclass(frozen=True)
class AimedLaunches:
    """Aims with a normal wobble, each with its share of the shots.

    The angle and the speed may leave the launcher's ranges. A place beyond an end of the line is reflected
    back onto it, as a speed below 0 is: clipping would make many shots one and the same.
    """

    board: RollingBoard
    aims: tuple[Aim, ...]
    wobble: Wobble
    seed: int
    shares: tuple[float, ...] = (1,)
    scrambles: int = 0

    def aim_indexes(self, first: int, count: int) -> NDArray[np.intp]:
        """Steps of the golden ratio give any stretch of shots its shares almost exactly."""
        places = (np.arange(first, first + count, dtype=np.uint64) * np.uint64(_GOLDEN_STEP)) / 2.0**64
        return np.searchsorted(np.cumsum(self.shares[:-1]), places, side="right")

    def take(self, first: int, count: int) -> Launches:
        launcher = self.board.launcher
        shares = RandomStream(self.seed, self.scrambles).shares(first, count, for_line=bool(launcher.to))
        aims = np.array([(aim.angle, aim.speed, aim.place or 0) for aim in self.aims], float)
        angle, speed, place = aims[self.aim_indexes(first, count)].T
        wobble = self.wobble._replace(place=self.wobble.place / self.board.metres_per_unit)
        return launches_of(*wobbled(angle, speed, place, wobble, launcher.length, shares))


class GivenLaunches(NamedTuple):
    launches: Launches

    def take(self, first: int, count: int) -> Launches:
        return self.launches[first : first + count]


class ListedLaunches:
    """Given launches, kept in a temporary file so that memory does not grow with their number."""

    def __init__(self, launches: Iterable[tuple[float, float, float]]) -> None:
        self._lock = threading.Lock()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self.count = 0
        for launch in launches:
            self._file.write(array("d", launch))
            self.count += 1

    def take(self, first: int, count: int) -> Launches:
        with self._lock:
            self._file.seek(LAUNCH.itemsize * first)
            return np.frombuffer(self._file.read(LAUNCH.itemsize * count), LAUNCH)

    def __del__(self) -> None:
        self._file.close()
