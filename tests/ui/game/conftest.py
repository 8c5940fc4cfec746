from contextlib import closing
from functools import cache

import pytest

from lightyear.board.loading import shipped_board
from lightyear.helper_process import Helper
from lightyear.ui.game.arcade import Arcade

_shipped_board = cache(shipped_board)


@pytest.fixture
def arcade(display, monkeypatch):
    """An expert's, which starts no background job. The title screen's boards are read only once."""
    monkeypatch.setattr(Helper, "start", lambda *_: None)
    monkeypatch.setattr("lightyear.ui.game.opening.shipped_board", _shipped_board)
    with closing(Arcade("expert", 3)) as arcade:
        yield arcade
