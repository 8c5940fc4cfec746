"""How a player who aims shoots a game."""

import math
from typing import NamedTuple

import numpy as np

from lightyear.board.model import Board, RollingBoard
from lightyear.board.problems import Problem
from lightyear.files.errors import InputError
from lightyear.payout.policy import Policy
from lightyear.payout.rules import GameState
from lightyear.physics.launches import Aim, AimedLaunches, Wobble

_LEAST_SHARE = 0.001
"""Of the shots, so that even an aim that is seldom needed has a sample."""


class Strategy(NamedTuple):
    """An aim for each state of a game, or none if no aim is allowed, and the search's word on them."""

    # The hand's, or the launcher's scatter for an angle or a speed that is fixed.
    wobble: Wobble
    # For each turn, in its likeliest state.
    aims: tuple[Aim, ...]
    # Those that the policy chooses among, and the expected shots with each in a game.
    distinct_aims: tuple[Aim, ...]
    shots: tuple[float, ...]
    policy: Policy
    # The search's estimate of what a game pays. It flatters, so it only ranks strategies.
    payout: float = 0.0
    player: str = ""
    warnings: tuple[Problem, ...] = ()
    # No allowed aim pays much more than these.
    is_settled: bool = False
    # The most that any aim could pay this hand, with patience or without.
    most_payout: float = math.inf

    def require_aims(self) -> "Strategy":
        if not self.aims:
            raise InputError(" ".join(warning.sentence() for warning in self.warnings))
        return self

    def aim_in(self, state: GameState) -> Aim:
        turn = len(self.aims) - max(state.turns_left, 1)
        choice = self.policy.choose(turn, state.retries, np.array([float(state.total)]))
        return self.distinct_aims[int(choice[0])]

    def launches(self, board: RollingBoard, seed: int, scrambles: int = 0) -> AimedLaunches:
        """The aims in the proportions in which a game plays them."""
        shares = np.maximum(np.array(self.shots) / sum(self.shots), _LEAST_SHARE)
        return AimedLaunches(
            board, self.distinct_aims, self.wobble, seed, tuple((shares / shares.sum()).tolist()), scrambles
        )


def aim_text(board: Board, aim: Aim, *, brief: bool = False) -> str:
    """A marble that is only let go has a place, but no direction or speed to speak of."""
    shot = f"{aim.angle + 0.0:g}° at {aim.speed:g} {board.units}/s"
    if aim.place is None:
        return shot
    place = f"from {aim.place:g} {board.units}" + ("" if brief else " along the line")
    return f"{shot} {place}" if aim.speed else place
