"""A game's payout taken apart: its cash, and how many of each labelled prize it hands out.

A multiplier acts on each part as it does on the total, so the parts add up to the payout.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np

from lightyear.arrays import Floats
from lightyear.board.model import Outcome, PayLine, Rules
from lightyear.payout.distribution import Distribution
from lightyear.payout.game import payout_distribution
from lightyear.payout.policy import Play
from lightyear.payout.rules import ends_game
from lightyear.payout.state_game import StateGame
from lightyear.payout.turns import TurnChances, for_each_turn

Worth = Callable[[Outcome | PayLine], Decimal]

_NONE, _ONE = Decimal(0), Decimal(1)
_NEGLIGIBLE = 1e-15
_MOST_STATES = 50_000
# States count as equal if they agree to so many binary digits: normally the first, and at worst the second.
_BITS, _FEWEST_BITS = 40, 4
# The columns of a state.
_TOTAL, _PART, _RETRIES = range(3)


def label_costs(rules: Rules, outcomes: Sequence[Outcome]) -> dict[str, Decimal]:
    """What one of each costs. Prizes that share a label are one toy, at the dearest of their costs."""
    costs: dict[str, Decimal] = {}
    for each in rules.paytable or outcomes:
        if each.label:
            costs[each.label] = max(costs.get(each.label, Decimal(0)), each.prize)
    return costs


class Parts:
    def __init__(self, rules: Rules, outcomes: Sequence[Outcome], chances: TurnChances) -> None:
        self._rules, self._outcomes, self._chances = rules, outcomes, chances
        self._lines = StateGame(rules, outcomes, chances).line_chances() if rules.paytable else {}

    def cash_paid(self) -> Distribution:
        return self._part(lambda each: _NONE if each.label else each.prize)

    def handed_out(self, label: str) -> Distribution:
        """How many of one prize a game hands out. If a multiplier leaves a fraction, it is rounded up."""
        counts = self._part(lambda each: _ONE if each.label == label else _NONE)
        whole = Distribution.of(zip(map(Decimal, map(math.ceil, counts.totals)), counts.chances, strict=True))
        return replace(counts, totals=whole.totals, chances=whole.chances)

    def _part(self, worth: Worth) -> Distribution:
        """The payout of the same game, if each prize were `worth` something else."""
        rules, outcomes, chances = self._rules, self._outcomes, self._chances
        if self._lines:
            lines = self._lines.items()
            return Distribution.of((worth(line) if line else _NONE, chance) for line, chance in lines)
        if isinstance(chances, Play):
            # With no limit, a policy counts only the retries that pay, so other prizes would change its aims.
            follows_prizes = rules.retry_limit is None and any(turn[1:] for turn in chances.policy.steps)
            if follows_prizes or chances.policy.follows_total:
                return _part_with_total(rules, outcomes, chances, worth)
        return payout_distribution(rules, *_pooled(rules, outcomes, chances, worth))


def _pooled(
    rules: Rules, outcomes: Sequence[Outcome], chances: TurnChances, worth: Worth
) -> tuple[list[Outcome], TurnChances]:
    """The outcomes with their new worth. Those that are then alike become one, so many labels stay quick."""
    alike = defaultdict(list)
    for each in outcomes:
        alike[worth(each), each.multiply, each.then].append(each.name)
    pooled = [
        Outcome(name=names[0], prize=prize, multiply=multiply, then=then)
        for (prize, multiply, then), names in alike.items()
    ]
    samples = chances.samples if isinstance(chances, Play) else for_each_turn(rules, chances)
    sums = {
        key: {names[0]: math.fsum(sample.get(name, 0) for name in names) for names in alike.values()}
        for key, sample in {id(sample): sample for sample in samples}.items()
    }
    samples = [sums[id(sample)] for sample in samples]
    return pooled, replace(chances, samples=samples) if isinstance(chances, Play) else samples


def _part_with_total(rules: Rules, outcomes: Sequence[Outcome], play: Play, worth: Worth) -> Distribution:
    """Where the aim depends on the true total, the Markov chain must track both that total and the part."""
    limit = rules.retry_limit
    # A retry that changes nothing only repeats the state, so the other outcomes share its chance.
    outcomes = [
        each for each in outcomes if limit is not None or not each.is_retry or each.prize or worth(each)
    ]
    table = np.array([[max(0, sample.get(each.name, 0)) for each in outcomes] for sample in play.samples])
    table = table / table.sum(axis=1, keepdims=True).clip(1e-300)
    going, ended = _StateChances(), _StateChances()
    going.add(np.zeros((1, 3)), np.ones(1))
    for turn in range(rules.turns):
        later = _StateChances()
        while len((taken := going.take())[1]):
            states, chances = taken
            samples = np.zeros(len(states), np.intp)
            for retries in np.unique(states[:, _RETRIES]):
                here = states[:, _RETRIES] == retries
                samples[here] = play.policy.choose(turn, int(retries), states[here, _TOTAL])
            for outcome, shares in zip(outcomes, table[samples].T, strict=True):
                after = states * (float(outcome.multiply), float(outcome.multiply), 1)
                counts_as_retry = limit is not None or outcome.prize != 0
                after += (float(outcome.prize), float(worth(outcome)), counts_as_retry)
                again = outcome.is_retry & (states[:, _RETRIES] < (math.inf if limit is None else limit))
                going.add(after[again], (chances * shares)[again])
                if ends_game(outcome) or turn == rules.turns - 1:
                    ended.add(after[~again] * (0, 1, 0), (chances * shares)[~again])
                else:
                    later.add(after[~again] * (1, 1, 0), (chances * shares)[~again])
        later.is_exact, going = going.is_exact, later
    states, chances = ended.take()
    totals = tuple(Decimal(f"{part:.11g}") for part in states[:, _PART])
    # Joining near states can change an aim, so the only limit on the error is the whole range.
    grid = None if going.is_exact and ended.is_exact else max(totals) - min(totals)
    return Distribution(totals, tuple(chances.tolist()), grid, float(grid or 0) ** 2)


class _StateChances:
    """States and their chances. Equal ones are joined, and near ones too if there are too many."""

    def __init__(self) -> None:
        self._states, self._chances = [np.zeros((0, 3))], [np.zeros(0)]
        self.is_exact = True

    def add(self, states: Floats, chances: Floats) -> None:
        self._states.append(states[chances > _NEGLIGIBLE])
        self._chances.append(chances[chances > _NEGLIGIBLE])

    def take(self) -> tuple[Floats, Floats]:
        states, chances = np.concatenate(self._states), np.concatenate(self._chances)
        del self._states[1:], self._chances[1:]
        if not len(states):
            return states, chances
        fractions, exponents = np.frexp(states.round(12))
        for bits in (_BITS, 10, 7, _FEWEST_BITS):
            keys = np.ldexp(np.round(fractions * 2.0**bits), exponents - bits)
            keys[:, _RETRIES] = states[:, _RETRIES]
            order = np.lexsort(keys.T)
            starts = np.flatnonzero(np.append(True, np.diff(keys[order], axis=0).any(axis=1)))
            if len(starts) <= _MOST_STATES:
                break
            self.is_exact = False
        joined = np.add.reduceat(chances[order], starts)
        if bits == _BITS:
            return states[order[starts]], joined
        means = np.add.reduceat(states[order] * chances[order, None], starts) / joined[:, None]
        means[:, _RETRIES] = means[:, _RETRIES].round()
        return means, joined
