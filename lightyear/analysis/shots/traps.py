"""Where marbles stick on a tilted table, what holds them there, and the cure."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from lightyear.analysis.rounding import percent_of_marbles, point_text
from lightyear.board.geometry.holes import TOUCHING_METRES
from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.outline import Outline
from lightyear.board.geometry.strokes import Stroke, table_of
from lightyear.board.model import Board, Point, RollingBoard
from lightyear.board.problems import Problem
from lightyear.files.text import numbered
from lightyear.physics import rolling
from lightyear.physics.endings import LONGEST_SECONDS, STOPPED
from lightyear.physics.engine import Landings
from lightyear.physics.slope import slope_of

# The share of marbles. Stuck ones that are shot again move no figure, and only hold up the queue.
_WORTH_A_WARNING = {"miss": 0.002, "again": 0.05}
_THICKEST_NAIL_METRES = 0.005
_MOST_LISTED, _MOST_SPOTS = 8, 10_000
# In the marble's radii. A stopped marble may still be rocking, so it need not quite touch what holds it.
_SPOT, _NEAR, _TOUCHING = 0.25, 1.3, 1.1
_WALL = 0
"""The table's wall, among the obstacles' numbers."""


class _Cause(NamedTuple):
    """What holds the marble takes the place of {} in `where`."""

    where: str
    fix: str


_PEG = _Cause(
    "on top of {}",
    "Rolling resistance holds a slow marble on a rounded top: tilt the table more, or use thinner or "
    "pointed pegs",
)
_NAIL = _PEG._replace(fix="Rolling resistance holds a slow marble even on a thin nail: tilt the table more")
_DEAD_CENTRE = _Cause(
    "balanced on top of {}",
    "They meet it dead centre, as no real marble would: move the launcher a little to one side, or vary "
    "the shots' angle",
)
_RAIL = _Cause(
    "on a level or nearly level side of {}", "Slope that side more steeply, or tilt the table more"
)
_WEDGED = _Cause("wedged in a gap at {}", "Make the gap wider than the marble, or cover it with a slope")
_CORNER = _Cause(
    "in a corner of {}", "Open the corner wider than the marble, or slope its sides away from it"
)
_CUP = _Cause("in a cup of {}", "Open the cup's bottom wider than the marble, put a slot there, or cover it")
_OPEN_TABLE = _Cause(
    "on the open table", "The slope barely overcomes the rolling resistance: tilt the table more"
)
_DEAD_CENTRE_FROM_LINE = _DEAD_CENTRE._replace(
    fix="They meet it dead centre, as no real marble would: give the place on the line a wobble"
)


class _Trap(NamedTuple):
    cause: _Cause
    holders: tuple[int, ...] = ()


class _Contact(NamedTuple):
    """An edge's nearest point, as seen from the marble: x + iy, in its radii."""

    holder: int
    edge: Stroke
    offset: complex
    is_at_corner: bool


