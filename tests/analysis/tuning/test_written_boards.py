"""Tuned files, read as plain YAML and judged by closed forms that share nothing with the tuner."""

import json
import math

import numpy as np
import pytest
from builders import description
from ruamel.yaml import YAML

import lightyear

TOLERANCE = 0.01

# A slope with no resistance, whose upper part is one hole from wall to wall.
RIM = 0
RAMP = description(
    table={"tilt": 8},
    launcher={"at": [0, -60], "angle": [-20, 20], "speed": [60, 160]},
    slots=[{"shape": "rectangle", "width": 200, "height": 100, "at": [0, RIM + 50], "outcome": 1}],
)


def ramp_edge(board):
    """By law 1. The side walls keep the speed along them, so only the speed uphill decides a shot."""
    launcher = board["launcher"]
    pull = 5 / 7 * 981 * math.sin(math.radians(board["table"]["tilt"]))
    needed = math.sqrt(2 * pull * (RIM - launcher["at"][1]))
    steps = (np.arange(1000) + 0.5) / 1000
    angles, speeds = (np.interp(steps, [0, 1], launcher[key]) for key in ("angle", "speed"))
    return float(np.mean(np.outer(np.cos(np.radians(angles)), speeds) < needed))


def sector(bearing, sweep, outcome):
    size = {"radius": 60, "inner_radius": 20, "sweep": sweep}
    return {"shape": "sector", **size, "rotate": bearing, "outcome": outcome}


# A level table with a ring of holes round the launcher, so that the angle alone decides a shot.
FAN = description(
    launcher={"at": [0, 0], "angle": [-30, 30], "speed": [100, 200]},
    slots=[sector(0, 2, "big"), sector(-10.5, 19, "small"), sector(10.5, 19, "small"), sector(180, 320, 0)],
    outcomes={"big": {"prize": 500}, "small": {"prize": 50}},
    rules={"stake": 100},
)
# The chances of the big and the small prize. The expert aims at the middle, with a wobble of 1°.
CASUAL = (2 / 60, 38 / 60)
EXPERT = (math.erf(1 / math.sqrt(2)), math.erfc(1 / math.sqrt(2)))


def fan_edge(board, chances):
    return 1 - np.dot(chances, [board["outcomes"][name]["prize"] for name in ("big", "small")]) / 100


def tuned(board, folder, **goal):
    source, out = folder / "board.yaml", folder / "tuned.yaml"
    source.write_text(json.dumps(board))
    tuning = lightyear.tune(source, out=out, tolerance=TOLERANCE, seed=1, workers=1, **goal)
    assert tuning.met, tuning.held_back
    return tuning, YAML(typ="safe").load(out)


def test_the_tilt_alone_raises_the_edge(tmp_path, short_search):
    edge = 0.75
    _, written = tuned(RAMP, tmp_path, edge=edge, vary=["tilt"])
    assert ramp_edge(written) == pytest.approx(edge, abs=TOLERANCE)
    tilt = written["table"]["tilt"]
    assert tilt == round(tilt, 1) != RAMP["table"]["tilt"]
    assert written == RAMP | {"table": RAMP["table"] | {"tilt": tilt}}


def test_the_launcher_alone_lowers_the_edge(tmp_path, short_search):
    edge = 0.2
    _, written = tuned(RAMP, tmp_path, edge=edge, vary=["launcher"])
    assert ramp_edge(written) == pytest.approx(edge, abs=TOLERANCE)
    assert written["launcher"] != RAMP["launcher"]
    assert written == RAMP | {"launcher": written["launcher"]}


def test_a_floor_that_binds_is_met_by_reshaping_the_prizes(tmp_path):
    edge, floor = 0.6, 0.05
    # Prizes that were only scaled would let the expert take more than twice the stake.
    scale = (1 - edge) / (1 - fan_edge(FAN, CASUAL))
    assert scale * (1 - fan_edge(FAN, EXPERT)) > 2

    tuning, written = tuned(FAN, tmp_path, edge=edge, floor={"expert": floor})
    assert fan_edge(written, CASUAL) == pytest.approx(edge, abs=TOLERANCE)
    # Equal prizes would keep 40% from the expert, which is a larger change than the floor needs.
    assert floor - TOLERANCE / 2 <= fan_edge(written, EXPERT) < floor + 0.15
    assert tuning.after.players["expert"].house_edge == pytest.approx(fan_edge(written, EXPERT), abs=0.01)
    assert written == FAN | {"outcomes": written["outcomes"]}
