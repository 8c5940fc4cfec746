from functools import partialmethod

import pytest

from lightyear.helper_process import Helper
from lightyear.ui.window import open_display


@pytest.fixture
def display(monkeypatch, tmp_path_factory):
    state = tmp_path_factory.mktemp("state")
    monkeypatch.setattr("platformdirs.user_state_path", lambda _: state)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: state)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    # At its usual low priority, a helper would starve beside the other tests.
    monkeypatch.setattr(Helper, "__init__", partialmethod(Helper.__init__, gives_way=False))
    with open_display("test", (1280, 800)):
        yield
