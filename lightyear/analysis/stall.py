"""A stall's evening: by area, against the chosen player, and against the best."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lightyear.analysis.aiming.search import search_aims
from lightyear.analysis.night import Night, plan_night
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, Simulation, WarnedResult
from lightyear.analysis.shots.runs import Run, roll_run
from lightyear.analysis.shots.strategy import Strategy
from lightyear.board.model import Board, RollingBoard, can_roll
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import WOBBLES

BEST_PLAYER = "expert"


@dataclass(frozen=True)
class Stall(WarnedResult):
    """A night by area, against the chosen player and against the best. None where one has no figures."""

    games: int
    area: Night | None
    physics: Night | None = None
    expert: Night | None = None
    # The chosen player's, on a board where a marble can roll.
    simulation: Simulation | None = None
    partial: bool = False
    with_expert: bool = True
    warnings: tuple[str, ...] = ()

    @property
    def player(self) -> str | None:
        return self.simulation.player if self.simulation else None

    @property
    def shots(self) -> int | None:
        return self.simulation.shots if self.simulation else None

    @property
    def seed(self) -> int | None:
        return self.simulation.seed if self.simulation else None


def plan_stall(
    board: Board,
    area: AreaOdds,
    games: int,
    request: Request,
    progress: Progress = SILENT,
    runs: Mapping[str, Run] | None = None,
    *,
    with_expert: bool = True,
) -> Stall:
    """`request` names the player. With `runs`, those of a study of the players, nothing is rolled."""
    stall = Stall(games, plan_night(board, area.probabilities, games)).with_warnings(area.problems)
    if not can_roll(board):
        return stall
    player, partial = request.player or "casual", False
    if runs is None:
        runs, partial = _roll(
            board, replace(request, player=player, engine=quickest_engine(board)), progress, with_expert
        )
    chosen, best = runs[player], runs.get(BEST_PLAYER)

    def night_of(run: Run) -> Night | None:
        return plan_night(board, run.samples, games, run.result.house_edge_interval)

    physics = night_of(chosen)
    warnings = [*area.problems, *chosen.result.problems]
    if best and best.shooter.strategy:
        warnings += best.shooter.strategy.warnings
    return replace(
        stall,
        physics=physics,
        expert=physics if best is chosen else best and night_of(best),
        simulation=chosen.result,
        partial=partial,
        with_expert=with_expert,
    ).with_warnings(warnings)


def _roll(
    board: RollingBoard, request: Request, progress: Progress, with_expert: bool
) -> tuple[dict[str, Run], bool]:
    """The chosen player's run and the best player's, from one search, and whether Ctrl-C cut them short."""
    seed, player = request.seed, request.player or "casual"

    def search() -> dict[str, Strategy]:
        return search_aims(board, seed, request.workers, progress)[1]

    strategies = search() if player in WOBBLES else {}
    strategy = strategies[player].require_aims() if strategies else None
    runs = {player: roll_run(board, request, progress, strategy)}
    if (partial := runs[player].result.partial) or player == BEST_PLAYER or not with_expert:
        return runs, partial
    try:
        if (strategy := (strategies or search())[BEST_PLAYER]).aims:
            best = roll_run(board, replace(request, player=BEST_PLAYER), progress, strategy)
            if best.result.partial:
                return runs, True
            runs[BEST_PLAYER] = best
    except KeyboardInterrupt:
        return runs, True
    return runs, False
