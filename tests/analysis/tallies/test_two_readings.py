from collections import Counter

import pytest
from builders import build
from openpyxl import Workbook

from lightyear.analysis.tallies.reading import read_tallies
from lightyear.files.errors import InputError

BINS = build(
    slots=[
        {"shape": "circle", "diameter": 5, "at": [10 * number - 100, 30], "outcome": number}
        for number in range(1, 20)
    ]
)
COUNTS = [1, 1, 2, 3, 5, 7, 11, 14, 16, 17, 16, 14, 11, 7, 5, 3, 2, 1, 1]


def read(folder, lines):
    (path := folder / "t.csv").write_text("".join(f"{line}\n" for line in lines))
    return read_tallies(BINS, path).counts


@pytest.mark.parametrize(
    ("lines", "readings"),
    [
        (COUNTS, "19 shots.* 137 shots"),
        ([*COUNTS, 9], "20 shots.* 146 shots"),  # and the misses
        (["Results", *COUNTS, "Total"], "19 shots.* 137 shots"),
        ([f",{count}.0" for count in COUNTS], "19 shots.* 137 shots"),
        ([f"{',' * 8}{count}" for count in COUNTS], "19 shots.* 137 shots"),  # as wide as a shots file
        (["", 1, "", *COUNTS[2:]], "18 shots.* 136 shots"),  # a blank for none
        (["bin,result", *(f"{bin},{count}" for bin, count in enumerate(COUNTS, 1))], "19 shots.* 137 shots"),
    ],
)
def test_a_column_that_could_be_counts_is_refused(tmp_path, lines, readings):
    with pytest.raises(InputError, match=readings):
        read(tmp_path, lines)


def test_lists_of_shots_are_read(tmp_path):
    shots = Counter(map(str, COUNTS))
    assert read(tmp_path, ["Outcome", *COUNTS]) == shots
    assert read(tmp_path, [*COUNTS, "Total: 19"]) == shots
    assert read(tmp_path, [f"${count}" for count in COUNTS]) == shots
    assert read(tmp_path, ["shot,result", *(f"{n},{count}" for n, count in enumerate(COUNTS, 1))]) == shots
    assert read(tmp_path, [*COUNTS, "miss"]) == {**shots, "miss": 1}
    assert read(tmp_path, COUNTS * 2) == shots + shots
    assert read(tmp_path, [3, 3, 5]) == {"3": 2, "5": 1}


def read_merged(folder, rows, *merges):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(folder / "t.xlsx")
    return read_tallies(BINS, folder / "t.xlsx").counts


@pytest.mark.parametrize(
    ("rows", "merge"),
    [
        ([["outcome"], [4], [], [], [5]], "A2:A4"),
        ([["outcome"], [4]], "A2:B4"),
        ([[5], [4]], "A2:A4"),
        ([["shot", "outcome"], [1, 4], [2], [3]], "B2:B4"),
        ([["outcome", "count"], [4, 6], [5], [6]], "B2:B4"),
        ([["outcome", "count"], [4, 6], [None, 1], [None, 2]], "A2:A4"),
    ],
)
def test_a_cell_merged_over_several_rows_is_refused(tmp_path, rows, merge):
    with pytest.raises(InputError, match=r"row 2: .* merged .* row 4"):
        read_merged(tmp_path, rows, merge)


def test_harmless_merges(tmp_path):
    shots = [["Night"], [], ["player", "outcome"], [], ["Ada", 4], [None, 4], [None, 5], ["Total", 3]]
    merges = ("A1:C2", "A3:A4", "B3:B4", "A5:A7", "B5:C5", "B8:B9", "B11:B20")
    assert read_merged(tmp_path, shots, *merges) == {"4": 2, "5": 1}
    tall = [["outcome", "count"], [4, 6], [], [5, 1]]
    assert read_merged(tmp_path, tall, "A2:A3", "B2:B3", "A4:A5", "B4:B5") == {"4": 6, "5": 1}
