"""The `export` command: cut files and paper templates."""

from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import BoardArgument, open_checked
from lightyear.files.atomic import reserve


def export(
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="F", help="A cut file, .svg or .dxf, or a template, .pdf.")
    ],
    board: BoardArgument = "lightyear",
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper that a PDF is tiled on.")] = "a4",
) -> None:
    """Write a board at true scale, to cut on a machine or to print and trace."""
    from lightyear.report.export.files import check_request, export_board
    from lightyear.report.terminal.console import tell, warn

    check_request(out, paper)
    file = open_checked(board)
    reserve(out, file.path)
    exported = export_board(file.checked_board(), out, paper)
    warn(exported.warnings)
    tell(f"Wrote {out}: {exported.summary}")
