"""The drawings here are written in each program's manner. Expected sizes are the ones that were drawn."""

import math
import random
from itertools import pairwise
from pathlib import Path

import ezdxf
import pytest
import shapely

from lightyear import load_board
from lightyear.area.chances import measure_areas
from lightyear.board.drawings.importing import board_from_drawing
from lightyear.board.geometry.layout import lay_out
from lightyear.board.loading import open_text, shipped_boards
from lightyear.board.model import Circle, Rail, Rectangle, Sector
from lightyear.cli.boards import new
from lightyear.files.errors import InputError
from lightyear.report.export.files import export_board

PAGE = 'width="400mm" height="600mm" viewBox="0 0 400 600"'
TABLE = '<rect width="400" height="600"/>'
ODD_SHAPES = """
units: in
table: {shape: circle, diameter: 60}
launcher: {at: [-10, -22], to: [-10, -20], angle: [-170, 35], speed: 50}
obstacles:
  - {shape: rail, points: [[-20, 0], [-20, 20], [20, 20], [20, 0]], thickness: 0.5, bend_radius: 12}
  - {shape: rail, points: [[0, 0], [3, 1], [4, -2], [8, 0]], thickness: 0.4, at: [-4, -25]}
  - {shape: rail, points: [[0, 0], [2, 0], [2, 3], [-2, 3], [-2, 0], [0, 0]], thickness: 0.3, at: [20, -12]}
  - {shape: sector, radius: 2, inner_radius: 1.5, at: [-20, -12]}
slots:
  - {shape: sector, radius: 4, inner_radius: 2, outcome: 1}
  - {shape: circle, radius: 2, outcome: 1}
  - {shape: sector, radius: 3, inner_radius: 1, at: [0, 14], outcome: 1}
  - {shape: sector, radius: 9, inner_radius: 6, sweep: 250, rotate: 17, outcome: 1}
  - {shape: trapezoid, bases: [5, 2], height: 3, offset: 1, at: [0, -15], outcome: 1}
  - {shape: trapezoid, bases: [5, 2], height: 3, offset: 1, at: [8, -15], rotate: 50, outcome: 1}
  - {shape: rectangle, width: 4, height: 3, top_radius: 1, at: [-8, -15], rotate: 200, outcome: 1}
  - {shape: polygon, points: [[0, 0], [3, 0], [1, 1], [0, 3]], at: [12, 0], outcome: 1}
rules: {stake: 2}
"""


def opened(path, width=""):
    imported = board_from_drawing(path, width)
    said = " ".join((imported.found, *imported.assumed, *imported.skipped))
    return open_text(imported.text, "board").checked_board(), said


@pytest.fixture
def svg(tmp_path):
    def read(body, page=PAGE, before=""):
        spaces = (
            'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
        )
        (tmp_path / "d.svg").write_text(f"{before}<svg {spaces} {page}>{body}</svg>")
        return opened(tmp_path / "d.svg")

    return read


@pytest.fixture
def dxf(tmp_path):
    def read(document, **options):
        document.saveas(tmp_path / "d.dxf", **options)
        return opened(tmp_path / "d.dxf")

    return read


def circles(pieces):
    """The x, y and diameter of each, in one flat list."""
    found = [(*each.at, 2 * each.figure.radius) for each in pieces if isinstance(each.figure, Circle)]
    return [number for circle in sorted(found) for number in circle]


def bezier_circle(x, y, r, digits):
    k = 0.5523 * r
    steps = [
        (r, k),
        (k, r),
        (0, r),
        (-k, r),
        (-r, k),
        (-r, 0),
        (-r, -k),
        (-k, -r),
        (0, -r),
        (k, -r),
        (r, -k),
        (r, 0),
    ]
    curves = " ".join(f"{x + dx:.{digits}f},{y + dy:.{digits}f}" for dx, dy in steps)
    return f"M{x + r:.{digits}f},{y:.{digits}f}C{curves}Z"