class Traps:
    """Counts stopped marbles by spot, so that memory does not grow with their number."""

    def __init__(self, board: RollingBoard) -> None:
        self._board, self._radius = board, board.marble.radius
        slope = slope_of(board.table).steepest
        drag = rolling.rolling_drag(slope, board.table.rolling_resistance)
        # On such a table a marble rests anywhere, and that is how it misses, unless it is shot again.
        self._is_level = rolling.downhill_pull(slope) <= drag
        self._still_rolling = self._stuck = 0
        self._counts: Counter[complex] = Counter()
        self._first_places: dict[complex, Point] = {}

    def add(self, landings: Landings) -> None:
        stopped = landings[landings["ending"] == STOPPED]
        resting = stopped[stopped["time"] < LONGEST_SECONDS - 1e-6]
        self._still_rolling += len(stopped) - len(resting)
        if (self._is_level and self._board.rules.stuck == "miss") or not len(resting):
            return
        self._stuck += len(resting)
        places = (resting["x"] + 1j * resting["y"]) / self._board.metres_per_unit
        spots, firsts, counts = np.unique(
            np.round(places / (_SPOT * self._radius)), return_index=True, return_counts=True
        )
        # In the order of the shots, so that the spots kept do not depend on the size of the chunks.
        order = np.argsort(firsts)
        columns = (column[order].tolist() for column in (spots, places[firsts], counts))
        for spot, place, count in zip(*columns, strict=True):
            if spot in self._counts or len(self._counts) < _MOST_SPOTS:
                self._counts[spot] += count
                self._first_places.setdefault(spot, (place.real, place.imag))

    def warnings(self, shots: int) -> list[Problem]:
        rule = self._board.rules.stuck
        least, warnings = _WORTH_A_WARNING[rule] * shots, []
        if self._still_rolling >= least:
            message = f"{_share(self._still_rolling, shots)} are still rolling after a minute"
            fix = "Lower the bounce or raise the rolling resistance"
            share = self._still_rolling / shots
            warnings.append(Problem(message, ("table",), fix=fix, kind="still rolling", share=share))
        if self._stuck < least:
            return warnings
        first, *others = self._stuck_warnings(shots, least)
        if rule == "miss" and self._stuck < shots / 2:  # with more, shooting again would be no cure
            offer = "If players will shoot a stuck marble again, add `stuck: again` to the rules"
            first = replace(first, fix=f"{offer}. {first.fix}")
        return [*warnings, first, *others]

    def _stuck_warnings(self, shots: int, least: float) -> list[Problem]:
        warnings = []
        places = [self._first_places[spot] for spot in self._counts]
        caught: defaultdict[_Trap, Counter[Point]] = defaultdict(Counter)
        contacts = _contacts(self._board, places, self._radius)
        for place, count, near in zip(places, self._counts.values(), contacts, strict=True):
            caught[_trap(self._board, [] if self._is_level else near)][place] = count
        # A ring or a grid is one entry in the file, with one cure.
        alike: defaultdict[Hashable, Counter[_Trap]] = defaultdict(Counter)
        obstacles = lay_out(self._board).obstacles
        for trap, spots in caught.items():
            entries = frozenset(obstacles[holder - 1].group for holder in trap.holders if holder != _WALL)
            alike[trap.cause, entries, _WALL in trap.holders][trap] = spots.total()
        groups = sorted(alike.items(), key=lambda pair: pair[1].total(), reverse=True)
        listed = [(about, group) for about, group in groups[:_MOST_LISTED] if group.total() >= least]
        for about, group in listed:
            trap = group.most_common(1)[0][0]
            places_too = f" at {len(group):,} places, most often" if len(group) > 1 else ""
            warning = self._warning(f"{_share(group.total(), shots)} stick{places_too}", trap, caught[trap])
            warnings.append(replace(warning, about=about, share=group.total() / shots))

        rest = {trap: count for _, group in groups[len(listed) :] for trap, count in group.items()}
        if sum(rest.values()) >= least or not listed:
            by_cause: Counter[_Cause] = Counter()
            for trap, count in rest.items():
                by_cause[trap.cause] += count
            trap = max(rest, key=lambda trap: (by_cause[trap.cause], rest[trap]))
            start = f"in all, {_share(self._stuck, shots)} stick at {len(caught):,} places, such as"
            warning = self._warning(start, trap, caught[trap])
            warnings.append(replace(warning, path=("obstacles",), share=self._stuck / shots))
        return warnings

    def _warning(self, start: str, trap: _Trap, spots: Counter[Point]) -> Problem:
        place = spots.most_common(1)[0][0]
        numbers = tuple(holder for holder in trap.holders if holder != _WALL)
        names = [numbered("obstacle", numbers)] * bool(numbers) + ["the wall"] * (_WALL in trap.holders)
        where = trap.cause.where.format(" and ".join(names))
        fate = "count as misses" if self._board.rules.stuck == "miss" else "must be shot again"
        return Problem(
            f"{start} {where}, near {point_text(self._board, place)}, and {fate}",
            ("obstacles", lay_out(self._board).obstacles[numbers[0] - 1].group) if numbers else ("table",),
            fix=trap.cause.fix,
            place=place,
            obstacles=numbers,
            kind="stuck",
        )


