"""The range of the edge over builds, and which of the unknowns it comes from."""

import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from lightyear.analysis.as_built.builds import Builds, Shooting, on_every_core
from lightyear.analysis.as_built.drilling import Drilling
from lightyear.analysis.as_built.percentiles import true_percentiles
from lightyear.analysis.progress import Progress
from lightyear.analysis.results import Cause
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.tallies.categories import Categories
from lightyear.arrays import Floats
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.model import Board, Range
from lightyear.payout.game import expected_payout
from lightyear.payout.interval import TAIL, edge_interval, payout_variance
from lightyear.physics.choosing import make_engine, quickest_engine

RANGE_TAIL = 0.05
"""The share of builds beyond each end of a range."""

# All builds together get so many of the engine's steps, about three seconds of one core, within these limits.
STEPS = 18_000_000
_FEWEST_SHOTS, _MOST_SHOTS = 128, 4096
# So many more builds are exact but for their drilling, to tell its effect from that of the rest together.
_DRILLED_ONLY = 8


class _Edges(NamedTuple):
    """Each build's edge, or NaN if it has none; the variance of its luck; and all their shots together."""

    each: Floats
    noise: float
    pooled: ShotCounts


@dataclass(frozen=True)
class RolledBuilds:
    """They count slots and not prizes, so they serve every board with the same geometry."""

    builds: Builds
    counts: list[ShotCounts]
    drilled_only: list[ShotCounts]
    # Real shots on this very geometry.
    tallies: Categories | None

    def edge_range(self, board: Board, tail: float = RANGE_TAIL) -> Range | None:
        """None if more than `tail` of the builds have no edge, because none of their shots used a turn."""
        edges, noise, pooled = _edges(board, self.counts)
        known, edge, interval = edges[np.isfinite(edges)], pooled.edge(), pooled.interval()
        if edge is None or interval is None or len(known) < (1 - tail) * len(edges):
            return None
        low = high = mean = float(known.mean())
        if self.builds.unknowns or self.drilled_only:
            low, high = true_percentiles(known, noise, tail)
        # The mean has an error of its own. Its interval allows for a jackpot that no shot hit.
        error = _narrowed(edge, interval, tail)
        ends = mean - math.hypot(mean - low, edge - error[0]), mean + math.hypot(high - mean, error[1] - edge)
        # A fit knows nothing of each hole's own error, so many real shots can say more by themselves.
        if by_tallies := self._by_tallies(board, tail):
            ends = min(ends, by_tallies, key=lambda each: each[1] - each[0])
        return ends[0], min(ends[1], max(1.0, interval[1], float(known.max())))

    def _by_tallies(self, board: Board, tail: float) -> Range | None:
        if not (counts := self.tallies and self.tallies.by_outcome(board)):
            return None
        payout = expected_payout(board.rules, board.outcomes, counts)
        interval = edge_interval(board.rules, board.outcomes, counts, board.landing_outcomes)
        if payout is None or interval is None:
            return None
        return _narrowed(1 - payout / float(board.rules.stake), interval, tail)

    def causes(self, board: Board) -> tuple[Cause, ...]:
        """By regression on each setting and its square. Pratt's measure shares out the variance."""
        edges, noise, _ = _edges(board, self.counts)
        settings, edges = self.builds.settings[np.isfinite(edges)], edges[np.isfinite(edges)]
        settings, edges, count = settings - settings.mean(axis=0), edges - edges.mean(), len(edges)
        terms = np.column_stack([settings, settings**2 - settings.var(axis=0)])
        slopes = np.linalg.lstsq(terms, edges)[0]
        residual = float(np.square(edges - terms @ slopes).sum()) / (count - 1 - len(slopes))
        # Any term seems to explain one build's worth of the residual, by luck.
        shares = ((slopes * (edges @ terms) - residual) / count).reshape(2, -1).sum(axis=0)
        variances: dict[str, float] = defaultdict(float)
        for unknown, share in zip(self.builds.unknowns, shares.tolist(), strict=True):
            variances[unknown.kind] += share
        if self.drilled_only:
            # The residual also holds whatever a sum of parabolas cannot follow.
            alone, alone_noise, _ = _edges(board, self.drilled_only)
            variances["drilling"] = min(residual - noise, float(np.nanvar(alone, ddof=1)) - alone_noise)
        width = -2 * NormalDist().inv_cdf(RANGE_TAIL)
        return tuple(
            Cause(kind, round(100 * width * math.sqrt(max(0.0, variance)), 1))
            for kind, variance in sorted(variances.items(), key=lambda pair: -pair[1])
        )

    def chances_at(self, board: Board, low_edge: float) -> ShotCounts:
        """Shots that stand for a build with this low edge: those of the lowest builds whose mean it is."""
        edges = _edges(board, self.counts).each
        order = np.argsort(edges)[: np.isfinite(edges).sum()]
        means = np.cumsum(edges[order]) / np.arange(1, len(order) + 1)
        lowest = order[: 1 + np.abs(means - low_edge).argmin()]
        return ShotCounts.pooled(board, [self.counts[index] for index in lowest])


def _narrowed(edge: float, interval: Range, tail: float) -> Range:
    """A 95% interval, made to leave out `tail` at each end."""
    scale = NormalDist().inv_cdf(tail) / NormalDist().inv_cdf(TAIL)
    return edge + scale * (interval[0] - edge), edge + scale * (interval[1] - edge)


def _edges(board: Board, counts: list[ShotCounts]) -> _Edges:
    pooled = ShotCounts.pooled(board, counts)
    edges = np.array([each.paid_by(board).edge() for each in counts], float)
    variance = 0 if pooled.edge() is None else payout_variance(board.rules, board.outcomes, pooled.samples())
    return _Edges(edges, len(counts) * variance / float(board.rules.stake) ** 2, pooled)


def roll_builds(
    builds: Builds,
    shooting: Shooting,
    workers: int | None,
    progress: Progress,
    least_shots: int = 0,
    steps: int | None = None,
) -> RolledBuilds:
    """`least_shots`, and a budget of `steps` in place of the usual one, are for all of them together."""
    board, count = shooting.board, len(builds.settings)
    make_engine(quickest_engine(board), board, progress.compiling)
    boards = builds.of(board, builds.settings)
    if Drilling(board).moves_any:
        boards += builds.of(board, np.zeros((_DRILLED_ONLY, len(builds.unknowns))))
    cost = len(boards) * shooting.roll(board, _FEWEST_SHOTS, builds.seed).steps / _FEWEST_SHOTS
    affordable = int((STEPS if steps is None else steps) / cost)
    shots = max(_FEWEST_SHOTS, min(affordable, _MOST_SHOTS), least_shots // count)
    counts = on_every_core(
        lambda index: shooting.roll(boards[index], shots, builds.seed + 100 + index),
        range(len(boards)),
        workers,
        lambda done: progress.update("Trying the board as it may be built", done, len(boards)),
    )
    is_as_tallied = builds.tallied_geometry == geometry_of(board) and not shooting.strategy
    return RolledBuilds(builds, counts[:count], counts[count:], builds.tallies if is_as_tallied else None)
