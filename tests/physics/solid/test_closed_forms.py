"""The 3D marble against what can be worked out by hand."""

import math

import numpy as np
import pytest
from builders import build, shoot, trace
from scipy.optimize import brentq

import lightyear
from lightyear.board.materials import bounce_of, restitution_of
from lightyear.physics.endings import IN_SLOT, STOPPED

GRAVITY = 981


def solid(**parts):
    return build(physics="3d", **parts)


def acceleration(path, start, stop):
    early, late = (min(path, key=lambda moment: abs(moment.time - time)) for time in (start, stop))
    return math.dist(early[3:5], late[3:5]) / (late.time - early.time)


@pytest.mark.parametrize("degrees", [0, 30, 60, 80])
@pytest.mark.parametrize(("restitution", "friction"), [(0.6, 0.3), (0.9, 0.1), (0.5, 0.6)])
def test_a_wall_leaves_the_speeds_of_the_closed_form(degrees, restitution, friction):
    table = {"width": 4000, "height": 200, "restitution": restitution, "friction": friction}
    board = solid(table=table, launcher={"at": [0, 95], "angle": 0, "speed": 1})
    angle = math.radians(degrees)
    grip = min(2 / 7, friction * (1 + restitution) * math.cos(angle))
    along, across = 100 * math.sin(angle), 100 * math.cos(angle)
    rolling = next(moment for moment in trace(board, degrees, 100) if moment.time > 1)
    assert rolling.velocity_x == pytest.approx(along * (1 - 5 * grip / 7), abs=1e-4)
    assert -rolling.velocity_y == pytest.approx(across * (5 * restitution - 2 + 5 * grip) / 7, abs=1e-4)


@pytest.mark.parametrize("friction", [0.05, 0.3])
@pytest.mark.parametrize("bounce", [0.1, 0.35])
def test_a_bounce_is_the_same_in_3d_as_on_the_flat(bounce, friction):
    board = solid(
        table={"bounce": bounce, "friction": friction}, launcher={"at": [0, 95], "angle": 0, "speed": 1}
    )
    rolling = next(moment for moment in trace(board, 0, 100) if moment.time > 1.5)
    assert -rolling.velocity_y == pytest.approx(100 * bounce, abs=1e-4)
    measured = build(table={"restitution": restitution_of(board.table), "friction": friction})
    assert bounce_of(measured.table) == pytest.approx(bounce)


def test_the_usual_bounce_and_the_limits_of_what_follows():
    assert restitution_of(build().table) == pytest.approx(0.604, abs=5e-4)
    assert restitution_of(build(table={"bounce": 0.9}).table) == 0.95
    assert bounce_of(build(table={"restitution": 0}).table) == 0


def test_a_marble_that_grips_a_rail_and_the_table_gains_five_ninths_of_the_pull():
    rail = {
        "shape": "rectangle",
        "width": 150,
        "height": 2,
        "rotate": 20,
        "at": [0, -1.8 / math.cos(math.radians(20))],
    }
    path = trace(solid(table={"tilt": 20, "friction": 0.6}, obstacles=[rail]), 0, 0)
    pull = GRAVITY * math.sin(math.radians(20)) ** 2
    assert acceleration(path, 0.2, 1) == pytest.approx(5 / 9 * pull, rel=2e-3)


@pytest.mark.parametrize(("tilt", "skids"), [(45, False), (48, True), (75, True), (90, True)])
def test_a_marble_skids_down_a_slope_steeper_than_friction_can_hold(tilt, skids):
    # The limit is tan(tilt) = 3.5 × 0.3, or 46.4°.
    sine, cosine = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
    expected = GRAVITY * (sine - 0.3 * cosine if skids else 5 / 7 * sine)
    assert acceleration(trace(solid(table={"tilt": tilt}), 0, 0), 0.1, 0.4) == pytest.approx(
        expected, rel=1e-3
    )


def test_a_golf_ball_is_caught_up_to_the_published_speed():
    """Holmes (1991) gives 1.63 m/s for a ball that neither slips nor bounces."""
    cup = {"shape": "circle", "diameter": 10.8, "at": [0, 30], "outcome": 1}
    board = solid(table={"restitution": 0, "friction": 100}, marble={"radius": 2.135}, slots=[cup])
    assert shoot("3d", board, 0, [50, 131, 162, 164])["slot"].tolist() == [1, 1, 1, 0]


