"""The `tune` command."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    GOAL_NOT_MET,
    AsJson,
    BoardArgument,
    Seed,
    Workers,
    keys_of,
    open_checked,
    print_json,
    read,
    read_percentage,
    require_saved,
    warn_of,
)
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_money


def tune(
    edge: Annotated[str, typer.Option(metavar="10%", help="The house edge to reach.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="F.yaml", help="Where the tuned board goes.")],
    board: BoardArgument = "lightyear",
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Whose edge. Default: casual.")] = None,
    method: Annotated[str | None, typer.Option(metavar="area", help="Tune the edge by area instead.")] = None,
    floor: Annotated[
        list[str] | None, typer.Option(metavar="expert=2%", help="A least edge against another player.")
    ] = None,
    win_probability: Annotated[
        str | None, typer.Option(metavar="25%", help="A least chance of coming out ahead.")
    ] = None,
    hit_probability: Annotated[
        str | None, typer.Option(metavar="70%", help="A least chance of winning something.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LIST",
            help="Of prizes (default), stake, thresholds, outcomes, sizes, positions, tilt, launcher.",
        ),
    ] = None,
    lock: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="Such as outcome:red,slot:3,line:100.")
    ] = None,
    prize_step: Annotated[
        str | None, typer.Option(metavar="10", help="Prizes are multiples of this.")
    ] = None,
    sizes: Annotated[
        list[str] | None,
        typer.Option(metavar="25mm,32mm", help="Round slots take only these diameters. Lets sizes vary."),
    ] = None,
    tolerance: Annotated[str, typer.Option(metavar="0.5%", help="How near the edge must be.")] = "0.5%",
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For the search. Default: 120.")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Change a board as little as gives it a chosen house edge."""
    from lightyear import api
    from lightyear.report.terminal.console import TerminalProgress, tell
    from lightyear.report.terminal.tuning import show_tuning

    file = open_checked(board)
    amount = partial(parse_money, currency=file.checked_board().currency)
    with TerminalProgress() as progress:
        tuning = api.tune(
            file,
            edge=read_percentage("--edge", edge),
            player=player,
            method=method,
            floor=dict(_floor(part) for text in floor or () for part in text.split(",")),
            win_probability=_optional_percentage("--win-probability", win_probability),
            hit_probability=_optional_percentage("--hit-probability", hit_probability),
            vary=vary or ["prizes"],
            lock=lock or [],
            prize_step=None if prize_step is None else read("--prize-step", prize_step, amount),
            sizes=sizes or None,
            tolerance=read_percentage("--tolerance", tolerance),
            time_limit=time_limit,
            seed=seed,
            workers=workers,
            out=out,
            _progress=progress,
        )
    if as_json:
        print_json(**keys_of(tuning, "board", "text"))
    else:
        show_tuning(tuning)
    require_saved(tuning)
    warn_of(file, tuning)
    tell(f"Wrote {out}." if tuning.met else f"Wrote the nearest board to {out}.")
    if not tuning.met:
        raise typer.Exit(GOAL_NOT_MET)


def _optional_percentage(flag: str, text: str | None) -> float | None:
    return None if text is None else read_percentage(flag, text)


def _floor(text: str) -> tuple[str, float]:
    player, equals, share = text.partition("=")
    if not equals:
        raise InputError(f"--floor takes a player and an edge, such as expert=2%, not {text!r}.")
    return player.strip(), read_percentage("--floor", share)
