"""A blank tally sheet: a row for each slot, beside a numbered map."""

import math

from lightyear.analysis.rounding import counted, margin_of
from lightyear.analysis.tallies.cells import is_number
from lightyear.analysis.tallies.comparison import shots_to_pin_edge
from lightyear.board.model import MISS, Board, can_roll
from lightyear.board.totals import only_adds
from lightyear.files.text import listed
from lightyear.payout.interval import edge_interval
from lightyear.physics.launches import aim_ranges
from lightyear.report.export.miniature import draw_miniature
from lightyear.report.export.paper import EDGE, GREY, INK, Box, Paper
from lightyear.report.export.plan import Plan
from lightyear.report.wording.aims import is_drop
from lightyear.report.wording.sentences import as_text

_LEAST_ROW, _MOST_ROW = 7.5, 20.0
_MAP_WIDTH = 68.0
_MISS_ROWS = 3  # misses are often most of the shots
# Fewer say little even to a fit, and more take over an hour.
_FEWEST_SHOTS, _MOST_SHOTS = 300, 500
_CHOICES = ("angle", "strength", "starting place")


def draw_tally_sheet(paper: Paper, plan: Plan, chances: dict[str, float]) -> None:
    # An outcome that is a number would be taken for the slot's.
    names = ("" if is_number(name) else name for name in plan.board.slot_outcomes)
    rows = [*((str(slot), name, 1) for slot, name in enumerate(names, 1)), (MISS, "", _MISS_ROWS)]
    room = paper.width - 2 * EDGE
    words = [line for each in instructions(plan.board, chances) for line in paper.wrap(each, 3.8, room)]
    left, right, top = EDGE + _MAP_WIDTH + 5, paper.width - EDGE, paper.height - EDGE - 32 - 5 * len(words)
    columns = (left, left + 24, right - 16, right)
    per_page = int((top - EDGE) // _LEAST_ROW) - _MISS_ROWS + 1
    step = min(_MOST_ROW, (top - EDGE) / (min(per_page, len(rows)) + _MISS_ROWS - 1))
    for start in range(0, len(rows), per_page):
        paper.new_page(None if start else "Tally sheet")
        _heading(paper, plan, words)
        draw_miniature(paper, plan, Box(EDGE, EDGE, _MAP_WIDTH, top - EDGE))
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


def instructions(board: Board, chances: dict[str, float]) -> list[str]:
    possible = {name for name in board.landing_outcomes if can_roll(board) or chances[name]}

    def expected(shots: int) -> dict[str, float]:
        return {name: chance * shots for name, chance in chances.items()}

    shots, worth = _FEWEST_SHOTS, ""
    if edge_interval(board.rules, board.outcomes, expected(shots), possible):
        shots = min(shots_to_pin_edge(board, expected(shots), possible), _MOST_SHOTS)
        if margin := margin_of(edge_interval(board.rules, board.outcomes, expected(shots), possible)):
            points = counted(math.ceil(100 * margin), "point")
            worth = f" By themselves they give the house edge to about ±{points}."
    ranges = aim_ranges(board.launcher) if board.launcher else ()
    choices = [f"the {what}" for what, (low, high) in zip(_CHOICES, ranges, strict=False) if low != high]
    vary = f" Vary {listed(choices)} evenly, from one limit to the other." if choices else ""
    stuck = "Leave out one that sticks." if board.rules.stuck == "again" else "So is one that sticks."
    verb = "Drop" if is_drop(board) else "Shoot" if can_roll(board) else "Play"
    lines = [
        f"Tally {shots} shots.{worth}",
        f"{verb} at random, and do not aim.{vary}",
        "Mark every shot by its slot's number, free retries too.",
        f"A marble that finds no slot is a miss. {stuck}" if can_roll(board) else "Anything else is a miss.",
        "Afterwards, type the slot and count columns into a spreadsheet, and run lightyear compare"
        + (" or fit." if can_roll(board) else "."),
    ]
    if not only_adds(board.rules, board.outcomes):
        lines.insert(4, "Mark where each marble lands, whatever it does to the game's total or its turns.")
    return lines


def _heading(paper: Paper, plan: Plan, lines: list[str]) -> None:
    paper.write(f"{as_text(plan.title, 60)}: tally sheet", 8, drop=7, bold=True)
    for number, line in enumerate(lines):
        paper.write(line, 3.8, drop=5 if number else 8)
    y = paper.y - 10
    paper.pen(GREY, 0.2)
    for word, x in (("Date", EDGE), ("Kept by", EDGE + 75)):
        paper.text(word, x, y, 3.8)
        paper.canvas.line(x + paper.measure(word, 3.8) + 2, y - 0.5, x + 68, y - 0.5)
