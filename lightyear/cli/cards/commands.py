"""The `cards` commands."""

import re
from random import Random
from typing import Annotated

import typer

from lightyear.cli.options import AsJson, Seed, count, keys_of, option, print_json, read
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import TerminalProgress, say, show_table

app = typer.Typer(help="Poker counts, draws and three card games.", no_args_is_help=True)

GameName = Annotated[str, typer.Argument(metavar="GAME", help="go-fish, crazy-eights or midnight-baseball.")]
Players = Annotated[int, option("N", "Seats: 2 to 6, but 4 in midnight-baseball.")]
Price = Annotated[int | None, option("CHIPS", "In midnight-baseball, a bought card's price. Default: 1.")]

_LARGEST_PILE = 1000


def _listed(text: str) -> list[str]:
    return [part for part in re.split(r"[,\s]+", text) if part]


@app.command()
def hands(
    cards: Annotated[int, option("N", "Cards in a hand, 2 to 7.")] = 5,
    jokers: Annotated[int, option("N", "Jokers added to the deck.")] = 0,
    wild: Annotated[str, option("3,9", "Ranks that are wild.")] = "",
    as_json: AsJson = False,
) -> None:
    """The exact count and chance of each poker hand."""
    from lightyear.analysis.rounding import counted, percent
    from lightyear.cards.counting import count_hands, formulas, inversions
    from lightyear.cards.deck import DECK, parse_rank, rank_name
    from lightyear.cards.ranking import HAND_SIZE

    wild_ranks = sorted(set(map(parse_rank, _listed(wild))))
    counts = count_hands(cards, jokers, wild_ranks)
    total, is_plain = sum(counts.values()), not (jokers or wild_ranks)
    if as_json:
        chances = {key: ways / total for key, ways in counts.items()}
        print_json(total=total, counts=counts, probabilities=chances)
        return
    wilds = [counted(jokers, "joker")] * bool(jokers) + [rank_name(rank, plural=True) for rank in wild_ranks]
    deck = f"C({len(DECK) + jokers},{cards}) = {total:,} hands of {cards} cards"
    say(deck if is_plain else f"{deck}, with {' and '.join(wilds)} wild", "bold")
    written = formulas(cards) if is_plain and cards <= HAND_SIZE else {}
    rows = [
        [key.replace("_", " "), *[written.get(key, "")] * bool(written), f"{ways:,}", percent(ways / total)]
        for key, ways in counts.items()
        if ways
    ]
    show_table(
        ["Hand", *["Formula"] * bool(written), "Count", "Chance"], rows, text_columns=1 + bool(written)
    )
    if written and cards == HAND_SIZE:
        say("Of the straight flushes, 4 are royal: one in each suit.")
    if upside_down := inversions(counts):
        cause = f"With {cards} cards" if is_plain else "With these wild cards"
        say(f"{cause}, a higher hand can be commoner than a lower one:")
        for higher, lower in upside_down:
            say(f"  {higher} is commoner than {lower}".replace("_", " "))


@app.command()
def draw(
    rank: Annotated[str, option("5,Q", "Wanted ranks.")] = "",
    suit: Annotated[str, option("hearts", "Wanted suits. With --rank, either will do.")] = "",
    both: Annotated[bool, typer.Option("--both", help="A card must have a wanted rank and suit.")] = False,
    seen: Annotated[str, option("5h,QS", "Cards that are out of the deck.")] = "",
    left: Annotated[int | None, option("N", "Cards left, in place of --seen.")] = None,
    wanted: Annotated[str, option("3,6", "With --left: wanted cards, of one kind or two.")] = "",
    overlap: Annotated[int, option("N", "With --wanted: cards of both kinds.")] = 0,
    draws: Annotated[int, option("N", "Cards drawn, with none put back.")] = 1,
    at_least: Annotated[int, option("N", "How many wanted cards are needed.")] = 1,
    as_json: AsJson = False,
) -> None:
    """The exact chance of drawing wanted cards, with its working."""
    from lightyear.analysis.rounding import percent
    from lightyear.cards.deck import parse_card, parse_rank, parse_suit
    from lightyear.cards.drawing import draw_chance, pile_from_cards, pile_from_counts

    by_cards, by_counts = bool(rank or suit or seen or both), bool(wanted or overlap or left is not None)
    if by_cards == by_counts or not (_listed(rank + suit) or _listed(wanted)):
        raise InputError(
            "Say what is wanted in one way: --rank or --suit, with --seen; or --wanted, with --left."
        )
    if by_cards:
        ranks, suits = set(map(parse_rank, _listed(rank))), set(map(parse_suit, _listed(suit)))
        pile = pile_from_cards(ranks, suits, [parse_card(card) for card in _listed(seen)], both=both)
    else:
        kinds, left = [read("--wanted", each) for each in _listed(wanted)], 52 if left is None else left
        if any(each % 1 or each < 0 for each in kinds) or not 1 <= left <= _LARGEST_PILE:
            raise InputError(f"--wanted takes whole numbers, and --left one from 1 to {_LARGEST_PILE:,}.")
        pile = pile_from_counts(left, list(map(int, kinds)), overlap)
    chance, working = draw_chance(pile, draws, at_least)
    if as_json:
        fraction = f"{chance.numerator}/{chance.denominator}"
        print_json(
            probability=float(chance), fraction=fraction, left=pile.left, wanted=pile.wanted, working=working
        )
    else:
        for line in working[:-1]:
            say(line)
        say(f"{working[-1]} = {percent(float(chance))}", "bold")


@app.command()
def play(game: GameName, players: Players = 4, price: Price = None, seed: Seed = None) -> None:
    """Play a card game against computer players."""
    from lightyear.analysis.request import choose_seed
    from lightyear.cards.games import dealer
    from lightyear.cli.cards.seat import take_seat

    deal, seed = dealer(game, players, price), choose_seed(seed)
    table = deal(Random(seed))
    say(f"{table.title}, {players} players, seed {seed}", "bold")
    take_seat(table)


@app.command()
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
    rows = []
    for seat, (chance, interval) in enumerate(seats, 1):
        ends = " to ".join(percent(end, widest) for end in interval)
        rows.append([f"Seat {seat}", percent(chance, ChanceMargin(widest)), ends])
    show_table(["Seat", "Chance of winning", "95% interval"], rows)
    ties = f" Tied winners share the win, as in {odds.ties:,} of these games." if odds.ties else ""
    say(f"Seat 1 starts.{ties}")
    margin = odds.mean_length_margin
    decimals = decimals_earned(margin) if margin else 0
    mean = f"{odds.mean_length:,.{decimals}f}" + (f" ± {margin:.{decimals}f}" if margin else "")
    say(f"A game lasted {mean} turns on average, from {odds.shortest} to {odds.longest}.")
