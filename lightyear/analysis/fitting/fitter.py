"""Bayesian calibration of a board to real tallies, in waves as in history matching.

Each wave rolls some candidate boards, fits a surrogate to all that were rolled so far, and finds the
posterior, from which the next wave is drawn. The final board is then tested on fresh shots.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from scipy.special import ndtri
from scipy.stats import qmc

from lightyear.analysis.fitting.candidates import roll_candidate
from lightyear.analysis.fitting.posterior import Posterior, PosteriorDensity, Surrogate
from lightyear.analysis.fitting.unknowns import FURTHEST, Unknown, board_at, unknowns_of
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import Agreement, Fitting
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.warnings import run_warnings
from lightyear.analysis.simulation import strategy_of
from lightyear.analysis.tallies.categories import Categories, categories_of
from lightyear.analysis.tallies.reading import Tallies
from lightyear.analysis.tallies.significance import (
    SIGNIFICANCE_LEVEL,
    bonferroni_rejections,
    g_statistic,
    p_value_of_sample,
)
from lightyear.analysis.tuning.changes import list_changes
from lightyear.arrays import Floats
from lightyear.board.loading import BoardFile
from lightyear.board.model import MISS, RollingBoard, require_rolling
from lightyear.board.writing.rewriting import rewrite
from lightyear.files.errors import InputError
from lightyear.files.text import quoted
from lightyear.physics.choosing import make_engine, quickest_engine

NO_FIT_LEVEL = 0.01
"""A p-value after fitting, at or under which no plausible values are said to fit."""

# Each wave is spread somewhat wider than the posterior, so that the surrogate is good at its edges too.
_WAVES, _CANDIDATES_PER_UNKNOWN, _WIDENING = 4, 10, 1.3
# A candidate gets about four shots for each real one, within these limits and a budget of engine steps.
_FEWEST_SHOTS, _USUAL_SHOTS, _MOST_SHOTS, _MOST_STEPS = 1024, 4096, 16_384, 600_000_000
# A board that is tested against the tallies gets so many times a candidate's shots.
_CHECKING_FACTOR = 32
# A board with fewer changes is preferred if its cost is higher by no more than this.
_SPARSITY_ALLOWANCE = 1.0
_MOST_RESTARTS, _SMALL_REGION = 2, 0.3
# The user is told of a value that keeps this share of its prior's spread, and of two with this correlation.
_LEFT_OPEN, _TRADING_OFF = 0.75, 0.6
_MOST_DISAGREEMENTS = 8


def fit_board(
    file: BoardFile,
    tallies: Tallies,
    request: Request,
    vary: Iterable[str] | None = None,
    progress: Progress = SILENT,
) -> Fitting:
    """`request` gives the player, the seed and the workers."""
    board, seed = require_rolling(file.checked_board()), request.seed
    unknowns, categories = unknowns_of(board, vary), categories_of(board, tallies)
    if np.count_nonzero(categories.members.any(axis=1)) < 2:
        raise InputError(
            "These tallies have only one kind of shot, so there is nothing to fit. Count the misses too."
        )
    make_engine(quickest_engine(board), board, progress.compiling)
    strategy = strategy_of(board, request, progress)
    roll = partial(roll_candidate, board, strategy, request.workers)
    search = _Search(board, unknowns, categories, roll, seed, progress)
    before = search.check(np.zeros(len(unknowns)))
    posterior = search.solve()
    after = before
    if posterior.favours_a_change or before.p_value <= SIGNIFICANCE_LEVEL:
        after, posterior = search.refine(posterior)
        for _ in range(_MOST_RESTARTS):
            if after.p_value > SIGNIFICANCE_LEVEL:
                break
            # One quadratic may not suit a rugged board everywhere, so start again near the best candidate.
            worst = after.g
            after, posterior = search.refine(search.solve(search.best_rolled()))
            if after.g > worst / 2:
                break
    fits = after.p_value > NO_FIT_LEVEL
    text = rewrite(file.text, after.counts.board, source_name=file.label) if fits else file.text
    counts = after.counts
    disagreements = _disagreements(categories, after.simulated, by_slot=tallies.by_slot is not None)
    return Fitting(
        fits=fits,
        before=Agreement(before.p_value, before.counts.edge(), before.counts.interval()),
        after=Agreement(after.p_value, counts.edge(), search.interval(after, posterior) if fits else None),
        changes=tuple(list_changes(board, after.counts.board)),
        left_open=tuple(_left_open(unknowns, posterior.sample)) if fits else (),
        disagreements=() if fits else tuple(disagreements),
        tallied=tallies.shots,
        player=request.player or "casual",
        seed=seed,
        board=file.with_text(text).checked_board(),
        text=text,
    ).with_warnings(run_warnings(counts, counts.statistics(), None))


@dataclass(frozen=True)
class _Checked:
    """Some settings, tested on many fresh shots. `simulated` counts those in the tallies' categories."""

    settings: Floats
    counts: ShotCounts
    simulated: Floats
    p_value: float
    g: float

    @property
    def cost(self) -> float:
        return self.g + float(self.settings @ self.settings)


