"""What the PDF learns by rolling marbles. The seed is fixed, so the same board gives the same pages."""

from typing import NamedTuple

import numpy as np

from lightyear.analysis.as_built.study import study_builds
from lightyear.analysis.night import Night, plan_night
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AsBuilt
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.stall import Stall
from lightyear.board.model import Board, can_roll
from lightyear.physics.batch import Chunk
from lightyear.physics.choosing import make_engine, under_laws_of
from lightyear.physics.launches import RandomLaunches

GAMES = 100

_SEED, _SHOTS, _HOPS_KEPT = 0, 5000, 0.999


class Forecast(NamedTuple):
    chances: dict[str, float]
    # As in the file, and at the low end of the range. Neither has the most of every prize.
    nights: list[Night | None]
    # In millimetres. One marble in a thousand hops higher.
    hop: float = 0
    as_built: AsBuilt | None = None


def forecast_of(board: Board, progress: Progress, stall: Stall | None = None) -> Forecast:
    """A real marble hops, so a flat board too is rolled in 3D. A report's `stall` saves rolling builds."""
    if not can_roll(board):
        chances = odds_by_area(board, None).probabilities
        return Forecast(chances, [plan_night(board, chances, GAMES)])
    solid, source = under_laws_of("3d", board), RandomLaunches(board.launcher, _SEED)
    launches, counts = source.take(0, _SHOTS), ShotCounts(solid)
    landings = make_engine("3d", solid, progress.compiling).roll(launches)
    counts.add(Chunk(0, launches, landings), source)
    hop = 1000 * float(np.quantile(landings["hop"], _HOPS_KEPT))
    if stall and stall.simulation and stall.as_built:
        return Forecast(stall.simulation.probabilities, [stall.physics, stall.low_build], hop, stall.as_built)
    samples, builds = [counts], study_builds(board, Request(seed=_SEED), progress)
    as_built = builds.result(board) if builds else None
    if builds and as_built:
        samples.append(builds.rolled.chances_at(board, as_built.casual[0]))
    nights = [plan_night(board, each.samples(), GAMES) for each in samples]
    return Forecast(counts.chances(), nights, hop, as_built)
