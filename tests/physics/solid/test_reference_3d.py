"""The 3D marble against independent simulations and real measurements. See tests/data/README.md."""

import csv
import json
import math

import numba
import numpy as np
import pytest
from builders import DATA, build, shoot, trace
from numba.extending import register_jitable

import lightyear
from lightyear.board.geometry.layout import lay_out

EXPECTED = json.loads((DATA / "3d" / "expected.json").read_text())


def board_named(name):
    return lightyear.load_board(name if name in ("lightyear", "pegs") else DATA / "3d" / f"{name}.yaml")


def reference_shots(name):
    rows = list(csv.DictReader((DATA / "3d" / f"{name}-shots.csv").read_text().splitlines()))
    return [np.array([float(row[key] or 0) for row in rows]) for key in ("angle", "speed", "slot")]


@pytest.mark.parametrize(("name", "least"), [("lightyear", 0.98), ("table-top", 0.92)])
def test_shots_end_in_the_reference_slots(name, least):
    angles, speeds, slots = reference_shots(name)
    assert (shoot("3d", board_named(name), angles, speeds)["slot"] == slots).mean() >= least


@pytest.mark.parametrize("name", EXPECTED)
def test_shares_match_the_reference(name):
    expected = EXPECTED[name]
    result = lightyear.simulate(board_named(name), shots=20_000, seed=1, engine="3d", workers=1)
    found = result.probabilities | {"hops": result.hop_share}
    for outcome, share in (expected["probabilities"] | {"hops": expected["hop_share"]}).items():
        error = 2 * math.sqrt(share * (1 - share) * (1 / result.shots + 1 / expected["shots"]))
        assert found[outcome] == pytest.approx(share, abs=error + 0.005)


@register_jitable
def _cross(a, b):
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@register_jitable
def _dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@register_jitable
def _plus(a, times, b):
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


@register_jitable
def _touch(velocity, spin, normal):
    """The laws as they are written, for table-top.yaml, with none of the engine's code."""
    into = -_dot(velocity, normal)
    if into <= 0:
        return velocity, spin
    impulse = into * (1.6 if into > 0.005 else 1.0)
    velocity = _plus(velocity, impulse, normal)
    if normal[2] > 0:
        kept = max(0.0, 1 - 2.5 * 0.01 * impulse / (math.hypot(spin[0], spin[1]) + 1e-300))
        spin = (kept * spin[0], kept * spin[1], spin[2])
    slip = _plus(velocity, -1.0, _cross(spin, normal))
    slip = _plus(slip, -_dot(slip, normal), normal)
    share = min(2 / 7, 0.3 * impulse / (math.sqrt(_dot(slip, slip)) + 1e-300))
    return _plus(velocity, -share, slip), _plus(spin, -2.5 * share, _cross(slip, normal))


@numba.njit
def _in_even_steps(angle, speed, holes, step):
    radius, downward = 0.008, (0.0, -math.sin(math.radians(5)), -math.cos(math.radians(5)))
    x, y, z = 0.0, -0.55, radius
    velocity = (speed * math.sin(angle), speed * math.cos(angle), 0.0)
    spin = (-velocity[1], velocity[0], 0.0)
    for _ in range(int(60 / step)):
        velocity = _plus(velocity, 9.81 * step, downward)
        hole = -1
        for index in range(len(holes)):
            if (x - holes[index, 0]) ** 2 + (y - holes[index, 1]) ** 2 < holes[index, 2] ** 2:
                hole = index
        if y <= -0.584 or z < -radius:
            return hole + 1
        if hole >= 0:
            out_x, out_y = x - holes[hole, 0], y - holes[hole, 1]
            inward = 1 - holes[hole, 2] / math.hypot(out_x, out_y)
            from_rim = (out_x * inward, out_y * inward, max(z, 0.0))
            distance = math.sqrt(_dot(from_rim, from_rim))
            if distance <= radius:
                velocity, spin = _touch(velocity, spin, _plus((0.0, 0.0, 0.0), 1 / distance, from_rim))
        elif z <= radius:
            velocity, spin = _touch(velocity, spin, (0.0, 0.0, 1.0))
        if abs(x) >= 0.292:
            velocity, spin = _touch(velocity, spin, (-x / abs(x), 0.0, 0.0))
        if y >= 0.592:
            velocity, spin = _touch(velocity, spin, (0.0, -1.0, 0.0))
        x, y, z = _plus((x, y, z), step, velocity)
    return 0


def test_shots_end_as_they_do_in_plain_steps_of_25_microseconds():
    board = board_named("table-top")
    holes = np.array([(*slot.at, slot.figure.radius) for slot in lay_out(board).slots]) / 100
    angles, speeds, _ = (column[:250] for column in reference_shots("table-top"))
    plain = [
        _in_even_steps(*launch, holes, 25e-6) for launch in zip(np.radians(angles), speeds / 100, strict=True)
    ]
    assert (shoot("3d", board, angles, speeds)["slot"] == plain).mean() >= 0.95


def test_a_real_galton_board_gives_a_bell():
    counts = lightyear.simulate(board_named("hexagons"), shots=5000, seed=1).slot_counts
    bins = np.array([counts[9], *counts[:9], counts[10]]) / 5000
    assert bins[0] + bins[-1] < 0.04
    assert bins[4:7].sum() > 0.5 and (np.diff(bins[:5]) > 0).all() and (np.diff(bins[6:]) < 0).all()


def test_a_cushion_leaves_as_much_speed_along_it_as_pool_balls_keep():
    board = build(physics="3d", table={"width": 4000}, launcher={"at": [0, 95], "angle": 0, "speed": 1})
    rolling = next(moment for moment in trace(board, 30, 100) if moment.time > 1)
    assert 0.78 <= rolling.velocity_x / 50 <= 0.82
