"""Aims that follow the total and the retries, and aims along a line."""

import json
from decimal import Decimal

import numpy as np
import pytest
from builders import DATA, build
from exact_games import best_payout, mixed_rules, some_chances
from scipy.stats import norm

import lightyear
from lightyear.analysis.aiming import backward_induction, search
from lightyear.analysis.aiming.backward_induction import ActionValues, best_plan, planning_states
from lightyear.analysis.aiming.search import search_aims
from lightyear.board.loading import open_text
from lightyear.board.model import Outcome, PayLine, Rules
from lightyear.cli.options import print_json
from lightyear.payout.game import expected_payout
from lightyear.payout.policy import Play
from lightyear.payout.rules import GameState
from lightyear.physics.launches import Aim

FOUR_SLOTS = build(
    slots=[
        {"shape": "circle", "diameter": 5, "at": [10 * index, 30], "outcome": name}
        for index, name in enumerate("abcd")
    ],
    outcomes={name: {"prize": 1} for name in "abcd"},
)


def planned_payout(rules, outcomes, aims):
    """What the planner's policy really pays."""
    states, by_slot = planning_states(
        FOUR_SLOTS.model_copy(update={"rules": rules, "outcomes": tuple(outcomes)})
    )
    samples = [{name: float(chance) for name, chance in aim.items()} for aim in aims]
    chances = by_slot @ np.array([list(sample.values()) for sample in samples]).T
    chosen, policy = best_plan(states, ActionValues(chances), np.arange(len(aims))).policy()
    return expected_payout(rules, outcomes, Play([samples[index] for index in chosen], policy))


@pytest.mark.parametrize("seed", range(40))
def test_the_plan_is_the_best_that_brute_force_finds(seed):
    rules, outcomes = mixed_rules(seed)
    if not rules.paytable:
        outcomes[1] = outcomes[1].model_copy(update={"multiply": Decimal(2)})
    if rules.retry_limit is None and any(each.is_retry and each.prize + each.points for each in outcomes):
        rules = rules.model_copy(update={"turns": 1})  # or the fractions take minutes
    aims = [some_chances(seed + 100 * index, outcomes) for index in range(4)]
    assert planned_payout(rules, outcomes, aims) == pytest.approx(
        float(best_payout(rules, outcomes, aims)), abs=1e-6
    )


@pytest.mark.parametrize("has_paytable", [False, True])
def test_with_too_many_states_to_try_in_full_the_plan_loses_little(has_paytable, monkeypatch):
    monkeypatch.setattr(backward_induction, "_MOST_PAIRS", 3000)
    key = "points" if has_paytable else "prize"
    outcomes = [
        Outcome(name="miss"),
        *(Outcome(name=name, **{key: gain}) for name, gain in (("a", 3), ("b", 8))),
        *(Outcome(name=name, multiply=factor) for name, factor in (("c", 2), ("d", 0))),
    ]
    lines = [PayLine(least=least, prize=prize) for least, prize in ((20, 1), (60, 3), (150, 9))]
    rules = Rules(stake=1, turns=8, paytable=lines * has_paytable)
    aims = [
        {name: float(chance) for name, chance in some_chances(seed, outcomes).items()} for seed in range(60)
    ]
    assert planned_payout(rules, outcomes, aims) == pytest.approx(
        best_payout(rules, outcomes, aims), rel=0.005
    )


def test_an_expert_aims_for_the_line_that_the_total_can_reach():
    slots = [
        {"shape": "rectangle", "width": 30, "height": 30, "at": [x, 50], "outcome": name}
        for x, name in ((-40, "5"), (40, "double"))
    ]
    board = build(
        launcher={"at": [0, 0], "angle": [-60, 60], "speed": [60, 100]},
        slots=slots,
        rules={"stake": 1, "turns": 4, "paytable": [{"from": 40, "prize": 3}]},
        outcomes={"double": {"multiply": 2}},
    )
    strategy = search_aims(board, 1, 1)[1]["expert"]
    assert strategy.aim_in(GameState(4)).angle < 0 < strategy.aim_in(GameState(2, 10)).angle
    assert [aim.angle > 0 for aim in (strategy.aims[0], *strategy.aims[2:])] == [False, True, True]
    result = lightyear.simulate(board, player="expert", seed=1, engine="fast")
    assert result.expected_payout == pytest.approx(3, abs=0.01)


