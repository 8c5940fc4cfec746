"""The games by name, and each seat's chance over many of them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from lightyear.cards.baseball import ANTE, CHIPS, MidnightBaseball
from lightyear.cards.crazy_eights import CrazyEights
from lightyear.cards.go_fish import GoFish
from lightyear.cards.table import Game
from lightyear.files.errors import InputError
from lightyear.files.text import quoted
from lightyear.payout.interval import share_interval

Dealer = Callable[[Random], Game[Any, Any]]

_KINDS: tuple[type[GoFish | CrazyEights | MidnightBaseball], ...] = (GoFish, CrazyEights, MidnightBaseball)
GAMES = {kind.name: kind for kind in _KINDS}
MOST_GAMES = 10_000_000
_FEWEST_FOR_MARGIN = 30


@dataclass(frozen=True)
class SeatOdds:
    game: str
    games: int
    seed: int
    win_probabilities: list[float]
    win_probability_intervals: list[tuple[float, float]]
    ties: int
    mean_length: float
    """In turns, as are the three below."""
    mean_length_margin: float | None
    """95%, or None from too few games for the normal approximation."""
    shortest: int
    longest: int


def dealer(name: str, players: int, price: int | None = None) -> Dealer:
    if (game := GAMES.get(name.lower())) is None:
        raise InputError(f"{quoted(name)} is not a game. Choose from {', '.join(GAMES)}.")
    if players not in game.seats:
        fewest, most = game.seats[0], game.seats[-1]
        allowed = f"{fewest} to {most}" if fewest < most else most
        raise InputError(f"{game.title} takes {allowed} players, not {players}.")
    if price is None:
        return lambda random: game(players, random)
    if game is not MidnightBaseball:
        raise InputError(f"{game.title} has no cards to buy, so it takes no price.")
    if not 0 <= price <= CHIPS - ANTE:
        raise InputError(f"The price must be from 0 to {CHIPS - ANTE} chips, not {price}.")
    return lambda random: MidnightBaseball(players, random, price)


def simulate_games(
    deal: Dealer, games: int, seed: int, report: Callable[[int], None] = lambda _: None
) -> SeatOdds:
    """Computer players in every seat. `report` hears how many games are done."""
    if not 1 <= games <= MOST_GAMES:
        raise InputError(f"The games must number from 1 to {MOST_GAMES:,}.")
    random, sample = Random(seed), deal(Random(seed))
    wins, ties, lengths = [Fraction(0)] * sample.players, 0, []
    for done in range(games):
        game = deal(random)
        while not game.winners:
            game.play(game.computer_move())
        for seat in game.winners:
            wins[seat] += Fraction(1, len(game.winners))
        ties += len(game.winners) > 1
        lengths.append(game.turns)
        report(done + 1)
    # Shared wins vary less than whole ones, so the binomial interval, rounded outwards, is on the safe side.
    intervals = [
        (share_interval(math.floor(won), games)[0], share_interval(math.ceil(won), games)[1]) for won in wins
    ]
    mean, margin = sum(lengths) / games, None
    if games >= _FEWEST_FOR_MARGIN:
        margin = 1.96 * math.sqrt(sum((length - mean) ** 2 for length in lengths) / (games - 1) / games)
    chances = [float(won / games) for won in wins]
    return SeatOdds(
        sample.name, games, seed, chances, intervals, ties, mean, margin, min(lengths), max(lengths)
    )
