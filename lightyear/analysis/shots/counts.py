"""Counts of where shots ended: the stored truth from which every simulated figure follows."""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np
from numpy.typing import NDArray

from lightyear.analysis.shots.strategy import Strategy
from lightyear.analysis.shots.traps import Traps
from lightyear.board.model import Board, RollingBoard, require_rolling
from lightyear.board.problems import Problem
from lightyear.board.totals import only_adds
from lightyear.payout.game import GameStatistics, expected_payout, game_statistics
from lightyear.payout.interval import edge_interval, relative_efficiency
from lightyear.payout.policy import Play, Policy
from lightyear.payout.rules import sequel_of
from lightyear.payout.turns import TurnChances
from lightyear.physics.batch import Batch, Chunk
from lightyear.physics.endings import ENDINGS, STOPPED
from lightyear.physics.engine import Landings
from lightyear.physics.launches import AimedLaunches, Launches, LaunchSource, RandomLaunches

_HIGH_HOP_DIAMETERS = 2
"""About the height of a usual wall."""

_MANY_HOPS = 0.05
_FEWEST_IN_SCRAMBLE = 128


def is_counted(board: Board, landings: Landings) -> NDArray[np.bool_]:
    """For each shot. One that sticks counts for nothing if the rules have it shot again."""
    counted: NDArray[np.bool_] = (landings["ending"] != STOPPED) | (board.rules.stuck == "miss")
    return counted


def by_outcome(board: Board, by_slot: Sequence[int] | NDArray[np.int64]) -> dict[str, int]:
    """Counts by slot, with the misses first, as counts by outcome."""
    counts = {outcome.name: 0 for outcome in board.outcomes}
    for name, count in zip(board.landing_outcomes, np.asarray(by_slot).tolist(), strict=True):
        counts[name] += count
    return counts


