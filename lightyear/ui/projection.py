"""From the table to the screen and back, flat or in perspective."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lightyear.board.model import Point


def in_perspective(view: "Projection", x: Any, y: Any) -> tuple[Any, Any, Any]:
    """A point's pixel, and the scale there. It takes numbers or arrays, and the web page runs it too."""
    scale = view.scale / (1 + view.recession * (y - view.origin[1]))
    return view.pixel[0] + (x - view.origin[0]) * scale, view.pixel[1] - (y - view.origin[1]) * scale, scale


@dataclass(frozen=True)
class Projection:
    """`origin` on the table is at `pixel`. Uphill of it, all shrinks by `recession` for each unit."""

    origin: Point
    pixel: Point
    scale: float
    recession: float = 0.0

    def scale_at(self, y: Any) -> Any:
        return in_perspective(self, 0, y)[2]

    def to_screen(self, x: Any, y: Any) -> tuple[Any, Any]:
        return in_perspective(self, x, y)[:2]

    def points(self, points: Any) -> list[list[float]]:
        pixels: list[list[float]] = np.column_stack(self.to_screen(points[:, 0], points[:, 1])).tolist()
        return pixels

    def to_table(self, x: float, y: float) -> Point:
        seen = (self.pixel[1] - y) / self.scale
        up = seen / (1 - self.recession * seen)
        return self.origin[0] + (x - self.pixel[0]) / self.scale_at(self.origin[1] + up), self.origin[1] + up


def fit(bounds: tuple[float, float, float, float], room: Any, slant: float = 0.0) -> Projection:
    """The largest view of a table in a rectangle of pixels. Its far end is smaller by the share `slant`."""
    left, bottom, right, top = bounds
    width, height = right - left or 1, top - bottom or 1  # a table may be flat while it is being edited
    seen_height = height / (1 + slant)
    scale = max(min(room.width / width, room.height / seen_height), 1e-9)
    pixel = room.centerx, room.centery + seen_height * scale / 2
    return Projection(((left + right) / 2, bottom), pixel, scale, slant / height)
