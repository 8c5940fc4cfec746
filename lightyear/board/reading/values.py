"""Single values and sets of keys, read from the tree. A fault is noted and reading goes on."""

import re
from collections.abc import Callable, Collection
from decimal import Decimal
from functools import partial
from typing import Any, NoReturn, TypeVar

from pydantic import BaseModel, ValidationError

from lightyear.board.keys import BOUNDS, Key, Kind, Pair, keys_of, written_names
from lightyear.board.limits import MAX_PAY_LINES, length_fault
from lightyear.board.model import METRES_PER_UNIT, Units
from lightyear.board.problems import KeyPath, Problem
from lightyear.board.text.tree import Item, Mapping, Node, Scalar, Sequence, fold_key
from lightyear.files import numbers
from lightyear.files.errors import InputError
from lightyear.files.text import closest, printable, quoted

MOST_PROBLEMS = 100

Model = TypeVar("Model", bound=BaseModel)
Value = TypeVar("Value")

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


Keys = dict[str, Item]
Readers = dict[str, Callable[[Item], Any]]


class RefusedError(Exception):
    """A value cannot be read. Its fault has been noted."""


def attempt(read: Callable[..., Value], *arguments: Any, **named: Any) -> Value | None:
    """The value, or None if it is refused, so that reading can go on to find more faults."""
    try:
        return read(*arguments, **named)
    except RefusedError:
        return None


def _suggestion(word: str, choices: Collection[str]) -> str:
    other = _OTHER_WORDS.get(fold_key(word), "")
    if match := other if other in choices else closest(word, choices):
        return f"Did you mean {quoted(match)}?"
    return f"Use one of: {', '.join(choices)}"


