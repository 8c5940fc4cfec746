"""A launcher is not perfect, and no share of a player's shots is one identical launch."""

import numpy as np
import pytest
from builders import build, description
from scipy import stats
from worst_cases import chaotic_board, largest_move, nudged

import lightyear
from lightyear.analysis.aiming.smoothing import _place_chances

SLOPE = {"tilt": 20, "rolling_resistance": 0.05}


def shots_of(launcher, **who):
    board = build(table=SLOPE, launcher={"at": [0, -80]} | launcher)
    return lightyear.roll(board, shots=4000, engine="fast", seed=1, **who)


@pytest.mark.parametrize("player", ["casual", "novice", "expert"])
@pytest.mark.usefixtures("small_search")
def test_every_player_has_the_same_scatter_on_a_fixed_angle(player):
    shots = shots_of({"angle": 15, "speed": [20, 30], "scatter": ["2°", "9%"]}, player=player)
    assert stats.kstest(shots.angle, stats.norm(15, 2).cdf).pvalue > 0.001


def test_a_fixed_speed_has_the_default_scatter_and_a_range_has_none():
    shots = shots_of({"angle": [-5, 5], "speed": 40})
    assert stats.kstest(shots.speed, stats.norm(40, 40 * 0.015).cdf).pvalue > 0.001
    assert stats.kstest(shots.angle, stats.uniform(-5, 10).cdf).pvalue > 0.001


def test_a_given_aim_is_taken_as_it_is():
    shots = shots_of({"angle": 15, "speed": [20, 30]}, aim=(15, 25), wobble=(0, 0.04))
    assert set(shots.angle) == {15}


def test_a_place_at_the_end_of_the_line_is_reflected_into_a_half_normal():
    shots = shots_of({"to": [10, -80], "angle": 180, "speed": 0}, place=10, place_wobble=1)
    assert stats.kstest(10 - shots.place, stats.halfnorm.cdf).pvalue > 0.001
    assert len(set(shots.place)) == len(shots)


@pytest.mark.parametrize("deviation", [0.5, 4, 100])
def test_the_search_reflects_places_as_the_shots_do(deviation):
    edges, aims = np.linspace(0, 10, 201), np.array([0, 3, 10])
    for aim, chances in zip(aims, _place_chances(edges, aims, deviation), strict=True):
        strayed = aim + deviation * stats.norm.ppf(np.linspace(0, 1, 200_001)[1:-1])
        places = np.arccos(np.cos(strayed * np.pi / 10)) * 10 / np.pi
        assert chances.cumsum() == pytest.approx([np.mean(places <= edge) for edge in edges[1:]], abs=0.002)


@pytest.mark.parametrize(
    ("scatter", "words"), [([0.3, 1.5], "with its sign"), ([-1, 0], "0 or more"), (0.3, "must be a list")]
)
def test_a_faulty_scatter_is_refused(scatter, words):
    with pytest.raises(lightyear.BoardError, match=words):
        lightyear.load_board(description(launcher={"at": [0, 0], "angle": 0, "speed": 9, "scatter": scatter}))


def test_a_scatter_is_saved_in_its_own_forms(tmp_path):
    text = "launcher: {at: [0, -9], angle: 0, speed: 9, scatter: [0.5°, 2%]}\n"
    rest = "units: cm\ntable: {shape: circle, radius: 20}\nslots: []\nrules: {stake: 1}\n"
    (path := tmp_path / "a.yaml").write_text(text + rest, encoding="utf-8")
    lightyear.load_board(path).changed({"launcher.scatter": [1, 0.03]}).save(path)
    assert "scatter: [1°, 3%]" in path.read_text(encoding="utf-8")


def test_a_hundredth_of_a_millimetre_moves_no_players_edge():
    board = chaotic_board(0)
    assert largest_move(board, nudged(board, 0), shots=5000) < 3.5
