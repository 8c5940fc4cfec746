"""What a tuning is asked for, and what it may change."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from lightyear.analysis.request import one_of
from lightyear.analysis.tuning.hole_sizes import read_sizes, with_listed_sizes
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board, Circle, can_roll, require_rolling
from lightyear.board.reading.outcomes import fold_outcome
from lightyear.files.errors import InputError
from lightyear.files.text import closest, quoted
from lightyear.physics.launches import PATIENT_PLAYERS, PLAYERS

AREA = "area"
MONEY = ("prizes", "stake")
GEOMETRY = ("sizes", "positions", "tilt", "launcher", "pegs")
KINDS = (*MONEY, "thresholds", "outcomes", *GEOMETRY)
CHANCES = {"win_probability": "to come out ahead", "hit_probability": "to win something"}
"""The chances that a goal may set a least value for, by their names in results."""
TIME_LIMIT = 120.0

_FINEST_TOLERANCE = 1e-5

EDGE = "edge"
Figures = Mapping[str, float]
"""A board's return to player for the goal's `EDGE` and for each floor, and the chances that it names."""


class Score(NamedTuple):
    """`error` is the edge less the goal's, and `lack` is by how much floors and chances fall short."""

    error: float
    lack: float
    # The error that counts as none.
    band: float

    @property
    def shortfall(self) -> float:
        return max(0.0, abs(self.error) - self.band) + self.lack

    @property
    def is_met(self) -> bool:
        return self.shortfall == 0


HOPELESS = Score(1e6, 0, 0)


@dataclass(frozen=True, kw_only=True)
class Goal:
    edge: float
    # `AREA` or a player's name, here and in `floors`.
    whose: str
    floors: Mapping[str, float]
    # By names from `CHANCES`.
    least_chances: Mapping[str, float]
    vary: frozenset[str]
    locked_outcomes: frozenset[str]
    locked_slots: frozenset[int]
    prize_step: Decimal | None
    tolerance: float
    time_limit: float
    # Lines of the paytable, by their index in the file.
    locked_lines: frozenset[int] = frozenset()
    # The only diameters that free round slots may have, rising. Empty if any will do.
    sizes: tuple[float, ...] = ()
    # Whether floors must hold at the low end of the range as built.
    as_built: bool = False

    def score(self, figures: Figures, *, is_confirmed: bool = False) -> Score:
        """Until it is confirmed, a simulated figure must leave room for the luck of the fresh shots."""
        if EDGE not in figures:
            return HOPELESS
        band = self.tolerance * (1 if is_confirmed else 0.999 if self.whose == AREA else 0.5)
        return Score(1 - figures[EDGE] - self.edge, sum(self.lacks(figures, is_confirmed).values()), band)

    def lacks(self, figures: Figures, is_confirmed: bool) -> dict[str, float]:
        """By how much each floor and chance falls short, for those that do."""
        room = self.tolerance / 2 * (-1 if is_confirmed else 1)
        lacks = {
            judge: floor + room * (judge != AREA) - (1 - figures[judge])
            for judge, floor in self.floors.items()
            if judge in figures
        }
        for name, least in self.least_chances.items():
            lacks[name] = least + min(room, 0) * (self.whose != AREA) - figures.get(name, 0)
        return {name: lack for name, lack in lacks.items() if lack > 1e-9}

    @property
    def judges(self) -> list[str]:
        return list(dict.fromkeys([self.whose, *self.floors]))

    def free_slots(self, board: Board) -> list[bool]:
        return [
            number not in self.locked_slots and name not in self.locked_outcomes
            for number, name in enumerate(board.slot_outcomes, 1)
        ]

    def free_groups(self, board: Board) -> list[int]:
        """A ring or a grid changes as one, so a single locked copy holds all of it."""
        slots = zip(lay_out(board).slots, self.free_slots(board), strict=True)
        held = {slot.group for slot, is_free in slots if not is_free}
        return [index for index in range(len(board.slots)) if index not in held]

    def round_groups(self, board: Board) -> list[int]:
        """The entries of `slots` that must have one of `sizes`."""
        free = self.free_groups(board) if self.sizes else []
        return [index for index in free if isinstance(board.slots[index].figure, Circle)]


