"""A paytable as rows, with the chance of each line."""

from collections.abc import Mapping

from lightyear.analysis.results import Odds, Simulation
from lightyear.analysis.rounding import UNKNOWN
from lightyear.board.model import Board, PayLine
from lightyear.payout.rules import rising_lines
from lightyear.payout.state_game import StateGame
from lightyear.report.wording.odds import game_chance_text
from lightyear.report.wording.prizes import prize_text

LineChances = Mapping[PayLine, float]


def line_spans(board: Board) -> dict[PayLine, str]:
    """The totals that win each line, lowest first, such as "30 to 99" and "100 or more"."""
    lines, spans = rising_lines(board.rules), {}
    for line, above in zip(lines, [*lines[1:], None], strict=False):
        if above is None:
            spans[line] = f"{line.least:,} or more"
        else:
            last = above.least - 1
            spans[line] = f"{line.least:,} to {last:,}" if last > line.least else f"{last:,}"
    return spans


def line_chances(board: Board, odds: Odds) -> LineChances | None:
    """None for a player who aims, whose chances differ from shot to shot and are pooled in a result."""
    if odds.expected_payout is None or (isinstance(odds, Simulation) and odds.aims):
        return None
    chances = StateGame(board.rules, board.outcomes, odds.probabilities).line_chances()
    return dict(zip(rising_lines(board.rules), chances[1:], strict=True))


def paytable_rows(
    board: Board, methods: Mapping[str, tuple[Odds, LineChances | None]]
) -> tuple[list[str], list[list[str]]]:
    """Headings, then a row for the totals that win nothing and one for each line."""

    def chances(line: PayLine | None) -> list[str]:
        return [
            game_chance_text(odds, known[line] if line else max(0, 1 - sum(known.values())))
            if known
            else UNKNOWN
            for odds, known in methods.values()
        ]

    spans = line_spans(board)
    rows = [
        [span, prize_text(board, line, for_players=False), *chances(line)] for line, span in spans.items()
    ]
    if lowest := next(iter(spans)).least:
        rows.insert(0, [f"under {lowest:,}", "nothing", *chances(None)])
    return ["Points in a game", "Prize", *methods], rows
