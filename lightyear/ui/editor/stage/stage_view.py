"""The view of the board: zoom and pan, the pointer in the board's units, and the layers of its picture."""

import math
from dataclasses import replace

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from lightyear.analysis.live.estimates import Estimate
from lightyear.arrays import Floats
from lightyear.board.changing.measuring import box_round
from lightyear.board.changing.paths import value_at
from lightyear.board.changing.shapes import LAUNCHER, BoardEdit, groups_in
from lightyear.board.changing.symmetry import axis_of
from lightyear.board.model import Board, Group, Point
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas
from lightyear.ui.editor.gestures import Gestures
from lightyear.ui.editor.handles import frame_of, has_frame
from lightyear.ui.editor.stage.overlays import Overlays
from lightyear.ui.editor.stage.plan import Plan
from lightyear.ui.editor.stage.rulers import RULER, draw_grid, draw_rulers
from lightyear.ui.editor.workbench import ARM_PIXELS, Memo, Workbench
from lightyear.ui.game.table.paths import layer_of
from lightyear.ui.projection import Projection, fit

_ZOOM_STEP, _LEAST_ZOOM, _MOST_ZOOM = 1.18, 0.2, 60
_DEAD_ZONE = 4


def _identities(board: Board) -> frozenset[int]:
    return frozenset(map(id, (*board.slots, *board.obstacles)))