@pytest.mark.parametrize("ending", ["svg", "dxf"])
@pytest.mark.parametrize("name", [*shipped_boards(), "odd shapes"])
def test_a_board_survives_export_and_import(name, ending, tmp_path):
    board = open_text(ODD_SHAPES, name).checked_board() if name == "odd shapes" else load_board(name)
    export_board(board, tmp_path / f"board.{ending}")
    back, _ = opened(tmp_path / f"board.{ending}")

    def measures(board):
        layout, areas, metres = lay_out(board), measure_areas(board), board.metres_per_unit
        solid = shapely.union_all([each.outline.polygon(equal_area=True) for each in layout.obstacles])
        table = layout.table.polygon(equal_area=True)
        places = [each.outline.polygon(512).centroid for each in layout.slots]
        return (
            [area * metres**2 for area in (table.area, solid.area, areas.target, *areas.inside)],
            [(at.x - table.centroid.x) * metres for at in places]
            + [(at.y - table.centroid.y) * metres for at in places],
            [each.figure.shape for each in layout.slots],
            board.launcher and board.launcher.angle,
        )

    (areas, places, *rest), (areas_back, places_back, *rest_back) = measures(board), measures(back)
    assert areas_back == pytest.approx(areas, rel=1e-4)
    assert places_back == pytest.approx(places, abs=1e-6)
    assert rest_back == rest and (back.physics, back.rules.stuck) == ("3d", "again")
    if name == "odd shapes":
        assert sum(isinstance(each.figure, Rail) for each in back.obstacles) == 2


SAMPLES = Path(__file__).parents[2] / "data" / "drawings"
HOLE, PEG, WHOLE = math.pi * 3**2, math.pi * 0.3**2, (30, 50)


def rail_area(length, thickness):
    return length * thickness + math.pi * thickness**2 / 4


def areas_of(pieces):
    return [each.outline.polygon(equal_area=True).area for each in pieces]


def size_of(board):
    left, bottom, right, top = lay_out(board).table.bounds
    return right - left, top - bottom


@pytest.mark.parametrize(
    ("name", "width", "size", "slots", "solid", "words"),
    [
        (
            "frame-swallows-pegs.svg",
            "",
            (28, 48),
            [],
            6 * PEG,
            "28 × 48 cm, with 0 slots, 6 pegs",
        ),
        ("kerf-loop.svg", "", WHOLE, [HOLE], 0, ""),
        ("gap.dxf", "", WHOLE, [math.pi * 2.5**2, HOLE], 0, ""),
        ("inkscape-048.svg", "", WHOLE, [math.pi * 1.05**2], 0, "90 pixels"),
        ("unitless-inches.dxf", "", (24, 48), [math.pi * 1.5**2], 0, "24 × 48 in"),
        ("affinity.svg", "30cm", WHOLE, [HOLE], 0, ""),
        ("illustrator-then-inkscape.svg", "300 mm", WHOLE, [HOLE], 0, ""),
        ("wrong-insunits.dxf", "30cm", WHOLE, [HOLE], 0, "30 × 50 cm"),
        ("dashed.dxf", "", WHOLE, [HOLE], 0, "Dashed lines were left out (2"),
        ("dashed.svg", "", WHOLE, [HOLE], 0, "Dashed lines were left out (1"),
        ("hollow-wall.svg", "", WHOLE, [], 12**2 - 11**2, ""),
        ("closed-pen.svg", "", WHOLE, [], 48 * 0.6 - (4 - math.pi) * 0.3**2, "1 rail"),
        ("ramp-with-block.svg", "", WHOLE, [], 2.5 * 2 + 24 * 0.5, "1 other obstacle"),
        ("layer-named-cuts.svg", "", WHOLE, [HOLE], 2 * PEG, ""),
        ("no-slots.svg", "", WHOLE, [], 4 * rail_area(6, 0.3), "No slot was found"),
        ("invisible.svg", "", WHOLE, [HOLE], 0, ""),
        ("switch.svg", "", WHOLE, [HOLE], 0, ""),
        ("css-selector.svg", "", WHOLE, [HOLE], 0, ""),
        ("transform-origin.svg", "", WHOLE, [48], 0, ""),
        ("non-scaling-stroke.svg", "", (12, 20), [math.pi], rail_area(math.hypot(4, 1), 0.5 / 2.54), ""),
        ("shift-jis.svg", "", WHOLE, [HOLE], 0, ""),
        ("paper-space.dxf", "", WHOLE, [HOLE], 0, ""),
    ],
)
def test_drawings_that_once_went_wrong(name, width, size, slots, solid, words):
    board, said = opened(SAMPLES / name, width)
    assert size_of(board) == pytest.approx(size, abs=0.002)
    assert sorted(areas_of(lay_out(board).slots)) == pytest.approx(slots, rel=2e-3)
    assert sum(areas_of(lay_out(board).obstacles)) == pytest.approx(solid, rel=2e-3)
    assert words in said and ("every slot pays" in said) == bool(slots)


