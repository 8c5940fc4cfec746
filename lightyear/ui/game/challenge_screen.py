"""One challenge of the ladder: the game, with the task and its result in place of the lesson."""

from decimal import Decimal
from functools import partial

import pygame
from pygame import FRect

from lightyear.analysis.rounding import counted, money, percent
from lightyear.board.loading import shipped_board
from lightyear.ui import theme
from lightyear.ui.canvas import Action, Canvas, Command
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.panels.chart import draw_chart
from lightyear.ui.game.panels.lesson_panel import cost_words, expectations
from lightyear.ui.game.panels.wallet_panel import draw_prizes_alone, signed
from lightyear.ui.game.play_screen import PlayScreen
from lightyear.ui.game.state import challenges
from lightyear.ui.game.state.challenges import LADDER, Challenge
from lightyear.ui.game.state.progress import Scoreboard
from lightyear.ui.window import Screen


def score_words(challenge: Challenge, score: float) -> str:
    if challenge.task == "line":
        return counted(int(score), "shot")
    if challenge.task == "guess":
        return f"{score:.0f} points"
    return f"{'+' if score > 0 else '-' * (score < 0)}${abs(score):,.0f}"


def draw_stars(canvas: Canvas, x: float, y: float, size: float, stars: int) -> None:
    for star in range(3):
        canvas.icon("star", x + (star - 1) * 1.1 * size, y, size, theme.GOLD if star < stars else theme.LINE)


