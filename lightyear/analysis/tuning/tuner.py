"""The tuning itself: propose a board, confirm it on fresh shots, and correct the estimates if it fails."""

from lightyear.analysis.as_built.builds import Builds
from lightyear.analysis.changes import list_changes
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import Tuning
from lightyear.analysis.shots.runs import whole
from lightyear.analysis.shots.second_opinion import again_in_3d, warnings_only_in_3d
from lightyear.analysis.tuning.advice import reasons
from lightyear.analysis.tuning.confirming import Confirmer, Verdict, engines_agree, whose_edge
from lightyear.analysis.tuning.estimates import Estimator
from lightyear.analysis.tuning.goal import AREA, Goal
from lightyear.analysis.tuning.stages import Clock, propose, searches_for
from lightyear.board.changing.outcomes import with_numbers_renamed
from lightyear.board.loading import BoardFile
from lightyear.board.model import Board
from lightyear.board.writing.rewriting import rewrite

_MOST_ATTEMPTS = 4


def tune_board(
    file: BoardFile, goal: Goal, request: Request, progress: Progress = SILENT, fitted: Builds | None = None
) -> Tuning:
    """`request` gives the seed and the workers, and `fitted` is from a fit to tallies."""
    original, clock = file.checked_board(), Clock(goal.time_limit, progress)
    estimator, confirmer = Estimator(goal, request), Confirmer(goal, request, progress, fitted)
    before = confirmer.verdict(original)
    if before.study:
        estimator.shots(original).learn_from(before.study.search)
    searches = list(searches_for(original, estimator))
    tried: dict[Board, Verdict] = {}
    for attempt in range(1, _MOST_ATTEMPTS + 1):
        if (board := propose(searches, estimator, clock)) in tried:
            break
        hoped = estimator.score(board)
        tried[board] = verdict = confirmer.verdict(with_numbers_renamed(original, board), attempt)
        # With the floors out of reach, the edge alone may still be put right.
        is_misjudged = hoped.shortfall < 0.1 or abs(hoped.error) <= goal.tolerance < abs(verdict.score.error)
        if not (verdict.unmet and verdict.study and is_misjudged):
            break
        estimator.shots(board).learn_from(verdict.study.search)
        estimator.correct(board, verdict.figures)
    board = min(tried, key=lambda each: (bool(tried[each].unmet), tried[each].score.shortfall))
    verdict, agree, in_3d = tried[board], None, None
    held_back = list(verdict.unmet)
    if held_back:
        held_back += reasons(original, verdict, estimator, clock, is_fitted=bool(fitted))
    if (study := verdict.study) and board.physics == "flat":
        agree = engines_agree(study.search.board, request.seed, progress)
        run = study.runs.get(goal.whose) or study.runs["casual"]
        in_3d = again_in_3d(study.search.board, run, request.workers, progress)
    if agree is False and set(goal.judges) != {AREA}:
        held_back.append("pymunk's shares differ from the fast engine's, so these figures are in doubt.")
    after, warnings = confirmer.with_range(verdict)
    text = rewrite(file.text, verdict.board, source_name=file.label)
    return Tuning(
        met=not held_back,
        before=confirmer.with_range(before)[0],
        after=after,
        physics_3d=in_3d and whole(in_3d),
        changes=tuple(list_changes(original, board)),
        held_back=tuple(held_back),
        engines_agree=agree,
        shots=verdict.shots,
        seed=request.seed,
        board=file.with_text(text).checked_board(),
        text=text,
        goal=f"an edge of {goal.edge * 100:zg}% {whose_edge(goal.whose)}",
    ).with_warnings(warnings, warnings_only_in_3d(in_3d))
