"""Dialogs that wait for an answer: questions and the file chooser."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from glob import glob
from pathlib import Path
from string import ascii_uppercase

import platformdirs
import pygame
from pygame import FRect

from lightyear.files.errors import InputError
from lightyear.ui import theme
from lightyear.ui.canvas import Action, Canvas, Command, wrap
from lightyear.ui.widgets.form import Entry, Form

BOARDS, DRAWINGS = (".yaml", ".yml"), (".svg", ".dxf")
_COLUMNS, _ROWS = 3, 7
_PAGE = _COLUMNS * _ROWS
_KEY_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_PAGE, pygame.K_PAGEDOWN: _PAGE}
_LINE, _MOST_LINES = 22, 24


class Heading(str):
    """A line of a question that stands over those that follow it."""


class Prompt:
    """Enter accepts it and Esc cancels it. The screen drops it once `is_over`."""

    is_over = False

    def draw(self, canvas: Canvas, form: Form) -> None:
        raise NotImplementedError

    def intercept(self, event: pygame.Event) -> bool:
        """See an event before a text box does. Returns whether it was used up."""
        return False

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.scroll(event.y)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.cancel()
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.accept()

    def update(self) -> None:
        """Once a frame."""

    def scroll(self, steps: int) -> None:
        """The mouse wheel turned."""

    def accept(self) -> None:
        """Enter was pressed."""

    def cancel(self) -> None:
        self.is_over = True

    def _answer(self, action: Action | None) -> None:
        self.is_over = True
        if action:
            action()


class Question(Prompt):
    # The height that is left free above the answers.
    spare = 0

    def __init__(self, title: str, lines: list[str], *answers: tuple[str, Action | None]) -> None:
        """The last answer is Enter's. Esc gives none of them."""
        self._title, self._lines, self._answers, self._first = title, lines, answers or (("OK", None),), 0

    def scroll(self, steps: int) -> None:
        self._first = max(0, self._first - 3 * steps)

    def draw(self, canvas: Canvas, form: Form) -> None:
        size, width = canvas.pixels(15), canvas.pixels(560)
        lines = [
            (part, isinstance(line, Heading)) for line in self._lines for part in wrap(line, size, width)
        ]
        self._first = min(self._first, max(0, len(lines) - _MOST_LINES))
        shown = lines[self._first :][:_MOST_LINES]
        self.room = room = canvas.dialog(620, 170 + self.spare + _LINE * len(shown), self._title)
        for row, (line, is_heading) in enumerate(shown):
            y, ink = room.top + (row + 0.5) * _LINE, theme.GOLD if is_heading else theme.TEXT
            canvas.text(line, room.left, y, 15, ink, bold=is_heading, width=room.width)
        if len(shown) < len(lines):
            canvas.text("The wheel shows more.", room.left, room.bottom - 54, 13, theme.MUTED)
        *others, last = (Command(label, partial(self._answer, action)) for label, action in self._answers)
        canvas.button_row(room, *others, last._replace(is_on=True))

    def accept(self) -> None:
        self._answer(self._answers[-1][1])


def _drives() -> list[str]:
    if sys.platform == "win32":
        return [root for letter in ascii_uppercase if os.path.isdir(root := f"{letter}:\\")]  # noqa: PTH112
    mounts = ("/Volumes/*/", "/media/*/*/", "/run/media/*/*/", "/mnt/*/")
    return ["/", *(root for pattern in mounts for root in sorted(glob(pattern)))]  # noqa: PTH207


