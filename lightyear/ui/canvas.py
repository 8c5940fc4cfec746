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

Style = Literal["raised", "plain", "boxed", "main", "icon", "tool"]
"""The game and dialogs have `raised` buttons, which show their keys. The rest are the editor's flat ones.

An `icon` shows its command's icon, and a `tool` its label too.
"""
_FILLS = {"raised": theme.RAISED, "boxed": theme.BOX, "main": theme.BOX}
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


def flip(owner: object, flag: str) -> Action:
    """The action that turns an attribute of `owner` on or off."""
    return lambda: setattr(owner, flag, not getattr(owner, flag))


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
    """One frame. It notes where its buttons and its text went, and the tooltip under the pointer."""

    def __init__(self, surface: Surface, pointer: Point = (-1, -1), zoom: float = 1) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = zoom * min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
        self.area = FRect(0, 0, width / self.scale, height / self.scale)
        self.buttons: dict[str, tuple[pygame.Rect, Action]] = {}
        self.texts: list[tuple[str, pygame.Rect]] = []
        self.tooltip: tuple[str, FRect] | None = None
        self.pointer = pointer
        # An open menu covers all else, which then ignores the pointer.
        self.is_covered = False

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

    def hover(self, rect: FRect, tip: str = "") -> bool:
        """Whether the pointer is on a place. If it is, `tip` becomes the frame's tooltip."""
        is_on = not self.is_covered and self.place(rect).collidepoint(self.pointer)
        if is_on and tip:
            self.tooltip = tip, rect
        return is_on

    def hotspot(self, name: str, rect: FRect, action: Action | None, tip: str = "") -> bool:
        """Make a place clickable. Returns whether a click now would run `action`."""
        if action:
            self.buttons[name] = self.place(rect), action
        return self.hover(rect, tip) and action is not None

    def button(self, rect: FRect, command: Command, size: float = 15, style: Style = "raised") -> None:
        label, action, keys, tip, is_on, icon_name, own_style = command
        style = own_style or style
        is_raised, is_lit = style == "raised", action and (style == "main" or (style == "raised" and is_on))
        heading = f"{label} ({keys})" if keys and not is_raised else label * (style == "icon")
        fill = theme.GOLD if is_lit else theme.CHOSEN if is_on else _FILLS.get(style)
        ink = theme.NIGHT if is_lit else theme.TEXT if action else theme.mix(theme.DIM, theme.SLATE, 0.3)
        if self.hotspot(label, rect, action, f"{heading}\n{tip}".strip()):
            fill = theme.mix(fill, theme.WHITE, 0.14) if fill else theme.BOX
        if fill:
            self.panel(rect, fill, radius=9 if is_raised else 6)
        if style == "icon":
            self.icon(icon_name, *rect.center, 19, ink)
        elif style == "tool":
            self.icon(icon_name, rect.centerx, rect.top + 19, 22, ink)
            self.text(label, rect.centerx, rect.bottom - 11, 11, ink if is_on else theme.MUTED, "center")
        else:
            room = rect.inflate(-16 if is_raised else -10, 0)
            if is_raised and keys and fill:
                small = min(size * 0.8, 14)
                width = lettering(keys, self.pixels(small), ink, True).width / self.scale + 10
                cap = FRect(0, 0, width, small + 8).move_to(midright=(rect.right - 7, rect.centery))
                self.panel(cap, theme.mix(fill, theme.NIGHT, 0.2 if is_on else 0.55), radius=5)
                self.text(keys, *cap.center, small, theme.mix(ink, fill, 0.25), "center", bold=True)
                room.width -= cap.width + 2
            is_bold = style in ("raised", "main")
            self.text(label, *room.center, size, ink, "center", bold=is_bold, width=room.width)

    def button_strip(
        self, rect: FRect, *commands: Command, size: float = 14, style: Style = "boxed", gap: float = 4
    ) -> None:
        """Side by side, sharing the width."""
        step = (rect.width + gap) / len(commands)
        for index, command in enumerate(commands):
            self.button(rect.move_to(left=rect.left + index * step, width=step - gap), command, size, style)

    def dialog(self, width: float, height: float, title: str, over: FRect | None = None) -> FRect:
        """A panel in front, which dims the rest and takes all clicks. Returns its room for text."""
        self.buttons.clear()
        self.texts.clear()
        self.tooltip = None
        self.surface.fill((110, 112, 135), special_flags=pygame.BLEND_RGB_MULT)
        rect = FRect(0, 0, width, height).move_to(center=(over or self.area).center).clamp(self.area)
        self.panel(rect, border=theme.LINE, radius=18)
        self.text(title, rect.centerx, rect.top + 44, 28, theme.GOLD, "center", bold=True, width=width - 48)
        return FRect(rect.left + 28, rect.top + 80, width - 56, height - 106)

    def button_row(self, room: FRect, *commands: Command) -> None:
        """Along the bottom of `room`, in the middle."""
        width = min(room.width, (_WIDEST_ANSWER + 10) * len(commands) - 10)
        row = FRect(0, 0, width, 44).move_to(midbottom=room.midbottom)
        self.button_strip(row, *commands, size=17, style="raised", gap=10)

    def click(self, position: Point) -> bool:
        """Run the button at a pixel, if there is one."""
        for rect, action in self.buttons.values():
            if rect.collidepoint(position):
                action()
                return True
        return False
