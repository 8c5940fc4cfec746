"""The chance of drawing wanted cards, as a fraction with its working."""

from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from lightyear.cards.deck import DECK, SUITS, Card, rank_name
from lightyear.files.errors import InputError


class Pile(NamedTuple):
    """The unseen cards, how many of them are wanted, and how those were counted."""

    left: int
    wanted: int
    working: tuple[str, ...] = ()


def pile_from_cards(
    ranks: Collection[int], suits: Collection[str], seen: Sequence[Card], *, both: bool
) -> Pile:
    """Wanted is a card of any of the ranks or any of the suits; with `both`, of one of each."""
    if repeated := [card for card, count in Counter(seen).items() if count > 1]:
        raise InputError(f"{repeated[0]} is seen twice, but a deck has only one.")
    if both and not (ranks and suits):
        raise InputError("A card that is both needs a rank and a suit.")
    left = [card for card in DECK if card not in seen]
    of_rank, of_suit = sum(card.rank in ranks for card in left), sum(card.suit in suits for card in left)
    of_both = sum(card.rank in ranks and card.suit in suits for card in left)
    rank_words = " or ".join(rank_name(rank, plural=True) for rank in sorted(ranks))
    suit_words = " or ".join(f"{SUITS[suit]}s" for suit in sorted(suits))
    working = [f"Cards left: 52 − {len(seen)} seen = {len(left)}"] if seen else []
    if ranks and suits and not both:
        working.append(f"Wanted: {rank_words} or {suit_words}")
        return pile_from_counts(len(left), [of_rank, of_suit], of_both, tuple(working))
    wanted = of_both if both else of_rank + of_suit
    words = f"{rank_words} of {suit_words}" if both else rank_words or suit_words
    return Pile(len(left), wanted, (*working, f"Wanted: {words}, of which {wanted} are left"))


def pile_from_counts(left: int, kinds: Sequence[int], overlap: int, working: tuple[str, ...] = ()) -> Pile:
    """One or two kinds of wanted card, `overlap` of which are of both kinds."""
    if len(kinds) not in (1, 2) or (overlap and len(kinds) == 1):
        raise InputError("Give one count of wanted cards, or two and their overlap.")
    if not 0 <= overlap <= min(kinds):
        raise InputError("The overlap must be from 0 to the smaller count of wanted cards.")
    if (wanted := sum(kinds) - overlap) > left:
        raise InputError(f"{wanted} wanted cards cannot be among only {left}.")
    if len(kinds) == 2:
        working = (*working, f"{kinds[0]} + {kinds[1]} − {overlap} counted twice = {wanted} wanted cards")
    return Pile(left, wanted, working)


def draw_chance(pile: Pile, draws: int, at_least: int) -> tuple[Fraction, list[str]]:
    """The chance of so many wanted cards or more in so many draws, with none put back."""
    left, wanted, others = pile.left, pile.wanted, pile.left - pile.wanted
    if not 1 <= draws <= left:
        raise InputError(f"The draws must be from 1 to the {left} cards that are left, not {draws}.")
    if not 1 <= at_least <= draws:
        raise InputError(f"With {draws} draws, the cards wanted must be from 1 to {draws}, not {at_least}.")
    hands = comb(left, draws)
    ways = [comb(wanted, hits) * comb(others, draws - hits) for hits in range(draws + 1)]
    chance = Fraction(sum(ways[at_least:]), hands)
    reduced = f"{chance.numerator}/{chance.denominator}"
    if draws == 1:
        steps = [f"wanted ÷ left = {wanted}/{left}", *[reduced] * (reduced != f"{wanted}/{left}")]
    elif at_least == 1:
        none = f"C({others},{draws})/C({left},{draws})"
        steps = [f"1 − P(none) = 1 − {none}", f"1 − {ways[0]:,}/{hands:,}", reduced]
    else:
        possible = (hits for hits in range(at_least, draws + 1) if ways[hits])
        terms = " + ".join(f"C({wanted},{hits}) × C({others},{draws - hits})" for hits in possible)
        steps = [f"({terms or 0})/C({left},{draws})", f"{sum(ways[at_least:]):,}/{hands:,}", reduced]
    return chance, [*pile.working, f"P = {' = '.join(steps)}"]
