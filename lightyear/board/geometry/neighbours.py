"""Which of many polygons meet, found through an R-tree of their bounding boxes."""

from collections.abc import Iterator

import numpy as np
import shapely

from lightyear.board.geometry.outline import bearing_vector
from lightyear.board.geometry.touching import Geometries

_AT_A_TIME = 256  # so that in a pile of thousands, the search stops soon after the first that is met


def meeting_pairs(polygons: Geometries, count: int, rotate: float) -> Iterator[tuple[int, int]]:
    """For each of the first `count` polygons that meets a later one, its index and the first such index.

    `rotate` is their usual slant. It affects only the speed: set upright, thin strips have thin boxes.
    """
    if rotate:
        sine, cosine = bearing_vector(rotate)
        polygons = shapely.transform(polygons, lambda corners: corners @ [[cosine, sine], [-sine, cosine]])
    tree = shapely.STRtree(polygons)
    for index, polygon in enumerate(polygons[:count]):
        near = tree.query(polygon)
        later = np.sort(near[near > index])
        shapely.prepare(polygon)
        for start in range(0, len(later), _AT_A_TIME):
            few = later[start : start + _AT_A_TIME]
            if len(met := few[shapely.intersects(polygon, polygons[few])]):
                yield index, int(met[0])
                break
        shapely.destroy_prepared(polygon)
