"""Which columns of a tally file hold the outcomes and the counts. A doubtful layout is refused."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lightyear.analysis.tally_cells import OutcomeNames, folded, is_number
from lightyear.files.errors import InputError
from lightyear.files.tables import Row
from lightyear.files.text import quoted
from lightyear.physics.marble import ENDINGS

# In each, the first title wins over the others.
OUTCOME_TITLES = ("outcome", "outcomes", "result", "results", "colour", "color")
COUNT_TITLES = (
    "count",
    "counts",
    "frequency",
    "freq",
    "tally",
    "hits",
    "times",
    "shots",
    "observed",
    "total",
)
_SHOT_TITLES = {"shot", "trial", "throw", "roll", "attempt"}
_LOG_TITLES = {"game", "turn", "player", "angle", "speed", "slot", "time", "date", "x", "y"}
_SHOT_FILE_WIDTH, _SHOT_FILE_OUTCOME, _SHOT_FILE_ENDING = 9, 3, 5
_ADD_HEADER = "Put a header above the rows: outcome,count for counts, or outcome for one shot a row."


class Layout(NamedTuple):
    outcome: int
    # None where each row is one shot.
    count: int | None
    width: int
    header: Row | None = None


class RowError(InputError):
    def __init__(self, row: Row, message: str) -> None:
        super().__init__(f"row {row.number}: {message}")


def filled_width(row: Row) -> int:
    return max(column for column, cell in enumerate(row.cells, 1) if cell)


def titles_of(row: Row) -> list[str]:
    return [folded(cell).strip("#*: ") for cell in row.cells[: filled_width(row)]]


def find_layout(sample: Sequence[Row], names: OutcomeNames) -> Layout:
    """From the file's first rows."""
    headers = [
        row
        for row in sample
        if any(
            title in OUTCOME_TITLES and names.find(cell) is None
            for title, cell in zip(titles_of(row), row.cells, strict=False)
        )
    ]
    if not headers:
        return _without_header(sample[0], names)
    # A title such as "Results" may stand above the real header.
    header = max(
        headers,
        key=lambda row: (bool(set(titles_of(row)) & set(COUNT_TITLES)), "outcome" in titles_of(row)),
    )
    titles, place = titles_of(header), sample.index(header)
    outcome = _column(header, OUTCOME_TITLES)
    assert outcome is not None
    for row in sample[:place]:
        others = [cell for column, cell in enumerate(row.cells) if cell and column != outcome]
        if any(map(names.find, row.cells[outcome : outcome + 1])) and all(map(is_number, others)):
            raise RowError(
                row, f"this looks like a tally, but the header is below it, in row {header.number}."
            )
    is_log = any(re.sub(r"[ _]?(?:number|no\.?)$", "", title) in _SHOT_TITLES for title in titles)
    count = None if is_log and "count" not in titles else _column(header, COUNT_TITLES)
    if count is None and not is_log:
        _refuse_unnamed_counts(header, outcome, sample[place + 1 :], names)
    return Layout(outcome, count, len(titles), header)


def _column(header: Row, choices: Sequence[str]) -> int | None:
    titles = titles_of(header)
    wanted = choices[:1] if choices[0] in titles else choices
    columns = [column for column, title in enumerate(titles) if title in wanted]
    if len(columns) > 1:
        both = " and ".join(quoted(header.cells[column]) for column in columns[:2])
        raise RowError(header, f"{both} could each be the {choices[0]}. Call just one column '{choices[0]}'.")
    return columns[0] if columns else None


def _refuse_unnamed_counts(header: Row, outcome: int, rows: Sequence[Row], names: OutcomeNames) -> None:
    """Counts under an unknown title would otherwise be read as one shot a row."""
    rows = [row for row in rows if any(map(names.find, row.cells[outcome : outcome + 1]))]
    repeats = len({names.find(row.cells[outcome]) for row in rows}) < len(rows)
    for column, title in enumerate(titles_of(header)):
        cells = [row.cells[column] for row in rows if column < len(row.cells)]
        numbers_rows = any(cells == [str(first + step) for step in range(len(rows))] for first in (0, 1))
        if column == outcome or (repeats and (numbers_rows or title in _LOG_TITLES)):
            continue
        if any(map(is_number, cells)) or (any(cells) and not repeats):
            raise RowError(
                header,
                f"no column is called 'count', but {quoted(header.cells[column])} may hold counts. If so, "
                "call it 'count'. If each row is one shot, remove it or add a column called 'shot'.",
            )


def _without_header(first: Row, names: OutcomeNames) -> Layout:
    """No row is skipped as a title here, since it might be a mistyped outcome."""
    width = filled_width(first)
    if width == _SHOT_FILE_WIDTH and first.cells[_SHOT_FILE_ENDING] in ENDINGS:
        return Layout(_SHOT_FILE_OUTCOME, None, width)
    start = next(column for column, cell in enumerate(first.cells) if cell)
    if width - start > 2:
        raise RowError(first, f"no column is called 'outcome'. {_ADD_HEADER}")
    try:
        names.require(first.cells[start])
    except InputError as error:
        raise RowError(first, f"{error} If this row is no tally: {_ADD_HEADER.lower()}") from None
    return Layout(start, start + 1 if width - start == 2 else None, width)
