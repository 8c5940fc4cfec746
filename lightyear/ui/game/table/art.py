"""The board as an object: a wooden case, a painted surface, deep holes and standing pegs."""

import zlib
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface, Vector2

from lightyear.board.geometry.label_spots import label_spot
from lightyear.board.geometry.layout import Piece, lay_out
from lightyear.board.geometry.outline import Outline
from lightyear.board.model import Board, Circle, can_roll
from lightyear.payout.rules import outcomes_by_slot
from lightyear.physics.course.tables import GUTTER_RADII
from lightyear.ui import theme
from lightyear.ui.game.outcomes import outcome_colors
from lightyear.ui.game.table.view import screen_loops
from lightyear.ui.painting import fill_loops, fill_shape, shape_of
from lightyear.ui.projection import Projection
from lightyear.ui.slot_words import draw_slot_words
from lightyear.ui.theme import BLACK, Color

CASE_WIDTH, PEG_HEIGHT, SMALLEST_PEG = 17, 4, 3.0
"""In design units. A true nail would be a speck."""

BRASS, _DARK_BRASS, _SHINE = (232, 190, 104), (118, 82, 38), (255, 244, 205)
_WOOD, _DARK_WOOD, _LIGHT_WOOD = (122, 68, 40), (48, 24, 18), (178, 112, 62)
_SKIES = (
    ((10, 14, 58), (36, 56, 150), (96, 150, 235)),
    ((26, 8, 54), (92, 34, 138), (214, 112, 200)),
    ((4, 28, 46), (10, 92, 116), (84, 200, 190)),
    ((36, 8, 38), (120, 30, 80), (240, 130, 110)),
)
_BULB_SPACING = 42
_ZOOM = 2
_MOST_DETAILED = 400
"""With more slots or obstacles than this, they are drawn plain."""


def slant_of(board: Board) -> float:
    """Far more than the true tilt, or a gentle slope would not show."""
    return min(0.3, 0.14 + board.table.tilt / 120) if can_roll(board) and board.table.tilt else 0.0


def draw_table(target: Surface, room: Rect, board: Board, projection: Projection, unit: float) -> None:
    """pygame's polygons have hard edges, so they are drawn large and shrunk."""
    large = Surface((room.width * _ZOOM, room.height * _ZOOM), pygame.SRCALPHA)
    pixel = (projection.pixel[0] - room.left) * _ZOOM, (projection.pixel[1] - room.top) * _ZOOM
    enlarged = replace(projection, pixel=pixel, scale=projection.scale * _ZOOM)
    _Artist(large, enlarged, unit * _ZOOM).paint(board)
    target.blit(pygame.transform.smoothscale(large, room.size), room)
    outcomes = outcomes_by_slot(board)
    for slot in lay_out(board).slots:
        (x, y), radius = label_spot(slot)
        middle, across = projection.to_screen(x, y), 2 * radius * projection.scale_at(y)
        if across >= 9 * unit:
            draw_slot_words(target, board, outcomes[slot.number], middle, across, unit)


def bulbs_of(board: Board, projection: Projection, unit: float) -> list[Vector2]:
    """The pixels of the lamps round the case."""
    border = screen_loops(lay_out(board).table, projection)[:1]
    rim = shape_of(border).buffer(0.58 * CASE_WIDTH * unit).boundary
    count = 2 * max(2, round(rim.length / (2 * _BULB_SPACING * unit)))
    points = shapely.line_interpolate_point(rim, np.arange(count) / count, normalized=True)
    return [Vector2(x, y) for x, y in shapely.get_coordinates(points)]


@lru_cache(maxsize=len(_SKIES))
def _playfield(sky: int) -> Surface:
    grey = pygame.surfarray.array_red(theme.picture("playfield.jpg"))
    stops = np.array([*_SKIES[sky], theme.WHITE])
    shades = np.column_stack([np.interp(range(256), (0, 85, 170, 255), channel) for channel in stops.T])
    return pygame.surfarray.make_surface(shades.astype(np.uint8)[grey]).convert_alpha()


