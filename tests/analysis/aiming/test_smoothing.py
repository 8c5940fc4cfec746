"""A smoothed sample's errors against the scatter of many samples."""

import numpy as np
import pytest

import lightyear
from lightyear.analysis.aiming.search import AimSearch
from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.physics.course.tables import records
from lightyear.physics.endings import Landing
from lightyear.physics.launches import WOBBLES


class Dice:
    """In place of a batch: every ending is as likely, whatever the launch."""

    def __init__(self, endings):
        self.endings, self.chance = endings, np.random.default_rng(1)

    def landings(self, launches):
        return records(Landing, len(launches), slot=self.chance.integers(self.endings, size=len(launches)))


def test_the_slots_bounds_add_up_to_the_variance_of_a_fair_gain():
    board = lightyear.load_board("plinko")
    gains = np.array([-3, -2, -1, -1, -1, 0, 0, 1, 2, 5])
    dice, means = Dice(len(gains)), []
    for seed in range(150):
        smoothed = AimSearch(board, StratifiedSample(board, dice, seed, 3000)).smoothed(WOBBLES["expert"])
        means.append(smoothed.means(gains[None])[0])
    bound = np.square(gains) @ smoothed.uncertainty(np.eye(len(gains)))[1]
    scatter = np.var(means, axis=0, ddof=1)
    assert np.median(bound / scatter) == pytest.approx(1, rel=0.1)


@pytest.mark.parametrize("every", [1, 2, 997])
def test_added_shots_divide_each_chosen_variance_by_the_factor_and_no_more(every):
    board = lightyear.load_board()
    sample = StratifiedSample(board, Dice(1), 1, 30_000)
    smoothed = AimSearch(board, sample).smoothed(WOBBLES["expert"])
    miss_or_not = np.eye(len(board.landing_outcomes))[:1]
    (before,) = smoothed.uncertainty(miss_or_not).mean_squares
    chosen = np.arange(len(before)) % every == 0
    sample.add(Dice(1), smoothed.shots_to_add(chosen, 4))
    (after,) = smoothed.uncertainty(miss_or_not).mean_squares
    assert np.percentile((before / after)[chosen], [1, 50]) == pytest.approx(4, rel=0.15)
