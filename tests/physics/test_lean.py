"""A table that leans to one side, on every engine."""

import math

import numpy as np
import pytest
from builders import build, shoot

import lightyear

ENGINES = ["pymunk", "fast", "3d"]


def leaning(lean, tilt=5, **parts):
    table = {"shape": "rectangle", "width": 100, "height": 100, "tilt": tilt, "lean": lean}
    launcher = {"at": [3, 20], "angle": 0, "speed": 0}
    return build(table=table | {"rolling_resistance": 0}, marble={"radius": 1}, launcher=launcher, **parts)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("lean", [-1, 0.3, 1.5])
def test_a_marble_follows_the_parabola_into_the_tables_own_gutter(engine, lean):
    board = leaning(lean, slots=[{"shape": "circle", "diameter": 3, "at": [45, 45], "outcome": 1}])
    (landing,) = shoot(engine, board, [-20], [30])
    right = 5 / 7 * 981 * math.sin(math.radians(lean))
    down = 5 / 7 * 981 * math.sin(math.radians(5)) * math.cos(math.radians(lean))
    across, up = 30 * math.sin(math.radians(-20)), 30 * math.cos(math.radians(-20))
    # It starts at y = 20, and the gutter reaches two radii up from y = -50.
    seconds = (up + math.sqrt(up**2 + 2 * down * 68)) / down
    expected = 3 + across * seconds + right * seconds**2 / 2, -48, seconds
    assert (100 * landing["x"], 100 * landing["y"], landing["time"]) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_opposite_lean_mirrors_every_shot(engine):
    row = {
        "shape": "circle",
        "diameter": 9,
        "at": [0, -20],
        "grid": {"columns": 7, "rows": 1, "spacing": [12, 0]},
    }
    peg = {"shape": "circle", "diameter": 4, "at": [0, 0]}
    boards = [
        lightyear.load_board(leaning(lean, slots=[row | {"outcome": 1}], obstacles=[peg])).changed(
            {"launcher.at": [0, 20]}
        )
        for lean in (1, -1)
    ]
    angles, speeds = np.linspace(100, 260, 200), np.full(200, 40)
    one, other = shoot(engine, boards[0], angles, speeds), shoot(engine, boards[1], -angles, speeds)
    assert (np.where(other["slot"], 8 - other["slot"], 0) == one["slot"]).mean() >= 0.99
    assert np.median(np.abs(one["x"] + other["x"])) < 1e-6 and one["x"].mean() > 0.02


@pytest.mark.parametrize("physics", ["flat", "3d"])
def test_a_path_is_given_on_the_table_and_not_on_the_turned_course(physics):
    slot = {"shape": "circle", "diameter": 3, "at": [45, 45], "outcome": 1}
    path = lightyear.trace(leaning(2, slots=[slot], physics=physics), 0, 0)
    slope = math.tan(math.radians(2)) / math.sin(math.radians(5))
    assert np.asarray(path.x) - 3 == pytest.approx(slope * (20 - np.asarray(path.y)), abs=1e-3)
