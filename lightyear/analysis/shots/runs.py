"""A run of shots and its odds: a set number of shots, or as many as a precision needs."""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import NamedTuple

from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import DEFAULT_SHOTS, Request, check_launch, require_line
from lightyear.analysis.results import Played, Simulation, game_fields
from lightyear.analysis.rounding import counted
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.analysis.shots.files import listed_launches, write_shots
from lightyear.analysis.shots.strategy import Strategy
from lightyear.analysis.shots.warnings import run_warnings
from lightyear.board.model import RollingBoard
from lightyear.board.problems import Problem
from lightyear.files.atomic import LateWriteError
from lightyear.files.errors import InputError
from lightyear.payout.turns import TurnChances
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import under_laws_of
from lightyear.physics.interrupts import deferred_interrupt
from lightyear.physics.launches import Aim, AimedLaunches, LaunchSource, RandomLaunches, Wobble, aim_ranges
from lightyear.physics.random_streams import SCRAMBLES

PRECISION_CAPS: dict[str, int] = {"pymunk": 2_000_000, "fast": 100_000_000, "3d": 20_000_000}
_FIRST_ROUND = 2048


class Shooter(NamedTuple):
    name: str
    source: LaunchSource
    most_shots: int
    strategy: Strategy | None = None
    warnings: tuple[Problem, ...] = ()


class Run(NamedTuple):
    result: Simulation
    samples: TurnChances
    shooter: Shooter


def whole(simulation: Simulation) -> Simulation:
    """For a run that is one step of a longer job, which Ctrl-C must end and not merely shorten."""
    if simulation.partial:
        if lost := next((each for each in simulation.problems if each.kind == "worker lost"), None):
            raise ChildProcessError(lost.about)
        raise KeyboardInterrupt
    return simulation


def roll_run(
    board: RollingBoard, request: Request, progress: Progress = SILENT, strategy: Strategy | None = None
) -> Run:
    """A player who aims needs a `strategy`."""
    return roll_shooter(board, request, _shooter(board, request, strategy), progress)


def roll_shooter(board: RollingBoard, request: Request, shooter: Shooter, progress: Progress) -> Run:
    engine, strategy = request.engine_for(board), shooter.strategy
    board = under_laws_of(engine, board)
    counts, troubles = ShotCounts(board, strategy), []
    with ExitStack() as stack:
        writer = None if request.out is None else stack.enter_context(write_shots(board, request.out))
        batch = stack.enter_context(
            open_batch(board, engine, shooter.most_shots, request.workers, progress.compiling)
        )
        interrupted = stack.enter_context(deferred_interrupt())
        began, stops = time.perf_counter(), _rounds(counts, request.precision, shooter.most_shots)
        chunks = ((stop, chunk) for stop in stops for chunk in counts.rolling(batch, shooter.source, stop))
        try:
            for stop, chunk in chunks:
                progress.rolled(chunk)
                if writer:
                    writer.write(chunk)
                progress.update(f"Rolling marbles ({shooter.name})", counts.shots, stop)
                if interrupted.is_set():
                    message = f"interrupted: these figures are partial, from the first {counts.shots:,} shots"
                    troubles.append(Problem(message, kind="interrupted"))
                    break
        except ChildProcessError as error:
            if not counts.shots:
                raise
            message = f"{error} These figures are partial, from the first {counts.shots:,} shots"
            troubles.append(Problem(message, kind="worker lost", about=str(error)))
        seconds, partial = time.perf_counter() - began, bool(troubles)
        try:
            stack.close()
        except LateWriteError as error:
            troubles.append(Problem(str(error), kind="not saved"))

    samples, statistics, interval = counts.samples(), counts.statistics(), counts.interval()
    warnings = [*troubles, *shooter.warnings]
    if not partial and request.precision and _margin(counts) > request.precision:
        message = f"the precision was not reached by the cap of {counted(counts.shots, 'shot')}"
        warnings.append(Problem(message, kind="precision not reached"))
    warnings += run_warnings(counts, statistics, interval)
    result = Simulation(
        probabilities=counts.chances(),
        played=Played(board, samples),
        house_edge_interval=interval,
        shots=counts.shots,
        seed=request.seed,
        engine=engine,
        player=shooter.name,
        aims=strategy.aims if strategy else None,
        partial=partial,
        slot_counts=counts.slot_counts,
        endings=counts.endings,
        seconds=seconds,
        hop_share=counts.hop_share,
        **game_fields(statistics),
    )
    return Run(result.with_warnings(warnings), samples, shooter)


