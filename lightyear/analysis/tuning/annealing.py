"""The search among boards: simulated annealing, with a secant step wherever a dial moves the edge."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np

from lightyear.analysis.as_built.study import WIDE_RANGE
from lightyear.analysis.tuning.estimates import Estimator
from lightyear.analysis.tuning.goal import HOPELESS, Score
from lightyear.analysis.tuning.knobs import Knob, turned
from lightyear.analysis.tuning.money import roughly_priced
from lightyear.analysis.tuning.pegs import is_field, leaves_room
from lightyear.board.changing.paths import require_ranges
from lightyear.board.checks.checking import check_board, flaws
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.model import Board, can_roll
from lightyear.files.errors import InputError

Settings = tuple[Any, ...]

PATIENCE = 300_000_000
"""A search ends after so much work with no gain, or an eighth of it once the goal is met, and after four
times as much in all. Work is counted in the engine's steps and not in seconds, so that a seed repeats."""

# Even tries that roll nothing use up the patience, at this rate.
_TRIES_A_DIAL, _WORK_OF_A_LAYOUT = 1000, 200_000
# What it costs to miss the goal by however little. All changes together cost less.
_UNMET = 0.06
_HOTTEST, _COLDEST, _COOLING_MOVES = 0.05, 0.001, 400
# A slot that had so many of the first shots must keep some, and this share more of them may stick.
_SURELY_REACHED, _MORE_STUCK = 3, 0.02


class Trial(NamedTuple):
    cost: float
    score: Score
    settings: Settings


