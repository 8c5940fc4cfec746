"""The Python API as a notebook uses it."""

import copy
import csv
import dataclasses
import json
import math
import pickle
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from builders import description

import lightyear
from lightyear.board.loading import shipped_boards, shipped_text

DISC = {
    "units": "cm",
    "table": {"shape": "circle", "radius": 10},
    "slots": [{"shape": "circle", "radius": 5, "outcome": 2}],
    "rules": {"stake": 1, "turns": 2},
}


def test_a_dict_is_a_board_and_its_distribution_is_the_binomial():
    slot = {"shape": "circle", "radius": np.float32(5), "at": np.zeros(2), "outcome": np.int64(2)}
    odds = lightyear.area_odds(DISC | {"slots": (slot,), "marble": None})
    assert odds.distribution == pytest.approx({0: 9 / 16, 2: 6 / 16, 4: 1 / 16})
    assert pickle.loads(pickle.dumps(odds)).distribution == odds.distribution
    assert dataclasses.replace(odds, warnings=("mine",)).distribution == odds.distribution
    assert "distribution" not in json.dumps(dataclasses.asdict(odds))


def test_simulated_results_have_distributions_too():
    both = lightyear.house_edge(shots=500, seed=1, engine="fast")
    for result in (both.physics, both.physics_3d):
        assert sum(pay * chance for pay, chance in result.distribution.items()) == pytest.approx(
            result.expected_payout
        )


def test_a_changed_board_is_saved_with_its_comments_and_leaves_the_first_alone(tmp_path):
    board = lightyear.load_board()
    board.changed({"table.tilt": 7}).changed({"slots.2.diameter": "140 mm"}).save(tmp_path / "a.yaml")
    expected = shipped_text("lightyear").replace("tilt: 5", "tilt: 7").replace("diameter: 12", "diameter: 14")
    assert (tmp_path / "a.yaml").read_text(encoding="utf-8") == expected
    assert board == lightyear.load_board()


@pytest.mark.parametrize(
    "copied",
    [copy.copy, copy.deepcopy, lightyear.Board.model_copy, lambda board: pickle.loads(pickle.dumps(board))],
)
def test_a_copied_board_keeps_its_comments(copied, tmp_path):
    copied(lightyear.load_board("pegs")).save(tmp_path / "a.yaml")
    assert (tmp_path / "a.yaml").read_text(encoding="utf-8") == shipped_text("pegs")


def test_a_copy_with_other_values_is_saved_with_those(tmp_path):
    lightyear.load_board().model_copy(update={"name": "Mine"}).save(tmp_path / "a.yaml")
    expected = shipped_text("lightyear").replace("name: Lightyear", "name: Mine")
    assert (tmp_path / "a.yaml").read_text(encoding="utf-8") == expected


def test_a_tuned_board_is_a_public_board_with_its_comments(tmp_path):
    tuning = lightyear.tune("prize-wheel", edge=0.3, player=None, method="Area")
    tuning.board.save(tmp_path / "a.yaml")
    assert (tmp_path / "a.yaml").read_text(encoding="utf-8") == tuning.text


@pytest.mark.parametrize("name", shipped_boards())
def test_every_board_survives_a_change_and_a_save(name, tmp_path):
    board = lightyear.load_board(name)
    assert board.changed({}) == board
    board.changed({"rules.stake": 7}).save(tmp_path / "a.yaml")
    old, new = shipped_text(name).splitlines(), (tmp_path / "a.yaml").read_text(encoding="utf-8").splitlines()
    assert sum(was != now for was, now in zip(old, new, strict=True)) == 1


