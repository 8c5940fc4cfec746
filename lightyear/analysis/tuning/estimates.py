"""Quick figures for candidate boards, on common random numbers.

Shots depend on geometry alone, so those of one layout serve all of its prizes, stakes and outcomes.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache

import numpy as np

from lightyear.analysis.aiming.backward_induction import (
    LEAST_USE,
    ActionValues,
    Plan,
    best_plan,
    planning_states,
    uses_turn,
)
from lightyear.analysis.aiming.confidence_bounds import BoundedValues, with_patience
from lightyear.analysis.aiming.search import AimSearch, short_search
from lightyear.analysis.aiming.smoothing import SmoothedSample, Uncertainty
from lightyear.analysis.as_built.builds import Shooting, careful_builds
from lightyear.analysis.as_built.ranges import RolledBuilds, roll_builds
from lightyear.analysis.progress import SILENT
from lightyear.analysis.request import Request
from lightyear.analysis.shots.counts import ShotCounts, by_outcome
from lightyear.analysis.tuning.goal import AREA, EDGE, Goal, Score
from lightyear.area.chances import measure_areas
from lightyear.arrays import Floats
from lightyear.board.changing.paths import replaced
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.model import Board, require_rolling
from lightyear.board.totals import USUAL_RUN, moves_of, only_adds, reach_of, retries_followed
from lightyear.files.errors import InputError
from lightyear.payout.game import expected_payout, game_statistics
from lightyear.payout.policy import Play
from lightyear.payout.turns import TurnChances
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PATIENT_PLAYERS, WOBBLES, RandomLaunches
from lightyear.physics.random_streams import SCRAMBLES

ROUGH_SHOTS = 8192
"""A layout's first casual shots. Its search for aims, and its builds, each get four times as many."""

_MOST_SHOTS = 3_000_000
_MOST_TRIAL_TOTALS = 5000


class LayoutShots:
    """Each kind is rolled when it is first needed. Every layout gets the same launches."""

    def __init__(self, board: Board, goal: Goal, request: Request) -> None:
        self._board, self._goal, self._request = board, goal, request
        self._smoothed: dict[str, SmoothedSample] = {}
        # The engine's, so far.
        self.steps = 0

    @cached_property
    def by_area(self) -> np.ndarray:
        slots = measure_areas(self._board).slot_chances
        return np.array([max(0, 1 - math.fsum(slots)), *slots])

    @cached_property
    def casual(self) -> ShotCounts:
        return self._more_casual(ShotCounts(require_rolling(self._board)))

    def _more_casual(self, counts: ShotCounts) -> ShotCounts:
        # Sobol points are evenest in whole blocks of a power of two.
        board, shots = counts.board, max(ROUGH_SHOTS, 1 << counts.shots.bit_length() >> 3)
        source, before = RandomLaunches(board.launcher, self._request.seed, SCRAMBLES), counts.steps
        with open_batch(board, quickest_engine(board), shots, self._request.workers) as batch:
            counts.roll(batch, source, counts.shots + shots)
        self.steps += counts.steps - before
        return counts

    def margin(self, board: Board) -> float:
        """Of the goal's edge with these prizes. It is 0 if no more casual shots could help."""
        if self._goal.whose != "casual" or self.casual.shots >= _MOST_SHOTS:
            return 0.0
        interval = self.casual.paid_by(board).interval()
        return (interval[1] - interval[0]) / 2 if interval else 0.0

    def roll_more(self) -> None:
        self._more_casual(self.casual)

    @cached_property
    def search(self) -> AimSearch:
        """For the steadiest hand that the goal names. The others share its sample."""
        board, shots = require_rolling(self._board), 4 * ROUGH_SHOTS
        hand = min(WOBBLES[name] for name in WOBBLES if name in self._goal.judges)
        with open_batch(board, quickest_engine(board), shots, self._request.workers) as batch:
            search = short_search(board, batch, hand, self._request.seed, shots)
        self.steps += search.sample.steps
        return search

    def learn_from(self, search: AimSearch) -> None:
        """A full search's sample is far better than a short one's."""
        self.search, self._smoothed = search, {}

    @cached_property
    def builds(self) -> RolledBuilds:
        board, request = require_rolling(self._board), self._request
        builds = careful_builds(board, request.seed)
        rolled = roll_builds(builds, Shooting(board), request.workers, SILENT, 4 * ROUGH_SHOTS, steps=0)
        self.steps += sum(each.steps for each in rolled.counts)
        return rolled

    def smoothed(self, player: str) -> SmoothedSample:
        if player not in self._smoothed:
            self._smoothed[player] = self.search.smoothed(WOBBLES[player])
        return self._smoothed[player]

    def best_plan(self, board: Board, judge: str) -> Plan | None:
        smoothed = self.smoothed(PATIENT_PLAYERS.get(judge, judge))
        states, by_slot = planning_states(board)
        key = smoothed, tuple(by_slot.argmax(axis=0).tolist()), len(by_slot)
        values = ActionValues(_chances(*key))
        aims = np.flatnonzero(uses_turn(states) @ values.chances >= LEAST_USE)
        if judge not in PATIENT_PLAYERS:
            return best_plan(states, values, aims) if len(aims) else None
        if len(aims) == values.chances.shape[1]:  # waiting opens up no other aim
            return None
        # Rare hits are known only roughly, so their luckiest estimate must not be taken for the truth.
        values = with_patience(BoundedValues(values.chances, _uncertainty(*key), -2), states)
        return best_plan(states, values, np.arange(values.chances.shape[1]))

    def chances(self, board: Board, judge: str) -> TurnChances | None:
        """A player's best aims are found anew for these prizes."""
        if judge in (AREA, "casual"):
            return by_outcome(board, self.by_area if judge == AREA else self.casual.by_slot)
        if (plan := self.best_plan(board, judge)) is None:
            return None
        aims, policy = plan.policy()
        by_aim = {aim: by_outcome(board, self.smoothed(judge).slot_chances(aim).clip(0)) for aim in aims}
        if only_adds(board.rules, board.outcomes):
            return [by_aim[aim] for aim in plan.likeliest_aims()]
        return Play(list(by_aim.values()), policy)

    def payout(self, board: Board, judge: str) -> float | None:
        if judge in (AREA, "casual"):
            return expected_payout(board.rules, board.outcomes, self.chances(board, judge) or {})
        plan = self.best_plan(board, judge)
        return plan.payout if plan else None


