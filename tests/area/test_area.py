import math
import random

import pytest
from builders import build, generated, random_figure

import lightyear
from lightyear.area.chances import measure_areas
from lightyear.area.formulas import area_formula
from lightyear.report.wording.working.areas import area_working


def test_the_original_chances():
    expected = {"red": 0.18335943, "green": 0.10556860, "yellow": 0.09167972, "jackpot": 0.00482253}
    assert lightyear.area_odds().probabilities == pytest.approx(expected | {"miss": 0.61456972}, abs=1e-8)


@pytest.mark.parametrize(
    ("name", "payout", "edge", "spread", "ahead"),
    [
        ("lightyear", 54.905715, 0.72547142, 84.474081, 0.04274004),
        ("lightyear-rules-colours", 79.252191, 0.60373904, 98.084328, 0.07357379),
        ("lightyear-yellow-retry", 60.745349, 0.69627325, 94.527754, 0.07085351),
        ("lightyear-red-penalty", -51.164506, 1.25582253, 154.797126, 0.04062631),
    ],
)
def test_each_reading_of_the_original_rules(name, payout, edge, spread, ahead):
    odds = lightyear.area_odds(name)
    assert (odds.expected_payout, odds.standard_deviation) == pytest.approx((payout, spread), abs=1e-6)
    assert (odds.house_edge, odds.win_probability) == pytest.approx((edge, ahead), abs=1e-8)
    assert bool(odds.warnings) == (edge < 0)


@pytest.mark.parametrize(
    ("pi", "areas"),
    [(None, ["16,286.02", "690.00", "113.10", "78.54"]), (3.14, ["16,277.76", "690.00", "113.04", "78.50"])],
)
def test_the_working_has_the_original_areas(pi, areas):
    assert [step.area for step in area_working(lightyear.load_board(), pi).shapes] == [
        f"{a} cm²" for a in areas
    ]


@pytest.mark.parametrize("distance", [40.001, 45, 50, 59.9])
def test_a_circle_cut_by_the_target_has_the_area_of_a_lens(distance):
    large, small = 50, 10

    def segment(radius, other):
        angle = math.acos((distance**2 + radius**2 - other**2) / (2 * distance * radius))
        return radius**2 * (angle - math.sin(2 * angle) / 2)

    board = build(
        target={"shape": "circle", "radius": large},
        slots=[{"shape": "circle", "radius": small, "at": [0.6 * distance, 0.8 * distance], "outcome": 1}],
    )
    lens = segment(large, small) + segment(small, large)
    assert lightyear.area_odds(board).probabilities["1"] == pytest.approx(lens / (math.pi * 2500), abs=1e-8)


@pytest.mark.parametrize("inner", [0, 49])
def test_sectors_that_fill_the_target_leave_no_miss(inner):
    ring = {"shape": "sector", "radius": 50, "inner_radius": inner, "at": [0, 0]}
    board = build(
        target=ring,
        launcher={"at": [0, -80], "angle": 0, "speed": 1},
        slots=[
            ring
            | {"sweep": 360 / 7, "ring": {"radius": 0, "count": 7, "start": 3}, "outcome": list(range(7))}
        ],
    )
    chances = lightyear.area_odds(board).probabilities
    assert chances.pop("miss") == 0
    assert list(chances.values()) == pytest.approx([1 / 7] * 7, abs=1e-12)


@pytest.mark.parametrize("seed", range(30))
def test_polygons_and_formulas_agree(seed):
    board = build(
        slots=[random_figure(random.Random(seed), 30) | {"at": [50, 50], "rotate": seed, "outcome": 1}]
    )
    assert measure_areas(board).inside[0] == pytest.approx(
        area_formula(board.slots[0].figure).area, rel=1e-11
    )


@pytest.mark.parametrize("seed", range(12))
def test_chances_sum_to_1_and_survive_turning_and_moving_the_layout(seed):
    draw = random.Random(seed)
    parts = generated(seed) | {"target": random_figure(draw, 130)}
    turn, shift = draw.uniform(0, 360), complex(draw.uniform(-500, 500), draw.uniform(-500, 500))

    def moved(shape):
        at = complex(*shape.get("at", (0, 0))) * 1j ** (-turn / 90) + shift
        return (
            shape
            | {"at": [at.real, at.imag]}
            | ({"rotate": shape.get("rotate", 0) + turn} if "shape" in shape else {})
        )

    elsewhere = parts | {key: moved(parts[key]) for key in ("table", "target", "launcher")}
    elsewhere |= {key: [moved(shape) for shape in parts[key]] for key in ("slots", "obstacles")}
    chances = lightyear.area_odds(build(**parts)).probabilities
    assert sum(chances.values()) == pytest.approx(1, abs=1e-12)
    assert min(chances.values()) >= 0
    assert lightyear.area_odds(build(**elsewhere)).probabilities == pytest.approx(chances, abs=1e-7)
