"""What the sheets tell a builder, against traced marbles and closed forms."""

import math
import re

import pytest
import shapely
from builders import build, trace
from scipy.stats import binom

from lightyear.analysis.as_built import ranges
from lightyear.analysis.as_built.unknowns import WORDS
from lightyear.analysis.progress import SILENT
from lightyear.analysis.results import AsBuilt, Cause
from lightyear.report.export import forecast, sign
from lightyear.report.export.files import export_board
from lightyear.report.export.parts import holes, marking_steps, needs, prizes
from lightyear.report.export.plan import plan_of
from lightyear.report.export.set_up import exact_steps, how_to_check, set_up_steps
from lightyear.report.export.tally_sheet import instructions

TABLE = {"shape": "rectangle", "width": 60, "height": 120, "tilt": 5, "rolling_resistance": 0.02}
UPHILL = {"at": [0, -55], "angle": [-20, 10], "speed": [60, 100]}
HOLE = {"shape": "circle", "diameter": 3, "at": [-25, 50], "outcome": 1}


def board_with(table=None, launcher=None, **parts):
    parts = {"physics": "3d", "slots": [HOLE], **parts}
    return build(table=TABLE | (table or {}), launcher=UPHILL | (launcher or {}), **parts)


def step(board, heading):
    return dict(set_up_steps(plan_of(board)))[heading]


def millimetres(words):
    return [float(each.replace(",", "")) for each in re.findall(r"([\d,.]+) mm", words)]


@pytest.mark.parametrize(("speeds", "is_raised"), [([60, 100], False), ([150, 220], True)])
def test_a_traced_marble_climbs_as_far_as_the_sheet_says(speeds, is_raised):
    words = step(board_with(launcher={"speed": speeds}), "Strength")
    prop, *climbs = millimetres(words)
    assert ("this test only" in words) == is_raised
    tested = board_with({"tilt": math.degrees(math.asin(prop / 1200))})
    traced = [10 * (max(moment.y for moment in trace(tested, 0, speed)) + 55) for speed in speeds]
    assert climbs == pytest.approx(traced, rel=0.005)
    assert max(traced) < 1100


def test_a_marble_traced_down_the_ramp_has_the_launchers_speed():
    words = step(board_with(launcher={"at": [0, 55], "angle": [160, 200], "speed": [50, 90]}), "Strength")
    lengths, heights, turn = millimetres(words)[:2], millimetres(words)[2:], math.asin(0.25)
    assert heights == pytest.approx([each / 4 for each in lengths], abs=0.7)
    assert "cut away the wall" in words
    path = trace(board_with({"tilt": 5 + math.degrees(turn)}, {"at": [0, 55]}), 180, 0)
    moment = next(each for each in path if each.y < 35)
    for length, speed in zip(lengths, (50, 90), strict=True):
        at_foot = -moment.velocity_y * math.sqrt(length / 10 / (55 - moment.y))
        # Angular momentum about the new contact: m v r cos(turn) + (2/5) m v r = (7/5) m v' r.
        assert at_foot * (math.cos(turn) + 0.4) / 1.4 == pytest.approx(speed, rel=0.006)


def test_a_shot_too_hard_to_climb_is_flown_and_a_drop_needs_no_check():
    bench, flight = millimetres(step(board_with(launcher={"speed": 500}), "Strength"))
    assert 9810 / 2 * (flight / 5000) ** 2 == pytest.approx(bench, abs=1)
    drop = board_with(launcher={"at": [-10, 55], "to": [10, 55], "angle": 180, "speed": 0})
    assert millimetres(step(drop, "Launcher")) == [200, 1150, 400, 1150]
    assert not {"Angles", "Strength"} & set(dict(set_up_steps(plan_of(drop))))


def test_angles_and_lean():
    words = step(board := board_with({"lean": -2}), "Angles")
    assert "from 20° left of uphill to 10° right of uphill" in words
    ends = [0, 50 + 300 / math.tan(math.radians(20)), 300 + 1150 * math.tan(math.radians(10)), 1200]
    assert millimetres(words) == pytest.approx(ends, abs=0.5)
    assert "lower the left side by 21 mm" in step(board, "Level")


def test_fields_can_be_marked_without_the_template():
    nail, grid = {"shape": "circle", "diameter": 0.3}, {"columns": 4, "rows": 3, "spacing": [4, 5]}
    ring = {"radius": 5, "count": 6, "start": 30}
    obstacles = [
        nail | {"at": [5, 10], "grid": grid | {"stagger": True}},
        nail | {"ring": ring, "at": [0, -20]},
    ]
    board = board_with(obstacles=obstacles)
    (_, rows), (_, circle) = marking_steps(plan_of(board))
    assert millimetres(rows) == [3, 50, 650, 750, 40, 290, 410]
    assert "has 4 nails" in rows and "others have 3" in rows
    assert millimetres(circle) == [3, 50, 50, 300, 400]


