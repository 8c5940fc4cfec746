import dataclasses
import json
import math

import numpy as np
import pytest
from builders import build, description, run, run_json
from scipy.stats import norm

import lightyear
from lightyear.analysis.aiming.players import edge_over_wobble, study_players
from lightyear.analysis.checking.review import review_board
from lightyear.analysis.request import Request


def window(left, right, outcome, y=90):
    """A slot that takes every straight shot from the centre between two angles."""
    ends = [
        (y + up, math.tan(math.radians(angle)))
        for up, angle in ((-30, left), (-30, right), (9, right), (9, left))
    ]
    return {
        "shape": "polygon",
        "points": [[height * slope, height] for height, slope in ends],
        "outcome": outcome,
    }


def gallery(slots, **parts):
    launcher = {"at": [0, 0], "angle": [-30, 30], "speed": [100, 110]}
    return build(table={"bounce": 0, "rolling_resistance": 0.05}, launcher=launcher, slots=slots, **parts)


def test_each_player_hits_a_window_as_often_as_a_normal_curve_says():
    board = gallery([window(-40, 8, 0), window(8, 12, 10), window(12, 40, 0)])
    players = lightyear.skill(board, seed=1, shots=40_000).players
    assert players["casual"].expected_payout == pytest.approx(10 * 4 / 60, abs=0.06)
    assert players["casual"].aims is None
    for name, degrees in (("regular", 3), ("expert", 1)):
        assert players[name].aims[0].angle == pytest.approx(10, abs=0.15 * degrees)
        assert players[name].expected_payout == pytest.approx(10 * (2 * norm.cdf(2 / degrees) - 1), rel=0.03)


@pytest.mark.usefixtures("small_search")
def test_the_aim_changes_with_the_turns_left():
    # A sure 6 that ends the game is best on the last turn only; before that a sure 5 keeps it going.
    board = gallery(
        [window(-40, 0, "more"), window(0, 40, "last")],
        rules={"stake": 10, "turns": 3},
        outcomes={"more": {"prize": 5}, "last": {"prize": 6, "then": "game_over"}},
    )
    result = lightyear.simulate(board, player="expert", engine="fast", seed=2)
    assert [aim.angle > 0 for aim in result.aims] == [False, False, True]
    assert result.expected_payout == pytest.approx(16, abs=0.1)
    assert result.probabilities["last"] == pytest.approx(1 / 3, abs=0.01)


def test_the_original_board_loses_to_an_expert_and_to_a_soft_shot():
    players = run_json("skill", "--seed", 3)["players"]
    assert "aims" not in players["casual"]
    assert players["expert"]["house_edge_interval"][1] < -1
    assert [set(aim) for aim in players["expert"]["aims"]] == [{"angle", "speed"}] * 3
    regular = players["regular"]
    assert regular["house_edge"] < 0 and 0.9 < regular["probabilities"]["miss"] <= 0.952


def test_no_aim_on_a_coarse_grid_beats_the_one_found():
    best = lightyear.skill(seed=4).players["novice"].expected_payout
    tried = [
        lightyear.simulate(aim=(angle, speed), wobble=(6, 0.15), engine="fast", seed=5, shots=20_000)
        for angle in np.linspace(-25, 25, 7)
        for speed in (125, 140, 170, 240)
    ]
    allowed = [each for each in tried if each.probabilities["miss"] < 0.95]
    assert len(allowed) >= 20
    assert max(200 * (1 - each.house_edge_interval[1]) for each in allowed) < best + 2


def test_a_board_where_no_aim_uses_a_turn_says_so():
    board = gallery([window(0, 0.05, 1)], outcomes={"miss": {"then": "retry"}})
    result = lightyear.skill(board, seed=1, shots=1000)
    assert result.players["expert"].house_edge is None
    assert any("No aim of the expert" in warning for warning in result.warnings)
    with pytest.raises(ValueError, match="5%"):
        lightyear.simulate(board, player="expert")


@pytest.mark.parametrize("speed", [0, [0, 80], 80])
@pytest.mark.usefixtures("small_search")
def test_a_launcher_with_one_angle_is_drawn(speed, tmp_path):
    parts = description(
        table={"tilt": 5, "rolling_resistance": 0.01}, launcher={"at": [0, 0], "angle": 0, "speed": speed}
    )
    (tmp_path / "board.yaml").write_text(json.dumps(parts))
    done = run("skill", "board.yaml", "--shots", 1000, "-o", "map.png", cwd=tmp_path)
    assert done.returncode == 0 and "Nobody beats the house" in done.stdout, done.stderr
    assert (tmp_path / "map.png").stat().st_size > 20_000


def test_check_finds_an_unreached_slot_and_a_trap(tmp_path):
    parts = description(
        table={"tilt": 5, "rolling_resistance": 0.01},
        launcher={"at": [0, 0], "angle": [-20, 20], "speed": [40, 60]},
        obstacles=[
            {"shape": "sector", "radius": 12, "inner_radius": 11, "sweep": 180, "rotate": 180, "at": [0, -30]}
        ],
    )
    (tmp_path / "board.yaml").write_text(json.dumps(parts))
    warnings = review_board(tmp_path / "board.yaml").warnings
    assert [(warning.slots, warning.obstacles) for warning in warnings if "reaches" in warning.message] == [
        ((1,), ())
    ]
    (trap,) = (warning for warning in warnings if "stick" in warning.message)
    assert trap.obstacles == (1,) and trap.place == pytest.approx((0, -40.2), abs=1.5)
    assert not review_board("lightyear").warnings


@pytest.mark.usefixtures("small_search")
def test_ctrl_c_ends_the_wobble_curve_instead_of_plotting_a_shortened_run(monkeypatch):
    study = study_players(gallery([window(-40, 40, 1)]), Request(shots=100, seed=1))
    run = study.runs["casual"]
    cut_short = run._replace(result=dataclasses.replace(run.result, partial=True))
    monkeypatch.setattr("lightyear.analysis.aiming.players.roll_run", lambda *_, **__: cut_short)
    with pytest.raises(KeyboardInterrupt):
        edge_over_wobble(study)


@pytest.mark.parametrize(("prize", "shots"), [(0.9, (1.96 * 0.45 / 0.01) ** 2), (1, 100_000)])
@pytest.mark.usefixtures("small_search")
def test_slow_shots_stop_at_a_point_of_edge_unless_the_winner_is_in_doubt(monkeypatch, prize, shots):
    monkeypatch.setattr("lightyear.analysis.aiming.players._STEPS_EACH", 0)
    # Half of the casual shots win the prize, and nearly every aimed one does.
    board = gallery([window(-40, 0, prize), window(0, 40, 0)])
    assert lightyear.skill(board, seed=1).shots == pytest.approx(shots, rel=0.15)
