"""What a field of the model says about its key. Reader, writer, schema and editor all ask here."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from enum import Enum
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from lightyear.files import numbers

BOUNDS = {"gt": "above {}", "ge": "{} or more", "lt": "below {}", "le": "at most {}"}


class Kind(Enum):
    """What a number measures, which decides the forms that it may be written in."""

    NUMBER = "a bare number"
    LENGTH = "a length in the board's units, or with a unit of its own"
    SIZE = "a length that, unless it is 0, is large enough to draw"
    RADIUS = "a size that a file may give as `diameter` instead"
    ANGLE = "degrees"
    SPEED = "the board's units per second, or with a unit of its own"
    SHARE = "a number or a percentage"
    MONEY = "an amount, with or without its currency"

    @property
    def is_length(self) -> bool:
        return self in (Kind.LENGTH, Kind.SIZE, Kind.RADIUS)

    def parse(self, text: str, units: str, currency: str) -> Decimal:
        if self.is_length or self is Kind.SPEED:
            return (numbers.parse_length if self.is_length else numbers.parse_speed)(text, units)
        if self is Kind.MONEY:
            return numbers.parse_money(text, currency)
        unitless = {Kind.ANGLE: numbers.parse_angle, Kind.SHARE: numbers.parse_share}
        return unitless.get(self, numbers.parse_number)(text)


class Pair(NamedTuple):
    """Two numbers: how an error shows their form, and the editor's label for each.

    A range may be written as one number, which is then both of its ends.
    """

    form: str
    labels: tuple[str, str]
    is_range: bool = False
    # Where the two measure different things.
    kinds: tuple[Kind, Kind] | None = None


class Key(NamedTuple):
    """A field, taken apart. `type` is that of one value, inside any pair, list or `| None`."""

    name: str
    type: Any
    kind: Kind = Kind.NUMBER
    label: str = ""
    default: Any = None
    pair: Pair | None = None
    choices: tuple[str, ...] = ()
    is_optional: bool = False
    is_list: bool = False
    fewest_items: int = 0
    # Its limits under pydantic's names, such as {"ge": 0, "le": 1}.
    bounds: Mapping[str, float] = {}
    # Its name in files, where Python does not allow a field to have that name.
    written: str | None = None

    def of_item(self, index: int) -> "Key":
        """The key as it holds for one of its numbers."""
        return self._replace(kind=self.pair.kinds[index]) if self.pair and self.pair.kinds else self

    @property
    def name_in_file(self) -> str:
        return self.written or self.name

    @property
    def is_range(self) -> bool:
        return self.pair is not None and self.pair.is_range

    @property
    def is_section(self) -> bool:
        return issubclass(self.type, BaseModel)

    @property
    def written_names(self) -> tuple[str, ...]:
        return ("diameter", self.name) if self.kind is Kind.RADIUS else (self.name_in_file,)


@cache
def keys_of(model: type[BaseModel]) -> dict[str, Key]:
    """The model's fields in order. The result is shared, so copy it before changing it."""
    keys = {}
    for name, field in model.model_fields.items():
        parts = [*_parts(field.annotation), *field.metadata]
        rules = [rule for part in parts for rule in getattr(part, "metadata", [part])]
        marks = {type(part): part for part in parts}  # the outermost of each sort comes last, and wins
        keys[name] = Key(
            name,
            next((part for part in parts if isinstance(part, type)), str),
            kind=marks.get(Kind, Kind.NUMBER),
            label=field.title or name.replace("_", " ").capitalize(),
            default=None if field.is_required() else field.default,
            pair=marks.get(Pair),
            choices=next((get_args(part) for part in parts if get_origin(part) is Literal), ()),
            is_optional=type(None) in parts,
            is_list=... in parts,
            fewest_items=max(getattr(part, "min_length", 0) for part in parts),
            bounds={word: getattr(rule, word) for rule in rules for word in BOUNDS if hasattr(rule, word)},
            written=field.serialization_alias,
        )
    return keys


def written_names(model: type[BaseModel]) -> list[str]:
    """Every key that a file may use for the model's fields."""
    return [name for key in keys_of(model).values() for name in key.written_names]


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)
