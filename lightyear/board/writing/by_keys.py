"""A board changed by keys such as "slots.2.diameter"."""

from collections.abc import Mapping
from typing import Any

from lightyear.board.keys import written_names
from lightyear.board.loading import BoardFile, open_mapping
from lightyear.board.model import Board, Frozen, Launcher
from lightyear.board.reading.outcomes import fold_outcome
from lightyear.board.reading.whole_board import read_board
from lightyear.board.text.edits import Place, Replace, TreeEdit
from lightyear.board.text.mappings import mapping_of, plain_copy, yaml_of
from lightyear.board.text.splicing import splice
from lightyear.board.text.tree import fold_key
from lightyear.board.writing.blank import text_of
from lightyear.board.writing.rewriting import rewrite
from lightyear.files.errors import InputError
from lightyear.files.text import closest, quoted

# A file gives one of each pair, so setting either takes the other away.
_EITHER = {"diameter": "radius", "radius": "diameter", "bounce": "restitution", "restitution": "bounce"}
# What a file means by leaving a list out.
_UNWRITTEN_LISTS = {
    "at": (0, 0),
    "scatter": Launcher.model_fields["scatter"].default,
    **dict.fromkeys(("slots", "obstacles", "paytable"), ()),
}


def changed_file(file: BoardFile, values: Mapping[str, Any]) -> BoardFile:
    """The values go through the reader, so they have a file's forms and get its refusals."""
    if not isinstance(values, Mapping):
        raise InputError('The changes are a dict of keys and values, such as {"table.tilt": 7}.')
    for key, value in values.items():
        if fold_key(str(key)) == "units":
            file = _in_units(file, str(value))
    board = file.board or file.checked_board()
    keys: dict[Any, Any] = mapping_of(text_of(board)) | {"name": board.name}
    keys["slots"] = keys.get("slots") or []
    slots, obstacles = (list(keys.get(part) or ()) for part in ("slots", "obstacles"))
    # Outcomes come last, since a new one is known only once a slot has it.
    for key in sorted(values, key=lambda key: fold_key(str(key)).startswith("outcomes")):
        try:
            _set(keys, _steps(board, keys, str(key), values[key]), values[key])
        except LookupError as error:
            raise InputError(f"{quoted(str(key), 80)} cannot be changed: {error.args[0]}.") from None
    text = rewrite(
        file.text,
        open_mapping(keys).checked_board(),
        slot_sources=_sources(slots, keys.get("slots")),
        obstacle_sources=_sources(obstacles, keys.get("obstacles")),
        source_name=file.label,
    )
    return file.with_text(text)


def _in_units(file: BoardFile, units: str) -> BoardFile:
    """In the text itself, which alone knows the values that name a unit of their own."""
    assert file.reading.tree
    root = Place(file.reading.tree)
    edits: list[TreeEdit] = [Replace(place, units)] if (place := root.keyed().get("units")) else []
    return file.with_text(splice(file.text, root, edits))


def _sources(old: list[Any], new: list[Any] | None) -> list[int | None] | None:
    """So that comments stay with their entries when one is removed."""
    indexes = {id(entry): index for index, entry in enumerate(old)}
    sources = [indexes.get(id(entry)) for entry in new or ()]
    return sources if any(source is not None for source in sources) else None


def _steps(board: Board, keys: dict[Any, Any], key: str, value: Any) -> list[Any]:
    first, *rest = map(fold_key, key.split("."))
    if first == "outcomes" and rest:
        # A name may have points of its own, as 0.5 has.
        name = key.partition(".")[2]
        names = _outcome_names(board, keys)
        if len(rest) == 1 or isinstance(value, Mapping) or fold_outcome(name, board.currency) in names:
            rest = []
        else:
            name, rest = name.rpartition(".")[0], rest[-1:]
        if (folded := fold_outcome(name, board.currency)) in names:
            return [first, names[folded], *rest]
        if isinstance(value, Mapping):
            return [first, name]
        near = closest(folded, names)
        raise LookupError(
            f"there is no outcome {quoted(folded)}" + (f", but there is {quoted(near)}" if near else "")
        )
    if first == "slot" and rest[1:] == ["outcome"]:
        # Earlier keys may have changed how many slots each entry has.
        now = read_board(yaml_of(keys), "board").draft
        if not now or not now.slots or len(now.slots) != len(keys["slots"]):
            raise LookupError("the changes before it leave the slots with faults, so they have no numbers")
        copy = _index(rest[0], len(now.slot_outcomes))
        for number, (group, entry) in enumerate(zip(now.slots, keys["slots"], strict=True), 1):
            if copy < group.count:
                cycle = _outcomes_of(entry)
                entry["outcome"] = [cycle[each % len(cycle)] for each in range(group.count)]
                return ["slots", str(number), "outcome", str(copy + 1)]
            copy -= group.count
    return [first, *rest]


def _outcome_names(board: Board, keys: dict[Any, Any]) -> dict[str, Any]:
    """Each under its folded name, as `keys` spells it."""
    slots, listed = keys.get("slots"), keys.get("outcomes")
    names = [
        *(name for slot in (slots if isinstance(slots, list) else ()) for name in _outcomes_of(slot)),
        *(outcome.name for outcome in board.outcomes),
        *(listed if isinstance(listed, dict) else ()),
    ]
    return {fold_outcome(str(name), board.currency): name for name in names}


def _outcomes_of(slot: Any) -> list[Any]:
    outcome = slot.get("outcome") if isinstance(slot, dict) else None
    return outcome if isinstance(outcome, list) else [outcome]


def _index(step: str, length: int) -> int:
    if not (step.isdecimal() and 1 <= int(step) <= length):
        entries = f"its entries are numbered from 1 to {length}" if length else "it has no entries"
        raise LookupError(f"{entries}, so there is no {quoted(step)}")
    return int(step) - 1


def _set(part: Any, steps: list[Any], value: Any) -> None:
    step, *rest = steps
    if isinstance(part, list):
        if step == str(len(part) + 1) and not rest and value is not None:
            part.append(None)
        step = _index(step, len(part))
    elif not isinstance(part, dict):
        raise LookupError(f"the value before {quoted(step)} has no parts")
    elif part.get(step) is None and rest:
        part[step] = list(_UNWRITTEN_LISTS[step]) if step in _UNWRITTEN_LISTS else {}
    if rest:
        _set(part[step], rest, value)
    elif value is None and (isinstance(part, list) or step in part):
        del part[step]
    elif value is None:
        # The reader never sees this key, so it cannot catch a slip.
        if step not in _all_keys() and (near := closest(str(step), map(str, part))):
            raise LookupError(f"there is no key {quoted(str(step))}, but there is {quoted(near)}")
    else:
        if step in _EITHER:
            part.pop(_EITHER[step], None)
        # `tune` lists a polygon's corners as x, y, x, y and so on.
        if step == "points" and isinstance(value, tuple) and all(isinstance(x, int | float) for x in value):
            value = zip(value[::2], value[1::2], strict=False)
        part[step] = plain_copy(value)


def _all_keys(kind: type[Frozen] = Frozen) -> set[str]:
    return set(written_names(kind)).union(*map(_all_keys, kind.__subclasses__()))
