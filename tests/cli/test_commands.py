import json
import os
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest
from builders import description, run, run_json

GAME_KEYS = {"probabilities", "expected_payout", "house_edge", "standard_deviation", "win_probability"}


def test_edge_shows_both_methods_and_why_they_differ():
    done = run("edge", "--shots", "2e3")
    assert done.returncode == 0
    for words in ("By area", "By marble", "72.55%", "95% interval", "They differ because", "seed"):
        assert words in done.stdout


def test_edge_as_json_has_the_promised_keys():
    result = run_json("edge", "pegs", "--shots", "1_000", "--seed", 4)
    assert set(result) == {"area", "physics", "physics_3d", "as_built"}
    assert set(result["area"]) >= GAME_KEYS
    assert set(result["physics"]) >= GAME_KEYS | {"house_edge_interval", "seconds", "slot_counts"}
    physics = result["physics"]
    assert [physics[key] for key in ("shots", "seed", "engine", "player", "partial")] == [
        1000,
        4,
        "pymunk",
        "casual",
        False,
    ]
    assert set(physics["endings"]) == {"slot", "gutter", "stopped", "escaped"}
    assert sum(physics["slot_counts"]) == physics["endings"]["slot"]
    assert result["area"]["house_edge"] == pytest.approx(1 - 12 / 7 / 2)


def test_an_area_only_board_says_what_physics_lacks():
    done = run("edge", "prize-wheel", "--json")
    assert json.loads(done.stdout)["physics"] is None
    assert "`launcher`" in done.stderr


def test_odds_shows_the_working_without_loading_heavy_libraries():
    done = run("odds", "--pi", "3.14", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "PYTHONUTF8": "1"})
    assert "3.14 × 72² = 16,277.76 cm²" in done.stdout
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "shapely" in loaded
    assert not loaded & {"numba", "scipy", "matplotlib", "pygame", "pymunk"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("edge lightyaer", "Did you mean 'lightyear'"),
        ("simulate --precision 0.5", "0.5%"),
        ("simulate --shots many", "--shots"),
        ("simulate --aim -5 200 --wobble 2 5", "5%"),
        ("simulate --launches absent.csv", "absent.csv"),
        ("simulate -o no/folder.csv", "folder does not exist"),
        ("simulate prize-wheel", "area only"),
        ("edge prize-wheel --place 5", "area only"),
        ("odds --pi 31.4", "3.14"),
        ("draw -o board.gif", ".png or .svg"),
    ],
)
def test_bad_input_exits_2_with_its_cause(arguments, words, tmp_path):
    done = run(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr and "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_bad_launch_is_refused_with_its_row(tmp_path):
    (tmp_path / "shots.csv").write_text("Angle;Speed\n1,5;200\n2;-3\n")
    assert "row 3" in run("simulate", "--launches", tmp_path / "shots.csv").stderr


def test_check_reports_errors_and_a_losing_house(tmp_path):
    path = tmp_path / "board.yaml"
    assert run("new", path, "--from", "prize-wheel").returncode == 0
    assert run("new", path).returncode == 2
    path.write_text(path.read_text().replace("stake: 2", "stake: 1"))
    assert "house loses" in run_json("check", path)["warnings"][0]["message"]
    path.write_text(path.read_text().replace("stake: 1", "steak: 1"))
    done = run("check", path, "--json")
    assert done.returncode == 2
    assert any(
        "stake" in (error["fix"] or "") and error["line"] for error in json.loads(done.stdout)["errors"]
    )


def test_users_text_stays_text(tmp_path):
    name = "[red]<b>$x^2$ & :smile:\x1b[2J"
    path = tmp_path / "board.yaml"
    path.write_text(json.dumps(description(name=name.replace("\x1b[2J", ""))))
    assert "[red]<b>$x^2$ & :smile:" in run("odds", path).stdout
    assert run("draw", path, "-o", tmp_path / "board.svg").returncode == 0
    assert "[red]<b>$x^2$ & :smile:" in "".join(
        ElementTree.parse(tmp_path / "board.svg").getroot().itertext()
    )
    path.write_text(json.dumps(description(name=name)))
    done = run("odds", path)
    assert "\x1b" not in done.stdout + done.stderr


def test_a_faulty_layout_is_still_drawn(tmp_path):
    slot = {"shape": "circle", "diameter": 20, "at": [50, 50], "outcome": 1}
    (tmp_path / "board.yaml").write_text(json.dumps(description(slots=[slot, slot | {"at": [55, 50]}])))
    done = run("draw", "board.yaml", "-o", "board.png", cwd=tmp_path)
    assert done.returncode == 2 and "overlap" in done.stderr
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


def test_boards_lists_what_ships():
    assert {"lightyear", "pegs", "prize-wheel"} <= set(run_json("boards")["boards"])


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal to a process group")
def test_ctrl_c_reports_the_shots_done_so_far(engine, tmp_path):
    command = [sys.executable, "-m", "lightyear", "simulate", "--shots", "1e10", "--json", "-o", "shots.csv"]
    process = subprocess.Popen(
        [*command, "--engine", engine, "--workers", "2"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while process.poll() is None and not any(file.stat().st_size > 9000 for file in tmp_path.iterdir()):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        output, messages = process.communicate(timeout=60)
    finally:
        process.kill()
    physics = json.loads(output)["physics"]
    assert (process.returncode, physics["partial"]) == (130, True)
    assert "Traceback" not in messages
    assert (tmp_path / "shots.csv").read_text().count("\n") == physics["shots"] + 1


def test_a_percentage_with_its_sign_is_never_taken_for_a_slip():
    assert run_json("simulate", "--precision", "60%", "--engine", "Fast", "--player", "Casual")["physics"][
        "shots"
    ]