def test_heights_follow_the_hops_or_the_lid():
    def height(board):
        return millimetres(dict(needs(plan_of(board), 21))["Wall"])[1]

    assert (height(board_with()), height(board_with({"lid": 2.2}))) == (40, 22)


def test_the_largest_causes_are_to_be_exact():
    causes = Cause("tilt", 20), Cause("lean", 1), Cause("friction", 0.5)
    _, (_, tilt), (_, lean), _ = exact_steps(board_with(), AsBuilt(casual=(0.1, 0.3), causes=causes))
    assert (millimetres(tilt), millimetres(lean)) == ([5], [3])
    board = board_with({"restitution": 0.5})
    assert millimetres(how_to_check(board, "restitution")) == [
        300,
        round(300 * 0.43**2),
        round(300 * 0.57**2),
    ]
    assert millimetres(how_to_check(board, "friction")) == [
        round(1200 * f / math.hypot(1, f)) for f in (0.24, 0.36)
    ]
    assert len({how_to_check(board, kind) for kind in WORDS}) == len(WORDS)
    assert "physics: 3d" in next(exact_steps(board_with(physics="flat"), None))[1]


def test_the_stock_lasts_and_the_pdf_repeats(tmp_path, monkeypatch):
    monkeypatch.setattr(ranges, "STEPS", 0)
    slot = {"shape": "circle", "diameter": 20, "at": [0, -10], "outcome": "toy"}
    board = board_with(slots=[slot], outcomes={"toy": {"prize": 1, "label": "Teddy"}})
    found = forecast.forecast_of(board, SILENT)
    stock, _ = next(prizes(board, found))
    assert int(stock) >= binom.ppf(0.99, 100, 1 - found.as_built.casual[0]) - 1
    assert int(stock) > binom.ppf(0.99, 100, found.chances["toy"])
    assert ("Teddy", "") in [row[1:] for row in sign._rows(board)]
    export_board(board, tmp_path / "a.pdf", forecast=found)
    export_board(board, tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.parametrize("suffix", ["svg", "dxf"])
def test_cut_files_roll_no_marbles(tmp_path, monkeypatch, suffix):
    monkeypatch.delattr(forecast, "forecast_of")
    assert "1 slot" in export_board(board_with(), tmp_path / f"a.{suffix}").summary


@pytest.mark.parametrize(("chance", "shots"), [(0.05, 300), (0.5, 400), (0.5, 500)])
def test_the_tally_sheet_asks_for_a_number_of_random_shots(chance, shots):
    prize = 3 if shots == 500 else 1
    board = board_with(slots=[HOLE | {"outcome": prize}])
    count, how, *_ = instructions(board, {str(prize): chance, "miss": 1 - chance})
    asked, margin = map(int, re.findall(r"\d+", count))
    assert asked == pytest.approx(shots, rel=0.05)
    assert margin == pytest.approx(196 * prize * math.sqrt(chance * (1 - chance) / asked), abs=1.5)
    assert "at random" in how and "the angle and the strength" in how


@pytest.mark.parametrize(("stuck", "words"), [("miss", "counts as a miss"), ("again", "have that go again")])
def test_the_sign_has_the_rule_for_stuck_marbles(stuck, words):
    assert words in sign._rules(board_with(rules={"stake": 1, "stuck": stuck}))[-1]


@pytest.mark.parametrize("diameter", [0.5, 2, 8])
def test_no_label_covers_a_drill_mark(diameter):
    grid = {"columns": 3, "rows": 3, "spacing": [1.05 * diameter] * 2}
    plan = plan_of(board_with(slots=[HOLE | {"diameter": diameter, "at": [0, 0], "grid": grid}]))
    for label, cut in zip(plan.labels, plan.cuts, strict=True):
        centre = shapely.box(*cut.bounds).centroid
        assert shapely.box(*label.bounds).distance(centre) > min(2, 2.5 * diameter)


def test_inches_have_one_style():
    board = board_with(units="in", slots=[HOLE | {"at": [0.13, 0], "ring": {"radius": 8, "count": 8}}])
    cells = [cell for row in holes(plan_of(board)) for cell in row[3:]]
    assert all(re.fullmatch(r"\d+( \d+/(2|4|8|16))? in", cell) for cell in cells)
