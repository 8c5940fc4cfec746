"""The colours that the game gives to outcomes and to moods."""

from functools import lru_cache

import numpy as np

from lightyear.board.colors import assign_colors, has_own_color
from lightyear.board.model import Board
from lightyear.board.totals import move_of
from lightyear.ui import theme
from lightyear.ui.theme import Color

MOOD_COLORS = {
    "jackpot": theme.GOLD,
    "win": theme.MINT,
    "nothing": theme.MUTED,
    "loss": theme.CORAL,
    "retry": theme.ICE,
}
_COLD_TO_HOT = np.array([(70, 140, 235), (50, 190, 150), (245, 200, 60), (255, 120, 50)])
_NOTHING, _PENALTY = (125, 134, 165), (200, 60, 80)


@lru_cache(maxsize=16)
def outcome_colors(board: Board) -> dict[str, Color]:
    """A colour that the file chose is kept. The rest run from cold to hot as the prize grows."""
    spare = set(assign_colors({str(number): None for number in range(len(board.outcomes) + 14)}).values())
    gains = sorted({gain for outcome in board.outcomes if (gain := move_of(outcome).gain) > 0})
    colors = {}
    for outcome in board.outcomes:
        gain = move_of(outcome).gain
        if has_own_color(outcome.name) or outcome.color not in spare or outcome.multiply != 1:
            color = theme.rgb(outcome.color)
        elif gain > 0:
            heat = 3 * gains.index(gain) / (len(gains) - 1) if gains[1:] else 2
            red, green, blue = (round(np.interp(heat, range(4), channel)) for channel in _COLD_TO_HOT.T)
            color = red, green, blue
        elif gain:
            color = _PENALTY
        else:
            color = _NOTHING if outcome.then == "next_turn" else theme.rgb(outcome.color)
        colors[outcome.name] = color
    return colors
