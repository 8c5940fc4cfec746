"""Marbles that a helper has already rolled. Where one lands does not depend on what it wins there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.analysis.as_built.study import BuildStudy
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.paths import trails_of
from lightyear.arrays import Floats
from lightyear.board.model import RollingBoard, Uncertainty
from lightyear.board.problems import Problem
from lightyear.physics.batch import Chunk
from lightyear.physics.choosing import make_engine, quickest_engine
from lightyear.physics.launches import Aim, LaunchSource, Wobble

_CHUNK, _REPLAYED = 2048, 65_536


@dataclass
class Shots:
    """The shots rolled so far from one source, and the paths of a few of them."""

    source: LaunchSource
    chunks: list[Chunk] = field(default_factory=list)
    paths: tuple[Floats, ...] = ()

    def replay(self, counts: ShotCounts) -> None:
        """Adds the shots so far to `counts`, which must be empty."""
        for start in range(0, len(self.chunks), _REPLAYED // _CHUNK):
            firsts, launches, landings = zip(*self.chunks[start : start + _REPLAYED // _CHUNK], strict=True)
            counts.add(Chunk(firsts[0], np.concatenate(launches), np.concatenate(landings)), self.source)

    def roll(self, counts: ShotCounts, shots: int) -> Iterator[None]:
        """Rolls until `counts` has `shots`, and yields wherever the job may be interrupted."""
        if counts.shots >= shots:
            return
        engine = make_engine(quickest_engine(counts.board), counts.board)
        while counts.shots < shots:
            launches = self.source.take(counts.shots, _CHUNK)
            self.chunks.append(Chunk(counts.shots, launches, engine.roll(launches)))
            counts.add(self.chunks[-1], self.source)
            if counts.shots < shots:
                yield None


def paths_of(board: RollingBoard, launches: LaunchSource, count: int) -> Iterator[Floats]:
    return (trail.points.astype(np.float32) for trail in trails_of(board, launches.take(0, count)))


@dataclass
class Rolled:
    casual: Shots | None = None
    marks: tuple[Problem, ...] = ()
    sample: StratifiedSample | None = None
    aimed: dict[tuple[Wobble, tuple[Aim, ...]], Shots] = field(default_factory=dict)
    # By the number of turns too, which their counts hold.
    builds: dict[tuple[Uncertainty, int], BuildStudy | None] = field(default_factory=dict)


@lru_cache(maxsize=3)  # each holds up to 40 MB
def rolled_on(_geometry: object) -> Rolled:
    return Rolled()
