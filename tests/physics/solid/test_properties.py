"""What must hold for any board, on seeded ones with every shape."""

import json

import numpy as np
import pytest
from builders import DATA, build, shoot
from solid_boards import any_launches, faults_of, solid_board, solid_description

import lightyear
from lightyear.physics.choosing import make_engine
from lightyear.physics.endings import ENDINGS
from lightyear.physics.launches import RandomLaunches, launches_of
from lightyear.physics.solid.engine import SolidTracer


def assert_same_shares(first, second):
    for value in set(first) | set(second):
        one, other = first == value, second == value
        assert abs(int(one.sum()) - int(other.sum())) <= 3.5 * (one != other).sum() ** 0.5 + 0.002 * len(
            first
        )


@pytest.mark.parametrize("seed", [*range(20), 108])
def test_nothing_escapes_ends_in_a_wall_or_hangs(seed):
    board = solid_board(seed)
    assert not faults_of(board, make_engine("3d", board).roll(any_launches(seed, 500))).any()


@pytest.mark.parametrize("seed", range(12))
def test_energy_never_rises_and_a_trace_ends_as_in_a_batch(seed):
    board = solid_board(seed)
    tracer, launches = SolidTracer(board), RandomLaunches(board.launcher, seed).take(0, 6)
    tilt = np.radians(board.table.tilt)
    for launch, landing in zip(launches, make_engine("3d", board).roll(launches), strict=True):
        energies = [
            (ball.velocity_x**2 + ball.velocity_y**2 + ball.velocity_z**2) / 2
            + (ball.spin_x**2 + ball.spin_y**2 + ball.spin_z**2) / 5
            + 9.81 * (ball.y * np.sin(tilt) + ball.z * np.cos(tilt))
            for ball, _ in tracer.states(launch)
        ]
        # As much as a rise of a tenth of a micrometre would give.
        assert (energies - np.minimum.accumulate(energies)).max() < 1e-6
        *_, last = tracer.trace(launch)
        assert (last.time, last.slot, last.ending) == (
            landing["time"],
            landing["slot"],
            ENDINGS[landing["ending"]],
        )


def mirrored(part):
    """Shapes are their own mirror images, but for a trapezoid's offset."""
    flipped = {
        "rotate": -part.get("rotate", 0),
        "at": [-part.get("at", [0, 0])[0], part.get("at", [0, 0])[1]],
    }
    return part | flipped | ({"offset": -part["offset"]} if "offset" in part else {})


@pytest.mark.parametrize("seed", [0, 3, 5, 7, 11, 12])
def test_a_mirrored_board_gives_mirrored_shares(seed):
    parts = solid_description(seed)
    parts["slots"] = [slot for slot in parts["slots"] if "grid" not in slot]  # its numbers would run backward
    image = parts | {key: list(map(mirrored, parts[key])) for key in ("slots", "obstacles")}
    launches = RandomLaunches(build(**parts).launcher, 1).take(0, 1500)
    ours = shoot("3d", build(**parts), launches["angle"], launches["speed"])
    theirs = shoot(
        "3d", build(**image | {"table": mirrored(parts["table"])}), -launches["angle"], launches["speed"]
    )
    assert_same_shares(ours["slot"], theirs["slot"])
    assert np.median(abs(ours["x"] + theirs["x"])) < 1e-4


