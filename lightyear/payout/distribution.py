"""The payout's distribution in a game that only adds, and the chance that it is above some amount.

Turns are independent, so their distributions are joined by convolution, with repeated squaring.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from lightyear.board.totals import EXACT, decimal_places, whole_units
from lightyear.payout.convolution import FEW_PAIRS, add
from lightyear.payout.totals import Totals, chance_of_sum_above, either, gather
from lightyear.payout.turns import Branch, Turn

# A turn's run of paying retries is followed until a longer one is less likely than this.
RETRY_TAIL = 1e-15
# The work allowed for one convolution, in the cells that convolution.py counts.
MAX_CELLS = 400_000
# How much slower Python's own integers are than int64.
BIG_INTEGER_COST = 12


@dataclass(frozen=True)
class Distribution:
    """Every payout that a game can end with, lowest first, and its chance."""

    totals: tuple[Decimal, ...]
    chances: tuple[float, ...]
    # The step that every total is a multiple of, when there were too many to list exactly.
    grid: Decimal | None
    # The sum of the squares of the steps of all the roundings in a total, in money.
    squared_steps: float = 0.0

    @staticmethod
    def of(pairs: Iterable[tuple[Decimal, float]]) -> "Distribution":
        """From payouts and their chances in any order, adding the chances of equal ones."""
        chances: dict[Decimal, float] = defaultdict(float)
        for total, chance in pairs:
            chances[total] += chance
        totals = tuple(sorted(total for total, chance in chances.items() if chance))
        return Distribution(totals, tuple(chances[total] for total in totals), None)


def distribution_of(turns: Sequence[Turn]) -> Distribution:
    game = _Convolver(turns)
    totals = either(*game.stretch(game.turns))
    squared_steps = (totals.squared_steps + totals.grid**2) * float(game.money(1)) ** 2
    if totals.grid:
        totals = totals.on_grid(totals.grid)
    payouts = tuple(map(game.money, totals.amounts.tolist()))
    return Distribution(payouts, tuple(totals.chances.tolist()), game.step(totals.grid), squared_steps)


def win_probability(turns: Sequence[Turn], stake: Decimal) -> tuple[float, Decimal | None]:
    """The chance of a payout above the stake, and the grid's step if that chance is approximate."""
    game = _Convolver(turns)
    threshold = game.units(stake)
    if threshold >= game.most:
        return 0.0, None
    # An amount outside this window wins or loses whatever the other turns bring, so it need not be listed.
    game.window = (threshold - game.most + 1, threshold - game.least)
    middle = len(turns) // 2
    first = game.stretch(game.turns[:middle])
    second = either(*game.stretch(game.turns[middle:]))
    chance = chance_of_sum_above(first.ended, game.nothing, threshold)
    chance += chance_of_sum_above(first.going_on, second, threshold)
    grid = max(first.ended.grid, first.going_on.grid, second.grid)
    return min(chance, 1.0), game.step(grid)


class _Stretch(NamedTuple):
    """What some turns in a row pay, in the games that end among them and in those that go on."""

    ended: Totals
    going_on: Totals


