"""A blank tally sheet: a row for each slot, beside a numbered map."""

from lightyear.analysis.tallies.cells import is_number
from lightyear.board.model import MISS, Board
from lightyear.board.totals import only_adds
from lightyear.report.export.miniature import draw_numbered
from lightyear.report.export.paper import EDGE, GREY, INK, Box, Paper
from lightyear.report.export.plan import Plan, as_text

_LEAST_ROW, _MOST_ROW = 7.5, 20.0
_MAP_WIDTH = 68.0
_MISS_ROWS = 3  # misses are often most of the shots


def draw_tally_sheet(paper: Paper, board: Board, plan: Plan) -> None:
    # An outcome that is a number would be taken for the slot's.
    rows = [
        (str(slot), "" if is_number(name) else name, 1) for slot, name in enumerate(board.slot_outcomes, 1)
    ]
    rows.append((MISS, "", _MISS_ROWS))
    left, right, top = EDGE + _MAP_WIDTH + 5, paper.width - EDGE, paper.height - EDGE - 46
    columns = (left, left + 24, right - 16, right)
    per_page = int((top - EDGE) // _LEAST_ROW) - _MISS_ROWS + 1
    step = min(_MOST_ROW, (top - EDGE) / (min(per_page, len(rows)) + _MISS_ROWS - 1))
    for start in range(0, len(rows), per_page):
        paper.new_page(None if start else "Tally sheet")
        _heading(paper, board)
        draw_numbered(paper, board, plan, Box(EDGE, EDGE, _MAP_WIDTH, top - EDGE))
        for heading, x in zip(("slot", "a mark for each shot", "count"), columns, strict=False):
            paper.text(heading, x + 2, top + 2.5, 4.2, bold=True)
        lines = [top]
        for slot, outcome, height in rows[start : start + per_page]:
            lines.append(lines[-1] - step * height)
            base = lines[-1] + step * height / 2 - 1.5
            paper.text(slot, left + 2, base, 4.5, bold=True)
            taken = paper.measure(slot, 4.5, True) + 3.5
            paper.text(as_text(outcome, 14), left + 23, base, 2.8, color=GREY, anchor=1, room=23 - taken)
        paper.pen(INK, 0.25)
        paper.canvas.grid(columns, lines)


def _heading(paper: Paper, board: Board) -> None:
    room, y = paper.width - 2 * EDGE, paper.height - EDGE - 7
    paper.text(f"{as_text(board.name, 60)}: tally sheet", EDGE, y, 8, bold=True, room=room)
    but = ", but leave out one that sticks" if board.rules.stuck == "again" else ""
    lines = [
        "Mark every shot by its slot's number, free retries too. "
        f"A marble that finds no slot is a miss{but}.",
        "Afterwards, type the slot and count columns into a spreadsheet, and run lightyear compare or fit.",
    ]
    if not only_adds(board.rules, board.outcomes):
        lines.insert(1, "Mark where each marble lands, whatever it does to the game's total or its turns.")
    for number, line in enumerate(lines):
        paper.text(line, EDGE, y - 8 - 5 * number, 3.8, color=GREY, room=room)
    paper.pen(GREY, 0.2)
    for word, x in (("Date", EDGE), ("Kept by", EDGE + 75)):
        paper.text(word, x, y - 27, 3.8)
        paper.canvas.line(x + paper.measure(word, 3.8) + 2, y - 27.5, x + 68, y - 27.5)
