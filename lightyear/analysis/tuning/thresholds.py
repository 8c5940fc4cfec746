"""The totals from which a paytable's lines pay."""

import random
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress

from lightyear.analysis.tuning.annealing import UNMET, annealed, cost_of
from lightyear.analysis.tuning.goal import Goal
from lightyear.analysis.tuning.money import roughly_priced
from lightyear.analysis.tuning.scoring import HOPELESS, Scorer
from lightyear.board.changing.paths import replaced
from lightyear.board.model import Board, PayLine
from lightyear.board.totals import USUAL_RUN, moves_of, reach_of, retries_followed, total_problems
from lightyear.files.errors import InputError
from lightyear.payout.rules import outcomes_by_slot

_MOVES_A_LINE, _MOST_MOVES = 300, 3000
# The top line may rise by the first of these factors that leaves few enough totals.
_RISES, _MOST_TOTALS = (3, 1), 100_000


def with_thresholds_moved(
    board: Board, goal: Goal, scorer: Scorer, seed: int, go_on: Callable[[float], bool]
) -> Board:
    """Lines keep their order, and move only to totals that a game can reach."""
    lines = board.rules.paytable
    order = sorted(range(len(lines)), key=lambda index: lines[index].least)
    old = tuple(lines[index].least for index in order)
    free = [rank for rank, index in enumerate(order) if index not in goal.locked_lines]
    if not free or not (totals := _reachable(board, old[-1])):
        return board

    def board_with(starts: Sequence[int]) -> Board:
        new = dict(zip(old, starts, strict=True))
        moved = tuple(replaced(line, ("least",), new[line.least]) for line in lines)
        return replaced(board, ("rules", "paytable"), moved)

    def cost(starts: tuple[int, ...]) -> float:
        if total_problems(tried := board_with(starts)):
            return HOPELESS
        change = sum(
            1 + abs(now - was) / (now + was) for now, was in zip(starts, old, strict=True) if now != was
        )
        score = scorer.score(roughly_priced(tried, goal, scorer), is_trial=True)
        return cost_of(score, UNMET * change / (2 * len(old)))

    def neighbour(current: tuple[int, ...], rng: random.Random) -> tuple[int, ...] | None:
        starts = list(current)
        for rank in rng.sample(free, min(len(free), rng.choice((1, 1, 2)))):
            stride = round(len(totals) ** (rng.random() ** 2)) * rng.choice((-1, 1))
            place = min(len(totals) - 1, max(0, bisect_left(totals, starts[rank]) + stride))
            starts[rank] = old[rank] if rng.random() < 0.15 else totals[place]
        return tuple(starts) if starts == sorted(set(starts)) else None

    moves = min(_MOST_MOVES, _MOVES_A_LINE * len(free))
    return board_with(annealed(old, neighbour, cost, moves, seed, go_on))


def _reachable(board: Board, top: int) -> list[int]:
    moves = moves_of(outcomes_by_slot(board))
    for rise in _RISES:
        highest = rise * max(top, *(int(move.gain) for move in moves))
        rules = replaced(board.rules, ("paytable",), (PayLine(least=highest, prize=board.rules.stake),))
        with suppress(InputError):
            reach = reach_of(rules, moves, retries_followed(rules, moves, USUAL_RUN), _MOST_TOTALS)
            return sorted(map(int, reach.units))
    return []
