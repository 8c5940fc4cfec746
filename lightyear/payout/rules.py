"""What a shot does to a game. Solvers, aiming, play and the wording all take it from here."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from lightyear.arrays import Floats
from lightyear.board.model import Board, Outcome, PayLine, Rules, Then
from lightyear.board.totals import Move, move_of


class Sequel(NamedTuple):
    """What follows a shot, and the words for it: beside a prize, in a sentence, and as a choice."""

    uses_turn: bool
    goes_on: bool
    tag: str
    clause: str
    choice: str


SEQUELS: dict[Then, Sequel] = {
    "next_turn": Sequel(True, True, "", "uses the turn", "use the turn"),
    "retry": Sequel(False, False, "shoot again", "is shot again for free", "shoot again"),
    "game_over": Sequel(True, False, "game over", "ends the game", "end the game"),
}


def sequel_of(outcome: Outcome) -> Sequel:
    return SEQUELS[outcome.then]


def ends_game(outcome: Outcome) -> bool:
    return sequel_of(outcome).uses_turn and not sequel_of(outcome).goes_on


class GameState(NamedTuple):
    """A game between two shots. It is over when no turn is left."""

    turns_left: int
    total: Decimal = Decimal(0)
    # The retries taken in this turn so far.
    retries: int = 0


MOST_RETRIES = 500
"""In play, so many retries in a row use the turn where the rules set no limit, so that no game is endless."""


# The next three functions keep to plain arithmetic, because the web page runs a translation of them.
def next_total(total: Any, multiply: Any, gain: Any) -> Any:
    return total * multiply + gain


def next_turn(sequel: Sequel, turns_left: int, retries: int, limit: float) -> tuple[int, int]:
    """The turns left after a shot, and the retries in its turn."""
    if not sequel.uses_turn and retries < limit:
        return turns_left, retries + 1
    return 0 if sequel.uses_turn and not sequel.goes_on else turns_left - 1, 0


def lines_reached(rising: Sequence[PayLine], total: Any) -> int:
    count = 0
    while count < len(rising) and rising[count].least <= total:
        count += 1
    return count


def step(rules: Rules, state: GameState, outcome: Outcome, most_retries: float = math.inf) -> GameState:
    """The game after a shot. After the rules' `retry_limit`, or else `most_retries`, a shot uses the turn."""
    gain, multiply, _ = move_of(outcome)
    limit = most_retries if rules.retry_limit is None else rules.retry_limit
    turns_left, retries = next_turn(sequel_of(outcome), state.turns_left, state.retries, limit)
    return GameState(turns_left, next_total(state.total, multiply, gain), retries)


def rising_lines(rules: Rules) -> list[PayLine]:
    return sorted(rules.paytable, key=lambda line: line.least)


def best_line(rules: Rules) -> PayLine:
    """The lowest of those with the dearest prize."""
    return max(rising_lines(rules), key=lambda line: line.prize)


def line_reached(rules: Rules, total: Decimal) -> PayLine | None:
    lines = rising_lines(rules)
    return [None, *lines][lines_reached(lines, total)]


def payout_of(rules: Rules, total: Decimal) -> Decimal:
    """What a game pays if it ends with this total."""
    if not rules.paytable:
        return total
    line = line_reached(rules, total)
    return line.prize if line else Decimal(0)


def uses_of(moves: Iterable[Move], is_limited: bool = False) -> Floats:
    """1 for each move that uses the turn. Under a retry limit all do, since every turn must then end."""
    return np.array([is_limited or SEQUELS[move.then].uses_turn for move in moves], float)


def outcomes_by_slot(board: Board) -> list[Outcome]:
    """A miss, and then each slot's outcome, so that a slot's number is its index."""
    outcomes = {outcome.name: outcome for outcome in board.outcomes}
    return [outcomes[name] for name in board.landing_outcomes]


def payouts_from_each_turn(effects_by_turn: Sequence[Any]) -> list[Any]:
    """The expected payout from each turn on, by backward induction. A last 0 stands for the game's end.

    A turn's three "effects" are a shot's mean prize, its chance of using the turn, and its chance of going on
    to the next. They may be counts, or arrays. A retry leaves the game where it was, so a turn's
    payout = prize + (1 - uses) × payout + goes_on × the next turn's.
    """
    payouts = [0.0]
    for prize, uses, goes_on in reversed(effects_by_turn):
        payouts.append((prize + goes_on * payouts[-1]) / uses)
    return payouts[::-1]


def shots_in_each_turn(effects_by_turn: Iterable[Any]) -> list[float]:
    """Each turn's expected shots. A turn that is never used up has infinitely many, and ends the list."""
    shots: list[float] = []
    reach_chance = 1.0
    for _, uses, goes_on in effects_by_turn:
        if not uses:
            return [*shots, math.inf]
        shots.append(float(reach_chance / uses))
        reach_chance *= goes_on / uses
    return shots
