"""Whether a board's parts fit together. Problems carry a key path and a place; loading adds their lines."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, islice
from typing import Literal, get_args

import numpy as np
import shapely

from lightyear.board.checks.endless import can_end_by_area, can_end_by_marble
from lightyear.board.checks.part_faults import (
    bouncing_parts,
    figure_problems,
    launcher_problems,
    outcome_list_problems,
    physics_problems,
)
from lightyear.board.checks.rule_faults import rule_problems
from lightyear.board.geometry.holes import TOUCHING_METRES, narrow_holes
from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.touching import Geometries, cores, meeting_pairs, overhang, overlap, surround
from lightyear.board.limits import count_problems
from lightyear.board.materials import MOST_BOUNCE, restitution_of
from lightyear.board.model import MISS, Board, ObstacleGroup, Point, can_roll
from lightyear.board.problems import KeyPath, Problem, ProblemKind
from lightyear.board.totals import total_problems
from lightyear.files.text import numbered, quoted

MOST_OF_A_KIND = 20
ROUGH_HOLE_METRES = 0.05

Method = Literal["area", "marble"]
"""What a warning can bear on: the odds by area, or those of a marble under the board's own laws."""

_Finder = Callable[[Board], Iterator[Problem]]
_ENDLESS_FIX = "Give an outcome that can occur `then: next_turn` or `then: game_over`, or set a 'retry_limit'"


def check_board(board: Board, unread: Collection[KeyPath] = ()) -> list[Problem]:
    """Every error, up to `MOST_OF_A_KIND` of each kind. Parts at the paths in `unread` are passed over."""
    if too_many := count_problems(board.slots, board.obstacles):
        return too_many
    misshapen = [problem for problem in figure_problems(board) if problem.path[:-1] not in unread]
    skipped = {*unread, *(problem.path[:-1] for problem in misshapen)}
    parts = _Parts(board, skipped)
    overlaps = _capped(parts.overlaps(), "overlaps")
    problems = [
        *_capped(misshapen, "faulty shapes"),
        *_capped(outcome_list_problems(board, unread), "lists that do not fit"),
        *launcher_problems(board, units_known=("units",) not in unread),
        *_capped(physics_problems(board, unread), "faults in the physics"),
        *_capped(rule_problems(board, unread), "faults in the rules"),
        *overlaps,
    ]
    if ("table",) not in skipped:
        problems += _capped(parts.off_the_table(), "slots that leave the table")
    problems += islice(parts.blocked_start(), MOST_OF_A_KIND)
    if not unread and not problems:
        problems += total_problems(board)
    if ("outcomes",) not in skipped and not can_end_by_marble(board):
        problems.append(_endless(board, "every outcome is a retry"))
    elif not can_roll(board) and not (skipped or overlaps) and not can_end_by_area(board):
        problems.append(_endless(board, "every part of the target gives a retry"))
    return problems


def board_warnings(board: Board, method: Method | None = None) -> list[Problem]:
    """The warnings that need no odds, for a board that `check_board` has passed: all, or one method's."""
    finders: dict[_Finder, tuple[Method, ...]] = {
        _solid_holes: ("marble",),
        _rough_holes: ("marble",),
        _impossible_bounces: ("marble",),
        _target_warnings: ("area",),
        _idle_parts: get_args(Method),
        _endless_by_area: ("area",),
    }
    wanted = (finder for finder, methods in finders.items() if method is None or method in methods)
    return [warning for finder in wanted for warning in _found(finder, board)]


def flaws(board: Board) -> set[tuple[ProblemKind, Hashable]]:
    """Each kind of warning with each part that has it, to tell whether a change brings a new one."""
    return {(each.kind, part) for each in board_warnings(board) for part in each.slots or [each.path]}


@lru_cache(maxsize=20)  # a file and each of its results ask for the same ones
def _found(finder: _Finder, board: Board) -> tuple[Problem, ...]:
    return tuple(finder(board))


