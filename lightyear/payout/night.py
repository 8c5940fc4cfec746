"""Many games in a row, as a random walk: where it ends, and how far behind the house gets on the way."""

import math
from dataclasses import replace
from decimal import Decimal

import numpy as np

from lightyear.payout.amounts import Amounts, Estimate
from lightyear.payout.convolution import add
from lightyear.payout.distribution import MAX_CELLS, Distribution
from lightyear.payout.long_tails import (
    DOWN,
    KEEP_MEAN,
    RISK,
    SIDES,
    UP,
    Stretch,
    deepest_dip,
    grid_step,
    highest_point,
    hoeffding_margin,
    quantile,
    rounded_down,
    sum_at_every_scale,
)
from lightyear.payout.totals import Totals, gather

_NEGLIGIBLE = 1e-15
_SETTLED = 1e-11
# A night is followed exactly until so many totals have been handled, or to its end if it is short.
_MOST_WORK, _WORK_A_GAME, _SHORT_NIGHT = 8_000_000, 400, 200
# So few games often end on one amount, such as breaking even, which rounding to both sides would blur.
_FEW_GAMES = 16
# One grid serves a whole sum if its middle 80% spans this many steps.
_FINE_GRID = 1000
# A block holds no more than one in so many of the games up to the end of its stretch.
_BLOCKS, _STRETCH_GROWTH, _WALK_CELLS = 500, 4, 2**14
# The chances that the house wins back more than is allowed for, within a block and under the walk's cap.
_BLOCK_RISK, _CAP_RISK = 0.03, 0.005
# How much of a block's deepest dip each side allows for. For a normal walk, 0.2 is Siegmund's correction.
_OVERSHOOTS = {DOWN: 0, KEEP_MEAN: 0.2, UP: 1}


