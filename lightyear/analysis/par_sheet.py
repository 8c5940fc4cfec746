"""The figures on a game's PAR (probability accounting report) sheet, which a casino keeps beside its edge."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lightyear.board.model import Board
from lightyear.board.totals import only_adds
from lightyear.payout.amounts import Amounts
from lightyear.payout.game import expected_payout, payout_distribution
from lightyear.payout.night import Games
from lightyear.payout.rules import sequel_of, shots_in_each_turn
from lightyear.payout.state_game import StateGame
from lightyear.payout.turns import Chances, TurnChances, for_each_turn, reachable_turns

BAND_GAMES = (100, 1000, 10_000)


class TurnOdds(NamedTuple):
    """The chance that a game gets to a turn, and then the chance that each outcome is its last shot."""

    reach: float
    endings: dict[str, float]


@dataclass(frozen=True)
class ParSheet:
    payouts: Amounts
    # Each outcome's part of the return to player. A multiplier's is what it adds or takes away.
    returns: dict[str, float]
    # For each number of games, the range that holds the return to player in 95% of such runs.
    bands: dict[int, tuple[float, float]]
    turns: list[TurnOdds]


def par_sheet(board: Board, chances: TurnChances) -> ParSheet | None:
    """None if a game cannot end. Counts serve as chances."""
    rules, outcomes, stake = board.rules, board.outcomes, float(board.rules.stake)
    if expected_payout(rules, outcomes, chances) is None:
        return None
    payout = payout_distribution(rules, outcomes, chances)
    payouts = Amounts(np.array(payout.totals, float), np.array(payout.chances))
    if only_adds(rules, outcomes):
        times = _times_by_turn(board, chances).sum(axis=0).tolist()
        added = {each.name: count * float(each.prize) for each, count in zip(outcomes, times, strict=True)}
    else:
        added = StateGame(rules, outcomes, chances).added_by_outcome()
    returns = {outcome.name: added.get(outcome.name, 0.0) / stake for outcome in outcomes}
    bands = {}
    for games in BAND_GAMES:
        profit = Games(payout, rules.stake, games).players_gain().likely.negated()
        bands[games] = 1 - profit.quantile(0.975) / games / stake, 1 - profit.quantile(0.025) / games / stake
    return ParSheet(payouts, returns, bands, turn_odds(board, chances))


def _shares(board: Board, samples: list[Chances]) -> np.ndarray:
    """Each outcome's chance, with a row for each sample."""
    counts = np.array([[sample.get(outcome.name, 0) for outcome in board.outcomes] for sample in samples])
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _times_by_turn(board: Board, chances: TurnChances) -> np.ndarray:
    """How often each outcome comes up in each turn of an average game that only adds."""
    turns = reachable_turns(board.rules, board.outcomes, chances)
    shots = np.pad(shots_in_each_turn(turn.effects for turn in turns), (0, board.rules.turns - len(turns)))
    return np.asarray(shots[:, None] * _shares(board, for_each_turn(board.rules, chances)))


def turn_odds(board: Board, chances: TurnChances) -> list[TurnOdds]:
    """The game must be able to end. If a turn has several aims, each counts as often as it is used."""
    rules, names = board.rules, [outcome.name for outcome in board.outcomes]
    uses_turn = np.array([sequel_of(outcome).uses_turn for outcome in board.outcomes])
    if only_adds(rules, board.outcomes):
        last_shots = _times_by_turn(board, chances) * uses_turn
    else:
        game, last_shots = StateGame(rules, board.outcomes, chances), np.zeros((rules.turns, len(names)))
        shares = _shares(board, game.samples)
        for index, stage in enumerate(game.states.stages):
            times = game.shots_by_sample(index) @ shares
            last_shots[stage.turn] += times * (uses_turn | (stage.retries == rules.retry_limit))
    return [
        TurnOdds(min(1.0, float(row.sum())), dict(zip(names, (row / (row.sum() or 1)).tolist(), strict=True)))
        for row in last_shots
    ]
