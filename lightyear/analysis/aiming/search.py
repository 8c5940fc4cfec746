"""Adaptive sampling: each player's best aims, from a sample that grows wherever a better aim could hide."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from lightyear.analysis.aiming.backward_induction import LEAST_USE
from lightyear.analysis.aiming.confidence_bounds import TOLERANCE, BoundedPlan
from lightyear.analysis.aiming.smoothing import SmoothedSample, aim_grid
from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.rounding import significant, whole_percents
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.strategy import Strategy, aim_text
from lightyear.board.model import RollingBoard
from lightyear.board.problems import Problem, ProblemKind
from lightyear.physics.batch import Batch, open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PATIENT_PLAYERS, WOBBLES, Aim, Wobble, aim_ranges, wobble_on

SAMPLE_SHOTS = 150_000

_MOST_STEPS = 600_000_000
"""The engine's steps, about half a minute of one core. A search that needs more says that it is unsettled."""

_MOST_ROUNDS, _HALVINGS = 40, 3
# Planning over very many states takes time too, so the rounds also end at this sum of `planning_effort`.
_MOST_EFFORT = 200_000_000
# In a round, the sample behind each uncertain aim grows by a factor, which is larger if rounds must be few.
_GROWTH, _MOST_GROWTH = 1.5, 4
# No one group of aims may take more than this share of all shots so far, so that it leaves some for others.
_MOST_SHARE = 0.5
_AIMS_PER_WOBBLE, _FINE_AIMS_PER_WOBBLE = 3, 20
_FINE_AIMS_IN_THREE_AXES = 4
_MOST_REFINED = 6
_PATIENT_SHOTS = 60_000
# If the house is already beaten, a patient player is worth a warning only by winning this much more.
_MUCH_BETTER = 1.25

_SOFTEST_AIM = 0.05
"""Metres a second. A wobble is a share of the speed, so softer shots from one point are all but one path."""


