"""Which column of a tally file holds what, with a header or without. A title with two meanings is refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lightyear.analysis.tallies.cells import BoardNames, Names, RowError, folded, is_number
from lightyear.files.errors import InputError
from lightyear.files.tables import Row
from lightyear.files.text import quoted
from lightyear.physics.endings import ENDINGS

# In each list, a column with the first title is chosen over columns with the others.
_OUTCOME_TITLES = ("outcome", "outcomes", "result", "results", "colour", "color")
_SLOT_TITLES = ("slot", "slots", "bin", "bins", "hole", "slot number", "slot no.", "bin number", "bin no.")
_FIGURE_TITLES = ("count", "counts", "frequency", "freq", "hits", "times", "shots", "observed", "total")
COUNT_TITLES = (*_FIGURE_TITLES, "tally")
NAME_TITLES = (*_OUTCOME_TITLES, *_SLOT_TITLES)
# A group is a class, a day or the like that has a column of counts to itself.
GROUP_WORDS = ("class", "group", "team", "day", "date", "week", "year", "grade", "period", "round", "name")
_GROUP_TITLE = re.compile(
    rf"(?:{'|'.join(GROUP_WORDS)}|count|trial|run|session)(?:[ _].+|[0-9]+)"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b.*|morning|afternoon|evening|am|pm"
    r"|[0-9]{1,2} ?[a-z]|[a-z]|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}(?:[ t][0-9:]+)?"
)
_SUMMARY_TITLE = re.compile(r"total|sum\b|\ball\b|mean|average|%|percent|share|expected")
_SHOT_NUMBER_TITLE = re.compile(r"(?:shot|trial|throw|roll|attempt)(?:[ _]?(?:number|no\.?))?")
_SHOT_DETAIL_TITLES = {"game", "turn", "player", "angle", "speed", "slot", "time", "date", "x", "y"}
_SHOT_FILE_WIDTHS, _SHOT_FILE_OUTCOME, _SHOT_FILE_SLOT, _SHOT_FILE_ENDING = (9, 10), 3, 4, 5


@dataclass(frozen=True)
class Columns:
    """Where things are in each row, by the index of their column."""

    name: int  # the outcome or the slot that the row is about
    names: Names  # which of the two that column holds
    width: int
    counts: tuple[int, ...] = ()  # these are added up; with none, each row is one shot
    parts: tuple[int, ...] = ()  # groups whose counts should add up to the count
    slot: int | None = None  # slot numbers that stand beside outcomes
    ending: int | None = None  # how shots ended, where those that stopped are to be left out
    source: int | None = None  # whether a web page's shot was a player's or a shower's
    player: int | None = None  # and which hand shot it
    header: Row | None = None
    indent: int = 0  # how many empty columns lie to the left of a table that has no header
    says_shots: bool = False  # the file itself says that its rows are shots, if it has no counts


def filled_width(row: Row) -> int:
    return max(column for column, cell in enumerate(row.cells, 1) if cell)


def titles_of(row: Row) -> list[str]:
    return [cell and folded(cell).strip("#*: ") for cell in row.cells[: filled_width(row)]]


def find_columns(sample: list[Row], names: BoardNames) -> Columns:
    return _shots_file(sample, names) or _under_a_header(sample, names) or _without_header(sample, names)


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
    outcome, slot = _column_titled(header, _OUTCOME_TITLES), _column_titled(header, _SLOT_TITLES)
    name = (slot or 0) if outcome is None else outcome
    known = names.slots if outcome is None else names.outcomes
    for row in sample[:place]:
        others = [cell for column, cell in enumerate(row.cells) if cell and column != name]
        if known.find(row.cell(name)) and all(map(is_number, others)):
            message = f"this looks like a tally, but the header is below it, in row {header.number}."
            raise RowError(row, message)
    source = _column_titled(header, ["source"]) if "ending" in titles else None
    columns = Columns(
        name,
        known,
        len(titles),
        slot=None if outcome is None else slot,
        ending=_column_titled(header, ["ending"]) if names.is_stuck_shot_again else None,
        source=source,
        player=None if source is None else _column_titled(header, ["player"]),
        header=header,
        says_shots=titles[name] in ("outcome", "slot") or any(map(_SHOT_NUMBER_TITLE.fullmatch, titles)),
    )
    return _with_counts(columns, header, [row for row in sample[place + 1 :] if known.find(row.cell(name))])


def _is_header(row: Row, names: BoardNames) -> bool:
    titled = zip(titles_of(row), row.cells, strict=False)
    return any(title in NAME_TITLES and not names.outcomes.find(cell) for title, cell in titled)


def _likeness_to_a_header(row: Row) -> tuple[bool, ...]:
    """A heading such as "Results" may stand above the real header, which has more of our titles."""
    titles = set(titles_of(row))
    return bool(titles & set(COUNT_TITLES)), "outcome" in titles, bool(titles & set(_SLOT_TITLES))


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
    known = names.slots if any(map(names.is_slot_in_words, cells)) else names.outcomes
    try:
        known.require(first.cells[start])
    except InputError as error:
        hint = "If this row is a title or a header, the rows need a column called 'outcome' or 'slot'."
        raise RowError(first, f"{error} {hint}") from None
    return Columns(start, known, width, counts=tuple(range(start + 1, width)), indent=start)


def _column_titled(header: Row, choices: Sequence[str]) -> int | None:
    titles = titles_of(header)
    wanted = choices[:1] if choices[0] in titles else choices
    columns = [column for column, title in enumerate(titles) if title in wanted]
    if len(columns) > 1:
        both = " and ".join(quoted(header.cells[column]) for column in columns[:2])
        raise RowError(header, f"{both} could each be the {choices[0]}. Call just one column '{choices[0]}'.")
    return columns[0] if columns else None


def _with_counts(found: Columns, header: Row, rows: Sequence[Row]) -> Columns:
    """Adds the columns of counts: the one titled so, or one for each group, or none for a list of shots."""
    titles = titles_of(header)
    cells = [[row.cells[each] for row in rows if each < len(row.cells)] for each in range(found.width)]
    # Beside another column of counts, a "tally" column holds strokes.
    count = _column_titled(header, _FIGURE_TITLES if set(_FIGURE_TITLES) & set(titles) else COUNT_TITLES)
    others = [column for column in range(found.width) if column not in (found.name, found.slot, count)]
    groups = tuple(column for column in others if _is_group(titles[column]))

    # A list of shots shows itself by numbering them, or by repeating a name.
    numbers_shots = any(map(_numbers_the_shots, titles, cells))
    repeats = len({found.names.find(cell) for cell in cells[found.name]}) < len(rows)
    if found.slot is not None and len(set(cells[found.slot])) == len(rows) and (groups or count is not None):
        repeats = False  # an outcome repeats here only because it has several slots

    if count is not None:
        is_total = titles[count] == "total"
        if titles[count] != "count" and (numbers_shots or (repeats and is_total)):  # it may well be money
            raise _may_hold_counts(header, count)
        parts = groups if is_total and len(groups) == len(others) else ()
        return replace(found, counts=(count,), parts=parts)
    if numbers_shots:
        return found
    if repeats:
        doubtful = [each for each in others if _has_unknown_numbers(titles[each], cells[each], len(rows))]
        groups = ()
    elif len(groups) > 1 or (groups and len(titles[groups[0]]) > 1):  # one letter alone is no group
        doubtful = [each for each in others if each not in groups and any(map(is_number, cells[each]))]
    else:
        doubtful, groups = [each for each in others if any(cells[each])], ()
    if doubtful:
        raise _may_hold_counts(header, doubtful[0])
    return replace(found, counts=groups)


def _is_group(title: str) -> bool:
    return bool(_GROUP_TITLE.fullmatch(title)) and not _SUMMARY_TITLE.search(title)


def _numbers_the_shots(title: str, cells: list[str]) -> bool:
    return bool(_SHOT_NUMBER_TITLE.fullmatch(title)) and len(set(cells)) == len(cells)


def _has_unknown_numbers(title: str, cells: list[str], rows: int) -> bool:
    """Whether a column holds numbers that are neither a known detail of a shot nor the rows' own numbers."""
    is_numbering = any(cells == list(map(str, range(first, first + rows))) for first in (0, 1))
    is_detail = title in _SHOT_DETAIL_TITLES or _SHOT_NUMBER_TITLE.fullmatch(title)
    return any(map(is_number, cells)) and not is_numbering and not is_detail


def _may_hold_counts(header: Row, column: int) -> RowError:
    return RowError(
        header,
        f"no column is called 'count', but {quoted(header.cells[column])} may hold counts. "
        "If so, call it 'count', or call several 'count 1', 'count 2' and so on. If not, remove it.",
    )
