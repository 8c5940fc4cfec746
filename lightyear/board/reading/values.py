"""Single values and sets of keys, read from the tree. A fault is noted and reading goes on."""

import re
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from lightyear.board.keys import BOUNDS, Key, Kind, Pair, keys_of, written_names
from lightyear.board.limits import MAX_LENGTH_METRES, MAX_PAY_LINES, MIN_SIZE_METRES
from lightyear.board.model import METRES_PER_UNIT, Units
from lightyear.board.problems import KeyPath, Problem
from lightyear.board.text.tree import Mapping, Node, Scalar, Sequence, fold_key
from lightyear.files import numbers
from lightyear.files.errors import InputError
from lightyear.files.text import closest, printable, quoted

MOST_PROBLEMS = 100

Model = TypeVar("Model", bound=BaseModel)

_COMMA_FIX = 'Inside brackets or braces a comma separates, so a decimal comma needs quotes: "1,6", or 1.6'
_FLAGS = dict.fromkeys(("yes", "on", "1"), "true") | dict.fromkeys(("no", "off", "0"), "false")
# Slips that are a different word, which no spelling match would find.
_OTHER_WORDS = {
    **dict.fromkeys(("position", "center", "centre", "x", "y"), "at"),
    **dict.fromkeys(("angle", "rotation"), "rotate"),
    **dict.fromkeys(("payout", "pays", "value"), "prize"),
    **dict.fromkeys(("cost", "bet", "price"), "stake"),
    "elasticity": "restitution",
    **dict.fromkeys(("cover", "ceiling"), "lid"),
    **dict.fromkeys(("multiplier", "times", "factor"), "multiply"),
    **dict.fromkeys(("least", "min", "total", "at_least"), "from"),
    **dict.fromkeys(("retries", "max_retries"), "retry_limit"),
    "score": "points",
    "prizes": "paytable",
    "name": "label",
    "slope": "tilt",
    "width": "thickness",
    **dict.fromkeys(("line", "wall", "path"), "rail"),
    "type": "shape",
    "ball": "marble",
    "holes": "slots",
    "pegs": "obstacles",
    "square": "rectangle",
    "triangle": "polygon",
}


class Item(NamedTuple):
    """A node with its key path, and the line to blame for it."""

    node: Node
    path: KeyPath
    line: int

    @property
    def name(self) -> str:
        """What a message calls it."""
        keys = [step for step in self.path if isinstance(step, str)]
        if not keys:
            return "the board"
        return ("an entry of " if isinstance(self.path[-1], int) else "") + quoted(keys[-1])

    @property
    def is_empty(self) -> bool:
        return isinstance(self.node, Scalar) and self.node.is_empty


Keys = dict[str, Item]
Readers = dict[str, Callable[[Item], Any]]


def suggestion(word: str, choices: Collection[str]) -> str:
    other = _OTHER_WORDS.get(fold_key(word), "")
    if match := other if other in choices else closest(word, choices):
        return f"Did you mean {quoted(match)}?"
    return f"Use one of: {', '.join(choices)}"


