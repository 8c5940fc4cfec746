"""Midnight Baseball: its rules and its computer player."""

import math
from random import Random
from typing import NamedTuple

from lightyear.cards.deck import Card, rank_name
from lightyear.cards.ranking import Hand, best_hand
from lightyear.cards.table import Event, Game

DEALT, WILD, BUYS = 7, (3, 9), 4
CHIPS, ANTE, PRICE, LIMIT, MOST_RAISES = 30, 1, 1, 5, 3


class Action(NamedTuple):
    """turn; up, down or no, to a card for sale; bet or pass; match, raise or fold."""

    word: str
    chips: int = 0


class SeatView(NamedTuple):
    """One seat, as the whole table sees it."""

    showing: tuple[Card, ...]
    hand: Hand
    face_down: int
    chips: int
    is_in: bool


class BaseballView(NamedTuple):
    seat: int
    places: tuple[SeatView, ...]
    pot: int
    owed: int
    price: int
    moves: tuple[Action, ...]


def _promise(place: SeatView) -> float:
    """A rough weight for the hand that a seat will end with. Wild cards make those to come worth more."""
    wilds = sum(card.rank in WILD for card in place.showing)
    return math.exp(min(9, place.hand.level + place.face_down * (0.65 + 0.35 * wilds)) / 1.3)


def choose(view: BaseballView, random: Random) -> Action:
    """Bet when well ahead, and pay only what the pot is worth at a guessed chance of winning."""
    if len(view.moves) == 1:
        return view.moves[0]
    own, left = view.places[view.seat], [place for place in view.places if place.is_in]
    best = max(place.hand for place in left)
    if Action("no") in view.moves:
        is_last_hope = not own.face_down and own.hand <= best
        return Action("down" if view.price * (1 if is_last_hope else 4) <= view.pot else "no")
    if not own.face_down and own.hand < best:
        chance = 0.0
    else:
        chance = _promise(own) / sum(_promise(each) for each in left if each.face_down or each.hand == best)
    stakes = [move for move in view.moves if move.chips]
    if stakes and chance > 1 / len(left) + (0.3 if view.owed else 0.1) + 0.1 * random.random():
        return stakes[min(len(stakes) - 1, int(chance * LIMIT))]
    if not view.owed:
        return Action("pass")
    return Action("match" if chance * (view.pot + view.owed) >= view.owed else "fold")


def describe(hand: Hand) -> str:
    """Such as: ace high; pair, kings; flush, queen high."""
    if hand.category in ("high_card", "straight", "flush", "straight_flush"):
        top = f"{rank_name(hand.ranks[0])} high"
        return top if hand.category == "high_card" else f"{hand.name}, {top}"
    sets = hand.ranks[: 2 if hand.category in ("two_pair", "full_house") else 1]
    return f"{hand.name}, {' and '.join(rank_name(rank, plural=True) for rank in sets)}"


def _chips(count: int) -> str:
    return f"{count} chip{'s' * (count != 1)}"


