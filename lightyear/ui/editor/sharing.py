"""The editor's jobs that make a board's web page: by itself, or in the folder that is handed in."""

from pathlib import Path

from lightyear.analysis.progress import Progress
from lightyear.board.loading import BoardFile
from lightyear.files.atomic import write_whole
from lightyear.report.export.files import export_board
from lightyear.ui.editor.making import report_of

_HAND_IN_SHOTS = 20_000


def make_page(file: BoardFile, path: Path, progress: Progress, hide_answers: bool) -> list[str]:
    from lightyear.ui.web.page import page_of

    write_whole(path, page_of([file.checked_board()], progress, hide_answers=hide_answers))
    return ["Send this one file to the players, or put it on any web site."]


def make_folder(file: BoardFile, folder: Path, progress: Progress, paper: str) -> list[str]:
    """The folder is new, and is begun only once the marbles have rolled."""
    from lightyear.report.export.forecast import forecast_of
    from lightyear.ui.web.page import page_of

    path, board = folder / Path(file.label).name, file.checked_board()
    report, stall = report_of(file, _HAND_IN_SHOTS, progress)
    forecast = forecast_of(board, progress, stall)
    page = page_of([board], progress)
    folder.mkdir()
    write_whole(path.with_suffix(".yaml"), file.text.encode())
    write_whole(path.with_suffix(".html"), report)
    write_whole(path.with_name(f"{path.stem}-play.html"), page)
    exported = export_board(board, path.with_suffix(".pdf"), paper, progress, forecast)
    return [
        "The folder holds the board, its report, its PDF and its game page.",
        f"The PDF has {exported.summary}",
        *(f"Warning: {warning}" for warning in exported.warnings),
    ]
