"""The editor's jobs that make a board's web page: by itself, or in the folder that is handed in."""

from collections.abc import Iterator
from pathlib import Path

from lightyear.analysis.live.reporting import Status, with_status
from lightyear.analysis.progress import Progress
from lightyear.board.loading import open_text
from lightyear.report.export.files import export_board
from lightyear.ui.editor.making import report_of, write_file

_HAND_IN_SHOTS = 20_000


def make_page(text: str, label: str, path: Path, hide_answers: bool) -> Iterator[Status | list[str]]:
    from lightyear.ui.web.page import page_of

    board = open_text(text, label).checked_board()

    def make(progress: Progress) -> list[str]:
        write_file(path, page_of([board], progress, hide_answers=hide_answers))
        return ["Send this one file to the players, or put it on any web site."]

    yield from with_status(make, lambda: 0.5)


def make_folder(text: str, label: str, folder: Path, paper: str) -> Iterator[Status | list[str]]:
    """The folder is new, and is begun only once the marbles have rolled."""
    from lightyear.report.export.forecast import forecast_of
    from lightyear.ui.web.page import page_of

    path = folder / Path(label).name
    file = open_text(text, path.name)
    board = file.checked_board()

    def make(progress: Progress) -> list[str]:
        report, stall = report_of(file, _HAND_IN_SHOTS, progress)
        forecast = forecast_of(board, progress, stall)
        page = page_of([board], progress)
        folder.mkdir()
        write_file(path.with_suffix(".yaml"), text.encode())
        write_file(path.with_suffix(".html"), report)
        write_file(path.with_name(f"{path.stem}-play.html"), page)
        exported = export_board(board, path.with_suffix(".pdf"), paper, progress, forecast)
        return [
            "The folder holds the board, its report, its PDF and its game page.",
            f"The PDF has {exported.summary}",
            *(f"Warning: {warning}" for warning in exported.warnings),
        ]

    yield from with_status(make, lambda: 0.2)
