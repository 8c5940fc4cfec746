"""What a search may not do to a board, whatever it would gain."""

from collections.abc import Set

import numpy as np

from lightyear.analysis.shots.counts import ShotCounts
from lightyear.board.changing.paths import require_ranges
from lightyear.board.changing.pegs import is_field, leaves_room
from lightyear.board.checks.checking import check_board, flaws
from lightyear.board.model import Board, Launcher, can_roll
from lightyear.files.errors import InputError

# A slot that had so many of the first shots must keep some, and these shares more may stick or fly.
_SURELY_REACHED, _MORE_STUCK, _MORE_HOPS = 3, 0.02, 0.05


def is_sound(board: Board, start: Board, known_flaws: Set[object]) -> bool:
    """It has no error, no new warning, no peg that could wedge the marble, and no narrowed launcher."""
    try:
        require_ranges(board)
    except InputError:
        return False
    if check_board(board) or not flaws(board) <= known_flaws:
        return False
    if not (can_roll(board) and can_roll(start)):
        return True
    for index, each in enumerate(board.obstacles):
        if is_field(each) and each not in start.obstacles and not leaves_room(board, index):
            return False
    return bool((2 * _spreads(board.launcher) >= _spreads(start.launcher)).all())


def _spreads(launcher: Launcher) -> np.ndarray:
    return np.array([np.ptp(launcher.angle), np.ptp(launcher.speed) / (launcher.speed[1] or 1)])


def is_playable(was: ShotCounts, now: ShotCounts) -> bool:
    """Casual shots still reach every slot that they did and stay on the table, and new pegs make no trap."""
    is_lost = (was.by_slot * now.shots >= _SURELY_REACHED * was.shots) & (now.by_slot == 0)
    more_stuck = now.endings["stopped"] / now.shots - was.endings["stopped"] / was.shots
    is_trapping = more_stuck > _MORE_STUCK and now.board.obstacles != was.board.obstacles
    is_flying = (now.hop_share or 0) > (was.hop_share or 0) + _MORE_HOPS and not now.board.table.lid
    return not (is_lost[1:].any() or is_trapping or is_flying)
