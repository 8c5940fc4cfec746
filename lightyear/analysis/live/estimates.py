"""Figures that follow the board. Each belongs to one exact board, so an old one cannot pass for current."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

from lightyear.analysis.aiming.confidence_bounds import TOLERANCE
from lightyear.analysis.aiming.search import SAMPLE_SHOTS, AimSearch
from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.analysis.as_built.best_player import aim_on_builds
from lightyear.analysis.as_built.study import study_builds
from lightyear.analysis.live.reporting import Interruptible
from lightyear.analysis.live.rolled import Rolled, Shots, paths_of, rolled_on
from lightyear.analysis.request import Request
from lightyear.analysis.results import AsBuilt, BestPlayer
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.strategy import Strategy
from lightyear.arrays import Floats
from lightyear.board.geometry.layout import geometry_of
from lightyear.board.model import RollingBoard
from lightyear.board.problems import Problem
from lightyear.files.text import numbered
from lightyear.helper_process import Failure, Helper, Job, stop_if_replaced
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import PATIENT_PLAYERS, WOBBLES, Aim, AimedLaunches, RandomLaunches, Wobble
from lightyear.physics.random_streams import SCRAMBLES

# One seed for every layout, so that a figure moves because the board did.
_SEED = 1
_FIRST_SHOTS, _ALL_SHOTS, _AIMED_SHOTS = 4096, 524_288, 65_536
_SHOTS_FOR_MARKS, _SHOTS_FOR_PATHS = 16_000, 64_000
_TRAFFIC_PATHS, _AIMED_PATHS = 160, 14
_MOST_KEPT, _MOST_AIMS_KEPT = 60, 4


class Estimate(NamedTuple):
    """The edge is None where no shot uses a turn."""

    board: RollingBoard
    edge: float | None
    interval: tuple[float, float] | None
    is_final: bool
    shots: int = 0
    slot_chances: tuple[float, ...] = ()
    aim: Aim | None = None
    paths: tuple[Floats, ...] = ()
    # Why the house may do worse than this, in a few words.
    doubt: str = ""
    # Traps, which have a place, and the slots that no marble has reached.
    marks: tuple[Problem, ...] = ()
    # Whose figure this is, and the least skilled of those who aim and seem to beat the house.
    player: str = "casual"
    weakest_winner: str | None = None
    as_built: AsBuilt | None = None


def casual_estimates(*boards: RollingBoard) -> Iterator[Estimate | None]:
    """Yields an estimate each time the shots double, and None wherever the job may be interrupted."""
    for board in boards:
        rolled, counts = rolled_on(geometry_of(board)), ShotCounts(board)
        shots = rolled.casual = rolled.casual or Shots(RandomLaunches(board.launcher, _SEED, SCRAMBLES))
        shots.replay(counts)
        due = max(_FIRST_SHOTS, counts.shots)
        while True:
            yield from shots.roll(counts, due)
            chances = tuple(count / max(1, int(counts.by_slot.sum())) for count in counts.slot_counts)
            doubt = "every shot is the same shot" if counts.is_one_shot else ""
            edge, interval = counts.edge(), counts.interval()
            estimate = Estimate(board, edge, interval, False, counts.shots, chances, doubt=doubt)
            yield estimate._replace(paths=shots.paths, marks=rolled.marks)
            if counts.shots >= _SHOTS_FOR_MARKS:
                rolled.marks = _marks(counts)
            if counts.shots >= _SHOTS_FOR_PATHS and not shots.paths:
                paths = []
                for path in paths_of(board, shots.source, _TRAFFIC_PATHS):
                    paths.append(path)
                    yield None
                shots.paths = tuple(paths)
            yield estimate._replace(paths=shots.paths, marks=rolled.marks, is_final=due >= _ALL_SHOTS)
            if due >= _ALL_SHOTS:
                break
            due = min(2 * due, _ALL_SHOTS)


def _marks(counts: ShotCounts) -> tuple[Problem, ...]:
    marks = [warning for warning in counts.warnings() if warning.place]
    if unreached := tuple(number for number, count in enumerate(counts.slot_counts, 1) if not count):
        message = f"none of {counts.shots:,} marbles reached {numbered('slot', unreached)}"
        fix = "Widen the launcher's range, or clear the way"
        marks.append(Problem(message, fix=fix, slots=unreached, kind="unreached"))
    return tuple(marks)


def skilled_estimates(*boards: RollingBoard) -> Iterator[Estimate | None]:
    """Yields estimates for the best of those who aim: with the aims known so far, then the settled ones.

    On a 3D board the casual range as built comes between the two, and the best player's range last.
    """
    for board in boards:
        rolled, key = rolled_on(geometry_of(board)), (board.uncertainty, board.rules.turns)
        builds = rolled.builds.get(key)
        as_built = builds.result(board) if builds else None
        engine = quickest_engine(board)
        with open_batch(board, engine, SAMPLE_SHOTS, 1, after_chunk=stop_if_replaced) as batch:
            rolled.sample = rolled.sample or StratifiedSample(board, batch, _SEED, SAMPLE_SHOTS)
            search = AimSearch(board, rolled.sample)
            # The expert is usually the best, so that figure does not wait for the other hands' aims.
            so_far = {"expert": search.strategy(WOBBLES["expert"], "expert")}
            yield from _aimed_estimates(board, rolled, so_far, as_built)
            so_far = {name: so_far.get(name) or search.strategy(hand, name) for name, hand in WOBBLES.items()}
            last = yield from _aimed_estimates(board, rolled, so_far, as_built)
            if board.slots and key not in rolled.builds:
                request = Request(seed=_SEED, workers=1)
                builds = rolled.builds[key] = study_builds(board, request, Interruptible())
                as_built = builds.result(board) if builds else None
                yield last._replace(as_built=as_built)
            settled = search.settle(batch, _SEED)
            last = yield from _aimed_estimates(board, rolled, settled, as_built, is_settled=True)
        if builds and as_built and last.edge is not None:
            best = BestPlayer(player=last.player, house_edge=last.edge)
            # Never reused, since other prizes may move the aims.
            aimed = aim_on_builds(builds.rolled.builds, search, best, 1, Interruptible())
            as_built = replace(builds, aimed=aimed).result(board, best)
        yield last._replace(as_built=as_built, is_final=True)


def _aimed_estimates(
    board: RollingBoard,
    rolled: Rolled,
    strategies: dict[str, Strategy],
    as_built: AsBuilt | None,
    *,
    is_settled: bool = False,
) -> Generator[Estimate | None, None, Estimate]:
    """Estimates from fresh shots, since those that chose the aims would flatter them. Returns the last."""
    strategy = max(reversed(strategies.values()), key=lambda each: (bool(each.aims), each.payout))
    doubt = ""
    if not all(name in strategies and strategies[name].is_settled for name in WOBBLES):
        doubt = "a better aim may exist" if is_settled else "looking for a better aim"
    winning = float(board.rules.stake) * (1 + TOLERANCE)
    winners = {name for name, each in strategies.items() if each.payout > winning}
    weakest = next((name for name in (*WOBBLES, *PATIENT_PLAYERS) if name in winners), None)
    estimate = Estimate(board, None, None, False, doubt=doubt, as_built=as_built)
    if not strategy.aims:
        yield estimate
        return estimate
    estimate = estimate._replace(aim=strategy.aims[0], player=strategy.player, weakest_winner=weakest)
    aims, counts = (strategy.aims[0], *strategy.distinct_aims), ShotCounts(board, strategy)
    key = strategy.wobble, aims
    shots = rolled.aimed[key] = rolled.aimed.pop(key, Shots(strategy.launches(board, _SEED, SCRAMBLES)))
    if len(rolled.aimed) > _MOST_AIMS_KEPT:
        del rolled.aimed[next(iter(rolled.aimed))]
    shots.replay(counts)
    for due in (_AIMED_SHOTS,) if is_settled else (_FIRST_SHOTS, _AIMED_SHOTS // 4):
        yield from shots.roll(counts, due)
        if not shots.paths and due > _FIRST_SHOTS:
            steady = AimedLaunches(board, aims[:1], Wobble(), _SEED)
            wobbly = AimedLaunches(board, aims[:1], strategy.wobble, _SEED)
            shots.paths = (*paths_of(board, steady, 1), *paths_of(board, wobbly, _AIMED_PATHS))
        estimate = estimate._replace(
            edge=counts.edge(), interval=counts.interval(), shots=counts.shots, paths=shots.paths
        )
        yield estimate
    return estimate


def best_of(casual: Estimate | None, skilled: Estimate | None) -> Estimate | None:
    """The best player's estimate, which is the casual one's if nobody who aims does better."""
    if not (casual and skilled) or casual.edge is None:
        return skilled
    if skilled.edge is not None and skilled.edge < casual.edge:
        return skilled
    return casual._replace(paths=(), doubt=casual.doubt or skilled.doubt)


class LiveEdge:
    """Keeps a background job on the board that is shown, and then on the one last saved."""

    def __init__(self, job: Job, rest: float) -> None:
        """A new layout must be still for `rest` seconds before it is rolled."""
        self._job, self._rest, self._helper = job, rest, Helper()
        self._known: dict[RollingBoard, Estimate] = {}
        self._board: RollingBoard | None = None
        self._saved: RollingBoard | None = None
        self._rolled: object = None
        self._is_asked, self._still_for, self._is_waiting = False, 0.0, False
        # For the board that is followed and for the saved one, and never for any other.
        self.current: Estimate | None = None
        self.before: Estimate | None = None
        self.failure: str | None = None

    def follow(self, board: RollingBoard | None, saved: RollingBoard | None, seconds: float) -> None:
        """`board` is None while there is nothing sound to simulate."""
        results = list(filter(None, self._helper.results()))
        for result in results:
            self._is_waiting = False
            if isinstance(result, Failure):
                self.failure = result.message if self._is_asked else None
            elif result.is_final or result.shots >= (old := self._known.get(result.board, result)).shots:
                self._known[result.board] = result
            elif not old.as_built:
                self._known[result.board] = old._replace(as_built=result.as_built)
        self._still_for += seconds
        # By identity, since comparing large boards in every frame is slow.
        is_new = board is not self._board or saved is not self._saved
        if is_new:
            if self._rest and self._is_asked:
                self._helper.cancel()  # its core is better spent on the drag
            self._board, self._saved, self._still_for = board, saved, 0.0
            self._is_asked, self.failure = False, None
            if self._rest and board and self._rolled == geometry_of(board):
                self._still_for = self._rest
        if is_new or results:
            while len(self._known) > _MOST_KEPT:
                del self._known[next(each for each in self._known if each not in (board, saved))]
            self.current = self._known.get(board) if board else None
            self.before = self._known.get(saved) if board and saved else None
        if board is None or self._is_asked or self._still_for < self._rest:
            return
        # In a drag, asking anew every frame would only keep the helper starting.
        if self._is_waiting and self._still_for < 0.05:
            return
        self._is_asked, self._rolled = True, geometry_of(board)
        known = {board: self.current, saved: self.before}
        wanted = [each for each, estimate in known.items() if each and not (estimate and estimate.is_final)]
        self._is_waiting = bool(wanted)
        self._helper.start(self._job, *wanted)

    def close(self) -> None:
        self._helper.close()
