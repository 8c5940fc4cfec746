"""What a tuning or a fit changed, value by value and in plain words."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import zip_longest
from typing import Any

from lightyear.analysis.results import Change
from lightyear.analysis.rounding import counted
from lightyear.board.geometry.props import prop_height, ruler_text
from lightyear.board.materials import bounce_of, restitution_of
from lightyear.board.model import Board, Circle, Group, ObstacleGroup, Outcome, PayLine, Table
from lightyear.files.numbers import plain, written_money
from lightyear.files.text import quoted

_TABLE_KEYS = ("tilt", "lean", "lid", "friction", "rolling_resistance")
_ANGLES = ("start", "sweep", "tilt", "lean", "angle")
_UNITLESS = ("bounce", "restitution", "friction", "rolling_resistance", "grid.rows", "grid.columns")
_WORDS = {"at": "position", "to": "line's far end"} | {
    f"ring.{key}": f"ring's {key}" for key in ("start", "radius", "sweep")
}


def list_changes(old: Board, new: Board) -> Iterator[Change]:
    """`new` has the outcomes of `old`, by their old names and in their order."""

    money = partial(written_money, currency=old.currency)

    def repriced(key: str, pays: str, was: Outcome | PayLine, now: Outcome | PayLine) -> Iterator[Change]:
        if was.prize != now.prize:
            # A toy's price is not the tuner's to set: the amount is what the house can spend on it.
            who = f"The prize {quoted(was.label)} may cost" if was.label else pays
            words = f"{who} {money(now.prize)}, not {money(was.prize)}."
            yield Change(f"{key}.prize", float(was.prize), float(now.prize), words)

    for was, now in zip(old.outcomes, new.outcomes, strict=True):
        who = f"The slots marked {was.name} pay" if was.name == plain(was.prize) else f"{was.name} pays"
        yield from repriced(f"outcomes.{was.name}", who, was, now)
    for index, (line, moved) in enumerate(zip(old.rules.paytable, new.rules.paytable, strict=True), 1):
        key = f"rules.paytable.{index}"
        if line.least != moved.least:
            what = f"The prize {quoted(line.label)}" if line.label else f"Line {index} of the paytable"
            words = f"{what} is won from a total of {moved.least}, not {line.least}."
            yield Change(f"{key}.from", line.least, moved.least, words)
        yield from repriced(key, f"The line from {moved.least} pays", line, moved)
    if old.rules.stake != new.rules.stake:
        words = f"A game costs {money(new.rules.stake)}, not {money(old.rules.stake)}."
        yield Change("rules.stake", float(old.rules.stake), float(new.rules.stake), words)
    for number, (before, after) in enumerate(zip(old.slot_outcomes, new.slot_outcomes, strict=True), 1):
        if before != after:
            yield Change(f"slot.{number}.outcome", before, after, f"Slot {number} is {after}, not {before}.")
    first = 1
    for index, (group, tuned) in enumerate(zip(old.slots, new.slots, strict=True), 1):
        who = f"Slots {first} to {first + group.count - 1}" if group.count > 1 else f"Slot {first}"
        yield from _measures(old, f"slots.{index}", who, _geometry(group), _geometry(tuned))
        first += group.count
    old_table, new_table = (_materials(each, each.table, new.table) for each in (old, new))
    yield from _measures(old, "table", "The table", old_table, new_table)
    yield from _obstacle_changes(old, new)
    if old.launcher and new.launcher:
        yield from _measures(old, "launcher", "The launcher", dict(old.launcher), dict(new.launcher))


def _obstacle_changes(old: Board, new: Board) -> Iterator[Change]:
    """Entries keep their old numbers, and removals come last, so that the changes can be made in order."""
    removed, count = [], len(old.obstacles)
    matcher = SequenceMatcher(None, old.obstacles, new.obstacles)
    for _, first, stop, new_first, new_stop in matcher.get_opcodes():
        pairs = zip_longest(old.obstacles[first:stop], new.obstacles[new_first:new_stop])
        for number, (was, now) in enumerate(pairs, first + 1):
            if now is None:
                words = f"Entry {number} of the obstacles is taken out."
                removed.append(Change(f"obstacles.{number}", _field_keys(was), None, words))
            elif was is None:
                count += 1
                yield Change(f"obstacles.{count}", None, _field_keys(now), _field_in_words(new, now))
            elif was != now:
                before = _materials(old, was, now) | _geometry(was)
                after = _materials(new, now, now) | _geometry(now)
                who = f"Entry {number} of the obstacles"
                yield from _measures(old, f"obstacles.{number}", who, before, after)
    yield from reversed(removed)


def _field_keys(field: ObstacleGroup) -> dict[str, Any]:
    return field.figure.model_dump() | field.model_dump(include={"at", "grid"})


def _field_in_words(board: Board, field: ObstacleGroup) -> str:
    keys, units = _geometry(field), board.units
    thickness, (spacing, _) = keys["diameter"], keys["grid.spacing"]
    return (
        f"Add {counted(keys['grid.rows'], 'row')} of pegs, centred on [{field.at[0]:zg}, {field.at[1]:zg}]: "
        f"{field.count} in all, {thickness:g} {units} thick and {spacing:g} {units} apart."
    )


def _materials(board: Board, part: Table | ObstacleGroup, written: Table | ObstacleGroup) -> dict[str, Any]:
    """Of `bounce` and `restitution`, only the one that `written` gives."""
    obstacle = part if isinstance(part, ObstacleGroup) else None
    values = {} if obstacle else {key: getattr(part, key) for key in _TABLE_KEYS}
    for key, rebound_of in (("bounce", bounce_of), ("restitution", restitution_of)):
        if getattr(written, key) is not None:
            values[key] = round(rebound_of(board.table, obstacle), 4)
    return values


def _geometry(group: Group) -> dict[str, Any]:
    figure = group.figure
    sizes: dict[str, Any] = {"diameter": 2 * figure.radius} if isinstance(figure, Circle) else dict(figure)
    if "points" in sizes:
        sizes["points"] = tuple(number for point in sizes["points"] for number in point)
    repeats = {
        f"{kind}.{key}": value for kind in ("ring", "grid") for key, value in getattr(group, kind) or ()
    }
    return sizes | {"at": group.at} | repeats


def _measures(board: Board, key: str, who: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Change]:
    for name, was in old.items():
        if was != new[name] and new[name] is None:  # only a line is ever taken away
            yield Change(f"{key}.{name}", was, None, f"{who} has no line.")
        elif was != new[name]:
            what = _WORDS.get(name, name.removeprefix("grid.").replace("_", " "))
            words = f"{who}: {what} {_measure(board, name, new[name])}, not {_measure(board, name, was)}."
            if name == "tilt" and was and new[name]:
                heights = (ruler_text(board, prop_height(board, each)) for each in (new[name], was))
                words += " That is a prop of {}, not {}.".format(*heights)
            yield Change(f"{key}.{name}", was, new[name], words)


def _measure(board: Board, name: str, value: Any) -> str:
    text = f"[{', '.join(f'{each:zg}' for each in value)}]" if isinstance(value, tuple) else f"{value:zg}"
    if name in _UNITLESS:
        return text
    return f"{text}°" if name.endswith(_ANGLES) else f"{text} {board.units}{'/s' if name == 'speed' else ''}"
