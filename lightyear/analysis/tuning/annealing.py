"""Simulated annealing, for choices that are not amounts: slots' outcomes and a paytable's thresholds."""

import math
import random
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from lightyear.analysis.tuning.scoring import Score

Item = TypeVar("Item", str, int)

UNMET = 0.06
"""What it costs to miss the goal by however little. All changes together should cost no more."""

_HOTTEST, _COLDEST = 0.08, 0.001


def cost_of(score: Score, change: float) -> float:
    return score.shortfall + change + UNMET * (not score.is_met)


def annealed(
    start: tuple[Item, ...],
    neighbour: Callable[[tuple[Item, ...], random.Random], tuple[Item, ...] | None],
    cost: Callable[[tuple[Item, ...]], float],
    moves: int,
    seed: int,
    go_on: Callable[[float], bool],
) -> tuple[Item, ...]:
    """The cheapest items of two coolings. `go_on` is told the share done, and says if there is time."""
    rng, known_cost = random.Random(seed), cache(cost)
    best = current = known_cost(start), start
    for move in range(moves):
        if not go_on(move / moves):
            break
        if (items := neighbour(current[1], rng)) is None or items == current[1]:
            continue
        tried = known_cost(items), items
        temperature = _HOTTEST * (_COLDEST / _HOTTEST) ** (move % (moves // 2) / (moves // 2))
        if tried[0] - current[0] < -temperature * math.log(1 - rng.random()):
            current = tried
            best = min(best, current)
    return best[1]
