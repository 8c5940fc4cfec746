"""Which slot has which outcome, by simulated annealing."""

import random
from collections.abc import Callable

from lightyear.analysis.tuning.annealing import UNMET, annealed, cost_of
from lightyear.analysis.tuning.goal import Goal
from lightyear.analysis.tuning.money import roughly_priced
from lightyear.analysis.tuning.scoring import Scorer
from lightyear.board.changing.outcomes import with_slot_outcomes
from lightyear.board.model import MISS, Board

_MOVES = 4000


def recoloured(board: Board, goal: Goal, scorer: Scorer, seed: int, go_on: Callable[[float], bool]) -> Board:
    """Every outcome keeps at least one slot. `go_on` is told the share done, and says if there is time."""
    old = board.slot_outcomes
    free = [index for index, is_free in enumerate(goal.free_slots(board)) if is_free]
    palette = [
        outcome.name
        for outcome in board.outcomes
        if outcome.name not in goal.locked_outcomes and (outcome.name != MISS or MISS in old)
    ]
    if not free or len(palette) < 2:
        return board
    each_change = UNMET / len(old)

    def cost(names: tuple[str, ...]) -> float:
        score = scorer.score(roughly_priced(with_slot_outcomes(board, names), goal, scorer), is_trial=True)
        return cost_of(score, each_change * sum(name != was for name, was in zip(names, old, strict=True)))

    def neighbour(current: tuple[str, ...], rng: random.Random) -> tuple[str, ...] | None:
        names = list(current)
        first, second = rng.choice(free), rng.choice(free)
        kind = rng.random()
        if kind < 0.25:
            names[first], names[second] = names[second], names[first]
        else:
            names[first] = rng.choice(palette)
            if kind < 0.55:
                names[second] = old[second]
        return tuple(names) if set(names) >= set(old) else None

    return with_slot_outcomes(board, annealed(old, neighbour, cost, _MOVES, seed, go_on))
