"""Shapes as a board file's entries: short numbers in its units, and copies gathered into grids and rings."""

import cmath
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any

import numpy as np
import shapely

from lightyear.arrays import Floats
from lightyear.board.drawings.figures import Placed, arc_through
from lightyear.board.drawings.roles import Parts
from lightyear.board.geometry.rails import roomiest_bend
from lightyear.board.model import Circle, Rail, Rectangle, Sector, Trapezoid
from lightyear.board.text.spelling import Style, plain_number

Entry = dict[str, Any]


def shortest(value: float, slack: float) -> float:
    """The number with the fewest decimals that is within `slack`."""
    return next(short for digits in count() if abs((short := round(value, digits)) - value) <= slack) + 0.0


@dataclass(frozen=True)
class Entries:
    """`origin`, `unit` and `slack` are millimetres. No number is rounded by more than `slack`."""

    origin: complex
    unit: float
    slack: float

    def length(self, length: float, times: int = 1) -> float:
        """`times` is how often an error in it adds up."""
        return shortest(length / self.unit, self.slack / self.unit / times)

    def point(self, point: complex) -> list[float]:
        return [self.length((point - self.origin).real), self.length((point - self.origin).imag)]

    def points(self, line: shapely.Geometry) -> Floats:
        return np.array((shapely.get_coordinates(line) - (self.origin.real, self.origin.imag)) / self.unit)

    def single(self, shape: Placed) -> Entry:
        figure = shape.figure
        if isinstance(figure, Trapezoid) and abs(shape.rotate) > 179.999:  # stand it upright
            upright = figure.model_copy(update={"bases": figure.bases[::-1]})
            shape = Placed(upright, shape.at - figure.offset, shape.rotate % 360 - 180)
        return self._placed(shape, shape.at, shape.rotate)

    def gathered(self, shapes: Sequence[Placed], *, keep_order: bool) -> list[Entry]:
        """In the drawing's order, or else like with like and row by row if that is shorter."""
        keyed = [(repr(self._sizes(shape)), shape) for shape in shapes]
        by_rows = sorted(keyed, key=lambda each: (each[0], -round(each[1].at.imag, 1), each[1].at.real))
        orders = [keyed] if keep_order else [keyed, by_rows]
        return min((list(self._gathered(order)) for order in orders), key=len)

    def _gathered(self, keyed: list[tuple[str, Placed]]) -> Iterator[Entry]:
        for _, alike in groupby(keyed, key=lambda each: each[0]):
            run = [shape for _, shape in alike]
            while run:
                taken, entry = max(self._grid(run), self._ring(run), key=lambda found: found[0])
                yield entry
                del run[:taken]

    def _angle(self, degrees: float, reach: float) -> float:
        return shortest(degrees, math.degrees(self.slack / max(reach, 1)))

    def _sizes(self, shape: Placed) -> Entry:
        if isinstance(figure := shape.figure, Circle):
            return {"shape": "circle", "diameter": self.length(2 * figure.radius)}
        lengths = np.vectorize(self.length)
        sizes = {key: lengths(value).tolist() for key, value in figure if key not in ("shape", "sweep")}
        if isinstance(figure, Sector) and figure.sweep:
            sizes["sweep"] = self._angle(figure.sweep, figure.radius)
        elif isinstance(figure, Rectangle):
            sizes["top_radius"] = min(sizes["top_radius"], sizes["width"] / 2, sizes["height"])
        elif isinstance(figure, Rail) and figure.bend_radius:  # rounding may have left the bends less room
            room = roomiest_bend(Rail(**sizes))[0] * (1 + 1e-10)
            sizes["bend_radius"] = min(sizes["bend_radius"], math.floor(min(room, 1e9) * 1e6) / 1e6)
        return {"shape": figure.shape} | {key: value for key, value in sizes.items() if value}

    def _placed(self, shape: Placed, at: complex, rotate: float) -> Entry:
        entry = self._sizes(shape)
        if any(point := self.point(at)):
            entry["at"] = point
        if turn := self._angle(math.remainder(rotate, 360), _reach(shape)):
            entry["rotate"] = turn
        return entry

    def _is_at(self, shape: Placed, at: complex, rotate: float) -> bool:
        turn = math.radians(math.remainder(shape.rotate - rotate, 360))
        return abs(shape.at - at) <= self.slack and abs(turn) * _reach(shape) <= self.slack

    def _grid(self, run: list[Placed]) -> tuple[int, Entry]:
        """How many of the first shapes make a grid, and its entry. Fewer than three make none."""
        first, columns, across = run[0], 1, 0.0
        while columns < len(run) and (step := (run[columns].at - first.at).real / columns) > 0:
            is_even = columns == 1 or abs(step - across) <= self.slack
            if not (is_even and self._is_at(run[columns], first.at + step * columns, first.rotate)):
                break
            columns, across = columns + 1, step
        rows, taken, down = 1, columns, 0.0
        stagger = 1 < columns < len(run) and run[columns].at.real > first.at.real + across / 4
        while taken < len(run) and (step := (first.at - run[taken].at).imag / rows) > 0:
            short = stagger and rows % 2
            start, row = first.at + complex(short * across / 2, -step * rows), run[taken:][: columns - short]
            is_even = len(row) == columns - short and (rows == 1 or abs(step - down) <= self.slack)
            places = (self._is_at(each, start + across * n, first.rotate) for n, each in enumerate(row))
            if not (is_even and all(places)):
                break
            rows, taken, down = rows + 1, taken + len(row), step
        if taken < 3:
            return 1, self.single(first)
        centre = first.at + complex(across * (columns - 1), -down * (rows - 1)) / 2
        spacing = [self.length(across, columns), self.length(down, rows)]
        grid: Entry = {"columns": columns, "rows": rows, "spacing": spacing}
        grid |= {"stagger": "true"} if stagger and rows > 1 else {}
        return taken, self._placed(first, centre, first.rotate) | {"grid": grid}

    def _ring(self, run: list[Placed]) -> tuple[int, Entry]:
        """Any three points lie on a circle, so it takes four to make a ring."""
        if len(run) < 4:
            return 0, {}
        first, is_round = run[0], isinstance(run[0].figure, Circle)
        if abs(run[1].at - first.at) <= self.slack:
            centre, radius, start = first.at, 0.0, first.rotate
            step = math.remainder(run[1].rotate - first.rotate, 360)
        else:
            arc = arc_through(*(shape.at for shape in run[:3]))
            centre, radius, step = arc.centre, arc.radius, -math.degrees(arc.sweep) / 2
            start = 90 - math.degrees(cmath.phase(first.at - centre))
        taken = 0
        while step and taken < len(run) and abs(step) * taken < 359.99:
            at = centre + (first.at - centre) * cmath.rect(1, -math.radians(step * taken))
            if not self._is_at(run[taken], at, first.rotate + step * taken):
                break
            taken += 1
        if taken < 4:
            return 0, {}
        reach = radius + _reach(first)
        ring = {"radius": self.length(radius), "count": taken}
        if bearing := self._angle(math.remainder(start, 360), reach):
            ring["start"] = bearing
        if math.radians(abs(step * taken - 360)) * reach > self.slack:
            ring["sweep"] = self._angle(step * (taken - 1), reach)
        return taken, self._placed(first, centre, 0 if is_round else first.rotate - start) | {"ring": ring}


