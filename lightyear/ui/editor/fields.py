"""The side panel's content: each value as a label, its text, and the edit that new text makes."""

import json
import math
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache, partial
from importlib import resources
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from lightyear.board.changing import shapes
from lightyear.board.changing.measuring import box_round, cut_size, round_step
from lightyear.board.changing.outcomes import with_numbers_renamed, with_slot_outcomes
from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.changing.paytable import PAYTABLE, with_points_renamed
from lightyear.board.changing.shapes import LAUNCHER, TABLE, TARGET
from lightyear.board.colors import NAMED_COLORS, has_own_color, parse_color
from lightyear.board.geometry.outline import outline_of
from lightyear.board.keys import Key, Kind, keys_of
from lightyear.board.materials import bounce_of, restitution_of
from lightyear.board.model import MISS, Board, Point, Sector, Shape, Uncertainty, figures_for
from lightyear.files import numbers
from lightyear.files.errors import InputError
from lightyear.files.text import quoted
from lightyear.payout.rules import SEQUELS

ONE_COPY = "one copy"
"""The key of the row that changes one slot of a ring or a grid."""

_NO_LABEL = "show the amount"
_STUCK = {"miss": "is a miss", "again": "is shot again"}
_TILT = (*TABLE, "tilt")
# The other uncertainties are amounts, in the form of the value itself.
_PERCENTAGES = ("strength", "rolling_resistance")


class Field(NamedTuple):
    """With `choices` it is a list to pick from. `change` raises InputError for text that will not do."""

    # It finds the row again after an edit, and on another shape.
    key: Hashable
    name: str
    text: str
    change: Callable[[str], Board]
    # Each value that `text` may have, with the words that are shown for it.
    choices: Mapping[str, str] = {}
    # What holds while the box is empty.
    hint: str = ""
    tip: Callable[[], str] = str
    unit: str = ""

    @property
    def label(self) -> str:
        comma = "" if self.name.endswith("±") else ","
        return f"{self.name}{comma} {self.unit}" if self.unit else self.name


def _as_named(values: Iterable[str]) -> dict[str, str]:
    return {value: value for value in values}


def written(value: Any) -> str:
    """A number with stray digits, as a change of units leaves, is shown to four figures."""
    if isinstance(value, float) and round(value, 4) != round(value, 9):
        value = round(value, max(1, 3 - math.floor(math.log10(abs(value)))))
    return "" if value is None else numbers.plain(value) if isinstance(value, Decimal) else f"{value:.10g}"


@cache
def _schema() -> Any:
    return json.loads((resources.files("lightyear.assets") / "board.schema.json").read_bytes())


def _meaning(board: Board, path: ModelPath) -> str:
    """The first sentence of a key's description in the schema, without what only a file needs."""
    node = _schema()
    part: Any = board
    for step in path:
        owner, part = part, value_at(part, (step,))
        if isinstance(step, int):
            node = node.get("items") or node["additionalProperties"]
        elif step == "figure":
            node = node["allOf"][list(figures_for(type(owner))).index(owner.figure.shape)]["then"]
        else:
            node = node["properties"][keys_of(owner.__class__)[step].name_in_file]
    sentence = node["description"].partition(". ")[0].removesuffix(".")
    return re.sub(r",? (as \[.*?\]|in the board's \w+(?! per))|`", "", sentence) + "."


def _row_key(key: Key, path: ModelPath, end: int | None = None) -> Hashable:
    """The same for the same measure of any shape."""
    in_shape = path[2:] if shapes.is_group(path) else path[1:] if path[:1] == TARGET else path
    return in_shape, key.kind, end


