"""Small pictures that are made as they are needed: glows, and a glass marble that turns."""

import math
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface, Vector2

from lightyear.ui import theme
from lightyear.ui.theme import Color

_GLASS, _RIBBON = np.array([236, 247, 255]), np.array([255, 84, 48])


def glow(surface: Surface, pixel: Vector2, size: float, color: Color, strength: float) -> None:
    # Coarse steps keep the sprites few enough to cache.
    image = theme.sprite("glow", 4 * round(size / 4), color, 17 * round(15 * min(max(strength, 0), 1)))
    surface.blit(image, image.get_rect(center=pixel))


def plain_marble(size: int, light: float = 1.0) -> Surface:
    grey = 17 * round(15 * light)
    return theme.sprite("marble", size, (grey, grey, grey))


@lru_cache(maxsize=32)
def _ball(size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pixel: the way that it faces, its light, and how much of it the ball covers."""
    x, y = (np.indices((size, size)) + 0.5) * 2 / size - 1
    out = np.hypot(x, y)
    facing = np.dstack([x, y, np.sqrt(np.clip(1 - out**2, 0, 1))])
    return facing, np.clip(facing @ (-0.4, -0.5, 0.77), 0, 1)[..., None], np.clip((1 - out) * size / 2, 0, 1)


class GlassMarble:
    """Its ribbon turns as a ball would that rolled where this one is drawn."""

    def __init__(self) -> None:
        self._turned = np.array([[0.8, 0, 0.6], [0.36, 0.8, -0.48], [-0.48, 0.6, 0.64]])

    def roll(self, moved: Vector2, radius: float) -> None:
        if moved:
            # No faster than the eye can follow from frame to frame.
            angle, (x, y) = min(moved.length() / radius, 0.6), moved.normalize()
            cross = np.array([[0, 0, x], [0, 0, y], [-x, -y, 0]])
            turn = np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
            self._turned = turn @ self._turned

    def picture(self, size: int, light: float, solid: float) -> Surface:
        size = max(size, 2)
        facing, lit, cover = _ball(size)
        own = facing @ self._turned
        from_ribbon = abs(own[..., 0] + 0.6 * own[..., 1] * own[..., 2])
        ribbon = np.clip((0.3 - from_ribbon) * size / 2, 0, 1)[..., None]
        color = (_GLASS + (_RIBBON - _GLASS) * ribbon) * (0.5 + 0.55 * lit) + 200 * lit**40
        pixels = np.dstack([color.clip(0, 255) * light, 255 * solid * cover]).astype(np.uint8)
        return pygame.image.frombytes(pixels.transpose(1, 0, 2).tobytes(), (size, size), "RGBA")
