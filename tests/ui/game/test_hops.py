"""The game on a 3D board. No background figures are started."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from driver import Driver, pygame

import lightyear
from lightyear.analysis.live.showers import roll_shower
from lightyear.board.changing.paths import replaced
from lightyear.helper_process import Helper
from lightyear.physics.choosing import make_tracer
from lightyear.physics.engine import Moment
from lightyear.physics.launches import RandomLaunches
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.play_screen import PlayScreen
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.game.table.marbles import MarbleSprite, draw_shower
from lightyear.ui.game.table.view import View
from lightyear.ui.projection import Projection

TABLE_TOP = Path(__file__).parents[2] / "data" / "3d" / "table-top.yaml"
BOARD = lightyear.load_board(TABLE_TOP)
GREY = 90

AUTOPLAY = """
import sys
from pathlib import Path
import lightyear
from lightyear.helper_process import Helper
from lightyear.ui.game.opening import play

Helper.start = lambda *_: None
play(lightyear.load_board(sys.argv[1]), "casual", 3, 20, Path(sys.argv[2]))
assert "numba" not in sys.modules
"""


def test_the_game_rolls_as_simulate_does_without_the_compiler(tmp_path):
    log, again = tmp_path / "log.csv", tmp_path / "again.csv"
    unseen = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    subprocess.run([sys.executable, "-c", AUTOPLAY, TABLE_TOP, log], env=unseen, check=True)
    lightyear.simulate(BOARD, launches=log, out=again, workers=1)
    assert log.read_text() == again.read_text() and log.read_text().count("\n") == 21


@pytest.mark.parametrize("recession", [0, 0.003])
@pytest.mark.parametrize("is_shower", [False, True])
def test_a_hop_leaves_its_shadow_and_a_hole_dims_the_marble(display, recession, is_shower):
    def column(height):
        """The red of each pixel above and below the marble's place, which is at row 150."""
        surface = pygame.Surface((200, 200))
        surface.fill((GREY,) * 3)
        view = View(BOARD, surface, Projection((0, 0), (100, 150), 12, recession), 1)
        if is_shower:
            draw_shower(view, np.array([[0, 0, height]]))
        else:
            MarbleSprite().draw_flight(
                view, Flight(None, iter([Moment(0, 0, 0, 0, 0, 0, None, None, height)])), 0
            )
        return np.array([surface.get_at((100, row)).r for row in range(200)])

    rolling, hopping, sunk = column(0), column(4), column(-1.2)
    assert rolling[150] > 180 and abs(rolling.argmax() - 150) < 10
    assert hopping.argmax() < 125 and hopping[150] < GREY - 30
    assert sunk.max() < 0.75 * rolling.max()


def test_a_shower_has_heights_only_in_3d():
    trails = next(roll_shower(BOARD, 3, 10, 10))
    assert max(trail.heights.max() for trail in trails) > 3.2
    assert [trail.heights[-1] < -1.5 for trail in trails] == [trail.slot > 0 for trail in trails]
    flat = next(roll_shower(replaced(BOARD, ("physics",), "flat"), 3, 10, 10))
    assert not any(trail.heights.any() for trail in flat)


def test_knocks_are_as_loud_as_they_are_hard_and_are_heard_in_the_replay(display, monkeypatch):
    monkeypatch.setattr(Helper, "start", lambda *_: None)
    (launch,) = RandomLaunches(BOARD.launcher, 3).take(12, 1)
    assert "skip" in [moment.event for moment in make_tracer(BOARD).trace(launch)]
    with closing(Arcade("casual", 3)) as arcade:
        driver, heard = Driver(PlayScreen(BOARD, arcade, None)), []
        monkeypatch.setattr(arcade.sounds, "play", lambda name, volume=1: heard.append((name, volume)))
        driver.screen.session.shots_fired = 12
        for key, frames in (("space", 200), ("r", 600)):
            driver.key(key)
            for _ in range(frames):
                driver.screen.pass_time(1 / 60)
            bounces = [volume for name, volume in heard if name == "bounce"]
            assert min(bounces) < 0.1 < 0.5 < max(bounces) and "rim" in dict(heard)
            heard.clear()
        assert "3D physics" in driver.words
        driver.assert_tidy()
