"""The player's marble and a shower's, rolling, hopping and sinking, and an area-only board's dart."""

import math
from typing import NamedTuple

import pygame
from pygame import Vector2

from lightyear.arrays import Floats
from lightyear.board.geometry.label_spots import label_spot
from lightyear.board.geometry.layout import lay_out
from lightyear.ui import theme
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.game.table.sprites import GlassMarble, glow, plain_marble
from lightyear.ui.game.table.view import SMALLEST_MARBLE, View
from lightyear.ui.icons import stroke
from lightyear.ui.theme import BLACK

_TRAIL_SECONDS, _TRAIL_PUFFS = 0.35, 30
_SINK_SECONDS = 0.6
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


class MarbleSprite:
    def __init__(self) -> None:
        self._glass, self._was = GlassMarble(), Vector2()

    def draw(self, view: View, pixel: Vector2, radius: float, solid: float = 1, height: float = 0) -> None:
        """`pixel` is its place on the table, where its shadow stays."""
        self._glass.roll(pixel - self._was, radius)
        surface, self._was = view.surface, pixel
        lift, growth, light = _pose(view, height)
        middle = pixel - (0, lift * radius)
        glow(surface, middle, radius * growth * 6, theme.ICE, 0.45 * solid * light**2)
        if lift >= 0:
            shadow = theme.sprite("marble", round(2 * radius), BLACK, 17 * round(9 * solid))
            surface.blit(shadow, shadow.get_rect(center=pixel + Vector2(0.3, 0.45) * radius))
        size = round(2 * radius * growth)
        image = self._glass.picture(size, light * (0.4 + 0.6 * solid), min(1, 2 * solid))
        surface.blit(image, image.get_rect(center=middle))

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
                glow(view.surface, place, radius * (1.4 + 2 * fresh), theme.ICE, 0.6 * fresh)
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
        own = round(size * growth)
        marbles.append((plain_marble(own, light), (x - own / 2, y - (own + size * lift) / 2)))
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