def test_wide_polylines_and_closed_splines():
    board, _ = opened(SAMPLES / "polyline-width.dxf")
    assert [each.figure.thickness for each in board.obstacles] == [1.2, 1.2]
    board, _ = opened(SAMPLES / "closed-spline.dxf")
    assert (len(board.slots), board.obstacles) == (2, ())


@pytest.mark.parametrize(
    "turned",
    [
        '<rect {} transform="rotate(30)" transform-origin="200 300"/>',
        '<rect {} style="transform: rotate(30deg); transform-origin: center"/>',
        '<g style="transform-box: fill-box; transform-origin: 50% 50%" transform="rotate(30)"><rect {}/></g>',
        '<rect {} transform="translate(40 30) rotate(30) translate(-40 -30)" '
        'transform-box="fill-box" transform-origin="top left"/>',
    ],
)
def test_a_turn_is_about_its_origin(svg, turned):
    [slot] = svg(TABLE + turned.format('x="160" y="270" width="80" height="60"'))[0].slots
    assert (slot.figure, slot.at, slot.rotate) == (Rectangle(width=8, height=6), (0, 0), 30)


def test_styles_cascade(svg):
    board, _ = svg(
        """<style><![CDATA[ /* notes */ @import "x"; g > .a, [data-note] {display: none}
        #kept {display: inline}
        .b {opacity: 0 !important} ::oops {fill: none} .c {fill: rgba(0, 0, 0, 0)} ]]></style>"""
        + TABLE
        + """<g><circle class="a" cx="50" cy="50" r="20"/>
        <circle id="kept" class="a" cx="200" cy="300" r="20"/></g>
        <circle data-note="" cx="150" cy="50" r="20"/>
        <circle class="b" style="opacity: 1" cx="250" cy="50" r="20"/>
        <circle class="c" fill="red" cx="350" cy="50" r="20"/>
        <g visibility="hidden"><circle style="visibility: visible" cx="50%" cy="25%" r="20"/></g>"""
    )
    assert circles(lay_out(board).slots) == [0, 0, 4, 0, 15, 4]


@pytest.mark.parametrize("seed", range(12))
def test_lines_with_gaps_overshoots_and_doubles_make_the_same_board(dxf, seed):
    rng, document = random.Random(seed), ezdxf.new(units=ezdxf.units.MM)
    space = document.modelspace()
    outlines = [[0, 300, 300 + 400j, 150 + 500j, 400j], [100 + 100j, 160 + 100j, 160 + 140j, 100 + 140j]]
    for outline in outlines:
        for start, end in pairwise([*outline, outline[0]]):
            along = (end - start) / abs(end - start)
            middle = start + (end - start) * rng.uniform(0.3, 0.7)
            for first, last in ((start, middle), (middle, end)):
                past = [rng.choice([0, -0.2, 0.2, 3]) * along for _ in range(2)]
                ends = [(point.real, point.imag) for point in (first - past[0], last + past[1])]
                for _ in range(rng.choice([1, 1, 2])):
                    space.add_line(*rng.sample(ends, 2))
    space.add_arc((150, 350), 30, 0.5, 181)
    space.add_arc((150, 350), 30, 180, 360)
    space.add_line((50, 200), (150, 260))
    space.add_line((150, 200), (50, 260))
    board, _ = dxf(document)
    assert lay_out(board).table.polygon().area == pytest.approx(30 * 45, rel=1e-3)
    assert sorted(areas_of(lay_out(board).slots)) == pytest.approx([24, HOLE], rel=5e-3)
    assert [each.figure.shape for each in lay_out(board).obstacles] == ["rail", "rail"]


def square(inset):
    return f"M{inset} {inset}H{400 - inset}V{600 - inset}H{inset}Z"


PEGS_AND_HOLE = "".join(f'<circle cx="{x}" cy="200" r="3"/>' for x in (100, 200, 300))
PEGS_AND_HOLE += '<circle cx="200" cy="400" r="30"/>'


