"""Multipliers, paytables, labels, retry limits and a launcher's line. No background job is started."""

import csv
import math
import statistics

import pytest
from builders import build
from driver import Driver, pygame

import lightyear
from lightyear.analysis.shots.files import write_shots
from lightyear.board.changing.paths import replaced
from lightyear.physics.launches import Aim
from lightyear.ui import slot_words
from lightyear.ui.game.autoplay import AutoplayScreen
from lightyear.ui.game.opening import ShotLog
from lightyear.ui.game.play_screen import PlayScreen
from lightyear.ui.game.state.session import Session

BINS = ["win", "double", "again", "bust"]
OUTCOMES = {"double": {"multiply": 2}, "again": {"then": "retry"}, "bust": {"multiply": 0}}
LINES = [{"from": 10, "prize": 0.5, "label": "Yo-yo"}, {"from": 30, "prize": 4, "label": "Teddy bear"}]


def drop_board(has_paytable, speed=0, label="Kite"):
    """A marble falls straight into the bin under its place, and each bin has a quarter of the line."""
    return build(
        table={"width": 50, "height": 30, "tilt": 30},
        launcher={"at": [-20, 2], "to": [20, 2], "angle": 180, "speed": speed},
        slots=[
            {"shape": "rectangle", "width": 10, "height": 12, "at": [0, -5], "outcome": BINS}
            | {"grid": {"columns": 4, "rows": 1, "spacing": [10, 0]}}
        ],
        rules={"stake": 2, "turns": 3, "retry_limit": 1} | ({"paytable": LINES} if has_paytable else {}),
        outcomes=OUTCOMES
        | {"win": {"points": 10} if has_paytable else {"prize": 1.5, **({"label": label} if label else {})}},
    )


def over(name):
    return Aim(180, 0, 5 + 10 * BINS.index(name))


def land(driver, name):
    session = driver.screen.session
    session.shoot(over(name))
    driver.until(lambda: not session.is_rolling)
    return driver.words


@pytest.mark.parametrize(("label", "expected"), [(None, [19.5, 21, 18]), ("Kite", [18, 18, 18])])
def test_the_wallet_follows_a_multiplier_and_never_holds_a_toys_cost(label, expected):
    session, wallets, toys = Session(drop_board(False, label=label), "expert", 1), [], []
    for name in ("win", "double", "bust"):
        session.shoot(over(name))
        session.advance(100)
        wallets.append(session.wallet)
        toys.append(session.game.toys.get(label, 0))
    assert (wallets, session.ledger.profits) == (expected, [0, 2])
    assert toys == ([1, 2, 0] if label else [0, 0, 0])
    assert [result.mood for result in session.games[0].results] == ["win", "win", "loss"]


def test_a_paytable_pays_at_the_end_and_shows_labels(arcade):
    driver = Driver(PlayScreen(drop_board(True), arcade, None), 10)
    session = driver.screen.session
    assert "Retries left | 1" in driver.words and "lose all" in driver.words
    assert "Total | 10 points" in land(driver, "win") and session.wallet == 18
    assert "Retries left | 0" in land(driver, "again")
    assert "No retry left" in land(driver, "again") and "Shoot again" not in driver.words
    assert "Prizes: Yo-yo" in land(driver, "double")
    assert (session.wallet, session.ledger.profits[-1], session.turns_capped) == (18, 1.5, 0)
    assert not any(cost in driver.words for cost in ("$0.50", "$1.50", "$18.50", "75%"))
    driver.assert_tidy()
    driver.key("f1")
    driver.assert_tidy()


@pytest.mark.parametrize("has_paytable", [False, True])
def test_autoplayed_games_average_the_payout_of_the_rules(arcade, has_paytable):
    def mean(turns, total):
        if not turns:
            return (4 if total >= 30 else 0.5 if total >= 10 else 0) if has_paytable else total
        # A turn is wasted by two retries in a row, and the other three outcomes are alike.
        moved = total + (10 if has_paytable else 1.5), 2 * total, 0
        return mean(turns - 1, total) / 16 + sum(mean(turns - 1, each) for each in moved) * 5 / 16

    arcade.player = "casual"
    screen = AutoplayScreen(drop_board(has_paytable), arcade, 250)
    while screen.following:
        screen.update(0)
    profits = screen.session.ledger.profits
    payouts = [float(2 - profits[game + 1] + profits[game]) for game in range(250)]
    margin = 3.5 * statistics.stdev(payouts) / math.sqrt(250)
    assert statistics.mean(payouts) == pytest.approx(mean(3, 0), abs=margin)


def test_autoplay_takes_the_place_of_each_states_best_aim(arcade):
    screen = AutoplayScreen(drop_board(True), arcade, 2)
    screen.forecast.players["expert"] = None
    screen.forecast.best_aim = lambda _, state: over("double" if state.total else "win")
    while screen.following:
        screen.update(0)
    assert screen.session.ledger.profits == [0, -2, -4]


@pytest.mark.parametrize("speed", [0, [10, 20]])
def test_mouse_and_keys_choose_the_place_and_the_log_replays(arcade, tmp_path, speed):
    board = drop_board(False, speed)
    with write_shots(board, tmp_path / "log.csv") as writer:
        arcade.on_landing = ShotLog(board, writer)
        driver = Driver(PlayScreen(board, arcade, None), 10)
        screen = driver.screen
        x, y = screen.scene.view.projection.to_screen(-15, 2)
        driver.drag((x, y), (x, y - 60))
        driver.until(lambda: not screen.session.is_rolling)
        assert "This game | Kite" in driver.words
        driver.key("d", held=30)
        assert screen.control.place == 40
        driver.key("left", held=4)
        chosen = screen.control.place
        driver.post(pygame.KEYDOWN, key=pygame.K_SPACE)
        screen.session.advance(100)
    places = [float(row["place"]) for row in csv.DictReader((tmp_path / "log.csv").read_text().splitlines())]
    assert 31 < chosen < 39 and places == pytest.approx([5, chosen], abs=0.8) and places[1] != chosen
    lightyear.simulate(board, engine="pymunk", launches=tmp_path / "log.csv", out=tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text() == (tmp_path / "log.csv").read_text()


@pytest.mark.parametrize(("retry_limit", "signs"), [(0, []), (1, ["retry"])])
def test_a_slot_has_a_retry_sign_only_where_retries_are_given(display, monkeypatch, retry_limit, signs):
    board, drawn = replaced(drop_board(False), ("rules", "retry_limit"), retry_limit), []
    monkeypatch.setattr(slot_words, "icon", lambda name, *_: drawn.append(name) or pygame.Surface((1, 1)))
    outcome = next(each for each in board.outcomes if each.name == "again")
    slot_words.draw_slot_words(pygame.Surface((80, 80)), board, outcome, (40, 40), 60, 1)
    assert drawn == signs
