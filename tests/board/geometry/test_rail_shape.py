"""The shape `rail`: its outline, its faults, a marble on it, and its place in the editor."""

import json
import math
import random
from itertools import pairwise

import pytest
import shapely
from builders import build, description, shoot
from jsonschema import Draft7Validator
from make_schema import board_schema

from lightyear import load_board
from lightyear.area.formulas import area_formula
from lightyear.board.changing import shapes
from lightyear.board.geometry.outline import outline_of
from lightyear.board.loading import open_text
from lightyear.board.model import Rail
from lightyear.report.export.plan import plan_of, polygon_of
from lightyear.ui.editor.fields import Fields
from lightyear.ui.editor.handles import Snap, handles_of

PI = math.pi
ELBOW = [(0, 0), (10, 0), (10, 10)]
SHARP = 1 - PI / 4  # what a right angle covers twice, for a thickness of 2


def rail(points=ELBOW, **keys):
    return {"shape": "rail", "points": points, "thickness": 2, **keys}


def errors(**parts):
    return open_text(
        json.dumps(description(launcher={"at": [0, -50], "angle": 0, "speed": 9}, **parts)), ""
    ).errors


@pytest.mark.parametrize(
    ("points", "bend", "area", "holes"),
    [
        ([(0, 0), (3, 4)], 0, 10 + PI, 0),
        ([(0, 0), (0, 0), (3, 4), (3, 4), (6, 8)], 50, 20 + PI, 0),
        (ELBOW, 0, 40 + PI - SHARP, 0),
        (ELBOW, 4, 2 * (12 + 2 * PI) + PI, 0),
        (ELBOW, 10, 10 * PI + PI, 0),
        (ELBOW, 1, 2 * (18 + PI / 2) + PI, 0),
        (ELBOW, 0.5, 2 * (19 + PI / 4) + PI - SHARP / 4, 0),
        ([(0, 0), (10, 0), (4, 0)], 0, 20 + PI, 0),
        ([(0, 0), (10, 0), (10, 6), (0, 6)], 3, 2 * (14 + 3 * PI) + PI, 0),
        ([(0, 0), (10, 0), (10, 2), (0, 2)], 0, 44 + PI - 2 * SHARP, 0),
        ([*ELBOW, (0, 10), (0, 0)], 0, 144 - 64 - 4 * SHARP, 1),
        ([(5, 0), (10, 0), (10, 10), (0, 10), (0, 0), (5, 0)], 5, 20 * PI, 1),
        ([*ELBOW, (5, 10), (5, -5)], 0, 80 + PI - 3 * SHARP - 4, 1),
        ([*ELBOW, (5, 10), (5, 2)], 0, 66 + PI - 3 * SHARP, 1),
    ],
)
def test_areas_by_closed_form(points, bend, area, holes):
    for way in (points, points[::-1], [(-x, y) for x, y in points]):
        figure = Rail(points=way, thickness=2, bend_radius=bend)
        polygon = outline_of(figure).polygon(equal_area=True)
        # A rail that just touches itself is thickened by a millionth.
        assert [polygon.area, area_formula(figure).area] == pytest.approx([area, area], rel=2e-6)
        assert len(polygon.interiors) == holes


def test_the_working_names_an_overlap_only_where_there_is_one():
    assert area_formula(Rail(points=[(0, 0), (3, 4)], thickness=2), 3.14)[1:] == (
        "5 × 2 + 3.14 × (2 ÷ 2)²",
        13.14,
    )
    assert area_formula(Rail(points=ELBOW, thickness=2)).formula.endswith("− overlap")


@pytest.mark.parametrize("seed", range(80))
def test_scribbles_match_shapelys_buffer(seed):
    draw = random.Random(seed)
    # Whole numbers make rails that touch, retrace and close on themselves.
    pick = draw.randint if seed % 2 else draw.uniform
    points = [(5, 5), *((pick(0, 4), pick(0, 4)) for _ in range(draw.randint(2, 8)))]
    thickness = draw.choice([0.2, 1, 2, 3])
    outline = outline_of(Rail(points=points, thickness=thickness))
    legs = [shapely.LineString(leg).buffer(thickness / 2, quad_segs=128) for leg in pairwise(points)]
    assert (outline.polygon(512) ^ shapely.union_all(legs)).area < 2e-4 * thickness**2
    for loop in outline.loops:
        assert all(abs(one.end - other.start) < 1e-9 for one, other in pairwise((*loop, loop[0])))


