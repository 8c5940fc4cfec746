"""Rolling a candidate board. One seed gives all candidates common random numbers, so they compare fairly."""

import numpy as np

from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.strategy import Strategy
from lightyear.board.model import Launcher, RollingBoard
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import Aim, LaunchSource, RandomLaunches


def roll_candidate(
    original: RollingBoard,
    strategy: Strategy | None,
    workers: int | None,
    candidate: RollingBoard,
    shots: int,
    seed: int,
) -> ShotCounts:
    """A player who aims keeps the `strategy` that was found on the `original` board."""
    source: LaunchSource = RandomLaunches(candidate.launcher, seed, scrambles=1)
    if strategy:
        aims = tuple(_rescaled(aim, original.launcher, candidate.launcher) for aim in strategy.distinct_aims)
        source = strategy._replace(distinct_aims=aims).launches(candidate, seed, scrambles=1)
    counts = ShotCounts(candidate, strategy)
    with open_batch(candidate, quickest_engine(candidate), shots, workers) as batch:
        counts.roll(batch, source, shots)
    return counts


def _rescaled(aim: Aim, old: Launcher, new: Launcher) -> Aim:
    """The aim that lies as far across the new launcher's ranges as this one does across the old's."""
    angle, speed = np.interp(aim.angle, old.angle, new.angle), np.interp(aim.speed, old.speed, new.speed)
    return Aim(float(angle), float(speed), aim.place)
