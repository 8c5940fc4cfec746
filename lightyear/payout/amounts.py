"""The distribution of an amount of money, and the bounds on one that had to be rounded."""

import math
from dataclasses import dataclass

import numpy as np

from lightyear.arrays import Floats

# A quantile may be printed if its true share of nights is known this well, or its amount to this part.
SHARE_TOLERANCE, AMOUNT_TOLERANCE = 0.005, 0.01


@dataclass(frozen=True)
class Amounts:
    """Money, lowest first, and its chances."""

    values: Floats
    chances: Floats

    def quantile(self, share: float) -> float:
        """The least amount that is not exceeded with at least this chance."""
        return self.exceeded_with((1 - share) * self.chances.sum())

    def exceeded_with(self, chance: float) -> float:
        """The least amount that is exceeded with no more than this chance."""
        from_top = int(np.searchsorted(np.cumsum(self.chances[::-1]), chance + 1e-12, "right"))
        return float(self.values[max(0, len(self.values) - 1 - from_top)])

    def chance_above(self, amount: float) -> float:
        return float(self.chances[self.values > amount].sum())

    def negated(self) -> "Amounts":
        return Amounts(0.0 - self.values[::-1], self.chances[::-1])


@dataclass(frozen=True)
class Estimate:
    """The chance of exceeding any amount is at least `low`'s less `doubt`, and at most `high`'s plus it."""

    likely: Amounts
    low: Amounts
    high: Amounts
    doubt: float

    @property
    def is_exact(self) -> bool:
        return not self.doubt

    def chance_bounds(self, amount: float) -> tuple[float, float]:
        least, most = self.low.chance_above(amount) - self.doubt, self.high.chance_above(amount) + self.doubt
        return min(max(least, 0.0), 1.0), min(most, 1.0)

    def chance_above(self, amount: float) -> float:
        return float(np.clip(self.likely.chance_above(amount), *self.chance_bounds(amount)))

    def quantile_bounds(self, share: float) -> tuple[float, float]:
        return self.low.exceeded_with(1 - share + self.doubt), self.high.exceeded_with(1 - share - self.doubt)

    def enough_for(self, share: float) -> float:
        """The likely quantile, raised if need be until it is sure to cover nearly this share."""
        least, most = self.quantile_bounds(share)
        _, nearly = self.quantile_bounds(share - SHARE_TOLERANCE)
        return min(max(self.likely.quantile(share), least, nearly), most)

    def is_sharp(self, share: float, amount: float, scale: float) -> bool:
        """Whether `amount` may stand for the quantile. An error far below `scale` does not matter."""
        least, most = self.quantile_bounds(share)
        return most - least <= AMOUNT_TOLERANCE * max(abs(amount), scale) or all(
            math.isclose(1 - chance, share, abs_tol=SHARE_TOLERANCE) for chance in self.chance_bounds(amount)
        )
