"""The commands that give odds: `odds`, `simulate` and `edge`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from lightyear.cli.options import (
    INTERRUPTED,
    AsJson,
    BoardArgument,
    Pi,
    Seed,
    Workers,
    open_checked,
    print_json,
    read,
    read_count,
    read_percentage,
    read_pi,
    warn_of,
)
from lightyear.files.atomic import reserve
from lightyear.files.numbers import parse_angle, parse_length, parse_speed


def odds(board: BoardArgument = "lightyear", pi: Pi = None, as_json: AsJson = False) -> None:
    """The odds by area, with the working."""
    from lightyear import api
    from lightyear.report.terminal.odds import show_working

    file = open_checked(board)
    area = api.area_odds(file, pi=read_pi(pi))
    if as_json:
        print_json(area=area)
    else:
        show_working(file.checked_board(), area, read_pi(pi))
    warn_of(file, area)


def _rolling_command(name: str, summary: str, *, with_area: bool) -> Callable[..., None]:
    def command(
        board: BoardArgument = "lightyear",
        shots: Annotated[
            str | None, typer.Option(metavar="N", help="How many marbles, such as 1e6. Default: 10,000.")
        ] = None,
        precision: Annotated[
            str | None,
            typer.Option(
                metavar="0.5%", help="Roll until the edge is known this well; --shots is then the cap."
            ),
        ] = None,
        engine: Annotated[
            str | None,
            typer.Option(
                metavar="NAME", help="3d; or flat, on pymunk or fast. Default: pymunk, or 3d on a 3D board."
            ),
        ] = None,
        player: Annotated[
            str | None, typer.Option(metavar="NAME", help="casual (default), novice, regular or expert.")
        ] = None,
        aim: Annotated[
            tuple[str, str] | None,
            typer.Option(metavar="ANGLE SPEED", help="Degrees clockwise from uphill, and units a second."),
        ] = None,
        wobble: Annotated[
            tuple[str, str] | None,
            typer.Option(metavar="2 5%", help="The aim's standard deviations in angle and speed."),
        ] = None,
        place: Annotated[
            str | None, typer.Option(metavar="D", help="The aim's distance along the launcher's line.")
        ] = None,
        place_wobble: Annotated[
            str | None, typer.Option(metavar="D", help="The standard deviation of that distance.")
        ] = None,
        launches: Annotated[
            Path | None, typer.Option(metavar="F.csv", help="Roll each angle and speed in this file.")
        ] = None,
        out: Annotated[
            Path | None, typer.Option("--out", "-o", metavar="F.csv", help="Write a row for each shot.")
        ] = None,
        seed: Seed = None,
        workers: Workers = None,
        as_json: AsJson = False,
    ) -> None:
        from lightyear import api
        from lightyear.analysis.shots.second_opinion import warnings_only_in_3d
        from lightyear.board.model import why_no_marble
        from lightyear.report.terminal.console import TerminalProgress, tell
        from lightyear.report.terminal.odds import show_endings, show_odds

        file = open_checked(board, engine)
        loaded = file.checked_board()
        reserve(out, file.path, launches)
        speed, length = (partial(parse, units=loaded.units) for parse in (parse_speed, parse_length))
        arguments: dict[str, Any] = dict(  # noqa: C408
            shots=None if shots is None else read_count("--shots", shots),
            precision=None if precision is None else read_percentage("--precision", precision),
            seed=seed,
            engine=engine,
            workers=workers,
            player=player,
            aim=aim and (read("--aim", aim[0], parse_angle), read("--aim", aim[1], speed)),
            wobble=wobble
            and (read("--wobble", wobble[0], parse_angle), read_percentage("--wobble's speed", wobble[1])),
            launches=launches,
            out=out,
            place=None if place is None else read("--place", place, length),
            place_wobble=None if place_wobble is None else read("--place-wobble", place_wobble, length),
        )
        with TerminalProgress() as progress:
            if with_area:
                both = api.house_edge(file, **arguments, _progress=progress)
                area, physics, in_3d = both.area, both.physics, both.physics_3d
            else:
                area, physics, in_3d = None, api.simulate(file, **arguments, _progress=progress), None
        if as_json:
            print_json(
                **({"area": area, "physics": physics, "physics_3d": in_3d} if area else {"physics": physics})
            )
        else:
            show_odds(loaded, area, physics, in_3d)
            if physics and not area:
                show_endings(physics)
        warn_of(file, area, physics, also=warnings_only_in_3d(in_3d))
        if physics is None:
            tell(why_no_marble(loaded))
        elif physics.partial or (in_3d and in_3d.partial):
            raise typer.Exit(INTERRUPTED)

    command.__name__, command.__doc__ = name, summary
    return command


edge = _rolling_command(
    "edge", "The house edge by area and by simulated marble, side by side.", with_area=True
)
simulate = _rolling_command("simulate", "Roll marbles without a window.", with_area=False)
