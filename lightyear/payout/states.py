"""A game as an absorbing Markov chain, for rules under which a shot's worth depends on what went before.

A state is a turn, the retries in it so far, and a total. States that differ only in their total make a stage.
`forward` carries chances from stage to stage, and `backward` finds expected payouts by backward induction.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lightyear.arrays import Floats
from lightyear.board.model import Rules
from lightyear.board.totals import Move, Reach, reach_of
from lightyear.files.errors import InputError
from lightyear.payout.rules import SEQUELS, rising_lines

# Where a move leads: back to the same state, to one more retry, to the next turn, or to the payout.
_STAYS, _RETRIES, _GOES_ON, _ENDS = range(4)
_NEGLIGIBLE = 1e-18
_MOST_SEARCHED = 300


class Stage(NamedTuple):
    turn: int
    retries: int
    # How many totals the stage has, and where each move leads from it.
    size: int
    leads: tuple[int, ...]

    @property
    def leaves(self) -> Floats:
        """For each move, 1 if it leaves the state, and 0 if it is a retry that loops back to it."""
        return np.not_equal(self.leads, _STAYS).astype(float)


class Flow(NamedTuple):
    """The chance of reaching each state and of ending with each total, and each state's expected shots."""

    reached: list[Floats]
    ended: Floats
    shots: list[Floats]
    can_end: bool


@dataclass(frozen=True)
class States:
    rules: Rules
    moves: tuple[Move, ...]
    retries: int
    totals: Floats
    # How many of the totals are possible in each turn, and then at the game's end.
    counts: list[int]
    # For each move and total, the index of the next total. Where the totals are only a grid, the next one
    # lies between two points, and `beyond` is its share of the way from this index to the following one.
    after: NDArray[np.intp]
    beyond: Floats | None = None
    # If the total never matters, each prize is counted as it is won, and every stage has a single state.
    pays_at_once: bool = False

    @property
    def lines_reached(self) -> NDArray[np.intp]:
        """How many lines of the paytable each total reaches."""
        return np.searchsorted([float(line.least) for line in rising_lines(self.rules)], self.totals, "right")

    @cached_property
    def payouts(self) -> Floats:
        """What a game pays if it ends with each total."""
        if not (lines := rising_lines(self.rules)):
            return self.totals
        return np.array([0, *(line.prize for line in lines)], float)[self.lines_reached]

    @cached_property
    def stages(self) -> list[Stage]:
        def lead(move: Move, is_last: bool) -> int:
            if SEQUELS[move.then].uses_turn:
                return _GOES_ON if SEQUELS[move.then].goes_on else _ENDS
            if self.rules.retry_limit is None:
                return _RETRIES if move.gain and not is_last else _STAYS
            return _GOES_ON if is_last else _RETRIES

        leads = [tuple(lead(move, is_last) for move in self.moves) for is_last in (False, True)]
        return [
            Stage(turn, retries, self.counts[turn], leads[retries == self.retries])
            for turn in range(self.rules.turns)
            for retries in range(self.retries + 1)
        ]

    @property
    def size(self) -> int:
        return sum(self.counts[:-1]) * (self.retries + 1)

    @cached_property
    def start(self) -> int:
        return int(np.flatnonzero(self.totals == 0)[0])

    def prospects(self, index: int, values: list[Any]) -> Floats:
        """For each move from each state of a stage, the payout to expect after it.

        `values` holds the expected payouts of the later stages, and last the end's. A move that loops back
        brings only its prize, so a state's value is Σ (chance × prospect) ÷ Σ (chance × leaves).
        """
        stage, end = self.stages[index], values[-1]
        found = np.zeros((len(self.moves), stage.size, *end.shape[1:]))
        for move, lead in enumerate(stage.leads):
            if lead != _STAYS:
                later, after = values[self._stage_after(index, lead)], self.after[move, : stage.size]
                found[move] = later.take(after, axis=0, mode="clip")
                if self.beyond is not None:
                    found[move] += (self.beyond[move] * (later[after + 1] - later[after]).T).T
            if self.pays_at_once or (lead == _STAYS and not self.rules.paytable):
                found[move] += float(self.moves[move].gain)
        return found

    def backward(self, value_of: Callable[[int, Floats], Floats], columns: int | None = None) -> list[Floats]:
        """Backward induction. `value_of` finds a stage's values from its index and its prospects."""
        end = self.payouts if columns is None else self.payouts[:, None].repeat(columns, axis=1)
        values: list[Any] = [*[None] * len(self.stages), end]
        for index in reversed(range(len(self.stages))):
            values[index] = value_of(index, self.prospects(index, values))
        return values

    def forward(self, chances_in: Callable[[int], Floats]) -> Flow:
        """`chances_in` gives a stage's chances or counts: a row for each move, a column for each state."""
        reached = [np.zeros(size) for size in (*(stage.size for stage in self.stages), self.counts[-1])]
        reached[0][self.start] = 1
        shots, can_end = [], True
        for index, stage in enumerate(self.stages):
            if np.abs(reached[index]).sum() < _NEGLIGIBLE:
                shots.append(np.zeros(stage.size))
                continue
            chances = chances_in(index)
            leaving = stage.leaves @ chances
            can_end &= not (reached[index] * (leaving == 0)).any()
            share = reached[index] / np.where(leaving > 0, leaving, np.inf)
            shots.append(share * chances.sum(axis=0))
            for move, lead in enumerate(stage.leads):
                if lead != _STAYS and chances[move].any():
                    self._carry(share * chances[move], move, reached[self._stage_after(index, lead)])
        return Flow(reached[:-1], reached[-1], shots, can_end)

    def _carry(self, chances: Floats, move: int, into: Floats) -> None:
        after = self.after[move, : len(chances)]
        if self.beyond is not None:
            into += np.bincount(after + 1, chances * self.beyond[move], len(into))
            chances = chances * (1 - self.beyond[move])
        into += np.bincount(after, chances, len(into))[: len(into)]

    def _stage_after(self, index: int, lead: int) -> int:
        if lead == _RETRIES:
            return index + 1
        return (self.stages[index].turn + 1) * (self.retries + 1) if lead == _GOES_ON else len(self.stages)


