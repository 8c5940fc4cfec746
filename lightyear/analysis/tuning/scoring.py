"""Quick scores for candidate boards. Shots depend on geometry alone, so one batch scores many candidates."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lightyear.analysis.aiming.backward_induction import (
    LEAST_USE,
    ActionValues,
    Plan,
    best_plan,
    planning_states,
    uses_turn,
)
from lightyear.analysis.aiming.confidence_bounds import BoundedValues, with_patience
from lightyear.analysis.aiming.search import SAMPLE_SHOTS, AimSearch
from lightyear.analysis.aiming.smoothing import SmoothedSample, Uncertainty
from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.tuning.goal import AREA, Goal
from lightyear.area.chances import measure_areas
from lightyear.arrays import Floats
from lightyear.board.changing.paths import replaced
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.model import Board, RollingBoard, require_rolling
from lightyear.board.totals import USUAL_RUN, moves_of, only_adds, reach_of, retries_followed
from lightyear.files.errors import InputError
from lightyear.payout.game import expected_payout, game_statistics
from lightyear.payout.policy import Indexes, Play
from lightyear.payout.turns import Chances, TurnChances
from lightyear.physics.batch import Batch, open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PATIENT_PLAYERS, WOBBLES, RandomLaunches
from lightyear.physics.random_streams import SCRAMBLES

HOPELESS = 1e6

_ROUGH_SHOTS, _ROUGH_SAMPLE = 8192, 30_000
_FIRST_SHOTS, _MOST_SHOTS = 32_768, 3_000_000
_MOST_GROWTH = 100
_MOST_SLOT_MAPS = 64
_MOST_TRIAL_TOTALS = 5000
# As shares of the stake's power of ten.
_TRIAL_STEPS = (Decimal("0.01"), Decimal("0.05"), Decimal("0.2"))

# A search keeps this far inside the tolerance, to leave room for the luck of the shots that confirm it.
_SIMULATED_BAND, _EVIDENCE_MARGIN, _ROUGH_BAND = 0.5, 0.35, 1.0


class Score(NamedTuple):
    """`error` is the edge less the goal's; `lack` is by how much floors and chances fall short."""

    error: float
    lack: float
    band: float

    @property
    def shortfall(self) -> float:
        return max(0.0, abs(self.error) - self.band) + self.lack

    @property
    def is_met(self) -> bool:
        return self.shortfall == 0


@dataclass
class Bench:
    """What every scoring of one tuning shares."""

    goal: Goal
    seed: int
    workers: int | None
    # Confirmed over predicted return to player, for each judge; and the same difference in each chance.
    corrections: dict[str, float] = field(default_factory=dict)
    chance_corrections: dict[str, float] = field(default_factory=dict)
    # Whether prizes were passed over because a board with them would be refused.
    met_too_many_totals: bool = False
    _samples: dict[object, StratifiedSample] = field(default_factory=dict)
    _scorers: dict[object, "Scorer"] = field(default_factory=dict)

    def sample(self, board: RollingBoard) -> StratifiedSample:
        """Kept for this geometry, so that scores learn from the shots that each search adds to it."""
        if (key := geometry_of(board)) not in self._samples:
            with open_batch(board, quickest_engine(board), SAMPLE_SHOTS, self.workers) as batch:
                self._samples[key] = StratifiedSample(board, batch, self.seed, SAMPLE_SHOTS)
        return self._samples[key]

    def scorer(self, board: Board) -> "Scorer":
        """The scorer for this geometry, with enough casual shots for any board that is near the goal."""
        scorer = self.first_scorer(board)
        while scorer.rolls_more(0.0):
            pass
        return scorer

    def first_scorer(self, board: Board) -> "Scorer":
        """The scorer for this geometry, with only the casual shots that have been needed so far."""
        if (key := geometry_of(board)) not in self._scorers:
            self._scorers[key] = Scorer(self, board, rough=False)
        return self._scorers[key]


