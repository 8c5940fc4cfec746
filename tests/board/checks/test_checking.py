import math
import random

import numpy as np
import pytest
import shapely

from lightyear.board.checks.checking import MOST_OF_A_KIND, board_warnings, check_board
from lightyear.board.geometry.touching import meeting_pairs
from lightyear.board.model import METRES_PER_UNIT
from lightyear.board.reading.whole_board import read_board

ROUND_TABLE = "shape: circle, radius: 500 mm"


def board(*slots, table=ROUND_TABLE, more="", units="mm"):
    entries = ", ".join(f"{{{slot}{'' if 'outcome' in slot else ', outcome: 1'}}}" for slot in slots)
    reading = read_board(
        f"units: {units}\nrules: {{stake: 1}}\ntable: {{{table}}}\nslots: [{entries}]\n{more}"
    )
    assert reading.problems == ()
    return reading.board


def messages(problems):
    return [problem.message for problem in problems]


def along(distance):
    """A place on a bearing that no polygon's corner lies on."""
    return f"at: [{distance * math.sin(0.3)} mm, {distance * math.cos(0.3)} mm]"


MEETINGS = {
    "circles": lambda by: [
        "shape: circle, radius: 60 mm",
        f"shape: circle, radius: 40 mm, {along(100 - by)}",
    ],
    "circle in the table": lambda by: [f"shape: circle, radius: 100 mm, {along(400 + by)}"],
    "circle in a band": lambda by: [
        "shape: sector, radius: 500 mm, inner_radius: 300 mm, sweep: 200",
        f"shape: circle, radius: 100 mm, {along(200 + by)}",
    ],
    "concentric": lambda by: [
        "shape: sector, radius: 500 mm, inner_radius: 300 mm",
        f"shape: sector, radius: {300 + by} mm, inner_radius: 100 mm, sweep: 100, rotate: 7",
    ],
    "slanted rectangles": lambda by: [
        f"shape: rectangle, width: 50 mm, height: 80 mm, rotate: {math.degrees(0.3)}, {along(distance)}"
        for distance in (0, 80 - by)
    ],
}


@pytest.mark.parametrize("units", METRES_PER_UNIT)
@pytest.mark.parametrize("meeting", MEETINGS)
def test_touching_passes_and_a_hundredth_of_a_millimetre_does_not(meeting, units):
    assert check_board(board(*MEETINGS[meeting](0), units=units)) == []
    for millimetres in (0.01, 3):
        (problem,) = check_board(board(*MEETINGS[meeting](millimetres), units=units))
        depth = float(problem.message.split()[-2]) * METRES_PER_UNIT[units] * 1000
        assert depth == pytest.approx(millimetres, rel=0.06)


def test_an_overlap_is_marked_where_it_is():
    pegs = (
        "obstacles: [{shape: circle, radius: 5, at: [0, 13], grid: {columns: 3, rows: 1, spacing: [9, 0]}}]"
    )
    (problem,) = check_board(board("shape: circle, radius: 10", more=pegs))
    assert (problem.message, problem.slots, problem.obstacles) == (
        "slot 1 overlaps obstacle 2 by 2 mm",
        (1,),
        (2,),
    )
    assert math.dist(problem.place, (0, 0)) < 10 and math.dist(problem.place, (0, 13)) < 5


def test_a_slot_may_not_cover_the_gap_in_a_table():
    table = "shape: sector, radius: 500, inner_radius: 10"
    assert messages(check_board(board("shape: circle, radius: 50", table=table))) == [
        "slot 1 leaves the table by 20 mm"
    ]


@pytest.mark.parametrize(
    ("slot", "words"),
    [
        ("shape: polygon, points: [[0, 0], [2, 2], [2, 0], [0, 2]]", "crosses itself at [1, 1]"),
        ("shape: polygon, points: [[0, 0], [1, 1], [2, 2]]", "no area"),
        ("shape: sector, radius: 5, inner_radius: 5", "must be below"),
        ("shape: rectangle, width: 10, height: 10, top_radius: 5.1", "half the width"),
    ],
)
def test_faulty_figures(slot, words):
    (message,) = messages(check_board(board(slot)))
    assert words in message


