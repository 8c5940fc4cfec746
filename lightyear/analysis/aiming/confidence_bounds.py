"""One player's best plan from the shots so far, and an upper confidence bound on what any plan could pay.

The plan is made from lower confidence bounds on the action values, or it would take the luckiest aim for the
best. The upper bound is the payout of a second plan, made from each action value at its most optimistic.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from lightyear.analysis.aiming.backward_induction import (
    GIVING_UP,
    LEAST_USE,
    ActionValues,
    Plan,
    best_plan,
    divided_product,
    planning_effort,
    planning_states,
    uses_turn,
)
from lightyear.analysis.aiming.smoothing import SmoothedSample, Uncertainty
from lightyear.analysis.shots.strategy import Strategy
from lightyear.arrays import Floats
from lightyear.board.model import Board
from lightyear.payout.policy import Indexes, Policy
from lightyear.payout.states import States

TOLERANCE = 0.03
"""A search has settled when no aim can pay more than the plan by this share of the stake, or of the plan's
payout if that is larger."""

# These three are in standard errors.
_BOUND = 3.0  # a confidence bound, which the truth passes about once in 700 times
_CAUTION = 1.0  # taken off each action value before choosing
_CLEAR_OF_LIMIT = 2.0  # by which an aim must clear `LEAST_USE`, since the best aim often lies at that limit

PATIENT_USE = 1 / 500
"""Aims that are not allowed are still watched, for a patient player who would take 500 shots over a turn."""

_WORTH_WAITING = 0.01  # the least share of the stake that a patient plan must gain to count as another

_AS_GOOD = 0.004  # the share of the payout that a strategy may give up to have fewer aims
_FEW_AIMS, _MOST_AIMS = 10, 48
_STATES_WEIGHED = 300  # in choosing an aim to add to a strategy
# New shots serve at most this many states, down to this share of the one with the widest gap to its bound.
_STATES_PURSUED, _WORTH_PURSUING = 16, 0.05


class UpperBound(NamedTuple):
    """The most that a game could pay, and masks of the aims that need more shots to bring that down."""

    payout: float
    # Those whose own shots suggest that they may be better than the plan.
    contenders: np.ndarray
    # Those that could be better only through a rich slot that none of their shots has hit.
    unexplored: np.ndarray


@dataclass(frozen=True)
class BoundedValues(ActionValues):
    """Action values moved up or down by so many standard errors."""

    # Of each move's chance.
    uncertainty: Uncertainty
    errors: float
    # Whether to allow as well for a rich slot that no shot has hit.
    is_upper_bound: bool = False

    def among(self, aims: Indexes) -> Self:
        uncertainty = Uncertainty(*(table.take(aims, axis=1) for table in self.uncertainty))
        return replace(super().among(aims), uncertainty=uncertainty)

    def at(self, prospects: Floats, leaves: Floats) -> Floats:
        values, leaving = super().at(prospects, leaves), self.leaving(leaves)
        # By the delta method, an error in a move's chance counts by what that move pays over the best value.
        gains = prospects.T - np.outer(values.max(axis=1), leaves)
        chance_variances, mean_squares, unseen = self.uncertainty
        # The moves' chances are negatively correlated, so adding their variances is safe among the moves that
        # gain, and among those that lose. At worst, the standard errors of those two groups add up.
        error = np.sqrt(divided_product(np.square(gains.clip(0)), chance_variances, leaving**2))
        error += np.sqrt(divided_product(np.square(gains.clip(max=0)), chance_variances, leaving**2))
        # The mean square is a bound too, and a closer one where like shots end in different slots.
        variance = divided_product(np.square(gains), mean_squares, leaving**2)
        np.minimum(variance, np.square(error, out=error), out=variance)
        if self.is_upper_bound:
            values += _upper_margin(variance, divided_product(gains.clip(0), unseen, leaving))
        else:
            values += self.errors * np.sqrt(variance, out=variance)
        # No chances can bring more than the best move does, unless retries pay on top of it.
        if not prospects[leaves == 0].any():
            np.minimum(values, prospects[leaves > 0].max(axis=0)[:, None], out=values)
        return values


def with_patience(values: BoundedValues, states: States) -> BoundedValues:
    """For a player who gives a turn up often enough to bring every aim's use up to `PATIENT_USE`."""
    chances = values.chances.copy()
    chances[states.moves.index(GIVING_UP)] += (PATIENT_USE - uses_turn(states) @ chances).clip(0)
    return replace(values, chances=chances)


