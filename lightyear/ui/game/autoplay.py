"""The game playing itself for so many games, as `--autoplay` asks."""

import time

from lightyear.board.model import Board
from lightyear.files.errors import InputError
from lightyear.payout.rules import MOST_RETRIES
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.play_screen import SPEEDS, PlayScreen
from lightyear.ui.window import is_unseen

_LAST_LOOK = 2.5


class AutoplayScreen(PlayScreen):
    def __init__(self, board: Board, arcade: Arcade, games: int) -> None:
        super().__init__(board, arcade, None)
        self._games, self._looked = games, 0.0
        self.shows_hint = self.is_autoplaying = True
        self.speed = SPEEDS[1]

    @property
    def _may_shoot(self) -> bool:
        return self.session.ledger.games < self._games and self.session.stuck_in_a_row < MOST_RETRIES

    def update(self, seconds: float) -> None:
        self.forecast.collect()
        if not self._may_shoot:
            self._looked += seconds
            if is_unseen() or self._looked > _LAST_LOOK:
                self.following = None
        if not self._knows_its_aim:
            if self.forecast.failure:
                raise InputError(f"The best aim could not be found. {self.forecast.failure}")
            time.sleep(0.1 if is_unseen() else 0.01)
        elif is_unseen():
            self.pass_time(3600)  # with nobody watching, a frame for each shot is enough
        else:
            super().update(seconds)
