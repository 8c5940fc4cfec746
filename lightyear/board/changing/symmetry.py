"""An edit carried over to the other side of the table.

A file does not say which shapes are twins: two are, whenever each is the other's mirror image.
"""

from collections.abc import Sequence
from functools import lru_cache

from lightyear.board.changing.arranging import mirror_image
from lightyear.board.changing.measuring import box_round, middle_of
from lightyear.board.changing.paths import replaced
from lightyear.board.changing.shapes import KINDS, BoardEdit, Kind
from lightyear.board.geometry.layout import placements
from lightyear.board.geometry.outline import outline_of
from lightyear.board.geometry.strokes import xy
from lightyear.board.model import Board, Circle, Group, SlotGroup


def axis_of(board: Board) -> float:
    return round(middle_of(box_round([board.table]))[0], 9)


@lru_cache(maxsize=8192)
def _footprint(group: Group) -> frozenset[tuple[float, ...]]:
    """The same for two groups that cover the same ground, however they are written."""
    figure = group.copy_figure
    if isinstance(figure, Circle):
        marks = [(*at, figure.radius) for at, _ in placements(group)]
    else:
        edges = (edge for at, turn in placements(group) for edge in outline_of(figure).placed(at, turn).edges)
        marks = [(*xy(edge.start), edge.radius) for edge in edges]
    # The offset keeps round lengths away from where rounding could go either way.
    return frozenset(tuple(round(each + 1.37e-5, 4) for each in mark) for mark in marks)


def _twin(board: Board, groups: Sequence[Group], group: Group) -> int | None:
    """A group that is its own mirror image is its own twin."""
    image = mirror_image(board, group, axis_of(board))
    is_peg = isinstance(group.figure, Circle)
    for index, other in enumerate(groups):
        if is_peg and abs(other.at[0] - image.at[0]) + abs(other.at[1] - image.at[1]) > 1e-3:
            continue
        if other.count == group.count and (other == image or _footprint(other) == _footprint(image)):
            return index
    return None


def kept_symmetric(old: Board, edit: BoardEdit) -> BoardEdit:
    """A new shape gets a twin, and a twin changes or goes with its shape, unless the edit changed it too."""
    board, axis, selection = edit.board, axis_of(old), edit.selection
    all_sources: dict[Kind, list[int | None]] = {}
    for kind in KINDS:
        before, after = getattr(old, kind), list(getattr(board, kind))
        sources = list((edit.sources or {}).get(kind, range(len(after))))
        places = {source: place for place, source in enumerate(sources)}
        touched = [
            index
            for index, group in enumerate(before)
            if index not in places or (after[places[index]] is not group and after[places[index]] != group)
        ]
        untouched, dropped = set(range(len(before))).difference(touched), set()
        for index in touched:
            if (twin := _twin(old, before, before[index])) not in untouched:
                continue
            if index not in places:
                dropped.add(places[twin])
                continue
            group = after[places[index]]
            image = mirror_image(board, group, axis)
            keeps_outcome = isinstance(group, SlotGroup) and group.outcome == before[index].outcome
            if keeps_outcome and not group.count % len(before[twin].outcome):
                image = replaced(image, ("outcome",), before[twin].outcome)
            after[places[twin]] = image
        for group in [group for group, source in zip(after, sources, strict=True) if source is None]:
            if _twin(board, after, group) is None:
                after.append(mirror_image(board, group, axis))
                sources.append(None)
        kept = [place for place in range(len(after)) if place not in dropped]
        board = replaced(board, (kind,), tuple(after[place] for place in kept))
        all_sources[kind] = [sources[place] for place in kept]
        selection = () if dropped else selection
    return BoardEdit(board, all_sources, selection)
