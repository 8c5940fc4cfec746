"""What the games share: seats, legal moves, and what each seat is told."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from lightyear.cards.deck import DECK, Card
from lightyear.files.errors import InputError

View = TypeVar("View")
Move = TypeVar("Move")
Deed = Literal["draw", "turn", "other"]

PERSON = 0
"""The seat that starts, and that events call "You"."""


class Event(NamedTuple):
    """What the table saw a seat do, and what that seat alone saw."""

    seat: int
    text: str
    private: str = ""
    # A run of draws, or of turned cards, is told as one.
    deed: Deed = "other"
    card: Card | None = None

    def seen_by(self, seat: int) -> str:
        return self.private if self.private and seat == self.seat else self.text


def seat_name(seat: int, you: str = "You") -> str:
    return you if seat == PERSON else f"Seat {seat + 1}"


def spread(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


class Game(ABC, Generic[View, Move]):
    """One deal. `seat` is to move, until there are `winners`."""

    name: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[range] = range(2, 7)

    def __init__(self, players: int, random: Random, strategy: Callable[[View, Random], Move]) -> None:
        self.players = players
        self.pile = random.sample(DECK, len(DECK))
        self.seat = PERSON
        self.turns = 0
        self.winners: tuple[int, ...] = ()
        self.events: list[Event] = []
        self._strategy = strategy
        self._whims = Random(random.getrandbits(64))

    @abstractmethod
    def view(self) -> View:
        """All that the seat to move can see or could remember, and nothing else."""

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """The legal moves."""

    @abstractmethod
    def _apply(self, move: Move) -> None: ...

    def play(self, move: Move) -> None:
        if self.winners or move not in self.moves():
            raise InputError("That move is not allowed now.")
        self._apply(move)

    def computer_move(self) -> Move:
        return self._strategy(self.view(), self._whims)

    def _deal(self, cards: int) -> list[list[Card]]:
        return [[self.pile.pop() for _ in range(cards)] for _ in range(self.players)]

    def _after(self, seat: int) -> list[int]:
        """Every seat, clockwise, ending with this one."""
        return [(seat + step) % self.players for step in range(1, self.players + 1)]

    def _tell(self, seat: int, text: str, private: str = "") -> None:
        self.events.append(Event(seat, text, private))

    def _finish(self, scores: Sequence[int]) -> None:
        self.winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
