"""What both formats are read into: shapely's lines in millimetres, with y uphill."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np
import shapely

from lightyear.board.model import METRES_PER_UNIT, Units
from lightyear.files.errors import InputError

LAYERS = ("table", "cuts", "obstacles", "guides", "labels")
DASHED, CELL = "dashed", "cell"
CURVE_ERROR = 0.01
"""How far the short sides that stand for a curve may be from it."""
GAP = 0.05
"""Points this near each other are one, since programs round what they save."""
_LIMITS = dict.fromkeys(("elements", "separate lines", "crossings"), 20_000)
_LIMITS |= {"lines and curves": 200_000, "corners": 1_000_000, "levels": 64}

Element = TypeVar("Element")


class Mark(NamedTuple):
    """One unbroken line. `layer` is one of `LAYERS`, `DASHED`, `CELL` or empty, and `pen` is its width."""

    line: shapely.LineString
    layer: str = ""
    pen: float = 0.0
    fill: int = 0
    """A number that the outlines of one filled shape share, or 0 if it is not filled."""


@dataclass
class Drawing:
    units: Units = "cm"
    about_scale: str = ""
    """How the scale was guessed, if the file does not give it."""
    background_area: float = math.inf
    """A larger shape fills the page."""
    marks: list[Mark] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many things that nobody will miss were passed over, by the words for their kind."""
    left_out: dict[str, list[shapely.LineString]] = field(default_factory=lambda: defaultdict(list))
    """The visible lines that the board lacks, by the words for their kind."""
    _corners: int = 0

    @property
    def millimetres_per_unit(self) -> float:
        return 1000 * METRES_PER_UNIT[self.units]

    def add(self, points: list[tuple[float, float]], layer: str, pen: float, fill: int = 0) -> None:
        self._corners += len(points)
        check_limit("corners", self._corners)
        if not (np.abs(points) < 1e9).all():
            raise InputError("a shape lies more than 1,000 km from the origin, or has no finite size")
        if len(points) > 1 and (line := shapely.LineString(points)).length > GAP:
            self.marks.append(Mark(line, layer, pen, fill))


def check_limit(kind: str, count: int) -> None:
    if count > _LIMITS[kind]:
        advice = "Perhaps a clone or block contains itself" if kind == "levels" else "Keep only the board"
        raise InputError(f"with any copies spread out, it has over {_LIMITS[kind]:,} {kind}. {advice}")


def limited(kind: str, items: Iterable[Element]) -> list[Element]:
    """Stops at the limit, since a few clones of clones can stand for billions."""
    found = list(islice(items, _LIMITS[kind] + 1))
    check_limit(kind, len(found))
    return found
