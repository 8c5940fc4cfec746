"""The `share` command."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import output
from lightyear.files.atomic import atomic_write, reserve
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import TerminalProgress, tell, warn


def share(
    sources: Annotated[
        list[str], typer.Argument(metavar="BOARD_OR_FOLDER...", help="Board files, or folders of them.")
    ],
    out: Annotated[Path, output("F.html", "The page to write.")],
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
    with atomic_write(out, is_reserved=True) as written:
        written.write(page)
    tell(
        f"Wrote {out}, with {counted(len(boards), 'board')}. Open it in a browser, or put it on any web site."
    )
