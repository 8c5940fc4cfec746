"""Shapes taken from one board and put on another."""

from collections.abc import Sequence

from lightyear.board.changing.lengths import in_units
from lightyear.board.changing.measuring import box_round, middle_of, round_step, span_of
from lightyear.board.changing.paths import ModelPath, replaced
from lightyear.board.changing.paytable import with_paytable, without_paytable
from lightyear.board.changing.shapes import BoardEdit, appended, cleared, groups_in, moved
from lightyear.board.model import CUT, Board, Point
from lightyear.files.numbers import snapped


def excerpt(board: Board, items: Sequence[ModelPath]) -> Board:
    """The board with only these shapes on it."""
    bare = board.model_copy(update={"slots": (), "obstacles": ()})
    return appended(bare, groups_in(board, sorted(items))).board


def pasted(board: Board, source: Board, at: Point | None = None) -> BoardEdit:
    """All of the source's shapes at their true size: at a point, or else near where they were.

    An outcome that the board has keeps its prize there, and the others come along.
    """
    source = in_units(source, board.units)
    if bool(source.rules.paytable) != bool(board.rules.paytable):
        source = (with_paytable if board.rules.paytable else without_paytable)(source)
    own = {outcome.name.casefold(): outcome.name for outcome in board.outcomes}
    wanted = set(source.slot_outcomes)
    new = [each for each in source.outcomes if each.name in wanted and each.name.casefold() not in own]
    slots = [
        replaced(group, ("outcome",), tuple(own.get(name.casefold(), name) for name in group.outcome))
        for group in source.slots
    ]
    groups = [*slots, *source.obstacles]
    edit = appended(replaced(board, ("outcomes",), (*board.outcomes, *new)), groups)
    (x, y), table = middle_of(box_round(groups)), box_round([board.table])
    is_on_table = table[0] <= x <= table[2] and table[1] <= y <= table[3]
    if at or not is_on_table:
        (to_x, to_y), cut = at or middle_of(table), CUT[board.units]
        shift = snapped(to_x - x, cut), snapped(to_y - y, cut)
        edit = edit._replace(board=moved(edit.board, edit.selection or (), shift))
    if at:
        return edit
    is_taken = is_on_table and groups[0] in (*board.slots, *board.obstacles)
    return cleared(edit, round_step(max(span_of(group.figure) for group in groups)), must_move=is_taken)
