"""What every export draws: the board in millimetres, y uphill, sorted into layers."""

import math
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from lightyear.board.geometry.label_spots import label_spot
from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.outline import Outline, bearing_vector, sides_within
from lightyear.board.geometry.props import length_text
from lightyear.board.geometry.strokes import Stroke
from lightyear.board.model import Board, Outcome, Point
from lightyear.report.wording.aims import is_drop
from lightyear.report.wording.prizes import is_name_needless, worth_text
from lightyear.report.wording.sentences import as_text, credited

Line = tuple[float, float, float, float]
"""The x and y of one end, and then of the other."""

_LARGEST_LETTERS, _SMALLEST_LETTERS = 12.0, 2.5
_CURVE_ERROR = 0.02


class Label(NamedTuple):
    """One line of text, centred on a point. `size` is the font's em."""

    text: str
    x: float
    y: float
    size: float

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        across, up = _ems(self.text) * self.size / 2, self.size / 2
        return self.x - across, self.y - up, self.x + across, self.y + up


@dataclass(frozen=True)
class Plan:
    board: Board
    # Millimetres in one of the board's units.
    scale: float
    table: Outline
    cuts: tuple[Outline, ...]
    obstacles: tuple[Outline, ...]
    target: Outline | None
    launcher: tuple[Line, ...]

    @property
    def title(self) -> str:
        return as_text(credited(self.board))

    @property
    def size(self) -> tuple[float, float]:
        """The table's width and length."""
        left, bottom, right, top = self.table.bounds
        return right - left, top - bottom

    @cached_property
    def spots(self) -> list[tuple[float, float, float]]:
        """For each slot, the x and y where it has most room for text, and the radius that fits there."""
        spots, scale = map(label_spot, lay_out(self.board).slots), self.scale
        return [(x * scale, y * scale, room * scale) for (x, y), room in spots]

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        return tuple(_labels(self))

    @property
    def layers(self) -> dict[str, tuple[Outline, ...]]:
        """The closed shapes. The launcher's lines belong with the guides."""
        guides = (self.target,) if self.target else ()
        return {"table": (self.table,), "cuts": self.cuts, "obstacles": self.obstacles, "guides": guides}

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Of everything: an obstacle or a guide may reach past the wall."""
        boxes = [outline.bounds for outlines in self.layers.values() for outline in outlines]
        return tuple(shapely.multipoints(np.reshape([*boxes, *self.launcher], (-1, 2))).bounds)

    def place_text(self, point: Point, text: Callable[[Board, float], str] = length_text) -> str:
        """A point in millimetres, as a builder measures it: from the left and from the bottom."""
        left, bottom, _, _ = self.table.bounds
        return f"({text(self.board, point[0] - left)}, {text(self.board, point[1] - bottom)})"


def plan_of(board: Board) -> Plan:
    layout, scale = lay_out(board), 1000 * board.metres_per_unit
    table = _scaled(layout.table, scale)
    return Plan(
        board,
        scale,
        table,
        cuts=tuple(_scaled(slot.outline, scale) for slot in layout.slots),
        obstacles=tuple(_scaled(obstacle.outline, scale) for obstacle in layout.obstacles),
        target=_scaled(layout.target, scale) if layout.target != layout.table else None,
        launcher=_launcher_mark(board, table, scale),
    )


def setting_up(board: Board) -> list[str]:
    """Sentences for what a view from above cannot show."""
    tilt, lid = board.table.tilt, board.table.lid
    notes = [f"Tilt the table by {tilt:g}°."] if tilt else []
    if lean := board.table.lean:
        notes.append(f"Lower its {'right' if lean > 0 else 'left'} side by {abs(lean):g}°.")
    return [*notes, f"Leave {lid:g} {board.units} between the table and its lid."] if lid else notes


def is_circle(loop: Sequence[Stroke]) -> bool:
    return len(loop) == 1


def drill_mark(radius: float) -> float:
    """How far the cross at a circle's centre reaches."""
    return min(2, radius / 2)


def short_edges(loop: Sequence[Stroke]) -> Iterator[Stroke]:
    """Arcs in parts of a quarter turn at most: the ends of a longer one fix its centre poorly."""
    for edge in loop:
        parts = max(1, math.ceil(abs(edge.sweep) / (math.pi / 2) - 1e-9))
        between = [edge.point_at(part / parts) for part in range(1, parts)]
        for start, end in pairwise([edge.start, *between, edge.end]):
            yield edge._replace(start=start, end=end, sweep=edge.sweep / parts)


def polygon_of(outline: Outline) -> shapely.Polygon:
    return outline.polygon(min(1024, sides_within(outline.largest_radius, _CURVE_ERROR)))


