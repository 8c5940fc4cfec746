"""A board's rules in plain words."""

from collections import Counter

from lightyear.analysis.rounding import counted, money
from lightyear.board.model import MISS, Board, Outcome, PayLine
from lightyear.board.totals import move_of
from lightyear.report.wording.aims import is_drop, shot_verb
from lightyear.report.wording.paytable import line_spans, prizes_rise
from lightyear.report.wording.prizes import name_text, played_sequel, score_text


def rules_in_words(board: Board, *, for_players: bool = True) -> list[str]:
    """Players are told a prize's label, and the house what it costs as well."""
    rules = board.rules
    slots = Counter(board.slot_outcomes)
    lines = [f"A game costs {money(board, rules.stake)} and has {counted(rules.turns, 'turn')}."]
    if board.launcher and board.launcher.to:
        line = f"a line {board.launcher.length:.4g} {board.units} long"
        lines.append(f"The player {'drops' if is_drop(board) else 'shoots'} from any place on {line}.")
    possible = [outcome for outcome in board.outcomes if slots[outcome.name] or outcome.name == MISS]
    for outcome in possible:
        effect = _effect(board, outcome, for_players)
        if outcome.name == MISS:
            also = f", or a miss slot ({counted(slots[MISS], 'slot')})," if slots[MISS] else ""
            lines.append(f"A {'marble' if board.launcher else 'shot'} that finds no slot{also} {effect}.")
        else:
            name = name_text(outcome, for_players=for_players)
            lines.append(f"{name} ({counted(slots[outcome.name], 'slot')}) {effect}.")
    if board.marble and rules.stuck == "again":
        lines.append(f"A marble that gets stuck is {shot_verb(board)} again, and that shot does not count.")
    if (limit := rules.retry_limit) and any(outcome.is_retry for outcome in possible):
        retries = "1 free retry" if limit == 1 else f"{limit} free retries"
        lines.append(f"After {retries} in one turn, the next shot uses the turn wherever it lands.")
    is_rising = prizes_rise(board)
    for each, span in line_spans(board).items():
        total = f"A total of {score_text(board, each.least)} or more" if each.least else "Any total"
        if not is_rising:
            total = f"A score of {span}"
        lines.append(f"{total} {_gives(board, each, for_players)}.")
    return [*lines, f"{_how_it_adds_up(board, possible)} The stake is never returned.".lstrip()]


def _how_it_adds_up(board: Board, possible: list[Outcome]) -> str:
    rules = board.rules
    if not prizes_rise(board):
        return "Points add up, and only the score at the end of the game counts. A higher score can win less."
    if rules.paytable:
        only = ", and only the highest prize that it reaches is won" if rules.paytable[1:] else ""
        return f"Points add up to one total at the end of the game{only}."
    if any(outcome.multiply != 1 for outcome in possible):
        return "Prizes add up, and the winnings are paid when the game ends."
    if rules.turns > 1 or any(outcome.is_retry and outcome.prize for outcome in possible):
        return "Prizes add up, and are kept however the game ends."
    return ""


def _gives(board: Board, prize: Outcome | PayLine, for_players: bool) -> str:
    if prize.label:
        cost = "" if for_players else f" (which costs the house {money(board, prize.prize)})"
        return f'wins "{prize.label}"{cost}'
    if prize.prize < 0:
        return f"costs the player {money(board, -prize.prize)}"
    return f"pays {money(board, prize.prize)}" if prize.prize else "pays nothing"


def _effect(board: Board, outcome: Outcome, for_players: bool) -> str:
    gain, multiply, _ = move_of(outcome)
    if board.rules.paytable:
        does, so_far = f"scores {score_text(board, gain) if gain else 'nothing'}", "the points so far"
    else:
        does, so_far = _gives(board, outcome, for_players), "the winnings so far"
    if multiply != 1:
        verb = {0.0: "loses all", 2.0: "doubles"}.get(float(multiply))
        times = f"{verb} {so_far}" if verb else f"multiplies {so_far} by {multiply.normalize():f}"
        does = f"{times}, then {does}" if gain or outcome.label else times
    return f"{does} and {played_sequel(board, outcome).clause}"
