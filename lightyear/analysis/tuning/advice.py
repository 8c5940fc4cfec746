"""What held a tuning back, and what would meet its goal, found by trying."""

from collections.abc import Iterator
from dataclasses import replace

from lightyear.analysis.changes import list_changes
from lightyear.analysis.tuning.annealing import PATIENCE
from lightyear.analysis.tuning.confirming import Verdict
from lightyear.analysis.tuning.estimates import Estimator
from lightyear.analysis.tuning.goal import AREA, EDGE, MONEY, Goal
from lightyear.analysis.tuning.money import Prizes, prizes_of, roughly_priced
from lightyear.analysis.tuning.stages import Clock, searches_for
from lightyear.board.model import Board, can_roll
from lightyear.board.totals import total_problems

# What is tried, the cheapest to build first.
_TRIALS = ("prizes", "thresholds", "outcomes", "tilt", "pegs", "sizes,positions", "launcher", "launcher,pegs")
_TRIAL_PATIENCE = PATIENCE / 30
_MOST_CHANGES_TOLD = 4


def reasons(original: Board, verdict: Verdict, estimator: Estimator, clock: Clock) -> Iterator[str]:
    goal = estimator.goal
    if clock.ran_out:
        yield (
            f"Time ran out: the search stopped at its time limit of {goal.time_limit:g} s. "
            "A longer limit, or a less busy computer, may do better."
        )
        return
    lacks = goal.lacks(verdict.figures, is_confirmed=True)
    if (
        "expert" in goal.floors
        and (best := verdict.standing.best_player)
        and best.player in lacks.keys() - {"expert"}
    ):
        yield "A floor holds for weaker and for patient players too, because an expert can shoot as they do."
    yield from _limits(original, estimator)
    if goal.vary & set(MONEY) and (edge := _edge_that_holds_floors(goal, verdict)):
        yield f"On this board, the floors would hold if you asked for an edge of about {edge:.0%}."
    # If only doubts or luck stand in the way, no other board would do better.
    if goal.score(verdict.figures, is_confirmed=True).shortfall > 0:
        yield _what_would(original, verdict, estimator, clock)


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
        listed = ", ".join(f"{size:g}" for size in goal.sizes)
        yield f"Round slots could have only these diameters, in {board.units}: {listed}."


def _edge_that_holds_floors(goal: Goal, verdict: Verdict) -> float | None:
    """Money scales every player's return alike."""
    figures, lacks = verdict.figures, goal.lacks(verdict.figures, is_confirmed=True)
    scales = [
        (1 - floor) / figures[name]
        for name, floor in goal.floors.items()
        if name in lacks and figures[name] > 0
    ]
    edge = 1 - min(scales, default=1) * figures.get(EDGE, 0) + 0.005
    return edge if goal.edge + goal.tolerance < edge < 0.995 and scales else None


def _what_would(original: Board, verdict: Verdict, estimator: Estimator, clock: Clock) -> str:
    """A short search for each kind of change that was not allowed, until one meets the goal."""
    goal, trials = estimator.goal, list[tuple[float, int, str, Board]]()
    by_marble = can_roll(original) and set(goal.judges) != {AREA}
    for added in _TRIALS:
        kinds = frozenset(added.split(","))
        if kinds <= goal.vary or (kinds & {"tilt", "pegs", "launcher"} and not by_marble) or clock.ran_out:
            continue
        # The earlier searches have been run, and only the last is new.
        trial = estimator.with_goal(
            replace(goal, vary=kinds | goal.vary & set(MONEY), sizes=(), as_built=False)
        )
        *_, search = searches_for(original, trial)
        layout = clock.run(
            search, "Trying what else could help", _TRIAL_PATIENCE * (1 + 2 * ("pegs" in kinds))
        )
        score = trial.score(roughly_priced(layout, trial), is_trial=True)
        trials.append((score.shortfall, len(trials), added, layout))
        if score.is_met:
            break
    now = estimator.score(roughly_priced(verdict.board, estimator), is_trial=True).shortfall
    shortfall, _, added, layout = min(trials, default=(now, 0, "", original))
    if shortfall > 0.8 * now or not added:
        return (
            "No other kind of change that was tried came much nearer. Ask for less, or widen the tolerance."
        )
    result = "met the goal" if not shortfall else f"came nearest, about {100 * shortfall:.0f} points short"
    changes = [change.words for change in list_changes(original, layout)]
    how = f" It made these changes. {' '.join(changes)}" if 0 < len(changes) <= _MOST_CHANGES_TOLD else ""
    if can_roll(layout) and added == "launcher,pegs" and layout.launcher != original.launcher:
        how = " It rolled the marble down from the top, through nails."
    vary = ",".join(dict.fromkeys([*sorted(goal.vary), *added.split(",")]))
    return f"In a quick trial, `--vary {vary}` {result}.{how}"
