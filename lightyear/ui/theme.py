"""The night-sky look: colours, typefaces and pictures."""

from functools import cache, lru_cache
from importlib import resources

import pygame
import pygame.freetype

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

# Lato has Latin, Greek and Cyrillic. Other scripts need one of the computer's own fonts.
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


@lru_cache(maxsize=128)
def _font(path: str, size: int) -> pygame.Font:
    return pygame.Font(path, size)


@lru_cache(maxsize=512)
def _font_path(text: str, bold: bool) -> str:
    own = asset("Lato-Bold.ttf" if bold else "Lato-Regular.ttf")

    def has_every_letter(path: str) -> bool:
        try:
            # pygame.font would measure its box for a missing letter as if it were the letter.
            pygame.freetype.init()
            return None not in pygame.freetype.Font(path, 12).get_metrics(text)
        except (pygame.error, OSError):
            return False

    if not text or has_every_letter(own):
        return own
    installed = filter(None, (pygame.font.match_font(name, bold) for name in _FALLBACK_FONTS))
    return next(filter(has_every_letter, installed), own)


def font_path_for(text: str, bold: bool = False) -> str:
    unusual = (
        "" if text.isascii() else "".join(sorted(letter for letter in set(text) if not letter.isascii()))
    )
    return _font_path(unusual, bold)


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
