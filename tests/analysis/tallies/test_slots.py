import json
from pathlib import Path

import numpy as np
import pytest
from builders import build, description, run_json

from lightyear import compare, load_board
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import SILENT
from lightyear.analysis.request import Request
from lightyear.analysis.tallies.comparison import SlotGap, compare_tallies
from lightyear.analysis.tallies.reading import Tallies, read_tallies
from lightyear.analysis.tallies.significance import bonferroni_rejections
from lightyear.analysis.write_up import write_up
from lightyear.board.loading import open_text
from lightyear.files.errors import InputError
from lightyear.report.wording.tallies import comparison_in_words

DATA = Path(__file__).parents[2] / "data" / "3d"


def slots(*outcomes):
    """Each has 1/40 of the table."""
    return [
        {"shape": "rectangle", "width": 20, "height": 50, "at": [30 * place - 60, 30], "outcome": name}
        for place, name in enumerate(outcomes)
    ]


PARTS = {"slots": slots("red", "big win", "red"), "outcomes": {"red": {"prize": 1}, "big win": {"prize": 2}}}
BOARD, NUMBERED = build(**PARTS), build(slots=slots(2, 1, 1, 2))
COUNTS = {"red": 3, "big win": 1, "miss": 2}


@pytest.fixture
def read(tmp_path):
    def read(text, board=BOARD):
        (path := tmp_path / "t.csv").write_text(text)
        return read_tallies(board, path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "slot,count\n1,3\n2,1\nmiss,2\n",
        "Results\nBin;Frequency\n1.0;3\n#2;1\n3;0\nMisses;2\nTotal;6\n",
        "slot\n1\n1\nmiss\n2\n1\nmiss\n",
        "Slot 1,3\nSlot 2,1\nmiss,2\n",
        "shot,outcome,slot\n1,red,1\n2,miss,\n3,red,1\n4,big win,2\n5,red,1\n6,miss,\n",
        "slot,outcome,Mon,Tue\n1,red,1,2\n2,big win,1,0\n3,red,0,0\nmiss,miss,1,1\nTotal,,3,3\n",
        "slot count\n1   3\n2 1\nmiss 2\n",
        "slot,1,2,3,miss\ncount,3,1,0,2\n",
        "Day,slot 1,slot 2,miss,Total\n1,1,1,0,2\n2,2,0,2,4\nTotal,3,1,2,6\n",
    ],
)
def test_forms_by_slot(read, text):
    assert read(text) == Tallies(COUNTS, {0: 2, 1: 3, 2: 1, 3: 0})


