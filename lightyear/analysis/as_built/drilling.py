"""Round holes and pegs that are each a little off their marks."""

import numpy as np
import shapely

from lightyear.analysis.as_built.unknowns import deviation_of
from lightyear.arrays import Floats
from lightyear.board.geometry.layout import Piece, lay_out
from lightyear.board.model import Circle, Group, RollingBoard, SlotGroup

_FURTHEST = 4  # standard deviations


class Drilling:
    """Each piece keeps to its own half of the gap to its nearest neighbour, so no two come to overlap."""

    def __init__(self, board: RollingBoard) -> None:
        self._layout, self._deviation = lay_out(board), deviation_of(board, "drilling")
        pieces = (*self._layout.slots, *self._layout.obstacles)
        launcher = shapely.LineString([board.launcher.at, board.launcher.to or board.launcher.at])
        fixed = self._layout.table.polygon().boundary, launcher.buffer(board.marble.radius)
        shapes = np.array([*(piece.outline.polygon(32) for piece in pieces), *fixed])
        is_round = np.array([isinstance(piece.figure, Circle) for piece in pieces])
        self._room = is_round * _FURTHEST * self._deviation
        own, other = shapely.STRtree(shapes).query(shapes[: len(pieces)], "dwithin", 2 * self._room)
        own, other = own[own != other], other[own != other]
        np.minimum.at(self._room, own, shapely.distance(shapes[own], shapes[other]) / 2)

    @property
    def moves_any(self) -> bool:
        return bool(self._room.any())

    def drilled(self, board: RollingBoard, random: np.random.Generator) -> RollingBoard:
        """`board` has the same layout. Each copy in a ring or a grid becomes an entry of its own."""
        if not self.moves_any:
            return board
        shifts = random.normal(0, self._deviation, (len(self._room), 2))
        shifts *= (self._room / np.hypot(*shifts.T)).clip(max=1)[:, None]
        slots, obstacles = self._layout.slots, self._layout.obstacles
        moved_slots = _shifted(board.slots, slots, shifts[: len(slots)])
        moved_obstacles = _shifted(board.obstacles, obstacles, shifts[len(slots) :])
        return board.model_copy(update={"slots": moved_slots, "obstacles": moved_obstacles})


def _shifted(groups: tuple[Group, ...], pieces: tuple[Piece, ...], shifts: Floats) -> tuple[Group, ...]:
    entries = []
    for piece, (across, up) in zip(pieces, shifts.tolist(), strict=True):
        group, at = groups[piece.group], (piece.at[0] + across, piece.at[1] + up)
        own = {"figure": piece.figure, "at": at, "rotate": piece.rotate, "ring": None, "grid": None}
        outcome = {"outcome": (group.outcome_of(piece.copy),)} if isinstance(group, SlotGroup) else {}
        entries.append(group.model_copy(update={**own, **outcome}))
    return tuple(entries)
