"""The commands for planning a real evening: `report` and `night`."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    INTERRUPTED,
    AsJson,
    BoardArgument,
    FitFirst,
    Pi,
    Seed,
    Workers,
    count,
    keys_of,
    open_checked,
    option,
    output,
    print_json,
    warn_of,
)
from lightyear.files.atomic import atomic_write, reserve
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import TerminalProgress, tell

Player = Annotated[str, option("NAME", "Who shoots: casual, novice, regular or expert.")]
Shots = Annotated[int, count("Marbles to roll for a player's chances.")]
Games = Annotated[int, count("Games in the evening.")]


def report(
    out: Annotated[Path, output("F.html", "The page to write.")],
    board: BoardArgument = "lightyear",
    tallies: Annotated[Path | None, option("F.csv", "Fit the board to these real shots first.")] = None,
    pi: Pi = None,
    games: Games = 100,
    player: Player = "casual",
    shots: Annotated[int | None, count("Marbles for each player. Default: up to 100,000.")] = None,
    seed: Seed = None,
    workers: Workers = None,
) -> None:
    """Write the whole analysis as one page."""
    from lightyear.analysis.request import Request, choose_seed
    from lightyear.analysis.write_up import write_up
    from lightyear.report.page.rendering import render_page

    file = open_checked(board)
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out}: the page's name must end in .html. For a PDF, print it from a browser.")
    reserve(out, file.path, tallies)
    request = Request(shots=shots, seed=choose_seed(seed), workers=workers, player=player)
    with TerminalProgress() as progress:
        study = write_up(file, request, pi, games, tallies, progress)
        progress.update("Drawing", 0, 1)
        page = render_page(study)
    with atomic_write(out, is_reserved=True) as written:
        written.write(page.encode(errors="replace"))
    warn_of(file, study.area, study.study.skill if study.study else None, also=study.range_warnings)
    tell(f"Wrote {out}, with seed {study.seed}.")


def night(
    games: Games,
    board: BoardArgument = "lightyear",
    tallies: FitFirst = None,
    pi: Pi = None,
    player: Player = "casual",
    shots: Shots = 100_000,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
    no_expert: Annotated[
        bool, typer.Option("--no-expert", help="Leave out the best player, who can take minutes to find.")
    ] = False,
) -> None:
    """The house's takings over an evening, and the cash and prizes to bring."""
    from lightyear import api
    from lightyear.board.model import why_no_marble
    from lightyear.report.terminal.night import show_night

    file = open_checked(board)
    loaded = file.checked_board()
    with TerminalProgress() as progress:
        stall = api.night(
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
        partial = stall.partial if stall.simulation else None
        print_json(**keys_of(stall, "simulation", "with_expert") | run | {"partial": partial})
    else:
        show_night(loaded, stall)
    warn_of(file, stall)
    if stall.simulation is None:
        tell(why_no_marble(loaded))
    elif stall.partial:
        raise typer.Exit(INTERRUPTED)
