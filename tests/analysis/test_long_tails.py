"""Nights in which a rare, huge total stands beside small ones."""

import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from night_trials import board_of, night_trial
from scipy.stats import binom

from lightyear.analysis.night import plan_night
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.par_sheet import par_sheet
from lightyear.files.errors import InputError
from lightyear.payout.distribution import Distribution
from lightyear.payout.night import Games


def boosted(stake, turns, times, prize=0.25):
    return board_of(
        {"stake": stake, "turns": turns}, {"small": {"prize": prize}, "boost": {"multiply": times}}
    )


def by_convolution(turns, times, boost, games, top):
    """The chance that a night pays each number of quarters below `top`, which larger totals cannot affect."""
    one = np.zeros(top)
    one[0] = 1
    for _ in range(turns):
        one, before = (0.7 - boost) * one, one
        one[1:] += 0.3 * before[:-1]
        one[::times] += boost * before[: len(one[::times])]
    night, spectrum = np.eye(1, top)[0], np.fft.rfft(one, 2 * top)
    for _ in range(games):
        night = np.fft.irfft(np.fft.rfft(night, 2 * top) * spectrum)[:top]
    return night.cumsum()


@pytest.mark.parametrize(("stake", "turns", "times", "boost"), [(6, 12, 10, 0.03), (2, 13, 3, 0.05)])
def test_a_long_tail_leaves_the_usual_nights_sharp(stake, turns, times, boost):
    chances = {"small": 0.3, "boost": boost, "miss": 0.7 - boost}
    night = plan_night(boosted(stake, turns, times), chances, 100)
    at_most = by_convolution(turns, times, boost, 100, 2**14)
    least, most = night.loss_probability_bounds
    assert least <= 1 - at_most[400 * stake] <= most < least + 0.005 and not night.is_too_rough
    for percent in (5, 50, 95):
        paid = np.searchsorted(at_most, 1 - percent / 100) / 4
        assert night.percentiles[str(percent)] == pytest.approx(100 * stake - paid, abs=1)
    assert max(bar.probability for bar in night.distribution) < 0.35


def test_the_par_sheets_bands_keep_their_scale():
    sheet = par_sheet(boosted(6, 12, 10), {"small": 0.3, "boost": 0.02, "miss": 0.68})
    paid = np.searchsorted(by_convolution(12, 10, 0.02, 100, 2**14), [0.025, 0.975]) / 4
    assert sheet.bands[100] == pytest.approx(paid / 600, rel=0.005)


@pytest.mark.parametrize("games", [1, 4])
def test_the_bounds_hold_a_short_night_with_huge_totals_both_ways(games):
    chances = {"-7e30": 0.03, "-1e12": 0.1, "0": 0.4, "1": 0.3, "2.01": 0.15, "1e12": 0.015, "3e25": 0.005}
    nights = {(0, 0): 1.0}
    for _ in range(games):
        nights, before = Counter(), nights
        for (behind, deepest), reach in before.items():
            for payout, chance in chances.items():
                after = behind + Fraction(payout) - 1
                nights[after, max(deepest, after)] += reach * chance
    found = Games(
        Distribution(tuple(map(Decimal, chances)), tuple(chances.values()), None), Decimal(1), games
    )
    for part, estimate in enumerate((found.players_gain(), found.deepest_loss(0.99))):
        for amount in (0, 0.5, 1.5, 5e11, 1.5e12):
            least, most = estimate.chance_bounds(amount)
            true = sum(chance for key, chance in nights.items() if key[part] > amount)
            assert least - 1e-12 <= true <= most + 1e-12
    assert np.ptp(found.players_gain().chance_bounds(0)) < 0.005


def test_a_games_own_coarse_grid_widens_the_bounds():
    # A true payout of 1 or 3, shared out on a grid of 4.
    rounded = Distribution((Decimal(0), Decimal(4)), (0.5, 0.5), Decimal(4), 16.0)
    gain = Games(rounded, Decimal("2.2"), 100).players_gain()
    least, most = gain.chance_bounds(0)
    assert least <= binom.sf(60, 100, 0.5) <= most and not gain.is_sharp(0.5, gain.likely.quantile(0.5), 20)


@pytest.mark.parametrize("seed", [1, 3, 9, 10])
def test_generated_nights_match_sampled_ones(seed):
    passed, words = night_trial(seed, 200_000)
    assert passed, words


@pytest.mark.parametrize(("times", "prize"), [(2000, 1), (50, 1), (50, -1), (37, 1)])
def test_totals_whose_squares_would_overflow_are_refused(times, prize):
    with pytest.raises(InputError, match=r"10\^154"):
        board_of({"stake": 2, "turns": 100}, {"a": {"prize": prize, "multiply": times}})


def test_the_largest_totals_that_fit_still_have_figures():
    odds = odds_by_area(board_of({"stake": 2, "turns": 100}, {"a": {"prize": 1, "multiply": 36}}))
    assert odds.expected_payout == pytest.approx(((1 + 35 * odds.probabilities["a"]) ** 100 - 1) / 35)
    assert math.isfinite(odds.standard_deviation)


def test_a_huge_multiplier_with_nothing_to_multiply_pays_nothing():
    night = plan_night(board_of({"stake": 2, "turns": 100}, {"a": {"multiply": 1e9}}), {"a": 1, "miss": 1}, 5)
    assert (night.expected_profit, night.standard_deviation) == (10, 0)
