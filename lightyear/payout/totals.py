"""A probability mass function over whole numbers: the form in which a game's distribution is worked out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lightyear.arrays import Floats

# int64, or Python's own integers where those would overflow.
Integers = NDArray[Any]


@dataclass(frozen=True)
class Totals:
    """Distinct amounts in rising order, with their chances, which may add up to less than 1."""

    amounts: Integers
    chances: Floats
    # The chance of the amounts that are no longer listed, because they are sure to win or sure to lose.
    won: float = 0.0
    lost: float = 0.0
    # The coarsest step that any amount was rounded to, or 0.
    grid: int = 0
    # The sum of the squares of the steps of all the roundings in an amount, which bounds their error.
    squared_steps: float = 0.0

    def __len__(self) -> int:
        return len(self.amounts)

    @property
    def listed(self) -> float:
        return float(self.chances.sum())

    @property
    def whole(self) -> float:
        return self.listed + self.won + self.lost

    def scaled(self, factor: float) -> "Totals":
        return replace(self, chances=self.chances * factor, won=self.won * factor, lost=self.lost * factor)

    def only(self, keep: NDArray[np.bool_] | slice) -> "Totals":
        return replace(self, amounts=self.amounts[keep], chances=self.chances[keep])

    def settled(self, floor: int, ceiling: int) -> "Totals":
        """Stops listing the amounts above the ceiling, as won, and those below the floor, as lost."""
        if not len(self) or (floor <= self.amounts[0] and self.amounts[-1] <= ceiling):
            return self
        above = self.amounts > ceiling
        below = (self.amounts < floor) & ~above
        return replace(
            self.only(~above & ~below),
            won=self.won + float(self.chances[above].sum()),
            lost=self.lost + float(self.chances[below].sum()),
        )

    def on_grid(self, step: int) -> "Totals":
        """Each chance is shared between the two nearest multiples of the step, so as to keep the mean."""
        remainders = self.amounts % step
        if not remainders.any():
            return self
        lower = self.amounts - remainders
        upper_share = (remainders / step).astype(float)
        chances = [self.chances * (1 - upper_share), self.chances * upper_share]
        rounded = gather([lower, lower + step], chances)
        return replace(self, amounts=rounded.amounts, chances=rounded.chances, grid=max(self.grid, step))


def gather(amounts: list[Integers], chances: list[Floats]) -> Totals:
    """Totals from amounts in any order, adding the chances of equal ones."""
    all_amounts, all_chances = np.concatenate(amounts), np.concatenate(chances)
    possible = all_chances > 0
    all_amounts, all_chances = all_amounts[possible], all_chances[possible]
    if len(all_amounts) < 2:
        return Totals(all_amounts, all_chances)
    order = all_amounts.argsort(kind="stable")  # fast on runs that are sorted already
    all_amounts = all_amounts[order]
    starts = np.flatnonzero(np.concatenate(([True], all_amounts[1:] != all_amounts[:-1])))
    return Totals(all_amounts[starts], np.add.reduceat(all_chances[order], starts))


def either(*cases: Totals) -> Totals:
    """The mixture of cases that exclude each other, whose chances are already weighted."""
    merged = gather([case.amounts for case in cases], [case.chances for case in cases])
    return replace(
        merged,
        won=sum(case.won for case in cases),
        lost=sum(case.lost for case in cases),
        grid=max(case.grid for case in cases),
        squared_steps=max(case.squared_steps for case in cases),
    )


def chance_of_sum_above(first: Totals, second: Totals, threshold: int) -> float:
    """The chance that two independent totals add up to more than the threshold, without listing sums."""
    at_least = np.append(second.chances[::-1].cumsum()[::-1], 0.0)
    enough = np.searchsorted(second.amounts, threshold - first.amounts, side="right")
    among_listed = float((first.chances * at_least[enough]).sum())
    return among_listed + first.won * second.whole + first.listed * second.won