def test_a_retry_limit_closes_the_loophole_that_its_warning_names(monkeypatch):
    text = (DATA / "faults" / "retry.yaml").read_text()
    board = open_text(text, "b").checked_board()
    with monkeypatch.context() as patch:  # the loophole shows long before the best aims are settled
        patch.setattr(search, "_MOST_STEPS", 1_000_000)
        patch.setattr(search, "_PATIENT_SHOTS", 10_000)
        before = lightyear.skill(board, seed=1, shots=5000)
    assert not before.safe and any("`retry_limit`" in warning for warning in before.warnings)
    limited = board.model_copy(update={"rules": board.rules.model_copy(update={"retry_limit": 0})})
    outcomes = [
        each.model_copy(update={"then": "next_turn"}) if each.is_retry else each for each in board.outcomes
    ]
    ours, plain = (
        lightyear.skill(each, seed=1, shots=50_000)
        for each in (limited, board.model_copy(update={"outcomes": tuple(outcomes)}))
    )
    assert not any("patient" in warning for warning in ours.warnings)
    for name, edge in ours.players.items():
        assert edge.house_edge == pytest.approx(plain.players[name].house_edge, abs=0.03)


def drop_board(**launcher):
    """A marble that is let go rolls straight down, so it scores from 58 to 62 cm along the line."""
    return build(
        table={"tilt": 5},
        launcher={"at": [-50, 0], "to": [50, 0], "angle": 180, "speed": 0} | launcher,
        slots=[{"shape": "rectangle", "width": 4, "height": 30, "at": [10, -20], "outcome": 1}],
    )


def test_each_player_chooses_a_place_and_wobbles_about_it():
    players = lightyear.skill(drop_board(), seed=1, shots=40_000).players
    assert players["casual"].probabilities["1"] == pytest.approx(0.04, abs=0.004)
    for name, wobble in (("novice", 1), ("regular", 0.5), ("expert", 0.2)):
        assert players[name].probabilities["1"] == pytest.approx(1 - 2 * norm.sf(2 / wobble), abs=0.005)
    assert players["novice"].aims[0].place == pytest.approx(60, abs=0.2)


def test_the_search_covers_angle_speed_and_place_together():
    wall = {"shape": "rectangle", "width": 150, "height": 2, "at": [-25, 20]}
    board = build(
        launcher={"at": [-60, 0], "to": [60, 0], "angle": [-10, 10], "speed": [50, 200]},
        obstacles=[wall],
        slots=[{"shape": "circle", "diameter": 8, "at": [57, 40], "outcome": 1}],
    )
    expert = lightyear.skill(board, seed=1, shots=5000).players["expert"]
    assert expert.probabilities["1"] > 0.97 and expert.aims[0].place > 108


@pytest.mark.parametrize("engine", ["pymunk", "fast", "3d"])
def test_places_are_written_and_rolled_again(engine, tmp_path):
    board, out = drop_board(), tmp_path / "shots.csv"
    first = lightyear.simulate(board, shots=300, seed=1, engine=engine, out=out)
    rows = np.genfromtxt(out, delimiter=",", names=True, dtype=None, encoding="utf-8")
    assert rows.dtype.names[-1] == "place" and rows["x"][rows["ending"] == "gutter"] == pytest.approx(
        rows["place"][rows["ending"] == "gutter"] - 50, abs=1e-4
    )
    assert lightyear.simulate(board, launches=out, engine=engine).slot_counts == first.slot_counts


def test_a_wobble_is_kept_on_the_line(tmp_path):
    lightyear.simulate(
        drop_board(), place=0, place_wobble=3, shots=2000, seed=1, engine="fast", out=tmp_path / "a.csv"
    )
    places = np.genfromtxt(tmp_path / "a.csv", delimiter=",", names=True)["place"]
    assert places.min() > 0 and places.mean() == pytest.approx(3 * np.sqrt(2 / np.pi), rel=0.07)


@pytest.mark.parametrize(
    ("board", "arguments", "words"),
    [
        (drop_board(), {"place": 101}, "runs from 0 to 100 cm"),
        (drop_board(speed=[0, 9]), {"place": 1}, "needs an aim too"),
        (drop_board(), {"place_wobble": 1}, "needs an aim"),
        (drop_board(), {"place": 1, "player": "expert"}, "only one of"),
        (FOUR_SLOTS, {"aim": (0, 9), "place": 0}, "has no line"),
        (FOUR_SLOTS, {"launches": [(0, 9, 1)]}, "has no line"),
    ],
)
def test_a_place_that_cannot_be_is_refused(board, arguments, words):
    with pytest.raises(ValueError, match=words):
        lightyear.simulate(board, **arguments)


@pytest.mark.parametrize("arguments", [{"aim": (180, 0)}, {"launches": [(180, 0)]}])
def test_a_missing_place_is_not_passed_over_in_silence(arguments):
    warnings = lightyear.simulate(drop_board(), engine="fast", **arguments).warnings
    assert any("one end of the launcher's line" in warning for warning in warnings)


def test_only_an_aim_on_a_line_has_a_place_in_json(capsys):
    print_json(aims=[Aim(1, 2), Aim(1, 2, 0)])
    assert json.loads(capsys.readouterr().out)["aims"] == [
        {"angle": 1, "speed": 2},
        {"angle": 1, "speed": 2, "place": 0},
    ]
