import datetime
import zipfile

import pytest
from openpyxl import Workbook

from lightyear.files.errors import InputError
from lightyear.files.tables import open_table, read_columns

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/spreadsheetml/main"
STRINGS = (
    '<Override PartName="/xl/sharedStrings.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/>'
)
ONE, SHARED = "<c><v>1</v></c>", '<c t="s"><v>0</v></c>'


def read_rows(path):
    with open_table(path, ()) as (rows, _):
        return list(rows)


def package(path, rows, strings="<si><t>a</t></si>", prologue="", after="", namespace=MAIN):
    """An empty workbook, with its sheet and its shared strings written by hand."""
    Workbook().save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", f"{STRINGS}</Types>")
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}">{strings}</sst>'
    sheet = f'{prologue}<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>{after}</worksheet>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, xml in (parts | {"xl/worksheets/sheet1.xml": sheet}).items():
            archive.writestr(name, xml.replace(MAIN, namespace))
    return path


def saved(path, rows, *merges):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    book.create_sheet().append(["hidden"])
    book.worksheets[1].sheet_state = "hidden"
    book.save(path)
    return path


def test_each_kind_of_value(tmp_path):
    row = [" a & b ", None, -3, 2.5, 1e-7, True, datetime.date(2024, 4, 2), "=C2", "#N/A"]
    assert list(read_rows(saved(tmp_path / "t.xlsx", [[], row]))) == [
        (2, ("a & b", "", "-3", "2.5", "1e-07", "True", "2024-04-02 00:00:00", "=C2", "#N/A"))
    ]


def test_styled_text_and_formulas_that_were_worked_out(tmp_path):
    runs = "<r><rPr><b/></rPr><t>dark </t></r>\n<r><t>red</t></r><rPh sb='0' eb='1'><t>guide</t></rPh>"
    cells = (
        f'{SHARED}<c t="inlineStr"><is>{runs}</is></c><c t="str"><f>""</f><v/></c><c><f>1+1</f><v>2</v></c>'
    )
    path = package(tmp_path / "t.xlsx", f"<row>{cells}</row>", f"<si>{runs}</si>")
    assert read_rows(path) == [(1, ("dark red", "dark red", "", "2"))]


def test_empty_cells_and_rows_far_away_cost_nothing(tmp_path):
    rows = "".join(f'<row r="{row}">{ONE}<c r="XFD{row}" s="1"/></row>' for row in range(1, 3001))
    path = package(tmp_path / "t.xlsx", f'{rows}<row r="1048576">{ONE}</row><row r="2000000000"/>')
    assert read_rows(path) == [(row, ("1",)) for row in (*range(1, 3001), 1_048_576)]


@pytest.mark.parametrize(
    "parts",
    [
        {"namespace": STRICT},
        {"after": '<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'},
        {"after": "<a>" * 100_000 + "</a>" * 100_000},
        {"after": '<a b="' + "x" * 2_000_000 + '"/>'},
    ],
    ids=["strict", "all merged", "deep", "long tag"],
)
def test_odd_workbooks_within_the_limits_are_read(tmp_path, parts):
    path = package(tmp_path / "t.xlsx", f"<row>{ONE}{SHARED}</row>", **parts)
    assert read_rows(path) == [(1, ("1", "a"))]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (lambda: ['<row><c r="XFD1"><v>1</v></c></row>' * 3000], "limit of 2,000,000 cells"),
        (lambda: [" " * 42_000_000], "limit of 40 MB"),
        (lambda: ["", '<a b="" c="" d="" e=""/>' * 401_000], "limit of 2,000,000 XML tags"),
        (lambda: [f"<row>{SHARED}</row>" * 1001, f"<si><t>{'x' * 10_000}</t></si>"], "10,000,000 characters"),
        (lambda: [f"<row>{ONE}</row>", "", '<!DOCTYPE a [<!ENTITY b "c">]>'], "damaged"),
        (lambda: [f'<row r="1">{ONE}</row>' * 2], "damaged"),
    ],
)
def test_limits(tmp_path, parts, cause):
    with pytest.raises(InputError, match=cause):
        list(read_rows(package(tmp_path / "t.xlsx", *parts())))


def test_merges_among_launches(tmp_path):
    rows = [["Night"], [], ["angle", "speed", "who"], [], [1, 90, "Ada"], [2, 80], [3, 70]]

    def read(*merges):
        return list(read_columns(saved(tmp_path / "t.xlsx", rows, *merges), ("angle", "speed")))

    assert read("A1:C2", "A3:A4", "B3:B4", "C5:C7") == [(5, ("1", "90")), (6, ("2", "80")), (7, ("3", "70"))]
    for merges in (["B6:B7"], ["A6:A7", "B6:B7"]):
        with pytest.raises(InputError, match=r":6: .* merged .* row 7"):
            read(*merges)