class _Parts:
    """The slots and then the obstacles that are sound enough to compare, with their cores."""

    def __init__(self, board: Board, skipped: Collection[KeyPath]) -> None:
        self._board, self._skipped = board, skipped
        self._touching = TOUCHING_METRES / board.metres_per_unit
        self._layout = lay_out(board)
        self._slots = [slot for slot in self._layout.slots if ("slots", slot.group) not in skipped]
        obstacles = [each for each in self._layout.obstacles if ("obstacles", each.group) not in skipped]
        self._pieces = [*self._slots, *obstacles]
        self._cores = cores(self._pieces, self._touching)

    def overlaps(self) -> Iterator[Problem]:
        if not self._slots:
            return
        slant = Counter(slot.rotate for slot in self._slots).most_common(1)[0][0]
        for first, second in meeting_pairs(self._cores, len(self._slots), slant):
            slot, other = self._pieces[first], self._pieces[second]
            depth, place = overlap(slot.outline, other.outline, self._touching)
            is_slot = second < len(self._slots)
            kind = "slot" if is_slot else "obstacle"
            yield Problem(
                f"slot {slot.number} overlaps {kind} {other.number} by {self._length(depth)}",
                ("slots", other.group if is_slot else slot.group),
                fix="Move or shrink one of them; they may touch",
                place=place,
                slots=(slot.number, other.number) if is_slot else (slot.number,),
                obstacles=() if is_slot else (other.number,),
            )

    def off_the_table(self) -> Iterator[Problem]:
        table = self._layout.table
        for index in _not_within(surround(table, self._touching), self._cores[: len(self._slots)]):
            slot = self._slots[index]
            reach, place = overhang(slot.outline, table, self._touching)
            yield Problem(
                f"slot {slot.number} leaves the table by {self._length(reach)}",
                ("slots", slot.group),
                fix="Move or shrink it, or enlarge the table; it may touch the wall",
                place=place,
                slots=(slot.number,),
            )

    def blocked_start(self) -> Iterator[Problem]:
        if not (launcher := self._board.launcher):
            return
        at_fault = list(self._in_the_way(shapely.Point(launcher.at), "at", launcher.at))
        yield from at_fault
        if launcher.to and launcher.length and not at_fault:
            yield from self._in_the_way(shapely.LineString([launcher.at, launcher.to]), "to", launcher.to)

    def _in_the_way(self, start: shapely.Geometry, key: str, end: Point) -> Iterator[Problem]:
        """What keeps a marble from starting at a point, or anywhere on a line."""
        radius = (self._board.marble.radius if self._board.marble else 0) - self._touching / 2

        def blocked(where: str, slots: tuple[int, ...] = (), obstacles: tuple[int, ...] = ()) -> Problem:
            message, fix = f"the marble starts {where}", "Move the launcher's 'at'"
            if key == "to":
                message = f"on part of the launcher's line, {message}"
                fix += " or 'to', so that the whole line is clear"
            return Problem(message, ("launcher", key), fix=fix, place=end, slots=slots, obstacles=obstacles)

        if ("table",) not in self._skipped:
            table = surround(self._layout.table, self._touching)
            if not table.covers(start):
                yield blocked("off the table")
            elif (gap := table.boundary.distance(start)) < radius:
                yield blocked(f"inside the table's wall, by {self._length(radius - gap)}")
        reach = max(radius, 2 * self._touching)
        near = np.sort(shapely.STRtree(self._cores).query(start, "dwithin", reach))
        gaps = dict(zip(near.tolist(), shapely.distance(self._cores[near], start).tolist(), strict=True))
        under = [
            index for index, gap in gaps.items() if index < len(self._slots) and gap <= 2 * self._touching
        ]
        # A seam between two slots counts, and a rim does not, even if a line touches several.
        over = [index for index in under if not gaps[index]] or self._seam(start, under)
        if over:
            number = self._slots[over[0]].number
            yield blocked(f"over slot {number}", slots=(number,))
        for index, gap in gaps.items():
            if index >= len(self._slots) and gap <= max(radius, 0):
                number = self._pieces[index].number
                yield blocked(f"inside obstacle {number}", obstacles=(number,))

    def _seam(self, start: shapely.Geometry, slots: list[int]) -> list[int]:
        """Two of the slots whose rims are both under the same part of `start`, if there are any."""
        rims = shapely.buffer(self._cores[slots], 2 * self._touching, join_style="mitre")
        stretches = zip(slots, shapely.intersection(rims, start), strict=True)
        pairs = combinations(stretches, 2)
        return next(
            ([one, other] for (one, here), (other, there) in pairs if here.dwithin(there, self._touching)), []
        )

    def _length(self, length: float) -> str:
        digits = 1 - math.floor(math.log10(length := max(length, self._touching)))
        return f"{np.format_float_positional(round(length, max(digits, 0)), trim='-')} {self._board.units}"


def _not_within(container: shapely.Geometry, polygons: Geometries) -> list[int]:
    outside = ~shapely.covers(container, polygons) & ~shapely.is_empty(polygons)
    return [int(index) for index in np.flatnonzero(outside)]


def _endless(board: Board, reason: str) -> Problem:
    retry = next((outcome.name for outcome in board.outcomes if outcome.is_retry), MISS)
    return Problem(f"the game can never end: {reason}", ("outcomes", retry, "then"), fix=_ENDLESS_FIX)


