"""Text boxes and lists, asked for anew in each frame. Only the box with the cursor is a pygame_gui widget."""

import warnings
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pygame
import pygame_gui
from pygame import FRect

from lightyear.files.text import printable
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command
from lightyear.ui.widgets.popups import Popups
from lightyear.ui.widgets.text_box import TextBox

Choices = Mapping[str, str]
"""The values of a list, each with the words that are shown for it."""

ROW, _TEXT_SIZE = 32, 14
_EDITOR_COMMANDS = (pygame.K_s, pygame.K_z, pygame.K_y, pygame.K_q)


class Entry(NamedTuple):
    """A box, or with `choices` a list. `commit` gets its new text on Enter, on leaving it, or on a choice."""

    name: str
    rect: FRect
    text: str
    commit: Callable[[str], object]
    choices: Choices | None = None
    hint: str = ""
    takes_focus: bool = False


def _theme(canvas: Canvas, font_path: str) -> dict[str, Any]:
    inks = dict.fromkeys(("normal_text", "selected_text", "text_cursor"), theme.TEXT)
    colors = {"dark_bg": theme.DESK, "selected_bg": theme.CHOSEN, **inks}
    size, padding = str(max(6, canvas.pixels(_TEXT_SIZE))), f"{canvas.pixels(4)},0"
    font = {"name": Path(font_path).stem, "size": size, "regular_path": font_path}
    flat = {"shape": "rectangle", "shadow_width": "0", "border_width": "0", "padding": padding}
    return {
        "defaults": {"colours": {key: "#" + bytes(color).hex() for key, color in colors.items()}},
        "text_entry_line": {"font": font, "misc": flat},
    }


class Form:
    def __init__(self) -> None:
        self.popups = Popups()
        self.widget: Any = None
        self._manager: Any = None
        self._canvas = Canvas(pygame.Surface((1, 1)))
        self._font_path = theme.font_path_for("")
        # Those on the screen, and those that the frame being drawn has asked for.
        self._boxes: dict[str, Entry] = {}
        self._asked: dict[str, Entry] = {}
        # The box with the cursor, and its text before any typing.
        self._name, self._shown = "", ""

    @property
    def has_unfinished_text(self) -> bool:
        return self.widget is not None and self.widget.get_text() != self._shown

    def place_of(self, name: str) -> pygame.Rect:
        return self._canvas.place(self._boxes[name].rect)

    def begin(self, canvas: Canvas) -> None:
        """First in a frame, and again before a dialog, behind which no box can be used."""
        size, self._asked = canvas.surface.get_size(), {}
        if self._manager is None or self._manager.window_resolution != size:
            self._manager = pygame_gui.UIManager(
                size, _theme(canvas, self._font_path), enable_live_theme_updates=False
            )
        self._canvas, canvas.is_covered = canvas, self.popups.is_open

    def box(self, entry: Entry) -> None:
        canvas, rect, choices = self._canvas, entry.rect, entry.choices or {}
        self._asked[entry.name] = entry
        if entry.takes_focus and entry.name not in self._boxes:
            self._enter(entry)
        if self.widget and entry.name == self._name:
            canvas.panel(rect, theme.DESK, theme.BLUE, radius=5)
            return
        canvas.panel(rect, theme.HOVER if canvas.hover(rect) else theme.BOX, radius=5)
        room, ink = rect.width - (30 if choices else 14), theme.TEXT if entry.text else theme.DIM
        words = choices.get(entry.text, entry.text) or entry.hint
        canvas.text(words, rect.left + 8, rect.centery, _TEXT_SIZE, ink, width=room)
        if choices:
            canvas.icon("open", rect.right - 13, rect.centery, 16, theme.MUTED)

    def row(self, entry: Entry) -> None:
        """The entry's name and its box share its place."""
        rect, half = entry.rect, entry.rect.width * 0.47
        self._canvas.text(entry.name, rect.left, rect.centery, 14, theme.MUTED, width=half - 6)
        place = FRect(rect.left + half, rect.top + 2, rect.width - half, rect.height - 4)
        self.box(entry._replace(rect=place))

    def draw(self, canvas: Canvas) -> None:
        """Last in a frame."""
        self._boxes = self._asked
        if (box := self._boxes.get(self._name)) is None:
            self._drop()
        elif printable(box.text) != self._shown:
            self._enter(box)
        elif self.widget.rect != self._inside(box) or self.widget.ui_manager is not self._manager:
            typed = self.widget.get_text()
            self._enter(box)
            self.widget.set_text(typed)
        if self.widget:
            self._match_font(canvas)
            self._manager.update(0)
            self._manager.draw_ui(canvas.surface)
        self.popups.draw(canvas)

    def _match_font(self, canvas: Canvas) -> None:
        """A font that has every letter in the box, changed in place so that typing goes on."""
        if (path := theme.font_path_for(printable(self.widget.get_text()))) != self._font_path:
            self._font_path = path
            with warnings.catch_warnings(action="ignore"):
                self._manager.get_theme().update_theming(_theme(canvas, path))
                self._manager.rebuild_all_from_changed_theme_data()

    def advance(self, seconds: float) -> None:
        self.popups.advance(seconds)
        if self.widget:
            self._manager.update(seconds)

    def leave(self) -> None:
        name, text = self._name, self.widget.get_text() if self.has_unfinished_text else None
        self._drop()
        if text is not None and name in self._boxes:
            self._boxes[name].commit(text)

    def take(self, event: pygame.Event) -> bool:
        """Returns whether the event was the form's alone."""
        if self.popups.take(event):
            return True
        if event.type == pygame.KEYDOWN and self.widget:
            return self._type(event)
        if event.type == pygame.MOUSEWHEEL and not self.has_unfinished_text:
            self._drop()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            name = next((name for name in self._boxes if self.place_of(name).collidepoint(event.pos)), None)
            if name != self._name:
                self.leave()
                if name:
                    self._press(name)
                return name is not None
        if self.widget:
            with warnings.catch_warnings(action="ignore"):
                self._manager.process_events(event)
        return self.widget is not None and event.type == pygame.MOUSEBUTTONDOWN

    def _press(self, name: str) -> None:
        box = self._boxes[name]
        if not box.choices:
            self._enter(box)
            return
        choices = box.choices.items()
        menu = [Command(words, partial(box.commit, each), is_on=each == box.text) for each, words in choices]
        self.popups.open(box.rect, menu)

    def _type(self, event: pygame.Event) -> bool:
        if event.key == pygame.K_TAB:
            names = [name for name, box in self._boxes.items() if not box.choices]
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            following = names[(names.index(self._name) + step) % len(names)]
            self.leave()
            self._press(following)
        elif event.key == pygame.K_ESCAPE:
            self._drop()
            return False
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_F5) or (
            event.key in _EDITOR_COMMANDS and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)
        ):
            self.leave()
            return False
        else:
            self._manager.process_events(event)
        return True

    def _inside(self, box: Entry) -> pygame.Rect:
        return self._canvas.place(box.rect.inflate(-8, -4))

    def _enter(self, box: Entry) -> None:
        """With all of its text selected, so that typing replaces it."""
        self._drop()
        self._name, self._shown = box.name, printable(box.text)
        self.widget = widget = TextBox(self._inside(box), self._manager, initial_text=self._shown)
        self._manager.set_focus_set(widget)
        widget.select_range = [0, len(self._shown)]
        widget.edit_position, widget.cursor_has_moved_recently = len(self._shown), True

    def _drop(self) -> None:
        if self.widget:
            self.widget.ui_manager.set_focus_set(None)
            self.widget.kill()
        self.widget, self._name = None, ""
