"""The `skill` command."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    AsJson,
    BoardArgument,
    Seed,
    Workers,
    keys_of,
    open_checked,
    print_json,
    read_count,
    warn_of,
)
from lightyear.files.atomic import reserve


def skill(
    board: BoardArgument = "lightyear",
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="F", help="Draw the aim map: .png or .svg.")
    ] = None,
    shots: Annotated[
        str | None, typer.Option(metavar="N", help="Fresh shots for each player. Default: 100,000.")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """The house edge against players who aim, and their best aims."""
    from lightyear.api.odds import skill_in_full
    from lightyear.report.terminal.console import TerminalProgress, tell
    from lightyear.report.terminal.odds import show_skill

    file = open_checked(board)
    loaded = file.checked_board()
    if out:
        from lightyear.report.picture import picture_format

        picture_format(out)
        reserve(out)
    count = None if shots is None else read_count("--shots", shots)
    with TerminalProgress() as progress:
        study = skill_in_full(file, count, seed, workers, progress)
    try:
        if out:
            from lightyear.report.skill_charts import save_skill_picture

            save_skill_picture(study, out)
            tell(f"Wrote {out}.")
    finally:  # the figures print even if the file is held
        if as_json:
            players = study.skill.players | {"casual": keys_of(study.skill.players["casual"], "aims")}
            print_json(**keys_of(study.skill) | {"players": players})
        else:
            show_skill(loaded, study)
    warn_of(file, study.skill)
