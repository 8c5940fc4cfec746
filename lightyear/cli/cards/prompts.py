"""For each card game: its rules in brief, the table as a person sees it, and their words as a move."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from lightyear.analysis.rounding import counted
from lightyear.cards import baseball
from lightyear.cards.baseball import Action, BaseballView, MidnightBaseball
from lightyear.cards.crazy_eights import EIGHT, CrazyEights, Discard, EightsMove, EightsView
from lightyear.cards.deck import SUITS, parse_card, parse_rank, parse_suit, rank_name
from lightyear.cards.go_fish import Ask, FishView, GoFish
from lightyear.cards.table import PERSON, seat_name, spread
from lightyear.files.errors import InputError


class Prompts(NamedTuple):
    rules: str
    show: Callable[[Any], tuple[list[str], str]]
    """A view as lines, and the question to ask."""
    read: Callable[[Any, list[str]], Any]


def _show_fish(view: FishView) -> tuple[list[str], str]:
    lines = []
    for seat, (size, sets) in enumerate(zip(view.hand_sizes, view.sets, strict=True)):
        laid = ", ".join(rank_name(rank, plural=True) for rank in sets)
        lines.append(f"{seat_name(seat):7} {counted(size, 'card'):9} {laid and 'sets: '}{laid}")
    lines += [f"Pile    {counted(view.pile, 'card')}", f"Your hand: {spread(view.hand)}"]
    seat, rank = view.moves[-1].seat + 1, view.hand[-1].letter
    if len({ask.seat for ask in view.moves}) == 1:
        return lines, f"Ask Seat {seat} for which rank? (such as {rank})"
    return lines, f"Ask which seat, for which rank? (such as {seat} {rank})"


def _read_fish(view: FishView, words: list[str]) -> Ask:
    words = [word for word in words if word not in ("ask", "seat", "for")]
    seats = {str(ask.seat + 1): ask.seat for ask in view.moves}
    if len(words) == len(seats) == 1:
        words = [*seats, *words]
    if len(words) != 2:
        raise InputError("Type a seat's number, then a rank that you hold.")
    if words[0] not in seats:
        raise InputError(f"The seat comes first, and you can ask Seat {' or '.join(seats)}.")
    if (ask := Ask(seats[words[0]], parse_rank(words[1]))) not in view.moves:
        raise InputError(f"You hold no {rank_name(ask.rank, plural=True)}. Ask for a rank that you hold.")
    return ask


def _show_eights(view: EightsView) -> tuple[list[str], str]:
    others = [f"{seat_name(seat)}: {size}" for seat, size in enumerate(view.hand_sizes) if seat != PERSON]
    named = f", naming {SUITS[view.suit]}s" if view.top.rank == EIGHT else ""
    lines = [
        f"Cards held by {', '.join(others)}. Pile: {view.pile}.",
        f"Top card:  {view.top}{named}",
        f"Your hand: {spread(view.hand)}",
    ]
    playable = {move.card for move in view.moves if isinstance(move, Discard)}
    if not playable:
        return lines, f"Nothing matches. Enter to {view.moves[0]}"
    typed = [card.letter + card.suit for card in view.hand if card in playable]
    return lines, f"Play {', '.join(typed)}{' or draw' if view.pile else ''}?"


def _read_eights(view: EightsView, words: list[str]) -> EightsMove:
    words = [word for word in words if word not in ("play", "of")]
    if not words:
        if len(view.moves) > 1 or isinstance(view.moves[0], Discard):
            raise InputError("Type a card, such as 5h or QS, or draw.")
        return view.moves[0]
    if words in (["draw"], ["d"]):
        if not view.pile:
            raise InputError("The pile is empty.")
        return "draw"
    if words in (["pass"], ["p"]):
        if "pass" not in view.moves:
            raise InputError("You may pass only when the pile is empty and you cannot play.")
        return "pass"
    try:
        card, rest = parse_card(" ".join(words[:2])), words[2:]
    except InputError:
        card, rest = parse_card(words[0]), words[1:]
    if card not in view.hand:
        raise InputError(f"You do not hold {card}.")
    if card.rank == EIGHT and not rest and len(view.hand) > 1:
        raise InputError(f"Name a suit with an eight, such as: 8{card.suit} hearts")
    if rest and card.rank != EIGHT:
        raise InputError("Play one card. Only an eight names a suit.")
    if (move := Discard(card, parse_suit(" ".join(rest)) if rest else card.suit)) not in view.moves:
        raise InputError(
            f"{card} does not match. Play a {SUITS[view.suit]}, the top card's rank or an eight."
        )
    return move


def _choices(view: BaseballView) -> str:
    most = max(move.chips for move in view.moves)
    sizes = f"1-{most}" if most > 1 else "1"
    words = dict.fromkeys(f"{move.word} {sizes}" if move.chips else move.word for move in view.moves)
    return ", ".join(words)


def _show_baseball(view: BaseballView) -> tuple[list[str], str]:
    best = max(place.hand for place in view.places if place.is_in)
    lines = []
    for seat, place in enumerate(view.places):
        cards = " ".join([*map(str, place.showing), *["##"] * place.face_down])
        hand = f"  {baseball.describe(place.hand)}{' (best)' * (place.hand == best)}" if place.showing else ""
        lines.append(
            f"{seat_name(seat):7}{counted(place.chips, 'chip'):>9}  {cards + hand if place.is_in else 'out'}"
        )
    lines.append(f"Pot    {counted(view.pot, 'chip'):>9}")
    if Action("turn") in view.moves:
        return lines, "Enter to turn a card"
    if Action("no") in view.moves:
        return lines, f"Buy a card for {counted(view.price, 'chip')}? ({_choices(view)})"
    return lines, f"{f'{view.owed} to match' if view.owed else 'Your bet'} ({_choices(view)})"


def _read_baseball(view: BaseballView, words: list[str]) -> Action:
    synonyms = {"call": "match", "check": "pass"}
    words = [synonyms.get(word, word) for word in words if word != "buy"] or ["turn"]
    for move in view.moves:
        amounts = [[str(move.chips)]] * (move.chips > 0) + [[]] * (move.chips <= 1)
        if words[0] in (move.word, move.word[0]) and words[1:] in amounts:
            return move
    raise InputError(f"Your choices are: {_choices(view)}.")


def split_words(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text.lower())


PROMPTS = {
    GoFish.name: Prompts(
        "Ask a seat for a rank that you hold. If you get it, from them or from the pile, go again.\n"
        "Four of a rank make a set, and most sets wins.",
        _show_fish,
        _read_fish,
    ),
    CrazyEights.name: Prompts(
        "Match the top card by suit or rank, or draw. First out of cards wins.\n"
        "Type a card as 5h or QS. An eight is wild and names a suit: 8c hearts.",
        _show_eights,
        _read_eights,
    ),
    MidnightBaseball.name: Prompts(
        "Turn cards until you beat the best poker hand showing, or go out. The last seat left wins.\n"
        "Threes and nines are wild, and a four lets you buy a card. ## is a card face down.\n"
        f"The ante is {baseball.ANTE}. Bet or raise up to {baseball.LIMIT}: bet 2, or b 2 for short.",
        _show_baseball,
        _read_baseball,
    ),
}
