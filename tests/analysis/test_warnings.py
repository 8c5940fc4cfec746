"""Warnings travel with results, and name the true cause."""

import json
import tracemalloc

import numpy as np
import pytest
from builders import DATA, build, description, run

import lightyear
from lightyear.analysis.checking.review import review_board
from lightyear.analysis.shots.traps import Traps
from lightyear.physics.choosing import make_engine
from lightyear.physics.course.tables import records
from lightyear.physics.endings import STOPPED, Landing
from lightyear.physics.launches import launches_of

FAULTS = DATA / "faults"
SAME = "mean nothing for a real hand"
SLOPE = {"tilt": 6, "rolling_resistance": 0.01}


def about(words, warnings):
    return [warning for warning in warnings if words in warning]


def rolled(board, shots=200, **options):
    return lightyear.simulate(board, **{"shots": shots, "seed": 1, "engine": "fast"} | options)


def checked(tmp_path, **parts):
    (tmp_path / "board.yaml").write_text(json.dumps(description(**parts)))
    return [warning.describe() for warning in review_board(tmp_path / "board.yaml").warnings]


def test_a_marble_balanced_on_a_peg_is_no_certainty(engine):
    warnings = rolled(FAULTS / "balanced.yaml", 20, engine=engine).warnings
    assert about(SAME, warnings)
    assert about("20 of 20 marbles (100%) stick balanced on top of obstacle 4, near [0, 25]", warnings)


@pytest.mark.parametrize(
    ("angle", "speed", "options", "cure"),
    [
        (10, 50, {}, "range of angles or speeds"),
        (10, 50, {"shots": 1}, "range of angles or speeds"),
        ([-20, 20], 0, {}, "speeds above 0"),
        ([-20, 20], [50, 60], {"aim": (0, 50)}, "a wobble"),
        ([-20, 20], [50, 60], {"aim": (0, 50), "wobble": (0, 0)}, "a wobble"),
        ([-20, 20], [50, 60], {"aim": (0, 0), "wobble": (5, 0.1)}, "speeds above 0"),
        (0, 50, {"shots": None, "launches": [(10, 50), (370, 50), (-350, 50)]}, "launches that differ"),
        (0, 50, {"shots": None, "launches": [(10, 0), (20, 0)]}, "speeds above 0"),
        (0, 50, {"shots": None, "launches": [(10, 50)] * 999 + [(11, 50)]}, None),
        (0, 50, {"aim": (0, 50), "wobble": (0, 0.01)}, None),
        ([-20, 20], 50, {"shots": 1}, None),
    ],
)
def test_every_shot_the_same(angle, speed, options, cure):
    board = build(table=SLOPE, launcher={"at": [0, 0], "angle": angle, "speed": speed, "scatter": [0, 0]})
    found = about(SAME, rolled(board, **options).warnings)
    assert [cure in warning for warning in found] == ([True] if cure else [])


def rail(x, rotate, width=20):
    return {"shape": "rectangle", "width": width, "height": 1, "at": [x, -10], "rotate": rotate}


def peg(x):
    return {"shape": "circle", "diameter": 6, "at": [x, -10]}


NOTCH = [[-9, -5], [0, -12], [9, -5], [0, -15]]
NOTCHED_TABLE = [[-9, 0], [0, -12], [9, 0], [12, -99], [99, -99], [99, 99], [-99, 99], [-99, 0]]
BOWL = {"shape": "sector", "radius": 9, "inner_radius": 8, "sweep": 180, "rotate": 180, "at": [0, -3]}


@pytest.mark.parametrize(
    ("parts", "cause", "cure"),
    [
        ({"obstacles": [peg(-3.6), peg(3.6)]}, "wedged in a gap at obstacles 1, 2", "wider than the marble"),
        ({"obstacles": [rail(-9, 30), rail(9, -30, 24)]}, "in a corner of obstacles 1, 2", "Open the corner"),
        ({"obstacles": [{"shape": "polygon", "points": NOTCH}]}, "in a corner of obstacle 1", "Open the"),
        ({"table": {"shape": "polygon", "points": NOTCHED_TABLE} | SLOPE}, "in a corner of the wall", "Open"),
        (
            {"obstacles": [rail(50, 20, 130) | {"at": [50, -40]}]},
            "in a corner of obstacle 1 and the wall",
            "Open the corner",
        ),
        ({"obstacles": [BOWL]}, "in a cup of obstacle 1", "cup's bottom"),
        ({"obstacles": [rail(0, 2, 60)]}, "nearly level side of obstacle 1", "Slope that side"),
        (
            {"table": SLOPE | {"tilt": 0, "lean": 5}, "obstacles": [rail(0, 90, 60) | {"at": [10, 0]}]},
            "nearly level side of obstacle 1",
            "Slope that side",
        ),
        (
            {"table": SLOPE | {"tilt": 0.58}, "launcher": {"at": [0, 0], "angle": 0, "speed": 9}},
            "on the open table",
            "tilt the table more",
        ),
    ],
)
def test_what_holds_a_marble_is_named(parts, cause, cure, engine):
    board = build(**{"table": SLOPE, "launcher": {"at": [0.3, 0], "angle": [170, 190], "speed": 1}} | parts)
    (warning,) = about("stick", rolled(board, 10, engine=engine).warnings)
    assert cause in warning and cure in warning


