"""Changes to which outcomes a board's slots have."""

from collections.abc import Sequence
from typing import Any

from lightyear.board.changing.paths import ModelPath, replaced
from lightyear.board.colors import NAMED_COLORS, assign_colors
from lightyear.board.model import MISS, Board, Outcome
from lightyear.files.errors import InputError
from lightyear.files.numbers import plain
from lightyear.files.text import quoted

_OUTCOME_NAMES = ("green", "blue", "yellow", "red", "purple", "orange", "pink", "teal")


def usual_outcome(board: Board, wanted: str) -> str | None:
    """For a new slot: the one wanted if the board has it, or else its first. None if it has only a miss."""
    names = [outcome.name for outcome in board.outcomes if outcome.name != MISS]
    return wanted if wanted in names else next(iter(names), None)


def with_new_outcome(board: Board) -> tuple[Board, str]:
    taken = {outcome.name for outcome in board.outcomes}
    names = (*_OUTCOME_NAMES, *(f"prize {number}" for number in range(1, len(taken) + 2)))
    name = next(name for name in names if name not in taken)
    worth: dict[str, Any] = {"points": 1} if board.rules.paytable else {"prize": 2 * board.rules.stake}
    outcome = Outcome(name=name, color=NAMED_COLORS.get(name, Outcome(name="").color), **worth)
    return replaced(board, ("outcomes",), (*board.outcomes, outcome)), name


def with_slot_outcomes(board: Board, names: Sequence[str]) -> Board:
    """Each changed group gets the shortest list that cycles to its slots' outcomes."""
    groups, first = [], 0
    for group in board.slots:
        own = tuple(names[first : first + group.count])
        first += group.count
        if own != group.outcome * (group.count // len(group.outcome)):
            lengths = (length for length in range(1, len(own) + 1) if not len(own) % length)
            cycle = next(own[:length] for length in lengths if own[:length] * (len(own) // length) == own)
            group = group.model_copy(update={"outcome": cycle})
        groups.append(group)
    return board.model_copy(update={"slots": tuple(groups)})


def with_outcome_on(board: Board, items: Sequence[ModelPath], name: str) -> Board:
    """Every slot among the items gets this outcome."""
    slots = list(board.slots)
    for index in (int(item[1]) for item in items if item[0] == "slots"):
        slots[index] = replaced(slots[index], ("outcome",), (name,))
    return replaced(board, ("slots",), tuple(slots))


def without_outcome(board: Board, index: int) -> Board:
    name = board.outcomes[index].name
    if name == MISS:
        raise InputError("A miss is always there.")
    if name in board.slot_outcomes:
        raise InputError(f"Give the slots of {quoted(name)} another outcome first.")
    return replaced(board, ("outcomes",), board.outcomes[:index] + board.outcomes[index + 1 :])


def with_numbers_renamed(old: Board, new: Board) -> Board:
    """An outcome that was named for its prize is named for its new one."""
    numeric = {outcome.name for outcome in old.outcomes if outcome.name == plain(outcome.prize)}
    others = {outcome.name for outcome in old.outcomes} - numeric
    names = {each.name: plain(each.prize) for each in new.outcomes if each.name in numeric}
    if others & set(names.values()) or len(set(names.values())) < len(names):
        return new
    colors = {outcome.name: outcome.color for outcome in old.outcomes}
    unasked = assign_colors(dict.fromkeys(colors))

    def rename(outcome: Outcome) -> Outcome:
        name, color = names.get(outcome.name, outcome.name), outcome.color
        if name != outcome.name and color == unasked[outcome.name]:
            # A colour from the palette must not be written into the file as if it had been chosen.
            color = colors.get(name, Outcome(name=name).color)
        return outcome.model_copy(update={"name": name, "color": color})

    renamed = with_slot_outcomes(new, [names.get(name, name) for name in new.slot_outcomes])
    return replaced(renamed, ("outcomes",), tuple(map(rename, new.outcomes)))
