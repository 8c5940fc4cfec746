"""A paytable whose prizes do not rise is shown truly in the game."""

from contextlib import closing

from builders import DATA
from driver import Driver

import lightyear
from lightyear.helper_process import Helper
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.play_screen import PlayScreen


def test_each_line_gives_its_span(display, monkeypatch):
    monkeypatch.setattr(Helper, "start", lambda *_: None)
    with closing(Arcade("casual", 3)) as arcade:
        driver = Driver(PlayScreen(lightyear.load_board(DATA / "faults" / "sign-bust.yaml"), arcade, None))
        assert "20 to 21 | Teddy bear" in driver.words and "22 or more |" in driver.words
        assert "20+" not in driver.words
        driver.assert_tidy()
