"""A policy, as in a Markov decision process: which aim, and so which chances, a player has in each state."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lightyear.arrays import Floats

Indexes = NDArray[np.intp]


class Steps(NamedTuple):
    """A step function from the total to a choice. There is one more choice than there are breaks."""

    breaks: tuple[float, ...]
    choices: tuple[int, ...]


def steps_of(totals: Floats, choices: Indexes) -> Steps:
    """The step function that gives these totals these choices, and any other total its nearest's choice."""
    order = totals.argsort(kind="stable")
    totals, choices = totals[order], choices[order]
    changes = np.flatnonzero(np.diff(choices))
    breaks = (totals[changes] + totals[changes + 1]) / 2
    return Steps(tuple(breaks.tolist()), (int(choices[0]), *choices[changes + 1].tolist()))


@dataclass(frozen=True)
class Policy:
    """Each turn has a step function for 0, 1, 2... retries so far. The last also serves for more retries."""

    steps: tuple[tuple[Steps, ...], ...]

    @staticmethod
    def by_turn(choices: Iterable[int]) -> "Policy":
        return Policy(tuple((Steps((), (choice,)),) for choice in choices))

    @property
    def follows_total(self) -> bool:
        return any(steps.breaks for turn in self.steps for steps in turn)

    def choose(self, turn: int, retries: int, totals: Floats) -> Indexes:
        """The choice for each total, or just one if they all have the same. Turns count from 0."""
        breaks, choices = self.steps[turn][min(retries, len(self.steps[turn]) - 1)]
        return np.array(choices)[np.searchsorted(breaks, totals)] if breaks else np.array(choices)

    def renumbered(self, numbers: Mapping[int, int] | Sequence[int]) -> "Policy":
        return Policy(
            tuple(
                tuple(Steps(breaks, tuple(numbers[each] for each in choices)) for breaks, choices in turn)
                for turn in self.steps
            )
        )


@dataclass(frozen=True)
class Play:
    """Sets of chances or counts by outcome, and the policy that chooses among them."""

    samples: Sequence[Mapping[str, float]]
    policy: Policy