def _share(count: int, shots: int) -> str:
    return f"{count:,} of {shots:,} marbles ({percent_of_marbles(count / shots)})"


def _outline(board: Board, holder: int) -> Outline:
    layout = lay_out(board)
    return layout.table if holder == _WALL else layout.obstacles[holder - 1].outline


def _contacts(board: RollingBoard, places: list[Point], radius: float) -> list[list[_Contact]]:
    """The edges near each place, nearest first. They are exact, since a polygon would make a peg flat."""
    layout = lay_out(board)
    outlines = [layout.table, *(obstacle.outline for obstacle in layout.obstacles)]
    edges = [(holder, edge) for holder, outline in enumerate(outlines) for edge in outline.edges]
    table = table_of(edge for _, edge in edges)
    curved, centres, radii = table[:, 7:] != 0, table[:, 4:6], table[:, 6:7]
    lows = np.where(curved, centres - radii, np.minimum(table[:, :2], table[:, 2:4]))
    highs = np.where(curved, centres + radii, np.maximum(table[:, :2], table[:, 2:4]))
    tree = shapely.STRtree(shapely.box(*(lows - _NEAR * radius).T, *(highs + _NEAR * radius).T))
    contacts: list[list[_Contact]] = [[] for _ in places]
    # Offsets are in radii, and turned so that the steepest way down is straight down.
    unit = cmath.rect(radius, math.radians(slope_of(board.table).turn))
    for index, near in tree.query(shapely.points(places)).T.tolist():
        marble, (holder, edge) = complex(*places[index]), edges[near]
        share = edge.nearest_share(marble)
        offset = edge.point_at(share) - marble
        if abs(offset) <= _NEAR * radius:
            # Anywhere but at a corner, the marble lies square to the edge.
            is_at_corner = abs((offset / edge.heading_at(share)).real) > 1e-9 * radius
            contacts[index].append(_Contact(holder, edge, offset / unit, is_at_corner))
    return [sorted(near, key=lambda contact: abs(contact.offset)) for near in contacts]


def _trap(board: RollingBoard, contacts: list[_Contact]) -> _Trap:
    if not contacts:
        return _Trap(_OPEN_TABLE)
    first, *others = contacts
    for other in others:
        # It must stand in the way of a marble that rolls along the first, and not merely continue it.
        stands_out = (other.offset / first.offset).real < 1 - 1e-4
        if stands_out and abs(other.offset) <= _TOUCHING and first.offset.real * other.offset.real <= 0.01:
            return _Trap(_between(board, first, other), tuple(sorted({first.holder, other.holder})))
    if first.offset.imag > -0.1:  # beside the marble or above it
        return _Trap(_OPEN_TABLE)
    if not first.is_at_corner and not first.edge.sweep:
        cause = _RAIL
    # An outline has its inside on the left, and the table's inside is the side that is not solid.
    elif not first.is_at_corner and (first.edge.sweep > 0) == (first.holder == _WALL):
        cause = _CUP
    else:
        width = 2 * first.edge.radius * board.metres_per_unit if first.edge.sweep else 0
        cause = _PEG if round(width, 6) > _THICKEST_NAIL_METRES else _NAIL
        if abs(first.offset.real) < 1e-7:
            cause = _DEAD_CENTRE_FROM_LINE if board.launcher.to else _DEAD_CENTRE
    return _Trap(cause, (first.holder,))


def _between(board: Board, first: _Contact, second: _Contact) -> _Cause:
    touching = TOUCHING_METRES / board.metres_per_unit
    if first.holder != second.holder:
        one, other = (_outline(board, each.holder).polygon().boundary for each in (first, second))
        return _CORNER if one.distance(other) <= touching else _WEDGED
    if abs(np.angle(second.offset / first.offset)) < math.radians(40):
        return _CUP  # a curve that is drawn as many short sides
    gap = min(abs(one - other) for one in first.edge[:2] for other in second.edge[:2])
    return _CORNER if gap <= touching else _WEDGED
