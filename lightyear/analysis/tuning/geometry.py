"""Sizes, places, tilt and launcher: a coordinate search for the least change, then differential evolution."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

import numpy as np
from scipy.optimize import brentq, differential_evolution

from lightyear.analysis.tuning.goal import AREA, MONEY
from lightyear.analysis.tuning.hole_sizes import with_diameter
from lightyear.analysis.tuning.knobs import knobs_of, turned
from lightyear.analysis.tuning.money import roughly_priced
from lightyear.analysis.tuning.scoring import HOPELESS, Bench, Score, Scorer
from lightyear.board.changing.paths import require_ranges
from lightyear.board.checks.checking import check_board, flaws
from lightyear.board.model import Board
from lightyear.files.errors import InputError

Settings = tuple[float, ...]

_MOST_ROUNDS = 5
_TRIAL_SHARES = (0.12, 0.3, 0.6, 1.0)
_TRIALS_TOGETHER = 700
_TRIM_REACHES = (0.02, 0.08, 0.25)
# A change counts as so much shortfall: for making it at all, and for each whole turn of its knob.
_EACH_CHANGE, _EACH_TURN, _UNMET = 0.004, 0.02, 0.1


class _OutOfTimeError(Exception):
    pass


class GeometrySearch:
    def __init__(self, board: Board, bench: Bench) -> None:
        self._board, self._bench, self._goal = board, bench, bench.goal
        self._knobs = knobs_of(board, bench.goal)
        self._flaws = flaws(board)
        if groups := self._goal.round_groups(board):  # a listed size is never too small to try
            smallest = with_diameter(board, groups, self._goal.sizes[0])
            self._flaws |= flaws(smallest)
        self._scores: dict[tuple[Board, bool], Score | None] = {}
        self._best: Settings = (0.0,) * len(self._knobs)
        self._is_rough, self._done = True, 0.0

    def search(self, go_on: Callable[[float], bool]) -> Board:
        """A second call goes on from the first's result, with the bench's new corrections."""
        self._go_on = go_on
        self._scores.clear()
        with suppress(_OutOfTimeError):
            self._is_rough = True
            for done in range(_MOST_ROUNDS):
                before, self._done = self._best, done / (2 * _MOST_ROUNDS)
                if self._is_met():
                    break
                for knob in range(len(self._knobs)):
                    self._scan(before, knob)
                if self._best == before:
                    break
            if len(self._knobs) > 1 and not self._is_met():
                self._evolve()
            # Money trims the edge more finely than any knob, and area scores are exact already.
            if self._is_met() and self._goal.whose != AREA and not self._goal.vary & set(MONEY):
                self._is_rough, self._done = False, 0.9
                self._trim()
        return turned(self._board, self._knobs, self._best)

    def _is_met(self) -> bool:
        score = self._score(self._best)
        return score is not None and score.is_met

    def _is_sound(self, board: Board) -> bool:
        """No errors, and no warning about a part that did not have it."""
        try:
            require_ranges(board)
        except InputError:
            return False
        return not check_board(board) and flaws(board) <= self._flaws

    def _score(self, settings: Settings) -> Score | None:
        board = turned(self._board, self._knobs, settings)
        if (board, self._is_rough) not in self._scores:
            if not self._go_on(self._done):
                raise _OutOfTimeError
            score = None
            if self._is_sound(board):
                scorer = (
                    Scorer(self._bench, board, rough=True) if self._is_rough else self._bench.scorer(board)
                )
                score = scorer.score(roughly_priced(board, self._goal, scorer), is_trial=True)
            self._scores[board, self._is_rough] = score
        return self._scores[board, self._is_rough]

    def _cost(self, settings: Settings) -> float:
        if (score := self._score(settings)) is None:
            return HOPELESS
        change = sum(_EACH_CHANGE + _EACH_TURN * abs(setting) for setting in settings if setting)
        return score.shortfall + _UNMET * (not score.is_met) + change

    def _try(self, settings: Settings) -> Score | None:
        if self._cost(settings) < self._cost(self._best):
            self._best = settings
        return self._score(settings)

    def _limit(self, start: Settings, knob: int, end: float) -> float:
        """How far toward `end` the knob can go. This rolls no marbles."""
        good, bad, tried = start[knob], end, end
        for _ in range(8):
            if self._is_sound(turned(self._board, self._knobs, _with(start, knob, tried))):
                good = tried
            else:
                bad = tried
            if good == end:
                break
            tried = (good + bad) / 2
        return good

    def _scan(self, start: Settings, knob: int) -> None:
        for end in (-1.0, 1.0):
            reach = self._limit(start, knob, end) - start[knob]
            self._follow(start, knob, [start[knob] + share * reach for share in (0, *_TRIAL_SHARES)])

    def _follow(self, start: Settings, knob: int, places: list[float]) -> None:
        """Try the places in turn, and find the goal between the first two that lie either side of it."""

        def error(place: float) -> float:
            score = self._try(_with(start, knob, place))
            return np.nan if score is None else 0.0 if abs(score.error) < score.band / 2 else score.error

        for near, far in pairwise(places):
            if error(near) * error(far) < 0:
                with suppress(ValueError):  # a faulty board lies between
                    brentq(error, near, far, xtol=5e-4, maxiter=10, disp=False)
                return

    def _evolve(self) -> None:
        rng = np.random.default_rng([self._bench.seed, 2])
        size = min(40, 4 * len(self._knobs) + 4)
        population = [self._best]
        for attempt in range(20 * size):
            shifts = rng.normal(0, 0.25, len(self._knobs)) * (rng.random(len(self._knobs)) < 0.4)
            settings = tuple(np.clip(np.array(self._best) * rng.integers(2) + shifts, -1, 1).tolist())
            if attempt > 19 * size or self._is_sound(turned(self._board, self._knobs, settings)):
                population.append(settings)
            if len(population) == size:
                break

        def cost(tried: np.ndarray) -> float:
            settings = tuple(np.where(abs(tried) < 0.02, 0.0, tried).tolist())
            self._done = min(0.9, self._done + 0.4 / _TRIALS_TOGETHER)
            self._try(settings)
            return self._cost(settings)

        differential_evolution(
            cost,
            [(-1, 1)] * len(self._knobs),
            init=np.array(population),
            maxiter=_TRIALS_TOGETHER // size,
            recombination=0.5,
            tol=0,
            seed=rng,
            polish=False,
        )
        for knob in range(len(self._knobs)):
            self._try(_with(self._best, knob, 0.0))
        for knob in range(len(self._knobs)):
            if not self._is_met():
                self._scan(self._best, knob)

    def _trim(self) -> None:
        """On many more shots, starting with the knobs that are already turned."""
        for knob in sorted(range(len(self._knobs)), key=lambda knob: -abs(self._best[knob]))[:4]:
            for reach in _TRIM_REACHES:
                start = self._best
                for side in (-1, 1):
                    if self._is_met():
                        return
                    self._follow(
                        start, knob, [start[knob], self._limit(start, knob, start[knob] + side * reach)]
                    )


def _with(settings: Settings, knob: int, setting: float) -> Settings:
    return (*settings[:knob], setting, *settings[knob + 1 :])
