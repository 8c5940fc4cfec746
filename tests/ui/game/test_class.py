"""A class's path: hidden answers, the projector, and from the title screen to the editor and back."""

import re

import pytest
from driver import Driver, pygame

from lightyear.analysis.live.showers import roll_shower
from lightyear.ui.editor.editor_screen import EditorScreen
from lightyear.ui.editor.opening import open_editor
from lightyear.ui.game.opening import title_screen
from lightyear.ui.game.state import recent


@pytest.fixture
def driver(arcade):
    return Driver(title_screen(arcade, open_editor), 10)


def choose(driver, title):
    driver.click(f"card {[card.title for card in driver.screen._cards()].index(title)}")


def test_hidden_answers_are_nowhere_and_the_projector_keeps_the_bars(driver):
    driver.key("q")
    assert "Beat the house" not in driver.words
    driver.key("return")
    screen = driver.screen
    for _ in range(12):
        screen.session.count(1)
    driver.key("f11")
    driver.resize((1366, 768))
    for key in ("3", "h", "o", "t", "g", "e", "p", "e", "p", "n", "n"):
        driver.key(key)
        driver.assert_tidy()
        assert driver.screen is screen and not re.search(r"%|predicts|profit|best aim", driver.words)
    assert not (screen.shower.marbles or screen.is_autoplaying or screen.shows_paths)
    driver.key("q")
    driver.assert_tidy()
    # The original's edge by area, and its chance of a miss.
    assert "72.5%" in driver.words and "61.5%" in driver.words and "PLAY MONEY" not in driver.words
    assert "The house's profit: it goes up when players lose" in driver.words


def test_paths_are_drawn_where_the_marbles_went_in_the_order_of_their_launches(driver, monkeypatch):
    driver.key("return")
    screen = driver.screen
    batches = list(roll_shower(screen.session.board, 3, 0, 10))
    trails = batches[0]
    monkeypatch.setattr(screen.arcade.showers, "results", lambda: [batches.pop()] if batches else [])
    driver.until(lambda: screen.session.seen.total() == 10)
    assert all(
        kept is trail.points for (kept, _), trail in zip(screen.scene.paths._paths, trails, strict=True)
    )
    surface, projection = pygame.Surface((1280, 800)), screen.scene.view.projection
    screen.scene.paths.draw(surface, projection)
    x, y = projection.to_screen(*trails[0].points[5])
    assert any(pygame.transform.average_color(surface, (x - 1, y - 1, 3, 3))[:3])


def test_a_board_is_edited_saved_in_a_new_folder_and_found_among_the_recent(driver, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    title = driver.screen
    choose(driver, "Pegs")
    driver.click("Edit this board")
    document = driver.screen.bench.document
    document.replace_text(document.text.replace("name: Pegs", "name: Bins\nauthor: Ada"))
    driver.key("s", pygame.KMOD_CTRL)
    driver.click("OK")  # its name and author
    driver.click("Documents")
    driver.click("New folder")
    driver.assert_tidy()
    driver.type(None, "no/such")
    assert "The folder cannot be made" in driver.words
    driver.type("Folder name", "class 7")
    driver.type(None, "mine")
    driver.click("Games")
    assert driver.screen is title and "Bins, by Ada | Recent · mine.yaml" in driver.words
    assert "Ramp · " in driver.words and "Drop line · " in driver.words
    driver.key("return")
    assert "Bins, by Ada" in driver.words
    driver.key("e")
    assert driver.screen.bench.document.file.path == (tmp_path / "class 7" / "mine.yaml").resolve()
    driver.click("Games")
    (tmp_path / "class 7" / "mine.yaml").write_text("units: parsec")
    assert title.refreshed()._cards()[0].note == "Mend it in the editor"
    choose(driver, "Make your own")
    assert isinstance(driver.screen, EditorScreen) and "Start a new board from" in driver.words


@pytest.mark.parametrize("damage", ["", "7", "[7]", '["gone.yaml"]'])
def test_the_recent_boards_are_the_last_three_whatever_the_list_held(display, tmp_path, damage):
    recent._list_file().write_text(damage)
    assert recent.recent_boards() == []
    for name in "abcbd":
        (tmp_path / name).touch()
        recent.remember(tmp_path / name)
    assert recent.recent_boards() == [str((tmp_path / name).resolve()) for name in "dbc"]
