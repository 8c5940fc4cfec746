"""Shots with their paths, for the game to show many at once."""

from collections.abc import Iterable, Iterator
from itertools import count, islice

import numpy as np

from lightyear.analysis.live.darts import DART_SECONDS, throw
from lightyear.analysis.shots.counts import is_counted
from lightyear.analysis.shots.paths import Trail
from lightyear.analysis.shots.strategy import Strategy
from lightyear.board.model import Board, RollingBoard, can_roll
from lightyear.files.errors import InputError
from lightyear.payout.rules import GameState, outcomes_by_slot, step
from lightyear.physics.choosing import make_engine, make_tracer, quickest_engine
from lightyear.physics.engine import Moment
from lightyear.physics.launches import AimedLaunches, LaunchSource, RandomLaunches

Visitor = Strategy | None
"""The aims that a player uses. With none they shoot at random."""

STUCK = -1
"""In place of a slot's number, for a marble that is shot again and counts for nothing."""

SAMPLES_A_SECOND = 60
_TRAILS_AT_ONCE = 10


def slot_of(board: Board, end: Moment) -> int:
    return STUCK if end.ending == "stopped" and board.rules.stuck == "again" else end.slot


def roll_shower(board: Board, seed: int, first: int, shots: int) -> Iterator[list[Trail]]:
    """Trails at even times, so that a frame finds each marble by its index."""
    if can_roll(board):
        paths = map(make_tracer(board).trace, RandomLaunches(board.launcher, seed).take(first, shots))
        trails = (_evenly_timed(board, path) for path in paths)
    else:
        trails = (_dart(board, seed, number) for number in range(first, first + shots))
    while some := list(islice(trails, _TRAILS_AT_ONCE)):
        yield some


def roll_crowd(
    board: RollingBoard, seed: int, visitors: list[Visitor], most_retries: int
) -> Iterator[list[Trail]]:
    """The shots of one whole game for each visitor.

    A patient player misses thousands of times in a night, so an aimed miss has a trail of only one point.
    """
    outcomes, numbers = outcomes_by_slot(board), count()
    engine, tracer = make_engine(quickest_engine(board), board), make_tracer(board)
    unseen_miss = Trail(np.zeros(1), np.array([board.launcher.at]), np.zeros(1), 0)
    for strategy in visitors:
        state, trails, stuck_in_a_row = GameState(board.rules.turns), [], 0
        while state.turns_left:
            hand: LaunchSource = RandomLaunches(board.launcher, seed)
            if strategy and (aim := strategy.aim_in(state)):
                hand = AimedLaunches(board, (aim,), strategy.wobble, seed)
            launches = hand.take(next(numbers), 1)
            landing = engine.roll(launches)
            is_seen = not strategy or landing["slot"][0] or not is_counted(board, landing)[0]
            trails.append(_evenly_timed(board, tracer.trace(launches[0])) if is_seen else unseen_miss)
            stuck_in_a_row = stuck_in_a_row + 1 if trails[-1].slot == STUCK else 0
            if stuck_in_a_row > most_retries:
                raise InputError(f"{stuck_in_a_row} marbles in a row got stuck.")
            if not stuck_in_a_row:
                state = step(board.rules, state, outcomes[trails[-1].slot], most_retries)
        yield trails


def _dart(board: Board, seed: int, number: int) -> Trail:
    start, end = throw(board, seed, number)
    return _evenly_timed(board, [start, end._replace(time=DART_SECONDS)])


def _evenly_timed(board: Board, path: Iterable[Moment]) -> Trail:
    moments = list(path)
    known, *axes = np.array([(each.time, each.x, each.y, each.height) for each in moments]).T
    times = np.arange(int(known[-1] * SAMPLES_A_SECOND) + 2) / SAMPLES_A_SECOND
    x, y, heights = (np.interp(times, known, axis) for axis in axes)
    return Trail(times, np.column_stack([x, y]), heights, slot_of(board, moments[-1]))
