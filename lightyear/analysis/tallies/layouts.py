"""The layouts of a tally file: a shots file, rows under a header, or rows without one.

A table that was typed with spaces, or with its names across the top, is first turned into ordinary rows.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from lightyear.analysis.tallies.cells import (
    TOTAL,
    BoardNames,
    Column,
    RowError,
    folded,
    is_number,
    is_slot_in_words,
)
from lightyear.analysis.tallies.columns import (
    COUNT_TITLES,
    GROUP_WORDS,
    NAME_TITLES,
    OUTCOME_TITLES,
    SHOT_NUMBER_TITLE,
    SLOT_TITLES,
    Columns,
    column_titled,
    filled_width,
    titles_of,
    with_counts,
)
from lightyear.files.errors import InputError
from lightyear.files.tables import Row
from lightyear.physics.endings import ENDINGS

_SAMPLE_ROWS = 200
_MOST_ROWS_ACROSS = 1_000
_MOST_WORDS_IN_A_NAME = 8
_SHOT_FILE_WIDTHS, _SHOT_FILE_OUTCOME, _SHOT_FILE_SLOT, _SHOT_FILE_ENDING = (9, 10), 3, 4, 5


def find_layout(rows: Iterator[Row], names: BoardNames) -> tuple[Columns, Iterable[Row]]:
    """The columns, judged by the first rows, and all the rows below the header. There must be a row."""
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not names.are_in(sample) and names.are_in(split := [_split_at_spaces(row, names) for row in sample]):
        sample, rows = split, (_split_at_spaces(row, names) for row in rows)
    if top := _names_across_the_top(sample, names):
        sample = _transposed(top, chain(sample, rows), names)
    columns = _shots_file(sample, names) or _under_a_header(sample, names) or _without_header(sample, names)
    return columns, chain(sample[sample.index(columns.header) + 1 :] if columns.header else sample, rows)


def _shots_file(sample: list[Row], names: BoardNames) -> Columns | None:
    """A file from `simulate --out` that lost its header. Its ending "slot" must not be taken for a title."""
    width, cells = filled_width(sample[0]), sample[0].cells
    if width in _SHOT_FILE_WIDTHS and cells[_SHOT_FILE_ENDING] in ENDINGS and is_number(cells[0]):
        ending = _SHOT_FILE_ENDING if names.is_stuck_shot_again else None
        return Columns(
            _SHOT_FILE_OUTCOME, names.outcomes, width, slot=_SHOT_FILE_SLOT, ending=ending, says_shots=True
        )
    return None


def _under_a_header(sample: list[Row], names: BoardNames) -> Columns | None:
    """A row for each outcome, slot or shot, below a header that titles the outcomes or the slots."""
    header = max((row for row in sample if _is_header(row, names)), key=_likeness_to_a_header, default=None)
    if header is None:
        return None
    titles, place = titles_of(header), sample.index(header)
    outcome, slot = column_titled(header, OUTCOME_TITLES), column_titled(header, SLOT_TITLES)
    name = (slot or 0) if outcome is None else outcome
    known = names.slots if outcome is None else names.outcomes
    for row in sample[:place]:
        others = [cell for column, cell in enumerate(row.cells) if cell and column != name]
        if known.find(row.cell(name)) and all(map(is_number, others)):
            raise RowError(
                row, f"this looks like a tally, but the header is below it, in row {header.number}."
            )
    says_shots = titles[name] in ("outcome", "slot") or any(map(SHOT_NUMBER_TITLE.fullmatch, titles))
    beside = None if outcome is None else slot
    ending = column_titled(header, ["ending"]) if names.is_stuck_shot_again else None
    source = column_titled(header, ["source"]) if "ending" in titles else None
    columns = Columns(
        name,
        known,
        len(titles),
        slot=beside,
        ending=ending,
        source=source,
        player=None if source is None else column_titled(header, ["player"]),
        header=header,
        says_shots=says_shots,
    )
    return with_counts(columns, header, [row for row in sample[place + 1 :] if known.find(row.cell(name))])


def _is_header(row: Row, names: BoardNames) -> bool:
    titled = zip(titles_of(row), row.cells, strict=False)
    return any(title in NAME_TITLES and not names.outcomes.find(cell) for title, cell in titled)


def _likeness_to_a_header(row: Row) -> tuple[bool, ...]:
    """A heading such as "Results" may stand above the real header, which has more of our titles."""
    titles = set(titles_of(row))
    return bool(titles & set(COUNT_TITLES)), "outcome" in titles, bool(titles & set(SLOT_TITLES))


def _without_header(sample: list[Row], names: BoardNames) -> Columns:
    """A name and perhaps a count in each row. No row is skipped as a heading: it may be a mistyped name."""
    first, width = sample[0], filled_width(sample[0])
    start = next(column for column, cell in enumerate(first.cells) if cell)
    if width - start > 2:
        raise RowError(
            first,
            "no column is called 'outcome' or 'slot'. Put a header above the rows: "
            "outcome,count or slot,count for counts, or outcome for one shot a row.",
        )
    cells = [row.cells[start] for row in sample if start < len(row.cells)]
    if names.could_be_either(cells):
        raise RowError(
            first, "these could be slot numbers or outcomes. Title their column 'slot' or 'outcome'."
        )
    by_slot = any(is_slot_in_words(cell) and not names.outcomes.find(cell) for cell in cells)
    known = names.slots if by_slot else names.outcomes
    try:
        known.require(first.cells[start])
    except InputError as error:
        hint = "If this row is a title or a header, the rows need a column called 'outcome' or 'slot'."
        raise RowError(first, f"{error} {hint}") from None
    return Columns(start, known, width, counts=tuple(range(start + 1, width)), indent=start)


def _names_across_the_top(sample: list[Row], names: BoardNames) -> Row | None:
    """The row of names, if each outcome or slot has a column, with its counts below."""
    has_header = any(set(titles_of(row)) & set(NAME_TITLES) for row in sample if filled_width(row) > 1)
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
        corner = "slot" if any(map(is_slot_in_words, cells)) else "outcome"
    return [Column(number, (corner, *titles)), *columns]


def _split_at_spaces(row: Row, names: BoardNames) -> Row:
    """A row that was typed with spaces between its cells. "big win" and "Class A" each stay one cell."""
    if filled_width(row) > 1:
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
