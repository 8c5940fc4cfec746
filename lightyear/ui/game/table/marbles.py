"""The player's marble and a shower's, rolling, hopping and sinking, and an area-only board's dart."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from lightyear.arrays import Floats
from lightyear.board.geometry.label_spots import label_spot
from lightyear.board.geometry.layout import lay_out
from lightyear.ui import theme
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.game.table.view import SMALLEST_MARBLE, View
from lightyear.ui.painting import stroke
from lightyear.ui.theme import BLACK

_TRAIL_SECONDS, _TRAIL_PUFFS = 0.35, 30
_SINK_SECONDS = 0.6
_GLASS, _RIBBON = np.array([236, 247, 255]), np.array([255, 84, 48])
_TRUE_HOP = 6
"""In radii. Higher hops are drawn lower than they are, or an enlarged marble would leave the window."""


class _Pose(NamedTuple):
    """How a height is shown: so many radii up the screen, and with these shares of its size and light."""

    lift: float
    growth: float
    light: float


def _pose(view: View, height: float) -> _Pose:
    radii = height / view.board.marble.radius if view.board.marble else 0
    if radii < 0:
        depth = min(1.0, -radii / 2)
        return _Pose(-0.4 * depth, 1 - 0.3 * depth, 1 - 0.55 * depth)
    lift = _TRUE_HOP * math.log1p(radii / _TRUE_HOP)
    return _Pose(lift, 1 + 0.05 * lift, 1.0)


@lru_cache(maxsize=32)
def _ball(size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pixel: the way that it faces, its light, and how much of it the ball covers."""
    x, y = (np.indices((size, size)) + 0.5) * 2 / size - 1
    out = np.hypot(x, y)
    facing = np.dstack([x, y, np.sqrt(np.clip(1 - out**2, 0, 1))])
    return facing, np.clip(facing @ (-0.4, -0.5, 0.77), 0, 1)[..., None], np.clip((1 - out) * size / 2, 0, 1)


class MarbleSprite:
    """A glass marble. Its ribbon turns as a ball would that rolled where this one is drawn."""

    def __init__(self) -> None:
        self._turned, self._was = np.array([[0.8, 0, 0.6], [0.36, 0.8, -0.48], [-0.48, 0.6, 0.64]]), Vector2()

    def _roll_to(self, pixel: Vector2, radius: float) -> None:
        if moved := pixel - self._was:
            # No faster than the eye can follow from frame to frame.
            angle, (x, y) = min(moved.length() / radius, 0.6), moved.normalize()
            cross = np.array([[0, 0, x], [0, 0, y], [-x, -y, 0]])
            turn = np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
            self._turned, self._was = turn @ self._turned, pixel

    def _picture(self, size: int, light: float, solid: float) -> Surface:
        size = max(size, 2)
        facing, lit, cover = _ball(size)
        own = facing @ self._turned
        from_ribbon = abs(own[..., 0] + 0.6 * own[..., 1] * own[..., 2])
        ribbon = np.clip((0.3 - from_ribbon) * size / 2, 0, 1)[..., None]
        color = (_GLASS + (_RIBBON - _GLASS) * ribbon) * (0.5 + 0.55 * lit) + 200 * lit**40
        pixels = np.dstack([color.clip(0, 255) * light, 255 * solid * cover]).astype(np.uint8)
        return pygame.image.frombytes(pixels.transpose(1, 0, 2).tobytes(), (size, size), "RGBA")

    def draw(self, view: View, pixel: Vector2, radius: float, solid: float = 1, height: float = 0) -> None:
        """`pixel` is its place on the table, where its shadow stays."""
        self._roll_to(pixel, radius)
        lift, growth, light = _pose(view, height)
        middle = pixel - (0, lift * radius)
        view.glow(middle, radius * growth * 6, theme.ICE, 0.45 * solid * light**2)
        if lift >= 0:
            shadow = theme.sprite("marble", round(2 * radius), BLACK, 17 * round(9 * solid))
            view.surface.blit(shadow, shadow.get_rect(center=pixel + Vector2(0.3, 0.45) * radius))
        size = round(2 * radius * growth)
        image = self._picture(size, light * (0.4 + 0.6 * solid), min(1, 2 * solid))
        view.surface.blit(image, image.get_rect(center=middle))

    def draw_flight(self, view: View, flight: Flight, time: float) -> None:
        """So long after its launch: rolling or hopping with its trail, then sinking or fading."""
        slot, after = flight.last.slot, time - flight.last.time if flight.is_over(time) else 0.0
        if (sunk := after / _SINK_SECONDS) >= 1:
            return
        x, y, height = flight.position(time)
        radius, pixel = view.radius(y), view.pixel((x, y))
        for puff in range(_TRAIL_PUFFS, 0, -1):
            earlier, fresh = time - _TRAIL_SECONDS * puff / _TRAIL_PUFFS, 1 - puff / _TRAIL_PUFFS
            if earlier > 0 and not flight.is_over(earlier):
                was = flight.position(earlier)
                place = view.pixel(was[:2]) - (0, radius * _pose(view, was[2]).lift)
                view.glow(place, radius * (1.4 + 2 * fresh), theme.ICE, 0.6 * fresh)
        if slot and after:
            middle = view.pixel(label_spot(lay_out(view.board).slots[slot - 1])[0])
            pixel = pixel.move_towards(middle, 2.5 * radius * math.sqrt(sunk))
            radius *= 1 - 0.6 * sunk
        self.draw(view, pixel, radius, 1 - sunk, height)


def draw_shower(view: View, positions: Floats) -> None:
    if not len(positions):
        return
    # Smaller than the player's marble where that is enlarged, so that it can still be followed.
    size = round(2 * view.radius(float(positions[:, 1].mean()), 0.6 * SMALLEST_MARBLE))
    shadow = theme.sprite("marble", size, BLACK, 136)
    shadows, marbles = [], []
    for (x, y), height in zip(view.projection.points(positions), positions[:, 2].tolist(), strict=True):
        lift, growth, light = _pose(view, height)
        own, grey = round(size * growth), 17 * round(15 * light)
        marbles.append((theme.sprite("marble", own, (grey,) * 3), (x - own / 2, y - (own + size * lift) / 2)))
        if lift >= 0:
            shadows.append((shadow, (x - 0.35 * size, y - 0.28 * size)))
    view.surface.fblits(shadows + marbles)


def draw_dart(view: View, flight: Flight, time: float) -> None:
    """It flies in from the player's side, and stays in the board, quivering at first."""
    unit, away = view.unit, max(0.0, 1 - time / flight.last.time) if flight.last.time else 1.0
    tip = view.pixel((flight.last.x, flight.last.y)) + Vector2(90 * away, 380 * away**2 - 120 * away) * unit
    after = max(0.0, time - flight.last.time)
    quiver = 9 * math.exp(-6 * after) * math.sin(50 * after)
    along = Vector2(0.6, 0.8).rotate(quiver) * unit * (1 + 1.5 * away)
    side = along.rotate(90)
    stroke(view.surface, theme.TEXT, [tip, tip + along * 40], 2 * unit)
    stroke(view.surface, theme.GOLD, [tip + along * 12, tip + along * 26], 5 * unit)
    flights = [tip + along * 32, tip + along * 52 + side * 10, tip + along * 47, tip + along * 52 - side * 10]
    pygame.draw.polygon(view.surface, theme.CORAL, flights)
    pygame.draw.aalines(view.surface, theme.WHITE, True, flights)