@pytest.mark.parametrize(
    ("values", "payout"),
    [
        ({"slots.1.diameter": 4}, 2 * 2 * 0.04),
        ({"outcomes.2.prize": 3}, 2 * 3 * 0.25),
        ({"slot.1.outcome": "gold", "outcomes.gold.prize": 8}, 2 * 8 * 0.25),
        ({"outcomes.miss.then": "retry", "rules.turns": None}, 2),
        ({"rules.paytable": [{"from": 4, "prize": 1}], "rules.paytable.1.prize": 32, "outcomes": None}, 2),
        ({"slots.1.radius": 1, "slots.1.ring": {"radius": 5, "count": 4}, "slots.1.at.2": 1}, 2 * 2 * 0.04),
        ({"Slots.1.Radius": 2, "Outcomes.$2.00.Colour": "red"}, 2 * 2 * 0.04),
        ({"outcomes.gold.prize": 8, "slot.1.outcome": "gold"}, 2 * 8 * 0.25),
        ({"slot.1.outcome": 0.5, "outcomes.0.5": {"prize": 8}, "table.lid": None}, 2 * 8 * 0.25),
        ({"slots.2": {"shape": "circle", "radius": 1, "outcome": 50}, "slots.2.at.1": -7}, 2 * (0.5 + 0.5)),
        ({"rules.paytable.1": {"from": 4, "prize": 32}, "outcomes": None}, 2),
        (
            {
                "slots.1.radius": 1,
                "slots.1.ring": {"radius": 5, "count": 4},
                "slot.3.outcome": "gold",
                "slot.4.outcome": "gold",
                "outcomes.gold.prize": 10,
            },
            2 * (2 + 2 + 10 + 10) * 0.01,
        ),
    ],
)
def test_each_kind_of_key_changes_what_it_names(values, payout):
    board = lightyear.load_board(DISC | {"slots": [DISC["slots"][0] | {"at": [1, 0]}]})
    assert lightyear.area_odds(board.changed(values)).expected_payout == pytest.approx(payout)


IN_INCHES = """\
name: Mine
units: in
table: {shape: circle, diameter: 2 ft}
slots:
  - {shape: circle, radius: 8 mm, outcome: 1} # the middle
  - {shape: circle, radius: 1, at: [5, 0], outcome: 2} # the side
rules: {stake: 1}
"""


@pytest.mark.parametrize(
    ("values", "old", "new"),
    [
        ({"rules.stake": 3 * 0.1}, "stake: 1", "stake: 0.3"),
        ({"units": "cm"}, "units: in", "units: cm"),
        ({"slots.1": None}, "  - {shape: circle, radius: 8 mm, outcome: 1} # the middle\n", ""),
    ],
)
def test_a_change_is_the_edit_that_one_would_make_by_hand(values, old, new, tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text(IN_INCHES, encoding="utf-16")
    lightyear.load_board(path).changed(values).save(path)
    assert path.read_text(encoding="utf-16") == IN_INCHES.replace(old, new)


def test_a_change_leaves_its_argument_alone():
    lines = [{"from": 4, "prize": 1}]
    lightyear.load_board(DISC).changed(
        {"rules.paytable": lines, "rules.paytable.1.prize": 9, "outcomes": None}
    )
    assert lines == [{"from": 4, "prize": 1}]


@pytest.mark.parametrize("launches", [[0, 160], [("0", 160)], [(0, None)]])
def test_launches_that_are_not_numbers_are_refused(launches):
    with pytest.raises(ValueError, match="A launch"):
        lightyear.roll(launches=launches)


def test_a_fit_does_not_overwrite_its_tallies(tmp_path):
    (path := tmp_path / "a.csv").write_text("outcome,count\nred,3\nmiss,4\n")
    with pytest.raises(ValueError, match="is being read"):
        lightyear.fit("lightyear", path, out=path)


def test_the_cash_to_bring_prints_in_full():
    stall = lightyear.night(DISC, games=1)
    area = dataclasses.replace(stall.area, cash_float=1234567.0, expected_profit_interval=(1.0, 2.0))
    lines = str(dataclasses.replace(stall, area=area))
    assert "1,234,567" in lines and "1 to 2" in lines


def test_a_tunings_changes_give_its_board():
    tuning = lightyear.tune(
        lightyear.load_board("prize-wheel"), edge=0.4, method="area", vary=["stake"], seed=1
    )
    assert (
        lightyear.load_board("prize-wheel").changed({each.key: each.new for each in tuning.changes})
        == tuning.board
    )
    assert tuning.text.startswith("#")


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"table.tlit": 7}, "Did you mean 'tilt'"),
        ({"table.tilt": 70}, "^table.tilt: .*too steep"),
        ({"slots.0.diameter": 7}, "numbered from 1 to 3"),
        ({"slots.2.diameter": 70}, "overlaps"),
        ({"outcomes.gren.color": "red"}, "no outcome 'gren'"),
        ({"outcomes.gren.prize": 5}, "no outcome 'gren'"),
        ({"table.tlit": None}, "there is 'tilt'"),
        ({"obstacles.1.diameter": 1}, "no entries"),
        ({"slots": None, "slot.1.outcome": "red"}, "no numbers"),
        ({"units": "parsec"}, "parsec"),
        ([("table.tilt", 7)], "dict"),
        ({"rules.stake.x": 1}, "has no parts"),
        ({"rules.stake": object()}, "not object"),
        ({"rules.stake": math.nan}, "stake"),
    ],
)
def test_a_bad_change_names_its_cause(values, words):
    with pytest.raises(ValueError, match=words):
        lightyear.load_board().changed(values)


