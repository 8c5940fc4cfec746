"""From a path or a shipped board's name to a board that has been read and checked."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import resources
from pathlib import Path
from typing import Any

from lightyear.board.checks.built import limit_problems, outcome_problems, validated
from lightyear.board.checks.checking import board_warnings, check_board
from lightyear.board.limits import FILE_TOO_LARGE, MAX_FILE_BYTES
from lightyear.board.model import Board
from lightyear.board.problems import BoardError, KeyPath, Problem, each_once
from lightyear.board.reading.values import MOST_PROBLEMS
from lightyear.board.reading.whole_board import Reading, read_board
from lightyear.board.text.mappings import yaml_of
from lightyear.files.atomic import write_whole
from lightyear.files.errors import InputError
from lightyear.files.text import Encoding, closest, decode, printable, quoted

DEFAULT_BOARD = "lightyear"

SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class BoardFile:
    """A board's text and all that is known of it. `path` is None for a shipped board."""

    label: str
    path: Path | None
    text: str = field(repr=False)
    encoding: Encoding
    reading: Reading = field(repr=False)
    errors: tuple[Problem, ...]

    @property
    def board(self) -> Board | None:
        """The board if it could be read. With `errors` it may be drawn, but its odds mean nothing."""
        return self.reading.board

    @cached_property
    def warnings(self) -> tuple[Problem, ...]:
        """Empty until the errors are mended."""
        if self.errors or self.board is None:
            return ()
        return tuple(map(self.reading.locate, board_warnings(self.board)))

    def further_warnings(self, *of_results: Iterable[Problem]) -> tuple[Problem, ...]:
        """Those of results that are not the file's own, each once."""
        return each_once(self.warnings, *of_results)[len(self.warnings) :]

    def with_text(self, text: str) -> "BoardFile":
        """A changed copy, which has no file of its own yet."""
        return open_text(text, self.label, None, self.encoding)

    def save(self, path: str | os.PathLike[str], *, is_reserved: bool = False) -> None:
        write_whole(path, self.encoding.encode(self.text), is_reserved=is_reserved)

    def checked_board(self) -> Board:
        """The board, or a BoardError with all of `errors`."""
        if self.errors or self.board is None:
            raise BoardError(self.errors, self.label)
        return self.board


def open_mapping(keys: Mapping[str, Any]) -> BoardFile:
    """Faults name their keys, since nobody sees the lines."""
    file = open_text(yaml_of(keys), "board")
    if file.errors:
        raise BoardError(
            replace(each, line=None, message=f"{_as_key(each.path)}{each.message}") for each in file.errors
        )
    return file


def _as_key(path: KeyPath) -> str:
    """As `Board.changed` takes it."""
    return ".".join(str(step + 1 if isinstance(step, int) else step) for step in path) + ": " * bool(path)


def checked(built: Board) -> Board:
    """A board that was built or changed in Python, checked as a file is."""
    faults: list[Problem] = []
    board: Board = validated(built, faults)
    # Each step counts on what the one before it has passed.
    faults = faults or [*limit_problems(board, board.metres_per_unit), *outcome_problems(board)]
    if faults := faults[:MOST_PROBLEMS] or check_board(board):
        raise BoardError(replace(fault, message=f"{_dotted(fault)}: {fault.message}") for fault in faults)
    return board


def _dotted(problem: Problem) -> str:
    """Such as `board.slots[0].outcome`, which stands in for a file and a line."""
    return "board" + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in problem.path)


def open_board(source: str | os.PathLike[str] = DEFAULT_BOARD) -> BoardFile:
    """Faults in the text are returned. Only a file that cannot be opened raises."""
    label = os.fspath(source)
    path = Path(os.path.expanduser(label))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    # A file wins over a shipped board of its name. A folder, such as this package's own, does not.
    if (name := _shipped_name(label)) and not path.is_file():
        return open_text(shipped_text(name), name)
    file = _open_data(_read(path, label), label, path)
    if file.board is None and is_drawing(path):
        drawing = f'"{label}"' if " " in label else label
        fix = f"Run `lightyear new my.yaml --from {drawing}` to make a board from it"
        raise BoardError([Problem("this is a drawing, not a board", fix=fix)], label)
    return file


def _open_data(data: bytes, label: str, path: Path) -> BoardFile:
    problem = FILE_TOO_LARGE
    if len(data) <= MAX_FILE_BYTES:
        try:
            text, encoding = decode(data)
        except InputError as error:
            problem = Problem(str(error), fix="Save the board as plain text in UTF-8")
        else:
            return open_text(text, label, path, encoding)
    return BoardFile(printable(label), path, "", Encoding(), Reading(None, (problem,)), (problem,))


def open_text(text: str, label: str, path: Path | None = None, encoding: Encoding | None = None) -> BoardFile:
    """Read and check text that is already in memory."""
    reading = read_board(text, label)
    misfits = check_board(reading.draft, reading.unread) if reading.draft else []
    errors = sorted([*reading.problems, *map(reading.locate, misfits)], key=lambda error: error.line or 0)
    return BoardFile(printable(label), path, text, encoding or Encoding(), reading, tuple(errors))


def is_drawing(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() in (".svg", ".dxf")


def shipped_boards() -> list[str]:
    names = (entry.name for entry in resources.files("lightyear.boards").iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def shipped_board(name: str) -> Board:
    return open_text(shipped_text(name), name).checked_board()


def shipped_text(name: str) -> str:
    if (shipped := _shipped_name(name)) is None:
        raise BoardError([Problem(f"no shipped board is called {quoted(name)}", fix=_suggestion(name, []))])
    return resources.files("lightyear.boards").joinpath(f"{shipped}.yaml").read_text(encoding="utf-8")


def _shipped_name(label: str) -> str | None:
    """Only a bare name: a missing `pegs.yaml` is the user's own file, and must not give another's odds."""
    return label.casefold() if label.casefold() in shipped_boards() else None


def _read(path: Path, label: str) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        problem = Problem("there is no such file or shipped board", fix=_suggestion(label, _beside(path)))
    except OSError as error:
        folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        problem = Problem("this is a folder, not a board" if folder else f"cannot be read: {error.strerror}")
    except ValueError:
        problem = Problem("this is not a valid file name")
    raise BoardError([problem], label)


def _beside(path: Path) -> list[str]:
    with suppress(OSError):
        return [str(other) for other in path.parent.iterdir() if set(other.suffixes) & set(SUFFIXES)]
    return []


def _suggestion(label: str, files: list[str]) -> str:
    choices = {name: name for name in shipped_boards()} | {Path(file).name: file for file in files}
    if match := closest(Path(label).name, choices):
        return f"Did you mean {quoted(choices[match], 200)}?"
    return f"The shipped boards are {', '.join(shipped_boards())}"