def every_state(rules: Rules, moves: tuple[Move, ...], retries: int) -> States:
    try:
        return _listed(rules, moves, retries, reach_of(rules, moves, retries))
    except InputError as error:
        raise InputError(f"With so many retries that pay, {error}. Give the rules a `retry_limit`.") from None


def states_for_means(rules: Rules, moves: tuple[Move, ...], retries: int, *, follows_total: bool) -> States:
    """The fewest states that give the exact mean. `follows_total` is set if the aim depends on the total."""
    is_multiplied = any(move.multiply != 1 for move in moves) and any(move.gain for move in moves)
    if rules.paytable or follows_total:
        return every_state(rules, moves, retries)
    if is_multiplied:  # the expected payout is linear in the total, so two totals are enough
        return _on_grid(rules, moves, retries, np.array([0, float(rules.stake)]))
    after = np.zeros((len(moves), 1), np.intp)
    return States(rules, moves, retries, np.zeros(1), [1] * (rules.turns + 1), after, pays_at_once=True)


def states_for_planning(rules: Rules, moves: tuple[Move, ...], retries: int) -> States:
    """States to choose aims in. Too many totals give way to a grid, with linear interpolation between."""
    if rules.paytable or all(move.multiply == 1 for move in moves):
        return states_for_means(rules, moves, retries, follows_total=False)
    try:
        return _listed(rules, moves, retries, reach_of(rules, moves, retries, _MOST_SEARCHED))
    except InputError:
        # The grid is even near 0 and geometric further out, up to the largest total that a game can reach.
        gains = np.array([move.gain for move in moves], float)
        growth = max(1.0, *(float(move.multiply) for move in moves)) ** rules.turns
        least = np.abs(gains[gains != 0]).min()
        widest = np.arcsinh(np.abs(gains).max() * (retries + 1) * rules.turns * growth / least)
        rising = least * np.sinh(np.linspace(0, min(widest, 600), _MOST_SEARCHED // 2))
        return _on_grid(rules, moves, retries, np.union1d(rising, -rising * (gains < 0).any()) + 0.0)


def _listed(rules: Rules, moves: tuple[Move, ...], retries: int, reach: Reach) -> States:
    totals = (reach.units / 10**reach.places if reach.places else reach.units).astype(float)
    return States(rules, moves, retries, totals, reach.counts, reach.after)


def _on_grid(rules: Rules, moves: tuple[Move, ...], retries: int, grid: Floats) -> States:
    moved = np.array([grid * float(move.multiply) + float(move.gain) for move in moves])
    after = (np.searchsorted(grid, moved) - 1).clip(0, len(grid) - 2)
    beyond = (moved - grid[after]) / np.diff(grid)[after]
    return States(rules, moves, retries, grid, [len(grid)] * (rules.turns + 1), after, beyond)
