import math
import random
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from lightyear.board.model import Outcome, Rules
from lightyear.payout import distribution
from lightyear.payout.game import game_statistics, payout_distribution

NEXT, RETRY, OVER = "next_turn", "retry", "game_over"


def make_game(stake, turns, *rows):
    outcomes = [Outcome(name=str(index), prize=row[0], then=row[1]) for index, row in enumerate(rows)]
    return Rules(stake=stake, turns=turns), outcomes, {str(index): row[2] for index, row in enumerate(rows)}


def play_every_game(rules, outcomes, chances):
    """Shot by shot in fractions, until next to no games are left. Gives the totals and the mean shots."""
    ended, playing, shots = defaultdict(Fraction), {(0, Decimal(0)): Fraction(1)}, Fraction(0)
    while (left := sum(playing.values())) > 1e-14:
        shots += left
        after = defaultdict(Fraction)
        for (turn, total), reach in playing.items():
            for outcome in outcomes:
                if chance := chances[turn].get(outcome.name):
                    next_turn = turn + (outcome.then == NEXT)
                    if outcome.then == OVER or next_turn == rules.turns:
                        ended[total + outcome.prize] += reach * chance
                    else:
                        after[next_turn, total + outcome.prize] += reach * chance
        playing = after
    return {total: float(chance) for total, chance in ended.items()}, float(shots)


def random_game(seed):
    chooser = random.Random(seed)
    prizes = ["0", "0", "0.1", "0.2", "0.3", "-0.1", "1", "-2", "2.55", "1000000", "-1000000", "1e19"]
    thens = [NEXT, *chooser.choices([NEXT, OVER], k=chooser.randint(0, 3)), *[RETRY] * chooser.randint(0, 2)]
    outcomes = [
        Outcome(name=str(index), prize=chooser.choice(prizes), then=then) for index, then in enumerate(thens)
    ]
    rules = Rules(stake=chooser.choice(["0.05", "0.3", "1", "2"]), turns=chooser.randint(1, 4))

    def draw_chances():
        weights = [chooser.randint(0, 2) * (1 if then == RETRY else 50) for then in thens]
        weights[0] += 50
        return {str(index): Fraction(weight, sum(weights)) for index, weight in enumerate(weights)}

    by_turn = [draw_chances() for _ in range(rules.turns)] if seed % 2 else [draw_chances()] * rules.turns
    return rules, outcomes, by_turn


def mean_and_spread(totals, chances):
    totals = np.array(list(totals), float)
    chances = np.array(list(chances))
    mean = totals @ chances
    return mean, math.sqrt((totals - mean) ** 2 @ chances)


@pytest.mark.parametrize("seed", range(60))
def test_random_games_agree_with_playing_every_game(seed):
    rules, outcomes, exact_chances = random_game(seed)
    expected, shots = play_every_game(rules, outcomes, exact_chances)
    chances = [{name: float(chance) for name, chance in turn.items()} for turn in exact_chances]

    found = payout_distribution(rules, outcomes, chances)
    assert found.grid is None
    assert list(found.totals) == sorted(set(found.totals))
    by_total = defaultdict(float, zip(found.totals, found.chances, strict=True))
    assert max(abs(by_total[total] - expected.get(total, 0)) for total in {*expected, *by_total}) < 1e-12

    statistics = game_statistics(rules, outcomes, chances)
    mean, spread = mean_and_spread(expected, expected.values())
    scale = 1e-9 * (abs(mean) + spread)
    assert statistics.expected_payout == pytest.approx(mean, abs=scale)
    assert statistics.standard_deviation == pytest.approx(spread, abs=1e3 * scale)
    assert statistics.shots_per_game == pytest.approx(shots)
    wins = sum(chance for total, chance in expected.items() if total > rules.stake)
    assert (statistics.win_probability, statistics.grid) == (pytest.approx(wins, abs=1e-12), None)


@pytest.mark.parametrize("prize", [1, -1])
def test_long_runs_of_paying_retries_are_negative_binomial(prize):
    game = make_game(200, 3, (prize, RETRY, 0.999), (1000, NEXT, 0.001))
    retries = stats.nbinom(3, 0.001)
    found, statistics = payout_distribution(*game), game_statistics(*game)
    assert found.grid is statistics.grid is None
    assert np.allclose(found.chances, retries.pmf((np.array(found.totals, int) - 3000) * prize), 0, 1e-14)
    assert sum(found.chances) == pytest.approx(1, abs=1e-11)
    assert statistics.win_probability == pytest.approx(1 if prize > 0 else retries.cdf(2799), abs=1e-11)
    assert statistics.standard_deviation == pytest.approx(retries.std())