class Scorer:
    """Scores any prizes, stake and outcomes on one geometry. Every geometry gets the same launches."""

    def __init__(self, bench: Bench, board: Board, *, rough: bool) -> None:
        self.bench, self._goal, self._is_rough = bench, bench.goal, rough
        is_exact = self._goal.whose == AREA
        self._band = self._goal.tolerance * (0.999 if is_exact else _ROUGH_BAND if rough else _SIMULATED_BAND)
        # Chances of a miss and of each slot.
        self._chances: dict[str, Floats] = {}
        self._smoothed: dict[str, SmoothedSample] = {}
        # The casual shots, and the margin of their edge for as long as more of them could help.
        self._casual, self._margin = (
            ShotCounts(require_rolling(board)) if "casual" in self._goal.judges else None,
            0.0,
        )
        if AREA in self._goal.judges:
            slots = measure_areas(board).slot_chances
            self._chances[AREA] = np.array([max(0, 1 - math.fsum(slots)), *slots])
        if set(self._goal.judges) != {AREA}:
            board = require_rolling(board)
            with open_batch(board, quickest_engine(board), _ROUGH_SHOTS, bench.workers) as batch:
                if self._casual:
                    self._roll_casual(self._casual, batch, _ROUGH_SHOTS if rough else _FIRST_SHOTS)
                if WOBBLES.keys() & self._goal.judges:
                    self._roll_aimed(board, batch)

    def rolls_more(self, enough: float) -> bool:
        """Rolls one more round of casual shots, unless their margin of error is already small `enough`."""
        counts = self._casual
        if counts is None or self._margin <= max(enough, _EVIDENCE_MARGIN * self._goal.tolerance):
            return False
        # Sobol points are evenest in whole blocks of a power of two.
        shots = max(_FIRST_SHOTS, 1 << (counts.shots.bit_length() - 3))
        with open_batch(counts.board, quickest_engine(counts.board), shots, self.bench.workers) as batch:
            self._roll_casual(counts, batch, shots)
        return True

    def _roll_casual(self, counts: ShotCounts, batch: Batch, shots: int) -> None:
        source = RandomLaunches(counts.board.launcher, self.bench.seed, 1 if self._is_rough else SCRAMBLES)
        counts.roll(batch, source, counts.shots + shots)
        self._chances["casual"] = counts.by_slot / counts.shots
        is_last = self._is_rough or counts.shots >= _MOST_SHOTS or self._goal.whose != "casual"
        self._margin = 0.0 if is_last else _scaled_margin(counts, self._goal.edge)

    def _roll_aimed(self, board: RollingBoard, batch: Batch) -> None:
        rough = self._is_rough
        sample = (
            StratifiedSample(board, batch, self.bench.seed, _ROUGH_SAMPLE)
            if rough
            else self.bench.sample(board)
        )
        for player in WOBBLES.keys() & self._goal.judges:
            self._smoothed[player] = AimSearch(board, sample).smoothed(WOBBLES[player], 2 if rough else 4)

    def _best_plan(self, board: Board, judge: str) -> Plan | None:
        smoothed = self._smoothed[PATIENT_PLAYERS.get(judge, judge)]
        states, by_slot = planning_states(board)
        moves = tuple(by_slot.argmax(axis=0).tolist())
        values, allowed = _action_values(smoothed, smoothed.sample.steps, moves, tuple(uses_turn(states)))
        if judge not in PATIENT_PLAYERS:
            return best_plan(states, values, allowed) if len(allowed) else None
        if len(allowed) == values.chances.shape[1]:  # waiting opens up no other aim
            return None
        # Rare hits are known only roughly, so their luckiest estimate must not be taken for the truth.
        cautious = BoundedValues(
            values.chances, _uncertainty(smoothed, smoothed.sample.steps, moves, len(by_slot)), -2
        )
        return best_plan(states, with_patience(cautious, states), np.arange(values.chances.shape[1]))

    def _outcome_chances(self, board: Board, judge: str) -> TurnChances | None:
        """A player's best aims are found anew for these prizes."""
        if judge in self._chances:
            return _by_outcome(board, self._chances[judge])
        smoothed = self._smoothed[judge]
        if (plan := self._best_plan(board, judge)) is None:
            return None
        aims, policy = plan.policy()
        by_aim = {aim: _by_outcome(board, smoothed.slot_chances(aim)) for aim in aims}
        if only_adds(board.rules, board.outcomes):
            return [by_aim[aim] for aim in plan.likeliest_aims()]
        return Play(list(by_aim.values()), policy)

    def return_to_player(self, board: Board, judge: str) -> float | None:
        if judge in self._chances:
            payout = expected_payout(board.rules, board.outcomes, _by_outcome(board, self._chances[judge]))
        else:
            plan = self._best_plan(board, judge)
            payout = plan.payout if plan else None
        if payout is None:
            return None
        return payout / float(board.rules.stake) * self.bench.corrections.get(judge, 1.0)

    def chances(self, board: Board) -> dict[str, float]:
        """The chances that the goal names. They are 0 if a game cannot end or has too many totals."""
        statistics = None
        with suppress(InputError):
            if chances := self._outcome_chances(board, self._goal.whose):
                statistics = game_statistics(board.rules, board.outcomes, chances)
        return {
            name: getattr(statistics, name, 0.0) + self.bench.chance_corrections.get(name, 0.0)
            for name in self._goal.least_chances
        }

    def error(self, board: Board) -> float:
        paid = self.return_to_player(board, self._goal.whose)
        return HOPELESS if paid is None else 1 - paid - self._goal.edge

    def score(self, board: Board, *, is_trial: bool = False) -> Score:
        """A trial's prizes are not yet rounded, and its chances need only be near."""
        goal, lack = self._goal, 0.0
        for judge, floor in goal.floors.items():
            if (paid := self.return_to_player(board, judge)) is not None:
                lack += max(0.0, floor + goal.tolerance / 2 * (judge != AREA) - (1 - paid))
        if goal.least_chances:
            found = self.chances(_with_few_totals(board) if is_trial else board)
            lacks = (least - found[name] for name, least in goal.least_chances.items())
            lack += sum(each for each in lacks if each > 1e-12)  # a sum of chances may just miss 100%
        return Score(self.error(board), lack, self._band)


