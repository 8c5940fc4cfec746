"""Adaptive sampling: each player's best aims, from a sample that grows wherever a better aim could hide."""

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from lightyear.analysis.aiming.backward_induction import LEAST_USE
from lightyear.analysis.aiming.confidence_bounds import BoundedPlan
from lightyear.analysis.aiming.smoothing import SmoothedSample, aim_grid
from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.strategy import Strategy, aim_text
from lightyear.board.model import RollingBoard
from lightyear.board.problems import Problem, ProblemKind
from lightyear.physics.batch import Batch, open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import WOBBLES, Aim, Wobble, aim_ranges

SAMPLE_SHOTS = 150_000

_MOST_STEPS = 600_000_000
"""The engine's steps, about half a minute of one core. A search that needs more says that it is unsettled."""

_MOST_ROUNDS = 40
# Planning over very many states takes time too, so the rounds also end at this sum of `planning_effort`.
_MOST_EFFORT = 200_000_000
# In a round, the sample behind each uncertain aim grows by this factor.
_GROWTH = 1.5
# No one group of aims may take more than this share of all shots so far, so that it leaves some for others.
_MOST_SHARE = 0.5
_AIMS_PER_WOBBLE, _FINE_AIMS_PER_WOBBLE = 3, 20
_FINE_AIMS_IN_THREE_AXES = 4
_MOST_REFINED = 6
_LOOPHOLE_SHOTS = 60_000


