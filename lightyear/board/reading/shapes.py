"""The table, the target, slots and obstacles, whose keys stand beside those of their figure."""

from typing import Any, TypeVar

from lightyear.board.keys import written_names
from lightyear.board.model import FIGURES, Circle, Figure, Group, Shape, SlotGroup, figures_for
from lightyear.board.reading.values import Item, Keys, Readers, ValueReader

Placed = TypeVar("Placed", bound=Shape)

STAND_IN = Circle.model_construct(radius=1.0)
"""Takes the place of a figure that cannot be read, so that the rest of the board can be checked."""

_PLACING = ("at", "rotate", "ring", "grid")


def read_shape(values: ValueReader, model: type[Placed], item: Item, special: Readers) -> Placed:
    """After a fault it has stand-ins for what is missing, and is noted as unread if its form or place is."""
    faults = len(values.problems)
    stand_ins: dict[str, Any] = {"outcome": ("",)} if model is SlotGroup else {}
    if (keys := values.keys(item)) is None:
        values.unread.add(item.path)
        return model(figure=STAND_IN, **stand_ins)
    if issubclass(model, Group) and "ring" in keys and "grid" in keys:
        values.refuse(keys["grid"], "a shape cannot have both 'ring' and 'grid'", "Keep one of them")
    names = [name for name in written_names(model) if name != "figure"]
    figure = _figure(values, model, item, keys, names)
    place = {
        name: values.value(model, name, keys[name]) for name in _PLACING if name in names and name in keys
    }
    place = {name: value for name, value in place.items() if value is not None}
    place["figure"] = figure or STAND_IN
    if figure is None or len(values.problems) > faults:
        values.unread.add(item.path)
    others = {name: each for name, each in keys.items() if name not in _PLACING}
    return values.build(model, item, others, special, **place) or model(**place, **stand_ins)


def _figure(
    values: ValueReader, model: type[Shape], item: Item, keys: Keys, others: list[str]
) -> Figure | None:
    allowed = figures_for(model)
    # A figure in the wrong part is read all the same, and checking says where it belongs.
    misplaced = {word: word for word in FIGURES.keys() - allowed}
    shape = values.keyword(keys["shape"], allowed, misplaced) if "shape" in keys else None
    possible = [FIGURES[shape]] if shape else allowed.values()
    sizes = dict.fromkeys(name for figure in possible for name in written_names(figure))
    values.refuse_unknown(item, keys, [*sizes, *others])
    if "shape" not in keys:
        values.refuse_missing(item, "shape", f"Use one of: {', '.join(allowed)}")
    return values.build(FIGURES[shape], item, keys) if shape else None
