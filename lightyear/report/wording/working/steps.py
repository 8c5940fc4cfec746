"""The whole working, with the fewest digits that still give the true answers."""

from functools import cache, partial
from typing import NamedTuple

from lightyear.analysis.par_sheet import TurnOdds, turn_odds
from lightyear.analysis.results import AreaOdds
from lightyear.board.model import MISS, Board
from lightyear.board.totals import move_of
from lightyear.payout.state_game import StateGame
from lightyear.report.wording.working.areas import AreaWorking, area_working
from lightyear.report.wording.working.arithmetic import ONE, Line, WorkingStep, Worksheet, given, total
from lightyear.report.wording.working.totals import totals_working
from lightyear.report.wording.working.turns import free_retries, reach_working, turn_working

ROUNDING_NOTE = "Each line uses the figures printed above it, so you can check it on a calculator."

# These are tried in order. Each is the extra decimals for the areas, and the digits for all later results.
_PRECISIONS = ((0, 4), (0, 5), (0, 6), *((more, 5 + more) for more in range(1, 11)))


class FullWorking(NamedTuple):
    """`areas.shapes` is the first step, and `steps` the rest. They stop at a shot if a game cannot end."""

    areas: AreaWorking
    steps: list[WorkingStep]
    # The line that gives the chance of reaching a turn, by its number.
    reach: dict[int, Line]


def full_working(board: Board, odds: AreaOdds, pi: float | None = None) -> FullWorking:
    turns = turn_odds(board, odds.probabilities) if odds.expected_payout is not None else []
    game = StateGame(board.rules, board.outcomes, odds.probabilities) if _needs_totals(board, odds) else None
    areas_to = cache(partial(area_working, board, pi))
    for more_decimals, digits in _PRECISIONS:
        areas = areas_to(more_decimals)
        sheet = Worksheet(board, digits, areas.uses_fractions)
        try:
            _work(sheet, areas, odds, turns, game)
        except ZeroDivisionError:  # a tiny chance was rounded away
            continue
        if sheet.is_enough:
            break
    return FullWorking(areas, sheet.steps, sheet.reach)


def _needs_totals(board: Board, odds: AreaOdds) -> bool:
    multiplies = any(each.multiply != 1 and odds.probabilities[each.name] for each in board.outcomes)
    return multiplies or bool(board.rules.paytable)


def _work(
    sheet: Worksheet, areas: AreaWorking, odds: AreaOdds, turns: list[TurnOdds], game: StateGame | None
) -> None:
    board = sheet.board
    shares = {
        each: sheet.chance(each, areas.by_outcome[each.name] / areas.target, odds.probabilities[each.name])
        for each in board.outcomes
        if each.name in areas.by_outcome
    }
    words = f"In {board.units}², add up each outcome's slots."
    words += " A miss has what is left of the target." * (MISS in areas.by_outcome)
    sheet.add_step("Each outcome's area", words, areas.lines)
    sheet.add_step("A shot's chances", "Divide each area by the target's.", shares.values())
    if odds.expected_payout is None or odds.house_edge is None:
        return
    shot = {each: line.result for each, line in shares.items()}
    endings, times_in_turn = turn_working(sheet, shot, turns[0])
    turns_played = reach_working(sheet, endings, turns, counts_turns=game is None)

    lines, words = [], "This is what a game pays on average: the sum of chance × prize."
    if game:
        retries_score = any(move_of(each).gain for each in free_retries(sheet, shot))
        payout = total(totals_working(sheet, None if retries_score else endings, game))
    else:
        payout = total(times * given(each.prize) for each, times in times_in_turn.items() if each.prize)
        if board.rules.turns > 1:
            words = "A turn pays the sum of chance × prize on average. Multiply that by the turns played."
            lines.append(sheet.line("One turn", payout, is_money=True))
            payout = lines[0].result * turns_played
    lines.append(sheet.amount("A whole game", payout, odds.expected_payout))
    sheet.add_step("The expected payout", words, lines)

    payout, stake = lines[-1].result, given(board.rules.stake)
    lines = [
        sheet.amount("The house's profit a game", stake - payout, float(stake.value) - odds.expected_payout),
        sheet.chance("House edge", ONE - payout / stake, odds.house_edge),
    ]
    words = "This is the share of the stake that the house keeps: 1 − expected payout ÷ stake."
    sheet.add_step("The house edge", words, lines)