def _upper_margin(variance: Floats, unseen: Floats) -> Floats:
    """How far above its estimate a true mean may lie, as in Wilson's score interval.

    A standard error knows nothing of a rich slot that no shot has hit. If such a slot raised the mean by d,
    it would raise the variance by d × `unseen`. This is the d that equals `_BOUND` of those larger errors.
    """
    half = _BOUND**2 / 2 * unseen
    margin: Floats = half + np.sqrt(half * half + _BOUND**2 * variance)
    return margin


class BoundedPlan:
    """`payout` is the plan's. If no aim uses the turn often enough, `has_plan` is false and `payout` is 0."""

    def __init__(self, board: Board, smoothed: SmoothedSample) -> None:
        self.smoothed, self._stake = smoothed, float(board.rules.stake)
        self._states, by_slot = planning_states(board)
        chances, using = smoothed.means(by_slot), uses_turn(self._states)
        self._cautious = BoundedValues(chances, smoothed.uncertainty(by_slot), -_CAUTION)
        self._turn_use_chance = using @ chances
        (use_variance,), _, (use_unseen,) = smoothed.uncertainty((using @ by_slot)[None])
        self._may_be_allowed = self._turn_use_chance + _upper_margin(use_variance, use_unseen) >= LEAST_USE
        self._is_allowed = self._turn_use_chance >= LEAST_USE
        is_surely_allowed = self._turn_use_chance - _CLEAR_OF_LIMIT * np.sqrt(use_variance) >= LEAST_USE
        aims = np.flatnonzero(is_surely_allowed if is_surely_allowed.any() else self._is_allowed)
        self._plan = best_plan(self._states, self._cautious, aims) if len(aims) else None
        self.has_plan, self.payout = self._plan is not None, self._plan.payout if self._plan else 0.0
        self.tolerance = TOLERANCE * max(self._stake, abs(self.payout))
        self.effort = planning_effort(self._states, len(self._turn_use_chance))
        self._optimistic_plans: dict[bool, Plan] = {}

    @cached_property
    def strategy(self) -> Strategy:
        if not self._plan:
            return Strategy(self.smoothed.wobble, (), (), (), Policy(()))
        return self._with_few_aims(self._plan, self._cautious)

    @cached_property
    def allowed_bound(self) -> UpperBound:
        """Over the allowed aims. It says whether the plan is within the tolerance of the best."""
        return self._upper_bound(self.payout + self.tolerance if self.has_plan else -np.inf, patient=False)

    def overall_bound(self, to_rule_out: float) -> UpperBound:
        """Over all aims, allowed or not. It says whether any could pay more than `to_rule_out`."""
        # If the plan itself pays nearly that much, more shots would never separate the two.
        limit = max(to_rule_out, self.payout + self.tolerance / 2)
        return self._upper_bound(limit, patient=not self._is_allowed.all())

    @cached_property
    def patient_plan(self) -> Plan | None:
        """One with an aim that is not allowed, if even its lower bound beats the plan."""
        if self._is_allowed.all():
            return None
        plan = best_plan(self._states, self._patient_lower_bounds, np.arange(len(self._turn_use_chance)))
        is_better = plan.payout > self.payout + _WORTH_WAITING * self._stake
        return plan if is_better and not self._is_allowed[list(plan.shots_by_aim)].all() else None

    def patient_strategy(self) -> Strategy | None:
        plan = self.patient_plan
        return self._with_few_aims(plan, self._patient_lower_bounds) if plan else None

    def most_payout(self) -> float:
        """The upper bound. Where only the limit on patience holds a player back, it allows for any wait."""
        bound, uses = self.overall_bound(np.inf).payout, self._turn_use_chance
        if not self.patient_plan or uses[list(self.patient_plan.shots_by_aim)].min() > 2 * PATIENT_USE:
            return bound
        endless = best_plan(self._states, ActionValues(self._cautious.chances), np.flatnonzero(uses > 1e-8))
        return max(bound, endless.payout)

    def by_first_aim(self) -> Floats:
        """What a game pays if it opens with each aim, or minus infinity for an aim that is not allowed."""
        states, values = self._states, ActionValues(self._cautious.chances)
        plan = best_plan(states, values, np.flatnonzero(self._is_allowed))
        prospects = states.prospects(0, plan.values)[:, [states.start]]
        return np.where(self._is_allowed, values.at(prospects, states.stages[0].leaves)[0], -np.inf)

    @cached_property
    def _patient_lower_bounds(self) -> BoundedValues:
        return replace(with_patience(self._cautious, self._states), errors=-_BOUND)

    def _with_few_aims(self, full: Plan, values: ActionValues) -> Strategy:
        """Every aim of a strategy needs its own fresh shots, so this keeps only those that matter.

        Aims are added greedily until the payout is within `_AS_GOOD` of the full plan's. If `_FEW_AIMS` are
        not enough, the full plan's `_MOST_AIMS` most used ones are all kept.
        """
        enough = full.payout - _AS_GOOD * abs(full.payout)
        used = np.array(list(full.shots_by_aim)[:_MOST_AIMS])
        kept = [used[0]]
        while (plan := best_plan(self._states, values, np.array(kept))).payout < enough:
            gains = np.zeros(len(used))
            for reached, prospects, leaves in _weightiest_states(plan, _STATES_WEIGHED):
                of_used = values.among(used).at(prospects, leaves)
                of_kept = of_used[:, np.isin(used, kept)].max(axis=1, keepdims=True)
                gains += reached @ (of_used - of_kept).clip(0)
            if len(kept) == _FEW_AIMS or not gains.any():
                plan = best_plan(self._states, values, used)
                break
            kept.append(used[gains.argmax()])
        (aims, policy), aim = plan.policy(), self.smoothed.aims.aim
        shots = tuple(plan.shots_by_aim.get(index, 0.0) for index in aims)
        likeliest = tuple(map(aim, plan.likeliest_aims()))
        return Strategy(self.smoothed.wobble, likeliest, tuple(map(aim, aims)), shots, policy, plan.payout)

    def _upper_bound(self, limit: float, *, patient: bool) -> UpperBound:
        """No aim needs more shots once the bound is at or below `limit`."""
        is_considered = self._may_be_allowed | patient
        aims, nothing = np.flatnonzero(is_considered), np.zeros_like(is_considered)
        if not len(aims):
            return UpperBound(-np.inf, nothing, nothing)
        upper_bounds = replace(self._patient_lower_bounds if patient else self._cautious, is_upper_bound=True)
        if patient not in self._optimistic_plans:
            self._optimistic_plans[patient] = best_plan(self._states, upper_bounds, aims)
        optimistic = self._optimistic_plans[patient]
        if optimistic.payout <= limit or not self.has_plan:
            return UpperBound(optimistic.payout, is_considered & (optimistic.payout > limit), nothing)
        contenders, uncertain = nothing.copy(), nothing.copy()
        # Half of the gap at a time, and at the end only a little more than the limit asks for.
        share = min(0.5, 1.5 * (optimistic.payout - limit) / (optimistic.payout - self.payout))
        contenders[aims], uncertain[aims] = _uncertain_aims(optimistic, upper_bounds.among(aims), share)
        return UpperBound(optimistic.payout, contenders, uncertain & ~contenders)