@pytest.mark.parametrize(
    ("at", "where"),
    [
        ("0, -492", None),
        ("0, -493", "inside the table's wall, by 1 mm"),
        ("0, -501", "off the table"),
        ("10, 0", "over slot 2"),
        ("0, 0", "over slot 1"),
        ("0, 53", None),
        ("0, 182", None),
        ("0, 182.01", "inside obstacle 1"),
    ],
)
def test_the_marbles_start(at, where):
    bins = "shape: rectangle, width: 60, height: 100, grid: {columns: 2, rows: 1, spacing: [60, 0]}"
    more = f"marble: {{radius: 8}}\nlauncher: {{at: [{at}], angle: 0, speed: 1}}\n"
    more += "obstacles: [{shape: circle, radius: 10, at: [0, 200]}]"
    assert messages(check_board(board(bins, more=more))) == ([f"the marble starts {where}"] if where else [])


def test_a_game_must_be_able_to_end():
    def errors(sweep, outcomes, table=ROUND_TABLE):
        wheel = f"shape: sector, radius: 500, sweep: {sweep}, ring: {{radius: 0, count: 6}}"
        return " ".join(messages(check_board(board(wheel, table=table, more=f"outcomes: {outcomes}"))))

    retry = "{1: {then: retry}}"
    assert "never end" in errors(50, "{1: {then: retry}, miss: {then: retry}, unused: {then: game_over}}")
    assert "never end" in errors(60, retry)
    assert errors(59.99, retry) == errors(60, "{miss: {then: retry}}") == ""
    assert "never end" in errors(60, retry + "\ntarget: {shape: rectangle, width: 90, height: 70}")
    physics = "\nmarble: {radius: 8}\nlauncher: {at: [0, -600], angle: 0, speed: 1}"
    physics += "\ntarget: {shape: circle, radius: 500}"
    assert errors(60, retry + physics, "shape: circle, radius: 700, tilt: 5") == ""


def test_warnings():
    slots = [
        f"shape: circle, diameter: {size}, at: [{x}, 0]"
        for size, x in ((15, 0), (49, 50), (50, 175), (50, -190))
    ]
    more = "marble: {diameter: 16}\ntarget: {shape: circle, radius: 200}\noutcomes: {spare: {prize: 5}}"
    warnings = board_warnings(board(*slots, more=more))
    assert [warning.slots for warning in warnings] == [(1,), (2,), (4,), ()]
    for warning, words in zip(warnings, ("not fit", "rough", "partly outside", "'spare'"), strict=True):
        assert words in warning.message


@pytest.mark.parametrize(
    ("slot", "count"),
    [
        ("shape: rectangle, width: 6, height: 6, grid: {columns: 100, rows: 50, spacing: [6, 6]}", 0),
        ("shape: sector, radius: 500, sweep: 0.072, ring: {radius: 0, count: 5000}", 0),
        (
            "shape: rectangle, width: 0.05, height: 300, rotate: 45, "
            "grid: {columns: 5000, rows: 1, spacing: [0.1, 0]}",
            0,
        ),
        ("shape: circle, radius: 5, ring: {radius: 0, count: 5000}", MOST_OF_A_KIND + 1),
    ],
)
def test_five_thousand_slots_are_checked(slot, count):
    assert len(check_board(board(slot))) == count


@pytest.mark.parametrize("rotate", [None, 30])
def test_neighbours_agree_with_comparing_every_pair(rotate):
    chance = random.Random(1)

    def spoke():
        angle = math.radians(rotate) if rotate else chance.uniform(0, math.tau)
        shift = chance.uniform(-20, 20) if rotate else 0
        ends = [(shift + r * math.sin(angle), r * math.cos(angle)) for r in (chance.uniform(1, 9), 100)]
        return shapely.LineString(ends).buffer(0.03)

    polygons = np.array([shapely.Point(0, 0).buffer(1.5), *(spoke() for _ in range(400))])
    prepared = shapely.transform(polygons, np.copy)
    shapely.prepare(prepared)
    meets = np.triu(shapely.intersects(prepared[:, None], polygons), 1)
    expected = [(index, row.argmax()) for index, row in enumerate(meets) if row.any()]
    assert len(expected) > 20
    assert list(meeting_pairs(polygons, len(polygons), rotate or 0)) == expected
