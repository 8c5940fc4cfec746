"""Shots with their paths, for the game to show many at once."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from lightyear.analysis.live.darts import DART_SECONDS, throw
from lightyear.analysis.shots.paths import Trail, trails_of
from lightyear.analysis.shots.strategy import Strategy
from lightyear.board.model import Board, RollingBoard, can_roll
from lightyear.payout.rules import GameState, outcomes_by_slot, step
from lightyear.physics.choosing import make_engine, quickest_engine
from lightyear.physics.launches import AimedLaunches, LaunchSource, RandomLaunches

Visitor = tuple[str, Strategy | None]
"""A player, and the aims that they use. With none they shoot at random."""

SAMPLES_A_SECOND = 60
_TRAILS_AT_ONCE = 10


def roll_shower(board: Board, seed: int, first: int, shots: int) -> Iterator[list[Trail]]:
    """Trails at even times, so that a frame finds each marble by its index."""
    if can_roll(board):
        rolled = trails_of(board, RandomLaunches(board.launcher, seed).take(first, shots))
    else:
        rolled = (_dart(board, seed, number) for number in range(first, first + shots))
    trails = map(_evenly_timed, rolled)
    while some := list(islice(trails, _TRAILS_AT_ONCE)):
        yield some


def roll_crowd(
    board: RollingBoard, seed: int, visitors: list[Visitor], most_retries: int
) -> Iterator[list[Trail]]:
    """The shots of one whole game for each visitor.

    A patient player misses thousands of times in a night, so an aimed miss has a trail of only one point.
    """
    outcomes, numbers = outcomes_by_slot(board), count()
    engine = make_engine(quickest_engine(board), board)
    unseen_miss = Trail(np.zeros(1), np.array([board.launcher.at]), np.zeros(1), 0)
    for _, strategy in visitors:
        state, trails = GameState(board.rules.turns), []
        while state.turns_left:
            hand: LaunchSource = RandomLaunches(board.launcher, seed)
            if strategy and (aim := strategy.aim_in(state)):
                hand = AimedLaunches(board, (aim,), strategy.wobble, seed)
            launches = hand.take(next(numbers), 1)
            is_seen = not strategy or engine.roll(launches)["slot"][0]
            trails.append(_evenly_timed(next(trails_of(board, launches))) if is_seen else unseen_miss)
            state = step(board.rules, state, outcomes[trails[-1].slot], most_retries)
        yield trails


def _dart(board: Board, seed: int, number: int) -> Trail:
    end = throw(board, seed, number)[-1]
    return Trail(np.array([0, DART_SECONDS]), np.array([(end.x, end.y)] * 2), np.zeros(2), end.slot)


def _evenly_timed(trail: Trail) -> Trail:
    times = np.arange(int(trail.times[-1] * SAMPLES_A_SECOND) + 2) / SAMPLES_A_SECOND
    points = np.column_stack([np.interp(times, trail.times, axis) for axis in trail.points.T])
    return Trail(times, points, np.interp(times, trail.times, trail.heights), trail.slot)
