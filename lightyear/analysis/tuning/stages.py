"""Which searches a goal needs: the money alone, then knobs that roll no marbles, and then all of them."""

import time
from collections.abc import Iterator

from lightyear.analysis.progress import Progress
from lightyear.analysis.tuning.annealing import PATIENCE, Search
from lightyear.analysis.tuning.estimates import Estimator
from lightyear.analysis.tuning.goal import GEOMETRY, HOPELESS, Goal
from lightyear.analysis.tuning.hole_sizes import with_listed_sizes
from lightyear.analysis.tuning.knobs import Knob, dials_of
from lightyear.analysis.tuning.money import distortion, priced, roughly_priced
from lightyear.analysis.tuning.pegs import from_the_top, pegs_knob
from lightyear.analysis.tuning.winning import outcomes_knob, thresholds_knob
from lightyear.board.model import Board

_OWN_KNOBS = {"thresholds": thresholds_knob, "outcomes": outcomes_knob, "pegs": pegs_knob}


class Clock:
    """Only searching counts: on a busy computer, the shots that measure a board could use all the time."""

    def __init__(self, seconds: float, progress: Progress) -> None:
        self._left, self.progress, self.ran_out = seconds, progress, False

    def run(self, search: Search, doing: str, patience: float) -> Board:
        end = time.monotonic() + self._left

        def go_on(done: float) -> bool:
            self.progress.update(doing, done, 1)
            self.ran_out |= time.monotonic() > end
            return not self.ran_out

        board = search.run(go_on, patience)
        self._left = end - time.monotonic()
        return board


def searches_for(original: Board, estimator: Estimator) -> Iterator[Search]:
    """Each runs as it would with no later one, so that more freedom only adds candidates."""
    goal = estimator.goal
    start = with_listed_sizes(original, goal.round_groups(original), goal.sizes)
    yield Search(original, start, [], estimator)
    if knobs := _knobs(start, goal, goal.vary - set(GEOMETRY)):
        yield Search(original, start, knobs, estimator)
    if moved := from_the_top(start, goal):
        yield Search(original, moved, _knobs(moved, goal, goal.vary), estimator)
    if goal.vary & set(GEOMETRY):
        yield Search(original, start, dials_of(start, goal) + _knobs(start, goal, goal.vary), estimator)


def _knobs(board: Board, goal: Goal, kinds: frozenset[str]) -> list[Knob]:
    return [knob for kind, make in _OWN_KNOBS.items() if kind in kinds and (knob := make(board, goal))]


def propose(searches: list[Search], estimator: Estimator, clock: Clock) -> Board:
    """With round money: the first search's board that meets the goal, or else the nearest of them."""
    tried: list[tuple[float, float, int, Board]] = []
    for search in searches:
        layout = clock.run(search, "Trying other boards", PATIENCE)
        if tried and search.best.score == HOPELESS:  # the guards let none of its boards by
            continue
        board = priced(layout, estimator)
        if estimator.score(board).shortfall < 0.1:  # more shots could not save any other
            while not estimator.is_sharp(roughly_priced(layout, estimator)):
                estimator.shots(layout).roll_more()
            board = priced(layout, estimator)
        score = estimator.score(board)
        # A board that is hard to build, or whose top prize is no longer special, is a last resort.
        drawback = search.best.excess_width + distortion(layout, board)
        tried.append((score.shortfall, drawback, len(tried), board))
        if score.is_met and not drawback:
            break
    return min(tried)[-1]