class Games:
    """So many independent games, worked in whole units of money so that breaking even is exact."""

    def __init__(self, payout: Distribution, stake: Decimal, games: int) -> None:
        self._games = games
        chances = np.array(payout.chances) / math.fsum(payout.chances)
        kept = np.flatnonzero(chances > _NEGLIGIBLE / games)
        gains = [payout.totals[index] - stake for index in kept]
        needed = max(-int(gain.normalize().as_tuple().exponent) for gain in gains)
        self._digits = min(needed, 18 - (stake or Decimal(1)).adjusted())
        # The player's gain in one game, which is the house's loss.
        self._one = gather([np.array([float(gain.scaleb(self._digits)) for gain in gains])], [chances[kept]])
        # The same in integers, if a night's sum fits in them.
        self._whole = None
        if needed == self._digits and np.abs(self._one.amounts).max() * games < 2**60:
            self._whole = gather([np.array([int(gain.scaleb(needed)) for gain in gains])], [chances[kept]])
        self._game_margin = hoeffding_margin(games * payout.squared_steps) * 10.0**self._digits
        self._sums: dict[int, dict[int, Totals]] = {}

    def players_gain(self) -> Estimate:
        low, likely, high = self._sum(self._games).values()
        if low is high:  # one sum served for all
            return self._estimate(low, low, low, margin=hoeffding_margin(low.squared_steps))
        return self._estimate(low, likely, high, doubt=RISK)

    def deepest_loss(self, share: float) -> Estimate:
        """The most that the house is behind after any game. If inexact, it is sharpest near this quantile."""
        if self._whole:
            work = _MOST_WORK if self._games > _SHORT_NIGHT else math.inf
            if worst := _held_at_zero([self._whole] * self._games, work):
                return self._estimate(worst, worst, worst)
            rough = self._games > _SHORT_NIGHT and self._deepest_by_equal_blocks(self._whole)
            if rough and rough.is_sharp(share, rough.enough_for(share), 0):
                return rough
        ends = (self._one, self._sum(self._games)[KEEP_MEAN])
        level = max(1.0, *(quantile(each, share) for each in ends))
        while True:
            likely = highest_point(self._stretches(1.5 * level, KEEP_MEAN), KEEP_MEAN)
            if (found := quantile(likely, share)) <= 1.3 * level:
                break
            level = 1.5 * found
        low, high = (highest_point(self._stretches(1.5 * level, side), side) for side in (DOWN, UP))
        doubt = RISK * len(self._blocks())
        # A walk that passes a level is still near it at the end of that block, but for the block's risk.
        has_blocks = any(size > 1 for size, _ in self._blocks())
        return self._estimate(low, likely, high, doubt=doubt, risk=_BLOCK_RISK * has_blocks, least=0)

    def _sum(self, games: int) -> dict[int, Totals]:
        """The sum for each side. One that needs no grid, or only a fine one, serves for all three."""
        if games not in self._sums:
            even = self._whole and self._sum_on_one_grid(self._whole, games)
            self._sums[games] = {side: even or sum_at_every_scale(self._one, games, side) for side in SIDES}
        return self._sums[games]

    def _sum_on_one_grid(self, one: Totals, games: int) -> Totals | None:
        if games == 1:
            return one
        if not (half := self._sum_on_one_grid(one, games // 2)):
            return None
        both = _trimmed(add(half, half, MAX_CELLS))
        both = _trimmed(add(both, one, MAX_CELLS)) if games % 2 else both
        if both.grid and (
            self._games <= _FEW_GAMES or both.grid * _FINE_GRID > quantile(both, 0.9) - quantile(both, 0.1)
        ):
            return None
        return both

    def _deepest_by_equal_blocks(self, one: Totals) -> Estimate | None:
        """With no grid coarser than the house's best game, the amounts just under a jackpot stay apart."""
        size = max(math.ceil(self._games / _BLOCKS), min(_FEW_GAMES, math.ceil(self._games / _SHORT_NIGHT)))
        blocks, rest = divmod(self._games, size)
        block, coarsest = self._sum_on_one_grid(one, size), abs(int(one.amounts[0]))
        if not (low := block and _held_at_zero([block] * blocks + [one] * rest, math.inf, coarsest)):
            return None
        dip = deepest_dip(rounded_down(self._one), size - 1, _BLOCK_RISK)
        sides = (Totals(low.amounts + dip * _OVERSHOOTS[side], low.chances) for side in SIDES)
        # The height is a difference of two sums, and rounding moves both.
        margin = 2 * hoeffding_margin(low.squared_steps)
        return self._estimate(*sides, margin=margin, doubt=RISK, risk=_BLOCK_RISK, least=0)

    def _blocks(self) -> list[tuple[int, int]]:
        """The size and number of the blocks in each stretch of the night. They grow as it goes on."""
        stretches, end = [], self._games
        while end > _FEW_GAMES:
            size = max(1, end // _BLOCKS)
            stretches.append((size, (end - max(_FEW_GAMES, end // _STRETCH_GROWTH)) // size))
            end -= math.prod(stretches[-1])
        return [(1, end), *reversed(stretches)]

    def _stretches(self, level: float, side: int) -> list[Stretch]:
        """The night, on grids that suit the chance of falling this far behind."""
        one, night = rounded_down(self._one), self._sum(self._games)[KEEP_MEAN]
        width = 2 * (quantile(night, 1 - RISK) - quantile(night, RISK))
        stretches: list[Stretch] = []
        played, squared_steps = 0, 0.0
        for size, blocks in self._blocks():
            played += size * blocks
            block = self._sum(size)[side]
            cap = level + deepest_dip(one, played, _CAP_RISK)
            # Where players win, the walk keeps to a band that is far narrower than its height.
            step = grid_step((min(cap, width) if quantile(night, RISK) > 0 else cap) / _WALK_CELLS)
            rounding = KEEP_MEAN if stretches else side
            if rounding == KEEP_MEAN:
                squared_steps += blocks * (block.squared_steps + step**2 * (block.amounts % step).any())
            unseen = deepest_dip(one, size - 1, _BLOCK_RISK) * _OVERSHOOTS[side]
            margin = unseen + side * hoeffding_margin(squared_steps)
            stretches.append(Stretch(block, blocks, cap + abs(margin), step, rounding, margin))
        return stretches

    def _estimate(
        self,
        low: Totals,
        likely: Totals,
        high: Totals,
        *,
        margin: float = 0.0,
        doubt: float = 0.0,
        risk: float = 0.0,
        least: float = -math.inf,
    ) -> Estimate:
        """In money. Whatever chance `high` leaves out goes to the most that the games can cost."""
        margin += self._game_margin
        if doubt := doubt + 2 * RISK * bool(margin):
            most = max(self._games * max(0.0, self._one.amounts[-1]), high.amounts.max(initial=0))
            high = gather([high.amounts, np.array([most])], [high.chances, np.array([1 - high.listed])])

        def in_money(totals: Totals, shift: float) -> Amounts:
            units = np.maximum(totals.amounts + shift, least)
            values = units / 10.0**self._digits if self._digits > 0 else units * 10.0**-self._digits
            return Amounts(values, totals.chances)

        upper = in_money(high.scaled(1 / (1 - risk)), margin)
        return Estimate(in_money(likely, 0), in_money(low, -margin), upper, doubt)


def _held_at_zero(steps: list[Totals], work_left: float, coarsest: int = 0) -> Totals | None:
    """A walk's highest point, or None if that takes too much work or a grid above `coarsest`.

    By Lindley's recursion, it is distributed like the end of a walk that is held at 0 or above.
    """
    behind = Totals(np.zeros(1, np.int64), np.ones(1))
    for step in steps:
        moved, before = _trimmed(add(behind, step, MAX_CELLS // 4)), behind
        if moved.grid > coarsest or work_left < 0:
            return None
        behind = gather([np.maximum(moved.amounts, 0)], [moved.chances])
        behind = replace(behind, squared_steps=moved.squared_steps)
        if step is steps[-1] and not behind.squared_steps and _is_settled(before, behind):
            break  # a house with an edge is at risk only early in the night
        work_left -= len(behind) + len(step) + _WORK_A_GAME
    return behind


def _is_settled(before: Totals, after: Totals) -> bool:
    both = gather([after.amounts, before.amounts], [after.chances, before.chances])
    chances_before = both.chances[np.searchsorted(both.amounts, after.amounts)] - after.chances
    return bool(np.abs(after.chances - chances_before).sum() < _SETTLED)


def _trimmed(totals: Totals) -> Totals:
    return totals.only(totals.chances > _NEGLIGIBLE)