class ValueReader:
    """Each method gives a value, or notes a problem and gives None."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.unread: set[KeyPath] = set()  # where the draft has stand-ins
        self.units: Units = "cm"
        self.currency = ""
        self.sign = ""  # the currency sign that the file used first
        # Aliases share their items, and may repeat one list thousands of times.
        self._lists_read: dict[tuple[int, str], tuple[Any, ...]] = {}

    def refuse(self, item: Item, message: str, fix: str | None = None) -> None:
        self.problems.append(Problem(message, item.path, item.line, fix))

    def refuse_missing(self, item: Item, key: str, fix: str | None = None) -> None:
        self.problems.append(
            Problem(f"{item.name} is missing the key '{key}'", (*item.path, key), item.line, fix)
        )

    def keys(self, item: Item, fold: Callable[[str], str] = fold_key) -> Keys | None:
        """A mapping's entries under their folded keys."""
        node = item.node
        if item.is_empty:
            return {}
        if not isinstance(node, Mapping):
            cramped = isinstance(node, Scalar) and re.search(r"\w:\S", node.text)
            found = quoted(node.text) if isinstance(node, Scalar) else "a list"
            fix = "Put a space after each colon" if cramped else "Write each as `key: value`"
            self.refuse(item, f"{item.name} must hold keys and values, not {found}", fix)
            return None
        keys: Keys = {}
        previous: Node | None = None
        for key, value, _ in node.entries:
            name = fold(key.text)
            entry = Item(value, (*item.path, name), (key.alias or key.span).line)
            if node.flow and entry.is_empty and (split := _split_number(previous, key)):
                self.refuse(entry, f"the comma splits {quoted(split)} in two", _COMMA_FIX)
            elif name in keys:
                message = f"the key {quoted(key.text)} is repeated (first on line {keys[name].line})"
                self.refuse(entry, message, "Keep one of them")
            else:
                keys[name] = entry
            previous = value
        return keys

    def refuse_unknown(self, owner: Item, keys: Keys, known: Collection[str]) -> None:
        for key, item in keys.items():
            if key not in known and len(self.problems) <= MOST_PROBLEMS:
                fix = "Put a space after the colon" if ":" in key else suggestion(key, known)
                self.refuse(item, f"unknown key {quoted(key)} in {owner.name}", fix)

    def build(
        self, model: type[Model], owner: Item, keys: Keys, special: Readers | None = None, **given: Any
    ) -> Model | None:
        """The model from the keys that are written. It decides the ranges and what is required.

        Each key is read as its field says, unless it has a `special` reader or its value is `given`.
        """
        values = dict(given)
        for name, key in keys_of(model).items():
            if key.kind is Kind.RADIUS:
                values[name] = self._radius(key, owner, keys)
                keys = {name: keys["diameter"]} | keys if "diameter" in keys else keys
            elif key.name_in_file in keys and name not in given:
                read = (special or {}).get(name) or partial(self.value, model, name)
                values[name] = read(keys[key.name_in_file])
        sound = {key: value for key, value in values.items() if value is not None}
        try:
            built = model(**sound)
        except ValidationError as error:
            for fault in error.errors():
                name, indexes = str(fault["loc"][0]), fault["loc"][1:]
                key = keys_of(model)[name]
                if name not in values:
                    self.refuse_missing(owner, key.name_in_file)
                elif name in sound:
                    self._refuse_range(_descend(keys[key.name_in_file], indexes), key, fault.get("ctx", {}))
            return None
        return built if len(sound) == len(values) else None

    def section(self, model: type[Model], item: Item) -> Model | None:
        if (keys := self.keys(item)) is None:
            return None
        self.refuse_unknown(item, keys, written_names(model))
        return self.build(model, item, keys)

    def value(self, model: type[BaseModel], name: str, item: Item) -> Any:
        """One of the model's keys, in any form that its field allows."""
        key = keys_of(model)[name]
        if key.is_section:
            return self._lines(key.type, item) if key.is_list else self.section(key.type, item)
        if key.pair and key.is_list:
            return self._points(key, key.pair, item, model.__name__.lower())
        if key.pair:
            return (self._range if key.is_range else self._pair)(key, key.pair, item)
        if key.type is str:
            return self.keyword(item, key.choices) if key.choices else self.text(item)
        if key.type is bool:
            word = self.keyword(item, ("true", "false"), _FLAGS)
            return word and word == "true"
        return self.number(key, item)

    def _lines(self, model: type[Model], item: Item) -> tuple[Model | None, ...] | None:
        """A list of sections, as a paytable is."""
        form = "{" + ", ".join(f"{name}: ..." for name in written_names(model)) + "}"
        items = [] if item.is_empty else self.items(item, f"lines of `- {form}`")
        if items is None:
            return None
        if not items:
            self.refuse(item, f"{item.name} has no lines", f"Add one as `- {form}`, or remove the key")
            return None
        if len(items) > MAX_PAY_LINES:
            self.refuse(item, f"{item.name} has {len(items):,} lines, and the limit is {MAX_PAY_LINES:,}")
            return None
        lines = tuple(self.section(model, each) for each in items)
        return None if None in lines else lines

    def _radius(self, key: Key, owner: Item, keys: Keys) -> Any:
        written = [name for name in key.written_names if name in keys]
        if not written:
            self.refuse_missing(owner, "diameter", "Give its 'diameter' or its 'radius'")
            return None
        if len(written) == 2:
            self.refuse(keys["radius"], f"{owner.name} has both 'diameter' and 'radius'", "Keep one of them")
            return None
        size = self.number(key, keys[written[0]])
        return size / 2 if size and "diameter" in keys else size

    def _refuse_range(self, item: Item, key: Key, passed: dict[str, Any]) -> None:
        # Two bounds of one sort make a range, which is named whole.
        bounds = key.bounds if set(key.bounds) in ({"ge", "le"}, {"gt", "lt"}) else passed
        allowed = " and ".join(
            words.format(f"{float(bounds[kind]):g}") for kind, words in BOUNDS.items() if kind in bounds
        )
        if bounds == {"ge": 0}:
            allowed += " (never negative)"
        if "ge" in bounds and "le" in bounds:
            allowed = f"from {bounds['ge']:g} to {bounds['le']:g}"
        written = quoted(item.node.text) if isinstance(item.node, Scalar) else "that"
        limit = " (the limit)" if key.type is int and "le" in bounds else ""
        # Only a ring's sweep has this bound. At 360 its last copy would lie on its first.
        fix = "Leave it out for a whole circle" if bounds.get("lt") == 360 else None
        self.refuse(item, f"{item.name} must be {allowed}{limit}, not {written}", fix)

    def items(self, item: Item, example: str) -> list[Item] | None:
        if not isinstance(item.node, Sequence):
            self.refuse(item, f"{item.name} must be a list", f"Write it as {example}")
            return None
        return [_descend(item, [index]) for index in range(len(item.node.items))]

    def _pair(self, key: Key, pair: Pair, item: Item) -> tuple[float, float] | None:
        if (items := self.items(item, pair.form)) is None:
            return None
        if len(items) != 2:
            nodes = [each.node for each in items]
            split = len(items) > 2 and any(map(_split_number, nodes, nodes[1:]))
            fix = _COMMA_FIX if split else f"Write it as {pair.form}"
            self.refuse(item, f"{item.name} needs 2 numbers, not {len(items)}", fix)
            return None
        first, second = (self.number(key.of_item(index), each) for index, each in enumerate(items))
        return None if first is None or second is None else (first, second)

    def _points(self, key: Key, pair: Pair, item: Item, shape: str) -> tuple[Any, ...] | None:
        if not isinstance(item.node, Sequence):
            self.items(item, f"[{pair.form}, {pair.form}, {pair.form}]")  # which refuses it
            return None
        if (count := len(item.node.items)) < key.fewest_items:
            self.refuse(item, f"a {shape} needs at least {key.fewest_items} points, not {count}")
            return None
        return self.each(item, item.node, "points", partial(self._pair, key, pair))

    def each(
        self, item: Item, node: Sequence, what: str, read: Callable[[Item], Any]
    ) -> tuple[Any, ...] | None:
        """A list's values. It is read as `what` only once, however many aliases it has."""
        shared = id(node.items), what
        if shared in self._lists_read:
            return self._lists_read[shared]
        values = []
        for index in range(len(node.items)):
            values.append(read(_descend(item, [index])))
            if values[-1] is None and len(self.problems) > MOST_PROBLEMS:
                break
        return None if None in values else self._lists_read.setdefault(shared, tuple(values))

    def _range(self, key: Key, pair: Pair, item: Item) -> tuple[float, float] | None:
        node = item.node
        if not isinstance(node, Scalar):
            return self._pair(key, pair, item)
        ends = re.fullmatch(r"(-?[0-9.]{1,20}) ?(,|-|–|to| ) ?(-?[0-9.]{1,20})", node.text)
        if ends and ends[2] != ",":
            self.refuse(item, f"{item.name} is not a number or a range", f"Write [{ends[1]}, {ends[3]}]")
            return None
        if ends and not node.style and re.fullmatch(r"-?\d+,\d+", node.text) and int(ends[1]) < int(ends[3]):
            readings = f"the range [{ends[1]}, {ends[3]}] or the number {ends[1]}.{ends[3]}"
            self.refuse(
                item, f"{item.name}: {quoted(node.text)} could mean {readings}", "Write the one you mean"
            )
            return None
        value = self.number(key, item)
        return None if value is None else (value, value)

    def text(self, item: Item) -> str | None:
        if not isinstance(item.node, Scalar):
            found = "a list" if isinstance(item.node, Sequence) else "keys and values"
            self.refuse(item, f"{item.name} must be a single value, not {found}")
            return None
        if item.is_empty:
            self.refuse(item, f"{item.name} has no value", "Give it one, or remove it")
            return None
        return printable(" ".join(item.node.text.split()))

    def keyword(
        self, item: Item, choices: Collection[str], spellings: dict[str, str] | None = None
    ) -> str | None:
        if (text := self.text(item)) is None:
            return None
        word = fold_key(text)
        if spellings and word in spellings:
            return spellings[word]
        if word in choices:
            return word
        self.refuse(item, f"{item.name} cannot be {quoted(text)}", suggestion(text, choices))
        return None

    def number(self, key: Key, item: Item) -> Any:
        if (text := self.text(item)) is None:
            return None
        try:
            value = self.amount(text) if key.kind is Kind.MONEY else key.kind.parse(text, self.units, "")
        except InputError as error:
            self.refuse(item, f"{item.name}: {error}")
            return None
        metres = float(value) * METRES_PER_UNIT[self.units] if key.kind.is_length else 0
        if key.type is int and value != int(value):
            self.refuse(item, f"{item.name} must be a whole number, not {value:.10g}")
        elif abs(metres) > MAX_LENGTH_METRES:
            self.refuse(item, f"{item.name} is beyond the limit of {MAX_LENGTH_METRES:,} m")
        elif 0 < metres < MIN_SIZE_METRES and key.kind is not Kind.LENGTH:
            self.refuse(item, f"{item.name} is below the limit of {MIN_SIZE_METRES * 1000:g} mm")
        else:
            return key.type(value)
        return None

    def amount(self, text: str) -> Decimal:
        """Like `parse_money`, and holds the file to one currency sign."""
        value = numbers.parse_money(text, self.currency)
        sign = numbers.currency_sign(text)
        self.sign = self.sign or sign
        if sign and sign != self.sign:
            raise numbers.UnusableNumberError(f"{quoted(text)} is in {sign}, but the board is in {self.sign}")
        return value


def _descend(item: Item, indexes: Iterable[str | int]) -> Item:
    for index in indexes:
        if isinstance(item.node, Sequence) and isinstance(index, int):
            node = item.node.items[index]
            item = Item(node, (*item.path, index), (node.alias or node.span).line)
    return item


def _split_number(before: Node | None, after: Node) -> str | None:
    """The number that two neighbours make if the comma between them was meant as part of it."""
    if not (isinstance(before, Scalar) and isinstance(after, Scalar)):
        return None
    touching = after.span.start == before.span.end + 1 and not before.style and not after.style
    return (
        f"{before.text},{after.text}" if touching and (before.text[-1:] + after.text[:1]).isdigit() else None
    )
