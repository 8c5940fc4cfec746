"""What held a tuning back, in words."""

import math
from collections.abc import Collection, Iterator

from lightyear.analysis.results import Standing
from lightyear.analysis.tuning.confirming import lacks_chance
from lightyear.analysis.tuning.goal import AREA, GEOMETRY, KINDS, MONEY, Goal
from lightyear.analysis.tuning.money import Prizes, prizes_bear_on, prizes_of, shape_matters
from lightyear.analysis.tuning.scoring import Bench
from lightyear.board.model import Board

_HIT = "hit_probability"


def reasons(board: Board, bench: Bench, after: Standing, cut_short: Collection[str]) -> Iterator[str]:
    """`cut_short` names the stages that ran out of time."""
    goal = bench.goal
    if cut_short:
        yield (
            f"Time ran out: the search stopped at its time limit of {goal.time_limit:g} s. "
            "A longer limit, or a less busy computer, may do better."
        )
    if (
        (best := after.best_player)
        and best.player != "expert"
        and (best.house_edge or 0) < goal.floors.get("expert", -math.inf)
    ):
        yield "A floor holds for weaker and for patient players too, because an expert can shoot as they do."
    is_edge_off = after.house_edge is None or abs(after.house_edge - goal.edge) > goal.tolerance
    is_beyond_money = lacks_chance(goal, after, _HIT) and not prizes_bear_on(board, _HIT)
    if is_beyond_money and goal.vary & set(MONEY):
        yield "The size of the prizes and the stake does not decide how often a game wins something."
    if is_beyond_money and board.rules.paytable and "thresholds" not in goal.vary:
        yield "A game wins something if it reaches a line that pays. Vary thresholds to let the lines move."
    is_money_short = is_edge_off or bool(goal.floors) or lacks_chance(goal, after, "win_probability")
    if "prizes" in goal.vary and (is_money_short or not is_beyond_money):
        yield from _about_prizes(board, bench)
    if goal.locked_outcomes or goal.locked_slots:
        yield "Locks: other prizes cannot pass a locked one, and a ring is held by any locked slot in it."
    if goal.locked_lines:
        yield "A locked line keeps its prize and its threshold, and other lines cannot pass it."
    if "thresholds" in goal.vary and "thresholds" not in cut_short:
        yield "No thresholds that were tried came nearer."
    if "outcomes" in goal.vary and "outcomes" not in cut_short:
        yield "No arrangement of the outcomes that was tried came nearer."
    if goal.sizes:
        listed = ", ".join(f"{size:g}" for size in goal.sizes)
        yield f"Round slots could have only these diameters, in {board.units}: {listed}."
    if cut_short:
        return
    if goal.vary & set(GEOMETRY):
        yield "No layout that was tried came nearer with its slots apart, on the table and in the target."
    useless = _useless(board, goal) | (set(MONEY) if is_beyond_money and not is_money_short else set())
    if others := [kind for kind in KINDS if kind not in goal.vary | useless]:
        yield f"What else could vary: {', '.join(others)}."


def _about_prizes(board: Board, bench: Bench) -> Iterator[str]:
    goal = bench.goal
    if not Prizes(board, goal).old:
        yield "No prize is free to change: each is 0 or locked."
    elif goal.edge >= 1 and min(prizes_of(board)) >= 0:
        yield "With no negative prize, the house cannot keep all of the stake or more."
    elif bench.met_too_many_totals:
        yield "Some prizes were passed over, because a game could reach too many different totals with them."
    elif shape_matters(board, goal):
        yield "Prizes do not change where marbles go, so they move every player's payout much alike."
    elif not (goal.prize_step or goal.locked_outcomes or goal.locked_lines):
        yield "No scaling of the prizes, rounded to a cent, came nearer."
    if goal.prize_step:
        yield f"Prizes had to be multiples of {goal.prize_step.normalize():f}; a finer step may do."


def _useless(board: Board, goal: Goal) -> set[str]:
    by_area = {"tilt", "launcher"} if set(goal.judges) == {AREA} else set()
    return by_area | (set() if board.rules.paytable else {"thresholds"})
