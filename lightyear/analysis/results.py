"""The public results. Their fields are the JSON's keys; chances and edges are fractions."""

from collections.abc import Iterable
from dataclasses import InitVar, dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self, TypeVar

from lightyear.analysis.printing import result_text
from lightyear.board.model import Board
from lightyear.board.problems import Problem, each_once
from lightyear.payout.game import GameStatistics, payout_distribution
from lightyear.payout.turns import TurnChances
from lightyear.physics.launches import Aim

# A value that a result keeps for Lightyear's own use. As an InitVar it is carried over by
# `dataclasses.replace`, and stays out of `asdict` and the JSON. mypy would not let an InitVar be read.
if TYPE_CHECKING:
    _Value = TypeVar("_Value")
    Internal = Annotated[_Value, "internal"]
else:
    Internal = InitVar


@dataclass(frozen=True)
class Result:
    """Prints as a short table, in a terminal or a notebook."""

    def __post_init__(self, *internals: object) -> None:
        """Keeps the `Internal` values, which come in the order in which they are declared."""
        names = [name for name, each in self.__dataclass_fields__.items() if isinstance(each.type, InitVar)]
        vars(self).update(zip(names, internals, strict=True))

    def __str__(self) -> str:
        return result_text(self)

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True, kw_only=True)
class WarnedResult(Result):
    """Its field `warnings` has the sentences of its `problems`."""

    problems: Internal[tuple[Problem, ...]] = ()

    def with_warnings(self, *problems: Iterable[Problem]) -> Self:
        """Each is given once, and they replace any that it had."""
        merged = each_once(*problems)
        sentences = tuple(each.sentence() for each in merged)
        return replace(self, problems=merged, warnings=sentences)  # type: ignore[call-arg]


class Played(NamedTuple):
    """A board, and the chances or counts with which its game is played."""

    board: Board
    chances: TurnChances


@dataclass(frozen=True, kw_only=True)
class Odds(WarnedResult):
    """Each outcome's chance per shot, and a whole game's figures: None if no shot uses a turn."""

    probabilities: dict[str, float]
    expected_payout: float | None
    house_edge: float | None
    return_to_player: float | None
    standard_deviation: float | None
    win_probability: float | None
    hit_probability: float | None
    shots_per_game: float | None
    warnings: tuple[str, ...] = ()
    played: Internal[Played | None] = None

    @cached_property
    def distribution(self) -> dict[float, float] | None:
        """Each payout that a game can end with, lowest first, and its chance. None if a game cannot end.

        >>> import lightyear
        >>> round(sum(lightyear.area_odds("prize-wheel").distribution.values()), 9)
        1.0
        """
        if self.expected_payout is None or self.played is None:
            return None
        board, chances = self.played
        found = payout_distribution(board.rules, board.outcomes, chances)
        return dict(zip(map(float, found.totals), found.chances, strict=True))


@dataclass(frozen=True, kw_only=True)
class AreaOdds(Odds):
    """The odds by area."""


@dataclass(frozen=True, kw_only=True)
class Simulation(Odds):
    """The odds by simulated marble."""

    house_edge_interval: tuple[float, float] | None
    shots: int
    seed: int
    engine: str
    player: str
    # For the players who aim: one for each turn, in its likeliest state.
    aims: tuple[Aim, ...] | None
    partial: bool
    slot_counts: tuple[int, ...]
    endings: dict[str, int]
    seconds: float
    # The share of shots that rose more than two diameters; None on the flat engines.
    hop_share: float | None

    @property
    def counted_shots(self) -> int:
        """All but those that stuck and were shot again, which `probabilities` leave out."""
        is_again = self.played and self.played.board.rules.stuck == "again"
        return self.shots - (self.endings["stopped"] if is_again else 0)


SMALL_CAUSE = 3
"""Points. A smaller cause may be only the luck of the shots."""


@dataclass(frozen=True)
class Cause:
    """A key of `uncertainty`, and how many percentage points wide the range would be from that alone."""

    what: str
    points: float


@dataclass(frozen=True, kw_only=True)
class AsBuilt(Result):
    """The 5th and 95th percentiles of the edge over the boards that a builder may really make."""

    casual: tuple[float, float]
    # Against whoever does best on each of those boards.
    best_player: tuple[float, float] | None = None
    # Of the casual range, the largest first.
    causes: tuple[Cause, ...]
    # Whether they are the boards that real tallies leave open.
    from_tallies: bool = False

    @property
    def main_causes(self) -> tuple[str, ...]:
        """Up to three that stand out from luck and from the rest."""
        least = max(SMALL_CAUSE, 40 * (self.casual[1] - self.casual[0]))
        return tuple(each.what for each in self.causes[:3] if each.points >= least)


