"""Windows and macOS, imitated: the helper process, redirected output, arguments and a wrong pygame."""

import os
import shutil
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

import pytest
from builders import run_apart

from lightyear import helper_process
from lightyear.board.loading import shipped_text
from lightyear.helper_process import Helper

ROOT = Path(__file__).parent.parent


def test_a_helper_leaves_standard_input_alone(tmp_path, monkeypatch):
    (tmp_path / "reading_job.py").write_text(
        "import os\n"
        "def job():\n"
        "    is_null = os.path.samestat(os.fstat(0), os.stat(os.devnull)) or os.name == 'nt'\n"
        "    yield is_null and os.read(0, 1)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with closing(Helper(gives_way=False)) as helper:
        for _ in range(2):
            helper.start(__import__("reading_job").job)
            assert helper.next_result() == b""


@pytest.mark.parametrize(("gives_way", "flags"), [(True, 0x4200), (False, 0x200)])
def test_on_windows_a_helper_gives_way_by_its_priority_class(monkeypatch, gives_way, flags):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: options)
    assert helper_process._start_process(gives_way)["creationflags"] == flags


def test_the_clone_is_found_with_no_pth_file_in_helpers_too(tmp_path):
    venv.create(tmp_path / "bare", symlinks=sys.platform != "win32")
    python = shutil.which("python", path=tmp_path / "bare" / ("Scripts" if os.name == "nt" else "bin"))
    # lightyear's own __init__ needs no other package.
    (tmp_path / "finding.py").write_text(
        "from importlib.resources import files\n"
        "def job():\n"
        "    yield files('lightyear.assets').name, files('lightyear.boards').name\n"
    )
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.own_start = 'ran'")
    code = (
        "import sys, finding; from lightyear.helper_process import Helper; helper = Helper(gives_way=False); "
        "helper.start(finding.job); print(*helper.next_result(), sys.own_start); helper.close()"
    )
    path = os.pathsep.join(map(str, [ROOT / "scripts" / "startup", tmp_path]))
    done = subprocess.run(
        [python, "-P", "-c", code], env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("assets boards ran\n", "")


@pytest.mark.parametrize(("encoding", "area"), [("cp1252", "pi × radius²"), ("cp1251", "pi x radius^2")])
def test_redirected_maths_stays_readable(tmp_path, encoding, area):
    (tmp_path / "wheel.yaml").write_text(shipped_text("prize-wheel").replace("blue", "青"), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "lightyear", "odds", tmp_path / "wheel.yaml"],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        encoding=encoding,
    )
    assert area in done.stdout and "1 - expected payout" in done.stdout
    assert "\\u9752" in done.stdout and "?" not in done.stdout


def test_on_windows_a_name_is_no_pattern_and_the_home_folder_is_found(tmp_path):
    (tmp_path / "board[1].yaml").write_text(shipped_text("prize-wheel"), encoding="utf-8")
    (tmp_path / "board1.yaml").write_text("not a board")
    code = (
        "import os, sys, types, typer.core; from lightyear.cli import main\n"
        "typer.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'})\n"
        "main.sys = types.SimpleNamespace(**vars(sys) | {'platform': 'win32'})\n"
        "main.main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "new", "~/copy.yaml", "--from", "board[1].yaml"],
        cwd=tmp_path,
        env=os.environ | {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "copy.yaml").read_bytes() == (tmp_path / "board[1].yaml").read_bytes()


@pytest.mark.parametrize("command", ["play", "edit"])
def test_classic_pygame_is_named(tmp_path, command):
    (tmp_path / "pygame.py").write_text("class Rect: pass")
    done = run_apart(command, cwd=tmp_path)  # `python -m` looks in the working folder first
    assert done.returncode == 2 and "pip uninstall pygame" in done.stderr and "Traceback" not in done.stderr
