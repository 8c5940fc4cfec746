"""The right panel: the house edge three ways, the chart, the showers, and each outcome's chance."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from pygame import FRect

from lightyear.analysis.live.forecast import Forecast
from lightyear.analysis.results import Odds, Simulation
from lightyear.analysis.rounding import counted, margin_of, money, percent, share_margin
from lightyear.board.model import Board, can_roll
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.outcomes import outcome_colors, possible_outcomes, title_of
from lightyear.ui.game.panels.chart import Expectation, draw_chart
from lightyear.ui.game.state.session import Session
from lightyear.ui.game.state.shower import SIZES
from lightyear.ui.game.table.counts import FEWEST_MARBLES

_AREA, _MARBLE, _SEEN, _AIMED = theme.TEXT, theme.ICE, theme.GOLD, theme.MINT
_SHOWER_HEIGHT, _LEAST_CHART, _CHANCE_ROW, _LEAST_CHANCE_ROWS = 62, 178, 41, 4
_CHANCES_HEADING, _TALLEST_CHANCE_ROW = 48, 54
_TOY_BATCH = 10
"""Where prizes are toys, the player's games are charted so many at a time: one would give away a cost."""


def _margin(odds: Odds) -> float | None:
    return margin_of(odds.house_edge_interval) if isinstance(odds, Simulation) else None


def cost_words(board: Board, odds: Odds | None, who: str) -> str:
    """What the edge costs, in money."""
    if not odds or odds.house_edge is None:
        return ""
    stake, margin = float(board.rules.stake), (_margin(odds) or 0)
    game = f"each {money(board, board.rules.stake)} game"
    if abs(odds.house_edge) <= max(margin, 1e-9):
        return f"In the long run, {who} about breaks even."
    amount = money(board, abs(odds.house_edge) * stake, margin * stake)
    return f"In the long run, {who} {'loses' if odds.house_edge > 0 else 'gains'} about {amount} on {game}."


def expectations(session: Session, forecast: Forecast, *, aimed: bool) -> list[Expectation]:
    own = forecast.players.get(session.player) if aimed and session.player != "casual" else None
    return [
        Expectation(name, color, dashes, odds.house_edge * float(session.board.rules.stake))
        for name, color, dashes, odds in (
            ("By area", _AREA, (1.5, 5), forecast.area),
            ("By marble", _MARBLE, (7, 5), forecast.players.get("casual")),
            ("Best aim", _AIMED, (16, 6), own),
        )
        if odds and odds.house_edge is not None
    ]