class Search:
    def __init__(self, original: Board, start: Board, knobs: list[Knob], estimator: Estimator) -> None:
        """`start` is what the knobs turn. No board may have a fault that neither it nor `original` has."""
        self._original, self._start, self._knobs, self._estimator = original, start, knobs, estimator
        self._flaws, self._random = flaws(original) | flaws(start), Random(estimator.request.seed)
        self._best = Trial(math.inf, HOPELESS, tuple(knob.start for knob in knobs))
        self._trials: dict[Board, tuple[Score, float]] = {}
        # A knob that is no dial holds many choices, so it is turned more often.
        self._weights, self._work = [1 if knob.start == 0 else 5 for knob in knobs], 0

    def run(self, go_on: Callable[[float], bool], patience: float = PATIENCE) -> Board:
        """`go_on` is told the share done, and says if there is time. A second run starts from the first's."""
        self._go_on, self._trials = go_on, {}
        self._best = self._best._replace(cost=math.inf, score=HOPELESS)
        current, last_gain, move = self._try(self._best.settings), self._work, 0
        most_work = self._work + 4 * patience
        while self._knobs and self._work < most_work and (self._best.cost or not self._best.score.is_met):
            idle = (self._work - last_gain) / patience * (8 if self._best.score.is_met else 1)
            if idle >= 1 or not go_on(idle):
                break
            cooled, before = move % _COOLING_MOVES / _COOLING_MOVES, self._best.cost
            tried = min(self._moves(current if cooled else self._best), key=lambda trial: trial.cost)
            if (
                tried.cost - current.cost
                < _HOTTEST * (_COLDEST / _HOTTEST) ** cooled * self._random.expovariate(1)
                or not cooled
            ):
                current = tried if tried.score != HOPELESS else self._best
            move, last_gain = move + 1, self._work if self._best.cost < 0.98 * before else last_gain
        return turned(self._start, self._knobs, self._best.settings)

    @property
    def excess_width(self) -> float:
        """By how much the best board's range as built is too wide."""
        return max(0.0, self._trials[turned(self._start, self._knobs, self._best.settings)][1] - WIDE_RANGE)

    def _moves(self, origin: Trial) -> Iterator[Trial]:
        """One knob is turned, sometimes after another is put back. A dial is then followed to the edge."""
        random, knobs = self._random, self._knobs
        moved = [index for index, knob in enumerate(knobs) if origin.settings[index] != knob.start]
        if moved and random.random() < 0.25:
            index = random.choice(moved)
            yield (origin := self._try(_with(origin.settings, index, knobs[index].start)))
        (index,) = random.choices(range(len(knobs)), self._weights)
        board = turned(self._start, knobs, origin.settings)
        setting = knobs[index].neighbour(origin.settings[index], board, random)
        yield (last := self._try(_with(origin.settings, index, setting)))
        for _ in range(3 if knobs[index].start == 0 else 0):
            (near, far), errors = (
                (origin.settings[index], last.settings[index]),
                (origin.score.error, last.score.error),
            )
            if (
                HOPELESS in (origin.score, last.score)
                or abs(errors[1]) <= last.score.band
                or errors[0] == errors[1]
            ):
                return
            setting = float(np.clip(far - errors[1] * (far - near) / (errors[1] - errors[0]), -1, 1))
            origin, last = last, self._try(_with(last.settings, index, setting))
            yield last

    def _try(self, settings: Settings) -> Trial:
        self._work += PATIENCE // _TRIES_A_DIAL // max(1, sum(self._weights))
        changes = sum(
            knob.changes(now) for knob, now in zip(self._knobs, settings, strict=True) if now != knob.start
        )
        if _cost_of(changes) >= self._best.cost:
            return Trial(math.inf, HOPELESS, settings)
        if (board := turned(self._start, self._knobs, settings)) not in self._trials:
            self._trials[board] = self._measure(board)
        score, width = self._trials[board]
        # Two points by which the range as built is too wide count as one change.
        cost = (
            score.shortfall
            + _UNMET * (not score.is_met)
            + _cost_of(changes + 50 * max(0, width - WIDE_RANGE))
        )
        trial = Trial(cost, score, settings)
        self._best = min(self._best, trial, key=lambda each: each.cost)
        return trial

    def _measure(self, board: Board) -> tuple[Score, float]:
        """Its score and, if that is met and the goal is as built, the width of its casual range."""
        estimator, is_new = self._estimator, geometry_of(board) != geometry_of(self._original)
        self._work += _WORK_OF_A_LAYOUT * (is_new + len(estimator.goal.floors) / 2)
        if board != self._original and not self._is_sound(board):
            return HOPELESS, 0
        shots, width = estimator.shots(board), 0.0
        steps = shots.steps
        is_playable = not is_new or self._is_playable(board)
        priced = roughly_priced(board, estimator) if is_playable else None
        score = estimator.score(priced, is_trial=True) if priced else HOPELESS
        # Without money to trim it, the layout itself must give the edge, so a near one gets more shots.
        while (
            priced is board
            and not estimator.is_sharp(board)
            and score.shortfall <= shots.margin(board)
            and self._go_on(0)
        ):
            shots.roll_more()
            score = estimator.score(board, is_trial=True)
        if priced and score.is_met and estimator.goal.as_built and (ends := shots.builds.edge_range(priced)):
            width = ends[1] - ends[0]
        self._work += shots.steps - steps
        if is_new and not score.is_met:
            estimator.forget(board)
        return score, width

    def _is_sound(self, board: Board) -> bool:
        """It has no error, no new warning, no peg that could wedge the marble and no narrowed launcher."""
        try:
            require_ranges(board)
        except InputError:
            return False
        if check_board(board) or not flaws(board) <= self._flaws:
            return False
        if not (can_roll(board) and can_roll(self._start)):
            return True
        new_fields = (
            index
            for index, each in enumerate(board.obstacles)
            if is_field(each) and each not in self._original.obstacles
        )
        spreads = [
            (np.ptp(each.angle), np.ptp(each.speed) / (each.speed[1] or 1))
            for each in (board.launcher, self._start.launcher)
        ]
        return all(leaves_room(board, index) for index in new_fields) and bool(
            (2 * np.array(spreads[0]) >= spreads[1]).all()
        )

    def _is_playable(self, board: Board) -> bool:
        """Casual shots still reach every slot that they did, and hardly more of them stick."""
        if not can_roll(board):
            return True
        was, now = (self._estimator.shots(each).casual for each in (self._original, board))
        is_lost = (was.by_slot * now.shots >= _SURELY_REACHED * was.shots) & (now.by_slot == 0)
        more_stuck = now.endings["stopped"] / now.shots - was.endings["stopped"] / was.shots
        return not is_lost[1:].any() and (
            more_stuck <= _MORE_STUCK or board.obstacles == self._original.obstacles
        )


def _cost_of(changes: float) -> float:
    return _UNMET * changes / (changes + 10)


def _with(settings: Settings, index: int, setting: Any) -> Settings:
    return (*settings[:index], setting, *settings[index + 1 :])
