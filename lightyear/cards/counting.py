"""How many hands of each kind a deck holds, counted by ranks and then by suits, and the textbook formulas."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from lightyear.cards.deck import RANKS
from lightyear.cards.ranking import CATEGORIES, HAND_SIZE, STRAIGHTS
from lightyear.files.errors import InputError

FEWEST_CARDS, MOST_CARDS, MOST_JOKERS = 2, 7, 52

_SUITS = 4
_LEVEL = {category: level for level, category in enumerate(CATEGORIES)}

_SET_FORMULAS = {
    "four_of_a_kind": (4, "13 × C(4,4)", 12),
    "full_house": (5, "13 × C(4,3) × 12 × C(4,2)", 11),
    "three_of_a_kind": (3, "13 × C(4,3)", 12),
    "two_pair": (4, "C(13,2) × C(4,2)²", 11),
    "pair": (2, "13 × C(4,2)", 12),
}
"""The cards in the sets, the ways to choose them, and the ranks left for the other cards."""

_FIVE_CARD_FORMULAS = {
    "straight_flush": "10 × 4",
    "flush": "(C(13,5) − 10) × 4",
    "straight": "10 × (4⁵ − 4)",
    "high_card": "(C(13,5) − 10) × (4⁵ − 4)",
}
_POWERS = {2: "²", 3: "³", 4: "⁴"}


def count_hands(
    cards: int, jokers: int = 0, wild_ranks: Collection[int] = (), ranks: Sequence[int] = RANKS
) -> dict[str, int]:
    """Highest first. Each hand counts once, as the best that it can make. Fewer `ranks` make a small deck."""
    if not FEWEST_CARDS <= cards <= MOST_CARDS:
        raise InputError(f"A hand has {FEWEST_CARDS} to {MOST_CARDS} cards, not {cards}.")
    if not 0 <= jokers <= MOST_JOKERS:
        raise InputError(f"A deck can have 0 to {MOST_JOKERS} jokers, not {jokers}.")
    natural = [rank for rank in ranks if rank not in wild_ranks]
    wild_cards = jokers + _SUITS * (len(ranks) - len(natural))
    counts: Counter[int] = Counter()
    for wilds in range(min(cards, wild_cards) + 1):
        for hand in combinations_with_replacement(natural, cards - wilds):
            for level, suitings in _levels(Counter(hand), wilds):
                counts[level] += comb(wild_cards, wilds) * suitings
    return {category: counts[_LEVEL[category]] for category in reversed(CATEGORIES)}


def _levels(held: Counter[int], wilds: int) -> Iterator[tuple[int, int]]:
    """For so many of each rank: the hands that they make, and in how many ways of giving them suits."""
    suitings = prod(comb(_SUITS, count) for count in held.values())
    if not suitings:
        return
    unsuited = _unsuited_level(held, wilds)
    needed = HAND_SIZE - wilds
    if unsuited < _LEVEL["straight_flush"]:
        # Two suits cannot both make a flush here: that takes 2 × needed + wilds cards, so 3 wilds, with 2
        # cards of each suit among 7. Those hands are counted by `_two_suited`.
        for size in range(needed, len(held) + 1):
            for suited in combinations(held, size):
                ways = _SUITS * prod(
                    comb(_SUITS - 1, count - (rank in suited)) for rank, count in held.items()
                )
                is_run = _has_run(frozenset(suited), wilds)
                if 2 * needed <= held.total() and not is_run:
                    continue
                yield max(unsuited, _LEVEL["straight_flush" if is_run else "flush"]), ways
                suitings -= ways
        if 2 * needed <= held.total():
            twice = _two_suited(held, wilds)
            yield _LEVEL["straight_flush"], -twice
            suitings += twice
    yield unsuited, suitings


def _two_suited(held: Counter[int], wilds: int) -> int:
    """Suitings that were counted twice, as a straight flush in each of two suits.

    Such a hand has 3 wilds and 4 different ranks, since a pair would make five of a kind. It is four of a
    kind at least, so a plain flush does not matter.
    """
    pairs = (frozenset(pair) for pair in combinations(held, 2))
    both = sum(_has_run(pair, wilds) and _has_run(frozenset(held) - pair, wilds) for pair in pairs)
    return both * comb(_SUITS, 2)


@cache
def _has_run(ranks: frozenset[int], wilds: int) -> bool:
    return any(len(run - ranks) <= wilds for run in STRAIGHTS.values())


def _unsuited_level(held: Counter[int], wilds: int) -> int:
    most, next_most = [*sorted(held.values(), reverse=True), 0, 0][:2]
    made = {
        "five_of_a_kind": most + wilds >= 5,
        "four_of_a_kind": most + wilds >= 4,
        "full_house": most + wilds >= 3 and next_most >= 2,
        "straight": _has_run(frozenset(held), wilds),
        "three_of_a_kind": most + wilds >= 3,
        "two_pair": next_most >= 2,
        "pair": most + wilds >= 2,
        "high_card": True,
    }
    return next(_LEVEL[category] for category, is_made in made.items() if is_made)


def inversions(counts: dict[str, int]) -> list[tuple[str, str]]:
    """Each hand that is commoner than a lower one, with the highest such lower one."""
    possible = [category for category, count in counts.items() if count]
    return [
        (higher, lower)
        for place, higher in enumerate(possible)
        if (lower := next((each for each in possible[place + 1 :] if counts[each] < counts[higher]), None))
    ]


def formulas(cards: int) -> dict[str, str]:
    """The textbook formula for each hand of a plain deck, of up to five cards."""
    found = dict(_FIVE_CARD_FORMULAS) if cards == HAND_SIZE else {"high_card": _singles(13, cards)}
    for category, (used, ways, ranks_left) in _SET_FORMULAS.items():
        if used <= cards:
            found[category] = f"{ways} × {_singles(ranks_left, cards - used)}" if used < cards else ways
    return found


def _singles(ranks: int, cards: int) -> str:
    return f"{ranks} × 4" if cards == 1 else f"C({ranks},{cards}) × 4{_POWERS[cards]}"
