"""All that can be said against a board: its file's errors and warnings, and those that need its odds."""

import os
from dataclasses import dataclass

from lightyear.analysis.checking.rolling_checks import rolling_warnings
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import SILENT, Progress
from lightyear.board.loading import open_board
from lightyear.board.materials import bounce_of, restitution_of
from lightyear.board.model import Board, can_roll, why_no_marble
from lightyear.board.problems import BoardError, Problem, each_once

_SAME_BY_AREA = {"house loses by marble": "house loses by area", "endless by marble": "endless by area"}


@dataclass(frozen=True)
class Review:
    label: str
    errors: tuple[Problem, ...]
    # The rest is known only when there are no errors.
    board: Board | None = None
    warnings: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()


def review_board(source: str | os.PathLike[str], progress: Progress = SILENT) -> Review:
    try:
        file = open_board(source)
        board = file.checked_board()
    except BoardError as error:
        return Review(error.source, error.problems)
    by_marble = rolling_warnings(board, progress) if can_roll(board) else []
    repeats = {_SAME_BY_AREA.get(warning.kind) for warning in by_marble}
    by_area = [warning for warning in odds_by_area(board).problems if warning.kind not in repeats]
    # What the marbles show is what most needs mending.
    warnings = each_once(by_marble, file.warnings, by_area)
    note = _describe_marble(board) if can_roll(board) else why_no_marble(board)
    return Review(file.label, (), board, tuple(map(file.reading.locate, warnings)), (note,))


def _describe_marble(board: Board) -> str:
    table = board.table
    materials = f"a bounce of {bounce_of(table):z.2g} and a restitution of {restitution_of(table):z.2g}"
    if board.physics == "flat":
        unused = " Only a 3D marble meets the lid." if table.lid else ""
        return f"The marble stays flat on the table, whose wall has {materials}.{unused}"
    lid = f"a lid {table.lid:g} {board.units} above it" if table.lid else "no lid"
    return f"The marble moves in 3D. The table has {materials}, a friction of {table.friction:zg}, and {lid}."
