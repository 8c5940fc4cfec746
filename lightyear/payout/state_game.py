"""The figures of a game with a multiplier, a paytable or a retry limit, from its Markov chain."""

import math
from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from functools import cached_property

import numpy as np

from lightyear.arrays import Floats
from lightyear.board.model import Outcome, PayLine, Rules
from lightyear.board.totals import EXACT, USUAL_RUN, reach_of, retries_followed
from lightyear.payout.distribution import RETRY_TAIL, Distribution
from lightyear.payout.game_table import GameTable
from lightyear.payout.policy import Indexes, Play, Policy
from lightyear.payout.rules import rising_lines
from lightyear.payout.states import Flow, States, every_state, states_for_means
from lightyear.payout.turns import TurnChances, for_each_turn


class StateGame(GameTable):
    """A game whose policy says which sample gives the chances in each state."""

    def __init__(
        self, rules: Rules, outcomes: Sequence[Outcome], chances: TurnChances, possible: Collection[str] = ()
    ) -> None:
        if not isinstance(chances, Play):
            chances = Play(for_each_turn(rules, chances), Policy.by_turn(range(rules.turns)))
        super().__init__(rules, outcomes, chances.samples, possible)
        self._policy = chances.policy.renumbered(self.rows)
        self._retries = retries_followed(rules, self.moves, self._longest_run())

    def _longest_run(self) -> int:
        """How many paying retries in a row to follow. It is rounded up, so that cached totals are reused."""
        paying, used = self.table @ [move.is_paying_retry for move in self.moves], self.table @ self.uses
        odds = max((paying / (paying + used).clip(1e-300))[used > 0], default=0)
        run = math.log(RETRY_TAIL) / math.log(min(odds, 1 - 1e-9)) if odds else 0
        return max(USUAL_RUN, 1 << math.ceil(run).bit_length())

    @cached_property
    def for_means(self) -> States:
        return states_for_means(
            self.rules, self.moves, self._retries, follows_total=self._policy.follows_total
        )

    @cached_property
    def states(self) -> States:
        return every_state(self.rules, self.moves, self._retries)

    @cached_property
    def flow(self) -> Flow:
        return self._forward(self.states, self.table)

    @property
    def can_end(self) -> bool:
        if (self.table @ self.uses).all():
            return True
        return bool(self.moves) and self._forward(self.for_means, self.table).can_end

    def _samples_in(self, states: States, index: int) -> Indexes:
        stage = states.stages[index]
        return self._policy.choose(stage.turn, stage.retries, states.totals[: stage.size])

    def _forward(self, states: States, table: Floats) -> Flow:
        return states.forward(lambda index: table[self._samples_in(states, index)].T)

    def _backward(self, table: Floats) -> list[Floats]:
        states = self.for_means

        def value_of(index: int, prospects: Floats) -> Floats:
            chances = table[self._samples_in(states, index)].swapaxes(0, 1)
            leaving = np.tensordot(states.stages[index].leaves, chances, 1)
            expected: Floats = np.einsum("k...,k...->...", chances, prospects)
            return expected / np.where(leaving, leaving, np.inf)

        return states.backward(value_of, table.shape[2] if table.ndim == 3 else None)

    def payout(self, table: Floats) -> Floats:
        """The expected payout with this table, or with each of those along a third axis."""
        return np.asarray(self._backward(table)[0][0])

    def gradient(self, table: Floats) -> Floats:
        """How fast the expected payout grows with each count."""
        states, values = self.for_means, self._backward(table)

        def advantages(index: int) -> Floats:
            return states.prospects(index, values) - np.outer(states.stages[index].leaves, values[index])

        return self._sum_over_shots(states, table, self._forward(states, table), advantages)

    def added_by_outcome(self) -> dict[str, float]:
        """What each outcome adds to the expected payout, by changing what the game would pay so far."""
        states = self.states

        def changes(index: int) -> Floats:
            size = states.stages[index].size
            return states.payouts[states.after[:, :size]] - states.payouts[:size]

        added = self._sum_over_shots(states, self.table, self.flow, changes)
        return {
            name: float(added[:, column] @ [sample.get(name, 0) for sample in self.samples])
            for name, column in self.columns.items()
        }

    def _sum_over_shots(
        self, states: States, table: Floats, flow: Flow, amounts_in: Callable[[int], Floats]
    ) -> Floats:
        """What one count in each cell of the table adds to a game, if each move in a state has an amount."""
        sums = np.zeros_like(table)
        for index, shots in enumerate(flow.shots):
            samples = np.broadcast_to(self._samples_in(states, index), len(shots))
            for move, amounts in enumerate(amounts_in(index)):
                sums[:, move] += np.bincount(samples, shots * amounts, len(table))
        return np.asarray(sums / table.sum(axis=1, keepdims=True).clip(1e-300))

    def shots_by_sample(self, index: int) -> Floats:
        """How many shots an average game takes from each sample during one stage."""
        shots = self.flow.shots[index]
        samples = np.broadcast_to(self._samples_in(self.states, index), len(shots))
        return np.bincount(samples, shots, len(self.table)).astype(float)

    def chance_above(self, amount: Decimal) -> float:
        return min(1.0, float(self.flow.ended[self.states.payouts > float(amount)].sum()))

    def variance(self, mean: float) -> float:
        return float(self.flow.ended @ np.square(self.states.payouts - mean))

    def line_chances(self) -> dict[PayLine | None, float]:
        """The chance of reaching no line of the paytable, and then of winning each, lowest first."""
        lines = [None, *rising_lines(self.rules)]
        chances = np.bincount(self.states.lines_reached, self.flow.ended, len(lines))
        return dict(zip(lines, chances.tolist(), strict=True))

    def distribution(self) -> Distribution:
        if self.rules.paytable:
            lines = self.line_chances().items()
            return Distribution.of((line.prize if line else Decimal(0), chance) for line, chance in lines)
        ended, reach = self.flow.ended, reach_of(self.rules, self.moves, self._retries)
        totals = (Decimal(units).scaleb(-reach.places, EXACT) for units in reach.units[ended != 0].tolist())
        return Distribution.of(zip(totals, ended[ended != 0].tolist(), strict=True))
