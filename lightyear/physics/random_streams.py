"""Random streams: uniform numbers for each shot, which depend on a seed and the shot's number alone."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

SCRAMBLES = 16
"""The Sobol sequences in a run that needs an interval. How far their results differ shows the run's error."""

# Places have a stream of their own, so that a line does not change the angles and speeds of a seed.
_FOR_PLACES = 7
# After 2¹⁶ points each scramble gives way to a new one, so that memory does not grow with the shots.
_POINTS_POWER = 16


@dataclass(frozen=True)
class RandomStream:
    """Pseudo-random numbers or, with `scrambles`, randomised quasi-Monte Carlo ones.

    The shots then take turns among so many scrambled Sobol sequences. Each is uniform and covers the ranges
    far more evenly than luck does, and is independent of the others.
    """

    seed: int
    scrambles: int = 0

    def shares(self, first: int, count: int, *, for_line: bool) -> NDArray[np.float64]:
        """A row of numbers from 0 to 1 for the angle, the speed and, on a line, two for the place."""
        if not self.scrambles:
            seeds: list[int | list[int]] = [self.seed, [self.seed, _FOR_PLACES]]
            return np.concatenate([_random_pairs(seed, first, count) for seed in seeds[: 1 + for_line]])
        size = self.scrambles << _POINTS_POWER
        parts = [
            _sobol_points(self, block, 2 + 2 * for_line)[
                max(0, first - block * size) : first + count - block * size
            ]
            for block in range(first // size, max(first, first + count - 1) // size + 1)
        ]
        return np.concatenate(parts).T


def _random_pairs(seed: int | list[int], first: int, count: int) -> NDArray[np.float64]:
    # Each shot uses exactly two draws, so that any stretch of shots can be reached by skipping.
    bits = np.random.PCG64(seed).advance(2 * first)
    return np.random.Generator(bits).random((count, 2)).T


@lru_cache(maxsize=2)
def _sobol_points(stream: RandomStream, block: int, dimensions: int) -> NDArray[np.float64]:
    from scipy.stats import qmc

    seeds = (np.random.default_rng([stream.seed, block, scramble]) for scramble in range(stream.scrambles))
    sequences = [qmc.Sobol(dimensions, seed=seed).random_base2(_POINTS_POWER) for seed in seeds]
    return np.stack(sequences, axis=1).reshape(-1, dimensions)
