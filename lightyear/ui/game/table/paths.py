"""The lines along which the latest marbles went."""

from collections import deque
from collections.abc import Iterable

import pygame
from pygame import Surface

from lightyear.arrays import Floats
from lightyear.ui.projection import Projection
from lightyear.ui.theme import Color

_MOST_PATHS, _ALPHA = 100, 130


def layer_of(
    paths: Iterable[tuple[Floats, Color]], over: Surface, projection: Projection, alpha: int
) -> Surface:
    layer = Surface(over.get_size(), pygame.SRCALPHA)
    for points, color in paths:
        if len(points) > 1:
            pygame.draw.aalines(layer, color, False, projection.points(points))
    layer.set_alpha(alpha)
    return layer


class Paths:
    def __init__(self) -> None:
        self._paths: deque[tuple[Floats, Color]] = deque(maxlen=_MOST_PATHS)
        self._drawn: tuple[Projection, Surface] | None = None

    def add(self, points: Floats, color: Color) -> None:
        self._paths.append((points, color))
        self._drawn = None

    def clear(self) -> None:
        self._paths.clear()
        self._drawn = None

    def draw(self, surface: Surface, projection: Projection) -> None:
        if self._drawn is None or self._drawn[0] != projection:
            self._drawn = projection, layer_of(self._paths, surface, projection, _ALPHA)
        surface.blit(self._drawn[1], (0, 0))
