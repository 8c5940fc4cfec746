import math
import subprocess
import sys
from decimal import Decimal

import pytest

from lightyear.board.model import Outcome, Rules
from lightyear.payout.game import expected_payout, game_statistics, payout_distribution
from lightyear.payout.rules import shots_in_each_turn
from lightyear.payout.turns import reachable_turns

RULES = Rules(stake=200, turns=3)
ORIGINAL = {
    "jackpot": (250, "next_turn"),
    "green": (100, "next_turn"),
    "yellow": (0, "next_turn"),
    "red": (0, "game_over"),
    "miss": (0, "retry"),
}


def outcomes(**changes):
    return [
        Outcome(name=name, prize=prize, then=then) for name, (prize, then) in (ORIGINAL | changes).items()
    ]


def shots_by_turn(*game):
    return shots_in_each_turn(turn.effects for turn in reachable_turns(*game))


def area_chances(red=(4, 2), green=(2, 3), yellow=(2, 1)):
    """Each colour is given as its number of trapezoids and of circles."""
    areas = {
        name: trapezoids * (27 + 42) / 2 * 20 + circles * math.pi * 6**2
        for name, (trapezoids, circles) in {"red": red, "green": green, "yellow": yellow}.items()
    } | {"jackpot": math.pi * 5**2}
    chances = {name: area / (math.pi * 72**2) for name, area in areas.items()}
    return chances | {"miss": 1 - sum(chances.values())}


@pytest.mark.parametrize(
    ("changes", "colours", "payout", "edge", "spread", "win"),
    [
        ({}, {}, 54.905715, 0.72547142, 84.474081, 0.04274004),
        ({}, {"red": (3, 3), "green": (3, 2)}, 79.252191, 0.60373904, 98.084328, 0.07357379),
        ({"yellow": (0, "retry")}, {}, 60.745349, 0.69627325, 94.527754, 0.07085351),
        ({"red": (-100, "next_turn")}, {}, -51.164506, 1.25582253, 154.797126, 0.04062631),
    ],
)
def test_the_four_readings_of_the_original(changes, colours, payout, edge, spread, win):
    game = RULES, outcomes(**changes), area_chances(**colours)
    statistics = game_statistics(*game)
    assert statistics.expected_payout == expected_payout(*game) == pytest.approx(payout, abs=5e-7)
    assert statistics.standard_deviation == pytest.approx(spread, abs=5e-7)
    assert statistics.house_edge == pytest.approx(edge, abs=5e-9)
    assert statistics.return_to_player == pytest.approx(1 - edge, abs=5e-9)
    assert statistics.win_probability == pytest.approx(win, abs=5e-9)
    assert statistics.grid is None


def test_shots_follow_each_turns_own_chances():
    game = (
        RULES,
        outcomes(),
        [{"miss": 0.5, "red": 0.25, "green": 0.25}, {"miss": 0.9, "red": 0.1}, {"miss": 1}],
    )
    assert shots_by_turn(*game) == pytest.approx([2, 5])
    assert game_statistics(*game).shots_per_game == pytest.approx(7)


def test_a_game_that_cannot_end_has_no_figures():
    game = RULES, outcomes(), [{"green": 1}, {"miss": 1, "red": 0}, {"green": 1}]
    assert game_statistics(*game) is None
    assert expected_payout(*game) is None
    assert shots_by_turn(*game) == [1, math.inf]
    with pytest.raises(ValueError, match="cannot end"):
        payout_distribution(*game)


@pytest.mark.parametrize(("stake", "win"), [("0.3", 0.25), ("0.2999999999999999999999", 0.75), ("0.4", 0)])
def test_money_is_compared_as_decimals(stake, win):
    prizes = [Outcome(name=name, prize=Decimal(name)) for name in ("0.1", "0.2")]
    assert (
        game_statistics(Rules(stake=stake, turns=2), prizes, {"0.1": 0.5, "0.2": 0.5}).win_probability == win
    )


def test_a_small_spread_survives_large_prizes():
    prizes = outcomes(green=(10**9, "next_turn"), yellow=(10**9 + 1, "next_turn"))
    statistics = game_statistics(Rules(stake=1, turns=100), prizes, {"green": 0.5, "yellow": 0.5})
    assert statistics.standard_deviation == pytest.approx(5)


@pytest.mark.parametrize("chances", [{"blue": 1}, {"red": -0.1}, {"red": math.nan}, [{"red": 1}] * 2])
def test_chances_that_make_no_sense_are_refused(chances):
    with pytest.raises(ValueError):
        game_statistics(RULES, outcomes(), chances)


def test_importing_payout_leaves_scipy_alone():
    code = "import sys, lightyear.payout.game, lightyear.payout.interval; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
