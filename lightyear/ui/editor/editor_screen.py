"""The editor's window: it routes input, keeps the figures following the board, and lays out the panels."""

import gc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain

import pygame
from pygame import FRect

from lightyear.analysis.as_built.study import range_warnings
from lightyear.analysis.live.estimates import LiveEdge, best_of, casual_estimates, skilled_estimates
from lightyear.analysis.request import choose_seed
from lightyear.board.model import Board, RollingBoard, can_roll, why_no_marble
from lightyear.files.text import printable
from lightyear.ui import theme
from lightyear.ui.canvas import Action, Canvas, Command, flip
from lightyear.ui.editor.commands import selection_commands
from lightyear.ui.editor.dialogs.files_menu import OUTPUTS, FilesMenu
from lightyear.ui.editor.dialogs.jobs import TunePrompt
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.panels import bars
from lightyear.ui.editor.panels.edges_panel import EdgesPanel
from lightyear.ui.editor.panels.side_panel import SidePanel
from lightyear.ui.editor.stage.stage_view import StageView
from lightyear.ui.editor.tools import SELECT
from lightyear.ui.editor.workbench import Message, Workbench
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.play_screen import PlayScreen
from lightyear.ui.widgets.form import Form
from lightyear.ui.widgets.prompts import Heading, Prompt, Question
from lightyear.ui.window import ARROWS, Screen

_BAR, _LEFT, _RIGHT, _STATUS = 48, 240, 312, 50
_HOUSEKEEPING_SECONDS = 0.4
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META
_ZOOMS = dict.fromkeys((pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS), 1)
_ZOOMS |= dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), -1)
_SHARE = "One web page on which the game plays, on any phone."
_HAND_IN = "One folder with the board, its report, its PDF and its game page."
_HELP = [
    Heading("Draw:"),
    "Pick a tool on the left, and the line below the board says how to use it. Esc puts it away.",
    "With Mirror on, whatever you draw, change or delete has its twin across the middle.",
    Heading("Arrange:"),
    "Click a shape to select it. Shift-click, or drag a box, for several. A right click has a menu.",
    "Drag to move, with Shift to keep straight. The arrow keys nudge.",
    "Square handles resize, round ones turn, and green ones spread a ring or a grid.",
    "Double-click one copy of a ring or a grid to change it alone.",
    Heading("Look:"),
    "The wheel zooms. Drag with the right button, or with Space held, to pan. F fits the board.",
    "Rest the pointer on anything to see what it does, and its key.",
    Heading("Finish:"),
    "Tune sets the house edge. Share makes a web page on which the game plays.",
    "Hand in makes one folder with the board, its report, its PDF and that page.",
]


