"""The values that a fit may move, and the normal prior of each.

They are those of the board's `uncertainty`, widened: a board that needs a fit may have been built with less
care, and its launcher may have been guessed. The launcher's two spreads are added for that reason.
"""

import math
import re
from collections.abc import Iterable, Iterator

from lightyear.analysis.as_built.unknowns import Unknown, unknowns_of, with_angles, with_speeds
from lightyear.analysis.request import one_of
from lightyear.board.changing.paths import replaced
from lightyear.board.model import RollingBoard, Uncertainty
from lightyear.files.errors import InputError

FURTHEST = 3.5
"""Standard deviations. No setting beyond this is plausible."""

_WIDENING, _LAUNCHER_WIDENING = 2.0, 3.5
# Deviations of the logarithm of the launcher's spread, for each degree of its direction's and each share of
# its strength's: 25% and 30% by default.
_ANGLE_SPREAD, _SPEED_SPREAD = 0.25, 6.0

# As `--vary` calls them, and as `uncertainty` does.
_KINDS = {"angles": "direction", "speeds": "strength"} | {
    kind: kind for kind in ("restitution", "friction", "rolling_resistance", "tilt", "lean", "lid")
}
_SAME_AS = {kind: (kind,) for kind in _KINDS.values()} | {
    "launcher": ("direction", "strength"),
    "angle": ("direction",),
    "speed": ("strength",),
    "bounce": ("restitution",),
    "resistance": ("rolling_resistance",),
    "all": tuple(_KINDS.values()),
}


def priors_of(board: RollingBoard, vary: Iterable[str] | None = None) -> list[Unknown]:
    """By default, all that are not known exactly. One that is, and is named, gets the usual deviation."""
    named: set[str] = set()
    for name in re.findall(r"[^,]+", ",".join([vary] if isinstance(vary, str) else vary or ()).lower()):
        name = re.sub("[ -]", "_", name.strip())
        named.update(_SAME_AS.get(name) or [_KINDS[one_of("value to vary called", name, _KINDS)]])
    for kind in named:
        if getattr(board.uncertainty, kind) == 0:
            board = replaced(board, ("uncertainty", kind), getattr(Uncertainty(), kind))
    possible = list(_widened(board))
    unknowns = [each for each in possible if each.deviation and (vary is None or each.kind in named)]
    if not unknowns and vary is None:
        raise InputError("`uncertainty` says that every value is known exactly, so there is nothing to fit.")
    if not unknowns:
        names = ", ".join(name for name in _KINDS if any(each.kind == _KINDS[name] for each in possible))
        raise InputError(f"None of those values changes a shot on this board. Vary some of: {names}.")
    return unknowns


def _widened(board: RollingBoard) -> Iterator[Unknown]:
    (left, right), (slowest, fastest) = board.launcher.angle, board.launcher.speed
    for each in unknowns_of(board):
        is_launcher = each.kind in ("direction", "strength")
        yield each._replace(deviation=each.deviation * (_LAUNCHER_WIDENING if is_launcher else _WIDENING))
        if each.kind == "direction" and left < right:
            spread = min(_ANGLE_SPREAD * each.deviation, 1)
            yield Unknown(each.kind, "the launcher's spread of angles", spread, _scale_angle_range)
        if each.kind == "strength" and 0 < slowest < fastest:
            spread = min(_SPEED_SPREAD * each.deviation, 0.5)
            yield Unknown(each.kind, "the launcher's spread of speeds", spread, _scale_speed_range)


def _scale_angle_range(board: RollingBoard, logarithm: float) -> RollingBoard:
    left, right = board.launcher.angle
    half = min(180, (right - left) / 2 * math.exp(logarithm))
    return with_angles(board, ((left + right) / 2 + side * half for side in (-1, 1)))


def _scale_speed_range(board: RollingBoard, logarithm: float) -> RollingBoard:
    slowest, fastest = board.launcher.speed
    ratio = (fastest / slowest) ** (math.exp(logarithm) / 2)
    return with_speeds(board, (math.sqrt(slowest * fastest) * ratio**side for side in (-1, 1)))
