"""Many boards in one table, in the terminal and as CSV."""

import csv
import io
from collections.abc import Sequence

from lightyear.analysis.results import Simulation
from lightyear.analysis.rounding import UNKNOWN, counted, decimals_earned, margin_of, percent
from lightyear.analysis.summary import Summary
from lightyear.board.problems import Problem
from lightyear.files.tables import safe_cell
from lightyear.report.terminal.console import say, say_each, show_table

_EDGE_COLUMNS = [f"{who}_{part}" for who in ("casual", "expert") for part in ("edge", "low", "high")]


def _edge(simulation: Simulation | None) -> str:
    if not simulation or simulation.house_edge is None or not simulation.house_edge_interval:
        return UNKNOWN
    edge, interval = simulation.house_edge, simulation.house_edge_interval
    reach = max(edge - interval[0], interval[1] - edge)
    return f"{percent(edge, margin_of(interval))} ± {100 * reach:,.{decimals_earned(100 * reach, 2)}f}"


def _faults(row: Summary) -> str:
    counts = (len(row.errors), "error"), (len(row.warnings), "warning")
    return ", ".join(counted(count, noun) for count, noun in counts if count) or "none"


def show_summaries(rows: Sequence[Summary], shots: int, seed: int) -> None:
    say(f"The house edge of {counted(len(rows), 'board')}", "bold")
    cells = [
        [
            row.file,
            (row.name or UNKNOWN) + (f"\nby {row.author}" if row.author else ""),
            _edge(row.physics),
            _edge(row.expert) + (f"\n{row.expert.player}" if row.expert else ""),
            percent(row.area.house_edge if row.area else None),
            _faults(row),
        ]
        for row in rows
    ]
    show_table(["File", "Name", "By marble", "Best player", "By area", "Faults"], cells, text_columns=2)
    for row in rows:
        if row.errors or row.warnings:
            say(row.file, "bold")
            say_each([*(f"Error: {_described(each)}" for each in row.errors), *row.warnings], indent="  ")
    say(
        f"Below 0, the house loses. Each ± is a 95% margin in points, from {counted(shots, 'shot')} with "
        f"seed {seed}. A dash means that the board gives no such figure.",
        "dim",
    )


def _described(error: Problem) -> str:
    return f"line {error.line}: {error.sentence()}" if error.line else error.sentence()


def summaries_as_csv(rows: Sequence[Summary]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["file", "name", "area_edge", *_EDGE_COLUMNS, "errors", "warnings", "best_player", "author"]
    )
    for row in rows:
        edges = [row.area.house_edge if row.area else None]
        for run in (row.physics, row.expert):
            edges += [run.house_edge if run else None, *((run and run.house_edge_interval) or (None, None))]
        texts = row.file, row.name or "", " ".join(map(_described, row.errors)), " ".join(row.warnings)
        file, name, *faults = map(safe_cell, texts)
        figures = ("" if edge is None else f"{edge:z.4f}" for edge in edges)
        best = row.expert.player if row.expert else ""
        writer.writerow([file, name, *figures, *faults, best, safe_cell(row.author or "")])
    # Without the mark, spreadsheets take the text for Windows-1252.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace")
