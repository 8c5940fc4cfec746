"""A stall's evening: by area, against the chosen player, and against the best."""

from dataclasses import dataclass, replace
from functools import cache

from lightyear.analysis.aiming.players import PlayerStudy, all_warnings, measure_players
from lightyear.analysis.aiming.search import search_aims
from lightyear.analysis.as_built.builds import Builds
from lightyear.analysis.as_built.study import range_warnings, study_builds
from lightyear.analysis.night import Night, plan_night
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, AsBuilt, Change, Simulation, WarnedResult
from lightyear.analysis.shots.runs import Run, roll_run
from lightyear.board.model import Board, can_roll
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
    by_area = plan_night(board, area.probabilities, games)
    if not can_roll(board):
        return Stall(games, by_area).with_warnings(area.problems)
    player = request.player or "casual"
    request = replace(request, player=player, engine=quickest_engine(board))
    # The search is put off until it is needed, so that Ctrl-C during it leaves a casual player's figures.
    search = cache(lambda: search_aims(board, request.seed, request.workers, progress))
    if study:
        chosen = study.runs[player]
    else:
        strategy = search()[1][player].require_aims() if player in WOBBLES else None
        chosen = roll_run(board, request, progress, strategy)

    def night_of(run: Run) -> Night | None:
        return plan_night(board, run.samples, games, run.result.house_edge_interval)

    physics, partial = night_of(chosen), chosen.result.partial
    stall = Stall(games, by_area, physics, physics if player == "expert" else None, chosen.result)
    try:
        if with_expert and not study and not partial:
            study = measure_players(*search(), request, progress, {player: chosen})
        best = study.skill.best_player if study else None
        if study and best:
            night = physics if best.player == player else night_of(study.runs[best.player])
            winner = study.skill.weakest_winner
            stall = replace(stall, expert=night, best_player=best.player, weakest_winner=winner)
        builds = None if partial else study_builds(board, request, progress, study, fitted)
        if builds and (as_built := builds.result(board, best)):
            low = builds.rolled.chances_at(board, as_built.casual[0])
            night = plan_night(board, low.samples(), games, low.interval())
            stall = replace(stall, as_built=as_built, low_build=night)
    except KeyboardInterrupt:
        partial = True
    own = chosen.result
    warnings = all_warnings(study.skill, area, own) if study else (*area.problems, *own.problems)
    of_range = range_warnings(stall.as_built, stall.weakest_winner)
    return replace(stall, partial=partial, with_expert=with_expert).with_warnings(warnings, of_range)
