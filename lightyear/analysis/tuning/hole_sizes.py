"""Round slots that can be cut in only a few diameters, as with a set of hole saws."""

import math
from collections.abc import Iterable, Sequence

from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.checks.checking import check_board, flaws
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_length

_SMALLEST_METRES = 1e-6


def read_sizes(board: Board, texts: Sequence[str]) -> tuple[float, ...]:
    """Rising diameters in the board's units. A text may name another unit."""
    if not texts:
        raise InputError("List at least one size, such as 25mm,32mm,38mm.")
    try:
        diameters = sorted({round(float(parse_length(text, board.units)), 6) for text in texts})
    except InputError as error:
        raise InputError(f"Among the sizes, {error}.") from None
    # In 25,32,38mm the unit may be meant for all three.
    lengths = [(parse_length(text, "mm"), parse_length(text, "m")) for text in texts]
    if len({in_mm == in_metres for in_mm, in_metres in lengths if in_metres}) > 1:
        raise InputError("Give every size a unit, as in 25mm,32mm,38mm, or give none of them one.")
    left, bottom, right, top = lay_out(board).table.bounds
    least, most, units = diameters[0], diameters[-1], board.units
    if least * board.metres_per_unit < _SMALLEST_METRES:
        raise InputError("Every size must be above 0, and at least 0.001 mm.")
    if board.marble and least <= 2 * board.marble.radius:
        marble = f"The marble is {2 * board.marble.radius:g} {units} across"
        raise InputError(f"{marble}, so it does not fit a hole of {least:g} {units}. {_unit_hint(board)}")
    if most > min(right - left, top - bottom):
        raise InputError(f"A hole of {most:g} {units} does not fit on the table. {_unit_hint(board)}")
    return tuple(diameters)


def _unit_hint(board: Board) -> str:
    return f"Sizes are diameters in {board.units}, unless they have a unit, as 25mm has."


def _radius_of(group: int) -> ModelPath:
    return ("slots", group, "figure", "radius")


def _with_diameter(board: Board, groups: Iterable[int], diameter: float) -> Board:
    for group in groups:
        board = replaced(board, _radius_of(group), diameter / 2)
    return board


def with_listed_sizes(board: Board, groups: Sequence[int], sizes: Sequence[float]) -> Board:
    """Each of these entries of `slots` gets the listed size nearest to its own that there is room for."""
    if not groups:
        return board
    sized = _with_diameter(board, groups, sizes[0])
    if problems := check_board(sized):
        raise InputError(
            f"There is no room for even the smallest size, {sizes[0]:g} {board.units}, "
            f"where the round slots are. {problems[0].sentence()} {_unit_hint(board)}"
        )
    known = flaws(board) | flaws(sized)

    def distance(group: int, size: float) -> float:
        return abs(math.log(size / 2 / value_at(board, _radius_of(group))))

    # Slots that have a listed size already get their room first.
    for group in sorted(groups, key=lambda group: min(distance(group, size) for size in sizes)):
        for size in sorted(sizes, key=lambda size: distance(group, size)):
            tried = _with_diameter(sized, [group], size)
            if not check_board(tried) and flaws(tried) <= known:
                sized = tried
                break
    return sized