@pytest.mark.parametrize(
    "around",
    [
        f'<path d="{square(0)}{square(50)}" fill-rule="evenodd"/>',
        "".join(f'<path d="{square(inset)}" fill="none" stroke="red"/>' for inset in (0, 0, 20, 50, 50.2)),
        f'<path d="{square(0)}"/><path d="{square(50)}"/><circle cx="20" cy="20" r="2"/>',
        f'<path d="{square(50)}" transform="translate(400)"/><path d="{square(50)}"/>',
        f'<path d="{square(50)}"/><circle cx="100" cy="200" r="2.8"/><circle cx="200" cy="400" r="29.8"/>',
        f'<path d="{square(50)}"/><path d="M50 50V550" stroke="red"/><path d="M80 150H320V250H80Z"/>',
    ],
    ids=["filled frame", "doubled frames", "screw hole", "blank part", "doubles", "markings"],
)
def test_what_surrounds_the_field_is_not_the_table(svg, around):
    board, said = svg(around + PEGS_AND_HOLE)
    assert "30 × 50 cm, with 1 slot, 3 pegs and 0 rails" in said
    assert circles(lay_out(board).slots) == [0, -10, 6]


@pytest.mark.parametrize(
    ("solid", "area"),
    [
        ('<path d="M100 200h120v120h-120z M105 205v110h110v-110z"/>', 23),
        ('<path d="M100 200h120v120h-120z"/><path fill="white" d="M105 205h110v110h-110z"/>', 23),
        (
            f'<path d="{bezier_circle(200, 300, 60, 3)}{bezier_circle(200, 300, 50, 3)}"'
            ' fill-rule="evenodd"/>',
            11 * math.pi,
        ),
        ('<path d="M0 200L150 300L0 400Z"/>', 150),
    ],
)
def test_walls_and_wedges_are_solid(svg, solid, area):
    board, _ = svg(TABLE + solid)
    assert not board.slots
    assert sum(areas_of(lay_out(board).obstacles)) == pytest.approx(area, rel=2e-3)


@pytest.mark.parametrize(
    "odd",
    [
        'opacity="" stroke-opacity="null" visibility="" stroke-width="none" transform-origin=""',
        'stroke="null" style="visibility: initial; opacity: unset; r: auto"',
        'stroke-dasharray="5,0"',
        'stroke-dasharray="1000"',
    ],
)
def test_odd_values_do_not_hide_a_shape(svg, odd):
    body = f'<g fill="none" stroke="red"><circle cx="200" cy="300" r="30" {odd}/><rect/><circle/></g>'
    page = 'style="width: 40CM; height: 60CM" viewBox="0 0 400 600"'
    board, _ = svg(TABLE + body, page, '\n<?xml version="1.0"?><!DOCTYPE svg SYSTEM "svg11.dtd">')
    assert circles(lay_out(board).slots) == [0, 0, 6] and not board.obstacles


def drawn(*paths):
    return "".join(f'<path d="{each}" fill="none" stroke="black" stroke-width=".2"/>' for each in paths)


def disc(radius, x=200):
    return (
        f"M{x - radius} 300a{radius} {radius} 0 0 0 {2 * radius} 0a{radius} {radius} 0 0 0 {-2 * radius} 0Z"
    )


def spokes(inner, outer):
    ways = [(math.cos(angle), math.sin(angle)) for angle in (0, 0.06, 2, 4)]
    return [
        f"M{200 + x * inner} {300 + y * inner}l{x * (outer - inner)} {y * (outer - inner)}" for x, y in ways
    ]


SQUARE, SHARES = "M0 100H400V500H0Z", (0.03, 0.97, 1, math.pi - 2)
BINS = [f"M{x} 500h100v100h-100Z" for x in range(0, 400, 100)]


@pytest.mark.parametrize(
    ("body", "size", "slots"),
    [
        (drawn(disc(200), *spokes(0, 200)), (40, 40), [400 * share for share in SHARES]),
        (drawn(SQUARE, disc(180), *spokes(0, 180)), (40, 40), [324 * share for share in SHARES]),
        (
            drawn(SQUARE, disc(120), disc(30), *spokes(30, 120)),
            (40, 40),
            [HOLE, *(135 * share for share in SHARES)],
        ),
        (drawn(square(0), "M0 500H400", "M100 500V600M200 500V600M300 500V600"), (40, 60), [100] * 4),
        (drawn(square(0), "M0 0H400V500H0Z", *BINS) + PEGS_AND_HOLE, (40, 60), [HOLE, *[100] * 4]),
        (drawn(SQUARE, disc(200)), (40, 40), [400 * math.pi]),
        (drawn(SQUARE, disc(180), disc(30), "M195 300h10M200 295v10"), (40, 40), [HOLE, 315 * math.pi]),
        (drawn(SQUARE, disc(150), disc(30, 200.2)), (40, 40), [HOLE, *[108 * math.pi] * 2]),
        (drawn(SQUARE, "M50 150H350V450H50Z", "M150 250h100v100h-100Z"), (40, 40), [100, 400, 400]),
        (drawn("M-99 0H700V600H-99Z", "M500 550H700V600H500Z", square(0)) + PEGS_AND_HOLE, (40, 60), [HOLE]),
    ],
    ids=["spinner", "wheel", "hub", "bins", "field", "darts", "cross", "off centre", "squares", "title"],
)
def test_wheels_bins_and_targets_are_slots_on_the_whole_table(svg, body, size, slots):
    board, _ = svg(body)
    assert size_of(board) == pytest.approx(size, abs=0.002)
    assert sorted(areas_of(lay_out(board).slots)) == pytest.approx(sorted(slots), rel=5e-3)
    assert all(each.figure.shape == "circle" for each in board.obstacles)


