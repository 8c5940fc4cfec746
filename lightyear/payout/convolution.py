"""Convolution: the distribution of the sum of two independent totals, in a bounded amount of work.

Few amounts are added pair by pair. Many are laid out in arrays and convolved by fast Fourier transform. If
even that is too much work, the amounts are first rounded to a grid.
"""

import math
from dataclasses import replace
from itertools import cycle

import numpy as np

from lightyear.arrays import Floats
from lightyear.payout.totals import Integers, Totals, either, gather

# Work is counted in cells: one cell of an array that is convolved, or one pair of amounts added.
FEW_PAIRS = 4096
MAX_RUNS = 48
CELLS_PER_CALL = 200
NEGLIGIBLE_CHANCE = 1e-22
# The Fourier transform's rounding error, relative to the product of its two inputs' Euclidean norms.
TRANSFORM_NOISE = 1e-15


def add(first: Totals, second: Totals, max_cells: int) -> Totals:
    listed = _add_listed(first, second, max_cells)
    return replace(
        listed,
        won=first.won * second.whole + first.listed * second.won,
        lost=first.lost * second.whole + first.listed * second.lost,
        grid=max(first.grid, second.grid, listed.grid),
        squared_steps=first.squared_steps + second.squared_steps + 2 * float(listed.grid) ** 2,
    )


def _add_listed(first: Totals, second: Totals, max_cells: int) -> Totals:
    if len(first) * len(second) > FEW_PAIRS:
        first, second = (part.only(part.chances > NEGLIGIBLE_CHANCE) for part in (first, second))
    pairs = len(first) * len(second)
    if pairs <= FEW_PAIRS or (min(len(first), len(second)) == 1 and pairs <= max_cells):
        return _add_pairs(first, second)
    exact_step = math.gcd(*(int(np.gcd.reduce(np.diff(part.amounts), initial=0)) for part in (first, second)))
    least_step, first_runs, second_runs = _plan(first, second, min(max_cells, pairs))
    if least_step <= exact_step:
        return _add_runs(first, second, exact_step, first_runs, second_runs)
    if pairs <= 2 * max_cells:
        return _add_pairs(first, second)
    return _add_on_grid(first, second, max_cells)


def _add_pairs(first: Totals, second: Totals) -> Totals:
    shorter, longer = sorted((first, second), key=len)
    return gather(
        [np.add.outer(shorter.amounts, longer.amounts).ravel()],
        [np.multiply.outer(shorter.chances, longer.chances).ravel()],
    )


def _add_on_grid(first: Totals, second: Totals, max_cells: int) -> Totals:
    """The likeliest amounts are still added exactly, or rounding might carry one across the stake."""
    least_step, first_runs, second_runs = _plan(first, second, max_cells // 2)
    step = _round_step(least_step)

    def rounded_sum(left: Totals, right: Totals) -> Totals:
        return _add_runs(left.on_grid(step), right.on_grid(step), step, first_runs, second_runs)

    first_likely, second_likely = (
        part.chances > 2 * part.listed / math.sqrt(max_cells) for part in (first, second)
    )
    if not (first_likely.any() and second_likely.any()):
        return replace(rounded_sum(first, second), grid=step)
    parts = either(
        _add_pairs(first.only(first_likely), second.only(second_likely)),
        rounded_sum(first.only(first_likely), second.only(~second_likely)),
        rounded_sum(first.only(~first_likely), second),
    )
    return replace(parts, grid=step)


def _round_step(least: int) -> int:
    """The first of 1, 2, 10, 20, 100... that is large enough. Each divides the next, so grids nest."""
    step, factors = 1, cycle((2, 5))
    while step < least:
        step *= next(factors)
    return step


def _plan(first: Totals, second: Totals, max_cells: int) -> tuple[int, int, int]:
    """The finest step that can be afforded, and how many runs to cut each side into for it.

    A jackpot leaves wide gaps between runs of close amounts, and cutting there saves the empty cells.
    """
    first_widths, second_widths = _widths_by_runs(first.amounts), _widths_by_runs(second.amounts)
    first_runs, second_runs = np.indices((len(first_widths), len(second_widths))) + 1
    widths = first_widths[:, None] * second_runs + second_widths[None, :] * first_runs
    cells_left = max_cells - CELLS_PER_CALL * first_runs * second_runs
    steps = np.where(cells_left > 0, widths / np.maximum(cells_left, 1), np.inf)
    best = steps.argmin()
    return math.ceil(steps.flat[best]), int(first_runs.flat[best]), int(second_runs.flat[best])


def _widths_by_runs(amounts: Integers) -> Floats:
    """The width that the amounts cover when cut at their widest gaps into 1, 2, 3... runs."""
    gaps = np.diff(amounts)
    widest = np.sort(gaps[_widest(gaps, MAX_RUNS - 1, gaps.min() if len(gaps) else 0)])[::-1]
    saved = np.concatenate((np.zeros(1, amounts.dtype), widest.cumsum()))
    widths: Floats = (amounts[-1] - amounts[0] - saved).astype(float)
    return widths


def _widest(gaps: Integers, count: int, narrowest: int) -> Integers:
    # `argpartition` is slow when most values are equal, as gaps are, so the narrowest are left out first.
    wide = np.flatnonzero(gaps > narrowest) if count else np.zeros(0, int)
    return wide if len(wide) <= count else wide[np.argpartition(gaps[wide], -count)[-count:]]


def _dense_runs(totals: Totals, step: int, count: int) -> list[tuple[int, Floats]]:
    """Each run's lowest amount, and its chances at every step from there."""
    cuts = np.sort(_widest(np.diff(totals.amounts), count - 1, step)) + 1
    runs = []
    for amounts, chances in zip(np.split(totals.amounts, cuts), np.split(totals.chances, cuts), strict=True):
        cells = ((amounts - amounts[0]) // step).astype(np.int64)
        runs.append((int(amounts[0]), np.bincount(cells, chances).astype(float, copy=False)))
    return runs


def _add_runs(first: Totals, second: Totals, step: int, first_runs: int, second_runs: int) -> Totals:
    if not (len(first) and len(second)):
        return _add_pairs(first, second)
    amounts, chances = [], []
    others = _dense_runs(second, step, second_runs)
    for start, run in _dense_runs(first, step, first_runs):
        for other_start, other_run in others:
            sums = convolve(run, other_run)
            cells = np.flatnonzero(sums)
            amounts.append(cells.astype(first.amounts.dtype) * step + (start + other_start))
            chances.append(sums[cells])
    return Totals(amounts[0], chances[0]) if len(amounts) == 1 else gather(amounts, chances)


def convolve(first: Floats, second: Floats) -> Floats:
    # scipy.signal does this too, but takes longer to import than a whole command may.
    if min(len(first), len(second)) <= 256:
        return np.convolve(first, second)
    length = len(first) + len(second) - 1
    # The transform is quickest on a length that is a small multiple of a power of 2.
    eighth = 1 << (length.bit_length() - 3)
    padded = -(-length // eighth) * eighth
    sums = np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded), padded)[:length]
    noise = TRANSFORM_NOISE * math.sqrt(np.square(first).sum() * np.square(second).sum())
    return np.where(sums > noise, sums, 0.0)