class StageView:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self.gestures = bench, Gestures(bench)
        self.overlays = {"chances": False, "paths": False, "best aim": False, "traps": True, "grid": True}
        self.room, self._unit = Rect(0, 0, 1, 1), 1.0
        self._projection: Projection | None = None
        self._fitted_scale, self._units = 1.0, ""
        # The button that pans, where it was pressed, and where it last was.
        self._pan: tuple[int, Point, Point] | None = None
        self._still, self._identities = Memo(self._still_picture), Memo(_identities)
        self._ground, self._ghost = Memo(self._ground_picture), Memo(lambda edit, _: bench.completed(edit))
        self._box = Memo(lambda board, items: box_round(groups_in(board, items)))
        self._frame = Memo(frame_of)

    @property
    def projection(self) -> Projection:
        if self._projection is None:
            board = self._bench.board
            bounds = box_round([board.table]) if board else (0, 0, 1, 1)
            # What was left out of a drawing is in view too, as far as a table's length beyond it.
            low, high = np.reshape(bounds, (2, 2))
            corners = np.concatenate([[low, high], *self._drawn()[1]]).clip(2 * low - high, 2 * high - low)
            bounds = (*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
            self._projection = fit(bounds, self._inside.inflate(-70 * self._unit, -56 * self._unit))
            self._fitted_scale = self._projection.scale
        return self._projection

    def _drawn(self) -> list[list[Floats]]:
        """The lines of the board's drawing, and those that were left out, in the board's present units."""
        if not ((original := self._bench.original) and (board := self._bench.board)):
            return [[], []]
        scale, imported = original.metres_per_unit / board.metres_per_unit, original.imported
        return [[line * scale for line in lines] for lines in (imported.original, imported.left_out)]

    @property
    def _inside(self) -> Rect:
        side = round(RULER * self._unit)
        return Rect(self.room.move(side, side).topleft, self.room.inflate(-side, -side).size)

    @property
    def pixel(self) -> float:
        return self._unit / self.projection.scale

    @property
    def is_busy(self) -> bool:
        return self._pan is not None or self.gestures.is_busy

    def toggle(self, overlay: str) -> None:
        self.overlays[overlay] = not self.overlays[overlay]

    def fit(self) -> None:
        self._projection = None

    def cancel(self) -> None:
        self._pan = None
        self.gestures.cancel()

    def zoom(self, steps: float, about: Point) -> None:
        old = self.projection
        least, most = self._fitted_scale * _LEAST_ZOOM, self._fitted_scale * _MOST_ZOOM
        scale = min(max(old.scale * _ZOOM_STEP**steps, least), most)
        self._projection = Projection(old.to_table(*about), about, scale)

    def _on_board(self, position: Point) -> Point:
        self.gestures.pixel = self.pixel
        return self.projection.to_table(*position)

    def press(self, button: int, position: Point, *, adds: bool, pans: bool) -> None:
        if self._pan or not self._inside.collidepoint(position) or self._bench.board is None:
            return
        if pans or button != pygame.BUTTON_LEFT:
            self._pan = button, position, position
        else:
            self.gestures.press(self._on_board(position), adds=adds)

    def move(self, position: Point, *, is_straight: bool) -> None:
        if self._pan:
            (button, start, last), (x, y) = self._pan, self.projection.pixel
            pixel = x + position[0] - last[0], y + position[1] - last[1]
            self._projection, self._pan = replace(self.projection, pixel=pixel), (button, start, position)
        elif self.gestures.is_busy or self._inside.collidepoint(position):
            self.gestures.move(self._on_board(position), is_straight=is_straight)
        else:
            self.gestures.leave()

    def release(self, button: int) -> Point | None:
        """Returns the place on the board of a right click that did not pan."""
        if self._pan and self._pan[0] == button:
            (_, start, last), self._pan = self._pan, None
            if button == pygame.BUTTON_RIGHT and math.dist(start, last) <= _DEAD_ZONE * self._unit:
                return self._on_board(last)
        elif button == pygame.BUTTON_LEFT:
            self.gestures.release()
        return None

    def draw(self, canvas: Canvas, rect: FRect, casual: Estimate | None, best: Estimate | None) -> None:
        """The estimates are those of the board shown, or None."""
        bench, surface = self._bench, canvas.surface
        if (board := bench.board) is None or (settled := bench.document.board) is None:
            canvas.bar(rect, theme.DESK)
            return
        if (canvas.place(rect), canvas.scale, board.units) != (self.room, self._unit, self._units):
            self.room, self._unit, self._units = canvas.place(rect), canvas.scale, board.units
            self.fit()
        ghost: BoardEdit | None = self.gestures.ghost and self._ghost(self.gestures.ghost, bench.mirrors)
        shown = ghost.board if ghost else board
        lifted: list[Group] = []
        gone, labels = frozenset[int](), not (self.overlays["chances"] and bench.sound_board)
        if shown is not settled:
            known = self._identities(settled)
            lifted = [group for group in (*shown.slots, *shown.obstacles) if id(group) not in known]
            gone = known - _identities(shown)
        traffic = casual.paths if casual and self.overlays["paths"] else ()
        aimed = best.paths if best and self.overlays["best aim"] else ()
        self._paths = (traffic, theme.ICE, 90), (aimed[1:], theme.GOLD, 110), (aimed[:1], theme.WHITE, 255)
        view = (
            self.projection,
            self.room.size,
            self.overlays["grid"],
            board.table,
            board.target,
            bench.original,
        )
        aim = (best.aim, best.player) if best and aimed else None
        surface.blit(self._still(settled, gone, view, labels, (len(traffic), aim)), self.room)
        surface.set_clip(self._inside)
        over = Overlays(canvas, self.projection)
        over.draw_groups(shown, lifted, labels=labels)
        if bench.mirrors:
            heights = (self.projection.to_table(*end)[1] for end in (self.room.topleft, self.room.bottomleft))
            over.line([(axis_of(board), y) for y in heights], theme.mix(theme.MINT, theme.DESK, 0.35))
        over.launcher(shown, is_selected=LAUNCHER in bench.selection or self.gestures.hovered == LAUNCHER)
        if not labels:
            over.chances(board, casual)
        if casual and self.overlays["traps"]:
            over.marks(casual)
        self._draw_selection(over, board)
        self._draw_gesture(over, ghost)
        if bench.document.is_editable:
            over.errors(board, bench.errors)
        surface.set_clip(None)

    def _plan_on(self, picture: Surface) -> Plan:
        """For a picture that is as large as the stage."""
        (x, y), (left, top) = self.projection.pixel, self.room.topleft
        return Plan(picture, replace(self.projection, pixel=(x - left, y - top)), self._unit)

    def _ground_picture(self, _: object) -> Surface:
        plan = self._plan_on(Surface(self.room.size))
        plan.surface.fill(theme.DESK)
        if board := self._bench.board:
            plan.draw_table(board)
            if self.overlays["grid"]:
                draw_grid(plan)
            draw_rulers(plan, board.units)
        return plan.surface

    def _still_picture(
        self, board: Board, gone: frozenset[int], view: object, labels: bool, _: object
    ) -> Surface:
        """All that a drag leaves where it is. `gone` has the identities of the groups that it does not."""
        picture = self._ground(view).copy()
        plan = self._plan_on(picture)
        picture.set_clip(self._inside.move(-self.room.left, -self.room.top))
        groups = (group for group in (*board.slots, *board.obstacles) if id(group) not in gone)
        drawn, left_out = self._drawn()
        plan.draw_lines(drawn, theme.MUTED, 1)
        plan.draw_groups(board, groups, labels=labels)
        plan.draw_lines(left_out, theme.CORAL, 2)
        for paths, color, alpha in self._paths:
            if paths:
                picture.blit(layer_of(((path, color) for path in paths), picture, plan.projection, alpha))
        return picture

    def _draw_selection(self, over: Overlays, board: Board) -> None:
        bench, gestures = self._bench, self.gestures
        if gestures.hovered not in (None, LAUNCHER, *bench.selection):
            over.outline([value_at(board, gestures.hovered or ())], theme.BLUE, 1.5)
        if gestures.ghost or gestures.points:
            return
        items = (bench.preview and bench.preview.selection) or bench.selection
        over.outline([value_at(board, item) for item in items if item != LAUNCHER], theme.BLUE, 2)
        if bench.groups and not bench.is_unchecked:
            if has_frame(board, [item for item in items[:5] if item[1:]]):
                over.frame(self._frame(board, items, ARM_PIXELS * self.pixel))
            over.size_tag(self._box(board, items), board.units)
        over.handles(bench.handles(self.pixel), gestures.handle)

    def _draw_gesture(self, over: Overlays, ghost: BoardEdit | None) -> None:
        gestures, tool = self.gestures, self._bench.toolbox.tool
        over.guides(gestures.guides)
        groups = groups_in(ghost.board, ghost.selection or ()) if ghost else []
        over.outline(groups, theme.WHITE, 1)
        if gestures.band:
            over.frame((*gestures.band[0], *gestures.band[1]), is_filled=True)
        points = [*gestures.points, *filter(None, [gestures.next_point])]
        if tool.use == "path":
            over.line(points, theme.BLUE)
        for point in points if tool.use == "path" else points[:1] * (ghost is None):
            over.dot(point)
        if ghost and groups and gestures.points and tool.use == "drag":
            over.size_tag(box_round(groups), ghost.board.units)