def test_dots_centre_marks_and_gaps_on_a_large_page(svg):
    dot = '<path d="M200 100h.01" stroke="red" stroke-width="6" stroke-linecap="round"/>'
    lines = drawn(square(0), "M95 200h10M100 195v10", "M50 502V560H110V500H50")
    page = 'width="2000mm" height="2000mm" viewBox="0 0 2000 2000"'
    _, said = svg('<rect width="100%" height="100%"/>' + lines + dot + PEGS_AND_HOLE, page)
    assert "40 × 60 cm, with 1 slot, 4 pegs and 1 rail" in said
    assert "Centre marks on pegs were left out (2" in said and "gap of over 1 mm" in said


@pytest.mark.parametrize(
    "frame",
    ["M0 0V600H400V0H390V590H10V0Z", "M0 0H400V10H0Z M0 10H10V590H0Z M390 10H400V590H390Z"],
    ids=["open at the top", "planks"],
)
def test_a_strip_of_frame_is_not_the_table(svg, frame):
    with pytest.raises(InputError, match="most of the drawing would be lost"):
        svg(drawn(frame) + PEGS_AND_HOLE)


def test_periodic_splines_wide_loops_and_old_line_ends(tmp_path):
    document, path = ezdxf.new(units=ezdxf.units.MM), tmp_path / "d.dxf"
    space = document.modelspace()
    space.add_lwpolyline([(0, 0), (300, 0), (300, 500), (0, 500)], close=True)
    space.add_spline().set_closed([(100, 50, 0), (200, 50, 0), (200, 150, 0), (100, 150, 0)], degree=2)
    space.add_lwpolyline([(50, 300), (150, 300), (150, 400)], close=True, dxfattribs={"const_width": 6})
    document.layers.add("Maße").off()
    space.add_circle((230, 250), 30, {"layer": "Maße"})
    document.saveas(path)
    path.write_bytes(b"\r".join(path.read_bytes().splitlines()))
    board, _ = opened(path)
    assert areas_of(lay_out(board).slots) == pytest.approx([100 * 5 / 6], rel=1e-3)
    assert [each.figure.thickness for each in board.obstacles] == [0.6]


def test_a_hairline_does_not_make_an_outline_cross_itself(svg):
    board, _ = svg('<path d="M0 0H400V600H200.00002L200.00001 500L200 600H0Z"/>' + PEGS_AND_HOLE)
    assert lay_out(board).table.polygon().area == pytest.approx(40 * 60)


def test_lines_and_layers_that_do_not_print_are_left_out(dxf):
    document = ezdxf.new(units=ezdxf.units.MM, setup=True)
    space = document.modelspace()
    space.add_lwpolyline([(0, 0), (300, 0), (300, 500), (0, 500)], close=True)
    document.layers.add("notes", plot=False)
    document.layers.add("centres", linetype="CENTER")
    for y, layer in ((100, "0"), (200, "notes"), (300, "centres"), (400, "Defpoints")):
        space.add_circle((150, y), 30, {"layer": layer})
    space.add_line((0, 100), (0, 400))
    board, said = dxf(document)
    assert circles(lay_out(board).slots) == [0, -15, 6] and not board.obstacles
    assert "Lines on the wall were left out (1 at [-15.0, 0.0])" in said


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<path d="M0 590V0H400V600H0"/>', r"does not close.*\[0.0, 0.0\] and \[0.0, 1.0\], in cm"),
        ('<path d="M0 0V600H400V0M200 600V550"/>', r"does not close.*\[0.0, 60.0\] and \[40.0, 60.0\]"),
        (
            f'<path d="{square(0)}" fill="white" stroke="none"/><path d="M50 540V50H350V550H50"/>',
            "does not close",
        ),
        ('<path d="M0 0L400 600V0L0 600Z"/>', r"most of the drawing.*cross themselves.*\[20.0, 30.0\]"),
        (f'<path d="{square(0)}" stroke-dasharray="4 2"/>', "most of the drawing.*Dashed lines"),
    ],
)
def test_a_table_that_does_not_close_is_refused_with_the_place(svg, body, cause):
    with pytest.raises(InputError, match=cause):
        svg(f'<g fill="none" stroke="black">{body}{PEGS_AND_HOLE}</g>')


