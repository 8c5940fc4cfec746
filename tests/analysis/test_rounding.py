"""A rounded figure claims no certainty, and zero has no sign."""

import pytest
from builders import build

from lightyear.analysis.rounding import money, percent, percentage_points, share_margin
from lightyear.board.geometry.props import length_text


@pytest.mark.parametrize(
    ("share", "shots", "text"),
    [
        (0, 10_000, "under 0.03%"),
        (1, 10_000, "over 99.97%"),
        (1e-9, 1000, "under 0.3%"),
        (0, 10**8, "under 0.000003%"),
        (0, 10, "under 30%"),
        (1e-4, 10_000, "0.010%"),
    ],
)
def test_a_chance_that_never_came_up_follows_the_rule_of_three(share, shots, text):
    assert percent(share, share_margin(share, shots)) == text


def test_zero_has_no_sign():
    assert [percent(-1e-12), percent(-1e-5, 0.01), money(build(), -1e-9)] == ["0.00%", "0.0%", "$0.00"]
    assert percentage_points(-1e-5, 0.01) == "+0.0 points"
    assert length_text(build(units="in"), -1e-12) == "0 in"


def test_an_estimate_has_no_more_decimals_than_an_exact_figure():
    assert [percent(0.5), percent(0.5, 1e-7), percent(0.00012, 1e-5)] == ["50.00%", "50.00%", "0.0120%"]
