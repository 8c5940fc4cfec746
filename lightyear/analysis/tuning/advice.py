"""What held a tuning back, and what would meet its goal, found by trying."""

import math
from collections.abc import Iterator
from dataclasses import replace

from lightyear.analysis.tuning.annealing import PATIENCE
from lightyear.analysis.tuning.confirming import Verdict
from lightyear.analysis.tuning.estimates import Estimator
from lightyear.analysis.tuning.goal import AREA, EDGE, KINDS, MONEY, Goal
from lightyear.analysis.tuning.money import Prizes, prizes_of, roughly_priced
from lightyear.analysis.tuning.pegs import from_the_top
from lightyear.analysis.tuning.stages import Clock, searches_for
from lightyear.board.model import Board
from lightyear.board.totals import total_problems

# What is tried, the cheapest to build first.
_TRIALS = "prizes thresholds outcomes tilt,launcher pegs positions,launcher,pegs sizes,positions"
_TRIAL_PATIENCE = PATIENCE / 30


def reasons(
    original: Board, verdict: Verdict, estimator: Estimator, clock: Clock, *, is_fitted: bool
) -> Iterator[str]:
    goal = estimator.goal
    if clock.ran_out:
        yield (
            f"Time ran out: the search stopped at its time limit of {goal.time_limit:g} s. "
            "A longer limit, or a less busy computer, may do better."
        )
    lacks, best = goal.lacks(verdict.figures, is_confirmed=True), verdict.standing.best_player
    if "expert" in goal.floors and best and best.player in lacks.keys() - {"expert"}:
        yield "A floor holds for weaker and for patient players too, because an expert can shoot as they do."
    yield from _limits(original, estimator)
    # Money scales every player's return alike.
    figures, broken = verdict.figures, lacks.keys() & goal.floors
    scales = [(1 - goal.floors[name]) / figures[name] for name in broken if figures[name] > 0]
    edge = 1 - min(scales, default=math.inf) * figures.get(EDGE, 1) + 0.005
    if goal.vary & set(MONEY) and goal.edge + goal.tolerance < edge < 0.995:
        yield f"On this board, the floors would hold if you asked for an edge of about {edge:.0%}."
    # If only doubts, luck or rounding stand in the way, no other layout would do better.
    now = estimator.score(roughly_priced(verdict.board, estimator), is_trial=True).shortfall
    if now and not verdict.score.is_met:
        # Tallies say little about a board with other pegs.
        trials = [each for each in _TRIALS.split() if not (is_fitted and "pegs" in each)]
        yield from _what_would(original, trials, now, estimator, Clock(goal.time_limit / 2, clock.progress))


def _limits(board: Board, estimator: Estimator) -> Iterator[str]:
    goal = estimator.goal
    if "prizes" in goal.vary and not Prizes(board, goal).old:
        yield "No prize is free to change: each is 0 or locked."
    elif "prizes" in goal.vary and goal.edge >= 1 and min(prizes_of(board)) >= 0:
        yield "With no negative prize, the house cannot keep all of the stake or more."
    elif total_problems(roughly_priced(board, estimator)):
        yield "Prizes with which a game could reach too many different totals were passed over."
    if goal.prize_step:
        yield f"Prizes had to be multiples of {goal.prize_step.normalize():f}; a finer step may do."
    if goal.locked_outcomes or goal.locked_slots or goal.locked_lines:
        yield "Locks: nothing can pass a locked prize or line, and a ring is held by any locked slot in it."
    if goal.sizes:
        yield "Round slots could have only the listed sizes; a longer list may do."


def _what_would(
    original: Board, trials: list[str], now: float, estimator: Estimator, clock: Clock
) -> list[str]:
    """A short search for each kind of change, until one meets the goal. `now` is the shortfall so far."""
    goal, least = estimator.goal, 0.8 * now
    words = "No other kind of change that was tried came much nearer. Ask for less, or widen the tolerance."
    for kinds in (frozenset(each.split(",")) for each in trials):
        is_idle = kinds & {"tilt", "pegs"} and goal.judges == [AREA]
        if kinds <= goal.vary or is_idle or clock.ran_out or not least:
            continue
        trial = replace(estimator, goal=replace(goal, vary=kinds | goal.vary & set(MONEY), as_built=False))
        # The first search that turns anything but money.
        search = list(searches_for(original, trial))[:2][-1]
        layout = clock.run(search, "Trying other changes", _TRIAL_PATIENCE * (3 if "pegs" in kinds else 1))
        if (shortfall := search.best.score.shortfall) < least and (layout != original or "prizes" in kinds):
            least, words = shortfall, _trial_in_words(original, layout, trial.goal, is_met=not shortfall)
    if goal.as_built and least < 0.8 * now:
        words += " The trial left out the builder's errors, so as built it may do worse."
    return [] if clock.ran_out and least == 0.8 * now else [words]


def _trial_in_words(original: Board, layout: Board, goal: Goal, *, is_met: bool) -> str:
    result = "met the goal" if is_met else "came nearest, but fell short too"
    words = f"In a quick trial, `--vary {','.join(each for each in KINDS if each in goal.vary)}` {result}."
    if layout.obstacles and (top := from_the_top(original, goal)) and top.launcher == layout.launcher:
        return f"{words} It rolled the marble down from the top, through nails."
    return words
