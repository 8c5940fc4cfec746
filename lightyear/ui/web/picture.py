"""A table as a picture, from the desktop game's own painter, so that the two look the same."""

import base64
import io
import os
from dataclasses import asdict
from typing import Any

import pygame
from PIL import Image
from pygame import Rect, Surface

from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board
from lightyear.ui.game.table.art import CASE_WIDTH, bulbs_of, draw_table, slant_of
from lightyear.ui.game.table.view import View
from lightyear.ui.game.table.wheel import Wheel
from lightyear.ui.projection import fit

# In pixels, for a phone's sharp screen. A design unit is about one CSS pixel there.
_ROOM, _UNIT = (900, 1400), 2.1


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def picture_of(board: Board, *, is_wheel: bool) -> dict[str, Any]:
    """With the projection from the table to its pixels. A wheel's face is a picture of its own."""
    if not pygame.display.get_surface():  # the painter needs a display, though nothing is shown on it
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.set_mode((1, 1))
    pygame.font.init()
    table, slant, margin = lay_out(board).table, slant_of(board), round((CASE_WIDTH + 11) * _UNIT)
    left, bottom, right, top = table.bounds
    scale = fit(table.bounds, Rect(0, 0, *_ROOM), slant).scale
    width, height = round((right - left) * scale), round((top - bottom) / (1 + slant) * scale)
    room = Rect(margin, margin, width + 1, height + 1)
    projection, whole = fit(table.bounds, room, slant), room.inflate(2 * margin, 2 * margin)
    still, face = Surface(whole.size, pygame.SRCALPHA), Surface(whole.size, pygame.SRCALPHA)
    draw_table(still, whole, board, projection, _UNIT)
    if is_wheel:
        middle, radius = Wheel(board).draw_face(View(board, face, projection, _UNIT), {}, 0)
    return {
        "url": _webp(still),
        "size": whole.size,
        "projection": asdict(projection),
        "bulbs": [tuple(map(round, bulb)) for bulb in bulbs_of(board, projection, _UNIT)],
        "wheel": {"url": _webp(face), "middle": tuple(middle), "radius": radius} if is_wheel else None,
    }


def _webp(surface: Surface) -> str:
    file = io.BytesIO()
    image = Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
    image.save(file, "WEBP", quality=80)
    return data_url("image/webp", file.getvalue())
