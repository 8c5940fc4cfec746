"""Cards, and their names as people type them."""

from typing import NamedTuple

from lightyear.files.errors import InputError
from lightyear.files.text import quoted

ACE = 14
RANKS = range(2, ACE + 1)
SUITS = {"c": "club", "d": "diamond", "h": "heart", "s": "spade"}

_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_LETTERS = {11: "J", 12: "Q", 13: "K", ACE: "A"}


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def letter(self) -> str:
        return _LETTERS.get(self.rank, str(self.rank))

    def __str__(self) -> str:
        return self.letter + _SYMBOLS[self.suit]


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def rank_name(rank: int, *, plural: bool = False) -> str:
    word = _WORDS[rank - 2]
    return word + ("es" if word == "six" else "s") * plural


_RANK_SPELLINGS = {"t": 10} | {
    spelling: rank
    for rank in RANKS
    for short in [str(_LETTERS.get(rank, rank)).lower()]
    for spelling in (short, f"{short}s", rank_name(rank), rank_name(rank, plural=True))
}
_SUIT_SPELLINGS = {
    spelling: suit for suit, word in SUITS.items() for spelling in (suit, word, f"{word}s", _SYMBOLS[suit])
}


def parse_rank(text: str) -> int:
    if (rank := _RANK_SPELLINGS.get(text.strip().lower())) is None:
        raise InputError(f"{quoted(text)} is not a rank. Write 2 to 10, J, Q, K or A.")
    return rank


def parse_suit(text: str) -> str:
    if (suit := _SUIT_SPELLINGS.get(text.strip().lower())) is None:
        raise InputError(f"{quoted(text)} is not a suit. Write clubs, diamonds, hearts or spades.")
    return suit


def parse_card(text: str) -> Card:
    """Such as 5h, 10♠ or queen of hearts."""
    tidy = text.strip().lower().replace("\ufe0f", "")
    words = [word for word in tidy.split() if word != "of"]
    rank, suit = words if len(words) == 2 else (tidy[:-1], tidy[-1:])
    if rank not in _RANK_SPELLINGS or suit not in _SUIT_SPELLINGS:
        raise InputError(f"{quoted(text)} is not a card. Write its rank and suit, such as 5h, 10s or QD.")
    return Card(_RANK_SPELLINGS[rank], _SUIT_SPELLINGS[suit])
