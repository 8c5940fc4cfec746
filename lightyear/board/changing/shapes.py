"""Edits that add, remove or regroup shapes. Each gives a new board, and says where its groups came from."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from lightyear.board.changing.measuring import box_round, cut_size, round_step, span_of, tidy
from lightyear.board.changing.outcomes import usual_outcome, with_new_outcome
from lightyear.board.changing.paths import ModelPath, replaced, updated, value_at
from lightyear.board.checks.checking import check_board
from lightyear.board.geometry.layout import placements
from lightyear.board.geometry.rails import centre_line
from lightyear.board.model import (
    FIGURES,
    Board,
    Figure,
    Grid,
    Group,
    ObstacleGroup,
    Point,
    Polygon,
    Rail,
    Ring,
    SlotGroup,
)
from lightyear.files.errors import InputError
from lightyear.files.numbers import snapped

Kind = Literal["slots", "obstacles"]
KINDS: tuple[Kind, ...] = ("slots", "obstacles")
NOUNS = {"slots": "slot", "obstacles": "obstacle"}
TABLE, TARGET, LAUNCHER = ("table",), ("target",), ("launcher",)

_PLACES_TRIED, _MOST_CHECKED = 60, 500


class BoardEdit(NamedTuple):
    board: Board
    # For a list that changed length: each group's old index, or None for a new one.
    sources: dict[Kind, list[int | None]] | None = None
    selection: tuple[ModelPath, ...] | None = None


def is_group(item: ModelPath) -> bool:
    return item[0] in KINDS


def groups_in(board: Board, items: Sequence[ModelPath]) -> list[Group]:
    return [value_at(board, item) for item in items if is_group(item)]


def all_groups(board: Board) -> dict[ModelPath, Group]:
    return {(kind, index): group for kind in KINDS for index, group in enumerate(getattr(board, kind))}


def figure_of(shape: str, width: float, height: float) -> Figure:
    right, top, half = width / 2, height / 2, max(width, height) / 2
    sizes: dict[str, Any] = {
        "circle": {"radius": half},
        "rectangle": {"width": width, "height": height},
        "trapezoid": {"bases": (round(0.6 * width, 9), width), "height": height},
        "sector": {"radius": 2 * half, "inner_radius": half, "sweep": 90},
        "polygon": {"points": ((-right, -top), (right, -top), (right, 0), (0, top), (-right, 0))},
        "rail": {"points": ((-right, -top), (0, top), (right, -top)), "thickness": round_step(half / 2)},
    }
    return FIGURES[shape](**sizes[shape])


def piece_count(board: Board) -> int:
    return sum(group.count for group in (*board.slots, *board.obstacles))


def moved(board: Board, items: Sequence[ModelPath], shift: Point) -> Board:
    def shifted(part: Any, key: str = "at") -> Any:
        x, y = getattr(part, key)
        return part.model_copy(update={key: (round(x + shift[0], 9) + 0.0, round(y + shift[1], 9) + 0.0)})

    parts = {str(item[0]): shifted(value_at(board, item)) for item in items if not is_group(item)}
    if LAUNCHER in items and parts["launcher"].to:
        parts["launcher"] = shifted(parts["launcher"], "to")
    for kind in {str(item[0]) for item in items if is_group(item)}:
        groups = list(getattr(board, kind))
        for index in (int(item[1]) for item in items if item[0] == kind):
            groups[index] = shifted(groups[index])
        parts[kind] = tuple(groups)
    return board.model_copy(update=parts)


def with_shape(board: Board, kind: Kind, figure: Figure, at: Point, outcome: str) -> BoardEdit:
    """A slot gets the outcome if the board has it, or else its first one, or a new one."""
    if kind == "obstacles":
        return appended(board, [ObstacleGroup(figure=figure, at=at)])
    if (name := usual_outcome(board, outcome)) is None:
        board, name = with_new_outcome(board)
    return appended(board, [SlotGroup(figure=figure, at=at, outcome=(name,))])


def added(board: Board, kind: Kind, shape: str, near: Point, outcome: str = "") -> BoardEdit:
    """A new shape of a handy size, in the nearest free place."""
    left, bottom, right, top = box_round([board.table])
    size = round_step(min(right - left, top - bottom) / (7 if kind == "slots" else 14))
    start = snapped(near[0], size / 2), snapped(near[1], size / 2)
    return cleared(with_shape(board, kind, figure_of(shape, size, size), start, outcome), size)


def appended(board: Board, groups: Sequence[Group]) -> BoardEdit:
    """With the new groups selected."""
    sources: dict[Kind, list[int | None]] = {}
    selection: list[ModelPath] = []
    for kind in KINDS:
        old = getattr(board, kind)
        new = [group for group in groups if isinstance(group, SlotGroup) == (kind == "slots")]
        sources[kind] = [*range(len(old)), *[None] * len(new)]
        selection += [(kind, len(old) + index) for index in range(len(new))]
        board = replaced(board, (kind,), (*old, *new))
    return BoardEdit(board, sources, tuple(selection))


def cleared(edit: BoardEdit, step: float, *, must_move: bool = False) -> BoardEdit:
    """With its selection shifted to the nearest place where it adds no error, if there is one."""
    board, items = edit.board, edit.selection or ()
    shifts = sorted(
        ((x, y) for x in range(-5, 6) for y in range(-5, 6)), key=lambda s: (math.hypot(*s), -s[0], -s[1])
    )
    tries = (
        moved(board, items, (1.5 * step * x, 1.5 * step * y)) for x, y in shifts[must_move:_PLACES_TRIED]
    )
    is_crowded = piece_count(board) > _MOST_CHECKED
    return edit._replace(board=next(tries) if is_crowded else first_sound(tries, deleted(board, items).board))


def first_sound(tries: Iterator[Board], before: Board) -> Board:
    """The first that has no more errors than `before`, or else the very first."""
    first, errors = next(tries), len(check_board(before))
    return next((tried for tried in chain([first], tries) if len(check_board(tried)) <= errors), first)


def regrouped(
    board: Board, items: Sequence[ModelPath], change: Callable[[Any], list[Any]], first_chosen: int = 0
) -> BoardEdit:
    """Put `change(group)` in each chosen group's place. Its first keeps the comments."""
    sources: dict[Kind, list[int | None]] = {}
    selection: list[ModelPath] = []
    chosen = set(items)
    for kind in KINDS:
        groups: list[Group] = []
        sources[kind] = []
        for index, group in enumerate(getattr(board, kind)):
            is_chosen = (kind, index) in chosen
            for place, new in enumerate(change(group) if is_chosen else [group]):
                if is_chosen and place >= first_chosen:
                    selection.append((kind, len(groups)))
                sources[kind].append(None if place else index)
                groups.append(new)
        board = replaced(board, (kind,), tuple(groups))
    return BoardEdit(board, sources, tuple(selection))


