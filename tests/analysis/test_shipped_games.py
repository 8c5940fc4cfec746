"""What the four boards for a school fair promise, here and in their opening comments."""

import re
from functools import cache
from itertools import takewhile

import pytest

import lightyear
from lightyear.analysis.checking.review import review_board
from lightyear.board.loading import shipped_text
from lightyear.payout.interval import share_interval
from lightyear.physics.launches import WOBBLES

pytestmark = pytest.mark.parametrize("name", ["table-top", "bagatelle", "plinko", "roll-down"])

SHOTS = 12_000
CM = 0.01
# A comment's figures are rounded, and one aim stands for an expert who may change it from turn to turn.
SLACK = 0.02


@cache
def casual(name):
    return lightyear.simulate(name, shots=SHOTS, seed=1, workers=1)


def stated(name, pattern):
    """The number that stands for N in the board's opening comment, or None."""
    lines = takewhile(lambda line: line.startswith("#"), shipped_text(name).splitlines())
    comment = " ".join(line.lstrip("# ") for line in lines)
    found = re.search(pattern.replace("N", r"(-?\d+(?:\.\d+)?)"), comment)
    return float(found[1]) if found else None


def assert_edge_is_about(result, edge):
    low, high = result.house_edge_interval
    assert low - SLACK <= edge <= high + SLACK


def test_it_is_3d_with_an_ordinary_marble(name):
    board = lightyear.load_board(name)
    assert (board.physics, board.units, casual(name).engine) == ("3d", "cm", "3d")
    assert board.marble.radius == 0.8


def test_check_finds_nothing(name):
    review = review_board(name)
    assert (review.errors, review.warnings) == ((), ())


def test_casual_marbles_reach_every_slot_and_raise_no_warning(name):
    assert min(casual(name).slot_counts) >= 10
    assert not casual(name).warnings


def test_the_house_keeps_10_to_40_percent_from_a_casual_player_as_the_comment_says(name):
    low, high = casual(name).house_edge_interval
    assert 0.10 <= low < high <= 0.40
    assert_edge_is_about(casual(name), stated(name, "keeps about N% from a casual player") / 100)


def test_a_casual_player_wins_something_in_most_games(name):
    # Games are made of the same shots, so there are this many independent ones.
    games = int(SHOTS / casual(name).shots_per_game)
    assert share_interval(round(casual(name).hit_probability * games), games)[0] >= 0.55


def test_the_experts_aim_does_what_the_comment_says(name):
    wobble = WOBBLES["expert"]
    angle, speed, place = (stated(name, f"{axis} N") for axis in ("angle", "speed", "place"))
    if place is None:
        # The comment leaves out whatever the launcher fixes.
        launcher = lightyear.load_board(name).launcher
        aim = (launcher.angle[0] if angle is None else angle, launcher.speed[0] if speed is None else speed)
        shot = {"aim": aim, "wobble": (wobble.angle, wobble.speed)}
    else:
        shot = {"place": place, "place_wobble": wobble.place / CM}
    expert = lightyear.simulate(name, shots=SHOTS, seed=1, workers=1, **shot)
    assert_edge_is_about(expert, stated(name, "expert.* edge to about N%") / 100)
