"""The `tune` command."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    GOAL_NOT_MET,
    AsJson,
    BoardArgument,
    FitFirst,
    Seed,
    Workers,
    open_checked,
    option,
    output,
    percentage,
    read,
    read_percentage,
    show_new_board,
)
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_money
from lightyear.report.terminal.console import TerminalProgress, tell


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
    from lightyear import api
    from lightyear.report.terminal.tuning import show_tuning

    file = open_checked(board)
    amount = partial(parse_money, currency=file.checked_board().currency)
    with TerminalProgress() as progress:
        tuning = api.tune(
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
    show_new_board(file, tuning, show_tuning, as_json)
    tell(f"Wrote {out}." if tuning.met else f"Wrote the nearest board to {out}.")
    if not tuning.met:
        raise typer.Exit(GOAL_NOT_MET)


def _floor(text: str) -> tuple[str, float]:
    player, equals, share = text.partition("=")
    if not equals:
        raise InputError(f"--floor takes a player and an edge, such as expert=2%, not {text!r}.")
    return player.strip(), read_percentage("--floor", share)
