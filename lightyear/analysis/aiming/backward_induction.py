"""Backward induction: the best aim in each state of a game, found from the last turn back.

A state is a turn, the retries in it so far and the total. payout/states.py groups states into stages, and
outcomes that act alike into moves. In a game that only adds up prizes, each turn has just one state.
"""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from lightyear.arrays import Floats
from lightyear.board.model import Board
from lightyear.board.totals import USUAL_RUN, Move, move_of, moves_of, only_adds, retries_followed
from lightyear.payout.policy import Indexes, Policy, steps_of
from lightyear.payout.rules import outcomes_by_slot, uses_of
from lightyear.payout.states import Flow, States, states_for_planning

LEAST_USE = 0.05
"""An aim is allowed only if this share of its shots use up the turn. Without a limit, free retries would
reward an aim that hits a prize once in thousands of shots, which nobody would have the patience to play."""

GIVING_UP = Move(gain=Decimal(0), multiply=Decimal(1), then="next_turn")
"""Uses the turn and wins nothing."""

# Every aim is tried in every state, up to this many pairs. Past that, only a random sample of the states
# tries every aim, and the others choose among the candidates that the sample chose most recently.
_MOST_PAIRS, _MOST_CANDIDATES = 5_000_000, 48
# A retry costs this share of the stake, so that a tie goes to the aim that needs the fewest.
_RETRY_COST = 1e-9


@lru_cache(maxsize=2)  # each player asks for the same ones
def planning_states(board: Board) -> tuple[States, Floats]:
    """The game's states, and a matrix that marks for each move (row) the slots (columns) that make it."""
    rules, outcomes = board.rules, outcomes_by_slot(board)
    moves = tuple(dict.fromkeys((*moves_of(outcomes), GIVING_UP)))
    retries = 0 if only_adds(rules, board.outcomes) else retries_followed(rules, moves, USUAL_RUN)
    by_slot = np.eye(len(moves))[:, [moves.index(move_of(outcome)) for outcome in outcomes]]
    return states_for_planning(rules, moves, retries), by_slot


def uses_turn(states: States) -> Floats:
    """1 for each move that counts as using the turn. With a retry limit every turn ends, so all do."""
    return uses_of(states.moves, states.rules.retry_limit is not None)


@dataclass(frozen=True)
class ActionValues:
    """The payout to expect from taking an aim in a state, and playing at one's best from then on."""

    # A row for each move and a column for each aim.
    chances: Floats
    _leaving: dict[bytes, Floats] = field(default_factory=dict, init=False)

    def among(self, aims: Indexes) -> Self:
        return replace(self, chances=self.chances.take(aims, axis=1))

    def at(self, prospects: Floats, leaves: Floats) -> Floats:
        """A row for each state and a column for each aim.

        `prospects` is the payout to expect after each move from each state. `leaves` is 1 for each move that
        leaves the state, and 0 for a free retry, which is simply shot again.
        """
        return divided_product(prospects.T, self.chances, self.leaving(leaves))

    def leaving(self, leaves: Floats) -> Floats:
        """Each aim's chance of leaving the state, kept above 0 so that it can be divided by."""
        if (key := leaves.tobytes()) not in self._leaving:
            self._leaving[key] = (leaves @ self.chances).clip(1e-9)
        return self._leaving[key]


def divided_product(by_state: Floats, by_aim: Floats, divisors: Floats) -> Floats:
    """A matrix product with each column divided, in whichever order takes fewer divisions."""
    return by_state @ by_aim / divisors if len(by_state) < len(by_aim) else by_state @ (by_aim / divisors)


