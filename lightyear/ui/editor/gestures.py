"""What the pointer does on the board: picking, dragging and drawing. All is in the board's units."""

import math
from collections.abc import Callable

from lightyear.board.changing import shapes
from lightyear.board.changing.measuring import box_round
from lightyear.board.changing.paths import ModelPath, value_at
from lightyear.board.changing.shapes import LAUNCHER, BoardEdit
from lightyear.board.model import Board, Point
from lightyear.ui.editor.handles import Handle
from lightyear.ui.editor.picking import Guide, straightened
from lightyear.ui.editor.tools import ARC, BOX, FIELD, LAUNCH, POLYGON, SELECT, Tool
from lightyear.ui.editor.workbench import Workbench

# In design units on the screen.
_GRAB, _REACH, _DEAD_ZONE = 8, 5, 4
_DOUBLE_CLICK_SECONDS, _PAUSE_SECONDS = 0.4, 0.2
_NEARLY_STRAIGHT = 4


class Gestures:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        # The length on the board of one design unit on the screen.
        self.pixel = 1.0
        self.guides: list[Guide] = []
        self.band: tuple[Point, Point] | None = None
        # The points of a drawing so far, and the place that the next one would have.
        self.points: list[Point] = []
        self.next_point: Point | None = None
        # What a click would pick, take hold of, or draw.
        self.hovered: ModelPath | None = None
        self.handle: Handle | None = None
        self.ghost: BoardEdit | None = None
        self._pressed: Point | None = None
        self._has_moved, self._is_straight = False, False
        self._drag: Callable[[Point], Board | BoardEdit] | None = None
        self._made: Board | BoardEdit | None = None
        self._on_click: Callable[[], object] | None = None
        self._last_click: tuple[object, float] = None, 0.0
        self._clock, self._moved_at, self._board = 0.0, 0.0, bench.document.board

    @property
    def is_busy(self) -> bool:
        return self._pressed is not None or bool(self.points)

    def advance(self, seconds: float) -> None:
        self._bench.is_resting = self._clock - self._moved_at > _PAUSE_SECONDS
        self._clock += seconds
        if self._bench.document.board is not self._board:
            self._board = self._bench.document.board
            self.leave()

    def take_tool(self, tool: Tool) -> None:
        self.finish()
        self._bench.toolbox.tool, self._bench.message = tool, None

    def cancel(self) -> None:
        self._pressed = self._drag = self._made = self._on_click = self.band = self._bench.preview = None
        self.points = []
        self.leave()

    def leave(self) -> None:
        """The pointer is off the board, or what it was on has changed."""
        self.hovered = self.handle = self.ghost = self.next_point = None
        self.guides = []

    def finish(self) -> None:
        """Ends a drawing with the points that it has."""
        edit = self._drawn(self.points)
        self.cancel()
        if edit:
            self._bench.change(lambda _: edit)

    def take_back_point(self) -> None:
        self.points.pop()
        self.ghost = self._drawn(self.points)

    def press(self, point: Point, *, adds: bool) -> None:
        bench = self._bench
        if self._pressed or not bench.document.is_editable:
            return
        self.move(point, is_straight=adds)
        self._pressed, self._has_moved = point, False
        if bench.toolbox.tool is not SELECT and self.next_point:
            self._press_tool(point, self.next_point)
        elif self.handle:
            (x, y), drag = self.handle.place, self.handle.drag
            self._drag = lambda to: drag((to[0] + x - point[0], to[1] + y - point[1]))
        elif hit := bench.pieces.at(point, _REACH * self.pixel):
            self._press_item(hit, point, adds=adds)
        else:
            bench.selection, self.band = bench.selection if adds else (), (point, point)

    def select_at(self, point: Point) -> None:
        """For the context menu, which is about the selection if the pointer is on it."""
        bench = self._bench
        item, bench.copy = bench.pieces.at(point, _REACH * self.pixel) or ((), 0)
        if item not in bench.selection:
            bench.selection = (item,) if item else ()

    def _press_item(self, hit: tuple[ModelPath, int], point: Point, *, adds: bool) -> None:
        bench = self._bench
        item, bench.copy = hit
        others = tuple(other for other in bench.selection if other != item)
        if adds and item in bench.selection:
            self._on_click = lambda: setattr(bench, "selection", others)
        elif not adds:
            self._on_click = lambda: self._click_item(hit)
        bench.selection = (*others, item) if adds or item in bench.selection else (item,)
        self._drag = self._mover(point)

    def _click_item(self, hit: tuple[ModelPath, int]) -> None:
        bench, (last, when) = self._bench, self._last_click
        bench.selection, self._last_click = (hit[0],), (hit, self._clock)
        is_double = hit == last and self._clock - when < _DOUBLE_CLICK_SECONDS
        if is_double and shapes.is_group(hit[0]) and value_at(bench.board, hit[0]).count > 1:
            bench.single_out()

    def _mover(self, start: Point) -> Callable[[Point], Board]:
        """The selection lines up with another shape, or else the last item picked lands on the grid."""
        bench = self._bench
        board, items = bench.pieces.board, bench.selection
        origin = value_at(board, items[-1]).at
        parts = [value_at(board, item) for item in items if item != LAUNCHER]
        box, magnet = box_round(parts) if parts else (*origin, *origin), bench.magnet(self.pixel, items)

        def move(point: Point) -> Board:
            x, y = straightened(start, point, 45) if self._is_straight else point
            (across, up), self.guides = magnet.shift(box, origin, (x - start[0], y - start[1]))
            return shapes.moved(board, items, (across * (x != start[0]), up * (y != start[1])))

        return move

    def _press_tool(self, point: Point, snapped: Point) -> None:
        tool, points = self._bench.toolbox.tool, self.points
        ends = points[-1:] + points[:1] * (tool is POLYGON and len(points) > 2)
        if snapped in ends or any(math.dist(end, point) <= _GRAB * self.pixel for end in ends):
            self.finish()
        else:
            points.append(snapped)

    def move(self, point: Point, *, is_straight: bool = False) -> None:
        bench, self._is_straight = self._bench, is_straight
        if not bench.document.is_editable:
            return
        if self._pressed:
            self._has_moved |= math.dist(self._pressed, point) > _DEAD_ZONE * self.pixel
        if bench.toolbox.tool is not SELECT:
            self._move_tool(point)
        elif self.band:
            self.band = self.band[0], point
        elif self._drag and self._has_moved:
            self._made, self.hovered = self._drag(point), None
            edit = bench.completed(self._made)
            if not bench.preview or edit.board != bench.preview.board:
                bench.preview, self._moved_at = edit, self._clock
        elif not self._pressed:
            handles = bench.handles(self.pixel)
            handle = min(handles, key=lambda each: math.dist(each.place, point), default=None)
            hit = bench.pieces.at(point, _REACH * self.pixel)
            is_near = handle and math.dist(handle.place, point) <= _GRAB * self.pixel * (0.75 if hit else 1)
            self.handle, self.hovered = (handle, None) if is_near else (None, hit[0] if hit else None)

    def _move_tool(self, point: Point) -> None:
        bench, tool = self._bench, self._bench.toolbox.tool
        if self._pressed and not self._has_moved:
            return
        place, self.guides = bench.magnet(self.pixel).point(point)
        if self.points and tool not in (ARC, FIELD, BOX) and tool.use != "click":
            slack = 45 if self._is_straight else _NEARLY_STRAIGHT * bench.snaps
            if (straight := straightened(self.points[-1], place, slack)) != place:
                place, self.guides = straight, []
        if tool is ARC and self.points:
            self.points.append(point)
        self.next_point, points = place, [*self.points, place]
        self.ghost = self._drawn(points) if self.points or tool.use == "click" else None

    def _drawn(self, points: list[Point]) -> BoardEdit | None:
        bench, board = self._bench, self._bench.document.board
        return bench.toolbox.edit(board, points, bench.snap(self.pixel).length) if board and points else None

    def release(self) -> None:
        bench, tool = self._bench, self._bench.toolbox.tool
        if self._pressed is None:
            return
        if tool is not SELECT:
            is_only_stroke = len(self.points) == 1 and self._has_moved and tool is not POLYGON
            if self._has_moved and self.next_point and self.next_point not in self.points[-1:]:
                self.points.append(self.next_point)
            self._pressed = None
            if tool.use != "path" or is_only_stroke:
                self.finish()
            if tool is LAUNCH:
                bench.toolbox.tool = SELECT  # there is only one, and its handles come next
            return
        if self.band and self._has_moved:
            bench.selection = tuple(dict.fromkeys((*bench.selection, *bench.pieces.within(*self.band))))
        elif made := self._made:
            bench.change(lambda _: made)
        elif self._on_click:
            self._on_click()
        self.cancel()
