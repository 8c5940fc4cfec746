"""An Excel workbook's rows, as the text that a CSV file of them would hold."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from lightyear.files.errors import InputError
from lightyear.files.text import quoted

SIGNATURE = b"PK\x03\x04"
_MOST_UNPACKED_BYTES = 100_000_000

Sheet = list[tuple[int, tuple[str, ...]]]


def read_sheet(data: bytes, label: str, is_wanted: Callable[[Sheet], bool]) -> Sheet:
    """The numbered rows, blank ones left out, of the only sheet in use or else the only one wanted."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which play no part
            sheets = _visible_sheets(data, label)
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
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


def _visible_sheets(data: bytes, label: str) -> dict[str, Sheet]:
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise InputError(f"{label}: the workbook is too large. Save it as CSV.")
    values, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=data_only).worksheets
        for data_only in (True, False)
    )
    return {
        sheet.title: rows
        for sheet, typed in zip(values, formulas, strict=True)
        if sheet.sheet_state == "visible" and (rows := list(_rows(sheet, typed)))
    }


def _rows(values: Any, formulas: Any) -> Iterator[tuple[int, tuple[str, ...]]]:
    # Some programs state too small a size, which would cut rows off.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for number, (row, typed) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        if any(cells := tuple(map(_text, row, typed))):
            yield number, cells


def _text(cell: Any, typed: Any) -> str:
    if cell.value is None:
        # A formula that was never worked out must not pass for a blank.
        return str(typed.value) if typed.data_type == "f" and cell.data_type == "n" else ""
    return str(cell.value).strip()
