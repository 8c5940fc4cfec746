"""The game's state, with no window."""

import math
import statistics
from decimal import Decimal
from types import SimpleNamespace

import pytest
from builders import build

import lightyear
from lightyear.board.loading import open_text
from lightyear.payout.rules import MOST_RETRIES
from lightyear.physics.choosing import make_tracer
from lightyear.physics.launches import Aim
from lightyear.ui.game.state.control import Control
from lightyear.ui.game.state.session import Session


def play_a_game(session, aim):
    played = len(session.games)
    while len(session.games) == played:
        session.shoot(aim)
        session.advance(100)
    return session.games[-1]


@pytest.fixture(scope="module")
def original_tracer():
    """The original's readings differ only in their rules, so each launch is rolled once for them all."""
    tracer, paths = make_tracer(lightyear.load_board()), {}

    def trace(launch):
        if (key := launch.tobytes()) not in paths:
            first, *_, last = tracer.trace(launch)
            paths[key] = first, last
        return iter(paths[key])

    return SimpleNamespace(trace=trace)


@pytest.mark.parametrize(
    ("name", "prizes", "ends", "retries"),
    [
        ("lightyear", {"jackpot": 250, "green": 100}, {"red"}, {"miss"}),
        ("lightyear-red-penalty", {"jackpot": 250, "green": 100, "red": -100}, set(), {"miss"}),
        ("lightyear-yellow-retry", {"jackpot": 250, "green": 100}, {"red"}, {"miss", "yellow"}),
    ],
)
def test_the_wallet_follows_the_rules_and_the_computed_payout(
    name, prizes, ends, retries, original_tracer, monkeypatch
):
    monkeypatch.setattr("lightyear.ui.game.state.session.make_tracer", lambda _: original_tracer)
    session, payouts = Session(lightyear.load_board(name), "casual", 1), []
    for _ in range(400):
        before = session.wallet if session.wallet >= 200 else 2000
        game = play_a_game(session, Aim(0, 0))
        names = [result.outcome.name for result in game.results]
        used = [name for name in names if name not in retries]
        assert names[-1] == used[-1] and not ends & set(used[:-1])
        assert len(used) == 3 or (len(used) < 3 and used[-1] in ends)
        payouts.append(sum(prizes.get(name, 0) for name in names))
        assert session.wallet == before - 200 + payouts[-1]
        assert session.is_broke == (before - 200 + payouts[-1] < 200)
    assert session.ledger.profits[-1] == 400 * 200 - sum(payouts)
    expected = lightyear.simulate(name, engine="fast", shots=100_000, seed=2)
    assert statistics.mean(payouts) == pytest.approx(
        expected.expected_payout, abs=3.5 * expected.standard_deviation / math.sqrt(400)
    )


def test_a_steady_aim_still_wobbles():
    angles = []
    session = Session(
        build(table={"tilt": 60}), "regular", 1, lambda flight: angles.append(flight.launch["angle"])
    )
    for _ in range(300):
        play_a_game(session, Aim(10, 50))
    assert (statistics.mean(angles), statistics.stdev(angles)) == pytest.approx((10, 3), abs=0.5)


def test_endless_retries_use_the_turn_at_the_cap():
    board = build(table={"tilt": 30}, outcomes={"miss": {"then": "retry", "prize": 0.01}})
    session = Session(board, "expert", 1)
    game = play_a_game(session, Aim(180, 2000))
    assert (len(game.results), game.results[-1].capped) == (MOST_RETRIES, True)
    assert game.cash == Decimal("0.01") * MOST_RETRIES


def test_a_pull_aims_the_opposite_way_within_the_launchers_ranges():
    slingshot = Control(lightyear.load_board("pegs"))
    slingshot.grab((0, 0))
    slingshot.pull_to((200, -200))
    assert slingshot.aim == Aim(225, 60)
    slingshot.pull_to((-77, -36))  # 115°, which is near enough to the range
    assert slingshot.aim == Aim(120, 35)
    slingshot.pull_to((3, 3))
    assert not slingshot.release()


@pytest.mark.parametrize("name", ["lightyear", "bagatelle"])
@pytest.mark.parametrize("pull", [(0, -100), (100, 0), (-100, 60)])
def test_a_pull_that_the_launcher_cannot_shoot_never_fires(name, pull):
    control = Control(lightyear.load_board(name))
    control.grab((0, 0))
    control.pull_to((0, 100))
    control.pull_to(pull)
    assert control.is_astray and not control.release()


def test_each_launcher_has_its_own_control():
    names = "lightyear", "bagatelle", "roll-down", "plinko", "prize-wheel"
    kinds = [Control(lightyear.load_board(name)).kind for name in names]
    assert kinds == ["slingshot", "plunger", "chute", "drop", "spin"]


def test_a_dart_lands_by_area():
    """A triangle and a disc on a 10 by 4 table."""
    board = open_text(
        "units: cm\ntable: {shape: rectangle, width: 10, height: 4}\nrules: {stake: 1}\nslots:\n"
        "- {shape: polygon, points: [[-5, -2], [0, -2], [-5, 2]], outcome: 1}\n"
        "- {shape: circle, radius: 1, at: [3, 0], outcome: 2}",
        "darts",
    ).checked_board()
    session = Session(board, "expert", 1)
    for _ in range(2000):
        play_a_game(session, Aim(0, 0))
    assert Control(board).kind == "dart"
    for slot, chance in ((1, 10 / 40), (2, math.pi / 40)):
        assert session.in_slots[slot] == pytest.approx(2000 * chance, abs=3.5 * math.sqrt(2000 * chance))


def test_looking_ahead_for_a_big_prize_changes_no_result():
    plain, watched = (Session(lightyear.load_board(), "expert", 4) for _ in range(2))
    for _ in range(8):
        plain.shoot(Aim(0, 165))
        plain.advance(100)
        watched.shoot(Aim(0, 165))
        while watched.is_rolling:
            is_big = watched.nears_big_prize(0.2)
            watched.advance(0.1)
        assert watched.flight.last == plain.flight.last
        assert is_big == (plain.last.outcome.name == "jackpot")
    assert plain.seen["jackpot"]
