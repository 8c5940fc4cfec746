"""What a release offered keeps working. These tests stay for good: see tests/data/README.md."""

import csv
import json
from operator import attrgetter

import pytest
import surface
from builders import DATA

import lightyear
from lightyear.physics.choosing import make_engine
from lightyear.physics.launches import launches_of
from lightyear.ui.game.state.challenges import LADDER
from lightyear.ui.game.state.progress import Scoreboard

RELEASES = sorted((DATA / "released").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def each_file(name):
    found = [release / name for release in RELEASES if (release / name).exists()]
    return pytest.mark.parametrize("stored", found, ids=lambda file: file.parent.name)


def recorded(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def each_key(name, *part):
    def keys(release):
        content = recorded(release, name)
        return content.get(part[0], {}) if part else content

    return [
        pytest.param(release, key, value, id=f"{release.name} {key}")
        for release in RELEASES
        for key, value in keys(release).items()
    ]


@pytest.mark.parametrize(("release", "name", "parts"), each_key("surface.json", "python"))
def test_public_names_keep_their_arguments_and_fields(release, name, parts):
    now = surface.python_names()[name]
    assert set(now) >= set(parts)
    positional = [part for part in parts if part.startswith("positional")]
    assert now[: len(positional)] == positional
    assert all(part.endswith("optional") for part in set(now) - set(parts) if " " in part)


def test_the_defaults_stay():
    result = lightyear.simulate()
    assert (result.shots, result.engine, result.player) == (10_000, "pymunk", "casual")
    assert lightyear.load_board() == lightyear.load_board("lightyear")


@pytest.mark.parametrize(("release", "command", "flags"), each_key("surface.json", "flags"))
def test_commands_keep_their_flags(release, command, flags):
    now = set(surface.flags()[command])
    # An argument that has come to take any number of values still takes one.
    now = {flag if flag in flags else flag.replace("takes -1", "takes 1") for flag in now}
    assert {flag.removesuffix(", required") for flag in now} >= {
        flag.removesuffix(", required") for flag in flags
    }
    assert not [flag for flag in now - set(flags) if flag.endswith("required")]


@pytest.mark.parametrize(("release", "command", "keys"), each_key("surface.json", "json"))
def test_json_keeps_its_keys(release, command, keys, tmp_path):
    assert set(surface.json_keys(command, tmp_path)) >= set(keys)


@pytest.mark.parametrize(("release", "call", "paths"), each_key("surface.json", "attributes"))
def test_results_keep_their_attributes(release, call, paths):
    assert len(attrgetter(*paths)(surface.CALLS[call]())) == len(paths)


def test_a_board_keeps_its_methods(tmp_path):
    lightyear.load_board("pegs").changed(values={"rules.stake": 7}).save(path=tmp_path / "own.yaml")
    assert "stake: 7" in (tmp_path / "own.yaml").read_text(encoding="utf-8")


def test_results_keep_the_fields_of_their_parts():
    tuning = lightyear.tune("prize-wheel", edge=0.3, seed=1)
    assert all(hasattr(tuning.changes[0], name) for name in ("key", "old", "new", "words"))
    standing = ("house_edge", "house_edge_interval", "win_probability", "area", "players")
    assert all(hasattr(part, name) for part in (tuning.before, tuning.after) for name in standing)
    aim = lightyear.simulate(player="novice", engine="fast", shots=100, seed=1).aims[0]
    assert isinstance(aim.angle, float) and isinstance(aim.speed, float)
    assert issubclass(lightyear.BoardError, ValueError)


@pytest.mark.parametrize(("release", "file", "meaning"), each_key("meanings.json"))
def test_a_stored_board_means_what_it_meant(release, file, meaning):
    board = lightyear.load_board(release / file)
    odds = lightyear.area_odds(board)
    for key in ("name", "currency", "units"):
        assert getattr(board, key) == meaning[key]
    for key in ("probabilities", "house_edge", "win_probability"):
        assert getattr(odds, key) == pytest.approx(meaning[key], abs=1e-7)


@each_release
@pytest.mark.parametrize("engine", ["pymunk", "fast"])
def test_fixed_launches_keep_their_slots(release, engine, tmp_path):
    shots = rows(release / "slots.csv")
    for file in {shot["board"] for shot in shots}:
        own = [shot for shot in shots if shot["board"] == file]
        launches = [(float(shot["angle"]), float(shot["speed"])) for shot in own]
        lightyear.simulate(release / file, launches=launches, engine=engine, out=tmp_path / "now.csv")
        assert [shot["slot"] for shot in rows(tmp_path / "now.csv")] == [shot["slot"] for shot in own], file


@each_release
@pytest.mark.parametrize("shooter", ["file", "seed"])
def test_a_stored_shot_file_is_written_again(release, shooter, tmp_path):
    stored = release / "shots.csv"
    who = {"launches": stored} if shooter == "file" else {"shots": 20, "seed": 1}
    lightyear.simulate(release / "lightyear.yaml", out=tmp_path / "now.csv", **who)
    for old, new in zip(rows(stored), rows(tmp_path / "now.csv"), strict=True):
        assert list(new) == list(old)
        for key in ("shot", "outcome", "slot", "ending"):
            assert new[key] == old[key]
        for key in ("angle", "speed"):
            assert float(new[key]) == pytest.approx(float(old[key]), rel=1e-12)


@each_file("shots-with-places.csv")
def test_a_stored_shot_file_keeps_its_places(stored, tmp_path):
    """Pegs magnify any change of step, so a shot has the slot that its stored launch gets today."""
    board = lightyear.load_board(stored.with_name("plinko.yaml"))
    lightyear.simulate(board, launches=stored, out=tmp_path / "now.csv")
    launches = launches_of(
        *([float(row[key]) for row in rows(stored)] for key in ("angle", "speed", "place"))
    )
    slots = make_engine("3d", board).roll(launches)["slot"]
    by_slot = {row["slot"]: row for row in rows(stored)}
    for old, new, slot in zip(rows(stored), rows(tmp_path / "now.csv"), slots, strict=True):
        assert list(new) == list(old)
        for key in ("shot", "angle", "speed", "place"):
            assert new[key] == old[key]
        assert int(new["slot"] or 0) == slot
        if new["slot"] in by_slot:
            for key in ("outcome", "ending"):
                assert new[key] == by_slot[new["slot"]][key]


@each_file("progress.json")
def test_stored_scores_are_read_whole(stored, tmp_path, monkeypatch):
    (tmp_path / stored.name).write_bytes(stored.read_bytes())
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    progress = Scoreboard()
    assert (progress.best, progress.note) == (recorded(stored.parent, stored.name)["best"], "")
    assert set(progress.best) <= {challenge.key for challenge in LADDER}