class _Search:
    def __init__(
        self,
        board: RollingBoard,
        unknowns: list[Unknown],
        categories: Categories,
        roll: Callable[[RollingBoard, int, int], ShotCounts],
        seed: int,
        progress: Progress,
    ) -> None:
        self._board, self._unknowns, self._categories = board, unknowns, categories
        self._roll_board, self._seed, self._progress = roll, seed, progress
        self._in_wave = _CANDIDATES_PER_UNKNOWN * len(unknowns)
        self._work = _WAVES * self._in_wave + 3 * _CHECKING_FACTOR
        steps = roll(board, 256, seed).steps / 256
        wanted = min(max(_USUAL_SHOTS, 4 * categories.counts.sum()), _MOST_SHOTS)
        affordable = _MOST_STEPS / steps / self._work
        self._shots = 2 ** round(math.log2(max(_FEWEST_SHOTS, min(wanted, affordable))))
        self._tried, self._done = np.zeros((0, len(unknowns))), 0
        # For each candidate, the square roots of its categories' shares, and its return to player.
        self._roots: list[Floats] = []
        self._returns: list[float] = []

    def _roll(self, settings: Floats, factor: int, seed: int) -> tuple[ShotCounts, Floats]:
        self._progress.update("Fitting", self._done, self._work)
        counts = self._roll_board(board_at(self._board, self._unknowns, settings), factor * self._shots, seed)
        self._done += factor
        by_slot = counts.by_slot
        return counts, self._categories.members @ by_slot

    def check(self, settings: Floats) -> _Checked:
        counts, simulated = self._roll(settings, _CHECKING_FACTOR, self._seed + 1 + self._done)
        p_value = 0.0
        if simulated.any() and not _impossible(self._categories, simulated):
            p_value = p_value_of_sample(self._categories.counts.tolist(), simulated.astype(int).tolist())
        return _Checked(settings, counts, simulated, p_value, self._g(simulated))

    def _g(self, simulated: Floats) -> float:
        """The tallies' G statistic. Each category gets half a shot more, so that none is impossible."""
        return float(g_statistic(self._categories.counts, (simulated + 0.5) / (simulated + 0.5).sum()))

    def best_rolled(self) -> Floats:
        g_values = [self._g(self._shots * roots * roots) for roots in self._roots]
        return np.asarray(self._tried[(g_values + np.square(self._tried).sum(axis=1)).argmin()])

    def solve(self, near: Floats | None = None) -> Posterior:
        """Runs the waves, starting from the whole prior, or afresh in a small region `near` some settings."""
        count = len(self._unknowns)
        halton = qmc.Halton(count, seed=self._seed)
        centre, spread, focus = np.zeros(count), np.eye(count), None
        if near is not None:
            centre, spread, self._done = near, _SMALL_REGION**2 * spread, _CHECKING_FACTOR
            self._tried, self._roots, self._returns = self._tried[:0], [], []
        for _ in range(_WAVES):
            normals = _WIDENING * ndtri(halton.random(self._in_wave).clip(1e-6, 1 - 1e-6))
            wave = (centre + normals @ np.linalg.cholesky(spread).T).clip(-FURTHEST, FURTHEST)
            for settings in wave:
                counts, simulated = self._roll(settings, 1, self._seed)
                edge = counts.edge()
                self._roots.append(np.sqrt(simulated / max(1, counts.by_slot.sum())))
                self._returns.append(math.nan if edge is None else 1 - edge)
            self._tried = np.concatenate([self._tried, wave])
            posterior = self._posterior(wave if focus is None else focus)
            self._focus = focus = posterior.sample
            centre, spread = focus.mean(axis=0), np.atleast_2d(np.cov(focus.T)) + 1e-4 * np.eye(count)
        return self._posterior(self._focus)

    def refine(self, posterior: Posterior) -> tuple[_Checked, Posterior]:
        """Corrects the surrogate at the mode with many shots, and then undoes changes that gain little."""
        best = self.check(posterior.mode)
        posterior = self._posterior(self._focus, best)
        sparsest = self.check(posterior.sparsest(_SPARSITY_ALLOWANCE))
        # Undoing changes can lead to where the surrogate is less accurate, so the fresh shots decide.
        return sparsest if sparsest.cost <= best.cost + _SPARSITY_ALLOWANCE else best, posterior

    def _posterior(self, focus: Floats, through: _Checked | None = None) -> Posterior:
        roots = np.array(self._roots)
        surrogate = Surrogate(self._tried, roots, focus)
        if through:
            surrogate.pass_through(
                through.settings, np.sqrt(through.simulated / max(1, through.counts.by_slot.sum()))
            )
        # The square root of a share of n shots has the variance 1 / 4n, so a variance implies a sample size.
        is_seen = roots.any(axis=0)
        variance = max(float(surrogate.variances[is_seen].mean()), 1e-12) if is_seen.any() else 0.25
        effective_shots = min(1 / (4 * variance), _CHECKING_FACTOR * self._shots)
        density = PosteriorDensity(self._categories.counts.astype(float), surrogate, effective_shots)
        return Posterior(density, self._tried, self._seed)

    def interval(self, fitted: _Checked, posterior: Posterior) -> tuple[float, float] | None:
        """The edge's 95% credible interval, widened by the errors of the surrogate and of the last shots."""
        edge, own, returns = fitted.counts.edge(), fitted.counts.interval(), np.array(self._returns)
        known = np.isfinite(returns)
        if edge is None or own is None or known.sum() < self._in_wave:
            return None
        surrogate = Surrogate(self._tried[known], _stabilised(returns[known, None]), posterior.sample)
        found = surrogate(posterior.sample)[:, 0]
        found += np.random.default_rng(self._seed).normal(0, np.sqrt(2 * surrogate.variances[0]), len(found))
        # Where the surrogate misses the fitted board's own return, it may be as far off for the others.
        miss = (_stabilised(np.array(1 - edge)) - surrogate(fitted.settings)).item()
        roots = np.sinh(np.quantile(found, [0.975, 0.025]) + np.array([max(miss, 0), min(miss, 0)]))
        low, high = 1 - np.sign(roots) * roots * roots
        return (
            edge - math.hypot(max(0, edge - low), edge - own[0]),
            edge + math.hypot(max(0, high - edge), own[1] - edge),
        )