class ChallengeScreen(PlayScreen):
    def __init__(self, challenge: Challenge, arcade: Arcade, back: Screen, progress: Scoreboard) -> None:
        self.challenge, self._progress, self._own_player = challenge, progress, challenge.player
        self._screen_for = partial(ChallengeScreen, arcade=arcade, back=back, progress=progress)
        super().__init__(shipped_board(challenge.board), arcade, back)
        self.session.seed += arcade.attempts  # or every try would have the same luck
        arcade.attempts += 1
        if challenge.task == "line":  # well away from the answer
            self.control.steer(-0.8, 0.8)
        self._is_watched = challenge.task in ("guess", "night")
        # The slot that is guessed, or the index of the price.
        stake = self.session.board.rules.stake
        self.choice = 4 if challenge.task == "guess" else challenges.PRICES.index(stake)
        self._crowd: list[str] = []
        self.is_started, self.is_over, self._is_best = not self._is_watched, False, False
        self.score: float | None = None

    @property
    def _may_shoot(self) -> bool:
        return not (self._is_watched or self.is_over)

    @property
    def _shows_side(self) -> bool:
        return True

    @property
    def _bars_replace_wallet(self) -> bool:
        return False

    @property
    def _price(self) -> Decimal:
        return challenges.PRICES[self.choice]

    @property
    def _can_start(self) -> bool:
        return self.challenge.task == "guess" or all(map(self.forecast.players.get, challenges.CROWD))

    def _menu(self) -> list[Command]:
        resume, help_, _lesson, sound, _restart, leave = super()._menu()
        return [resume, help_, sound, leave]

    def _buttons(self) -> list[list[Command]]:
        _, (hint, replay), (_, speed), *_, last = super()._buttons()
        if self.challenge.task == "line" and self.session.shots_fired < challenges.SHOTS_BEFORE_HINT:
            hint = hint._replace(action=None)
        return [[speed] if self._is_watched else [hint, replay], last]

    def _side_keys(self) -> dict[int, Action | None]:
        keys: dict[int, Action | None] = {pygame.K_t: partial(self._open, self.challenge)}
        if self.is_over:  # not Space, which the player has been pressing
            keys |= dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER), self._go_on)
        elif not self.is_started:
            keys |= {pygame.K_LEFT: partial(self._step, -1), pygame.K_RIGHT: partial(self._step, 1)}
        return keys

    def _confirm(self) -> None:
        if self.is_started:
            super()._confirm()
        elif self._can_start:
            self._start()

    def _step(self, step: int) -> None:
        choices = range(len(challenges.PRICES))
        if self.challenge.task == "guess":
            choices = range(1, len(self.session.board.slot_outcomes) + 1)
        if self.choice + step in choices:
            self.choice += step

    def _start(self) -> None:
        session, forecast, self.is_started = self.session, self.forecast, True
        if self.challenge.task == "guess":
            self.fire_shower(challenges.GUESSED_MARBLES)
            return
        payouts = {player: odds.expected_payout or 0 for player, odds in forecast.players.items() if odds}
        self._crowd = challenges.who_plays(self._price, payouts, session.seed)
        session.shower_ledger.rules = session.board.rules.model_copy(update={"stake": self._price})
        self.shower.admit([forecast.strategies[player] for player in self._crowd])

    def _open(self, challenge: Challenge) -> None:
        self.leave()
        self.following = self._screen_for(challenge)

    def _go_on(self) -> None:
        if self.challenge is LADDER[-1]:
            self.leave()
        else:
            self._open(LADDER[LADDER.index(self.challenge) + 1])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.is_started and not self.is_over:
            self._judge()

    def _judge(self) -> None:
        session, task, counts = self.session, self.challenge.task, self.session.in_slots
        if task == "line" and session.seen["jackpot"] >= challenges.JACKPOTS:
            self._finish(session.seen.total())
        elif task == "line" and session.seen.total() >= challenges.MOST_SHOTS:
            self._finish(None)
        elif task == "games" and session.ledger.games >= challenges.GAMES:
            self._finish(-float(session.ledger.profits[-1]))
        elif task == "guess" and counts.total() >= challenges.GUESSED_MARBLES:
            self._finish(100 * counts[self.choice] // max(count for slot, count in counts.items() if slot))
        elif task == "night" and session.shower_ledger.games >= len(self._crowd):
            self._finish(float(session.shower_ledger.profits[-1]))

    def _finish(self, score: float | None) -> None:
        self.is_over, self.score = True, score
        self._is_best = score is not None and self._progress.record(self.challenge, score)
        if score and score > 0:  # a loss may earn a star, but no fanfare
            self.arcade.sounds.play("jackpot")
            confetti = 60 * self.challenge.stars(score)
            self.scene.effects.burst(self.session.board.table.at, None, confetti, 620, 2.8)

    def _advice(self) -> str:
        if self.shower.failure or not (self._is_watched or self.is_over):
            return super()._advice()
        if self.is_started:
            return self.scene.counts.legend(self.session)
        what = "Click a slot" if self.challenge.task == "guess" else "Set the price"
        return f"{what}, or use the arrow keys and Space"

    def _draw_wallet(self, canvas: Canvas, rect: FRect) -> None:
        if self._is_watched:
            draw_prizes_alone(canvas, rect, self.session)
        else:
            super()._draw_wallet(canvas, rect)

    def _draw_table(self, canvas: Canvas) -> None:
        if self.challenge.task != "guess":
            return
        for slot in range(1, len(self.session.board.slot_outcomes) + 1):
            box = FRect([side / canvas.scale for side in self.scene.view.slot_box(slot)])
            if not self.is_started:
                canvas.hotspot(f"slot {slot}", box.inflate(-6, 60), partial(setattr, self, "choice", slot))
            if slot == self.choice:
                canvas.panel(box, theme.GOLD, theme.WHITE, alpha=70, radius=12)
                canvas.icon("star", box.centerx, box.top - 4, 30, theme.GOLD)

    def _standing(self) -> tuple[str, str]:
        """A large figure, and the words under it."""
        session, board, task = self.session, self.session.board, self.challenge.task
        if task == "line":
            shots = f"{session.seen.total()} of {challenges.MOST_SHOTS} shots used"
            return f"{session.seen['jackpot']} of {challenges.JACKPOTS}", shots
        if task == "games":
            played = f"after {session.ledger.games} of {challenges.GAMES} games"
            return signed(board, 0 - session.ledger.profits[-1]), played
        if task == "guess":
            most = max((count for slot, count in session.in_slots.items() if slot), default=0)
            counts = f"took {session.in_slots[self.choice]}, and the busiest {most}"
            return f"Slot {self.choice}", counts if self.is_started else "is your guess"
        if not self.is_started:
            return money(board, self._price), "a game"
        games = f"{session.shower_ledger.games} of {len(self._crowd)} games at {money(board, self._price)}"
        return signed(board, session.shower_ledger.profits[-1]), games

    def _findings(self) -> list[str]:
        """The figures behind the idea."""
        session, board, forecast = self.session, self.session.board, self.forecast
        if self.challenge.task == "line":
            by_area = percent(forecast.area.probabilities["jackpot"], 0.005)
            return [
                f"By area it takes {by_area} of the shots.",
                f"It took {session.seen['jackpot']} of your {session.seen.total()}.",
            ]
        if self.challenge.task == "games":
            return [cost_words(board, forecast.players.get(session.player), "this hand's best aim")]
        return []

    def _draw_side(self, canvas: Canvas, rect: FRect) -> None:
        challenge = self.challenge
        canvas.heading(f"Challenge {LADDER.index(challenge) + 1} of {len(LADDER)}", rect.left, rect.top + 10)
        canvas.text(challenge.title, rect.left, rect.top + 38, 26, theme.GOLD, bold=True, width=rect.width)
        words = [challenge.idea, *self._findings()] if self.is_over else [challenge.brief]
        y = canvas.paragraphs(words, FRect(rect.left, rect.top + 60, rect.width, 150), 17) + 40
        figure, under = self._standing()
        canvas.text(figure, rect.centerx, y, 48, theme.TEXT, "center", bold=True, width=rect.width - 120)
        canvas.text(under, rect.centerx, y + 40, 17, theme.MUTED, "center", width=rect.width)
        if not self.is_started:
            for label, x, step in (("‹", rect.left, -1), ("›", rect.right - 52, 1)):
                canvas.button(FRect(x, y - 26, 52, 52), Command(label, partial(self._step, step)), 30)
        y = self._draw_marks(canvas, rect.move_to(top=y + 60))
        room = FRect(rect.left, y, rect.width, rect.bottom - 54 - y)
        if note := self._progress.note or self.forecast.failure:
            canvas.paragraphs([note], room, 15, theme.CORAL)
        elif challenge.task == "night":
            self._draw_crowd(canvas, room)
        elif challenge.task == "games" and room.height > 170:
            plot = FRect(room.left - 6, room.top, room.width + 12, min(room.height, 280))
            lines = expectations(self.session, self.forecast, aimed=True)
            draw_chart(canvas, plot, self.session.board, self.session.ledger.profits, lines)
        again = Command("Try again", partial(self._open, challenge), "T")
        if self.is_over:
            onward = "Finish" if challenge is LADDER[-1] else "Next"
            canvas.button_row(rect, again, Command(onward, self._go_on, "Enter", is_on=True))
        elif self.is_started:
            canvas.button_row(rect, again)
        elif self._can_start:
            start = "Watch" if challenge.task == "guess" else "Open the stall"
            canvas.button_row(rect, Command(start, self._start, "Space", is_on=True))
        else:
            canvas.text("The crowd is on its way…", rect.centerx, rect.bottom - 22, 17, theme.MUTED, "center")

    def _draw_marks(self, canvas: Canvas, rect: FRect) -> float:
        """What the stars take, or at the end those that were won. Returns its end."""
        challenge, best = self.challenge, self._progress.best.get(self.challenge.key)
        if self.is_over:
            draw_stars(canvas, rect.centerx, rect.top + 26, 50, challenge.stars(self.score))
        for index, mark in enumerate(() if self.is_over else challenge.marks):
            x = rect.left + (index + 0.5) * rect.width / 3
            draw_stars(canvas, x, rect.top + 16, 18, index + 1)
            words = {challenges.ANY_SCORE: "finish", 1: "ahead"}.get(mark) or score_words(challenge, mark)
            canvas.text(words, x, rect.top + 40, 15, theme.MUTED, "center", width=rect.width / 3 - 6)
        if best is not None:
            words = "A new best!" if self._is_best else f"Your best: {score_words(challenge, best)}"
            canvas.text(words, rect.centerx, rect.top + 68, 17, theme.MINT, "center", bold=True)
        return rect.top + 88

    def _draw_crowd(self, canvas: Canvas, rect: FRect) -> None:
        board, profits = self.session.board, self.session.shower_ledger.profits
        canvas.heading("The crowd", rect.left, rect.top + 8)
        title, width = ("You made", 72) if self.is_started else ("Payout a game", 104)
        canvas.heading(title, rect.right - width, rect.top + 8)
        for row, (player, count) in enumerate(challenges.CROWD.items()):
            y, odds = rect.top + 32 + 23 * row, self.forecast.players.get(player)
            games = [game for game in range(len(profits) - 1) if self._crowd[game] == player]
            made = sum((profits[game + 1] - profits[game] for game in games), Decimal(0))
            who, words, color = f"{count} {player}", "working…", theme.TEXT
            if self.is_started:
                who, words = f"{player}, {counted(len(games), 'game')}", signed(board, made)
                color = theme.CORAL if made < 0 else theme.MINT
            elif odds and odds.expected_payout is not None:
                words = f"about {money(board, round(odds.expected_payout, -1), 10)}"
            canvas.text(who, rect.left, y, 17, theme.MUTED)
            canvas.text(words, rect.right, y, 17, color, "right", bold=True)
        if rect.height > 290 and self.is_started:
            plot = FRect(rect.left - 6, rect.top + 122, rect.width + 12, min(rect.height - 122, 260))
            draw_chart(canvas, plot, board, profits, [])