@dataclass
class LessonPanel:
    session: Session
    forecast: Forecast
    arcade: Arcade
    fire_shower: Callable[[int], None]
    charts_shower: bool = False

    def tabs(self) -> list[Command]:
        """Whose games to chart. The key is that of the one that is not chosen."""
        tabs = []
        for label, charts_shower in (("Your games", False), ("Showers", True)):
            show = self.arcade.unless_hidden(partial(setattr, self, "charts_shower", charts_shower))
            is_on = bool(show) and self.charts_shower == charts_shower
            tabs.append(Command(label, show, "G" if show and not is_on else "", is_on=is_on))
        return tabs

    def showers(self) -> list[Command]:
        return [
            Command(f"{size:,}", self.arcade.unless_hidden(partial(self.fire_shower, size)), str(key))
            for key, size in enumerate(SIZES, 1)
        ]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        session, board = self.session, self.session.board
        profits = (session.shower_ledger if self.charts_shower else session.ledger).profits
        is_batched = session.has_toys and not self.charts_shower
        if is_batched:
            profits = profits[: (len(profits) - 1) // _TOY_BATCH * _TOY_BATCH + 1]
        y = self._draw_edges(canvas, rect, profits, is_batched)
        canvas.button_strip(rect.move_to(top=y + 2, height=28), *self.tabs(), style="raised", gap=8)
        y += 36
        spare, outcomes = rect.bottom - y - _SHOWER_HEIGHT, len(possible_outcomes(board))
        rows = min(outcomes, int((spare - _LEAST_CHART - _CHANCES_HEADING) / _CHANCE_ROW))
        # On a projector the bars have the wallet's place.
        has_bars = rows >= min(outcomes, _LEAST_CHANCE_ROWS) and not self.arcade.is_projecting
        chances = _CHANCES_HEADING + rows * _CHANCE_ROW if has_bars else 0
        plot = FRect(rect.left - 6, y, rect.width + 12, min(spare - chances, 420))
        if self.arcade.hides_answers:
            canvas.panel(plot, theme.NIGHT, radius=10)
            canvas.text("Guess first!", plot.centerx, plot.centery - 56, 30, theme.GOLD, "center", bold=True)
            stake = money(board, board.rules.stake)
            questions = ["Which slot will catch the most?", f"How much of each {stake} will the house keep?"]
            room = FRect(rect.left + 20, plot.centery - 24, rect.width - 40, 100)
            canvas.paragraphs(questions, room, 18, align="center")
        else:
            lines = expectations(session, self.forecast, aimed=not self.charts_shower)
            draw_chart(canvas, plot, board, profits, lines)
        what = "marbles" if can_roll(board) else "darts"
        canvas.heading(f"A free shower of random {what}", rect.left, plot.bottom + 16)
        row = rect.move_to(top=plot.bottom + 29, height=33)
        canvas.button_strip(row, *self.showers(), size=17, style="raised", gap=8)
        if chances:
            below = FRect(rect.left, plot.bottom + _SHOWER_HEIGHT, rect.width, chances)
            self.draw_chances(canvas, below)

    def _draw_edges(self, canvas: Canvas, rect: FRect, profits: list[Decimal], is_batched: bool) -> float:
        """Returns its end."""
        board, forecast, is_hidden = self.session.board, self.forecast, self.arcade.hides_answers
        marble, games = forecast.players.get("casual"), len(profits) - 1
        canvas.heading("House edge: what it keeps of the stakes", rect.left, rect.top + 10)
        margin = _margin(marble) if marble else None
        note = "failed" if forecast.failure else "working…" if can_roll(board) else "no marble"
        if marble:
            note = "random" + (f", ±{percent(margin, margin)}" if margin else "")
        so_far = float(profits[-1] / (games * board.rules.stake)) if games else None
        played = f"from game {_TOY_BATCH}" if is_batched and not games else counted(games, "game")
        by_marble = percent(marble.house_edge if marble else None, max(margin or 0, 0.02))
        figures = (
            ("By area", _AREA, percent(forecast.area.house_edge, 0.005), "calculated"),
            ("By marble", _MARBLE, by_marble, note),
            ("So far", _SEEN, percent(so_far, 0.02), played),
        )
        third = rect.width / 3
        for index, (name, color, figure, under) in enumerate(figures):
            x = rect.left + (index + 0.5) * third
            figure, under = ("?", "") if is_hidden else (figure, under)
            canvas.text(name, x, rect.top + 36, 16, color, "center", bold=True)
            canvas.text(figure, x, rect.top + 67, 38, color, "center", bold=True, width=third - 8)
            canvas.text(under, x, rect.top + 97, 13, theme.MUTED, "center", width=third - 4)
        words = "By area: as if each shot were a dart thrown blind."
        canvas.text(words, rect.left, rect.top + 122, 15, theme.MUTED, width=rect.width)
        odds, who = (marble, "a random player") if can_roll(board) else (forecast.area, "a player")
        meaning = "By marble: marbles are shot at random, and roll where they will."
        words = cost_words(board, odds, who) if not is_hidden else meaning if can_roll(board) else ""
        canvas.paragraphs([words], FRect(rect.left, rect.top + 134, rect.width, 43), 15)
        return rect.top + 180

    def draw_chances(self, canvas: Canvas, rect: FRect) -> None:
        session, forecast, is_hidden = self.session, self.forecast, self.arcade.hides_answers
        board, marble, total = session.board, forecast.players.get("casual"), session.seen.total()
        outcomes, by_area = possible_outcomes(board), forecast.area.probabilities
        room = round(rect.height) - _CHANCES_HEADING
        rows = min(len(outcomes), room // _CHANCE_ROW)
        height = min(room / rows, _TALLEST_CHANCE_ROW)
        # Which are likeliest is an answer too.
        kept = sorted(outcomes, key=lambda outcome: 0 if is_hidden else -by_area[outcome.name])[:rows]
        part = f", {rows} of {len(outcomes)}" if rows < len(outcomes) else ""
        what = "shot that counts" if can_roll(board) and board.rules.stuck == "again" else "shot"
        canvas.heading(f"Chance per {what}{part}", rect.left, rect.top + 20)
        x, rolled = rect.left, [(_MARBLE, "By marble")] if can_roll(board) else []
        for color, words in ((_AREA, "By area"), *rolled, (_SEEN, f"{total:,} seen")):
            canvas.bar(FRect(x, rect.top + 36, 12, 8), color)
            x += 25 + canvas.text(words, x + 16, rect.top + 40, 14, color)
        shots = marble.counted_shots if marble else 0
        simulated = marble.probabilities if marble and shots else {}
        # The first marble would be a bar of 100%, and dwarf the two that are compared.
        seen = {name: session.seen[name] / total for name in by_area} if total >= FEWEST_MARBLES else {}
        longest = max([*by_area.values(), *simulated.values(), *seen.values()])
        step = height / 3 - 1.5
        for row, outcome in enumerate(each for each in outcomes if each in kept):
            y, name = rect.top + 52 + (row + 0.5) * height, outcome.name
            if not row % 2:
                stripe = FRect(rect.left - 6, y - height / 2, rect.width + 12, height)
                canvas.panel(stripe, theme.NIGHT, alpha=150, radius=6)
            canvas.dot(rect.left + 6, y, 6, outcome_colors(board)[name])
            canvas.text(title_of(board, outcome), rect.left + 17, y, 16, width=80)
            if is_hidden:
                canvas.text("?", rect.left + 102, y, 22, theme.MUTED, bold=True)
                continue
            margin = share_margin(simulated[name], shots, least=0.005) if shots else 0
            bars = [
                (_AREA, by_area[name], 0.005),
                *[(_MARBLE, simulated.get(name), margin)] * can_roll(board),
                (_SEEN, seen.get(name), 0.005),
            ]
            for line, (color, chance, margin) in enumerate(bars):
                middle = y + (line - (len(bars) - 1) / 2) * step
                length = (chance or 0) / longest * (rect.width - 150)
                canvas.bar(FRect(rect.left + 102, middle - step * 0.36, max(length, 1), step * 0.72), color)
                canvas.text(percent(chance, margin), rect.left + 107 + length, middle, min(step, 15), color)
