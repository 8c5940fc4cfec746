"""A quadratic surrogate for the simulation, and the Bayesian posterior of the settings that follows from it.

Simulation is too slow and too noisy to search directly, so a quadratic in the settings is fitted to the
candidates that were rolled. The posterior's mode is found on that, and its spread by importance sampling.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import least_squares
from scipy.special import rel_entr
from scipy.stats import multivariate_t

from lightyear.analysis.fitting.priors import FURTHEST
from lightyear.arrays import Floats

_RIDGE_PENALTY = 0.3
_DRAWS, _STARTS = 20_000, 4


class Surrogate:
    """A quadratic for each column of `values`, by ridge regression weighted toward the `focus` settings."""

    def __init__(self, settings: Floats, values: Floats, focus: Floats) -> None:
        count = settings.shape[1]
        self._centre = focus.mean(axis=0)
        spread = np.atleast_2d(np.cov(focus.T)) + 1e-6 * np.eye(count)
        self._whitening = np.linalg.inv(np.linalg.cholesky(spread)).T
        distances = np.square((settings - self._centre) @ self._whitening).sum(axis=1)
        # At least a third of the candidates count in full, however far they lie from the focus.
        reach = max(2.0 * count + 4, float(np.quantile(distances, 1 / 3)))
        self._whitening *= np.sqrt(count / reach)
        weights, terms = 1 / (1 + (distances / reach) ** 3), self._terms_at(settings)
        ridge = _RIDGE_PENALTY * np.diag(np.arange(terms.shape[1]) > count) + 1e-9 * np.eye(terms.shape[1])
        smoother = np.linalg.solve(terms.T * weights @ terms + ridge, terms.T * weights)
        self._coefficients: Floats = smoother @ values
        # Leave-one-out residuals give the error of a prediction, and leverage the fit's own share of that.
        leverage = np.einsum("ij,ji->i", terms, smoother)
        misses = (values - terms @ self._coefficients) / (1 - leverage[:, None]).clip(0.1)
        own_share = float(np.average(leverage, weights=weights))
        self.variances: Floats = own_share * np.average(np.square(misses), axis=0, weights=weights)

    def _terms_at(self, settings: Floats) -> Floats:
        scaled = (np.atleast_2d(settings) - self._centre) @ self._whitening
        rows, columns = np.triu_indices(scaled.shape[1])
        return np.column_stack([np.ones(len(scaled)), scaled, scaled[:, rows] * scaled[:, columns]])

    def __call__(self, settings: Floats) -> Floats:
        return self._terms_at(settings) @ self._coefficients

    def pass_through(self, settings: Floats, values: Floats) -> None:
        self._coefficients[0] += values - self(settings)[0]


@dataclass(frozen=True)
class PosteriorDensity:
    """The tallies' multinomial likelihood, times a standard normal prior on each setting.

    The surrogate gives the square root of each category's share. The cost of some settings is -2 × the
    logarithm of their density, which is the tallies' G statistic plus the sum of the settings' squares.
    """

    counts: Floats
    surrogate: Surrogate
    # The surrogate is as accurate as a sample of so many shots. The tallies cannot count for more than that.
    effective_shots: float

    def residuals(self, settings: Floats) -> Floats:
        """A row for each row of settings, whose squares add up to its cost."""
        shots = self.counts.sum()
        shares = np.square(self.surrogate(settings).clip(0)) + 1 / self.effective_shots
        expected = shots * shares / shares.sum(axis=1, keepdims=True)
        deviances = 2 * (rel_entr(self.counts, expected) - self.counts + expected)
        deviances /= 1 + shots / self.effective_shots
        signed_roots = np.sign(self.counts - expected) * np.sqrt(deviances.clip(0))
        return np.column_stack([signed_roots, np.atleast_2d(settings)])

    def cost(self, settings: Floats) -> Floats:
        return np.asarray(np.square(self.residuals(settings)).sum(axis=1))


class Posterior:
    """The likeliest settings given the tallies, which are the `mode`, and a `sample` of plausible ones."""

    def __init__(self, density: PosteriorDensity, tried: Floats, seed: int) -> None:
        self.density, self._random = density, np.random.default_rng([seed, len(tried)])
        starts = tried[density.cost(tried).argsort()[:_STARTS]]
        everything = np.full(tried.shape[1], True)
        self.mode = min((self._minimise(start, everything) for start in starts), key=density.cost)
        nudged = self.mode + 1e-4 * np.eye(len(self.mode))
        jacobian = (density.residuals(nudged) - density.residuals(self.mode)) / 1e-4
        self._precision = jacobian @ jacobian.T

    def _minimise(self, start: Floats, free: np.ndarray) -> Floats:
        """The settings that are not free stay at 0."""
        settings = np.zeros(len(start))

        def residuals(values: Floats) -> Floats:
            settings[free] = values
            return np.ravel(self.density.residuals(settings))

        if free.any():
            first = start[free].clip(-0.99 * FURTHEST, 0.99 * FURTHEST)
            settings[free] = least_squares(residuals, first, bounds=(-FURTHEST, FURTHEST), ftol=1e-5).x
        return settings

    @cached_property
    def sample(self) -> Floats:
        """Settings drawn from the posterior, by importance resampling from a wider Student's t."""
        centre, spread = self.mode, np.linalg.inv(self._precision)
        for _ in range(2):  # the second round is centred on what the first found
            proposal = multivariate_t(centre, 1.3 * spread, df=6, seed=self._random)
            drawn = proposal.rvs(_DRAWS).reshape(_DRAWS, -1)
            logs = -self.density.cost(drawn) / 2 - proposal.logpdf(drawn)
            logs[np.abs(drawn).max(axis=1) > FURTHEST] = -1e9
            # A few huge weights would stand for the whole, so they are truncated (Ionides's rule).
            weights = np.exp(logs - logs.max())
            weights = weights.clip(max=weights.mean() * np.sqrt(_DRAWS))
            kept: Floats = drawn[self._random.choice(_DRAWS, _DRAWS // 5, p=weights / weights.sum())]
            centre, spread = kept.mean(axis=0), 0.9 * np.atleast_2d(np.cov(kept.T)) + 0.1 * spread
        return kept

    @property
    def favours_a_change(self) -> bool:
        """Whether the Bayes factor, by Laplace's approximation, is against the file's own values."""
        gain = self.density.cost(np.zeros(len(self.mode))) - self.density.cost(self.mode)
        return bool(gain[0] > np.linalg.slogdet(self._precision)[1])

    def sparsest(self, allowance: float) -> Floats:
        """The mode, with every setting put back to 0 that can be for a rise in cost of `allowance`."""
        settings, most = self.mode, self.density.cost(self.mode) + allowance
        for index in np.argsort(np.abs(self.mode)):
            tried = self._minimise(settings, (settings != 0) & (np.arange(len(settings)) != index))
            settings = tried if self.density.cost(tried) <= most else settings
        return settings
