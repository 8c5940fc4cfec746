"""The range as built, against closed forms and independent builds. scripts/stress.py tries many more."""

import json
import math
import re
from statistics import NormalDist

import numpy as np
import pytest
from builders import description, run
from built_boards import builds_inside, fair_board

import lightyear
from lightyear.analysis.as_built.drilling import Drilling
from lightyear.analysis.as_built.percentiles import true_percentiles
from lightyear.board.checks.checking import check_board
from lightyear.board.model import Uncertainty

EXACT = dict.fromkeys(Uncertainty.model_fields, 0)
FIFTH = NormalDist().inv_cdf(0.05)


def sector(bearing, sweep, outcome):
    size = {"radius": 60, "inner_radius": 20, "sweep": sweep}
    return {"shape": "sector", **size, "rotate": bearing, "outcome": outcome}


def fan(prize=1.5, **uncertainty):
    """A level table on which every shot to the right of straight up wins, and no other does."""
    return description(
        physics="3d",
        launcher={"at": [0, 0], "angle": [-10, 10], "speed": [60, 80]},
        slots=[sector(45, 90, prize), sector(-45, 90, 0)],
        uncertainty=EXACT | uncertainty,
    )


def test_a_turned_launcher_gives_the_range_of_the_closed_form():
    both = lightyear.house_edge(fan(direction=2, friction=0.06), shots=1000, seed=1)
    # Each degree to the right wins 1/20 more of the shots, and a win pays 1.5 stakes.
    reach = -FIFTH * 2 * 1.5 / 20
    assert both.as_built.casual == pytest.approx((0.25 - reach, 0.25 + reach), abs=0.015)
    first, second = both.as_built.causes
    assert (first.what, first.points) == ("direction", pytest.approx(200 * reach, rel=0.04))
    assert second.points < 2 and both.as_built.best_player is None
    assert any("hard to predict" in each and "protractor" in each for each in both.physics.warnings)


def test_a_board_that_is_known_exactly_has_only_the_error_of_its_shots():
    both = lightyear.house_edge(fan(), shots=1000, seed=1)
    assert both.as_built.casual == pytest.approx((0.25, 0.25), abs=0.007) and not both.as_built.causes
    assert not both.physics.warnings


def test_the_best_player_aims_anew_on_each_build():
    """A hole 4° wide stays in reach however the launcher is turned."""
    parts = fan(direction=2) | {"slots": [sector(0, 4, 1), sector(180, 356, 0)]}
    low, high = lightyear.skill(parts, shots=5000, seed=1).as_built.best_player
    edge = math.erfc(2 / math.sqrt(2))  # an expert misses by more than 2° so often
    assert edge - 0.03 < low < edge < high < edge + 0.03


@pytest.mark.parametrize("noise", [0.01, 1, 3])
def test_the_luck_of_the_shots_is_taken_out(noise):
    draw = np.random.default_rng(1)
    ends = [true_percentiles(draw.normal(0, math.sqrt(1 + noise), 64), noise, 0.05) for _ in range(60)]
    inside = np.mean([NormalDist().cdf(high) - NormalDist().cdf(low) for low, high in ends])
    assert inside == pytest.approx(0.89, abs=0.04)


def test_independent_builds_fall_inside():
    assert 30 <= sum(builds_inside(seed, 20, 4000)[0] for seed in (0, 3)) <= 39


def test_tallies_give_a_range_round_the_edge_that_the_hidden_build_has_with_new_prizes(monkeypatch):
    monkeypatch.setattr("lightyear.analysis.as_built.best_player.STEPS", 0)
    # The launcher is really turned by 4°, so that 70% of shots win and not 50%.
    tuning = lightyear.tune(
        fan(direction=1), edge=0.3, tolerance=0.02, tallies={1: 210, 2: 90, "miss": 0}, seed=1
    )
    (prize,) = (change.new for change in tuning.changes)
    low, high = tuning.after.as_built.casual
    assert low < 1 - 0.7 * prize < high and tuning.fitted_changes[0].key == "launcher.angle"
    assert high - low == pytest.approx(-2 * FIFTH * prize * math.sqrt(0.7 * 0.3 / 300), rel=0.2)


def test_tallies_that_no_board_gives_are_refused():
    flat = fan(direction=1) | {"physics": "flat"}
    with pytest.raises(ValueError, match="No plausible board"):
        lightyear.night(flat, games=10, tallies={1: 50, 2: 50, "miss": 200}, seed=1)


def test_drilling_moves_each_piece_by_a_millimetre_where_there_is_room():
    row = {"shape": "circle", "diameter": 2, "grid": {"columns": 40, "rows": 1, "spacing": [4, 0]}}
    touching = {"shape": "circle", "diameter": 4, "at": [0, 50], "grid": row["grid"], "outcome": [1, 2]}
    board = lightyear.load_board(description(obstacles=[row | {"at": [0, 20]}], slots=[touching]))
    drilled = Drilling(board).drilled(board, np.random.default_rng(1))
    places = np.column_stack([np.arange(-78, 79, 4), np.zeros(40)])
    assert np.std([each.at for each in drilled.obstacles] - places - [0, 20]) == pytest.approx(0.1, rel=0.2)
    assert [each.at for each in drilled.slots] == pytest.approx(np.add(places, [0, 50]), abs=1e-6)
    assert drilled.slot_outcomes == board.slot_outcomes and not check_board(drilled)


def test_the_commands_give_the_range_in_words_and_in_json(tmp_path):
    (tmp_path / "b.yaml").write_text(json.dumps(fan(prize=1.9, direction=1)))
    few = "b.yaml", "--shots", 1000, "--seed", 1
    done = run("edge", *few, cwd=tmp_path)
    assert re.search(
        r"Built with care, it will keep -\d+% to \d+%. The launcher's direction matters most", done.stdout
    )
    assert "may lose money" in done.stderr
    night = json.loads(run("night", *few, "--games", 100, "--no-expert", "--json", cwd=tmp_path).stdout)
    low = 0.05 + FIFTH * 1.9 / 20
    assert night["as_built"]["casual"][0] == pytest.approx(low, abs=0.015)
    assert night["low_build"]["expected_profit"] == pytest.approx(100 * low, abs=2)


@pytest.mark.usefixtures("small_search")
def test_a_flat_board_has_no_range_but_is_tuned_with_its_3d_edge():
    flat = fair_board(0) | {"physics": "flat"}
    assert lightyear.house_edge(flat, shots=100, engine="fast", seed=1).as_built is None
    tuning = lightyear.tune(flat, edge=0.3, tolerance=0.03, seed=1)
    in_3d = lightyear.simulate(tuning.board, engine="3d", shots=20_000, seed=2)
    assert tuning.after.as_built is None
    assert tuning.physics_3d.house_edge == pytest.approx(in_3d.house_edge, abs=0.03)
