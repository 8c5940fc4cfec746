"""The commands that give odds: `odds`, `simulate`, `edge` and `skill`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import lightyear
from lightyear.cli.options import (
    INTERRUPTED,
    AsJson,
    BoardArgument,
    Pi,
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
from lightyear.files.atomic import reserve
from lightyear.files.numbers import parse_angle, parse_length, parse_speed
from lightyear.report.terminal.console import TerminalProgress, tell


def odds(board: BoardArgument = "lightyear", pi: Pi = None, as_json: AsJson = False) -> None:
    """The odds by area, with the working."""
    from lightyear.report.terminal.odds import show_working

    file = open_checked(board)
    area = lightyear.area_odds(file, pi=pi)
    if as_json:
        print_json(area=area)
    else:
        show_working(file.checked_board(), area, pi)
    warn_of(file, area)


def roll(
    context: typer.Context,
    board: BoardArgument = "lightyear",
    shots: Annotated[int | None, count("How many marbles, such as 1e6. Default: 10,000.")] = None,
    precision: Annotated[
        float | None, percentage("0.5%", "Roll until the edge is known this well; --shots is then the cap.")
    ] = None,
    engine: Annotated[
        str | None, option("NAME", "3d; or flat, on pymunk or fast. Default: pymunk, or 3d on a 3D board.")
    ] = None,
    player: Annotated[str | None, option("NAME", "casual (default), novice, regular or expert.")] = None,
    aim: Annotated[
        tuple[str, str] | None, option("ANGLE SPEED", "Degrees clockwise from uphill, and units a second.")
    ] = None,
    wobble: Annotated[
        tuple[str, str] | None, option("2 5%", "The aim's standard deviations in angle and speed.")
    ] = None,
    place: Annotated[str | None, option("D", "The aim's distance along the launcher's line.")] = None,
    place_wobble: Annotated[str | None, option("D", "The standard deviation of that distance.")] = None,
    launches: Annotated[Path | None, option("F.csv", "Roll each angle and speed in this file.")] = None,
    out: Annotated[Path | None, output("F.csv", "Write a row for each shot.")] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Both `simulate` and `edge`, which also gives the odds by area and in 3D."""
    from lightyear.analysis.shots.second_opinion import warnings_only_in_3d
    from lightyear.board.model import why_no_marble
    from lightyear.report.terminal.odds import show_endings, show_odds

    file = open_checked(board, engine)
    loaded = file.checked_board()
    reserve(out, file.path, launches)
    speed, length = (partial(parse, units=loaded.units) for parse in (parse_speed, parse_length))
    arguments: dict[str, Any] = dict(  # noqa: C408
        shots=shots,
        precision=precision,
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
    area = in_3d = as_built = None
    with TerminalProgress() as progress:
        if context.command.name == "edge":
            both = lightyear.house_edge(file, **arguments, _progress=progress)
            area, physics, in_3d, as_built = both.area, both.physics, both.physics_3d, both.as_built
        else:
            physics = lightyear.simulate(file, **arguments, _progress=progress)
    if as_json:
        print_json(**(keys_of(both) if area else {"physics": physics}))
    else:
        show_odds(loaded, area, physics, in_3d, as_built)
        if physics and not area:
            show_endings(physics)
    warn_of(file, area, physics, also=warnings_only_in_3d(in_3d))
    if physics is None:
        tell(why_no_marble(loaded))
    elif physics.partial or (in_3d and in_3d.partial):
        raise typer.Exit(INTERRUPTED)


def skill(
    board: BoardArgument = "lightyear",
    out: Annotated[Path | None, output("F", "Draw the aim map: .png or .svg.")] = None,
    shots: Annotated[int | None, count("Fresh shots for each player. Default: up to 100,000.")] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """The house edge against players who aim, and their best aims."""
    from lightyear.api.odds import skill_in_full
    from lightyear.report.terminal.odds import show_skill

    file = open_checked(board)
    if out:
        from lightyear.report.picture import picture_format

        picture_format(out)
        reserve(out)
    with TerminalProgress() as progress:
        study = skill_in_full(file, shots, seed, workers, progress)
    if as_json:
        players = study.skill.players | {"casual": keys_of(study.skill.players["casual"], "aims")}
        print_json(**keys_of(study.skill) | {"players": players})
    else:
        show_skill(file.checked_board(), study)
    if out:  # after the figures, so that a file that is held does not cost them
        from lightyear.report.skill_charts import save_skill_picture

        save_skill_picture(study, out)
        tell(f"Wrote {out}.")
    warn_of(file, study.skill)
