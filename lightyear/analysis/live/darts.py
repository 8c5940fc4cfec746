"""A board with area odds only, played like darts: any point of the target is as likely as any other."""

import math
from functools import lru_cache

import numpy as np
import shapely

from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board, Circle, Sector, can_roll
from lightyear.physics.engine import Moment

DART_SECONDS, SPIN_SECONDS = 0.5, 3.2

_SIDES = 720


@lru_cache(maxsize=8)
def is_wheel(board: Board) -> bool:
    """Whether its slots are whole slices of a round target, so that a spin has just a dart's chances."""
    target = board.target or board.table
    if can_roll(board) or not isinstance(target.figure, Circle):
        return False
    return all(
        isinstance(slot.figure, Sector)
        and not slot.figure.inner_radius
        and math.isclose(slot.figure.radius, target.figure.radius)
        and math.dist(slot.at, target.at) < 1e-9 * target.figure.radius
        for slot in lay_out(board).slots
    )


@lru_cache(maxsize=2)
def _shapes(board: Board) -> tuple[np.ndarray, np.ndarray, shapely.STRtree]:
    """The target as triangles, each one's share of it, and the slots."""
    layout = lay_out(board)
    target = layout.target.polygon(_SIDES)
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(target))
    corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3]
    sides = _SIDES if len(layout.slots) < 200 else 96
    slots = shapely.STRtree([slot.outline.polygon(sides, equal_area=True) for slot in layout.slots])
    return corners, shapely.area(triangles) / shapely.area(triangles).sum(), slots


def throw(board: Board, seed: int, number: int) -> list[Moment]:
    """The start and the end of one dart or spin, which depend on the seed and its number alone."""
    corners, shares, slots = _shapes(board)
    random = np.random.default_rng([seed, number])
    x, y = (random.dirichlet((1, 1, 1)) @ corners[random.choice(len(shares), p=shares)]).tolist()
    slot = int(min(slots.query(shapely.Point(x, y), "intersects"), default=-1)) + 1
    seconds = SPIN_SECONDS if is_wheel(board) else DART_SECONDS
    return [Moment(0, x, y, 0, 0, 0, None, None, 0), Moment(seconds, x, y, 0, 0, slot, None, "landed", 0)]
