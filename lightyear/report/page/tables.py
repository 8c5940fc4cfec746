"""The report's tables, as plain text that the page then escapes."""

from collections.abc import Sequence
from typing import NamedTuple

from lightyear.analysis.night import bars_of
from lightyear.analysis.par_sheet import BAND_GAMES
from lightyear.analysis.results import Odds, Simulation
from lightyear.analysis.rounding import UNKNOWN, percent, percent_range, total_text
from lightyear.analysis.write_up import WriteUp
from lightyear.area.chances import measure_areas
from lightyear.board.model import Outcome
from lightyear.payout.rules import outcomes_by_slot
from lightyear.report.wording.odds import edge_margin, game_chance_text, game_rows
from lightyear.report.wording.paytable import line_chances, line_spans, paytable_rows
from lightyear.report.wording.prizes import prize_text
from lightyear.report.wording.sentences import share_text

MOST_ROWS = 60


class PageTable(NamedTuple):
    headings: list[str]
    # A cell that is an outcome is shown with its colour.
    rows: Sequence[Sequence[str | Outcome]]
    text_columns: int = 1


def odds_by_title(study: WriteUp) -> dict[str, Odds]:
    return {method.title: method.odds for method in study.methods}


def slot_chances(study: WriteUp, physics: Simulation) -> tuple[Sequence[float], Sequence[float]]:
    """By area, and by marble."""
    by_marble = [count / (physics.counted_shots or 1) for count in physics.slot_counts]
    return measure_areas(study.board, study.pi).slot_chances, by_marble


def slot_table(study: WriteUp, physics: Simulation) -> PageTable:
    slots = zip(outcomes_by_slot(study.board)[1:], *slot_chances(study, physics), strict=True)
    rows = [
        (str(number), outcome, share_text(by_marble, physics.counted_shots), percent(by_area))
        for number, (outcome, by_area, by_marble) in enumerate(slots, 1)
    ]
    return PageTable(["Slot", "Outcome", *odds_by_title(study)], rows, 2)


def payout_table(study: WriteUp) -> PageTable | None:
    """The paytable if there is one, and otherwise the totals if they are few enough to list."""
    if study.board.rules.paytable:
        return PageTable(*paytable_rows(study.board, odds_by_title(study)), 2)
    sheets = [(method, method.par.payouts) for method in study.methods if method.par]
    if not sheets or any(len(bars_of(payouts)) < len(payouts.values) for _, payouts in sheets):
        return None
    columns = [
        (method.odds, dict(zip(payouts.values.tolist(), payouts.chances.tolist(), strict=True)))
        for method, payouts in sheets
    ]
    rows = []
    for total in sorted({total for _, chances in columns for total in chances}):
        cells = (game_chance_text(odds, chances.get(total, 0)) for odds, chances in columns)
        rows.append([total_text(study.board, total), *cells])
    return PageTable(["Payout", *(method.title for method, _ in sheets)], rows)


def par_table(study: WriteUp) -> PageTable:
    columns = []
    for method in study.methods:
        par, column = method.par, game_rows(study.board, method.odds)
        if isinstance(method.odds, Simulation):
            column["Its 95% interval"] = percent_range(method.odds.house_edge_interval)
        for games in BAND_GAMES:
            column[f"Return over {games:,} games"] = percent_range(par.bands[games]) if par else UNKNOWN
        columns.append(column)
    rows = [[label, *(column.get(label, "exact") for column in columns)] for label in columns[0]]
    return PageTable(["A whole game", *odds_by_title(study)], rows)


def return_table(study: WriteUp) -> PageTable:
    """What pays: the lines of a paytable, or else the outcomes."""
    board, margins = study.board, [edge_margin(each.odds) for each in study.methods]
    parts: dict[str | Outcome, list[float | None]] = {}
    if board.rules.paytable:
        by_method = [line_chances(each.odds) for each in study.methods]
        for line, span in line_spans(board).items():
            if worth := float(line.prize / board.rules.stake):
                name = f"{span}: {prize_text(board, line, for_players=False)}"
                parts[name] = [chances[line] * worth if chances else None for chances in by_method]
    else:
        sheets = [each.par for each in study.methods]
        for outcome in board.outcomes:
            if outcome.prize or outcome.multiply != 1:
                parts[outcome] = [par.returns[outcome.name] if par else None for par in sheets]
    rows = [(name, *map(percent, shares, margins)) for name, shares in parts.items()]
    return PageTable(["Part of the return", *odds_by_title(study)], rows)
