"""The chances of whole-number totals: the form in which a game's distribution is worked out."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

# int64, or Python's own integers where those would overflow.
Amounts = NDArray[Any]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Totals:
    """Distinct amounts in rising order, with their chances, which may be only part of a whole."""

    amounts: Amounts
    chances: Floats
    # Chance that is no longer listed: sure to end above the stake, or else sure not to or cut off.
    won: float = 0.0
    dropped: float = 0.0
    # The coarsest step that any amount was rounded to, or 0.
    grid: int = 0

    def __len__(self) -> int:
        return len(self.amounts)

    @property
    def listed(self) -> float:
        return float(self.chances.sum())

    @property
    def whole(self) -> float:
        return self.listed + self.won + self.dropped

    def scaled(self, factor: float) -> "Totals":
        return Totals(
            self.amounts, self.chances * factor, self.won * factor, self.dropped * factor, self.grid
        )

    def only(self, keep: NDArray[np.bool_] | slice) -> "Totals":
        return replace(self, amounts=self.amounts[keep], chances=self.chances[keep])

    def settled(self, floor: int, ceiling: int) -> "Totals":
        """Amounts above the ceiling count as won, and those below the floor are dropped."""
        if not len(self) or (floor <= self.amounts[0] and self.amounts[-1] <= ceiling):
            return self
        above = self.amounts > ceiling
        below = (self.amounts < floor) & ~above
        return replace(
            self.only(~above & ~below),
            won=self.won + float(self.chances[above].sum()),
            dropped=self.dropped + float(self.chances[below].sum()),
        )

    def on_grid(self, step: int) -> "Totals":
        """Each chance is shared between the two nearest multiples of the step, so as to keep the mean."""
        remainders = self.amounts % step
        if not remainders.any():
            return self
        lower = self.amounts - remainders
        upper_share = (remainders / step).astype(float)
        rounded = gather(
            [lower, lower + step], [self.chances * (1 - upper_share), self.chances * upper_share]
        )
        return replace(self, amounts=rounded.amounts, chances=rounded.chances, grid=max(self.grid, step))


def gather(amounts: list[Amounts], chances: list[Floats]) -> Totals:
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
    """The totals of cases that exclude each other."""
    merged = gather([case.amounts for case in cases], [case.chances for case in cases])
    return Totals(
        merged.amounts,
        merged.chances,
        won=sum(case.won for case in cases),
        dropped=sum(case.dropped for case in cases),
        grid=max(case.grid for case in cases),
    )


def chance_of_sum_above(first: Totals, second: Totals, threshold: int) -> float:
    """The chance that two independent totals add up to more than the threshold, without listing sums."""
    at_least = np.append(second.chances[::-1].cumsum()[::-1], 0.0)
    enough = np.searchsorted(second.amounts, threshold - first.amounts, side="right")
    return (
        float((first.chances * at_least[enough]).sum()) + first.won * second.whole + first.listed * second.won
    )
