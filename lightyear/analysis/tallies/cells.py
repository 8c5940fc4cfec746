"""The cells of a tally file: which outcome or slot a name means, and how many shots a count does."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from lightyear.board.model import MISS, Board
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_money, parse_number
from lightyear.files.tables import Row, safe_cell
from lightyear.files.text import closest, quoted

STUCK = "\0stuck"
"""What a cell that says "stuck" names, unless the board has an outcome of that name."""

TOTAL = re.compile(r"(?:(?:grand |sub-? ?)?totals?|sum)(?: shots)? ?[:=]? ?([0-9][0-9., ]*)?")
_NO_SLOT = {MISS: MISS, "misses": MISS, "missed": MISS, "stuck": STUCK}
_SLOT = re.compile(r"'?((?:slot|bin|hole) ?)?(?:#|no\.? ?)?0*([0-9]{1,9})(?:[.,]00?)?")
_ONE_GROUP = re.compile(r"([1-9][0-9]{0,2})([.,])([0-9]{3})")
_SPACED = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})+")
_ENDS_IN_GROUP = re.compile(r"(?<![0-9.,])" + _ONE_GROUP.pattern + r"(?![0-9.,])")


class Column(Row):
    """A column that is read as a row, in a table whose names run across the top."""


class RowError(InputError):
    def __init__(self, row: Row, message: str) -> None:
        super().__init__(f"{'column' if isinstance(row, Column) else 'row'} {row.number or 1}: {message}")


class Landing(NamedTuple):
    outcome: str
    slot: int | None  # 0 for a miss, and None if the file does not say


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").split()).casefold()


class OutcomeNames:
    def __init__(self, board: Board) -> None:
        self._currency = board.currency
        self._names = [outcome.name for outcome in board.outcomes]
        # Our own files put an apostrophe before a name such as =bonus. An exact name wins over that form.
        self._found: dict[str, str | None] = {safe_cell(name): name for name in self._names}
        self._found |= {name: name for name in (*self._names, STUCK)}

    def find(self, cell: str) -> str | None:
        """The one outcome that the cell can mean."""
        if cell not in self._found:
            spellings = {folded(cell), folded(cell.removeprefix("'"))}
            matches = [name for name in self._names if folded(name) in spellings]
            if not matches and (amounts := self._amounts(cell.removeprefix("'"))):
                matches = [name for name in self._names if amounts & self._amounts(name)]
            if not matches and "stuck" in spellings:
                matches = [STUCK]
            self._found[cell] = matches[0] if len(matches) == 1 else None
        return self._found[cell]

    def require(self, cell: str) -> str:
        if (name := self.find(cell)) is not None:
            return name
        if not cell:
            raise InputError("the outcome is blank. Name it, or write miss.")
        if nearest := closest(cell, self._names):
            raise InputError(f"the board has no outcome {quoted(cell)}. Did you mean {quoted(nearest)}?")
        listed = ", ".join(map(quoted, self._names[:20])) + (" and more" if self._names[20:] else "")
        raise InputError(f"the board has no outcome {quoted(cell)}. It has {listed}.")

    def _amounts(self, text: str) -> set[Decimal]:
        """Each amount that the text could be: 1,000 is a thousand or one."""
        amounts = set()
        for reading in (r"\1\3", r"\1.\g<3>0"):
            with suppress(InputError):
                amounts.add(parse_money(_ENDS_IN_GROUP.sub(reading, text), self._currency))
        return amounts


class SlotNames:
    """A slot's name is its number in digits, or `miss`, or `STUCK`."""

    def __init__(self, board: Board) -> None:
        self.outcomes = {str(number): name for number, name in enumerate(board.slot_outcomes, 1)}
        self._found: dict[str, str | None] = {STUCK: STUCK}

    def find(self, cell: str) -> str | None:
        if cell not in self._found:
            text = folded(cell)
            number = found[2] if (found := _SLOT.fullmatch(text)) and found[2] in self.outcomes else None
            self._found[cell] = _NO_SLOT.get(text, number)
        return self._found[cell]

    def require(self, cell: str) -> str:
        if (name := self.find(cell)) is not None:
            return name
        if not cell:
            raise InputError("the slot is blank. Give its number, or write miss.")
        raise InputError(
            f"the board has no slot {quoted(cell)}. Give a number from 1 to {len(self.outcomes):,}, or miss. "
            "If these are outcomes, title them 'outcome'."
        )


