"""Drawing text, panels and buttons in design units, which grow with the window."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Surface

from lightyear.board.model import Point
from lightyear.files.text import printable
from lightyear.ui import theme
from lightyear.ui.icons import icon
from lightyear.ui.theme import Color

DESIGN_SIZE = 1280, 800
"""A window is always at least this many design units wide and high, unless its screen zooms in."""

Align = Literal["left", "center", "right"]
Action = Callable[[], object]

Style = Literal["plain", "boxed", "main", "icon", "tool"]
"""The looks of a flat button. An `icon` shows its command's icon, and a `tool` its label too."""
_SMOOTHING, _WIDEST_ANSWER = 3, 220


class Command(NamedTuple):
    """What a button, a row of a menu or a key does. With no action it is greyed out."""

    label: str
    action: Action | None
    keys: str = ""
    tip: str = ""
    is_on: bool = False
    icon: str = ""
    # In place of the look of the buttons beside it.
    style: Style | None = None


@lru_cache(maxsize=2048)
def lettering(text: str, size: int, color: Color, bold: bool = False, width: int = 0) -> Surface:
    """One line. To fit `width` it shrinks by up to a quarter, and then loses its end."""
    text = printable(text[:300])
    font = theme.font_for(text, size, bold)
    if width and (natural := font.size(text)[0]) > width:
        font = theme.font_for(text, max(int(size * width / natural), round(size * 0.75)), bold)
        while font.size(text)[0] > width and len(text) > 1:
            text = text[:-2] + "…"
    return font.render(text, True, color)


@lru_cache(maxsize=256)
def wrap(text: str, size: int, width: int) -> tuple[str, ...]:
    font = theme.font_for(printable(text), size, False)
    lines: list[str] = []
    for word in printable(text).split():
        if lines and font.size(f"{lines[-1]} {word}")[0] <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)


