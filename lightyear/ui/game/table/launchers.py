"""The slingshot, the plunger, the ramp and the drop line, and the guide to where a shot starts to go."""

import math
from functools import lru_cache

import numpy as np
import pygame
import shapely
from pygame import Vector2

from lightyear.arrays import Floats
from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.outline import bearing_vector
from lightyear.board.model import Board, RollingBoard, require_rolling
from lightyear.physics.launches import Aim
from lightyear.physics.rolling import downhill_pull
from lightyear.physics.slope import slope_of
from lightyear.ui import theme
from lightyear.ui.game.state.control import Control
from lightyear.ui.game.table.art import BRASS
from lightyear.ui.game.table.marbles import MarbleSprite
from lightyear.ui.game.table.view import View
from lightyear.ui.painting import stroke
from lightyear.ui.theme import Color

_STEEL, _DARK_STEEL = (205, 214, 232), (70, 78, 104)
_DOT_SPACING = 13


@lru_cache(maxsize=2)
def obstacle_tree(board: Board) -> shapely.STRtree:
    return shapely.STRtree([obstacle.outline.polygon(24) for obstacle in lay_out(board).obstacles])


@lru_cache(maxsize=8)
def guide_path(board: RollingBoard, aim: Aim, length: float) -> Floats:
    """The curve of a marble that rolls freely with no wobble, for so far or until it meets something."""
    steepest, turn = slope_of(board.table)
    pull, uphill = downhill_pull(steepest) / board.metres_per_unit, np.array(bearing_vector(-turn))
    longest = min(
        2 * length / aim.speed if aim.speed else math.inf, math.sqrt(2 * length / pull) if pull else 1
    )
    times = np.linspace(0, longest, 120)[:, None]
    start = np.array(board.launcher.point_at(aim.place or 0))
    path = start + np.array(bearing_vector(aim.angle)) * aim.speed * times - uphill * pull / 2 * times**2
    path = path[: 1 + np.searchsorted(np.hypot(*np.diff(path, axis=0).T).cumsum(), length)]
    blocked = ~shapely.contains_xy(lay_out(board).table.polygon(48), *path.T)
    blocked[obstacle_tree(board).query(shapely.points(path), "dwithin", 0.8 * board.marble.radius)[0]] = True
    free: Floats = path[: max(2, blocked.argmax())] if blocked.any() else path
    return free


def draw_guide(view: View, control: Control, aim: Aim, color: Color, clock: float | None) -> None:
    """Dots that flow with the `clock`. With none it is a hint, which stands still and ends in a ring."""
    unit, reach = view.unit, 90 + 130 * control.power_of(aim)
    pixels = view.projection.points(
        guide_path(require_rolling(view.board), aim, reach * unit / view.projection.scale)
    )
    line = shapely.LineString([*pixels, pixels[-1]])
    steps = np.arange(1 + (clock or 0) * 2 % 1, line.length / (_DOT_SPACING * unit)) * _DOT_SPACING * unit
    dots = shapely.get_coordinates(shapely.line_interpolate_point(line, steps)).tolist()
    for dot, along in zip(dots, steps, strict=True):
        pygame.draw.aacircle(view.surface, color, dot, (3.2 - 1.6 * along / line.length) * unit)
    if clock is None:
        for end in (pixels[-1], pixels[0]) if aim.place is not None else (pixels[-1],):
            pygame.draw.aacircle(view.surface, color, end, 12 * unit, max(1, round(2 * unit)))


