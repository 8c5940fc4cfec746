"""Every outcome's prize in one list, and every line of the paytable in another."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import FRect

from lightyear.board.changing import paytable
from lightyear.board.model import MISS, Board
from lightyear.ui import theme
from lightyear.ui.canvas import Command
from lightyear.ui.editor.fields import Fields
from lightyear.ui.editor.panels.column import Column
from lightyear.ui.widgets.form import ROW


def draw_outcomes(
    column: Column, board: Board, chosen: Collection[str], choose: Callable[[str], object], *, with_miss: bool
) -> None:
    """A click on a name chooses it, and its prize is typed beside it."""
    canvas = column.canvas
    for index, outcome in sorted(enumerate(board.outcomes), key=lambda pair: pair[1].name == MISS):
        if (outcome.name == MISS and not with_miss) or not (rect := column.next(ROW)):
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
        commit = partial(column.commit, page, field)
        column.form.box(canvas, f"{field.label} of {outcome.name}", box, field.text, commit)
        if len(field.text) < 7:
            canvas.text(sign, box.right - 8, box.centery, 12, theme.DIM, "right", width=40)


def draw_paytable(column: Column, board: Board) -> None:
    canvas, change = column.canvas, column.bench.change
    column.heading("Paytable")
    if not board.rules.paytable:
        column.buttons(Command("Add a paytable", partial(change, paytable.with_paytable)))
        column.note("With a paytable, outcomes score points, and the game pays one prize for the total.")
        return
    spans = (0, 66), (70, 66), (140, column.room.width - 166)
    if rect := column.next(20):
        for title, (left, _) in zip(("From", f"Prize, {board.currency}", "Label"), spans, strict=True):
            canvas.text(title, rect.left + left + 2, rect.centery, 12, theme.MUTED, width=64)
    for index in range(len(board.rules.paytable)):
        if not (rect := column.next(ROW)):
            continue
        page = partial(Fields.pay_line, index=index)
        for field, (left, width) in zip(page(Fields(board)), spans, strict=True):
            box = FRect(rect.left + left, rect.top + 2, width, ROW - 4)
            name, commit = f"{field.label} of line {index + 1}", partial(column.commit, page, field)
            column.form.box(canvas, name, box, field.text, commit, hint="none" * bool(field.hint))
        cross, remove = FRect(rect.right - 22, rect.top, 22, ROW), partial(paytable.without_line, index=index)
        is_on = canvas.hotspot(f"Remove line {index + 1}", cross, partial(change, remove), "Remove this line")
        canvas.icon("cross", *cross.center, 16, theme.CORAL if is_on else theme.DIM)
    column.buttons(
        Command("New line", partial(change, paytable.with_new_line)),
        Command("Remove the paytable", partial(change, paytable.without_paytable)),
    )
    column.note("The game pays the line with the highest From that its points reach, or nothing.")
