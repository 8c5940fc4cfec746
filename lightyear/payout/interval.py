"""95% confidence intervals from counted shots: Clopper-Pearson's, and its extension to many outcomes.

For each end of the edge's interval, a pseudo-count of one goes to the outcome that moves the edge furthest
that way, even if no shot hit it. The end is a quantile of the edge under the Dirichlet distribution of those
counts. Fay and Feuer (1997) do likewise for a weighted sum of Poisson counts (R's `asht::wspoissonTest`).

With two outcomes and x hits in n shots, the edge is monotone in one chance, and the two Dirichlets are
Beta(x, n - x + 1) and Beta(x + 1, n - x). As P(Beta(x, n - x + 1) <= p) = P(Binomial(n, p) >= x), their
2.5% and 97.5% points are Clopper and Pearson's limits. With more outcomes, coverage is measured
(docs/reference/payout.md) and not proved.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from lightyear.arrays import Floats
from lightyear.board.model import Outcome, Rules
from lightyear.board.totals import only_adds
from lightyear.payout.game import expected_payout
from lightyear.payout.game_table import AddingGame, GameTable
from lightyear.payout.state_game import StateGame
from lightyear.payout.turns import TurnChances, for_each_turn

TAIL = 0.025
# The quantile is read from a fixed set of Monte Carlo points. A large table gets fewer, to bound the time.
POINTS = 2000
FEWEST_POINTS = 200
MAX_VALUES = 60_000
# This limits states × moves × points. If the fewest points pass it, one point at the quantile is used.
MAX_WORK = 10_000_000
# Keeps an estimate inside its interval when it was reached by another order of arithmetic.
ROUNDING = 1e-13

# Evenly spread shots count for more than independent ones only if a chi-squared test at this level shows less
# variance. Even then, an outcome with few hits gets no credit, so that a rare jackpot stays uncertain.
_SIGNIFICANCE_LEVEL = 0.002
_FEWEST_HITS_CREDITED = 100
_MOST_EFFICIENCY = 200


def share_interval(count: int, shots: int) -> tuple[float, float]:
    """The Clopper-Pearson interval of one chance, which covers at least 95% for any counts."""
    from scipy.special import betaincinv

    if not 0 <= count <= shots:
        raise ValueError(f"{count} of {shots} shots is not a share.")
    low = float(betaincinv(count, shots - count + 1, TAIL)) if count else 0.0
    high = float(betaincinv(count + 1, shots - count, 1 - TAIL)) if count < shots else 1.0
    return low, high


def edge_interval(
    rules: Rules,
    outcomes: Sequence[Outcome],
    counts: TurnChances,
    possible: Collection[str],
    efficiency: float = 1.0,
) -> tuple[float, float] | None:
    """The house edge's interval, or None if there is a turn that none of its sample's shots used.

    `counts` is one sample, or one for each turn or state. Samples are independent, but the very same object
    given for several turns is one sample that they share. `possible` names the outcomes that can
    happen, seen or not. `efficiency` is how many independent shots each hit on a common outcome is worth.
    """
    game = _game_of(rules, outcomes, counts, possible)
    if not (game.table @ game.uses).all():
        return None
    estimate = float(game.payout(game.table))
    lowest = min(estimate, _payout_limit(game, -1, efficiency))
    highest = max(estimate, _payout_limit(game, 1, efficiency))
    stake = float(rules.stake)
    margin = ROUNDING * (1 + abs(estimate) / stake)
    return 1 - highest / stake - margin, 1 - lowest / stake + margin


def payout_variance(rules: Rules, outcomes: Sequence[Outcome], counts: TurnChances) -> float:
    """The sampling variance of the expected payout from independent shots, by the delta method."""
    game = _game_of(rules, outcomes, counts, ())
    return float((np.square(game.gradient(game.table)) * game.table).sum())


def relative_efficiency(
    rules: Rules, outcomes: Sequence[Outcome], counts: TurnChances, without_each: Sequence[TurnChances]
) -> float:
    """The effective sample size of quasi-random shots, divided by their number. It is 1 unless clearly more.

    That is the variance which independent shots would give, over the true variance by the jackknife. For the
    latter, `without_each` has the counts with each Sobol scramble left out in turn.
    """
    from scipy.special import chdtri, stdtrit

    payouts = [expected_payout(rules, outcomes, each) for each in without_each]
    if None in payouts:
        return 1.0
    freedom = len(payouts) - 1
    found = freedom * float(np.var(np.array(payouts)))
    if_independent = payout_variance(rules, outcomes, counts)
    if found * freedom >= if_independent * chdtri(freedom, 1 - _SIGNIFICANCE_LEVEL):
        return 1.0
    # The variance is itself an estimate, so Student's t takes the place of 1.96.
    allowance = (stdtrit(freedom, 1 - TAIL) / NormalDist().inv_cdf(1 - TAIL)) ** 2
    return float(if_independent / max(found * allowance, if_independent / _MOST_EFFICIENCY))


def _game_of(
    rules: Rules, outcomes: Sequence[Outcome], counts: TurnChances, possible: Collection[str]
) -> AddingGame | StateGame:
    if only_adds(rules, outcomes):
        return AddingGame(rules, outcomes, for_each_turn(rules, counts), possible)
    return StateGame(rules, outcomes, counts, possible)


def _payout_limit(game: AddingGame | StateGame, direction: int, efficiency: float) -> float:
    """The upper end of the expected payout's interval for a direction of 1, and the lower for -1."""
    if isinstance(game, StateGame):
        pulls = direction * game.gradient(np.maximum(game.table, 1))
        pseudo_counts = _unseen_that_help(game, pulls, direction)
    else:
        pulls, pseudo_counts = direction * game.gradient(game.table), np.zeros(game.table.shape, bool)
    pseudo_counts.flat[pulls.argmax()] = True
    table = game.table + pseudo_counts
    weights = np.where(table >= _FEWEST_HITS_CREDITED, efficiency, 1.0)
    points = min(POINTS, max(FEWEST_POINTS, MAX_VALUES // table.size))
    if isinstance(game, StateGame):
        points = min(points, MAX_WORK // (game.for_means.size * len(game.moves)))
    steepest = game.gradient(table) * np.sqrt(table / weights)
    normals = _stratified_normals(steepest.ravel(), points, direction)
    # Payout depends only on ratios of counts, so independent gamma values serve as a Dirichlet's.
    drawn = _gamma_values((table * weights).reshape(-1, 1), normals).reshape(*table.shape, -1)
    drawn *= (_retry_bias_correction(game, table, direction) / weights)[..., None]
    payouts = np.sort(direction * game.payout(drawn))
    return direction * float(np.interp(1 - TAIL, _midpoints(len(payouts)), payouts))


def _unseen_that_help(game: StateGame, pulls: Floats, direction: int) -> NDArray[np.bool_]:
    """A prize may need several outcomes that no shot hit, so each gets a pseudo-count unless it hurts.

    `pulls` is the gradient with at least one shot in every outcome. In a long game, those shots can make a
    prize so certain that the gradient vanishes, so it is also taken with a small fraction of a shot in each.
    """
    is_unseen: NDArray[np.bool_] = game.table == 0
    if not is_unseen.any():
        return is_unseen
    noise = ROUNDING * float(np.abs(game.for_means.payouts).max())
    first_pulls = direction * game.gradient(np.maximum(game.table, 1 / (1 + game.rules.turns)))
    return is_unseen & ((pulls > -noise) | (first_pulls > noise))


def _retry_bias_correction(game: GameTable, table: Floats, direction: int) -> Floats:
    """A factor for each drawn count, against the bias of paying retries. It can only widen the interval.

    With R retries and U used turns, the drawn retries a turn, Gamma(R) / Gamma(U), have the mean R / (U - 1),
    while R / (U + 1) is all but unbiased. Over k samples that excess adds up as k, and the spread only as √k.
    So draws shrink by U / (U + 2), which is (U - 1) / (U + 1) to first order and is not 0 at U = 1. The
    exponent 1 - 1 / k is a heuristic: in a single sample the added shot already makes up for the excess.
    """
    used = table @ game.uses
    factors = (used / (used + 2)) ** (1 - 1 / len(table))
    narrows_interval = (game.uses == 0) & (direction * game.gains < 0)
    return np.where(narrows_interval, factors[:, None], 1.0)


def _gamma_values(counts: Floats, normals: Floats) -> Floats:
    """Gamma values from normal ones, by the Wilson-Hilferty approximation, which errs outward at 1 count."""
    spread = 1 / (3 * np.sqrt(np.maximum(counts, 1)))
    roots = np.maximum(1 - spread * spread + spread * normals, 0.01)
    values: Floats = counts * roots * roots * roots
    return values


def _stratified_normals(steepest: Floats, points: int, direction: int) -> Floats:
    """Standard normal points, stratified along the direction in which the payout changes fastest.

    Where payout is linear in the counts, this leaves no sampling error at all.
    """
    is_single = points < FEWEST_POINTS
    normals = np.zeros((len(steepest), 1)) if is_single else _fixed_normals(len(steepest), points)
    if not steepest.any():
        return normals
    steepest = steepest / np.abs(steepest).max()
    steepest = (steepest / np.sqrt(np.square(steepest).sum()))[:, None]
    along = np.einsum("dp,dp->p", steepest, normals)
    quantiles = direction * NormalDist().inv_cdf(1 - TAIL) if is_single else _even_quantiles(points)
    spread: Floats = normals + steepest * (quantiles - along)
    return spread


@lru_cache(maxsize=8)
def _fixed_normals(dimensions: int, points: int) -> Floats:
    # The legacy generator is the one whose stream numpy promises never to change.
    return np.random.RandomState(0).standard_normal((dimensions, points))


@lru_cache(maxsize=8)
def _midpoints(points: int) -> Floats:
    return (np.arange(points) + 0.5) / points


@lru_cache(maxsize=8)
def _even_quantiles(points: int) -> Floats:
    return np.array([*map(NormalDist().inv_cdf, _midpoints(points).tolist())])
