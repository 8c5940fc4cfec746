"""A paytable whose prizes do not rise is shown truly in the game."""

from builders import DATA
from driver import Driver

import lightyear
from lightyear.ui.game.play_screen import PlayScreen


def test_each_line_gives_its_span(arcade):
    driver = Driver(PlayScreen(lightyear.load_board(DATA / "faults" / "sign-bust.yaml"), arcade, None))
    assert "20 to 21 | Teddy bear" in driver.words and "22 or more |" in driver.words
    assert "20+" not in driver.words
    driver.assert_tidy()