def _reach(shape: Placed) -> float:
    """About how far a turn of one radian moves its outline."""
    if isinstance(shape.figure, Circle):
        return 0.0
    return max(map(abs, Placed(shape.figure).outline.bounds))


def board_text(head: Entry, parts: Parts, entries: Entries) -> str:
    keys = head | {"table": entries.single(parts.table) | head["table"]}
    keys |= {"target": entries.single(parts.target)} if parts.target else {}
    keys["obstacles"] = entries.gathered(parts.obstacles, keep_order=False)
    slots = entries.gathered(parts.slots, keep_order=parts.has_layers)
    keys["slots"] = [each | {"outcome": 1} for each in slots]
    keys["rules"] = {"stake": 2, "stuck": "again"}
    lines = ["# Made from a drawing. The rules, and any tilt, marble and speeds, are placeholders."]
    for key, value in keys.items():
        if isinstance(value, list):
            lines += [f"{key}:", *(f"  - {_inline(each)}" for each in value)]
        else:
            lines.append(f"{key}: {_inline(value)}")
    return "\n".join(lines) + "\n"


def _inline(entry: Entry) -> str:
    spelled = json.loads(json.dumps(entry), parse_int=str, parse_float=lambda text: plain_number(float(text)))
    line = Style("\n", 2, 2, is_json=False).inline(spelled, in_brackets=False)
    return re.sub(r"((?:\[[^][]*\], ){4}\[[^][]*\],) ", "\\1\n      ", line)  # five corners to a line
