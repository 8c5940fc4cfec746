"""A game's expected payout as a function of its counts, so that other counts can be tried in their place."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from lightyear.arrays import Floats
from lightyear.board.model import Outcome, Rules
from lightyear.board.totals import move_of, moves_of
from lightyear.payout.rules import SEQUELS, payouts_from_each_turn, shots_in_each_turn, uses_of
from lightyear.payout.turns import Chances, check_chances


class GameTable:
    """`table` holds the chances or counts, with a row for each sample and a column for each move."""

    def __init__(
        self, rules: Rules, outcomes: Sequence[Outcome], samples: Sequence[Chances], possible: Collection[str]
    ) -> None:
        """The outcomes named in `possible` get a column even if no sample has them."""
        # The very same object, given twice, is one sample. `rows` says where each that was given went.
        distinct = {id(sample): sample for sample in samples}
        row_of = {key: row for row, key in enumerate(distinct)}
        self.rows = [row_of[id(sample)] for sample in samples]
        self.rules, self.samples = rules, list(distinct.values())
        names = {*possible, *(name for sample in self.samples for name in sample if sample[name] > 0)}
        outcomes_kept = [outcome for outcome in outcomes if outcome.name in names]
        self.moves = moves_of(outcomes_kept)
        column_of = {move: column for column, move in enumerate(self.moves)}
        self.columns = {outcome.name: column_of[move_of(outcome)] for outcome in outcomes_kept}
        self.table = np.zeros((len(self.samples), len(self.moves)))
        for row, sample in enumerate(self.samples):
            check_chances(outcomes, sample)
            for name, count in sample.items():
                if count > 0:
                    self.table[row, self.columns[name]] += count
        self.uses = uses_of(self.moves, rules.retry_limit is not None)
        self.gains = np.array([move.gain for move in self.moves], float)


class AddingGame(GameTable):
    """A game that only adds up prizes, in closed form. It is given a sample for each turn."""

    def payout(self, table: Floats) -> Floats:
        """The expected payout with this table, or with each of those along a third axis."""
        return np.asarray(payouts_from_each_turn(self._effects_by_turn(table))[0])

    def gradient(self, table: Floats) -> Floats:
        """How fast the expected payout grows with each count."""
        effects = self._effects_by_turn(table)
        means, by_effect = payouts_from_each_turn(effects), np.zeros((len(table), 3))
        for turn, (row, shots) in enumerate(zip(self.rows, shots_in_each_turn(effects), strict=True)):
            by_effect[row] += np.array([1, -means[turn], means[turn + 1]]) * shots
        return by_effect @ self._effects

    @cached_property
    def _effects(self) -> Floats:
        """A column for each move: its gain, 1 if it uses the turn, and 1 if the game then goes on."""
        return np.array([(move.gain, *SEQUELS[move.then][:2]) for move in self.moves], float).T

    def _effects_by_turn(self, table: Floats) -> list[Floats]:
        by_sample = np.einsum("ko,so...->sk...", self._effects, table)
        return [by_sample[row] for row in self.rows]
