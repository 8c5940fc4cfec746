"""The search must find narrow, rich targets, and must not call a board safe that it has not settled."""

import pytest
from brute_force import aiming_board, shortfall
from builders import DATA, build

import lightyear
from lightyear.analysis.aiming import search

LONGSHOT, RETRY = DATA / "faults" / "longshot.yaml", DATA / "faults" / "retry.yaml"


@pytest.fixture(scope="module")
def known():
    return lightyear.simulate(LONGSHOT, aim=(0, 185), wobble=(1, 0.04), engine="fast", shots=400_000, seed=1)


@pytest.mark.parametrize("seed", [3, 4])
def test_a_narrow_jackpot_is_found(seed, known):
    skill = lightyear.skill(LONGSHOT, seed=seed, shots=200_000)
    edges = {name: player.house_edge for name, player in skill.players.items()}
    assert skill.players["expert"].house_edge_interval[0] < known.house_edge < -0.3
    assert edges["expert"] < edges["regular"] < edges["novice"]
    assert not skill.safe


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_brute_force_finds_no_better_aim(seed):
    board = aiming_board(seed)
    gain, error = shortfall(
        board, lightyear.skill(board, seed=seed, shots=100).players["expert"].aims, 700_000
    )
    assert gain <= 0.03 + error


@pytest.mark.usefixtures("small_search")
def test_a_search_that_runs_out_says_so_and_does_not_call_the_board_safe():
    # Few marbles reach the jackpot: too few to find, and yet enough to beat the house.
    board = build(
        table={"rolling_resistance": 0.02},
        slots=[{"shape": "circle", "diameter": 1.61, "at": [-90, 90], "outcome": 1_000_000}],
    )
    skill = lightyear.skill(board, seed=1, shots=1000)
    assert not skill.safe
    assert any("could not settle the expert" in warning for warning in skill.warnings)
    assert any(
        "could not settle" in each
        for each in lightyear.simulate(board, player="expert", engine="fast").warnings
    )
    tuning = lightyear.tune(board, edge=0.5, method="area", floor={"expert": -4}, seed=1)
    assert not tuning.met and "not assured" in " ".join(tuning.held_back)


def test_a_prize_that_no_launch_can_climb_to_leaves_no_doubt():
    board = build(
        table={"tilt": 10, "rolling_resistance": 0.01},
        launcher={"at": [0, -80], "angle": [-10, 10], "speed": [50, 80]},
        slots=[{"shape": "circle", "diameter": 9, "at": [0, 90], "outcome": 1_000_000}],
    )
    skill = lightyear.skill(board, seed=1, shots=1000)
    assert not [warning for warning in skill.warnings if "could not" in warning]


def test_an_aim_that_is_left_out_and_beats_the_house_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(search, "_MOST_STEPS", 5_000_000)
    monkeypatch.setattr(search, "_PATIENT_SHOTS", 20_000)
    tuning = lightyear.tune(
        RETRY,
        player="regular",
        edge=0.2,
        floor={"expert": 0.02},
        tolerance=0.04,
        seed=1,
        out=tmp_path / "tuned.yaml",
    )
    patient = lightyear.simulate(
        tuning.board, aim=(-30, 170), wobble=(1, 0.04), engine="fast", shots=100_000, seed=1
    )
    assert patient.house_edge < -1 and patient.shots_per_game > 20
    assert not tuning.met and "patient expert player is -" in " ".join(tuning.held_back)
    assert tuning.after.house_edge == pytest.approx(0.2, abs=0.1)
    skill = lightyear.skill(tuning.board, seed=2, shots=1000)
    assert not skill.safe and skill.best_player.player == "patient expert"
    assert sum("A patient" in each and "beats the house" in each for each in skill.warnings) == 1
