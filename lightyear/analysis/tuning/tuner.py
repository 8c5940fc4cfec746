"""The tuning itself: money, thresholds, outcomes and geometry in turn, for as long as the goal needs more."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from lightyear.analysis.as_built.builds import Builds
from lightyear.analysis.as_built.study import range_warnings, study_builds
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import Tuning
from lightyear.analysis.shots.runs import whole
from lightyear.analysis.shots.second_opinion import again_in_3d, warnings_only_in_3d
from lightyear.analysis.tuning.changes import list_changes
from lightyear.analysis.tuning.confirming import Verdict, engines_agree, judge_board, whose_edge
from lightyear.analysis.tuning.geometry import GeometrySearch
from lightyear.analysis.tuning.goal import AREA, GEOMETRY, Goal
from lightyear.analysis.tuning.hole_sizes import with_listed_sizes
from lightyear.analysis.tuning.money import priced
from lightyear.analysis.tuning.reasons import reasons
from lightyear.analysis.tuning.recolouring import recoloured
from lightyear.analysis.tuning.scoring import Bench
from lightyear.analysis.tuning.thresholds import with_thresholds_moved
from lightyear.board.changing.outcomes import with_numbers_renamed
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.loading import BoardFile
from lightyear.board.model import Board, can_roll, require_rolling
from lightyear.board.writing.rewriting import rewrite

_MOST_ATTEMPTS = 4
_MARGINS_OUTSIDE = 10
_REARRANGINGS = {"thresholds": with_thresholds_moved, "outcomes": recoloured}
_LAYOUTS = "layouts"


def tune_board(
    file: BoardFile,
    goal: Goal,
    request: Request,
    progress: Progress = SILENT,
    fitted: Builds | None = None,
    on_layouts: Callable[[], None] = lambda: None,
) -> Tuning:
    """`on_layouts` is called before each search among layouts, which is by far the longest stage."""
    original = file.checked_board()
    bench = Bench(goal, request.seed, request.workers)
    before = judge_board(original, bench, progress, None)
    start = with_listed_sizes(original, goal.round_groups(original), goal.sizes)
    search = _Search(start, bench, progress, on_layouts)
    tried: dict[Board, Verdict] = {}
    for attempt in range(_MOST_ATTEMPTS):
        if (board := search.best()) in tried:
            break
        tried[board] = verdict = judge_board(with_numbers_renamed(original, board), bench, progress, attempt)
        if not verdict.unmet or not _calibrate(bench, board, verdict):
            break
    board, verdict = min(tried.items(), key=lambda pair: (bool(pair[1].unmet), _distance(goal, pair[1])))

    text = rewrite(file.text, with_numbers_renamed(original, board), source_name=file.label)
    agree = engines_agree(board, bench, progress) if can_roll(board) and board.physics == "flat" else None
    held_back = (
        [*verdict.unmet, *reasons(original, bench, verdict.standing, search.cut_short)]
        if verdict.unmet
        else []
    )
    if agree is False and set(goal.judges) != {AREA}:
        held_back.append("pymunk's shares differ from the fast engine's, so these figures are in doubt.")
    new = study_builds(board, request, progress, verdict.study, fitted)
    is_same = geometry_of(board) == geometry_of(original)
    old = new if is_same else study_builds(original, request, progress, before.study, fitted)
    was, now = (
        replace(each, as_built=builds.result(of, each.best_player) if builds else None)
        for each, builds, of in ((before.standing, old, original), (verdict.standing, new, board))
    )
    in_3d, warnings = (
        None,
        range_warnings(now.as_built, verdict.study.skill.weakest_winner if verdict.study else None),
    )
    if verdict.study and can_roll(board):
        run = verdict.study.runs.get(goal.whose) or verdict.study.runs["casual"]
        in_3d = again_in_3d(
            require_rolling(with_numbers_renamed(original, board)), run, request.workers, progress
        )
    return Tuning(
        met=not held_back,
        before=was,
        after=now,
        physics_3d=in_3d and whole(in_3d),
        changes=tuple(list_changes(original, board)),
        held_back=tuple(held_back),
        engines_agree=agree,
        shots=verdict.shots,
        seed=bench.seed,
        board=file.with_text(text).checked_board(),
        text=text,
        goal=f"an edge of {goal.edge * 100:zg}% {whose_edge(goal.whose)}",
    ).with_warnings(verdict.warnings, warnings, warnings_only_in_3d(in_3d))


class _Search:
    def __init__(
        self, board: Board, bench: Bench, progress: Progress, on_layouts: Callable[[], None]
    ) -> None:
        self._board, self._bench, self._progress, self._on_layouts = board, bench, progress, on_layouts
        self._seconds = dict.fromkeys((*_REARRANGINGS, _LAYOUTS), 0.0)
        self._geometries: list[GeometrySearch] = []
        self.cut_short: set[str] = set()

    def best(self) -> Board:
        tried = []
        for layout in self._layouts():
            self._progress.update("Scoring the layout", 0, 1)
            tried.append(self._priced(layout))
            if not tried[-1][0]:
                break
        return min(tried, key=lambda pair: pair[0])[1]

    def _priced(self, layout: Board) -> tuple[float, Board]:
        """The shortfall and the layout with its best prizes, on no more shots than the verdict needs."""
        bench, goal = self._bench, self._bench.goal
        is_edge_alone = not goal.floors and not goal.least_chances
        scorer = bench.first_scorer(layout) if is_edge_alone else bench.scorer(layout)
        while True:
            board = priced(layout, goal, scorer, bench.seed)
            score = scorer.score(board)
            # Enough shots put its interval inside the tolerance, or leave it many margins outside the band.
            enough = goal.tolerance - abs(score.error) if score.is_met else score.shortfall / _MARGINS_OUTSIDE
            if not scorer.rolls_more(enough if is_edge_alone else 0.0):
                return score.shortfall, board

    def _layouts(self) -> Iterator[Board]:
        """Each stage runs as it would with no later one, so that more freedom only adds candidates."""
        starts, bench = [self._board], self._bench
        yield self._board
        spent = 0.0
        for kind, rearranged in _REARRANGINGS.items():
            if kind in bench.goal.vary:
                scorer = bench.scorer(self._board)
                with self._timed(kind, spent + self._seconds[kind]) as go_on:
                    starts.insert(0, rearranged(starts[0], bench.goal, scorer, bench.seed, go_on))
                spent += self._seconds[kind]
                yield starts[0]
        if bench.goal.vary & set(GEOMETRY):
            self._geometries = self._geometries or [
                GeometrySearch(start, bench) for start in dict.fromkeys(starts)
            ]
            for geometry in self._geometries:
                self._on_layouts()
                with self._timed(_LAYOUTS, sum(self._seconds.values())) as go_on:
                    layout = geometry.search(go_on)
                yield layout

    @contextmanager
    def _timed(self, stage: str, spent: float) -> Iterator[Callable[[float], bool]]:
        """Only searching counts: on a busy machine, the shots that come before it could use all the time."""
        began = time.monotonic()

        def go_on(done: float) -> bool:
            self._progress.update(f"Trying {stage}", done, 1)
            has_time = spent + time.monotonic() - began <= self._bench.goal.time_limit
            if not has_time:
                self.cut_short.add(stage)
            return has_time

        yield go_on
        self._seconds[stage] += time.monotonic() - began


def _distance(goal: Goal, verdict: Verdict) -> float:
    """How far the confirmed figures are from the goal."""
    if (edge := verdict.standing.house_edge) is None:
        return math.inf
    edges = {judge: odds.house_edge for judge, odds in verdict.odds.items() if odds.house_edge is not None}
    lacks = [floor - edges[judge] for judge, floor in goal.floors.items() if judge in edges]
    lacks += [least - (getattr(verdict.standing, name) or 0) for name, least in goal.least_chances.items()]
    return sum(max(0, lack) for lack in (abs(edge - goal.edge) - goal.tolerance, *lacks))


def _calibrate(bench: Bench, board: Board, verdict: Verdict) -> bool:
    """Corrects the quick scores by what fresh shots showed. Returns whether to make another attempt."""
    scorer = bench.scorer(board)
    score, edge = scorer.score(board), verdict.standing.house_edge
    # With the floors out of reach, the edge alone may still be put right.
    is_edge_misjudged = (
        abs(score.error) <= 0.1 and edge is not None and abs(edge - bench.goal.edge) > bench.goal.tolerance
    )
    if score.shortfall > 0.1 and not is_edge_misjudged:
        return False
    for judge in set(bench.goal.judges) & verdict.odds.keys() - {AREA}:
        predicted, found = scorer.return_to_player(board, judge), verdict.odds[judge].return_to_player
        if predicted and found and 0.5 < found / predicted < 2:
            bench.corrections[judge] = bench.corrections.get(judge, 1.0) * found / predicted
    if bench.goal.least_chances and bench.goal.whose != AREA:
        for name, chance in scorer.chances(board).items():
            miss = (getattr(verdict.standing, name) or 0) - chance
            bench.chance_corrections[name] = bench.chance_corrections.get(name, 0.0) + miss
    return set(bench.goal.judges) != {AREA}