class AimSearch:
    def __init__(self, board: RollingBoard, sample: StratifiedSample) -> None:
        self.board, self.sample = board, sample
        angles, (slowest, fastest), places = aim_ranges(board.launcher)
        if not board.launcher.length:
            slowest = max(slowest, min(significant(_SOFTEST_AIM / board.metres_per_unit), fastest))
        self._ranges = angles, (slowest, fastest), places

    def smoothed(self, hand: Wobble, per_wobble: float = _AIMS_PER_WOBBLE) -> SmoothedSample:
        wobble = wobble_on(self.board.launcher, hand)
        return SmoothedSample(self.sample, wobble, aim_grid(self.board, self._ranges, wobble, per_wobble))

    def settle(
        self, batch: Batch, seed: int, progress: Progress = SILENT, floors: Mapping[str, float] | None = None
    ) -> dict[str, Strategy]:
        """Adds shots in rounds, until every upper bound is low enough or the budget is spent.

        A player who has no aim that uses the turn often enough gets a strategy without aims. A patient player
        gets one only where waiting pays. `floors` are edges that no aim of those players may go below.
        """
        by_player = [self.smoothed(hand) for hand in WOBBLES.values()]
        floors = floors or {}
        first_steps = self.sample.steps
        for done in range(_MOST_ROUNDS + 1):
            plans = [BoundedPlan(self.board, smoothed) for smoothed in by_player]
            rounds = min(_MOST_ROUNDS, _MOST_EFFORT // sum(each.effort for each in plans) + 1)
            growth = min(_GROWTH * _MOST_ROUNDS / rounds, _MOST_GROWTH)
            wanted = [
                shots
                for player, plan in zip(WOBBLES, plans, strict=True)
                for shots in self._shots_wanted(plan, floors.get(player), growth)
            ]
            steps_spent = self.sample.steps - first_steps
            if not wanted or done == rounds or steps_spent >= _MOST_STEPS:
                break
            progress.update("Finding the best aims", steps_spent, _MOST_STEPS)
            more, steps_per_shot = np.max(wanted, axis=0), self.sample.steps / self.sample.shots.sum()
            # A little over the budget, so that a round that is cut short is the last.
            affordable = 1.05 * (_MOST_STEPS - steps_spent) / steps_per_shot
            self.sample.add(batch, more * min(1, affordable / max(more.sum(), 1)))
        best_aims = [aim for plan in plans for aim in _main_aims(plan)]
        strategies = {}
        for patient, player, plan in zip(PATIENT_PLAYERS, WOBBLES, plans, strict=True):
            waiting = self._confirmed(patient, plan, batch, seed)
            strategies[player] = self._judged(player, plan, best_aims, waiting)
            if waiting:
                strategies[patient] = waiting
        return strategies

    def strategy(self, hand: Wobble, player: str = "") -> Strategy:
        """The best aims that the shots so far show, with no check of how good they are."""
        return self._refined(BoundedPlan(self.board, self.smoothed(hand)), [])._replace(player=player)

    def _shots_wanted(self, plan: BoundedPlan, floor: float | None, growth: float) -> Iterator[np.ndarray]:
        """For each group of aims that keeps an upper bound too high, the shots to add to each cell."""
        limits = [float(self.board.rules.stake)]
        if floor is not None:
            limits.append(assured_payout(self.board, floor))
        best = plan.patient_plan.payout if plan.patient_plan else plan.payout
        # A limit that is known to be passed needs no more shots.
        for bound in (plan.allowed_bound, *(plan.overall_bound(limit) for limit in limits if best <= limit)):
            for aims in (bound.contenders, bound.unexplored):
                if aims.any():
                    shots = plan.smoothed.shots_to_add(aims, growth)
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
                [significant(end) for end in aim.speed * (1 + reach * wobble.speed)],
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

    def _judged(
        self, player: str, plan: BoundedPlan, others: list[Aim], patient: Strategy | None
    ) -> Strategy:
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
            lowest = f"as low as {1 - ceiling / stake:z.0%}" if ceiling < 100 * stake else "far lower"
            warn(
                "unsettled aim",
                f"the search could not settle the {player} player's best aim in {shots}. A better aim may "
                f"exist, with a house edge {lowest}. Large prizes that are seldom hit are the usual cause",
            )
        most_payout = plan.most_payout()
        is_beaten = max(plan.payout + plan.tolerance / 2, patient.payout if patient else 0) >= stake
        if is_settled and not is_beaten and most_payout > stake:
            doubt = f"an aim with which the {player} player beats the house"
            warn("not ruled out", f"in {shots} the search could not rule out {doubt}")
        return strategy._replace(
            player=player,
            warnings=(*warnings, *(patient.warnings if patient else ())),
            is_settled=is_settled,
            most_payout=most_payout,
        )

    def _confirmed(self, player: str, plan: BoundedPlan, batch: Batch, seed: int) -> Strategy | None:
        """The patient player's strategy, if fresh shots bear out that waiting pays."""
        if not (strategy := plan.patient_strategy()):
            return None
        counts, stake = ShotCounts(self.board, strategy), float(self.board.rules.stake)
        # A seed of its own, since these shots decide whether the player gets figures from others.
        counts.roll(batch, strategy.launches(self.board, seed + 1000), _PATIENT_SHOTS)
        statistics, interval = counts.statistics(), counts.interval()
        if not (statistics and interval) or statistics.expected_payout <= plan.payout:
            return None
        strategy = strategy._replace(player=player, payout=statistics.expected_payout)
        worth_saying = _MUCH_BETTER * plan.payout if plan.payout > stake else plan.payout + plan.tolerance
        if strategy.payout <= worth_saying and not plan.payout <= stake < strategy.payout:
            return strategy
        aim = strategy.distinct_aims[int(np.argmax(strategy.shots))]
        message = (
            f"a {player} player {'beats the house' if interval[1] < 0 else 'does better'} with an aim that "
            f"uses the turn on under {LEAST_USE:.0%} of its shots. With {aim_text(self.board, aim)}, a game "
            f"takes about {significant(statistics.shots_per_game, 2):,.0f} shots, and the house edge is "
            f"{whole_percents(interval)}"
        )
        fix = "Free retries allow this: give the rules a `retry_limit`, such as 2"
        if self.board.rules.retry_limit is not None or not any(each.is_retry for each in self.board.outcomes):
            fix = "Shooting stuck marbles again allows this: clear the place where they stick"
        return strategy._replace(warnings=(Problem(message, ("rules",), fix=fix, kind="loophole"),))


def short_search(board: RollingBoard, batch: Batch, hand: Wobble, seed: int, shots: int) -> AimSearch:
    """For when many boards need rough aims: successive halving on so many shots, with no upper bound.

    A third of the shots go to all aims. The rest go to the best quarter, then to its best quarter, and so on.
    """
    search = AimSearch(board, StratifiedSample(board, batch, seed, shots // 3))
    smoothed = search.smoothed(hand)
    for done in range(1, _HALVINGS + 1):
        plan = BoundedPlan(board, smoothed)
        if not plan.has_plan or plan.effort > _MOST_EFFORT / _MOST_ROUNDS:
            break
        payouts = plan.by_first_aim()
        more = smoothed.shots_to_add(payouts >= np.quantile(payouts, 1 - 0.25**done, method="lower"), 10)
        search.sample.add(batch, more * 2 / 3 * shots / _HALVINGS / more.sum())
    return search


def assured_payout(board: RollingBoard, floor: float) -> float:
    """A floor is assured if no aim can pay more than it allows, give or take the search's tolerance."""
    return float(board.rules.stake) * (1 - floor + TOLERANCE * max(1, 1 - floor))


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
    floors: Mapping[str, float] | None = None,
) -> tuple[AimSearch, dict[str, Strategy]]:
    """Every player's strategy. All share one search, so a seed gives the same aims in every command."""
    with open_batch(board, quickest_engine(board), SAMPLE_SHOTS, workers, progress.compiling) as batch:
        progress.update("Finding the best aims", 0, 1)
        # Two shots in a cell will do for a start, since the rounds add what is needed.
        search = AimSearch(board, sample or StratifiedSample(board, batch, seed, SAMPLE_SHOTS * 2 // 3, 2))
        return search, search.settle(batch, seed, progress, floors)
