"""The commands that take real tallies: `compare` and `fit`."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    GOAL_NOT_MET,
    AsJson,
    Pi,
    Seed,
    Workers,
    count,
    keys_of,
    open_checked,
    option,
    output,
    print_json,
    show_new_board,
    warn_of,
)
from lightyear.report.terminal.console import TerminalProgress, say, show_table, tell

BuiltBoard = Annotated[str, typer.Argument(metavar="BOARD", help="A board file, or a shipped board's name.")]
TallyFiles = Annotated[
    list[Path],
    typer.Argument(
        metavar="TALLIES...",
        help="CSV or .xlsx files, or folders of them: counts by outcome or slot, or one shot a row.",
    ),
]


def compare(
    board: BuiltBoard,
    tallies: TallyFiles,
    pi: Pi = None,
    player: Annotated[str | None, option("P", "Whom the simulation imitates. Default: casual.")] = None,
    shots: Annotated[int, count("Shots to simulate.")] = 100_000,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Real tallies against the odds by area and by marble."""
    from lightyear import api
    from lightyear.analysis.results import Simulation
    from lightyear.report.wording.commands import next_step
    from lightyear.report.wording.odds import describe_run
    from lightyear.report.wording.sentences import headline
    from lightyear.report.wording.tallies import comparison_in_words, comparison_table, tally_verdict

    file = open_checked(board)
    loaded = file.checked_board()
    with TerminalProgress() as progress:
        comparison = api.compare(
            file, tallies, player=player, shots=shots, pi=pi, seed=seed, workers=workers, _progress=progress
        )
    physics = comparison.physics
    if as_json:
        print_json(
            **keys_of(comparison)
            | {"area": keys_of(comparison.area, "odds"), "physics": physics and keys_of(physics, "odds")}
        )
    else:
        headings, rows = comparison_table(loaded, comparison)
        say(headline(loaded), "bold")
        for line in tally_verdict(loaded, comparison):
            say(line)
        if comparison.is_rejected:
            words, commands = next_step(file, tallies, comparison)
            say(words)
            for line in commands:
                say(f"  {line}", is_command=True)
        show_table(headings, rows[:-1], rows[-1:])
        for line in comparison_in_words(loaded, comparison):
            say(line)
        if isinstance(physics, Simulation):
            say(f"Simulated: {describe_run(physics)}", "dim")
    warn_of(file, comparison.area, physics)


def fit(
    board: BuiltBoard,
    tallies: TallyFiles,
    out: Annotated[Path, output("F.yaml", "Where the fitted board goes.")],
    player: Annotated[str, option("NAME", "Who shot the real marbles.")] = "casual",
    vary: Annotated[
        list[str] | None,
        option(
            "LIST",
            "Of angles, speeds, restitution, friction, rolling_resistance, tilt, lean and lid. Default: all.",
        ),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Move the values that are hard to measure until the model gives the real tallies."""
    from lightyear import api
    from lightyear.api.stall import FitNotSavedError
    from lightyear.report.terminal.fitting import show_fitting
    from lightyear.report.wording.commands import step_to_tune

    file = open_checked(board)
    try:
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
    except FitNotSavedError as error:
        fitting = error.fitting
    step = step_to_tune(file, tallies, fitting.player, fitting.before.house_edge)
    show_new_board(file, fitting, lambda result: show_fitting(result, *step), as_json)
    tell(f"Wrote {out}." if fitting.fits else f"{out} was not written.")
    if not fitting.fits:
        raise typer.Exit(GOAL_NOT_MET)
