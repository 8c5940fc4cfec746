"""Each slot's area inside the target, measured on shapely polygons, and the chances that follow."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from lightyear.area.formulas import area_formula
from lightyear.board.geometry.layout import Layout, lay_out
from lightyear.board.geometry.outline import Outline, sides_within
from lightyear.board.model import MISS, Board
from lightyear.files.errors import InputError

# Each polygon is given the same area as its curve, so only a slot that the target cuts needs many sides.
_COARSE_SIDES = 64
_MOST_SIDES = 2**18
_CUT_ACCURACY = 2e-8


@dataclass(frozen=True)
class Areas:
    """The target's area, and each slot's area in all and inside the target, in the board's square units."""

    target: float
    whole: tuple[float, ...]
    inside: tuple[float, ...]

    @property
    def slot_chances(self) -> tuple[float, ...]:
        return tuple(area / self.target for area in self.inside)


def measure_areas(board: Board, pi: float | None = None) -> Areas:
    """With `pi`, whole shapes have the areas that their formulas give for that value."""
    layout = lay_out(board)
    polygons = np.array([_coarse(slot.outline) for slot in layout.slots], object)
    target = layout.target.polygon(4 * _COARSE_SIDES, equal_area=True)
    whole, target_area = shapely.area(polygons), target.area
    shares = _shares_inside(layout, polygons, target)
    if pi is not None:
        by_group = [area_formula(group.copy_figure, pi).area for group in board.slots]
        whole = np.array([by_group[slot.group] for slot in layout.slots])
        target_area = area_formula((board.target or board.table).figure, pi).area
        if (whole * shares).sum() > target_area * (1 + 1e-7):
            raise InputError(
                f"With π = {pi:g} the slots come out larger than the target. Use a closer value."
            )
    return Areas(target_area, tuple(whole.tolist()), tuple((whole * shares).tolist()))


def outcome_chances(board: Board, areas: Areas) -> dict[str, float]:
    """Every outcome's share of the target. What no slot covers is `miss`."""
    shares: dict[str, list[float]] = {outcome.name: [] for outcome in board.outcomes}
    for name, chance in zip(board.slot_outcomes, areas.slot_chances, strict=True):
        shares[name].append(chance)
    chances = {name: math.fsum(parts) for name, parts in shares.items()}
    covered = math.fsum(chances.values())
    if covered > 1 - 1e-11:  # slots that fill the target, but for rounding
        return {name: chance / covered for name, chance in chances.items()}
    return chances | {MISS: chances[MISS] + 1 - covered}


@lru_cache(maxsize=512)  # during a drag, most slots stay where they are
def _coarse(outline: Outline) -> shapely.Polygon:
    return outline.polygon(_COARSE_SIDES, equal_area=True)


def _shares_inside(layout: Layout, polygons: np.ndarray, target: shapely.Polygon) -> np.ndarray:
    radii = np.array([slot.outline.largest_radius for slot in layout.slots])
    coarse_error = (math.pi / _COARSE_SIDES) ** 2 * (radii + layout.target.largest_radius / 16)
    border = target.boundary
    shapely.prepare([target, border])
    shares: np.ndarray = shapely.contains(target, polygons).astype(float)
    tolerance = _CUT_ACCURACY * target.area / target.length
    for index in np.flatnonzero(shapely.dwithin(border, polygons, coarse_error)):
        shares[index] = _share_inside(layout.slots[index].outline, layout.target, tolerance)
    return shares


@lru_cache(maxsize=2)  # one for the target, which every cut slot needs, and one for the latest slot
def _fine(outline: Outline, tolerance: float) -> shapely.Polygon:
    return outline.polygon(min(sides_within(outline.largest_radius, tolerance), _MOST_SIDES), equal_area=True)


@lru_cache(maxsize=512)  # the working measures the same board again at each precision
def _share_inside(outline: Outline, target: Outline, tolerance: float) -> float:
    slot = _fine(outline, tolerance)
    inside: float = slot.intersection(_fine(target, tolerance)).area
    # Where a slot's curve follows the target's, the two polygons weave in and out of each other.
    weave = tolerance * sum(abs(edge.sweep) * edge.radius for edge in outline.edges) + 1e-12 * slot.area
    if slot.area - inside <= weave and inside > slot.area / 2:
        return 1.0
    return 0.0 if inside <= weave else inside / float(slot.area)
