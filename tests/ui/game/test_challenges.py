"""The ladder of challenges, and the file that keeps its scores."""

import json
from contextlib import closing
from decimal import Decimal
from types import SimpleNamespace

import pytest
from driver import Driver

from lightyear.physics.launches import Aim
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.state.challenges import LADDER, who_plays
from lightyear.ui.game.state.progress import Scoreboard
from lightyear.ui.game.title_screen import TitleScreen

LINE, HOUSE = LADDER[:2]


class InPlace:
    """A helper that does its job at once, in this process. It notes the slot that each marble found."""

    def __init__(self):
        self.cancel()

    def start(self, job, *arguments):
        self.arguments, self.slots = arguments, []
        self._job = job(*arguments)

    def cancel(self):
        self._job = ()

    def results(self):
        batches = list(self._job)
        self.slots += [trail.slot for batch in batches for trail in batch]
        return batches

    close = cancel


def test_the_ladder_is_climbed_and_its_scores_are_kept(display, monkeypatch):
    monkeypatch.setattr("lightyear.ui.game.state.challenges.GUESSED_MARBLES", 40)
    landings, showers = [], InPlace()
    with closing(Arcade("novice", 3, landings.append, showers=showers)) as arcade:
        monkeypatch.setattr(arcade.forecasts, "start", lambda *_: None)
        driver, scores = Driver(TitleScreen({}, arcade), 10), {}
        driver.click("card 1")
        for challenge in LADDER:
            screen, session = driver.screen, driver.screen.session
            landings.clear()
            driver.assert_tidy()
            if challenge.task == "guess":
                driver.click("slot 2")
                driver.key("left")
            elif challenge.task == "night":
                for player, payout in (("casual", 40), ("novice", 150), ("regular", 280), ("expert", 560)):
                    screen.forecast.players[player] = SimpleNamespace(expected_payout=payout)
                    screen.forecast.strategies[player] = None
                driver.key("right")
                driver.click("›")
            screen.control.set(Aim(-7, 270) if challenge.key == "casino" else Aim(0, 165))
            while not screen.is_over:
                screen._confirm()
                session.advance(100)
                screen.update(0.1)
            screen.scene.effects.advance(9)  # a result may float over the counts of other slots
            driver.frames(1)
            driver.assert_tidy()
            # The score is worked out here from where the marbles landed, and from the board's prizes.
            slots = [flight.last.slot for flight in landings] or showers.slots
            names = [session.board.slot_outcomes[slot - 1] for slot in slots if slot]
            prizes = {outcome.name: outcome.prize for outcome in session.board.outcomes}
            paid = sum(prizes[name] for name in names)
            if challenge.task == "line":
                assert names.count("jackpot") == 3 and names[-1] == "jackpot"
                expected = len(slots)
            elif challenge.task == "games":
                expected = paid - 10 * 200
            elif challenge.task == "guess":
                assert len(slots) == 40
                expected = 100 * slots.count(1) // max(map(slots.count, range(1, 8)))
            else:
                _, _, visitors, _ = showers.arguments
                expected = 300 * len(visitors) - paid
            scores[challenge.key] = expected
            driver.key("return")
        assert isinstance(driver.screen, TitleScreen) and arcade.player == "novice"
    assert Scoreboard().best == scores


def test_sharp_players_come_only_if_they_expect_to_win():
    players = who_plays(Decimal(300), {"regular": 280, "expert": 560}, 1)
    assert (players.count("regular"), players.count("expert")) == (0, 18)
    assert players.count("casual") == pytest.approx(30, abs=12)  # half of 60 will pay the middle price


def test_only_a_better_score_is_kept_and_two_windows_share_the_file(display):
    one, other = Scoreboard(), Scoreboard()
    assert [one.record(LINE, shots) for shots in (9, 12, 4)] == [True, False, True]
    other.record(HOUSE, 600)
    assert Scoreboard().best == {LINE.key: 4, HOUSE.key: 600}
    assert (LINE.stars(4), LINE.stars(13), HOUSE.stars(600), HOUSE.stars(0)) == (3, 1, 2, 0)


@pytest.mark.parametrize(
    ("saved", "sound"),
    [
        (b'{"format": 1, "be', {}),
        (b"\xff\x00[", {}),
        (b"[]", {}),
        (b'{"format": 1, "best": {"casino": 50, "jackpot-line": "x", "busiest-slot": NaN}}', {"casino": 50}),
    ],
)
def test_a_damaged_file_is_kept_and_loses_nothing_else(display, saved, sound):
    path = Scoreboard().path
    path.write_bytes(saved)
    progress = Scoreboard()
    progress.record(HOUSE, 100)
    assert "damaged" in progress.note and Scoreboard().best == sound | {HOUSE.key: 100}
    assert path.with_name("progress-damaged-1.json").read_bytes() == saved


def test_a_newer_file_is_left_alone(display):
    path = Scoreboard().path
    path.write_text('{"format": 2}')
    progress = Scoreboard()
    assert progress.record(HOUSE, 100) and "newer" in progress.note
    assert json.loads(path.read_text()) == {"format": 2}
