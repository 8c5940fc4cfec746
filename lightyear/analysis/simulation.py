"""The odds by simulated marble, for any player."""

import os
from dataclasses import replace

from lightyear.analysis.aiming.search import search_aims
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request
from lightyear.analysis.shots.files import engine_named_in
from lightyear.analysis.shots.runs import Run, roll_run
from lightyear.analysis.shots.strategy import Strategy
from lightyear.board.model import RollingBoard
from lightyear.files.atomic import reserve
from lightyear.physics.choosing import under_laws_of
from lightyear.physics.launches import WOBBLES


def run_simulation(board: RollingBoard, request: Request, progress: Progress = SILENT) -> Run:
    reserve(request.out)
    if request.engine is None and isinstance(request.launches, str | os.PathLike):
        request = replace(request, engine=engine_named_in(request.launches))
    return roll_run(board, request, progress, strategy_of(board, request, progress))


def strategy_of(board: RollingBoard, request: Request, progress: Progress) -> Strategy | None:
    """The best aims of the request's player, or None for a shooter who does not choose them."""
    if request.player not in WOBBLES:
        return None
    board = under_laws_of(request.engine_for(board), board)
    return search_aims(board, request.seed, request.workers, progress)[1][request.player].require_aims()
