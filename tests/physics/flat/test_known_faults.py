"""The faults that users of ball simulators report."""

import math

import numpy as np
import pytest
from builders import build, generated, shoot, trace
from solid_boards import faults_of

from lightyear import load_board
from lightyear.physics.endings import IN_GUTTER, STOPPED


def peg(x, y, diameter=2):
    return {"shape": "circle", "diameter": diameter, "at": [x, y]}


def test_the_fastest_marble_does_not_pass_a_thin_rail(engine):
    board = build(
        table={"rolling_resistance": 0.2, "bounce": 0.6},
        obstacles=[{"shape": "rectangle", "width": 260, "height": 0.01, "at": [0, 20], "rotate": 7}],
    )
    landings = shoot(engine, board, np.linspace(-80, 80, 300), 3000)
    assert (landings["ending"] == STOPPED).all()
    assert (landings["y"] < 0.2 - landings["x"] * math.tan(math.radians(7))).all()


def test_no_marble_gains_energy_at_bounce_1(engine):
    # In a closed bowl, a marble let go at rest can never reach a slot just above where it began.
    bowl = {"shape": "sector", "radius": 60, "inner_radius": 58}
    board = build(
        table={"tilt": 20, "bounce": 1},
        obstacles=[bowl, peg(5, -30, 9), {"shape": "rectangle", "width": 9, "height": 9, "at": [-25, -30]}],
        slots=[{"shape": "rectangle", "width": 100, "height": 10, "at": [0, 5.3], "outcome": 1}],
        launcher={"at": [20, 0], "angle": 0, "speed": 0},
    )
    landings = shoot(engine, board, np.linspace(90, 270, 60), 1)
    assert (landings["time"] > 59.9).all()
    assert (landings["slot"] == 0).all()


def test_energy_is_kept_at_bounce_1():
    board = build(
        table={"tilt": 20, "bounce": 1}, obstacles=[{"shape": "sector", "radius": 40, "inner_radius": 38}]
    )
    pull = 5 / 7 * 981 * math.sin(math.radians(20))
    energies = [
        (moment.velocity_x**2 + moment.velocity_y**2) / 2 + pull * moment.y
        for moment in trace(board, 40, 100)
    ]
    assert max(energies) <= 5000 * 1.0001
    assert min(energies) >= 5000 * 0.98


@pytest.mark.parametrize("bounce", [0, 0.5])
@pytest.mark.parametrize(
    "obstacles",
    [
        [peg(0, -20)],
        [peg(-1.7, -20), peg(1.7, -20)],
        [peg(-1.799, -20), peg(1.799, -20)],
        [{"shape": "polygon", "points": [[-9, -30], [9, -30], [1, -5], [0, -29], [-1, -5]]}],
        [{"shape": "sector", "radius": 6, "inner_radius": 5, "sweep": 180, "rotate": 180, "at": [0, -20]}],
    ],
    ids=["balanced", "wedged", "barely wedged", "narrow V", "cup"],
)
def test_a_balanced_or_wedged_marble_stops(engine, obstacles, bounce):
    board = build(table={"tilt": 10, "bounce": bounce, "rolling_resistance": 0.01}, obstacles=obstacles)
    (landing,) = shoot(engine, board, 180, 5)
    assert landing["ending"] == STOPPED
    assert landing["time"] < 10
    assert landing["y"] > -0.3


@pytest.mark.parametrize("bounce", [0, 0.35, 1])
@pytest.mark.parametrize("radius", [6, 100])
def test_a_curved_wall_is_followed_at_no_cost_and_with_no_kick(engine, radius, bounce):
    lane = radius - 0.8
    board = build(
        table={"width": 2 * radius, "height": 400, "top_radius": radius, "bounce": bounce},
        launcher={"at": [-lane, 0], "angle": 0, "speed": 100},
        slots=[{"shape": "rectangle", "width": 2 * radius, "height": 20, "at": [0, -30], "outcome": 1}],
    )
    (landing,) = shoot(engine, board, 0, 100)
    length = 2 * (200 - radius) + math.pi * lane + 20
    assert landing["time"] == pytest.approx(length / 100 + math.sqrt(1.6 / 981), rel=2e-3)
    assert landing["x"] * 100 == pytest.approx(lane, abs=0.2 if bounce else 0.02)


