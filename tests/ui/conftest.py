import pytest

from lightyear.ui.window import open_display


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with open_display("test", (1280, 800)):
        yield
