"""The report's tables and its tree, as plain text that the page then escapes."""

from collections.abc import Callable
from typing import NamedTuple

from lightyear.analysis.night import bars_of
from lightyear.analysis.par_sheet import BAND_GAMES, ParSheet
from lightyear.analysis.results import Simulation
from lightyear.analysis.rounding import (
    UNKNOWN,
    margin_of,
    percent,
    percent_range,
    share_margin,
    total_text,
)
from lightyear.analysis.sensitivity import Shift
from lightyear.analysis.write_up import Method, WriteUp
from lightyear.area.chances import measure_areas
from lightyear.board.model import Outcome, PayLine
from lightyear.report.wording.odds import chance_text, game_chance_text, game_rows
from lightyear.report.wording.paytable import line_spans, paytable_rows
from lightyear.report.wording.prizes import prize_text, worth_heading, worth_text

MOST_ROWS = 60


class PageTable(NamedTuple):
    headings: list[str]
    # A cell that is an outcome is shown with its colour.
    rows: list[list[str | Outcome]]
    text_columns: int = 1


def _titles(study: WriteUp) -> list[str]:
    return [method.title for method in study.methods]


def outcome_table(study: WriteUp) -> PageTable:
    board = study.board
    rows: list[list[str | Outcome]] = [
        [
            outcome,
            worth_text(board, outcome, for_players=False),
            *(chance_text(method.odds, outcome.name) for method in study.methods),
        ]
        for outcome in board.outcomes
    ]
    return PageTable(["Outcome", worth_heading(board), *_titles(study)], rows)


def slot_share(physics: Simulation, count: int) -> str:
    return percent(count / physics.shots, share_margin(count / physics.shots, physics.shots))


def slot_table(study: WriteUp, physics: Simulation) -> PageTable:
    outcomes = {outcome.name: outcome for outcome in study.board.outcomes}
    slots = zip(
        study.board.slot_outcomes,
        measure_areas(study.board, study.pi).slot_chances,
        physics.slot_counts,
        strict=True,
    )
    rows: list[list[str | Outcome]] = [
        [str(number), outcomes[name], percent(by_area), slot_share(physics, count)]
        for number, (name, by_area, count) in enumerate(slots, 1)
    ]
    return PageTable(["Slot", "Outcome", *_titles(study)], rows, 2)


def payout_table(study: WriteUp) -> PageTable | None:
    """The paytable if there is one, and otherwise the totals if they are few enough to list."""
    if study.board.rules.paytable:
        by_method = {each.title: (each.odds, each.par.lines if each.par else None) for each in study.methods}
        headings, lines = paytable_rows(study.board, by_method)
        return PageTable(headings, [list(line) for line in lines], 2)
    sheets = [(method, method.par.payouts) for method in study.methods if method.par]
    if not sheets or any(len(bars_of(payouts)) < len(payouts.values) for _, payouts in sheets):
        return None
    chances = [
        dict(zip(payouts.values.tolist(), payouts.chances.tolist(), strict=True)) for _, payouts in sheets
    ]
    rows: list[list[str | Outcome]] = [
        [
            total_text(study.board, total),
            *(
                game_chance_text(method.odds, each.get(total, 0))
                for (method, _), each in zip(sheets, chances, strict=True)
            ),
        ]
        for total in sorted({total for each in chances for total in each})
    ]
    return PageTable(["Payout", *(method.title for method, _ in sheets)], rows)


def _margin(method: Method) -> float | None:
    return margin_of(method.odds.house_edge_interval) if isinstance(method.odds, Simulation) else None


def par_table(study: WriteUp) -> PageTable:
    columns = []
    for method in study.methods:
        par, column = method.par, game_rows(study.board, method.odds)
        if isinstance(method.odds, Simulation):
            column["Its 95% interval"] = percent_range(method.odds.house_edge_interval)
        for games in BAND_GAMES:
            column[f"Return over {games:,} games"] = percent_range(par.bands[games]) if par else UNKNOWN
        columns.append(column)
    rows: list[list[str | Outcome]] = [
        [label, *(column.get(label, "exact") for column in columns)] for label in columns[-1]
    ]
    return PageTable(["A whole game", *_titles(study)], rows)


def return_table(study: WriteUp) -> PageTable:
    """What pays: the lines of a paytable, or else the outcomes."""
    board = study.board

    def row(what: str | Outcome, part: Callable[[ParSheet], float]) -> list[str | Outcome]:
        return [
            what,
            *(percent(part(each.par) if each.par else None, _margin(each)) for each in study.methods),
        ]

    def of_line(line: PayLine, span: str) -> list[str | Outcome]:
        what = f"{span}: {prize_text(board, line, for_players=False)}"
        return row(what, lambda par: par.lines[line] * float(line.prize / board.rules.stake))

    def of_outcome(outcome: Outcome) -> list[str | Outcome]:
        return row(outcome, lambda par: par.returns[outcome.name])

    if board.rules.paytable:
        rows = [of_line(line, span) for line, span in line_spans(board).items() if line.prize]
    else:
        rows = [of_outcome(each) for each in board.outcomes if each.prize or each.multiply != 1]
    return PageTable(["Part of the return", *_titles(study)], rows)


def sensitivity_table(study: WriteUp) -> PageTable:
    def cell(shift: Shift | None) -> str:
        if shift is None:
            return UNKNOWN
        return f"{100 * shift.edge:+z.1f}" + (
            f" ± {max(0.1, 100 * shift.margin):.1f}" if shift.margin else ""
        )

    rows: list[list[str | Outcome]] = [
        [each.what, each.amount, cell(each.less), cell(each.more)] for each in study.sensitivities
    ]
    return PageTable(["If this is off", "By", "Less", "More"], rows)
