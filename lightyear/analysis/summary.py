"""Many boards side by side, such as a class's."""

import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from lightyear.analysis.aiming.players import all_warnings, study_players
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, Simulation
from lightyear.board.loading import SUFFIXES, open_board, shipped_boards
from lightyear.board.model import can_roll
from lightyear.board.problems import BoardError, Problem
from lightyear.files.errors import InputError
from lightyear.physics.choosing import make_engine, quickest_engine


@dataclass(frozen=True)
class Summary:
    """A figure is None where the board has errors, no marble, or no shot that uses a turn."""

    file: str
    name: str | None = None
    area: AreaOdds | None = None
    physics: Simulation | None = None
    # The best player's run, whoever that is, since an expert can shoot as anyone does.
    expert: Simulation | None = None
    errors: tuple[Problem, ...] = ()
    warnings: tuple[str, ...] = ()
    author: str | None = None


def board_files(sources: Iterable[str]) -> list[str]:
    """Each once, with a folder replaced by the board files in it and under it."""
    found: dict[str, str] = {}
    for source in sources:
        for file in _files_of(source):
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _files_of(source: str) -> list[str]:
    if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        files = [
            str(path)
            for path in Path(source).rglob("*")
            # Names that start with a dot are an editor's or the system's, as macOS's ._board.yaml is.
            if path.suffix.lower() in SUFFIXES
            and not any(part.startswith(".") for part in path.relative_to(source).parts)
        ]
        return sorted(files, key=str.casefold) or [source]
    # Shells on Windows leave a pattern to the program.
    is_pattern = not os.path.lexists(source) and ("*" in source or "?" in source)
    return (sorted(glob.glob(source)) if is_pattern else []) or [source]  # noqa: PTH207


def summaries(files: list[str], request: Request, progress: Progress) -> Iterator[Summary]:
    """The figures are those of `skill` with the same shots and seed."""
    for done, file in enumerate(files):
        progress.update(f"Board {done + 1} of {len(files)}", done, len(files))
        try:
            yield _summary(file, request, progress)
        except BoardError as error:
            is_empty = os.path.isdir(file) and file.casefold() not in shipped_boards()  # noqa: PTH112
            yield Summary(
                file, errors=(Problem("this folder has no .yaml files"),) if is_empty else error.problems
            )
        except InputError as error:
            yield Summary(file, errors=(Problem(str(error).rstrip(".")),))


def _summary(source: str, request: Request, progress: Progress) -> Summary:
    file = open_board(source)
    row = Summary(source, file.board.name, author=file.board.author) if file.board else Summary(source)
    if file.errors:
        return replace(row, errors=file.errors)
    board = file.checked_board()
    area = odds_by_area(board)
    if not can_roll(board):
        return replace(row, area=area, warnings=area.warnings)
    make_engine(quickest_engine(board), board, progress.compiling)
    study = study_players(board, request)
    skill, casual = study.skill, study.simulations["casual"]
    best = study.simulations[skill.best_player.player] if skill.best_player else None
    warnings = tuple(each.sentence() for each in all_warnings(skill, area, casual))
    return replace(row, area=area, physics=casual, expert=best, warnings=warnings)
