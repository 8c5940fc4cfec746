"""What is drawn over the board: the launcher, the selection, guides, chances, traps and errors."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import Rect

from lightyear.analysis.live.estimates import Estimate
from lightyear.analysis.rounding import percent, share_margin
from lightyear.area.chances import measure_areas
from lightyear.board.changing.measuring import Box
from lightyear.board.geometry.label_spots import label_spot
from lightyear.board.geometry.layout import Piece, lay_out
from lightyear.board.geometry.outline import bearing_vector
from lightyear.board.model import Board, Point, Shape, can_roll
from lightyear.board.problems import Problem
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, lettering
from lightyear.ui.editor.handles import Handle, speed_reach
from lightyear.ui.editor.picking import Guide
from lightyear.ui.editor.stage.plan import Plan
from lightyear.ui.editor.workbench import ARM_PIXELS
from lightyear.ui.projection import Projection
from lightyear.ui.theme import Color

_MOST_MARKED = 300


class Overlays(Plan):
    """For one frame."""

    def __init__(self, canvas: Canvas, projection: Projection) -> None:
        super().__init__(canvas.surface, projection, canvas.scale)
        self._canvas = canvas

    def _at(self, point: Point) -> Point:
        return self.projection.to_screen(*point)

    def _rect(self, box: Box) -> Rect:
        (left, bottom), (right, top) = self._at(box[:2]), self._at(box[2:])
        return Rect(min(left, right), min(top, bottom), abs(right - left) + 1, abs(bottom - top) + 1)

    def outline(self, shapes: Sequence[Shape], color: Color, width: float) -> None:
        """A great many are shown by their frame alone."""
        if sum(getattr(shape, "count", 1) for shape in shapes) <= _MOST_MARKED:
            for shape in shapes:
                self.draw_shape(shape, [(None, color)], width * self.unit)

    def _pieces(self, pieces: Iterable[Piece], color: Color) -> None:
        shapes = [Shape(figure=each.figure, at=each.at, rotate=each.rotate) for each in pieces]
        self.outline(shapes, color, 2.5)

    def frame(self, box: Box, *, is_filled: bool = False) -> None:
        rect = self._rect(box).clip(self.surface.get_clip().inflate(4, 4))
        if is_filled:
            self.surface.fill((8, 18, 34), rect, pygame.BLEND_RGB_ADD)
        pygame.draw.rect(self.surface, theme.BLUE, rect, 1)

    def size_tag(self, box: Box, units: str) -> None:
        rect = self._rect(box)
        words = f"{box[2] - box[0]:.4g} × {box[3] - box[1]:.4g} {units}"
        self.tag(words, (rect.centerx, rect.bottom + 36 * self.unit), theme.BLUE)

    def tag(self, words: str, middle: Point, color: Color, size: float = 11) -> Rect:
        room = self.surface.get_clip()
        text = lettering(words, self._canvas.pixels(size), theme.DESK, True, room.width - 20)
        rect = text.get_rect(center=middle).inflate(10 * self.unit, 4 * self.unit).clamp(room)
        pygame.draw.rect(self.surface, color, rect, border_radius=self._canvas.pixels(4))
        self.surface.blit(text, text.get_rect(center=rect.center))
        return rect

    def dot(self, point: Point, color: Color = theme.WHITE, radius: float = 3.5) -> None:
        pygame.draw.aacircle(self.surface, theme.BLUE, self._at(point), (radius + 1.5) * self.unit)
        pygame.draw.aacircle(self.surface, color, self._at(point), radius * self.unit)

    def handles(self, handles: Iterable[Handle], hovered: Handle | None) -> None:
        for handle in handles:
            grown = 1.5 * (hovered is not None and handle.place == hovered.place)
            rect = Rect(0, 0, *[(9 + 2 * grown) * self.unit] * 2).move_to(center=self._at(handle.place))
            if handle.role == "size":
                self.surface.fill(theme.BLUE, rect)
                self.surface.fill(theme.WHITE, rect.inflate(-2 * self.unit, -2 * self.unit))
            elif handle.role == "new corner":
                self.dot(handle.place, theme.DESK, 2 + grown)
            else:
                self.dot(handle.place, theme.MINT if handle.role == "repeat" else theme.WHITE, 4 + grown)
            if grown:
                self._offer(rect.inflate(12, 12), handle.tip)

    def _offer(self, rect: Rect, words: str) -> None:
        self._canvas.hover(pygame.FRect([each / self.unit for each in rect]), words)

    def line(self, points: Sequence[Point], color: Color) -> None:
        if len(points) > 1:
            pygame.draw.aalines(self.surface, color, False, [self._at(point) for point in points])

    def guides(self, guides: Iterable[Guide]) -> None:
        for guide in guides:
            self.line(guide, theme.GUIDE)
            pygame.draw.aacircle(self.surface, theme.GUIDE, self._at(guide[-1]), 2.5 * self.unit)

    def launcher(self, board: Board, *, is_selected: bool) -> None:
        if not (launcher := board.launcher):
            return
        color, (x, y), (first, last) = theme.WHITE if is_selected else theme.ICE, launcher.at, launcher.angle
        start, per_speed = speed_reach(board, ARM_PIXELS * self.unit / self.projection.scale)
        fan = [bearing_vector(first + (last - first) * step / 24) for step in range(25)]
        reaches = (start + speed * per_speed for speed in launcher.speed)
        inner, outer = ([(x + across * reach, y + up * reach) for across, up in fan] for reach in reaches)
        if launcher.speed[1]:  # a marble that is only let go has no direction
            self.line([inner[0], (x, y), inner[-1]], theme.mix(color, theme.NIGHT, 0.5))
            self.line([*inner, *outer[::-1], inner[0]], color)
        if launcher.to:
            end = self._at(launcher.to)
            pygame.draw.aaline(self.surface, color, self._at((x, y)), end, self._canvas.pixels(2))
            pygame.draw.aacircle(self.surface, color, end, 4 * self.unit)
        size = max(12 * self.unit, 2 * board.marble.radius * self.projection.scale if board.marble else 0)
        marble = theme.sprite("marble", round(min(size, 600)))
        self.surface.blit(marble, marble.get_rect(center=self._at((x, y))))

    def chances(self, board: Board, casual: Estimate | None) -> None:
        size, least = round(12 * self.unit), 4 * self.unit / self.projection.scale
        shown = [slot for slot in lay_out(board).slots if label_spot(slot)[1] > least]
        by_area = measure_areas(board).slot_chances if shown else ()
        names, colors = board.slot_outcomes, {each.name: theme.rgb(each.color) for each in board.outcomes}
        for slot in shown[:_MOST_MARKED]:
            by_marble = "…" if can_roll(board) else ""
            if casual:
                chance = casual.slot_chances[slot.number - 1]
                by_marble = percent(chance, share_margin(chance, casual.shots, least=0.005))
            lines = [lettering(percent(by_area[slot.number - 1], 0.005), size, theme.TEXT, True)]
            lines += [lettering(by_marble, size, theme.ICE, True)] * bool(by_marble)
            width, height = max(line.width for line in lines) + size // 2, round(1.15 * size * len(lines)) + 6
            tag = Rect(0, 0, width, height)
            tag.center = self._at(label_spot(slot)[0])
            color = colors[names[slot.number - 1]]
            pygame.draw.rect(self.surface, theme.mix(color, theme.NIGHT, 0.75), tag, border_radius=size // 3)
            pygame.draw.rect(self.surface, color, tag, max(1, size // 8), border_radius=size // 3)
            for row, line in enumerate(lines):
                middle = tag.centerx, tag.top + 3 + (row + 0.5) * 1.15 * size
                self.surface.blit(line, line.get_rect(center=middle))

    def marks(self, casual: Estimate) -> None:
        for mark in casual.marks:
            if mark.place:
                (x, y), width = self._at(mark.place), self._canvas.pixels(2)
                pygame.draw.aacircle(self.surface, theme.GOLD, (x, y), 8 * self.unit, width)
                self._offer(self.tag("trap", (x, y - 19 * self.unit), theme.GOLD), mark.sentence())
                continue
            slots = [lay_out(casual.board).slots[number - 1] for number in mark.slots[:_MOST_MARKED]]
            self._pieces(slots, theme.GOLD)
            for slot in slots[:12]:
                rect = self._rect(slot.outline.bounds)
                tag = self.tag("not reached", (rect.centerx, rect.top - 11 * self.unit), theme.GOLD, 10)
                self._offer(tag, mark.sentence())

    def errors(self, board: Board, errors: Sequence[Problem]) -> None:
        for error in errors:
            layout = lay_out(board)
            self._pieces((layout.slots[number - 1] for number in error.slots), theme.CORAL)
            self._pieces((layout.obstacles[number - 1] for number in error.obstacles), theme.CORAL)
        placed = [(error, self._at(error.place)) for error in errors if error.place]
        for _, place in placed:
            self.tag("!", place, theme.CORAL, 12)
        for error, (x, y) in placed[:1]:
            tag = self.tag(error.message, (x, y - 56 * self.unit), theme.CORAL, 14)
            pygame.draw.aaline(self.surface, theme.CORAL, (x, y - 9 * self.unit), (x, tag.bottom - 1))