def _uncertain_aims(optimistic: Plan, upper_bounds: BoundedValues, share: float) -> tuple[np.ndarray, ...]:
    """The aims that need more shots to take `share` off the gap from the best estimate to the upper bound.

    The first mask has those that reach that top part of the gap by their standard errors alone, and the
    second all whose upper bounds reach it. Only the states that add most to the gap are looked at.
    """
    found = []
    for reached, prospects, leaves in _weightiest_states(optimistic, _STATES_PURSUED):
        estimates = ActionValues(upper_bounds.chances).at(prospects, leaves)
        by_errors = replace(upper_bounds, errors=_BOUND, is_upper_bound=False).at(prospects, leaves)
        upper = upper_bounds.at(prospects, leaves)
        goal = share * estimates.max(axis=1, keepdims=True) + (1 - share) * upper.max(axis=1, keepdims=True)
        found.append((reached * (upper - goal).max(axis=1), by_errors > goal, upper > goal))
    gaps, contenders, uncertain = map(np.concatenate, zip(*found, strict=True))
    pursued = gaps >= _WORTH_PURSUING * gaps.max()
    return contenders[pursued].any(axis=0), uncertain[pursued].any(axis=0)


def _weightiest_states(plan: Plan, count: int) -> Iterator[tuple[Floats, Floats, Floats]]:
    """The `count` states where the aim matters most: those often reached, whose moves pay very differently.

    Each group that shares its `leaves` comes as the chances of reaching them, their prospects and `leaves`.
    """
    states, weighed = plan.states, []
    for index, (stage, reached) in enumerate(zip(states.stages, plan.flow.reached, strict=True)):
        prospects, leaves = states.prospects(index, plan.values), tuple(stage.leaves)
        weights = np.abs(reached) * np.ptp(prospects - np.outer(leaves, plan.values[index]), axis=0)
        for state in np.argsort(-weights)[:count]:
            weighed.append((weights[state], leaves, abs(reached[state]), prospects[:, state].copy()))
    weighed = sorted(weighed, key=lambda each: -each[0])[:count]
    for leaves in dict.fromkeys(each[1] for each in weighed):
        chances, rows = zip(*(each[2:] for each in weighed if each[1] == leaves), strict=True)
        yield np.array(chances), np.array(rows).T, np.array(leaves)
