"""The turns of a game that only adds up prizes, each with the outcomes that a shot in it can have."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from lightyear.board.model import Outcome, Rules
from lightyear.payout.policy import Play
from lightyear.payout.rules import sequel_of

# Each outcome's chance per shot, by name. Counts serve too, and a name that is absent has no chance.
Chances = Mapping[str, float]
# One set of chances for the whole game, one for each turn, or a `Play`, which has one for each state.
TurnChances = Chances | Sequence[Chances] | Play

# A chance found by subtraction may fall this far below 0.
ROUNDING = 1e-9


class Branch(NamedTuple):
    chance: float
    prize: Decimal
    goes_on: bool


@dataclass(frozen=True, eq=False)
class Turn:
    """The outcomes that can happen on a turn. Turns with equal chances are one object."""

    retries: tuple[Branch, ...]
    endings: tuple[Branch, ...]
    # The chance that a shot uses the turn. As 1 less the retries, it would lose its digits when it is tiny.
    use_chance: float
    go_on_chance: float
    mean_prize: float

    @property
    def effects(self) -> tuple[float, float, float]:
        return self.mean_prize, self.use_chance, self.go_on_chance


def for_each_turn(rules: Rules, given: TurnChances) -> list[Chances]:
    assert not isinstance(given, Play)
    if isinstance(given, Mapping):
        return [given] * rules.turns
    if len(given) != rules.turns:
        raise ValueError(f"A game of {rules.turns} turns needs one set for each, not {len(given)}.")
    return list(given)


def reachable_turns(rules: Rules, outcomes: Sequence[Outcome], chances: TurnChances) -> list[Turn]:
    """The turns that a game can get to, in order. Only the last can be one that is never used up."""
    known: dict[tuple[tuple[str, float], ...], Turn] = {}
    turns: list[Turn] = []
    previous = None
    for turn_chances in for_each_turn(rules, chances):
        if turn_chances is not previous:
            previous, key = turn_chances, tuple(turn_chances.items())
            turn = known[key] = known.get(key) or _build_turn(outcomes, turn_chances)
        turns.append(turn)
        if not turn.go_on_chance:
            break
    return turns


def can_end(turns: Sequence[Turn]) -> bool:
    return turns[-1].use_chance > 0


def check_chances(outcomes: Sequence[Outcome], chances: Chances) -> None:
    names = {outcome.name for outcome in outcomes}
    for name, chance in chances.items():
        if name not in names:
            raise ValueError(f"There is a chance for {name!r}, which is not an outcome.")
        if not -ROUNDING <= chance < math.inf:
            raise ValueError(f"The chance of {name!r} cannot be {chance}.")


def _build_turn(outcomes: Sequence[Outcome], chances: Chances) -> Turn:
    check_chances(outcomes, chances)
    by_name = {outcome.name: outcome for outcome in outcomes}
    whole = math.fsum(chance for chance in chances.values() if chance > 0)
    retries: list[Branch] = []
    endings: list[Branch] = []
    for name, chance in chances.items():
        if chance > 0:
            uses_turn, goes_on, *_ = sequel_of(by_name[name])
            branch = Branch(float(chance / whole), by_name[name].prize, goes_on)
            (endings if uses_turn else retries).append(branch)
    return Turn(
        retries=tuple(retries),
        endings=tuple(endings),
        use_chance=math.fsum(branch.chance for branch in endings),
        go_on_chance=math.fsum(branch.chance for branch in endings if branch.goes_on),
        mean_prize=math.fsum(branch.chance * float(branch.prize) for branch in retries + endings),
    )