class ShotCounts:
    """Keeps a sample for each of a strategy's aims, or a single one."""

    def __init__(self, board: RollingBoard, strategy: Strategy | None = None) -> None:
        self.board = board
        self._policy = strategy.policy if strategy else Policy.by_turn([0] * board.rules.turns)
        samples = len(strategy.distinct_aims) if strategy else 1
        self._slots = np.zeros((samples, 1 + len(board.slot_outcomes)), np.int64)
        # The same for each scramble, where the launches are evenly spread in several.
        self._by_scramble: NDArray[np.int64] | None = None
        self._endings = np.zeros(len(ENDINGS), np.int64)
        self._traps, self._high_hops = Traps(board), 0
        # While all launches so far are one and the same, that launch and its source.
        self._only: tuple[Launches, LaunchSource] | None = None
        self.shots = 0
        # The engine's, as a measure of work.
        self.steps = 0

    @staticmethod
    def pooled(board: Board, parts: Sequence["ShotCounts"]) -> "ShotCounts":
        """The slots that the parts hit, all together, as `board` pays for them."""
        counts = ShotCounts(require_rolling(board))
        counts._policy, counts._slots = parts[0]._policy, np.sum([each._slots for each in parts], axis=0)
        counts.shots = sum(each.shots for each in parts)
        return counts

    def paid_by(self, board: Board) -> "ShotCounts":
        """The same shots, on a board that differs only in what it pays."""
        counts = copy(self)
        counts.board = require_rolling(board)
        return counts

    def rolling(self, batch: Batch, source: LaunchSource, stop: int) -> Iterator[Chunk]:
        """Rolls the source's next shots until there are `stop`, and yields each chunk once it is counted."""
        for chunk in batch.run(source, self.shots, stop):
            self.add(chunk, source)
            yield chunk

    def roll(self, batch: Batch, source: LaunchSource, stop: int) -> None:
        for _ in self.rolling(batch, source, stop):
            pass

    def add(self, chunk: Chunk, source: LaunchSource) -> None:
        places = chunk.landings["slot"]
        if isinstance(source, AimedLaunches) and len(self._slots) > 1:
            places = places + self._slots.shape[1] * source.aim_indexes(chunk.first, len(places))
        counted = is_counted(self.board, chunk.landings)
        self._slots += np.bincount(places[counted], minlength=self._slots.size).reshape(self._slots.shape)
        if isinstance(source, AimedLaunches | RandomLaunches) and source.scrambles > 1:
            places = places + self._slots.size * ((chunk.first + np.arange(len(places))) % source.scrambles)
            more = np.bincount(places[counted], minlength=source.scrambles * self._slots.size)
            before = 0 if self._by_scramble is None else self._by_scramble
            self._by_scramble = before + more.reshape(-1, *self._slots.shape)
        self._endings += np.bincount(chunk.landings["ending"], minlength=len(ENDINGS))
        self._traps.add(chunk.landings)
        if self.board.physics == "3d":
            high = _HIGH_HOP_DIAMETERS * 2 * self.board.marble.radius * self.board.metres_per_unit
            self._high_hops += int((chunk.landings["hop"] > high).sum())
        if not self.shots:  # a few more than were rolled, or any run of one shot would count
            self._only = source.take(0, 16), source
        if self._only and not _are_alike(np.concatenate([self._only[0], chunk.launches])):
            self._only = None
        self.shots += len(places)
        self.steps += int(chunk.landings["steps"].sum())

    @property
    def is_one_shot(self) -> bool:
        """Whether every shot was the same shot."""
        return self._only is not None

    def warnings(self) -> list[Problem]:
        """All that the shots themselves show, for `check` and for every result."""
        warnings = [_one_shot_warning(*self._only)] if self._only else []
        warnings += self._traps.warnings(self.shots)
        warnings += _hop_warnings(self.board, self.hop_share or 0)
        if escaped := self.endings["escaped"]:
            message = f"{escaped:,} marbles passed through a wall"
            fix = "That is a fault in Lightyear's engine"
            warnings.append(Problem(message, ("table",), fix=fix, kind="escaped"))
        return warnings

    @property
    def hop_share(self) -> float | None:
        return self._high_hops / self.shots if self.board.physics == "3d" else None

    @property
    def by_slot(self) -> NDArray[np.int64]:
        """The shots that count, by slot number, with the misses first."""
        counts: NDArray[np.int64] = self._slots.sum(axis=0)
        return counts

    @property
    def slot_counts(self) -> tuple[int, ...]:
        return tuple(self.by_slot[1:].tolist())

    @property
    def endings(self) -> dict[str, int]:
        return dict(zip(ENDINGS, self._endings.tolist(), strict=True))

    def chances(self) -> dict[str, float]:
        counted = max(1, int(self.by_slot.sum()))
        return {name: count / counted for name, count in by_outcome(self.board, self.by_slot).items()}

    def samples(self, left_out: NDArray[np.int64] | int = 0) -> TurnChances:
        """Counts by outcome for each turn, or for each state if the game does more than add.

        An aim so seldom needed that none of its shots used a turn borrows the sample of another.
        """
        rules, samples = self.board.rules, [by_outcome(self.board, row) for row in self._slots - left_out]
        is_limited = rules.retry_limit is not None
        using = [each.name for each in self.board.outcomes if is_limited or sequel_of(each).uses_turn]
        if only_adds(rules, self.board.outcomes):
            samples = [samples[turn[0].choices[0]] for turn in self._policy.steps]
        for index in range(1, len(samples)):
            if not any(samples[index][name] for name in using):
                samples[index] = samples[index - 1]
        return samples if only_adds(rules, self.board.outcomes) else Play(samples, self._policy)

    def statistics(self) -> GameStatistics | None:
        return game_statistics(self.board.rules, self.board.outcomes, self.samples())

    def edge(self) -> float | None:
        payout = expected_payout(self.board.rules, self.board.outcomes, self.samples())
        return None if payout is None else 1 - payout / float(self.board.rules.stake)

    def interval(self) -> tuple[float, float] | None:
        is_certain = self._only and isinstance(self._only[1], AimedLaunches | RandomLaunches)
        possible = () if is_certain else self.board.landing_outcomes
        return edge_interval(
            self.board.rules, self.board.outcomes, self.samples(), possible, self._relative_efficiency()
        )

    def is_evenly_spread(self) -> bool:
        """Whether the scrambles show less error than independent shots would have."""
        return self._relative_efficiency() > 1

    def _relative_efficiency(self) -> float:
        if self._by_scramble is None or self.shots < _FEWEST_IN_SCRAMBLE * len(self._by_scramble):
            return 1.0
        without_each = [self.samples(left_out) for left_out in self._by_scramble]
        return relative_efficiency(self.board.rules, self.board.outcomes, self.samples(), without_each)


def _hop_warnings(board: RollingBoard, share: float) -> list[Problem]:
    if share < _MANY_HOPS or board.table.lid:
        return []
    height = f"{_HIGH_HOP_DIAMETERS * 2 * board.marble.radius:g} {board.units}"
    message = f"in 3D, {share:.0%} of marbles hop higher than {height}, and could leave a real table"
    fix = "Give the table a `lid`, or make the launcher softer"
    return [Problem(message, ("table",), fix=fix, kind="high hops", share=share)]


def _are_alike(launches: Launches) -> bool:
    """A marble that is only let go has no direction."""
    velocities = launches["speed"] * np.exp(1j * np.radians(launches["angle"] % 360))
    return bool(np.allclose(velocities, velocities[0], rtol=1e-12, atol=0)) and not np.ptp(launches["place"])


def _one_shot_warning(launches: Launches, source: LaunchSource) -> Problem:
    if isinstance(source, AimedLaunches) and source.aims[0].place is not None:
        fix = "Give the aim a wobble, or its place one"
    elif not launches["speed"][0]:
        fix = "At a speed of 0 neither the angle nor a wobble counts, so use speeds above 0"
    elif isinstance(source, RandomLaunches):
        fix = "Give the launcher a `scatter` above 0, or a range of angles or speeds"
    else:
        fix = "Give the aim a wobble" if isinstance(source, AimedLaunches) else "List launches that differ"
    message = "every shot is the same shot, so the chances and the interval mean nothing for a real hand"
    return Problem(message, ("launcher",), fix=fix, kind="one shot")
