"""The question of a game's name and its author."""

from collections.abc import Callable
from functools import partial

from lightyear.board.model import Board
from lightyear.ui.canvas import Canvas, Command
from lightyear.ui.widgets.form import ROW, Form
from lightyear.ui.widgets.prompts import Prompt

_BOXES = {"name": "The game's name", "author": "Made by"}


class NamePrompt(Prompt):
    def __init__(self, board: Board, named: Callable[[dict[str, str | None]], object]) -> None:
        self._name, self._named = board.name, named
        self._typed = {"name": board.name, "author": board.author or ""}

    def accept(self) -> None:
        self.is_over = True
        name, author = (" ".join(self._typed[key].split()) for key in _BOXES)
        self._named({"name": name or self._name, "author": author or None})

    def draw(self, canvas: Canvas, form: Form) -> None:
        room = canvas.dialog(520, 240, "Name your game")
        for index, (key, label) in enumerate(_BOXES.items()):
            row = room.move_to(top=room.top + index * (ROW + 4), height=ROW)
            commit, hint = partial(self._typed.__setitem__, key), "your name" if key == "author" else ""
            form.row(canvas, row, label, self._typed[key], commit, focus=key == "name", hint=hint)
        canvas.button_row(room, Command("Cancel", self.cancel), Command("OK", self.accept, is_on=True))
