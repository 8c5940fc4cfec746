"""What a user asks of a simulation, checked once for the command line and the Python API alike."""

import math
import os
import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, cast, get_args

from lightyear.board.limits import MAX_SPEED_METRES
from lightyear.board.model import Board, RollingBoard
from lightyear.files.errors import InputError
from lightyear.physics.choosing import EngineName, usual_engine
from lightyear.physics.launches import PLAYERS

DEFAULT_SHOTS = 10_000
MOST_SHOTS = 10**12
MOST_WORKERS = 256


@dataclass(frozen=True, kw_only=True)
class Request:
    """The arguments of `lightyear.simulate`, which describes them."""

    seed: int
    shots: int | None = None
    precision: float | None = None
    engine: str | None = None
    workers: int | None = None
    player: str | None = None
    aim: tuple[float, float] | None = None
    wobble: tuple[float, float] | None = None
    launches: str | os.PathLike[str] | Iterable[Sequence[float]] | None = None
    out: str | os.PathLike[str] | None = None
    place: float | None = None
    place_wobble: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "shots", whole_number("shots", self.shots, 1, MOST_SHOTS))
        object.__setattr__(self, "workers", whole_number("workers", self.workers, 1, MOST_WORKERS))
        if self.engine is not None:
            object.__setattr__(self, "engine", one_of("engine", self.engine, get_args(EngineName)))
        if self.player is not None:
            object.__setattr__(self, "player", one_of("player", self.player, PLAYERS))
        if self.precision is not None and not 0 < self.precision < math.inf:
            raise InputError("The precision must be above 0.")
        shooters = [name for name in ("player", "aim", "launches") if getattr(self, name) is not None]
        if self.place is not None and self.aim is None:
            shooters.append("place")
        if len(shooters) > 1:
            raise InputError(f"Give only one of {' and '.join(shooters)}: each says who shoots.")
        has_wobble = self.wobble is not None or self.place_wobble is not None
        if has_wobble and self.aim is None and self.place is None:
            raise InputError("A wobble needs an aim to wobble about.")
        if self.wobble is not None and not (0 <= self.wobble[0] <= 180 and 0 <= self.wobble[1] <= 1):
            raise InputError("A wobble is from 0° to 180° in angle, and from 0% to 100% of the speed.")
        if self.place_wobble is not None and not 0 <= self.place_wobble < math.inf:
            raise InputError("The wobble of a place is a length of 0 or more.")
        if self.launches is not None and (self.shots is not None or self.precision is not None):
            raise InputError("Given launches are each rolled once, so they take no shots or precision.")

    def engine_for(self, board: Board) -> EngineName:
        return cast(EngineName, self.engine) if self.engine else usual_engine(board)


def choose_seed(seed: int | None) -> int:
    chosen = whole_number("seed", seed, 0, math.inf)
    return secrets.randbelow(10**9) if chosen is None else chosen


def whole_number(name: str, value: Any, least: int, most: float) -> int | None:
    if value is None:
        return None
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and least <= value <= most and value % 1 == 0):
        limits = f"from {least} to {most:,}" if most < math.inf else f"of {least} or more"
        raise InputError(f"`{name}` must be a whole number {limits}, not {value}.")
    return int(value)


def one_of(name: str, value: str, choices: Collection[str]) -> str:
    """The choice that was typed, in capitals or not."""
    if (choice := str(value).lower()) not in choices:
        raise InputError(f"There is no {name} {value!r}. Choose from: {', '.join(choices)}.")
    return choice


def require_line(board: RollingBoard) -> None:
    if not board.launcher.to:
        raise InputError("This board's launcher has no line, so there is no place to choose. Give it a `to`.")


def check_launch(board: RollingBoard, angle: float, speed: float, place: float = 0) -> None:
    for name, value in (("angle", angle), ("speed", speed), ("place", place)):
        if not hasattr(value, "__float__"):
            raise InputError(f"A launch's {name} must be a number, not {value!r}.")
    if place:
        require_line(board)
    # A line at a slant has a length that nobody can type exactly.
    if not 0 <= place <= board.launcher.length * (1 + 1e-6):
        line = f"{board.launcher.length:.7g} {board.units}"
        raise InputError(f"A place of {place:g} is off the launcher's line, which runs from 0 to {line}.")
    fastest = MAX_SPEED_METRES / board.metres_per_unit
    if not math.isfinite(angle):
        raise InputError(f"An angle of {angle} is not a direction.")
    if not 0 <= speed <= fastest:
        raise InputError(f"A speed of {speed:g} is outside the limits of 0 and {fastest:g} {board.units}/s.")