class EditorScreen(Screen):
    def __init__(self, document: Document, *, leave: Callable[[], None] | None = None) -> None:
        """`leave` leads back to the games, by setting `following`. The editor is closed first."""
        super().__init__()
        self._leave = leave
        self.bench, self.form = Workbench(document), Form()
        self.stage, self.side = StageView(self.bench), SidePanel(self.bench, self.form)
        self.files = FilesMenu(self.bench, self._ask, self.stage.fit)
        self.casual, self.skilled = LiveEdge(casual_estimates, 0), LiveEdge(skilled_estimates, 0.4)
        self._edges = EdgesPanel(self.bench, self.casual, self.skilled)
        self.prompt: Prompt | None = None
        self._arcade: Arcade | None = None
        self._game: PlayScreen | None = None
        self._since_housekeeping, self._cursor = 0.0, pygame.SYSTEM_CURSOR_ARROW
        self.files.offer_rescue()

    @property
    def _is_3d(self) -> bool:
        return self.bench.board is not None and self.bench.board.physics == "3d"

    def close(self) -> None:
        gc.enable()
        for part in (self.casual, self.skilled, self._arcade):
            if part:
                part.close()
        if self.prompt:
            self.prompt.cancel()

    def close_window(self) -> None:
        self._end(partial(setattr, self, "following", None))

    def _end(self, then: Action) -> None:
        def leave() -> None:
            self.files.recovery.close()
            self.bench.document.saved = self.bench.document.file  # nothing is left to keep a copy of
            pygame.key.set_repeat()
            self._point(pygame.SYSTEM_CURSOR_ARROW)
            self.close()
            then()

        self.form.leave()
        if self.prompt:
            self.prompt.cancel()
        self.files.after_saving(leave)

    def _ask(self, prompt: Prompt) -> None:
        self.stage.cancel()
        self.prompt = prompt

    def intercept(self, event: pygame.Event) -> bool:
        if self.prompt and self.prompt.intercept(event):
            return True
        before, prompt = self.bench.message, self.prompt
        if event.type == pygame.MOUSEBUTTONDOWN and not self.stage.room.collidepoint(event.pos):
            self.stage.gestures.finish()
        # The key that ends a value must not also answer a question that the value raises.
        is_used, message = self.form.take(event) or self.prompt is not prompt, self.bench.message
        # A refused value stops the click or key that ended it, or "Saved" would hide the refusal.
        return is_used or (message is not before and message is not None and message.is_error)

    def handle(self, event: pygame.Event) -> None:
        held, pointer = pygame.key.get_mods(), self.canvas.pointer
        if self.prompt and not self.prompt.is_over:
            self.prompt.handle(event)
        elif event.type == pygame.KEYDOWN:
            self._press(event.key, event.mod)
        elif event.type == pygame.MOUSEMOTION:
            self.stage.move(event.pos, is_straight=bool(held & pygame.KMOD_SHIFT))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            adds, pans = bool(held & (pygame.KMOD_SHIFT | _COMMAND)), pygame.key.get_pressed()[pygame.K_SPACE]
            self.stage.press(event.button, event.pos, adds=adds, pans=pans)
        elif event.type == pygame.MOUSEBUTTONUP and (place := self.stage.release(event.button)):
            self.stage.gestures.take_tool(SELECT)
            self.stage.gestures.select_at(place)
            corner = FRect(event.pos[0] / self.canvas.scale, event.pos[1] / self.canvas.scale, 0, 0)
            self.form.popups.open(corner, selection_commands(self.bench, place).menu)
        elif event.type == pygame.MOUSEWHEEL and self.stage.room.collidepoint(pointer):
            self.stage.zoom(event.y, pointer)
        elif event.type == pygame.MOUSEWHEEL and self.canvas.place(self.side.room).collidepoint(pointer):
            self.side.scroll(event.y)
        elif event.type == pygame.DROPFILE:
            self.files.drop(event.file)

    def _press(self, key: int, modifiers: int) -> None:
        bench, gestures, is_shifted = self.bench, self.stage.gestures, modifiers & pygame.KMOD_SHIFT
        aliases = {pygame.K_BACKSPACE: "Delete", pygame.K_KP_ENTER: "Return"}
        name = aliases.get(key) or pygame.key.name(key).title()
        keys = "Ctrl+" * bool(modifiers & _COMMAND) + "Shift+" * bool(is_shifted) + name
        actions: dict[str, Action | None]
        if gestures.points and bench.toolbox.tool.use == "path":
            actions = dict.fromkeys(("Return", "Escape"), gestures.finish)
            actions |= dict.fromkeys(("Delete", "Ctrl+Z"), gestures.take_back_point)
        elif self.stage.is_busy:
            actions = {"Escape": self.stage.cancel}
        else:
            commands = chain(*self._bar(), bars.tools(bench, self.stage), selection_commands(bench).menu)
            actions = {command.keys: command.action for command in commands if command and command.keys}
            actions["Ctrl+Shift+Z"] = actions["Ctrl+Y"]
            actions |= {"Ctrl+Q": self.close_window, "Escape": self._put_away}
            step = bench.snap(self.stage.pixel).length * (10 if is_shifted else 1)
            if key in ARROWS:
                actions[keys] = partial(bench.nudge, (ARROWS[key][0] * step, ARROWS[key][1] * step))
            if steps := _ZOOMS.get(key):
                actions[keys] = partial(self.stage.zoom, steps, self.stage.room.center)
        if action := actions.get(keys):
            action()

    def _put_away(self) -> None:
        if self.bench.toolbox.tool is SELECT:
            self.bench.selection = ()
        self.stage.gestures.take_tool(SELECT)

    def _bar(self) -> list[list[Command]]:
        bench, document, files = self.bench, self.bench.document, self.files
        is_sound = not document.file.errors
        filing = [
            Command("New", files.new, "Ctrl+N", "A blank table, or a copy of an example."),
            Command("Open", files.open, "Ctrl+O"),
            Command("Import", files.import_drawing, "Ctrl+I", "A board from an SVG or a DXF drawing."),
            Command("Save", files.save, "Ctrl+S", is_on=document.is_changed),
            Command("Save as", files.save_as, "Ctrl+Shift+S"),
        ]
        if self._leave:
            filing.insert(0, Command("Games", partial(self._end, self._leave), tip="Back to the games."))
        undo, redo = partial(bench.travel, document.undo), partial(bench.travel, document.redo)
        history = [
            Command("Undo", undo if document.can_undo else None, "Ctrl+Z", icon="undo", style="icon"),
            Command("Redo", redo if document.can_redo else None, "Ctrl+Y", icon="redo", style="icon"),
        ]
        snap, mirror = flip(bench, "snaps"), flip(bench, "mirrors")
        aids = [
            Command("Snap", snap, "S", "To other shapes, and to round lengths and angles.", bench.snaps),
            Command("Mirror", mirror, "M", "What you do on one side is done on the other.", bench.mirrors),
            Command("Grid", partial(self.stage.toggle, "grid"), "Shift+G", is_on=self.stage.overlays["grid"]),
            Command("Fit", self.stage.fit, "F", "Shows the whole board.", icon="fit", style="icon"),
        ]
        making = [
            Command(each.name, partial(files.make, each) if is_sound else None, tip=each.tip)
            for each in OUTPUTS
        ]
        making.append(Command("Share", files.share if is_sound else None, tip=_SHARE))
        trial = "Try 3D" if self._is_3d else "Try it"
        tune = (lambda: self._ask(TunePrompt(bench, self._ask))) if is_sound else None
        explain = partial(self._ask, Question("The editor", _HELP))
        last = [
            Command(trial, self._try, "F5", "Play this board. F5 comes back.", style="boxed"),
            Command("Tune", tune, tip="Change the board to a house edge that you choose.", style="main"),
            Command("Hand in", files.hand_in if is_sound else None, tip=_HAND_IN, style="boxed"),
            Command("Help", explain, "F1", icon="help", style="icon"),
        ]
        return [filing, history, aids, making, last]

    def _try(self) -> None:
        board = self.bench.sound_board
        if board is None or not can_roll(board):
            why = why_no_marble(board) if board else "Mend the errors first."
            self.bench.message = Message(why, is_error=True)
            return
        self.files.keep_a_copy()
        self._arcade = self._arcade or Arcade("regular", choose_seed(None))
        pygame.key.set_repeat()
        self._point(pygame.SYSTEM_CURSOR_ARROW)
        if self._game and self._game.session.board == board:
            self.following = self._game.resumed()
        else:
            self.following = self._game = PlayScreen(board, self._arcade, self, is_trial=True)

    def update(self, seconds: float) -> None:
        if not pygame.key.get_repeat()[0]:
            pygame.key.set_repeat(350, 40)
        # A full collection takes several frames, so it waits for the end of a drag.
        (gc.disable if self.stage.is_busy else gc.enable)()
        self.form.advance(seconds)
        if self.prompt:
            self.prompt.update()
        if self.prompt and self.prompt.is_over:
            self.prompt = None
        self._since_housekeeping += seconds
        if self._since_housekeeping >= _HOUSEKEEPING_SECONDS and not self.stage.is_busy:
            self._since_housekeeping = 0.0
            self.files.keep_a_copy()
            # A question, or a reload, would take away what is half typed.
            if self.prompt is None and not self.form.has_unfinished_text:
                self.files.watch_disk()
        # Last, so that nothing changes the board between here and the picture.
        self.stage.gestures.advance(seconds)
        saved = self.bench.document.saved
        now, before = _rollable(self.bench.sound_board), _rollable(None if saved.errors else saved.board)
        for live in (self.casual, self.skilled):
            live.follow(now, before, seconds)

    def draw(self, canvas: Canvas) -> None:
        bench, popups, (width, height) = self.bench, self.form.popups, canvas.area.size
        bar, left = FRect(0, 0, width, _BAR), FRect(0, _BAR, _LEFT, height - _BAR)
        right = FRect(width - _RIGHT, _BAR, _RIGHT, height - _BAR)
        stage = FRect(_LEFT, _BAR, width - _LEFT - _RIGHT, height - _BAR - _STATUS)
        status = FRect(stage.bottomleft, (stage.width, _STATUS))
        self.form.begin(canvas)
        for panel in (bar, left, right, status):
            canvas.bar(panel.inflate(2, 2), theme.SLATE)
        best = best_of(self.casual.current, self.skilled.current)
        self.stage.draw(canvas, stage, self.casual.current, best)
        for rule in ((0, _BAR - 1, width, 1), (_LEFT - 1, _BAR, 1, height), (right.left, _BAR, 1, height)):
            canvas.bar(FRect(rule), theme.RULE)
        bars.draw_top(canvas, bar.inflate(-16, -14), self._bar())
        inside = left.inflate(-20, -16)
        top = bars.draw_tools(canvas, popups, inside, bench, self.stage)
        self._edges.draw(canvas, inside.move_to(top=top + 6))
        bars.draw_overlays(canvas, inside, self.stage, is_3d=self._is_3d)
        aimed = self.skilled.current
        as_built = range_warnings(aimed.as_built, aimed.weakest_winner, in_window=True) if aimed else []
        self.side.draw(canvas, right, as_built)
        words, color = bars.status(bench, self.casual.current, as_built)
        canvas.paragraphs([words], status.inflate(-24, -10), 14, color)
        if self.prompt:
            self.form.begin(canvas)
            self.prompt.draw(canvas, self.form)
        self.form.draw(canvas)
        is_over = self.stage.room.collidepoint(canvas.pointer) and not self.prompt
        is_drawing = is_over and bench.toolbox.tool is not SELECT
        self._point(pygame.SYSTEM_CURSOR_CROSSHAIR if is_drawing else pygame.SYSTEM_CURSOR_ARROW)
        caption = printable(f"{bench.document.file.label}{' *' * bench.document.is_changed} - Lightyear")
        if caption not in pygame.display.get_caption():
            pygame.display.set_caption(caption)

    def _point(self, cursor: int) -> None:
        if cursor != self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # some displays have no cursors
                pygame.mouse.set_cursor(cursor)


def _rollable(board: Board | None) -> RollingBoard | None:
    return board if board and can_roll(board) else None
