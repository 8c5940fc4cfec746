import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, product
from types import SimpleNamespace

import numpy as np
import pytest
from builders import build, run, run_json
from scipy.stats import binom

from lightyear.analysis.night import plan_night
from lightyear.analysis.par_sheet import par_sheet
from lightyear.report.wording.night import loss_chance


def game(stake, prizes, turns=1):
    slots = [
        {"shape": "circle", "diameter": 3, "at": [10 * i - 50, 50], "outcome": name}
        for i, name in enumerate(prizes)
    ]
    return build(
        slots=slots,
        rules={"stake": stake, "turns": turns},
        outcomes={n: {"prize": p} for n, p in prizes.items()},
    )


@pytest.mark.parametrize("games", [1, 2, 7])
def test_a_short_night_matches_brute_force(games):
    prizes, chances = {"big": "0.9", "small": "0.3", "miss": "0"}, {"big": 0.22, "small": 0.3, "miss": 0.48}
    profits, worst = Counter(), Counter()
    for names in product(prizes, repeat=games):
        steps = list(accumulate(Fraction("0.3") - Fraction(prizes[name]) for name in names))
        chance = math.prod(chances[name] for name in names)
        profits[steps[-1]] += chance
        worst[max(0, -min(steps))] += chance
    night = plan_night(game(0.3, {"big": 0.9, "small": 0.3}), chances, games)
    assert night.expected_profit == pytest.approx(
        sum(float(profit) * chance for profit, chance in profits.items())
    )
    assert night.loss_probability == pytest.approx(
        sum(chance for profit, chance in profits.items() if profit < 0)
    )
    covers = min(
        cash for cash in worst if sum(chance for loss, chance in worst.items() if loss <= cash) >= 0.99
    )
    assert night.exact and Decimal(str(night.cash_float)) == Decimal(covers.numerator) / covers.denominator
    assert {bar.low: bar.probability for bar in night.distribution} == pytest.approx(
        {float(k): v for k, v in profits.items()}
    )


@pytest.mark.parametrize(("games", "exact"), [(400, True), (100_000, False)])
def test_a_fair_coin_needs_the_float_that_reflection_gives(games, exact):
    night = plan_night(game(1, {"heads": 2}), {"heads": 0.5, "miss": 0.5}, games)
    depths = np.arange(1, 2000)
    # The chance that a walk ever reaches a depth is that of ending at or past it, plus past it.
    reaches = binom.sf(np.ceil((games + depths) / 2) - 1, games, 0.5) + binom.sf(
        (games + depths) // 2, games, 0.5
    )
    assert night.exact == exact
    assert night.cash_float == pytest.approx(np.argmax(reaches <= 0.01), rel=0 if exact else 0.01)
    assert night.loss_probability == pytest.approx(binom.sf(games // 2, games, 0.5), abs=1e-9)


def test_a_rare_jackpot_beside_small_prizes_stays_exact():
    night = plan_night(game(1, {"car": 1e6, "sweet": 0.05}), {"car": 1e-4, "sweet": 0.5, "miss": 0.4999}, 500)
    assert night.loss_probability == pytest.approx(1 - (1 - 1e-4) ** 500, abs=1e-9)
    assert 1e6 - 500 < night.cash_float < 1e6


def test_a_par_sheet_of_two_tosses():
    sheet = par_sheet(game(4, {"heads": 3}, turns=2), {"heads": 0.5, "miss": 0.5})
    assert (sheet.payouts.chances[sheet.payouts.values > 0].sum(), sheet.returns["heads"]) == pytest.approx(
        (0.75, 0.75)
    )
    assert sheet.bands[100] == pytest.approx(binom.ppf([0.025, 0.975], 200, 0.5) * 3 / 400)


@pytest.mark.usefixtures("small_search")
def test_the_command_gives_both_methods():
    result = run_json("night", "--games", 50, "--player", "expert", "--seed", 1, "--shots", 20_000)
    assert result["area"]["expected_profit"] == pytest.approx(50 * 200 * 0.72547142)
    assert result["physics"]["loss_probability"] > 0.999 > 1e-6 > result["area"]["loss_probability"]
    assert result["expert"] == result["physics"]
    assert run_json("night", "--games", 50, "--shots", 500, "--no-expert")["expert"] is None
    assert run_json("night", "prize-wheel", "--games", 10)["physics"] is None
    assert "1,000,000" in run("night", "--games", "1e9").stderr


@pytest.mark.parametrize(("chance", "words"), [(0.003, "under 1%"), (0.997, "over 99%"), (0.4, "40%")])
def test_a_rough_chance_is_not_rounded_to_impossible_or_certain(chance, words):
    night = SimpleNamespace(loss_probability=chance, expected_profit_interval=(0, 20), standard_deviation=10)
    night.loss_probability_bounds = chance, chance
    assert loss_chance(night) == words


@pytest.mark.parametrize(
    ("chance", "bounds", "words"), [(0.1261, (0.122, 0.13), "12.6%"), (0.00005, (0, 0.008), "under 1%")]
)
def test_a_bounded_chance_claims_no_more_than_its_bounds(chance, bounds, words):
    night = SimpleNamespace(loss_probability=chance, expected_profit_interval=None, standard_deviation=10)
    night.loss_probability_bounds = bounds
    assert loss_chance(night) == words
