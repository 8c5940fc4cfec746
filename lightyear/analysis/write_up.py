"""Everything that the report says about a board, worked out by the same jobs that the commands run."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from lightyear.analysis.aiming.players import SHOTS_EACH, PlayerStudy, study_players
from lightyear.analysis.as_built.study import range_warnings
from lightyear.analysis.night import Night, check_games, plan_night
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.par_sheet import ParSheet, par_sheet
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, Fitting, Odds, Simulation
from lightyear.analysis.shots.runs import whole
from lightyear.analysis.shots.second_opinion import again_in_3d, are_surely_apart, disagreement
from lightyear.analysis.stall import Stall, plan_stall
from lightyear.analysis.tallies.comparison import Comparison, compare_tallies, compare_with_both
from lightyear.analysis.tallies.reading import Tallies, read_tallies
from lightyear.board.loading import BoardFile
from lightyear.board.model import Board, can_roll
from lightyear.board.problems import Problem
from lightyear.files.errors import InputError

if TYPE_CHECKING:
    from lightyear.analysis.fitting.fitter import Fit

MethodName = Literal["marble", "area"]

# The file as it was is rolled only to test it. With so many shots for each real one, their luck hardly adds.
_SHOTS_PER_TALLY, _FEWEST_COMPARED = 30, 10_000


@dataclass(frozen=True)
class Method:
    name: MethodName
    odds: Odds
    # Both are None if a game cannot end.
    par: ParSheet | None
    night: Night | None

    @property
    def title(self) -> str:
        return f"By {self.name}"


class Belief(NamedTuple):
    """The best evidence on the house edge, and the night that follows from it."""

    source: Literal["area", "marble", "3d", "tallies"]
    edge: float | None
    interval: tuple[float, float] | None
    night: Night | None


@dataclass(frozen=True)
class WriteUp:
    # The file is as it was given, and the board is the fitted one if there is one.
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
    tallies_file: Path | None
    # With the file as it was.
    comparison: Comparison | None
    # None unless a plausible board gives the tallies.
    fitting: Fitting | None

    @property
    def is_contradicted(self) -> bool:
        """Whether the tallies contradict `board`."""
        return bool(self.comparison and self.comparison.is_rejected and not self.fitting)

    @property
    def range_warnings(self) -> list[Problem]:
        return range_warnings(self.stall.as_built, self.stall.weakest_winner)

    @cached_property
    def belief(self) -> Belief:
        """Tallies overrule a marble that they contradict. So does 3D, unless tallies bear the marble out."""
        board, games, comparison, in_3d = self.board, self.stall.games, self.comparison, self.physics_3d
        if comparison and self.is_contradicted and (interval := comparison.observed.house_edge_interval):
            counts = dict.fromkeys(self.area.probabilities, 0) | comparison.observed.counts
            night = plan_night(board, counts, games, interval)
            return Belief("tallies", comparison.observed.house_edge, interval, night)
        if not (physics := self.physics):
            return Belief("area", self.area.house_edge, None, self.stall.area)
        is_borne_out = comparison and not comparison.is_too_few
        is_overruled = in_3d and disagreement(physics, in_3d) and are_surely_apart(physics, in_3d)
        if in_3d and in_3d.played and is_overruled and not is_borne_out:
            night = plan_night(board, in_3d.played.chances, games, in_3d.house_edge_interval)
            return Belief("3d", in_3d.house_edge, in_3d.house_edge_interval, night)
        return Belief("marble", physics.house_edge, physics.house_edge_interval, self.stall.physics)


def write_up(
    file: BoardFile,
    request: Request,
    pi: float | None,
    games: int,
    tallies_file: Path | None,
    progress: Progress,
) -> WriteUp:
    """`request` gives the shots, the seed, the workers and the player whose marbles stand beside area."""
    drawn, player = file.checked_board(), request.player or "casual"
    check_games(games)
    area = odds_by_area(drawn, pi)
    tallies = read_tallies(drawn, tallies_file) if tallies_file else None
    if tallies:  # a test of them needs every slot's chance, and not only the edge
        request = replace(request, shots=request.shots or SHOTS_EACH)
    fit = _fit(file, tallies, request, progress) if tallies and can_roll(drawn) else None
    board = fit.fitting.board if fit else drawn
    is_changed = bool(fit and fit.fitting.changes)

    study = physics = in_3d = comparison = None
    if can_roll(board):
        study = study_players(board, request, progress)
        if player in study.strategies:
            study.strategies[player].require_aims()
        physics = study.runs[player].result
        # Values that were fitted to make a flat marble give the tallies mean nothing in 3D.
        in_3d = None if is_changed else again_in_3d(board, study.runs[player], request.workers, progress)
    if tallies and is_changed:
        shots = min(request.shots or SHOTS_EACH, max(_FEWEST_COMPARED, _SHOTS_PER_TALLY * tallies.shots))
        comparison = compare_with_both(drawn, tallies, replace(request, shots=shots), pi, progress)
    elif tallies:
        comparison = compare_tallies(drawn, tallies, area, physics, pi)
    stall = plan_stall(board, area, games, request, progress, study, fitted=fit.builds if fit else None)
    methods = [Method("area", area, area.played and par_sheet(*area.played), stall.area)]
    if physics and physics.played:
        methods.insert(0, Method("marble", physics, par_sheet(*physics.played), stall.physics))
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
        tallies_file,
        comparison,
        fit.fitting if fit else None,
    )


def _fit(file: BoardFile, tallies: Tallies, request: Request, progress: Progress) -> "Fit | None":
    from lightyear.analysis.fitting.fitter import fit_board

    try:
        fit = fit_board(file, tallies, request, None, progress)
    except InputError:  # such as tallies of one kind, which can still be compared
        return None
    return fit if fit.fitting.fits else None
