"""A stuck marble that is shot again is no miss: in warnings, shots files, tallies and the rules."""

import csv
from collections import Counter

import numpy as np
import pytest
from builders import build, run

import lightyear
from lightyear.analysis.shots.traps import Traps
from lightyear.analysis.tallies.reading import read_tallies, tallies_of
from lightyear.files.errors import InputError
from lightyear.physics.course.tables import records
from lightyear.physics.endings import STOPPED, Landing
from lightyear.report.wording.rules import rules_in_words

# Marbles roll down into a cup, a slot or the gutter.
CUP = """
units: cm
table: {shape: rectangle, width: 40, height: 60, tilt: 6}
marble: {diameter: 1.6}
launcher: {at: [0, 25], angle: [120, 240], speed: [10, 40]}
obstacles: [{shape: sector, radius: 5, inner_radius: 4, sweep: 180, rotate: 180}]
slots: [{shape: circle, diameter: 10, at: [12, -10], outcome: NAME}]
rules: {stake: 1, stuck: again}
outcomes: {NAME: {prize: 1}}
"""


def board_with(stuck, **parts):
    return build(rules={"stake": 1, "stuck": stuck}, **parts)


def on_a_peg(stuck, diameter, shots):
    peg = {"shape": "circle", "diameter": diameter, "at": [0, -10]}
    traps = Traps(board_with(stuck, table={"tilt": 6, "rolling_resistance": 0.01}, obstacles=[peg]))
    y = (-10 + diameter / 2 + 0.8) / 100
    traps.add(records(Landing, 10, ending=STOPPED, time=3, x=np.full(10, 1e-4), y=y))
    return traps.warnings(shots)


@pytest.mark.parametrize(("diameter", "is_thick"), [(0.3, False), (0.5, False), (2, True)])
def test_only_thick_pegs_are_to_be_thinner(diameter, is_thick):
    (warning,) = on_a_peg("miss", diameter, 1000)
    assert ("thinner" in warning.fix) == is_thick and "`stuck: again`" in warning.fix


def test_marbles_that_are_shot_again_get_a_warning_only_if_many():
    assert not on_a_peg("again", 0.3, 1000)
    (warning,) = on_a_peg("again", 0.3, 100)
    assert "shot again" in warning.message and "miss" not in warning.describe()


@pytest.mark.parametrize(("name", "written"), [("win", "stuck"), ("stuck", "")])
def test_a_shots_file_marks_them_and_tallies_leave_them_out(tmp_path, name, written):
    board, out = tmp_path / "cup.yaml", tmp_path / "shots.csv"
    board.write_text(CUP.replace("NAME", name))
    assert run("simulate", board, "--shots", 300, "--engine", "fast", "--seed", 1, "-o", out).returncode == 0
    rows = list(csv.DictReader(out.read_text().splitlines()))
    pairs = {("stopped", written), ("gutter", "miss"), ("slot", name)}
    assert {(row["ending"], row["outcome"]) for row in rows} == pairs
    shots = lightyear.roll(board, shots=300, engine="fast", seed=1)
    assert set(zip(shots.ending, shots.outcome, strict=True)) == pairs
    endings = Counter(row["ending"] for row in rows)
    for text in (out.read_text(), out.read_text().partition("\n")[2]):
        out.write_text(text)
        assert read_tallies(lightyear.load_board(board), out).by_slot == {
            0: endings["gutter"],
            1: endings["slot"],
        }


@pytest.mark.parametrize(
    "text",
    [
        "slot,count\n1,2\nmiss,3\nStuck,1\ntotal,6\n",
        "outcome,count\nstuck,1\n1,2\nmiss,3\n",
        "outcome\n1\nmiss\nstuck\nmiss\n1\nmiss\n",
        "outcome,1,miss,stuck\ncount,2,3,1\n",
    ],
)
@pytest.mark.parametrize(("stuck", "misses"), [("again", 3), ("miss", 4)])
def test_a_row_named_stuck_follows_the_rule(tmp_path, text, stuck, misses):
    (tmp_path / "t.csv").write_text(text)
    assert read_tallies(board_with(stuck), tmp_path / "t.csv").counts == {"1": 2, "miss": misses}
    assert tallies_of(board_with(stuck), {1: 2, "miss": 3, "stuck": 1}).by_slot == {0: misses, 1: 2}


def test_stuck_marbles_do_not_pass_for_all_the_misses():
    with pytest.raises(InputError, match="no row for miss"):
        tallies_of(board_with("miss"), {1: 2, "stuck": 1})


def test_the_rules_say_so():
    for stuck in ("miss", "again"):
        assert ("stuck is shot again" in " ".join(rules_in_words(board_with(stuck)))) == (stuck == "again")
