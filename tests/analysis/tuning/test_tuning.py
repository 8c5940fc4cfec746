import json
import math

import pytest
from builders import run

import lightyear
from lightyear.board.loading import shipped_text

TRAPEZOID, CIRCLE, JACKPOT, WHEEL = 690, 36 * math.pi, 25 * math.pi, 72**2 * math.pi
# Shares of a million casual shots in an independent simulation.
BY_MARBLE = {"red": 0.4351, "green": 0.1145, "yellow": 0.3328, "jackpot": 0.033}
BY_AREA = {
    "red": 4 * TRAPEZOID + 2 * CIRCLE,
    "green": 2 * TRAPEZOID + 3 * CIRCLE,
    "yellow": 2 * TRAPEZOID + CIRCLE,
    "jackpot": JACKPOT,
}


def edge_of(shares, green, jackpot):
    slotted = sum(shares.values())
    goes_on = 1 - shares["red"] / slotted
    return (
        1
        - (green * shares["green"] + jackpot * shares["jackpot"]) / slotted * (1 + goes_on + goes_on**2) / 200
    )


def prizes(tuning):
    return {outcome.name: float(outcome.prize) for outcome in tuning.board.outcomes}


@pytest.fixture
def dartboard(tmp_path):
    """The original without its launcher, so that no marbles are rolled."""
    text = shipped_text("lightyear")
    path = tmp_path / "darts.yaml"
    path.write_text(text[: text.index("launcher:")] + text[text.index("slots:\n") :])
    return path


@pytest.mark.parametrize("edge", [0.05, 0.1, 0.3])
def test_prizes_by_area_are_on_the_coarsest_step_that_can_meet_the_goal(dartboard, edge):
    tuning = lightyear.tune(dartboard, edge=edge)
    green, jackpot = prizes(tuning)["green"], prizes(tuning)["jackpot"]
    assert tuning.met and edge_of(BY_AREA, green, jackpot) == pytest.approx(edge, abs=0.005)
    scale = (1 - edge) / (1 - edge_of(BY_AREA, 100, 250))

    def near(amount, step):
        return range(
            math.ceil(0.85 * amount * scale / step) * step, math.floor(1.15 * amount * scale) + 1, step
        )

    coarsest = next(
        step
        for step in (250, 200, 100, 50, 25, 20, 10, 5)
        if any(abs(edge_of(BY_AREA, g, j) - edge) <= 0.005 for g in near(100, step) for j in near(250, step))
    )
    assert green in near(100, coarsest) and jackpot in near(250, coarsest)
    kept = [line for line in dartboard.read_text().splitlines() if line in tuning.text.splitlines()]
    assert len(kept) == len(tuning.text.splitlines()) - 2


def test_prizes_for_a_casual_player():
    tuning = lightyear.tune(edge=0.3, seed=1)
    assert tuning.met and tuning.engines_agree
    low, high = tuning.after.house_edge_interval
    assert (high - low) / 2 < 0.005
    assert edge_of(BY_MARBLE, prizes(tuning)["green"], prizes(tuning)["jackpot"]) == pytest.approx(
        0.3, abs=0.008
    )
    assert set(tuning.after.players) == {"casual", "novice", "regular", "expert"}


def test_numbers_are_rewritten_in_the_slot_list(tmp_path):
    text = shipped_text("pegs").replace("marble: {diameter: 1.6}\n", "")
    (tmp_path / "pegs.yaml").write_text(text, newline="\n")
    tuning = lightyear.tune(tmp_path / "pegs.yaml", edge=0.3)
    new = {change.old: change.new for change in tuning.changes}
    one, two, four = (new.get(old, old) for old in (1, 2, 4))
    assert 0 < one < two < four and (2 * four + 2 * one + two) / 7 / 2 == pytest.approx(0.7, abs=0.005)
    assert tuning.text == text.replace(
        "[4, 1, 0, 2, 0, 1, 4]", f"[{four:g}, {one:g}, 0, {two:g}, 0, {one:g}, {four:g}]"
    )


@pytest.mark.parametrize(
    ("edge", "vary"), [(0.65, ["sizes"]), (0.5, ["outcomes", "sizes"]), (0.2, ["stake"])]
)
def test_other_things_can_vary_while_the_prizes_stay(dartboard, tmp_path, edge, vary):
    tuning = lightyear.tune(dartboard, edge=edge, vary=vary, seed=1, out=tmp_path / "out.yaml")
    assert tuning.met and lightyear.area_odds(tmp_path / "out.yaml").house_edge == pytest.approx(
        edge, abs=0.005
    )
    assert (prizes(tuning)["green"], prizes(tuning)["jackpot"]) == (100, 250)
    assert [group.count for group in tuning.board.slots] == [8, 6, 1] and len(tuning.changes) <= 5


def test_geometry_for_a_casual_player_holds_on_pymunk(short_search):
    tuning = lightyear.tune(edge=0.65, vary=["sizes", "positions"], seed=2)
    low, high = lightyear.simulate(tuning.board, shots=30_000, seed=9, workers=1).house_edge_interval
    assert tuning.met and low - 0.005 < 0.65 < high + 0.005


def test_locks_hold(dartboard):
    tuning = lightyear.tune(
        dartboard, edge=0.6, vary=["outcomes", "sizes"], lock="slot:15,outcome:Red", seed=1
    )
    old, new = lightyear.load_board(dartboard), tuning.board
    assert [name == "red" for name in new.slot_outcomes] == [name == "red" for name in old.slot_outcomes]
    assert [group.figure for group in new.slots] == [group.figure for group in old.slots]
    assert prizes(lightyear.tune(dartboard, edge=0.1, lock=["outcome:green"]))["green"] == 100


def test_a_win_chance_reshapes_the_prizes():
    tuning = lightyear.tune(lightyear.load_board("prize-wheel"), edge=0.3, win_probability=0.4, seed=1)
    paid = prizes(tuning)
    assert tuning.met and 2 < paid["green"] < paid["blue"] < paid["jackpot"] and paid["red"] == 0
    assert (paid["jackpot"] + 3 * paid["blue"] + 5 * paid["green"]) / 20 / 2 == pytest.approx(0.7, abs=0.005)


def test_an_impossible_goal_writes_the_nearest_board_and_says_why(tmp_path):
    goal = ["--edge", "10%", "--floor", "expert=2%", "--tolerance", "2%", "--prize-step", "5", "--seed", "1"]
    done = run("tune", *goal, "--json", "-o", tmp_path / "t.yaml")
    result = json.loads(done.stdout)
    assert (done.returncode, result["met"]) == (1, False)
    assert "expert" in " ".join(result["held_back"]) and "In a quick trial" in result["held_back"][-1]
    assert result["after"]["house_edge"] == pytest.approx(0.1, abs=0.04)
    assert lightyear.area_odds(tmp_path / "t.yaml").house_edge == result["after"]["area"]["house_edge"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"vary": ["colours"]}, "outcomes"),
        ({"lock": ["outcome:gren"]}, "Did you mean 'green'"),
        ({"lock": ["slot:16"]}, "1 to 15"),
        ({"lock": ["slot:00000000199"]}, "1 to 15"),
        ({"floor": {"wizard": 0.1}}, "expert"),
        ({"method": "area", "player": "expert"}, "not both"),
        ({"board": "prize-wheel", "player": "expert"}, "area only"),
        ({"prize_step": 0}, "above 0"),
    ],
)
def test_a_bad_goal_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        lightyear.tune(edge=0.1, **arguments)
