"""Prizes and stakes: scale them to the edge, reshape them if more is asked, and round them for a sign."""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

import numpy as np
from scipy.optimize import brentq, differential_evolution

from lightyear.analysis.tuning.estimates import Estimator
from lightyear.analysis.tuning.goal import EDGE, HOPELESS, Goal
from lightyear.arrays import Floats
from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.model import Board
from lightyear.board.totals import total_problems

_STAKE = ("rules", "stake")
_NEAR_SCALING = 0.15
_WIDEST_SCALING = math.log(1e10)
_LARGEST = 1e13
_ROUND_DIGITS = ("5", "2.5", "2", "1")
_CHOICES_EACH_WAY, _MOST_CHOICES, _BEAM, _MOST_TRIED = 12, 400, 3000, 40
_WIDEST_RESHAPING, _MOST_RESHAPED = 2.5, 8


def prizes_of(board: Board) -> list[Decimal]:
    """With a paytable, only its lines pay."""
    return [each.prize for each in board.rules.paytable or board.outcomes]


class Prizes:
    """A board's distinct prizes, lowest first. Equal prizes stay equal, and 0 and locked ones stay put."""

    def __init__(self, board: Board, goal: Goal) -> None:
        self._board = board
        # Whether each line or outcome that can pay is locked, by its index.
        if lines := board.rules.paytable:
            self._path: ModelPath = ("rules", "paytable")
            locked = {index: index in goal.locked_lines for index in range(len(lines))}
        else:
            self._path, used = ("outcomes",), set(board.landing_outcomes)
            locked = {
                index: each.name in goal.locked_outcomes
                for index, each in enumerate(board.outcomes)
                if each.name in used
            }
        amounts = prizes_of(board)
        self._free = {index for index, is_locked in locked.items() if amounts[index] and not is_locked}
        prizes = {(amounts[index], index in self._free) for index in locked}
        self.old = sorted(prize for prize, is_free in prizes if is_free)
        fixed = [0.0, *(float(prize) for prize, is_free in prizes if not is_free)]
        self.values = np.array(self.old, float)
        # The fixed prizes that each must stay between.
        self.lows = np.array([max((x for x in fixed if x < old), default=-_LARGEST) for old in self.values])
        self.highs = np.array([min((x for x in fixed if x > old), default=_LARGEST) for old in self.values])

    def board_with(self, amounts: Sequence[Decimal] | Floats) -> Board:
        exact = (amount if isinstance(amount, Decimal) else Decimal(f"{amount:.9g}") for amount in amounts)
        new = dict(zip(self.old, exact, strict=True))
        payers = tuple(
            each.model_copy(update={"prize": new[each.prize]}) if index in self._free else each
            for index, each in enumerate(value_at(self._board, self._path))
        )
        return replaced(self._board, self._path, payers)

    def scaled(self, shape: Floats, estimator: Estimator) -> Floats:
        """`shape` times the factor that gives the edge, or that comes nearest."""
        wanted_return = 1 - estimator.goal.edge
        paid = wanted_return - estimator.error(self.board_with(shape))
        # Where penalties outweigh prizes, scaling both alike can never reach a positive payout.
        powers = np.where(shape < 0, 1 if paid * wanted_return > 0 else -1, 1)

        def at(log_factor: float) -> Floats:
            amounts: Floats = np.clip(shape * np.exp(powers * log_factor), self.lows, self.highs)
            return amounts

        if paid * wanted_return > 0:  # with nothing locked, payout is in proportion to the prizes
            guess = at(float(np.clip(math.log(wanted_return / paid), -_WIDEST_SCALING, _WIDEST_SCALING)))
            if abs(estimator.error(self.board_with(guess))) < 1e-6:
                return guess
        return at(_nearest_root(lambda log_factor: estimator.error(self.board_with(at(log_factor)))))


def _nearest_root(error: Callable[[float], float]) -> float:
    errors = {place: error(place) for place in (0.0, -_WIDEST_SCALING, _WIDEST_SCALING)}
    for end in (-_WIDEST_SCALING, _WIDEST_SCALING):
        if errors[0] * errors[end] < 0:
            return float(brentq(error, 0, end, xtol=1e-6))
    return min(errors, key=lambda place: round(abs(errors[place]), 9))