@pytest.mark.parametrize(
    "text",
    [
        "red 3\nbig win 1\nmiss 2\n",
        "Class 7, May\nOutcome  Class A  Class B\nred  1  2\nbig win  1  0\nmiss  1  1\nTotal  3  3\n",
        "red,big win,miss\n3,1,2\n",
        "red big win miss\n1 1 1\n2 0 1\n",
        "Results\n,red,big win,miss\n7a,1,1,1\n7b,2,0,1\n",
        "Name,red,big win,miss\nAda,1,1,1\nBen,2,0,1\n",
        "outcome,7a,7b,total\nred,1,2,3\nbig win,1,0,1\nmiss,1,1,2\n",
        "outcome,Mon,Tue,Remarks\nred,1,2,wet\nbig win,1,0,\nmiss,1,1,\n",
        "outcome,slot,count\nred,,3\nbig win,2,1\nmiss,,2\n",
    ],
)
def test_forms_by_outcome(read, text):
    assert read(text) == Tallies(COUNTS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("slot,count\n0,3\n1,2\n", "row 2: .*no slot '0'.* 1 to 3"),
        ("outcome,slot\nred,1\nred,2\n", "row 3: .*slot '2' is 'big win', not 'red'"),
        ("outcome,slot\nred,1\nred,9\n", "row 3: .*does not exist"),
        ("outcome,prize,Mon,Tue\nred,1,2,2\nmiss,0,1,1\n", "'prize' may hold counts"),
        (",red,miss\nseen,3,2\nexpected,4,1\n", "'seen' may hold counts"),
        ("outcome,7a,7b,total\nred,1,2,4\n", "row 2: the total is 4, but its parts add up to 3"),
        ("outcome,Class A,Class B,Class total\nred,1,2,3\n", "'Class total' may hold counts"),
        ("red,gren,miss\n1,2,3\n", "column 2: .*'gren'"),
        ("red,miss\n1,2,3\n", "column 3: .*blank"),
        ("outcome count\nred 1 200\n", "row 2: .*more cells"),
    ],
)
def test_refusals(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("text", ["1,5\n2,7\n", "slot,count\n1,5\n2,7\nmiss,1\n", "1,2,miss\n5,7,1\n"])
def test_numbers_that_could_be_slots_or_outcomes_are_refused(read, text):
    with pytest.raises(InputError, match="slot numbers or outcomes"):
        read(text, NUMBERED)


def test_a_title_says_what_numbers_are(read):
    assert read("outcome,count\n1,5\n2,7\n", NUMBERED).counts == {"1": 5, "2": 7}
    assert read("slot,count\n1,5\n2,7\n3,0\n4,0\n", NUMBERED).counts == {"2": 5, "1": 7}


@pytest.mark.parametrize("text", ["Hole 1,5\nHole 2,7\n", "Hole 1,Hole 2\n5,7\n"])
def test_an_outcome_that_is_named_like_a_slot_is_the_outcome(read, text):
    board = build(slots=slots("Hole 2", "Hole 1"), outcomes={"Hole 1": {"prize": 1}, "Hole 2": {"prize": 2}})
    assert read(text, board) == Tallies({"Hole 1": 5, "Hole 2": 7})


def test_slots_are_tested_with_the_value_of_pi_that_was_given(tmp_path):
    table = {"shape": "rectangle", "width": 100, "height": 100}
    board = {"units": "cm", "table": table, "rules": {"stake": 1}}
    board["slots"] = [{"shape": "circle", "radius": 50, "at": [0, 0], "outcome": 1}]
    assert compare(board, {1: 7500, "miss": 2500}, pi=3).area.p_value == 1
    assert compare(board, {1: 7500, "miss": 2500}).area.is_rejected
    file, tallies = open_text(json.dumps(board), "board"), tmp_path / "tallies.csv"
    tallies.write_text("slot,count\n1,7500\nmiss,2500\n")
    assert write_up(file, Request(seed=1), 3, 100, tallies, SILENT).comparison.area.p_value == 1


def test_slots_show_a_gap_that_outcomes_hide(read):
    area = odds_by_area(BOARD)
    tallies = read("slot,count\n1,45\n2,25\n3,5\nmiss,925\n")
    assert compare_tallies(BOARD, Tallies(tallies.counts), area, None).area.p_value == 1
    comparison = compare_tallies(BOARD, tallies, area, None)
    due = pytest.approx(25)
    assert comparison.area.slots_that_disagree == (SlotGap(3, 5, due), SlotGap(1, 45, due))
    assert "slot 3 (5 seen, 25 expected)" in " ".join(comparison_in_words(BOARD, comparison))


@pytest.mark.parametrize("is_sample", [False, True])
def test_a_slot_is_seldom_blamed_for_luck(is_sample):
    random, chances = np.random.default_rng(1), np.arange(1, 16) / 120
    alarms = 0
    for _ in range(200):
        weights = random.multinomial(500, chances) if is_sample else chances
        alarms += bool(bonferroni_rejections(random.multinomial(500, chances), weights, is_sample=is_sample))
    assert alarms <= 15


def test_the_reference_tallies():
    tallies = read_tallies(load_board(DATA / "table-top.yaml"), DATA / "table-top-tallies.csv")
    assert (tallies.shots, tallies.by_slot[0], tallies.by_slot[2]) == (1000, 628, 57)


def test_json_by_slot(tmp_path):
    (tmp_path / "b.yaml").write_text(json.dumps(description(**PARTS)))
    (tmp_path / "t.csv").write_text("slot,count\n1,300\n2,1\nmiss,2\n")
    options = ("--shots", 500, "--seed", 1, "--workers", 1)
    result = run_json("compare", tmp_path / "b.yaml", tmp_path / "t.csv", *options)
    assert result["observed"]["slot_counts"] == [300, 1, 0]
    assert result["observed"]["counts"] == {"red": 300, "big win": 1, "miss": 2}
    assert 1 in [gap["slot"] for gap in result["physics"]["slots_that_disagree"]]
