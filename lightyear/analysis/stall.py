"""A stall's evening: by area, against the chosen player, and against the best."""

from dataclasses import dataclass, replace
from functools import cache

from lightyear.analysis.aiming.players import PlayerStudy, all_warnings, measure_players
from lightyear.analysis.aiming.search import search_aims
from lightyear.analysis.as_built.builds import Builds
from lightyear.analysis.as_built.study import BuildStudy, range_warnings, study_builds
from lightyear.analysis.night import Night, plan_night
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, AsBuilt, BestPlayer, Change, Simulation, WarnedResult
from lightyear.analysis.shots.runs import Run, roll_run
from lightyear.board.model import Board, RollingBoard, can_roll
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import WOBBLES


@dataclass(frozen=True)
class Stall(WarnedResult):
    """A night by area, against the chosen player and against the best. None where one has no figures.

    `expert` is the night against `best_player`, whoever that is, since an expert can shoot as anyone does.
    """

    games: int
    area: Night | None
    physics: Night | None = None
    expert: Night | None = None
    # The chosen player's, on a board where a marble can roll.
    simulation: Simulation | None = None
    partial: bool = False
    with_expert: bool = True
    warnings: tuple[str, ...] = ()
    best_player: str | None = None
    # The least skilled player who surely beats the house.
    weakest_winner: str | None = None
    as_built: AsBuilt | None = None
    # The casual players' night on a build at the low end of that range.
    low_build: Night | None = None
    # What a fit to tallies changed first.
    fitted_changes: tuple[Change, ...] = ()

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
    study: PlayerStudy | None = None,
    *,
    with_expert: bool = True,
    fitted: Builds | None = None,
) -> Stall:
    """`request` names the player. A `study` of the players saves rolling them, and `fitted` is from a fit."""
    stall = Stall(games, plan_night(board, area.probabilities, games)).with_warnings(area.problems)
    if not can_roll(board):
        return stall
    player, partial = request.player or "casual", False
    if study:
        chosen = study.runs[player]
    else:
        request = replace(request, player=player, engine=quickest_engine(board))
        chosen, study, partial = _roll(board, request, progress, with_expert)

    def night_of(run: Run) -> Night | None:
        return plan_night(board, run.samples, games, run.result.house_edge_interval)

    stall = replace(stall, physics=night_of(chosen), simulation=chosen.result, with_expert=with_expert)
    warnings = (*area.problems, *chosen.result.problems)
    if study:
        warnings = all_warnings(study.skill, area, chosen.result)
    best = study.skill.best_player if study else None
    if study and best:
        night = stall.physics if best.player == player else night_of(study.runs[best.player])
        stall = replace(
            stall, expert=night, best_player=best.player, weakest_winner=study.skill.weakest_winner
        )
    elif player == "expert":
        stall = replace(stall, expert=stall.physics)
    try:
        if not partial and (builds := study_builds(board, request, progress, study, fitted)):
            stall = _as_built(stall, board, builds, best)
    except KeyboardInterrupt:
        partial = True
    return replace(stall, partial=partial).with_warnings(
        warnings, range_warnings(stall.as_built, stall.weakest_winner)
    )


def _as_built(stall: Stall, board: Board, builds: BuildStudy, best: BestPlayer | None) -> Stall:
    if not (as_built := builds.result(board, best)):
        return stall
    shots = builds.rolled.chances_at(board, as_built.casual[0])
    return replace(
        stall, as_built=as_built, low_build=plan_night(board, shots.samples(), stall.games, shots.interval())
    )


def _roll(
    board: RollingBoard, request: Request, progress: Progress, with_expert: bool
) -> tuple[Run, PlayerStudy | None, bool]:
    """The chosen player's run, then the others' from the same search, and whether Ctrl-C cut them short."""
    search = cache(lambda: search_aims(board, request.seed, request.workers, progress))
    player = request.player or "casual"
    chosen = roll_run(
        board, request, progress, search()[1][player].require_aims() if player in WOBBLES else None
    )
    if chosen.result.partial or not with_expert:
        return chosen, None, chosen.result.partial
    try:
        return chosen, measure_players(*search(), request, progress, {player: chosen}), False
    except KeyboardInterrupt:
        return chosen, None, True
