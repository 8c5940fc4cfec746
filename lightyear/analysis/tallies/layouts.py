"""Turning a table that was typed with spaces, or has its names across the top, into ordinary rows."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from lightyear.analysis.tallies.cells import TOTAL, BoardNames, Column, RowError, folded, is_number
from lightyear.analysis.tallies.columns import GROUP_WORDS, NAME_TITLES, Columns, find_columns, titles_of
from lightyear.files.tables import Row

_SAMPLE_ROWS = 200
_MOST_ROWS_ACROSS = 1_000
_MOST_WORDS_IN_A_NAME = 8


def find_layout(rows: Iterator[Row], names: BoardNames) -> tuple[Columns, Iterable[Row]]:
    """The columns, judged by the first rows, and all the rows below the header. There must be a row."""
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not names.are_in(sample) and names.are_in(split := [_split_at_spaces(row, names) for row in sample]):
        sample, rows = split, (_split_at_spaces(row, names) for row in rows)
    if top := _names_across_the_top(sample, names):
        sample = _transposed(top, chain(sample, rows), names)
    columns = find_columns(sample, names)
    return columns, chain(sample[sample.index(columns.header) + 1 :] if columns.header else sample, rows)


def _names_across_the_top(sample: list[Row], names: BoardNames) -> Row | None:
    """The row of names, if each outcome or slot has a column, with its counts below."""
    has_header = any(set(titles_of(row)) & set(NAME_TITLES) for row in sample if any(row.cells[1:]))
    for place, row in enumerate(sample):
        titles, named = titles_of(row), list(filter(names.includes, row.cells))
        first = next(filter(None, titles), "")
        # A number may be a count, so without a title it takes two names in words, or one after numbers.
        in_words = [cell for cell in named if not is_number(cell)]
        if first in NAME_TITLES:
            # Numbered classes look like names too, but then the real names run down the first column.
            below = (each.cell(titles.index(first)) for each in sample[place + 1 :])
            if len(named) > 1 and not any(map(names.includes, below)):
                return row
        elif len(set(in_words)) > 1 or (len(named) > 2 and in_words == named[-1:]):
            is_mostly_names = 2 * len(named) >= sum(map(bool, row.cells))
            return row if is_mostly_names and not has_header else None
        elif names.includes(first):
            break
    return None


def _transposed(top: Row, rows: Iterable[Row], names: BoardNames) -> list[Row]:
    """Each column as a row, under a header, so that it can be read like any other table."""
    below = list(islice((row for row in rows if row.number > top.number), _MOST_ROWS_ACROSS + 1))
    if not 0 < len(below) <= _MOST_ROWS_ACROSS:
        raise RowError(top, f"names across the top need 1 to {_MOST_ROWS_ACROSS:,} rows of counts below.")
    upright = zip_longest(top.cells, *(row.cells for row in below), fillvalue="")
    columns = [Column(number, cells) for number, cells in enumerate(upright, 1) if any(cells)]
    corner, *labels = columns[0].cells
    labels_are_groups = folded(corner) in GROUP_WORDS
    if names.includes(corner) or (not labels_are_groups and all(map(is_number, labels))):
        corner, labels, number = "", [""] * len(below), 0  # the first column is counts already
    else:
        number = columns.pop(0).number
    titles = [
        label if label and (not labels_are_groups or TOTAL.fullmatch(folded(label))) else f"group {place}"
        for place, label in enumerate(labels, 1)
    ]
    if folded(corner) not in NAME_TITLES:
        cells = [column.cells[0] for column in columns]
        if names.could_be_either(cells):
            raise RowError(
                top, "these could be slot numbers or outcomes. Start the row with 'slot' or 'outcome'."
            )
        corner = "slot" if any(map(names.is_slot_in_words, cells)) else "outcome"
    return [Column(number, (corner, *titles)), *columns]


def _split_at_spaces(row: Row, names: BoardNames) -> Row:
    """A row that was typed with spaces between its cells. "big win" and "Class A" each stay one cell."""
    if any(row.cells[1:]):
        return row
    words, cells = row.cells[0].split(), []
    while words:
        lengths = range(min(len(words), _MOST_WORDS_IN_A_NAME), 1, -1)
        length = next((length for length in lengths if _is_one_cell(words[:length], names)), 1)
        cells.append(" ".join(words[:length]))
        del words[:length]
    return Row(row.number, tuple(cells))


def _is_one_cell(words: list[str], names: BoardNames) -> bool:
    text = " ".join(words)
    is_group = len(words) == 2 and folded(words[0]) in GROUP_WORDS and len(words[1]) <= 2
    return is_group or (names.includes(text) and not is_number(text))
