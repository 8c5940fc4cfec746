"""A column of headings, boxes and buttons that scrolls when it is longer than its room."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from lightyear.board.model import Board
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command, Style, wrap
from lightyear.ui.editor.fields import Field, Fields
from lightyear.ui.editor.workbench import Workbench
from lightyear.ui.widgets.form import ROW, Choices, Form

Page = Callable[[Fields], list[Field]]


class Column:
    """For one frame. What does not wholly fit is left out."""

    def __init__(self, canvas: Canvas, form: Form, bench: Workbench, room: FRect, scrolled: float) -> None:
        self.canvas, self.form, self.bench, self.room = canvas, form, bench, room
        self._scrolled, self.length = scrolled, 0.0

    def next(self, height: float) -> FRect | None:
        rect = FRect(self.room.left, self.room.top + self.length - self._scrolled, self.room.width, height)
        self.length += height
        return rect if self.room.top - 1 <= rect.top and rect.bottom <= self.room.bottom + 1 else None

    def heading(self, text: str) -> None:
        if self.length and (rule := self.next(12)):
            self.canvas.bar(FRect(rule.left - 14, rule.top + 9, rule.width + 28, 1), theme.RULE)
        if rect := self.next(30):
            self.canvas.text(text, rect.left, rect.centery, 14, bold=True, width=rect.width)

    def note(self, text: str, color: theme.Color = theme.MUTED) -> None:
        self.next(6)
        for line in wrap(text, self.canvas.pixels(13), self.canvas.pixels(self.room.width)):
            if rect := self.next(18):
                self.canvas.text(line, rect.left, rect.centery, 13, color)

    def buttons(self, *commands: Command, style: Style = "boxed") -> None:
        if rect := self.next(34):
            self.canvas.button_strip(rect.inflate(0, -4), *commands, style=style)

    def row(
        self, label: str, text: str, commit: Callable[[str], object], choices: Choices | None = None
    ) -> None:
        if rect := self.next(ROW):
            self.form.row(self.canvas, rect, label, text, commit, choices)

    def commit(self, page: Page, field: Field, text: str) -> None:
        # Found again on the board as it is now, since another box may have changed it in this frame.
        def change(board: Board) -> Board:
            return next((each.change(text) for each in page(Fields(board)) if each.key == field.key), board)

        self.bench.change(change, about=field.name)

    def fields(self, page: Page, fields: Sequence[Field]) -> None:
        """`fields` are some or all of those on the page."""
        for field in fields:
            if rect := self.next(ROW):
                commit, text = partial(self.commit, page, field), field.text
                self.form.row(self.canvas, rect, field.label, text, commit, field.choices, hint=field.hint)
                self.canvas.hover(rect.move_to(width=rect.width * 0.45), field.tip())