def test_marbles_on_top_of_pegs_are_not_sent_a_wider_gap(tmp_path):
    shares = []
    for tilt in (6, 30):
        text = (FAULTS / "tight.yaml").read_text().replace("tilt: 6", f"tilt: {tilt}")
        (tmp_path / "tight.yaml").write_text(text)
        result = rolled(tmp_path / "tight.yaml", 3000)
        (warning,) = about("stick", result.warnings)
        assert "on top of obstacle" in warning and "tilt the table more" in warning and "gap" not in warning
        assert warning.startswith(f"{result.endings['stopped']} of 3,000 marbles")
        shares.append(result.endings["stopped"] / 3000)
    assert shares == [pytest.approx(0.11, abs=0.02), pytest.approx(0.0175, abs=0.008)]


def resting(x, y):
    return records(Landing, len(x), ending=STOPPED, time=3, x=np.divide(x, 100), y=np.divide(y, 100))


def test_small_places_add_up():
    traps = Traps(build(table=SLOPE, obstacles=[peg(x) for x in range(-50, 50, 10)]))
    traps.add(resting(np.arange(-50, 50, 10) + 0.01, -10 + 3 + 0.8))
    (total,) = traps.warnings(1000)
    assert total.message.startswith("in all, 10 of 1,000 marbles (1.0%) stick at 10 places, such as on top")
    assert not traps.warnings(10_000)


def test_memory_does_not_grow_with_the_marbles_that_stick():
    traps, draw = Traps(build(table=SLOPE)), np.random.default_rng(1)
    traps.add(resting(*draw.uniform(-90, 90, (2, 20_000))))
    tracemalloc.start()
    traps.add(resting(*draw.uniform(-90, 90, (2, 20_000))))
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 100_000


def test_check_warns_when_a_finer_step_moves_the_answer(tmp_path):
    text = (DATA.parent.parent / "boards" / "pegs.yaml").read_text()
    # Among pegs, some single shots pay differently with a quarter of the step. Which ones is luck.
    board, launches = lightyear.load_board("pegs"), launches_of(np.arange(150, 210), 30)
    usual, finer = (
        np.array(["miss", *board.slot_outcomes])[
            make_engine("fast", board, step_scale=scale).roll(launches)["slot"]
        ]
        for scale in (1, 0.25)
    )
    angle = launches["angle"][usual != finer][0]
    narrow = text.replace("angle: [120, 240], speed: [10, 60]", f"angle: {angle}, speed: 30, scatter: [0, 0]")
    (tmp_path / "narrow.yaml").write_text(narrow)
    (warning,) = (each for each in review_board(tmp_path / "narrow.yaml").warnings if "finer" in each.message)
    assert "Widen the launcher's angle or speed" in warning.fix and warning.line == 10
    chaotic = [each.message for each in review_board("pegs").warnings]
    assert not about("finer", chaotic) and about("on top of obstacle", chaotic)


def test_each_method_carries_the_board_warnings_that_bear_on_it(tmp_path):
    target = {"shape": "circle", "diameter": 50}
    both = lightyear.house_edge(build(table=SLOPE, target=target, outcomes={"spare": {}}), shots=10)
    for words, is_in_area, is_in_physics in [
        ("under 5 cm", 0, 1),
        ("outside the target", 1, 0),
        ("spare", 1, 1),
    ]:
        assert len(about(words, both.area.warnings)) == is_in_area
        assert len(about(words, both.physics.warnings)) == is_in_physics
    assert len(about("outside the target", checked(tmp_path, table=SLOPE, target=target))) == 1


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [
        (["edge", "--shots", 100, "--engine", "fast"], ["physics", "warnings"]),
        (["night", "--games", 5, "--shots", 100], ["warnings"]),
        (["skill", "--shots", 100], ["warnings"]),
        (["compare", "tally.csv", "--shots", 100], ["physics", "warnings"]),
        (["tune", "--edge", "90%", "--method", "area", "-o", "out.yaml"], ["warnings"]),
    ],
    ids=lambda value: value[0],
)
@pytest.mark.usefixtures("small_search")
def test_json_has_a_warning_that_the_terminal_prints_once_with_its_line(arguments, keys, tmp_path):
    (tmp_path / "tally.csv").write_text("outcome,count\nmiss,20\nsticker,3\n")
    done = run(arguments[0], FAULTS / "fair.yaml", *arguments[1:], "--seed", 1, "--json", cwd=tmp_path)
    found = json.loads(done.stdout)
    for key in keys:
        found = found[key]
    assert len(about("The model is rough for slots 1 to 5", found)) == 1
    assert done.stderr.count("is rough") == done.stderr.count("fair.yaml:9: the model is rough") == 1
