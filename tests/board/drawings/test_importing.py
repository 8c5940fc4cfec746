"""The drawings here are written in each program's manner. Expected sizes are the ones that were drawn."""

import math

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


def opened(path):
    imported = board_from_drawing(path)
    return open_text(imported.text, "board").checked_board(), " ".join(imported.assumed + imported.skipped)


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
    for kind in ("Text and labels", "Hidden shapes", "Exact copies of other shapes"):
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
    assert "off the table were left out (1 at [20.0, 0.0])" in said
    assert all(words in said for words in ("cross themselves", "overlap a slot", "surround", "Obstacles off"))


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
    assert "millimetres" in said and "Hidden" in said and "copies" in said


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


@pytest.mark.parametrize(
    ("body", "before", "cause"),
    [
        ('<g id="a"><use href="#a"/></g>', "", "contains itself"),
        ('<circle id="g0" r="1"/>' + DOUBLING, "", "20,000 elements"),
        ("<g>" * 5000 + "</g>" * 5000, "", "nested"),
        ("<text>&b;</text>", '<!DOCTYPE svg [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>', "entities"),
        (f'<path d="M0 0{"h1v1" * 100_001}"/>', "", "200,000 lines"),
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
    assert "Assumed: The table" in said and "Skipped: Text" in said
    with pytest.raises(InputError, match="Name the board first"):
        new(tmp_path / "other.dxf")
