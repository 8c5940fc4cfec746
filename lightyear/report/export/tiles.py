"""The template's pages: a map of the sheets, then the board at true scale, a sheet at a time."""

import math
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import shapely

from lightyear.analysis.rounding import counted
from lightyear.board.geometry.strokes import xy
from lightyear.files.errors import InputError
from lightyear.report.export.paper import GREY, INK, PALE, Paper
from lightyear.report.export.plan import Plan, drill_mark, is_circle, polygon_of, setting_up
from lightyear.report.wording.sentences import as_text

_MAX_SHEETS = 400
_MARGIN, _OVERLAP = 10.0, 10.0
_LEFT, _BELOW, _ABOVE = _MARGIN + 5, _MARGIN + 9, _MARGIN + 6
_LABEL = "#a3a8ba"
_ROW_NAMES = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
_STYLES: dict[str, tuple[str, float, tuple[float, ...], str | None]] = {
    "table": ("#000000", 0.5, (), None),
    "guides": ("#00803c", 0.25, (4, 2), None),
    "cuts": ("#d00000", 0.35, (), None),
    "obstacles": ("#1030c0", 0.35, (), "#dfe4f7"),
}


class Tile(NamedTuple):
    """The part of the board between a sheet's trim lines. Rows count from the top."""

    row: int
    column: int
    left: float
    bottom: float

    @property
    def name(self) -> str:
        return f"{_ROW_NAMES[self.row]}{self.column + 1}"


class Tiling(NamedTuple):
    width: float
    height: float
    tiles: dict[tuple[int, int], Tile]


def tile_board(plan: Plan, page: tuple[float, float]) -> Tiling:
    """Sheets off the table are left out. Empty ones on it are kept: they hold the others in place."""
    width = math.floor(page[0] - _LEFT - _MARGIN - _OVERLAP)
    height = math.floor(page[1] - _BELOW - _ABOVE - _OVERLAP)
    left, bottom, right, top = plan.table.bounds
    # Two millimetres to spare keep the table's edge off a trim line.
    columns, rows = math.ceil((right - left + 2) / width), math.ceil((top - bottom + 2) / height)
    left, top = (left + right - columns * width) / 2, (bottom + top + rows * height) / 2
    table = polygon_of(plan.table)
    tiles = {}
    if max(rows, columns) <= _MAX_SHEETS:
        row, column = np.indices((rows, columns)).reshape(2, -1)
        x, y = left + column * width, top - (row + 1) * height
        shapely.prepare(table)
        for index in np.flatnonzero(shapely.intersects(table, shapely.box(x, y, x + width, y + height))):
            tile = Tile(int(row[index]), int(column[index]), float(x[index]), float(y[index]))
            tiles[tile.row, tile.column] = tile
    if not 0 < len(tiles) <= _MAX_SHEETS:
        needed = f"{len(tiles):,}" if tiles else f"over {_MAX_SHEETS}"
        raise InputError(
            f"this table needs {needed} sheets, and the limit is {_MAX_SHEETS}. "
            "Check its units, or export it as .svg or .dxf for a plotter."
        )
    return Tiling(width, height, tiles)


def draw_overview(paper: Paper, plan: Plan, tiling: Tiling, paper_name: str) -> None:
    paper.new_page("Map of the sheets", _LEFT)
    paper.write(as_text(plan.title, 80), 9, drop=8, bold=True)
    size = " × ".join(f"{side / plan.scale:,.5g}" for side in plan.size)
    sheets = counted(len(tiling.tiles), f"{paper_name} sheet")
    paper.write(f"A true-scale template on {sheets}. The table is {size} {plan.board.units}.", 4.2, drop=8)
    if notes := setting_up(plan.board):
        paper.write(" ".join(notes), 4.2, drop=6)
    paper.y -= 2
    for step in (
        '1. Print on one side, at 100% or "actual size". Measure both rulers on a sheet before you go on.',
        "2. Trim each sheet along its top and left dashed lines.",
        "3. Lay it over its neighbours so that the crosses meet, and tape it. Row A is at the top.",
        "Black is the table's edge, red a slot to cut, blue an obstacle, green the launcher and the target.",
        "Drill at the red and blue crosses. The large black ones only line up the sheets.",
    ):
        paper.write(step, 3.6, drop=5.5, color=GREY)
    tiles = tiling.tiles.values()
    left, bottom = min(tile.left for tile in tiles), min(tile.bottom for tile in tiles)
    width = max(tile.left for tile in tiles) + tiling.width - left
    height = max(tile.bottom for tile in tiles) + tiling.height - bottom
    canvas, top = paper.canvas, paper.y - 11
    scale = min((paper.room - 12) / width, (top - paper.edge) / height)
    canvas.translate((paper.width - width * scale) / 2, top - height * scale)
    canvas.scale(scale, scale)
    canvas.translate(-left, -bottom)
    paper.pen(PALE, 0.2 / scale)
    for tile in tiles:
        canvas.rect(tile.left, tile.bottom, tiling.width, tiling.height)
    canvas.saveState()
    _clip(paper, left, bottom, width, height)
    _draw_plan(paper, plan, 0.7 / scale)
    canvas.restoreState()
    letters = min(4 / scale, tiling.width / 2)
    for row, y in {tile.row: tile.bottom + tiling.height / 2 for tile in tiles}.items():
        paper.text(_ROW_NAMES[row], left - letters / 2, y - letters / 3, letters, bold=True, anchor=1)
    for column, x in {tile.column: tile.left + tiling.width / 2 for tile in tiles}.items():
        paper.text(str(column + 1), x, bottom + height + letters / 2, letters, bold=True, anchor=0.5)


