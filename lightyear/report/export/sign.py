"""The sign for the stall: the price, the board and what there is to win, in a child's words."""

import math
from typing import NamedTuple

from lightyear.analysis.rounding import money
from lightyear.area.chances import measure_areas, outcome_chances
from lightyear.board.model import MISS, Board, Outcome, can_roll
from lightyear.board.totals import move_of
from lightyear.payout.rules import SEQUELS, outcomes_by_slot
from lightyear.report.export.miniature import draw_miniature
from lightyear.report.export.paper import EDGE, GREY, INK, Box, Paper
from lightyear.report.export.plan import Plan
from lightyear.report.wording.aims import is_drop
from lightyear.report.wording.paytable import line_spans, prizes_rise
from lightyear.report.wording.prizes import (
    is_name_needless,
    played_sequel,
    prize_text,
    score_text,
    worth_text,
)
from lightyear.report.wording.sentences import as_text

_GOLD, _CARD, _PRIZE_CARD = "#ffd23f", "#f1f3f9", "#fff3c4"
_LEAST_ROW, _MOST_ROW, _RULE_SIZE = 11.0, 30.0, 6.0
_NEXT = {SEQUELS["retry"]: ["Free go!"], SEQUELS["game_over"]: ["Game over"]}


class _Row(NamedTuple):
    # A line of the paytable has no slots, and so no colour.
    color: str | None
    words: str
    note: str


def draw_sign(paper: Paper, plan: Plan) -> None:
    paper.new_page("Sign")
    board, room, rows = plan.board, paper.room, _rows(plan.board)
    top = _banner(paper, board)
    rules = [line for rule in _rules(board) for line in paper.wrap(rule, _RULE_SIZE, room)]
    for number, line in enumerate(reversed(rules)):
        paper.text(line, paper.width / 2, EDGE + 1.4 * _RULE_SIZE * number, _RULE_SIZE, anchor=0.5)
    bottom = EDGE + 1.4 * _RULE_SIZE * len(rules) + 2
    shape = plan.size[1] / plan.size[0]
    if shape > 1.2:  # beside the list
        height = min(top - bottom, 0.52 * room * shape)
        picture = Box(EDGE, (top + bottom - height) / 2, 0.52 * room, height)
        space, columns = Box(EDGE + 0.56 * room, bottom, 0.44 * room, top - bottom), 1
    else:
        columns = 2 if len(rows) <= 14 else 3
        listed = min(0.55 * (top - bottom), 22 * math.ceil(len(rows) / columns))
        height = min(top - bottom - listed - 5, room * shape)
        picture = Box(EDGE, top - height, room, height)
        space = Box(EDGE, bottom, room, top - height - 5 - bottom)
    draw_miniature(paper, plan, picture, [_mark(board, each) for each in outcomes_by_slot(board)[1:]])
    while rows := _list(paper, rows, space, columns):
        paper.new_page()
        space, columns = Box(EDGE, EDGE, room, paper.height - 2 * EDGE), 2


def _banner(paper: Paper, board: Board) -> float:
    """Returns the height at which the rest may start."""
    canvas, middle, room = paper.canvas, paper.width / 2, paper.room
    top, turns = paper.y, board.rules.turns
    canvas.setFillColor(INK)
    canvas.roundRect(EDGE, top - 40, room, 40, 6, stroke=False, fill=True)
    name = as_text(board.name, 80)
    y, size = (top - 19, 17) if board.author else (top - 23, 20)
    paper.text(name, middle, y, size, bold=True, color="#ffffff", anchor=0.5, room=room - 14)
    if board.author:
        by = f"by {as_text(board.author, 80)}"
        paper.text(by, middle, top - 28, 5.5, color="#ffffff", anchor=0.5, room=room - 14)
    price = f"{turns} {'go' if turns == 1 else 'goes'} for {money(board, board.rules.stake)}"
    width = min(room - 20, paper.measure(price, 12, True) + 20)
    canvas.setFillColor(_GOLD)
    canvas.roundRect(middle - width / 2, top - 50, width, 19, 9.5, stroke=False, fill=True)
    paper.text(price, middle, top - 44.5, 12, bold=True, anchor=0.5, room=width - 12)
    return top - 57


