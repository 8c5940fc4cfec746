"""A file that would take long to read is refused before its rows are."""

import pytest
from builders import build

from lightyear.analysis.tallies.reading import read_tallies
from lightyear.files.errors import InputError


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_too_many_rows_are_refused(tmp_path, end):
    (tmp_path / "t.csv").write_bytes(b"slot" + end + b"no such slot" + (end + b"1") * 1_100_000)
    with pytest.raises(InputError, match="limit of 1,048,576"):
        read_tallies(build(), tmp_path / "t.csv")
