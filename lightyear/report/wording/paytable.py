"""A paytable as rows, with the chance of each line."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise

from lightyear.analysis.results import Odds
from lightyear.board.model import Board, PayLine
from lightyear.payout.rules import rising_lines
from lightyear.payout.state_game import StateGame
from lightyear.report.wording.odds import game_chance_text
from lightyear.report.wording.prizes import prize_text


def prizes_rise(board: Board) -> bool:
    """Whether a higher total never wins less. A total below the lowest line wins nothing."""
    prizes = [Decimal(0), *(line.prize for line in rising_lines(board.rules))]
    return prizes == sorted(prizes)


def line_spans(board: Board) -> dict[PayLine, str]:
    """The totals that win each line, lowest first, such as "30 to 99" and "100 or more"."""
    lines, spans = rising_lines(board.rules), {}
    for line, above in pairwise(lines):
        last = above.least - 1
        spans[line] = f"{line.least:,} to {last:,}" if last > line.least else f"{last:,}"
    return spans | {top: f"{top.least:,} or more" for top in lines[-1:]}


def line_chances(odds: Odds) -> dict[PayLine | None, float]:
    """Empty if a game cannot end."""
    if odds.played is None or odds.expected_payout is None:
        return {}
    board, chances = odds.played
    return StateGame(board.rules, board.outcomes, chances).line_chances()


def paytable_rows(board: Board, methods: Mapping[str, Odds]) -> tuple[list[str], list[list[str]]]:
    """Headings, then a row for the totals that win nothing and one for each line."""
    columns = [(odds, line_chances(odds)) for odds in methods.values()]

    def chances(line: PayLine | None) -> list[str]:
        return [game_chance_text(odds, known.get(line)) for odds, known in columns]

    spans, rows = line_spans(board), []
    if lowest := next(iter(spans)).least:
        rows.append([f"under {lowest:,}", "nothing", *chances(None)])
    for line, span in spans.items():
        rows.append([span, prize_text(board, line, for_players=False), *chances(line)])
    return ["Points in a game", "Prize", *methods], rows
