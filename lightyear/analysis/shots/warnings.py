"""The warnings that go with simulated figures."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from lightyear.analysis.results import Simulation, grid_warnings
from lightyear.analysis.rounding import percent_of_marbles
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.board.checks.checking import board_warnings
from lightyear.board.problems import Problem
from lightyear.files.text import listed
from lightyear.payout.game import GameStatistics


def run_warnings(
    counts: ShotCounts, statistics: GameStatistics | None, interval: tuple[float, float] | None
) -> list[Problem]:
    """What the figures, the shots and the board itself give cause to say."""
    warnings = grid_warnings(counts.board, statistics)
    if statistics is None:
        message = "no shot used a turn, so a game would never end and has no figures"
        warnings.append(Problem(message, ("outcomes",), kind="endless by marble"))
    elif interval and interval[1] < 0:
        message = "with these marbles the house loses: it pays back more than the stakes"
        warnings.append(Problem(message, ("rules",), kind="house loses by marble"))
    return [*warnings, *counts.warnings(), *board_warnings(counts.board, "marble")]


def player_warnings(simulations: Mapping[str, Simulation]) -> list[Problem]:
    """Each warning once, with the players whom it concerns unless it is the same for all."""
    topics: dict[Hashable, dict[str, Problem]] = {}
    for player, simulation in simulations.items():
        for warning in simulation.problems:
            # A table of the players shows who wins, and the rest is said once for all of them.
            if warning.kind not in ("endless by marble", "house loses by marble", "loophole"):
                topics.setdefault(warning.topic, {})[player] = warning
    return [_for_players(by_player, len(simulations)) for by_player in topics.values()]


def _for_players(by_player: Mapping[str, Problem], player_count: int) -> Problem:
    (player, first), *others = by_player.items()
    if first.share is None:
        if len(by_player) == player_count or first.about == player:
            return first
        players = listed([f"the {name}" for name in by_player])
        return replace(first, message=f"for {players} player, {first.message}")
    shares = [f"{percent_of_marbles(each.share or 0)} for the {name}" for name, each in others]
    aside = f". The share is {listed(shares)} player" if others else ""
    return replace(first, message=f"for the {player} player, {first.message}{aside}")