def _scaled_margin(counts: ShotCounts, wanted_edge: float) -> float:
    """Half of the edge's interval, as it will be once the prizes are scaled to the wanted edge."""
    edge, interval = counts.edge(), counts.interval()
    if edge is None or interval is None:
        return 0.0
    growth = min(_MOST_GROWTH, abs(1 - wanted_edge) / max(abs(1 - edge), 1e-9))
    return growth * (interval[1] - interval[0]) / 2


def _with_few_totals(board: Board) -> Board:
    """With a multiplier, unrounded prizes give nearly every game its own total. Rounder ones share them."""
    rules, tried = board.rules, board
    if rules.paytable or only_adds(rules, board.outcomes):
        return board
    for share in _TRIAL_STEPS:
        with suppress(InputError):
            moves = moves_of(tried.outcomes)
            reach_of(rules, moves, retries_followed(rules, moves, USUAL_RUN), _MOST_TRIAL_TOTALS)
            break
        step = share.scaleb(rules.stake.adjusted())
        # No prize becomes 0, which would change the chance to win something.
        outcomes = tuple(
            replaced(each, ("prize",), (max(1, round(abs(each.prize) / step)) * step).copy_sign(each.prize))
            if each.prize
            else each
            for each in board.outcomes
        )
        tried = replaced(board, ("outcomes",), outcomes)
    return tried


@lru_cache(maxsize=len(WOBBLES))
def _action_values(
    smoothed: SmoothedSample, sample_steps: int, slot_moves: tuple[int, ...], uses: tuple[float, ...]
) -> tuple[ActionValues, Indexes]:
    """With the aims that are allowed. Both stay the same while only the sizes of the prizes change."""
    by_slot = np.eye(len(uses))[:, slot_moves]
    maps = _slot_maps(smoothed, sample_steps, len(slot_moves))
    chances = smoothed.means(by_slot) if maps is None else by_slot @ maps
    return ActionValues(chances), np.flatnonzero(np.array(uses) @ chances >= LEAST_USE)


@lru_cache(maxsize=len(WOBBLES))
def _slot_maps(smoothed: SmoothedSample, _sample_steps: int, slots: int) -> Floats | None:
    """Each slot's chance at every aim, if they are few enough to keep. Made anew when the sample grows."""
    return smoothed.means(np.eye(slots)) if slots <= _MOST_SLOT_MAPS else None


@lru_cache(maxsize=len(WOBBLES))
def _uncertainty(
    smoothed: SmoothedSample, _sample_steps: int, slot_moves: tuple[int, ...], moves: int
) -> Uncertainty:
    return smoothed.uncertainty(np.eye(moves)[:, slot_moves])


def _by_outcome(board: Board, by_slot: Floats) -> Chances:
    totals = dict.fromkeys(board.landing_outcomes, 0.0)
    for name, chance in zip(board.landing_outcomes, by_slot.tolist(), strict=True):
        totals[name] += max(chance, 0.0)
    return totals
