"""Whole games through real pygame events."""

import csv
import os
import sys
import time
from contextlib import closing
from itertools import islice

import pytest
from builders import build, run
from driver import Driver, pygame

import lightyear
from lightyear.analysis.shots.files import write_shots
from lightyear.board.loading import open_text
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.opening import ShotLog, title_screen
from lightyear.ui.game.play_screen import PlayScreen
from lightyear.ui.game.title_screen import TitleScreen

DUMMY = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "no such device"}


def at_table(arcade, board="lightyear", rate=10):
    return Driver(
        PlayScreen(lightyear.load_board(board) if isinstance(board, str) else board, arcade, None), rate
    )


def finish_shot(driver):
    """Only the last frame is drawn."""
    while driver.screen.session.is_rolling:
        driver.window.advance(1 / driver.rate)
    driver.frames(1)


def test_games_with_the_mouse_follow_each_other_with_nothing_to_dismiss(arcade):
    title = title_screen(arcade)
    driver = Driver(title, 10)
    assert "Different rules" in driver.words and "yellow retries" not in driver.words
    driver.click("card 0")
    session = driver.screen.session
    for end in ((604, 410), (600, 300)):  # too light, and the wrong way
        driver.drag((600, 400), end)
        assert (session.shots_fired, session.wallet) == (0, 2000)
    while not session.games:
        driver.drag((600, 400), (600, 450))
        assert abs(session.flight.launch["angle"]) < 4
        assert session.flight.launch["speed"] == pytest.approx(162, rel=0.16)
        finish_shot(driver)
        hit = driver.screen.scene.view.slot_box(session.flight.last.slot or 1)
        assert not any(rect.colliderect(hit) for _, rect in driver.screen.canvas.texts)
    wallet = 1800 + 250 * session.seen["jackpot"] + 100 * session.seen["green"]
    assert session.wallet == wallet and "RECENT GAMES | 1 |" in driver.words
    driver.drag((600, 400), (600, 450))
    assert (session.is_rolling, session.wallet) == (True, wallet - 200)
    driver.click("Menu")
    driver.click("Boards")
    driver.click("card 8")
    assert driver.screen is title and "yellow retries" in driver.words
    driver.click("Quit")
    assert driver.screen is None


def test_the_keyboard_alone_plays_through_an_empty_wallet(arcade):
    driver = at_table(arcade)
    screen = driver.screen
    driver.key("left", held=6)
    driver.key("up", held=6)
    assert -13 < screen.control.angle < -9 and screen.control.power > 0.7
    for _ in range(10):  # straight into red
        driver.key("space")
        finish_shot(driver)
        assert "Game over" in driver.words
    assert "Your wallet is empty" in driver.words
    driver.key("return")
    assert (screen.session.wallet, screen.session.ledger.profits[-1]) == (1800, 2000)
    driver.key("n")
    driver.key("y")
    assert screen.session.ledger.games == 0


def test_a_wheel_autoplays_on_a_projector_and_stops_on_the_slot_that_it_pays(arcade):
    driver = at_table(arcade, "prize-wheel")
    screen, scale = driver.screen, driver.screen.canvas.scale
    for key in ("o", "s", "s", "s"):
        driver.key(key)
    driver.until(lambda: len(screen.session.games) >= 3)
    driver.key("o")
    for _ in range(4):
        finish_shot(driver)
        assert round(-screen.scene._wheel.turn / 18) % 20 + 1 == screen.session.flight.last.slot
        driver.key("space")
    finish_shot(driver)
    screen.scene.effects.advance(9)
    driver.key("f11")
    assert screen.canvas.area.height < 0.8 * 800 or screen.canvas.area.width < 0.8 * 1280
    driver.assert_tidy()
    driver.key("f11")
    assert driver.screen is screen and screen.canvas.scale == scale


