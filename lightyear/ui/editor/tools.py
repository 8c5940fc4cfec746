"""The drawing tools: how each is used, its settings, and the edit that its points make."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from lightyear.board.changing import drawn, launchers, shapes
from lightyear.board.changing.measuring import cut_size, span_of, tidy
from lightyear.board.changing.pegs import narrowed
from lightyear.board.model import CUT, Board, Circle, Figure, Point, Rectangle
from lightyear.files import numbers
from lightyear.files.errors import InputError


class ToolSize(NamedTuple):
    label: str
    # In marbles, until a size is typed.
    usual: float


class Tool(NamedTuple):
    icon: str
    key: str
    how: str
    # A `click` tool follows the pointer until it is let go. A `path` goes on from click to click.
    use: Literal["select", "click", "drag", "path"]
    sizes: tuple[ToolSize, ...] = ()

    @property
    def name(self) -> str:
        return self.icon.capitalize()


_PEG, _SLOT = ToolSize("Peg diameter", 0.1875), ToolSize("Slot diameter", 3.75)
# So close that no straight way leads through staggered pegs.
SPACING, _THICKNESS = ToolSize("Spacing", 2.25), ToolSize("Thickness", 0.625)
_TO_END = "Click the last point again, or press Enter, to finish."
SELECT = Tool("select", "v", "Click a shape to select it, or drag a box round several.", "select")
SLOT = Tool("slot", "h", "Click to place a round slot.", "click", (_SLOT,))
PEG = Tool("peg", "p", "Click to place a peg.", "click", (_PEG,))
ROW = Tool("row", "w", "Drag from one end of a row of pegs to the other.", "drag", (_PEG, SPACING))
ARC = Tool("arc", "a", "Drag along an arc of pegs. A straight drag makes a cup.", "drag", (_PEG, SPACING))
FIELD = Tool("field", "g", "Drag a box to fill it with staggered pegs.", "drag", (_PEG, SPACING))
RAIL = Tool("rail", "l", f"Drag a straight rail, or click its corners. {_TO_END}", "path", (_THICKNESS,))
CURVE = Tool("curve", "c", f"Click a rail's corners, and they are rounded. {_TO_END}", "path", (_THICKNESS,))
POLYGON = Tool("polygon", "n", "Click its corners. Click the first again, or press Enter, to finish.", "path")
BOX = Tool("box", "r", "Drag from one corner of a rectangle to the other.", "drag")
LAUNCH = Tool("launcher", "k", "Click where the marble starts, or drag a line to start from.", "drag")
TOOLS = (SELECT, SLOT, PEG, ROW, ARC, FIELD, RAIL, CURVE, POLYGON, BOX, LAUNCH)


class Toolbox:
    def __init__(self) -> None:
        self.tool = SELECT
        # What a polygon or a box becomes, and the outcome of new slots.
        self.kind: shapes.Kind = "obstacles"
        self.outcome = ""
        self._typed_metres: dict[ToolSize, float] = {}

    @property
    def has_kinds(self) -> bool:
        return self.tool in (POLYGON, BOX)

    @property
    def makes_slots(self) -> bool:
        return self.tool is SLOT or (self.has_kinds and self.kind == "slots")

    def size(self, board: Board, size: ToolSize) -> float:
        if size in self._typed_metres:
            return tidy(board, self._typed_metres[size] / board.metres_per_unit)
        marble = 2 * board.marble.radius if board.marble else span_of(board.table.figure) / 80
        return cut_size(board, size.usual * marble)

    def set_size(self, board: Board, size: ToolSize, text: str) -> None:
        length = float(numbers.parse_length(text, board.units)) * board.metres_per_unit
        if not 1e-5 <= length <= 100:
            raise InputError("it must be from 0.01 mm to 100 m")
        self._typed_metres[size] = length

    def edit(self, board: Board, points: Sequence[Point], step: float) -> shapes.BoardEdit | None:
        """None while the points make nothing. `step` is the grid's."""
        first, last, tool = points[0], points[-1], self.tool
        peg, spacing = Circle(radius=self.size(board, _PEG) / 2), self.size(board, SPACING)
        if tool is LAUNCH:
            return launchers.placed(board, first, None if last == first else last)
        if tool in (ROW, FIELD):
            groups = (drawn.row if tool is ROW else drawn.field)(peg, first, last, spacing)
            return shapes.appended(board, [narrowed(board, group) for group in groups])
        if tool is ARC:
            return shapes.appended(board, drawn.arc(peg, points, spacing, min(step, CUT[board.units])))
        made = self._figure(board, points)
        kind: shapes.Kind = "slots" if self.makes_slots else "obstacles"
        return shapes.with_shape(board, kind, *made, self.outcome) if made else None

    def _figure(self, board: Board, points: Sequence[Point]) -> tuple[Figure, Point] | None:
        (x, y), (last_x, last_y), tool = points[0], points[-1], self.tool
        if self.tool.use == "click":
            return Circle(radius=self.size(board, self.tool.sizes[0]) / 2), points[-1]
        if tool is BOX and x != last_x and y != last_y:
            box = Rectangle(width=round(abs(last_x - x), 6), height=round(abs(last_y - y), 6))
            return box, (round((x + last_x) / 2, 7), round((y + last_y) / 2, 7))
        if tool is POLYGON and len(set(points)) > 2:
            return drawn.polygon(points), points[0]
        if tool in (RAIL, CURVE) and len(set(points)) > 1:
            return drawn.rail(points, self.size(board, _THICKNESS), is_curved=tool is CURVE), points[0]
        return None