@pytest.mark.parametrize(("units", "per_cm"), [("mm", 10), ("in", 1 / 2.54)])
def test_units_change_nothing(units, per_cm):
    def scaled(value, key=""):
        if isinstance(value, dict):
            return {name: scaled(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [scaled(inner, key) for inner in value]
        lengths = (
            "width height diameter radius inner_radius top_radius at bases offset points spacing lid speed"
        )
        return value * per_cm if key in lengths.split() else value

    parts = solid_description(0)
    assert "lid" in json.dumps(parts)
    angles, speeds = np.linspace(-70, 70, 300), np.linspace(550, 200, 300)
    expected = shoot("3d", build(**parts), angles, speeds)
    found = shoot("3d", build(**scaled(parts) | {"units": units}), angles, speeds * per_cm)
    assert (found["slot"] == expected["slot"]).all()
    assert found["time"] == pytest.approx(expected["time"], abs=1e-4)


@pytest.mark.parametrize("name", ["table-top", "drop"])
def test_the_shares_settle_as_the_step_shrinks(name):
    board = lightyear.load_board(DATA / "3d" / f"{name}.yaml")
    launches = RandomLaunches(board.launcher, 1).take(0, 15_000)
    usual, finer = (make_engine("3d", board, step_scale=scale).roll(launches)["slot"] for scale in (1, 0.25))
    assert_same_shares(usual, finer)


def test_a_shot_does_not_depend_on_the_others():
    board = solid_board(3)
    launches = launches_of(np.linspace(-70, 70, 300), np.linspace(350, 60, 300))
    engine = make_engine("3d", board)
    assert (engine.roll(launches) == engine.roll(launches[::-1])[::-1]).all()


@pytest.mark.parametrize("gap", [0, 0.001])
def test_a_lane_as_wide_as_the_marble_lets_it_through(gap):
    rails = {
        "shape": "rectangle",
        "width": 1,
        "height": 60,
        "grid": {"columns": 2, "rows": 1, "spacing": [2.6 + gap, 0]},
    }
    landings = shoot("3d", build(table={"tilt": 8}, obstacles=[rails]), [0, 3, -20], 60)
    assert {ENDINGS[ending] for ending in landings["ending"]} == {"gutter"}


@pytest.mark.parametrize("restitution", [0, 0.6])
@pytest.mark.parametrize("apart", [3.4, 3.598])
def test_a_gap_narrower_than_the_marble_holds_it(apart, restitution):
    pegs = {
        "shape": "circle",
        "diameter": 2,
        "at": [0.001, -20],
        "grid": {"columns": 2, "rows": 1, "spacing": [apart, 0]},
    }
    (landing,) = shoot("3d", build(table={"tilt": 30, "restitution": restitution}, obstacles=[pegs]), 180, 5)
    assert ENDINGS[landing["ending"]] == "stopped" and landing["y"] > -0.2


def test_a_marble_rolls_over_the_joins_of_a_rail_of_blocks():
    def landing(count):
        grid = {"columns": count, "rows": 1, "spacing": [200 / count, 0]}
        rail = {"shape": "rectangle", "width": 200 / count, "height": 4, "at": [0, -2.8], "grid": grid}
        tray = {"shape": "rectangle", "width": 20, "height": 20, "at": [90, 9.2], "outcome": 1}
        return shoot("3d", build(table={"tilt": 10}, obstacles=[rail], slots=[tray]), 90, 200)[0]

    assert landing(20)["time"] == pytest.approx(landing(1)["time"], rel=1e-3)
    assert landing(20)["y"] == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize(
    ("tilt", "restitution", "friction"), [(5, 0.6, 0.3), (30, 0.9, 0.3), (12, 0.8, 0.05)]
)
def test_a_marble_that_hops_and_rolls_among_nails_never_sinks_into_one(tilt, restitution, friction):
    nails = np.array([complex(x + y % 2 * 2, -80 - 3 * y) for x in range(-20, 20, 4) for y in range(5)])
    board = build(
        physics="3d",
        table={"tilt": tilt, "restitution": restitution, "friction": friction},
        launcher={"at": [0, -70], "angle": [150, 210], "speed": [10, 80]},
        obstacles=[{"shape": "circle", "diameter": 0.3, "at": [at.real, at.imag]} for at in nails.tolist()],
    )
    tracer, launches = SolidTracer(board), RandomLaunches(board.launcher, 1).take(0, 20)
    path = np.array([100 * complex(ball.x, ball.y) for each in launches for ball, _ in tracer.states(each)])
    # Within five times the r / 8,000 that counts as touching.
    assert abs(path[:, None] - nails).min() == pytest.approx(0.8 + 0.15, abs=5e-4)
