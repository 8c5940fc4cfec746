"""The edits that turn a file's tree into a wanted board."""

from collections.abc import Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from pydantic import BaseModel

from lightyear.board.colors import assign_colors, has_own_color
from lightyear.board.keys import Key, Kind, keys_of
from lightyear.board.model import MISS, Board, Outcome, PayLine, Shape
from lightyear.board.reading.outcomes import fold_outcome, is_points, named_for
from lightyear.board.text import tree
from lightyear.board.text.edits import Insert, Number, Place, Remove, Rename, Replace, TreeEdit, Value
from lightyear.board.text.spelling import number_like, plain_number, reads_as
from lightyear.board.text.tree import Scalar
from lightyear.files import numbers
from lightyear.files.errors import InputError

Sources = Sequence[int | None]
Fields = dict[str, Any]
Keys = dict[str, Key]


def outcome_number(name: str) -> Decimal | None:
    try:
        return numbers.parse_money(name)
    except InputError:
        return None


def _fields(model: BaseModel, *, as_radius: bool = False) -> tuple[Fields, Keys]:
    """The model's values and its keys, under the names that a file uses."""
    values, keys = {}, {}
    for name, key in keys_of(type(model)).items():
        name, value = key.name_in_file, getattr(model, name)
        if key.kind is Kind.RADIUS and not as_radius:
            name, value = "diameter", 2 * value
        if key.default == ():  # a file leaves an empty list out
            value, key = value or None, key._replace(default=None)
        values[name], keys[name] = value, key
    if isinstance(model, Shape):
        sizes, size_keys = _fields(values.pop("figure"), as_radius=as_radius)
        return sizes | values, _with_defaults(size_keys, shape=None) | keys
    return values, keys


def _with_defaults(keys: Keys, **defaults: Any) -> Keys:
    """For keys whose absence from this file means something else than the model's default."""
    return keys | {name: keys[name]._replace(default=default) for name, default in defaults.items()}


def _stated(values: Fields, keys: Keys) -> dict[str, Value]:
    return {
        name: _spelled(keys[name], value) for name, value in values.items() if value != keys[name].default
    }


def _spelled(key: Key, value: Any) -> Value:
    """A value that the file does not have yet."""
    if isinstance(value, BaseModel):
        return _stated(*_fields(value))
    if isinstance(value, tuple):
        if (key.name == "outcome" and len(value) == 1) or (key.is_range and value[0] == value[1]):
            return _spelled(key, value[0])
        return [_spelled(key, each) for each in value]
    if isinstance(value, bool):
        return Number(str(value).lower())
    if isinstance(value, str):
        return Number(value) if key.name == "outcome" and outcome_number(value) is not None else value
    return plain_number(value)


