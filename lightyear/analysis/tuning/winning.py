"""The knobs that change what wins, and roll no marbles: each slot's outcome, and a paytable's thresholds."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from lightyear.analysis.tuning.goal import Goal
from lightyear.analysis.tuning.knobs import Knob
from lightyear.board.changing.outcomes import with_slot_outcomes
from lightyear.board.changing.paths import replaced
from lightyear.board.model import MISS, Board, PayLine
from lightyear.board.totals import USUAL_RUN, moves_of, reach_of, retries_followed
from lightyear.files.errors import InputError
from lightyear.payout.rules import outcomes_by_slot

# The top line may rise by the first of these factors that leaves few enough totals.
_RISES, _MOST_TOTALS = (3, 1), 100_000


def outcomes_knob(board: Board, goal: Goal) -> Knob | None:
    """Every outcome keeps at least one slot."""
    old = board.slot_outcomes
    free = [index for index, is_free in enumerate(goal.free_slots(board)) if is_free]
    palette = [
        outcome.name
        for outcome in board.outcomes
        if outcome.name not in goal.locked_outcomes and (outcome.name != MISS or MISS in old)
    ]

    def neighbour(current: tuple[str, ...], _: Board, random: Random) -> tuple[str, ...]:
        """Two slots swap, or one gets a new outcome and another may get its old one back."""
        names, (first, second) = list(current), random.choices(free, k=2)
        names[first], names[second] = random.choice(
            [(names[second], names[first]), *((random.choice(palette), now[second]) for now in (old, names))]
        )
        return tuple(names) if set(names) >= set(old) else current

    def changes(names: tuple[str, ...]) -> float:
        return sum(name != was for name, was in zip(names, old, strict=True))

    return Knob(with_slot_outcomes, old, neighbour, changes) if free and palette[1:] else None


def thresholds_knob(board: Board, goal: Goal) -> Knob | None:
    """Lines keep their order, and move only to totals that a game can reach."""
    lines = board.rules.paytable
    order = sorted(range(len(lines)), key=lambda index: lines[index].least)
    old = tuple(lines[index].least for index in order)
    free = [rank for rank, index in enumerate(order) if index not in goal.locked_lines]
    if not free or not (totals := _reachable(board, old[-1])):
        return None

    def turn(board: Board, starts: Sequence[int]) -> Board:
        new = dict(zip(old, starts, strict=True))
        moved = tuple(replaced(line, ("least",), new[line.least]) for line in lines)
        return replaced(board, ("rules", "paytable"), moved)

    def changes(starts: tuple[int, ...]) -> float:
        pairs = zip(starts, old, strict=True)
        return sum(1 + abs(now - was) / (now + was) for now, was in pairs if now != was)

    def neighbour(current: tuple[int, ...], _: Board, random: Random) -> tuple[int, ...]:
        starts = list(current)
        for rank in random.sample(free, min(len(free), random.choice((1, 1, 2)))):
            stride = round(len(totals) ** (random.random() ** 2)) * random.choice((-1, 1))
            place = min(len(totals) - 1, max(0, bisect_left(totals, starts[rank]) + stride))
            starts[rank] = old[rank] if random.random() < 0.15 else totals[place]
        return tuple(starts) if starts == sorted(set(starts)) else current

    return Knob(turn, old, neighbour, changes)


def _reachable(board: Board, top: int) -> list[int]:
    moves = moves_of(outcomes_by_slot(board))
    for rise in _RISES:
        highest = rise * max(top, *(int(move.gain) for move in moves))
        rules = replaced(board.rules, ("paytable",), (PayLine(least=highest, prize=board.rules.stake),))
        with suppress(InputError):
            reach = reach_of(rules, moves, retries_followed(rules, moves, USUAL_RUN), _MOST_TOTALS)
            return sorted(map(int, reach.units))
    return []
