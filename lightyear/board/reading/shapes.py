"""The table, the target, slots and obstacles, whose keys stand beside those of their figure."""

from contextlib import suppress
from typing import Any, TypeVar

from lightyear.board.keys import written_names
from lightyear.board.model import FIGURES, Circle, Figure, Group, Shape, SlotGroup, figures_for
from lightyear.board.reading.values import Keys, Readers, RefusedError, ValueReader, attempt
from lightyear.board.text.tree import Item

Placed = TypeVar("Placed", bound=Shape)

STAND_IN = Circle.model_construct(radius=1.0)
"""Takes the place of a figure that cannot be read, so that the rest of the board can be checked."""

_PLACING = ("at", "rotate", "ring", "grid")


def read_shape(values: ValueReader, model: type[Placed], item: Item, special: Readers) -> Placed:
    """After a fault it has stand-ins for what is missing, and is noted as unread if its form or place is."""
    faults = len(values.problems)
    stand_ins: dict[str, Any] = {"outcome": ("",)} if model is SlotGroup else {}
    if (keys := attempt(values.keys, item)) is None:
        values.unread.add(item.path)
        return model(figure=STAND_IN, **stand_ins)
    if issubclass(model, Group) and "ring" in keys and "grid" in keys:
        values.note(keys["grid"], "a shape cannot have both 'ring' and 'grid'", "Keep one of them")
    names = [name for name in written_names(model) if name != "figure"]
    figure = _figure(values, model, item, keys, names)
    place: dict[str, Any] = {"figure": figure or STAND_IN}
    for name in _PLACING:
        if name in names and name in keys:
            with suppress(RefusedError):
                place[name] = values.value(model, name, keys[name])
    if figure is None or len(values.problems) > faults:
        values.unread.add(item.path)
    others = {name: each for name, each in keys.items() if name not in _PLACING}
    return attempt(values.build, model, item, others, special, **place) or model(**place, **stand_ins)


def _figure(
    values: ValueReader, model: type[Shape], item: Item, keys: Keys, others: list[str]
) -> Figure | None:
    allowed = figures_for(model)
    # A figure in the wrong part is read all the same, and checking says where it belongs.
    misplaced = {word: word for word in FIGURES.keys() - allowed}
    shape = attempt(values.keyword, keys["shape"], allowed, misplaced) if "shape" in keys else None
    possible = [FIGURES[shape]] if shape else allowed.values()
    sizes = dict.fromkeys(name for figure in possible for name in written_names(figure))
    values.note_unknown(item, keys, [*sizes, *others])
    if "shape" not in keys:
        values.note_missing(item, "shape", f"Use one of: {', '.join(allowed)}")
    return attempt(values.build, FIGURES[shape], item, keys) if shape else None
