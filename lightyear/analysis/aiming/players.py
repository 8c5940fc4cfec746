"""The house edge against each player, from fresh shots: the search's own figures would flatter its aims."""

from dataclasses import dataclass, fields, replace

import numpy as np

from lightyear.analysis.aiming.search import AimSearch, search_aims
from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import PlayerEdge, Simulation, Skill
from lightyear.analysis.shots.runs import Run, roll_run, whole
from lightyear.analysis.shots.strategy import Strategy
from lightyear.analysis.shots.warnings import player_warnings
from lightyear.board.model import RollingBoard
from lightyear.board.problems import Problem
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PLAYERS, WOBBLES, Wobble

SHOTS_EACH = 100_000
_ANGLES_BETWEEN_PLAYERS = (1.4, 1.8, 2.3, 4, 5)


@dataclass(frozen=True)
class PlayerStudy:
    """The result, and what pictures of it need."""

    skill: Skill
    search: AimSearch
    strategies: dict[str, Strategy]
    runs: dict[str, Run]

    @property
    def simulations(self) -> dict[str, Simulation]:
        return {name: run.result for name, run in self.runs.items()}


def player_edge(simulation: Simulation) -> PlayerEdge:
    return PlayerEdge(**{field.name: getattr(simulation, field.name) for field in fields(PlayerEdge)})


def study_players(
    board: RollingBoard,
    request: Request,
    progress: Progress = SILENT,
    sample: StratifiedSample | None = None,
) -> PlayerStudy:
    """`request` gives the seed, the workers and each player's shots."""
    shots = request.shots or SHOTS_EACH
    request = replace(request, shots=shots, engine=quickest_engine(board))
    search, strategies = search_aims(board, request.seed, request.workers, progress, sample)
    runs, players = {}, {}
    warnings = [warning for each in strategies.values() if not each.aims for warning in each.warnings]
    for name in PLAYERS:
        if name in WOBBLES and not strategies[name].aims:
            players[name] = PlayerEdge()
            continue
        runs[name] = roll_run(board, replace(request, player=name), progress, strategies.get(name))
        result = whole(runs[name].result)
        players[name] = player_edge(result)
        if result.house_edge is None:
            message = f"no shot of the {name} player used a turn, so that player has no figures"
            warnings.append(Problem(message, kind="no figures", about=name))
    warnings += player_warnings({name: run.result for name, run in runs.items()})
    intervals = [edge.house_edge_interval for edge in players.values() if edge.house_edge_interval]
    safe = all(each.is_safe for each in strategies.values()) and all(low > 0 for low, _ in intervals)
    skill = Skill(safe=safe, players=players, shots=shots, seed=request.seed).with_warnings(warnings)
    return PlayerStudy(skill, search, strategies, runs)


def edge_over_wobble(study: PlayerStudy, shots: int = 30_000) -> list[tuple[Wobble, float]]:
    """The edge against the best aim for hands from an expert's to a novice's, each from fresh shots."""
    angles, *others = zip(*sorted(WOBBLES.values()), strict=True)
    known = {WOBBLES[name]: study.skill.players[name].house_edge for name in WOBBLES}
    board = study.search.board
    request = Request(shots=shots, seed=study.skill.seed, engine=quickest_engine(board), player="regular")
    curve = []
    for angle in sorted({*angles, *_ANGLES_BETWEEN_PLAYERS}):
        wobble = Wobble(angle, *(float(np.interp(angle, angles, other)) for other in others))
        edge = known.get(wobble)
        if wobble not in known and (strategy := study.search.strategy(wobble)).aims:
            edge = whole(roll_run(board, request, strategy=strategy).result).house_edge
        if edge is not None:
            curve.append((wobble, edge))
    return curve
