"""What only Python can get wrong: a board that no file was read for, and a percentage with no sign."""

from decimal import Decimal
from functools import partial

import numpy as np
import pytest

import lightyear
from lightyear.board.changing.paths import replaced

BOARD = lightyear.load_board("pegs")


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("slots",), BOARD.slots * 2, "overlaps slot"),
        (("rules", "stake"), -5, "board.rules.stake: stake should be greater than 0"),
        (("rules", "stake"), Decimal("1e40"), "board.rules.stake"),
        (("rules", "turns"), "three", "board.rules.turns"),
        (("rules",), None, "board.rules"),
        (("units",), "yards", "board.units"),
        (("table", "tilt"), float("nan"), "finite"),
        (("table", "figure", "width"), 1e300, "beyond the limit"),
        (("marble", "radius"), 1e-30, "below the limit"),
        (("launcher", "speed"), (60, 10), "from high to low"),
        (("slots",), [replaced(BOARD.slots[0], ("figure", "width"), -1)], "greater than 0"),
        (("slots", 0, "outcome"), ("teddy",), "unknown outcome 'teddy'"),
        (("slots", 0, "outcome"), "4", "board.slots.0..outcome"),
        (("slots", 0, "grid", "rows"), 10**9, "the limit is 5,000"),
        (("outcomes",), BOARD.outcomes[:-1], "no outcome 'miss'"),
        (("outcomes",), BOARD.outcomes * 2, "listed twice"),
        (("outcomes", 0, "color"), "blurple", "unknown colour"),
    ],
)
def test_a_faulty_board_is_refused_by_every_function(path, value, words):
    functions = [getattr(lightyear, name) for name in ("load_board", "area_odds", "simulate", "house_edge")]
    for function in (*functions, lightyear.skill, partial(lightyear.tune, edge=0.1)):
        with pytest.raises(lightyear.BoardError, match=words):
            function(replaced(BOARD, path, value))


def test_a_key_in_the_wrong_place_is_not_passed_over():
    with pytest.raises(lightyear.BoardError, match="no key 'stake'"):
        lightyear.area_odds(BOARD.model_copy(update={"stake": -5}))


def test_a_sound_change_is_taken_and_a_loaded_board_is_not_checked_again():
    # The seven equal bins pay 4 + 1 + 0 + 2 + 0 + 1 + 4.
    assert lightyear.area_odds(replaced(BOARD, ("rules", "stake"), 4)).house_edge == pytest.approx(1 - 3 / 7)
    assert lightyear.load_board(BOARD.model_copy()) == BOARD
    assert lightyear.load_board(BOARD) is BOARD


@pytest.mark.parametrize(
    ("function", "arguments", "meant"),
    [
        ("tune", {"board": "prize-wheel", "edge": 10}, "0.10"),
        ("tune", {"board": "lightyear-red-penalty", "edge": 10}, "0.10"),
        ("tune", {"edge": 1.5}, "0.015"),
        ("tune", {"edge": -40}, "-0.40"),
        ("tune", {"edge": 0.1, "floor": {"expert": 1}}, "0.01"),
        ("tune", {"edge": 0.1, "win_probability": 25}, "0.25"),
        ("tune", {"edge": 0.1, "tolerance": 0.5}, "0.005"),
        ("simulate", {"precision": 0.5}, "0.005"),
        ("house_edge", {"aim": (0, 100), "wobble": (2, 5)}, "0.05"),
    ],
)
def test_a_percentage_is_refused_with_the_fraction_that_was_meant(function, arguments, meant):
    with pytest.raises(ValueError, match=f"write {meant}.$"):
        getattr(lightyear, function)(**arguments)


@pytest.mark.parametrize(
    "arguments", [{"aim": 5}, {"aim": (0, 100), "wobble": 2}, {"aim": (0, 100), "wobble": (2, 0.05, 1)}]
)
def test_an_aim_or_a_wobble_that_is_no_pair_is_refused(arguments):
    with pytest.raises(ValueError, match="is a pair"):
        lightyear.simulate(**arguments)


def test_an_aim_and_a_wobble_may_be_arrays():
    one, other = (
        lightyear.simulate(aim=pair([0, 160]), wobble=pair([2, 0.05]), shots=50, seed=1, engine="fast")
        for pair in (tuple, np.array)
    )
    assert one.slot_counts == other.slot_counts


@pytest.mark.parametrize("edge", [-0.4, -2, 1])
def test_an_odd_edge_that_can_be_meant_is_reached(edge):
    assert lightyear.tune("prize-wheel", edge=edge).after.house_edge == pytest.approx(edge, abs=0.005)
