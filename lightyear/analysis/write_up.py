"""Everything that the report says about a board, worked out by the same jobs that the commands run."""

from dataclasses import dataclass
from pathlib import Path

from lightyear.analysis.aiming.players import SHOTS_EACH, PlayerStudy, study_players
from lightyear.analysis.night import Night, check_games
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.par_sheet import ParSheet, par_sheet
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, Odds, Simulation
from lightyear.analysis.sensitivity import Sensitivity, sensitivities
from lightyear.analysis.shots.runs import whole
from lightyear.analysis.shots.second_opinion import again_in_3d
from lightyear.analysis.stall import Stall, plan_stall
from lightyear.analysis.tallies.comparison import Comparison, compare_tallies
from lightyear.analysis.tallies.reading import read_tallies
from lightyear.board.loading import BoardFile
from lightyear.board.model import Board, can_roll


@dataclass(frozen=True)
class Method:
    title: str
    odds: Odds
    # Both are None if a game cannot end.
    par: ParSheet | None
    night: Night | None


@dataclass(frozen=True)
class WriteUp:
    file: BoardFile
    board: Board
    seed: int
    pi: float | None
    player: str
    area: AreaOdds
    physics: Simulation | None
    physics_3d: Simulation | None
    study: PlayerStudy | None
    methods: list[Method]
    stall: Stall
    sensitivities: list[Sensitivity]
    tallies_file: Path | None
    comparison: Comparison | None


def write_up(
    file: BoardFile,
    request: Request,
    pi: float | None,
    games: int,
    tallies_file: Path | None,
    progress: Progress,
) -> WriteUp:
    """`request` gives the shots, the seed, the workers and the player whose marbles stand beside area."""
    board, player = file.checked_board(), request.player or "casual"
    check_games(games)
    area = odds_by_area(board, pi)
    tallies = read_tallies(board, tallies_file) if tallies_file else None

    study = physics = in_3d = None
    if can_roll(board):
        study = study_players(board, request, progress)
        if player in study.strategies:
            study.strategies[player].require_aims()
        physics = study.runs[player].result
        in_3d = again_in_3d(board, study.runs[player], request.workers, progress)
    stall = plan_stall(board, area, games, request, progress, study)
    both = ("By area", area, stall.area), ("By marble", physics, stall.physics)
    methods = [
        Method(title, odds, par_sheet(*odds.played), night)
        for title, odds, night in both
        if odds and odds.played
    ]
    return WriteUp(
        file,
        board,
        request.seed,
        pi,
        player,
        area,
        physics,
        in_3d and whole(in_3d),
        study,
        methods,
        stall,
        sensitivities(board, request.shots or SHOTS_EACH, request.seed, request.workers, progress),
        tallies_file,
        compare_tallies(board, tallies, area, physics) if tallies else None,
    )
