"""The house's profit, game by game, against what was expected."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from pygame import FRect, Vector2

from lightyear.analysis.rounding import total_text
from lightyear.board.model import Board
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas
from lightyear.ui.painting import stroke
from lightyear.ui.theme import Color

_MOST_POINTS = 150
_GRID = theme.mix(theme.NIGHT, theme.LINE, 0.45)


class Expectation(NamedTuple):
    """A straight line. Its dash and gap, in design units, tell it from the others without colour."""

    name: str
    color: Color
    dashes: tuple[float, float]
    per_game: float


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= least)


def _dashed(canvas: Canvas, each: Expectation, start: Vector2, end: Vector2) -> None:
    dash, gap = (length * canvas.scale for length in each.dashes)
    for along in range(0, int(start.distance_to(end)), round(dash + gap)):
        ends = [start.move_towards(end, along), start.move_towards(end, along + dash)]
        stroke(canvas.surface, each.color, ends, 2 * canvas.scale)


def draw_chart(
    canvas: Canvas, rect: FRect, board: Board, profits: Sequence[Decimal], expectations: list[Expectation]
) -> None:
    canvas.panel(rect, theme.NIGHT, radius=10)
    title = "The house's profit: it goes up when players lose"
    canvas.text(title, rect.left + 10, rect.top + 15, 14, bold=True, width=rect.width - 20)
    x, y = rect.left + 10, rect.top + 35
    for each in (Expectation("So far", theme.GOLD, (20, 1), 0), *expectations):
        _dashed(canvas, each, Vector2(x, y) * canvas.scale, Vector2(x + 16, y) * canvas.scale)
        x += 27 + canvas.text(each.name, x + 20, y, 13, each.color)
    games = len(profits) - 1
    across = int(_round_step(max(games, 8) / 4))
    span = across * math.ceil(max(games, 8) / across)
    points = [(game, float(profits[game])) for game in (*range(0, games, games // _MOST_POINTS + 1), games)]
    heights = [profit for _, profit in points] + [each.per_game * span for each in expectations]
    reach = max(max(heights) - min(heights), float(board.rules.stake))
    step = _round_step(reach / (4 if rect.height > 190 else 2))
    lowest = min(heights) / step
    highest = max(math.ceil(max(heights) / step), math.ceil(lowest) + 1)
    plot = FRect(rect.left + 66, rect.top + 56, rect.width - 86, rect.height - 94)

    def spot(game: float, profit: float) -> Vector2:
        share = (profit / step - lowest) / (highest - lowest)
        return Vector2(plot.left + plot.width * game / span, plot.bottom - plot.height * share)

    for level in range(math.ceil(lowest), highest + 1):
        y = spot(0, level * step).y
        canvas.bar(FRect(plot.left, y - 0.6, plot.width, 1.2), _GRID if level else theme.MUTED)
        canvas.text(total_text(board, level * step), plot.left - 6, y, 13, theme.MUTED, "right", width=56)
    canvas.bar(FRect(plot.left - 1, plot.top, 1.2, plot.height), theme.MUTED)
    for game in range(0, span + 1, across):
        canvas.text(f"{game:,}", spot(game, 0).x, plot.bottom + 13, 13, theme.MUTED, "center", width=38)
    canvas.text("games played", plot.centerx, plot.bottom + 28, 12, theme.MUTED, "center")
    for each in expectations:
        _dashed(canvas, each, spot(0, 0) * canvas.scale, spot(span, each.per_game * span) * canvas.scale)
    stroke(canvas.surface, theme.GOLD, [spot(*point) * canvas.scale for point in points], 2.8 * canvas.scale)
    end = spot(*points[-1])
    canvas.dot(end.x, end.y, 4.5, theme.GOLD)
