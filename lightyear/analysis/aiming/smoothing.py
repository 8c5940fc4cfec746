"""Gaussian smoothing: the chances at every aim, from a stratified sample and one player's wobble.

A shot at an aim falls in each cell of the sample with a chance that the normal distribution gives. So a mean
at that aim is a weighted mean of the cells' means, and one sample serves every aim of every player.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lightyear.analysis.aiming.stratified_sample import SLOWEST_SHARE, StratifiedSample
from lightyear.analysis.rounding import significant
from lightyear.arrays import Floats
from lightyear.board.model import Range, RollingBoard
from lightyear.physics.launches import Aim, Wobble

_MOST_ON_AXIS, _MOST_IN_ALL = 500, 250_000
_ALLOCATION_PASSES = 6


class AimGrid(NamedTuple):
    """The aims to choose among: every combination of these. Without a line the only place is 0."""

    angles: Floats
    speeds: Floats
    places: Floats
    has_line: bool

    @property
    def axes(self) -> tuple[Floats, Floats, Floats]:
        return self.angles, self.speeds, self.places

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes))

    def aim(self, index: int) -> Aim:
        indexes = np.unravel_index(index, self.shape)
        angle, speed, place = (float(axis[at]) for axis, at in zip(self.axes, indexes, strict=True))
        return Aim(angle, speed, place if self.has_line else None)


def aim_grid(board: RollingBoard, ranges: Sequence[Range], wobble: Wobble, per_wobble: float) -> AimGrid:
    """Aims at round numbers, about `per_wobble` to a standard deviation, including each range's ends."""
    angles, speeds, places = ranges

    def count(span: float, deviation: float) -> int:
        return min(_MOST_ON_AXIS, math.ceil(span / deviation * per_wobble) + 1) if span else 1

    spread_angles = np.linspace(*angles, count(angles[1] - angles[0], wobble.angle)).round(1) + 0.0  # no -0.0
    # To a millimetre, or the next finer digit of the board's units.
    digits = math.ceil(math.log10(board.metres_per_unit * 1000) - 1e-9)
    line = places[1] - places[0]
    spread_places = np.linspace(*places, count(line * board.metres_per_unit, wobble.place)).round(digits)
    spread_speeds = []
    if high := speeds[1]:
        low = speeds[0] or high * SLOWEST_SHARE
        exact = np.geomspace(low, high, count(math.log(high / low), wobble.speed))
        spread_speeds = [significant(speed) for speed in exact]
    grid = AimGrid(
        np.unique(np.clip([*spread_angles, *angles], *angles)),
        np.unique(np.clip([*spread_speeds, *speeds], *speeds)),
        np.unique(spread_places.clip(0, math.floor(board.launcher.length * 10**digits + 1e-6) / 10**digits)),
        board.launcher.to is not None,
    )
    is_too_fine = math.prod(grid.shape) > _MOST_IN_ALL and min(grid.shape) > 1
    return aim_grid(board, ranges, wobble, 0.9 * per_wobble) if is_too_fine else grid


class Uncertainty(NamedTuple):
    """Of chances, with a row for each kind of landing and a column for each aim."""

    variances: Floats
    # The variances with no mean taken off. They are larger, but can be added up over different slots.
    mean_squares: Floats
    # What one more hit would add to the chance, where a hit is possible.
    one_more_hit: Floats


