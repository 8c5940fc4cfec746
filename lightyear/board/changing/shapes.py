"""Edits that add, remove or regroup shapes. Each gives a new board, and says where its groups came from."""

import math
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.checks.checking import check_board
from lightyear.board.colors import NAMED_COLORS
from lightyear.board.geometry.layout import lay_out, placements
from lightyear.board.geometry.outline import outline_of
from lightyear.board.model import (
    CUT,
    FIGURES,
    MISS,
    Board,
    Circle,
    Figure,
    Grid,
    Group,
    Launcher,
    Marble,
    ObstacleGroup,
    Outcome,
    Point,
    Polygon,
    Rail,
    Rectangle,
    Ring,
    Sector,
    SlotGroup,
    Trapezoid,
    figures_for,
)
from lightyear.files.numbers import snapped

Kind = Literal["slots", "obstacles"]
KINDS: tuple[Kind, ...] = ("slots", "obstacles")
NOUNS = {"slots": "slot", "obstacles": "obstacle"}
SHAPES = tuple(FIGURES)
TABLE, TARGET, LAUNCHER = ("table",), ("target",), ("launcher",)

_OUTCOME_NAMES = ("green", "blue", "yellow", "red", "purple", "orange", "pink", "teal")
_PLACES_TRIED = 60


class BoardEdit(NamedTuple):
    board: Board
    # For a list that changed length: each group's old index, or None for a new one.
    sources: dict[Kind, list[int | None]] | None = None
    selection: tuple[ModelPath, ...] | None = None


def is_group(item: ModelPath) -> bool:
    return item[0] in KINDS


