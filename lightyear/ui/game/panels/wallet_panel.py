"""The left panel: the wallet, the game in play, the paytable and the strip of recent games."""

from collections.abc import Mapping
from decimal import Decimal

from pygame import FRect

from lightyear.analysis.rounding import counted, money
from lightyear.board.model import Board, Outcome
from lightyear.board.totals import move_of
from lightyear.payout.rules import rising_lines
from lightyear.report.wording.paytable import line_spans, prizes_rise
from lightyear.report.wording.prizes import played_sequel, prize_text, score_text, worth_text
from lightyear.report.wording.sentences import credited
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas
from lightyear.ui.game.outcomes import is_titled_by_prize, outcome_colors, possible_outcomes, title_of
from lightyear.ui.game.state.session import Session

_MOST_TURN_DOTS, _MOST_RESULT_DOTS = 7, 5
_HEADING, _ROW, _TALL_ROW = 28, 23, 30


def signed(board: Board, amount: Decimal) -> str:
    return "+" * (amount > 0) + money(board, amount)


def _toys_text(toys: Mapping[str, Decimal]) -> str:
    return ", ".join(toy + f" ×{count.normalize():f}" * (count != 1) for toy, count in toys.items())


def draw_wallet_panel(canvas: Canvas, rect: FRect, session: Session) -> None:
    board, left, y = session.board, rect.left, rect.top
    canvas.text(credited(board), left, y + 14, 23, bold=True, width=rect.width)
    canvas.heading("Play money", left, y + 48)
    if board.physics == "3d":
        canvas.text("3D physics", rect.right, y + 48, 13, theme.ICE, "right")
    color = theme.CORAL if session.is_broke else theme.GOLD
    canvas.text(money(board, session.wallet), left, y + 80, 42, color, bold=True, width=rect.width)
    y += 106
    if session.has_toys:
        shelf = f"Prizes: {_toys_text(session.shelf) or 'none yet'}"
        canvas.paragraphs([shelf], FRect(left, y, rect.width, 43), 15, theme.MINT)
        y += 42
    y = _standing(canvas, rect.move_to(top=y + 14), session)
    lines, outcomes = len(board.rules.paytable), len(possible_outcomes(board))
    # In a low window the strip keeps its place. The slots themselves show what they pay.
    spare = rect.bottom - y - _HEADING - 2 * _ROW
    if lines and (rows := min(lines, int((spare - _HEADING) / _ROW))) > 0:
        _pay_lines(canvas, FRect(left, y, rect.width, _HEADING + rows * _ROW), session, rows)
        y, spare = y + _HEADING + rows * _ROW + 4, spare - _HEADING - rows * _ROW - 4
    if spare - _HEADING >= min(outcomes, 6) * _ROW:
        height = min(spare, _HEADING + outcomes * (_ROW if lines else _TALL_ROW))
        _outcomes(canvas, FRect(left, y, rect.width, height), session)
        y += height + 4 * (height < spare)
    _recent_games(canvas, FRect(left, y, rect.width, rect.bottom - y), session)


def draw_wallet_line(canvas: Canvas, rect: FRect, session: Session) -> None:
    """All that is left of the panel on a projector."""
    board, turns = session.board, counted(session.state.turns_left, "turn")
    canvas.text(credited(board), rect.left, rect.top + 12, 21, bold=True, width=rect.width)
    total = f", total {score_text(board, session.state.total)}" if board.rules.paytable else ""
    words = f"You have {money(board, session.wallet)}, {turns} left{total}"
    canvas.text(words, rect.left, rect.top + 36, 15, theme.GOLD, width=rect.width)


def draw_prizes_alone(canvas: Canvas, rect: FRect, session: Session) -> None:
    """For a player who only watches, and so has no wallet."""
    canvas.text(credited(session.board), rect.left, rect.top + 14, 23, bold=True, width=rect.width)
    height = _HEADING + len(possible_outcomes(session.board)) * _TALL_ROW
    _outcomes(canvas, FRect(rect.left, rect.top + 36, rect.width, height), session)


def _standing(canvas: Canvas, rect: FRect, session: Session) -> float:
    """The rows for the game in play. Returns their end."""
    board, turns, game = session.board, session.board.rules.turns, session.game
    is_paid = game.results or session.is_rolling
    rows = [("Stake, paid" if is_paid else "Stake", money(board, board.rules.stake))]
    if board.rules.paytable:
        rows.append(("Total", score_text(board, session.state.total)))
    elif turns > 1 or game.results:
        won = [money(board, game.cash)] * bool(game.cash or not session.has_toys) + [_toys_text(game.toys)]
        rows.append(("This game", ", ".join(filter(None, won)) or "nothing yet"))
    if session.retries_left is not None:
        rows.append(("Retries left", str(session.retries_left)))
    left = session.state.turns_left
    rows.append(("Turns left", f"{left} of {turns}" if turns > _MOST_TURN_DOTS else ""))
    for row, (label, value) in enumerate(rows):
        y = rect.top + 25 * row
        taken = canvas.text(label, rect.left, y, 17, theme.MUTED)
        canvas.text(value, rect.right, y, 18, align="right", bold=True, width=rect.width - taken - 10)
    for turn in range(turns if turns <= _MOST_TURN_DOTS else 0):
        x = rect.right - 9 - 21 * turn
        if turn < left:
            canvas.picture(theme.sprite("marble", canvas.pixels(18)), x, y)
        else:
            canvas.dot(x, y, 4, theme.LINE)
    return y + 20


