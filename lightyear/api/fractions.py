"""In Python a percentage has no % sign, so a fraction that was plainly meant as one is refused."""

import math
from collections.abc import Mapping
from typing import Any

from lightyear.board.model import Board
from lightyear.files.errors import InputError
from lightyear.files.numbers import Percentage

_OVER_ALL = math.nextafter(1, 2)
# Nobody asks for a margin of 50 points, nor for a game that pays back six times its stakes.
_WIDEST_MARGIN, _LOWEST_EDGE = 0.5, -5


def check_shot_fractions(precision: float | None, wobble: tuple[float, float] | None) -> None:
    _require_fraction("precision", precision, below=_WIDEST_MARGIN)
    if wobble is not None:
        _require_fraction("wobble[1]", wobble[1], below=_OVER_ALL)


def check_goal_fractions(
    board: Board, edge: float, floors: Mapping[str, float], tolerance: float, **chances: float | None
) -> None:
    highest = _highest_edge(board)
    _require_fraction("edge", edge, above=_LOWEST_EDGE, below=highest)
    # Without penalties, a floor of 1 lets that player win nothing, which cannot go with a lower edge.
    highest = 1 if highest == _OVER_ALL and edge < 1 else highest
    for name, least in floors.items():
        _require_fraction(f"floor[{name!r}]", least, above=_LOWEST_EDGE, below=highest)
    for name, chance in chances.items():
        _require_fraction(name, chance, below=_OVER_ALL)
    _require_fraction("tolerance", tolerance, below=_WIDEST_MARGIN)


def _highest_edge(board: Board) -> float:
    """Only penalties let the house keep more than the stake, and tuning can make them somewhat larger."""
    rules = board.rules
    penalty = -min(each.prize for each in rules.paytable or board.outcomes)
    growth = max(outcome.multiply for outcome in board.outcomes).max(1)
    # A paytable pays once. Otherwise each turn's penalty may be multiplied in every later turn.
    times = 1 if rules.paytable else sum(growth**later for later in range(rules.turns))
    most = 1 + float(times * penalty / rules.stake)
    return max(2, most) if penalty > 0 else _OVER_ALL


def _require_fraction(name: str, value: Any, *, below: float, above: float = -math.inf) -> None:
    if isinstance(value, Percentage):
        return
    if isinstance(value, str):
        raise InputError(f"`{name}` is a fraction, such as 0.1 for 10%, and not the text {value!r}.")
    if value is not None and math.isfinite(value) and not above < value < below:
        meant = f"{value / 100:g}" if value % 1 else f"{value / 100:.2f}"
        raise InputError(
            f"`{name}` is a fraction, so {value:g} would be {100 * value:,g}%. For {value:g}%, write {meant}."
        )
