"""The table of totals, for a game with a paytable or a multiplier, where a shot's worth depends on others."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

import numpy as np

from lightyear.analysis.rounding import money, total_text
from lightyear.board.model import Board, Outcome, PayLine
from lightyear.board.totals import move_of
from lightyear.payout.rules import ends_game, line_reached, rising_lines
from lightyear.payout.state_game import StateGame
from lightyear.report.wording.paytable import line_spans
from lightyear.report.wording.prizes import prize_text, score_text
from lightyear.report.wording.working.arithmetic import ONE, Line, Term, WorkingStep, Worksheet, given, total

_MOST_LINES, _MOST_IN_TURN, _MOST_ROWS = 120, 60, 30
_BY_COMPUTER = "There are too many ways to list, so the computer added up these chances, turn by turn."


def totals_working(sheet: Worksheet, endings: dict[Outcome, Term] | None, game: StateGame) -> list[Term]:
    """Returns each chance × prize. `endings` is None if retries score, since then every shot matters."""
    final = _turn_by_turn(sheet, endings) if endings else {}
    if sheet.board.rules.paytable:
        return _by_line(sheet, final, game)
    if final:
        return [chance * given(amount) for amount, chance in final.items() if amount]
    return _by_range(sheet, game)


def _turn_by_turn(sheet: Worksheet, endings: dict[Outcome, Term]) -> dict[Decimal, Term]:
    """Returns the chance of each final total. If the steps would be too long, it gives up with none."""
    board, steps = sheet.board, list[WorkingStep]()
    # Unless points can be lost, all totals that win the top prize are alike.
    is_capped = board.rules.paytable and all(each.multiply >= 1 for each in endings)
    cap = Decimal(rising_lines(board.rules)[-1].least if is_capped else "Infinity")
    chances = {Decimal(0): ONE}
    ended: dict[Decimal, list[Term]] = defaultdict(list)
    for turn in range(1, board.rules.turns + 1):
        is_last = turn == board.rules.turns
        ways = ended if is_last else defaultdict(list)
        for before, reached in chances.items():
            leads: dict[tuple[Decimal, bool], list[Term]] = defaultdict(list)
            for outcome, chance in endings.items():
                after = min(cap, before * outcome.multiply + move_of(outcome).gain)
                leads[Decimal(f"{after.normalize():zf}"), ends_game(outcome) or is_last].append(chance)
            for (after, is_over), parts in leads.items():
                way = reached * total(parts) if turn > 1 else total(parts)
                (ended if is_over else ways)[after].append(way)
        lines = {
            amount: sheet.line(score_text(board, amount) + " or more" * (amount == cap), total(ways[amount]))
            for amount in sorted(ways)
        }
        if len(lines) > _MOST_IN_TURN or len(lines) + sum(len(step.lines) for step in steps) > _MOST_LINES:
            return {}
        chances = {amount: line.result for amount, line in lines.items()}
        if lines:
            title = "Totals at the end of the game" if is_last else f"Totals after turn {turn}"
            words = _how(turn, is_last, can_stop=any(map(ends_game, endings)))
            steps.append(WorkingStep(title, words, [*lines.values()], is_aside=1 < turn < board.rules.turns))
    sheet.steps += steps
    return chances


def _how(turn: int, is_last: bool, *, can_stop: bool) -> str:
    if turn == 1:
        words = "A game starts from 0, so each total has the chance of the outcomes that give it."
    else:
        words = "Add up the ways to each total: an earlier total's chance × the chance of what leads from it."
    if not can_stop or (is_last and turn == 1):
        return words
    return f"{words} Games that end early are counted {'here too' if is_last else 'at the end'}."


def _computed(sheet: Worksheet, value: float) -> Term:
    return sheet.result(Term(Fraction(value), "", is_exact=False))


def _by_line(sheet: Worksheet, final: dict[Decimal, Term], game: StateGame) -> list[Term]:
    board, products = sheet.board, []
    lines: list[Line] = []
    for line, truth in game.line_chances().items():
        parts = [chance for amount, chance in final.items() if line_reached(board.rules, amount) == line]
        if line or truth:
            chance = total(parts) if final else _computed(sheet, truth)
            lines.append(sheet.chance(_line_name(board, line), chance, truth))
        if line and line.prize:
            products.append(lines[-1].result * given(line.prize))
    words = "Add the chances of the totals that win it." if final else _BY_COMPUTER
    sheet.add_step("The chance of each prize", words, lines)
    return products


def _line_name(board: Board, line: PayLine | None) -> str:
    if line is None:
        return f"under {rising_lines(board.rules)[0].least:,} points, nothing"
    return f"{line_spans(board)[line]}, {prize_text(board, line, for_players=False)}"


def _by_range(sheet: Worksheet, game: StateGame) -> list[Term]:
    """Lists each total if they are few, and otherwise ranges of totals with their averages."""
    board, lines, products = sheet.board, [], []
    amounts, chances = game.states.payouts[: len(game.flow.ended)], game.flow.ended
    order = np.array([index for index in np.argsort(amounts) if chances[index] > 0])
    runs = np.array_split(order, len(order))
    if len(order) > _MOST_ROWS:  # ranges are cut to have about equal parts in the payout
        weight = np.cumsum(chances[order] * np.abs(amounts[order]))
        runs = np.split(order, np.flatnonzero(np.diff(np.ceil(weight / weight[-1] * 12))) + 1)
    for run in runs:
        chance, label = float(chances[run].sum()), total_text(board, amounts[run[0]])
        average = _computed(sheet, float(chances[run] @ amounts[run]) / chance)
        if len(run) > 1:
            label += f" to {money(board, float(amounts[run[-1]]))}, on average {average.text}"
        lines.append(sheet.chance(label, _computed(sheet, chance), chance))
        products += [lines[-1].result * average] if average.value else []
    sheet.add_step("Totals at the end of the game", _BY_COMPUTER, lines)
    return products