def draw_tiles(paper: Paper, plan: Plan, tiling: Tiling) -> None:
    canvas, half, width, height = paper.canvas, _OVERLAP / 2, tiling.width, tiling.height
    boxes = {name: [each.bounds for each in layer] for name, layer in plan.layers.items()}
    boxes["labels"] = [label.bounds for label in plan.labels]
    trees = {name: shapely.STRtree([shapely.box(*box) for box in layer]) for name, layer in boxes.items()}
    for number, tile in enumerate(tiling.tiles.values(), 1):
        paper.new_page(f"Sheet {tile.name}")
        _heading(paper, plan, tiling, tile, number)
        _rulers(paper)
        canvas.translate(_LEFT + half, _BELOW + half)
        _clip(paper, -half, -half, width + _OVERLAP, height + _OVERLAP)
        paper.text(tile.name, width - 6, 6, 12, bold=True, color="#e4e6ee", anchor=1)
        canvas.translate(-tile.left, -tile.bottom)
        sheet = shapely.box(tile.left, tile.bottom, tile.left + width, tile.bottom + height)
        shown = {name: sorted(tree.query(sheet.buffer(3 * _OVERLAP))) for name, tree in trees.items()}
        # Pale and underneath, so that a label hides no line or cross.
        for label in (plan.labels[index] for index in shown["labels"]):
            paper.text(label.text, label.x, label.y - 0.35 * label.size, label.size, color=_LABEL, anchor=0.5)
        _draw_plan(paper, plan, 1, shown)
        canvas.translate(tile.left, tile.bottom)
        _overlap_marks(paper, width, height)


def _clip(paper: Paper, left: float, bottom: float, width: float, height: float) -> None:
    window = paper.canvas.beginPath()
    window.rect(left, bottom, width, height)
    paper.canvas.clipPath(window, stroke=False)


def _draw_plan(paper: Paper, plan: Plan, weight: float, shown: dict[str, list[int]] | None = None) -> None:
    """`shown` picks the shapes of one sheet. Without it, all shapes and no drill marks."""
    for name, (color, width, dashes, fill) in _STYLES.items():
        layer = plan.layers[name]
        paper.pen(color, width * weight, tuple(dash * weight for dash in dashes))
        paper.outlines([layer[index] for index in shown[name]] if shown else layer, fill)
    paper.pen(_STYLES["guides"][0], 0.35 * weight)
    paper.canvas.lines(plan.launcher)
    if shown:
        for name in ("cuts", "obstacles"):
            paper.pen(_STYLES[name][0], 0.15)
            for index in shown[name]:
                if is_circle(edges := plan.layers[name][index].edges):
                    _cross(paper, *xy(edges[0].centre), drill_mark(edges[0].radius))


def _cross(paper: Paper, x: float, y: float, arm: float) -> None:
    paper.canvas.lines([(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)])


def _overlap_marks(paper: Paper, width: float, height: float) -> None:
    paper.pen(GREY, 0.15, (1.5, 1.5))
    paper.canvas.rect(0, 0, width, height)
    paper.pen(INK, 0.2)
    for across, up in product((0, 0.5, 1), repeat=2):
        if (across, up) != (0.5, 0.5):
            _cross(paper, across * width, up * height, 4.5)
            paper.canvas.circle(across * width, up * height, 2.5)


def _heading(paper: Paper, plan: Plan, tiling: Tiling, tile: Tile, number: int) -> None:
    y = paper.height - _MARGIN - 4
    paper.text(tile.name, _LEFT, y, 5.5, bold=True, room=13)
    title = f"{as_text(plan.title, 30)}, sheet {number} of {len(tiling.tiles)}"
    paper.text(title, _LEFT + 15, y, 3.2, room=75)
    sides = {"above": (-1, 0), "on the left": (0, -1), "on the right": (0, 1), "below": (1, 0)}
    neighbours = [
        f"{other.name} {side}"
        for side, (down, across) in sides.items()
        if (other := tiling.tiles.get((tile.row + down, tile.column + across)))
    ]
    paper.text("  ·  ".join(neighbours), paper.width - _MARGIN, y, 3.2, color=GREY, anchor=1, room=90)


def _rulers(paper: Paper) -> None:
    """One each way, as a printer can be true across the page and not along it."""
    _ruler(paper, _LEFT + 5, _MARGIN + 3, 1, 100, 10, "100 mm")
    _ruler(paper, _LEFT + 122, _MARGIN + 3, 25.4 / 8, 16, 8, "2 in")
    paper.canvas.saveState()
    paper.canvas.rotate(90)
    _ruler(paper, _BELOW + 15, -_MARGIN - 3.5, 1, 100, 10, "100 mm")
    _ruler(paper, _BELOW + 135, -_MARGIN - 3.5, 25.4 / 8, 32, 8, "4 in")
    paper.canvas.restoreState()


def _ruler(paper: Paper, x: float, y: float, step: float, steps: int, long: int, name: str) -> None:
    paper.pen(INK, 0.12)
    paper.canvas.line(x, y, x + step * steps, y)
    for tick in range(steps + 1):
        length = 3.2 if tick % long == 0 else 2.2 if 2 * tick % long == 0 else 1.3
        paper.canvas.line(x + tick * step, y, x + tick * step, y + length)
    paper.text(name, x + step * steps + 1.5, y, 3)
