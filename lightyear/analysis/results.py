"""The public results. Their fields are the JSON's keys; chances and edges are fractions."""

from dataclasses import dataclass
from typing import Any

from lightyear.board.model import Board
from lightyear.payout.game import GameFigures
from lightyear.physics.launches import Aim


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Each outcome's chance per shot, and a whole game's figures: None if no shot uses a turn."""

    probabilities: dict[str, float]
    expected_payout: float | None
    house_edge: float | None
    return_to_player: float | None
    standard_deviation: float | None
    win_probability: float | None
    shots_per_game: float | None
    warnings: tuple[str, ...]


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
    # One for each turn, for the players who aim.
    aims: tuple[Aim, ...] | None
    partial: bool
    slot_counts: tuple[int, ...]
    endings: dict[str, int]
    seconds: float


@dataclass(frozen=True, kw_only=True)
class HouseEdge:
    """Both methods. `physics` is None on an area-only board."""

    area: AreaOdds
    physics: Simulation | None


@dataclass(frozen=True, kw_only=True)
class PlayerEdge:
    """The edge against one player: None if no aim uses a turn often enough. `casual` has no aims."""

    house_edge: float | None = None
    house_edge_interval: tuple[float, float] | None = None
    expected_payout: float | None = None
    win_probability: float | None = None
    probabilities: dict[str, float] | None = None
    aims: tuple[Aim, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Skill:
    """The edge against each player, from `shots` fresh shots each."""

    players: dict[str, PlayerEdge]
    shots: int
    seed: int
    warnings: tuple[str, ...]


def game_fields(figures: GameFigures | None) -> dict[str, Any]:
    names = (
        "expected_payout",
        "house_edge",
        "return_to_player",
        "standard_deviation",
        "win_probability",
        "shots_per_game",
    )
    return {name: getattr(figures, name) if figures else None for name in names}


def grid_warnings(board: Board, figures: GameFigures | None) -> list[str]:
    if not figures or figures.grid is None:
        return []
    return [
        f"A game has too many possible totals to list, so the chance to come out ahead is approximate: it "
        f"uses a grid of {board.currency}{figures.grid:f}. The other figures do not."
    ]
