"""Exports are read back without the code that wrote them, and held to closed forms."""

import base64
import math
import re
import zlib
from itertools import product
from xml.etree import ElementTree

import ezdxf
import pytest
import typer
from typer.testing import CliRunner

from lightyear.board.geometry.props import length_text
from lightyear.board.loading import open_text
from lightyear.cli.boards import export
from lightyear.files.errors import InputError
from lightyear.report.export.files import PAPERS, export_board
from lightyear.report.export.parts import holes, needs
from lightyear.report.export.plan import plan_of
from lightyear.report.export.set_up import set_up_steps
from lightyear.report.export.tiles import tile_board
from lightyear.report.picture import save_board_picture

SVG = "{http://www.w3.org/2000/svg}"
MILLIMETRES = {"mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}
SHAPES = """
format: 1
name: 'Колесо 福引き <b>&amp;</b>'
units: {units}
table: {{shape: rectangle, width: 60, height: 80, top_radius: 30}}
slots:
  - {{shape: circle, radius: 2, at: [10, 25], outcome: приз}}
  - {{shape: rectangle, width: 8, height: 6, top_radius: 2, rotate: 20, at: [-10, 25], outcome: 大当たり}}
  - {{shape: trapezoid, bases: [8, 4], height: 5, offset: 1, at: [-20, 10], outcome: '<i>&%%d\\P^J'}}
  - {{shape: sector, radius: 6, inner_radius: 3, sweep: 300, rotate: 40, at: [0, 10], outcome: 5}}
  - {{shape: sector, radius: 5, sweep: 180, at: [20, 10], outcome: 5}}
  - {{shape: polygon, points: [[0, 0], [0, 6], [8, 0]], at: [-25, -8], outcome: 5}}
  - {{shape: circle, radius: 1, at: [0, -8], ring: {{radius: 5, count: 3}}, outcome: 5}}
  - {{shape: rectangle, width: 2, height: 3, at: [0, -25], outcome: 5,
     grid: {{columns: 2, rows: 2, spacing: [6, 6]}}}}
  - {{shape: sector, radius: 5, inner_radius: 2, at: [20, -8], outcome: 5}}
obstacles:
  - {{shape: circle, radius: 0.5, at: [20, -30]}}
rules: {{stake: 2}}
outcomes:
  приз: {{prize: 10}}
  大当たり: {{prize: 50}}
  '<i>&%%d\\P^J': {{prize: 1}}
"""
PI = math.pi
AREAS = [4 * PI, 40 + 2 * PI, 30, 27 * PI * 5 / 6, 12.5 * PI, 24, PI, PI, PI, 6, 6, 6, 6, 21 * PI]
TABLE = 60 * 50 + 450 * PI


def shapes(units="cm", text=SHAPES):
    return open_text(text.format(units=units), "shapes").checked_board()


def written(tmp_path, suffix, board=None, paper="a4"):
    export_board(board or shapes(), tmp_path / f"board.{suffix}", paper)
    return tmp_path / f"board.{suffix}"


def stretch(start, end, turn):
    """The signed area under a chord, plus the segment of an arc that turns so far."""
    area = (start[0] * end[1] - start[1] * end[0]) / 2
    if turn:
        area += (math.dist(start, end) / 2 / math.sin(turn / 2)) ** 2 * (turn - math.sin(turn)) / 2
    return area


def svg_area(element):
    if element.tag == f"{SVG}circle":
        return PI * float(element.get("r")) ** 2
    area, here = 0, None
    for command, numbers in re.findall(r"([MLA])([^MLAZ]+)", element.get("d")):
        *arc, x, y = map(float, numbers.split())
        turn = 0
        if command == "A":
            turn = 2 * math.asin(math.dist(here, (x, y)) / 2 / arc[0])
            turn = (2 * PI - turn if arc[3] else turn) * (1 if arc[4] else -1)
        area += 0 if command == "M" else stretch(here, (x, y), turn)
        here = x, y
    return abs(area)


def dxf_area(entity):
    if entity.dxftype() == "CIRCLE":
        return PI * entity.dxf.radius**2
    assert entity.closed
    corners = entity.get_points("xyb")
    pairs = zip(corners, corners[1:] + corners[:1], strict=True)
    return sum(stretch(start[:2], end[:2], 4 * math.atan(start[2])) for start, end in pairs)


def pdf_pages(path):
    streams = re.findall(rb"stream\r?\n([^\n]*?~>)endstream", path.read_bytes())
    texts = (zlib.decompress(base64.a85decode(stream, adobe=True)).decode("latin-1") for stream in streams)
    return [text for text in texts if " cm" in text]


@pytest.mark.parametrize(("units", "scale"), MILLIMETRES.items())
def test_svg_has_the_true_areas(tmp_path, units, scale):
    root = ElementTree.parse(written(tmp_path, "svg", shapes(units))).getroot()
    assert [root.get("width"), root.get("height")] == [f"{n}mm" for n in root.get("viewBox").split()[2:]]
    layers = {group.get("id"): [*group] for group in root.iter(f"{SVG}g")}
    assert [svg_area(each) / scale**2 for each in layers["cuts"]] == pytest.approx(AREAS, rel=1e-7)
    assert svg_area(layers["table"][0]) / scale**2 == pytest.approx(TABLE, rel=1e-7)
    # Not mirrored: 40 from the left edge and 15 from the top, inside a 5 mm margin.
    centre = [float(layers["cuts"][0].get(key)) for key in ("cx", "cy")]
    assert centre == pytest.approx([5 + 40 * scale, 5 + 15 * scale])
    assert len(layers["obstacles"]) == 1


@pytest.mark.parametrize(("units", "scale"), MILLIMETRES.items())
def test_dxf_has_the_true_areas(tmp_path, units, scale):
    drawing = ezdxf.readfile(written(tmp_path, "dxf", shapes(units)))
    assert drawing.header["$INSUNITS"] == 4
    assert not drawing.audit().has_errors
    layers = drawing.modelspace().groupby("layer")
    *areas, rim, hub = (dxf_area(each) / scale**2 for each in layers["cuts"])
    assert [*areas, rim - hub] == pytest.approx(AREAS, rel=1e-7)
    assert dxf_area(layers["table"][0]) / scale**2 == pytest.approx(TABLE, rel=1e-7)
    assert tuple(layers["cuts"][0].dxf.center) == pytest.approx((10 * scale, 25 * scale, 0))
    assert len(layers["obstacles"]) == 1


def test_names_stay_text(tmp_path):
    board = shapes()
    root = ElementTree.parse(written(tmp_path, "svg", board.model_copy(update={"name": "<a>\0\uffff"})))
    assert root.find(f"{SVG}title").text == r"<a>\x00\uffff"
    labels = ["#1 приз $10", "#2 大当たり $50", r"#3 <i>&%%d\P^J $1", "#4 $5"]
    assert [text.text for text in root.iter(f"{SVG}text")][:4] == labels
    texts = ezdxf.readfile(written(tmp_path, "dxf")).modelspace().query("TEXT")
    assert [text.plain_text() for text in texts][:3] == [*labels[:2], r"#3 <i>&% %d\ P^J $1"]


def test_warnings_name_loose_parts_and_missing_letters(tmp_path):
    assert len(export_board(shapes(), tmp_path / "a.pdf").warnings) == 1
    loose, letters = export_board(shapes().model_copy(update={"name": "ก"}), tmp_path / "a.pdf").warnings
    assert "1 part of the table" in loose
    assert "'ก'" in letters


@pytest.mark.parametrize("paper", PAPERS)
def test_sheets_cover_the_table_at_true_scale(tmp_path, paper):
    tiling = tile_board(plan_of(shapes()), PAPERS[paper])
    tiles = tiling.tiles.values()
    arch = [(300 * math.cos(step * PI / 180), 100 + 300 * math.sin(step * PI / 180)) for step in range(181)]
    for x, y in [*arch, *product(range(-300, 301, 20), range(-400, 101, 20))]:
        assert any(0 <= x - t.left <= tiling.width and 0 <= y - t.bottom <= tiling.height for t in tiles)
    pages = pdf_pages(written(tmp_path, "pdf", paper=paper))
    assert len(pages) == len(tiles) + 4
    for page in pages[1:-3]:
        scales = [float(scale) for scale in re.findall(r"([\d.]+) 0 0 \1 \S+ \S+ cm", page)]
        assert math.prod(scales) == pytest.approx(72 / 25.4, rel=1e-6)
    assert all(f"({word})" in pages[-1] for word in ("slot", "count", "14", "miss"))


@pytest.mark.parametrize("units", ["ft", "m"])
def test_too_many_sheets_are_refused(tmp_path, units):
    with pytest.raises(InputError, match="the limit is 400"):
        written(tmp_path, "pdf", shapes(units))
    assert not [*tmp_path.iterdir()]


def test_the_builder_is_told_the_tilt_and_the_lid(tmp_path):
    covered = shapes(text=SHAPES.replace("top_radius: 30", "top_radius: 30, tilt: 7.5, lid: 22 mm"))
    lid = "Leave 2.2 cm between the table and its lid."
    assert export_board(covered, tmp_path / "a.dxf").summary.endswith(f"mm. Tilt the table by 7.5°. {lid}")
    assert export_board(shapes(), tmp_path / "a.svg").summary.endswith(" mm.")
    assert lid in pdf_pages(written(tmp_path, "pdf", covered))[0]
    save_board_picture(covered, tmp_path / "drawn.svg")
    assert "lid, 2.2 cm above the table" in (tmp_path / "drawn.svg").read_text(encoding="utf-8")


STALL = """
format: 1
units: cm
table: {{shape: rectangle, width: 60, height: 100, tilt: 30, at: [7, 9]}}
slots:
  - {{shape: circle, diameter: 3.2, at: [-3, 19], outcome: 7.25}}
  - {{shape: circle, diameter: 20, at: [17, 39], outcome: red}}
  - {{shape: rectangle, width: 8, height: 6, rotate: 90, at: [7, -21], outcome: red}}
obstacles:
  - {{shape: circle, diameter: 0.3, grid: {{columns: 4, rows: 3, spacing: [3, 3], stagger: true}}}}
  - {{shape: rail, points: [[-20, -30], [-20, 50], [0, 50]], thickness: 1, bend_radius: 10}}
rules: {{stake: 2, turns: 3}}
outcomes:
  7.25: {{label: Teddy bear}}
  red: {{then: game_over}}
"""


def test_the_build_sheet():
    board = shapes(text=STALL)
    listed = dict([*needs(plan := plan_of(board), 0), *set_up_steps(plan)])
    assert listed["Table"].startswith("600 mm wide and 1,000 mm long")
    assert "prop the top edge 500 mm above" in listed["Tilt"]
    assert listed["Hole saws"] == "32 mm for 1 hole."
    assert listed["Nails"] == "11 nails, 3 mm across."
    assert listed["Rail"] == f"{700 + 50 * PI + 100 + 10:.1f} mm, 10 mm thick."
    assert [row[2:] for row in holes(plan)] == [
        ("32 mm hole saw", "200 mm", "600 mm"),
        ("200 mm circle, jigsaw", "400 mm", "800 mm"),
        ("Trace it: 60 mm × 80 mm", "300 mm", "200 mm"),
    ]
    inches = [length_text(shapes("in"), 25.4 * each) for each in (1.25, 0.375, 12, 0, 1.3)]
    assert inches == ["1 1/4 in", "3/8 in", "12 in", "0 in", "1 5/16 in"]


def test_the_sign_is_for_players(tmp_path):
    sign = pdf_pages(written(tmp_path, "pdf", shapes(text=STALL)))[-2]
    assert all(f"({words})" in sign for words in ("3 goes for $2", "Teddy bear", "Game over"))
    assert not re.search(r"\([^()]*(7\.25|uses the turn)[^()]*\) Tj", sign)


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(export)
    source = tmp_path / "board.svg"
    source.write_text(text := SHAPES.format(units="cm"), encoding="utf-8")
    for arguments, message in {
        "board.svg -o board.svg": "is being read",
        "-o a.png": "must end in .svg or .dxf",
        "-o a.pdf --paper a3": "a4 or letter",
        "-o nowhere/a.dxf": "folder does not exist",
    }.items():
        error = CliRunner().invoke(app, arguments).exception
        assert isinstance(error, InputError)
        assert message in str(error)
    assert source.read_text(encoding="utf-8") == text
    assert CliRunner().invoke(app, "lightyear -o A.SVG").exit_code == 0
    guides = ElementTree.parse("A.SVG").find(f"{SVG}g[@id='guides']")
    assert [each.tag.removeprefix(SVG) for each in guides] == ["circle", *["line"] * 4]
