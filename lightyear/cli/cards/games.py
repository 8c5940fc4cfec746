"""The `cards play` and `cards simulate` commands."""

from random import Random
from typing import Annotated

import typer

from lightyear.cli.options import AsJson, Seed, count, keys_of, option, print_json
from lightyear.report.terminal.console import TerminalProgress, say, show_table

GameName = Annotated[str, typer.Argument(metavar="GAME", help="go-fish, crazy-eights or midnight-baseball.")]
Players = Annotated[int, option("N", "Seats: 2 to 6, but 4 in midnight-baseball.")]
Price = Annotated[int | None, option("CHIPS", "In midnight-baseball, a bought card's price. Default: 1.")]


def play(game: GameName, players: Players = 4, price: Price = None, seed: Seed = None) -> None:
    """Play a card game against computer players."""
    from lightyear.analysis.request import choose_seed
    from lightyear.cards.games import dealer
    from lightyear.cli.cards.seat import take_seat

    deal, seed = dealer(game, players, price), choose_seed(seed)
    table = deal(Random(seed))
    say(f"{table.title}, {players} players, seed {seed}", "bold")
    take_seat(table)


def simulate(
    game: GameName,
    games: Annotated[int, count("Games to play.")] = 2000,
    players: Players = 4,
    price: Price = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Each seat's chance of winning a card game, and the game's length."""
    from lightyear.analysis.request import choose_seed
    from lightyear.analysis.rounding import ChanceMargin, counted, decimals_earned, margin_of, percent
    from lightyear.cards.games import GAMES, dealer, simulate_games

    deal, seed = dealer(game, players, price), choose_seed(seed)
    with TerminalProgress() as progress:
        odds = simulate_games(deal, games, seed, lambda done: progress.update("Playing", done, games))
    if as_json:
        print_json(**keys_of(odds))
        return
    title = GAMES[odds.game].title
    say(f"{title}: {counted(games, 'game')} among {players} computer players, seed {seed}", "bold")
    seats = zip(odds.win_probabilities, odds.win_probability_intervals, strict=True)
    widest = max(margin_of(interval) or 0 for interval in odds.win_probability_intervals)
    show_table(
        ["Seat", "Chance of winning", "95% interval"],
        [
            [
                f"Seat {seat}",
                percent(chance, ChanceMargin(widest)),
                " to ".join(percent(end, widest) for end in interval),
            ]
            for seat, (chance, interval) in enumerate(seats, 1)
        ],
    )
    ties = f" Tied winners share the win, as in {odds.ties:,} of these games." if odds.ties else ""
    say(f"Seat 1 starts.{ties}")
    margin = odds.mean_length_margin
    decimals = decimals_earned(margin) if margin else 0
    mean = f"{odds.mean_length:,.{decimals}f}" + (f" ± {margin:.{decimals}f}" if margin else "")
    say(f"A game lasted {mean} turns on average, from {odds.shortest} to {odds.longest}.")
