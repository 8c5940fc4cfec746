"""How each player fares, as rows and sentences."""

from typing import TYPE_CHECKING

from lightyear.analysis.results import PlayerEdge, Skill
from lightyear.analysis.rounding import UNKNOWN, margin_of, money, percent, percent_range, share_margin
from lightyear.board.model import Board
from lightyear.board.totals import move_of
from lightyear.files.text import listed
from lightyear.physics.launches import WOBBLES
from lightyear.report.wording.aims import (
    aims_by_turn,
    aims_in_words,
    is_drop,
    place_in_words,
    what_aim_follows,
    wobble_text,
)

if TYPE_CHECKING:  # `odds` need not load the search for aims
    from lightyear.analysis.aiming.players import PlayerStudy

PLAYER_HEADINGS = ["Player", "Wobble", "Best aim", "House edge", "95% interval"]


def players_in_words(board: Board) -> list[str]:
    """Who the players are, and what a wobble is."""
    casual, parts = "drops the marble anywhere on the line", ""
    if not is_drop(board):
        casual = "shoots at random"
        parts = (
            ", for angle, speed and place"
            if board.launcher and board.launcher.to
            else ", for angle and speed"
        )
    return [
        f"The casual player does not aim, and {casual}. The other three have each found the best aim for "
        "their own hand. The novice's is shaky, the regular's is practised, and the expert's is very steady.",
        "A wobble is how far a shot strays from its aim. About two shots in three stray by less than the "
        f"table gives{parts}.",
    ]


def player_rows(board: Board, skill: Skill) -> list[list[str]]:
    rows = []
    for name, edge in skill.players.items():
        wobble, interval = WOBBLES.get(name), edge.house_edge_interval
        aims = "\n".join(aims_by_turn(board, edge.aims)) if edge.aims else UNKNOWN if wobble else "at random"
        hand = wobble_text(board, wobble) if wobble else ""
        rows.append(
            [name, hand, aims, percent(edge.house_edge, margin_of(interval)), percent_range(interval)]
        )
    return rows


def aim_notes(board: Board, study: "PlayerStudy") -> list[str]:
    """What the table of aims cannot show."""
    players: dict[str, list[str]] = {}
    for name, strategy in study.strategies.items():
        if follows := what_aim_follows(strategy.policy):
            players.setdefault(follows, []).append(f"the {name}")
    notes = [f"For {listed(names)} player, the aim also follows {what}." for what, names in players.items()]
    if notes:
        notes[-1] += " The table gives each turn's aim in its likeliest case."
    return [*place_in_words(board), *notes]


def skill_in_words(board: Board, skill: Skill) -> list[str]:
    """Who beats the house, and how."""
    intervals = {name: edge.house_edge_interval for name, edge in skill.players.items()}
    winners = [name for name, interval in intervals.items() if interval and interval[1] < 0]
    close = [name for name, interval in intervals.items() if interval and interval[0] < 0 <= interval[1]]
    lines = [_how_they_win(board, name, skill.players[name], skill.shots) for name in winners]
    lines += [f"Against the {name} player it is too close to call." for name in close]
    if skill.safe:
        return ["Nobody beats the house, not even an expert."]
    return lines or ["None of these aims beats the house, but the search has not shown that no aim can."]


def _how_they_win(board: Board, name: str, edge: PlayerEdge, shots: int) -> str:
    chances, rules = edge.probabilities or {}, board.rules

    def share(outcome: str) -> str:
        return percent(chances[outcome], share_margin(chances[outcome], shots))

    best = max(board.outcomes, key=lambda outcome: chances[outcome.name] * float(move_of(outcome).gain))
    booster = max(board.outcomes, key=lambda outcome: chances[outcome.name] * float(outcome.multiply - 1))
    ends = f'{share(best.name)} of the shots end in "{best.name}"'
    if booster.multiply > 1 and chances[booster.name] and booster != best:
        ends += f' and {share(booster.name)} in "{booster.name}"'
    margin = (margin_of(edge.house_edge_interval) or 0) * float(rules.stake)
    at_random = "drops the marble at random" if is_drop(board) else "shoots at random"
    words = (
        f"The {name} player beats the house, and wins back {money(board, edge.expected_payout, margin)} for "
        f"each {money(board, rules.stake)}. "
        f"This player {aims_in_words(board, edge.aims) if edge.aims else at_random}, and {ends}."
    )
    retries = sum(chances[outcome.name] for outcome in board.outcomes if outcome.is_retry)
    if retries <= 0.5 or best.is_retry or rules.retry_limit == 0:
        return words
    if rules.retry_limit:
        return f"{words} Another {retries:.0%} are retries, which are free up to {rules.retry_limit} a turn."
    return f"{words} Another {retries:.0%} are free retries, which cost nothing."
