"""A board's true standing, from fresh shots that played no part in choosing it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from lightyear.analysis.aiming.confidence_bounds import TOLERANCE
from lightyear.analysis.aiming.players import (
    PlayerStudy,
    beaten_warnings,
    best_player,
    measure_players,
    player_edge,
)
from lightyear.analysis.aiming.search import assured_payout, search_aims
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import Odds, Simulation, Standing
from lightyear.analysis.rounding import margin_of, percent, percent_range
from lightyear.analysis.shots.runs import roll_run, whole
from lightyear.analysis.shots.strategy import Strategy
from lightyear.analysis.tuning.goal import AREA, CHANCES, Goal
from lightyear.analysis.tuning.scoring import Bench
from lightyear.board.model import Board, RollingBoard, can_roll
from lightyear.board.problems import Problem
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PATIENT_PLAYERS, PLAYERS, WOBBLES

FEWEST_SHOTS, _USUAL_SHOTS = 20_000, 50_000
"""For each player, unless the goal needs more. Slow shots, such as those among pegs, get the fewest."""

_LONG_SHOT_STEPS = 80
_PYMUNK_SHOTS, _MOST_SHOTS = 8000, 30_000_000
_MOST_FLOOR_SHOTS = 3_000_000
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
    study: PlayerStudy | None


def whose_edge(judge: str) -> str:
    return "by area" if judge == AREA else f"against the {judge} player"


def judge_board(board: Board, bench: Bench, progress: Progress, attempt: int | None) -> Verdict:
    """With an `attempt`, the players whom the goal names get shots enough for its tolerance."""
    goal, area = bench.goal, odds_by_area(board)
    odds: dict[str, Odds] = {AREA: area}
    players, shots, doubts, warnings, best = {}, 0, [], area.problems, None
    study = None
    if can_roll(board):
        sample = bench.sample(board)
        each = FEWEST_SHOTS if sample.steps > _LONG_SHOT_STEPS * sample.shots.sum() else _USUAL_SHOTS
        request = Request(shots=each, seed=bench.seed, workers=bench.workers, engine=quickest_engine(board))
        search, strategies = search_aims(board, bench.seed, bench.workers, progress, sample, goal.floors)
        study = measure_players(search, strategies, request, progress)
        results = study.simulations
        # With an aim unsettled the floors are not met, whatever more shots would show.
        is_unsettled = any(not strategies[name].is_settled for name in WOBBLES if name in goal.floors)
        judges = [] if attempt is None else [goal.whose] if is_unsettled else goal.judges
        for judge in judges:
            strategy = strategies.get(judge)
            if judge in PATIENT_PLAYERS and strategy and judge not in results:
                results[judge] = whole(roll_run(board, request, progress, strategy).result)
            for look, margin in enumerate((_MARGIN, _SECOND_MARGIN)):
                if judge not in results or _is_decided(goal, judge, results[judge]):
                    break
                most = _MOST_SHOTS if judge == goal.whose else _MOST_FLOOR_SHOTS
                seed = bench.seed + 1 + 2 * (attempt or 0) + look
                precise = replace(request, shots=most, precision=goal.tolerance * margin, seed=seed)
                results[judge] = fresh = whole(roll_run(board, precise, progress, strategy).result)
                shots += fresh.shots
                if not _unmet(goal, {judge: fresh}):
                    break
        odds |= results
        players = study.skill.players | {
            name: player_edge(results[name]) for name in PLAYERS if name in results
        }
        best = best_player(results)
        warnings = (*beaten_warnings(replace(study.skill, players=players)), *warnings, *study.skill.problems)
        doubts = list(_doubts(board, goal, strategies, results))[::-1]  # the steadiest player's first
    main = odds.get(goal.whose)
    standing = Standing(
        house_edge=main.house_edge if main else None,
        house_edge_interval=main.house_edge_interval if isinstance(main, Simulation) else None,
        win_probability=main.win_probability if main else None,
        hit_probability=main.hit_probability if main else None,
        area=area,
        players=players,
        best_player=best,
    )
    unmet = [*_unmet(goal, odds), *doubts[:1]]
    if main is None or main.house_edge is None:
        unmet.append(f"There is no edge {whose_edge(goal.whose)}, because too few shots use a turn.")
    return Verdict(standing, odds, shots, unmet, warnings, study)


def _doubts(
    board: RollingBoard, goal: Goal, strategies: Mapping[str, Strategy], results: Mapping[str, Simulation]
) -> Iterator[str]:
    """A floor is a promise about every aim, and not only about the one that was found."""
    for name, floor in goal.floors.items():
        strategy, interval = strategies.get(name), name in results and results[name].house_edge_interval
        doubt = f"The floor {whose_edge(name)} is not assured."
        if name in WOBBLES and strategy and not strategy.is_settled:
            yield " ".join([doubt, *(each.sentence() for each in strategy.warnings if each.about == name)])
        elif name in WOBBLES and strategy and strategy.most_payout > assured_payout(board, floor):
            yield (
                f"{doubt} An aim that seldom uses the turn may pay more, to a player who waits long enough. "
                "Give the rules a `retry_limit`, such as 2."
            )
        elif interval and interval[0] < floor - max(2 * goal.tolerance, TOLERANCE):
            yield f"{doubt} That player's edge is known only to lie from {percent_range(interval)}."


def _is_decided(goal: Goal, judge: str, odds: Simulation) -> bool:
    """Whether more shots could not change the verdict, nor matter to a correction."""
    if odds.house_edge_interval is None or odds.house_edge is None:
        return True
    low, high = odds.house_edge_interval
    if judge != goal.whose and low > goal.floors[judge]:
        return True
    wanted = goal.edge if judge == goal.whose else goal.floors[judge]
    return abs(odds.house_edge - wanted) > max(0.05, 2 * (high - low)) + goal.tolerance


def _slack(goal: Goal, judge: str) -> float:
    return 1e-9 if judge == AREA else goal.tolerance / 2


def lacks_chance(goal: Goal, figures: Odds | Standing, name: str) -> bool:
    return (getattr(figures, name) or 0) < goal.least_chances.get(name, 0) - _slack(goal, goal.whose)


def _unmet(goal: Goal, odds: Mapping[str, Odds]) -> list[str]:
    unmet = []
    edges = {judge: each.house_edge for judge, each in odds.items() if each.house_edge is not None}

    def edge_is(judge: str) -> str:
        margin = margin_of(getattr(odds[judge], "house_edge_interval", None))
        return f"The edge {whose_edge(judge)} is {percent(edges[judge], margin or 0.005)}"

    if goal.whose in edges:
        if abs(edges[goal.whose] - goal.edge) > goal.tolerance:
            unmet.append(f"{edge_is(goal.whose)}, and the goal is {goal.edge * 100:zg}%.")
        main = odds[goal.whose]
        unmet += [
            f"The chance {CHANCES[name]} is {getattr(main, name) or 0:.1%}, under {least * 100:g}%."
            for name, least in goal.least_chances.items()
            if lacks_chance(goal, main, name)
        ]
    for judge, floor in goal.floors.items():
        if judge in edges and edges[judge] < floor - _slack(goal, judge):
            unmet.append(f"{edge_is(judge)}, under its floor of {floor * 100:zg}%.")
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
