"""A wheel of fortune, which spins until the point that a dart would have hit is under its pointer."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pygame
from pygame import Vector2

from lightyear.arrays import Floats
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board, Sector
from lightyear.payout.rules import outcomes_by_slot
from lightyear.report.wording.prizes import worth_text
from lightyear.ui import theme
from lightyear.ui.canvas import lettering
from lightyear.ui.game.outcomes import outcome_colors
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.game.table.art import BRASS
from lightyear.ui.game.table.view import View

_TURNS = 3
_MOST_LABELS = 60


@lru_cache(maxsize=4 * _MOST_LABELS)
def _turned(text: pygame.Surface, degrees: float) -> pygame.Surface:
    return pygame.transform.rotozoom(text, degrees, 1)


class Wheel:
    def __init__(self, board: Board) -> None:
        self._board, self._middle = board, (board.target or board.table).at
        # In degrees clockwise: now, and when the last spin began.
        self.turn = 0.0
        self._start = 0.0
        self._flight: Flight | None = None

    def follow(self, flight: Flight, time: float) -> bool:
        """Returns whether a pin passed the pointer."""
        if flight is not self._flight:
            self._flight, self._start = flight, self.turn % 360
        last, pins, before = flight.last, len(self._board.slot_outcomes), self.turn
        bearing = math.degrees(math.atan2(last.x - self._middle[0], last.y - self._middle[1]))
        left = max(0.0, 1 - time / last.time) if last.time else 1.0
        self.turn = self._start + (360 * _TURNS + (-bearing - self._start) % 360) * (1 - left**2.5)
        return bool(round(before * pins / 360) != round(self.turn * pins / 360))

    def carried(self, positions: Floats) -> Floats:
        """Points of the wheel at rest, where they are now."""
        cosine, sine = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        middle, turning = np.array([*self._middle, 0]), [[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 1]]
        moved: Floats = (positions - middle) @ turning + middle
        return moved

    def draw(self, view: View, counts: Mapping[int, tuple[str, str]], lit: int) -> None:
        middle, radius = self.draw_face(view, counts, lit)
        pointer = [
            middle + (0, -radius) + Vector2(x, y) * view.unit for x, y in ((-15, -24), (15, -24), (0, 20))
        ]
        pygame.draw.polygon(view.surface, theme.WHITE, pointer)
        pygame.draw.aalines(view.surface, theme.NIGHT, True, pointer)

    def draw_face(self, view: View, counts: Mapping[int, tuple[str, str]], lit: int) -> tuple[Vector2, float]:
        """All that turns. Returns its middle and its radius, in pixels."""
        board, surface, unit, middle = self._board, view.surface, view.unit, view.pixel(self._middle)
        bounds, outcomes = lay_out(board).target.bounds, outcomes_by_slot(board)
        radius, slots = (bounds[2] - bounds[0]) / 2 * view.projection.scale, lay_out(board).slots
        up, colors = Vector2(0, -radius).rotate(self.turn), outcome_colors(board)
        pygame.draw.circle(surface, theme.PANEL, middle, radius)
        edges = set()
        for slot in slots:
            assert isinstance(slot.figure, Sector)
            half, outcome = slot.figure.degrees / 2, outcomes[slot.number]
            angles = np.linspace(slot.rotate - half, slot.rotate + half, 2 + int(half / 2))
            rim = [middle + up.rotate(angle) for angle in angles]
            shade = (theme.WHITE, 0.3) if slot.number == lit else (theme.NIGHT, 0.1 + 0.1 * (slot.number % 2))
            pygame.draw.polygon(surface, theme.mix(colors[outcome.name], *shade), [middle, *rim])
            edges |= {round(angle, 3) % 360 for angle in (slot.rotate - half, slot.rotate + half)}
            if len(slots) > _MOST_LABELS:
                continue
            across = 1.5 * radius * math.sin(math.radians(min(half, 30)))
            rows = [(worth_text(board, outcome, for_players=True), 0.85, 30, theme.WHITE)]
            if slot.number in counts:
                seen, predicted = counts[slot.number]
                rows += [(seen, 0.72, 18, theme.GOLD), (predicted, 0.64, 15, theme.TEXT)]
            for words, out, size, color in rows:
                text = lettering(
                    words, round(min(size * unit, radius * size / 250)), color, True, round(across)
                )
                text = _turned(text, -self.turn - slot.rotate)
                surface.blit(text, text.get_rect(center=middle + up.rotate(slot.rotate) * out))
        pins = [middle + up.rotate(angle) for angle in edges]
        for pin in pins:
            for shift in ((0, 0), (0.7, 0.7)):
                pygame.draw.aaline(surface, (255, 240, 205), middle + shift, pin + shift)
        pygame.draw.aacircle(surface, BRASS, middle, radius + 3 * unit, round(6 * unit))
        for pin in pins:
            pygame.draw.aacircle(surface, theme.WHITE, pin.move_towards(middle, 7 * unit), 3.5 * unit)
        for share, color in ((0.15, theme.NIGHT), (0.135, BRASS), (0.1, (150, 106, 48)), (0.07, BRASS)):
            pygame.draw.aacircle(surface, color, middle, radius * share)
        return middle, radius
