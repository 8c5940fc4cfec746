"""The house's takings over an evening, and the cash and prizes to bring."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from lightyear.analysis.request import whole_number
from lightyear.analysis.results import Internal, Result
from lightyear.board.model import Board
from lightyear.payout.amounts import SHARE_TOLERANCE, Amounts
from lightyear.payout.game import game_statistics, payout_distribution
from lightyear.payout.night import Games
from lightyear.payout.parts import Parts, label_costs
from lightyear.payout.turns import TurnChances

MOST_GAMES = 1_000_000
COVERED_NIGHTS = 0.99

_PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_MOST_BARS = 40


@dataclass(frozen=True)
class Bar:
    """The chance of a profit from `low` to `high`, both included."""

    low: float
    high: float
    probability: float


@dataclass(frozen=True)
class Stock:
    """How many of one prize a night hands out on average, how many to bring, and what those cost."""

    mean: float
    stock: int
    cost: float


@dataclass(frozen=True)
class Night(Result):
    expected_profit: float
    # The 95% interval that a simulation's own error gives it; None by area.
    expected_profit_interval: tuple[float, float] | None
    standard_deviation: float
    loss_probability: float
    # Labelled prizes come from the stock, and not from this.
    cash_float: float
    prizes: dict[str, Stock]
    stock_cost: float
    percentiles: dict[str, float]
    distribution: tuple[Bar, ...]
    # False if money had to go on a grid, or the float was found from blocks of games.
    exact: bool
    # The ranges that the arithmetic guarantees to hold the true values. Their ends are equal if exact.
    loss_probability_bounds: tuple[float, float]
    cash_float_bounds: tuple[float, float]
    # Whether the float, the percentiles and the stock are known well enough to print.
    has_sharp_amounts: Internal[bool] = True

    @property
    def is_too_rough(self) -> bool:
        """Whether rounding leaves too much doubt to print single figures."""
        least, most = self.loss_probability_bounds
        return most - least > 2 * SHARE_TOLERANCE or not self.has_sharp_amounts


def check_games(games: int) -> None:
    whole_number("games", games, 1, MOST_GAMES)


def plan_night(
    board: Board, chances: TurnChances, games: int, edge_interval: tuple[float, float] | None = None
) -> Night | None:
    """None if a game cannot end."""
    check_games(games)
    if (statistics := game_statistics(board.rules, board.outcomes, chances)) is None:
        return None
    rules, costs = board.rules, label_costs(board.rules, board.outcomes)
    evening = Games(payout_distribution(rules, board.outcomes, chances), rules.stake, games)
    parts = Parts(rules, board.outcomes, chances)
    till = Games(parts.cash_paid(), rules.stake, games) if costs else evening
    gain, deepest = evening.players_gain(), till.deepest_loss(COVERED_NIGHTS)
    profit, takings = gain.likely.negated(), games * float(rules.stake)
    percentiles = {percent: profit.quantile(percent / 100) for percent in _PERCENTILES}
    cash, spread = deepest.enough_for(COVERED_NIGHTS), percentiles[75] - percentiles[25]
    is_exact = gain.is_exact and deepest.is_exact
    is_sharp = deepest.is_sharp(COVERED_NIGHTS, cash, float(rules.stake)) and all(
        gain.is_sharp(1 - percent / 100, -amount, spread) for percent, amount in percentiles.items()
    )
    prizes = {}
    for label, cost in costs.items():
        one = parts.handed_out(label)
        needed = Games(one, Decimal(0), games).players_gain()
        stock = math.ceil(needed.enough_for(COVERED_NIGHTS))
        mean = games * float(np.array(one.totals, float) @ one.chances)
        prizes[label] = Stock(mean, stock, float(stock * cost))
        is_exact &= needed.is_exact
        is_sharp &= needed.is_sharp(COVERED_NIGHTS, stock, 1)
    return Night(
        expected_profit=takings * statistics.house_edge,
        expected_profit_interval=edge_interval and (takings * edge_interval[0], takings * edge_interval[1]),
        standard_deviation=math.sqrt(games) * statistics.standard_deviation,
        loss_probability=gain.chance_above(0),
        cash_float=cash,
        prizes=prizes,
        stock_cost=math.fsum(each.cost for each in prizes.values()),
        percentiles={str(percent): amount for percent, amount in percentiles.items()},
        distribution=bars_of(profit),
        exact=is_exact,
        loss_probability_bounds=gain.chance_bounds(0),
        cash_float_bounds=deepest.quantile_bounds(COVERED_NIGHTS),
        has_sharp_amounts=is_exact or is_sharp,
    )


def bars_of(amounts: Amounts) -> tuple[Bar, ...]:
    """Each amount if they are few. Otherwise even ranges, of which the two outermost take the tails."""
    values, chances = amounts.values, amounts.chances
    places = np.arange(len(values))
    if len(values) > _MOST_BARS:
        low, high = amounts.quantile(0.0005), amounts.quantile(0.9995)
        # A long tail must not squeeze the usual amounts into one bar.
        usual_low, usual_high = amounts.quantile(0.1), amounts.quantile(0.9)
        if reach := 2 * (usual_high - usual_low):
            low, high = max(low, usual_low - reach), min(high, usual_high + reach)
        # A whole number of steps to each range, or some would hold one more possible amount than others.
        step = float(np.median(np.diff(values)))
        width = step * max(1, math.ceil((high - low) / step / _MOST_BARS))
        places = np.floor(np.clip(values, low, high) / width + 1e-9)
    starts = np.flatnonzero(np.diff(places, prepend=-math.inf))
    ends = np.append(starts[1:], len(values)) - 1
    return tuple(
        map(Bar, values[starts].tolist(), values[ends].tolist(), np.add.reduceat(chances, starts).tolist())
    )
