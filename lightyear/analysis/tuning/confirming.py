"""A board's true standing, from fresh shots that played no part in choosing it."""

import math
from dataclasses import dataclass

from lightyear.analysis.aiming.players import player_edge, study_players
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import Odds, Simulation, Standing
from lightyear.analysis.shots.runs import roll_run, whole
from lightyear.analysis.tuning.goal import AREA, CHANCES, Goal
from lightyear.analysis.tuning.scoring import Bench
from lightyear.board.model import Board, RollingBoard, can_roll
from lightyear.board.problems import Problem
from lightyear.physics.choosing import quickest_engine

FEWEST_SHOTS, _USUAL_SHOTS = 20_000, 50_000
"""For each player, unless the goal needs more. Slow shots, such as those among pegs, get the fewest."""

_LONG_SHOT_STEPS = 80
_PYMUNK_SHOTS, _MOST_SHOTS = 8000, 30_000_000
# Shares of the tolerance: the interval's margin at first, and when the first look is a near miss.
_MARGIN, _SECOND_MARGIN = 0.85, 0.4


@dataclass(frozen=True)
class Verdict:
    standing: Standing
    odds: dict[str, Odds]
    shots: int
    # Each part of the goal that is not met, in words.
    unmet: list[str]
    warnings: tuple[Problem, ...]


def whose_edge(judge: str) -> str:
    return "by area" if judge == AREA else f"against the {judge} player"


def judge_board(board: Board, bench: Bench, progress: Progress, attempt: int | None) -> Verdict:
    """With an `attempt`, the players whom the goal names get shots enough for its tolerance."""
    goal, area = bench.goal, odds_by_area(board)
    odds: dict[str, Odds] = {AREA: area}
    players, shots, doubts, warnings = {}, 0, [], area.problems
    if can_roll(board):
        sample = bench.sample(board)
        each = FEWEST_SHOTS if sample.steps > _LONG_SHOT_STEPS * sample.shots.sum() else _USUAL_SHOTS
        study = study_players(
            board, Request(shots=each, seed=bench.seed, workers=bench.workers), progress, sample
        )
        odds |= study.simulations
        warnings += study.skill.problems
        players = dict(study.skill.players)
        # A floor is a promise about every aim, and not only about the one that was found.
        doubts = [
            f"The floor {whose_edge(name)} is not assured. "
            + " ".join(map(Problem.sentence, strategy.warnings))
            for name, strategy in study.strategies.items()
            if name in goal.floors
            and (not strategy.is_settled or (strategy.has_loophole and goal.floors[name] >= 0))
        ]
        for judge in (judge for judge in goal.judges if judge in study.simulations and attempt is not None):
            for look, margin in enumerate((_MARGIN, _SECOND_MARGIN)):
                seed = bench.seed + 1 + 2 * (attempt or 0) + look
                request = Request(
                    shots=_MOST_SHOTS,
                    precision=goal.tolerance * margin,
                    seed=seed,
                    engine=quickest_engine(board),
                    workers=bench.workers,
                    player=judge,
                )
                if _is_far_off(goal, judge, odds[judge]):
                    break
                odds[judge] = fresh = whole(
                    roll_run(board, request, progress, study.strategies.get(judge)).result
                )
                players[judge], shots = player_edge(fresh), shots + fresh.shots
                if not _unmet(goal, {judge: fresh}):
                    break
    main = odds.get(goal.whose)
    standing = Standing(
        house_edge=main.house_edge if main else None,
        house_edge_interval=main.house_edge_interval if isinstance(main, Simulation) else None,
        win_probability=main.win_probability if main else None,
        hit_probability=main.hit_probability if main else None,
        area=area,
        players=players,
    )
    unmet = _unmet(goal, odds) + doubts
    if main is None or main.house_edge is None:
        unmet.append(f"There is no edge {whose_edge(goal.whose)}, because too few shots use a turn.")
    return Verdict(standing, odds, shots, unmet, warnings)


def _is_far_off(goal: Goal, judge: str, odds: Odds) -> bool:
    """Whether more shots could not change the verdict, nor matter to a correction."""
    if not isinstance(odds, Simulation) or odds.house_edge_interval is None or odds.house_edge is None:
        return True
    low, high = odds.house_edge_interval
    wanted = goal.edge if judge == goal.whose else goal.floors[judge]
    return abs(odds.house_edge - wanted) > max(0.05, 2 * (high - low)) + goal.tolerance


def _slack(goal: Goal, judge: str) -> float:
    return 1e-9 if judge == AREA else goal.tolerance / 2


def lacks_chance(goal: Goal, figures: Odds | Standing, name: str) -> bool:
    return (getattr(figures, name) or 0) < goal.least_chances.get(name, 0) - _slack(goal, goal.whose)


def _unmet(goal: Goal, odds: dict[str, Odds]) -> list[str]:
    unmet = []
    for judge, statistics in odds.items():
        if (edge := statistics.house_edge) is None:
            continue
        if judge == goal.whose and abs(edge - goal.edge) > goal.tolerance:
            unmet.append(f"The edge {whose_edge(judge)} is {edge:.1%}, and the goal is {goal.edge * 100:g}%.")
        if judge in goal.floors and edge < goal.floors[judge] - _slack(goal, judge):
            floor = goal.floors[judge] * 100
            unmet.append(f"The edge {whose_edge(judge)} is {edge:.1%}, under its floor of {floor:g}%.")
        if judge == goal.whose:
            unmet += [
                f"The chance {CHANCES[name]} is {getattr(statistics, name) or 0:.1%}, under {least * 100:g}%."
                for name, least in goal.least_chances.items()
                if lacks_chance(goal, statistics, name)
            ]
    return unmet


def engines_agree(board: RollingBoard, bench: Bench, progress: Progress) -> bool:
    """Whether pymunk's shares of casual shots are within sampling error of the fast engine's."""
    slow, fast = (
        whole(
            roll_run(
                board, Request(shots=_PYMUNK_SHOTS, seed=bench.seed, engine=engine, workers=1), progress
            ).result
        ).probabilities
        for engine in ("pymunk", "fast")
    )
    return all(
        abs(slow[name] - share)
        <= 3.5 * math.sqrt(2 * (share * (1 - share) + 1 / _PYMUNK_SHOTS) / _PYMUNK_SHOTS)
        for name, share in fast.items()
    )
