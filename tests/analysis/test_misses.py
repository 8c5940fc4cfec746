"""`check` says why shots miss, and its cures work."""

import math
import re

import pytest
from builders import DATA

import lightyear
from lightyear.analysis.checking.review import review_board
from lightyear.analysis.rounding import percent_of_marbles


@pytest.fixture
def check(tmp_path):
    def warnings_of(name, *changes):
        text = (DATA / "faults" / f"{name}.yaml").read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "board.yaml").write_text(text, encoding="utf-8")
        return review_board(tmp_path / "board.yaml").warnings

    return warnings_of


def least_speed(warning):
    return float(re.search(r"([0-9.]+) cm/s", warning.fix)[1])


def test_a_short_lane_gets_the_least_speed_that_clears_it(check, tmp_path):
    (warning,) = check("short-lane")
    assert warning.kind == "rolls back" and warning.share == pytest.approx(0.58, abs=0.015)
    # A rolling ball needs this speed just to climb the 40 cm to the rail's end.
    least, climb = least_speed(warning), math.sqrt(2 * 5 / 7 * 981 * math.sin(math.radians(7)) * 40)
    assert climb < least < 1.2 * climb
    assert not check("short-lane", ("[40, 130]", f"[{least}, 130]"))
    shots = lightyear.roll(tmp_path / "board.yaml", launches=[(0, 0.96 * least), (0, least)])
    assert (shots.x > 12.6).tolist() == [True, False]


@pytest.mark.parametrize("speed", ["[20, 60]", "50"])
def test_a_launcher_that_never_clears_its_lane_gets_one_warning(check, speed):
    (warning,) = check("short-lane", ("[40, 130]", speed))
    assert warning.share == 1
    advised = re.search("`speed: (.*)`", warning.fix)[1]
    assert "rolls back" not in [each.kind for each in check("short-lane", ("[40, 130]", advised))]


def test_no_speed_is_advised_where_none_clears_the_lane(check):
    (warning,) = check("short-lane", (", top_radius: 15", ""), ("angle: 0", "angle: 0, scatter: [0, 0]"))
    assert warning.kind == "rolls back" and "curve the table's top" in warning.fix


@pytest.mark.parametrize("launcher", ["[14, -28]", "[0, -20]"])
def test_an_open_table_has_no_lane(check, launcher):
    warnings = check(
        "short-lane", ("[[12.6, -30], [12.6, 12]]", "[[-9, 9], [-5, 12]]"), ("[14, -28]", launcher)
    )
    assert "rolls back" not in [each.kind for each in warnings]


def test_where_nearly_all_miss_it_says_where_they_go_and_lists_no_slots(check):
    (warning,) = check("dead-lane", ("angle: 0", "angle: 0, scatter: [0, 0]"))
    assert warning.kind == "mostly misses" and warning.share == pytest.approx(0.999, abs=0.002)
    assert "of 4,000" in warning.message and "by the left wall" in warning.message
    assert warning.place[0] == pytest.approx(-30 + 0.8, abs=0.1)


def test_nearly_all_is_not_rounded_to_all():
    assert list(map(percent_of_marbles, (0.58, 0.997, 0.99999, 1))) == ["58%", "99.7%", "99.9%", "100%"]