class _Artist:
    def __init__(self, surface: Surface, projection: Projection, unit: float) -> None:
        self._surface, self._projection, self._unit = surface, projection, unit
        self._fill = partial(fill_shape, surface)

    def paint(self, board: Board) -> None:
        layout, unit = lay_out(board), self._unit
        table = self._shape(layout.table)
        if table.is_empty:
            return
        self._case(table, bulbs_of(board, self._projection, unit))
        floor = table.intersection(self._moved(table, 0, 9 if self._projection.recession else 3))
        self._surface_art(floor, zlib.crc32(board.name.encode(errors="replace")) % len(_SKIES))
        if board.target:
            target = self._shape(layout.target).intersection(floor)
            self._wash([target], theme.NIGHT, 135)
            self._wash([target.boundary.buffer(unit).intersection(floor)], BRASS, 170)
        if board.table.tilt and board.marble:
            top = layout.table.bounds[1] + GUTTER_RADII * board.marble.radius
            left, _, right, bottom = table.bounds
            line = min(self._projection.to_screen(0, top)[1], bottom - 3 * unit)
            self._fill(table.intersection(shapely.box(left, line, right, bottom)), (4, 5, 14))
        self._wash([table.difference(self._moved(table, 9, 18))], BLACK, 150, blur=7)
        colors = outcome_colors(board)
        slots = [(slot, colors[name]) for slot, name in zip(layout.slots, board.slot_outcomes, strict=True)]
        for slot, color in slots:
            if len(slots) > _MOST_DETAILED:
                fill_loops(self._surface, screen_loops(slot.outline, self._projection), color)
            elif can_roll(board):
                self._hole(self._shape(slot.outline), color)
            else:  # a dart's target is painted on, and has no holes
                self._fill(shape := self._shape(slot.outline), _SHINE)
                self._fill(shape.buffer(-unit, join_style="mitre"), theme.mix(color, theme.NIGHT, 0.15))
        if len(layout.obstacles) > _MOST_DETAILED:
            for obstacle in layout.obstacles:
                fill_loops(self._surface, screen_loops(obstacle.outline, self._projection), BRASS)
        else:
            self._obstacles(layout.obstacles, table)
        if board.table.lid:
            self._lid(table)

    def _wash(self, shapes: list[shapely.Geometry], color: Color, alpha: int, blur: float = 0) -> None:
        """A see-through coat. One that is blurred is drawn small and stretched."""
        size, shrink = self._surface.get_size(), max(1.0, blur * self._unit / 2)
        coat = Surface((round(size[0] / shrink), round(size[1] / shrink)), pygame.SRCALPHA)
        coat.fill((*color, 0))
        for shape in shapes:
            fill_shape(coat, shapely.transform(shape, lambda points: points / shrink), color)
        if blur:
            coat = pygame.transform.smoothscale(pygame.transform.box_blur(coat, 1), size)
        coat.set_alpha(alpha)
        self._surface.blit(coat, (0, 0))

    def _case(self, table: shapely.Geometry, bulbs: list[Vector2]) -> None:
        unit = self._unit
        case = table.buffer(CASE_WIDTH * unit)
        for depth in range(10 if self._projection.recession else 4, 0, -2):
            self._fill(self._moved(case, 0, depth), theme.mix(_WOOD, _DARK_WOOD, 0.5 + depth / 20))
        self._fill(case, _LIGHT_WOOD)
        for step, grain in enumerate((0.0, 0.12, 0.04, 0.2, 0.1, 0.3, 0.42)):
            ring = table.buffer((CASE_WIDTH - 1.5 - 1.8 * step) * unit)
            self._fill(ring, theme.mix(_WOOD, _DARK_WOOD, grain))
        self._fill(table.buffer(3 * unit), BRASS)
        self._fill(table.buffer(unit), _DARK_BRASS)
        self._fill(table, _DARK_WOOD)
        for bulb in bulbs:
            pygame.draw.circle(self._surface, _DARK_WOOD, bulb, 4 * unit)
            pygame.draw.circle(self._surface, (214, 170, 104), bulb, 2.7 * unit)

    def _surface_art(self, floor: shapely.Geometry, sky: int) -> None:
        if floor.is_empty:
            return
        left, top, right, bottom = floor.bounds
        box, whole = Rect(left, top, right - left + 2, bottom - top + 2), _playfield(sky)
        shown = box.fit(whole.get_rect()).inflate(2, 2).clip(whole.get_rect())
        cut = Surface(self._surface.get_size(), pygame.SRCALPHA)
        fill_shape(cut, floor, theme.WHITE)
        picture = pygame.transform.smoothscale(whole.subsurface(shown), box.size)
        cut.blit(picture, box, special_flags=pygame.BLEND_RGB_MULT)
        self._surface.blit(cut, (0, 0))

    def _hole(self, shape: shapely.Geometry, color: Color) -> None:
        """A bevelled rim, the far wall fading into the depth, and a floor with some of the rim's light."""
        unit = self._unit
        self._fill(shape, theme.mix(color, theme.WHITE, 0.5))
        self._fill(shape.intersection(self._moved(shape, 0.6, 1.2)), color)
        inside = shape.buffer(-2.6 * unit, join_style="mitre")
        if inside.is_empty:
            return
        depth = min(13, 0.36 * (inside.bounds[3] - inside.bounds[1]) / unit)
        for step in range(7):
            wall = inside.intersection(self._moved(inside, 0, depth * step / 7))
            self._fill(wall, theme.mix(color, BLACK, 0.42 + 0.075 * step))
        floor = inside.intersection(self._moved(inside, 0, depth))
        for step in range(8):
            lit = floor.intersection(self._moved(floor, 0.15 * depth * step / 2, depth * step / 5))
            self._fill(lit, theme.mix(color, BLACK, 0.84 - 0.04 * step))

    def _obstacles(self, obstacles: tuple[Piece, ...], table: shapely.Geometry) -> None:
        if not obstacles:
            return
        unit, shapes = self._unit, []
        for obstacle in obstacles:
            shape = self._shape(obstacle.outline)
            if isinstance(obstacle.figure, Circle) and shape.area < 3 * (SMALLEST_PEG * unit) ** 2:
                shape = shapely.Point(self._projection.to_screen(*obstacle.at)).buffer(SMALLEST_PEG * unit)
            shapes.append(shape.intersection(table))
        shadows = [self._moved(shape, away, away) for shape in shapes for away in (2, 5)]
        self._wash(list(shapely.intersection(shadows, table)), BLACK, 170, blur=2)
        for step in range(PEG_HEIGHT):
            for shape in shapes:
                side = theme.mix(_DARK_WOOD, _DARK_BRASS, 0.4 + step / 5)
                self._fill(self._moved(shape, 0, 1 - step), side)
        for shape in shapes:
            top = self._moved(shape, 0, 1 - PEG_HEIGHT)
            self._fill(top, _SHINE)
            self._fill(top.intersection(self._moved(top, 0.9, 1.1)), BRASS)
            self._fill(top.difference(self._moved(top, -0.9, -1.1)), theme.mix(BRASS, _DARK_BRASS, 0.45))

    def _lid(self, table: shapely.Geometry) -> None:
        """Streaks of light, as on a sheet of glass."""
        (left, top, right, bottom), streaks = table.bounds, []
        for start, end in ((0.22, 0.34), (0.37, 0.4), (0.95, 1.01)):
            shares = (left, start), (right, start - 0.3), (right, end - 0.3), (left, end)
            streaks.append(shapely.Polygon([(x, top + (bottom - top) * share) for x, share in shares]))
        self._wash([table.intersection(streak) for streak in streaks], theme.WHITE, 22)

    def _shape(self, outline: Outline) -> shapely.Geometry:
        return shape_of(screen_loops(outline, self._projection))

    def _moved(self, shape: shapely.Geometry, right: float, down: float) -> shapely.Geometry:
        shift = np.array([right, down]) * self._unit
        return shapely.transform(shape, lambda points: points + shift)
