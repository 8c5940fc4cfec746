"""The commands for planning a real evening: `report` and `night`."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    INTERRUPTED,
    AsJson,
    BoardArgument,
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
from lightyear.files.atomic import reserve
from lightyear.files.errors import InputError

Player = Annotated[str, typer.Option(metavar="NAME", help="Who shoots: casual, novice, regular or expert.")]
Shots = Annotated[str, typer.Option(metavar="N", help="Marbles to roll for a player's chances.")]
Games = Annotated[str, typer.Option(metavar="N", help="Games in the evening.")]


def report(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="F.html", help="The page to write.")],
    board: BoardArgument = "lightyear",
    tallies: Annotated[Path | None, typer.Option(metavar="F.csv", help="Real shots to compare with.")] = None,
    pi: Pi = None,
    games: Games = "100",
    player: Player = "casual",
    shots: Shots = "100000",
    seed: Seed = None,
    workers: Workers = None,
) -> None:
    """Write the whole analysis as one page."""
    from lightyear.analysis.request import Request, choose_seed
    from lightyear.analysis.write_up import write_up
    from lightyear.files.atomic import atomic_write
    from lightyear.report.page.rendering import render_page
    from lightyear.report.terminal.console import TerminalProgress, tell

    file = open_checked(board)
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out}: the page's name must end in .html. For a PDF, print it from a browser.")
    reserve(out, file.path, tallies)
    request = Request(
        shots=read_count("--shots", shots), seed=choose_seed(seed), workers=workers, player=player
    )
    with TerminalProgress() as progress:
        study = write_up(file, request, read_pi(pi), read_count("--games", games), tallies, progress)
        progress.update("Drawing", 0, 1)
        page = render_page(study)
    with atomic_write(out, is_reserved=True) as written:
        written.write(page.encode(errors="replace"))
    warn_of(file, study.area, study.study.skill if study.study else None)
    tell(f"Wrote {out}, with seed {study.seed}.")


def night(
    games: Games,
    board: BoardArgument = "lightyear",
    pi: Pi = None,
    player: Player = "casual",
    shots: Shots = "100000",
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
    no_expert: Annotated[
        bool, typer.Option("--no-expert", help="Leave out the expert, whose aims can take minutes to find.")
    ] = False,
) -> None:
    """The house's takings over an evening, and the cash and prizes to bring."""
    from lightyear import api
    from lightyear.board.model import why_no_marble
    from lightyear.report.terminal.console import TerminalProgress, tell
    from lightyear.report.terminal.night import show_night

    file = open_checked(board)
    loaded = file.checked_board()
    with TerminalProgress() as progress:
        stall = api.night(
            file,
            games=read_count("--games", games),
            player=player,
            shots=read_count("--shots", shots),
            pi=read_pi(pi),
            seed=seed,
            workers=workers,
            expert=not no_expert,
            _progress=progress,
        )
    if as_json:
        run = {key: getattr(stall.simulation, key, None) for key in ("player", "shots", "seed")}
        print_json(
            **keys_of(stall, "simulation", "with_expert")
            | run
            | {"partial": stall.simulation and stall.partial}
        )
    else:
        show_night(loaded, stall)
    warn_of(file, stall)
    if stall.simulation is None:
        tell(why_no_marble(loaded))
    elif stall.partial:
        raise typer.Exit(INTERRUPTED)
