"""What a file of tallies tells apart: slots, or only outcomes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lightyear.analysis.tallies.reading import Tallies
from lightyear.arrays import Floats
from lightyear.board.model import MISS, Board


class Categories(NamedTuple):
    """`members[category, slot]` is 1 if the slot belongs to the category, and else 0. Slot 0 is a miss."""

    names: list[str]
    counts: NDArray[np.int64]
    members: Floats

    def by_outcome(self, board: Board) -> dict[str, int] | None:
        """None if a slot was not tallied, or if a category's slots have several outcomes on this board."""
        counts, names = {each.name: 0 for each in board.outcomes}, np.array(board.landing_outcomes)
        for members, count in zip(self.members, self.counts.tolist(), strict=True):
            if len(outcomes := set(names[members > 0].tolist())) > 1:
                return None
            counts[outcomes.pop() if outcomes else MISS] += count
        return counts if self.members.any(axis=0).all() else None


def categories_of(board: Board, tallies: Tallies) -> Categories:
    """The misses are a category only if they were recorded."""
    by_slot = board.landing_outcomes
    if tallies.by_slot is not None:
        numbers = sorted(tallies.by_slot, key=lambda number: number or len(by_slot))
        names = [f"slot {number}" if number else MISS for number in numbers]
        counts = [tallies.by_slot[number] for number in numbers]
        return Categories(names, np.array(counts), np.equal.outer(numbers, range(len(by_slot))).astype(float))
    names = [each.name for each in board.outcomes if each.name != MISS or tallies.misses_recorded]
    members = np.array([[name == other for other in by_slot] for name in names], float)
    return Categories(names, np.array([tallies.counts.get(name, 0) for name in names]), members)
