"""The game at one board: input in, time on, and the frame out."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Literal

import pygame
from pygame import FRect

from lightyear.analysis.live.forecast import Forecast
from lightyear.board.model import Board, can_roll
from lightyear.physics.launches import PLAYERS
from lightyear.ui import theme
from lightyear.ui.canvas import Action, Canvas, Command, flip
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.hands import MouseAndKeys
from lightyear.ui.game.panels import dialogs
from lightyear.ui.game.panels.advice import aiming_advice
from lightyear.ui.game.panels.lesson_panel import LessonPanel
from lightyear.ui.game.panels.wallet_panel import draw_wallet_line, draw_wallet_panel
from lightyear.ui.game.state.control import Control
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.game.state.session import Session
from lightyear.ui.game.state.shower import SIZES, Shower
from lightyear.ui.game.table.scene import Scene
from lightyear.ui.window import Screen

CONFIRM = (pygame.K_SPACE, pygame.K_RETURN, pygame.K_KP_ENTER)
SPEEDS = (1, 3, 10, 30)

_LONGEST_FRAME = 0.1
"""After a stall the marble goes on from where it was seen, and does not leap."""

_HURRY, _SLOW_MOTION, _SUSPENSE_SECONDS, _REPLAY_TAIL, _AUTOPLAY_PAUSE = 4, 0.25, 0.22, 0.4, 0.7
_GAP, _WALLET_WIDTH, _LESSON_WIDTH, _BUTTON_ROW, _ADVICE_LINE = 12, 262, 350, 38, 24
_NARROW_STAGE, _BARS_WIDTH = 560, 300
_MOUSE_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
_PROJECTOR_ZOOM = 1.3

_Dialog = Literal["pause", "help", "restart"]


def _by_key(commands: Iterable[Command]) -> dict[int, Action | None]:
    return {pygame.key.key_code(each.keys.lower()): each.action for each in commands if each.keys}


class PlayScreen(Screen):
    # In place of the player that the user chose.
    _own_player = ""

    def __init__(self, board: Board, arcade: Arcade, back: Screen | None, *, is_trial: bool = False) -> None:
        """A game that `is_trial` was opened from the editor, which is then the screen `back`."""
        super().__init__()
        self.arcade, self._back, self._is_trial = arcade, back, is_trial
        self.session = Session(board, self._own_player or arcade.player, arcade.seed, self._landed)
        self.forecast = Forecast(board, arcade.seed, self.session.player, arcade.forecasts)
        self.shower, self.control = Shower(self.session, arcade.showers), Control(board)
        self.scene = Scene(self.session, self.control, self.shower, arcade.sounds)
        self.lesson = LessonPanel(self.session, self.forecast, arcade, self.fire_shower)
        self._hands = MouseAndKeys(self.control)
        # The title screen sets this, since it knows the board's file.
        self.open_editor: Action | None = None
        self.dialog: _Dialog | None = None
        self.shows_hint = self.shows_paths = self.is_autoplaying = self.is_in_suspense = False
        self.speed, self._waited = SPEEDS[0], 0.0
        self._backdrop: tuple[object, pygame.Surface] | None = None
        self._stage = pygame.Rect()

    @property
    def zoom(self) -> float:
        return _PROJECTOR_ZOOM if self.arcade.is_projecting else 1

    @property
    def _may_shoot(self) -> bool:
        return True

    @property
    def _shows_side(self) -> bool:
        return self.arcade.shows_lesson

    @property
    def _bars_replace_wallet(self) -> bool:
        """A projector's type leaves no room for both, and the bars are the lesson."""
        return self.arcade.is_projecting and self.arcade.shows_lesson

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            if action := self._keys().get(event.key):
                action()
            if not self.dialog:
                self._hands.key(event.key, is_down=True)
        elif event.type == pygame.KEYUP:
            self._hands.key(event.key, is_down=False)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._hands.let_go()
        elif event.type in _MOUSE_EVENTS and not self.dialog:
            is_ready = not (self.session.is_rolling or self.scene.is_replaying)
            if event.type == pygame.MOUSEBUTTONDOWN:
                self.scene.replay_time = None
            if self._hands.mouse(event, self.scene.view, self._stage, is_ready=is_ready):
                self.shoot()

    def _keys(self) -> dict[int, Action | None]:
        """Each button's key does what the button does, whether or not the menu is open."""
        keys = _by_key(self._menu() if self.dialog else chain(self._menu(), *self._buttons()))
        keys |= dict.fromkeys((pygame.K_SLASH, pygame.K_QUESTION), keys[pygame.K_F1])
        keys[pygame.K_F11] = self.arcade.toggle_projector
        if self.dialog:
            keys |= dict.fromkeys((pygame.K_ESCAPE, pygame.K_p, *CONFIRM), partial(self._toggle, self.dialog))
            if self.dialog == "restart":  # not Space or Enter, which a player presses all the time
                keys[pygame.K_y] = self._restart
            return keys
        keys[pygame.K_ESCAPE] = self._escape
        return keys | dict.fromkeys(CONFIRM, self._confirm) | self._side_keys()

    def _side_keys(self) -> dict[int, Action | None]:
        return _by_key(self.lesson.tabs() + self.lesson.showers())

    def _menu(self) -> list[Command]:
        sounds = self.arcade.sounds
        lesson = "Hide the lesson" if self.arcade.shows_lesson else "Show the lesson"
        return [
            Command("Resume", partial(self._toggle, "pause"), "P", is_on=True),
            Command("Help", partial(self._toggle, "help"), "F1"),
            Command(lesson, flip(self.arcade, "shows_lesson"), "L"),
            Command("Sound on" if sounds.muted else "Mute", sounds.toggle, "M"),
            Command("Restart", partial(self._toggle, "restart"), "N"),
            *([self._edit_button()] if self.open_editor else []),
            self._exit(),
        ]

    def _edit_button(self) -> Command:
        return Command("Edit this board", self.arcade.unless_hidden(self._edit), "E")

    def _edit(self) -> None:
        assert self.open_editor
        self.leave()
        self.open_editor()

    def _exit(self) -> Command:
        if self._is_trial:
            return Command("Editor", self.leave, "F5")
        return Command("Boards" if self._back else "Quit", self.leave, "B")

    def _buttons(self) -> list[list[Command]]:
        """In rows. The last is for every screen."""
        session, unless_hidden = self.session, self.arcade.unless_hidden
        may_replay = session.flight and not session.is_rolling
        hand = Command(f"Your hand: {session.player}", self._next_player, "Tab")
        hint = Command("Hint", unless_hidden(flip(self, "shows_hint")), "H", is_on=self.shows_hint)
        replay = Command("Replay", self._replay if may_replay else None, "R", is_on=self.scene.is_replaying)
        play_itself = unless_hidden(flip(self, "is_autoplaying"))
        autoplay = Command("Autoplay", play_itself, "O", is_on=self.is_autoplaying)
        speed = Command(f"Speed {self.speed}×", self._next_speed, "S")
        paths = Command("Paths", unless_hidden(self._toggle_paths), "T", is_on=self.shows_paths)
        if can_roll(session.board):
            rows = [[hand], [hint, replay], [autoplay, speed], [self.arcade.answers, paths]]
        else:
            rows = [[autoplay, speed], [self.arcade.answers]]
        if self.open_editor and not self._bars_replace_wallet:
            rows.append([self._edit_button()])
        menu = Command("Menu", partial(self._toggle, "pause"), "P")
        return [*rows, [self._exit() if self._is_trial else self.arcade.projector, menu]]

    def shoot(self) -> None:
        if self._may_shoot and not self.session.is_rolling:
            self.session.shoot(self.control.aim)
            self.control.release()
            self.scene.replay_time = None
            self.lesson.charts_shower &= bool(self.shower.marbles)
            self.scene.launched()

    def fire_shower(self, size: int) -> None:
        self.shower.fire(size)
        self.lesson.charts_shower = True
        self.arcade.sounds.play("launch")

    def leave(self) -> None:
        self.arcade.forecasts.cancel()
        self.shower.clear()
        self._hands.let_go()
        self.dialog = self._backdrop = None
        self.is_autoplaying = False
        if self._is_trial and self.arcade.is_projecting:  # other windows have no way out of it
            self.arcade.toggle_projector()
        self.following = self._back

    def resumed(self) -> "PlayScreen":
        """After `leave`, with the wallet and the lesson as they were. Other boards have had the helpers."""
        arcade, known = self.arcade, self.forecast
        self.session.player = arcade.player
        self.forecast = Forecast(self.session.board, arcade.seed, arcade.player, arcade.forecasts)
        self.forecast.players.update(known.players)
        self.forecast.strategies.update(known.strategies)
        self.lesson.forecast = self.forecast
        return self

    def close_window(self) -> None:
        self.leave()
        if self._back:  # it may have unsaved work to ask about
            self._back.close_window()

    def _confirm(self) -> None:
        if not self.scene.is_replaying:
            self.shoot()
        self.scene.replay_time = None

    def _escape(self) -> None:
        if self.control.grip or self.scene.is_replaying:
            self.control.release()
            self.scene.replay_time = None
        else:
            self._toggle("pause")

    def _toggle(self, dialog: _Dialog) -> None:
        self.dialog = None if self.dialog == dialog else dialog
        self._hands.let_go()

    def _toggle_paths(self) -> None:
        self.shows_paths = not self.shows_paths
        if self.shows_paths and not (self.session.shower_ledger.games or self.shower.marbles):
            self.fire_shower(SIZES[1])

    def _next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def _next_player(self) -> None:
        following = (PLAYERS.index(self.session.player) + 1) % len(PLAYERS)
        self.arcade.player = self.session.player = PLAYERS[following]

    def _restart(self) -> None:
        self.session.restart()
        self.scene.paths.clear()
        self.shower.clear()
        self.dialog = self.scene.replay_time = None

    def _replay(self) -> None:
        self.scene.replay_time = 0.0

    def _landed(self, flight: Flight) -> None:
        self.scene.landed(flight)
        self.arcade.on_landing(flight)

    def update(self, seconds: float) -> None:
        self.forecast.collect()
        if self.arcade.hides_answers:
            self.shows_hint = self.shows_paths = self.is_autoplaying = self.lesson.charts_shower = False
            if self.shower.marbles:
                self.shower.clear()
        if not self.dialog:
            self.pass_time(min(seconds, _LONGEST_FRAME))

    def pass_time(self, seconds: float) -> None:
        session, scene, flight = self.session, self.scene, self.session.flight
        self._hands.advance(seconds)
        scene.advance(seconds, self.speed)
        if flight and scene.replay_time is not None:
            before, scene.replay_time = scene.replay_time, scene.replay_time + seconds * _SLOW_MOTION
            scene.follow(flight, before, scene.replay_time)
            if scene.replay_time > flight.last.time + _REPLAY_TAIL:
                scene.replay_time = None
            return
        pace = self.speed * (_HURRY if session.is_rolling and self._hands.is_hurrying else 1)
        if flight:
            before, was_in_suspense = session.clock, self.is_in_suspense
            self.is_in_suspense = self.speed == 1 and session.nears_big_prize(_SUSPENSE_SECONDS)
            if self.is_in_suspense and not was_in_suspense:
                self.arcade.sounds.play("suspense")
            session.advance(seconds * (_SLOW_MOTION if self.is_in_suspense else pace))
            scene.follow(flight, before, session.clock)
        if self.is_autoplaying and not session.is_rolling:
            self._autoplay(seconds * pace)

    @property
    def _knows_its_aim(self) -> bool:
        session = self.session
        return not can_roll(session.board) or session.player in ("casual", *self.forecast.players)

    def _autoplay(self, seconds: float) -> None:
        if aim := self.forecast.best_aim(self.session.player, self.session.state):
            self.control.set(aim)
        self._waited += seconds
        if self._knows_its_aim and self._waited >= _AUTOPLAY_PAUSE:
            self._waited = 0.0
            self.shoot()

    def draw(self, canvas: Canvas) -> None:
        session, whole = self.session, canvas.area.inflate(-2 * _GAP, -2 * _GAP)
        wallet = whole.move_to(width=_BARS_WIDTH if self._bars_replace_wallet else _WALLET_WIDTH)
        side = FRect(whole.right - _LESSON_WIDTH, whole.top, _LESSON_WIDTH, whole.height)
        right = side.left - _GAP if self._shows_side else whole.right
        stage = FRect(wallet.right + _GAP, whole.top - 6, right - wallet.right - _GAP, whole.height + 12)
        self._stage = canvas.place(stage.inflate(0, _GAP))
        lines = 2 if stage.width < _NARROW_STAGE else 1
        advice = stage.move_to(height=_ADVICE_LINE * lines, bottom=stage.bottom)
        stage.height -= advice.height + 2
        self._draw_backdrop(canvas, stage, [wallet, side][: 1 + self._shows_side])
        hint = self.forecast.best_aim(session.player, session.state) if self.shows_hint else None
        is_watching = self.lesson.charts_shower or self.is_autoplaying or not self._may_shoot
        canvas.surface.set_clip(self._stage.inflate(canvas.pixels(2 * _GAP), 0))
        self._draw_table(canvas)
        if self.shows_paths:
            self.scene.paths.draw(canvas.surface, self.scene.view.projection)
        # Counts would clutter the board of a player who is aiming.
        counts, piles = self._shows_side and is_watching, not self.arcade.hides_answers
        self.scene.draw(canvas, hint, counts=counts, piles=piles, aims=self._may_shoot)
        canvas.surface.set_clip(None)
        canvas.paragraphs([self._advice()], advice, 17, align="center")
        inside, rows = wallet.inflate(-32, -24), self._buttons()
        inside.height -= _BUTTON_ROW * len(rows)
        self._draw_wallet(canvas, inside)
        for row, buttons in enumerate(rows):
            # Each has room in step with its words.
            x, shares = inside.left - 6, [len(each.label + each.keys) + 6 for each in buttons]
            for command, share in zip(buttons, shares, strict=True):
                width = (inside.width + 18) * share / sum(shares)
                place = FRect(x, inside.bottom + 6 + row * _BUTTON_ROW, width - 6, _BUTTON_ROW - 5)
                canvas.button(place, command)
                x += width
        if self._shows_side:
            self._draw_side(canvas, side.inflate(-32, -24))
        if self.dialog == "help":
            dialogs.draw_help(canvas, session, self.control, partial(self._toggle, "help"))
        elif self.dialog == "pause":
            dialogs.draw_menu(canvas, stage, self._menu())
        elif self.dialog == "restart":
            dialogs.draw_restart(canvas, stage, session, self._restart, partial(self._toggle, "restart"))

    def _draw_table(self, canvas: Canvas) -> None:
        """What lies on the table, under all that moves."""

    def _draw_wallet(self, canvas: Canvas, rect: FRect) -> None:
        if self._bars_replace_wallet:
            draw_wallet_line(canvas, rect, self.session)
            below = FRect(rect.left, rect.top + 44, rect.width, rect.height - 44)
            self.lesson.draw_chances(canvas, below)
        else:
            draw_wallet_panel(canvas, rect, self.session)

    def _draw_side(self, canvas: Canvas, rect: FRect) -> None:
        self.lesson.draw(canvas, rect)

    def _draw_backdrop(self, canvas: Canvas, stage: FRect, panels: list[FRect]) -> None:
        size = canvas.surface.get_size()
        if self._backdrop is None or self._backdrop[0] != (size, self.zoom, len(panels)):
            still = Canvas(theme.sky(*size).copy(), zoom=self.zoom)
            self.scene.paint(still, stage)
            for panel in panels:
                still.panel(panel, alpha=225)
            self._backdrop = (size, self.zoom, len(panels)), still.surface
        canvas.surface.blit(self._backdrop[1], (0, 0))

    def _advice(self) -> str:
        session = self.session
        if self.scene.is_replaying:
            return "Slow-motion replay"
        if self.shower.failure:
            return f"The shower failed. {self.shower.failure}"
        if self.is_autoplaying and not self._knows_its_aim:
            return self.forecast.failure or "Finding the best aim…"
        if session.is_rolling:
            return "Hold Space or the mouse to hurry" * (session.clock > 2 and not self.is_autoplaying)
        if self.lesson.charts_shower and self._shows_side and not (self.control.grip or self.shows_hint):
            return self.scene.counts.legend(session)
        return aiming_advice(session, self.control, self.forecast if self.shows_hint else None)
