"""Real tallies against the odds by area and by marble."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace

from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, Odds, Result, Simulation
from lightyear.analysis.rounding import margin_of
from lightyear.analysis.shots.runs import whole
from lightyear.analysis.simulation import run_simulation
from lightyear.analysis.tallies import significance
from lightyear.analysis.tallies.categories import categories_of
from lightyear.analysis.tallies.reading import Tallies
from lightyear.area.chances import measure_areas
from lightyear.board.model import MISS, Board, can_roll, require_rolling
from lightyear.board.totals import move_of
from lightyear.payout.game import expected_payout
from lightyear.payout.interval import edge_interval, share_interval
from lightyear.payout.rules import sequel_of
from lightyear.physics.choosing import quickest_engine

PINNED_MARGIN = 0.05


@dataclass(frozen=True, kw_only=True)
class Observed:
    """The tallies' own figures. Where misses were left out, `miss` is in none of the mappings."""

    shots: int
    counts: dict[str, int]
    shares: dict[str, float]
    share_intervals: dict[str, tuple[float, float]]
    misses_left_out: bool
    # None if no shot used a turn, or if misses were left out and would change it.
    house_edge: float | None
    house_edge_interval: tuple[float, float] | None
    # In slot order. None unless the tallies are by slot.
    slot_counts: tuple[int, ...] | None
    # With these shares, the shots in all that give the edge to ±5 points: `shots`, if those already do.
    shots_to_pin_edge: int | None = None


@dataclass(frozen=True)
class SlotGap:
    """A slot whose count is beyond luck. `slot` is None for the misses."""

    slot: int | None
    seen: int
    expected: float


@dataclass(frozen=True, kw_only=True)
class Fit(Odds):
    """One method's odds, and how they suit the tallies."""

    # The same odds, without the fields below.
    odds: Odds
    # Each compared outcome's share of the shots that were compared.
    expected_shares: dict[str, float]
    p_value: float
    # Outcomes that were seen although this method rules them out.
    impossible: tuple[str, ...]
    # The furthest off first. Empty unless the tallies are by slot, and reject the method.
    slots_that_disagree: tuple[SlotGap, ...] = ()

    @property
    def is_rejected(self) -> bool:
        return self.p_value <= significance.SIGNIFICANCE_LEVEL


@dataclass(frozen=True, kw_only=True)
class SimulatedFit(Fit, Simulation):
    """By marble."""


@dataclass(frozen=True, kw_only=True)
class Comparison(Result):
    """`physics` is None on an area-only board."""

    observed: Observed
    area: Fit
    physics: Fit | None
    # None with one method, or with two that the simulation is too small to separate.
    shots_to_tell_apart: int | None

    @property
    def is_rejected(self) -> bool:
        """Whether the tallies contradict the marble, or area where there is no marble."""
        return (self.physics or self.area).is_rejected

    @property
    def is_too_few(self) -> bool:
        return self.observed.shots_to_pin_edge != self.observed.shots


def compare_with_both(
    board: Board, tallies: Tallies, request: Request, pi: float | None, progress: Progress = SILENT
) -> Comparison:
    area, physics = odds_by_area(board, pi), None
    # A player named for an area-only board is refused there, rather than dropped in silence.
    if request.player is not None or can_roll(board):
        request = replace(request, engine=quickest_engine(board))
        physics = whole(run_simulation(require_rolling(board), request, progress).result)
    return compare_tallies(board, tallies, area, physics, pi)


