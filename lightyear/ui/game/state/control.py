"""The aim that the player is making, with the control that suits the board's launcher."""

import math
from typing import Literal

from lightyear.analysis.live.darts import is_wheel
from lightyear.board.changing import launchers
from lightyear.board.model import Board, Launcher, Point, can_roll
from lightyear.physics.launches import Aim

Kind = Literal["slingshot", "plunger", "chute", "drop", "dart", "spin"]

LIGHTEST_PULL, FULL_PULL = 20.0, 150.0
"""In design units. A lighter pull cancels the shot."""

_SWEEP_SECONDS = 2.5
_LEEWAY = {"slingshot": 10, "plunger": 35}
"""Degrees by which a pull may stray from the launcher's directions, and still be taken for the nearest."""


def kind_of(board: Board) -> Kind:
    """The way to play it. A ramp that cannot turn is played as a drop is."""
    if not can_roll(board):
        return "spin" if is_wheel(board) else "dart"
    kind, (first, last) = launchers.kind_of(board.launcher), board.launcher.angle
    if kind == "ramp":
        return "chute" if first < last else "drop"
    return "drop" if kind == "drop line" else kind


class Control:
    def __init__(self, board: Board) -> None:
        self.kind = kind_of(board)
        idle = Launcher(at=(0, 0), angle=(0, 0), speed=(0, 0))
        self.launcher = board.launcher if can_roll(board) else idle
        self.angle, self.power = sum(self.launcher.angle) / 2, 0.5
        self.place = self.launcher.length / 2
        # Where the mouse went down, while it is held.
        self.grip: Point | None = None
        self.is_drawn = self.is_astray = False

    @property
    def is_pulled(self) -> bool:
        """The others need only a click."""
        return self.kind in _LEEWAY

    @property
    def aim(self) -> Aim:
        slowest, fastest = self.launcher.speed
        place = self.place if self.launcher.to else None
        return Aim(self.angle, slowest + self.power * (fastest - slowest), place)

    def power_of(self, aim: Aim) -> float:
        slowest, fastest = self.launcher.speed
        return (aim.speed - slowest) / (fastest - slowest) if fastest > slowest else 0.5

    def set(self, aim: Aim) -> None:
        self.angle, self.power, self.place = aim.angle, self.power_of(aim), aim.place or 0.0

    def grab(self, point: Point) -> None:
        self.grip, self.is_drawn = point, not self.is_pulled

    def pull_to(self, point: Point) -> None:
        """The shot goes the opposite way to the pull. Points are on the screen, where y runs down."""
        if self.grip is None or not self.is_pulled:
            return
        right, up = self.grip[0] - point[0], point[1] - self.grip[1]
        length, bearing = math.hypot(right, up), self._bearing(right, up)
        astray = max(self.launcher.angle[0] - bearing, bearing - self.launcher.angle[1])
        self.is_astray = length >= LIGHTEST_PULL and astray > _LEEWAY[self.kind]
        self.is_drawn = length >= LIGHTEST_PULL and not self.is_astray
        if self.is_drawn:
            self._turn_to(bearing)
            self.power = min(1.0, (length - LIGHTEST_PULL) / (FULL_PULL - LIGHTEST_PULL))

    def point_at(self, spot: Point) -> None:
        """Turn toward a spot on the table."""
        x, y = self.launcher.point_at(self.place)
        self._turn_to(self._bearing(spot[0] - x, spot[1] - y))

    def release(self) -> bool:
        """Whether the pull was one that fires."""
        fires, self.grip = self.is_drawn, None
        self.is_drawn = self.is_astray = False
        return fires

    def steer(self, rightward: float, harder: float) -> None:
        """By so many seconds of holding an arrow key. With a fixed angle, left and right choose the place."""
        first, last = self.launcher.angle
        if self.kind in ("drop", "plunger"):
            self.slide(rightward)
        faces_downhill = math.cos(math.radians((first + last) / 2)) < 0
        self._turn_to(
            self.angle + (-1 if faces_downhill else 1) * rightward * (last - first) / _SWEEP_SECONDS
        )
        self.power = min(1.0, max(0.0, self.power + harder / _SWEEP_SECONDS))

    def slide(self, rightward: float) -> None:
        """By so many seconds of holding a key. On a line that runs straight uphill, right is up."""
        at, to, length = self.launcher.at, self.launcher.to, self.launcher.length
        if to:
            step = (1 if to > at else -1) * rightward * length / _SWEEP_SECONDS
            self.place = min(max(self.place + step, 0.0), length)

    def _bearing(self, right: float, up: float) -> float:
        """Within half a turn of the launcher's middle direction."""
        middle = sum(self.launcher.angle) / 2
        return middle + (math.degrees(math.atan2(right, up)) - middle + 180) % 360 - 180

    def _turn_to(self, angle: float) -> None:
        self.angle = min(max(angle, self.launcher.angle[0]), self.launcher.angle[1])
