"""The house edge against each player, from fresh shots: the search's own figures would flatter its aims."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from lightyear.analysis.aiming.search import AimSearch, search_aims
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, BestPlayer, PlayerEdge, Simulation, Skill
from lightyear.analysis.rounding import margin_of, percent
from lightyear.analysis.shots.runs import Run, roll_run, whole
from lightyear.analysis.shots.strategy import Strategy
from lightyear.analysis.shots.warnings import player_warnings
from lightyear.board.model import RollingBoard
from lightyear.board.problems import Problem, each_once
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PATIENT_PLAYERS, PLAYERS, WOBBLES, Wobble

SHOTS_EACH = 100_000
# Where those would take more than so many of the engine's steps, a pilot shows how many give this margin.
_STEPS_EACH, _PILOT_SHOTS, _MARGIN = 4_000_000, 2500, 0.01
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


def _edge_fields(simulation: Simulation) -> dict[str, Any]:
    return {field.name: getattr(simulation, field.name) for field in fields(PlayerEdge)}


def study_players(board: RollingBoard, request: Request, progress: Progress = SILENT) -> PlayerStudy:
    """`request` gives the seed, the workers and each player's shots."""
    return measure_players(*search_aims(board, request.seed, request.workers, progress), request, progress)


def measure_players(
    search: AimSearch,
    strategies: dict[str, Strategy],
    request: Request,
    progress: Progress,
    known: Mapping[str, Run] | None = None,
) -> PlayerStudy:
    """The players whose runs are `known` are not rolled again."""
    board, runs = search.board, dict(known or {})
    request = replace(request, engine=quickest_engine(board), player=None)
    shots = request.shots or _enough_shots(search, strategies, request)
    request = replace(request, shots=shots)
    richest = max(strategies, key=lambda name: (bool(strategies[name].aims), strategies[name].payout))
    warnings = [warning for each in strategies.values() if not each.aims for warning in each.warnings]
    # A patient player has a run only as the best of all.
    for name in dict.fromkeys((*PLAYERS, richest)):
        if (strategy := strategies.get(name)) and not strategy.aims:
            continue
        runs[name] = runs.get(name) or roll_run(board, request, progress, strategy)
        if whole(runs[name].result).house_edge is None:
            message = f"no shot of the {name} player used a turn, so that player has no figures"
            warnings.append(Problem(message, kind="no figures", about=name))
    results = {name: runs[name].result for name in (*PLAYERS, *PATIENT_PLAYERS) if name in runs}
    # Of the patient players' warnings one is given: that of the weakest who wins, or else of the best.
    patient = [strategies[name] for name in PATIENT_PLAYERS if name in strategies]
    stake = float(board.rules.stake)
    patient.sort(key=lambda strategy: -min(strategy.payout, stake))
    loopholes = [warning for strategy in patient for warning in strategy.warnings]
    intervals = {name: each.house_edge_interval for name, each in results.items() if each.house_edge_interval}
    edges = {name: PlayerEdge(**_edge_fields(each)) for name, each in results.items()}
    skill = Skill(
        players={name: edges.get(name, PlayerEdge()) for name in PLAYERS},
        safe=all(strategies[name].most_payout <= stake for name in WOBBLES)
        and all(low > 0 for low, _ in intervals.values()),
        shots=shots,
        seed=request.seed,
        best_player=best_player(results),
        weakest_winner=next((name for name, (_, high) in intervals.items() if high < 0), None),
    )
    of_shots = player_warnings({name: each for name, each in results.items() if name in PLAYERS})
    return PlayerStudy(skill.with_warnings(loopholes, warnings, of_shots), search, strategies, runs)


def _enough_shots(search: AimSearch, strategies: dict[str, Strategy], request: Request) -> int:
    """All of `SHOTS_EACH` if they are quick, or if it is in doubt whether some player beats the house."""
    shots = _STEPS_EACH * float(search.sample.shots.sum()) / search.sample.steps
    for strategy in (None, *(each for each in strategies.values() if each.aims)):
        if shots < SHOTS_EACH:
            pilot = roll_run(search.board, replace(request, shots=_PILOT_SHOTS), strategy=strategy)
            low, high = whole(pilot.result).house_edge_interval or (0, 0)
            needed = _PILOT_SHOTS * ((high - low) / 2 / _MARGIN) ** 2
            shots = SHOTS_EACH if low <= _MARGIN and high >= -_MARGIN else max(shots, needed)
    return 1000 * math.ceil(min(shots, SHOTS_EACH) / 1000)


def best_player(results: Mapping[str, Simulation]) -> BestPlayer | None:
    edges = {name: each.house_edge for name, each in results.items() if each.house_edge is not None}
    best = min(edges, key=edges.__getitem__, default=None)
    return BestPlayer(player=best, **_edge_fields(results[best])) if best else None


def beaten_warnings(skill: Skill) -> list[Problem]:
    """For a result that does not show the table of players. A patient player has a warning already."""
    if (name := skill.weakest_winner) is None or name in PATIENT_PLAYERS:
        return []
    edge = skill.players[name]
    shown = percent(edge.house_edge, margin_of(edge.house_edge_interval))
    others = "" if name == PLAYERS[-1] else ", and any steadier hand can shoot the same way"
    message = f"the {name} player beats the house, whose edge is then {shown}{others}"
    return [Problem(message, fix="The `skill` command shows how", kind="beaten")]


def all_warnings(skill: Skill, area: AreaOdds, own: Simulation) -> tuple[Problem, ...]:
    """For such a result that has one player's `own` figures. Who beats the house is said once."""
    others = [each for each in own.problems if each.kind != "house loses by marble"]
    return each_once(beaten_warnings(skill), area.problems, others, skill.problems)


def edge_over_wobble(study: PlayerStudy, shots: int = 30_000) -> list[tuple[Wobble, float]]:
    """The edge against the best aim for hands from an expert's to a novice's, each from fresh shots."""
    angles, *others = zip(*sorted(WOBBLES.values()), strict=True)
    known = {WOBBLES[name]: study.skill.players[name].house_edge for name in WOBBLES}
    board = study.search.board
    request = Request(shots=shots, seed=study.skill.seed, engine=quickest_engine(board))
    curve = []
    for angle in sorted({*angles, *_ANGLES_BETWEEN_PLAYERS}):
        wobble = Wobble(angle, *(float(np.interp(angle, angles, other)) for other in others))
        edge = known.get(wobble)
        if wobble not in known and (strategy := study.search.strategy(wobble)).aims:
            edge = whole(roll_run(board, request, strategy=strategy).result).house_edge
        if edge is not None:
            curve.append((wobble, edge))
    return curve
