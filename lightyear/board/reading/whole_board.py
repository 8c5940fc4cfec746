"""A board's text to the model, with every fault in its values. Whether the parts fit is left to checking."""

from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from pathlib import PurePath
from typing import Any, cast

from lightyear.board.keys import Key
from lightyear.board.limits import MAX_OBSTACLES, MAX_SLOTS, count_problems
from lightyear.board.model import (
    METRES_PER_UNIT,
    Board,
    ObstacleGroup,
    Rules,
    Shape,
    SlotGroup,
    Table,
    Uncertainty,
    Units,
)
from lightyear.board.problems import KeyPath, Problem
from lightyear.board.reading.outcomes import OutcomeReader, fold_outcome
from lightyear.board.reading.shapes import STAND_IN, Placed, read_shape
from lightyear.board.reading.values import MOST_PROBLEMS, Keys, Readers, ValueReader, attempt
from lightyear.board.text.parsing import parse_yaml
from lightyear.board.text.tree import Item, Node, Scalar
from lightyear.files.errors import InputError
from lightyear.files.numbers import UNIT_SPELLINGS, currency_sign, parse_share
from lightyear.files.text import printable

FORMAT = 1

_KEYS = ("format", *Board.model_fields)
_REQUIRED = {
    "units": "Add `units: cm`, or mm, m, in or ft",
    "table": "Add one, such as `table: {shape: circle, diameter: 100}`",
    "slots": "Add a list of shapes, each with an 'outcome'",
    "rules": "Add the price of a game, such as `rules: {stake: 2}`",
}


@dataclass(frozen=True)
class Reading:
    """What a text holds.

    `draft` is the board as far as it could be built, with stand-ins at the key paths in `unread`.
    It serves only to find further faults.
    """

    tree: Node | None
    problems: tuple[Problem, ...]
    draft: Board | None = None
    unread: frozenset[KeyPath] = frozenset()

    @property
    def board(self) -> Board | None:
        return None if self.problems else self.draft

    def locate(self, problem: Problem) -> Problem:
        """The problem with the line of its key, or of the nearest key above it that is written."""
        if problem.line is not None or self.tree is None:
            return problem
        fold_name = partial(fold_outcome, currency=self.draft.currency if self.draft else "")
        root = Item(self.tree, (), self.tree.span.line)
        return replace(problem, line=root.nearest(problem.path, fold_name).line)


def read_board(text: str, source_name: str = "board") -> Reading:
    """Never raises for what the text holds. `source_name`, less its suffix, is the board's default name."""
    tree, in_syntax = parse_yaml(text)
    if tree is None:
        return Reading(None, in_syntax)
    values = ValueReader()
    draft = _draft(values, Item(tree, (), tree.span.line), printable(PurePath(source_name).stem))
    # A fault under an anchor is met again at each alias.
    distinct: dict[tuple[int | None, str], Problem] = {}
    for problem in (*in_syntax, *values.problems):
        distinct.setdefault((problem.line, problem.message), problem)
    problems = sorted(distinct.values(), key=lambda problem: problem.line or 0)
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [Problem("more faults follow", line=problems[MOST_PROBLEMS].line)]
    reading = Reading(tree, (), draft, frozenset(values.unread))
    return replace(reading, problems=tuple(map(reading.locate, problems)))


def _draft(values: ValueReader, root: Item, default_name: str) -> Board | None:
    keys = attempt(values.keys, root)
    if keys is None or not _is_known_format(values, keys):
        return None
    values.note_unknown(root, keys, _KEYS)
    for key, fix in _REQUIRED.items():
        if key not in keys:
            values.note_missing(root, key, fix)
            values.unread.add((key,))
    _read_units(values, keys)
    currency = _free_text(values, keys, "currency")
    values.currency = currency or ""
    values.sign = currency_sign(values.currency)

    if (rules := _part(values, keys, "rules")) is None:
        values.unread.add(("rules",))
    has_paytable = "paytable" in root.nearest(("rules", "paytable")).path  # even one with a fault
    outcomes = OutcomeReader(values, keys.get("outcomes"), has_paytable=has_paytable)
    slots = _groups(values, SlotGroup, keys.get("slots"), {"outcome": outcomes.slot_names})
    obstacles = _groups(values, ObstacleGroup, keys.get("obstacles"), {})
    parts: dict[str, Any] = {
        "name": _free_text(values, keys, "name") or default_name,
        "author": _free_text(values, keys, "author"),
        "currency": (values.sign or "$") if currency is None else currency,
        "units": values.units,
        "table": read_shape(values, Table, keys["table"], {}) if "table" in keys else Table(figure=STAND_IN),
        "target": read_shape(values, Shape, keys["target"], {}) if "target" in keys else None,
        "marble": _part(values, keys, "marble"),
        "launcher": _part(values, keys, "launcher"),
        "slots": slots,
        "obstacles": obstacles,
        "uncertainty": _uncertainty(values, keys.get("uncertainty")),
        "rules": rules or Rules(stake=Decimal(1)),
        "outcomes": outcomes.outcomes(),
    }
    # A fault in one of the parts leaves a draft that can still be checked. Other keys need no such care.
    others = {key: item for key, item in keys.items() if key not in parts}
    parts = {key: part for key, part in parts.items() if part is not None}
    board = attempt(values.build, Board, root, others, **parts) or Board(**parts)
    if values.problems:  # any fault, even a misspelt key, may hide an outcome that ends the game
        values.unread.add(("outcomes",))
    too_many = count_problems(slots, obstacles)
    values.problems += too_many
    return None if too_many else board


def _is_known_format(values: ValueReader, keys: Keys) -> bool:
    number = attempt(values.number, Key("format", int), keys["format"]) if "format" in keys else None
    if number is not None and number > FORMAT:
        message = f"this board is in format {number}, and this Lightyear reads format {FORMAT}"
        values.problems = []  # a later format has rules of its own
        values.note(keys["format"], message, "Please upgrade Lightyear")
        return False
    if number is not None and number < FORMAT:
        values.note(keys["format"], f"there is no format {number}", f"Write `format: {FORMAT}`")
    return True


def _read_units(values: ValueReader, keys: Keys) -> None:
    if "units" in keys and (units := attempt(values.keyword, keys["units"], METRES_PER_UNIT, UNIT_SPELLINGS)):
        values.units = cast(Units, units)
    else:
        values.unread.add(("units",))


def _part(values: ValueReader, keys: Keys, key: str) -> Any:
    return attempt(values.value, Board, key, keys[key]) if key in keys else None


def _free_text(values: ValueReader, keys: Keys, key: str) -> str | None:
    return attempt(values.text, keys[key]) if key in keys and not keys[key].is_empty else None


def _uncertainty(values: ValueReader, item: Item | None) -> Uncertainty | None:
    if item is None or item.is_empty:
        return None
    with suppress(InputError):
        if isinstance(item.node, Scalar) and parse_share(item.node.text) == 0:
            return Uncertainty(**dict.fromkeys(Uncertainty.model_fields, 0))
    return attempt(values.section, Uncertainty, item)


def _groups(
    values: ValueReader, model: type[Placed], item: Item | None, special: Readers
) -> tuple[Placed, ...]:
    if item is None or item.is_empty:
        return ()
    limit = MAX_SLOTS if model is SlotGroup else MAX_OBSTACLES
    count = len(attempt(values.listed, item, "entries that each start with `- shape:`") or ())
    if count > limit:
        values.note(item, f"{item.name} has {count:,} entries, and the limit is {limit:,}")
        return ()
    return tuple(read_shape(values, model, entry, special) for entry in item.children())
