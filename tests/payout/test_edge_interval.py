"""Run with -s to see the coverage table of docs/reference/payout.md; COVERAGE_TRIALS sets its precision."""

import math
import os

import numpy as np
import pytest
from scipy import stats

from lightyear.board.model import Outcome, Rules
from lightyear.payout.interval import edge_interval, share_interval

NEXT, RETRY, OVER = "next_turn", "retry", "game_over"
TRIALS = int(os.environ.get("COVERAGE_TRIALS", "250"))
ORIGINAL = [
    (250, NEXT, 0.0048),
    (100, NEXT, 0.1056),
    (0, NEXT, 0.0917),
    (0, OVER, 0.1834),
    (0, RETRY, 0.6145),
]


def make_outcomes(rows):
    return [Outcome(name=str(index), prize=row[0], then=row[1]) for index, row in enumerate(rows)]


def named(values):
    return {str(index): int(value) for index, value in enumerate(values)}


def true_edge(rules, rows, chances_by_turn):
    """The game as an absorbing Markov chain."""
    moves, prizes = np.zeros((rules.turns, rules.turns + 1)), np.zeros(rules.turns)
    for turn, chances in enumerate(chances_by_turn):
        for (prize, then, _), chance in zip(rows, chances, strict=True):
            prizes[turn] += prize * chance
            moves[turn, {RETRY: turn, NEXT: turn + 1, OVER: -1}[then]] += chance
    return 1 - np.linalg.solve(np.eye(rules.turns) - moves[:, :-1], prizes)[0] / float(rules.stake)


def rare(prize, hits):
    return [(prize, NEXT, hits / 10_000), *ORIGINAL[1:]]


# name: rows, shots in a sample, turns, and whether each turn has a sample and chances of its own
CASES = {
    "the original, 10,000 shots": (ORIGINAL, 10_000, 3, False),
    "the original, 30 shots": (ORIGINAL, 30, 3, False),
    **{f"jackpot, {hits} hits": (rare(10**6, hits), 10_000, 3, False) for hits in (0.1, 1, 3, 10)},
    "penalty, 3 hits": (rare(-(10**6), 3), 10_000, 3, False),
    "jackpot on a retry, 3 hits": ([(10**6, RETRY, 0.0003), *ORIGINAL[1:]], 10_000, 3, False),
    "99% retries": ([(250, NEXT, 0.002), (0, OVER, 0.008), (0, RETRY, 0.99)], 500, 3, False),
    "99% paying retries": ([(250, NEXT, 0.002), (0, OVER, 0.008), (1, RETRY, 0.99)], 500, 3, False),
    "100 turns, rare end": ([(5, NEXT, 0.5), (0, NEXT, 0.49), (0, OVER, 0.01)], 300, 100, False),
    "by turn, 30 shots": (ORIGINAL, 30, 3, True),
    "by turn, 10,000 shots": (ORIGINAL, 10_000, 3, True),
    "by turn, jackpot, 1 hit": (rare(10**6, 1), 10_000, 3, True),
    "by turn, paying retries": ([(0, NEXT, 0.05), (5, RETRY, 0.95)], 100, 10, True),
}


@pytest.mark.parametrize("case", CASES)
def test_the_interval_covers_the_true_edge(case):
    rows, shots, turns, by_turn = CASES[case]
    rules, outcomes, random = Rules(stake=200, turns=turns), make_outcomes(rows), np.random.default_rng(1)
    weights = np.array([row[2] for row in rows]) * (
        random.uniform(0.7, 1.3, (turns, len(rows))) if by_turn else np.ones((turns, 1))
    )
    chances = weights / weights.sum(axis=1, keepdims=True)
    edge = true_edge(rules, rows, chances)
    covered = []
    for _ in range(TRIALS):
        samples = [named(random.multinomial(shots, turn)) for turn in (chances if by_turn else chances[:1])]
        if interval := edge_interval(rules, outcomes, samples if by_turn else samples[0], set(samples[0])):
            covered.append(interval[0] <= edge <= interval[1])
    print(f"\n{case}: {np.mean(covered):.1%} of {len(covered)}")
    assert len(covered) > 0.8 * TRIALS
    assert np.mean(covered) >= 0.95 - 2.5 * math.sqrt(0.95 * 0.05 / len(covered))


@pytest.mark.parametrize("shared", [True, False])
def test_large_counts_give_the_normal_interval(shared):
    rows = [(100, NEXT), (10, NEXT), (0, NEXT)]
    counts = named([100_000, 300_000, 600_000])
    samples = [counts if shared else dict(counts) for _ in range(4)]
    low, high = edge_interval(Rules(stake=100, turns=4), make_outcomes(rows), samples, set(counts))
    error = math.sqrt((1030 - 13**2) / 1e6) * (4 if shared else 2) / 100
    assert (low, high) == pytest.approx((0.48 - 1.96 * error, 0.48 + 1.96 * error), abs=0.02 * error)


@pytest.mark.parametrize(("hits", "shots"), [(0, 30), (1, 30), (15, 30), (30, 30), (0, 10**6), (3, 10**6)])
def test_one_prize_gives_the_clopper_pearson_interval(hits, shots):
    exact = stats.binomtest(hits, shots).proportion_ci()
    assert share_interval(hits, shots) == pytest.approx(exact, abs=1e-10)
    outcomes = make_outcomes([(1, NEXT), (0, NEXT)])
    low, high = edge_interval(Rules(stake=1), outcomes, named([hits, shots - hits]), {"0", "1"})
    assert (1 - high, 1 - low) == pytest.approx(exact, abs=0.03 * (exact.high - exact.low))


def test_a_prize_that_no_slot_has_does_not_widen_the_interval():
    outcomes = make_outcomes([(50, NEXT), (10**6, NEXT)])
    assert edge_interval(Rules(stake=100), outcomes, {"0": 10}, {"0"}) == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize("counts", [{}, {"4": 50}, [{"1": 5}, {"4": 5}, {"1": 5}]])
def test_there_is_no_interval_until_a_shot_uses_a_turn(counts):
    assert edge_interval(Rules(stake=200, turns=3), make_outcomes(ORIGINAL), counts, set("01234")) is None


def test_any_counts_give_a_finite_repeatable_interval_round_the_estimate():
    random = np.random.default_rng(2)
    for _ in range(150):
        thens = [NEXT, *random.choice([NEXT, RETRY, OVER], 4).tolist()]
        rows = [(int(random.choice([0, 1, -5, 10**6])), then, None) for then in thens]
        counts = random.choice([0, 0, 1, 2, 1000], 5) + np.array([1, 0, 0, 0, 0])
        rules = Rules(stake=10, turns=int(random.choice([1, 3, 20])))
        arguments = rules, make_outcomes(rows), named(counts), set("01234")
        low, high = edge_interval(*arguments)
        edge = true_edge(rules, rows, [counts / counts.sum()] * rules.turns)
        assert -math.inf < low <= edge <= high < math.inf
        assert edge_interval(*arguments) == (low, high)


def test_no_shots_leave_a_share_open():
    assert share_interval(0, 0) == (0, 1)
