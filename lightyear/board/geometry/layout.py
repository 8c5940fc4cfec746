"""A board with its rings and grids spread out: every slot and obstacle numbered and in place."""

from dataclasses import dataclass, replace
from functools import lru_cache

from lightyear.board.geometry.outline import Outline, bearing_vector, outline_of
from lightyear.board.model import Board, Figure, Group, Point, Shape


@dataclass(frozen=True)
class Piece:
    """One slot or obstacle. `number` counts from 1; `group` and `copy` are indexes into the file."""

    number: int
    group: int
    copy: int
    figure: Figure
    at: Point
    rotate: float
    outline: Outline


@dataclass(frozen=True)
class Layout:
    table: Outline
    target: Outline
    slots: tuple[Piece, ...]
    obstacles: tuple[Piece, ...]

    def turned(self, degrees: float) -> "Layout":
        """With every outline turned clockwise about (0, 0)."""
        slots, obstacles = (
            tuple(replace(piece, outline=piece.outline.placed((0, 0), degrees)) for piece in pieces)
            for pieces in (self.slots, self.obstacles)
        )
        table, target = (outline.placed((0, 0), degrees) for outline in (self.table, self.target))
        return Layout(table, target, slots, obstacles)


@lru_cache(maxsize=8)
def lay_out(board: Board) -> Layout:
    return Layout(
        _in_place(board.table),
        _in_place(board.target or board.table),
        _pieces(board.slots),
        _pieces(board.obstacles),
    )


def geometry_of(board: Board) -> object:
    """All that decides where a marble lands. It is equal for boards that differ only in what they pay."""
    slots = tuple(group.model_copy(update={"outcome": ()}) for group in board.slots)
    parts = board.table, board.marble, board.launcher, slots, board.obstacles
    return board.units, board.physics, board.rules.stuck, parts


def placements(shape: Shape) -> list[tuple[Point, float]]:
    """Where each copy's origin is, and how far the copy is turned. A plain shape has one."""
    x, y = shape.at
    if isinstance(shape, Group) and (ring := shape.ring):
        bearings = [ring.start + ring.turn_to(copy) for copy in range(ring.count)]
        return [
            ((x + ring.radius * across, y + ring.radius * up), bearing + shape.rotate)
            for bearing, (across, up) in zip(bearings, map(bearing_vector, bearings), strict=True)
        ]
    if isinstance(shape, Group) and (grid := shape.grid):
        across, up = grid.spacing
        lengths = [grid.columns - (row % 2 if grid.stagger else 0) for row in range(grid.rows)]
        return [
            ((x + (column - (length - 1) / 2) * across, y + ((grid.rows - 1) / 2 - row) * up), shape.rotate)
            for row, length in enumerate(lengths)
            for column in range(length)
        ]
    return [(shape.at, shape.rotate)]


def _in_place(shape: Shape) -> Outline:
    return outline_of(shape.figure).placed(shape.at, shape.rotate)


@lru_cache(maxsize=4)  # so that moving a slot does not lay out a field of pegs again
def _pieces(groups: tuple[Group, ...]) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for index, group in enumerate(groups):
        figure = group.copy_figure
        outline = outline_of(figure)
        for copy, (at, rotate) in enumerate(placements(group)):
            placed = outline.placed(at, rotate)
            pieces.append(Piece(len(pieces) + 1, index, copy, figure, at, rotate, placed))
    return tuple(pieces)
