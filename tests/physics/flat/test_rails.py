"""A marble on rails: off the end of a curve, down a funnel, up a lane and round a bowl."""

import math

import numpy as np
import pytest
from builders import DATA, build, shoot, trace
from rail_boards import excess_gap, on_both_engines, rail_board

import lightyear


def fault(name):
    return lightyear.load_board(DATA / "faults" / f"{name}.yaml")


@pytest.mark.parametrize("name", ["ucup", "lane"])
def test_a_marble_that_follows_the_wall_never_reaches_a_slot(engine, name):
    board = fault(name).changed({"launcher.scatter": [0, 0]})
    assert sum(lightyear.simulate(board, engine=engine, shots=200, seed=1).slot_counts) == 0


@pytest.mark.parametrize(("speeds", "share"), [((300, 600), 0.901), ((1600, 1600), 0.84)])
def test_a_funnel_keeps_its_share_at_speed(engine, speeds, share):
    draw = np.random.default_rng(1).uniform
    landings = shoot(engine, fault("funnel"), draw(100, 260, 3000), draw(*speeds, 3000))
    assert (landings["slot"] > 0).mean() == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize("radius", [3, 40])
def test_a_marble_leaves_a_curve_along_its_tangent(radius):
    quarter = {"shape": "sector", "radius": radius + 1, "inner_radius": radius, "sweep": 90, "rotate": 45}
    board = build(obstacles=[quarter], launcher={"at": [-10, radius - 0.81], "angle": 90, "speed": 100})
    beyond = next(moment for moment in trace(board, 90, 100) if moment.y < -5)
    assert math.degrees(math.atan2(beyond.velocity_x, -beyond.velocity_y)) == pytest.approx(0, abs=0.01)


def test_pymunk_does_not_crawl_round_a_bouncy_wall():
    slow, fast = on_both_engines(fault("slow"), 100)
    assert slow["steps"].sum() < 2 * fast["steps"].sum()


@pytest.mark.parametrize("seed", range(12))
def test_the_engines_agree_on_generated_rails(seed):
    assert excess_gap(*on_both_engines(rail_board(seed), 300)) <= 0.005
