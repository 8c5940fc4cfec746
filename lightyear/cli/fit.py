"""The `fit` command."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    GOAL_NOT_MET,
    AsJson,
    Seed,
    Workers,
    keys_of,
    open_checked,
    print_json,
    require_saved,
    warn_of,
)


def fit(
    board: Annotated[str, typer.Argument(metavar="BOARD", help="A board file, or a shipped board's name.")],
    tallies: Annotated[
        Path, typer.Argument(metavar="TALLIES", help="CSV or .xlsx: counts by slot or outcome.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="F.yaml", help="Where the fitted board goes.")],
    player: Annotated[str, typer.Option(metavar="NAME", help="Who shot the real marbles.")] = "casual",
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LIST",
            help="Of angles, speeds, restitution, friction, rolling_resistance and tilt, or all. "
            "Default: all but the tilt.",
        ),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Move the values that are hard to measure until the model gives the real tallies."""
    from lightyear import api
    from lightyear.report.terminal.console import TerminalProgress, tell
    from lightyear.report.terminal.fitting import show_fitting

    file = open_checked(board)
    with TerminalProgress() as progress:
        fitting = api.fit(
            file,
            tallies,
            player=player,
            vary=vary or None,
            seed=seed,
            workers=workers,
            out=out,
            _progress=progress,
        )
    if as_json:
        print_json(**keys_of(fitting, "board", "text"))
    else:
        show_fitting(fitting)
    require_saved(fitting)
    warn_of(file, fitting)
    tell(f"Wrote {out}." if fitting.fits else f"{out} was not written.")
    if not fitting.fits:
        raise typer.Exit(GOAL_NOT_MET)