class ValueReader:
    """Each method gives a value, or notes a problem and raises RefusedError."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.unread: set[KeyPath] = set()  # where the draft has stand-ins
        self.units: Units = "cm"
        self.currency = ""
        self.sign = ""  # the currency sign that the file used first
        # Aliases share their items, and may repeat one list thousands of times.
        self._lists_read: dict[tuple[int, str], tuple[Any, ...]] = {}

    def note(self, item: Item, message: str, fix: str | None = None) -> None:
        self.problems.append(Problem(message, item.path, item.line, fix))

    def refuse(self, item: Item, message: str, fix: str | None = None) -> NoReturn:
        self.note(item, message, fix)
        raise RefusedError

    def note_missing(self, owner: Item, key: str, fix: str | None = None) -> None:
        self.note(owner._replace(path=(*owner.path, key)), f"{owner.name} is missing the key '{key}'", fix)

    def keys(self, item: Item, fold: Callable[[str], str] = fold_key) -> Keys:
        """A mapping's entries under their folded keys."""
        node = item.node
        if item.is_empty:
            return {}
        if not isinstance(node, Mapping):
            cramped = isinstance(node, Scalar) and re.search(r"\w:\S", node.text)
            found = quoted(node.text) if isinstance(node, Scalar) else "a list"
            fix = "Put a space after each colon" if cramped else "Write each as `key: value`"
            self.refuse(item, f"{item.name} must hold keys and values, not {found}", fix)
        keys: Keys = {}
        previous: Node | None = None
        for key, value, _ in node.entries:
            name = fold(key.text)
            entry = Item(value, (*item.path, name), key.use.line)
            if node.flow and entry.is_empty and (split := _split_number(previous, key)):
                self.note(entry, f"the comma splits {quoted(split)} in two", _COMMA_FIX)
            elif name in keys:
                message = f"the key {quoted(key.text)} is repeated (first on line {keys[name].line})"
                self.note(entry, message, "Keep one of them")
            else:
                keys[name] = entry
            previous = value
        return keys

    def note_unknown(self, owner: Item, keys: Keys, known: Collection[str]) -> None:
        for key, item in keys.items():
            if key not in known and len(self.problems) <= MOST_PROBLEMS:
                fix = "Put a space after the colon" if ":" in key else _suggestion(key, known)
                self.note(item, f"unknown key {quoted(key)} in {owner.name}", fix)

    def build(
        self, model: type[Model], owner: Item, keys: Keys, special: Readers | None = None, **given: Any
    ) -> Model:
        """The model from the keys that are written. It decides the ranges and what is required.

        Each key is read as its field says, unless it has a `special` reader or its value is `given`.
        """
        values = dict(given)
        for name, key in keys_of(model).items():
            if key.kind is Kind.RADIUS:
                values[name] = attempt(self._radius, key, owner, keys)
                keys = {name: keys["diameter"]} | keys if "diameter" in keys else keys
            elif key.name_in_file in keys and name not in given:
                read = (special or {}).get(name) or partial(self.value, model, name)
                values[name] = attempt(read, keys[key.name_in_file])
        sound = {key: value for key, value in values.items() if value is not None}
        try:
            built = model(**sound)
        except ValidationError as error:
            for fault in error.errors():
                name, indexes = str(fault["loc"][0]), fault["loc"][1:]
                key = keys_of(model)[name]
                if name not in values:
                    self.note_missing(owner, key.name_in_file)
                elif name in sound:
                    self._note_range(keys[key.name_in_file].nearest(indexes), key, fault.get("ctx", {}))
            raise RefusedError from None
        if len(sound) < len(values):
            raise RefusedError
        return built

    def section(self, model: type[Model], item: Item) -> Model:
        keys = self.keys(item)
        self.note_unknown(item, keys, written_names(model))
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
            return self.keyword(item, ("true", "false"), _FLAGS) == "true"
        return self.number(key, item)

    def _lines(self, model: type[Model], item: Item) -> tuple[Model, ...]:
        """A list of sections, as a paytable is."""
        form = "{" + ", ".join(f"{name}: ..." for name in written_names(model)) + "}"
        if item.is_empty or not (lines := self.listed(item, f"lines of `- {form}`")):
            self.refuse(item, f"{item.name} has no lines", f"Add one as `- {form}`, or remove the key")
        if len(lines) > MAX_PAY_LINES:
            self.refuse(item, f"{item.name} has {len(lines):,} lines, and the limit is {MAX_PAY_LINES:,}")
        return self._each(item, partial(self.section, model))

    def _radius(self, key: Key, owner: Item, keys: Keys) -> Any:
        if "diameter" in keys and "radius" in keys:
            self.refuse(keys["radius"], f"{owner.name} has both 'diameter' and 'radius'", "Keep one of them")
        if "diameter" in keys:
            return self.number(key, keys["diameter"]) / 2
        if "radius" in keys:
            return self.number(key, keys["radius"])
        self.note_missing(owner, "diameter", "Give its 'diameter' or its 'radius'")
        raise RefusedError

    def _note_range(self, item: Item, key: Key, passed: dict[str, Any]) -> None:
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
        self.note(item, f"{item.name} must be {allowed}{limit}, not {written}", fix)

    def listed(self, item: Item, example: str) -> tuple[Node, ...]:
        if not isinstance(item.node, Sequence):
            self.refuse(item, f"{item.name} must be a list", f"Write it as {example}")
        return item.node.items

    def _each(self, item: Item, read: Callable[[Item], Any]) -> tuple[Any, ...]:
        """A list's values. It is refused only after the faults of all its entries have been noted."""
        values = []
        for child in item.children():
            values.append(attempt(read, child))
            if values[-1] is None and len(self.problems) > MOST_PROBLEMS:
                break
        if None in values:
            raise RefusedError
        return tuple(values)

    def each_once(self, item: Item, what: str, read: Callable[[Item], Any]) -> tuple[Any, ...]:
        """The same for a long list. It is read as `what` only once, however many aliases it has."""
        shared = id(self.listed(item, what)), what
        if shared not in self._lists_read:
            self._lists_read[shared] = self._each(item, read)
        return self._lists_read[shared]

    def _pair(self, key: Key, pair: Pair, item: Item) -> tuple[float, float]:
        if len(nodes := self.listed(item, pair.form)) != 2:
            split = len(nodes) > 2 and any(map(_split_number, nodes, nodes[1:]))
            fix = _COMMA_FIX if split else f"Write it as {pair.form}"
            self.refuse(item, f"{item.name} needs 2 numbers, not {len(nodes)}", fix)
        return self._each(item, lambda child: self.number(key.of_item(int(child.path[-1])), child))

    def _points(self, key: Key, pair: Pair, item: Item, shape: str) -> tuple[Any, ...]:
        if (count := len(self.listed(item, f"[{pair.form}, {pair.form}, {pair.form}]"))) < key.fewest_items:
            self.refuse(item, f"a {shape} needs at least {key.fewest_items} points, not {count}")
        return self.each_once(item, "points", partial(self._pair, key, pair))

    def _range(self, key: Key, pair: Pair, item: Item) -> tuple[float, float]:
        node = item.node
        if not isinstance(node, Scalar):
            return self._pair(key, pair, item)
        ends = re.fullmatch(r"(-?[0-9.]{1,20}) ?(,|-|–|to| ) ?(-?[0-9.]{1,20})", node.text)
        if ends and ends[2] != ",":
            self.refuse(item, f"{item.name} is not a number or a range", f"Write [{ends[1]}, {ends[3]}]")
        if ends and not node.style and re.fullmatch(r"-?\d+,\d+", node.text) and int(ends[1]) < int(ends[3]):
            readings = f"the range [{ends[1]}, {ends[3]}] or the number {ends[1]}.{ends[3]}"
            message = f"{item.name}: {quoted(node.text)} could mean {readings}"
            self.refuse(item, message, "Write the one you mean")
        value = self.number(key, item)
        return value, value

    def text(self, item: Item) -> str:
        if not isinstance(item.node, Scalar):
            found = "a list" if isinstance(item.node, Sequence) else "keys and values"
            self.refuse(item, f"{item.name} must be a single value, not {found}")
        if item.is_empty:
            self.refuse(item, f"{item.name} has no value", "Give it one, or remove it")
        return printable(" ".join(item.node.text.split()))

    def keyword(self, item: Item, choices: Collection[str], spellings: dict[str, str] | None = None) -> str:
        word = fold_key(text := self.text(item))
        if spellings and word in spellings:
            return spellings[word]
        if word not in choices:
            self.refuse(item, f"{item.name} cannot be {quoted(text)}", _suggestion(text, choices))
        return word

    def number(self, key: Key, item: Item) -> Any:
        text = self.text(item)
        try:
            value = self.amount(text) if key.kind is Kind.MONEY else key.kind.parse(text, self.units, "")
        except InputError as error:
            self.refuse(item, f"{item.name}: {error}")
        if key.type is int and value != int(value):
            self.refuse(item, f"{item.name} must be a whole number, not {value:.10g}")
        if fault := length_fault(key.kind, float(value) * METRES_PER_UNIT[self.units]):
            self.refuse(item, f"{item.name} {fault}")
        return key.type(value)

    def amount(self, text: str) -> Decimal:
        """Like `parse_money`, and holds the file to one currency sign."""
        value = numbers.parse_money(text, self.currency)
        sign = numbers.currency_sign(text)
        self.sign = self.sign or sign
        if sign and sign != self.sign:
            raise numbers.UnusableNumberError(f"{quoted(text)} is in {sign}, but the board is in {self.sign}")
        return value


def _split_number(before: Node | None, after: Node) -> str | None:
    """The number that two neighbours make if the comma between them was meant as part of it."""
    if not (isinstance(before, Scalar) and isinstance(after, Scalar)):
        return None
    touching = after.span.start == before.span.end + 1 and not before.style and not after.style
    is_in_digits = (before.text[-1:] + after.text[:1]).isdigit()
    return f"{before.text},{after.text}" if touching and is_in_digits else None