def compare_tallies(
    board: Board, tallies: Tallies, area: AreaOdds, physics: Simulation | None, pi: float | None = None
) -> Comparison:
    """`pi` is the one that `area` was found with. The same arguments always give the same result."""
    observed = _observe(board, tallies, can_miss=physics is not None or area.probabilities[MISS] > 0)
    names = list(observed.counts)
    # What is tested: the slots where the tallies have them, or else the outcomes.
    slots = categories_of(board, tallies) if tallies.by_slot else None
    counts = slots.counts.tolist() if slots else list(observed.counts.values())

    def fit_of(odds: Odds, weights: Sequence[float], p_value: float, possible: Collection[str]) -> Fit:
        """`weights` are the chances of what is tested, or else its simulated counts."""
        is_sample, gaps = isinstance(odds, Simulation), []
        impossible = tuple(name for name in names if observed.counts[name] and name not in possible)
        p_value = 0.0 if impossible else p_value
        if slots and p_value <= significance.SIGNIFICANCE_LEVEL and sum(weights):
            numbers, scale = slots.members.argmax(axis=1).tolist(), sum(counts) / sum(weights)
            for index in significance.bonferroni_rejections(counts, weights, is_sample=is_sample):
                gaps.append(SlotGap(numbers[index] or None, counts[index], weights[index] * scale))
        compared = sum(odds.probabilities[name] for name in names) or 1
        return (SimulatedFit if is_sample else Fit)(
            **{field.name: getattr(odds, field.name) for field in fields(odds)},
            odds=odds,
            problems=odds.problems,
            played=odds.played,
            expected_shares={name: odds.probabilities[name] / compared for name in names},
            p_value=p_value,
            impossible=impossible,
            slots_that_disagree=tuple(gaps),
        )

    chances = [area.probabilities[name] for name in names]
    if slots:
        inside = measure_areas(board, pi).slot_chances
        uncovered = max(0, 1 - sum(inside)) if area.probabilities[MISS] else 0
        chances = (slots.members @ [uncovered, *inside]).tolist()
    with_area = [name for name in names if area.probabilities[name] > 0]
    by_area = fit_of(area, chances, significance.p_value_of_chances(counts, chances), with_area)
    if physics is None:
        return Comparison(observed=observed, area=by_area, physics=None, shots_to_tell_apart=None)

    simulated = [round(physics.probabilities[name] * physics.counted_shots) for name in names]
    if slots:
        landed = [physics.counted_shots - sum(physics.slot_counts), *physics.slot_counts]
        simulated = (slots.members @ landed).astype(int).tolist()
    # What the simulation never saw may still happen, if it has a slot.
    p_value = significance.p_value_of_sample(counts, simulated)
    by_marble = fit_of(physics, simulated, p_value, board.landing_outcomes)
    needed = significance.shots_to_tell_apart(chances, simulated)
    return Comparison(observed=observed, area=by_area, physics=by_marble, shots_to_tell_apart=needed)


def misses_affect_edge(board: Board) -> bool:
    miss = next(outcome for outcome in board.outcomes if outcome.name == MISS)
    return sequel_of(miss).uses_turn or move_of(miss).gain != 0 or board.rules.retry_limit is not None


def _observe(board: Board, tallies: Tallies, can_miss: bool) -> Observed:
    left_out = can_miss and not tallies.misses_recorded
    counts = {
        outcome.name: tallies.counts.get(outcome.name, 0)
        for outcome in board.outcomes
        if not (left_out and outcome.name == MISS)
    }
    shots, by_slot = sum(counts.values()), tallies.by_slot
    payout = interval = needed = None
    if not (left_out and misses_affect_edge(board)):
        possible = {*board.slot_outcomes, *([MISS] if can_miss else [])}.intersection(counts)
        payout = expected_payout(board.rules, board.outcomes, counts)
        interval = edge_interval(board.rules, board.outcomes, counts, possible)
        needed = shots_to_pin_edge(board, counts, possible) if interval else None
    return Observed(
        shots=shots,
        counts=counts,
        shares={name: count / shots for name, count in counts.items()},
        share_intervals={name: share_interval(count, shots) for name, count in counts.items()},
        misses_left_out=left_out,
        house_edge=None if payout is None else 1 - payout / float(board.rules.stake),
        house_edge_interval=interval,
        slot_counts=tuple(by_slot[slot] for slot in sorted(by_slot) if slot) if by_slot else None,
        shots_to_pin_edge=needed,
    )


def shots_to_pin_edge(board: Board, counts: Mapping[str, float], possible: set[str]) -> int:
    """A binary search among numbers of two digits, with the counts scaled up to each."""
    shots = round(sum(counts.values()))

    def is_enough(more: int) -> bool:
        scaled = {name: count * more / shots for name, count in counts.items()}
        return (margin_of(edge_interval(board.rules, board.outcomes, scaled, possible)) or 0) <= PINNED_MARGIN

    rounded = (digits * 10**power for power in range(14) for digits in range(10, 100))
    ladder = [shots, *(each for each in rounded if each > shots)]
    return ladder[bisect_left(ladder, True, hi=len(ladder) - 1, key=is_enough)]