def deleted(board: Board, items: Sequence[ModelPath]) -> BoardEdit:
    return regrouped(replaced(board, TARGET, None) if TARGET in items else board, items, lambda _: [])


def duplicated(board: Board, items: Sequence[ModelPath]) -> BoardEdit:
    edit = regrouped(board, items, lambda group: [group, group], 1)
    step = round_step(max(span_of(group.figure) for group in groups_in(board, items)))
    return cleared(edit, step, must_move=True)


def with_kinds_swapped(board: Board, items: Sequence[ModelPath]) -> BoardEdit:
    """Each slot becomes an obstacle and each obstacle a slot. A closed rail gives the slot inside it."""
    groups, edit = groups_in(board, items), deleted(board, items)
    board, name = edit.board, usual_outcome(edit.board, "")
    if name is None and not all(isinstance(group, SlotGroup) for group in groups):
        board, name = with_new_outcome(board)

    def swapped(group: Group) -> Group:
        place: dict[str, Any] = {key: getattr(group, key) for key in Group.model_fields}
        if isinstance(group, SlotGroup):
            return ObstacleGroup(**place)
        if isinstance(rail := group.figure, Rail):
            if rail.points[0] != rail.points[-1]:
                raise InputError("A rail can only become a slot if it ends where it starts.")
            corners = (corner for stroke in centre_line(rail) for corner in stroke.points(72).tolist())
            place["figure"] = Polygon(points=tuple((tidy(board, x), tidy(board, y)) for x, y in corners))
        return SlotGroup(**place, outcome=(str(name),))

    new = appended(board, list(map(swapped, groups)))
    for kind, sources in (edit.sources or {}).items():
        sources += [None] * (len(getattr(new.board, kind)) - len(sources))
    return new._replace(sources=edit.sources)


def copies_of(board: Board, group: Group) -> list[Group]:
    """Each copy of a ring or a grid as a shape of its own."""
    singles = []
    for copy, ((x, y), rotate) in enumerate(placements(group)):
        turn = 0 if group.figure.shape == "circle" else round(rotate, 7)
        own: dict[str, Any] = {"at": (tidy(board, x), tidy(board, y)), "rotate": turn}
        own |= {"figure": group.copy_figure, "ring": None, "grid": None}
        if isinstance(group, SlotGroup):
            own["outcome"] = (group.outcome_of(copy),)
        singles.append(group.model_copy(update=own))
    return singles


def broken_apart(board: Board, items: Sequence[ModelPath]) -> BoardEdit:
    return regrouped(board, items, lambda group: copies_of(board, group))


def singled_out(board: Board, item: ModelPath, copy: int) -> BoardEdit:
    """A ring or a grid broken apart, with only one of its copies selected."""
    edit = broken_apart(board, [item])
    assert edit.selection
    return edit._replace(selection=(edit.selection[min(copy, len(edit.selection) - 1)],))


def repeated(board: Board, item: ModelPath, how: str) -> Board:
    """Make a group a `ring`, a `grid` or a single shape."""
    group = value_at(board, item)
    gap = cut_size(board, 1.5 * span_of(group.figure))
    ring = (group.ring or Ring(radius=gap, count=6)) if how == "ring" else None
    grid = (group.grid or Grid(columns=3, rows=2, spacing=(gap, gap))) if how == "grid" else None
    return with_group(board, item, updated(group, (), ring=ring, grid=grid))


def with_group(board: Board, item: ModelPath, group: Group) -> Board:
    """The board with a group changed. Sectors that leave their wheel keep the angle that it gave them."""
    old = value_at(board, item)
    if old.has_even_sectors and not group.has_even_sectors and group.figure == old.figure:
        group = replaced(group, ("figure",), old.copy_figure)
    if isinstance(group, SlotGroup) and group.count > 0 and group.count % len(group.outcome):
        # The pattern is carried on, so that the list's length divides the new count.
        group = replaced(group, ("outcome",), tuple(map(group.outcome_of, range(min(group.count, 10_000)))))
    return replaced(board, item, group)
