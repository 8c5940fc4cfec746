"""The build sheet's pages: what to buy, how to set it up, and where to drill."""

import re

from lightyear.report.export.forecast import GAMES, Forecast
from lightyear.report.export.miniature import draw_miniature
from lightyear.report.export.paper import EDGE, GREY, INK, PALE, Box, Paper
from lightyear.report.export.parts import holes, marking_steps, needs, prizes
from lightyear.report.export.plan import Plan
from lightyear.report.export.set_up import exact_steps, set_up_steps
from lightyear.report.wording.sentences import as_text

_SIZE, _LEADING, _ROW = 3.8, 5.0, 6.0
_MAP_WIDTH, _MAP_HEIGHT = 52.0, 84.0
_HEADINGS = ("Slot", "Outcome", "Cut", "From the left", "From the bottom")
# Where each column starts, or for the two of figures where it ends, and its width, as shares of the page's.
_COLUMNS = ((0, 0.06), (0.07, 0.2), (0.28, 0.35), (0.8, 0.16), (1, 0.18))
_INDENT = 23.0
_PLACES = "A place is written (from the left, from the bottom), measured from the marked corner."
_CENTRES = "Measure to the centre of a round hole, or of the box round any other slot."


def draw_build_sheet(paper: Paper, plan: Plan, forecast: Forecast) -> None:
    paper.new_page("Build sheet")
    name, first_page = f"{as_text(plan.title, 60)}: build sheet", paper.pages
    paper.write(name, 8, drop=7, bold=True)
    paper.write(_PLACES, 3.5, drop=7, color=GREY)
    box = Box(paper.width - EDGE - _MAP_WIDTH, paper.y - 6 - _MAP_HEIGHT, _MAP_WIDTH, _MAP_HEIGHT)
    _mark_corner(paper, drawn := draw_miniature(paper, plan, box))

    def down(step: float, kept: float = 0) -> float:
        """`kept` is the room for what must follow on the same page."""
        if paper.y - step - kept < EDGE:
            paper.new_page()
            paper.write(f"{name}, continued", 3.5, drop=4, color=GREY)
        paper.y -= step
        return paper.y

    def is_beside_map() -> bool:
        return paper.pages == first_page and paper.y > drawn.bottom - 6

    sections = {
        "What to buy": needs(plan, forecast.hop),
        f"Prizes for {GAMES} casual games": prizes(plan.board, forecast),
        "Get these exact": exact_steps(plan.board, forecast.as_built),
        "Set it up": set_up_steps(plan),
        "Mark the obstacles": marking_steps(plan),
    }
    for title, steps in sections.items():
        for index, (heading, words) in enumerate(steps):
            indent = _INDENT * bool(heading)
            room = paper.room - indent - (_MAP_WIDTH + 6) * is_beside_map()
            lines = paper.wrap(_unbroken(words), _SIZE, room)
            kept = _LEADING * min(len(lines), 5) + 1.5
            if not index:
                paper.text(title, EDGE, down(9.5, kept), 5, bold=True)
            paper.text(heading, EDGE, down(1.5, kept - 1.5) - _LEADING, _SIZE, bold=True, room=_INDENT - 2)
            for line in lines:
                paper.text(line, EDGE + indent, down(_LEADING), _SIZE)
    if is_beside_map():
        paper.y = drawn.bottom - 4
    rows, headed_page = list(holes(plan)), 0
    paper.text("Cut the slots", EDGE, down(9.5, _ROW * (2 + min(len(rows), 15)) + 2), 5, bold=True)
    paper.write(_CENTRES, 3.5, drop=_ROW, color=GREY)
    down(1.5)
    for row in rows:
        down(_ROW)
        if headed_page != paper.pages:
            _row(paper, _HEADINGS, bold=True)
            paper.y, headed_page = paper.y - _ROW, paper.pages
        _row(paper, row)


def _unbroken(words: str) -> str:
    """A length, or a place, stays on one line."""
    return re.sub(r"(?<=\d) (?=mm\b|in\b|\d+/)|(?<=mm,|in,) (?=[^(]*\))", "\N{NO-BREAK SPACE}", words)


def _mark_corner(paper: Paper, drawn: Box) -> None:
    paper.pen(GREY, 0.15, (1, 1))
    paper.canvas.rect(*drawn)
    paper.canvas.setFillColor(INK)
    paper.canvas.circle(drawn.left, drawn.bottom, 1.3, stroke=False, fill=True)
    paper.text("Measure from here", drawn.left - 1, drawn.bottom - 5, 3.2, bold=True)


def _row(paper: Paper, cells: tuple[str, ...], *, bold: bool = False) -> None:
    y, width = paper.y, paper.room
    for cell, (share, room) in zip(cells, _COLUMNS, strict=True):
        paper.text(cell, EDGE + share * width, y, _SIZE, bold=bold, anchor=share > 0.5, room=room * width)
    paper.pen(INK if bold else PALE, 0.2)
    paper.canvas.line(EDGE, y - 1.8, EDGE + width, y - 1.8)