def _ideal_stake(board: Board, estimator: Estimator) -> float:
    paid, wanted = estimator.figures(board, edge_only=True).get(EDGE, 0), 1 - estimator.goal.edge
    return float(board.rules.stake) * (paid / wanted if paid * wanted > 0 else 1)


def roughly_priced(board: Board, estimator: Estimator) -> Board:
    """With unrounded money that gives the edge, so that a search can attend to the rest of the goal."""
    goal = estimator.goal
    if "prizes" in goal.vary and (prizes := Prizes(board, goal)).old:
        return prizes.board_with(prizes.scaled(prizes.values, estimator))
    if "stake" in goal.vary:
        return replaced(board, _STAKE, Decimal(f"{_ideal_stake(board, estimator):.9g}"))
    return board


def priced(board: Board, estimator: Estimator) -> Board:
    """The first way of setting the money that meets the goal, or else the nearest."""
    goal, tried = estimator.goal, []
    for candidate in _pricings(board, estimator):
        if total_problems(candidate):
            continue
        if (score := estimator.score(candidate)).is_met:
            return candidate
        # The edge comes before the floors, or a board far from both would be left as it is.
        tried.append((100 * (score.shortfall - score.lack) + score.lack / (1 + score.lack), candidate))
    # Rounder amounts come first, and a gain that would not show is no reason to leave them.
    least = min(shortfall for shortfall, _ in tried)
    return next(candidate for shortfall, candidate in tried if shortfall <= least + goal.tolerance / 2)


def _pricings(board: Board, estimator: Estimator) -> Iterator[Board]:
    """Boards with other prizes or another stake, the least changed and the roundest first."""
    goal = estimator.goal
    prize_step = goal.prize_step if "prizes" in goal.vary else None
    if not (prize_step and any(prize % prize_step for prize in prizes_of(board))):
        yield board
    restaked = []
    if "stake" in goal.vary:
        ideal = _ideal_stake(board, estimator)
        stakes = (step * max(1, round(ideal / float(step))) for step in _steps(ideal, ideal))
        restaked = [replaced(board, _STAKE, stake) for stake in stakes]
        yield from restaked
    if "prizes" not in goal.vary:
        return
    for start in [board, *restaked[1:3]]:
        if not (prizes := Prizes(start, goal)).old:
            yield start
            continue
        plain = prizes.scaled(prizes.values, estimator)
        yield from _roundings(prizes, plain, start, estimator)
        if start is board and len(plain) > 1 and plain.all() and (goal.floors or goal.least_chances):
            yield from _roundings(prizes, _reshaped(prizes, plain, estimator), start, estimator)


def distortion(old: Board, new: Board) -> float:
    """How far two prizes' ratio has changed beyond a factor of 2, as a logarithm."""
    pairs = zip(prizes_of(old), prizes_of(new), strict=True)
    logs = [math.log(now / was) for was, now in pairs if was > 0 and now > 0] or [0]
    return max(0.0, max(logs) - min(logs) - math.log(2))


def _steps(largest: float, stake: float) -> list[Decimal]:
    """Round steps from coarse to fine, down to a cent, or less for a tiny stake."""
    finest = max(-9, min(-2, math.floor(math.log10(stake)) - 1))
    powers = range(max(finest, math.floor(math.log10(max(largest, 1e-9)))), finest - 1, -1)
    steps = [Decimal(digits).scaleb(power) for power in powers for digits in _ROUND_DIGITS]
    return [step for step in steps if not step % Decimal(1).scaleb(finest)]