def test_a_curve_is_joined_at_its_start_wherever_the_last_step_ends(engine):
    for start in np.linspace(0, 4, 9).tolist():
        board = build(
            table={"width": 12, "height": 100, "top_radius": 6},
            launcher={"at": [-5.2, start], "angle": 0, "speed": 100},
            slots=[{"shape": "rectangle", "width": 12, "height": 20, "at": [0, -30], "outcome": 1}],
        )
        (landing,) = shoot(engine, board, 0, 100)
        length = 2 * 44 - start + math.pi * 5.2 + 20
        assert landing["time"] == pytest.approx(length / 100 + math.sqrt(1.6 / 981), rel=2e-3)


def test_a_marble_slides_over_the_joins_of_a_straight_rail(engine):
    blocks = {"columns": 20, "rows": 1, "spacing": [10, 0]}
    board = build(
        table={"tilt": 10, "bounce": 1},
        obstacles=[{"shape": "rectangle", "width": 10, "height": 4, "at": [0, -2.8], "grid": blocks}],
        slots=[{"shape": "rectangle", "width": 20, "height": 20, "at": [90, 9.2], "outcome": 1}],
    )
    (landing,) = shoot(engine, board, 90, 200)
    assert landing["slot"] == 1
    assert landing["y"] == pytest.approx(0, abs=2e-5)


@pytest.mark.parametrize("turn", [0, 30])
def test_a_marble_along_the_border_of_two_slots_is_paid_once(engine, turn):
    halves = {"shape": "sector", "radius": 20, "sweep": 180, "outcome": [1, 2]}
    at = [50 * math.sin(math.radians(turn)), 50 * math.cos(math.radians(turn))]
    board = build(slots=[halves | {"at": at, "ring": {"radius": 0, "count": 2, "start": 90 + turn}}])
    (landing,) = shoot(engine, board, turn, 100)
    assert landing["slot"] in (1, 2)
    assert landing["time"] == pytest.approx(0.3 + math.sqrt(1.6 / 981), abs=1e-4)


@pytest.mark.parametrize(("units", "per_cm"), [("m", 0.01), ("mm", 10), ("in", 1 / 2.54)])
def test_the_units_of_a_board_change_no_shot(engine, units, per_cm):
    def scaled(*lengths):
        return [length * per_cm for length in lengths]

    width, height, marble, diameter = scaled(42, 80, 1.6, 2)
    bin_width, bin_height = scaled(6, 10)
    rewritten = build(
        units=units,
        table={"shape": "rectangle", "width": width, "height": height, "tilt": 12, "bounce": 0.5},
        marble={"diameter": marble},
        launcher={"at": scaled(0, 37), "angle": [120, 240], "speed": scaled(10, 60)},
        obstacles=[
            peg(*scaled(0, 4), diameter)
            | {"grid": {"columns": 7, "rows": 9, "spacing": scaled(5.5, 6), "stagger": True}}
        ],
        slots=[
            {
                "shape": "rectangle",
                "width": bin_width,
                "height": bin_height,
                "at": scaled(0, -33),
                "outcome": 1,
            }
            | {"grid": {"columns": 7, "rows": 1, "spacing": scaled(6, 0)}}
        ],
    )
    angles, speeds = np.linspace(120, 240, 300), np.linspace(60, 10, 300)
    expected = shoot(engine, load_board("pegs"), angles, speeds)["slot"]
    assert (shoot(engine, rewritten, angles, speeds * per_cm)["slot"] == expected).all()


def test_a_lane_as_wide_as_the_marble_lets_it_through(engine):
    rails = {"columns": 2, "rows": 1, "spacing": [2.6, 0]}
    board = build(
        table={"tilt": 5}, obstacles=[{"shape": "rectangle", "width": 1, "height": 60, "grid": rails}]
    )
    assert (shoot(engine, board, [0, 3, -20], 80)["ending"] == IN_GUTTER).all()


@pytest.mark.parametrize("seed", range(18))
def test_no_marble_escapes_or_ends_in_a_wall_on_a_generated_board(seed):
    board, draw = build(**generated(seed)), np.random.default_rng(seed).uniform
    launches = draw(-180, 180, 300), draw(0, 1, 300) ** 4 * 3000
    for engine in ("pymunk", "fast"):
        assert not faults_of(board, shoot(engine, board, *launches)).any(), engine
