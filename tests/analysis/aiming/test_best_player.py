"""The worst case is the best player, whoever that is."""

import pytest
from builders import DATA, run_json
from worst_cases import least_edge, tempting_board

import lightyear

NOVICE, PATIENT = DATA / "faults" / "novice.yaml", DATA / "faults" / "patient.yaml"


def test_a_shaky_hand_that_wins_is_the_worst_case_everywhere():
    shaky = lightyear.simulate(NOVICE, aim=(3, 98), wobble=(6, 0.15), engine="fast", shots=50_000, seed=9)
    skill = lightyear.skill(NOVICE, shots=20_000, seed=1)
    assert skill.players["expert"].house_edge > 0.3 and not skill.safe
    assert (skill.best_player.player, skill.weakest_winner) == ("novice", "novice")
    assert skill.best_player.house_edge == pytest.approx(shaky.house_edge, abs=0.04)

    stall = lightyear.night(NOVICE, games=200, shots=20_000, seed=1)
    assert stall.best_player == "novice" and stall.expert.cash_float == pytest.approx(227, rel=0.1)
    (row,) = run_json("summary", NOVICE, "--shots", 20_000, "--seed", 1)["boards"]
    assert row["expert"]["house_edge"] == skill.best_player.house_edge
    for warnings in (stall.warnings, row["warnings"]):
        assert sum("The novice player beats the house" in each for each in warnings) == 1


@pytest.mark.parametrize(
    ("board", "edge", "floor", "aim", "wobble"),
    [(NOVICE, 0.45, 0.2, (3, 98), (6, 0.15)), (PATIENT, 0.5, 0.3, (8, 80), (1, 0.04))],
)
def test_an_experts_floor_holds_for_a_shaky_hand_and_for_a_patient_one(board, edge, floor, aim, wobble):
    tuning = lightyear.tune(board, edge=edge, floor={"expert": floor}, tolerance=0.02, seed=1)
    tried = lightyear.simulate(tuning.board, aim=aim, wobble=wobble, engine="fast", shots=100_000, seed=9)
    assert tuning.met and tuning.changes and tried.house_edge_interval[1] > floor - 0.01


def test_a_patient_player_who_does_better_is_named_though_the_house_still_wins():
    skill = lightyear.skill(PATIENT, shots=20_000, seed=1)
    assert skill.players["expert"].house_edge == pytest.approx(0.5, abs=0.01)
    # Every shot that finds a slot finds the one that pays 1.90 of the stake of 2.
    assert skill.best_player.house_edge == pytest.approx(0.05, abs=0.005)
    assert sum("A patient" in warning for warning in skill.warnings) == 1


def test_a_floor_for_an_expert_cannot_be_above_the_casual_edge():
    tuning = lightyear.tune(NOVICE, edge=0.3, floor={"expert": 0.4}, vary=["stake"], tolerance=0.03, seed=1)
    assert not tuning.met and "an expert can shoot as they do" in " ".join(tuning.held_back)


def test_no_independent_search_breaks_a_floor_that_was_met():
    tuning = lightyear.tune(tempting_board(1), edge=0.5, floor={"expert": 0.15}, tolerance=0.02, seed=1)
    edge, error = least_edge(tuning.board, shots=1500)
    assert tuning.met and edge + 2 * error > 0.14
