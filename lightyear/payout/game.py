"""A whole game's figures: in closed form if the game only adds, and otherwise from its states."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from lightyear.board.model import Outcome, Rules
from lightyear.board.totals import only_adds
from lightyear.payout.distribution import Distribution, distribution_of, win_probability
from lightyear.payout.rules import payouts_from_each_turn, shots_in_each_turn
from lightyear.payout.state_game import StateGame
from lightyear.payout.turns import Turn, TurnChances, can_end, reachable_turns


@dataclass(frozen=True)
class GameStatistics:
    expected_payout: float
    house_edge: float
    return_to_player: float
    standard_deviation: float
    win_probability: float
    shots_per_game: float
    hit_probability: float
    # If the two probabilities are approximate, the step that totals were rounded to. The rest is exact.
    grid: Decimal | None = None


def game_statistics(rules: Rules, outcomes: Sequence[Outcome], chances: TurnChances) -> GameStatistics | None:
    """The figures of one game, or None if it can reach a turn that is never used up."""
    if only_adds(rules, outcomes):
        if not can_end(turns := reachable_turns(rules, outcomes, chances)):
            return None
        effects = [turn.effects for turn in turns]
        means, by_turn = payouts_from_each_turn(effects), shots_in_each_turn(effects)
        mean, variance, shots = means[0], _variance(turns, by_turn, means), math.fsum(by_turn)
        win_chance, grid = win_probability(turns, rules.stake)
        hit_chance, hit_grid = win_probability(turns, Decimal(0))
        grid = grid or hit_grid
    else:
        if not (game := StateGame(rules, outcomes, chances)).can_end:
            return None
        mean = float(game.payout(game.table))
        variance, shots = game.variance(mean), math.fsum(each.sum() for each in game.flow.shots)
        win_chance, hit_chance, grid = game.chance_above(rules.stake), game.chance_above(Decimal(0)), None
    return GameStatistics(
        expected_payout=mean,
        house_edge=1 - mean / float(rules.stake),
        return_to_player=mean / float(rules.stake),
        standard_deviation=math.sqrt(variance),
        win_probability=win_chance,
        shots_per_game=shots,
        hit_probability=hit_chance,
        grid=grid,
    )


def expected_payout(rules: Rules, outcomes: Sequence[Outcome], chances: TurnChances) -> float | None:
    """The mean alone, for searches that score many candidates. None if the game cannot end."""
    if only_adds(rules, outcomes):
        turns = reachable_turns(rules, outcomes, chances)
        return payouts_from_each_turn([turn.effects for turn in turns])[0] if can_end(turns) else None
    game = StateGame(rules, outcomes, chances)
    return float(game.payout(game.table)) if game.can_end else None


def payout_distribution(rules: Rules, outcomes: Sequence[Outcome], chances: TurnChances) -> Distribution:
    """Raises ValueError if the game can reach a turn that is never used up."""
    if only_adds(rules, outcomes):
        if can_end(turns := reachable_turns(rules, outcomes, chances)):
            return distribution_of(turns)
    elif (game := StateGame(rules, outcomes, chances)).can_end:
        return game.distribution()
    raise ValueError("The game cannot end: it can reach a turn that no shot uses up.")


def _variance(turns: Sequence[Turn], shots_by_turn: Sequence[float], means: Sequence[float]) -> float:
    """Each shot changes the game's expected total, and these martingale differences' variances add up.

    The usual formula, the mean square less the squared mean, would lose its digits with large prizes.
    """
    terms = []
    for turn, shots, mean, later_mean in zip(turns, shots_by_turn, means, means[1:], strict=False):
        changes = [(branch, 0.0) for branch in turn.retries]
        changes += [(branch, later_mean * branch.goes_on - mean) for branch in turn.endings]
        terms += [shots * branch.chance * (float(branch.prize) + change) ** 2 for branch, change in changes]
    return math.fsum(terms)
