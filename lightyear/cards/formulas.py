"""The textbook formula for each hand of a plain deck of up to five cards."""

from lightyear.cards.ranking import HAND_SIZE

_SETS = {
    "four_of_a_kind": (4, "13 × C(4,4)", 12),
    "full_house": (5, "13 × C(4,3) × 12 × C(4,2)", 11),
    "three_of_a_kind": (3, "13 × C(4,3)", 12),
    "two_pair": (4, "C(13,2) × C(4,2)²", 11),
    "pair": (2, "13 × C(4,2)", 12),
}
"""The cards in the sets, the ways to choose them, and the ranks left for the other cards."""

_FIVE_CARDS = {
    "straight_flush": "10 × 4",
    "flush": "(C(13,5) − 10) × 4",
    "straight": "10 × (4⁵ − 4)",
    "high_card": "(C(13,5) − 10) × (4⁵ − 4)",
}
_POWERS = {2: "²", 3: "³", 4: "⁴"}


def formulas(cards: int) -> dict[str, str]:
    found = dict(_FIVE_CARDS) if cards == HAND_SIZE else {"high_card": _singles(13, cards)}
    for category, (used, ways, ranks_left) in _SETS.items():
        if used <= cards:
            found[category] = f"{ways} × {_singles(ranks_left, cards - used)}" if used < cards else ways
    return found


def _singles(ranks: int, cards: int) -> str:
    return f"{ranks} × 4" if cards == 1 else f"C({ranks},{cards}) × 4{_POWERS[cards]}"
