"""The editor's long jobs: tuning, a board from a drawing, and the report, template and cut files."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lightyear.analysis.live.reporting import Status, with_status
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request, choose_seed
from lightyear.analysis.results import Tuning
from lightyear.board.drawings.importing import Imported, board_from_drawing
from lightyear.board.loading import BoardFile, open_text
from lightyear.files.atomic import write_whole
from lightyear.report.export.files import export_board

if TYPE_CHECKING:
    from lightyear.analysis.stall import Stall

Maker = Callable[[BoardFile, Path, Progress], list[str]]
"""It makes a file or a folder from a board, and returns what there is to say about it."""

_REPORT_SHOTS = 100_000
_USUAL_STAGES = 12
"""The aims and four players, before and after, with the search and the builds."""


def run_tuning(text: str, label: str, wishes: dict[str, Any]) -> Iterator[Status | Tuning]:
    """`wishes` are the arguments of `make_goal`."""
    from lightyear.analysis.tuning.goal import make_goal
    from lightyear.analysis.tuning.tuner import tune_board

    file = open_text(text, label)
    goal = make_goal(file.checked_board(), **wishes)
    stages_left = count(_USUAL_STAGES, -1)
    tune = partial(tune_board, file, goal, Request(seed=choose_seed(None)))
    yield from with_status(tune, lambda: 1 / max(next(stages_left), 2))


def read_drawing(path: str, width: str) -> Iterator[Imported]:
    yield board_from_drawing(path, width)


def run_making(make: Maker, text: str, label: str, path: Path, share: float) -> Iterator[Status | list[str]]:
    """Each of its stages gets this `share` of the bar that is left."""
    yield from with_status(partial(make, open_text(text, label), path), lambda: share)


def report_of(file: BoardFile, shots: int, progress: Progress) -> tuple[bytes, "Stall"]:
    from lightyear.analysis.write_up import write_up
    from lightyear.report.export.forecast import GAMES
    from lightyear.report.page.rendering import render_page

    study = write_up(file, Request(shots=shots, seed=choose_seed(None)), None, GAMES, None, progress)
    progress.update("Drawing", 0, 1)
    return render_page(study).encode(errors="replace"), study.stall


def make_file(file: BoardFile, path: Path, progress: Progress, paper: str = "a4") -> list[str]:
    """The ending of `path` says what to make."""
    if path.suffix.lower() == ".html":
        write_whole(path, report_of(file, _REPORT_SHOTS, progress)[0])
        return ["The whole analysis is on one page. For a PDF, print it from a browser."]
    exported = export_board(file.checked_board(), path, paper, progress=progress)
    return [f"It has {exported.summary}", *(f"Warning: {warning}" for warning in exported.warnings)]
