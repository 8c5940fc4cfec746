"""Multipliers, paytables and retry limits, against exact fractions."""

import math
import os
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from builders import build
from exact_games import mixed_rules, paid, played_out, some_chances

import lightyear
from lightyear.board.model import Outcome, PayLine, Rules
from lightyear.payout import interval
from lightyear.payout.game import expected_payout, game_statistics, payout_distribution
from lightyear.payout.interval import edge_interval, share_interval
from lightyear.payout.night import Games
from lightyear.payout.policy import Play, Policy, Steps
from lightyear.payout.rules import GameState, payout_of, step
from lightyear.payout.state_game import StateGame


def floats(chances):
    return {name: float(chance) for name, chance in chances.items()}


def ways_to_play(seed, rules, outcomes):
    """Our form of the chances and the brute force's: one set, one for each turn, or one by the state."""
    sets = [some_chances(seed + 100 * index, outcomes) for index in range(4)]
    if seed % 3 == 0:
        return floats(sets[0]), lambda *_: sets[0]
    if seed % 3 == 1 or not (rules.paytable or any(each.multiply != 1 for each in outcomes)):
        return list(map(floats, sets[: rules.turns])), lambda turn, *_: sets[turn]
    steps = (Steps((2.1,), (0, 1)), Steps((), (2,)))[: 1 + (rules.retry_limit is not None)]
    return (
        Play(list(map(floats, sets)), Policy((steps,) * rules.turns)),
        lambda _, retries, total: sets[2 if retries and len(steps) > 1 else int(total > 2.1)],
    )


@pytest.mark.parametrize("seed", range(90))
def test_every_figure_is_that_of_brute_force(seed):
    rules, outcomes = mixed_rules(seed)
    ours, theirs = ways_to_play(seed, rules, outcomes)
    payouts, shots = played_out(rules, outcomes, theirs)
    mean = sum(payout * chance for payout, chance in payouts.items())
    found = game_statistics(rules, outcomes, ours)
    expected = {
        "expected_payout": mean,
        "standard_deviation": math.sqrt(
            sum((payout - mean) ** 2 * chance for payout, chance in payouts.items())
        ),
        "win_probability": sum(chance for payout, chance in payouts.items() if payout > rules.stake),
        "hit_probability": sum(chance for payout, chance in payouts.items() if payout > 0),
        "shots_per_game": shots,
    }
    assert {name: getattr(found, name) for name in expected} == pytest.approx(floats(expected), abs=1e-7)
    assert expected_payout(rules, outcomes, ours) == pytest.approx(float(mean), abs=1e-9)
    listed = payout_distribution(rules, outcomes, ours)
    chances = dict(zip(map(Fraction, listed.totals), listed.chances, strict=True))
    assert list(chances) == sorted(chances)
    assert all(abs(chances.get(each, 0) - payouts.get(each, 0)) < 1e-10 for each in {*chances, *payouts})
    added = sum(StateGame(rules, outcomes, ours).added_by_outcome().values())
    assert added + float(paid(rules, 0)) == pytest.approx(float(mean), abs=1e-7)


@pytest.mark.parametrize("seed", range(1, 16))
def test_a_night_of_three_games_is_that_of_brute_force(seed):
    rules, outcomes = mixed_rules(seed)
    rules = rules.model_copy(update={"retry_limit": 1, "turns": 2})
    chances = some_chances(seed, outcomes)
    payouts, _ = played_out(rules, outcomes, lambda *_: chances)
    nights = {(0, 0): 1}
    for _ in range(3):
        nights, before = defaultdict(Fraction), nights
        for (profit, deepest), reach in before.items():
            for payout, chance in payouts.items():
                after = profit + Fraction(rules.stake) - payout
                nights[after, max(deepest, -after)] += reach * chance
    games = Games(payout_distribution(rules, outcomes, floats(chances)), rules.stake, 3)
    for part, found in enumerate((games.players_gain().likely.negated(), games.deepest_loss(0.99).likely)):
        for value, chance in zip(found.values, found.chances, strict=True):
            assert chance == pytest.approx(
                sum(nights[key] for key in nights if key[part] == value), abs=1e-12
            )


@pytest.mark.parametrize("seed", range(12))
def test_games_played_shot_by_shot_pay_the_mean(seed):
    rules, outcomes = mixed_rules(seed)
    chances, draw, payouts = floats(some_chances(seed, outcomes)), np.random.default_rng(seed), []
    shots = iter(draw.choice(len(outcomes), 100_000, p=list(chances.values())))
    for _ in range(3000):
        state = GameState(rules.turns)
        while state.turns_left:
            state = step(rules, state, outcomes[next(shots)])
        payouts.append(float(payout_of(rules, state.total)))
    exact = game_statistics(rules, outcomes, chances)
    assert abs(np.mean(payouts) - exact.expected_payout) <= 4 * exact.standard_deviation / 3000**0.5 + 1e-9


@pytest.mark.parametrize("seed", range(12))
def test_the_gradient_is_that_of_small_changes(seed):
    rules, outcomes = mixed_rules(seed)
    game = StateGame(rules, outcomes, ways_to_play(seed, rules, outcomes)[0])
    table = game.table + 0.01
    nudged = table[..., None] + 1e-7 * np.eye(table.size).reshape(*table.shape, -1)
    expected = (game.payout(nudged) - game.payout(table)) / 1e-7
    assert game.gradient(table).ravel() == pytest.approx(expected, abs=1e-3)


