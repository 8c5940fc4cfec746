"""CSV and .xlsx as spreadsheets really save them, read a row at a time."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from lightyear.files import workbooks
from lightyear.files.errors import InputError
from lightyear.files.text import decode, printable, quoted

_SAMPLE_LINES = 200
_LONGEST_LINE = 100_000
_BLOCK = 65_536  # bytes
_SEPARATORS = "\t;|,"  # the comma comes last, since it may be a decimal comma
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_DEGREES = re.compile(r" ?[(\[](?:°|deg|degrees)[)\]]$")
_UNIT = re.compile(r" ?[(\[] ?([a-z]+(?: ?/ ?| per )[a-z]+|[mk]ph|rad|radians) ?[)\]]$")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_ONE_MARK = re.compile(r"[-+−]?[0-9]*([.,])[0-9]+(?:[eE][-+]?[0-9]+)?")
_MAY_BE_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")


class Row(NamedTuple):
    """`number` counts from 1, as a spreadsheet does."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        """Blank past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""


def read_columns(
    path: str | os.PathLike[str], names: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[Row]:
    """The named columns of each row under the header, in the order of `names`, and any `optional` ones.

    Where the file uses decimal commas, numbers come with a point instead, ready for `parse_float`.
    A unit in a title, as in `speed (m/s)`, is put after each of that column's numbers, unless it is degrees.
    """
    label = printable(os.fspath(path))
    with open_table(path, names) as (rows, separator):
        header = _find_header(rows, names, label)
        titles = [_fold(cell) for cell in header.cells]
        names = [*names, *(name for name in optional if _fold(name) in titles)]
        columns, width = [titles.index(_fold(name)) for name in names], len(titles)
        units = [_UNIT.search(_tidy(header.cells[column])) for column in columns]
        has_units = any(units)
        sample = list(islice(rows, _SAMPLE_LINES))
        commas = _has_decimal_commas(
            [row.cells[column] for row in sample for column in columns if column < len(row.cells)], separator
        )
        for number, cells in chain(sample, rows):
            if len(cells) != width:
                if any(cells[width:]):
                    raise InputError(
                        f"{label}:{number}: the row has {len(cells)} cells and the header has {width}. "
                        f"A cell with {quoted(separator)} in it needs quotes."
                    )
                cells += ("",) * (width - len(cells))
            if cells == header.cells:  # two files joined end to end
                continue
            picked = [cells[column] for column in columns]
            for cell in picked:
                if isinstance(cell, workbooks.Merged):
                    raise InputError(
                        f"{label}:{number}: {cell.in_words}, so it could stand for one row or for each. "
                        "Unmerge it, and fill in each row."
                    )
            if commas:
                picked = [_with_point(cell, label, number) for cell in picked]
            if has_units:
                picked = [
                    f"{cell} {unit[1]}" if unit and cell.rstrip(".")[-1:].isnumeric() else cell
                    for cell, unit in zip(picked, units, strict=True)
                ]
            yield Row(number, tuple(picked))


def safe_cell(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it as a formula."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return "'" + text if risky and not _NUMBER.fullmatch(text) else text


@contextmanager
def open_table(
    path: str | os.PathLike[str], names: Sequence[str], most_rows: int | None = None
) -> Iterator[tuple[Iterator[Row], str]]:
    """The rows and their separator. `names` are likely titles, which help to choose it, or a sheet."""
    label = printable(os.fspath(path))
    try:
        with Path(path).open("rb") as file:
            if file.peek(4).startswith(workbooks.SIGNATURE):
                sheet = workbooks.read_sheet(file, label, lambda rows: _has_title(rows, names))
                yield map(Row._make, sheet), ","
                return
            data = file if file.seekable() else io.BytesIO(file.read())
            if most_rows:
                _refuse_too_long(data, most_rows, label)
            lines = _lines(_as_text(data, label), label)
            sample = list(islice(lines, _SAMPLE_LINES))
            declared = _SEPARATOR_LINE.fullmatch(sample[0]) if sample else None
            if declared and declared[1] not in '" \r\n':
                separator, sample[0] = declared[1], "\n"
            else:
                separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate, names))
            yield _rows(chain(sample, lines), separator, label), separator
    except FileNotFoundError:
        raise InputError(f"{label}: there is no such file") from None
    except OSError as error:
        raise InputError(f"{label}: cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{label}: this is damaged, or is not text. Save it as CSV.") from None