@lru_cache(maxsize=128)
def _rounded(width: int, height: int, radius: int, fill: Color, border: Color | None, alpha: int) -> Surface:
    """Drawn large and shrunk, for smooth corners; only the corners, since panels are large."""
    radius = max(1, min(radius, width // 2, height // 2))
    edge = max(1, radius // 8)
    outer = (*border, 255) if border else (*fill, alpha)
    disc = Surface((2 * radius * _SMOOTHING,) * 2, pygame.SRCALPHA)
    disc.fill((*outer[:3], 0))
    pygame.draw.circle(disc, outer, disc.get_rect().center, radius * _SMOOTHING)
    pygame.draw.circle(disc, (*fill, alpha), disc.get_rect().center, (radius - edge) * _SMOOTHING)
    disc = pygame.transform.smoothscale(disc, (2 * radius, 2 * radius))
    panel = Surface((width, height), pygame.SRCALPHA)
    panel.fill(outer)
    panel.fill((*fill, alpha), panel.get_rect().inflate(-2 * edge, -2 * edge))
    for right in (0, 1):
        for low in (0, 1):
            corner = pygame.Rect(right * (width - radius), low * (height - radius), radius, radius)
            panel.fill((0, 0, 0, 0), corner)
            panel.blit(disc, corner, (right * radius, low * radius, radius, radius), pygame.BLEND_RGBA_ADD)
    return panel


class Canvas:
    """One frame. It notes where its buttons and its text went."""

    def __init__(self, surface: Surface, pointer: Point = (-1, -1), zoom: float = 1) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = zoom * min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
        self.area = FRect(0, 0, width / self.scale, height / self.scale)
        self.buttons: dict[str, tuple[pygame.Rect, Action]] = {}
        self.texts: list[tuple[str, pygame.Rect]] = []
        self._pointer = pointer

    def pixels(self, length: float) -> int:
        return round(length * self.scale)

    def place(self, rect: FRect) -> pygame.Rect:
        return pygame.Rect(*map(self.pixels, rect))

    def panel(
        self,
        rect: FRect,
        fill: Color = theme.PANEL,
        border: Color | None = None,
        alpha: int = 255,
        radius: float = 14,
    ) -> None:
        where = self.place(rect)
        if where.width > 1 and where.height > 1:
            self.surface.blit(_rounded(*where.size, self.pixels(radius), fill, border, alpha), where)

    def bar(self, rect: FRect, color: Color) -> None:
        self.surface.fill(color, self.place(rect))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 16,
        color: Color = theme.TEXT,
        align: Align = "left",
        *,
        bold: bool = False,
        width: float = 0,
    ) -> float:
        """One line whose middle is at height `y`. Returns its width."""
        image = lettering(text, self.pixels(size), color, bold, self.pixels(width))
        anchor = "center" if align == "center" else f"mid{align}"
        where = image.get_rect(**{anchor: (self.pixels(x), self.pixels(y))})
        self.surface.blit(image, where)
        self.texts.append((text, where))
        return where.width / self.scale

    def heading(self, text: str, x: float, y: float) -> None:
        # Between small capitals, kerning all but closes a single space.
        self.text(text.upper().replace(" ", "  "), x, y, 13, theme.MUTED, bold=True)

    def paragraphs(
        self,
        texts: list[str],
        rect: FRect,
        size: float = 16,
        color: Color = theme.TEXT,
        align: Align = "left",
    ) -> float:
        """Wrapped text, smaller if it must be, and cut with a note if that is not enough. Returns its end."""
        for shrunk in (size, size * 0.9, size * 0.8):
            lines = [
                line for text in texts for line in wrap(text, self.pixels(shrunk), self.pixels(rect.width))
            ]
            room = max(1, int(rect.height / (1.4 * shrunk)))
            if len(lines) <= room:
                break
        else:
            lines = [*lines[: room - 1], "… and more" if room > 1 else lines[0] + " …"]
        x = {"left": rect.left, "center": rect.centerx, "right": rect.right}[align]
        for row, line in enumerate(lines):
            self.text(line, x, rect.top + (row + 0.5) * 1.4 * shrunk, shrunk, color, align, width=rect.width)
        return rect.top + len(lines) * 1.4 * shrunk

    def picture(self, image: Surface, x: float, y: float) -> None:
        self.surface.blit(image, image.get_rect(center=(self.pixels(x), self.pixels(y))))

    def icon(self, name: str, x: float, y: float, size: float, color: Color) -> None:
        self.picture(icon(name, self.pixels(size), color), x, y)

    def dot(self, x: float, y: float, radius: float, color: Color) -> None:
        pygame.draw.aacircle(self.surface, color, (x * self.scale, y * self.scale), radius * self.scale)

    def hotspot(self, name: str, rect: FRect, action: Action) -> bool:
        """Make a place clickable. Returns whether the pointer is on it."""
        self.buttons[name] = self.place(rect), action
        return self.place(rect).collidepoint(self._pointer)

    def button(self, rect: FRect, command: Command, size: float = 15) -> None:
        """A raised button, with its key beside its label."""
        label, action, is_on = command.label, command.action, command.is_on
        hovered = action is not None and self.hotspot(label, rect, action)
        fill = theme.GOLD if is_on else theme.RAISED if action else theme.PANEL
        self.panel(rect, theme.mix(fill, theme.WHITE, 0.16) if hovered else fill, radius=9)
        ink = theme.NIGHT if is_on else theme.TEXT if action else theme.LINE
        room = rect.width - 16
        if command.keys:
            small = min(size * 0.8, 14)
            width = lettering(command.keys, self.pixels(small), ink, True).width / self.scale + 10
            cap = FRect(0, 0, width, small + 8).move_to(midright=(rect.right - 7, rect.centery))
            self.panel(cap, theme.mix(fill, theme.NIGHT, 0.2 if is_on else 0.55), radius=5)
            self.text(command.keys, *cap.center, small, theme.mix(ink, fill, 0.25), "center", bold=True)
            room -= cap.width + 2
        self.text(label, rect.left + 8 + room / 2, rect.centery, size, ink, "center", bold=True, width=room)

    def dialog(self, width: float, height: float, title: str, over: FRect | None = None) -> FRect:
        """A panel in front, which dims the rest and takes all clicks. Returns its room for text."""
        self.buttons.clear()
        self.texts.clear()
        self.surface.blit(_veil(*self.surface.get_size()), (0, 0))
        rect = FRect(0, 0, width, height).move_to(center=(over or self.area).center).clamp(self.area)
        self.panel(rect, border=theme.LINE, radius=18)
        self.text(title, rect.centerx, rect.top + 44, 28, theme.GOLD, "center", bold=True, width=width - 48)
        return FRect(rect.left + 28, rect.top + 80, width - 56, height - 106)

    def button_row(self, room: FRect, *commands: Command) -> None:
        """Along the bottom of `room`, in the middle."""
        step = min((room.width + 10) / len(commands), _WIDEST_ANSWER + 10)
        left = room.centerx + 5 - step * len(commands) / 2
        for index, command in enumerate(commands):
            self.button(FRect(left + index * step, room.bottom - 44, step - 10, 44), command, 17)

    def click(self, position: Point) -> bool:
        """Run the button at a pixel, if there is one."""
        for rect, action in self.buttons.values():
            if rect.collidepoint(position):
                action()
                return True
        return False


@lru_cache(maxsize=1)
def _veil(width: int, height: int) -> Surface:
    veil = Surface((width, height))
    veil.fill(theme.NIGHT)
    veil.set_alpha(150)
    return veil
