"""A board's true standing, from fresh shots that played no part in choosing it."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from lightyear.analysis.aiming.confidence_bounds import TOLERANCE
from lightyear.analysis.aiming.players import PlayerStudy, beaten_warnings, best_player, measure_players
from lightyear.analysis.aiming.search import AimSearch, assured_payout, search_aims
from lightyear.analysis.as_built.best_player import aim_on_builds
from lightyear.analysis.as_built.builds import Builds
from lightyear.analysis.as_built.study import BuildStudy, range_warnings, study_builds
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AsBuilt, BestPlayer, Odds, Simulation, Standing
from lightyear.analysis.rounding import margin_of, percent, percent_range
from lightyear.analysis.shots.runs import roll_run, whole
from lightyear.analysis.tuning.goal import AREA, CHANCES, EDGE, Goal, Score
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.model import Board, RollingBoard, can_roll
from lightyear.board.problems import Problem
from lightyear.board.totals import only_adds
from lightyear.payout.rules import outcomes_by_slot
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PATIENT_PLAYERS, PLAYERS, WOBBLES

# Each player gets so many of the engine's steps, within these limits, unless the goal needs more.
FEWEST_SHOTS, _USUAL_SHOTS, _STEPS_EACH = 10_000, 50_000, 2_000_000
_MOST_SHOTS, _MOST_FLOOR_SHOTS = 30_000_000, 3_000_000
_PYMUNK_SHOTS = 8000
# The end of a range is itself uncertain, so a floor must clear it by this share of the range's width.
_CLEARANCE = 0.15


@dataclass(frozen=True)
class Verdict:
    board: Board
    standing: Standing
    # As `Goal.score` takes them.
    figures: dict[str, float]
    score: Score
    # Each part of the goal that is not met, in words.
    unmet: list[str]
    shots: int
    study: PlayerStudy | None


def whose_edge(judge: str) -> str:
    return "by area" if judge == AREA else f"against the {judge} player"


class Confirmer:
    """Boards with the same geometry share their search for aims and their builds."""

    def __init__(self, goal: Goal, request: Request, progress: Progress, fitted: Builds | None) -> None:
        self._goal, self._request, self._progress, self._fitted = goal, request, progress, fitted
        self._searches: dict[object, AimSearch] = {}
        self._builds: dict[object, tuple[Board, list[str], BuildStudy]] = {}

    def verdict(self, board: Board, attempt: int = 0) -> Verdict:
        """From the first `attempt` on, the players whom the goal names get shots enough for its tolerance."""
        goal, area = self._goal, odds_by_area(board)
        study, shots = self._players(board, attempt) if can_roll(board) else (None, 0)
        odds: dict[str, Odds] = {AREA: area, **(study.simulations if study else {})}
        main = odds.get(goal.whose)
        figures = {name: getattr(main, name, None) for name in goal.least_chances}
        figures |= {judge: odds[judge].return_to_player for judge in goal.floors if judge in odds}
        figures[EDGE] = main.return_to_player if main else None
        known = {name: figure for name, figure in figures.items() if figure is not None}
        unmet = list(_unmet(goal, known, odds))
        if study and goal.as_built and attempt:
            lows = dict(self._low_ends(study))
            unmet += [
                f"As built, the edge may fall to {1 - lows[judge]:z.0%}, which is under the floor."
                for judge in goal.lacks(known | lows, is_confirmed=True)
                if judge not in goal.lacks(known, is_confirmed=True)
            ]
            known |= lows
        standing = Standing(
            house_edge=main.house_edge if main else None,
            house_edge_interval=main.house_edge_interval if isinstance(main, Simulation) else None,
            win_probability=main.win_probability if main else None,
            hit_probability=main.hit_probability if main else None,
            area=area,
            players=study.skill.players if study else {},
            best_player=study.skill.best_player if study else None,
        )
        score = goal.score(known, is_confirmed=True)
        # The steadiest player's doubt will do.
        doubts = list(_doubts(goal, study, is_broken=score.lack > 0))[-1:] if study else []
        return Verdict(board, standing, known, score, unmet + doubts, shots, study)

    def _players(self, board: RollingBoard, attempt: int) -> tuple[PlayerStudy, int]:
        goal, request, progress, key = self._goal, self._request, self._progress, geometry_of(board)
        sample = self._searches[key].sample if key in self._searches else None
        search, strategies = search_aims(board, request.seed, request.workers, progress, sample, goal.floors)
        self._searches[key], sample = search, search.sample
        each = np.clip(_STEPS_EACH * sample.shots.sum() // sample.steps, FEWEST_SHOTS, _USUAL_SHOTS)
        # A seed of its own, since the estimates have used the request's.
        request = replace(
            request, shots=int(each), seed=request.seed + 1 + attempt, engine=quickest_engine(board)
        )
        # With an aim unsettled the floors are not met, whatever more shots would show.
        is_settled = all(strategies[name].is_settled for name in WOBBLES if name in goal.floors)
        runs, shots = {}, 0
        for judge in goal.judges if attempt else ():
            if judge != "casual" and not (judge in strategies and strategies[judge].aims):
                continue
            run = roll_run(board, request, progress, strategies.get(judge))
            if (is_settled or judge == goal.whose) and not _is_decided(goal, judge, whole(run.result)):
                most = _MOST_SHOTS if judge == goal.whose else _MOST_FLOOR_SHOTS
                precise = replace(request, shots=most, precision=0.85 * goal.tolerance / math.sqrt(attempt))
                run = roll_run(board, precise, progress, strategies.get(judge))
            runs[judge], shots = run, shots + whole(run.result).shots
        return measure_players(search, strategies, request, progress, runs), shots

    def _range(self, study: PlayerStudy, judges: Collection[str]) -> tuple[BestPlayer | None, AsBuilt | None]:
        """The best of these players on the file's board, and the range against any of them."""
        board, request = study.search.board, self._request
        hands = [name for name in WOBBLES if name in judges]
        best = best_player({name: run for name, run in study.simulations.items() if name in judges})
        aimed_for, aimed_by, builds = self._builds.get(geometry_of(board), (None, [], None))
        if not (builds := builds or study_builds(board, request, self._progress, fitted=self._fitted)):
            return best, None
        if hands and not (aimed_for and aimed_by == hands and _pay_alike(aimed_for, board)):
            aimed = aim_on_builds(
                builds.rolled.builds, study.search, best, request.workers, self._progress, hands
            )
            self._builds[geometry_of(board)] = board, hands, (builds := replace(builds, aimed=aimed))
        return best, builds.result(board, best if hands else None)

    def _low_ends(self, study: PlayerStudy) -> Iterator[tuple[str, float]]:
        """For the best player under each floor, the return at the low end of the range as built."""
        floors = self._goal.floors
        for floor in sorted(set(floors.values()), reverse=True):
            best, as_built = self._range(study, [name for name in floors if floors[name] >= floor])
            if best and as_built:
                low, high = as_built.best_player or as_built.casual
                yield best.player, 1 - low + _CLEARANCE * (high - low) + self._goal.tolerance / 2

    def with_range(self, verdict: Verdict) -> tuple[Standing, list[Problem]]:
        """Its standing with the range as built, and all that bears on its figures."""
        standing, warnings = verdict.standing, list(verdict.standing.area.problems)
        if not verdict.study:
            return standing, warnings
        skill, (_, as_built) = verdict.study.skill, self._range(verdict.study, [*PLAYERS, *PATIENT_PLAYERS])
        warnings = [*beaten_warnings(skill), *warnings, *skill.problems]
        return replace(standing, as_built=as_built), warnings + range_warnings(as_built, skill.weakest_winner)


