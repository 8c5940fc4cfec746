"""The commands about board files: `check`, `draw`, `export`, `boards` and `new`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from lightyear.cli.options import (
    BAD_INPUT,
    AsJson,
    BoardArgument,
    open_checked,
    option,
    output,
    print_json,
    problem_keys,
)
from lightyear.files.atomic import reserve, write_whole
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import TerminalProgress, say, show_table, tell, warn


def check(board: BoardArgument = "lightyear", as_json: AsJson = False) -> None:
    """Find a board's errors and warnings, and read its rules back in plain words."""
    from lightyear.analysis.checking.review import review_board
    from lightyear.analysis.rounding import counted
    from lightyear.report.wording.rules import rules_in_words
    from lightyear.report.wording.sentences import credited

    with TerminalProgress() as progress:
        review = review_board(board, progress)
    rules = rules_in_words(review.board, for_players=False) if review.board else []
    for error in review.errors:
        tell(error.describe(review.label), "Error", "bold red")
    warn(warning.describe(review.label) for warning in review.warnings)
    if as_json:
        print_json(
            errors=[problem_keys(error, review.label) for error in review.errors],
            warnings=[problem_keys(warning, review.label) for warning in review.warnings],
            rules=rules,
        )
    else:
        if review.board:
            say(credited(review.board), "bold")
            for line in [*rules, *review.notes]:
                say(f"  {line}")
        errors, warnings = counted(len(review.errors), "error"), counted(len(review.warnings), "warning")
        say(f"{review.label}: {errors}, {warnings}.")
    if review.errors:
        raise typer.Exit(BAD_INPUT)


def draw(
    out: Annotated[Path, output("F", "The picture: .png or .svg.")],
    board: BoardArgument = "lightyear",
) -> None:
    """Draw a board to scale. Faults in its layout are ringed."""
    from lightyear.board.loading import open_board
    from lightyear.report.picture import picture_format, save_board_picture

    picture_format(out)
    file = open_board(board)
    if file.board:
        save_board_picture(file.board, out, file.errors)
        tell(f"Wrote {out}{', with the faults ringed' if file.errors else ''}.")
    file.checked_board()


def export(
    out: Annotated[Path, output("F", "A cut file, .svg or .dxf, or a template, .pdf.")],
    board: BoardArgument = "lightyear",
    paper: Annotated[str, option("a4|letter", "The paper that a PDF is tiled on.")] = "a4",
) -> None:
    """Write a board at true scale, to cut on a machine or to print and trace."""
    from lightyear.report.export.files import export_board

    file = open_checked(board)
    reserve(out, file.path)
    with TerminalProgress() as progress:
        exported = export_board(file.checked_board(), out, paper, progress)
    warn(exported.warnings)
    tell(f"Wrote {out}: {exported.summary}")


def boards(as_json: AsJson = False) -> None:
    """List the shipped boards."""
    from lightyear.board.loading import shipped_boards, shipped_text

    about = {name: shipped_text(name).partition("\n")[0].lstrip("# ") for name in shipped_boards()}
    if as_json:
        print_json(boards=about)
    else:
        show_table(["Board", "What it is"], about.items(), text_columns=2)
        say("Use a name wherever a command takes BOARD, or copy one: lightyear new my.yaml --from pegs")


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The board file to start.")],
    source: Annotated[
        str, typer.Option("--from", metavar="BOARD", help="The board to copy, or a drawing: .svg or .dxf.")
    ] = "lightyear",
    width: Annotated[str, option("D", "The real width of a drawing's table, such as 30cm or 12in.")] = "",
) -> None:
    """Start a board file as a copy of another, or from a drawing."""
    from lightyear.board.loading import is_drawing, open_board

    if os.path.lexists(file):
        raise InputError(f"{file} already exists. Choose another name, or delete it first.")
    if is_drawing(file):
        raise InputError(
            f"{file} is a drawing's name. Name the board first: lightyear new my.yaml --from {file}"
        )
    if is_drawing(source):
        from lightyear.board.drawings.importing import board_from_drawing

        imported = board_from_drawing(source, width)
        data = imported.text.encode()
        for label, sentences in (("Assumed", imported.assumed), ("Skipped", imported.skipped)):
            for sentence in sentences:
                tell(sentence, label)
        tell(imported.found)
        if not width:
            tell("If the table's size is wrong, delete the board and import it again with --width.")
    elif width:
        raise InputError("--width sets the scale of a drawing, so --from must name an .svg or a .dxf file.")
    else:
        original = open_board(source)
        original.checked_board()
        data = original.encoding.encode(original.text)
    write_whole(file, data)
    tell(f"Wrote {file}. Change it in any text editor, then run: lightyear edge {file}")
