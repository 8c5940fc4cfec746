import csv
import dataclasses
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from builders import build

import lightyear


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_a_seed_gives_the_same_shots_for_any_number_of_workers(engine, tmp_path):
    results = [
        lightyear.simulate(
            "pegs", shots=3000, seed=5, engine=engine, workers=workers, out=tmp_path / f"{workers}"
        )
        for workers in (1, 3)
    ]
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()
    assert dataclasses.replace(results[0], seconds=0) == dataclasses.replace(results[1], seconds=0)


def test_written_shots_roll_again_to_the_same_file(tmp_path):
    first = lightyear.simulate("pegs", shots=500, seed=2, out=tmp_path / "first.csv")
    again = lightyear.simulate("pegs", launches=tmp_path / "first.csv", out=tmp_path / "again.csv")
    rows = rows_of(tmp_path / "first.csv")
    assert list(rows[0]) == ["shot", "angle", "speed", "outcome", "slot", "ending", "time", "x", "y"]
    assert [int(row["shot"]) for row in rows] == list(range(1, 501))
    assert rows == rows_of(tmp_path / "again.csv")
    assert first.slot_counts == again.slot_counts
    assert list(first.slot_counts) == [sum(row["slot"] == str(slot) for row in rows) for slot in range(1, 8)]


def test_a_wobble_is_normal_and_a_negative_speed_is_reflected(tmp_path):
    lightyear.simulate(aim=(25, 300), wobble=(2, 0.5), shots=4000, seed=1, workers=1, out=tmp_path / "shots")
    angles, speeds = (
        np.array([float(row[key]) for row in rows_of(tmp_path / "shots")]) for key in ("angle", "speed")
    )
    assert (angles.mean(), angles.std()) == pytest.approx((25, 2), abs=0.1)
    assert (speeds > 450).mean() == pytest.approx(0.1587, abs=0.02)
    # Under 30 are those from -30 to 30, which is from 2.2 to 1.8 standard deviations below the aim.
    assert speeds.min() > 0 and (speeds < 30).mean() == pytest.approx(0.0359 - 0.0139, abs=0.008)
    assert abs(np.corrcoef(angles, speeds)[0, 1]) < 0.05


def test_a_precision_is_reached_or_its_cap_is_reported():
    result = lightyear.simulate(precision=0.01, seed=3, workers=1)
    assert max(abs(end - result.house_edge) for end in result.house_edge_interval) <= 0.01
    assert 5000 < result.shots < 40_000 and not result.warnings
    capped = lightyear.simulate(precision=0.0001, shots=2500, seed=3, workers=1)
    assert capped.shots == 2500 and "cap of 2,500 shots" in capped.warnings[0]


def test_a_game_whose_turns_are_never_used_has_no_figures():
    result = lightyear.simulate(aim=(0, 20), shots=10)
    assert result.probabilities["miss"] == 1
    assert result.house_edge is result.house_edge_interval is result.win_probability is None
    assert "No shot used a turn" in result.warnings[0]


def test_a_name_that_a_spreadsheet_would_run_is_written_as_text(tmp_path):
    name = '=HYPERLINK("x"), да'
    board = build(
        slots=[{"shape": "circle", "diameter": 20, "at": [0, 50], "outcome": name}], outcomes={name: {}}
    )
    lightyear.simulate(board, launches=[(0, 100)], out=tmp_path / "shots.csv")
    assert rows_of(tmp_path / "shots.csv")[0]["outcome"] == "'" + name


def test_memory_does_not_grow_with_the_shots_written(tmp_path, monkeypatch):
    monkeypatch.setattr("lightyear.physics.batch._LARGEST_CHUNK", 500)
    peaks = []
    for shots in (10, 3000, 30_000):
        tracemalloc.start()
        lightyear.simulate(aim=(180, 300), shots=shots, workers=1, out=tmp_path / "shots.csv")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 200_000


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"shots": 0}, "whole number"),
        ({"shots": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"engine": "box2d"}, "pymunk"),
        ({"wobble": (1, 0.1)}, "needs an aim"),
        ({"aim": (0, 4000)}, "3000 cm/s"),
        ({"aim": (float("nan"), 100)}, "direction"),
        ({"aim": (0, 100), "player": "casual"}, "only one"),
        ({"launches": []}, "no launches"),
        ({"board": "prize-wheel"}, "`launcher`, `marble` and `tilt`"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(arguments, words):
    with pytest.raises(ValueError, match=words):
        lightyear.simulate(**arguments)


def test_a_script_needs_no_main_guard_to_use_every_core(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import lightyear\nprint(lightyear.simulate(shots=2e3, workers=2).shots)")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "2000\n"


def test_every_public_name_loads():
    assert [getattr(lightyear, name).__name__ for name in lightyear.__all__] == lightyear.__all__


@pytest.mark.parametrize(
    "text",
    [
        "Angle (°),Speed (cm/s)\n5,150\n",
        "angle;speed [m/s]\n5;1,5\n",
        "angle,speed (mm per second)\n5,1500\n",
        "angle,speed\n5°,1.5 m/s\n",
        "angle,speed (ft/s)\n5 deg,1.5 m/s\n",
    ],
)
def test_launches_may_name_their_units(text, tmp_path):
    (tmp_path / "in.csv").write_text(text, encoding="utf-8")
    lightyear.simulate(launches=tmp_path / "in.csv", engine="fast", out=tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("1,5.0,150.0,")


@pytest.mark.parametrize(
    ("header", "words"), [("angle (rad),speed", "in degrees"), ("angle,speed (km/h)", "not a speed in")]
)
def test_launches_in_an_unknown_unit_are_refused(header, words, tmp_path):
    (tmp_path / "in.csv").write_text(f"{header}\n0.1,5\n")
    with pytest.raises(ValueError, match=words):
        lightyear.simulate(launches=tmp_path / "in.csv", engine="fast")


def test_a_launcher_with_one_shot_has_no_sampling_error():
    board = build(
        launcher={"at": [0, 0], "angle": 0, "speed": 50, "scatter": [0, 0]},
        slots=[{"shape": "circle", "diameter": 12, "at": [0, 50], "outcome": 3}],
    )
    assert lightyear.simulate(board, shots=50, engine="fast").house_edge_interval == pytest.approx((-2, -2))
