"""The rulers along the top and the left of the board, and the grid that follows their marks."""

import math
from collections.abc import Iterator

import pygame
from pygame import Rect

from lightyear.board.changing.measuring import round_step
from lightyear.ui import theme
from lightyear.ui.canvas import lettering
from lightyear.ui.editor.stage.plan import Plan

RULER = 20


def _ticks(plan: Plan, axis: int) -> Iterator[tuple[int, float | None]]:
    """Each mark's pixel, and its value if it is a main one."""
    projection, corners = plan.projection, ((0, 0), plan.surface.get_size())
    main = round_step(110 * plan.unit / projection.scale)
    parts = 4 if f"{main:e}"[0] == "2" else 5
    low, high = sorted(projection.to_table(*corner)[axis] for corner in corners)
    for index in range(math.ceil(low / main * parts), math.floor(high / main * parts) + 1):
        value = index * main / parts
        yield round(projection.to_screen(value, value)[axis]), None if index % parts else value


def draw_grid(plan: Plan) -> None:
    surface, (width, height) = plan.surface, plan.surface.get_size()
    for axis in (0, 1):
        for pixel, value in _ticks(plan, axis):
            light = (4, 5, 7) if value is None else (11, 13, 18)
            surface.fill(light, (0, pixel, width, 1) if axis else (pixel, 0, 1, height), pygame.BLEND_RGB_ADD)


def draw_rulers(plan: Plan, units: str) -> None:
    surface, unit = plan.surface, plan.unit
    side, (width, height) = round(RULER * unit), surface.get_size()
    for axis in (0, 1):
        surface.fill(theme.SLATE, (0, 0, side, height) if axis else (0, 0, width, side))
        for pixel, value in _ticks(plan, axis):
            length = round((3 if value is None else 6) * unit)
            mark = (side - length, pixel, length, 1) if axis else (pixel, side - length, 1, length)
            surface.fill(theme.DIM, mark)
            if value is not None and pixel > side + 12 * unit:
                text = lettering(f"{value:.6g}", round(10 * unit), theme.MUTED)
                text = pygame.transform.rotate(text, 90 * axis)
                surface.blit(text, text.get_rect(center=(7 * unit, pixel) if axis else (pixel, 7 * unit)))
    corner, text = Rect(0, 0, side, side), lettering(units, round(10 * unit), theme.TEXT, True)
    surface.fill(theme.SLATE, corner)
    surface.blit(text, text.get_rect(center=corner.center))