def round_step(length: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is no more than `length`."""
    length = length or 1  # a polygon may have no size while it is being edited
    power = 10.0 ** math.floor(math.log10(length))
    return max(digit * power for digit in (1, 2, 5) if digit * power <= length * (1 + 1e-9))


def span_of(figure: Figure) -> float:
    left, bottom, right, top = outline_of(figure).bounds
    return max(right - left, top - bottom)


def figure_of(shape: str, width: float, height: float) -> Figure:
    right, top = width / 2, height / 2
    figures: dict[str, Figure] = {
        "circle": Circle(radius=max(right, top)),
        "rectangle": Rectangle(width=width, height=height),
        "trapezoid": Trapezoid(bases=(round(0.6 * width, 9), width), height=height),
        "sector": Sector(radius=max(width, height), inner_radius=max(right, top), sweep=90),
        "polygon": Polygon(points=((-right, -top), (right, -top), (right, 0), (0, top), (-right, 0))),
        "rail": Rail(
            points=((-right, -top), (0, top), (right, -top)), thickness=round_step(max(right, top) / 2)
        ),
    }
    return figures[shape]


def tidy(board: Board, length: float) -> float:
    """Without stray digits, yet fine enough that shapes which touched still do."""
    return round(length, math.ceil(math.log10(board.metres_per_unit)) + 7) + 0.0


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


def with_marble(board: Board) -> Board:
    """An area-only board with a marble, a launcher and a tilt to start from."""
    left, bottom, right, top = lay_out(board).table.bounds
    unit, cut = board.metres_per_unit, CUT[board.units]
    at = snapped((left + right) / 2, cut), snapped(bottom + (top - bottom) / 12, cut)
    speeds = snapped(0.8 / unit, 10 * cut), snapped(2 / unit, 10 * cut)
    parts = {
        "marble": board.marble or Marble(radius=snapped(0.008 / unit, cut)),
        "launcher": board.launcher or Launcher(at=at, angle=(-25, 25), speed=speeds),
    }
    return replaced(
        board.model_copy(update=parts), (*TABLE, "tilt"), 5 if board.table.tilt is None else board.table.tilt
    )


def with_launcher_line(board: Board) -> Board:
    """A line from the launcher across the table, as long as it can be without a new error."""
    if not board.launcher:
        return board
    (x, y), errors = board.launcher.at, len(check_board(board))
    left, _, right, _ = lay_out(board).table.bounds
    lengths = [round_step((right - left) / parts) for parts in (3, 8, 20, 50)]
    tries = [
        replaced(board, (*LAUNCHER, "to"), (round(x + side * length, 9), y))
        for length in lengths
        for side in (1, -1)
    ]
    return next((tried for tried in tries if len(check_board(tried)) <= errors), tries[0])


def with_new_outcome(board: Board) -> tuple[Board, str]:
    taken = {outcome.name for outcome in board.outcomes}
    names = (*_OUTCOME_NAMES, *(f"prize {number}" for number in range(1, len(taken) + 2)))
    name = next(name for name in names if name not in taken)
    worth: dict[str, Any] = {"points": 1} if board.rules.paytable else {"prize": 2 * board.rules.stake}
    outcome = Outcome(name=name, color=NAMED_COLORS.get(name, Outcome(name="").color), **worth)
    return replaced(board, ("outcomes",), (*board.outcomes, outcome)), name


def added(board: Board, kind: Kind, shape: str, near: Point, outcome: str | None = None) -> BoardEdit:
    """A new shape of a handy size, in the nearest free place. One that no slot can have is an obstacle."""
    kind = kind if shape in figures_for(SlotGroup) else "obstacles"
    left, bottom, right, top = lay_out(board).table.bounds
    size = round_step(min(right - left, top - bottom) / (7 if kind == "slots" or shape == "rail" else 14))
    figure = figure_of(shape, size, size)
    group: Group = ObstacleGroup(figure=figure)
    if kind == "slots":
        if outcome not in (names := [each.name for each in board.outcomes if each.name != MISS]):
            board, outcome = (board, names[0]) if names else with_new_outcome(board)
        group = SlotGroup(figure=figure, outcome=(str(outcome),))
    start = snapped(near[0], size / 2), snapped(near[1], size / 2)
    return cleared(appended(board, [replaced(group, ("at",), start)]), size)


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
    without = deleted(board, items).board
    errors = len(check_board(without))
    shifts = sorted(
        ((x, y) for x in range(-5, 6) for y in range(-5, 6)), key=lambda s: (math.hypot(*s), -s[0], -s[1])
    )
    tries = (
        moved(board, items, (1.5 * step * x, 1.5 * step * y)) for x, y in shifts[must_move:_PLACES_TRIED]
    )
    first = next(tries)
    if piece_count(board) <= 500:
        first = next((tried for tried in chain([first], tries) if len(check_board(tried)) <= errors), first)
    return edit._replace(board=first)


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
    if not edit.selection:
        return BoardEdit(board)
    step = round_step(max(span_of(value_at(edit.board, item).figure) for item in edit.selection))
    return cleared(edit, step, must_move=True)


def copies_of(board: Board, group: Group) -> list[Group]:
    """Each copy of a ring or a grid as a shape of its own."""
    singles = []
    for copy, ((x, y), rotate) in enumerate(placements(group)):
        turn = 0 if isinstance(group.figure, Circle) else round(rotate, 7)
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
    gap = snapped(1.5 * span_of(group.figure), CUT[board.units]) or CUT[board.units]
    ring = (group.ring or Ring(radius=gap, count=6)) if how == "ring" else None
    grid = (group.grid or Grid(columns=3, rows=2, spacing=(gap, gap))) if how == "grid" else None
    return with_group(board, item, group.model_copy(update={"ring": ring, "grid": grid}))


def with_group(board: Board, item: ModelPath, group: Group) -> Board:
    """The board with a group changed. Sectors that leave their wheel keep the angle that it gave them."""
    old = value_at(board, item)
    if old.has_even_sectors and not group.has_even_sectors and group.figure == old.figure:
        group = replaced(group, ("figure",), old.copy_figure)
    return with_fitting_outcomes(replaced(board, item, group), item)


def with_fitting_outcomes(board: Board, item: ModelPath) -> Board:
    """After a change of count: carry the pattern on, so that the list's length divides the count again."""
    group = value_at(board, item)
    if not isinstance(group, SlotGroup) or group.count < 1 or not group.count % len(group.outcome):
        return board
    names = tuple(group.outcome_of(copy) for copy in range(min(group.count, 10_000)))
    return replaced(board, (*item, "outcome"), names)