def _refuse_too_long(file: BinaryIO, most_rows: int, label: str) -> None:
    """Counting line ends is far quicker than reading rows."""
    rows = 0
    while block := file.read(_BLOCK):
        rows += block.count(b"\n") or block.count(b"\r")
        if rows > most_rows:
            raise InputError(
                f"{label}: the file has more rows than the limit of {most_rows:,}. "
                "Add them up, and give each slot or outcome one row with its count."
            )
    file.seek(0)


def _as_text(file: BinaryIO, label: str) -> TextIO:
    # A file may have millions of rows. Past its start, blocks of plain ASCII say nothing of its encoding.
    start, blocks = file.read(_BLOCK), iter(lambda: file.read(_BLOCK), b"")
    try:
        _, encoding = decode(start + b"".join(block for block in blocks if not block.isascii()))
    except InputError as error:
        raise InputError(f"{label}: {error}. Save it as CSV.") from None
    file.seek(len(encoding.bom))
    return io.TextIOWrapper(file, encoding.name, newline="")


def _lines(text: TextIO, label: str) -> Iterator[str]:
    while line := text.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise InputError(f"{label}: a line is longer than the limit of {_LONGEST_LINE:,} characters")
        yield "\n" if line.startswith(("```", "\x1a")) else line.replace("\ufeff", "")


def _rows(lines: Iterable[str], separator: str, label: str) -> Iterator[Row]:
    # Strict, or a quote that is never closed would swallow the rows after it unnoticed.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if any(cells := tuple(map(str.strip, row))):
                yield Row(number, cells)
    except csv.Error as error:
        raise InputError(
            f"{label}:{number + 1}: the row is not valid CSV ({printable(str(error))}). Check its quotes."
        ) from None


def _fit(sample: list[str], separator: str, names: Sequence[str]) -> tuple[int, int]:
    """How well a separator suits: the most names in one row, then the most rows of one width."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # reading proper reports it, with its row
        rows.extend(csv.reader(sample, delimiter=separator, skipinitialspace=True))
    wanted = set(map(_fold, names))
    named = max((len(wanted.intersection(map(_fold, row))) for row in rows), default=0)
    return named, max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _has_title(sheet: workbooks.Sheet, names: Sequence[str]) -> bool:
    wanted = set(map(_fold, names))
    return any(wanted.intersection(map(_fold, set(cells))) for _, cells in sheet[:_SAMPLE_LINES])


def _tidy(title: str) -> str:
    return " ".join(title.replace("\u200b", "").split()).casefold()


def _fold(title: str) -> str:
    return _UNIT.sub("", _DEGREES.sub("", _tidy(title)))


def _find_header(rows: Iterator[Row], names: Sequence[str], label: str) -> Row:
    nearest, most = None, (-1, -1)
    for row in islice(rows, _SAMPLE_LINES):
        titles = Counter(map(_fold, row.cells))
        found = sum(_fold(name) in titles for name in names)
        if found == len(names):
            if twice := next((name for name in names if titles[_fold(name)] > 1), None):
                raise InputError(f"{label}:{row.number}: two columns are called '{twice}'. Keep one.")
            return row
        if (found, len(row.cells)) > most:
            nearest, most = row, (found, len(row.cells))
    wanted = " and ".join(f"'{name}'" for name in names)
    if nearest is None:
        raise InputError(f"{label}: the file is empty. It needs a header with {wanted}.")
    seen = ", ".join(map(quoted, nearest.cells[:10]))
    raise InputError(f"{label}:{nearest.number}: no header names the columns {wanted}. This row has {seen}.")


def _has_decimal_commas(cells: list[str], separator: str) -> bool:
    """A number such as 2,5 settles it. Failing that, a spreadsheet's semicolons do."""
    marked = [found for cell in cells if (found := _ONE_MARK.fullmatch(cell))]
    certain = {found[1] for found in marked if not _MAY_BE_THOUSANDS.fullmatch(found[0])}
    if certain:
        return certain == {","}
    return separator == ";" and {found[1] for found in marked} != {"."}


def _with_point(cell: str, label: str, number: int) -> str:
    if not (found := _ONE_MARK.fullmatch(cell)):
        return cell
    if found[1] == "." and _MAY_BE_THOUSANDS.fullmatch(cell):
        raise InputError(
            f"{label}:{number}: among decimal commas, {quoted(cell)} could mean {cell.replace('.', '')} "
            f"or {cell.replace('.', ',')}; write the one you mean"
        )
    return cell.replace(",", ".")
