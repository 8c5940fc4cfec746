"""A class's boards in one table."""

import csv
import json
import math

import pytest
from builders import description, run


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "late").mkdir()
    half = {"shape": "rectangle", "width": 100, "height": 90, "at": [50, -55], "outcome": 1}
    drop = {"at": [-50, 0], "to": [50, 0], "angle": 180, "speed": 0}
    rolled = description(name="=Zoë's", table={"tilt": 5}, launcher=drop, slots=[half])
    disc = {"units": "cm", "table": {"shape": "circle", "radius": 10}, "rules": {"stake": 1}}
    disc["slots"] = [{"shape": "rectangle", "width": 10, "height": 10, "outcome": 2}]
    (folder / "a.yaml").write_text(json.dumps(rolled), encoding="utf-8")
    (folder / "b.yml").write_text("units: cm\ntable: [")
    (folder / "late" / "c.YAML").write_text(json.dumps(disc))
    (folder / "._a.yaml").write_bytes(b"\0\5\26\7")
    (folder / "notes.txt").write_text("not a board")
    return folder


def test_a_bad_file_is_a_row_and_not_the_end(handed_in, tmp_path):
    out = tmp_path / "marks.csv"
    done = run("summary", handed_in, handed_in / "a.yaml", "-o", out, "--shots", 4000, "--seed", 1, "--json")
    rolled, broken, disc = json.loads(done.stdout)["boards"]
    assert done.returncode == 2 and broken["errors"][0]["line"] and broken["area"] is None
    assert rolled["area"]["house_edge"] == pytest.approx(1 - 9000 / 40_000)
    assert rolled["physics"]["house_edge"] == pytest.approx(0.5, abs=0.03)
    assert rolled["expert"]["house_edge"] == pytest.approx(0, abs=0.001)
    assert disc["area"]["house_edge"] == pytest.approx(1 - 2 / math.pi) and disc["expert"] is None
    rows = list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=Zoë's", "", "c"]
    assert [row["best_player"] for row in rows] == [rolled["expert"]["player"], "", ""]
    assert [row["area_edge"] for row in rows] == ["0.7750", "", "0.3634"] and rows[1]["errors"]


def test_the_table_takes_patterns_and_names_what_is_missing(handed_in, tmp_path):
    assert run("summary", handed_in / "late" / "*.YAML").returncode == 0
    done = run("summary", "prize-wheel", tmp_path, "gone.yaml")
    assert done.returncode == 2
    assert all(words in done.stdout for words in ("15.00%", "has no .yaml files", "no such file"))