def _list(paper: Paper, rows: list[_Row], space: Box, columns: int) -> list[_Row]:
    """Returns the rows that had no room."""
    down = min(math.ceil(len(rows) / columns), int(space.height // _LEAST_ROW))
    step, width = min(_MOST_ROW, space.height / down), (space.width + 3) / columns - 3
    top, height = space.bottom + (space.height + step * down) / 2, step - 2
    for index, (color, words, note) in enumerate(rows[: down * columns]):
        x, y = space.left + index // down * (width + 3), top - step * (index % down + 1) + 1
        paper.canvas.setFillColor(_CARD if color else _PRIZE_CARD)
        paper.canvas.roundRect(x, y, width, height, 3, stroke=False, fill=True)
        indent = 4.0
        if color:
            radius = min(7, 0.36 * height)
            paper.pen(INK, 0.3)
            paper.canvas.setFillColor(color)
            paper.canvas.circle(x + 3 + radius, y + height / 2, radius, fill=True)
            indent = 6 + 2 * radius
        x, room, below = x + indent, width - indent - 2, 0.4 * height if note else 0
        size = min(9.5, 0.48 * height)
        paper.fitted(words, Box(x, y + below, room, height - below - 0.5 * bool(note)), size, bold=True)
        if note:
            paper.fitted(note, Box(x, y + 0.08 * height, room, below), min(5.5, 0.3 * height), color=GREY)
    return rows[down * columns :]


def _possible(board: Board) -> list[Outcome]:
    """The best prize first and `miss` last, without outcomes that no slot has."""
    # On a wheel, say, the slots leave nowhere to miss.
    can_miss = can_roll(board) or outcome_chances(board, measure_areas(board))[MISS] > 0
    outcomes = dict.fromkeys(outcomes_by_slot(board)[0 if can_miss else 1 :])
    return sorted(outcomes, key=lambda each: (each.name == MISS, -move_of(each).gain, -each.multiply))


def _rows(board: Board) -> list[_Row]:
    """The paytable's lines, highest first, and then what each slot gives."""
    rows = []
    for line, span in reversed(line_spans(board).items()):
        words = as_text(prize_text(board, line, for_players=True), 60)
        if not line.label and line.prize <= 0:
            words = f"Lose {money(board, -line.prize)}" if line.prize else "No prize"
        rows.append(_Row(None, words, f"Score {span}"))
    for outcome in _possible(board):
        nothing = "No points" if board.rules.paytable else "No prize"
        then = _NEXT.get(played_sequel(board, outcome), [])
        first, *rest = [*_gains(board, outcome), *then] or [nothing]
        name = [] if outcome.label or is_name_needless(outcome, first) else [outcome.name]
        color = "#ffffff" if outcome.name == MISS and MISS not in board.slot_outcomes else outcome.color
        note = " · ".join(as_text(each[:1].upper() + each[1:], 48) for each in (*name, *rest))
        rows.append(_Row(color, as_text(first, 60), note))
    return rows


def _gains(board: Board, outcome: Outcome) -> list[str]:
    gain, multiply, _ = move_of(outcome)
    won = "points" if board.rules.paytable else "prizes"
    times = {0.0: f"Lose your {won}", 2.0: f"Double your {won}"}
    words = [times.get(float(multiply), f"Your {won} × {multiply.normalize():f}")] if multiply != 1 else []
    if gain or outcome.label:
        adds = outcome.label or (score_text(board, gain) if gain > 0 else f"Lose {money(board, -gain)}")
        words.append(f"then {adds}" if words else adds)
    return words


def _mark(board: Board, outcome: Outcome) -> str:
    if board.rules.paytable and outcome.multiply == 1:
        return f"{outcome.points:,}"
    return as_text(worth_text(board, outcome, for_players=True), 30) if _gains(board, outcome) else ""


def _rules(board: Board) -> list[str]:
    rules, possible = board.rules, _possible(board)
    lines = ["Drop a marble and see where it lands!" if is_drop(board) else "Get a marble in a slot!"]
    if not can_roll(board):
        lines = ["Have a go and see where you land!"]
    if not prizes_rise(board):
        lines.append("Add up your points. Only your final score counts, and a higher score can win less!")
    elif rules.paytable and any(each.multiply < 1 for each in possible):
        lines.append("Add up your points. Only your final score counts.")
    elif rules.paytable:
        lines.append("Add up your points. You win the best prize that you reach.")
    elif any(each.multiply != 1 for each in possible):
        lines.append("You get your prizes when the game ends.")
    elif rules.turns > 1:
        can_lose = any(each.prize < 0 for each in possible)
        lines.append("Add up what you win and lose." if can_lose else "You keep everything you win.")
    if can_roll(board):
        then = "have that go again" if rules.stuck == "again" else "it counts as a miss"
        lines.append(f"If your marble gets stuck, {then}.")
    if (limit := rules.retry_limit) and any(each.is_retry for each in possible):
        lines.append(f"You can have {'1 free go' if limit == 1 else f'up to {limit} free goes'} in a row.")
    return lines
