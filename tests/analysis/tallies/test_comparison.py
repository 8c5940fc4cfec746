import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from builders import description, run_json
from scipy import stats

from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.results import Simulation
from lightyear.analysis.tallies.comparison import compare_tallies
from lightyear.analysis.tallies.reading import Tallies
from lightyear.analysis.tallies.significance import p_value_of_chances, p_value_of_sample, shots_to_tell_apart
from lightyear.board.loading import open_text
from lightyear.report.wording.tallies import comparison_in_words, comparison_table, tally_verdict

# Jackpot, green, yellow, red and miss.
BY_AREA = np.array([0.005, 0.105, 0.09, 0.185, 0.615])
BY_MARBLE = np.array([0.033, 0.114, 0.335, 0.433, 0.085])


def parts(miss):
    """By area, `win` has a chance of 1/4 and `lose` 1/8. No slot is `ghost`."""
    return description(
        slots=[
            {"shape": "rectangle", "width": 200, "height": 50, "at": [0, 50], "outcome": "win"},
            {"shape": "rectangle", "width": 100, "height": 50, "at": [0, -50], "outcome": "lose"},
        ],
        outcomes={"win": {"prize": 2}, "lose": {"prize": 0}, "ghost": {"prize": 0}, "miss": miss},
    )


def compare(counts, simulated=None, **miss):
    board = open_text(json.dumps(parts({"prize": 0, "then": "next_turn"} | miss)), "test").checked_board()
    area, physics = odds_by_area(board), None
    if simulated:
        shots = sum(simulated.values())
        chances = {name: simulated.get(name, 0) / shots for name in area.probabilities}
        unused = dict.fromkeys(set(Simulation.__annotations__) - {"shots"})
        physics = Simulation(**vars(replace(area, probabilities=chances)), shots=shots, **unused)
    comparison = compare_tallies(board, Tallies(counts), area, physics)
    headings, rows = comparison_table(board, comparison)
    assert {len(row) for row in rows} == {len(headings)}
    return comparison, " ".join([*tally_verdict(board, comparison), *comparison_in_words(board, comparison)])


def test_p_value_against_every_possible_tally():
    chances, observed = np.array([0.01, 0.29, 0.7]), [1, 12, 17]
    tallies = np.array([(a, b, 30 - a - b) for a, b in product(range(31), repeat=2) if a + b <= 30])
    gaps = stats.power_divergence(tallies, 30 * chances, axis=1, lambda_=0).statistic
    seen = stats.power_divergence(observed, 30 * chances, lambda_=0).statistic
    exact = stats.multinomial.pmf(tallies, 30, chances)[gaps >= seen - 1e-9].sum()
    assert p_value_of_chances(observed, chances) == pytest.approx(exact, abs=0.005)


def test_large_tallies_agree_with_the_two_sample_chi_squared_test():
    observed, simulated = [50_000, 150_000, 800_000], [530, 1_470, 8_000]
    expected = stats.chi2_contingency([observed, simulated]).pvalue
    assert p_value_of_sample(observed, simulated) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("outcomes", [5, 4], ids=["with misses", "misses left out"])
@pytest.mark.parametrize("shots", [30, 100])
@pytest.mark.parametrize("method", ["area", "marble"])
def test_a_true_method_is_rejected_one_time_in_twenty(method, shots, outcomes):
    random, trials, rejected = np.random.default_rng(shots), 1000, 0
    for _ in range(trials):
        # The level is the same for any number of draws, so a few keep this quick.
        if method == "area":
            observed = random.multinomial(shots, BY_AREA)[:outcomes]
            rejected += p_value_of_chances(observed, BY_AREA[:outcomes], draws=199) <= 0.05
        else:
            observed, simulated = (random.multinomial(n, BY_MARBLE)[:outcomes] for n in (shots, 100_000))
            rejected += p_value_of_sample(observed, simulated, draws=199) <= 0.05
    assert 20 <= rejected <= stats.binom.ppf(0.999, trials, 0.05)


def test_shots_to_tell_apart_match_the_normal_formula():
    formula = ((1.96 * 0.5 + 0.8416 * (0.55 * 0.45) ** 0.5) / 0.05) ** 2
    assert shots_to_tell_apart([0.5, 0.5], [550_000, 450_000]) == pytest.approx(formula, rel=0.15)
    assert shots_to_tell_apart([0.5, 0.5], [5_010, 4_990]) is None


def test_observed_figures():
    comparison, words = compare({"win": 10, "lose": 5, "miss": 25})
    observed, exact = comparison.observed, stats.binomtest(10, 40).proportion_ci()
    assert observed.house_edge == pytest.approx(1 - 2 * 10 / 40)
    assert observed.share_intervals["win"] == pytest.approx(exact)
    assert comparison.area.p_value == 1
    assert "could be ordinary luck" in words


@pytest.mark.parametrize("times", [1, 10, 100])
def test_tallies_are_enough_only_once_they_pin_the_edge(times):
    comparison, words = compare({"win": 10 * times, "lose": 5 * times, "miss": 25 * times})
    # A game pays 2 stakes with a chance of 1/4, so its variance is 3/4.
    needed = max(0.75 * (1.96 / 0.05) ** 2, 40 * times)
    # An exact interval is a little wider than the normal one, and the number is rounded up to two digits.
    assert needed <= comparison.observed.shots_to_pin_edge <= 1.15 * needed
    assert ("enough" in words) == (times == 100) != ("so far, but are too few" in words)


def test_only_the_impossible_has_a_p_value_of_zero():
    unseen, _ = compare({"win": 10, "lose": 1, "miss": 19}, {"win": 30, "miss": 70})
    assert unseen.physics.p_value > 0.1
    extreme, _ = compare({"win": 0, "lose": 500, "miss": 0}, {"win": 300, "miss": 700})
    assert 0 < extreme.area.p_value < 0.001 and 0 < extreme.physics.p_value < 0.001
    ghost, words = compare({"win": 10, "ghost": 1, "miss": 19}, {"win": 30, "miss": 70})
    assert ghost.area.p_value == ghost.physics.p_value == 0
    assert "ghost, which this method rules out" in words


@pytest.mark.parametrize(
    ("miss", "edge"), [({}, None), ({"then": "retry", "prize": 1}, None), ({"then": "retry"}, -1 / 3)]
)
def test_misses_left_out(miss, edge):
    comparison, words = compare({"win": 20, "lose": 10}, {"miss": 50}, **miss)
    assert comparison.area.expected_shares == pytest.approx({"win": 2 / 3, "lose": 1 / 3, "ghost": 0})
    assert comparison.area.p_value == 1
    assert comparison.observed.house_edge == pytest.approx(edge)
    assert "Misses were not recorded" in words


def test_the_command_on_an_area_only_board(tmp_path):
    board = {key: part for key, part in parts({"prize": 0}).items() if key != "launcher"}
    (tmp_path / "b.yaml").write_text(json.dumps(board))
    (tmp_path / "t.csv").write_text("outcome,count\nwin,10\nlose,5\nmiss,25\n")
    result = run_json("compare", tmp_path / "b.yaml", tmp_path / "t.csv")
    assert (result["observed"]["shots"], result["observed"]["counts"]["win"]) == (40, 10)
    assert (result["area"]["p_value"], result["physics"], result["shots_to_tell_apart"]) == (1, None, None)