def test_roll_gives_the_columns_of_the_shots_file(tmp_path):
    shots = lightyear.roll("plinko", shots=50, seed=1, out=tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert list(rows[0]) == list(shots.dtype.names)
    assert [row["outcome"] for row in rows] == shots.outcome.tolist()
    for name in ("shot", "slot", "time", "x", "y", "place"):
        assert [float(row[name] or 0) for row in rows] == pytest.approx(shots[name], abs=1e-6)


@pytest.mark.parametrize("physics", ["flat", "3d"])
def test_a_trace_on_a_level_table_is_a_straight_line_at_the_marbles_radius(physics):
    board = description(
        physics=physics, slots=[{"shape": "circle", "radius": 20, "at": [60, 0], "outcome": 1}]
    )
    shot = lightyear.trace(board, 90, 50)
    before = shot.x < 40
    assert shot.outcome == "1" and shot.x[before] == pytest.approx(50 * shot.time[before])
    assert shot.z[before] == pytest.approx(0.8)


def test_a_board_and_a_figure_show_themselves():
    board = lightyear.load_board("pegs")
    shot = lightyear.trace(board, 180, 10)
    figure = lightyear.draw(board, shot)
    assert (figure.axes[0].lines[-1].get_xdata() == shot.x).all()
    assert board._repr_png_().startswith(b"\x89PNG") and figure._repr_png_() != board._repr_png_()


def test_results_print_readably():
    lines = [line.split() for line in str(lightyear.area_odds(DISC)).splitlines()]
    assert ["house_edge", "0.00%"] in lines and ["miss", "75.00%"] in lines
    assert "A game costs $1 and has 2 turns." in str(lightyear.load_board(DISC))


def test_the_example_sweeps_the_tilt(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tilt_sweep.py", "lightyear", str(tmp_path / "tilt.png")])
    found = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "tilt_sweep.py"))
    assert found["lows"][2] < 0.807 < found["highs"][2]
    assert capsys.readouterr().out.count("degrees") == 5 and (tmp_path / "tilt.png").stat().st_size


def test_tallies_in_a_dict_are_by_outcome_or_by_slot():
    by_name, by_slot = (lightyear.compare(DISC, {key: 30, "miss": 70}) for key in ("2", 1))
    assert by_name.observed.house_edge == by_slot.observed.house_edge == pytest.approx(1 - 2 * 2 * 0.3)
    assert by_slot.observed.slot_counts == (30,) and by_slot.area.house_edge == pytest.approx(0)
    assert "p_value" in str(pickle.loads(pickle.dumps(by_slot)))
    for tallies, words in (({1: 3, "2": 1}, "not both"), ({2: 3}, "slot"), ({"2": -1}, "whole number")):
        with pytest.raises(ValueError, match=words):
            lightyear.compare(DISC, tallies)


def test_a_night_of_one_game_loses_when_both_shots_score():
    found = lightyear.night(DISC | {"rules": {"stake": 3, "turns": 2}}, games=1)
    assert found.area.loss_probability == pytest.approx(1 / 16) and found.physics is found.seed is None
