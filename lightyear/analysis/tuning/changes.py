"""What a tuning changed, value by value and in plain words."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from lightyear.analysis.results import Change
from lightyear.board.model import Board, Circle, SlotGroup
from lightyear.files.numbers import plain, written_money

_ANGLES = ("start", "sweep", "tilt", "angle")
_WORDS = {"at": "position", "ring.start": "ring's start", "ring.radius": "ring's radius"}


def list_changes(old: Board, new: Board) -> Iterator[Change]:
    """`new` has the outcomes of `old`, by their old names and in their order."""

    money = partial(written_money, currency=old.currency)
    for was, now in zip(old.outcomes, new.outcomes, strict=True):
        if was.prize != now.prize:
            who = f"The slots marked {was.name} pay" if was.name == plain(was.prize) else f"{was.name} pays"
            words = f"{who} {money(now.prize)}, not {money(was.prize)}."
            yield Change(f"outcomes.{was.name}.prize", float(was.prize), float(now.prize), words)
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
    yield from _measures(old, "table", "The table", {"tilt": old.table.tilt}, {"tilt": new.table.tilt})
    if old.launcher and new.launcher:
        yield from _measures(old, "launcher", "The launcher", dict(old.launcher), dict(new.launcher))


def _geometry(group: SlotGroup) -> dict[str, Any]:
    figure = group.figure
    sizes: dict[str, Any] = {"diameter": 2 * figure.radius} if isinstance(figure, Circle) else dict(figure)
    if "points" in sizes:
        sizes["points"] = tuple(number for point in sizes["points"] for number in point)
    return sizes | {"at": group.at} | {f"ring.{key}": value for key, value in group.ring or ()}


def _measures(board: Board, key: str, who: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Change]:
    for name, was in old.items():
        if was != new[name]:
            unit = "°" if name.endswith(_ANGLES) else f" {board.units}" + "/s" * (name == "speed")
            before, after = (
                f"[{', '.join(f'{number:g}' for number in value)}]"
                if isinstance(value, tuple)
                else f"{value:g}"
                for value in (was, new[name])
            )
            words = f"{who}: {_WORDS.get(name, name.replace('_', ' '))} {after}{unit}, not {before}{unit}."
            yield Change(f"{key}.{name}", was, new[name], words)
