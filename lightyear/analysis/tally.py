"""Counts of where shots ended: the stored truth from which every simulated figure follows."""

import numpy as np

from lightyear.board.model import MISS, Board
from lightyear.payout.game import GameFigures, expected_payout, game_figures
from lightyear.payout.interval import edge_interval
from lightyear.physics.batch import Chunk
from lightyear.physics.marble import ENDINGS


class Tally:
    def __init__(self, board: Board, *, every_shot_alike: bool = False) -> None:
        self._board, self._every_shot_alike = board, every_shot_alike
        self._outcome_of_slot = (MISS, *board.slot_outcomes)
        self._slots = np.zeros(len(self._outcome_of_slot), np.int64)
        self._endings = np.zeros(len(ENDINGS), np.int64)
        self.shots = 0

    def add(self, chunk: Chunk) -> None:
        self._slots += np.bincount(chunk.landings["slot"], minlength=len(self._slots))
        self._endings += np.bincount(chunk.landings["ending"], minlength=len(ENDINGS))
        self.shots += len(chunk.landings)

    @property
    def slot_counts(self) -> tuple[int, ...]:
        return tuple(self._slots[1:].tolist())

    @property
    def endings(self) -> dict[str, int]:
        return dict(zip(ENDINGS, self._endings.tolist(), strict=True))

    def counts(self) -> dict[str, int]:
        counts = {outcome.name: 0 for outcome in self._board.outcomes}
        for name, count in zip(self._outcome_of_slot, self._slots.tolist(), strict=True):
            counts[name] += count
        return counts

    def chances(self) -> dict[str, float]:
        return {name: count / self.shots for name, count in self.counts().items()}

    def figures(self) -> GameFigures | None:
        return game_figures(self._board.rules, self._board.outcomes, self.chances())

    def edge(self) -> float | None:
        payout = expected_payout(self._board.rules, self._board.outcomes, self.chances())
        return None if payout is None else 1 - payout / float(self._board.rules.stake)

    def interval(self) -> tuple[float, float] | None:
        possible = () if self._every_shot_alike else self._outcome_of_slot
        return edge_interval(self._board.rules, self._board.outcomes, self.counts(), possible)
