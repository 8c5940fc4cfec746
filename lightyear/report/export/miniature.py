"""The board in colour, small enough for a page, with a mark on each slot."""

from collections.abc import Sequence

from reportlab.lib.colors import HexColor

from lightyear.payout.rules import outcomes_by_slot
from lightyear.report.export.paper import INK, Box, Paper
from lightyear.report.export.plan import Plan

_WOOD, _WALL, _LAUNCHER = "#fbf1dc", "#8a6234", "#00803c"
_LARGEST_MARK, _SMALLEST_MARK = 7.0, 2.0


def _ink_on(color: str) -> str:
    red, green, blue = HexColor(color).rgb()
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.55 else "#ffffff"


def draw_miniature(paper: Paper, plan: Plan, box: Box, marks: Sequence[str] = ()) -> Box:
    """At the top of the box, and returns where.

    A mark with no room is left out. Without `marks` every slot gets its number, above it if need be.
    """
    left, bottom, right, top = plan.table.bounds
    scale = min(box.width / (right - left), box.height / (top - bottom))
    width, height = (right - left) * scale, (top - bottom) * scale
    drawn = Box(box.left + (box.width - width) / 2, box.bottom + box.height - height, width, height)
    canvas, colors = paper.canvas, [outcome.color for outcome in outcomes_by_slot(plan.board)[1:]]
    canvas.saveState()
    canvas.translate(drawn.left - left * scale, drawn.bottom - bottom * scale)
    canvas.scale(scale, scale)
    paper.pen(_WALL, 1 / scale)
    paper.outlines([plan.table], _WOOD)
    paper.pen(INK, 0.2 / scale)
    for cut, color in zip(plan.cuts, colors, strict=True):
        paper.outlines([cut], color)
    paper.pen(_WALL, 0.3 / scale)
    paper.outlines(plan.obstacles, _WALL)
    paper.pen(_LAUNCHER, 0.5 / scale)
    canvas.lines(plan.launcher)
    canvas.restoreState()
    for index, (color, (x, y, room)) in enumerate(zip(colors, plan.spots, strict=True)):
        mark = marks[index] if marks else str(index + 1)
        x, y = drawn.left + (x - left) * scale, drawn.bottom + (y - bottom) * scale
        room *= scale
        size = min(_LARGEST_MARK, 1.9 * room / (paper.measure(mark, 1, True) ** 2 + 0.6) ** 0.5)
        if size >= _SMALLEST_MARK:
            paper.text(mark, x, y - 0.36 * size, size, bold=True, color=_ink_on(color), anchor=0.5)
        elif not marks:
            paper.text(mark, x, y + room + 0.4, _SMALLEST_MARK + 0.3, bold=True, anchor=0.5)
    return drawn
