"""The prize that is written on a slot, in the game and in the editor."""

from pygame import Surface

from lightyear.board.model import Board, Outcome, Point
from lightyear.report.wording.prizes import played_sequel, worth_text
from lightyear.ui import theme
from lightyear.ui.canvas import lettering
from lightyear.ui.icons import icon


def _lines(board: Board, outcome: Outcome) -> list[str]:
    """A line, or two where words would not fit across a slot. Points need no unit there."""
    text = worth_text(board, outcome, for_players=True, bare_points=True)
    spaces = [index for index, letter in enumerate(text) if letter == " "]
    if not spaces or (outcome.multiply == 1 and not outcome.label):
        return [text]
    cut = min(spaces, key=lambda index: abs(2 * index + 1 - len(text)))
    return [text[:cut], text[cut + 1 :]]


def draw_slot_words(
    target: Surface, board: Board, outcome: Outcome, middle: Point, across: float, unit: float
) -> None:
    """The slot's room is `across` pixels wide, about the pixel `middle`. `unit` is a design unit's pixels."""
    lines, has_sign = _lines(board, outcome), bool(played_sequel(board, outcome).tag)
    letters, rows = max(map(len, lines)), len(lines) + has_sign
    # A small slot's prize may stand a little over its rim, rather than be too small to read.
    wanted = min(24 * unit, across * min((0.5, 0.42, 0.28)[rows - 1], 1.7 / letters))
    size = round(min(max(wanted, 12 * unit), across * 2.3 / max(letters, 3)))
    if size < 7:
        return
    for row, line in enumerate(lines):
        text, halo = (lettering(line, size, color, True) for color in (theme.WHITE, theme.NIGHT))
        where = text.get_rect(center=middle)
        where.y += round(size * (row - (len(lines) - 1) / 2 - 0.33 * has_sign))
        target.fblits([(halo, where.move(*shift)) for shift in ((-1, 0), (1, 0), (0, -1), (0, 1))])
        target.blit(text, where)
    if has_sign:
        sign = icon(outcome.then, round(size * 0.75), theme.WHITE)
        target.blit(sign, sign.get_rect(midtop=(where.centerx, where.bottom - size * 0.14)))
