"""Percentiles of true values that were each measured with noise, by a normal random-effects model.

A build's edge is known only from its own shots, so the measured edges are more spread out than the true
ones. Each is shrunk toward the mean by the share of the variance that is luck. That share is itself
uncertain, and is drawn from its posterior, so that few shots never give a falsely narrow range.
"""

import numpy as np

from lightyear.arrays import Floats

_DRAWS, _GRID = 500, 400


def true_percentiles(measured: Floats, noise: float, tail: float) -> tuple[float, float]:
    """They leave out `tail` at each end. `noise` is the variance of each measurement."""
    random, count = np.random.default_rng(0), len(measured)
    mean, variance = measured.mean(), measured.var(ddof=1)
    if not variance:
        return float(mean), float(mean)
    # The prior of the true values' variance is flat, so that of their standard deviation rises in proportion.
    deviations = (np.arange(_GRID) + 0.5) / _GRID * 2.5 * np.sqrt(max(variance, noise))
    totals = deviations**2 + noise
    log_likelihoods = -(count - 1) / 2 * (np.log(totals) + variance / totals)
    posterior = np.cumsum(deviations * np.exp(log_likelihoods - log_likelihoods.max()))
    drawn = totals[np.searchsorted(posterior, (np.arange(_DRAWS) + 0.5) / _DRAWS * posterior[-1]), None]
    kept = 1 - noise / drawn
    values = mean + kept * (measured - mean) + np.sqrt(kept * noise) * random.normal(size=(_DRAWS, count))
    low, high = np.quantile(values, [tail, 1 - tail])
    return float(low), float(high)
