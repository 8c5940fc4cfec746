"""The `share` command, and pooling the rolls that pages save."""

import json
import re

import pytest
from builders import description, run

import lightyear

HEADER = "shot,angle,speed,outcome,slot,ending,time,x,y,place,source,player,engine\n"


@pytest.fixture(autouse=True)
def rough_edges(monkeypatch):
    """No test here reads a page's edge by marble."""
    monkeypatch.setattr("lightyear.ui.web.board_data._MOST_SHOTS", 500)


def data_in(page):
    return json.loads(re.search('id="data">(.*?)</script>', page.read_text(encoding="utf-8"))[1])


def test_a_faulty_board_is_refused_alone_and_left_out_of_a_gallery(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "good.yaml").write_text(json.dumps(description(name="Good")))
    (tmp_path / "class" / "bad.yaml").write_text(json.dumps(description(rules={"stake": -1})))
    alone = run("share", "class/bad.yaml", "-o", "a.html", cwd=tmp_path)
    assert alone.returncode == 2 and "'stake'" in alone.stderr and not (tmp_path / "a.html").exists()
    both = run("share", "class", "prize-wheel", "-o", "g.html", cwd=tmp_path)
    assert both.returncode == 0 and re.search("bad.yaml is left out.*'stake'", both.stderr, re.DOTALL)
    assert len(data_in(tmp_path / "g.html")["boards"]) == 2
    assert run("share", "prize-wheel", "-o", "g.yaml", cwd=tmp_path).returncode == 2


def test_thirty_of_the_largest_shipped_board_would_be_under_8_mb(tmp_path):
    run("share", "plinko", "-o", tmp_path / "p.html")
    size, (board,) = (tmp_path / "p.html").stat().st_size, data_in(tmp_path / "p.html")["boards"]
    assert size < 1.5e6 and size + 29 * len(json.dumps(board)) < 8e6


def rolls(*rows):
    return HEADER + "".join(
        f"{number},0,9,{cells},1,0,0,0,{source},casual,fast\n"
        for number, (cells, source) in enumerate(rows, 1)
    )


def test_a_class_pools_its_rolls_without_the_showers(tmp_path):
    (tmp_path / "a.csv").write_text(
        rolls(("1,1,slot", "player"), ("miss,,gutter", "shower"), ("1,1,slot", "player"))
    )
    (tmp_path / "b.csv").write_text(rolls(("miss,,gutter", "player"), ("1,1,slot", "shower")))
    (tmp_path / "c.csv").write_text("slot,count\n1,4\nmiss,6\n")
    for given in (tmp_path, sorted(tmp_path.iterdir())):
        with pytest.warns(UserWarning, match="not the 2 of the showers"):
            observed = lightyear.compare(description(), given, shots=100).observed
        assert (observed.shots, observed.slot_counts) == (13, (6,))
    (tmp_path / "b.csv").write_text(rolls(("miss,,gutter", "shower"), ("1,1,slot", "shower")))
    assert lightyear.compare(description(), tmp_path / "b.csv", shots=100).observed.shots == 2


def test_rolls_that_were_saved_twice_count_once(tmp_path):
    hit, miss = ("1,1,slot", "player"), ("miss,,gutter", "player")
    for name, rows in {"a": [hit], "a (1)": [hit, miss], "a (2)": [hit, miss], "b": [miss, hit]}.items():
        (tmp_path / f"{name}.csv").write_text(rolls(*rows))
    with pytest.warns(UserWarning, match="is left out, because its rolls are in"):
        assert lightyear.compare(description(), tmp_path, shots=100).observed.shots == 4


def test_aimed_rolls_are_warned_of(tmp_path):
    (tmp_path / "a.csv").write_text(rolls(*[("1,1,slot", "player")] * 3).replace("casual", "expert", 2))
    with pytest.warns(UserWarning, match="aimed 2 of these"):
        assert lightyear.compare(description(), tmp_path, shots=100).observed.shots == 3


def test_files_that_differ_on_counting_misses_are_not_pooled(tmp_path):
    (tmp_path / "b.yaml").write_text(json.dumps(description()))
    (tmp_path / "a.csv").write_text("slot,count\n1,4\nmiss,6\n")
    (tmp_path / "c.csv").write_text("slot,count\n1,4\n")
    done = run("compare", "b.yaml", "a.csv", "c.csv", cwd=tmp_path)
    assert done.returncode == 2 and "c.csv has no row for miss" in done.stderr
