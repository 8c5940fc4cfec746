"""Marbles that are shot again, and a launcher that does not repeat itself."""

import csv
import statistics
from types import SimpleNamespace

import pytest
from builders import build
from driver import Driver

from lightyear.analysis.live.showers import STUCK, roll_crowd
from lightyear.analysis.shots.files import write_shots
from lightyear.files.errors import InputError
from lightyear.physics.launches import Aim
from lightyear.ui.game import autoplay
from lightyear.ui.game.opening import ShotLog
from lightyear.ui.game.play_screen import PlayScreen
from lightyear.ui.game.state.session import Session
from lightyear.ui.game.state.shower import Shower

INTO_HOLE, INTO_CUP = Aim(180, 0, 5), Aim(180, 0, 15)


def cup_board(start=-10, stuck="again"):
    """A marble let go on the left half of the line wins 3, and on the right half it sticks in a cup."""
    return build(
        table={"width": 50, "height": 30, "tilt": 30, "rolling_resistance": 0.05},
        launcher={"at": [start, 12], "to": [10, 12], "angle": 180, "speed": 0},
        slots=[{"shape": "rectangle", "width": 12, "height": 4, "at": [-6, 8], "outcome": 3}],
        obstacles=[{"shape": "rail", "points": [[-3, 4], [5, -6], [13, 4]], "thickness": 1}],
        rules={"stake": 2, "turns": 2, "retry_limit": 1, "stuck": stuck},
        outcomes={"miss": {"prize": 0.5, "then": "retry"}},
    )


def land(session, aim):
    session.shoot(aim)
    session.advance(100)


def test_a_stuck_marble_counts_for_nothing_and_the_player_is_told(arcade, tmp_path):
    board = cup_board()
    with write_shots(board, tmp_path / "log.csv") as writer:
        arcade.on_landing = ShotLog(board, writer)
        driver = Driver(PlayScreen(board, arcade, None), 10)
        session = driver.screen.session
        for _ in range(3):
            land(session, INTO_CUP)
        driver.frames(1)
        assert "Stuck. Shoot again" in driver.words and "does not count" in driver.words
        assert (session.wallet, session.state.turns_left, session.retries_left) == (18, 2, 1)
        for _ in range(2):
            land(session, INTO_HOLE)
    assert (session.wallet, session.ledger.profits, session.in_slots) == (24, [0, -4], {1: 2})
    rows = csv.DictReader((tmp_path / "log.csv").read_text().splitlines())
    assert [row["outcome"] for row in rows] == ["stuck"] * 3 + ["3"] * 2


def test_by_default_a_stuck_marble_is_a_miss():
    session = Session(cup_board(stuck="miss"), "expert", 1)
    land(session, INTO_CUP)
    assert (session.wallet, session.seen, session.state.retries) == (18.5, {"miss": 1}, 1)


def test_showers_and_crowds_leave_stuck_marbles_out():
    results, session = [], Session(cup_board(), "casual", 1)
    helper = SimpleNamespace(
        start=lambda job, *arguments: results.extend(job(*arguments)),
        results=lambda: [results.pop(0) for _ in range(len(results))],
    )
    shower = Shower(session, helper)
    shower.fire(40)
    shower.advance(100)
    won = session.in_slots[1]
    assert 10 < won < 30 and session.seen.total() == won and not shower.marbles
    assert session.shower_ledger.profits[-1] == -4 * (won // 2)
    games = [[trail.slot for trail in game] for game in roll_crowd(session.board, 1, [None] * 6, 99)]
    assert all(game.count(1) == 2 for game in games) and set().union(*games) == {1, STUCK}


def test_a_board_where_every_marble_sticks_hangs_nothing(arcade, monkeypatch):
    monkeypatch.setattr(autoplay, "MOST_RETRIES", 5)
    arcade.player, board = "casual", cup_board(start=3)
    screen = autoplay.AutoplayScreen(board, arcade, 1)
    for _ in range(20):
        screen.update(0)
    assert screen.following is None and (screen.session.shots_fired, screen.session.ledger.games) == (5, 0)
    with pytest.raises(InputError, match="5 marbles in a row got stuck"):
        list(roll_crowd(board, 1, [None], 4))


def test_a_fixed_launcher_scatters_for_every_hand_and_help_says_how_much(arcade):
    board = build(
        table={"tilt": 60}, launcher={"at": [0, -90], "angle": 10, "speed": [40, 60], "scatter": [2, 0.1]}
    )
    driver = Driver(PlayScreen(board, arcade, None), 10)
    driver.key("f1")
    assert "wobbles by about 4% of the speed. The launcher scatters everyone's shots by about 2°." in (
        driver.words.replace(" | ", " ")
    )
    for player in ("casual", "novice"):
        session, angles = Session(board, player, 1), []
        for _ in range(200):
            land(session, Aim(10, 50))
            angles.append(session.flight.launch["angle"])
        assert (statistics.mean(angles), statistics.stdev(angles)) == pytest.approx((10, 2), abs=0.4)
