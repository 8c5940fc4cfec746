"""The odds by area."""

from lightyear.analysis.results import AreaOdds, Played, game_fields, grid_warnings
from lightyear.area.chances import measure_areas, outcome_chances
from lightyear.board.checks.checking import board_warnings
from lightyear.board.model import Board
from lightyear.board.problems import Problem
from lightyear.files.errors import InputError
from lightyear.payout.game import game_statistics

LOSING_EDGE = -1e-9
"""A fair game's edge may come out a rounding error below 0."""


def odds_by_area(board: Board, pi: float | None = None) -> AreaOdds:
    if pi is not None and not 3 <= pi <= 3.3:
        raise InputError(f"{pi:g} is too far from π. Give a value from 3 to 3.3, such as 3.14 or 22/7.")
    chances = outcome_chances(board, measure_areas(board, pi))
    statistics = game_statistics(board.rules, board.outcomes, chances)
    warnings = grid_warnings(board, statistics)
    of_board = board_warnings(board, "area")
    # The board's own warning of this says why.
    if statistics is None and not any(warning.kind == "endless by area" for warning in of_board):
        message = "by area no shot uses a turn, so a game never ends and has no figures"
        warnings.append(Problem(message, ("rules",), kind="endless by area"))
    elif statistics and statistics.house_edge < LOSING_EDGE:
        message = f"by area the house loses: it pays back {statistics.return_to_player:,.2%} of the stakes"
        warnings.append(Problem(message, ("rules",), kind="house loses by area"))
    odds = AreaOdds(probabilities=chances, played=Played(board, chances), **game_fields(statistics))
    return odds.with_warnings(warnings, of_board)