def _sign(canvas: Canvas, board: Board, outcome: Outcome, x: float, y: float, size: float) -> None:
    if played_sequel(board, outcome).tag:
        canvas.icon(outcome.then, x, y, size, theme.WHITE)


def _light(canvas: Canvas, rect: FRect, y: float, height: float) -> None:
    canvas.panel(FRect(rect.left - 8, y - height / 2, rect.width + 16, height), theme.RAISED, radius=8)


def _pay_lines(canvas: Canvas, rect: FRect, session: Session, count: int) -> None:
    """The top line first. Of too many, those from the line reached."""
    board, lines = session.board, rising_lines(session.board.rules)
    first = min(lines.index(session.line) if session.line else 0, len(lines) - count)
    part = f", {count} of {len(lines)} lines" if count < len(lines) else ""
    canvas.heading(f"Paytable{part}", rect.left, rect.top + 14)
    # "20+" would promise that prize for every higher total.
    spans = {} if prizes_rise(board) else line_spans(board)
    for row, line in enumerate(reversed(lines[first : first + count])):
        y = rect.top + _HEADING + (row + 0.5) * _ROW
        if line == session.line:
            _light(canvas, rect, y, _ROW)
        taken = canvas.text(spans.get(line, f"{line.least:,}+"), rect.left, y, 17, width=90)
        prize, room = prize_text(board, line, for_players=True), rect.width - taken - 10
        canvas.text(prize, rect.right, y, 17, theme.GOLD, "right", bold=True, width=room)


def _outcomes(canvas: Canvas, rect: FRect, session: Session) -> None:
    board, colors, last = session.board, outcome_colors(session.board), session.last
    canvas.heading("Points" if board.rules.paytable else "Paytable", rect.left, rect.top + 14)
    outcomes, room = possible_outcomes(board), rect.height - _HEADING
    height = max(_ROW, room / len(outcomes))
    shown = outcomes if len(outcomes) * height <= room + 0.01 else outcomes[: int(room / height) - 1]
    for row, outcome in enumerate(shown):
        y = rect.top + _HEADING + (row + 0.5) * height
        if last and outcome == last.outcome and not (last.is_stuck or session.is_rolling):
            _light(canvas, rect, y, height)
        canvas.dot(rect.left + 10, y, 10, colors[outcome.name])
        _sign(canvas, board, outcome, rect.left + 10, y, 12)
        title, worth = title_of(board, outcome), worth_text(board, outcome, for_players=True)
        lean = outcome.multiply - 1 or move_of(outcome).gain or bool(outcome.label)
        tag = played_sequel(board, outcome).tag
        color = theme.GOLD if lean > 0 else theme.CORAL if lean else theme.MUTED
        is_prize = is_titled_by_prize(outcome)
        if is_prize:
            note = tag or counted(board.slot_outcomes.count(outcome.name), "slot")
        else:
            note = ", ".join(filter(None, (worth if lean or not tag else "", tag)))
        ink, is_bold = (theme.MUTED, False) if is_prize or not lean else (color, True)
        taken = canvas.text(note, rect.right, y, 18 if is_bold else 15, ink, "right", bold=is_bold, width=140)
        ink = color if is_prize else theme.TEXT
        canvas.text(title, rect.left + 29, y, 17, ink, bold=is_prize, width=rect.width - 37 - taken)
    if len(shown) < len(outcomes):
        y = rect.top + _HEADING + (len(shown) + 0.5) * height
        canvas.text(f"and {len(outcomes) - len(shown)} more", rect.left, y, 15, theme.MUTED)


def _recent_games(canvas: Canvas, rect: FRect, session: Session) -> None:
    """The newest first: a dot for each shot that counted, and how the game came out."""
    board, colors = session.board, outcome_colors(session.board)
    rows = int((rect.height - _HEADING + 0.01) / _ROW)
    if rows < 1:
        return
    canvas.heading("Recent games", rect.left, rect.top + 14)
    if not session.games:
        canvas.text("None yet", rect.left, rect.top + _HEADING + _ROW / 2, 15, theme.MUTED)
    for row, game in enumerate(reversed(session.games[-rows:])):
        y, net = rect.top + _HEADING + (row + 0.5) * _ROW, game.cash - board.rules.stake
        taken = canvas.text(f"{len(session.games) - row:,}", rect.left, y, 14, theme.MUTED)
        x = rect.left + max(22, taken + 6)
        for result in [each for each in game.results if each.mood != "retry"][-_MOST_RESULT_DOTS:]:
            canvas.dot(x + 7, y, 7, colors[result.outcome.name])
            if result.mood == "jackpot":
                canvas.icon("star", x + 7, y, 9, theme.WHITE)
            else:
                _sign(canvas, session.board, result.outcome, x + 7, y, 9)
            x += 17
        words = ", ".join([_toys_text(game.toys)] + [money(board, game.cash)] * bool(game.cash))
        color = theme.MINT if game.toys or net > 0 else theme.CORAL if net else theme.TEXT
        words = words if game.toys else signed(board, net)
        canvas.text(words, rect.right, y, 16, color, "right", bold=True, width=rect.right - x - 4)
