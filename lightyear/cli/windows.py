"""The commands that open a window."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from lightyear.cli.options import BoardArgument, Seed, count, open_checked, option
from lightyear.files.atomic import reserve
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import tell, warn


def _require_pygame_ce() -> None:
    """Before any window's module loads, since those import what only pygame-ce has."""
    import lightyear.ui  # noqa: F401 (it silences pygame's greeting)

    try:
        from pygame import IS_CE  # noqa: F401
    except (ImportError, AttributeError):  # a mixture of the two packages' files can fail either way
        raise InputError(
            "The old `pygame` package is in the way of `pygame-ce`. Run: pip uninstall pygame, "
            "then: pip install --force-reinstall pygame-ce "
            "(or, if you start Lightyear with scripts/run.py, delete the folder .venv)."
        ) from None


def _open_editor(*given: Any) -> Any:
    from lightyear.ui.editor.opening import open_editor  # slow to load, and a player may never ask

    return open_editor(*given)


def play(
    board: BoardArgument = "lightyear",
    player: Annotated[str, option("NAME", "Whose hand: casual, novice, regular or expert.")] = "regular",
    autoplay: Annotated[int | None, count("Play so many games and exit.", "GAMES")] = None,
    log: Annotated[Path | None, option("F.csv", "Write a row for each shot.")] = None,
    seed: Seed = None,
) -> None:
    """Play in a window."""
    _require_pygame_ce()
    from lightyear.analysis.request import choose_seed, one_of
    from lightyear.analysis.rounding import counted, money
    from lightyear.board.model import can_roll
    from lightyear.payout.rules import MOST_RETRIES
    from lightyear.physics.launches import PLAYERS
    from lightyear.ui.game import opening

    file = open_checked(board)
    loaded = file.checked_board()
    player = one_of("player", player, PLAYERS)
    reserve(log, file.path)
    seed = choose_seed(seed)
    title = partial(opening.title_screen, editor=_open_editor, first=file)
    if session := opening.play(loaded, player, seed, autoplay, log, title):
        played = f"{counted(session.ledger.games, 'game')} and {counted(session.seen.total(), 'shot')}"
        tell(f"After {played}, the house's profit is {money(loaded, session.ledger.profits[-1])}.")
        if session.turns_capped:
            warn([f"{counted(session.turns_capped, 'turn')} ended at the cap of {MOST_RETRIES} retries."])
    luck = "The darts and spins" if not can_roll(loaded) else "The hand's wobble"
    tell(f"{luck} used seed {seed}.")


def edit(board: BoardArgument = "lightyear") -> None:
    """Draw a board in a window that shows its house edge. A new name or a drawing starts a new board."""
    _require_pygame_ce()
    from lightyear.ui.editor.opening import edit_board

    edit_board(board)
