"""Many games in a row, as a random walk: where it ends, and how far behind the house gets on the way."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from lightyear.arrays import Floats
from lightyear.payout.convolution import add
from lightyear.payout.distribution import MAX_CELLS, Distribution
from lightyear.payout.totals import Totals, gather

_NEGLIGIBLE = 1e-15
_SETTLED = 1e-11
# A night is followed game by game until so many totals have been handled. A longer one is cut into blocks.
_MOST_WORK, _WORK_A_GAME, _BLOCKS = 8_000_000, 400, 200
# A walk's highest point exceeds its highest at whole steps by this many of a step's standard deviations
# (Siegmund's correction).
_OVERSHOOT = 0.5826


@dataclass(frozen=True)
class Amounts:
    """Money, lowest first, and its chances."""

    values: Floats
    chances: Floats
    is_exact: bool

    def quantile(self, share: float) -> float:
        """The least amount that is not exceeded with at least this chance."""
        index = np.searchsorted(np.cumsum(self.chances), share * self.chances.sum() - 1e-12)
        return float(self.values[min(index, len(self.values) - 1)])


class Games:
    """So many independent games, worked in whole units of money so that breaking even is exact."""

    def __init__(self, payout: Distribution, stake: Decimal, games: int) -> None:
        self._games = games
        gains = [total - stake for total in payout.totals]
        needed = max(-int(gain.normalize().as_tuple().exponent) for gain in gains)
        room = math.floor(math.log10(2**60 / games / max(1e-9, *(abs(float(gain)) for gain in gains))))
        self._digits = min(needed, room)
        self._is_exact = payout.grid is None and needed <= room
        units = np.array([round(gain.scaleb(self._digits)) for gain in gains], np.int64)
        # The player's gain in one game, which is the house's loss.
        self._one = gather([units], [np.array(payout.chances) / math.fsum(payout.chances)])

    def players_gain(self) -> Amounts:
        return self._in_money(self._sum(self._games))

    def house_profit(self) -> Amounts:
        gains = self.players_gain()
        return replace(gains, values=0.0 - gains.values[::-1], chances=gains.chances[::-1])

    def deepest_loss(self) -> Amounts:
        """The most that the house is behind after any game.

        By Lindley's recursion, a walk's highest point is distributed like the end of one held at 0 or above.
        """
        if worst := self._held_at_zero(
            [self._one] * self._games, _MOST_WORK if self._games > _BLOCKS else math.inf
        ):
            return self._in_money(worst)
        size = math.ceil(self._games / _BLOCKS)
        blocks, rest = divmod(self._games, size)
        worst = self._held_at_zero([self._sum(size)] * blocks + [self._one] * rest, math.inf)
        assert worst
        one, rough = self._in_money(self._one), self._in_money(worst)
        spread = math.sqrt(np.average((one.values - one.values @ one.chances) ** 2, weights=one.chances))
        # Within a block the house can win back no more than its best game's worth each game.
        unseen = min(_OVERSHOOT * spread * (math.sqrt(size) - 1), (size - 1) * max(0.0, -one.values[0]))
        return Amounts(rough.values + unseen, rough.chances, False)

    def _sum(self, games: int) -> Totals:
        if games == 1:
            return self._one
        half = self._sum(games // 2)
        both = _trimmed(add(half, half, MAX_CELLS))
        return _trimmed(add(both, self._one, MAX_CELLS)) if games % 2 else both

    @staticmethod
    def _held_at_zero(steps: list[Totals], work_left: float) -> Totals | None:
        behind = Totals(np.zeros(1, np.int64), np.ones(1))
        for step in steps:
            moved, before = _trimmed(add(behind, step, MAX_CELLS // 4)), behind
            behind = replace(gather([np.maximum(moved.amounts, 0)], [moved.chances]), grid=moved.grid)
            change = gather([behind.amounts, before.amounts], [behind.chances, before.chances])
            shared = change.chances[np.searchsorted(change.amounts, behind.amounts)]
            if step is steps[-1] and np.abs(2 * behind.chances - shared).sum() < _SETTLED:
                break  # a house with an edge is at risk only early in the night
            if (work_left := work_left - len(behind) - len(step) - _WORK_A_GAME) < 0:
                return None
        return behind

    def _in_money(self, totals: Totals) -> Amounts:
        values = (
            totals.amounts / 10.0**self._digits if self._digits > 0 else totals.amounts * 10.0**-self._digits
        )
        return Amounts(values, totals.chances, self._is_exact and not totals.grid)


def _trimmed(totals: Totals) -> Totals:
    return totals.only(totals.chances > _NEGLIGIBLE)
