"""The stock and the float against every way that a short night can go."""

import math
from collections import Counter
from itertools import accumulate, product

import numpy as np
import pytest
from builders import build
from scipy.stats import binom, nbinom

from lightyear.analysis.night import plan_night
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.request import Request
from lightyear.analysis.stall import plan_stall
from lightyear.payout.policy import Play, Policy, Steps
from lightyear.report.wording.night import stall_in_words

BEAR = {"prize": 4, "label": "Bear"}
SHARES = [{"a": 0.15, "b": 0.3, "c": 0.25, "miss": 0.3}, {"a": 0.05, "b": 0.05, "c": 0.8, "miss": 0.1}]
PAYTABLE = [
    {"from": 1, "prize": 3, "label": "Bear"},
    {"from": 2, "prize": 5},
    {"from": 4, **BEAR},
    {"from": 6, "prize": 0, "label": "Hug"},
]
GAMES = {
    "turns": ({}, {"a": BEAR, "b": {"prize": 3}, "c": {"prize": 1, "label": "Bear", "then": "game_over"}}),
    "retries": (
        {"retry_limit": 1},
        {"a": BEAR | {"then": "retry"}, "b": {"prize": 3}, "c": {"label": "Hug"}},
    ),
    "doubles": ({}, {"a": BEAR, "b": {"prize": 3}, "c": {"multiply": 2}, "miss": {"multiply": 0}}),
    "halves": ({"retry_limit": 1}, {"a": BEAR, "b": {"prize": 3, "then": "retry"}, "c": {"multiply": 0.5}}),
    "paytable": ({"paytable": PAYTABLE}, {"a": {"points": 3}, "b": {"points": 1}, "c": {"multiply": 2}}),
}


def board_of(rules, outcomes):
    slots = [
        {"shape": "circle", "diameter": 9, "at": [10 * place, 50], "outcome": name}
        for place, name in enumerate("abc")
    ]
    return build(
        slots=slots,
        rules={"stake": 2, "turns": 3} | rules,
        outcomes={"miss": {"then": "next_turn"}} | outcomes,
    )


def endings(rules, outcomes, switch, turn=0, retries=0, total=0, won=None, chance=1.0):
    """What a game hands out, with None for cash. The second chances hold above a total of `switch`."""
    won = won or {}
    if turn == 3:
        for line in rules.get("paytable", ()):
            if total >= line["from"]:
                won = {line["label"]: 1} if "label" in line else {None: line["prize"]}
        yield won, chance
        return
    for name, share in SHARES[total > switch].items():
        shot = outcomes.get(name, {})
        times, label, then = shot.get("multiply", 1), shot.get("label"), shot.get("then")
        now = Counter({key: amount * times for key, amount in won.items()})
        now[label] += 1 if label else shot.get("prize", 0)
        after = total * times + shot.get("prize", 0) + shot.get("points", 0)
        place = (3 if then == "game_over" else turn + 1, 0)
        if then == "retry" and retries < rules["retry_limit"]:
            place = (turn, retries + 1)
        yield from endings(rules, outcomes, switch, *place, after, now, chance * share)


def over_three_games(pairs, measure):
    one, night = Counter(), Counter()
    for amount, chance in pairs:
        one[amount] += chance
    for games in product(one, repeat=3):
        night[measure(games)] += math.prod(one[each] for each in games)
    covered = accumulate(night[amount] for amount in sorted(night))
    enough = next(amount for amount, share in zip(sorted(night), covered, strict=True) if share >= 0.99)
    return sum(amount * chance for amount, chance in night.items()), enough


@pytest.mark.parametrize(("kind", "switch"), [*product(GAMES, [math.inf]), *product([*GAMES][1:], [3.1])])
def test_the_stock_and_the_cash_match_brute_force(kind, switch):
    rules, outcomes = GAMES[kind]
    chances = SHARES[0] if switch == math.inf else Play(SHARES, Policy(((Steps((switch,), (0, 1)),),) * 3))
    night = plan_night(board_of(rules, outcomes), chances, 3)
    ends = list(endings(rules, outcomes, switch))
    assert set(night.prizes) == {label for won, _ in ends for label in won} - {None}
    for label, prize in night.prizes.items():
        mean, stock = over_three_games([(math.ceil(won.get(label, 0)), p) for won, p in ends], sum)
        assert (prize.mean, prize.stock) == (pytest.approx(mean), stock)
    assert night.stock_cost == 4 * night.prizes["Bear"].stock
    losses = [(won.get(None, 0) - 2, chance) for won, chance in ends]
    assert night.cash_float == over_three_games(losses, lambda games: max(0, *accumulate(games)))[1]


@pytest.mark.parametrize("games", [200, 1_000_000])
def test_long_nights_match_closed_forms(games):
    board = board_of({}, {"a": BEAR, "b": {"label": "Hug", "then": "retry"}, "c": {}})
    night = plan_night(board, SHARES[0], games)
    assert night.prizes["Bear"].stock == binom.ppf(0.99, 3 * games, 0.15 / 0.7)
    assert night.prizes["Hug"].stock == nbinom.ppf(0.99, 3 * games, 0.7)
    assert night.cash_float == 0


def test_free_retries_beside_a_total_that_the_aim_follows():
    board = board_of({}, {"a": {"multiply": 1.5}, "b": {"label": "Hug", "then": "retry"}, "c": {"prize": 1}})
    policy = Policy(((Steps((0.7,), (0, 1)),),) * 3)
    followed = plan_night(board, Play([SHARES[0], dict(SHARES[0])], policy), 50)
    plain = plan_night(board, SHARES[0], 50)
    assert (followed.prizes["Hug"].stock, followed.cash_float) == (
        plain.prizes["Hug"].stock,
        plain.cash_float,
    )
    assert np.isclose(followed.prizes["Hug"].mean, plain.prizes["Hug"].mean)


def test_an_area_only_board_gets_its_stock_in_words():
    board = board_of({}, {"a": BEAR, "b": {}, "c": {}}).model_copy(update={"launcher": None})
    stall = plan_stall(board, odds_by_area(board), 100, Request(seed=1))
    stock = binom.ppf(0.99, 300, math.pi * 4.5**2 / 200**2)
    assert f"the prizes to bring cost ${4 * stock:.0f}." in " ".join(stall_in_words(board, stall))
    assert stall.expert is None
