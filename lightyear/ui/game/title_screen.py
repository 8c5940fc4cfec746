"""The title screen: a picture of each board, and the ladder of challenges."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect

from lightyear.analysis.rounding import counted, money
from lightyear.board.changing import launchers
from lightyear.board.geometry.layout import lay_out
from lightyear.board.loading import BoardFile, open_board
from lightyear.board.model import Board, can_roll
from lightyear.files.errors import InputError
from lightyear.report.wording.sentences import credited
from lightyear.ui import theme
from lightyear.ui.canvas import Action, Canvas, Command
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.challenge_screen import ChallengeScreen, draw_stars, score_words
from lightyear.ui.game.play_screen import CONFIRM, PlayScreen
from lightyear.ui.game.state.challenges import LADDER, Challenge
from lightyear.ui.game.state.control import kind_of
from lightyear.ui.game.state.progress import Scoreboard
from lightyear.ui.game.state.recent import recent_boards, remember
from lightyear.ui.game.table.art import draw_table, slant_of
from lightyear.ui.projection import fit
from lightyear.ui.window import ARROWS, Screen

_GAP, _CARDS_HEIGHT = 12, 508

OpenEditor = Callable[[str | None, Arcade, Callable[[], "TitleScreen"]], Screen]
"""From a board's file or name, or None for a new one, and the way back. It may raise InputError."""


class _Card(NamedTuple):
    """It shows a board, or a challenge, or else a sign."""

    title: str
    action: Action
    shows: Board | Challenge | str
    note: str = ""


