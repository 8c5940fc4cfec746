"""The `compare` command."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    AsJson,
    Pi,
    Seed,
    Workers,
    keys_of,
    open_checked,
    print_json,
    read_count,
    read_pi,
    warn_of,
)


def compare(
    board: Annotated[str, typer.Argument(metavar="BOARD", help="A board file, or a shipped board's name.")],
    tallies: Annotated[
        Path,
        typer.Argument(metavar="F", help="CSV or .xlsx: counts by outcome or by slot, or one shot a row."),
    ],
    pi: Pi = None,
    player: Annotated[
        str | None, typer.Option(metavar="P", help="Whom the simulation imitates. Default: casual.")
    ] = None,
    shots: Annotated[str, typer.Option(metavar="N", help="Shots to simulate.")] = "100000",
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Real tallies against the odds by area and by marble."""
    from lightyear import api
    from lightyear.analysis.results import Simulation
    from lightyear.report.terminal.console import TerminalProgress, say, show_table
    from lightyear.report.terminal.odds import show_heading
    from lightyear.report.wording.odds import describe_run
    from lightyear.report.wording.tallies import comparison_in_words, comparison_table

    file = open_checked(board)
    loaded = file.checked_board()
    with TerminalProgress() as progress:
        comparison = api.compare(
            file,
            tallies,
            player=player,
            shots=read_count("--shots", shots),
            pi=read_pi(pi),
            seed=seed,
            workers=workers,
            _progress=progress,
        )
    physics = comparison.physics
    if as_json:
        print_json(
            **keys_of(comparison)
            | {"area": keys_of(comparison.area, "odds"), "physics": physics and keys_of(physics, "odds")}
        )
    else:
        headings, rows = comparison_table(loaded, comparison)
        show_heading(loaded)
        show_table(headings, rows[:-1], rows[-1:])
        for line in comparison_in_words(loaded, comparison):
            say(line)
        if isinstance(physics, Simulation):
            say(f"Simulated: {describe_run(physics)}", "dim")
    warn_of(file, comparison.area, physics)
