"""Builds: boards as they may really be made, each with its own settings of the unknowns and its drilling."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeVar

import numpy as np

from lightyear.analysis.as_built.drilling import Drilling
from lightyear.analysis.as_built.unknowns import Unknown, board_at, unknowns_of
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.strategy import Strategy
from lightyear.analysis.tallies.categories import Categories
from lightyear.arrays import Floats
from lightyear.board.model import Launcher, RollingBoard
from lightyear.physics import batch
from lightyear.physics.choosing import make_engine, quickest_engine
from lightyear.physics.launches import Aim, LaunchSource, RandomLaunches

BUILDS = 64

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Builds:
    """They are differences from a file, so they serve a tuned board as well."""

    unknowns: Sequence[Unknown]
    # A row for each build.
    settings: Floats
    seed: int
    # The real shots, if these are the builds that a fit left open, and `geometry_of` the fitted board.
    tallies: Categories | None = None
    tallied_geometry: object = None

    def representatives(self, count: int) -> Floats:
        """The settings of fewer builds, with the same means and covariances."""
        spread = np.atleast_2d(np.cov(self.settings.T, ddof=0)) if self.unknowns else np.eye(0)
        normals = even_normals(count, len(self.unknowns), self.seed)
        return np.asarray(self.settings.mean(axis=0) + normals @ np.linalg.cholesky(spread).T)

    def of(self, board: RollingBoard, settings: Floats) -> list[RollingBoard]:
        drilling, random = Drilling(board), np.random.default_rng([self.seed, len(settings)])
        return [drilling.drilled(board_at(board, self.unknowns, row), random) for row in settings]


def careful_builds(board: RollingBoard, seed: int) -> Builds:
    """As the board's `uncertainty` has them."""
    unknowns = [each for each in unknowns_of(board) if each.deviation]
    return Builds(unknowns, even_normals(BUILDS, len(unknowns), seed), seed)


def even_normals(rows: int, columns: int, seed: int) -> Floats:
    """A Latin hypercube with its columns made uncorrelated, so that few rows stand well for all."""
    random = np.random.default_rng([seed, rows])
    quantiles = [NormalDist().inv_cdf((row + 0.5) / rows) for row in range(rows)]
    normals = random.permuted(np.tile(quantiles, (columns, 1)), axis=1)
    return np.asarray(np.linalg.solve(np.linalg.cholesky(normals @ normals.T / rows), normals).T)


def on_every_core(
    job: Callable[[_Item], _Result],
    items: Sequence[_Item],
    workers: int | None,
    on_done: Callable[[int], None],
) -> list[_Result]:
    """For jobs that are each too short to share out. `on_done` is told how many are finished."""
    threads, results = ThreadPoolExecutor(workers or batch.available_cores()), []
    try:
        for result in threads.map(job, items):
            results.append(result)
            on_done(len(results))
    finally:
        threads.shutdown(cancel_futures=True)
    return results


@dataclass(frozen=True)
class Shooting:
    """Who shoots on the builds of a board. A player who aims keeps the `strategy` that was found for it."""

    board: RollingBoard
    strategy: Strategy | None = None

    def launches(self, build: RollingBoard, seed: int, scrambles: int = 0) -> LaunchSource:
        if not self.strategy:
            return RandomLaunches(build.launcher, seed, scrambles)
        old, new = self.board.launcher, build.launcher
        aims = tuple(_rescaled(aim, old, new) for aim in self.strategy.distinct_aims)
        return self.strategy._replace(distinct_aims=aims).launches(build, seed, scrambles)

    def roll(self, build: RollingBoard, shots: int, seed: int, scrambles: int = 0) -> ShotCounts:
        """On one core."""
        source, counts = self.launches(build, seed, scrambles), ShotCounts(build, self.strategy)
        launches = source.take(0, shots)
        landings = make_engine(quickest_engine(build), build).roll(launches)
        counts.add(batch.Chunk(0, launches, landings), source)
        return counts


def _rescaled(aim: Aim, old: Launcher, new: Launcher) -> Aim:
    """The aim that lies as far across the new launcher's ranges as this one does across the old's."""
    angle, speed = np.interp(aim.angle, old.angle, new.angle), np.interp(aim.speed, old.speed, new.speed)
    return Aim(float(angle), float(speed), aim.place)
