"""What can be done to the selection, each once for the keyboard, the context menu and the panel."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import pygame

from lightyear.board.changing import arranging, shapes
from lightyear.board.changing.pasting import excerpt, pasted
from lightyear.board.changing.shapes import BoardEdit
from lightyear.board.loading import open_text
from lightyear.board.model import Board, Point
from lightyear.board.writing.blank import text_of
from lightyear.files.errors import InputError
from lightyear.ui.canvas import Action, Command
from lightyear.ui.editor.workbench import Message, Workbench

# Each with its axis, and how far along that the shapes meet.
_ALIGNINGS = {
    "left": (0, 0),
    "centres": (0, 0.5),
    "right": (0, 1),
    "top": (1, 1),
    "middles": (1, 0.5),
    "bottom": (1, 0),
}


class SelectionCommands(NamedTuple):
    # It has every command that has a key.
    menu: list[Command | None]
    icon_rows: list[list[Command]]
    delete: Command
    swap: Command


def _copy(bench: Workbench, board: Board, *, cuts: bool = False) -> None:
    """As the text of a board, so that it can go to another window."""
    try:
        pygame.scrap.put_text(text_of(excerpt(board, bench.groups)))
    except (InputError, pygame.error) as error:
        bench.message = Message(f"Not copied: {error}", is_error=True)
        return
    if cuts:
        bench.change(lambda board: shapes.deleted(board, bench.groups))
    else:
        bench.message = Message("Copied. It can be pasted on this board or on another.")


def _paste(at: Point | None, board: Board) -> BoardEdit:
    source = open_text(pygame.scrap.get_text(), "the clipboard").board
    if source is None or not (source.slots or source.obstacles):
        raise InputError("The clipboard holds no shapes. Select some, and copy them first.")
    return pasted(board, source, at)


def selection_commands(bench: Workbench, paste_at: Point | None = None) -> SelectionCommands:
    items, board = bench.groups if bench.document.is_editable else (), bench.document.board
    groups = shapes.groups_in(board, items[:50]) if board else []
    is_repeated = any(each.ring or each.grid for each in groups)

    def edit(change: Callable[..., Any], *arguments: Any, when: object = items) -> Action | None:
        return partial(bench.change, lambda board: change(board, items, *arguments)) if when else None

    lining_up, tip = [], "One shape by itself lines up with the table."
    for side, how in _ALIGNINGS.items():
        lining_up += [Command(f"Align {side}", edit(arranging.aligned, *how), tip=tip, icon=f"align_{side}")]
    for axis, way in enumerate(("across", "uphill")):
        spread, tip = edit(arranging.distributed, axis, when=items[2:]), "For three shapes or more."
        lining_up += [Command(f"Distribute {way}", spread, tip=tip, icon=f"distribute_{way}")]
    turning = [
        Command("Flip left to right", edit(arranging.flipped, 0), "Shift+H", icon="flip_left_to_right"),
        Command("Flip top to bottom", edit(arranging.flipped, 1), "Shift+V", icon="flip_top_to_bottom"),
        Command("Turn left", edit(arranging.turned, -90), "Shift+L", icon="turn_left"),
        Command("Turn right", edit(arranging.turned, 90), "Shift+R", icon="turn_right"),
    ]
    single_out = bench.single_out if is_repeated and len(bench.selection) == 1 else None
    break_up = edit(shapes.broken_apart, when=is_repeated)
    parting = [
        Command("Change this copy alone", single_out, "Double-click", icon="single_out"),
        Command("Break up", break_up, tip="Makes each copy a shape of its own.", icon="break_up"),
    ]
    clipboard = [
        Command("Cut", partial(_copy, bench, board, cuts=True) if board and items else None, "Ctrl+X"),
        Command("Copy", partial(_copy, bench, board) if board and items else None, "Ctrl+C"),
        Command("Paste", partial(bench.change, partial(_paste, paste_at)), "Ctrl+V"),
    ]
    duplicate = Command("Duplicate", edit(shapes.duplicated), "Ctrl+D", icon="duplicate")
    remove = partial(bench.change, partial(shapes.deleted, items=bench.selection))
    can_delete = items or shapes.TARGET in bench.selection
    delete = Command("Delete", remove if can_delete else None, "Delete", icon="delete")
    kinds = {item[0] for item in items}
    label = "Make it an obstacle" if kinds == {"slots"} else "Make it a slot"
    swap = Command(label, edit(shapes.with_kinds_swapped, when=len(kinds) == 1), "O")
    select_all = Command("Select all", bench.select_all, "Ctrl+A")
    menu = [*clipboard, duplicate, delete, None, swap, *parting, None, *turning, None, select_all]
    return SelectionCommands(menu, [lining_up, [*turning, duplicate, *parting, delete]], delete, swap)
