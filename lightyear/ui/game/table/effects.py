"""Light and noise for what happens: sparks, struck pegs, the lamps of the case, and a jackpot's show."""

import math
import random
from dataclasses import dataclass

import pygame
import shapely
from pygame import Vector2

from lightyear.arrays import Floats
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board, Circle, Point
from lightyear.ui import theme
from lightyear.ui.game.table.art import PEG_HEIGHT, SMALLEST_PEG
from lightyear.ui.game.table.launchers import obstacle_tree
from lightyear.ui.game.table.view import View
from lightyear.ui.theme import Color

_MOST_SPARKS, _MOST_LIT = 320, 150
_LIT_SECONDS, _RING_SECONDS = 0.9, 0.35
_CONFETTI = (theme.GOLD, theme.CORAL, theme.MINT, theme.ICE, theme.WHITE)


@dataclass
class _Spark:
    # Its start is on the table and its flight in design units, so that it survives a resize.
    place: Point
    velocity: Vector2
    color: Color
    life: float
    is_paper: bool
    age: float = 0.0


class Effects:
    def __init__(self, board: Board) -> None:
        self._board, self._chance = board, random.Random(0)
        self._pegs = lay_out(board).obstacles
        self._tree = obstacle_tree(board)
        self._sparks: list[_Spark] = []
        # For each lit peg, when it was struck, and whether by the player's own marble.
        self._lit: dict[int, tuple[float, bool]] = {}
        self.clock = 0.0

    def advance(self, seconds: float) -> None:
        self.clock += seconds
        for spark in self._sparks:
            spark.age += seconds
        self._sparks = [spark for spark in self._sparks if spark.age < spark.life]
        self._lit = {peg: lit for peg, lit in self._lit.items() if self.clock - lit[0] < _LIT_SECONDS}

    def burst(self, place: Point, color: Color | None, count: int, speed: float, life: float) -> None:
        """With no colour it is confetti."""
        chance = self._chance
        for _ in range(min(count, _MOST_SPARKS - len(self._sparks))):
            velocity = Vector2(speed * chance.uniform(0.3, 1), 0).rotate(chance.uniform(0, 360))
            shade = color or chance.choice(_CONFETTI)
            self._sparks.append(_Spark(place, velocity, shade, life * chance.uniform(0.6, 1), not color))

    def strike(self, points: Floats, *, rings: bool) -> bool:
        """Light the pegs that marbles at these points touch. Returns whether there were any."""
        if not (self._pegs and self._board.marble and len(points)):
            return False
        reach = self._board.marble.radius * (1.3 if rings else 1.05)
        near = self._tree.query(shapely.points(points[:, :2]), "dwithin", reach)[1].tolist()
        struck = [peg for peg in near if isinstance(self._pegs[peg].figure, Circle)]
        for peg in struck:
            if rings or len(self._lit) < _MOST_LIT:
                self._lit[peg] = self.clock, rings
        return bool(struck)

    def draw_pegs(self, view: View) -> None:
        unit = view.unit
        for index, (struck, rings) in self._lit.items():
            peg, age = self._pegs[index], self.clock - struck
            assert isinstance(peg.figure, Circle)
            radius = max(peg.figure.radius * view.projection.scale_at(peg.at[1]), SMALLEST_PEG * unit)
            top, left = view.pixel(peg.at) - (0, (PEG_HEIGHT - 1) * unit), 1 - age / _LIT_SECONDS
            view.glow(top, 2 * radius + (46 if rings else 22) * unit, (255, 170, 60), left)
            if rings:
                pygame.draw.aacircle(view.surface, theme.mix(theme.GOLD, theme.WHITE, left), top, radius)
            if rings and age < _RING_SECONDS:
                spread = radius + 20 * unit * math.sqrt(age / _RING_SECONDS)
                pygame.draw.aacircle(view.surface, theme.GOLD, top, spread, max(1, round(1.5 * unit)))

    def draw_sparks(self, view: View) -> None:
        unit = view.unit
        for spark in self._sparks:
            left = 1 - spark.age / spark.life
            pixel = view.pixel(spark.place) + spark.velocity * spark.life * (1 - left**3) / 3 * unit
            if spark.is_paper:
                pixel.y += 50 * spark.age**2 * unit
                long = Vector2(7 * unit * min(1, 4 * left), 0).rotate(spark.velocity.x * (1 + spark.age))
                wide = long.rotate(90) * 0.55 * math.sin(9 * spark.age + spark.velocity.y)
                corners = [pixel + long + wide, pixel + long - wide, pixel - long - wide, pixel - long + wide]
                pygame.draw.polygon(view.surface, spark.color, corners)
            else:
                view.glow(pixel, 16 * unit, spark.color, left)
                pygame.draw.circle(view.surface, spark.color, pixel, 2.4 * unit * left)

    def draw_lamps(self, view: View, bulbs: list[Vector2], color: Color | None) -> None:
        """A slow chase, or a quick one in a win's colour. No lamp flashes more than thrice a second."""
        for index, bulb in enumerate(bulbs):
            wave = math.sin(index * math.pi / 2 - self.clock * (16 if color else 2.5))
            if wave > 0:
                view.glow(bulb, (52 if color else 28) * view.unit, color or (255, 200, 110), wave)
                view.glow(bulb, 14 * view.unit, theme.WHITE, wave)

    def draw_rays(self, view: View, middle: Vector2, clear: float, strength: float) -> None:
        """Round a slot, leaving so many pixels `clear` of its middle."""
        for ray in range(18):
            way = Vector2(1, 0).rotate(20 * ray + 25 * self.clock)
            near, length = middle + way * clear, (150 if ray % 2 else 85) * strength * view.unit
            side = way.rotate(90) * 4 * strength * view.unit
            waist = near + way * length * 0.3
            corners = [near, waist + side, near + way * length, waist - side]
            pygame.draw.polygon(view.surface, theme.GOLD, corners)
            pygame.draw.aalines(view.surface, (255, 240, 190), True, corners)