def test_a_marble_leaves_the_far_rim_of_a_hole_as_the_closed_form_says():
    """It flies from the near rim until it is a radius from the far one, and rebounds along that radius."""
    speed, radius, width, restitution = 150, 0.8, 4.4, 0.6

    def from_far_rim(time):
        return np.array([speed * time - width, radius - GRAVITY * time**2 / 2])

    time = brentq(lambda time: math.hypot(*from_far_rim(time)) - radius, 0, width / speed)
    arriving, normal = np.array([speed, -GRAVITY * time]), from_far_rim(time) / radius
    along, upward = arriving - (1 + restitution) * (arriving @ normal) * normal
    assert (along, upward) == pytest.approx((-18.88, 106.42), abs=0.01)

    hole = {"shape": "circle", "diameter": width, "at": [0, 10], "outcome": 1}
    board = solid(table={"friction": 0, "rolling_resistance": 0, "restitution": restitution}, slots=[hole])
    flying = next(moment for moment in trace(board, 0, speed) if moment.height > 1)
    struck_at = (10 - width / 2) / speed + time
    flight = flying.time - struck_at
    risen = flying.height + GRAVITY * time**2 / 2
    assert flying.velocity_y == pytest.approx(along, abs=0.3)
    assert risen / flight + GRAVITY * flight / 2 == pytest.approx(upward, rel=0.01)


def test_a_free_roll_follows_the_flat_law():
    board = solid(table={"width": 1200, "height": 400, "tilt": 6, "rolling_resistance": 0.015})
    angles = [0.5, 10, 30, 80, 150]
    flat, in_3d = (shoot(engine, board, angles, 150) for engine in ("fast", "3d"))
    assert in_3d["x"] == pytest.approx(flat["x"], abs=1e-4)
    assert in_3d["time"] == pytest.approx(flat["time"], abs=1e-4)


def test_a_hop_off_a_wall_is_as_high_as_its_friction_makes_it_unless_there_is_a_lid():
    rise = (2 / 7 * 3) ** 2 / (2 * 9.81)
    table = {"rolling_resistance": 1e-6, "restitution": 0.6}
    assert shoot("3d", solid(table=table), 0, 300)["hop"] == pytest.approx(rise, rel=1e-4)
    assert shoot("3d", solid(table=table | {"lid": 2.6}), 0, 300)["hop"] == pytest.approx(0.01, abs=2e-6)


def test_a_marble_is_caught_when_it_has_fallen_a_diameter():
    hole = {"shape": "rectangle", "width": 40, "height": 40, "at": [0, 40], "outcome": 1}
    (landing,) = shoot("3d", solid(slots=[hole]), 0, 100)
    assert landing["time"] == pytest.approx(0.2 + math.sqrt(2 * 1.6 / GRAVITY), abs=1e-4)


@pytest.mark.parametrize("turn", [0, 30])
def test_touching_slots_have_no_rim_between_them(turn):
    def landings(slots):
        return shoot(
            "3d", solid(table={"rolling_resistance": 0.02}, slots=slots), np.linspace(-12, 12, 40), 220
        )

    disc = {"shape": "sector", "radius": 8, "at": [0, 40], "outcome": 1}
    ring = {"radius": 0, "count": 3, "start": turn}
    parts = [disc | {"radius": 3}, disc | {"inner_radius": 3, "sweep": 120, "ring": ring}]
    whole, joined = landings([disc]), landings(parts)
    assert ((joined["slot"] > 0) == (whole["slot"] > 0)).all() and 0 < (whole["slot"] > 0).mean() < 1
    assert np.median(abs(joined["x"] - whole["x"])) < 1e-6


def test_a_small_slot_opens_only_its_own_part_of_a_large_ones_rim():
    large = {"shape": "rectangle", "width": 40, "height": 4, "at": [0, 22], "outcome": 1}
    small = {"shape": "rectangle", "width": 6, "height": 20, "at": [0, 34], "outcome": 2}
    through, against = shoot("3d", solid(slots=[large, small]), [0, 30], 300)
    assert (through["slot"], through["hop"]) == (2, 0)
    assert against["hop"] > 0.001


def test_a_dent_holds_a_slow_marble_and_deflects_a_fast_one():
    dent = {"shape": "circle", "diameter": 1.2, "at": [0.2, 10], "outcome": 1}
    slow, fast = shoot("3d", solid(table={"rolling_resistance": 0.01}, slots=[dent]), 0, [12.3, 35])
    assert slow["ending"] == IN_SLOT and math.dist((slow["x"], slow["y"]), (0.002, 0.1)) < 0.002
    assert fast["ending"] == STOPPED and abs(fast["x"]) > 0.01


def test_on_an_upright_board_a_slot_is_a_bin():
    tray = {"shape": "rectangle", "width": 20, "height": 10, "at": [0, -95], "outcome": 1}
    result = lightyear.simulate(solid(table={"tilt": 90}, slots=[tray]), launches=[(0, 0), (90, 100)])
    assert (result.engine, result.endings["slot"], result.endings["gutter"]) == ("3d", 1, 1)
