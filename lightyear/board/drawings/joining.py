"""Loose lines and arcs joined into outlines and open lines, with doubles taken once."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from lightyear.board.drawings.drawing import BEZIER_ERROR, Drawing, Mark, arc_through
from lightyear.board.geometry.strokes import Joints, Stroke, area_within, backwards

GAP = 0.05
"""Millimetres. Ends this near each other meet: programs round what they save."""
FIT = 0.03
"""How far a drawn outline may be from the figure that it is taken for."""
DOUBLED = "Exact copies of other shapes"


def turn_between(first: Stroke, second: Stroke) -> float:
    return cmath.phase(second.heading_at(0) / first.heading_at(1))


def joined(marks: Sequence[Mark], drawing: Drawing) -> tuple[list[Mark], list[Mark]]:
    """One layer's closed outlines, and its open lines."""
    closed, joint = [], Joints(GAP)
    loose: dict[tuple[frozenset[complex], complex], Mark] = {}
    for mark in marks:
        strokes = mark.strokes
        if abs(strokes[0].start - strokes[-1].end) <= GAP:
            if sum(each.length for each in strokes) > 4 * GAP:
                closed.append(mark)
            continue
        ends = frozenset((joint(strokes[0].start), joint(strokes[-1].end)))
        middle = joint(sum(each.point_at(0.5) for each in strokes) / len(strokes))
        if loose.setdefault((ends, middle), mark) is not mark:
            drawing.skipped[DOUBLED] += 1
    largest = max((abs(area_within(mark.strokes)) for mark in closed if not mark.is_background), default=0)
    loops, lines = _Web(list(loose.values()), joint).sorted_out(largest)
    return (
        [mark._replace(strokes=_merged_loop(mark.strokes)) for mark in (*closed, *loops)],
        [mark._replace(strokes=_merged(mark.strokes)) for mark in lines],
    )


class _Web:
    """Lines that meet at their ends. Line n is walked forwards as way 2n, and backwards as way 2n + 1."""

    def __init__(self, marks: list[Mark], joint: Joints) -> None:
        self._marks = marks
        self._ways = [way for mark in marks for way in (mark.strokes, backwards(mark.strokes))]
        self._starts = [joint(way[0].start) for way in self._ways]

    def sorted_out(self, largest: float) -> tuple[list[Mark], list[Mark]]:
        """Enclosed spaces are shapes. But lines across an outline over `largest`, the table, stay lines."""
        every = set(range(len(self._ways)))
        face_of = {way: index for index, face in enumerate(self._faces(every)) for way in face}
        enclosing = {way for way in every if face_of[way] != face_of[way ^ 1]}
        loops = []
        if outer := min(self._faces(enclosing), key=self._area, default=None):  # it runs clockwise
            if -self._area(outer) > largest:
                loops.append(outer)
                enclosing -= self._connected(outer[0], enclosing)
            loops += [face for face in self._faces(enclosing) if self._area(face) > 0]
        rest = every - {way ^ side for loop in loops for way in loop for side in (0, 1)}
        return list(map(self._mark, loops)), list(map(self._mark, self._chains(rest)))

    def _mark(self, ways: list[int]) -> Mark:
        strokes = [stroke for way in ways for stroke in self._ways[way]]
        return self._marks[ways[0] // 2]._replace(strokes=strokes)

    def _area(self, ways: list[int]) -> float:
        return area_within(self._mark(ways).strokes)

    def _leaving(self, ways: Iterable[int]) -> dict[complex, list[int]]:
        """The ways out of each joint, anticlockwise."""

        def bearing(way: int) -> float:
            first = self._ways[way][0]
            return cmath.phase(first.point_at(min(1, 1 / first.length)) - first.start)

        leaving = defaultdict(list)
        for way in sorted(ways, key=bearing):
            leaving[self._starts[way]].append(way)
        return leaving

    def _faces(self, ways: set[int]) -> Iterator[list[int]]:
        """The walks that always take the leftmost way on."""
        fans = self._leaving(ways).values()
        following = {way ^ 1: fan[index - 1] for fan in fans for index, way in enumerate(fan)}
        for way in sorted(ways):
            face = []
            while way in following:
                face.append(way)
                way = following.pop(way)
            if face:
                yield face

    def _connected(self, first: int, ways: set[int]) -> set[int]:
        leaving, found, waiting = self._leaving(ways), set(), [first]
        while waiting:
            found.add(way := waiting.pop())
            waiting += leaving.pop(self._starts[way ^ 1], [])
        return found

    def _chains(self, ways: set[int]) -> Iterator[list[int]]:
        leaving = self._leaving(ways)
        for way in sorted(ways, key=lambda way: (len(leaving[self._starts[way]]) == 2, way)):
            chain = []
            while way in ways:
                ways -= {way, way ^ 1}
                chain.append(way)
                if len(onward := leaving[self._starts[way ^ 1]]) == 2:
                    way = onward[onward[0] == way ^ 1]
            if chain:
                yield chain


def _merged(strokes: Sequence[Stroke]) -> list[Stroke]:
    merged = [strokes[0]]
    for stroke in strokes[1:]:
        merged[-1:] = _as_one(merged[-1], stroke) or (merged[-1], stroke)
    return merged


def _merged_loop(strokes: list[Stroke]) -> list[Stroke]:
    """A circle becomes a single stroke."""
    strokes = [each for each in strokes if each.length > GAP / 2] or strokes  # what closed a rounding gap
    if circle := _circle(strokes):
        return [circle]
    merged = _merged(strokes)
    if len(merged) > 2 and (one := _as_one(merged[-1], merged[0])):
        return one + merged[1:-1]
    return merged


def _as_one(first: Stroke, second: Stroke) -> list[Stroke]:
    if not (first.sweep or second.sweep):
        return [Stroke(first.start, second.end)] if abs(turn_between(first, second)) < 1e-4 else []
    is_alike = first.sweep * second.sweep > 0 and math.isclose(first.radius, second.radius, rel_tol=0.02)
    if is_alike and abs(first.start - second.end) > GAP:
        arc = arc_through(first.start, first.end, second.end)
        if all(arc.distance_to(each.point_at(0.5)) <= FIT for each in (first, second)):
            return [arc]
    return []


def _circle(strokes: Sequence[Stroke]) -> Stroke | None:
    on_it = [each.start for each in strokes] + [each.point_at(0.5) for each in strokes if each.sweep]
    if len(on_it) < 4:
        return None
    points = np.array(on_it) - on_it[0]
    terms = np.column_stack((2 * points.real, 2 * points.imag, np.ones(len(points))))
    x, y, rest = np.linalg.lstsq(terms, abs(points) ** 2)[0].tolist()
    centre, radius = on_it[0] + complex(x, y), math.sqrt(max(0, rest + x * x + y * y))
    if not math.isclose(sum(each.length for each in strokes), math.tau * radius, rel_tol=0.05):
        return None  # a sliver lies along a huge circle
    allowed = min(FIT, radius / 30) + BEZIER_ERROR * radius * all(each.sweep for each in strokes)
    if all(abs(abs(each.point_at(at) - centre) - radius) < allowed for each in strokes for at in (0, 0.5)):
        return Stroke(centre + radius, centre + radius, centre, radius, math.tau)
    return None