@dataclass
class FileChooser(Prompt):
    title: str
    verb: str
    # It opens in this file's folder.
    start: Path
    # It gets a path or an example's name, and may raise InputError.
    chosen: Callable[[str], object]
    # Files with these are listed, and a name without an ending gets the first.
    endings: tuple[str, ...]
    # A file to be written has its name filled in, and a click on another does not choose it at once.
    writes: bool = False
    examples: Sequence[str] = ()
    # The buttons beside the name, such as papers or endings, each with its label. `option` is the one on.
    options: Sequence[tuple[str, str]] = ()

    def __post_init__(self) -> None:
        self._name, self._problem = self.start.name if self.writes else "", ""
        self.option = self.options[0][0] if self.options else ""
        # It is None unless the name of a new folder is being asked for.
        self._new_folder: str | None = None
        self._places: list[tuple[str, Action]] = [
            ("Up one folder", lambda: self._enter(self._folder.parent)),
            ("Home", partial(self._enter, Path.home())),
            ("Documents", partial(self._enter, platformdirs.user_documents_path())),
            ("Desktop", partial(self._enter, platformdirs.user_desktop_path())),
            ("Drives", self._list_drives),
            *[("New folder", self._ask_for_folder)] * self.writes,
        ]
        self._enter(self.start.absolute().parent)

    def _prefer(self, option: str) -> None:
        self.option = option
        if option in self.endings:
            self._name = os.path.splitext(self._name)[0] + option  # noqa: PTH122 (Path's can raise)
            self.endings = (option, *self.endings)

    def _enter(self, folder: Path) -> None:
        self._folder, self._page, self._problem = Path(os.path.normpath(folder)), 0, ""
        # The entry that the arrow keys have reached. The places come before 0.
        self._marked: int | None = None
        try:
            shown = sorted((each.name for each in folder.iterdir() if each.name[0] != "."), key=str.casefold)
        except OSError as error:
            shown, self._problem = [], f"This folder cannot be read: {error.strerror}."
        folders = [name for name in shown if os.path.isdir(folder / name)]  # noqa: PTH112
        self._entries: list[tuple[str, Action]] = [
            *((name, partial(self._pick, name)) for name in shown if name.lower().endswith(self.endings)),
            *((f"Example: {name}", partial(self._choose, name)) for name in self.examples),
            *((f"{name}/", partial(self._enter, self._folder / name)) for name in folders),
        ]

    def _list_drives(self) -> None:
        self._entries = [(root, partial(self._enter, Path(root))) for root in _drives()]
        self._page, self._marked = 0, None

    def _ask_for_folder(self) -> None:
        self._new_folder, self._marked, self._problem = "", None, ""

    def _make_folder(self, name: str) -> None:
        try:
            (self._folder / name).mkdir(exist_ok=True)
        except OSError as error:
            self._problem = f"The folder cannot be made: {error.strerror}."
        else:
            self._new_folder = None
            self._enter(self._folder / name)

    def cancel(self) -> None:
        self.is_over, self._new_folder = self._new_folder is None, None

    def _pick(self, name: str) -> None:
        self._name, self._marked = name, None
        if not self.writes:
            self.accept()

    def _choose(self, source: str) -> None:
        try:
            self.chosen(source)
            self.is_over = True
        except InputError as error:
            self._problem = str(error)

    def accept(self) -> None:
        if self._marked is not None:
            [*self._entries, *self._places][self._marked][1]()
            return
        if self._new_folder is not None:
            self._make_folder(self._new_folder.strip())
            return
        name = self._name.strip()
        if name[:1] + name[-1:] in ('""', "''", "“”", "‘’"):  # as "Copy as path" gives it
            name = name[1:-1].strip()
        if not name:
            self._problem = "Type a name, or click one."
            return
        path = self._folder / os.path.expanduser(name)  # noqa: PTH111 (Path's can raise)
        if os.path.isdir(path):  # noqa: PTH112
            self._name = ""
            self._enter(path)
        else:
            # The end of a name such as "version 1.2" is no file's ending.
            has_ending = path.suffix[1:].isalpha() and len(path.suffix) < 6
            self._choose(str(path) if has_ending or os.path.lexists(path) else f"{path}{self.endings[0]}")

    def intercept(self, event: pygame.Event) -> bool:
        if event.type in (pygame.TEXTINPUT, pygame.MOUSEWHEEL):
            self._marked = None
        if event.type != pygame.KEYDOWN or event.key not in _KEY_STEPS:
            return False
        step = _KEY_STEPS[event.key]
        reached = (-(step > 0) if self._marked is None else self._marked) + step
        self._marked = min(max(reached, -len(self._places)), len(self._entries) - 1)
        self._page = max(self._marked, 0) // _PAGE
        return True

    def scroll(self, steps: int) -> None:
        self._page = (self._page - steps) % (max(len(self._entries) - 1, 0) // _PAGE + 1)

    def draw(self, canvas: Canvas, form: Form) -> None:
        room, folder = canvas.dialog(820, 604, self.title), str(self._folder)
        places = (
            Command(label, action, is_on=index == self._marked)
            for index, (label, action) in enumerate(self._places, -len(self._places))
        )
        canvas.button_strip(room.move_to(top=room.top - 4, height=34), *places, gap=8)
        room = FRect(room.left, room.top + 42, room.width, room.height - 42)
        folder = folder if len(folder) < 90 else f"…{folder[-89:]}"
        canvas.text(folder, room.left, room.top + 6, 15, theme.MUTED, width=room.width)
        width, first = (room.width + 8) / _COLUMNS, self._page * _PAGE
        for index, (label, action) in enumerate(self._entries[first:][:_PAGE]):
            column, row = divmod(index, _ROWS)
            rect = FRect(room.left + column * width, room.top + 26 + row * 39, width - 8, 34)
            canvas.button(rect, Command(label, action, is_on=first + index == self._marked), 14)
        is_file = self._new_folder is None
        canvas.text("Name" if is_file else "Folder", room.left, room.top + 330, 15, theme.MUTED)
        box = FRect(room.left + 52, room.top + 313, room.width - 52 - 84 * len(self.options), 34)
        name, field = ("File name", "_name") if is_file else ("Folder name", "_new_folder")
        form.box(Entry(name, box, getattr(self, field), partial(setattr, self, field), takes_focus=True))
        for index, (option, label) in enumerate(self.options):
            command = Command(label, partial(self._prefer, option), is_on=option == self.option)
            canvas.button(FRect(box.right + 6 + 84 * index, box.top, 78, 34), command, 14)
        canvas.paragraphs([self._problem], FRect(room.left, room.top + 354, room.width, 46), 15, theme.CORAL)
        more = [Command("More", partial(self.scroll, -1))] * (len(self._entries) > _PAGE)
        verb = self.verb if is_file else "Make the folder"
        answers = Command("Cancel", self.cancel), Command(verb, self.accept, is_on=True)
        canvas.button_row(room, *more, *answers)
