"""A board's results in plain words."""

from lightyear.analysis.results import AreaOdds, Simulation
from lightyear.analysis.rounding import counted, margin_of, money, percent, share_margin
from lightyear.board.model import MISS, Board


def headline(board: Board) -> str:
    return f"{board.name}: {money(board, board.rules.stake)} a game, {counted(board.rules.turns, 'turn')}"


def why_methods_differ(board: Board, area: AreaOdds, physics: Simulation) -> str:
    """Names the outcome on which the two methods are furthest apart."""
    by_area, by_marble = area.probabilities, physics.probabilities
    gaps = {
        name: by_marble[name] - chance
        for name, chance in by_area.items()
        if abs(by_marble[name] - chance) > 1.5 * share_margin(chance, physics.shots)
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
    share = percent(by_marble[name], share_margin(by_marble[name], physics.shots))
    return (
        f"They differ because area treats the marble as a dart that lands anywhere on the target, but "
        f'{cause}: "{name}" has {percent(by_area[name])} of the area and takes {share} of the shots.'
    )


def edge_in_words(board: Board, physics: Simulation) -> str | None:
    if physics.house_edge is None:
        return None
    stake, margin = float(board.rules.stake), margin_of(physics.house_edge_interval) or 0
    amount = money(board, abs(physics.house_edge) * stake, margin * stake)
    verb = "keeps" if physics.house_edge >= 0 else "loses"
    return f"By marble: the house {verb} about {amount} on each {money(board, board.rules.stake)} game."