class Differences:
    """`edits` for the tree at `root`, which reads as `old`. `chosen_colors` names those that they set."""

    def __init__(
        self, root: Place, old: Board, new: Board, sources: dict[str, Sources], *, state_currency: bool
    ) -> None:
        self.edits: list[TreeEdit] = []
        self.chosen_colors: set[str] = set()
        self._old, self._new, self._sources = old, new, sources
        before, after = dict(old), dict(new)
        implied = {key: before[key] for key in ("name", "currency")}
        if state_currency:
            implied["currency"] = None
        if old.obstacles and not new.obstacles:
            after["obstacles"] = implied["obstacles"] = None
        listed = root.keyed().get("outcomes")
        unlisted = self._outcomes(listed)
        del after["outcomes"]
        self._mapping(root, before, after, _with_defaults(keys_of(Board), **implied))
        if unlisted:
            self.edits.append(Insert(root, root.written_children()[-1], "outcomes", unlisted))

    def _mapping(self, place: Place, old: Fields, new: Fields, keys: Keys) -> None:
        written = place.keyed()
        previous = written.get("format")
        for name, value in new.items():
            child, key = written.get(name), keys[name]
            if child and value is not None:
                self._written_value(child, key, old.get(name), value)
                previous = previous if child.merged else child
            elif not child and value != key.default:
                after = previous or (place.written_children()[-1] if place.merge() else None)
                self.edits.append(Insert(place, after, name, _spelled(key, value)))
        for name, child in written.items():
            if new.get(name) is None and name not in ("format", "outcomes"):
                self.edits.append(Remove(child, keep_comments=bool(place.path)))

    def _written_value(self, place: Place, key: Key, old: Any, new: Any) -> None:
        is_blank = isinstance(place.node, Scalar) and place.node.is_empty
        if key.name in self._sources:
            self._list(place, key, old, new, self._sources[key.name])
        elif is_blank and new != key.default:
            self.edits.append(Replace(place, _spelled(key, new)))
        elif not is_blank:
            self._value(place, key, old, new)

    def _value(self, place: Place, key: Key, old: Any, new: Any) -> None:
        if isinstance(new, BaseModel) and isinstance(place.node, Scalar):  # `uncertainty: 0`
            self.edits += [Replace(place, _spelled(key, new))] * (new != old)
        elif isinstance(new, BaseModel):
            as_radius = "radius" in place.keyed()
            self._mapping(place, _fields(old, as_radius=as_radius)[0], *_fields(new, as_radius=as_radius))
        elif isinstance(new, tuple):
            self._tuple(place, key, old, new)
        elif key.name == "outcome":
            if (name := self._outcome_name(_text(place), new)) is not None:
                self.edits.append(Replace(place, name))
        elif isinstance(new, str | bool):
            if new != old:
                self.edits.append(Replace(place, _spelled(key, new)))
        elif (text := self._number(_text(place), key, new)) is not None:
            self.edits.append(Replace(place, text))

    def _tuple(self, place: Place, key: Key, old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
        if isinstance(place.node, tree.Sequence):
            if key.type is PayLine:
                self._list(place, key, old, new, _matched_lines(old, new))
            elif len(new) == 1 < len(old):
                self.edits.append(Replace(place, self._like(place.children()[0], key, new[0])))
            else:
                self._list(place, key, old, new, _aligned(old, new))
        elif len(new) == 1 or (key.is_range and new[0] == new[1]):
            self._value(place, key, old[0], new[0])
        else:
            self.edits.append(Replace(place, [self._like(place, key, each) for each in new]))

    def _list(self, place: Place, key: Key, old: Sequence[Any], new: Sequence[Any], sources: Sources) -> None:
        items, previous = place.children(), None
        for value, source in zip(new, sources, strict=True):
            if source is None:
                spelled = self._like(items[0], key, value) if key.name == "outcome" else _spelled(key, value)
                self.edits.append(Insert(place, previous, None, spelled))
            else:
                previous = items[source]
                self._value(previous, key.of_item(source), old[source], value)
        kept = set(sources)
        self.edits += [Remove(item) for index, item in enumerate(items) if index not in kept]

    def _like(self, example: Place, key: Key, value: Any) -> str:
        """An outcome's name or a number, in the form that `example` has."""
        text = _text(example)
        changed = self._outcome_name(text, value) if key.name == "outcome" else self._number(text, key, value)
        if changed is not None:
            return changed
        spelled = _spelled(key, value)
        return spelled if isinstance(spelled, str) and spelled == text else text

    def _number(self, written: str, key: Key, value: float | Decimal) -> str | None:
        """The text for `value`, or None if `written` will do. New units can make either the case."""
        example, parse = written, partial(key.kind.parse, units=self._new.units, currency=self._new.currency)
        if key.kind is Kind.MONEY and self._old.currency != self._new.currency:
            for mark in filter(None, (self._old.currency, numbers.currency_sign(written))):
                if mark in written:
                    example = written.replace(mark, self._new.currency).strip()
                    break
        if example == written and reads_as(written, value, parse):
            return None
        # In a range, `1,5` would have two readings.
        return number_like(example, value, parse, allow_comma=not key.is_range)

    def _outcome_name(self, written: str, name: str) -> str | None:
        """The text for `name`, or None if `written` will do."""
        folded, number = fold_outcome(written, self._old.currency), outcome_number(name)
        if number is None:
            return None if folded == fold_outcome(name) else name
        prize = keys_of(Outcome)["prize"]
        return Number(name) if outcome_number(folded) is None else self._number(written, prize, number)

    def _outcomes(self, place: Place | None) -> dict[str, Value]:
        """Edits the listed outcomes. If the file has no list, returns the entries that it needs."""
        old = {outcome.name: outcome for outcome in self._old.outcomes}
        names = {fold_outcome(name): name for name in old}
        children = place.children() if place else []
        listed = {
            names[fold_outcome(each.key.text, self._old.currency)]: each for each in children if each.key
        }
        wanted = {outcome.name for outcome in self._new.outcomes}
        gone, fresh = old.keys() - wanted, wanted - old.keys()
        if len(gone) > 1:  # numbers that came and went with their slots do not hide a renaming
            gone &= listed.keys()
        if len(fresh) > 1:
            fresh = {name for name in fresh if outcome_number(name) is None}
        former = {fresh.pop(): gone.pop()} if len(gone) == len(fresh) == 1 else {}

        has_paytable = bool(self._new.rules.paytable)
        worth, idle = ("points", "prize") if has_paytable else ("prize", "points")
        unlisted: dict[str, Value] = {}
        for outcome in self._new.outcomes:
            name = former.get(outcome.name, outcome.name)
            before = old.get(name, Outcome(name=name))
            values, keys = _fields(outcome)
            del values["name"]
            number = outcome_number(outcome.name)
            defaults: Fields = {worth: getattr(named_for(name, number, has_paytable=has_paytable), worth)}
            defaults["color"] = None
            if has_paytable and number is not None and not is_points(number):
                defaults[worth] = None  # such a name cannot stand for its points
            if getattr(before, idle) and not values[idle]:  # a paytable has come or gone
                values[idle] = defaults[idle] = None
            if outcome.color == before.color or (
                outcome.name not in old and outcome.color == keys["color"].default
            ):
                values["color"] = defaults["color"] = before.color
            else:
                self.chosen_colors.add(outcome.name)
                if has_own_color(outcome.name):
                    defaults["color"] = assign_colors({outcome.name: None})[outcome.name]
            if entry := listed.pop(name, None):
                self._outcome_key(entry, name, outcome.name)
                self._mapping(entry, dict(before), values, _with_defaults(keys, **defaults))
                continue
            if number is None and outcome.name != MISS:
                defaults[worth] = None  # the name has to be listed, so it says what it pays
            if stated := _stated(values, _with_defaults(keys, **defaults)):
                unlisted[outcome.name] = stated
        self.edits += map(Remove, listed.values())
        if place is None:
            return unlisted
        last = place.written_children()[-1] if children else None
        self.edits += [Insert(place, last, name, value) for name, value in unlisted.items()]
        return {}

    def _outcome_key(self, entry: Place, old_name: str, name: str) -> None:
        key = self._outcome_name(entry.key.text if entry.key else "", name)
        if key is not None or name != old_name:
            self.edits.append(Rename(entry, key or name))


def _text(place: Place) -> str:
    return place.node.text if isinstance(place.node, Scalar) else ""


def _matched_lines(old: Sequence[PayLine], new: Sequence[PayLine]) -> list[int | None]:
    """Each new line's old index, so that comments stay with their lines. A line is known by its `from`."""
    sources: list[int | None] = []
    matcher = SequenceMatcher(
        None, [line.least for line in old], [line.least for line in new], autojunk=False
    )
    for _, first, stop, new_first, new_stop in matcher.get_opcodes():
        wanted = new_stop - new_first
        sources += [*range(first, stop), *[None] * wanted][:wanted]
    return sources


def _aligned(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Each new item's old index. The list grows or shrinks just before the part that both end with."""
    shorter = min(len(old), len(new))
    head = next((index for index in range(shorter) if old[index] != new[index]), shorter)
    tail = next((back for back in range(shorter - head) if old[-1 - back] != new[-1 - back]), shorter - head)
    return [*range(shorter - tail), *[None] * (len(new) - shorter), *range(len(old) - tail, len(old))]
