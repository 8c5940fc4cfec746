"""The range against the best player, whose aims are found anew for each build.

A full search on every build would take minutes, so each gets a short one, by successive halving. That misses
some of the best aims. How much it misses is measured on the file's own board, where the full search has
been run, and is credited to the player on every build.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from lightyear.analysis.aiming.confidence_bounds import BoundedPlan
from lightyear.analysis.aiming.search import AimSearch, short_search
from lightyear.analysis.as_built.builds import Builds, Shooting, on_every_core
from lightyear.analysis.as_built.percentiles import true_percentiles
from lightyear.analysis.as_built.ranges import RANGE_TAIL
from lightyear.analysis.progress import Progress
from lightyear.analysis.results import BestPlayer
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.board.model import Board, Range, RollingBoard
from lightyear.helper_process import stop_if_replaced
from lightyear.payout.interval import payout_variance
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PATIENT_PLAYERS, WOBBLES

STEPS = 40_000_000
"""Of the engine, for all of the short searches together."""

_BUILDS, _CONTROLS = 20, 5
_FEWEST_SHOTS, _MOST_SHOTS = 2000, 40_000
_FRESH_SHARE = 0.3  # of those shots, for measuring the aims that the rest have found


@dataclass(frozen=True)
class AimedBuilds:
    """Fresh shots with the aims that each short search found: on the builds, and on the file's own board."""

    counts: list[ShotCounts]
    controls: list[ShotCounts]

    def edge_range(self, board: Board, best: BestPlayer) -> Range | None:
        """`best` is from the full search on `board`, which may have other prizes than were aimed for."""
        (edges, noise), (controls, _) = _edges(board, self.counts), _edges(board, self.controls)
        if best.house_edge is None or len(edges) < _BUILDS - 1 or len(controls) < 2:
            return None
        centre = edges.mean() - max(0.0, controls.mean() - best.house_edge)
        error = math.sqrt(edges.var(ddof=1) / len(edges) + controls.var(ddof=1) / len(controls))
        margin = -NormalDist().inv_cdf(RANGE_TAIL) * error
        low, high = np.hypot(np.subtract(true_percentiles(edges, noise, RANGE_TAIL), edges.mean()), margin)
        return float(centre - low), float(centre + high)


def _edges(board: Board, counts: list[ShotCounts]) -> tuple[np.ndarray, float]:
    """Of those that have one, and the mean variance of their luck."""
    known = [priced for each in counts if (priced := each.paid_by(board)).edge() is not None]
    variances = [payout_variance(board.rules, board.outcomes, each.samples()) for each in known]
    noise = sum(variances) / max(1, len(known)) / float(board.rules.stake) ** 2
    return np.array([each.edge() for each in known]), noise


def aim_on_builds(
    builds: Builds,
    search: AimSearch,
    best: BestPlayer | None,
    workers: int | None,
    progress: Progress,
    players: Collection[str] = tuple(WOBBLES),
) -> AimedBuilds:
    """Each search follows the hand that is `best` on the file's board, and serves all of `players`."""
    board, sample = search.board, search.sample
    player = best.player if best and best.player != "casual" else "expert"
    boards = [*builds.of(board, builds.representatives(_BUILDS)), *[board] * _CONTROLS]
    affordable = STEPS * sample.shots.sum() / sample.steps / len(boards)
    shots = int(min(max(affordable, _FEWEST_SHOTS), _MOST_SHOTS))
    counts = on_every_core(
        lambda index: _search_and_roll(boards[index], player, players, shots, builds.seed + 200 + index),
        range(len(boards)),
        workers,
        lambda done: progress.update("Aiming at the board as it may be built", done, len(boards)),
    )
    return AimedBuilds(counts[:_BUILDS], counts[_BUILDS:])


def _search_and_roll(
    build: RollingBoard, player: str, players: Collection[str], shots: int, seed: int
) -> ShotCounts:
    hand = WOBBLES[PATIENT_PLAYERS.get(player, player)]
    with open_batch(build, quickest_engine(build), shots, workers=1, after_chunk=stop_if_replaced) as batch:
        search = short_search(build, batch, hand, seed, int((1 - _FRESH_SHARE) * shots))
    plans = (BoundedPlan(build, search.smoothed(WOBBLES[name])) for name in players)
    is_patient = player in PATIENT_PLAYERS
    plan = max(plans, key=lambda each: (each.patient_plan or each).payout if is_patient else each.payout)
    strategy = (plan.patient_strategy() if is_patient else None) or plan.strategy
    return Shooting(build, strategy if strategy.aims else None).roll(build, int(_FRESH_SHARE * shots), seed)
