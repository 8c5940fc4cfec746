"""A launcher for an imported board: where our own guides mark it, or else at a clear place low down."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import shapely

from lightyear.board.drawings.drawing import GAP, Drawing
from lightyear.board.drawings.entries import Entries, Entry, shortest
from lightyear.board.drawings.roles import Parts
from lightyear.board.geometry.strokes import Stroke, xy

_MARBLE = 16.0
_TILT = 6
_PULL = 5 / 7 * 9810 * math.sin(math.radians(_TILT))  # on a rolling ball, in mm/s²


def rolling_keys(parts: Parts, entries: Entries, drawing: Drawing) -> Entry:
    """The tilt, the marble and the launcher, if there is room for one."""
    _, bottom, _, top = parts.surface.bounds
    to_the_top = math.sqrt(2 * _PULL * (top - bottom)) / entries.unit
    speeds = [float(f"{share * to_the_top:.2g}") for share in (0.65, 1.35)]
    launcher: Entry = {"angle": [-25, 25], "speed": speeds}
    pieces = shapely.STRtree([each.polygon() for each in parts.pieces])

    def is_clear(ends: list[complex]) -> bool:
        room = shapely.MultiPoint(list(map(xy, ends))).convex_hull.buffer(_MARBLE / 2 + GAP)
        return bool(parts.surface.covers(room)) and not len(pieces.query(room, "intersects"))

    lines = (mark.line.coords for mark in drawing.marks if mark.layer == "guides" and parts.has_layers)
    guides = [Stroke(complex(*line[0]), complex(*line[1])) for line in lines if len(line) == 2]
    if (ends := _crosses(guides)) and is_clear(ends):
        angle = _angles(guides, ends)
        launcher |= {"angle": angle} if angle else {"angle": 180, "speed": 0}
        drawing.assumed.append("The launcher is where the guides mark it. Any speeds are placeholders.")
    elif ends := next(filter(is_clear, _low_places(entries.origin, top - bottom)), []):
        drawing.assumed.append("The launcher is a placeholder, which shoots uphill from a clear place.")
    else:
        drawing.assumed.append("No place low on the table is clear for a launcher, so it has area odds only.")
        return {}
    drawing.assumed.append(f"The tilt of {_TILT}° and the {_MARBLE:g} mm marble are placeholders.")
    drawing.assumed.append("It is for building, so its physics is 3D and a stuck marble is shot again.")
    place = dict(zip(("at", "to"), map(entries.point, ends), strict=False))
    marble = {"diameter": round(_MARBLE / entries.unit, 2)}
    return {"table": {"tilt": _TILT}, "marble": marble, "launcher": place | launcher}


def _low_places(middle: complex, height: float) -> Iterator[list[complex]]:
    step = max(_MARBLE, height / 40)
    for row, column in product(range(1, 20), sorted(range(-20, 21), key=abs)):
        yield [middle + complex(round(column * step), round(row * step - height / 2))]


def _crosses(guides: Sequence[Stroke]) -> list[complex]:
    return [
        first.point_at(0.5)
        for first, second in pairwise(guides)
        if abs(first.point_at(0.5) - second.point_at(0.5)) < GAP and abs(first.length - second.length) < GAP
    ][:2]


def _angles(guides: Sequence[Stroke], ends: list[complex]) -> list[float]:
    """The low and the high one, from the rays that leave the middle of the launcher in that order."""
    leaving = (each for each in guides if abs(each.start - sum(ends) / len(ends)) < GAP)
    # An arm of a cross may start there too.
    rays = [each for each in leaving if all(abs(each.point_at(0.5) - end) > GAP for end in ends)]
    if not rays:
        return []
    low, high = (-math.degrees(cmath.phase(ray.heading_at(0) / 1j)) for ray in (rays[0], rays[-1]))
    return [shortest(low, 0.01), shortest(low + (high - low) % 360, 0.01)]
