"""What floats over everything else: one menu, and one tooltip."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from lightyear.board.model import Point
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command, lettering, wrap
from lightyear.ui.widgets import look

_ROW, _GAP, _MOST_ROWS = 27, 9, 24
_TIP_SECONDS, _TIP_WIDTH = 0.5, 280


class Popups:
    def __init__(self) -> None:
        self.pointer: Point = (-1, -1)
        # A None is a line between two groups.
        self._menu: Sequence[Command | None] = ()
        self._anchor, self._first = FRect(), 0
        self._rows: list[tuple[pygame.Rect, Command]] = []
        self._tip: tuple[str, FRect] | None = None
        self._still_for = 0.0

    @property
    def is_open(self) -> bool:
        return bool(self._menu)

    def open(self, under: FRect, menu: Sequence[Command | None]) -> None:
        self._menu, self._anchor, self._first, self._rows = menu, under, 0, []

    def tip(self, canvas: Canvas, rect: FRect, text: str) -> bool:
        """Offer words for a place in this frame. Returns whether the pointer is on it."""
        is_on = not self._menu and bool(canvas.place(rect).collidepoint(self.pointer))
        if is_on and text:
            self._tip = text, rect
        return is_on

    def forget_tip(self) -> None:
        self._tip = None

    def advance(self, seconds: float) -> None:
        self._still_for += seconds

    def take(self, event: pygame.Event) -> bool:
        """An open menu takes every click and key."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer, self._still_for = event.pos, 0.0 if event.type == pygame.MOUSEMOTION else -60.0
        if not self._menu:
            return False
        if event.type == pygame.MOUSEWHEEL:
            self._first = max(0, min(self._first - 3 * event.y, len(self._menu) - _MOST_ROWS))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._menu = ()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            chosen = next((command for rect, command in self._rows if rect.collidepoint(event.pos)), None)
            if chosen is None or chosen.action:
                self._menu = ()
            if chosen and chosen.action:
                chosen.action()
        return event.type in (pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION)

    def draw(self, canvas: Canvas) -> None:
        """Last in a frame."""
        if self._menu:
            self._draw_menu(canvas)
        elif self._tip and self._still_for >= _TIP_SECONDS:
            self._draw_tip(canvas, *self._tip)
        self._tip = None

    def _draw_menu(self, canvas: Canvas) -> None:
        shown = self._menu[self._first :][:_MOST_ROWS]
        texts = [f"{each.label}      {each.keys}" for each in shown if each]
        widest = max(lettering(text, 14, theme.TEXT).width for text in texts)
        height = sum(_ROW if each else _GAP for each in shown) + 8
        size = max(self._anchor.width, min(widest + 24, 360)), height
        rect = FRect((self._anchor.left, self._anchor.bottom + 2), size).clamp(canvas.area.inflate(-8, -8))
        canvas.panel(rect, look.DESK, look.HOVER, radius=8)
        top, self._rows = rect.top + 4, []
        for command in shown:
            row = FRect(rect.left + 4, top, rect.width - 8, _ROW if command else _GAP)
            top = row.bottom
            if command is None:
                canvas.bar(FRect(row.left, row.centery, row.width, 1), look.RULE)
                continue
            self._rows.append((canvas.place(row), command))
            if command.action and (canvas.hotspot(command.label, row, command.action) or command.is_on):
                is_hovered = canvas.place(row).collidepoint(self.pointer)
                canvas.panel(row, look.CHOSEN if is_hovered else look.BOX, radius=5)
            ink = theme.TEXT if command.action else look.DIM
            canvas.text(command.label, row.left + 8, row.centery, 14, ink, width=row.width - 16)
            canvas.text(command.keys, row.right - 8, row.centery, 12, theme.mix(ink, look.DESK, 0.3), "right")
        if len(shown) < len(self._menu):
            share = rect.height / len(self._menu)
            canvas.bar(FRect(rect.right - 4, rect.top + self._first * share, 2, len(shown) * share), look.DIM)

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
            canvas.text(line, rect.left + 10, rect.top + 15 + 18 * row, 13, look.DESK)