def _roundings(prizes: Prizes, ideal: Floats, board: Board, estimator: Estimator) -> Iterator[Board]:
    base = estimator.score(prizes.board_with(ideal), is_trial=True)
    nudges = np.maximum(abs(ideal), abs(prizes.values) * 1e-3) * 1e-4
    nudged = np.array([estimator.error(prizes.board_with(ideal + row)) for row in np.diag(nudges)])
    slopes = (nudged - base.error) / nudges
    goal, stake = estimator.goal, float(board.rules.stake)
    steps = [goal.prize_step] if goal.prize_step else _steps(abs(ideal).min() * (1 + _NEAR_SCALING), stake)
    for spread, some_steps in ((_NEAR_SCALING, steps), (1.0, steps[-1:])):
        for step in some_steps:
            counts, distances = _multiples(prizes, ideal, slopes, float(step), spread, base.error, base.band)
            errors = abs(base.error + (counts * float(step) - ideal) @ slopes)
            for row in np.lexsort((distances, np.maximum(errors, base.band)))[:_MOST_TRIED]:
                yield prizes.board_with([int(count) * step for count in counts[row]])
                if errors[row] > base.band:
                    break
    yield board


def _multiples(
    prizes: Prizes, ideal: Floats, slopes: Floats, step: float, spread: float, error: float, band: float
) -> tuple[Floats, Floats]:
    """Rising lists of multiples of the step near the ideal prizes, and how far each list is from them.

    A beam search: the edge is linear in the prizes, so lists that are off by the same amount can be merged.
    """
    counts, distances, errors = np.zeros((1, 0)), np.zeros(1), np.array([error])
    for index, amount in enumerate(ideal):
        reach = abs(amount) * spread + (step * len(ideal) if spread >= 1 else 0)
        first, last = math.ceil((amount - reach) / step - 1e-9), math.floor((amount + reach) / step + 1e-9)
        near = round(amount / step) + np.arange(-_CHOICES_EACH_WAY, _CHOICES_EACH_WAY + 1)
        choices = np.union1d(near, np.linspace(first, last, _MOST_CHOICES // len(ideal) + 2).round())
        low, high = prizes.lows[index] + 1e-12, prizes.highs[index] - 1e-12
        choices = choices[(choices >= first) & (choices <= last)]
        choices = choices[(choices * step > low) & (choices * step < high)]
        rows, columns = np.nonzero(choices > (counts[:, -1:] if index else np.array([[-math.inf]])))
        shifts = choices[columns] * step - amount
        counts = np.column_stack([counts[rows], choices[columns]])
        distances = distances[rows] + (shifts / max(abs(amount), step)) ** 2
        errors = errors[rows] + shifts * slopes[index]
        if len(counts) > _BEAM:
            order = np.argsort(distances, kind="stable")
            width = max(band / 8, np.ptp(errors) / _BEAM)
            _, best = np.unique((errors[order] / width).round(), return_index=True)
            kept = np.union1d(order[best], order[: _BEAM // 4])
            counts, distances, errors = counts[kept], distances[kept], errors[kept]
    return counts, distances


def _reshaped(prizes: Prizes, plain: Floats, estimator: Estimator) -> Floats:
    """By differential evolution, the prizes nearest to plain scaling that meet the floors and chances."""
    knots = min(len(plain), _MOST_RESHAPED)

    def amounts(log_factors: Floats) -> Floats:
        factors = np.exp(np.interp(np.linspace(0, knots - 1, len(plain)), np.arange(knots), log_factors))
        return prizes.scaled(plain * factors, estimator)

    def cost(log_factors: Floats) -> float:
        tried = amounts(log_factors)
        if (np.diff(tried) <= 0.02 * abs(tried[1:])).any():
            return HOPELESS.shortfall
        score = estimator.score(prizes.board_with(tried), is_trial=True)
        distance = float(np.square(np.log(abs(tried / plain) + 1e-12)).mean())
        return score.shortfall + (not score.is_met) + 0.01 * distance

    bounds, seed = [(-_WIDEST_RESHAPING, _WIDEST_RESHAPING)] * knots, estimator.request.seed % 2**32
    found = differential_evolution(
        cost, bounds, maxiter=25, popsize=max(4, 24 // knots), tol=0, seed=seed, polish=False, x0=[0] * knots
    )
    return amounts(found.x) if found.fun < HOPELESS.shortfall else plain