@pytest.mark.parametrize(
    ("figure", "key", "words"),
    [
        (rail([(1, 1)]), "points", "a rail needs at least 2 points"),
        (rail([(1, 1), (1, 1)]), "points", "no length"),
        (rail([(x / 20, x % 2) for x in range(1001)]), "points", "the limit is 1,000"),
        (rail([(20 * math.cos(3 * x), 20 * math.sin(3 * x)) for x in range(900)]), "points", "too often"),
        (rail(thickness=0), "thickness", "above 0"),
        (rail(bend_radius=10.1), "bend_radius", "at [10, 0]. Use at most 10,"),
        (rail([*ELBOW, (0, 10)], bend_radius=6), "bend_radius", "Use at most 5,"),
        (rail([(0, 0), (9, 0), (2, 0)], bend_radius=1), "bend_radius", "turns straight back"),
    ],
)
def test_faults_name_their_key(figure, key, words):
    (error,) = errors(obstacles=[figure])
    assert error.path == ("obstacles", 0, key) and error.line and words in error.describe()


@pytest.mark.parametrize("parts", [{"slots": [rail(outcome=1)]}, {"table": rail()}, {"target": rail()}])
def test_only_an_obstacle_is_a_rail(parts):
    (error,) = errors(**parts)
    assert "only an obstacle can be a rail" in error.message
    schema = Draft7Validator(board_schema())
    assert not schema.is_valid(json.loads(json.dumps(description(**parts))))
    assert schema.is_valid(json.loads(json.dumps(description(obstacles=[rail()]))))


def test_a_slot_may_touch_a_rail_and_lie_inside_a_closed_one():
    box = rail([*ELBOW, (0, 10), (0, 0)])
    cup = {"shape": "circle", "at": [5, 5], "outcome": 1}
    assert not errors(obstacles=[box], slots=[cup | {"diameter": 8}])
    assert "overlaps obstacle 1" in errors(obstacles=[box], slots=[cup | {"diameter": 8.01}])[0].message


@pytest.mark.parametrize("engine", ["pymunk", "fast", "3d"])
@pytest.mark.parametrize("side", [1, -1])
def test_a_curved_rail_turns_a_marble_through_its_own_angle(engine, side):
    """Shot along the rail's straight, the marble is led round a U and back to a hole beside the other leg."""
    arch = rail([(-20, -20), (-20, 40), (20, 40), (20, -20)], bend_radius=20)
    board = build(
        table={"bounce": 0},
        obstacles=[arch],
        launcher={"at": [side * 18.19, -10], "angle": 0, "speed": [40, 80]},
        slots=[{"shape": "rectangle", "width": 6, "height": 30, "at": [-side * 18, -40], "outcome": 1}],
    )
    assert shoot(engine, board, [0, 0, 0], [40, 60, 80])["slot"].tolist() == [1, 1, 1]


@pytest.mark.parametrize("engine", ["pymunk", "fast", "3d"])
def test_no_marble_leaves_a_closed_rail(engine):
    pen = rail([(-9, -9), (9, -9), (9, 9), (0, 4), (-9, 9), (-9, -9)], thickness=0.3)
    board = build(table={"rolling_resistance": 0.1}, obstacles=[pen])
    landings = shoot(engine, board, range(0, 360, 9), [80] * 40)
    assert max(abs(landings["x"]).max(), abs(landings["y"]).max()) < 0.09


def test_a_cut_file_has_the_rail():
    plan = plan_of(build(obstacles=[rail(bend_radius=10, at=[20, 20])]))
    assert polygon_of(plan.obstacles[0]).area == pytest.approx(1100 * PI, rel=1e-3)


def test_the_editor_adds_a_rail_as_an_obstacle_and_reshapes_it():
    board = load_board(shapes.added(build(), "obstacles", "rail", (0, 0)).board)
    assert [group.figure.shape for group in board.obstacles] == ["rail"]
    offered = {
        kind: next(row.choices for row in Fields(board).selection([(kind, 0)], 0) if row.label == "Shape")
        for kind in shapes.KINDS
    }
    assert set(offered["obstacles"]) - set(offered["slots"]) == {"rail"}

    board = build(obstacles=[rail(at=[20, 0])])
    handles = {each.place: each for each in handles_of(board, ("obstacles", 0), 0, Snap(1, 5), 3)}
    assert sum(each.role == "new corner" for each in handles.values()) == 2
    assert handles[30, 10].drag((35, 10)).obstacles[0].figure.points == ((0, 0), (10, 0), (15, 10))
    assert handles[25, 0].drag((25, -2)).obstacles[0].figure.points[:3] == ((0, 0), (5, -2), (10, 0))
    assert handles[22.5, -1].drag((24, -2)).obstacles[0].figure.thickness == 4
