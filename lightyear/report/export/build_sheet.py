"""The build sheet: what to buy, and where to drill."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from lightyear.analysis.rounding import counted
from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.outline import Outline
from lightyear.board.geometry.rails import centre_line
from lightyear.board.model import Board, Circle, Rail
from lightyear.report.export.miniature import draw_numbered
from lightyear.report.export.paper import EDGE, GREY, INK, PALE, Box, Paper
from lightyear.report.export.plan import Plan, as_text, is_circle

# Diameters in millimetres. Hole saws are commonly sold up to 6 inches.
_LARGEST_SAW, _THICKEST_NAIL, _THICKEST_DOWEL = 152.5, 5.0, 40.0
_SIZE, _LEADING, _ROW = 3.8, 5.0, 6.0
_MAP_WIDTH, _MAP_HEIGHT = 64.0, 100.0
_HEADINGS = ("Slot", "Outcome", "Cut", "From the left", "From the bottom")
# Where each column starts, or for the two of figures where it ends, as a share of the width.
_COLUMNS = (0, 0.07, 0.28, 0.82, 1)


def length_text(board: Board, millimetres: float) -> str:
    """In millimetres, or on a board in inches or feet as a tape shows them."""
    if board.units not in ("in", "ft"):
        return f"{millimetres:z,.1f}".removesuffix(".0") + " mm"
    inches = millimetres / 25.4
    if abs(inches * 16 - round(inches * 16)) > 0.02 or inches < 0:
        return f"{inches:z,.2f} in"
    whole, part = divmod(Fraction(round(inches * 16), 16), 1)
    return " ".join([*([f"{whole:,}"] if whole or not part else []), *([str(part)] if part else []), "in"])


def needs(board: Board, plan: Plan) -> Iterator[tuple[str, str]]:
    """A heading and its sentences, for each thing to buy or to set up."""
    left, bottom, right, top = plan.table.bounds
    scale, table = 1000 * board.metres_per_unit, board.table

    def long(millimetres: float) -> str:
        return length_text(board, millimetres)

    def rough(millimetres: float) -> str:
        step = 25.4 / 16 if board.units in ("in", "ft") else 1
        return long(round(millimetres / step) * step)

    yield "Table", f"{long(right - left)} wide and {long(top - bottom)} long, inside the wall."
    if board.marble:
        yield "Wall", f"{rough(sum(edge.length for edge in plan.table.edges))} round its inner face."
    if table.tilt == 90:
        yield "Tilt", "90°. Stand the table upright."
    elif table.tilt:
        prop = rough((top - bottom) * math.sin(math.radians(table.tilt)))
        yield "Prop", f"{prop} high, under the top edge, for a tilt of {table.tilt:g}°."
    if table.lid:
        yield "Lid", f"Leave {long(table.lid * scale)} between the table and its lid."
    if board.marble:
        yield "Marble", f"{long(2 * board.marble.radius * scale)} across."
    saws = Counter(long(size) for size in sorted(filter(None, map(_saw, plan.cuts))))
    if saws:
        yield (
            "Hole saws",
            ", ".join(f"{size} ({counted(count, 'hole')})" for size, count in saws.items()) + ".",
        )
    yield from _obstacles(board)
    if launcher := board.launcher:
        places = [
            f"{long(x * scale - left)} from the left and {long(y * scale - bottom)} from the bottom"
            for x, y in filter(None, (launcher.at, launcher.to))
        ]
        yield "Launcher", f"The marble starts {'between ' * len(places[1:])}{', and '.join(places)}."


def _obstacles(board: Board) -> Iterator[tuple[str, str]]:
    scale, others = 1000 * board.metres_per_unit, 0
    pegs: Counter[float] = Counter()
    rails: dict[float, list[float]] = defaultdict(list)
    for piece in lay_out(board).obstacles:
        if isinstance(figure := piece.figure, Circle):
            pegs[round(2 * figure.radius * scale, 6)] += 1
        elif isinstance(figure, Rail):
            # Each round end reaches half its thickness past the centre line.
            length = figure.thickness + sum(stroke.length for stroke in centre_line(figure))
            rails[figure.thickness * scale].append(length * scale)
        else:
            others += 1
    for size, count in sorted(pegs.items()):
        kind = "nail" if size <= _THICKEST_NAIL else "dowel" if size <= _THICKEST_DOWEL else "round block"
        yield f"{kind.capitalize()}s", f"{counted(count, kind)}, {length_text(board, size)} across."
    for thickness, lengths in sorted(rails.items()):
        pieces = Counter(length_text(board, each) for each in sorted(lengths))
        cuts = ", ".join(f"{count:,} of {each}" for each, count in pieces.items())
        whole = f"{length_text(board, sum(lengths))}, {length_text(board, thickness)} thick"
        yield "Rail", f"{whole}, in pieces: {cuts}." if lengths[1:] else f"{whole}."
    if others:
        yield "Blocks", f"{others:,} of other shapes, to trace from the template."


def holes(board: Board, plan: Plan) -> Iterator[tuple[str, ...]]:
    """A row for each slot. One that is not round is placed by the middle of the box round it."""
    corner_x, corner_y, _, _ = plan.table.bounds
    for number, (cut, outcome) in enumerate(zip(plan.cuts, board.slot_outcomes, strict=True), 1):
        left, bottom, right, top = cut.bounds
        width, height = length_text(board, right - left), length_text(board, top - bottom)
        if _saw(cut):
            how = f"{width} hole saw"
        else:
            how = f"{width} circle, jigsaw" if is_circle(cut.edges) else f"Trace it: {width} × {height}"
        x, y = (left + right) / 2 - corner_x, (bottom + top) / 2 - corner_y
        yield str(number), as_text(outcome, 24), how, length_text(board, x), length_text(board, y)


def _saw(cut: Outline) -> float | None:
    size = 2 * cut.largest_radius
    return size if is_circle(cut.edges) and size <= _LARGEST_SAW else None


def draw_build_sheet(paper: Paper, board: Board, plan: Plan) -> None:
    paper.new_page("Build sheet")
    room, y = paper.width - 2 * EDGE, paper.height - EDGE - 7
    paper.text(f"{as_text(board.name, 60)}: build sheet", EDGE, y, 8, bold=True, room=room)
    y -= 7
    box = Box(paper.width - EDGE - _MAP_WIDTH, y - _MAP_HEIGHT, _MAP_WIDTH, _MAP_HEIGHT)
    drawn, first_page = draw_numbered(paper, board, plan, box), paper.pages
    _mark_corner(paper, drawn)

    def down(y: float, step: float) -> float:
        if y - step >= EDGE:
            return y - step
        paper.new_page()
        return paper.height - EDGE - step

    for heading, words in needs(board, plan):
        for number, line in enumerate(paper.wrap(words, _SIZE, room - _MAP_WIDTH - 32)):
            y = down(y, _LEADING)
            paper.text("" if number else heading, EDGE, y, _SIZE, bold=True, room=22)
            paper.text(line, EDGE + 24, y, _SIZE)
        y -= 2
    y = down(min(y, drawn.bottom - 6) if paper.pages == first_page else y, 6)
    note = "Measure from the marked corner to the centre of a round hole, or of the box round any other slot."
    paper.text(note, EDGE, y, 3.5, color=GREY, room=room)
    y, headed = y - 2, 0
    for row in holes(board, plan):
        y = down(y, _ROW)
        if headed != paper.pages:
            _row(paper, _HEADINGS, y, bold=True)
            y, headed = y - _ROW, paper.pages
        _row(paper, row, y)


def _mark_corner(paper: Paper, drawn: Box) -> None:
    paper.pen(GREY, 0.15, (1, 1))
    paper.canvas.rect(*drawn)
    paper.canvas.setFillColor(INK)
    paper.canvas.circle(drawn.left, drawn.bottom, 1.3, stroke=False, fill=True)
    paper.text("Measure from here", drawn.left - 1, drawn.bottom - 5, 3.2, bold=True)


def _row(paper: Paper, cells: tuple[str, ...], y: float, *, bold: bool = False) -> None:
    width = paper.width - 2 * EDGE
    for cell, share, room in zip(cells, _COLUMNS, (0.06, 0.2, 0.37, 0.16, 0.17), strict=True):
        paper.text(cell, EDGE + share * width, y, _SIZE, bold=bold, anchor=share > 0.5, room=room * width)
    paper.pen(INK if bold else PALE, 0.2)
    paper.canvas.line(EDGE, y - 1.8, EDGE + width, y - 1.8)
