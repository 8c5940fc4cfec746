"""The search among boards: simulated annealing, with a secant step wherever a dial moves the edge."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import Any, NamedTuple

from lightyear.analysis.as_built.study import WIDE_RANGE
from lightyear.analysis.tuning.estimates import Estimator
from lightyear.analysis.tuning.goal import HOPELESS, Score
from lightyear.analysis.tuning.guards import is_playable, is_sound
from lightyear.analysis.tuning.knobs import Knob, turned
from lightyear.analysis.tuning.money import roughly_priced
from lightyear.board.checks.checking import flaws
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.model import Board, can_roll
from lightyear.files.numbers import snapped

Settings = tuple[Any, ...]

PATIENCE = 300_000_000
"""A search ends after so much work with no gain, or an eighth of it once the goal is met, and after four
times as much in all. Work is counted in the engine's steps and not in seconds, so that a seed repeats."""

# Even tries that roll nothing use up the patience, at this rate.
_TRIES_A_DIAL, _WORK_OF_A_LAYOUT = 1000, 200_000
# What it costs to miss the goal by however little. All changes together cost less.
_UNMET = 0.06
_HOTTEST, _COLDEST, _COOLING_MOVES = 0.05, 0.001, 400


class Trial(NamedTuple):
    cost: float
    score: Score
    settings: Settings
    # By how much its casual range as built is too wide.
    excess_width: float = 0


class Search:
    def __init__(self, original: Board, start: Board, knobs: list[Knob], estimator: Estimator) -> None:
        """`start` is what the knobs turn. No board may have a fault that neither it nor `original` has."""
        self._original, self._start, self._knobs, self._estimator = original, start, knobs, estimator
        self._flaws, self._random = flaws(original) | flaws(start), Random(estimator.request.seed)
        self.best = Trial(math.inf, HOPELESS, tuple(knob.start for knob in knobs))
        self._trials: dict[Board, tuple[Score, float]] = {}
        # A knob that is no dial holds many choices, so it is turned more often.
        self._weights, self._work = [1 if knob.start == 0 else 5 for knob in knobs], 0.0

    def run(self, go_on: Callable[[float], bool], patience: float) -> Board:
        """`go_on` is told the share done, and says if there is time. A second run starts from the first's."""
        self._go_on, self._trials = go_on, {}
        self.best = self.best._replace(cost=math.inf, score=HOPELESS)
        current, last_gain, first_work = self._try(self.best.settings), self._work, self._work
        for move in count() if self._knobs and self.best.cost else ():
            idle = (self._work - last_gain) * (8 if self.best.score.is_met else 1)
            if (done := max(idle, (self._work - first_work) / 4) / patience) >= 1 or not go_on(done):
                break
            cooled, least_cost = move % _COOLING_MOVES / _COOLING_MOVES, self.best.cost
            current = current if cooled else self.best
            temperature = _HOTTEST * (_COLDEST / _HOTTEST) ** cooled
            tried = min(self._moves(current), key=lambda trial: trial.cost)
            if tried.cost - current.cost < temperature * self._random.expovariate(1):
                current = tried
            if self.best.cost < 0.98 * least_cost:
                last_gain = self._work
        return turned(self._start, self._knobs, self.best.settings)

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
            run, rise = last.settings[index] - origin.settings[index], last.score.error - origin.score.error
            if not rise or abs(last.score.error) <= last.score.band or HOPELESS in (origin.score, last.score):
                return
            setting = min(1.0, max(-1.0, last.settings[index] - last.score.error * run / rise))
            origin, last = last, self._try(_with(last.settings, index, setting))
            yield last

    def _try(self, settings: Settings) -> Trial:
        self._work += PATIENCE // _TRIES_A_DIAL // max(1, sum(self._weights))
        changes = sum(
            knob.changes(now) for knob, now in zip(self._knobs, settings, strict=True) if now != knob.start
        )
        if _cost_of(changes) >= self.best.cost:
            return Trial(math.inf, HOPELESS, settings)
        if (board := turned(self._start, self._knobs, settings)) not in self._trials:
            self._trials[board] = self._measure(board)
        score, excess_width = self._trials[board]
        changes += 50 * excess_width  # two points count as one change
        cost = score.shortfall + _UNMET * (not score.is_met) + _cost_of(changes)
        trial = Trial(cost, score, settings, excess_width)
        self.best = min(self.best, trial, key=lambda each: each.cost)
        return trial

    def _measure(self, board: Board) -> tuple[Score, float]:
        estimator, is_new = self._estimator, geometry_of(board) != geometry_of(self._original)
        self._work += _WORK_OF_A_LAYOUT * (is_new + len(estimator.goal.floors) / 2)
        if not is_sound(board, self._start, self._flaws):
            return HOPELESS, 0
        original, shots, score, width = estimator.shots(self._original), estimator.shots(board), HOPELESS, 0.0
        self._work -= shots.steps
        if not (is_new and can_roll(board)) or is_playable(original.casual, shots.casual):
            score = estimator.score(priced := roughly_priced(board, estimator), is_trial=True)
            # Without money to trim it, the layout itself must give the edge, so a near one gets more shots.
            while priced is board and score.shortfall <= shots.margin(board):
                if estimator.is_sharp(board) or not self._go_on(0):
                    break
                shots.roll_more()
                score = estimator.score(board, is_trial=True)
            if score.is_met and estimator.goal.as_built and (ends := shots.builds.edge_range(priced)):
                width = ends[1] - ends[0]
        self._work += shots.steps
        if is_new and not score.is_met:
            estimator.forget(board)
        # In whole steps of five points, since a smaller difference may be luck.
        return score, max(0.0, snapped(width - WIDE_RANGE, 0.05))


def _cost_of(changes: float) -> float:
    return _UNMET * changes / (changes + 10)


def _with(settings: Settings, index: int, setting: Any) -> Settings:
    return (*settings[:index], setting, *settings[index + 1 :])
