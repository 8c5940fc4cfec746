"""Files that another program holds open, as Excel does on Windows."""

import errno
import os
import shutil
from pathlib import Path

import pytest
from builders import build
from typer.testing import CliRunner

from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.simulation import run_simulation
from lightyear.cli.main import app
from lightyear.files.atomic import LateWriteError, atomic_write, reserve
from lightyear.files.errors import InputError


@pytest.fixture
def hold(monkeypatch):
    def hold(path):
        def refusing(usual):
            def move(source, target):
                if Path(target) == path.resolve():
                    raise PermissionError(errno.EACCES, "Access is denied")
                usual(source, target)

            return move

        path.write_bytes(b"old")
        for name in ("rename", "replace"):
            monkeypatch.setattr(os, name, refusing(getattr(os, name)))

    return hold


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("simulate --shots 1e9 --player expert --out", "a.csv"),
        ("edge --shots 1e9 --out", "a.csv"),
        ("play --log", "a.csv"),
        ("tune --edge 10% --out", "a.yaml"),
        ("report --out", "a.html"),
        ("skill --out", "a.png"),
        ("export --out", "a.svg"),
        ("draw --out", "a.svg"),
    ],
)
def test_it_is_found_before_the_work(tmp_path, hold, command, name):
    hold(tmp_path / name)
    error = CliRunner().invoke(app, [*command.split(), str(tmp_path / name)]).exception
    assert type(error) is InputError
    assert "another program has it open" in str(error)
    assert contents(tmp_path) == {name: b"old"}


def test_a_run_keeps_its_figures_and_its_shots(tmp_path, hold):
    class Opener(Progress):
        def update(self, *_):
            hold(tmp_path / "a.csv")

    (tmp_path / "a-2.csv").write_bytes(b"mine")
    request = Request(shots=50, seed=1, engine="fast", out=tmp_path / "a.csv")
    result = run_simulation(build(), request, Opener()).result
    assert (result.shots, result.partial) == (50, False)
    assert any("a-3.csv instead" in warning for warning in result.warnings)
    files = contents(tmp_path)
    assert files.pop("a-3.csv").count(b"\n") == 51
    assert files == {"a.csv": b"old", "a-2.csv": b"mine"}


@pytest.mark.parametrize(
    ("change", "kept"), [(Path.mkdir, "out/a-2.csv"), (lambda path: shutil.rmtree(path.parent), "a-2.csv")]
)
def test_data_is_kept_when_its_place_has_gone(tmp_path, monkeypatch, change, kept):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (tmp_path / "out").mkdir()
    reserve(path := tmp_path / "out" / "a.csv")
    change(path)
    with (
        pytest.raises(LateWriteError, match=r"a-2\.csv instead"),
        atomic_write(path, is_reserved=True) as file,
    ):
        file.write(b"new")
    assert (tmp_path / kept).read_bytes() == b"new"


def test_a_game_keeps_its_log(tmp_path, hold, monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    from lightyear.ui.game import opening

    usual = opening.Window.run
    monkeypatch.setattr(
        opening.Window, "run", lambda *given, **named: (hold(tmp_path / "a.csv"), usual(*given, **named))
    )
    board = build(table={"rolling_resistance": 0.5}, rules={"stake": 1, "turns": 1})
    assert opening.play(board, "casual", 1, 2, tmp_path / "a.csv").ledger.games == 2
    assert "a-2.csv instead" in capsys.readouterr().err
    assert contents(tmp_path)["a-2.csv"].count(b"\n") == 3