class _Convolver:
    """Works out totals as whole numbers of the largest unit that divides every prize."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self.turns = tuple(turns)
        distinct = set(turns)
        prizes = {branch.prize for turn in distinct for branch in turn.retries + turn.endings}
        places = decimal_places(prizes)
        common = math.gcd(*(whole_units(prize, places) for prize in prizes))
        self._unit = Decimal(common or 1).scaleb(-places, EXACT)
        self._prize_units = {prize: self.units(prize) for prize in prizes}
        bounds = {turn: self._bounds(turn) for turn in distinct}
        # No part of a game pays less than `least` or more than `most`.
        self.least = sum(bounds[turn][0] for turn in turns)
        self.most = sum(bounds[turn][1] for turn in turns)
        self.window: tuple[int, int] | None = None

        fits_int64 = self.most - self.least < 2**60
        self._integers = np.dtype(np.int64 if fits_int64 else object)
        self._max_cells = MAX_CELLS if fits_int64 else MAX_CELLS // BIG_INTEGER_COST
        self._distinct_turns = len(distinct)
        self.nothing = Totals(np.zeros(1, self._integers), np.ones(1))
        no_turns = _Stretch(ended=self.nothing.only(slice(0)), going_on=self.nothing)
        self._known: dict[tuple[Turn, ...], _Stretch] = {(): no_turns}

    def units(self, money: Decimal) -> int:
        """The money in units, rounded down, so that a total is above one exactly when above the other."""
        numerator, denominator = money.as_integer_ratio()
        unit_numerator, unit_denominator = self._unit.as_integer_ratio()
        return numerator * unit_denominator // (denominator * unit_numerator)

    def money(self, units: int) -> Decimal:
        return EXACT.multiply(self._unit, units)

    def step(self, grid: int) -> Decimal | None:
        return Decimal(f"{self.money(grid).normalize(EXACT):f}") if grid else None

    def stretch(self, turns: tuple[Turn, ...]) -> _Stretch:
        """Each half is worked out once and remembered, so 100 equal turns take only ten joins."""
        if turns not in self._known:
            self._known[turns] = self._one_turn(turns[0]) if len(turns) == 1 else self._join_halves(turns)
        return self._known[turns]

    def _join_halves(self, turns: tuple[Turn, ...]) -> _Stretch:
        middle = len(turns) // 2
        first, second = self.stretch(turns[:middle]), self.stretch(turns[middle:])
        like_joins = min(self._distinct_turns, len(self.turns) // len(turns))
        return _Stretch(
            ended=either(first.ended, self._add(first.going_on, second.ended, like_joins)),
            going_on=self._add(first.going_on, second.going_on, like_joins),
        )

    def _one_turn(self, turn: Turn) -> _Stretch:
        ended, going_on = (
            self._prizes([branch for branch in turn.endings if branch.goes_on == goes_on], turn.use_chance)
            for goes_on in (False, True)
        )
        if not _paying_retries(turn):
            return _Stretch(ended, going_on)
        retries = self._retry_winnings(turn)
        return _Stretch(*(self._add(retries, last, self._distinct_turns) for last in (ended, going_on)))

    def _retry_winnings(self, turn: Turn) -> Totals:
        """What a turn's retries pay together, which is a compound geometric distribution.

        The binary digits of a geometric number are independent. So blocks of 1, 2, 4... retries are each
        present or absent by a chance of their own, and a billion retries take thirty steps.
        """
        paying = _paying_retries(turn)
        *block_odds, tail = _run_chances(turn)
        like_sums = self._distinct_turns * max(1, len(block_odds) // 5)
        block = self._prizes(paying, math.fsum(branch.chance for branch in paying))
        winnings = self.nothing
        for digit, odds in enumerate(block_odds):
            if digit:
                block = self._add(block, block, like_sums)
                block = block.scaled(1 / block.whole)  # or rounding would double with each step
            with_block = self._add(winnings, block, like_sums)
            winnings = either(winnings, with_block.scaled(odds)).scaled(1 / (1 + odds))
        winnings = winnings.scaled(1 - tail)
        return replace(winnings, lost=winnings.lost + tail)

    def _prizes(self, branches: Sequence[Branch], out_of: float) -> Totals:
        amounts = np.array([self._prize_units[branch.prize] for branch in branches], self._integers)
        return self._settle(gather([amounts], [np.array([branch.chance / out_of for branch in branches])]))

    def _add(self, first: Totals, second: Totals, like_sums: int) -> Totals:
        """The allowed work is divided among `like_sums`, the number of sums of this size to be done."""
        return self._settle(add(first, second, max(FEW_PAIRS // 2, self._max_cells // like_sums)))

    def _settle(self, totals: Totals) -> Totals:
        return totals.settled(*self.window) if self.window else totals

    def _bounds(self, turn: Turn) -> tuple[int, int]:
        longest_run = 2 ** (len(_run_chances(turn)) - 1)
        retries = [0, *(self._prize_units[branch.prize] for branch in turn.retries)]
        endings = [0, *(self._prize_units[branch.prize] for branch in turn.endings)]
        return longest_run * min(retries) + min(endings), longest_run * max(retries) + max(endings)


def _paying_retries(turn: Turn) -> list[Branch]:
    return [branch for branch in turn.retries if branch.prize]


def _run_chances(turn: Turn) -> list[float]:
    """The chances of at least 1, 2, 4... paying retries in a turn, down to the first negligible one."""
    paying_chance = math.fsum(branch.chance for branch in _paying_retries(turn))
    if not paying_chance:
        return [0.0]
    log_chance = -math.log1p(turn.use_chance / paying_chance)
    chances = [math.exp(log_chance)]
    while chances[-1] > RETRY_TAIL:
        log_chance *= 2
        chances.append(math.exp(log_chance))
    return chances
