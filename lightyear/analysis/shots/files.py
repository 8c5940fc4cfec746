"""Shots in CSV files: launches to roll, and a row for each shot that was rolled."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from lightyear.analysis.request import check_launch
from lightyear.analysis.shots.counts import is_counted
from lightyear.board.model import Board, RollingBoard
from lightyear.files.atomic import atomic_write, reserve
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_angle, parse_float, parse_length, parse_speed
from lightyear.files.tables import Row, read_columns, safe_cell
from lightyear.physics.batch import Chunk
from lightyear.physics.endings import ENDINGS
from lightyear.physics.engine import Landings
from lightyear.physics.launches import ListedLaunches

_HEADER = "shot,angle,speed,outcome,slot,ending,time,x,y"


def listed_launches(
    board: RollingBoard, source: str | os.PathLike[str] | Iterable[Sequence[float]]
) -> tuple[ListedLaunches, bool]:
    """Every launch of a file or a list, checked before the first is rolled, and whether all had a place."""
    has_places = True

    def checked(angle: float, speed: float, place: float | None = None) -> tuple[float, float, float]:
        nonlocal has_places
        has_places &= place is not None
        check_launch(board, angle, speed, place or 0)
        return angle + 0.0, speed + 0.0, place or 0  # adding 0.0 drops the sign of -0

    def from_file(path: Path) -> Iterator[tuple[float, float, float]]:
        readers: tuple[Callable[[str], Decimal], ...] = (
            parse_angle,
            partial(parse_speed, units=board.units),
            partial(parse_length, units=board.units),
        )
        optional = ("place",) if board.launcher.to else ()
        for row, cells in read_columns(path, ("angle", "speed"), optional):
            try:
                launch = checked(*map(_measure, cells, readers))
            except InputError as error:
                raise InputError(f"{path}, row {row}: {error}") from None
            yield launch

    def from_list(launches: Iterable[Sequence[float]]) -> Iterator[tuple[float, float, float]]:
        for given in launches:
            if len(launch := tuple(given) if np.iterable(given) else ()) not in (2, 3):
                raise InputError(f"A launch is an angle, a speed and perhaps a place, not {given!r}.")
            yield checked(*launch)

    is_file = isinstance(source, str | os.PathLike)
    launches = ListedLaunches(
        from_file(Path(source)) if isinstance(source, str | os.PathLike) else from_list(source)
    )
    if not launches.count:
        raise InputError(f"{source} has a header but no launches." if is_file else "There are no launches.")
    return launches, has_places


def engine_named_in(path: str | os.PathLike[str]) -> str | None:
    """A web page's rolls say which engine rolled them, since among pegs no other ends each shot the same."""
    if not os.path.isfile(path):  # noqa: PTH113 (a pipe can be read only once)
        return None
    cells = next(read_columns(path, ("angle", "speed"), ("engine",)), Row(0, ())).cells[2:]
    return cells[0] if cells in (("fast",), ("3d",)) else None


def _measure(cell: str, with_unit: Callable[[str], Decimal]) -> float:
    names_unit = cell[-1:].isalpha() or cell.endswith(("°", "˚"))
    return float(with_unit(cell)) if names_unit else parse_float(cell)


def _outcome_names(board: Board) -> list[str]:
    """By slot, with the misses first. The last is for a stuck marble that is shot again."""
    is_taken = any(outcome.name.casefold() == "stuck" for outcome in board.outcomes)
    return [*board.landing_outcomes, "" if is_taken else "stuck"]


def _outcome_indexes(board: Board, landings: Landings) -> NDArray[np.int64]:
    return np.where(is_counted(board, landings), landings["slot"], -1)


def shot_records(board: Board, chunks: Sequence[Chunk]) -> np.recarray:
    """The columns of a shots file, at full precision. `slot` is 0 for a miss."""
    launches = np.concatenate([chunk.launches for chunk in chunks])
    landings = np.concatenate([chunk.landings for chunk in chunks])
    columns = {
        "shot": np.arange(1, len(launches) + 1),
        "angle": launches["angle"],
        "speed": launches["speed"],
        "outcome": np.array(_outcome_names(board))[_outcome_indexes(board, landings)],
        "slot": landings["slot"],
        "ending": np.array(ENDINGS)[landings["ending"]],
        "time": landings["time"],
        **{axis: landings[axis] / board.metres_per_unit for axis in "xy"},
        **({"place": launches["place"]} if board.launcher and board.launcher.to else {}),
    }
    types = [(name, column.dtype) for name, column in columns.items()]
    records: np.recarray = np.rec.fromarrays(list(columns.values()), types)
    return records


def outcome_cells(board: Board) -> list[str]:
    """The outcome and the slot as they stand in a row, in the order of `_outcome_names`."""
    slots = ["", *range(1, len(board.landing_outcomes)), ""]
    return [
        f"{_quoted(safe_cell(name))},{slot}" for name, slot in zip(_outcome_names(board), slots, strict=True)
    ]


class ShotWriter:
    def __init__(self, board: Board, file: IO[bytes]) -> None:
        self._board, self._file, self._unit = board, file, board.metres_per_unit
        self._outcome_and_slot = outcome_cells(board)
        # Without the mark, spreadsheets take the names for Windows-1252.
        is_ascii = all(name.isascii() for name in self._outcome_and_slot)
        self._has_places = bool(board.launcher and board.launcher.to)
        file.write(("\ufeff" * (not is_ascii) + _HEADER + ",place" * self._has_places + "\n").encode())

    def write(self, chunk: Chunk) -> None:
        landings = chunk.landings
        rows = zip(
            range(chunk.first + 1, chunk.first + 1 + len(landings)),
            chunk.launches["angle"].tolist(),
            chunk.launches["speed"].tolist(),
            _outcome_indexes(self._board, landings).tolist(),
            landings["ending"].tolist(),
            landings["time"].tolist(),
            *((np.round(landings[axis] / self._unit, 6) + 0.0).tolist() for axis in "xy"),
            strict=True,
        )
        labels = self._outcome_and_slot
        lines = [
            f"{shot},{angle!r},{speed!r},{labels[slot]},{ENDINGS[ending]},{time:.6f},{x:.6f},{y:.6f}\n"
            for shot, angle, speed, slot, ending, time, x, y in rows
        ]
        if self._has_places:
            places = chunk.launches["place"].tolist()
            lines = [f"{line[:-1]},{place!r}\n" for line, place in zip(lines, places, strict=True)]
        self._file.write("".join(lines).encode(errors="replace"))


@contextmanager
def write_shots(board: Board, path: str | os.PathLike[str]) -> Iterator[ShotWriter]:
    reserve(path)
    with atomic_write(path, is_reserved=True) as file:
        yield ShotWriter(board, file)


def _quoted(cell: str) -> str:
    line = io.StringIO()
    csv.writer(line).writerow([cell])
    return line.getvalue().removesuffix("\r\n")
