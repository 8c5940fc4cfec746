"""An Excel workbook's rows, as the text that a CSV file of them would hold.

openpyxl reads them. Its sheet parser is called directly, because `load_workbook` either hides merged cells
or makes an object for each cell that a merge covers, which could be billions.
"""

import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from lightyear.files.errors import InputError
from lightyear.files.text import quoted

SIGNATURE = b"PK\x03\x04"

_MB = 1024 * 1024
_SIZE, _UNPACKED, _PARTS, _MARKUP = "MB", "MB of unpacked XML", "parts", "XML tags and attributes"
_CELLS, _TEXT = "cells from column A to the last one in use", "characters of text"
_LIMITS = {_SIZE: 100, _UNPACKED: 40, _PARTS: 10_000, _MARKUP: 2_000_000, _CELLS: 2_000_000, _TEXT: 10**7}
# Excel's "Strict Open XML" differs in these names, which openpyxl does not know.
_STRICT_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}

Sheet = list[tuple[int, tuple[str, ...]]]


class Merged(str):
    """The text of a cell that is merged with those below it, down to `last_row`."""

    __slots__ = ("last_row",)
    last_row: int

    @property
    def in_words(self) -> str:
        return f"{quoted(self)} is merged with the cells below it, down to row {self.last_row}"


def read_sheet(file: BinaryIO, label: str, is_wanted: Callable[[Sheet], bool]) -> Sheet:
    """The numbered rows, blank ones left out, of the only sheet in use or else the only one wanted."""
    data = file.read(_LIMITS[_SIZE] * _MB + 1)
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styling that would not be saved
            sheets = {title: rows for title, rows in _visible_sheets(data) if rows}
    except InputError as error:
        raise InputError(f"{label}: {error}") from None
    except Exception:  # openpyxl passes on whatever the zip and XML readers raise
        raise InputError(
            f"{label}: this is damaged, or is not an Excel workbook. Save it as .xlsx or as CSV."
        ) from None
    wanted = {title: rows for title, rows in sheets.items() if is_wanted(rows)} or sheets
    if len(wanted) > 1:
        raise InputError(
            f"{label}: the table could be on any of the sheets {', '.join(map(quoted, wanted))}. "
            "Keep one, or save it as CSV."
        )
    return next(iter(wanted.values()), [])


class _LimitedArchive(zipfile.ZipFile):
    """Checks the size of each part before openpyxl parses it."""

    def __init__(self, data: bytes) -> None:
        self._spent = Counter[str]()
        self.fp = None  # for `close`, which runs even after a refusal
        self.spend(_SIZE, len(data), unit=_MB)
        self.spend(_PARTS, data.count(b"PK\x01\x02"))  # each has this mark, and zipfile would list them all
        super().__init__(io.BytesIO(data))

    def spend(self, limit: str, amount: int, unit: int = 1) -> None:
        self._spent[limit] += amount
        if self._spent[limit] > _LIMITS[limit] * unit:
            raise InputError(f"the workbook passes the limit of {_LIMITS[limit]:,} {limit}. Save it as CSV.")

    def open(self, name: Any, *_: Any, **__: Any) -> io.BytesIO:
        part = self.getinfo(name)
        self.spend(_UNPACKED, part.file_size, unit=_MB)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("no workbook uses another compression, and zipfile cannot bound them")
        with super().open(part) as stream:
            xml = stream.read(part.file_size)
        if b"<!DOCTYPE" in xml:
            raise ValueError("no workbook has a DOCTYPE, and its entities could swell")
        self.spend(_MARKUP, xml.count(b"<") - xml.count(b"</") + xml.count(b'="'))
        for strict, usual in _STRICT_NAMESPACES.items():
            xml = xml.replace(strict, usual)
        return io.BytesIO(xml)


def _visible_sheets(data: bytes) -> Iterator[tuple[str, Sheet]]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    class Parser(WorkSheetParser):  # type: ignore[misc]
        def parse_cell(self, element: Any) -> Any:
            """A formula that was never worked out must not pass for a blank."""
            cell, formula = super().parse_cell(element), element.findtext(FORMULA_TAG)
            if formula is not None and cell["value"] is None and cell["data_type"] == "n":
                cell["value"] = f"={formula}"
            return cell

    archive, reader = _LimitedArchive(data), ExcelReader(io.BytesIO(data), keep_links=False)
    reader.archive = archive
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    book = reader.wb
    apply_stylesheet(archive, book)  # styles tell dates from numbers
    dates = book.epoch, book._date_formats, book._timedelta_formats
    for sheet, link in reader.parser.find_sheets():
        if sheet.state == "visible" and link.Type.endswith("/worksheet"):
            parser = Parser(archive.open(link.target), reader.shared_strings, True, *dates)
            yield sheet.name, _rows(parser, archive)


def _rows(parser: Any, archive: _LimitedArchive) -> Sheet:
    rows: dict[int, dict[int, str]] = {}
    for number, cells in parser.parse():
        if number in rows:
            raise ValueError("a row is written twice")
        texts = {cell["column"]: str(cell["value"]).strip() for cell in cells if cell["value"] is not None}
        archive.spend(_TEXT, sum(map(len, texts.values())))
        if any(texts.values()):
            rows[number] = {column: text for column, text in texts.items() if text}
    for merge in parser.merged_cells.mergeCell if parser.merged_cells else ():
        left, top, _, bottom = merge.bounds
        if left in rows.get(top, ()) and bottom > top:
            archive.spend(_TEXT, len(rows[top][left]))
            rows[top][left] = merged = Merged(rows[top][left])
            merged.last_row = bottom
    columns = range(1, 1 + max(map(max, rows.values()), default=0))
    archive.spend(_CELLS, len(rows) * len(columns))
    return [(number, tuple(rows[number].get(column, "") for column in columns)) for number in sorted(rows)]
