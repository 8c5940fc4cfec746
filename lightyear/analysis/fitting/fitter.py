"""Bayesian calibration of a board to real tallies, in waves as in history matching.

Each wave rolls some candidate boards, fits a surrogate to all that were rolled so far, and finds the
posterior, from which the next wave is drawn. The final board is then tested on fresh shots, and builds
drawn from the posterior give its edge's interval.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri
from scipy.stats import qmc

from lightyear.analysis.as_built.builds import BUILDS, Builds, Shooting, on_every_core
from lightyear.analysis.as_built.ranges import roll_builds
from lightyear.analysis.as_built.unknowns import Unknown, board_at, unknowns_of
from lightyear.analysis.changes import list_changes
from lightyear.analysis.fitting.posterior import Posterior, PosteriorDensity, Surrogate
from lightyear.analysis.fitting.priors import FURTHEST, priors_of
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import Agreement, Fitting
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.warnings import run_warnings
from lightyear.analysis.simulation import strategy_of
from lightyear.analysis.tallies import significance
from lightyear.analysis.tallies.categories import Categories, categories_of
from lightyear.analysis.tallies.reading import Tallies
from lightyear.arrays import Floats
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.loading import BoardFile
from lightyear.board.model import MISS, require_rolling
from lightyear.board.writing.rewriting import rewrite
from lightyear.files.errors import InputError
from lightyear.files.text import quoted
from lightyear.payout.interval import TAIL
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import make_engine, quickest_engine

NO_FIT_LEVEL = 0.01
"""A p-value after fitting, at or under which no plausible values are said to fit."""

# Each wave is spread somewhat wider than the posterior, so that the surrogate is good at its edges too.
_WAVES, _CANDIDATES_PER_UNKNOWN, _WIDENING = 4, 10, 1.3
# A candidate gets about four shots for each real one, or more if they are quick, within these limits. The
# first budget of engine steps is for those quick shots, and the second is never passed.
_FEWEST_SHOTS, _USUAL_SHOTS, _MOST_SHOTS = 1024, 4096, 16_384
_USUAL_STEPS, _MOST_STEPS = 80_000_000, 600_000_000
# A board that is tested against the tallies gets so many times a candidate's shots.
_CHECKING_FACTOR = 32
# A board with fewer changes is preferred if its cost is higher by no more than this.
_SPARSITY_ALLOWANCE = 1.0
_MOST_RESTARTS, _SMALL_REGION = 2, 0.3
# The user is told of a value that keeps this share of its prior's spread, and of two with this correlation.
_LEFT_OPEN, _TRADING_OFF = 0.75, 0.6
_MOST_DISAGREEMENTS = 8


class Fit(NamedTuple):
    fitting: Fitting
    file: BoardFile
    # What the tallies leave open, as differences from the fitted board.
    builds: Builds


def fit_board(
    file: BoardFile,
    tallies: Tallies,
    request: Request,
    vary: Iterable[str] | None = None,
    progress: Progress = SILENT,
) -> Fit:
    """`request` gives the player, the seed and the workers."""
    board, seed = require_rolling(file.checked_board()), request.seed
    unknowns, categories = priors_of(board, vary), categories_of(board, tallies)
    if np.count_nonzero(categories.members.any(axis=1)) < 2:
        raise InputError(
            "These tallies have only one kind of shot, so there is nothing to fit. Count the misses too."
        )
    make_engine(quickest_engine(board), board, progress.compiling)
    shooting = Shooting(board, strategy_of(board, request, progress))
    search = _Search(shooting, unknowns, categories, request, progress)
    before = search.check(np.zeros(len(unknowns)))
    after, posterior = before, search.solve()
    if posterior.favours_a_change or before.is_rejected:
        after, posterior = search.refine(posterior)
        for _ in range(_MOST_RESTARTS):
            if not after.is_rejected:
                break
            # One quadratic may not suit a rugged board everywhere, so start again near the best candidate.
            worst = after.g
            after, posterior = search.refine(search.solve(search.best_rolled()))
            if after.g > worst / 2:
                break
    fits, counts = after.p_value > NO_FIT_LEVEL, after.counts
    text = rewrite(file.text, counts.board, source_name=file.label) if fits else file.text
    disagreements = _disagreements(categories, after.simulated, by_slot=tallies.by_slot is not None)
    builds = Builds(unknowns, search.plausible_builds(posterior), seed, categories, geometry_of(board))
    varied = {each.kind for each in unknowns}
    fitting = Fitting(
        fits=fits,
        before=Agreement(before.p_value, before.counts.edge(), before.counts.interval()),
        after=Agreement(after.p_value, counts.edge(), search.interval(after, builds) if fits else None),
        changes=tuple(list_changes(board, counts.board)),
        left_open=tuple(_left_open(unknowns, posterior.sample)) if fits else (),
        disagreements=() if fits else tuple(disagreements),
        held_fixed=tuple(dict.fromkeys(each.kind for each in unknowns_of(board) if each.kind not in varied)),
        tallied=tallies.shots,
        player=request.player or "casual",
        seed=seed,
        board=file.with_text(text).checked_board(),
        text=text,
    ).with_warnings(run_warnings(counts, counts.statistics(), None))
    # The tallies of a player who aims say nothing by themselves of a casual player's edge.
    geometry = geometry_of(fitting.board) if fitting.player == "casual" else None
    builds = replace(builds, settings=builds.settings - after.settings, tallied_geometry=geometry)
    return Fit(fitting, file.with_text(text), builds)


class _Checked(NamedTuple):
    """Some settings, tested on many fresh shots. `simulated` counts those in the tallies' categories."""

    settings: Floats
    counts: ShotCounts
    simulated: Floats
    p_value: float
    g: float

    @property
    def is_rejected(self) -> bool:
        return self.p_value <= significance.SIGNIFICANCE_LEVEL

    @property
    def cost(self) -> float:
        return self.g + float(self.settings @ self.settings)


