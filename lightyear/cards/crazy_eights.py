"""Crazy Eights: its rules and its computer player."""

from collections import Counter
from random import Random
from typing import Literal, NamedTuple

from lightyear.cards.deck import ACE, SUITS, Card
from lightyear.cards.table import Event, Game, spread

EIGHT = 8


class Discard(NamedTuple):
    card: Card
    suit: str
    """The suit to follow: the card's own, or the one that an eight names."""


EightsMove = Discard | Literal["draw", "pass"]


class EightsView(NamedTuple):
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    top: Card
    suit: str
    pile: int
    moves: tuple[EightsMove, ...]


def points(card: Card) -> int:
    """What a card counts against its holder in a blocked game."""
    return {EIGHT: 50, ACE: 1}.get(card.rank, min(card.rank, 10))


def choose(view: EightsView, random: Random) -> EightsMove:
    """Play whenever possible: eights last, towards the longest suit, costly cards first."""
    lengths = Counter(card.suit for card in view.hand if card.rank != EIGHT)
    return max(
        (move for move in view.moves if isinstance(move, Discard)),
        key=lambda move: (move.card.rank != EIGHT, lengths[move.suit], points(move.card), random.random()),
        default=view.moves[-1],
    )


class CrazyEights(Game[EightsView, EightsMove]):
    name, title = "crazy-eights", "Crazy Eights"

    def __init__(self, players: int, random: Random) -> None:
        super().__init__(players, random, choose)
        self.hands = self._deal(7 if players == 2 else 5)
        while self.pile[-1].rank == EIGHT:
            self.pile.insert(len(self.pile) // 2, self.pile.pop())
        self.discards = [self.pile.pop()]
        self.suit = self.discards[-1].suit
        self._passes = 0

    def view(self) -> EightsView:
        hand = tuple(sorted(self.hands[self.seat], key=lambda card: (card.suit, card.rank)))
        sizes = tuple(map(len, self.hands))
        return EightsView(hand, sizes, self.discards[-1], self.suit, len(self.pile), self.moves())

    def moves(self) -> tuple[EightsMove, ...]:
        moves: list[EightsMove] = []
        for card in self.hands[self.seat]:
            if card.rank == EIGHT:
                moves += [Discard(card, suit) for suit in SUITS]
            elif card.suit == self.suit or card.rank == self.discards[-1].rank:
                moves.append(Discard(card, card.suit))
        if self.pile:
            moves.append("draw")
        return tuple(moves) or ("pass",)

    def _apply(self, move: EightsMove) -> None:
        seat, hand = self.seat, self.hands[self.seat]
        if move == "draw":
            hand.append(self.pile.pop())
            self.events.append(Event(seat, "drew a card", f"drew {hand[-1]}", "draw"))
            return
        self.turns += 1
        self.seat = (seat + 1) % self.players
        if isinstance(move, Discard):
            hand.remove(move.card)
            self.discards.append(move.card)
            self.suit, self._passes = move.suit, 0
            named = f" and named {SUITS[move.suit]}s" if move.card.rank == EIGHT and hand else ""
            self._tell(seat, f"played {move.card}{named}")
        else:
            self._passes += 1
            self._tell(seat, "passed")
        if not hand:
            self.winners = (seat,)
        elif self._passes == self.players:
            totals = [sum(map(points, held)) for held in self.hands]
            for each, total in enumerate(totals):
                self._tell(each, f"could not play {spread(self.hands[each])}: {total} in penalty points")
            self._finish([-total for total in totals])
