"""Adding up the rows of a tally file, and checking them against any totals that it states."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lightyear.analysis.tallies.cells import STUCK, TOTAL, BoardNames, Landing, RowError, folded, parse_count
from lightyear.analysis.tallies.columns import Columns, filled_width, titles_of
from lightyear.board.model import MISS
from lightyear.files.errors import InputError
from lightyear.files.tables import Row
from lightyear.files.text import quoted
from lightyear.files.workbooks import Merged
from lightyear.physics.endings import ENDINGS, STOPPED

_DIGIT = re.compile("[0-9]")
_WHOLE_NUMBER = re.compile(r"[0-9]+(?:[.,]00?|(?:[., ][0-9]{3})*)")


class Entry(NamedTuple):
    """A row's outcome or slot as it is written, and any slot that is written beside an outcome."""

    name: str
    slot: str | None
    is_shower: bool = False
    is_aimed: bool = False


class _Total(NamedTuple):
    row: Row
    stated: list[int]  # each number in the row that may be its count of shots
    shots_above: int


class Count:
    """The shots of each entry in the rows, and the first row that has it."""

    def __init__(self, rows: Iterable[Row], columns: Columns, separator: str) -> None:
        self.columns, self.separator = columns, separator
        self._titles = columns.header and titles_of(columns.header)
        self.shots: Counter[Entry] = Counter()
        self.first_rows: dict[Entry, Row] = {}
        self.last_row = 0
        self.totals: list[_Total] = []
        above = None
        for row in rows:
            if above:  # beside a count, a cell that is merged only with blank rows is merely tall
                self._refuse_merged(above, reaching=row.number)
            try:
                above = row if self._add(row) else None
            except InputError as error:
                raise RowError(row, str(error)) from None
            if above and not columns.counts:
                self._refuse_merged(row, reaching=row.number)
        self._check_totals()

    def landings(self, names: BoardNames) -> tuple[Counter[Landing], Counter[Landing]]:
        """The players' shots, and the showers'."""
        shots = Counter[Landing](), Counter[Landing]()
        for entry, row in self.first_rows.items():
            try:
                landing = names.landing(self.columns.names, entry.name, entry.slot)
            except InputError as error:
                raise RowError(row, str(error)) from None
            shots[entry.is_shower][landing] += self.shots[entry]
        if self.columns.source is not None:  # a page saves every shot, so one that has no miss had none
            for counted in filter(None, shots):
                counted[Landing(MISS, 0)] += 0
        return shots

    def _add(self, row: Row) -> bool:
        """False for a total, or for a header that is repeated because files were joined end to end."""
        columns, name = self.columns, row.cell(self.columns.name)
        # A total's number may stand in the outcome's column, and be an outcome's name too.
        if columns.names.find(name) is None or _DIGIT.search(name):
            if self._titles and columns.names.find(name) is None and titles_of(row) == self._titles:
                return False
            if (stated := self._stated_total(row)) is not None:
                self.totals.append(_Total(row, stated, self.shots.total()))
                return False
        is_one_column = columns.width == 1 and columns.header
        if is_one_column:  # the separator was only a guess, so it is part of the name
            name = self.separator.join(row.cells[: filled_width(row)])
        if columns.ending is not None and row.cell(columns.ending) == ENDINGS[STOPPED]:
            name = STUCK
        columns.names.require(name)
        if not is_one_column and (any(row.cells[columns.width :]) or any(row.cells[: columns.indent])):
            raise InputError(
                f"it has more cells than the {'header' if columns.header else 'first row'}. Every row needs "
                f"the same columns, and a cell with {quoted(self.separator)} in it needs quotes."
            )
        is_shower = columns.source is not None and folded(row.cell(columns.source)) == "shower"
        is_aimed = columns.player is not None and folded(row.cell(columns.player)) not in ("", "casual")
        entry = Entry(name, None if columns.slot is None else row.cell(columns.slot), is_shower, is_aimed)
        self.shots[entry] += self._shots_in(row) if columns.counts else 1
        self.first_rows.setdefault(entry, row)
        self.last_row = row.number
        return True

    def _sum(self, cells: Iterable[str]) -> int:
        return sum(parse_count(cell, self.separator) for cell in cells)

    def _shots_in(self, row: Row) -> int:
        count = self._sum(map(row.cell, self.columns.counts))
        parts = list(map(row.cell, self.columns.parts))
        if len(parts) > 1 and all(map(str.isdecimal, parts)) and self._sum(parts) != count:
            raise InputError(f"the total is {count:,}, but its parts add up to {self._sum(parts):,}.")
        return count

    def _refuse_merged(self, row: Row, reaching: int) -> None:
        if Merged not in map(type, row.cells):
            return
        for cell in map(row.cell, (self.columns.name, *self.columns.counts)):
            if isinstance(cell, Merged) and cell.last_row >= reaching:
                doubt = "so it could count once or for each row. Unmerge it, and fill in each row."
                raise RowError(row, f"{cell.in_words}, {doubt}")

    def _stated_total(self, row: Row) -> list[int] | None:
        """The numbers that may be a total's count of shots, or None if the row is no total."""
        columns, first = self.columns, next(filter(None, row.cells))
        label = TOTAL.fullmatch(folded(first)) or TOTAL.fullmatch(folded(row.cell(columns.name)))
        if not label or columns.names.find(label.string):
            return None
        if label[1]:  # as in "Total: 19"
            return [self._sum([label[1]])]
        if not columns.counts:
            return [self._sum([cell]) for cell in row.cells if _WHOLE_NUMBER.fullmatch(cell)]
        stated = list(map(row.cell, columns.counts))
        is_worked_out = all(cell and not cell.startswith("=") for cell in stated)
        return [self._sum(stated)] if is_worked_out else []

    def _check_totals(self) -> None:
        """A total may cover the whole file, the rows above it, or the rows since the total before it."""
        whole, before = self.shots.total(), 0
        for row, stated, above in self.totals:
            if stated and not {whole, above, above - before or above}.intersection(stated):
                message = f"the total is {stated[0]:,}, but the rows add up to {above or whole:,}."
                has_misses = any(self.columns.names.find(entry.name) == MISS for entry in self.shots)
                if stated[0] > (above or whole) and not has_misses:
                    message += " If the rest were misses, give them a row."
                raise RowError(row, message)
            before = above