class AimSearch:
    def __init__(self, board: RollingBoard, sample: StratifiedSample) -> None:
        self.board, self.sample, self._ranges = board, sample, aim_ranges(board.launcher)

    def smoothed(self, wobble: Wobble, per_wobble: float = _AIMS_PER_WOBBLE) -> SmoothedSample:
        return SmoothedSample(self.sample, wobble, aim_grid(self.board, self._ranges, wobble, per_wobble))

    def settle(
        self, batch: Batch, seed: int, players: Collection[str], progress: Progress = SILENT
    ) -> dict[str, Strategy]:
        """Adds shots in rounds, until every upper bound is low enough or the budget is spent.

        A player who has no aim that uses the turn often enough gets a strategy without aims.
        """
        by_player = [self.smoothed(WOBBLES[player]) for player in players]
        first_steps = self.sample.steps
        for done in range(_MOST_ROUNDS + 1):
            plans = [BoundedPlan(self.board, smoothed) for smoothed in by_player]
            is_last = done == _MOST_ROUNDS or done * sum(each.effort for each in plans) > _MOST_EFFORT
            wanted = [shots for plan in plans for shots in self._shots_wanted(plan)]
            steps_spent = self.sample.steps - first_steps
            if not wanted or is_last or steps_spent >= _MOST_STEPS:
                break
            progress.update("Finding the best aims", steps_spent, _MOST_STEPS)
            more, steps_per_shot = np.max(wanted, axis=0), self.sample.steps / self.sample.shots.sum()
            # A little over the budget, so that a round that is cut short is the last.
            affordable = 1.05 * (_MOST_STEPS - steps_spent) / steps_per_shot
            self.sample.add(batch, more * min(1, affordable / max(more.sum(), 1)))
        best_aims = [aim for plan in plans for aim in _main_aims(plan)]
        return {
            player: self._judged(player, plan, best_aims, batch, seed)
            for player, plan in zip(players, plans, strict=True)
        }

    def strategy(self, wobble: Wobble) -> Strategy:
        """The best aims that the shots so far show, with no check of how good they are."""
        return self._refined(BoundedPlan(self.board, self.smoothed(wobble)), [])

    def _shots_wanted(self, plan: BoundedPlan) -> Iterator[np.ndarray]:
        """For each group of aims that keeps an upper bound too high, the shots to add to each cell."""
        is_house_beaten = plan.payout > float(self.board.rules.stake) or plan.loophole
        for bound in [plan.allowed_bound] if is_house_beaten else [plan.allowed_bound, plan.overall_bound]:
            for aims in (bound.contenders, bound.unexplored):
                if aims.any():
                    shots = plan.smoothed.shots_to_add(aims, _GROWTH)
                    yield shots * min(1, _MOST_SHARE * self.sample.shots.sum() / max(shots.sum(), 1))

    def _refined(self, plan: BoundedPlan, others: list[Aim]) -> Strategy:
        """Plans again on a grid that is finer round the best aims, and has the other players' best too."""
        wobble, coarse = plan.smoothed.wobble, plan.smoothed.aims
        has_three_axes = min(coarse.shape) > 1  # then the coarse and the fine aims together are too many
        known = [*others, *plan.strategy.distinct_aims[: 2 * _MOST_REFINED]]
        grids: list[Any] = [([aim.angle], [aim.speed], [aim.place or 0.0]) for aim in known]
        reach = np.array([-0.5, 0.5])
        for aim in _main_aims(plan):
            near = (
                (aim.angle + reach * wobble.angle).round(1),
                [float(f"{end:.3g}") for end in aim.speed * (1 + reach * wobble.speed)],
                (aim.place or 0) + reach * wobble.place / self.board.metres_per_unit,
            )
            ranges = [tuple(np.clip(ends, *whole)) for ends, whole in zip(near, self._ranges, strict=True)]
            per_wobble = _FINE_AIMS_IN_THREE_AXES if has_three_axes else _FINE_AIMS_PER_WOBBLE
            grids.append(aim_grid(self.board, ranges, wobble, per_wobble).axes)
        if not (has_three_axes and plan.has_plan):
            grids.append(coarse.axes)
        angles, speeds, places = (np.unique(np.concatenate(axis)) for axis in zip(*grids, strict=True))
        aims = coarse._replace(angles=angles, speeds=speeds, places=places)
        return BoundedPlan(self.board, SmoothedSample(self.sample, wobble, aims)).strategy

    def _judged(self, player: str, plan: BoundedPlan, others: list[Aim], batch: Batch, seed: int) -> Strategy:
        """The final strategy, with what the upper bounds say about it."""
        stake, warnings = float(self.board.rules.stake), list[Problem]()
        strategy, ceiling = self._refined(plan, others), plan.allowed_bound.payout
        shots = f"{self.sample.shots.sum():,} shots"
        is_settled = not strategy.aims or ceiling <= plan.payout + plan.tolerance

        def warn(kind: ProblemKind, message: str, fix: str | None = None) -> None:
            warnings.append(Problem(message, fix=fix, kind=kind, about=player))

        if not strategy.aims:
            warn(
                "no aim",
                f"no aim of the {player} player uses a turn on at least {LEAST_USE:.0%} of its shots, "
                "so that player has no best aim and no figures",
                "With a `retry_limit`, every aim would count",
            )
        elif not is_settled:
            lowest = f"as low as {1 - ceiling / stake:.0%}" if ceiling < 100 * stake else "far lower"
            warn(
                "unsettled aim",
                f"the search could not settle the {player} player's best aim in {shots}. A better aim may "
                f"exist, with a house edge {lowest}. Large prizes that are seldom hit are the usual cause",
            )
        loophole = plan.loophole and self._confirmed(player, plan.loophole, batch, seed)
        is_safe = plan.overall_bound.payout <= stake
        if loophole:
            warn("loophole", loophole, "Free retries allow this: give the rules a `retry_limit`, such as 2")
        elif is_settled and not is_safe and plan.payout + plan.tolerance / 2 < stake:
            doubt = f"an aim with which the {player} player beats the house"
            warn("not ruled out", f"in {shots} the search could not rule out {doubt}")
        return strategy._replace(
            warnings=tuple(warnings), is_settled=is_settled, is_safe=is_safe, has_loophole=bool(loophole)
        )

    def _confirmed(self, player: str, strategy: Strategy, batch: Batch, seed: int) -> str | None:
        """The loophole in words, if fresh shots bear it out."""
        counts, launches = ShotCounts(self.board, strategy), strategy.launches(self.board, seed)
        counts.roll(batch, launches, _LOOPHOLE_SHOTS)
        statistics, interval = counts.statistics(), counts.interval()
        if statistics and statistics.house_edge >= 0:
            return None
        aim = strategy.distinct_aims[int(np.argmax(strategy.shots))]
        result = "a game may never end"
        if statistics and interval:
            result = (
                f"a game takes about {float(f'{statistics.shots_per_game:.2g}'):,.0f} shots, and the house "
                f"edge is from {interval[0]:,.0%} to {interval[1]:,.0%}"
            )
        return (
            f"a patient {player} player beats the house with an aim that the figures leave out, because it "
            f"uses the turn on under {LEAST_USE:.0%} of its shots. With {aim_text(self.board, aim)}, "
            f"{result}"
        )


def _main_aims(plan: BoundedPlan) -> list[Aim]:
    """The aims of the first turn and the last few, where a plan changes most, and then the most used."""
    best = plan.strategy
    return list(dict.fromkeys([*best.aims[:1], *best.aims[::-1], *best.distinct_aims]))[:_MOST_REFINED]


def search_aims(
    board: RollingBoard,
    seed: int,
    workers: int | None = None,
    progress: Progress = SILENT,
    sample: StratifiedSample | None = None,
) -> tuple[AimSearch, dict[str, Strategy]]:
    """Every player's strategy. All share one search, so a seed gives the same aims in every command."""
    with open_batch(board, quickest_engine(board), SAMPLE_SHOTS, workers, progress.compiling) as batch:
        progress.update("Finding the best aims", 0, 1)
        search = AimSearch(board, sample or StratifiedSample(board, batch, seed, SAMPLE_SHOTS))
        return search, search.settle(batch, seed, WOBBLES, progress)