Names = OutcomeNames | SlotNames


class BoardNames:
    """All that a cell may name on one board."""

    def __init__(self, board: Board) -> None:
        self.outcomes, self.slots = OutcomeNames(board), SlotNames(board)
        self.is_stuck_shot_again = board.rules.stuck == "again"

    def includes(self, cell: str) -> bool:
        return bool(cell and (self.outcomes.find(cell) or self.slots.find(cell)))

    def are_in(self, rows: Iterable[Row]) -> bool:
        return any(self.includes(cell) for row in rows for cell in row.cells)

    def is_slot_in_words(self, cell: str) -> bool:
        """As in "slot 3", and unlike a bare 3 or an outcome of that name."""
        return bool((found := _SLOT.fullmatch(folded(cell))) and found[1]) and not self.outcomes.find(cell)

    def could_be_either(self, cells: Iterable[str]) -> bool:
        """Whether these are all bare slot numbers or misses, and would mean something else as outcomes."""
        slots = self.slots
        named = {cell for cell in cells if not TOTAL.fullmatch(folded(cell)) and folded(cell) not in _NO_SLOT}
        return all(is_number(cell) and slots.find(cell) for cell in named) and any(
            slots.outcomes[slots.require(cell)] != self.outcomes.find(cell) for cell in named
        )

    def _in_slot(self, slot: str) -> Landing:
        return Landing(slot, 0) if slot in (MISS, STUCK) else Landing(self.slots.outcomes[slot], int(slot))

    def landing(self, names: Names, cell: str, slot_cell: str | None = None) -> Landing:
        """A slot that is written beside an outcome must have that outcome on this board."""
        if names is self.slots:
            return self._in_slot(names.require(cell))
        outcome = names.require(cell)
        if slot_cell is None or outcome == STUCK:
            return Landing(outcome, None)
        if not slot_cell.strip("-–—") or (slot_cell == "0" and outcome == MISS):
            return Landing(outcome, 0 if outcome == MISS else None)
        landing = self._in_slot(slot) if (slot := self.slots.find(slot_cell)) else None
        if landing and landing.outcome == outcome:
            return landing
        fault = f"is {quoted(landing.outcome)}, not {quoted(outcome)}" if landing else "does not exist"
        raise InputError(
            f"on this board slot {quoted(slot_cell)} {fault}. Check that the tallies are of this board, "
            "or remove the slot column to go by the outcomes."
        )


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[.,]?[0-9][0-9.,' ’]*", folded(cell)))


@lru_cache(maxsize=4096)
def parse_count(cell: str, separator: str) -> int:
    text = folded(cell).removeprefix("'")
    if not text:
        raise InputError("the count is blank. Write 0 if it never happened, or remove the row.")
    if group := _ONE_GROUP.fullmatch(text):
        # A file with commas between its cells does not use decimal commas, so 1,500 is 1500.
        if not group[2] == separator == ",":
            raise InputError(
                f"the count {quoted(cell)} could have decimals or thousands. Write it in digits alone."
            )
        text = group[1] + group[3]
    try:
        count = parse_number(text.replace(" ", "") if _SPACED.fullmatch(text) else text)
    except InputError:
        count = None
    # 4/2 is more likely a date or two counts than a way to write 2.
    if count is None or count < 0 or count % 1 or "/" in text:
        raise InputError(f"a count must be a whole number of 0 or more, not {quoted(cell)}.")
    return int(count)
