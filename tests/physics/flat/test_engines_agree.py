import numpy as np
import pytest
from builders import build, generated, shoot
from rail_boards import excess_gap, on_both_engines

from lightyear import load_board
from lightyear.board.loading import shipped_boards

SHOTS = 1500


def assert_shares_agree(board):
    assert excess_gap(*on_both_engines(board, SHOTS)) <= 0.005


@pytest.mark.parametrize("name", [name for name in shipped_boards() if name != "prize-wheel"])
def test_on_shipped_boards(name):
    assert_shares_agree(load_board(name))


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 5, 10, 11, 14, 19, 20, 21, 22, 34, 38, 47])
def test_on_generated_boards(seed):
    assert_shares_agree(build(**generated(seed)))


def test_a_marble_on_a_wall_meets_the_next_wall_alone(engine):
    """Law 2 sends it off a slanted rail and away from the wall that it was rolling along."""
    rail = {"shape": "polygon", "points": [[-100, 50], [-70, 80], [-100, 80]], "bounce": 1}
    board = build(
        table={"tilt": 0.001},
        obstacles=[rail],
        launcher={"at": [-99.2, 0], "angle": 0, "speed": 100},
        slots=[{"shape": "circle", "diameter": 12, "at": [0, 50], "outcome": 1}],
    )
    assert shoot(engine, board, -0.01, 100)["slot"] == 1


def test_a_marble_that_stalls_on_a_sloping_rail_rolls_back_down(engine):
    rail = {"shape": "rectangle", "width": 150, "height": 2, "rotate": -20, "at": [0, -3], "bounce": 0}
    board = build(table={"tilt": 30, "rolling_resistance": 0.01}, obstacles=[rail])
    assert (shoot(engine, board, np.linspace(80, 110, 20), 90)["ending"] == 1).all()


@pytest.mark.parametrize(("slope", "stays"), [(2.5, True), (3.2, False)])
def test_rolling_resistance_holds_a_marble_on_a_gentle_rail(engine, slope, stays):
    # The limit is where sin(slope) × sin(tilt) = resistance × cos(tilt): 2.7° here.
    rail = {"shape": "rectangle", "width": 20, "height": 2, "rotate": slope, "at": [0, -1.81]}
    board = build(table={"tilt": 12, "rolling_resistance": 0.01, "bounce": 0.5}, obstacles=[rail])
    (landing,) = shoot(engine, board, 0, 0)
    assert (abs(landing["x"]) < 0.002) == stays


def test_a_round_wall_sends_a_marble_straight_back_through_its_centre(engine):
    board = build(
        table={"shape": "circle", "diameter": 20, "tilt": 0, "rolling_resistance": 0.05, "bounce": 0.8},
        slots=[],
    )
    angles = np.linspace(0, 359, 60)
    landings = shoot(engine, board, angles, 100)
    aside = landings["x"] * np.cos(np.radians(angles)) - landings["y"] * np.sin(np.radians(angles))
    assert np.abs(aside).max() < 1e-5


def test_on_a_bouncy_bowl_with_a_mouth():
    bowl = {"shape": "sector", "radius": 12, "inner_radius": 10, "sweep": 300, "rotate": 180, "bounce": 0.8}
    board = build(table={"tilt": 6, "rolling_resistance": 0.01}, obstacles=[bowl])
    draw = np.random.default_rng(0).uniform
    launches = draw(-180, 180, 500), draw(200, 350, 500)
    slow, fast = (shoot(engine, board, *launches)["ending"] for engine in ("pymunk", "fast"))
    assert (slow == fast).mean() > 0.985
