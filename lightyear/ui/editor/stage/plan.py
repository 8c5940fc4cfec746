"""A board seen from straight above, in layers, so that a drag draws again only what it moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, pairwise

import numpy as np
import pygame
from pygame import Surface

from lightyear.arrays import Floats
from lightyear.board.changing.measuring import figure_and_places, span_of
from lightyear.board.geometry.label_spots import label_spot
from lightyear.board.geometry.layout import Piece, placements
from lightyear.board.geometry.outline import outline_of, sides_within
from lightyear.board.model import Board, Circle, Figure, Group, Shape, SlotGroup
from lightyear.ui import theme
from lightyear.ui.painting import fill_loops
from lightyear.ui.projection import Projection
from lightyear.ui.slot_words import draw_slot_words
from lightyear.ui.theme import Color

FELT, WALL, BRASS = (29, 38, 84), (150, 164, 226), (222, 190, 138)
_LARGEST_SPRITE, _SMOOTHING = 90, 4
_span = lru_cache(maxsize=1024)(span_of)


@lru_cache(maxsize=1024)
def _loops(figure: Figure, rotate: float, scale: float) -> list[np.ndarray]:
    """In pixels from the figure's origin."""
    outline = outline_of(figure).placed((0, 0), rotate)
    sides = min(720, 2 * sides_within(outline.largest_radius * scale, 0.15))
    return [np.concatenate([edge.points(sides) for edge in loop]) * (scale, -scale) for loop in outline.loops]


def _paint(
    surface: Surface, loops: Sequence[np.ndarray], fill: Color | None, rim: Color, width: float
) -> None:
    room = surface.get_clip().inflate(40, 40)
    if fill:
        fill_loops(surface, [loop.tolist() for loop in loops], fill)
    for points in (loop.tolist() for loop in loops):
        if width < 1.5:
            pygame.draw.aalines(surface, rim, True, points)
            continue
        for start, end in zip(points, [*points[1:], points[0]], strict=True):
            if room.clipline(start, end):
                pygame.draw.aaline(surface, rim, start, end, round(width))


@lru_cache(maxsize=1024)
def _sprite(
    figure: Figure, rotate: float, scale: float, fill: Color | None, rim: Color, width: float
) -> tuple[Surface, float, float]:
    """A small figure, drawn large and shrunk, and where its corner is from the figure's origin."""
    loops = _loops(figure, rotate, scale)
    corner = np.floor(loops[0].min(axis=0) - width - 1)
    size = np.ceil(loops[0].max(axis=0) + width + 1) - corner
    large = Surface((size * _SMOOTHING).tolist(), pygame.SRCALPHA)
    large.fill((*rim, 0))
    enlarged = [(loop - corner) * _SMOOTHING for loop in loops]
    _paint(large, enlarged, fill, rim, 1)
    for point_list in (loop.tolist() for loop in enlarged):
        pygame.draw.lines(large, rim, True, point_list, round(width * _SMOOTHING))
    return pygame.transform.smoothscale(large, size.tolist()), float(corner[0]), float(corner[1])


@dataclass
class Plan:
    """A surface, and where the board is on it. `unit` is a design unit's pixels."""

    surface: Surface
    projection: Projection
    unit: float

    def draw_shape(self, shape: Shape, looks: Iterable[tuple[Color | None, Color]], width: float) -> None:
        """`looks` are a fill and a rim, which repeat over the copies of a group. `width` is in pixels."""
        figure, places = figure_and_places(shape)
        surface, scale, (left, top) = self.surface, self.projection.scale, self.projection.to_screen(0, 0)
        is_round, is_small = isinstance(figure, Circle), _span(figure) * scale < _LARGEST_SPRITE
        blits, last = [], None
        for ((x, y), turn), look in zip(places, cycle(looks)):
            x, y, turn = left + x * scale, top - y * scale, 0 if is_round else turn
            if not is_small:
                _paint(surface, [np.add(loop, (x, y)) for loop in _loops(figure, turn, scale)], *look, width)
                continue
            if last != (turn, look):
                last, (sprite, across, down) = (turn, look), _sprite(figure, turn, scale, *look, width)
            blits.append((sprite, (x + across + 0.5, y + down + 0.5)))
        surface.fblits(blits)

    def draw_table(self, board: Board) -> None:
        self.draw_shape(board.table, [(FELT, WALL)], 3 * self.unit)
        if board.target:
            self.draw_shape(board.target, [(None, theme.LINE)], 1)

    def draw_lines(self, lines: Iterable[Floats], color: Color, width: float) -> None:
        for line in lines:
            for start, end in pairwise(self.projection.points(line)):
                pygame.draw.aaline(self.surface, color, start, end, round(width * self.unit))

    def draw_groups(self, board: Board, groups: Iterable[Group], *, labels: bool) -> None:
        colors = {outcome.name: theme.rgb(outcome.color) for outcome in board.outcomes}
        for group in groups:
            if not isinstance(group, SlotGroup):
                self.draw_shape(group, [(BRASS, BRASS)], 0.5)
                continue
            own = (colors[name] for name in group.outcome)
            looks = [(theme.mix(each, theme.NIGHT, 0.55), theme.mix(each, theme.WHITE, 0.2)) for each in own]
            self.draw_shape(group, looks, 1.6 * self.unit)
            if labels:
                self._label(board, group)

    def _label(self, board: Board, group: SlotGroup) -> None:
        outcomes, figure = {outcome.name: outcome for outcome in board.outcomes}, group.copy_figure
        for (at, turn), name in zip(placements(group), cycle(group.outcome)):
            spot, radius = label_spot(Piece(0, 0, 0, figure, at, turn, outline_of(figure)))
            if (across := 2 * radius * self.projection.scale) < 14 * self.unit:
                return
            middle = self.projection.to_screen(*spot)
            draw_slot_words(self.surface, board, outcomes[name], middle, across, self.unit)