class MidnightBaseball(Game[BaseballView, Action]):
    name, title = "midnight-baseball", "Midnight Baseball"
    seats = range(4, 5)

    def __init__(self, players: int, random: Random, price: int = PRICE) -> None:
        super().__init__(players, random, choose)
        self.price = price
        self.face_down = self._deal(DEALT)
        self.showing: list[list[Card]] = [[] for _ in range(players)]
        self.hands = [best_hand([])] * players
        self.chips = [CHIPS - ANTE] * players
        self.pot = ANTE * players
        self.staked = [0] * players
        """Bets alone: antes and bought cards belong to the main pot."""
        self.left = list(range(players))
        self._gone: list[int] = []
        self._turner = self.seat
        self._may_buy = False
        self._to_bet: list[int] = []
        self._bets = 0

    def view(self) -> BaseballView:
        places = tuple(
            SeatView(tuple(cards), self.hands[seat], len(down), self.chips[seat], seat in self.left)
            for seat, (cards, down) in enumerate(zip(self.showing, self.face_down, strict=True))
        )
        return BaseballView(self.seat, places, self.pot, self._owed(), self.price, self.moves())

    def moves(self) -> tuple[Action, ...]:
        if self._may_buy:
            return Action("up"), Action("down"), Action("no")
        if not self._to_bet:
            return (Action("turn"),)
        owed = self._owed()
        can_stake = self._bets <= MOST_RAISES and self._has_rival(self.seat)
        sizes = range(1, min(LIMIT, self.chips[self.seat] - owed) + 1) if can_stake else ()
        if owed:
            return Action("match"), *(Action("raise", size) for size in sizes), Action("fold")
        return Action("pass"), *(Action("bet", size) for size in sizes)

    def _owed(self) -> int:
        return min(self.chips[self.seat], max(self.staked) - self.staked[self.seat])

    def _has_rival(self, seat: int) -> bool:
        return any(self.chips[other] for other in self.left if other != seat)

    def _pay(self, chips: int) -> None:
        self.chips[self.seat] -= chips
        self.pot += chips

    def _leave(self, why: str) -> None:
        self.left.remove(self.seat)
        self._gone.append(self.seat)
        self._tell(self.seat, why)

    def _apply(self, move: Action) -> None:
        if self._to_bet:
            self._bet(move)
            return
        self._may_buy = False
        if move.word == "turn":
            card = self.face_down[self.seat].pop()
            self._show(card, Event(self.seat, f"turned {card}", deed="turn", card=card))
        elif move.word == "up":
            self._pay(self.price)
            card = self.pile.pop()
            self._show(card, Event(self.seat, f"paid {_chips(self.price)} and got {card}"))
        elif move.word == "down":
            self._pay(self.price)
            self.face_down[self.seat].insert(0, self.pile.pop())
            self._tell(self.seat, f"paid {_chips(self.price)} for a card face down")
        if not self._may_buy:
            self._judge_turn()

    def _show(self, card: Card, event: Event) -> None:
        self.showing[self.seat].append(card)
        self.hands[self.seat] = best_hand(self.showing[self.seat], WILD)
        self._may_buy = card.rank == BUYS and self.chips[self.seat] >= self.price
        self.events.append(event)

    def _leads(self, seat: int) -> bool:
        return all(self.hands[seat] > self.hands[other] for other in self.left if other != seat)

    def _judge_turn(self) -> None:
        if self._leads(self.seat):
            self._tell(self.seat, f"took the lead ({describe(self.hands[self.seat])})")
        elif self.face_down[self.seat]:
            return
        else:
            self._leave(f"went out ({describe(self.hands[self.seat])})")
        self.turns += 1
        opener = max(self.left, key=self.hands.__getitem__)
        self._bets = 0
        self._call_on(self._after(opener - 1))

    def _bet(self, move: Action) -> None:
        seat, waiting = self.seat, self._to_bet[1:]
        if move.word == "fold":
            self._leave("folded")
        else:
            paid = self._owed() + move.chips
            self._pay(paid)
            self.staked[seat] += paid
            said = {
                "pass": "passed",
                "bet": f"bet {_chips(paid)}",
                "match": f"matched with {_chips(paid)}",
                "raise": f"matched and raised by {_chips(move.chips)}",
            }
            self._tell(seat, said[move.word] + ("" if self.chips[seat] else ", all in"))
        if move.chips:
            self._bets += 1
            waiting = self._after(seat)[:-1]
        self._call_on(waiting)

    def _call_on(self, seats: list[int]) -> None:
        """The next of these seats with a bet to decide, or else the next to turn cards."""
        self._to_bet = [
            seat
            for seat in seats
            if seat in self.left
            and self.chips[seat]
            and (self._has_rival(seat) or self.staked[seat] < max(self.staked))
        ]
        if len(self.left) == 1:
            self._settle()
        elif self._to_bet:
            self.seat = self._to_bet[0]
        else:
            behind = (
                seat for seat in self._after(self._turner) if seat in self.left and not self._leads(seat)
            )
            self.seat = self._turner = next(behind)
            self._judge_turn()

    def _settle(self) -> None:
        """A short stack wins only what it matched. The rest goes to whoever paid and lasted longest."""
        self.winners = (self.left[0],)
        main, matched = self.pot - sum(self.staked), 0
        for seat in [*self.left, *reversed(self._gone)]:
            share = main + sum(max(0, min(stake, self.staked[seat]) - matched) for stake in self.staked)
            main, matched = 0, max(matched, self.staked[seat])
            if share:
                self.pot -= share
                self.chips[seat] += share
                self._tell(seat, f"took {'the' if seat in self.left else 'a side'} pot of {_chips(share)}")
        for seat, chips in enumerate(self.chips):
            self._tell(seat, f"ended with {_chips(chips)} ({chips - CHIPS:+})")