def _pay_alike(one: Board, other: Board) -> bool:
    """Whether their prizes are so nearly in proportion that the same aims suit both."""
    first, second = (
        np.array([slot.prize for slot in outcomes_by_slot(each)], float) for each in (one, other)
    )
    is_scaled = np.allclose(first * abs(second).max(), second * abs(first).max(), rtol=0.25)
    return one == other or (is_scaled and only_adds(one.rules, one.outcomes))


def _doubts(goal: Goal, study: PlayerStudy, *, is_broken: bool) -> Iterator[str]:
    """A floor is a promise about every aim, and not only about the one that was found."""
    for name, floor in goal.floors.items():
        strategy = study.strategies[name] if name in WOBBLES else None
        interval = name in study.runs and study.runs[name].result.house_edge_interval
        doubt = f"The floor {whose_edge(name)} is not assured."
        if strategy and not strategy.is_settled:
            yield " ".join([doubt, *(each.sentence() for each in strategy.warnings if each.about == name)])
        elif is_broken:
            continue
        elif strategy and strategy.most_payout > assured_payout(study.search.board, floor):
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


def _unmet(goal: Goal, figures: Mapping[str, float], odds: Mapping[str, Odds]) -> Iterator[str]:
    def edge_is(judge: str) -> str:
        margin = margin_of(getattr(odds[judge], "house_edge_interval", None))
        return f"The edge {whose_edge(judge)} is {percent(odds[judge].house_edge, margin or 0.005)}"

    if EDGE not in figures:
        yield f"There is no edge {whose_edge(goal.whose)}, because too few shots use a turn."
    elif abs(goal.score(figures).error) > goal.tolerance:
        yield f"{edge_is(goal.whose)}, and the goal is {goal.edge * 100:zg}%."
    lacks = goal.lacks(figures, is_confirmed=True)
    for name, least in goal.least_chances.items():
        if lacks.pop(name, 0):
            yield f"The chance {CHANCES[name]} is {figures.get(name, 0):.1%}, under {least * 100:g}%."
    if worst := max(lacks, key=lacks.__getitem__, default=None):
        yield f"{edge_is(worst)}, under its floor of {goal.floors[worst] * 100:zg}%."


def engines_agree(board: RollingBoard, seed: int, progress: Progress) -> bool:
    """Whether pymunk's shares of casual shots are within sampling error of the fast engine's."""
    requests = (
        Request(shots=_PYMUNK_SHOTS, seed=seed, engine=engine, workers=1) for engine in ("pymunk", "fast")
    )
    slow, fast = (whole(roll_run(board, request, progress).result).probabilities for request in requests)
    return all(
        abs(slow[name] - share)
        <= 3.5 * math.sqrt(2 * (share * (1 - share) + 1 / _PYMUNK_SHOTS) / _PYMUNK_SHOTS)
        for name, share in fast.items()
    )
