"""Sums and highest points of a random walk whose steps are too many, or too far apart, to add exactly.

Each is worked out three times. With every amount rounded down it is a lower bound, with every amount rounded
up an upper bound, and with rounding that keeps the mean an estimate. Amounts here are floats.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lightyear.arrays import Floats
from lightyear.payout.amounts import Amounts
from lightyear.payout.convolution import convolve
from lightyear.payout.totals import Totals, either, gather

DOWN, KEEP_MEAN, UP = SIDES = (-1, 0, 1)
# The chance that is given up each time that a tail is cut off, or that Hoeffding's inequality is used.
RISK = 1e-6

_CELLS, _MOST_CELLS, _FEWEST_CELLS = 2**13, 2**16, 2**10
_RING_GROWTH = 8
_NEGLIGIBLE = 1e-14


def hoeffding_margin(squared_steps: float) -> float:
    """How far roundings that keep the mean can ever move a walk, given the sum of their steps' squares."""
    return math.sqrt(squared_steps * math.log(1 / RISK) / 2)


def quantile(totals: Totals, share: float) -> float:
    return Amounts(totals.amounts, totals.chances).quantile(share)


def grid_step(least: float) -> float:
    """The first of 1, 2, 5, 10... that is large enough, so that round amounts stay as they are."""
    power = 10.0 ** math.floor(math.log10(max(least, 1)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def _on_grid(amounts: Floats, chances: Floats, step: float, side: int) -> tuple[int, Floats]:
    """The lowest amount in steps, and the chance of each step from there on."""
    places = amounts / step
    lower = np.floor(places)
    upper_share = places - lower if side == KEEP_MEAN else (places > lower) * float(side == UP)
    cells, size = (lower - lower[0]).astype(np.intp), int(lower[-1] - lower[0]) + 2
    staying = np.bincount(cells, chances * (1 - upper_share), size).astype(float)
    return int(lower[0]), staying + np.bincount(cells + 1, chances * upper_share, size)


def _listed(start: int, chances: Floats, step: float) -> Totals:
    cells = np.flatnonzero(chances)
    return Totals((float(start) + cells) * step, chances[cells])


def sum_at_every_scale(one: Totals, games: int, side: int, copies: int = 1) -> Totals:
    """The sum of so many games, less its rarest totals. A night holds `copies` of this sum."""
    if games == 1:
        return one
    half = sum_at_every_scale(one, games // 2, side, 2 * copies)
    both = _add_by_rings(half, half, side, copies)
    return _add_by_rings(both, one, side, copies) if games % 2 else both


def _add_by_rings(first: Totals, second: Totals, side: int, copies: int) -> Totals:
    """Each pair of amounts gets a grid that suits the further one's distance from its median."""
    parts = [_without_tails(part, RISK / 100 / copies) for part in (first, second)]
    medians = [quantile(part, 0.5) for part in parts]
    distances = [np.abs(part.amounts - median) for part, median in zip(parts, medians, strict=True)]
    body = max(
        quantile(gather([far], [part.chances]), 0.25) for far, part in zip(distances, parts, strict=True)
    )
    inner, outer, sums = -1.0, max(12 * body, _FEWEST_CELLS), []
    while inner < max(far.max() for far in distances):
        rings = [(inner < far) & (far <= outer) for far in distances]
        pairs = [(rings[0], distances[1] <= outer), (distances[0] <= inner, rings[1])]
        chance = max(part.chances[ring].sum() for part, ring in zip(parts, rings, strict=True))
        # An error counts as often as it is made, so common amounts and small sums get the most cells.
        step = grid_step(outer / np.clip(_CELLS * math.sqrt(copies * chance), _FEWEST_CELLS, _MOST_CELLS))
        for pair in pairs:
            if all(kept.any() for kept in pair):
                (start, left), (shift, right) = (
                    _on_grid(part.amounts[kept], part.chances[kept], step, side)
                    for part, kept in zip(parts, pair, strict=True)
                )
                sums.append(_listed(start + shift, convolve(left, right), step))
        inner, outer = outer, outer * _RING_GROWTH
    return either(*sums)


def _without_tails(totals: Totals, chance: float) -> Totals:
    return totals.only(np.minimum(totals.chances.cumsum(), totals.chances[::-1].cumsum()[::-1]) > chance)


def rounded_down(totals: Totals) -> Totals:
    """Each amount to about three digits, which leaves few of them."""
    fractions, exponents = np.frexp(totals.amounts)
    return gather([np.ldexp(np.floor(fractions * 1024), exponents - 10)], [totals.chances])


def deepest_dip(one: Totals, games: int, risk: float) -> float:
    """How far a walk can fall in so many games, but for this risk: a Chernoff bound, by Doob's inequality."""
    usual = one.only(one.chances.cumsum() > risk / 2 / max(games, 1))
    if not games or (worst := -float(usual.amounts[0])) <= 0:
        return 0.0
    rates = np.geomspace(0.1 / games, 100, 30) / worst
    growths = np.average(np.exp(np.outer(-rates, usual.amounts).clip(-100)), axis=1, weights=usual.chances)
    return min(games * worst, float(np.min((games * np.log(growths.clip(1)) + math.log(2 / risk)) / rates)))


class Stretch(NamedTuple):
    """Part of a night: `blocks` equal steps of the walk, which is followed up to `cap` on a grid."""

    block: Totals
    blocks: int
    cap: float
    step: float
    rounding: int
    # What is added to the walk's height after each block, for the errors that it may have by then.
    margin: float


def highest_point(stretches: Sequence[Stretch], side: int) -> Totals:
    """Lindley's recursion, from the last stretch to the first.

    The upper bound leaves out the walks that pass the cap. The other sides hold them at the cap.
    """
    height = Totals(np.array([stretches[-1].margin]), np.ones(1))
    for block, blocks, cap, step, rounding, margin in reversed(stretches):
        if side == UP:
            height = height.only(height.amounts <= cap)
        if not len(height):
            break
        block = _without_tails(block, 10 * RISK / blocks)
        floor = math.ceil(margin / step) if side == UP else math.floor(margin / step)
        top = int(cap / step) + 1
        reach = (top - floor + 1) * step
        start, chances = _on_grid(height.amounts.clip(floor * step, cap), height.chances, step, side)
        shift, moves = _on_grid(block.amounts.clip(-reach, reach), block.chances, step, rounding)
        for _ in range(blocks):
            moved = convolve(chances, moves)
            cells = np.flatnonzero(moved > _NEGLIGIBLE)
            if side == UP and not len(cells := cells[cells + start + shift <= top]):
                return height.only(slice(0))
            places = (cells + start + shift).clip(floor, top)
            start, chances = int(places[0]), np.bincount(places - places[0], moved[cells]).astype(float)
        height = _listed(start, chances, step)
    return height
