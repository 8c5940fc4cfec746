"""The totals that a game's rules can reach, found by breadth-first search, and the limits on their number.

The payout is worked out over these totals. They are here because a board with too many is refused on opening.
"""

import math
import sys
from collections.abc import Iterable
from decimal import MAX_PREC, Context, Decimal
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lightyear.board.model import Board, Outcome, Rules, Then
from lightyear.board.problems import Problem
from lightyear.files.errors import InputError

MAX_TOTALS = 1_000_000
MAX_CASES = 40_000_000
"""The limit on totals × retries in a turn × different outcomes, summed over the turns."""

MAX_SPREAD = math.isqrt(int(sys.float_info.max))
"""How far apart two totals can be: about 10^154, since a variance needs its square to fit in a float."""

USUAL_RUN = 32
"""A board is checked with so many paying retries in a turn, if it sets no limit."""

# Totals too long for a float's digits are Python's own integers, which are this much slower.
_LONG_NUMBER_COST = 10
# Decimal arithmetic that never rounds.
EXACT = Context(prec=MAX_PREC)


class Move(NamedTuple):
    """All that matters about an outcome to a game's total."""

    gain: Decimal
    multiply: Decimal
    then: Then

    @property
    def is_paying_retry(self) -> bool:
        return self.then == "retry" and self.gain != 0


def move_of(outcome: Outcome) -> Move:
    return Move(outcome.prize + outcome.points, outcome.multiply, outcome.then)


def moves_of(outcomes: Iterable[Outcome]) -> tuple[Move, ...]:
    """The distinct moves, sorted, so that the outcomes' names and order cannot affect a result."""
    return tuple(sorted(set(map(move_of, outcomes))))


def only_adds(rules: Rules, outcomes: Iterable[Outcome]) -> bool:
    """Whether a turn brings the same whatever went before, so that closed forms give the figures."""
    is_limited = rules.retry_limit is not None
    return not rules.paytable and not any(
        outcome.multiply != 1 or (is_limited and outcome.is_retry) for outcome in outcomes
    )


def retries_followed(rules: Rules, moves: Iterable[Move], run: int) -> int:
    """How many retries in a turn must be told apart. Without a limit, up to `run` of those that pay."""
    retries = [move for move in moves if move.then == "retry"]
    if rules.retry_limit is not None:
        return rules.retry_limit if retries else 0
    if not (gains := [move.gain for move in retries if move.gain]):
        return 0
    return min(run, math.ceil(_top_line(rules) / min(gains))) if rules.paytable else run


class Reach(NamedTuple):
    """Totals, as whole numbers of 10^-`places`, in the order in which a game first gets to them.

    With a paytable, totals are capped at its top line, since only a multiplier of 0 can lower them again.
    """

    units: NDArray[Any]
    places: int
    # How many of them a game can have during each turn, and then at its end.
    counts: list[int]
    # For each move and each total before the end, the index of the total after it.
    after: NDArray[np.intp]


@lru_cache(maxsize=4)
def reach_of(rules: Rules, moves: tuple[Move, ...], retries: int, most_totals: int = MAX_TOTALS) -> Reach:
    """Lists the totals turn by turn, and raises `InputError` as soon as a limit is passed."""
    places = decimal_places(move.gain for move in moves)
    places += rules.turns * decimal_places(move.multiply for move in moves)
    top = _top_line(rules) if rules.paytable else math.inf
    steps = [(whole_units(move.gain, places), *move.multiply.as_integer_ratio()) for move in moves]
    growth = max(1, *(math.ceil(move.multiply) for move in moves))
    largest = max(abs(gain) for gain, _, _ in steps) * (retries + 1) * rules.turns * growth**rules.turns
    is_long = places > 22 or min(largest, top + 1) * max(above for _, above, _ in steps) >= 2**53
    is_long |= max(abs(number) for step in steps for number in step) >= 2**53
    cost = _LONG_NUMBER_COST if is_long else 1

    def moved(totals: NDArray[Any], move: int) -> NDArray[Any]:
        gain, above, below = steps[move]
        totals = totals * above // below + gain
        return np.asarray(totals.clip(max=top)) if rules.paytable else totals

    # `units` has the totals in the order in which they were found, and `rising` has them sorted.
    units = rising = np.zeros(1, object if is_long else np.int64)

    def extend(totals: NDArray[Any], by: Iterable[int]) -> None:
        nonlocal units, rising
        for move in by:
            found = np.sort(moved(totals, move), kind="stable")  # np.unique hashes, and is far slower here
            is_new = rising.take(np.searchsorted(rising, found), mode="clip") != found
            found = found[is_new & np.append(True, found[1:] != found[:-1])[: len(found)]]
            if len(found):
                units, rising = np.append(units, found), np.sort(np.append(rising, found), kind="stable")
            if int(rising[-1]) - int(rising[0]) > MAX_SPREAD * 10**places:
                raise InputError("a game's total can pass 10^154, which is the limit")
            cases = (sum(counts) + len(units) * (rules.turns - len(counts))) * (retries + 1) * len(moves)
            if len(units) > (most := most_totals // cost):
                raise InputError(f"a game can reach more than {most:,} different totals, which is the limit")
            if cases > (most := MAX_CASES // cost):
                raise InputError(
                    "a game can reach too many different totals: turns × retries × totals × outcomes is "
                    f"over the limit of {most:,}"
                )

    counts: list[int] = []
    paying, retried = [index for index, move in enumerate(moves) if move.is_paying_retry], 0
    for _ in range(rules.turns):
        for _ in range(retries if paying else 0):
            newest, retried = units[retried:], len(units)
            if not len(newest):
                break
            extend(newest, paying)
        newest = units[counts[-1] if counts else 0 :]
        counts.append(len(units))
        extend(newest, range(len(moves)))
    order, before_end = units.argsort(kind="stable"), units[: counts[-1]]
    places_after = [np.searchsorted(rising, moved(before_end, move)) for move in range(len(moves))]
    return Reach(units, places, [*counts, len(units)], order.take(np.array(places_after), mode="clip"))


def total_problems(board: Board) -> list[Problem]:
    rules, moves = board.rules, moves_of(board.outcomes)
    try:
        if not only_adds(rules, board.outcomes):
            reach_of(rules, moves, retries_followed(rules, moves, USUAL_RUN))
    except InputError as error:
        advice = (
            "smaller points and a lower top line"
            if rules.paytable
            else "smaller, rounder prizes and multipliers"
        )
        retries = ", fewer retries" if retries_followed(rules, moves, 1) else ""
        return [Problem(str(error), ("rules",), fix=f"Use fewer turns{retries}, or {advice}")]
    return []


def _top_line(rules: Rules) -> int:
    return max(line.least for line in rules.paytable)


def decimal_places(amounts: Iterable[Decimal]) -> int:
    return max(0, *(-int(amount.normalize(EXACT).as_tuple().exponent) for amount in amounts))


def whole_units(amount: Decimal, places: int) -> int:
    above, below = amount.as_integer_ratio()
    return int(above * 10**places // below)