def _stabilised(returns: Floats) -> Floats:
    """A scale that suits a quadratic: the square root of a small return, and the logarithm of a large one."""
    return np.asarray(np.arcsinh(np.sign(returns) * np.sqrt(np.abs(returns))))


def _left_open(unknowns: list[Unknown], plausible: Floats) -> Iterator[str]:
    if vague := [unknowns[index].words for index in np.flatnonzero(plausible.std(axis=0) > _LEFT_OPEN)]:
        listed = f"{', '.join(vague[:-1])} or {vague[-1]}" if vague[1:] else vague[0]
        yield f"The tallies say little about {listed}."
    correlations = np.atleast_2d(np.corrcoef(plausible.T))
    for first, second in combinations(range(len(unknowns)), 2):
        if abs(correlations[first, second]) > _TRADING_OFF:
            yield (
                f"They cannot tell {unknowns[first].words} from {unknowns[second].words}: a change in one "
                "can be made up for by the other."
            )


def _impossible(categories: Categories, simulated: Floats) -> list[int]:
    """The categories that were tallied but have no slot, or all of them if no simulated shot was in any."""
    is_ruled_out = ~categories.members.any(axis=1) | (not simulated.any())
    return [int(index) for index in np.flatnonzero(categories.counts * is_ruled_out)]


def _disagreements(categories: Categories, simulated: Floats, *, by_slot: bool) -> Iterator[str]:
    counts, indexes = categories.counts, _impossible(categories, simulated)
    if simulated.any():
        indexes += bonferroni_rejections(counts.tolist(), simulated.astype(int).tolist(), is_sample=True)
    if not indexes:
        yield "No single count is further off than luck could explain, but together they are."
    for index in list(dict.fromkeys(indexes))[:_MOST_DISAGREEMENTS]:
        name, expected = categories.names[index], simulated[index] / max(simulated.sum(), 1) * counts.sum()
        name = name.capitalize() if by_slot and name != MISS else quoted(name)
        about = f"{expected:,.{int(expected < 10)}f}"
        yield f"{name} has {counts[index]:,} in the tallies, but the nearest board gives about {about}."
