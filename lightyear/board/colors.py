"""A colour for every outcome: the one it asks for, the one it is named for, or one that stands apart."""

import colorsys
import itertools
import math
import re
from collections.abc import Iterator, Mapping

from pydantic.color import COLORS_BY_NAME as _CSS

from lightyear.board.model import MISS

_SOFTENED = {
    "red": "#d6453d",
    "green": "#2e9e5b",
    "yellow": "#f2c744",
    "blue": "#3274d0",
    "orange": "#ee8a2f",
    "purple": "#8155ba",
    "pink": "#ee8fb8",
    "brown": "#8d5f3d",
    "cyan": "#3fc1d9",
    "magenta": "#cf3fa6",
    "lime": "#9bcf3b",
    "teal": "#1f9494",
    "gold": "#d9a520",
    "bronze": "#b9793a",
    "black": "#26262b",
    "white": "#f5f5f0",
    "grey": "#8c8f96",
    "gray": "#8c8f96",
}
NAMED_COLORS = {name: "#" + bytes(channels).hex() for name, channels in _CSS.items()} | _SOFTENED
_OWN_COLORS = {"jackpot": "#9b4fe0", MISS: "#9aa0a6"}

# Okabe and Ito's palette, then Paul Tol's muted one: both are made for colour-blind readers.
_PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"),
    *("#332288", "#882255", "#999933", "#117733", "#ddcc77", "#aa4499", "#44aa99"),
)
_TOO_ALIKE = 60  # distance in red, green and blue, each out of 255


def parse_color(text: str) -> str | None:
    """`#rrggbb` for a colour's name, or for three or six hex digits."""
    if digits := re.fullmatch("#?([0-9a-f]{6})|#([0-9a-f]{3})", text.strip().lower()):
        return "#" + (digits[1] or "".join(digit * 2 for digit in digits[2]))
    return NAMED_COLORS.get(_squeezed(text))


def has_own_color(name: str) -> bool:
    return _squeezed(name) in NAMED_COLORS or name.casefold() in _OWN_COLORS


def assign_colors(wishes: Mapping[str, str | None]) -> dict[str, str]:
    """Each outcome's colour, given the `#rrggbb` that some of them ask for."""
    settled = {
        name: wish or _OWN_COLORS.get(name) or NAMED_COLORS.get(_squeezed(name))
        for name, wish in wishes.items()
    }
    spare = _spare_colors({color for color in settled.values() if color})
    return {name: color or next(spare) for name, color in settled.items()}


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def _spare_colors(used: set[str]) -> Iterator[str]:
    taken = [bytes.fromhex(color[1:]) for color in used]
    for color in _PALETTE:
        if all(math.dist(bytes.fromhex(color[1:]), other) >= _TOO_ALIKE for other in taken):
            yield color
    for step in itertools.count():  # the golden angle never comes back to a hue
        channels = colorsys.hls_to_rgb(step * 0.381966 % 1, (0.4, 0.55, 0.7)[step % 3], 0.6)
        yield "#" + bytes(round(255 * channel) for channel in channels).hex()
