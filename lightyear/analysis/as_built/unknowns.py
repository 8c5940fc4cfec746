"""The values that a builder gets a little wrong, and how a board changes with each.

A value is moved by a "setting", in standard deviations, so 0 leaves it as the file has it.
Moved values are rounded, because a fit writes them to a file.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lightyear.analysis.rounding import significant
from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.limits import MAX_SPEED_METRES
from lightyear.board.materials import bounce_of, restitution_of
from lightyear.board.model import STEEPEST_FLAT, STEEPEST_LEAN, Board, RollingBoard

_MILLIMETRE = 0.001
_MOST_MATERIALS = 3
# Scaling would never move a resistance of 0, so a small one changes by as much as this would.
_LEAST_RESISTANCE = 0.002

WORDS = {
    "tilt": "the tilt",
    "lean": "the lean from side to side",
    "direction": "the launcher's direction",
    "strength": "the launcher's strength",
    "restitution": "the bounce",
    "friction": "the friction",
    "rolling_resistance": "the rolling resistance",
    "lid": "the lid's height",
    "drilling": "the placing of the slots and pegs",
}
"""For each key of `uncertainty`."""


class Unknown(NamedTuple):
    # A key of `uncertainty`.
    kind: str
    words: str
    deviation: float
    # Takes the board and the amount of the change.
    moved: Callable[[RollingBoard, float], RollingBoard]


def deviation_of(board: Board, kind: str) -> float:
    given: float | None = getattr(board.uncertainty, kind)
    return _MILLIMETRE / board.metres_per_unit if given is None else given


def board_at(board: RollingBoard, unknowns: Sequence[Unknown], settings: Iterable[float]) -> RollingBoard:
    for unknown, setting in zip(unknowns, settings, strict=True):
        board = unknown.moved(board, unknown.deviation * float(setting)) if setting else board
    return board


def unknowns_of(board: RollingBoard) -> Iterator[Unknown]:
    """All that can change a shot on this board but the drilling, even those with a deviation of 0."""

    def unknown(kind: str, moved: Callable[[RollingBoard, float], RollingBoard], words: str = "") -> Unknown:
        return Unknown(kind, words or WORDS[kind], deviation_of(board, kind), moved)

    (left, right), (_, fastest) = board.launcher.angle, board.launcher.speed
    if fastest and right - left < 360:
        yield unknown("direction", _turn_launcher)
    if fastest:
        yield unknown("strength", _scale_speeds)
    yield unknown("restitution", partial(_shift_restitution, [("table",)]), "the table's bounce")
    for entries in _materials(board):
        words = f"the bounce of entry {entries[0] + 1} of the obstacles"
        paths: list[ModelPath] = [("obstacles", each) for each in entries]
        yield unknown("restitution", partial(_shift_restitution, paths), words)
    if board.physics == "3d":
        yield unknown("friction", _shift_friction)
    yield unknown("rolling_resistance", _scale_resistance)
    yield unknown("tilt", _shift_tilt)
    yield unknown("lean", _shift_lean)
    if board.physics == "3d" and board.table.lid:
        yield unknown("lid", _shift_lid)


def _materials(board: RollingBoard) -> list[list[int]]:
    """The obstacles with a bounce of their own. Those with the same one are one material, and err alike."""
    by_bounce: dict[object, list[int]] = {}
    for index, each in enumerate(board.obstacles):
        if (each.bounce, each.restitution) != (None, None):
            by_bounce.setdefault((each.bounce, each.restitution), []).append(index)
    materials = list(by_bounce.values())
    rest = [index for entries in materials[_MOST_MATERIALS - 1 :] for index in entries]
    return [entries for entries in (*materials[: _MOST_MATERIALS - 1], rest) if entries]


def with_angles(board: RollingBoard, angles: Iterable[float]) -> RollingBoard:
    return replaced(board, ("launcher", "angle"), tuple(round(angle, 1) + 0.0 for angle in angles))


def with_speeds(board: RollingBoard, speeds: Iterable[float]) -> RollingBoard:
    fastest = math.floor(MAX_SPEED_METRES / board.metres_per_unit)
    return replaced(board, ("launcher", "speed"), tuple(min(significant(speed), fastest) for speed in speeds))


def _turn_launcher(board: RollingBoard, degrees: float) -> RollingBoard:
    return with_angles(board, (end + degrees for end in board.launcher.angle))


def _scale_speeds(board: RollingBoard, logarithm: float) -> RollingBoard:
    return with_speeds(board, (end * math.exp(logarithm) for end in board.launcher.speed))


def _shift_restitution(paths: list[ModelPath], board: RollingBoard, change: float) -> RollingBoard:
    """It sets the key that the board's laws use, and takes the other away."""
    key, value_of = ("restitution", restitution_of) if board.physics == "3d" else ("bounce", bounce_of)
    for path in paths:
        part = value_at(board, path)
        value = value_of(board.table, part if path[1:] else None)
        shifted = round(min(max(value + change, 0.0), max(value, 0.98)), 3)
        part = part.model_copy(update={"bounce": None, "restitution": None, key: shifted})
        board = replaced(board, path, part)
    return board


def _shift_friction(board: RollingBoard, change: float) -> RollingBoard:
    friction = board.table.friction
    return replaced(board, ("table", "friction"), significant(max(friction + change, friction / 10)))


def _scale_resistance(board: RollingBoard, logarithm: float) -> RollingBoard:
    resistance = board.table.rolling_resistance
    change = max(resistance, _LEAST_RESISTANCE) * math.expm1(logarithm)
    return replaced(board, ("table", "rolling_resistance"), significant(max(0.0, resistance + change)))


def _shift_tilt(board: RollingBoard, degrees: float) -> RollingBoard:
    steepest = 90 if board.physics == "3d" else STEEPEST_FLAT
    return replaced(board, ("table", "tilt"), round(min(max(board.table.tilt + degrees, 0.0), steepest), 2))


def _shift_lean(board: RollingBoard, degrees: float) -> RollingBoard:
    lean = min(max(board.table.lean + degrees, -STEEPEST_LEAN), STEEPEST_LEAN)
    return replaced(board, ("table", "lean"), round(lean, 2) + 0.0)


def _shift_lid(board: RollingBoard, change: float) -> RollingBoard:
    """A builder would notice a lid that pinches the marble, so it keeps a fifth of the file's headroom."""
    marble, lid = 2 * board.marble.radius, board.table.lid or math.inf
    return replaced(board, ("table", "lid"), significant(max(lid + change, marble + (lid - marble) / 5), 4))
