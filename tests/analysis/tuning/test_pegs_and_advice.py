"""Placing nails, holding floors on real builds, and advice from trials."""

import itertools
import math
import re

import pytest
from builders import description, generated

import lightyear
from lightyear.analysis.request import Request
from lightyear.analysis.tuning.estimates import Estimator
from lightyear.analysis.tuning.goal import make_goal
from lightyear.analysis.tuning.guards import is_playable
from lightyear.analysis.tuning.pegs import from_the_top
from lightyear.board.changing.pegs import new_fields
from lightyear.board.checks.checking import check_board
from lightyear.board.geometry.layout import lay_out


def bins(launcher):
    """A small flat table on which a clear shot at the middle hole wins five stakes."""
    row = {
        "shape": "circle",
        "diameter": 6,
        "at": [0, -14],
        "grid": {"columns": 5, "rows": 1, "spacing": [7, 0]},
    }
    return description(
        table={"shape": "rectangle", "width": 36, "height": 50, "tilt": 8},
        launcher=launcher,
        slots=[row | {"outcome": [0.2, 0.2, 5, 0.2, 0.2]}],
    )


FROM_ABOVE = bins({"at": [0, 22], "angle": [150, 210], "speed": [10, 20]})
GOAL = {"edge": 0.5, "floor": {"expert": 0.1}, "tolerance": 0.03, "seed": 1}


def test_nails_hold_a_floor_that_prizes_in_proportion_cannot(short_search):
    tuning = lightyear.tune(FROM_ABOVE, vary="prizes,pegs", **GOAL)
    fresh = lightyear.skill(tuning.board, shots=20_000, seed=9)
    assert tuning.met and fresh.best_player.house_edge_interval[1] > 0.1
    small, large = sorted({float(each.prize) for each in tuning.board.outcomes} - {0})
    assert large > 12 * small and all(each.grid for each in tuning.board.obstacles)
    added = {each.key: each.new for each in tuning.changes if each.key.startswith("obstacles")}
    assert lightyear.load_board(FROM_ABOVE).changed(added).obstacles == tuning.board.obstacles


def test_the_advice_comes_from_a_trial_and_can_be_followed(short_search):
    held = GOAL | {"edge": 0, "floor": {"expert": -0.8}, "tolerance": 0.05, "lock": "slot:1"}
    tuning = lightyear.tune(FROM_ABOVE, vary="stake", **held)
    advised = re.search(r"`--vary (stake,\S+)` met the goal", tuning.held_back[-1])
    assert not tuning.met and advised and lightyear.tune(FROM_ABOVE, vary=advised[1], **held).met


@pytest.mark.parametrize("seed", range(6))
def test_new_nails_leave_the_marble_room_on_any_table(seed):
    parts = generated(seed)
    board = lightyear.load_board(parts | {"slots": parts["slots"][:1], "obstacles": []})
    nailed = board.model_copy(update={"obstacles": new_fields(board, 2.5, seed / 6)[:1]})
    layout, marble = lay_out(nailed), parts["marble"]["diameter"]
    places, wall = [each.at for each in layout.obstacles], layout.table.polygon().boundary
    assert len(places) > 5 and not check_board(nailed)
    assert min(math.dist(*pair) for pair in itertools.combinations(places, 2)) > 0.3 + marble
    assert min(each.outline.polygon().distance(wall) for each in layout.obstacles) > marble


def test_a_launcher_is_never_narrowed_to_a_point_nor_a_slot_cut_off():
    """Only the two right-hand holes, which pay little, would give this edge."""
    tuning = lightyear.tune(FROM_ABOVE, edge=0.8, vary="launcher", tolerance=0.02, seed=1, time_limit=2)
    (left, right), counts = (
        tuning.board.launcher.angle,
        lightyear.simulate(tuning.board, engine="fast").slot_counts,
    )
    assert right - left >= 30 and all(counts)


def test_a_floor_as_built_allows_for_the_builders_error():
    """The rich hole starts at the launcher's last angle, and a real launcher may turn further."""
    hole = {"shape": "sector", "radius": 60, "inner_radius": 20}
    fan = description(
        physics="3d",
        launcher={"at": [0, 0], "angle": [-10, 10], "speed": [60, 80]},
        slots=[
            hole | {"sweep": 40, "rotate": 30, "outcome": 1},
            hole | {"sweep": 40, "rotate": -10, "outcome": 0.5},
        ],
        uncertainty={"tilt": 0, "lean": 0, "drilling": 0},
    )
    goal = {"edge": 0.55, "floor": {"expert": 0.3}, "tolerance": 0.02, "vary": "stake", "seed": 1}
    # As drawn it pays 0.75 where the casual player gets 0.5, and turned by 1.6° it pays 0.97.
    assert lightyear.tune(fan, **goal).met
    tuning = lightyear.tune(fan, as_built=True, **goal)
    assert not tuning.met and tuning.held_back[0].startswith("As built, the edge may fall")
    assert tuning.after.as_built.best_player[0] == pytest.approx(1 - 0.45 * 0.97 / 0.5, abs=0.06)


def test_an_uphill_board_is_turned_round_but_for_its_locked_slots():
    holes = [{"shape": "circle", "diameter": 6, "at": at, "outcome": 1} for at in ([0, 12], [10, 5])]
    board = lightyear.load_board(bins({"at": [0, -22], "angle": [-20, 20], "speed": 90}) | {"slots": holes})
    goal = make_goal(board, edge=0.3, floor={"expert": 0}, vary="positions,launcher,pegs", lock="slot:2")
    turned = from_the_top(board, goal)
    assert [each.at for each in turned.slots] == [(0, -12), (10, 5)]
    assert turned.launcher.at[1] > 20 and sum(turned.launcher.angle) / 2 == 180


def test_a_launcher_may_not_throw_marbles_off_the_table(monkeypatch):
    monkeypatch.setattr("lightyear.analysis.tuning.estimates.ROUGH_SHOTS", 512)

    def casual(speed):
        launcher = {"at": [0, 22], "angle": [150, 210], "speed": speed}
        board = lightyear.load_board(bins(launcher) | {"physics": "3d"})
        return Estimator(make_goal(board, edge=0.3), Request(seed=1, workers=1)).shots(board).casual

    gentle, hard = casual([10, 20]), casual([10, 600])
    assert hard.hop_share > 0.1 and all(hard.by_slot[1:])
    assert is_playable(gentle, gentle) and not is_playable(gentle, hard)


def test_as_built_needs_3d():
    with pytest.raises(ValueError, match="physics: 3d"):
        lightyear.tune(FROM_ABOVE, edge=0.3, as_built=True)