def test_inkscape_layers_clones_and_transforms(svg):
    board, said = svg(
        f"""<defs><marker id="tip"><path d="M0 0H50V50Z"/></marker></defs>
        <symbol id="cup" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>
        <mask><rect width="900" height="900"/></mask>
        <g inkscape:label="Layer 1" style="fill:none;stroke:#000;stroke-width:0.26">{TABLE}
          <g transform="translate(200,300)"><g transform="rotate(90) scale(2,-2)">
            <circle id="hole" cx="50" r="20"/><use xlink:href="#hole" y="40"/><use href="#hole"/>
          </g></g>
          <use href="#cup" x="20" y="20" width="60" height="60"/>
          <svg x="300" y="0" width="100" height="100" viewBox="0 0 10 10"><circle cx="5" cy="5" r="1"/></svg>
          <path d="M50 300V200A100 100 0 0 1 150 100" style="stroke-width:8"/>
          <text x="9" y="9"><tspan>Win!</tspan></text>
        </g>
        <g style="display:none"><circle style="display:inline" cx="200" cy="100" r="30"/></g>"""
    )
    assert board.table.figure == Rectangle(width=40, height=60)
    assert circles(lay_out(board).slots) == [-15, 25, 6, 0, -10, 8, 8, -10, 8]
    assert circles(lay_out(board).obstacles) == [15, 25, 2]
    assert Rail(points=((0, 0), (0, 20), (10, 20)), thickness=0.8, bend_radius=10) in [
        each.figure for each in lay_out(board).obstacles
    ]
    for kind in ("Text and labels", "Hidden shapes", "Doubles of other outlines"):
        assert f"{kind} were left out (1)." in said


def test_illustrator_points_classes_and_entities(svg):
    board, said = svg(
        f"""<style>.st0{{fill:none;stroke:#000}} .st1{{display:none}}</style>
        <switch><foreignObject requiredExtensions="&ns_ai;"/><g>
        <path class="st0" d="M0,1440V360C0,161.2,161.2,0,360,0s360,161.2,360,360v1080H0z"/>
        <path class="st0" d="{bezier_circle(360.03, 720, 72.01, 1)}"/>
        <path class="st0" d="{bezier_circle(100, 720, 4.25, 2)}"/>
        <circle class="st1" cx="360" cy="300" r="50"/></g></switch>""",
        'x="0px" y="0px" viewBox="0 0 720 1440"',
        '<!-- Generator: Adobe Illustrator 27.0 --><!DOCTYPE svg [<!ENTITY ns_ai "http://ns.adobe.com/">]>',
    )
    assert board.table.figure == Rectangle(width=25.4, height=50.8, top_radius=12.7)
    assert circles(lay_out(board).slots) == pytest.approx([0, 0, 5.08], abs=0.002)
    assert circles(lay_out(board).obstacles) == pytest.approx([-260 / 72 * 2.54, 0, 0.3], abs=0.002)
    assert "72 pixels" in said


def test_figma_frame_with_a_background(svg):
    board, said = svg(
        f"""<g clip-path="url(#c)"><rect width="1200" height="2200" fill="white"/>
        <rect x="120" y="140" width="960" height="1920" stroke="black"/>
        <path d="{bezier_circle(600, 1100, 96, 3)}" fill="#D9D9D9"/>
        <ellipse cx="600" cy="500" rx="192" ry="96" transform="skewX(10)" fill="red"/>
        <rect x="200" y="1200" width="20" height="500" fill="black"/></g>
        <defs><clipPath id="c"><rect width="1200" height="2200"/></clipPath></defs>""",
        'width="1200" height="2200" viewBox="0 0 1200 2200" fill="none"',
    )
    assert board.table.figure == Rectangle(width=25.4, height=50.8)
    assert sorted(measure_areas(board).whole) == pytest.approx(
        [math.pi * 2.54**2, 2 * math.pi * 2.54**2], 1e-3
    )
    assert [each.figure.shape for each in board.obstacles] == ["rectangle"]
    assert "Backgrounds" in said and "96 pixels" in said and "polygons" in said


