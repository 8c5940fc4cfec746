"""What floats over everything else: one menu, and one tooltip."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command, lettering, wrap

_ROW, _GAP, _MOST_ROWS = 27, 9, 24
_TIP_SECONDS, _TIP_WIDTH = 0.5, 280


class Popups:
    def __init__(self) -> None:
        # A None is a line between two groups.
        self._menu: Sequence[Command | None] = ()
        self._anchor, self._first = FRect(), 0
        self._rows: list[tuple[pygame.Rect, Command]] = []
        self._still_for = 0.0

    @property
    def is_open(self) -> bool:
        return bool(self._menu)

    def open(self, under: FRect, menu: Sequence[Command | None]) -> None:
        self._menu, self._anchor, self._first, self._rows = menu, under, 0, []

    def advance(self, seconds: float) -> None:
        self._still_for += seconds

    def take(self, event: pygame.Event) -> bool:
        """An open menu takes every click and key."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._still_for = 0.0 if event.type == pygame.MOUSEMOTION else -60.0
        if not self._menu:
            return False
        if event.type == pygame.MOUSEWHEEL:
            self._first = max(0, min(self._first - 3 * event.y, len(self._menu) - _MOST_ROWS))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._menu = ()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            chosen = next((command for rect, command in self._rows if rect.collidepoint(event.pos)), None)
            if chosen is None:
                self._menu = ()
            elif chosen.action:
                self._menu = ()
                chosen.action()
        return event.type in (pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION)

    def draw(self, canvas: Canvas) -> None:
        """Last in a frame."""
        canvas.is_covered = False
        if self._menu:
            self._draw_menu(canvas)
        elif canvas.tooltip and self._still_for >= _TIP_SECONDS:
            self._draw_tip(canvas, *canvas.tooltip)

    def _draw_menu(self, canvas: Canvas) -> None:
        shown = self._menu[self._first :][:_MOST_ROWS]
        texts = [f"{each.label}      {each.keys}" for each in shown if each]
        widest = max(lettering(text, 14, theme.TEXT).width for text in texts)
        height = sum(_ROW if each else _GAP for each in shown) + 8
        size = max(self._anchor.width, min(widest + 24, 360)), height
        rect = FRect((self._anchor.left, self._anchor.bottom + 2), size).clamp(canvas.area.inflate(-8, -8))
        canvas.panel(rect, theme.DESK, theme.HOVER, radius=8)
        top, self._rows = rect.top + 4, []
        for command in shown:
            row = FRect(rect.left + 4, top, rect.width - 8, _ROW if command else _GAP)
            top = row.bottom
            if command is None:
                canvas.bar(FRect(row.left, row.centery, row.width, 1), theme.RULE)
                continue
            self._rows.append((canvas.place(row), command))
            if (is_hovered := canvas.hotspot(command.label, row, command.action)) or command.is_on:
                canvas.panel(row, theme.CHOSEN if is_hovered else theme.BOX, radius=5)
            ink = theme.TEXT if command.action else theme.DIM
            canvas.text(command.label, row.left + 8, row.centery, 14, ink, width=row.width - 16)
            fainter = theme.mix(ink, theme.DESK, 0.3)
            canvas.text(command.keys, row.right - 8, row.centery, 12, fainter, "right")
        if len(shown) < len(self._menu):
            share = rect.height / len(self._menu)
            thumb = FRect(rect.right - 4, rect.top + self._first * share, 2, len(shown) * share)
            canvas.bar(thumb, theme.DIM)

    def _draw_tip(self, canvas: Canvas, text: str, about: FRect) -> None:
        size, widest = canvas.pixels(13), canvas.pixels(_TIP_WIDTH)
        lines = [line for part in text.split("\n") for line in wrap(part, size, widest)]
        width = max(lettering(line, size, theme.TEXT).width for line in lines) / canvas.scale
        rect = FRect(0, 0, width + 20, 18 * len(lines) + 12).move_to(midtop=(about.centerx, about.bottom + 6))
        if rect.bottom > canvas.area.bottom:
            rect.bottom = about.top - 6
        rect.clamp_ip(canvas.area.inflate(-8, -8))
        canvas.panel(rect, theme.TEXT, radius=6)
        for row, line in enumerate(lines):
            canvas.text(line, rect.left + 10, rect.top + 15 + 18 * row, 13, theme.DESK)