class TitleScreen(Screen):
    def __init__(
        self,
        boards: Mapping[str, Board],
        arcade: Arcade,
        readings: Mapping[str, Board] | None = None,
        editor: OpenEditor | None = None,
        *,
        is_fixed: bool = False,
    ) -> None:
        """Boards go by source. `readings` are behind one card. One that `is_fixed` has only `boards`."""
        super().__init__()
        self._boards, self._readings, self._arcade, self._editor = boards, readings or {}, arcade, editor
        self._progress = None if is_fixed else Scoreboard()
        self.recent: dict[str, BoardFile] = {}
        self.chosen, self._shows_readings, self._trouble = 0, False, ""
        self._games: dict[Board, PlayScreen] = {}
        self._pictures: dict[tuple[Board, tuple[int, int]], pygame.Surface] = {}
        self._places: list[FRect] = []
        self._may_paint = True

    def refreshed(self, first: Path | None = None) -> "TitleScreen":
        """With the recent boards as they now are on disk, and `first` as the newest."""
        if first:
            remember(first)
        self.recent, self.chosen, self._shows_readings = {}, 0, False
        for source in [str(first.resolve()), *recent_boards()] if first else recent_boards():
            with suppress(InputError):
                self.recent[source] = open_board(source)
        return self

    def _board_card(self, source: str, board: Board, note: str) -> _Card:
        return _Card(credited(board), partial(self._play, source, board), board, note)

    def _cards(self) -> list[_Card]:
        cards = []
        for source, file in () if self._shows_readings else self.recent.items():
            name = Path(source).name
            if file.board and not file.errors:
                cards.append(self._board_card(source, file.board, f"Recent · {name}"))
            else:
                cards.append(_Card(name, partial(self._edit, source), "!", "Mend it in the editor"))
        for source, board in (self._readings if self._shows_readings else self._boards).items():
            price = f"{money(board, board.rules.stake)} for {counted(board.rules.turns, 'turn')}"
            kind = launchers.kind_of(board.launcher) if can_roll(board) else kind_of(board)
            cards.append(self._board_card(source, board, f"{kind.capitalize()} · {price}"))
        if self._shows_readings:
            cards.append(_Card("All the boards", self._toggle_readings, "‹"))
        elif self._readings:
            note = "Lightyear, with one change"
            cards.append(_Card("Different rules", self._toggle_readings, f"+{len(self._readings)}", note))
        if self._progress and not self._shows_readings:
            cards.append(_Card("Open a file", self._browse, "···", "A board that was saved"))
        if self._editor and not self._shows_readings:
            cards.append(_Card("Make your own", partial(self._edit, None), "+", "Draw a board, and play it"))
        # The challenges' words and scores tell who wins.
        ladder = LADDER if self._progress and not self._arcade.hides_answers else ()
        return cards + [_Card(each.title, partial(self._attempt, each), each) for each in ladder]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE and self._progress:
            self._open(event.file)
        elif event.type != pygame.KEYDOWN:
            return
        elif event.key in ARROWS:
            self._move(*ARROWS[event.key])
        elif event.key in CONFIRM:
            self._choose(self.chosen)
        elif event.key == pygame.K_q:
            self._toggle_answers()
        elif event.key == pygame.K_F11:
            self._arcade.toggle_projector()
        elif event.key == pygame.K_ESCAPE and self._shows_readings:
            self._toggle_readings()
        elif event.key == pygame.K_ESCAPE:
            self.close_window()

    def _move(self, right: int, up: int) -> None:
        self.chosen = (self.chosen + right) % len(self._cards())
        if up and self.chosen < len(self._places):
            here = self._places[self.chosen]
            ahead = [place for place in self._places if (here.top - place.top) * up > 0] or [here]
            nearest = min(
                ahead, key=lambda place: (abs(place.top - here.top), abs(place.centerx - here.centerx))
            )
            self.chosen = self._places.index(nearest)

    def _choose(self, index: int) -> None:
        self.chosen, self._trouble = index, ""
        self._cards()[index].action()

    def _toggle_answers(self) -> None:
        self._arcade.hides_answers = not self._arcade.hides_answers
        self.chosen, self._places = min(self.chosen, len(self._cards()) - 1), []

    def _toggle_readings(self) -> None:
        self._shows_readings, self._places = not self._shows_readings, []
        self.chosen = 0 if self._shows_readings else len(self.recent) + len(self._boards)

    def _play(self, source: str, board: Board) -> None:
        game = self._games[board].resumed() if board in self._games else PlayScreen(board, self._arcade, self)
        game.open_editor = partial(self._edit, source) if self._editor else None
        self.following = self._games[board] = game

    def _edit(self, source: str | None) -> None:
        assert self._editor
        try:
            self.following = self._editor(source, self._arcade, self.refreshed)
        except InputError as error:
            self._trouble = str(error)

    def _attempt(self, challenge: Challenge) -> None:
        assert self._progress
        self.following = ChallengeScreen(challenge, self._arcade, self, self._progress)

    def _browse(self) -> None:
        from lightyear.ui.game.file_screen import FileScreen  # its text box is slow to load

        self.following = FileScreen(self, self._open)

    def _open(self, source: str) -> None:
        try:
            file = open_board(source)
            self._trouble = file.errors[0].describe(Path(source).name) if file.errors else ""
        except InputError as error:
            self._trouble = str(error)
        if not self._trouble:
            self.refreshed(file.path)
            self._play(source, file.checked_board())

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.blit(theme.sky(*canvas.surface.get_size()), (0, 0))
        page = FRect(0, 0, min(canvas.area.width - 40, 1380), 776).move_to(center=canvas.area.center)
        self._draw_name(canvas, page)
        cards, self._may_paint = self._cards(), True
        count = sum(not isinstance(card.shows, Challenge) for card in cards)
        rows = 1 if count <= 5 else 2
        columns = math.ceil(count / rows)
        width, height = min((page.width + _GAP) / columns, 420), (_CARDS_HEIGHT + _GAP) / rows
        left, rung = page.centerx - (columns * width - _GAP) / 2, (page.width + _GAP) / len(LADDER)
        first = FRect(left, page.top + 92, width - _GAP, height - _GAP)
        self._places = [first.move(each % columns * width, each // columns * height) for each in range(count)]
        lowest = FRect(page.left, page.top + 640, rung - _GAP, 88)
        self._places += [lowest.move(each * rung, 0) for each in range(len(cards) - count)]
        if self._progress:
            heading = "The challenges are hidden with the answers" if count == len(cards) else "Challenges"
            canvas.text(heading, page.left, page.top + 621, 20, theme.GOLD, bold=True)
        for index, (card, place) in enumerate(zip(cards, self._places, strict=True)):
            self._draw_card(canvas, card, place, index)
        trouble = self._trouble or (self._progress.note if self._progress else "")
        words = trouble or "Click a card, or use the arrow keys and Enter. It is all play money."
        note = FRect(page.left, page.bottom - (44 if trouble else 32), page.width - 500, 46)
        canvas.paragraphs([words], note, 16, theme.CORAL if trouble else theme.MUTED)
        button = FRect(page.right - 130, page.bottom - 38, 130, 36)
        canvas.button(button, Command("Quit", self.close_window, "" if self._shows_readings else "Esc"))
        canvas.button(button.move(-160, 0).move_to(width=150), self._arcade.projector)
        answers = self._arcade.answers._replace(action=self._toggle_answers)
        canvas.button(button.move(-330, 0).move_to(width=160), answers)

    def _draw_name(self, canvas: Canvas, page: FRect) -> None:
        y, head = page.top + 40, page.left + 130
        width = canvas.text("L I G H T Y E A R", head + 40, y, 58, theme.TEXT, bold=True)
        canvas.text("Can you beat the house?", head + width + 80, y + 8, 28, theme.GOLD)
        # A marble streaks in to the name, as a comet would.
        for puff in range(50):
            glow = theme.sprite("glow", canvas.pixels(66 - puff), theme.ICE, 60 - puff)
            canvas.picture(glow, head - 2.6 * puff, y + 0.012 * puff**2)
        canvas.picture(theme.sprite("marble", canvas.pixels(34)), head, y)

    def _draw_card(self, canvas: Canvas, card: _Card, place: FRect, index: int) -> None:
        is_chosen, shows = index == self.chosen, card.shows
        hovered = canvas.hotspot(f"card {index}", place, partial(self._choose, index))
        border = theme.GOLD if is_chosen else theme.MUTED if hovered else None
        fill = theme.RAISED if is_chosen or hovered else theme.PANEL
        canvas.panel(place, fill, border, alpha=235, radius=16)
        ink, room = theme.GOLD if is_chosen else theme.TEXT, place.width - 16
        if isinstance(shows, Challenge):
            best = self._progress.best.get(shows.key) if self._progress else None
            title = f"{LADDER.index(shows) + 1}. {card.title}"
            canvas.text(title, place.centerx, place.top + 22, 18, ink, "center", bold=True, width=room)
            draw_stars(canvas, place.centerx, place.top + 50, 24, shows.stars(best))
            note = "" if best is None else f"Best: {score_words(shows, best)}"
            canvas.text(note, place.centerx, place.top + 74, 14, theme.MUTED, "center", width=room)
            return
        picture = place.move_to(height=place.height - 50)
        if isinstance(shows, Board):
            self._draw_picture(canvas, shows, canvas.place(picture))
        else:
            canvas.dot(*picture.center, 52, theme.LINE)
            canvas.text(shows, *picture.center, 46, theme.TEXT, "center", bold=True)
        canvas.text(card.title, place.centerx, place.bottom - 39, 19, ink, "center", bold=True, width=room)
        canvas.text(card.note, place.centerx, place.bottom - 17, 14, theme.MUTED, "center", width=room)

    def _draw_picture(self, canvas: Canvas, board: Board, room: pygame.Rect) -> None:
        """One new picture a frame, so that the window opens at once."""
        if (board, room.size) not in self._pictures and self._may_paint:
            self._may_paint = False
            self._pictures = {key: kept for key, kept in self._pictures.items() if key[1] == room.size}
            self._pictures[board, room.size] = picture = pygame.Surface(room.size, pygame.SRCALPHA)
            inside = picture.get_rect().inflate(-room.height // 6, -room.height // 7)
            projection = fit(lay_out(board).table.bounds, inside, slant_of(board))
            draw_table(picture, picture.get_rect(), board, projection, room.height / 560)
        if (board, room.size) in self._pictures:
            canvas.surface.blit(self._pictures[board, room.size], room)