def test_shapes_that_a_board_cannot_have_are_named(svg):
    board, said = svg(
        TABLE + "".join(f'<circle cx="200" cy="300" r="{radius}"/>' for radius in (30, 60, 2)) + "<path/>"
        '<rect x="100" y="200" width="200" height="200"/><circle cx="400" cy="300" r="30"/>'
        '<polygon points="10,10 90,90 90,10 10,80"/><circle cx="500" cy="30" r="3"/>'
    )
    assert [each.figure for each in board.slots] == [Circle(radius=3), Sector(radius=6, inner_radius=3)]
    assert not board.obstacles
    assert "off the table were left out (2, the first at [20.0, 0.0])" in said
    assert all(words in said for words in ("cross themselves", "overlap a slot", "surround"))


def test_slots_that_overlap_by_rounding_are_kept(svg):
    board, said = svg(TABLE + "".join(f'<rect x="{n * 57.14}" width="57.16" height="90"/>' for n in range(7)))
    assert measure_areas(board).whole == pytest.approx([40 / 7 * 9] * 7, rel=0.005)
    assert "trimmed" in said


@pytest.mark.parametrize(("version", "form"), [("R12", "asc"), ("R2007", "asc"), ("R2007", "bin")])
def test_librecad_loose_lines_and_arcs(dxf, version, form):
    document = ezdxf.new(version, units=0)
    space = document.modelspace()
    walls = [(400, 400, 400, 0.01), (0, 0, 100, 0), (100, 0, 400, 0), (0, 400, 0, 0), (0, 0, 0, 400)]
    bins = [(100, 200, 150, 200), (150, 200, 200, 200), (100, 250, 150, 250), (150, 250, 200, 250)]
    for line in [*walls, *bins, *((x, 200, x, 250) for x in (100, 150, 200)), (100, 0, 0, 400)]:
        space.add_line(line[:2], line[2:])
    space.add_arc((200, 400), 200, 0, 180)
    space.add_arc((300, 300), 25, 0, 200)
    space.add_arc((-300, 300), 25, 180, 340, dxfattribs={"extrusion": (0, 0, -1)})  # mirrored
    document.layers.add("sketch").off()
    space.add_circle((0, 0), 900, {"layer": "sketch"})
    space.add_text("Win")
    board, said = dxf(document, fmt=form)
    assert dict(board.table.figure) == pytest.approx(
        dict(Rectangle(width=40, height=60, top_radius=20)), abs=0.002
    )
    assert sorted(measure_areas(board).whole) == pytest.approx([math.pi * 2.5**2, 25, 25])
    assert circles(lay_out(board).slots) == pytest.approx([10, 0, 5], abs=0.002)
    assert [each.figure.shape for each in board.obstacles] == ["rail"]
    assert "in mm" in said and "Hidden" in said


def test_fusion_bulges_blocks_and_splines(dxf):
    document = ezdxf.new(units=ezdxf.units.IN)
    space = document.modelspace()
    space.add_lwpolyline([(10, 0, 0), (-10, 0, 0), (-10, 30, -1), (10, 30, 0)], "xyb", close=True)
    space.add_lwpolyline([(-1, 20, 1), (1, 20, 1)], "xyb", close=True)
    document.blocks.new("peg", base_point=(1, 1)).add_circle((1, 1), 0.125)
    document.blocks.new("row").add_blockref("peg", (0, 0)).grid((1, 3), (0, 1))
    space.add_blockref("row", (-2, 10), {"xscale": 2, "yscale": 2})
    space.add_spline().apply_construction_tool(ezdxf.math.rational_bspline_from_arc((5, 25), 1.5))
    space.add_spline([(-8, 5), (-6, 10), (-8, 15), (-6, 20)])
    space.add_ellipse((0, 33), (3, 0), 0.5)
    board, _ = dxf(document)
    assert (board.units, board.table.figure) == ("in", Rectangle(width=20, height=40, top_radius=10))
    assert circles(lay_out(board).slots) == [0, 0, 2, 5, 5, 3]
    assert max(measure_areas(board).whole) == pytest.approx(math.pi * 3 * 1.5, rel=1e-3)
    assert circles(lay_out(board).obstacles) == [-2, -10, 0.5, 0, -10, 0.5, 2, -10, 0.5]
    rails = shapely.union_all([each.outline.polygon() for each in lay_out(board).obstacles])
    assert rails.contains(shapely.multipoints([(-8, -15), (-6, -10), (-8, -5), (-6, 0)]))


DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(25))
SCRIBBLE = " ".join(map(str, random.Random(1).choices(range(400), k=1000)))
SWELLING = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(30))


@pytest.mark.parametrize(
    ("body", "before", "cause"),
    [
        ('<g id="a"><use href="#a"/></g>', "", "contains itself"),
        ('<circle id="g0" r="1"/>' + DOUBLING, "", "20,000 elements"),
        ("<g>" * 5000 + "</g>" * 5000, "", "Excessive depth"),
        ("<g>" * 70 + "</g>" * 70, "", "over 64 levels"),
        ("<text>&e30;</text>", f'<!DOCTYPE svg [<!ENTITY e0 "ha">{SWELLING}]>', "entity"),
        ("<text>&e;</text>", '<!DOCTYPE svg [<!ENTITY e SYSTEM "d.svg">]>', "Entity 'e' not defined"),
        (f'<path d="M0 0{"h1v1" * 100_001}"/>', "", "200,000 lines"),
        ("".join(f'<path d="M{n} 0V150M0 {n}H150" stroke="red"/>' for n in range(150)), "", "crossings"),
        (f'<polygon points="{SCRIBBLE}"/>', "", "20,000 crossings"),
        ('<image width="400" height="600"/>', "", "no closed outline.*Pictures are left out"),
        (" " * 11_000_000, "", "10 MB"),
        ("<g>", "", "not an SVG"),
        ('<path d="M0 0L9 9" stroke="red"/>', "", "no closed outline"),
        ('<path d="M100.02 100H100L50 250Z"/>', "", "no closed outline"),
        ('<circle r="1"/>', "", "units"),
        ('<circle r="1e6"/>', "", "units"),
        ('<circle r="1e200"/>', "", "1,000 km|damaged"),
        (TABLE + '<path d="M0 0 L 5 oops"/>', "", "damaged"),
    ],
    ids=lambda value: value[:16],
)
def test_svg_refusals(svg, body, before, cause):
    with pytest.raises(InputError, match=cause):
        svg(body, before=before)


def test_dxf_refusals(dxf, tmp_path):
    document = ezdxf.new()
    document.blocks.new("loop").add_blockref("loop", (1, 1))
    insert = document.modelspace().add_blockref("loop", (0, 0))
    with pytest.raises(InputError, match="contains itself"):
        dxf(document)
    document.blocks.new("peg").add_circle((0, 0), 1)
    insert.grid((30_000, 30_000), (1, 1)).dxf.name = "peg"
    with pytest.raises(InputError, match="20,000 elements"):
        dxf(document)
    path = tmp_path / "d.dxf"
    for data, cause in ((path.read_bytes()[:5000], "cut short"), (b"AC1032\0", "DWG"), (b"", "not a DXF")):
        path.write_bytes(data)
        with pytest.raises(InputError, match=cause):
            board_from_drawing(path)
    with pytest.raises(InputError, match="cannot be read"):
        board_from_drawing(tmp_path / "missing.dxf")


def test_new_writes_the_board_that_loading_suggests(tmp_path, capsys):
    drawing, path = tmp_path / "pegs.SVG", tmp_path / "my.yaml"
    export_board(load_board("pegs"), drawing)
    with pytest.raises(
        InputError, match=r"a drawing, not a board.*lightyear new my\.yaml --from .*pegs\.SVG"
    ):
        load_board(drawing)
    new(path, str(drawing))
    assert len(load_board(path).slot_outcomes) == 7
    said = capsys.readouterr().err
    assert "Assumed: The table" in said and "Skipped: Text" in said and "with 7 slots" in said
    new(tmp_path / "small.yaml", str(drawing), "2 ft")
    small = load_board(tmp_path / "small.yaml")
    assert (small.units, small.table.figure.width) == ("in", 24)
    for source, width, cause in (("pegs", "2 ft", "must name an .svg"), (drawing, "1mm", "2 cm to 50 m")):
        with pytest.raises(InputError, match=cause):
            new(tmp_path / "other.yaml", str(source), width)
    with pytest.raises(InputError, match="Name the board first"):
        new(tmp_path / "other.dxf")