def test_the_title_opens_a_file_and_names_the_fault_in_a_bad_one(arcade, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.yaml").write_text("units: parsec")
    (tmp_path / "b.yaml").write_text(
        "{units: cm, table: {shape: circle, radius: 9}, rules: {stake: 1},\n"
        "slots: [{shape: circle, radius: 3, outcome: 4}]}"
    )
    driver = Driver(TitleScreen({}, arcade), 10)
    driver.click("card 0")
    driver.assert_tidy()
    driver.click("a.yaml")
    assert "a.yaml:1" in driver.words
    driver.click("card 0")
    for key in ("down", "page down", "return"):
        driver.key(key)
    assert "throw a dart" in driver.words
    assert "$4 | " in driver.words and "| 4 |" not in driver.words.split("HOUSE EDGE")[0]
    driver.key("space")
    finish_shot(driver)
    assert driver.screen.session.ledger.games == 1


def test_pause_replay_and_help_leave_the_game_as_it_was(arcade):
    driver = at_table(arcade)
    session = driver.screen.session
    driver.key("space")
    for key, words in (("p", "Paused"), ("f1", "How to play")):
        driver.key(key)
        clock = session.clock
        driver.frames(5)
        assert session.clock == clock and words in driver.words
        driver.key("escape")
    finish_shot(driver)
    before = session.wallet, session.state, session.seen.total()
    driver.key("r")
    assert "Slow-motion replay" in driver.words
    driver.until(lambda: not driver.screen.scene.is_replaying)
    assert (session.wallet, session.state, session.seen.total()) == before
    driver.key("m")
    driver.key("tab")
    driver.key("l")
    assert (arcade.sounds.muted, session.player) == (True, "casual") and "CHANCE" not in driver.words


def test_a_shower_settles_on_the_simulation_and_leaves_the_wallet_alone(display, monkeypatch):
    def wait_unseen(condition):
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline
            driver.window.advance(0.1)
            time.sleep(0.05)
        driver.frames(1)

    def first_two_forecasts(job, *arguments):
        """The casual hand's and the player's own. Autoplay's test has them come from a real helper."""
        results = islice(job(*arguments), 2)
        arcade.forecasts.results = lambda: list(results)

    monkeypatch.setattr("lightyear.analysis.live.forecast.SAMPLE_SHOTS", 2**14)
    with closing(Arcade("expert", 3)) as arcade:
        arcade.forecasts.start = first_two_forecasts
        driver = at_table(arcade)
        screen = driver.screen
        for key in ("2", "3", "h"):
            driver.key(key)
        wait_unseen(lambda: len(screen.shower.positions()))
        screen.speed = 30
        wait_unseen(lambda: not screen.shower.marbles)
    assert "are the best aim" in driver.words
    games = screen.session.shower_ledger
    assert float(games.profits[-1]) / (200 * games.games) == pytest.approx(0.8067, abs=0.07)
    driver.assert_tidy()
    assert (screen.session.seen.total(), screen.session.wallet) == (1100, 2000)
    assert screen.session.seen["red"] / 1100 == pytest.approx(0.4351, abs=0.05)
    assert screen.forecast.players["casual"].probabilities["red"] == pytest.approx(0.4351, abs=0.015)


def test_the_log_is_the_same_at_any_frame_rate_and_rolls_to_the_same_slots(arcade, tmp_path):
    board = lightyear.load_board("pegs")
    pygame.display.set_mode((320, 200))
    for rate in (30, 60, 144):
        with write_shots(board, tmp_path / f"{rate}.csv") as writer:
            arcade.on_landing = ShotLog(board, writer)
            driver = at_table(arcade, board, rate)
            for _ in range(3):
                driver.key("space")
                driver.window.frame(3.0 if rate == 60 else 0)
                finish_shot(driver)
    lightyear.simulate(board, launches=tmp_path / "30.csv", out=tmp_path / "again.csv")
    assert len({file.read_text() for file in tmp_path.iterdir()}) == 1
    assert (tmp_path / "30.csv").read_text().count("\n") == 4


def odd_board(width, height, outcomes=3):
    names = [f"ジャックポット prize number {index}" for index in range(outcomes)]
    return build(
        name="A very long name for a board, Световой год, that goes on and on and on",
        table={"width": width, "height": height, "tilt": 20},
        marble={"diameter": 0.1},
        launcher={"at": [0, -0.45 * height], "angle": [-5, 5], "speed": 20},
        slots=[
            {"shape": "rectangle", "width": width / outcomes, "height": height / 9, "outcome": names}
            | {"grid": {"columns": outcomes, "rows": 1, "spacing": [width / outcomes, 0]}}
        ],
        outcomes={name: {"prize": 1234567.5 * index} for index, name in enumerate(names)},
        rules={"stake": 9876543.21, "turns": 1 if outcomes < 10 else 100},
    )


@pytest.mark.parametrize("size", [(1024, 600), (1024, 1100), (1920, 1080)])
def test_nothing_overlaps_or_is_cut_off(arcade, size):
    boards = [lightyear.load_board(), odd_board(20, 400), odd_board(400, 20, 30), odd_board(3, 3)]
    driver = Driver(TitleScreen(dict(zip("abcdefgh", boards * 2, strict=True)), arcade), 10)
    driver.resize(size)
    for _ in boards:
        driver.assert_tidy()
        driver.key("return")
        driver.assert_tidy()
        driver.key("space")
        driver.screen.session.advance(100)
        for key in ("h", "l", "f1", "escape", "p", "l", "b", "right"):
            driver.key(key)
            driver.assert_tidy()


def test_autoplay_runs_under_the_dummy_drivers_and_logs_its_games(tmp_path):
    done = run("play", "--autoplay", 15, "--player", "expert", "--log", tmp_path / "log.csv", env=DUMMY)
    assert (done.returncode, done.stdout) == (0, "") and done.stderr.startswith("After 15 games")
    rows = list(csv.DictReader((tmp_path / "log.csv").read_text().splitlines()))
    assert sum(row["outcome"] == "jackpot" for row in rows) > 15
    lightyear.simulate(launches=tmp_path / "log.csv", out=tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text() == (tmp_path / "log.csv").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_message_points_to_simulate(monkeypatch):
    pygame.display.quit()
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    done = run("play")
    assert done.returncode == 2 and "lightyear simulate" in done.stderr


def test_restarting_asks_and_each_board_keeps_its_state(arcade, monkeypatch):
    jobs = []
    monkeypatch.setattr(arcade.forecasts, "start", lambda _, board, *rest: jobs.append(board.name))
    boards = [lightyear.load_board(), lightyear.load_board("pegs")]
    driver = Driver(TitleScreen(dict(zip("ab", boards, strict=True)), arcade), 10)
    driver.key("return")
    driver.key("space")
    session = driver.screen.session
    session.advance(100)
    wallet = session.wallet
    for refusal in ("escape", "space", "return", "n"):
        driver.key("n")
        assert "1 marble so far" in driver.words
        driver.key(refusal)
    for key in ("y", "p", "b", "right", "return"):
        driver.key(key)
    assert driver.screen.session.seen.total() == 0
    for key in ("b", "left", "return"):
        driver.key(key)
    assert driver.screen.session is session and driver.screen.dialog is None
    assert (session.wallet, session.seen.total()) == (wallet, 1)
    assert jobs == [boards[0].name, boards[1].name, boards[0].name]
    driver.key("p")
    driver.click("Restart")
    driver.assert_tidy()
    assert session.seen.total() == 1
    driver.click("Restart")
    assert (session.wallet, session.seen.total()) == (2000, 0)


def test_the_lamps_glow_where_they_are_painted_on_a_table_with_a_hole(arcade):
    board = open_text(
        "units: cm\ntable: {shape: sector, radius: 20, inner_radius: 8, sweep: 360}\nrules: {stake: 1}\n"
        "slots: [{shape: circle, radius: 2, at: [0, 14], outcome: 1}]",
        "ring",
    ).checked_board()
    screen = at_table(arcade, board).screen
    _, painted = screen._backdrop
    brass = pytest.approx((214, 170, 104), abs=25)
    assert all(tuple(painted.get_at(bulb))[:3] == brass for bulb in screen.scene._bulbs)
