"""The knob for which slot has which outcome."""

from random import Random

from lightyear.analysis.tuning.goal import Goal
from lightyear.analysis.tuning.knobs import Knob
from lightyear.board.changing.outcomes import with_slot_outcomes
from lightyear.board.model import MISS, Board


def outcomes_knob(board: Board, goal: Goal) -> Knob | None:
    """Every outcome keeps at least one slot."""
    old = board.slot_outcomes
    free = [index for index, is_free in enumerate(goal.free_slots(board)) if is_free]
    palette = [
        outcome.name
        for outcome in board.outcomes
        if outcome.name not in goal.locked_outcomes and (outcome.name != MISS or MISS in old)
    ]

    def neighbour(current: tuple[str, ...], _: Board, random: Random) -> tuple[str, ...]:
        """Two slots swap, or one gets a new outcome and another may get its old one back."""
        names, (first, second) = list(current), random.choices(free, k=2)
        names[first], names[second] = random.choice(
            [(names[second], names[first]), *((random.choice(palette), now[second]) for now in (old, names))]
        )
        return tuple(names) if set(names) >= set(old) else current

    def changes(names: tuple[str, ...]) -> float:
        return sum(name != was for name, was in zip(names, old, strict=True))

    return Knob(with_slot_outcomes, old, neighbour, changes) if free and palette[1:] else None