@dataclass(frozen=True)
class Plan:
    """The aim chosen in each state of each stage, and the payout to expect from there."""

    states: States
    chances: Floats
    chosen: list[Indexes]
    values: list[Floats]

    @property
    def payout(self) -> float:
        return float(self.values[0][self.states.start])

    @cached_property
    def flow(self) -> Flow:
        return self.states.forward(lambda index: self.chances[:, self.chosen[index]])

    @cached_property
    def shots_by_aim(self) -> dict[int, float]:
        """The expected shots in a game with each aim that a game can come to, the most used first."""
        aims, indexes = np.unique(np.concatenate(self.chosen), return_inverse=True)
        # On a grid of totals, a total beyond the grid's end is extrapolated, which gives negative weights.
        shots = np.bincount(indexes, np.abs(np.concatenate(self.flow.shots)))
        order = np.argsort(-shots, kind="stable")[: max(1, np.count_nonzero(shots))]
        return dict(zip(aims[order].tolist(), shots[order].tolist(), strict=True))

    def likeliest_aims(self) -> list[int]:
        """Each turn's aim in its likeliest state."""
        firsts = range(0, len(self.chosen), self.states.retries + 1)
        return [int(self.chosen[index][self.flow.reached[index].argmax()]) for index in firsts]

    def policy(self) -> tuple[list[int], Policy]:
        """The plan's aims, the most used first, and the policy that chooses among them."""
        states, aims = self.states, np.unique(np.concatenate(self.chosen))
        ranked = list(dict.fromkeys([*self.shots_by_aim, *aims.tolist()]))
        # Without a limit, retries so far change nothing that the total does not show.
        retries = 1 if states.rules.retry_limit is None else states.retries + 1
        steps = tuple(
            tuple(
                steps_of(states.totals[: len(chosen)], chosen)
                for chosen in self.chosen[first : first + retries]
            )
            for first in range(0, len(self.chosen), states.retries + 1)
        )
        return ranked, Policy(steps).renumbered({aim: rank for rank, aim in enumerate(ranked)})


def planning_effort(states: States, aims: int) -> int:
    """About how many numbers `best_plan` handles."""
    return min(states.size * aims, _MOST_PAIRS + states.size * _MOST_CANDIDATES) + 5000 * len(states.stages)


def best_plan(states: States, action_values: ActionValues, aims: Indexes) -> Plan:
    """In each state, the one of `aims` with the highest action value."""
    is_all = len(aims) == action_values.chances.shape[1] and (aims[1:] > aims[:-1]).all()
    offered = action_values if is_all else action_values.among(aims)
    retry_costs = _RETRY_COST * float(states.rules.stake) * ((1 - uses_of(states.moves)) @ offered.chances)
    share_tried = 1.0 if len(aims) <= _MOST_CANDIDATES else _MOST_PAIRS / (states.size * len(aims))
    chosen: list[Indexes] = []
    candidates: dict[int, None] = {}
    # If not every state can try every aim, each earns a share of a full search.
    full_searches_left, random = 1.0, np.random.default_rng(0)

    def best(values: Floats, costs: Floats) -> tuple[Indexes, Floats]:
        picks = (values - costs).argmax(axis=1)
        return picks, values[np.arange(len(values)), picks]

    def shortlist(index: int, prospects: Floats) -> Indexes:
        nonlocal full_searches_left
        stage = states.stages[index]
        full_searches_left += share_tried * stage.size
        # Where every move pays the same, the aim does not matter and trying teaches nothing.
        undecided = np.flatnonzero(np.ptp(prospects[stage.leaves > 0], axis=0))
        count = max(int(full_searches_left), 1 if index == 0 else 0)  # the game's first state always tries
        tried = random.permutation(undecided if len(undecided) else [0])[:count]
        full_searches_left -= len(tried)
        if len(tried):
            for aim in best(offered.at(prospects[:, tried], stage.leaves), retry_costs)[0].tolist():
                candidates[aim] = candidates.pop(aim, None)  # moves it to the end, as the most recent
        return np.array(list(candidates)[-max(_MOST_CANDIDATES, len(tried)) :])

    def stage_values(index: int, prospects: Floats) -> Floats:
        stage, choices, of_choices, costs = states.stages[index], aims, offered, retry_costs
        if share_tried < 1:
            listed = shortlist(index, prospects)
            choices, of_choices, costs = aims[listed], offered.among(listed), retry_costs[listed]
        width = 1 + 1_000_000 // len(choices)  # states at a time, to save memory
        parts = (prospects[:, first : first + width] for first in range(0, stage.size, width))
        picks, values = zip(*(best(of_choices.at(part, stage.leaves), costs) for part in parts), strict=True)
        chosen.append(choices[np.concatenate(picks)])
        return np.concatenate(values)

    values = states.backward(stage_values)
    return Plan(states, action_values.chances, chosen[::-1], values)
