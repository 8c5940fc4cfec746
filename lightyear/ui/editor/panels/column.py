"""The side panel's rows: headings, notes, boxes, buttons and lists of prizes, in a column that scrolls."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from pygame import FRect

from lightyear.board.changing import paytable
from lightyear.board.model import MISS, Board
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command, Style, wrap
from lightyear.ui.editor.fields import Field, Fields
from lightyear.ui.editor.workbench import Workbench
from lightyear.ui.widgets.form import ROW, Choices, Entry, Form

Page = Callable[[Fields], list[Field]]
Choose = Callable[[str], object]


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
        self, label: str, text: str, commit: Choose, choices: Choices | None = None, hint: str = ""
    ) -> None:
        if rect := self.next(ROW):
            self.form.row(Entry(label, rect, text, commit, choices, hint))

    def _entry(self, name: str, rect: FRect, page: Page, field: Field) -> Entry:
        # Found again on the board as it is then, since another box may have changed it in this frame.
        def change(text: str, board: Board) -> Board:
            return next((each.change(text) for each in page(Fields(board)) if each.key == field.key), board)

        def commit(text: str) -> None:
            self.bench.change(partial(change, text), about=field.name)

        return Entry(name, rect, field.text, commit, field.choices, field.hint)

    def fields(self, page: Page, fields: Sequence[Field]) -> None:
        """`fields` are some or all of those on the page."""
        for field in fields:
            if rect := self.next(ROW):
                self.form.row(self._entry(field.label, rect, page, field))
                self.canvas.hover(rect.move_to(width=rect.width * 0.45), field.tip())

    def outcomes(self, board: Board, chosen: Collection[str], choose: Choose, has_miss: bool = False) -> None:
        """A click on a name chooses it, and its prize is typed beside it."""
        canvas = self.canvas
        for index, outcome in sorted(enumerate(board.outcomes), key=lambda pair: pair[1].name == MISS):
            if (outcome.name == MISS and not has_miss) or not (rect := self.next(ROW)):
                continue
            name = FRect(rect.left, rect.top + 2, rect.width * 0.62, ROW - 4)
            is_hovered = canvas.hotspot(f"Outcome {outcome.name}", name, partial(choose, outcome.name))
            if outcome.name in chosen or is_hovered:
                canvas.panel(name, theme.CHOSEN if outcome.name in chosen else theme.BOX, radius=5)
            canvas.dot(name.left + 15, name.centery, 8.5, theme.SLATE)
            canvas.dot(name.left + 15, name.centery, 7, theme.rgb(outcome.color))
            words = outcome.name + (f" · {outcome.label}" if outcome.label else "")
            canvas.text(words, name.left + 31, name.centery, 14, width=name.width - 36)
            page = partial(Fields.worth, index=index)
            (field,), sign = page(Fields(board)), "points" if board.rules.paytable else board.currency
            box = FRect(name.right + 4, name.top, rect.right - name.right - 4, name.height)
            self.form.box(self._entry(f"{field.label} of {outcome.name}", box, page, field))
            if len(field.text) < 7:
                canvas.text(sign, box.right - 8, box.centery, 12, theme.DIM, "right", width=40)

    def pay_lines(self, board: Board) -> None:
        canvas, change = self.canvas, self.bench.change
        self.heading("Paytable")
        if not board.rules.paytable:
            self.buttons(Command("Add a paytable", partial(change, paytable.with_paytable)))
            self.note("With a paytable, outcomes score points, and the game pays one prize for the total.")
            return
        spans = (0, 66), (70, 66), (140, self.room.width - 166)
        if rect := self.next(20):
            for title, (left, _) in zip(("From", f"Prize, {board.currency}", "Label"), spans, strict=True):
                canvas.text(title, rect.left + left + 2, rect.centery, 12, theme.MUTED, width=64)
        for index in range(len(board.rules.paytable)):
            if not (rect := self.next(ROW)):
                continue
            page = partial(Fields.pay_line, index=index)
            for field, (left, width) in zip(page(Fields(board)), spans, strict=True):
                box = FRect(rect.left + left, rect.top + 2, width, ROW - 4)
                entry = self._entry(f"{field.label} of line {index + 1}", box, page, field)
                self.form.box(entry._replace(hint="none" * bool(field.hint)))
            cross = FRect(rect.right - 22, rect.top, 22, ROW)
            remove = partial(change, partial(paytable.without_line, index=index))
            is_on = canvas.hotspot(f"Remove line {index + 1}", cross, remove, "Remove this line")
            canvas.icon("cross", *cross.center, 16, theme.CORAL if is_on else theme.DIM)
        self.buttons(
            Command("New line", partial(change, paytable.with_new_line)),
            Command("Remove the paytable", partial(change, paytable.without_paytable)),
        )
        self.note("The game pays the line with the highest From that its points reach, or nothing.")