def loose_parts(plan: Plan) -> int:
    """How many parts of the table fall out because slots surround them."""
    grown = shapely.buffer(list(map(polygon_of, plan.cuts)), _CURVE_ERROR, join_style="mitre")
    holes = shapely.get_parts(shapely.union_all(grown))
    return sum(shapely.Polygon(ring).area > 1 for hole in holes for ring in hole.interiors)


def _scaled(outline: Outline, scale: float) -> Outline:
    def scaled(edge: Stroke) -> Stroke:
        start, end, centre, radius, sweep = edge
        return Stroke(start * scale, end * scale, centre * scale, radius * scale, sweep)

    return Outline(tuple(tuple(map(scaled, loop)) for loop in outline.loops))


def _launcher_mark(board: Board, table: Outline, scale: float) -> tuple[Line, ...]:
    """A cross where the marble starts, or a line with one at each end, and the ends of its angles."""
    if (launcher := board.launcher) is None:
        return ()
    left, bottom, right, top = table.bounds
    reach = min(right - left, top - bottom) / 10
    arm = reach / 6
    ends = [(x * scale, y * scale) for x, y in filter(None, (launcher.at, launcher.to))]
    lines = [(*start, *end) for start, end in pairwise(ends)]
    for x, y in ends:
        lines += [(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)]
    x, y = (length * scale for length in launcher.point_at(launcher.length / 2))
    for across, up in dict.fromkeys(map(bearing_vector, () if is_drop(board) else launcher.angle)):
        lines.append((x, y, x + reach * across, y + reach * up))
    return tuple(lines)


def _slot_mark(board: Board, outcome: Outcome) -> str:
    """Players read it, so a label stands for its amount and its name. A needless name is left out."""
    worth = worth_text(board, outcome, for_players=True)
    name = "" if outcome.label or is_name_needless(outcome, worth) else f"{as_text(outcome.name, 24)} "
    return name + as_text(worth, 30)


def _ems(text: str) -> float:
    return sum(1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.6 for letter in text)


def _labels(plan: Plan) -> Iterator[Label]:
    """Beside each slot, where the text outlasts the cutting; inside it if there is no room."""
    board, pieces = plan.board, [*plan.cuts, *plan.obstacles]
    marks = {outcome.name: _slot_mark(board, outcome) for outcome in board.outcomes}
    surface, taken = polygon_of(plan.table), shapely.STRtree(list(map(polygon_of, pieces)))
    shapely.prepare(surface)
    placed = np.full((len(board.slot_outcomes), 4), np.nan)
    for index, (name, (x, y, room)) in enumerate(zip(board.slot_outcomes, plan.spots, strict=True)):
        text = f"#{index + 1} {marks[name]}"
        size = min(_LARGEST_LETTERS, 2.4 * room / _ems(text))
        beside = _beside(Label(text, x, y, size), index, taken, surface) if size >= _SMALLEST_LETTERS else []
        for label in beside:
            left, bottom, right, top = label.bounds
            if not ((placed[:, :2] < (right, top)) & (placed[:, 2:] > (left, bottom))).all(axis=1).any():
                placed[index] = label.bounds
                yield label
                break
        else:
            is_drilled = is_circle(pieces[index].edges)
            if (label := _inside(text, x, y, room, is_drilled)).size < _SMALLEST_LETTERS:
                label = _inside(f"#{index + 1}", x, y, room, is_drilled)
            if room and (taken.query(shapely.box(*label.bounds), "intersects") < len(placed)).all():
                yield label


def _inside(text: str, x: float, y: float, room: float, is_drilled: bool) -> Label:
    """As large as fits the circle of that radius, and above any drill mark."""
    half, reach = _ems(text) / 2, 0.9 * room
    if not is_drilled:
        return Label(text, x, y, min(_LARGEST_LETTERS, reach / math.hypot(half, 0.5)))
    gap, squares = 1.2 * drill_mark(room), 1 + half**2
    size = min(_LARGEST_LETTERS, (math.sqrt(squares * reach**2 - (half * gap) ** 2) - gap) / squares)
    return Label(text, x, y + gap + size / 2, size)


def _beside(label: Label, index: int, taken: shapely.STRtree, surface: shapely.Polygon) -> Iterator[Label]:
    """Places below and above a slot that are on the table and plainly nearer it than any other piece."""
    own, size = taken.geometries[index], label.size
    left, _, right, _ = label.bounds
    _, bottom, _, top = own.bounds
    _, low, _, high = own.intersection(shapely.box(left, bottom, right, top)).bounds
    for y in (low - 0.9 * size, high + 0.9 * size):
        moved = label._replace(y=y)
        box = shapely.box(*moved.bounds)
        near = taken.query(box, "dwithin", distance=1.5 * size)
        if surface.contains(box) and set(near.tolist()) <= {index}:
            yield moved
