"""The values that a fit may move, and the prior for each: how far it may plausibly be from the file's.

A value is moved by a "setting", in standard deviations of its prior, so 0 leaves it as the file has it. The
deviations are our estimates of how well a careful builder knows each value.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from scipy.special import expit, logit

from lightyear.analysis.request import one_of
from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.limits import MAX_SPEED_METRES
from lightyear.board.materials import MOST_BOUNCE, bounce_of, restitution_of
from lightyear.board.model import STEEPEST_FLAT, RollingBoard
from lightyear.files.errors import InputError

FURTHEST = 3.5
"""Standard deviations. No setting beyond this is plausible."""

KINDS = ("angles", "speeds", "restitution", "friction", "rolling_resistance", "tilt")
_SAME_AS = {
    "launcher": KINDS[:2],
    "angle": ("angles",),
    "speed": ("speeds",),
    "bounce": ("restitution",),
    "resistance": ("rolling_resistance",),
    "all": KINDS,
}

# The deviations of the direction and the tilt: at least so many degrees, or this share of the range or tilt.
_DIRECTION, _DIRECTION_SHARE, _TILT, _TILT_SHARE = 2.0, 0.1, 0.5, 0.1
# These are deviations of a value's logarithm, so 0.2 is about 20% either way. A rebound's is of its log-odds.
_ANGLE_SPAN, _STRENGTH, _SPEED_SPAN, _REBOUND, _FRICTION, _RESISTANCE = 0.25, 0.18, 0.3, 0.5, 0.4, 0.55

_ANGLE, _SPEED = ("launcher", "angle"), ("launcher", "speed")


class Unknown(NamedTuple):
    kind: str
    words: str
    moved: Callable[[RollingBoard, float], RollingBoard]


def board_at(board: RollingBoard, unknowns: Sequence[Unknown], settings: Iterable[float]) -> RollingBoard:
    for unknown, setting in zip(unknowns, settings, strict=True):
        board = unknown.moved(board, float(setting)) if setting else board
    return board


def unknowns_of(board: RollingBoard, vary: Iterable[str] | None = None) -> list[Unknown]:
    """By default, all but the tilt, which is easy to measure."""
    wanted = set(KINDS[:-1] if vary is None else ())
    for name in re.findall(r"[^,]+", ",".join([vary] if isinstance(vary, str) else vary or ()).lower()):
        name = re.sub("[ -]", "_", name.strip())
        if name not in _SAME_AS:
            one_of("value to vary called", name, KINDS)
        wanted.update(_SAME_AS.get(name, (name,)))
    if not (unknowns := [each for each in _all_unknowns(board) if each.kind in wanted]):
        possible = ", ".join(dict.fromkeys(each.kind for each in _all_unknowns(board)))
        raise InputError(f"None of those values changes a shot on this board. Vary some of: {possible}.")
    return unknowns


def _all_unknowns(board: RollingBoard) -> Iterator[Unknown]:
    (left, right), (slowest, fastest) = board.launcher.angle, board.launcher.speed
    if fastest and right - left < 360:
        deviation = min(max(_DIRECTION, _DIRECTION_SHARE * (right - left)), 3 * _DIRECTION)
        yield Unknown("angles", "the launcher's direction", partial(_shift_angles, deviation))
    if fastest and 0 < right - left < 360:
        yield Unknown("angles", "the launcher's spread of angles", _scale_angle_range)
    if fastest:
        yield Unknown("speeds", "the launcher's strength", _scale_speeds)
    if 0 < slowest < fastest:
        yield Unknown("speeds", "the launcher's spread of speeds", _scale_speed_range)
    table: list[ModelPath] = [("table",)]
    obstacles: list[ModelPath] = [
        ("obstacles", index)
        for index, each in enumerate(board.obstacles)
        if (each.bounce, each.restitution) != (None, None)
    ]
    for whose, paths in (("the table's", table), ("the obstacles'", obstacles)):
        if paths:
            words = f"{whose} {_rebound_key(board, paths[0])}"
            yield Unknown("restitution", words, partial(_shift_restitution, paths))
    if board.physics == "3d":
        yield Unknown("friction", "the friction", partial(_scale_table_value, "friction", _FRICTION, 0.05))
    scale_resistance = partial(_scale_table_value, "rolling_resistance", _RESISTANCE, 0.002)
    yield Unknown("rolling_resistance", "the rolling resistance", scale_resistance)
    yield Unknown("tilt", "the tilt", _shift_tilt)


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")


def _with_angles(board: RollingBoard, angles: Iterable[float]) -> RollingBoard:
    return replaced(board, _ANGLE, tuple(round(angle, 1) + 0.0 for angle in angles))


def _shift_angles(deviation: float, board: RollingBoard, setting: float) -> RollingBoard:
    return _with_angles(board, (end + deviation * setting for end in value_at(board, _ANGLE)))


def _scale_angle_range(board: RollingBoard, setting: float) -> RollingBoard:
    left, right = value_at(board, _ANGLE)
    half = min(180, (right - left) / 2 * math.exp(_ANGLE_SPAN * setting))
    return _with_angles(board, ((left + right) / 2 + side * half for side in (-1, 1)))


def _with_speeds(board: RollingBoard, speeds: Iterable[float]) -> RollingBoard:
    fastest = math.floor(MAX_SPEED_METRES / board.metres_per_unit)
    return replaced(board, _SPEED, tuple(min(_rounded(speed), fastest) for speed in speeds))


def _scale_speeds(board: RollingBoard, setting: float) -> RollingBoard:
    return _with_speeds(board, (end * math.exp(_STRENGTH * setting) for end in value_at(board, _SPEED)))


def _scale_speed_range(board: RollingBoard, setting: float) -> RollingBoard:
    slowest, fastest = value_at(board, _SPEED)
    ratio = (fastest / slowest) ** (math.exp(_SPEED_SPAN * setting) / 2)
    return _with_speeds(board, (math.sqrt(slowest * fastest) * ratio**side for side in (-1, 1)))


def _rebound_key(board: RollingBoard, path: ModelPath) -> str:
    """Whether to move `bounce` or `restitution`: the one in the file, or else the one its physics uses."""
    part = value_at(board, path)
    is_bounce = part.bounce is not None or (part.restitution is None and board.physics == "flat")
    return "bounce" if is_bounce else "restitution"


def _shift_restitution(paths: list[ModelPath], board: RollingBoard, setting: float) -> RollingBoard:
    for path in paths:
        key, obstacle = _rebound_key(board, path), value_at(board, path) if path[1:] else None
        value = (bounce_of if key == "bounce" else restitution_of)(board.table, obstacle)
        most = MOST_BOUNCE if key == "bounce" and board.physics == "3d" else 1
        log_odds = logit(min(max(value / most, 0.03), 0.97)) + _REBOUND * setting
        board = replaced(board, (*path, key), math.floor(most * expit(log_odds) * 200) / 200)
    return board


def _scale_table_value(
    key: str, deviation: float, least: float, board: RollingBoard, setting: float
) -> RollingBoard:
    """Scaling would never move a value of 0, so a small one changes by as much as `least` would."""
    value = getattr(board.table, key)
    change = max(value, least) * math.expm1(deviation * setting)
    return replaced(board, ("table", key), _rounded(max(0.0, value + change)))


def _shift_tilt(board: RollingBoard, setting: float) -> RollingBoard:
    tilt, steepest = value_at(board, ("table", "tilt")), 90 if board.physics == "3d" else STEEPEST_FLAT
    tilt += min(max(_TILT, _TILT_SHARE * tilt), 4 * _TILT) * setting
    return replaced(board, ("table", "tilt"), round(min(max(tilt, 0.0), steepest), 2))
