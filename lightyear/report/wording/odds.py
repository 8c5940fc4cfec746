"""A method's odds as rows and sentences, for the terminal and the page alike."""

from collections.abc import Mapping

from lightyear.analysis.results import Odds, Simulation
from lightyear.analysis.rounding import UNKNOWN, counted, margin_of, money, percent, share_margin
from lightyear.board.model import Board, Outcome
from lightyear.report.wording.prizes import worth_text
from lightyear.report.wording.sentences import estimate_cells, share_text

_SHOOTERS = {"aim": "with the given aim", "launches": "from the given launches"}


def edge_margin(odds: Odds) -> float | None:
    """None by area, where the figures are exact."""
    return margin_of(odds.house_edge_interval) if isinstance(odds, Simulation) else None


def outcome_rows(board: Board, methods: Mapping[str, Odds]) -> tuple[list[str], list[list[str | Outcome]]]:
    """Headings, then each outcome with what it gives and its chance by each method."""
    rows: list[list[str | Outcome]] = []
    for outcome in board.outcomes:
        chances = (chance_text(odds, outcome.name) for odds in methods.values())
        rows.append([outcome, worth_text(board, outcome, for_players=False), *chances])
    return ["Outcome", "Score" if board.rules.paytable else "Prize", *methods], rows


def game_rows(board: Board, odds: Odds) -> dict[str, str]:
    """A whole game's figures by their labels, with the house edge last."""
    margin, shots = edge_margin(odds), odds.shots_per_game
    money_margin = margin and margin * float(board.rules.stake)
    return {
        "Expected payout": money(board, odds.expected_payout, money_margin),
        "Standard deviation": money(board, odds.standard_deviation, money_margin),
        "Chance to win something": game_chance_text(odds, odds.hit_probability),
        "Chance to come out ahead": game_chance_text(odds, odds.win_probability),
        "Shots per game": UNKNOWN if shots is None else f"{shots:,.{2 if margin is None else 1}f}",
        "Return to player": percent(odds.return_to_player, margin),
        "House edge": percent(odds.house_edge, margin),
    }


def game_chance_text(odds: Odds, chance: float | None) -> str:
    """The chance of something in a whole game. Simulated, it is about as sure as from the games' count."""
    if chance is None or not isinstance(odds, Simulation):
        return percent(chance)
    games = max(1, round(odds.counted_shots / (odds.shots_per_game or 1)))
    # Shots that are all alike have no margin at all.
    return percent(chance, min(1e3 * (margin_of(odds.house_edge_interval) or 0), share_margin(chance, games)))


def chance_text(odds: Odds, name: str) -> str:
    chance = odds.probabilities[name]
    return share_text(chance, odds.counted_shots) if isinstance(odds, Simulation) else percent(chance)


def describe_run(physics: Simulation) -> str:
    who = _SHOOTERS.get(physics.player, f"by the {physics.player} player")
    seed = "" if physics.player == "launches" else f", seed {physics.seed}"
    partial = " (partial)" if physics.partial else ""
    return (
        f"{counted(physics.shots, 'shot')}{partial} {who}, on the {physics.engine} engine{seed}, "
        f"in {physics.seconds:.1f} s.{shot_again(physics)}"
    )


def shot_again(physics: Simulation) -> str:
    if not (stuck := physics.shots - physics.counted_shots):
        return ""
    return f" The figures leave out {counted(stuck, 'marble')} that stuck and had to be shot again."


def edge_in_3d(in_3d: Simulation) -> str:
    if in_3d.house_edge is None:
        return "In 3D, where the marble spins, skids and hops, no shot used a turn."
    edge, interval = estimate_cells(in_3d.house_edge, in_3d.house_edge_interval)
    return f"In 3D, where the marble spins and hops, the edge is {edge} ({interval})."