def test_the_win_chance_stays_exact_when_the_distribution_cannot():
    game = make_game(200, 2, ("0.01", RETRY, 1 - 1e-6), (0, NEXT, 1e-6))
    retries = stats.nbinom(2, 1e-6)
    statistics, found = game_statistics(*game), payout_distribution(*game)
    assert (statistics.win_probability, statistics.grid) == (
        pytest.approx(retries.sf(20_000), abs=1e-11),
        None,
    )
    assert all(total % found.grid == 0 for total in found.totals)
    expected = retries.mean() / 100, retries.std() / 100
    assert mean_and_spread(found.totals, found.chances) == pytest.approx(expected, rel=1e-5)


def test_a_billion_retries_that_nearly_cancel_keep_their_spread():
    found = payout_distribution(*make_game(1, 1, (1, RETRY, 0.5), (-1, RETRY, 0.5), (0, NEXT, 1e-9)))
    mean, spread = mean_and_spread(found.totals, found.chances)
    assert (mean, spread) == (pytest.approx(0, abs=0.1), pytest.approx(1e9**0.5, rel=1e-4))


def test_a_huge_jackpot_and_penalty_beside_cents_need_no_grid():
    rows = ("0.01", NEXT, 0.6), ("-0.01", NEXT, 0.38), (10**9, NEXT, 0.01), (-(10**9), NEXT, 0.01)
    game = make_game("0.2", 100, *rows)
    level = {
        pairs: stats.binom.pmf(2 * pairs, 100, 0.02) * stats.binom.pmf(pairs, 2 * pairs, 0.5)
        for pairs in range(20)
    }
    wins = (1 - sum(level.values())) / 2 + sum(
        chance * stats.binom.sf(60 - pairs, 100 - 2 * pairs, 0.6 / 0.98) for pairs, chance in level.items()
    )
    statistics, found = game_statistics(*game), payout_distribution(*game)
    assert statistics.grid is found.grid is None
    assert statistics.win_probability == pytest.approx(wins, abs=1e-12)
    assert sum(found.chances[found.totals.index(Decimal("0.2")) + 1 :]) == pytest.approx(wins, abs=1e-11)


def test_hundreds_of_prizes_over_100_turns_go_on_a_stated_grid():
    cents = np.random.default_rng(1).choice(np.arange(15_000), 300, replace=False)
    rows = [(Decimal(int(amount) - 7000) / 100, NEXT, 1 / 300) for amount in cents]
    statistics = game_statistics(*make_game(500, 100, *rows))
    exact = np.fft.irfft(np.fft.rfft(np.bincount(cents) / 300, 2**21) ** 100)
    assert statistics.grid <= 1
    assert statistics.win_probability == pytest.approx(exact[100 * 7000 + 50_001 :].sum(), abs=1e-4)


def test_a_grid_does_not_carry_a_likely_total_across_the_stake(monkeypatch):
    cents = np.random.default_rng(2).integers(-5000, 5000, 200)
    rare = [(Decimal(int(amount)) / 100, NEXT, 0.0002) for amount in cents]
    game = make_game("7.99", 8, (1, NEXT, 0.95), (10**9, NEXT, 0.01), *rare)
    exact = game_statistics(*game)
    monkeypatch.setattr(distribution, "MAX_CELLS", 4000)
    rough = game_statistics(*game)
    assert exact.grid is None and rough.grid > Decimal("0.01")
    assert rough.win_probability == pytest.approx(exact.win_probability, abs=2e-3)


def test_likely_totals_far_apart_are_not_laid_out_densely(monkeypatch):
    monkeypatch.setattr(distribution, "MAX_CELLS", 20_000)
    cents = np.random.default_rng(3).integers(1, 10**6, 300)
    rows = [(0, NEXT, 0.45), (10**12, NEXT, 0.45), *[(int(amount), NEXT, 0.1 / 300) for amount in cents]]
    found = payout_distribution(*make_game(1, 2, *rows))
    below_jackpot = sum(
        chance for total, chance in zip(found.totals, found.chances, strict=True) if total < 1e9
    )
    assert below_jackpot == pytest.approx(0.55**2)