@dataclass(frozen=True)
class Estimator:
    """Scores any board against a goal. A copy with another goal shares its shots and corrections."""

    goal: Goal
    request: Request
    # For each figure, what fresh shots found over what was estimated.
    corrections: dict[str, float] = field(default_factory=dict)
    _layouts: dict[object, LayoutShots] = field(default_factory=dict)

    def shots(self, board: Board) -> LayoutShots:
        if (key := geometry_of(board)) not in self._layouts:
            self._layouts[key] = LayoutShots(board, self.goal, self.request)
        return self._layouts[key]

    def forget(self, board: Board) -> None:
        """A search tries more layouts than memory could hold."""
        self._layouts.pop(geometry_of(board), None)

    def figures(self, board: Board, *, edge_only: bool = False, is_trial: bool = False) -> dict[str, float]:
        """A figure that a board does not have is left out. A trial's prizes are not yet rounded."""
        goal, shots = self.goal, self.shots(board)
        judges = {EDGE: goal.whose} | ({} if edge_only else {judge: judge for judge in goal.floors})
        payouts = {name: shots.payout(board, judge) for name, judge in judges.items()}
        stake = float(board.rules.stake)
        figures = {name: paid / stake for name, paid in payouts.items() if paid is not None}
        if goal.least_chances and not edge_only:
            board = _with_few_totals(board) if is_trial else board
            with suppress(InputError):  # too many totals
                chances = shots.chances(board, goal.whose)
                if statistics := chances and game_statistics(board.rules, board.outcomes, chances):
                    figures |= {name: getattr(statistics, name) for name in goal.least_chances}
        return {name: figure * self.corrections.get(name, 1) for name, figure in figures.items()}

    def score(self, board: Board, *, is_trial: bool = False) -> Score:
        return self.goal.score(self.figures(board, is_trial=is_trial))

    def error(self, board: Board) -> float:
        return self.goal.score(self.figures(board, edge_only=True)).error

    def is_sharp(self, board: Board) -> bool:
        """Whether enough casual shots are behind its edge to send it for confirming."""
        return self.shots(board).margin(board) <= 0.7 * self.goal.tolerance

    def correct(self, board: Board, confirmed: dict[str, float]) -> None:
        for name, estimate in self.figures(board).items():
            if estimate and confirmed.get(name, 0) / estimate > 0:
                self.corrections[name] = self.corrections.get(name, 1) * confirmed[name] / estimate


def _with_few_totals(board: Board) -> Board:
    """With a multiplier, unrounded prizes give nearly every game its own total. Rounder ones share them."""
    rules, tried = board.rules, board
    if rules.paytable or only_adds(rules, board.outcomes):
        return board
    for share in ("0.01", "0.05", "0.2"):  # of the stake's power of ten
        with suppress(InputError):
            moves = moves_of(tried.outcomes)
            reach_of(rules, moves, retries_followed(rules, moves, USUAL_RUN), _MOST_TRIAL_TOTALS)
            break
        step = Decimal(share).scaleb(rules.stake.adjusted())
        # No prize becomes 0, which would change the chance to win something.
        outcomes = tuple(
            replaced(each, ("prize",), (max(1, round(abs(each.prize) / step)) * step).copy_sign(each.prize))
            if each.prize
            else each
            for each in board.outcomes
        )
        tried = replaced(board, ("outcomes",), outcomes)
    return tried


# These stay the same while only the sizes of the prizes change.
@lru_cache(maxsize=len(WOBBLES))
def _chances(smoothed: SmoothedSample, slot_moves: tuple[int, ...], moves: int) -> Floats:
    return smoothed.means(np.eye(moves)[:, slot_moves])


@lru_cache(maxsize=len(WOBBLES))
def _uncertainty(smoothed: SmoothedSample, slot_moves: tuple[int, ...], moves: int) -> Uncertainty:
    return smoothed.uncertainty(np.eye(moves)[:, slot_moves])
