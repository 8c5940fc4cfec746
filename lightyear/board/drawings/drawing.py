"""What both formats are read into: lines and arcs in millimetres, y uphill. Points are complex numbers."""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from lightyear.board.geometry.strokes import Stroke
from lightyear.board.model import Units
from lightyear.files.errors import InputError

MAX_BYTES = 10 * 1024 * 1024
MAX_ELEMENTS = 20_000
MAX_STROKES = 200_000
MAX_NESTING = 64
LAYERS = ("table", "cuts", "obstacles", "guides", "labels")

CURVE_ERROR = 0.01
BEZIER_ERROR = 4e-4  # of the radius: how far the usual Bézier strays from its quarter circle
_FARTHEST = 1e9

TEXT = "Text and labels"
HIDDEN = "Hidden shapes"
PICTURE = "Pictures"

Curve = Callable[[float], complex]
"""The point at each share of the way along, from 0 to 1."""


class Mark(NamedTuple):
    """One unbroken line. `layer` is one of `LAYERS` or empty, and `width` is that of its pen."""

    strokes: list[Stroke]
    layer: str = ""
    width: float = 0.0
    is_background: bool = False


@dataclass
class Drawing:
    units: Units = "cm"
    marks: list[Mark] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many things were left out, by the words for their kind."""
    places: dict[str, complex] = field(default_factory=dict)
    """Where the first of a kind was, for the kinds that a user would miss."""
    _strokes: int = 0

    def leave_out(self, kind: str, place: complex) -> None:
        self.skipped[kind] += 1
        self.places.setdefault(kind, place)

    def add(self, mark: Mark) -> None:
        if not all(abs(stroke.start) + abs(stroke.end) < _FARTHEST for stroke in mark.strokes):
            raise InputError("a shape lies more than 1,000 km from the origin, or has no finite size")
        self._strokes += len(mark.strokes)
        check_strokes(self._strokes)
        if strokes := [stroke for stroke in mark.strokes if stroke.length > 1e-6]:
            self.marks.append(mark._replace(strokes=strokes))


def check_strokes(count: int) -> None:
    if count > MAX_STROKES:
        raise InputError(f"the drawing has more than the limit of {MAX_STROKES:,} lines and arcs")


def check_elements(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise InputError(
            f"with its copies spread out, the drawing has more than the limit of {MAX_ELEMENTS:,} elements"
        )


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(
            f"a group, clone or block contains itself, or they are nested more than {MAX_NESTING} deep"
        )


def layer_named(name: str) -> str:
    return name.casefold() if name.casefold() in LAYERS else ""


def arc_through(start: complex, middle: complex, end: complex) -> Stroke:
    """A line if the three are in one."""
    first, second = middle - start, end - start
    cross = (first.conjugate() * second).imag
    if abs(cross) <= 1e-7 * abs(first) * abs(second):
        return Stroke(start, end)
    centre = start + (abs(first) ** 2 * second - abs(second) ** 2 * first) / (2j * cross)
    return Stroke(start, end, centre, abs(start - centre), 2 * cmath.phase((end - middle) / first))


def traced(curve: Curve) -> list[Stroke]:
    """One line or arc if the curve is that, or else short lines that stay within `CURVE_ERROR` of it."""
    start, middle, end = curve(0), curve(0.5), curve(1)
    line, between = Stroke(start, end), [curve(share) for share in (0.1, 0.25, 0.75, 0.9)]
    if not all(abs(point) < _FARTHEST for point in (start, middle, end, *between)):
        return [Stroke(start, complex(math.inf))]
    if start != end:
        arc = arc_through(start, middle, end)
        allowed = min(CURVE_ERROR, line.length / 100) + BEZIER_ERROR * min(arc.radius, line.length)
        if line.distance_to(middle) < min(CURVE_ERROR, line.length / 1000):
            arc = line
        if all(arc.distance_to(point) <= allowed for point in between):
            return [arc]
    return list(_flattened(curve, 0, 1, start, end, 0))


def traced_ellipse(centre: complex, across: complex, up: complex, first: float, sweep: float) -> list[Stroke]:
    """Part of the ellipse `centre + across cos t + up sin t`, which is most often a circle."""
    parts = max(1, math.ceil(abs(sweep) / (math.pi / 2) - 1e-6))

    def point(part: int, share: float) -> complex:
        angle = first + sweep * (part + share) / parts
        return centre + across * math.cos(angle) + up * math.sin(angle)

    return [stroke for part in range(parts) for stroke in traced(partial(point, part))]


def traced_bezier(*controls: complex) -> list[Stroke]:
    order = len(controls) - 1
    terms = [(math.comb(order, power) * control, power) for power, control in enumerate(controls)]
    return traced(lambda share: sum(each * share**n * (1 - share) ** (order - n) for each, n in terms))


def _flattened(
    curve: Curve, low: float, high: float, start: complex, end: complex, depth: int
) -> Iterator[Stroke]:
    share = (low + high) / 2
    middle = curve(share)
    # Two halvings come first, since the middle of an S lies on its chord.
    if depth >= 10 or (
        depth >= 2 and (start == end or Stroke(start, end).distance_to(middle) <= CURVE_ERROR)
    ):
        yield Stroke(start, end)
    else:
        yield from _flattened(curve, low, share, start, middle, depth + 1)
        yield from _flattened(curve, share, high, middle, end, depth + 1)
