"""The commands for a board that is to be run for money: `tune`, `night`, `compare` and `fit`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import lightyear
from lightyear.cli.options import (
    GOAL_NOT_MET,
    INTERRUPTED,
    AsJson,
    BoardArgument,
    Games,
    Pi,
    Player,
    Seed,
    Workers,
    count,
    keys_of,
    open_checked,
    option,
    output,
    percentage,
    print_json,
    read,
    read_percentage,
    warn_of,
)
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_money
from lightyear.report.terminal.console import TerminalProgress, say, show_table, tell

if TYPE_CHECKING:
    from lightyear.analysis.results import Fitting, Tuning
    from lightyear.board.loading import BoardFile

FitFirst = Annotated[
    Path | None, option("F.csv", "Fit the board to these real shots, made at random, before anything else.")
]
TallyFiles = Annotated[
    list[Path],
    typer.Argument(
        metavar="TALLIES...",
        help="CSV or .xlsx files, or folders of them: counts by outcome or slot, or one shot a row.",
    ),
]


def tune(
    edge: Annotated[float, percentage("10%", "The house edge to reach.")],
    out: Annotated[Path, output("F.yaml", "Where the tuned board goes.")],
    board: BoardArgument = "lightyear",
    player: Annotated[str | None, option("NAME", "Whose edge. Default: casual.")] = None,
    method: Annotated[str | None, option("area", "Tune the edge by area instead.")] = None,
    floor: Annotated[list[str] | None, option("expert=2%", "A least edge against another player.")] = None,
    win_probability: Annotated[float | None, percentage("25%", "A least chance of coming out ahead.")] = None,
    hit_probability: Annotated[
        float | None, percentage("70%", "A least chance of winning something.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        option(
            "LIST",
            "Of prizes (default), stake, thresholds, outcomes, sizes, positions, tilt, launcher and pegs.",
        ),
    ] = None,
    lock: Annotated[list[str] | None, option("LIST", "Such as outcome:red,slot:3,line:100.")] = None,
    prize_step: Annotated[str | None, option("10", "Prizes are multiples of this.")] = None,
    sizes: Annotated[
        list[str] | None, option("25mm,32mm", "Round slots take only these diameters. Lets sizes vary.")
    ] = None,
    tolerance: Annotated[str, option("0.5%", "How near the edge must be.")] = "0.5%",
    time_limit: Annotated[float | None, option("SECONDS", "For the search. Default: 120.")] = None,
    as_built: Annotated[
        bool, typer.Option("--as-built", help="Hold floors on real builds too, and prefer a forgiving board.")
    ] = False,
    tallies: FitFirst = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Change a board as little as gives it a chosen house edge."""
    from lightyear.report.terminal.tuning import show_tuning

    file = open_checked(board)
    amount = partial(parse_money, currency=file.checked_board().currency)
    with TerminalProgress() as progress:
        tuning = lightyear.tune(
            file,
            edge=edge,
            player=player,
            method=method,
            floor=dict(_floor(part) for text in floor or () for part in text.split(",")),
            win_probability=win_probability,
            hit_probability=hit_probability,
            vary=vary or ["prizes"],
            lock=lock or [],
            prize_step=None if prize_step is None else read("--prize-step", prize_step, amount),
            sizes=sizes or None,
            tolerance=read_percentage("--tolerance", tolerance),
            time_limit=time_limit,
            seed=seed,
            workers=workers,
            out=out,
            tallies=tallies,
            as_built=as_built,
            _progress=progress,
        )
    _show_new_board(file, tuning, show_tuning, as_json)
    tell(f"Wrote {out}." if tuning.met else f"Wrote the nearest board to {out}.")
    if not tuning.met:
        raise typer.Exit(GOAL_NOT_MET)


def _floor(text: str) -> tuple[str, float]:
    player, equals, share = text.partition("=")
    if not equals:
        raise InputError(f"--floor takes a player and an edge, such as expert=2%, not {text!r}.")
    return player.strip(), read_percentage("--floor", share)


def night(
    games: Games,
    board: BoardArgument = "lightyear",
    tallies: FitFirst = None,
    pi: Pi = None,
    player: Player = "casual",
    shots: Annotated[int, count("Marbles to roll for a player's chances.")] = 100_000,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
    no_expert: Annotated[
        bool, typer.Option("--no-expert", help="Leave out the best player, who can take minutes to find.")
    ] = False,
) -> None:
    """The house's takings over an evening, and the cash and prizes to bring."""
    from lightyear.board.model import why_no_marble
    from lightyear.report.terminal.night import show_night

    file = open_checked(board)
    loaded = file.checked_board()
    with TerminalProgress() as progress:
        stall = lightyear.night(
            file,
            games=games,
            player=player,
            shots=shots,
            pi=pi,
            seed=seed,
            workers=workers,
            expert=not no_expert,
            tallies=tallies,
            _progress=progress,
        )
    if as_json:
        run = {"player": stall.player, "shots": stall.shots, "seed": stall.seed}
        is_partial = stall.partial if stall.simulation else None
        print_json(**keys_of(stall, "simulation", "with_expert") | run | {"partial": is_partial})
    else:
        show_night(loaded, stall)
    warn_of(file, stall)
    if stall.simulation is None:
        tell(why_no_marble(loaded))
    elif stall.partial:
        raise typer.Exit(INTERRUPTED)


def compare(
    board: BoardArgument,
    tallies: TallyFiles,
    pi: Pi = None,
    player: Annotated[str | None, option("P", "Whom the simulation imitates. Default: casual.")] = None,
    shots: Annotated[int, count("Shots to simulate.")] = 100_000,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Real tallies against the odds by area and by marble."""
    from lightyear.analysis.results import Simulation
    from lightyear.report.wording.commands import next_step
    from lightyear.report.wording.odds import describe_run
    from lightyear.report.wording.sentences import headline
    from lightyear.report.wording.tallies import comparison_in_words, comparison_table, tally_verdict

    file = open_checked(board)
    loaded = file.checked_board()
    with TerminalProgress() as progress:
        comparison = lightyear.compare(
            file, tallies, player=player, shots=shots, pi=pi, seed=seed, workers=workers, _progress=progress
        )
    physics = comparison.physics
    if as_json:
        methods = {"area": keys_of(comparison.area, "odds"), "physics": physics and keys_of(physics, "odds")}
        print_json(**keys_of(comparison) | methods)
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
    board: BoardArgument,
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
    from lightyear.api.stall import FitNotSavedError
    from lightyear.report.terminal.fitting import show_fitting
    from lightyear.report.wording.commands import step_to_tune

    file = open_checked(board)
    try:
        with TerminalProgress() as progress:
            fitting = lightyear.fit(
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
    _show_new_board(file, fitting, lambda result: show_fitting(result, *step), as_json)
    tell(f"Wrote {out}." if fitting.fits else f"{out} was not written.")
    if not fitting.fits:
        raise typer.Exit(GOAL_NOT_MET)


def _show_new_board(
    file: "BoardFile", result: "Tuning | Fitting", show: Callable[[Any], None], as_json: bool
) -> None:
    """The figures come first, so that an output file that was held does not cost them."""
    if as_json:
        print_json(**keys_of(result, "board", "text"))
    else:
        show(result)
    for problem in result.problems:
        if problem.kind == "not saved":
            raise InputError(problem.message)
    warn_of(file, result)
