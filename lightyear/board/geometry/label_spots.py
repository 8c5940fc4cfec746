"""Where a piece has room for a label."""

from functools import lru_cache

import shapely

from lightyear.board.geometry.layout import Piece
from lightyear.board.geometry.outline import outline_of, placed_point
from lightyear.board.model import Figure, Point


def label_spot(piece: Piece) -> tuple[Point, float]:
    """Where a piece has most room, and the radius that fits there."""
    x, y, radius = _roomiest(piece.figure)
    return placed_point((x, y), piece.at, piece.rotate), radius


@lru_cache(maxsize=512)
def _roomiest(figure: Figure) -> tuple[float, float, float]:
    polygon = outline_of(figure).polygon(48)
    if not polygon.is_valid:
        return 0.0, 0.0, 0.0
    widest = shapely.maximum_inscribed_circle(polygon)
    middle = polygon.centroid
    if polygon.contains(middle) and polygon.boundary.distance(middle) > 0.85 * widest.length:
        return middle.x, middle.y, widest.length
    return *widest.coords[0], widest.length
