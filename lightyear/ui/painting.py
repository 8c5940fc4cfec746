"""What pygame's own drawing lacks: shapes with holes, and smooth wide lines. All is in pixels."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
import shapely
from pygame import Surface, Vector2

from lightyear.ui.theme import Color

Loops = list[list[list[float]]]
"""A shape's border, and then its holes."""


def shape_of(loops: Loops) -> shapely.Geometry:
    polygon = shapely.Polygon(loops[0], loops[1:])
    return polygon if polygon.is_valid else polygon.buffer(0)


def fill_loops(surface: Surface, loops: Loops, color: Color) -> None:
    """Quicker than `fill_shape` for a shape that has no holes and is in view."""
    if loops[1:] or not all(map(surface.get_clip().inflate(400, 400).collidepoint, loops[0])):
        fill_shape(surface, shape_of(loops), color)
    else:
        pygame.draw.polygon(surface, color, loops[0])


def fill_shape(surface: Surface, shape: shapely.Geometry, color: Color) -> None:
    # pygame visits every row that a polygon spans, on the surface or not.
    clip = surface.get_clip().inflate(4, 4)
    for part in shapely.get_parts(shapely.clip_by_rect(shape, *clip.topleft, *clip.bottomright)):
        if not isinstance(part, shapely.Polygon):
            continue
        if not part.interiors:
            pygame.draw.polygon(surface, color, shapely.get_coordinates(part).tolist())
            continue
        # pygame cannot fill round a hole, so cut through one.
        left, top, right, bottom = part.bounds
        cut = part.interiors[0].centroid.y
        for half in (shapely.box(left, top, right, cut), shapely.box(left, cut, right, bottom)):
            fill_shape(surface, part.intersection(half), color)


def stroke(surface: Surface, color: Color, points: Sequence[Vector2], width: float) -> None:
    """A line with round joins and ends."""
    for start, end in pairwise(points):
        # pygame measures a line's width along an axis, which would make a slanting one thinner.
        if longer_side := max(abs(end.x - start.x), abs(end.y - start.y)):
            slanted = width * start.distance_to(end) / longer_side
            pygame.draw.aaline(surface, color, start, end, max(1, round(slanted)))
    for point in points:
        pygame.draw.aacircle(surface, color, point, width / 2)
