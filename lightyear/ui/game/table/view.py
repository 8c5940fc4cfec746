"""Where the table is on the screen this frame."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pygame import Rect, Surface, Vector2

from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.outline import Outline, bearing_vector, sides_within
from lightyear.board.model import Board, Point
from lightyear.ui import theme
from lightyear.ui.projection import Projection

SMALLEST_MARBLE = 8.0
"""In design units. A true marble would be a speck on a large table."""


@lru_cache(maxsize=512)
def screen_loops(outline: Outline, projection: Projection) -> list[list[list[float]]]:
    sides = min(720, sides_within(outline.largest_radius * projection.scale, 0.15))
    loops = (np.concatenate([edge.points(sides) for edge in loop]) for loop in outline.loops)
    return list(map(projection.points, loops))


@dataclass(frozen=True)
class View:
    """`unit` is the pixels in a design unit."""

    board: Board
    surface: Surface
    projection: Projection
    unit: float

    def pixel(self, place: Point) -> Vector2:
        return Vector2(self.projection.to_screen(*place))

    def glow(self, pixel: Vector2, size: float, color: theme.Color, strength: float) -> None:
        # Coarse steps keep the sprites few enough to cache.
        image = theme.sprite("glow", 4 * round(size / 4), color, 17 * round(15 * min(max(strength, 0), 1)))
        self.surface.blit(image, image.get_rect(center=pixel))

    def direction(self, start: Point, angle: float) -> Vector2:
        across, up = bearing_vector(angle)
        step = 1 / self.projection.scale
        return (self.pixel((start[0] + across * step, start[1] + up * step)) - self.pixel(start)).normalize()

    def radius(self, y: float, smallest: float = SMALLEST_MARBLE) -> float:
        """Of a marble so far up the table."""
        true = self.board.marble.radius if self.board.marble else 0
        nearest = max(true * self.projection.scale, smallest * self.unit)
        return float(nearest * self.projection.scale_at(y) / self.projection.scale)

    def slot_loops(self, slot: int) -> list[list[list[float]]]:
        return screen_loops(lay_out(self.board).slots[slot - 1].outline, self.projection)

    def slot_box(self, slot: int) -> Rect:
        xs, ys = zip(*self.slot_loops(slot)[0], strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def nearest_place(self, pixel: Point) -> tuple[float, float]:
        """The place on the launcher's line that is nearest a pixel, and how far off it is in design units."""
        launcher = self.board.launcher
        if not (launcher and launcher.to):
            return 0, math.inf
        first = self.pixel(launcher.at)
        line = self.pixel(launcher.to) - first
        share = (Vector2(pixel) - first).dot(line) / (line.length_squared() or 1)
        nearest = first + line * min(max(share, 0), 1)
        place = math.dist(launcher.at, self.projection.to_table(*nearest))
        return min(place, launcher.length), nearest.distance_to(pixel) / self.unit
