"""The night-sky look: colours, typefaces and pictures."""

from functools import cache, lru_cache
from importlib import resources
from itertools import chain
from typing import Any

import pygame
import pygame.freetype

from lightyear.report.fonts import spare_fonts

Color = tuple[int, int, int]

NIGHT = (9, 12, 32)
PANEL = (19, 24, 56)
RAISED = (38, 47, 94)
LINE = (66, 78, 138)
TEXT = (238, 241, 255)
MUTED = (164, 174, 214)
GOLD = (255, 206, 84)
ICE = (122, 208, 255)
MINT = (112, 232, 182)
CORAL = (255, 128, 122)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

# The editor's colours, and those of forms, are quiet so that the board's stand out.
DESK = (13, 15, 27)
SLATE = (24, 27, 45)
BOX = (36, 40, 64)
HOVER = (50, 56, 88)
RULE = (45, 50, 78)
DIM = (118, 127, 165)
BLUE = (72, 150, 255)
CHOSEN = (58, 113, 192)
GUIDE = (255, 96, 170)

# Lato has Latin, Greek and Cyrillic. Other scripts need a spare font, or one of the computer's own.
_FALLBACK_FONTS = (
    "notosanscjkjp",
    "hiraginosans",
    "yugothic",
    "microsoftyahei",
    "malgungothic",
    "nirmalaui",
    "arialunicodems",
    "dejavusans",
)


def asset(name: str) -> str:
    return str(resources.files("lightyear.assets") / name)


def rgb(color: str) -> Color:
    red, green, blue, _ = pygame.Color(color)
    return red, green, blue


def mix(first: Color, second: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


class Font(pygame.Font):
    def render(self, text: str | bytes | None, *arguments: Any, **options: Any) -> pygame.Surface:
        """pygame's own raises for a text that has no width, such as a zero-width space."""
        return super().render(text if text and self.size(text)[0] else "", *arguments, **options)


_font = lru_cache(maxsize=128)(Font)


@lru_cache(maxsize=512)
def _font_path(text: str, bold: bool) -> str:
    own = asset("Lato-Bold.ttf" if bold else "Lato-Regular.ttf")

    @cache
    def lacking(path: str) -> int:
        try:
            # pygame.font would measure its box for a missing letter as if it were the letter.
            pygame.freetype.init()
            return sum(each is None for each in pygame.freetype.Font(path, 12).get_metrics(text))
        except (pygame.error, OSError):
            return len(text)

    if not text or not lacking(own):
        return own
    installed = filter(None, (pygame.font.match_font(name, bold) for name in _FALLBACK_FONTS))
    best = own
    for path in chain(spare_fonts(bold), installed):
        if not lacking(best := min(best, path, key=lacking)):
            break
    return best


def font_path_for(text: str, bold: bool = False) -> str:
    if text.isascii():
        return _font_path("", bold)
    # Latin letters count too, since the spare fonts for some scripts have none.
    letters = {"a" if letter.isascii() else letter for letter in text if letter.isprintable()}
    return _font_path("".join(sorted(letters)), bold)


def font_for(text: str, size: int, bold: bool) -> pygame.Font:
    return _font(font_path_for(text, bold), max(size, 4))


@cache
def picture(name: str) -> pygame.Surface:
    return pygame.image.load(asset(name)).convert_alpha()


@lru_cache(maxsize=1024)
def sprite(name: str, size: int, tint: Color = WHITE, alpha: int = 255) -> pygame.Surface:
    scaled = pygame.transform.smoothscale(picture(f"{name}.png"), (max(size, 1), max(size, 1)))
    scaled.fill((*tint, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return scaled


@lru_cache(maxsize=1)
def sky(width: int, height: int) -> pygame.Surface:
    whole = picture("sky.jpg")
    shown = pygame.Rect(0, 0, width, height).fit(whole.get_rect()).clip(whole.get_rect())
    return pygame.transform.smoothscale(whole.subsurface(shown), (width, height)).convert()


def forget_fonts() -> None:
    """Fonts die with pygame's font module."""
    _font.cache_clear()