class _Search:
    def __init__(
        self,
        shooting: Shooting,
        unknowns: list[Unknown],
        categories: Categories,
        request: Request,
        progress: Progress,
    ) -> None:
        self._shooting, self._unknowns, self._categories = shooting, unknowns, categories
        self._seed, self._workers, self._progress = request.seed, request.workers, progress
        self._in_wave = _CANDIDATES_PER_UNKNOWN * len(unknowns)
        self._work = _WAVES * self._in_wave + 3 * _CHECKING_FACTOR
        steps = self._work * shooting.roll(shooting.board, 256, self._seed).steps / 256
        wanted = max(min(_USUAL_SHOTS, _USUAL_STEPS / steps), 4 * categories.counts.sum())
        self._shots = 2 ** round(math.log2(max(_FEWEST_SHOTS, min(wanted, _MOST_SHOTS, _MOST_STEPS / steps))))
        # The candidates' settings, a row for each, and their shots.
        self._tried, self._rolled, self._done = np.zeros((0, len(unknowns))), list[ShotCounts](), 0

    def _roll(self, wave: Floats) -> None:
        """One seed gives all candidates common random numbers, so that they compare fairly."""
        boards = [board_at(self._shooting.board, self._unknowns, settings) for settings in wave]
        roll = partial(self._shooting.roll, shots=self._shots, seed=self._seed, scrambles=1)
        self._rolled += on_every_core(roll, boards, self._workers, self._report)
        self._tried, self._done = np.concatenate([self._tried, wave]), self._done + len(wave)

    def _report(self, done_in_wave: int) -> None:
        self._progress.update("Fitting", self._done + done_in_wave, self._work)

    def _roots(self, counts: ShotCounts) -> Floats:
        """The square roots of the categories' shares."""
        return np.asarray(np.sqrt(self._categories.members @ counts.by_slot / max(1, counts.by_slot.sum())))

    def check(self, settings: Floats) -> _Checked:
        board = board_at(self._shooting.board, self._unknowns, settings)
        counts, shots = ShotCounts(board, self._shooting.strategy), _CHECKING_FACTOR * self._shots
        self._done += _CHECKING_FACTOR
        with open_batch(board, quickest_engine(board), shots, self._workers) as batch:
            counts.roll(batch, self._shooting.launches(board, self._seed + self._done, scrambles=1), shots)
        tallied, simulated, p_value = self._categories.counts, self._categories.members @ counts.by_slot, 0.0
        if simulated.any() and not _impossible(self._categories, simulated):
            p_value = significance.p_value_of_sample(tallied.tolist(), simulated.astype(int).tolist())
        return _Checked(settings, counts, simulated, p_value, self._g(simulated))

    def _g(self, simulated: Floats) -> float:
        """The tallies' G statistic. Each category gets half a shot more, so that none is impossible."""
        shares = (simulated + 0.5) / (simulated + 0.5).sum()
        return float(significance.g_statistic(self._categories.counts, shares))

    def best_rolled(self) -> Floats:
        g_values = [self._g(self._shots * roots * roots) for roots in map(self._roots, self._rolled)]
        return np.asarray(self._tried[(g_values + np.square(self._tried).sum(axis=1)).argmin()])

    def solve(self, near: Floats | None = None) -> Posterior:
        """Runs the waves, starting from the whole prior, or afresh in a small region `near` some settings."""
        count = len(self._unknowns)
        halton = qmc.Halton(count, seed=self._seed)
        centre, spread, focus = np.zeros(count), np.eye(count), None
        if near is not None:
            centre, spread, self._done = near, _SMALL_REGION**2 * spread, _CHECKING_FACTOR
            self._tried, self._rolled = self._tried[:0], []
        for _ in range(_WAVES):
            normals = _WIDENING * ndtri(halton.random(self._in_wave).clip(1e-6, 1 - 1e-6))
            wave = (centre + normals @ np.linalg.cholesky(spread).T).clip(-FURTHEST, FURTHEST)
            self._roll(wave)
            self._focus = focus = self._posterior(wave if focus is None else focus).sample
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
        roots = np.array([self._roots(counts) for counts in self._rolled])
        surrogate = Surrogate(self._tried, roots, focus)
        if through:
            surrogate.pass_through(through.settings, self._roots(through.counts))
        # The square root of a share of n shots has the variance 1 / 4n, so a variance implies a sample size.
        is_seen = roots.any(axis=0)
        variance = max(float(surrogate.variances[is_seen].mean()), 1e-12) if is_seen.any() else 0.25
        effective_shots = min(1 / (4 * variance), _CHECKING_FACTOR * self._shots)
        density = PosteriorDensity(self._categories.counts.astype(float), surrogate, effective_shots)
        return Posterior(density, self._tried, self._seed)

    def plausible_builds(self, posterior: Posterior) -> Floats:
        """Settings from the posterior, stratified by the return that they are likely to give."""
        found = [0 if (edge := counts.edge()) is None else 1 - edge for counts in self._rolled]
        returns = Surrogate(self._tried, np.arcsinh(found)[:, None], posterior.sample)
        ranked = posterior.sample[returns(posterior.sample)[:, 0].argsort()]
        return np.asarray(ranked[((np.arange(BUILDS) + 0.5) / BUILDS * len(ranked)).astype(int)])

    def interval(self, fitted: _Checked, builds: Builds) -> tuple[float, float] | None:
        """The edge's 95% credible interval."""
        rolled = roll_builds(builds, self._shooting, self._workers, self._progress)
        ends, edge = rolled.edge_range(self._shooting.board, TAIL), fitted.counts.edge()
        return (min(ends[0], edge), max(ends[1], edge)) if ends and edge is not None else None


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
        sample = simulated.astype(int).tolist()
        indexes += significance.bonferroni_rejections(counts.tolist(), sample, is_sample=True)
    if not indexes:
        yield "No single count is further off than luck could explain, but together they are."
    for index in list(dict.fromkeys(indexes))[:_MOST_DISAGREEMENTS]:
        name, expected = categories.names[index], simulated[index] / max(simulated.sum(), 1) * counts.sum()
        name = name.capitalize() if by_slot and name != MISS else quoted(name)
        about = f"{expected:,.{int(expected < 10)}f}"
        yield f"{name} has {counts[index]:,} in the tallies, but the nearest board gives about {about}."
