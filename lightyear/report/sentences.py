"""A board's rules and results in plain words."""

from collections import Counter

from lightyear.analysis.results import AreaOdds, Simulation
from lightyear.board.model import MISS, Board, Outcome
from lightyear.report.figures import counted, margin_of, money, percent, share_margin


def headline(board: Board) -> str:
    return f"{board.name}: {money(board, board.rules.stake)} a game, {counted(board.rules.turns, 'turn')}"


def rules_in_words(board: Board) -> list[str]:
    rules = board.rules
    slots = Counter(board.slot_outcomes)
    lines = [f"A game costs {money(board, rules.stake)} and has {counted(rules.turns, 'turn')}."]
    for outcome in board.outcomes:
        if outcome.name == MISS:
            lines.append(f"A marble that finds no slot {effect_in_words(board, outcome)}.")
        elif slots[outcome.name]:
            where = counted(slots[outcome.name], "slot")
            lines.append(f"{outcome.name} ({where}) {effect_in_words(board, outcome)}.")
    if rules.turns > 1 or any(outcome.then == "retry" and outcome.prize for outcome in board.outcomes):
        lines.append("Prizes add up, and are kept however the game ends. The stake is never returned.")
    else:
        lines.append("The stake is never returned.")
    return lines


def effect_in_words(board: Board, outcome: Outcome) -> str:
    if outcome.prize < 0:
        pays = f"costs the player {money(board, -outcome.prize)}"
    else:
        pays = f"pays {money(board, outcome.prize)}" if outcome.prize else "pays nothing"
    then = {"next_turn": "uses the turn", "retry": "is shot again for free", "game_over": "ends the game"}
    return f"{pays} and {then[outcome.then]}"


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
    return f"The house {verb} about {amount} on each {money(board, board.rules.stake)} game."
