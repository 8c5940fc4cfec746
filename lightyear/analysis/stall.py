"""A stall's evening: by area, against the chosen player, and against the best."""

from dataclasses import dataclass, replace
from functools import cache

from lightyear.analysis.aiming.players import PlayerStudy, beaten_warnings, measure_players
from lightyear.analysis.aiming.search import search_aims
from lightyear.analysis.night import Night, plan_night
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, Simulation, WarnedResult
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
) -> Stall:
    """`request` names the player. With a `study` of the players, nothing is rolled."""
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

    stall = replace(
        stall, physics=night_of(chosen), simulation=chosen.result, partial=partial, with_expert=with_expert
    )
    if study is None:
        own = stall.physics if player == "expert" else None
        return replace(stall, expert=own).with_warnings(area.problems, chosen.result.problems)
    skill = study.skill
    if skill.best_player:
        best = skill.best_player.player
        night = stall.physics if best == player else night_of(study.runs[best])
        stall = replace(stall, expert=night, best_player=best, weakest_winner=skill.weakest_winner)
    # The warning that names the weakest winner says all that this one would.
    own_warnings = [each for each in chosen.result.problems if each.kind != "house loses by marble"]
    return stall.with_warnings(beaten_warnings(skill), area.problems, own_warnings, skill.problems)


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