class Fields:
    def __init__(self, board: Board) -> None:
        self._board = board

    def _rows(self, part: ModelPath, **special: list[Field]) -> list[Field]:
        """Rows for each key of a part, in the model's order. A key in `special` gets the rows given there."""
        names = keys_of(value_at(self._board, part).__class__)
        rows = (special[name] if name in special else self._key_rows(part, name) for name in names)
        return list(chain.from_iterable(rows))

    def _key_rows(self, part: ModelPath, name: str, hint: str = "") -> list[Field]:
        """The rows that a key's field asks for, with its meaning. Sections and lists of names have none."""
        key, path = keys_of(value_at(self._board, part).__class__)[name], (*part, name)
        value, put = value_at(self._board, path), partial(self._with, path)
        tip = partial(_meaning, self._board, path)
        row = partial(Field, _row_key(key, path), key.label, hint=hint, tip=tip)
        if key.pair and key.is_list:
            corners = "; ".join(f"{written(x)} {written(y)}" for x, y in value)
            return [row(corners, lambda text: put(_corners(text, value)))]
        if key.is_section or key.is_list:
            return []
        if key.pair:
            return [self._number(key.of_item(end), path, hint, end) for end in (0, 1)]
        if key.type is bool:
            return [row(str(int(value)), lambda chosen: put(bool(int(chosen))), {"0": "no", "1": "yes"})]
        if key.type is str:
            blank = None if key.is_optional else ""
            return [row(value or "", lambda text: put(text.strip() or blank), _as_named(key.choices))]
        return [self._number(key, path, hint)]

    def _with(self, path: ModelPath, value: Any) -> Board:
        """Any key of a group may change how many copies it has."""
        changed = replaced(self._board, path, value)
        if shapes.is_group(path):
            return shapes.with_group(self._board, path[:2], value_at(changed, path[:2]))
        return changed

    def _number(self, key: Key, path: ModelPath, hint: str, end: int | None = None) -> Field:
        """The row for a number, or for one `end` of a pair. An empty box takes an optional key away."""
        board, times = self._board, 2 if key.kind is Kind.RADIUS else 1
        old = value_at(board, path)

        def change(text: str) -> Board:
            # The tilt stays, so that emptying its box does not switch the marble off.
            if key.is_optional and not text.strip() and path != _TILT:
                return self._with(path, None)
            number = key.kind.parse(text, board.units, board.currency)
            if key.type is int and number % 1:
                raise InputError(f"{quoted(text)} is not a whole number")
            value = key.type(number) if times == 1 else key.type(number) / times
            if end is not None:
                value = replaced(old or (value, value), (end,), value)
            return self._with(path, value)

        units = {Kind.ANGLE: "°", Kind.SPEED: f"{board.units}/s"}
        unit = board.units if key.kind.is_length else units.get(key.kind, "")
        shown = old if old is None or end is None else old[end]
        label = key.pair.labels[end or 0] if key.pair else key.label
        text, tip = written(shown and shown * times), partial(_meaning, board, path)
        return Field(_row_key(key, path, end), label, text, change, hint=hint, tip=tip, unit=unit)

    def _shape(self, item: ModelPath) -> list[Field]:
        path, part = (*item, "figure"), value_at(self._board, item)
        figure = part.copy_figure if shapes.is_group(item) else part.figure
        left, bottom, right, top = outline_of(figure).bounds

        def reshape(shape: str) -> Board:
            width, height = cut_size(self._board, right - left), cut_size(self._board, top - bottom)
            return replaced(self._board, path, shapes.figure_of(shape, width, height))

        rotate = [] if figure.shape == "circle" else self._key_rows(item, "rotate")
        choices = _as_named(figures_for(type(part)))
        sizes = {"shape": [Field("shape", "Shape", figure.shape, reshape, choices)]}
        if isinstance(figure, Sector):
            hint = f"{round(figure.degrees, 3):g}, " + ("by default" if figure == part.figure else "evenly")
            sizes["sweep"] = self._key_rows(path, "sweep", hint)
        special = {"figure": self._rows(path, **sizes), "rotate": rotate}
        if item == TABLE or item[0] == "obstacles":
            special["bounce"] = [self._rebound(item, "bounce", "restitution")]
            special["restitution"] = [self._rebound(item, "restitution", "bounce")]
        if item == TABLE:
            special["tilt"] = self._key_rows((), "physics") + self._key_rows(item, "tilt")
            special["lid"] = self._key_rows(item, "lid", "no lid")
        return self._rows(item, **special)

    def _rebound(self, item: ModelPath, name: str, other: str) -> Field:
        """A file gives one of the two keys, so a value for this one takes the other away."""
        board, part = self._board, value_at(self._board, item)
        (row,) = self._key_rows(item, name)
        obstacle = None if item == TABLE else part
        value = (bounce_of if name == "bounce" else restitution_of)(board.table, obstacle)
        fallback = "as the table" if obstacle else "by default"
        source = fallback if getattr(part, other) is None else f"from {other}"

        def change(text: str) -> Board:
            return replaced(row.change(text), (*item, other), None) if text.strip() else row.change(text)

        return row._replace(change=change, hint="" if row.text else f"{round(value, 3):g}, {source}")

    def selection(self, items: Sequence[ModelPath], copy: int) -> list[Field]:
        if len(items) == 1:
            return self._one_copy(items[0], copy) + self._own(items[0])
        return self._shared(items)

    def _shared(self, items: Sequence[ModelPath]) -> list[Field]:
        """The rows that all of the items have. A value that is typed goes to each."""

        def change(key: Hashable, text: str) -> Board:
            board = self._board
            for item in items:
                board = next(row for row in Fields(board)._own(item) if row.key == key).change(text)
            return board

        # Of many shapes that differ only in place, a few stand for all.
        alike: dict[object, list[ModelPath]] = {}
        for item in items:
            alike.setdefault(replaced(value_at(self._board, item), ("at",), (0, 0)), []).append(item)
        samples = chain.from_iterable(_outermost(self._board, group) for group in alike.values())
        pages = [{row.key: row for row in self._own(item)} for item in samples]
        rows = []
        for key, row in pages[0].items() if pages else ():
            if all(key in page and page[key].choices == row.choices for page in pages):
                if any(page[key].text != row.text for page in pages):
                    row = row._replace(text="", hint="mixed")
                rows.append(row._replace(change=partial(change, key)))
        return rows

    def _own(self, item: ModelPath) -> list[Field]:
        fields = self._shape(item)
        if not shapes.is_group(item):
            return fields
        group = value_at(self._board, item)
        how = "ring" if group.ring else "grid" if group.grid else "no"
        repeat = partial(shapes.repeated, self._board, item)
        fields.append(Field("repeat", "Repeat", how, repeat, _as_named(("no", "ring", "grid"))))
        if group.ring:
            ring = (*item, "ring")
            sweep = self._key_rows(ring, "sweep", "all round")
            fields += self._key_rows(ring, "count") + self._rows(ring, count=[], sweep=sweep)
        if group.grid:
            fields += self._rows((*item, "grid"))
        return fields

    def _one_copy(self, item: ModelPath, copy: int) -> list[Field]:
        """The outcome of one slot in a ring or a grid."""
        board = self._board
        if item[0] != "slots" or (count := value_at(board, item).count) < 2:
            return []
        index = sum(group.count for group in board.slots[: int(item[1])]) + min(copy, count - 1)
        names, old = _as_named(outcome.name for outcome in board.outcomes), board.slot_outcomes

        def recolour(name: str) -> Board:
            return with_slot_outcomes(board, replaced(old, (index,), name))

        return [Field(ONE_COPY, f"Slot {index + 1} alone", old[index], recolour, names)]

    def table(self) -> list[Field]:
        board = self._board

        def retarget(chosen: str) -> Board:
            left, bottom, right, top = box_round([board.table])
            size = round_step(min(right - left, top - bottom))
            middle = round((left + right) / 2, 6), round((bottom + top) / 2, 6)
            own = Shape(figure=shapes.figure_of("circle", size, size), at=middle)
            return replaced(board, TARGET, own if chosen == "target" else None)

        choices, chosen = {"table": "the table", "target": "a target"}, "target" if board.target else "table"
        return [*self._shape(TABLE), Field("target", "Area odds of", chosen, retarget, choices)]

    def marble(self) -> list[Field]:
        if not (self._board.marble and self._board.launcher):
            return []
        launcher = self._board.launcher
        # A line that is begun with one number takes its other from the launcher.
        begun = Fields(self._with((*LAUNCHER, "to"), launcher.to or launcher.at))
        rows = begun._key_rows(LAUNCHER, "to", "no line")
        line = rows if launcher.to else [row._replace(text="") for row in rows]
        angle, speed = self._key_rows(LAUNCHER, "scatter")
        scatter = [angle, speed._replace(text=f"{written(100 * launcher.scatter[1])}%")]
        return self._rows(("marble",)) + self._rows(LAUNCHER, to=line, scatter=scatter)

    def uncertainty(self) -> list[Field]:
        return [self._deviation(key) for key in keys_of(Uncertainty).values()]

    def _deviation(self, key: Key) -> Field:
        """An empty box stands for the default."""
        path, times = ("uncertainty", key.name), 100 if key.name in _PERCENTAGES else 1
        (row,), value = self._key_rows(path[:1], key.name), value_at(self._board, path)

        def change(text: str) -> Board:
            if not text.strip():
                return self._with(path, key.default)
            return row.change(text if times == 1 else text.strip().removesuffix("%") + "%")

        default = "1 mm" if key.default is None else written(times * key.default)
        text = "" if value == key.default else written(times * value)
        unit = row.unit if times == 1 else "%"
        return row._replace(text=text, change=change, hint=f"{default}, by default", unit=unit)

    def rules(self) -> list[Field]:
        limit = self._key_rows(("rules",), "retry_limit", "no limit")
        stuck = [row._replace(choices=_STUCK) for row in self._key_rows(("rules",), "stuck")]
        return self._rows((), units=[], physics=[]) + self._rows(("rules",), retry_limit=limit, stuck=stuck)

    def worth(self, index: int) -> list[Field]:
        """The row for what an outcome gives: its points with a paytable, or else its prize."""
        (bare,) = self._key_rows(("outcomes", index), "points" if self._board.rules.paytable else "prize")
        return [row for row in self.outcome(index) if row.key == bare.key]

    def pay_line(self, index: int) -> list[Field]:
        line = (*PAYTABLE, index)
        return self._rows(line, label=self._key_rows(line, "label", _NO_LABEL))

    def outcome(self, index: int) -> list[Field]:
        board, path = self._board, ("outcomes", index)
        outcome, (prize,) = board.outcomes[index], self._key_rows(path, "prize")

        def rename(text: str) -> Board:
            name = " ".join(text.split())
            name = name.casefold() if has_own_color(name) else name
            taken = {other.name.casefold() for other in board.outcomes if other != outcome}
            if not name or name.casefold() in taken:
                raise InputError("an outcome needs a name of its own")
            names = [name if was == outcome.name else was for was in board.slot_outcomes]
            return replaced(with_slot_outcomes(board, names), (*path, "name"), name)

        def recolour(text: str) -> Board:
            if (color := parse_color(text)) is None:
                raise InputError(f"{quoted(text)} is not a colour's name, nor hex such as #ff8800")
            return replaced(board, (*path, "color"), color)

        sequels: dict[str, str] = {then: sequel.choice for then, sequel in SEQUELS.items()}
        color = next((name for name, value in NAMED_COLORS.items() if value == outcome.color), outcome.color)
        (points,), has_paytable = self._key_rows(path, "points"), bool(board.rules.paytable)
        prizes = [prize._replace(change=lambda text: with_numbers_renamed(board, prize.change(text)))]
        scores = [points._replace(change=lambda text: with_points_renamed(board, points.change(text)))]
        # A key that does not belong on this board is shown only while the file has it, to be cleared.
        return self._rows(
            path,
            name=[] if outcome.name == MISS else [Field("name", "Name", outcome.name, rename)],
            prize=[prize] * bool(outcome.prize) if has_paytable else prizes,
            points=scores if has_paytable or outcome.points else [],
            label=[] if has_paytable and outcome.label is None else self._key_rows(path, "label", _NO_LABEL),
            then=[row._replace(choices=sequels) for row in self._key_rows(path, "then")],
            color=[Field("color", "Colour", color, recolour)],
        )


def _outermost(board: Board, items: list[ModelPath]) -> list[ModelPath]:
    places = {value_at(board, item).at: item for item in items}
    ends = (end(places, key=itemgetter(axis)) for end in (min, max) for axis in (0, 1))
    return [places[place] for place in dict.fromkeys(ends)]


def _corners(text: str, old: tuple[Point, ...]) -> tuple[Point, ...]:
    """A number that is still as it was shown keeps the digits that were not."""
    pairs = [re.split(r",?\s+", pair.strip()) for pair in text.split(";") if pair.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("write each corner as two numbers, with `;` between corners, such as 0 0; 5 0; 0 5")

    def number(pair: list[str], index: int, axis: int) -> float:
        alike = (each for each in (*old[index : index + 1], *old) if written(each[axis]) == pair[axis])
        return next((each[axis] for each in alike), float(numbers.parse_number(pair[axis])))

    return tuple((number(pair, index, 0), number(pair, index, 1)) for index, pair in enumerate(pairs))
