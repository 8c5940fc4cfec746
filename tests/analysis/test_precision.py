"""Evenly spread launches, and the interval that they earn. The benchmark measures coverage on real boards."""

import numpy as np
import pytest
from builders import build

import lightyear
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.physics import random_streams
from lightyear.physics.batch import Chunk
from lightyear.physics.course.tables import records
from lightyear.physics.endings import Landing
from lightyear.physics.launches import RandomLaunches
from lightyear.physics.random_streams import SCRAMBLES, RandomStream


@pytest.mark.parametrize("scrambles", [0, 1, SCRAMBLES])
def test_a_shot_does_not_depend_on_how_the_run_is_cut_up(scrambles):
    source, edge = RandomStream(3, scrambles), max(scrambles, 1) << 16
    parts = [source.shares(first, 50, for_line=True) for first in (edge - 70, edge - 20, edge + 30)]
    assert (np.concatenate(parts, axis=1) == source.shares(edge - 70, 150, for_line=True)).all()


def test_each_scramble_puts_one_shot_in_every_cell():
    angles, speeds = RandomStream(1, SCRAMBLES).shares(0, SCRAMBLES * 256, for_line=False)
    cells = (16 * (16 * angles).astype(int) + (16 * speeds).astype(int)).reshape(256, SCRAMBLES)
    assert (np.sort(cells, axis=0) == np.arange(256)[:, None]).all()


@pytest.mark.parametrize(
    ("kind", "narrowest", "widest"), [("smooth", 0, 0.4), ("chaotic", 0.9, 1.1), ("jackpot", 0.8, 1.1)]
)
def test_the_interval_narrows_only_where_that_is_earned_and_still_covers(
    kind, narrowest, widest, monkeypatch
):
    """Slots are discs in the square of launches, so the true edge follows from their areas."""
    monkeypatch.setattr(random_streams, "_POINTS_POWER", 8)
    rare = 0.01 if kind == "jackpot" else 0
    slots = [
        {"shape": "circle", "radius": 1, "at": [x, 50], "outcome": pay}
        for x, pay in ((0, 2), (9, 5000 * bool(rare)))
    ]
    board = build(launcher={"at": [0, 0], "angle": [0, 1], "speed": [0, 1]}, slots=slots)
    truth, covered, widths = 1 - np.pi * (2 * 0.3**2 + 5000 * rare**2), [], []
    for seed in range(120):
        intervals = []
        for scrambles in (SCRAMBLES, 0):
            source, counts = RandomLaunches(board.launcher, seed, scrambles), ShotCounts(board)
            launches = source.take(0, 4096)
            x, y = (
                launches[axis] * (1e5 if kind == "chaotic" else 1) * np.e ** (kind == "chaotic") % 1
                for axis in ("angle", "speed")
            )
            hits = (np.hypot(x - 0.4, y - 0.4) < 0.3) + 2 * (np.hypot(x - 0.9, y - 0.9) < rare)
            counts.add(Chunk(0, launches, records(Landing, 4096, slot=hits)), source)
            intervals.append(counts.interval())
        covered.append(intervals[0][0] <= truth <= intervals[0][1])
        widths.append(np.ptp(intervals, axis=1))
    assert np.mean(covered) >= 0.91
    assert narrowest < np.divide(*np.mean(widths, axis=0)) < widest


def test_a_tenth_of_a_point_takes_few_shots():
    result = lightyear.simulate(precision=0.001, engine="fast", seed=1)
    assert result.shots <= 175_000 and result.house_edge == pytest.approx(0.8066, abs=0.002)
