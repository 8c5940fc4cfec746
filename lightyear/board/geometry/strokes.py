"""Lines and arcs that can be cut where they cross and joined into loops. Points are complex numbers."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray


class Stroke(NamedTuple):
    """A straight line, or an arc that sweeps so many radians anticlockwise (clockwise if negative)."""

    start: complex
    end: complex
    centre: complex = 0
    radius: float = 0.0
    sweep: float = 0.0

    @property
    def length(self) -> float:
        return self.radius * abs(self.sweep) if self.sweep else abs(self.end - self.start)

    @property
    def start_angle(self) -> float:
        """In radians anticlockwise from the x axis, as seen from an arc's centre."""
        return cmath.phase(self.start - self.centre)

    def point_at(self, share: float) -> complex:
        if self.sweep:
            return self.centre + (self.start - self.centre) * cmath.rect(1, self.sweep * share)
        return self.start + (self.end - self.start) * share

    def heading_at(self, share: float) -> complex:
        along = (
            (self.point_at(share) - self.centre) * self.sweep * 1j if self.sweep else self.end - self.start
        )
        return along / abs(along)

    def nearest_share(self, point: complex) -> float:
        """How far along it, from 0 to 1, it comes nearest to the point."""
        if self.sweep:
            middle = self.point_at(0.5) - self.centre
            share = 0.5 + cmath.phase((point - self.centre) * middle.conjugate()) / self.sweep
        else:
            share = ((point - self.start) / (self.end - self.start)).real
        return min(1.0, max(0.0, share))

    def distance_to(self, point: complex) -> float:
        return abs(point - self.point_at(self.nearest_share(point)))

    def points(self, sides: int, *, equal_area: bool = False) -> NDArray[np.float64]:
        """Corners along it, without its end, at `sides` to a full circle.

        They lie on the arc, or with `equal_area` just outside it, so that they enclose what it does.
        """
        if not self.sweep:
            return np.array([xy(self.start)])
        count = max(3, math.ceil(abs(self.sweep) / math.tau * sides))
        step = self.sweep / count
        angles = self.start_angle + step * np.arange(count)
        radius = self.radius
        if equal_area:
            # The ends stay on the arc: solve for the fan of triangles whose area is the sector's.
            inner, wanted = count - 2, self.sweep / math.sin(step)
            radius *= (math.sqrt(1 + inner * wanted) - 1) / inner
        corners = np.column_stack(
            (self.centre.real + radius * np.cos(angles), self.centre.imag + radius * np.sin(angles))
        )
        corners[0] = xy(self.start)
        return corners


def xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def table_of(strokes: Iterable[Stroke]) -> NDArray[np.float64]:
    """A row for each: the x and y of its start, its end and its centre, then its radius and its sweep."""
    values = np.fromiter(chain.from_iterable(strokes), complex).view(float)
    return values.reshape(-1, 10).take([0, 1, 2, 3, 4, 5, 6, 8], axis=1)


class Joints:
    """Gives points that are within `gap` of each other as the first of them."""

    def __init__(self, gap: float) -> None:
        self._gap = gap
        self._cells: dict[tuple[int, int], complex] = {}

    def __call__(self, point: complex) -> complex:
        x, y = round(point.real / self._gap), round(point.imag / self._gap)
        for cell in product((x, x - 1, x + 1), (y, y - 1, y + 1)):
            if (known := self._cells.get(cell)) is not None and abs(known - point) <= self._gap:
                return known
        return self._cells.setdefault((x, y), point)


def backwards(strokes: Sequence[Stroke]) -> list[Stroke]:
    return [each._replace(start=each.end, end=each.start, sweep=-each.sweep) for each in reversed(strokes)]


def boxes_of(strokes: Sequence[Stroke], margin: float) -> np.ndarray:
    """An upright box round each, with `margin` to spare. No arc may be more than half a turn."""
    ends = np.array([stroke[:2] for stroke in strokes])
    room = margin + np.array([stroke.radius * (1 - math.cos(stroke.sweep / 2)) for stroke in strokes])
    x, y = ends.real, ends.imag
    boxes: np.ndarray = shapely.box(x.min(1) - room, y.min(1) - room, x.max(1) + room, y.max(1) + room)
    return boxes


def cut_by(stroke: Stroke, others: Sequence[Stroke], tolerance: float) -> Iterator[Stroke]:
    """Its parts between the points that it shares with others. Parts no longer than `tolerance` are lost."""
    shares = {0.0, 1.0}
    for other in others:
        # Strokes that run along each other never cross, and part at the end of one.
        for point in (other.start, other.end, *_crossings(stroke, other, tolerance / 100)):
            if stroke.distance_to(point) <= tolerance and other.distance_to(point) <= tolerance:
                shares.add(stroke.nearest_share(point))
    for first, last in pairwise(sorted(shares)):
        if (last - first) * stroke.length > tolerance:
            start, end, sweep = stroke.point_at(first), stroke.point_at(last), stroke.sweep * (last - first)
            yield stroke._replace(start=start, end=end, sweep=sweep)


def _crossings(first: Stroke, second: Stroke, grazing: float) -> tuple[complex, ...]:
    """Where the whole lines and circles meet. If they overlap by less than `grazing`, that is one point."""
    if not (first.sweep or second.sweep):
        heading = second.heading_at(0)
        slope, height = (first.heading_at(0) / heading).imag, ((first.start - second.start) / heading).imag
        return (first.start - first.heading_at(0) * height / slope,) if abs(slope) > 1e-12 else ()
    circle, other = (first, second) if first.sweep else (second, first)
    if other.sweep:
        if (apart := abs(other.centre - circle.centre)) <= grazing:
            return ()
        toward = (other.centre - circle.centre) / apart
        reach = (apart**2 + circle.radius**2 - other.radius**2) / (2 * apart)
        depth = min(circle.radius + other.radius - apart, apart - abs(circle.radius - other.radius))
    else:
        toward = other.heading_at(0) * 1j
        reach = ((other.start - circle.centre) / toward).real
        depth = circle.radius - abs(reach)
    middle = circle.centre + toward * reach
    if depth <= grazing:
        return (middle,) if depth >= -grazing else ()
    aside = toward * 1j * math.sqrt(max(0.0, circle.radius**2 - reach**2))
    return middle - aside, middle + aside


def loops_of(strokes: Sequence[Stroke], tolerance: float) -> list[list[Stroke]] | None:
    """The strokes end to start, with twins taken once. None if some end has no way on, or more than one."""
    joint = Joints(tolerance)
    leaving: dict[complex, Stroke] = {}
    for stroke in strokes:
        start, end = joint(stroke.start), joint(stroke.end)
        if start != end and leaving.setdefault(start, stroke._replace(start=start, end=end)).end != end:
            return None
    loops = []
    while leaving:
        loop = [leaving.pop(next(iter(leaving)))]
        while loop[-1].end != loop[0].start:
            if loop[-1].end not in leaving:
                return None
            loop.append(leaving.pop(loop[-1].end))
        loops.append(loop)
    return loops


def area_within(loop: Sequence[Stroke]) -> float:
    """Negative for a loop that runs clockwise."""
    origin = loop[0].start
    chords = (((each.start - origin).conjugate() * (each.end - origin)).imag for each in loop)
    segments = (each.radius**2 * (each.sweep - math.sin(each.sweep)) for each in loop)
    return math.fsum((*chords, *segments)) / 2
