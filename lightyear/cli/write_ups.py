"""The commands that write boards up: `report` for one, and `share` and `summary` for a class's."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    BAD_INPUT,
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
    print_json,
    problem_keys,
    warn_of,
)
from lightyear.files.atomic import reserve, write_whole
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import TerminalProgress, tell, warn

Boards = Annotated[
    list[str], typer.Argument(metavar="BOARD_OR_FOLDER...", help="Board files, or folders of them.")
]
Page = Annotated[Path, output("F.html", "The page to write.")]


def report(
    out: Page,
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
    write_whole(out, page.encode(errors="replace"), is_reserved=True)
    warn_of(file, study.area, study.study.skill if study.study else None, also=study.range_warnings)
    tell(f"Wrote {out}, with seed {study.seed}.")


def share(
    sources: Boards,
    out: Page,
    hide_answers: Annotated[
        bool, typer.Option("--hide-answers", help="Ask for a guess before showing the house edge.")
    ] = False,
) -> None:
    """Write one web page on which the boards play, on any phone or computer."""
    from lightyear.analysis.rounding import counted
    from lightyear.analysis.summary import board_files, open_listed
    from lightyear.ui.web.page import check_page, page_of

    files, boards = board_files(sources), []
    check_page(out, len(files))
    reserve(out, *files)
    for source in files:
        try:
            file = open_listed(source)
            boards.append(file.checked_board())
            warn(warning.describe(file.label) for warning in file.warnings)
        except InputError as error:
            if len(files) == 1:
                raise
            warn([f"{source} is left out. {' '.join(str(error).splitlines())}"])
    if not boards:
        raise InputError("No board is left, so no page was written.")
    with TerminalProgress() as progress:
        page = page_of(boards, progress, hide_answers=hide_answers)
    write_whole(out, page, is_reserved=True)
    tell(
        f"Wrote {out}, with {counted(len(boards), 'board')}. Open it in a browser, or put it on any web site."
    )


def summary(
    boards: Boards,
    out: Annotated[Path | None, output("F.csv", "Write the table too.")] = None,
    shots: Annotated[int, count("Marbles for each player on each board.")] = 100_000,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """A whole class's boards in one table: the edge against casual players, the best player and by area."""
    from lightyear.analysis.request import Request, choose_seed
    from lightyear.analysis.summary import board_files, summaries
    from lightyear.report.terminal.summary import show_summaries, summaries_as_csv

    if out and out.suffix.lower() != ".csv":
        raise InputError(f"{out}: the table's name must end in .csv.")
    files = board_files(boards)
    request = Request(shots=shots, seed=choose_seed(seed), workers=workers)
    reserve(out, *files)
    rows = []
    try:
        with TerminalProgress() as progress:
            for row in summaries(files, request, progress):
                rows.append(row)
    except KeyboardInterrupt:
        tell(f"Interrupted after {len(rows)} of {len(files)} boards.")
    if as_json:
        listed = [
            keys_of(row) | {"errors": [problem_keys(each, row.file) for each in row.errors]} for row in rows
        ]
        print_json(boards=listed, seed=request.seed)
    else:
        show_summaries(rows, shots, request.seed)
    if out and rows:
        write_whole(out, summaries_as_csv(rows), is_reserved=True)
        tell(f"Wrote {out}.")
    if len(rows) < len(files):
        raise typer.Exit(INTERRUPTED)
    if any(row.errors for row in rows):
        raise typer.Exit(BAD_INPUT)