def make_goal(
    board: Board,
    *,
    edge: float,
    player: str | None = None,
    method: str | None = None,
    floor: Mapping[str, float] | None = None,
    win_probability: float | None = None,
    vary: Iterable[str] = ("prizes",),
    lock: Iterable[str] = (),
    prize_step: float | None = None,
    tolerance: float = 0.005,
    time_limit: float | None = None,
    hit_probability: float | None = None,
    sizes: Iterable[float | str] | None = None,
    as_built: bool = False,
) -> Goal:
    """Check the arguments of `lightyear.tune` against the board."""
    floors = {one_of("player", name, (*PLAYERS, AREA)): least for name, least in dict(floor or {}).items()}
    kinds = frozenset(one_of("thing to vary called", kind, KINDS) for kind in _listed(vary))
    if sizes is not None:
        kinds |= {"sizes"}
    if method is not None:
        method = one_of("method", method, (AREA, "physics"))
    if method == AREA and player is not None:
        raise InputError("Give a player or the method `area`, not both: each says whose edge is meant.")
    by_area = method == AREA or (method is None and player is None and not can_roll(board))
    whose = AREA if by_area else one_of("player", player or "casual", PLAYERS)
    if not kinds:
        raise InputError(f"Name something to vary: {', '.join(KINDS)}.")
    if "thresholds" in kinds and not board.rules.paytable:
        raise InputError("Thresholds are the `from` of a paytable's lines, and this board has no paytable.")
    if {whose, *floors} != {AREA} or kinds & {"tilt", "launcher", "pegs"} or as_built:
        require_rolling(board)
    if as_built and board.physics != "3d":
        raise InputError("Only a 3D board has a range as built. Add `physics: 3d` to the file.")
    if not all(abs(share) <= 100 for share in (edge, *floors.values())):
        raise InputError("An edge must be from -10,000% to 10,000%.")
    chances = dict(zip(CHANCES, (win_probability, hit_probability), strict=True))
    for name, least in chances.items():
        if least is not None and not 0 <= least <= 1:
            raise InputError(f"The chance {CHANCES[name]} must be from 0% to 100%.")
    if not _FINEST_TOLERANCE <= tolerance <= 1:
        raise InputError(f"The tolerance must be from {_FINEST_TOLERANCE:.3%} to 100%.")
    for name, value in (("prize step", prize_step), ("time limit", time_limit)):
        if value is not None and not 1e-9 <= value < math.inf:
            raise InputError(f"The {name} must be above 0.")
    outcomes, slots, lines = _locks(board, lock)
    goal = Goal(
        edge=edge,
        whose=whose,
        floors=_with_weaker_players(board, floors),
        least_chances={name: least for name, least in chances.items() if least},
        vary=kinds,
        locked_outcomes=outcomes,
        locked_slots=slots,
        locked_lines=lines,
        prize_step=None if prize_step is None else Decimal(str(prize_step)),
        tolerance=tolerance,
        time_limit=time_limit or TIME_LIMIT,
        as_built=as_built,
    )
    if sizes is not None:
        goal = replace(goal, sizes=read_sizes(board, _listed(sizes)))
        if not (groups := goal.round_groups(board)):
            raise InputError("Sizes are for round slots, and this board has none that is free to change.")
        with_listed_sizes(board, groups, goal.sizes)  # refuses a list with which no board can be built
    return goal


def _with_weaker_players(board: Board, floors: Mapping[str, float]) -> dict[str, float]:
    """A steady hand can shoot like a shaky one, and can wait, so its floor holds for those players too."""
    spread = {AREA: floors[AREA]} if AREA in floors else {}
    for rank, player in enumerate(PLAYERS):
        if held := [floors[name] for name in PLAYERS[rank:] if name in floors]:
            spread[player] = max(held)
    is_free = board.rules.retry_limit is None and any(outcome.is_retry for outcome in board.outcomes)
    if is_free or board.rules.stuck == "again":
        spread |= {patient: spread[hand] for patient, hand in PATIENT_PLAYERS.items() if hand in spread}
    return spread


def _listed(items: object, separator: str = ",") -> list[str]:
    """There may be one item or several, and each may itself be a list in a text."""
    texts = map(str, items if isinstance(items, Iterable) and not isinstance(items, str) else [items])
    return [part.strip() for text in texts for part in re.split(separator, text) if part.strip()]


def _locks(board: Board, locks: Iterable[str]) -> tuple[frozenset[str], frozenset[int], frozenset[int]]:
    names = {fold_outcome(outcome.name, board.currency): outcome.name for outcome in board.outcomes}
    outcomes, slots, lines, count = set(), set(), set(), len(board.slot_outcomes)
    # An outcome's name may hold a comma of its own.
    for lock in _listed(locks, r"(?i),(?=\s*\w+\s*:)"):
        kind, _, which = (part.strip() for part in lock.partition(":"))
        if kind.lower() == "slot":
            if not (which.isdecimal() and len(which) <= 9 and 1 <= int(which) <= count):
                raise InputError(f"There is no slot {quoted(which)} to lock. The slots are 1 to {count}.")
            slots.add(int(which))
        elif kind.lower() == "outcome":
            if (name := names.get(fold_outcome(which, board.currency))) is None:
                near = closest(which, names.values())
                hint = f" Did you mean {quoted(near)}?" if near else ""
                raise InputError(f"There is no outcome {quoted(which)} to lock.{hint}")
            outcomes.add(name)
        elif kind.lower() == "line":
            lines.add(_line_from(board, which))
        else:
            raise InputError(f"{quoted(lock)} is not a lock. Write such as outcome:red,slot:3,line:100.")
    return frozenset(outcomes), frozenset(slots), frozenset(lines)


def _line_from(board: Board, least: str) -> int:
    starts = [str(line.least) for line in board.rules.paytable]
    if least not in starts:
        known = f"The lines are from {', '.join(starts[:20])}" if starts else "The board has no paytable"
        raise InputError(f"There is no line from {quoted(least)} to lock. {known}.")
    return starts.index(least)