def _shooter(board: RollingBoard, request: Request, strategy: Strategy | None) -> Shooter:
    if request.launches is not None:
        listed, has_places = listed_launches(board, request.launches)
        warnings = () if has_places else _from_the_start(board, "Give each launch a `place`")
        return Shooter("launches", listed, listed.count, warnings=warnings)
    most_shots = request.shots or (
        PRECISION_CAPS[request.engine_for(board)] if request.precision else DEFAULT_SHOTS
    )
    if request.aim is not None or request.place is not None:
        return _one_aim(board, request, most_shots)
    if strategy:
        aimed = strategy.launches(board, request.seed, _scrambles(request))
        return Shooter(strategy.player, aimed, most_shots, strategy, strategy.warnings)
    return Shooter("casual", RandomLaunches(board.launcher, request.seed, _scrambles(request)), most_shots)


def _scrambles(request: Request) -> int:
    """A set number of shots keeps independent launches, so that its seed gives what it always gave."""
    return SCRAMBLES if request.precision else 0


def _one_aim(board: RollingBoard, request: Request, most_shots: int) -> Shooter:
    angles, speeds, _ = aim_ranges(board.launcher)
    if request.place_wobble is not None or request.place is not None:
        require_line(board)
    if request.aim is None and (angles[0] != angles[1] or speeds[0] != speeds[1]):
        raise InputError("This launcher has a range of angles or speeds, so a place needs an aim too.")
    angle, speed = request.aim or (angles[0], speeds[0])
    aim = Aim(angle, speed, (request.place or 0.0) if board.launcher.to else None)
    check_launch(board, angle, speed, aim.place or 0)
    wobble = Wobble(*request.wobble or ())._replace(place=(request.place_wobble or 0) * board.metres_per_unit)
    warnings = _from_the_start(board, "Give the aim a place") if request.place is None else ()
    launches = AimedLaunches(board, (aim,), wobble, request.seed, scrambles=_scrambles(request))
    return Shooter("aim", launches, most_shots, warnings=warnings)


def _from_the_start(board: RollingBoard, advice: str) -> tuple[Problem, ...]:
    message, fix = "every marble started at one end of the launcher's line", f"{advice} to choose another"
    return (Problem(message, fix=fix, kind="no place given"),) if board.launcher.length else ()


def _rounds(counts: ShotCounts, precision: float | None, most_shots: int) -> Iterator[int]:
    """The shot counts at which to look at the results. They follow from those alone, and not from timing."""
    stop = min(_FIRST_ROUND, most_shots) if precision else most_shots
    yield stop
    while precision and stop < most_shots and (margin := _margin(counts)) > precision:
        # Sobol points are evenest in whole blocks of a power of two. Where that helps, they sharpen a figure
        # faster than the root of their number, so each doubling gets a look.
        power = 1 << (stop.bit_length() - 1)
        if counts.is_evenly_spread():
            wanted, block = min(1.03 * stop * (margin / precision) ** 1.5, 2 * power), power // 4
        else:
            wanted, block = min(1.03 * stop * (margin / precision) ** 2, 8 * stop), power // 32
        stop = min(math.ceil(wanted / block) * block, most_shots)
        yield stop


def _margin(counts: ShotCounts) -> float:
    """How far the interval's further end is from the estimate."""
    interval, edge = counts.interval(), counts.edge()
    return math.inf if interval is None or edge is None else max(edge - interval[0], interval[1] - edge)