def draw_launcher(view: View, control: Control, marble: MarbleSprite, *, loaded: bool, twang: float) -> None:
    """`twang` is the time since the last launch, for which a band or a spring still shivers."""
    launcher, unit, surface = control.launcher, view.unit, view.surface
    if launcher.to:
        ends = [view.pixel(launcher.at), view.pixel(launcher.to)]
        pygame.draw.line(surface, _DARK_STEEL, ends[0], ends[1], round(4 * unit))
        pygame.draw.aaline(surface, _STEEL, ends[0], ends[1])
        for end in ends:
            pygame.draw.aacircle(surface, BRASS, end, 4.5 * unit)
    start = launcher.point_at(control.place)
    middle, radius, ahead = view.pixel(start), view.radius(start[1]), view.direction(start, control.angle)
    is_slack = control.grip is not None and not control.is_drawn
    if not loaded:
        stretch = -14 * math.exp(-9 * twang) * math.sin(55 * twang)
    else:
        stretch = 0 if is_slack else 6 + 26 * control.power
    seat = middle
    if control.kind == "slingshot":
        seat = middle - ahead * stretch * unit
        fork = ahead.rotate(90) * (radius + 19 * unit)
        _slingshot(view, middle, seat - ahead * radius * loaded, fork, stretch)
    elif control.kind == "plunger":
        _plunger(view, middle - ahead * radius, ahead, stretch, radius)
    elif control.kind == "chute":
        _chute(view, middle, ahead, radius)
    else:
        _claw(view, middle, radius, is_open=not loaded)
    if loaded:
        marble.draw(view, seat, radius)


def _slingshot(view: View, middle: Vector2, pouch: Vector2, fork: Vector2, stretch: float) -> None:
    unit, color = view.unit, theme.mix(theme.GOLD, theme.CORAL, max(0, stretch) / 32)
    stroke(view.surface, color, [middle + fork, pouch, middle - fork], (5 - stretch / 20) * unit)
    for post in (middle + fork, middle - fork):
        pygame.draw.aacircle(view.surface, theme.NIGHT, post + Vector2(1, 2) * unit, 7.5 * unit)
        pygame.draw.aacircle(view.surface, BRASS, post, 6.5 * unit)
        pygame.draw.aacircle(view.surface, theme.WHITE, post - Vector2(2, 2) * unit, 1.8 * unit)


def _plunger(view: View, rest: Vector2, ahead: Vector2, stretch: float, radius: float) -> None:
    unit, surface, side = view.unit, view.surface, ahead.rotate(90) * radius * 0.85
    head, collar = rest - ahead * (2 + 0.5 * stretch) * unit, rest - ahead * 30 * unit
    knob = rest - ahead * (42 + 0.8 * stretch) * unit
    stroke(surface, _DARK_STEEL, [head, knob], 5 * unit)
    coils = [head.lerp(collar, turn / 9) + side * (-1) ** turn for turn in range(10)]
    stroke(surface, _STEEL, coils, 1.8 * unit)
    for plate in (head, collar):
        stroke(surface, BRASS, [plate + side, plate - side], 4.5 * unit)
    pygame.draw.aacircle(surface, (214, 52, 60), knob, 11 * unit)
    pygame.draw.aacircle(surface, (255, 190, 180), knob - Vector2(3.5, 3.5) * unit, 3 * unit)


def _chute(view: View, middle: Vector2, ahead: Vector2, radius: float) -> None:
    unit, back, front = view.unit, middle - ahead * 16 * view.unit, middle + ahead * 28 * view.unit
    pygame.draw.aacircle(view.surface, BRASS, middle, radius + 11 * unit)
    pygame.draw.aacircle(view.surface, theme.NIGHT, middle, radius + 8 * unit)
    side = ahead.rotate(90) * (radius + 2 * unit)
    pygame.draw.polygon(view.surface, _DARK_STEEL, [front + side, back + side, back - side, front - side])
    stroke(view.surface, _STEEL, [front + side, back + side, back - side, front - side], 3.5 * unit)


def _claw(view: View, middle: Vector2, radius: float, *, is_open: bool) -> None:
    unit, reach = view.unit, radius + (6 if is_open else 2) * view.unit
    spread = 0.7 if is_open else 1
    jaws = [middle + Vector2(0, -reach).rotate(angle * spread) for angle in range(-120, 121, 30)]
    stroke(view.surface, BRASS, jaws, 3.5 * unit)
    pygame.draw.aacircle(view.surface, theme.CORAL, middle - (0, reach + 4 * unit), 5.5 * unit)