class SmoothedSample:
    """Its answers have a column for each aim, in the order of `AimGrid.aim`, and follow a growing sample.

    Each row of an argument `by_slot` gives a value to a miss and then to each slot.
    """

    def __init__(self, sample: StratifiedSample, wobble: Wobble, aims: AimGrid) -> None:
        self.sample, self.wobble, self.aims = sample, wobble, aims
        # The Gaussian kernel is separable: for each axis, it holds the chance of each cell at each aim.
        angle_edges, speed_edges, place_edges = sample.edges
        self._kernel = [
            _cell_chances(angle_edges, aims.angles, np.array(wobble.angle)),
            _cell_chances(speed_edges, aims.speeds, aims.speeds * wobble.speed),
            _place_chances(place_edges, aims.places, wobble.place / sample.board.metres_per_unit),
        ]
        # The variance of a weighted mean takes the squares of the weights.
        self._squared_kernel = [weights**2 for weights in self._kernel]

    def means(self, by_slot: Floats) -> Floats:
        return np.stack([_through(self._kernel, self.sample.means(row)) for row in by_slot])

    def slot_chances(self, aim: int) -> Floats:
        indexes = np.unravel_index(aim, self.aims.shape)
        across, along, by_place = (weights[at] for weights, at in zip(self._kernel, indexes, strict=True))
        return self.sample.slot_chances(np.outer(across, along)[..., None] * by_place)

    def uncertainty(self, by_slot: Floats) -> Uncertainty:
        """Of the `means` of rows that hold only 0 and 1, which are chances."""
        shots, tables = self.sample.shots, np.empty((3, len(by_slot), math.prod(self.aims.shape)))
        for index, row in enumerate(by_slot):
            shares = self.sample.means(row)
            variances, mean_squares = (shares - shares * shares) / (shots - 1), shares / shots
            one_more_hit = (self.sample.greatest_in_reach(row) - shares).clip(0) / shots
            for table, by_cell in zip(tables, (variances, mean_squares, one_more_hit), strict=True):
                table[index] = _through(self._squared_kernel, by_cell)
        return Uncertainty(*tables)

    def shots_to_add(self, chosen: np.ndarray, factor: float) -> Floats:
        """For each cell, the fewest that divide every chosen aim's variance by `factor`: Chromy's algorithm.

        Each aim's Lagrange multiplier rises while its variance is too high, and falls while it is too low.
        """
        chosen, have = chosen.reshape(self.aims.shape), self.sample.shots.ravel()
        in_use = [np.unique(indexes) for indexes in chosen.nonzero()]
        kernel = [weights[rows] for weights, rows in zip(self._squared_kernel, in_use, strict=True)]
        wanted, backward = _through(kernel, 1 / have) / factor, [weights.T for weights in kernel]
        multipliers = chosen[np.ix_(*in_use)].ravel() / wanted**2
        for done in range(_ALLOCATION_PASSES):
            shots = np.maximum(np.sqrt(_through(backward, multipliers)), have if done else 1e-3)
            multipliers *= np.square(_through(kernel, 1 / shots) / wanted)
        return np.reshape(shots - have, self.sample.shots.shape)


def _through(matrices: list[Floats], values: Floats) -> Floats:
    """Each matrix applied along its own axis of the values, which come back flat."""
    if not values.any():
        return np.zeros(math.prod(map(len, matrices)))
    for matrix in matrices:
        if matrix.size > 1:  # the first axis is used up, and the new one goes last
            values = values.reshape(matrix.shape[1], -1).T @ matrix.T
    return values.ravel()


def _cell_chances(edges: Floats, means: Floats, deviations: Floats) -> Floats:
    """For each mean, the chance of each cell. The end cells take the tails, negative speeds among them."""
    from scipy.special import ndtr

    # Counting by cells of width w itself adds a variance of w² / 6, which is taken off the wobble's.
    widths = np.interp(means, (edges[1:] + edges[:-1]) / 2, np.diff(edges))
    spreads = np.sqrt(np.maximum(deviations**2 - widths**2 / 6, deviations**2 / 4)).clip(1e-300)
    with np.errstate(over="ignore"):
        below = ndtr((edges[1:-1] - means[:, None]) / spreads[:, None])
    chances = np.diff(below, axis=1, prepend=0, append=1)
    return np.where(chances > 1e-12, chances, 0)  # powers of smaller ones are very slow to multiply


def _place_chances(edges: Floats, means: Floats, deviation: float) -> Floats:
    """A place beyond an end of the line is reflected, so each cell also takes its mirror images' chances."""
    length, cells = edges[-1], len(edges) - 1
    if cells == 1:
        return np.ones((len(means), 1))
    deviation = min(deviation, 2 * length)  # any more is just as uniform
    pairs = math.ceil(2 * deviation / length)
    # The line and its images, side by side: every second one runs backward.
    images = np.linspace(-2 * pairs * length, (2 * pairs + 2) * length, (4 * pairs + 2) * cells + 1)
    chances = _cell_chances(images, means, np.array(deviation)).reshape(len(means), -1, 2, cells).sum(axis=1)
    return np.asarray(chances[:, 0] + chances[:, 1, ::-1])