def test_a_schools_published_game():
    """Four balls, each scoring with chance 35 × 9.62 / 590."""
    lines = [{"from": hits, "prize": prize} for hits, prize in enumerate((0.25, 0.5, 1, 5), 1)]
    board = build(
        table={"shape": "rectangle", "width": 590, "height": 100},
        slots=[{"shape": "rectangle", "width": 35 * 9.62, "height": 100, "at": [0, 0], "outcome": 1}],
        launcher={"at": [250, 0], "angle": -90, "speed": 50},
        rules={"stake": 2, "turns": 4, "paytable": lines},
    )
    odds = lightyear.area_odds(board)
    assert odds.expected_payout == pytest.approx(1.0747, abs=5e-5)
    assert odds.hit_probability == pytest.approx(1 - (1 - 35 * 9.62 / 590) ** 4)


def test_a_game_of_nothing_but_retries_ends_only_with_a_limit():
    outcomes = [Outcome(name="miss", then="retry", points=1), Outcome(name="a")]
    rules = Rules(stake=1, turns=2, paytable=[PayLine(least=8, prize=3)])
    assert game_statistics(rules, outcomes, {"miss": 1}) is None
    limited = game_statistics(rules.model_copy(update={"retry_limit": 3}), outcomes, {"miss": 1})
    assert (limited.expected_payout, limited.shots_per_game) == (3, 8)


def test_totals_beyond_a_floats_digits_are_still_exact():
    outcomes = [Outcome(name="a", prize=Decimal("0.1"), multiply=10), Outcome(name="miss")]
    listed = payout_distribution(Rules(stake=1, turns=30), outcomes, {"a": 1, "miss": 1})
    assert listed.totals[-1] == Decimal("1" * 29 + ".1") and listed.chances[-1] == pytest.approx(0.5**30)


def test_totals_that_would_explode_are_refused():
    slots = [
        {"shape": "circle", "diameter": 5, "at": [10 * index, 30], "outcome": name}
        for index, name in enumerate(("0.37", "11", "triple"))
    ]
    with pytest.raises(lightyear.BoardError, match=r"different totals.*limit.*fewer turns"):
        build(slots=slots, rules={"stake": 1, "turns": 60}, outcomes={"triple": {"multiply": 3}})


def test_with_one_scoring_outcome_the_interval_is_clopper_and_pearsons():
    rules = Rules(stake=1, turns=3, paytable=[PayLine(least=3, prize=100)])
    outcomes = [Outcome(name="miss"), Outcome(name="a", points=1)]
    low, high = edge_interval(rules, outcomes, {"a": 40, "miss": 360}, {"a", "miss"})
    assert [1 - high, 1 - low] == pytest.approx([100 * end**3 for end in share_interval(40, 400)], rel=0.02)


def test_a_prize_that_needs_two_unseen_outcomes_widens_the_interval():
    rules = Rules(stake=1, turns=2, paytable=[PayLine(least=20, prize=1_000_000)])
    outcomes = [Outcome(name="miss"), Outcome(name="a", points=7), Outcome(name="triple", multiply=3)]
    low, _ = edge_interval(rules, outcomes, {"miss": 1000}, {"a", "triple", "miss"})
    assert low < 1 - 1_000_000 * 0.002**2  # two hits in 1,000 of each is no surprise


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize(("rare", "shots"), [(0.02, 100), (0.003, 1000), (0.02, 10_000)])
def test_the_interval_covers_a_paytable_with_a_rare_top_prize(rare, shots, is_large, monkeypatch):
    if is_large:  # a game with very many states gets a single point
        monkeypatch.setattr(interval, "MAX_WORK", 0)
    lines = [PayLine(least=least, prize=prize) for least, prize in ((5, 1), (30, 5), (100, 5000))]
    rules = Rules(stake=2, turns=4, paytable=lines)
    outcomes = [
        Outcome(name="miss"),
        Outcome(name="a", points=5),
        Outcome(name="rare", points=50),
        Outcome(name="double", multiply=2),
    ]
    chances = {"miss": 0.65 - rare, "a": 0.3, "rare": rare, "double": 0.05}
    exact = {name: Fraction(chance) for name, chance in chances.items()}
    truth = (
        1
        - sum(payout * chance for payout, chance in played_out(rules, outcomes, lambda *_: exact)[0].items())
        / 2
    )
    trials = int(os.environ.get("COVERAGE_TRIALS", 150))
    samples = np.random.default_rng(1).multinomial(shots, list(chances.values()), trials)
    ends = [edge_interval(rules, outcomes, dict(zip(chances, row, strict=True)), chances) for row in samples]
    covered = np.mean([low <= truth <= high for low, high in ends])
    print(f"{rare=} {shots=} {is_large=}: {covered:.1%}")
    assert covered >= 0.95 - 2 * math.sqrt(0.05 * 0.95 / trials)


@pytest.mark.parametrize(("seen", "least"), [("miss", 3), ("hit", 3), ("miss", 100), ("double", 100)])
def test_one_shot_settles_nothing_in_a_long_game(seen, least):
    rules = Rules(stake=Decimal(1), turns=100, paytable=(PayLine(least=least, prize=Decimal(9)),))
    outcomes = [Outcome(name="miss"), Outcome(name="hit", points=1), Outcome(name="double", multiply=2)]
    low, high = edge_interval(rules, outcomes, {seen: 1}, ["miss", "hit", "double"])
    # One shot cannot rule out a third of each, which all but always wins, or 2.5% of hits, which often loses.
    assert low < -7.99 and high > -7
