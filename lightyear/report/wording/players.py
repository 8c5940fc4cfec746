"""How each player fares, as rows and sentences."""

from typing import TYPE_CHECKING

from lightyear.analysis.results import Simulation, Skill
from lightyear.analysis.rounding import UNKNOWN, margin_of, money
from lightyear.board.model import Board, RollingBoard
from lightyear.board.totals import move_of
from lightyear.files.text import listed
from lightyear.physics.launches import PATIENT_PLAYERS, WOBBLES, Wobble, wobble_on
from lightyear.report.wording.aims import (
    aims_by_turn,
    aims_in_words,
    is_drop,
    place_in_words,
    what_aim_follows,
    wobble_text,
)
from lightyear.report.wording.odds import chance_text
from lightyear.report.wording.sentences import estimate_cells, house_takes

if TYPE_CHECKING:  # `odds` need not load the search for aims
    from lightyear.analysis.aiming.players import PlayerStudy


def players_in_words(board: Board) -> list[str]:
    """Who the players are, and what a wobble is."""
    parts = "angle, speed and place" if board.launcher and board.launcher.to else "angle and speed"
    casual, for_parts = "shoots at random", f", for {parts}"
    if is_drop(board):
        casual, for_parts = "drops the marble anywhere on the line", ""
    scatters = board.launcher and any(wobble_on(board.launcher, Wobble()))
    return [
        f"The casual player does not aim, and {casual}. The other three have each found the best aim for "
        "their own hand. The novice's is shaky, the regular's is practised, and the expert's is very steady.",
        "A wobble is how far a shot strays from its aim. About two shots in three stray by less than the "
        f"table gives{for_parts}."
        + (" Where the player has no choice, that is the launcher's scatter." if scatters else ""),
    ]


def player_rows(board: RollingBoard, skill: Skill) -> tuple[list[str], list[list[str]]]:
    """Headings, then a row for each player. A patient player has one only as the best of all."""
    rows, best = [], skill.best_player
    for name, edge in (skill.players | ({best.player: best} if best else {})).items():
        wobble = WOBBLES.get(PATIENT_PLAYERS.get(name, name))
        aims = "\n".join(aims_by_turn(board, edge.aims)) if edge.aims else UNKNOWN if wobble else "at random"
        hand = wobble_text(board, wobble_on(board.launcher, wobble)) if wobble else ""
        rows.append([name, hand, aims, *estimate_cells(edge.house_edge, edge.house_edge_interval)])
    return ["Player", "Wobble", "Best aim", "House edge", "95% interval"], rows


def aim_notes(board: Board, study: "PlayerStudy") -> list[str]:
    """What the table of aims cannot show."""
    players: dict[str, list[str]] = {}
    for name, strategy in study.strategies.items():
        if name in study.runs and (follows := what_aim_follows(strategy.policy)):
            players.setdefault(follows, []).append(f"the {name}")
    notes = [f"For {listed(names)} player, the aim also follows {what}." for what, names in players.items()]
    if notes:
        notes[-1] += " The table gives each turn's aim in its likeliest case."
    return [*place_in_words(board), *notes]


def who_beats_it(board: Board, skill: Skill) -> str:
    """The weakest player who wins, and the worst case."""
    best, weakest = skill.best_player, skill.weakest_winner
    if not best or best.house_edge is None:
        return "No player's shots use a turn, so there are no figures."
    if weakest:
        verdict = f"The weakest player who beats the house is the {weakest} player."
    elif skill.safe:
        verdict = "Nobody beats the house, not even an expert."
    elif best.house_edge_interval and best.house_edge_interval[0] < 0:
        verdict = "It is too close to call whether the house can be beaten."
    else:
        verdict = "None of these players beats the house, but the search has not shown that no aim can."
    who = "That player also does" if best.player == weakest else f"The {best.player} player does"
    how = ", by waiting through free shots" if best.player in PATIENT_PLAYERS else ""
    return f"{verdict} {who} best{how}: {house_takes(board, best.house_edge, best.house_edge_interval)}."


def how_they_win(board: Board, study: "PlayerStudy") -> list[str]:
    """For the weakest winner and the best. A warning says how a patient player does it."""
    skill = study.skill
    if not (skill.weakest_winner and skill.best_player):
        return []
    names = skill.weakest_winner, skill.best_player.player
    return [_how_one_wins(board, study.simulations[name]) for name in skill.players if name in names]


def _how_one_wins(board: Board, run: Simulation) -> str:
    chances, rules = run.probabilities, board.rules
    best = max(board.outcomes, key=lambda outcome: chances[outcome.name] * float(move_of(outcome).gain))
    booster = max(board.outcomes, key=lambda outcome: chances[outcome.name] * float(outcome.multiply - 1))
    ends = f'{chance_text(run, best.name)} of the shots end in "{best.name}"'
    if booster.multiply > 1 and chances[booster.name] and booster != best:
        ends += f' and {chance_text(run, booster.name)} in "{booster.name}"'
    margin = (margin_of(run.house_edge_interval) or 0) * float(rules.stake)
    at_random = "drops the marble at random" if is_drop(board) else "shoots at random"
    words = (
        f"The {run.player} player wins back {money(board, run.expected_payout, margin)} for "
        f"each {money(board, rules.stake)}. "
        f"This player {aims_in_words(board, run.aims) if run.aims else at_random}, and {ends}."
    )
    retries = sum(chances[outcome.name] for outcome in board.outcomes if outcome.is_retry)
    if retries <= 0.5 or best.is_retry or rules.retry_limit == 0:
        return words
    # Rounding must not make a simulated share look certain.
    share = "Over 99%" if round(retries, 2) == 1 else f"Another {retries:.0%}"
    if rules.retry_limit:
        return f"{words} {share} are retries, which are free up to {rules.retry_limit} a turn."
    return f"{words} {share} are free retries, which cost nothing."
