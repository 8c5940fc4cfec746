"""Whether counts fit a method: Monte Carlo G-tests, exact tests of single counts, and a power analysis.

G is the likelihood-ratio statistic. Its distribution is found by drawing samples, because the usual
chi-squared approximation is wrong for a rare jackpot.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lightyear.analysis.rounding import significant
from lightyear.arrays import Floats

SIGNIFICANCE_LEVEL = 0.05
POWER = 0.8
DRAWS = 99_999
_POWER_DRAWS = 9_999
# Many outcomes get fewer draws, to bound the time.
_MOST_VALUES, _FEWEST_DRAWS = 1_000_000, 1_999
_MOST_SIMULATED = 800_000_000  # numpy deals from fewer than a billion

Counts = NDArray[np.int64]


def p_value_of_chances(observed: Sequence[int], chances: Sequence[float], draws: int = DRAWS) -> float:
    """A goodness-of-fit test against known chances, which are scaled to add up to 1."""
    counts, shares = np.array(observed), np.array(chances, float)
    if counts[shares <= 0].any():
        return 0.0
    counts, shares = counts[shares > 0], shares[shares > 0] / shares.sum()
    drawn = np.random.default_rng(counts).multinomial(counts.sum(), shares, _bounded(draws, len(counts)))
    return _monte_carlo_p_value(g_statistic(drawn, shares), g_statistic(counts, shares))


def p_value_of_sample(observed: Sequence[int], simulated: Sequence[int], draws: int = DRAWS) -> float:
    """A permutation test against another sample: the two are pooled and dealt out again."""
    counts, other = np.array(observed), np.array(simulated)
    if other.sum() > _MOST_SIMULATED:
        other = np.round(other * (_MOST_SIMULATED / other.sum())).astype(np.int64)
    pooled = counts + other
    drawn = np.random.default_rng(pooled).multivariate_hypergeometric(
        pooled, int(counts.sum()), _bounded(draws, len(counts))
    )
    return _monte_carlo_p_value(_two_sample_g(drawn, pooled - drawn), _two_sample_g(counts, other))


def bonferroni_rejections(observed: Sequence[int], weights: Sequence[float], *, is_sample: bool) -> list[int]:
    """The indexes of the counts that fail a Bonferroni-corrected exact test, the furthest off first.

    `weights` are chances, for a binomial test, or a sample's counts, for Fisher's exact test. The correction
    divides the significance level among the counts, so that a long list raises no more false alarms.
    """
    from scipy.stats import binom, hypergeom

    counts, other = np.array(observed), np.array(weights)
    shots, shares = counts.sum(), other / other.sum()
    null = hypergeom(shots + other.sum(), counts + other, shots) if is_sample else binom(shots, shares)
    tails = 2 * np.minimum(null.cdf(counts), null.sf(counts - 1))
    order = np.lexsort((-np.abs(np.sqrt(counts) - np.sqrt(shots * shares)), tails))
    return [index for index in order.tolist() if tails[index] <= SIGNIFICANCE_LEVEL / len(counts)]


def shots_to_tell_apart(chances: Sequence[float], simulated: Sequence[int]) -> int | None:
    """About how many shots reject the wrong method with `POWER`, whichever is right.

    None if that takes more shots than were simulated, or the simulation itself fits the chances.
    """
    other = np.array(simulated)
    if not sum(chances) or not other.any() or p_value_of_chances(simulated, chances) > SIGNIFICANCE_LEVEL:
        return None
    by_area, by_marble = np.array(chances) / sum(chances), other / other.sum()
    draws = _bounded(_POWER_DRAWS, 10 * len(other))
    random = np.random.default_rng(0)
    reruns = random.multinomial(other.sum(), by_marble, draws)

    def is_enough(shots: int) -> bool:
        area, marble = (random.multinomial(shots, shares, draws) for shares in (by_area, by_marble))
        return (
            _power(g_statistic(area, by_area), g_statistic(marble, by_area)) >= POWER
            and _power(_two_sample_g(marble, reruns), _two_sample_g(area, other)) >= POWER
        )

    ladder = sorted({int(significant(1.1**step, 2)) for step in range(300) if 1.1**step <= other.sum()})
    rungs = (*range(0, len(ladder), 6), len(ladder) - 1)
    top = next((rung for rung in rungs if is_enough(ladder[rung])), None)
    # With few shots, power does not rise steadily. Coming down from above avoids stopping at a lucky peak.
    while top and is_enough(ladder[top - 1]):
        top -= 1
    return None if top is None else ladder[top]


def _bounded(draws: int, outcomes: int) -> int:
    return min(draws, max(_FEWEST_DRAWS, _MOST_VALUES // outcomes))


def g_statistic(counts: Counts | Floats, shares: Floats) -> Floats:
    from scipy.special import rel_entr

    return np.asarray(2 * rel_entr(counts, counts.sum(axis=-1, keepdims=True) * shares).sum(axis=-1))


def _two_sample_g(first: Counts, second: Counts) -> Floats:
    pooled = first + second
    shares = pooled / pooled.sum(axis=-1, keepdims=True)
    return g_statistic(first, shares) + g_statistic(second, shares)


def _with_ties(g: Floats) -> Floats:
    """A little less than G, because equal values can differ by rounding."""
    return g * (1 - 1e-9) - 1e-6


def _monte_carlo_p_value(drawn: Floats, observed: Floats) -> float:
    # The observation counts as one more draw, which keeps the level exact and the result above 0.
    return (1 + int((drawn >= _with_ties(observed)).sum())) / (1 + len(drawn))


def _power(under_null: Floats, under_alternative: Floats) -> float:
    critical_value = np.quantile(under_null, 1 - SIGNIFICANCE_LEVEL, method="higher")
    return float((_with_ties(under_alternative) > critical_value).mean())
