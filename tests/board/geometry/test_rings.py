"""Rings over part of a circle, and sectors that share a circle evenly."""

import math
from types import SimpleNamespace

import pytest

from lightyear.analysis.tuning.knobs import dials_of, turned
from lightyear.area.chances import measure_areas
from lightyear.board.changing import shapes
from lightyear.board.geometry.layout import lay_out
from lightyear.board.loading import open_text
from lightyear.board.writing.rewriting import rewrite
from lightyear.report.wording.working.areas import area_working
from lightyear.ui.editor.fields import Fields
from lightyear.ui.editor.handles import Snap, handles_of

ITEM = ("slots", 0)


def text_with(ring, figure="sector, radius: 10"):
    return f"""\
units: cm
table: {{shape: circle, radius: 20}}
rules: {{stake: 1}}
slots:
  - {{shape: {figure}, outcome: 1, ring: {{{ring}}}}}
"""


def board_with(*parts):
    return open_text(text_with(*parts), "board").checked_board()


def cups(ring):
    return board_with(f"radius: 10, {ring}", "circle, radius: 1")


def varying(*what):
    """As much of a goal as the knobs ask for."""
    return SimpleNamespace(vary=what, sizes=(), free_groups=lambda board: range(len(board.slots)))


def typed(board, label, text):
    return next(row for row in Fields(board).selection([ITEM], 0) if row.label.startswith(label)).change(text)


@pytest.mark.parametrize(
    ("ring", "places"),
    [
        ("count: 3, start: -90, sweep: 180", [(-10, 0), (0, 10), (10, 0)]),
        ("count: 3, sweep: -180°", [(0, 10), (-10, 0), (0, -10)]),
        ("count: 1, start: 90, sweep: 45", [(10, 0)]),
        ("count: 4, sweep: 270", [(0, 10), (10, 0), (0, -10), (-10, 0)]),
    ],
)
def test_copies_run_from_start_to_start_plus_sweep(ring, places):
    assert [slot.at for slot in lay_out(cups(ring)).slots] == places


@pytest.mark.parametrize("sweep", [0, 360, -360, 500])
def test_a_sweep_that_would_pile_copies_up_is_refused(sweep):
    (error,) = open_text(text_with(f"radius: 9, count: 3, sweep: {sweep}", "circle, radius: 1"), "").errors
    assert error.line == 5 and "out for a whole circle" in error.fix


@pytest.mark.parametrize(
    ("ring", "share"),
    [
        ("count: 1", 1),
        ("count: 2", 1 / 2),
        ("count: 7", 1 / 7),
        ("count: 4, sweep: 90", 1 / 12),
        ("count: 4, sweep: -90", 1 / 12),
    ],
)
def test_even_sectors_touch_and_have_their_share(ring, share):
    board = board_with(f"radius: 0, {ring}")
    for pi in (None, 3.14):
        assert measure_areas(board, pi).whole == pytest.approx(
            [100 * (pi or math.pi) * share] * board.slots[0].count
        )


def test_the_working_shows_the_even_sweep():
    assert area_working(board_with("radius: 0, count: 8")).shapes[1].numbers == "45 ÷ 360 × π × 10²"


def test_other_sectors_stay_whole():
    assert measure_areas(board_with("radius: 10, count: 2")).whole == pytest.approx([100 * math.pi] * 2)
    assert (
        "overlaps"
        in open_text(text_with("radius: 0, count: 2", "sector, radius: 9, sweep: 360"), "").errors[0].message
    )
    fence = "obstacles: [{shape: sector, radius: 15, inner_radius: 14, ring: {radius: 0, count: 3}}]"
    board = open_text(text_with("radius: 0, count: 2") + fence, "").checked_board()
    assert [each.outline.bounds for each in lay_out(board).obstacles] == [
        pytest.approx((-15, -15, 15, 15))
    ] * 3


def test_a_wheel_stays_even_through_the_editor_and_the_tuner():
    text, board = text_with("radius: 0, count: 8"), board_with("radius: 0, count: 8")
    assert rewrite(text, typed(board, "Count", "5")) == text.replace("count: 8", "count: 5")
    assert rewrite(text, handles_of(board, ITEM, 0, Snap(1, 5), 1)[0].drag((0, 12))) == text.replace(
        "10", "12"
    )
    assert typed(typed(board, "Sweep", "30"), "Sweep", "") == board
    knobs = dials_of(board, varying("sizes", "positions"))
    assert "sweep" not in rewrite(text, turned(board, knobs, [0.1] * len(knobs)))


def test_sectors_that_leave_their_wheel_keep_their_angle():
    board = board_with("radius: 0, count: 8")
    for left in (
        shapes.broken_apart(board, [ITEM]).board,
        shapes.repeated(board, ITEM, "no"),
        typed(board, "Ring's radius", "2"),
    ):
        assert {group.figure.sweep for group in left.slots} == {45}


def test_a_rings_sweep_has_handles_and_a_knob():
    board = cups("count: 3, sweep: 90")
    spread, fan = (each for each in handles_of(board, ITEM, 0, Snap(1, 5), 1) if each.role == "repeat")
    assert spread.drag(spread.place) == board == fan.drag(fan.place)
    assert fan.drag((0, -12)).slots[0].ring.sweep == 180
    knobs = dials_of(board, varying("positions"))
    assert turned(board, knobs, [1] * len(knobs)).slots[0].ring.sweep == 270
