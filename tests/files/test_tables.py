import tracemalloc

import pytest

from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_float
from lightyear.files.tables import open_table, read_columns, safe_cell


@pytest.fixture
def launches(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "shots.csv").write_bytes(text.encode(encoding))
        return [tuple(map(parse_float, cells)) for _, cells in read_columns(path, ("angle", "speed"))]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "angle,speed\n-11.919,267.106\n1e-05,3\n",
        "Café night, table 2\r\n\r\nShot;SPEED; Angle (°) ;\r\n1;267,106;-11,919;\r\n;;;\r\n2;3;1E-05\r\n",
        "angle;speed\r-11.919;267.106\r1e-05;3",
        "angle\tspeed\n-11,919\t267,106\n0,00001\t3\n",
        'sep=,\n"angle","speed"\n"-11,919","267,106"\n"0,00001",3\n',
        "```csv\nangle,speed\n(11.919),267.106\nangle,speed\n1e-05,3\n```\n",
    ],
)
def test_forms_of_one_table(launches, text, encoding):
    assert launches(text, encoding) == [(-11.919, 267.106), (1e-05, 3)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("angle,pace\n1,2\n", ":1: no header.*'pace'"),
        ("angle,speed,Speed\n1,2,3\n", "two columns"),
        ("angle,speed\n1,5,200\n", ":2: the row has 3 cells"),
        ("angle,speed\n1\n", "empty"),
        ('angle,speed\n1,"1,500"\n', "1500 or 1.5"),
        ("angle;speed\n2,5;1.500\n", "1500 or 1,500"),
        ('angle,speed,note\n1,2,"open\n3,4,\n', ":2: .*quotes"),
        ("PK\x03\x04", "Excel"),
    ],
)
def test_refusals(launches, text, cause):
    with pytest.raises(InputError, match=cause):
        launches(text)


def test_rows_are_numbered_as_in_a_spreadsheet(tmp_path):
    (path := tmp_path / "t.csv").write_bytes('Café\n\na;b\n"two\nlines";1,5\nc;2,5\n'.encode("cp1252"))
    with open_table(path, ()) as (rows, _):
        found = list(rows)
    assert found == [
        (1, ("Café",)),
        (3, ("a", "b")),
        (4, ("two\nlines", "1,5")),
        (5, ("c", "2,5")),
    ]


def test_a_long_file_is_never_held_whole(tmp_path):
    (path := tmp_path / "t.csv").write_text("angle,speed,note\n" + f"1,2,{'x' * 200}\n" * 10_000)
    tracemalloc.start()
    count = sum(1 for _ in read_columns(path, ("angle", "speed")))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 10_000
    assert peak < path.stat().st_size / 4


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le"])
def test_the_first_accent_may_come_late(tmp_path, encoding):
    (path := tmp_path / "t.csv").write_bytes(
        ("name\n" + f"{'x' * 999}\n" * 200 + "Café €5\n").encode(encoding)
    )
    assert list(read_columns(path, ("name",)))[-1] == (202, ("Café €5",))


def test_notes_in_another_encoding_do_no_harm(launches):
    assert launches("angle,speed,note\n1,2,très bien\n", "mac-roman") == [(1, 2)]


def test_safe_cell():
    assert [safe_cell(text) for text in ("=1+1", "-5+A1", " @x", "-5", "+2.5", "red")] == [
        *("'=1+1", "'-5+A1", "' @x", "-5", "+2.5", "red")
    ]
