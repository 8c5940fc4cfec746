"""What `lightyear-casino` promises. Each chance must clear its limit with the whole of its interval."""

import numpy as np
import pytest

import lightyear
from lightyear.analysis.aiming.search import AimSearch
from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.analysis.checking.review import review_board
from lightyear.board.geometry.layout import lay_out
from lightyear.payout.interval import share_interval
from lightyear.payout.rules import outcomes_by_slot, sequel_of
from lightyear.physics.batch import open_batch
from lightyear.physics.launches import WOBBLES

CASINO = lightyear.load_board("lightyear-casino")
OUTCOMES = {outcome.name: outcome for outcome in CASINO.outcomes}
SHOTS = 100_000


@pytest.fixture(scope="module")
def casual():
    return lightyear.simulate(CASINO, shots=SHOTS, seed=1, workers=1)


@pytest.fixture(scope="module")
def skill():
    return lightyear.skill(CASINO, shots=SHOTS // 2, seed=1, workers=1)


def test_the_wheel_stake_and_turns_are_the_originals():
    original = lightyear.load_board("lightyear")
    casino_wheel, original_wheel = (
        [(slot.figure.model_dump(), slot.at, slot.rotate) for slot in lay_out(board).slots]
        for board in (CASINO, original)
    )
    assert len(casino_wheel) == 15
    assert casino_wheel == original_wheel
    assert CASINO.rules == original.rules


def test_red_ends_the_game_and_the_jackpot_pays_double():
    assert {"red", "jackpot"} <= set(CASINO.slot_outcomes)
    assert (OUTCOMES["red"].prize, OUTCOMES["red"].then) == (0, "game_over")
    others = [outcome.prize for name, outcome in OUTCOMES.items() if name != "jackpot"]
    assert OUTCOMES["jackpot"].prize >= 2 * max(others)


def test_it_is_3d_with_real_materials_and_a_lid(casual):
    assert (CASINO.physics, casual.engine) == ("3d", "3d")
    assert all(part.restitution <= 0.8 for part in (CASINO.table, *CASINO.obstacles))
    assert CASINO.table.lid
    assert not casual.warnings


def test_check_finds_nothing():
    review = review_board("lightyear-casino")
    assert (review.errors, review.warnings) == ((), ())


def test_the_house_keeps_at_most_40_percent_from_a_casual_player(casual):
    low, high = casual.house_edge_interval
    assert 0.02 <= low < high <= 0.40


def test_a_casual_player_comes_out_ahead_in_15_percent_of_games(casual):
    # Games are made of the same shots, so there are this many independent ones.
    games = int(SHOTS / casual.shots_per_game)
    assert share_interval(round(casual.win_probability * games), games)[0] >= 0.15


def test_casual_shots_reach_every_slot_and_a_quarter_find_one(casual):
    assert share_interval(min(casual.slot_counts), SHOTS)[0] >= 0.001
    assert share_interval(sum(casual.slot_counts), SHOTS)[0] >= 0.25


def test_the_search_settles_and_finds_no_loophole(skill):
    """An unsettled search and a loophole are each a warning."""
    assert skill.safe
    assert not skill.warnings


@pytest.mark.parametrize("player", WOBBLES)
def test_the_house_keeps_2_percent_from_a_player_who_aims(skill, player):
    missed_by_search = 0.04
    assert skill.players[player].house_edge_interval[0] >= 0.02 + missed_by_search


def test_an_expert_wins_little_more_than_a_casual_player(skill, casual):
    assert skill.players["expert"].expected_payout / casual.expected_payout < 1.2


def test_no_expert_aim_wins_even_with_endless_free_retries():
    """The search leaves out aims that rarely use a turn. The best of noisy figures errs high, too."""
    with open_batch(CASINO, "3d", 3 * SHOTS, workers=1) as batch:
        smoothed = AimSearch(CASINO, StratifiedSample(CASINO, batch, 1, 3 * SHOTS)).smoothed(
            WOBBLES["expert"], 4
        )
    effects = [(each.prize, *sequel_of(each)[:2]) for each in outcomes_by_slot(CASINO)]
    prize, uses, goes_on = smoothed.means(np.array(effects, float).T)
    payout = 0.0
    for _ in range(CASINO.rules.turns):
        payout = np.max((prize + goes_on * payout) / uses)
    assert payout <= 0.98 * float(CASINO.rules.stake)
