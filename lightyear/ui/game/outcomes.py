"""How the game shows outcomes: their order, their titles, their colours and the words for a result."""

from functools import lru_cache

import numpy as np

from lightyear.analysis.rounding import money
from lightyear.board.colors import assign_colors, has_own_color
from lightyear.board.model import MISS, Board, Outcome
from lightyear.board.totals import move_of
from lightyear.payout.rules import best_line, ends_game, line_reached
from lightyear.report.wording.prizes import is_named_for_amount, prize_text, worth_text
from lightyear.ui import theme
from lightyear.ui.game.state.session import ShotResult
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


def possible_outcomes(board: Board) -> list[Outcome]:
    """Those that some slot has, the best first, and then the miss."""
    used = set(board.landing_outcomes)
    outcomes = [outcome for outcome in board.outcomes if outcome.name in used]
    return sorted(
        outcomes, key=lambda outcome: (outcome.name == MISS, -move_of(outcome).gain, -outcome.multiply)
    )


def is_titled_by_prize(outcome: Outcome) -> bool:
    return bool(outcome.label) or is_named_for_amount(outcome)


def title_of(board: Board, outcome: Outcome) -> str:
    """Its label, or its prize if its name is only that number."""
    return worth_text(board, outcome, for_players=True) if is_titled_by_prize(outcome) else outcome.name


def result_words(board: Board, result: ShotResult) -> str:
    outcome, rules = result.outcome, board.rules
    worth = worth_text(board, outcome, for_players=True)
    if result.is_stuck:
        return "Stuck. Shoot again"
    if result.mood == "jackpot" and rules.paytable and line_reached(rules, result.total) == best_line(rules):
        return prize_text(board, best_line(rules), for_players=True)
    if result.mood in ("win", "jackpot"):
        return worth if outcome.label or outcome.multiply != 1 else f"+{worth}"
    if result.mood == "loss":
        if outcome.multiply != 1:
            return worth[0].upper() + worth[1:]
        return f"You pay {money(board, -outcome.prize)}" if outcome.prize else "Game over"
    if result.capped:
        return "No retry left"
    if outcome.multiply != 1 and not ends_game(outcome):
        return f"{worth}, of nothing yet"
    return "Shoot again" if result.mood == "retry" else "No points" if rules.paytable else "No prize"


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
