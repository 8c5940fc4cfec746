"""Many boards side by side, such as a class's."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from lightyear.analysis.aiming.players import all_warnings, study_players
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AreaOdds, Simulation
from lightyear.board.loading import SUFFIXES, BoardFile, open_board, shipped_boards
from lightyear.board.model import can_roll
from lightyear.board.problems import BoardError, Problem
from lightyear.files.errors import InputError
from lightyear.files.folders import files_in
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
    return files_in(sources, SUFFIXES)


def summaries(files: list[str], request: Request, progress: Progress) -> Iterator[Summary]:
    """The figures are those of `skill` with the same shots and seed."""
    for done, file in enumerate(files):
        progress.update(f"Board {done + 1} of {len(files)}", done, len(files))
        try:
            yield _summary(file, request, progress)
        except BoardError as error:
            yield Summary(file, errors=error.problems)
        except InputError as error:
            yield Summary(file, errors=(Problem(str(error).rstrip(".")),))


def open_listed(source: str) -> BoardFile:
    """One of `board_files`, among which a folder with no boards stands as itself."""
    if os.path.isdir(source) and source.casefold() not in shipped_boards():  # noqa: PTH112
        raise BoardError([Problem("this folder has no .yaml files")], source)
    return open_board(source)


def _summary(source: str, request: Request, progress: Progress) -> Summary:
    file = open_listed(source)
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
