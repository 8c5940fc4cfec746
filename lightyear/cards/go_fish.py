"""Go Fish: its rules and its computer player."""

from collections import Counter
from random import Random
from typing import NamedTuple

from lightyear.cards.deck import SUITS, Card, rank_name
from lightyear.cards.table import Game, seat_name, spread

DEALT = 5
BLOCKED_AFTER = 100
"""Misses in a row with the pile empty. Only players who all forget the answers get so far."""


class Ask(NamedTuple):
    seat: int
    rank: int


class FishView(NamedTuple):
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    sets: tuple[tuple[int, ...], ...]
    pile: int
    holds: frozenset[Ask]
    """Asks that must succeed, going by what was said aloud."""
    lacks: frozenset[Ask]
    """Asks that must fail."""
    moves: tuple[Ask, ...]


def choose(view: FishView, random: Random) -> Ask:
    """A sure ask; or else one that can succeed, for the rank nearest a set, from the largest hand."""
    held = Counter(card.rank for card in view.hand)
    return max(
        view.moves,
        key=lambda ask: (
            ask in view.holds,
            ask not in view.lacks,
            held[ask.rank],
            view.hand_sizes[ask.seat],
            random.random(),
        ),
    )


class GoFish(Game[FishView, Ask]):
    name, title = "go-fish", "Go Fish"

    def __init__(self, players: int, random: Random) -> None:
        super().__init__(players, random, choose)
        self.hands = self._deal(DEALT)
        self.sets: list[list[int]] = [[] for _ in range(players)]
        self._holds: set[Ask] = set()
        self._lacks: set[Ask] = set()
        self._misses = 0
        for seat in range(players):
            for rank in sorted({card.rank for card in self.hands[seat]}):
                self._lay_down(seat, rank)

    def view(self) -> FishView:
        return FishView(
            tuple(sorted(self.hands[self.seat])),
            tuple(map(len, self.hands)),
            tuple(map(tuple, self.sets)),
            len(self.pile),
            frozenset(self._holds),
            frozenset(self._lacks),
            self.moves(),
        )

    def moves(self) -> tuple[Ask, ...]:
        ranks = sorted({card.rank for card in self.hands[self.seat]})
        others = [seat for seat, hand in enumerate(self.hands) if hand and seat != self.seat]
        return tuple(Ask(seat, rank) for seat in others for rank in ranks)

    def _apply(self, move: Ask) -> None:
        seat, (asked, rank) = self.seat, move
        given = [card for card in self.hands[asked] if card.rank == rank]
        self._holds.add(Ask(seat, rank))
        self._holds.discard(move)
        self._lacks.add(move)
        self._misses = 0 if given or self.pile else self._misses + 1
        question = f"asked {seat_name(asked, 'you')} for {rank_name(rank, plural=True)}"
        self._tell(seat, f"{question} and got {spread(given)}" if given else f"{question}: go fish")
        again = bool(given)
        if given:
            self.hands[asked] = [card for card in self.hands[asked] if card.rank != rank]
            self.hands[seat] += given
        elif self.pile:
            again = self.pile[-1].rank == rank
            rank = self._draw(seat, shown=again).rank
        self._lay_down(seat, rank)
        for each in (seat, asked):
            if self.pile and not self.hands[each]:
                self._draw(each, why=" for an empty hand")
        if again and self.hands[seat]:
            return
        self.turns += 1
        if any(self.hands) and self._misses < BLOCKED_AFTER:
            self.seat = next(each for each in self._after(seat) if self.hands[each])
            return
        for each, sets in enumerate(self.sets):
            self._tell(each, f"made {len(sets)} set{'s' * (len(sets) != 1)}")
        self._finish([len(sets) for sets in self.sets])

    def _draw(self, seat: int, *, shown: bool = False, why: str = "") -> Card:
        card = self.pile.pop()
        self.hands[seat].append(card)
        if shown:
            self._tell(seat, f"drew {card}, the very rank")
        else:
            self._tell(seat, f"drew a card{why}", f"drew {card}{why}")
            self._lacks = {ask for ask in self._lacks if ask.seat != seat}
        return card

    def _lay_down(self, seat: int, rank: int) -> None:
        rest = [card for card in self.hands[seat] if card.rank != rank]
        if len(self.hands[seat]) - len(rest) == len(SUITS):
            self.hands[seat] = rest
            self.sets[seat].append(rank)
            self._holds.discard(Ask(seat, rank))
            self._tell(seat, f"laid down the four {rank_name(rank, plural=True)}")
