"""How far the edge moves when a real board is a little off its drawing."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import Progress
from lightyear.analysis.shots.counts import by_outcome, is_counted
from lightyear.board.changing.paths import ModelPath, replaced, require_ranges, value_at
from lightyear.board.checks.checking import check_board
from lightyear.board.materials import bounce_of, restitution_of
from lightyear.board.model import Board, ObstacleGroup, Table, can_roll
from lightyear.files.errors import InputError
from lightyear.payout.game import expected_payout
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import RandomLaunches

_GROUPS, _LEAST_IN_GROUP = 10, 200
_STUDENTS_T = 2.262
"""The 95% point for ten groups."""
_UNSEEN = 3
"""What no shot of a sample did may still be due about so many times, at 95%."""


@dataclass(frozen=True)
class Shift:
    """A change of the edge, and its 95% margin: 0 by area."""

    edge: float
    margin: float


@dataclass(frozen=True)
class Sensitivity:
    """A shift is None where that board could not be built, or has no edge."""

    what: str
    amount: str
    less: Shift | None
    more: Shift | None


def shots_for_each(shots: int) -> int:
    """Three fifths of a player's: a change, on the same random numbers, needs fewer than an edge."""
    return _GROUPS * max(_LEAST_IN_GROUP, shots * 3 // 5 // _GROUPS)


def sensitivities(
    board: Board, shots: int, seed: int, workers: int | None, progress: Progress
) -> list[Sensitivity]:
    """For the casual player, on the same random numbers each time; by area on an area-only board."""
    shots = shots_for_each(shots)
    variants, base = list(_variants(board)), _edges(board, shots, seed, workers)

    def shift(changed: Board) -> Shift | None:
        try:
            require_ranges(changed)
        except InputError:
            return None
        if base is None or check_board(changed) or (found := _edges(changed, shots, seed, workers)) is None:
            return None
        whole, *groups = found.edges - base.edges
        spread = _STUDENTS_T * float(np.std(groups, ddof=1)) / math.sqrt(len(groups)) if groups else 0
        return Shift(whole, max(spread, base.least_margin))

    found = []
    for done, (what, amount, less, more) in enumerate(variants):
        progress.update("Trying boards that are a little off", done, len(variants))
        found.append(Sensitivity(what, amount, shift(less), shift(more)))
    return found


class _Edges(NamedTuple):
    # From all the shots, and then from each group of them.
    edges: np.ndarray
    # The groups agree exactly if no shot's ending changed, though with more shots some might.
    least_margin: float


def _edges(board: Board, shots: int, seed: int, workers: int | None) -> _Edges | None:
    if not can_roll(board):
        edge = odds_by_area(board).house_edge
        return None if edge is None else _Edges(np.array([edge]), 0)
    launches, length = RandomLaunches(board.launcher, seed), 1 + len(board.slot_outcomes)
    size = shots // _GROUPS
    with open_batch(board, quickest_engine(board), shots, workers) as batch:
        rolled = (batch.landings(launches.take(start, size)) for start in range(0, shots, size))
        groups = [np.bincount(each["slot"][is_counted(board, each)], minlength=length) for each in rolled]
    whole, *parts = (by_outcome(board, counts) for counts in (np.sum(groups, axis=0), *groups))
    nudged = [whole | {name: whole[name] + _UNSEEN} for name in set(board.landing_outcomes)]
    payouts = [expected_payout(board.rules, board.outcomes, each) for each in (whole, *parts, *nudged)]
    if None in payouts:
        return None
    edges = 1 - np.array(payouts, float) / float(board.rules.stake)
    return _Edges(edges[: 1 + _GROUPS], float(np.abs(edges[1 + _GROUPS :] - edges[0]).max()))


def _times(value: Any, factor: float) -> Any:
    return tuple(_times(part, factor) for part in value) if isinstance(value, tuple) else value * factor


def _livelier(
    board: Board, key: str, value_of: Callable[[Table, ObstacleGroup | None], float], by: float
) -> Board:
    """Every surface with more of `bounce` or of `restitution`, whichever the file gave it."""

    def given(obstacle: ObstacleGroup | None) -> dict[str, float | None]:
        return {"bounce": None, "restitution": None, key: value_of(board.table, obstacle) + by}

    obstacles = tuple(each.model_copy(update=given(each)) for each in board.obstacles)
    return board.model_copy(
        update={"table": board.table.model_copy(update=given(None)), "obstacles": obstacles}
    )


def _line_moved(board: Board, right_mm: float, up_mm: float) -> Board:
    per_mm = 0.001 / board.metres_per_unit
    for end in ("at", "to"):
        x, y = value_at(board, ("launcher", end))
        board = replaced(board, ("launcher", end), (x + right_mm * per_mm, y + up_mm * per_mm))
    return board


def _variants(board: Board) -> Iterator[tuple[str, str, Board, Board]]:
    def both(
        paths: list[ModelPath], *, by: float = 0, share: float = 0, of: Board = board
    ) -> tuple[Board, Board]:
        boards = [of, of]
        for index, side in enumerate((-1, 1)):
            for path in paths:
                old = value_at(board, path)
                boards[index] = replaced(
                    boards[index], path, old + side * by if by else _times(old, 1 + side * share)
                )
        return boards[0], boards[1]

    if can_roll(board):
        launcher = board.launcher
        yield "Tilt", "0.5°", *both([("table", "tilt")], by=0.5)
        if launcher.speed[1]:
            yield "Launch speed", "5%", *both([("launcher", "speed")], share=0.05)
        if launcher.to:
            yield "Launcher's line, to the right", "2 mm", _line_moved(board, -2, 0), _line_moved(board, 2, 0)
            yield "Launcher's line, uphill", "2 mm", _line_moved(board, 0, -2), _line_moved(board, 0, 2)
        key, value_of = ("restitution", restitution_of) if board.physics == "3d" else ("bounce", bounce_of)
        less, same, more = (_livelier(board, key, value_of, by) for by in (-0.05, 0, 0.05))
        yield key.capitalize(), "0.05", less, more
        if board.physics == "3d":
            yield "Friction", "0.05", *both([("table", "friction")], by=0.05, of=same)
        if board.physics == "3d" and board.table.lid:
            yield "Lid's height", "5%", *both([("table", "lid")], share=0.05)
        yield "Rolling resistance", "0.005", *both([("table", "rolling_resistance")], by=0.005)
    lengths: list[ModelPath] = [
        ("slots", index, "figure", key)
        for index, group in enumerate(board.slots)
        for key, _ in group.figure
        if key not in ("shape", "sweep")
    ]
    yield "Slot size", "2%", *both(lengths, share=0.02)
