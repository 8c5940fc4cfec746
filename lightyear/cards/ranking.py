"""The best poker hand that some cards can make. A wild card may stand for any card, even one that is held."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from lightyear.cards.deck import ACE, RANKS, SUITS, Card

CATEGORIES = (
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "five_of_a_kind",
)
"""Lowest first."""

HAND_SIZE = 5
STRAIGHTS = {
    top: frozenset(rank if rank > 1 else ACE for rank in range(top - 4, top + 1)) for top in RANKS[3:]
}

_SETS = {
    "five_of_a_kind": (5,),
    "four_of_a_kind": (4,),
    "full_house": (3, 2),
    "three_of_a_kind": (3,),
    "two_pair": (2, 2),
    "pair": (2,),
    "high_card": (1,),
}


class Hand(NamedTuple):
    """A better hand compares greater. `ranks` break ties, the weightiest first."""

    level: int
    ranks: tuple[int, ...]

    @property
    def category(self) -> str:
        return CATEGORIES[self.level]

    @property
    def name(self) -> str:
        return self.category.replace("_", " ")


def best_hand(cards: Sequence[Card], wild_ranks: Collection[int] = ()) -> Hand:
    natural = [card for card in cards if card.rank not in wild_ranks]
    wilds = len(cards) - len(natural)
    counts = Counter(card.rank for card in natural)
    suited = [{card.rank for card in natural if card.suit == suit} for suit in SUITS]
    suited = [ranks for ranks in suited if len(ranks) + wilds >= HAND_SIZE]
    for level in reversed(range(len(CATEGORIES))):
        if ranks := max(_ways(CATEGORIES[level], counts, suited, wilds), default=None):
            return Hand(level, ranks)
    return Hand(0, ())


def _ways(
    category: str, counts: Counter[int], suited: list[set[int]], wilds: int
) -> Iterator[tuple[int, ...]]:
    if category in _SETS:
        yield from _sets(_SETS[category], counts, wilds)
    elif category == "flush":
        for ranks in suited:
            # Wild cards fill the highest places that the suit lacks.
            filled = [rank for rank in reversed(RANKS) if rank not in ranks][:wilds]
            yield tuple(sorted([*ranks, *filled], reverse=True)[:HAND_SIZE])
    else:
        for ranks in suited if category == "straight_flush" else [set(counts)]:
            if len(ranks) + wilds >= HAND_SIZE:
                yield from ((top,) for top, run in STRAIGHTS.items() if len(run - ranks) <= wilds)


def _sets(sizes: tuple[int, ...], counts: Counter[int], wilds: int) -> Iterator[tuple[int, ...]]:
    """Ranks for sets of these sizes, then the kickers."""
    if sum(sizes) > wilds + sum(sorted(counts.values())[-len(sizes) :]):
        return
    for chosen in permutations({*counts, ACE}, len(sizes)):
        spare = wilds - sum(max(0, size - counts[rank]) for size, rank in zip(sizes, chosen, strict=True))
        if spare >= 0:
            others = sorted((rank for rank in counts.elements() if rank not in chosen), reverse=True)
            yield (*chosen, *([ACE] * spare + others)[: HAND_SIZE - sum(sizes)])