@dataclass(frozen=True, kw_only=True)
class HouseEdge(Result):
    """Both methods. `physics` is None on an area-only board.

    On a flat board, `physics_3d` has the same shots, up to 20,000, rolled as a marble that spins and hops.
    """

    area: AreaOdds
    physics: Simulation | None
    physics_3d: Simulation | None = None
    as_built: AsBuilt | None = None


@dataclass(frozen=True, kw_only=True)
class PlayerEdge(Result):
    """The edge against one player: None if no aim uses a turn often enough. `casual` has no aims."""

    house_edge: float | None = None
    house_edge_interval: tuple[float, float] | None = None
    expected_payout: float | None = None
    win_probability: float | None = None
    hit_probability: float | None = None
    probabilities: dict[str, float] | None = None
    aims: tuple[Aim, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class BestPlayer(PlayerEdge):
    """The house's worst case: whoever did best. A name such as "patient expert" waits out free retries."""

    player: str


@dataclass(frozen=True, kw_only=True)
class Skill(WarnedResult):
    """The edge against each player, from `shots` fresh shots each.

    `safe` is true only if nobody beats the house, and the search has ruled out every aim that could.
    """

    players: dict[str, PlayerEdge]
    safe: bool
    shots: int
    seed: int
    warnings: tuple[str, ...] = ()
    best_player: BestPlayer | None = None
    # The least skilled player who surely beats the house.
    weakest_winner: str | None = None
    as_built: AsBuilt | None = None


@dataclass(frozen=True, kw_only=True)
class Standing(Result):
    """A board's figures in a tuning. The first four are those of the method or player that was tuned for."""

    house_edge: float | None
    house_edge_interval: tuple[float, float] | None
    win_probability: float | None
    hit_probability: float | None
    area: AreaOdds
    # Empty on an area-only board.
    players: dict[str, PlayerEdge]
    best_player: BestPlayer | None = None
    as_built: AsBuilt | None = None


@dataclass(frozen=True)
class Change:
    """One changed value. `key` is such as "outcomes.green.prize", "slots.2.diameter" or "slot.9.outcome"."""

    key: str
    # A whole field of pegs is a dict of its keys, and what is not there is None.
    old: float | str | tuple[float, ...] | dict[str, Any] | None
    new: float | str | tuple[float, ...] | dict[str, Any] | None
    words: str


@dataclass(frozen=True, kw_only=True)
class Tuning(WarnedResult):
    """The tuned board, or the nearest to the goal. `text` is its file, and `held_back` says why not `met`.

    The warnings are those that bear on `after`.
    """

    met: bool
    before: Standing
    after: Standing
    changes: tuple[Change, ...]
    held_back: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    # Whether pymunk bears out the fast engine; None on an area-only board, and in 3D.
    engines_agree: bool | None
    shots: int
    seed: int
    board: Board
    text: str
    # On a flat board, the tuned board's shots again, as a marble that spins and hops.
    physics_3d: Simulation | None = None
    # What a fit to tallies changed first. `before` is the board with these changes.
    fitted_changes: tuple[Change, ...] = ()
    # Such as "an edge of 10% by area".
    goal: Internal[str] = ""


@dataclass(frozen=True)
class Agreement(Result):
    """How a board suits real tallies, and its edge."""

    p_value: float
    house_edge: float | None
    house_edge_interval: tuple[float, float] | None


@dataclass(frozen=True, kw_only=True)
class Fitting(WarnedResult):
    """The board fitted to real tallies, and `text`, its file. Unless it `fits`, both are as they were.

    The interval in `after` covers what the tallies leave open, but for the values in `held_fixed`.
    """

    fits: bool
    before: Agreement
    after: Agreement
    changes: tuple[Change, ...]
    # Sentences on the values that the tallies could not fix, and on the slots that no values could suit.
    left_open: tuple[str, ...]
    disagreements: tuple[str, ...]
    # The keys of `uncertainty` whose values were taken to be exactly as in the file.
    held_fixed: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    tallied: int
    player: str
    seed: int
    board: Board
    text: str


def game_fields(statistics: GameStatistics | None) -> dict[str, Any]:
    """Those of `Odds` that are about a whole game."""
    names = (each.name for each in fields(GameStatistics) if each.name != "grid")
    return {name: getattr(statistics, name) if statistics else None for name in names}


def grid_warnings(board: Board, statistics: GameStatistics | None) -> list[Problem]:
    if not statistics or statistics.grid is None:
        return []
    message = (
        "a game has too many possible totals to list, so the chances to come out ahead and to win "
        f"anything are approximate: they use a grid of {board.currency}{statistics.grid:f}. "
        "The other figures do not"
    )
    return [Problem(message, ("rules",), kind="approximate totals")]
