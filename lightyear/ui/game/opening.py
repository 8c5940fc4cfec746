"""Open the game's window, and keep its log."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from lightyear.analysis.shots.files import ShotWriter, write_shots
from lightyear.board.loading import BoardFile, shipped_board, shipped_boards
from lightyear.board.model import Board, require_rolling
from lightyear.files.atomic import LateWriteError
from lightyear.helper_process import Helper
from lightyear.payout.rules import MOST_RETRIES
from lightyear.physics.batch import Chunk
from lightyear.physics.course.tables import records
from lightyear.physics.endings import ENDINGS, Landing
from lightyear.report.terminal.console import warn
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.autoplay import AutoplayScreen
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.game.state.session import Session
from lightyear.ui.game.title_screen import OpenEditor, TitleScreen
from lightyear.ui.window import Window, is_unseen, open_display

_FIRST = ("lightyear", "plinko", "bagatelle", "roll-down", "table-top", "prize-wheel", "pegs")
_READINGS = ("lightyear-rules-colours", "lightyear-yellow-retry", "lightyear-red-penalty")


class ShotLog:
    """Each shot of the wallet's games, as `simulate --out` writes it."""

    def __init__(self, board: Board, writer: ShotWriter) -> None:
        self._unit, self._writer, self._shots = board.metres_per_unit, writer, 0

    def __call__(self, flight: Flight) -> None:
        time, x, y, *_ = last = flight.last
        ending = ENDINGS.index(last.ending)
        landing = records(
            Landing, 1, slot=last.slot, ending=ending, time=time, x=x * self._unit, y=y * self._unit
        )
        self._writer.write(Chunk(self._shots, np.array([flight.launch]), landing))
        self._shots += 1


def title_screen(
    arcade: Arcade, editor: OpenEditor | None = None, first: BoardFile | None = None
) -> TitleScreen:
    """With the different boards first, and the original's other readings behind one card."""
    names = [*_FIRST, *(name for name in shipped_boards() if name not in _FIRST + _READINGS)]
    asked_for = [first.label] if first and not first.path else []
    boards = {name: shipped_board(name) for name in (*asked_for, *names)}
    readings = {name: shipped_board(name) for name in _READINGS}
    title = TitleScreen(boards, arcade, readings, editor).refreshed(first.path if first else None)
    if asked_for:
        title.chosen = len(title.recent)
    return title


def play(
    board: Board,
    player: str,
    seed: int,
    games: int | None,
    log: Path | None,
    title: Callable[[Arcade], TitleScreen] = title_screen,
) -> Session | None:
    """Until the window closes, or for so many `games` by itself. Returns an autoplay's session."""
    if log:  # a dart or a spin has no launch to write
        require_rolling(board)
    with ExitStack() as stack:
        stack.enter_context(open_display("Lightyear"))
        forecasts = Helper(gives_way=not is_unseen())  # unseen frames need not come first
        arcade = stack.enter_context(closing(Arcade(player, seed, forecasts=forecasts)))
        if log:
            arcade.on_landing = ShotLog(board, stack.enter_context(write_shots(board, log)))
        autoplay = None if games is None else AutoplayScreen(board, arcade, games)
        # A log's launches mean something on one board only.
        window = Window(
            autoplay or (TitleScreen({"": board}, arcade, is_fixed=True) if log else title(arcade))
        )
        try:
            window.run(hurry=bool(autoplay) and is_unseen())
        except (KeyboardInterrupt, SystemExit):
            stack.close()  # as after any other ending, so that the log is kept
            raise
        try:
            stack.close()
        except LateWriteError as error:
            warn([str(error)])
    if autoplay and autoplay.session.stuck_in_a_row >= MOST_RETRIES:
        warn([f"Autoplay stopped, because {MOST_RETRIES} marbles in a row got stuck."])
    return autoplay.session if autoplay else None
