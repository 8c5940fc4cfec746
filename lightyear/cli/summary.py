"""The `summary` command."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    BAD_INPUT,
    INTERRUPTED,
    AsJson,
    Seed,
    Workers,
    count,
    keys_of,
    output,
    print_json,
    problem_keys,
)
from lightyear.files.atomic import atomic_write, reserve
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import TerminalProgress, tell


def summary(
    boards: Annotated[
        list[str], typer.Argument(metavar="BOARD_OR_FOLDER...", help="Board files, or folders of them.")
    ],
    out: Annotated[Path | None, output("F.csv", "Write the table too.")] = None,
    shots: Annotated[int, count("Marbles for each player on each board.")] = 100_000,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """A whole class's boards in one table: the edge against casual players, the best player and by area."""
    from lightyear.analysis.request import Request, choose_seed
    from lightyear.analysis.summary import board_files, summaries
    from lightyear.report.terminal.summary import show_summaries, summaries_as_csv

    if out and out.suffix.lower() != ".csv":
        raise InputError(f"{out}: the table's name must end in .csv.")
    files = board_files(boards)
    request = Request(shots=shots, seed=choose_seed(seed), workers=workers)
    reserve(out, *files)
    rows = []
    try:
        with TerminalProgress() as progress:
            for row in summaries(files, request, progress):
                rows.append(row)
    except KeyboardInterrupt:
        tell(f"Interrupted after {len(rows)} of {len(files)} boards.")
    if as_json:
        listed = [
            keys_of(row) | {"errors": [problem_keys(each, row.file) for each in row.errors]} for row in rows
        ]
        print_json(boards=listed, seed=request.seed)
    else:
        show_summaries(rows, shots, request.seed)
    if out and rows:
        with atomic_write(out, is_reserved=True) as file:
            file.write(summaries_as_csv(rows))
        tell(f"Wrote {out}.")
    if len(rows) < len(files) or any(row.errors for row in rows):
        raise typer.Exit(INTERRUPTED if len(rows) < len(files) else BAD_INPUT)
