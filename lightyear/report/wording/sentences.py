"""A board's names and results in plain words."""

import re
from collections.abc import Callable

from lightyear.analysis.results import AreaOdds, Simulation
from lightyear.analysis.rounding import counted, margin_of, money, percent, percent_range, share_margin
from lightyear.board.model import MISS, Board
from lightyear.files.text import printable

Interval = tuple[float, float]
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def as_text(words: str, longest: int | None = None) -> str:
    """A user's words as one line, with the characters that XML forbids spelled out."""
    words = re.sub("[\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):x}", printable(words))
    return words if longest is None or len(words) <= longest else words[: longest - 1] + "…"


def share_text(share: float, shots: int) -> str:
    """To the digits that so many shots have earned."""
    return percent(share, share_margin(share, shots or 1))


def estimate_cells(share: float | None, interval: Interval | None) -> tuple[str, str]:
    """An estimate, and its interval."""
    return percent(share, margin_of(interval)), percent_range(interval)


def credited(board: Board) -> str:
    return f"{board.name}, by {board.author}" if board.author else board.name


def headline(board: Board) -> str:
    rules = board.rules
    return f"{credited(board)}: {money(board, rules.stake)} a game, {counted(rules.turns, 'turn')}"


def why_methods_differ(board: Board, area: AreaOdds, physics: Simulation) -> str:
    """Names the outcome on which the two methods are furthest apart."""
    by_area, by_marble, shots = area.probabilities, physics.probabilities, physics.counted_shots or 1
    gaps = {
        name: by_marble[name] - chance
        for name, chance in by_area.items()
        if abs(by_marble[name] - chance) > 1.5 * share_margin(chance, shots)
    }
    if not gaps:
        return (
            f"With {counted(physics.shots, 'shot')} the two methods cannot be told apart. More shots may "
            "show a difference, because area treats the marble as a dart and a marble is rolled."
        )
    name = max(gaps, key=lambda name: (name != MISS, abs(gaps[name])))
    if physics.player != "casual":
        cause = "these marbles are aimed"
    elif board.obstacles:
        cause = "a marble rolls from the launcher and the obstacles steer it"
    else:
        cause = "a rolled marble meets the near slots first"
    share = share_text(by_marble[name], shots)
    return (
        f"They differ because area treats the marble as a dart that lands anywhere on the target, but "
        f'{cause}: "{name}" has {percent(by_area[name])} of the area and takes {share} of the shots.'
    )


def house_takes(board: Board, edge: float, interval: Interval | None = None) -> str:
    """Such as "the house keeps about $2 of each $10 game"."""
    amount = "about " * bool(interval) + _amount(board, edge, interval)
    verb = f"loses {amount} on" if edge < -1e-9 else f"keeps {amount} of"
    if edge > 1:  # penalties can take more than the stake
        verb = f"makes {amount} on"
    return f"the house {verb} each {money(board, board.rules.stake)} game"


def gain_or_loss(board: Board, interval: Interval) -> str:
    """An edge's interval in money, so that a loss is never a negative amount."""
    low, high = (_amount(board, end, interval) for end in interval)
    if interval[0] >= 0:
        return f"a gain of {low} to {high} a game"
    if interval[1] <= 0:
        return f"a loss of {high} to {low} a game"
    return f"a loss of {low} to a gain of {high} a game"


def _amount(board: Board, share: float, interval: Interval | None) -> str:
    stake = float(board.rules.stake)
    return money(board, abs(share) * stake, (margin_of(interval) or 0) * stake)


def bidi_isolator(board: Board) -> Callable[[str], str]:
    """Puts the board's right-to-left names in Unicode isolates, so that they cannot reorder a sentence."""
    labels = (each.label or "" for each in board.rules.paytable or board.outcomes)
    names = {board.name, board.author or "", board.currency, *labels, *(each.name for each in board.outcomes)}
    longest_first = sorted(filter(_RIGHT_TO_LEFT.search, names), key=len, reverse=True)
    pattern = re.compile("|".join(map(re.escape, longest_first)))
    return lambda text: pattern.sub("\u2068\\g<0>\u2069", text) if longest_first else text
