"""Fitting boards whose true values are known. Many more trials run from scripts/stress.py."""

import json
import re

import numpy as np
import pytest
from builders import DATA, description, run
from fit_trials import drawn, file_of, fitted, rolled

import lightyear
from lightyear.analysis.as_built.unknowns import board_at
from lightyear.analysis.fitting import fitter
from lightyear.analysis.fitting.posterior import Posterior, PosteriorDensity, Surrogate
from lightyear.analysis.fitting.priors import FURTHEST, priors_of
from lightyear.analysis.tallies.categories import Categories
from lightyear.analysis.tallies.reading import read_tallies
from lightyear.board.loading import open_board

# On a level table with no drag a marble goes straight, so a slot's share is that of its angles.
FAN = description(
    table={"tilt": 0, "bounce": 0},
    launcher={"at": [0, 0], "angle": [-20, 20], "speed": [20, 30]},
    slots=[
        {
            "shape": "sector",
            "radius": 40,
            "inner_radius": 20,
            "sweep": 10,
            "outcome": [0, 0, 0, 0, 1, 2, 2, 2],
        }
        | {"ring": {"radius": 0, "count": 8, "start": -35, "sweep": 70}}
    ],
)


@pytest.fixture(autouse=True)
def few_shots(monkeypatch):
    for limit in ("_FEWEST_SHOTS", "_MOST_SHOTS"):
        monkeypatch.setattr(fitter, limit, 512)


def test_the_reference_tallies_give_the_board_as_it_was_built():
    file, truth = (
        open_board(DATA / "3d" / "table-top.yaml"),
        json.loads((DATA / "3d" / "table-top-as-built.json").read_text()),
    )
    tallies = read_tallies(file.checked_board(), DATA / "3d" / "table-top-tallies.csv")
    found = fitter.fit_board(file, tallies, fitter.Request(seed=1, workers=1)).fitting
    low, high = found.after.house_edge_interval
    assert (
        found.before.p_value < 0.001 < found.after.p_value and low < truth["house_edge"] < high < low + 0.12
    )
    shares = lightyear.simulate(found.board, shots=20_000, seed=1, workers=1).probabilities
    assert shares == pytest.approx(truth["probabilities"], abs=0.03)
    assert found.text.startswith(file.text[: file.text.index("table:")]) and found.left_open


def test_the_angles_are_found_and_nothing_else_moves():
    built = FAN | {"launcher": FAN["launcher"] | {"angle": [-12, 27]}}
    found = fitted(FAN, rolled(built, 4000, 1)[1], vary=["angles", "speeds"])
    assert [change.key for change in found.changes] == ["launcher.angle"]
    assert found.changes[0].new == pytest.approx((-12, 27), abs=1)
    low, high = found.after.house_edge_interval
    assert low < 1 - (10 + 2 * 17) / 39 < high
    assert "say little about the launcher's strength" in found.left_open[0]


def test_a_lean_is_found_with_the_side_to_shim(tmp_path):
    built = FAN | {"table": FAN["table"] | {"lean": 1}}
    _, tallies = rolled(built, 2000, 1)
    (tmp_path / "b.yaml").write_text(
        json.dumps(FAN | {"uncertainty": {"direction": 0, "strength": 0, "tilt": 0}})
    )
    rows = "".join(f"{slot or 'miss'},{count}\n" for slot, count in tallies.by_slot.items())
    (tmp_path / "t.csv").write_text("slot,count\n" + rows)
    done = run("fit", "b.yaml", "t.csv", "-o", "f.yaml", "--seed", 1, cwd=tmp_path)
    assert lightyear.load_board(tmp_path / "f.yaml").table.lean == pytest.approx(1, abs=0.1)
    # The table is 200 cm wide, and 200 sin 1° is 3.5.
    assert re.search(r"right side seems too low.* shim it by about 3\d mm", done.stdout, re.DOTALL)
    assert re.search("fit held.*direction.*strength.*the tilt.* fixed", done.stdout, re.DOTALL)
    assert "  lightyear tune b.yaml --tallies t.csv --edge" in done.stdout


def test_tallies_from_the_files_own_values_leave_it_unchanged_but_widen_its_interval():
    found = fitted(FAN, rolled(FAN, 300, 1)[1], vary="angles")
    assert found.text == file_of(FAN).text and not found.changes
    assert np.ptp(found.after.house_edge_interval) > 3 * np.ptp(found.before.house_edge_interval)


def test_tallies_that_no_values_give_name_the_slot_and_write_nothing(tmp_path):
    (tmp_path / "b.yaml").write_text(json.dumps(FAN))
    (tmp_path / "t.csv").write_text("slot,count\n3,30\n4,0\n5,30\n6,30\nmiss,0\n")
    done = run("fit", "b.yaml", "t.csv", "-o", "f.yaml", "--vary", "angles", "--seed", 1, cwd=tmp_path)
    assert done.returncode == 1 and "Slot 4 has 0 in the tallies" in done.stdout
    assert not (tmp_path / "f.yaml").exists()


@pytest.mark.parametrize(
    ("counts", "simulated", "openings"),
    [
        # Of 300 shots, 100 ± 8.2 are expected in each. With four tests, it takes 2.5 times that to fail.
        ([130, 85, 85, 0], [10**5] * 3, ["'a' has 130"]),
        ([118, 82, 100, 0], [10**5] * 3, ["No single count"]),
        ([100, 100, 100, 1], [100] * 3, ["'no slot' has 1"]),
        ([5, 0, 0, 0], [0] * 3, ["'a' has 5"]),
    ],
)
def test_only_counts_that_luck_cannot_explain_are_named(counts, simulated, openings):
    categories = Categories(["a", "b", "c", "no slot"], np.array(counts), np.eye(4, 3))
    lines = fitter._disagreements(categories, np.array([*simulated, 0.0]), by_slot=False)
    assert all(line.startswith(opening) for line, opening in zip(lines, openings, strict=True))


@pytest.mark.parametrize(("vary", "words"), [("colour", "no value to vary"), ("friction", "changes a shot")])
def test_a_value_that_cannot_be_fitted_is_refused(vary, words):
    with pytest.raises(ValueError, match=words):
        priors_of(file_of(FAN).checked_board(), vary)


@pytest.mark.parametrize(
    "parts", [FAN, drawn("3d"), drawn() | {"table": drawn()["table"] | {"restitution": 1}}]
)
@pytest.mark.parametrize("setting", [-FURTHEST, FURTHEST])
def test_the_furthest_values_are_still_a_sound_board(parts, setting):
    board = file_of(parts).checked_board()
    unknowns = priors_of(board, "all")
    assert lightyear.load_board(board_at(board, unknowns, [setting] * len(unknowns))) != board


def test_the_plausible_settings_are_those_of_the_closed_form():
    """With a share of 1/2 + z/100, 2,500 shots measure z to ±1, as well as it was known before."""
    tried = np.linspace(-4, 4, 40)[:, None]
    surrogate = Surrogate(tried, np.sqrt(0.5 + tried * [0.01, -0.01]), tried)
    posterior = Posterior(PosteriorDensity(np.array([1300.0, 1200.0]), surrogate, 1e12), tried, 1)
    assert (posterior.mode[0], posterior.sample.std()) == pytest.approx((1, 0.5**0.5), abs=0.03)