def _narrow_slots(board: Board, diameter: float) -> set[int]:
    return {number for hole in narrow_holes(board, diameter) for number in hole}


def _solid_holes(board: Board) -> Iterator[Problem]:
    if board.marble and (solid := _narrow_slots(board, diameter := 2 * board.marble.radius)):
        is_flat = board.physics == "flat"
        then = "rolls straight over" if is_flat else "scores only if it comes to rest in the dent"
        message = f"the marble, {diameter:g} {board.units} across, does not fit {{}}, and {then}"
        fix = "Widen the slot, or use a smaller marble"
        yield _about_slots(board, solid, "marble does not fit", message, fix, about=board.physics)


def _rough_holes(board: Board) -> Iterator[Problem]:
    rough = ROUGH_HOLE_METRES / board.metres_per_unit
    if board.physics == "3d" or not board.marble or 2 * board.marble.radius >= rough:
        return
    solid = {number for warning in _found(_solid_holes, board) for number in warning.slots}
    if small := _narrow_slots(board, rough) - solid:
        message = (
            "the model is rough for {}: a slot under 5 cm across catches faster marbles than it predicts"
        )
        fix = "Take the simulated chance there as too low, or add `physics: 3d` to the board"
        yield _about_slots(board, small, "small hole", message, fix)


def _impossible_bounces(board: Board) -> Iterator[Problem]:
    for path, item in bouncing_parts(board):
        if board.physics == "3d" and item.bounce and item.bounce > MOST_BOUNCE:
            restitution = restitution_of(board.table, item if isinstance(item, ObstacleGroup) else None)
            yield Problem(
                f"no rolling marble has a 'bounce' of {item.bounce:g}, or any above {MOST_BOUNCE:.3f}, "
                f"so in 3D a restitution of {restitution:g} is used",
                (*path, "bounce"),
                fix="If it was measured with a dropped marble, write it as `restitution`",
                kind="impossible bounce",
            )


def _idle_parts(board: Board) -> Iterator[Problem]:
    used = {name for group in board.slots for name in group.outcome} | {MISS}
    unused = (
        Problem(
            f"no slot has the outcome {quoted(outcome.name)}",
            ("outcomes", outcome.name),
            kind="unused outcome",
        )
        for outcome in board.outcomes
        if outcome.name not in used
    )
    yield from _capped(unused, "outcomes that no slot has")
    if not board.slots:
        yield Problem("the board has no slots, so every shot is a miss", ("slots",), kind="no slots")


def _endless_by_area(board: Board) -> Iterator[Problem]:
    if can_roll(board) and not can_end_by_area(board):
        message = "by area the game can never end: every part of the target gives a retry"
        fix = "Widen the target, or change an outcome's 'then'"
        yield Problem(message, ("target",), fix=fix, kind="endless by area")


def _target_warnings(board: Board) -> Iterator[Problem]:
    if not board.target:
        return
    layout, touching = lay_out(board), TOUCHING_METRES / board.metres_per_unit
    slot_cores = cores(layout.slots, touching)
    target = surround(layout.target, touching)
    outside = _not_within(target, slot_cores)
    meets = dict(zip(outside, shapely.intersects(target, slot_cores[outside]), strict=True))
    for how, wanted in (("partly", True), ("wholly", False)):
        if slots := [index + 1 for index in outside if meets[index] == wanted]:
            verb = "is" if len(slots) == 1 else "are"
            message = f"{{}} {verb} {how} outside the target, and area odds count only what is inside"
            fix = "Enlarge the target if all of it should count"
            yield _about_slots(board, slots, "outside the target", message, fix, about=how)


def _about_slots(
    board: Board, slots: Collection[int], kind: ProblemKind, message: str, fix: str, about: Hashable = None
) -> Problem:
    """One problem for many slots, whose numbers take the place of {} in the message."""
    numbers = tuple(sorted(slots))
    first, named = lay_out(board).slots[numbers[0] - 1], message.format(numbered("slot", numbers))
    place = first.outline.polygon().representative_point().coords[0]
    return Problem(named, ("slots", first.group), fix=fix, place=place, slots=numbers, kind=kind, about=about)


def _capped(problems: Iterable[Problem], plural: str) -> list[Problem]:
    first = list(islice(problems, MOST_OF_A_KIND + 1))
    if len(first) > MOST_OF_A_KIND:
        first[-1] = Problem(
            f"there are more {plural} than the {MOST_OF_A_KIND} shown", first[-1].path, kind=first[-1].kind
        )
    return first
