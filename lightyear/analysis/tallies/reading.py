"""Real shots that someone counted, read from a spreadsheet."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

from lightyear.analysis.request import whole_number
from lightyear.analysis.tallies.cells import STUCK, BoardNames, Landing, RowError, is_number, parse_count
from lightyear.analysis.tallies.columns import COUNT_TITLES, NAME_TITLES
from lightyear.analysis.tallies.counting import Count
from lightyear.analysis.tallies.layouts import find_layout
from lightyear.board.model import MISS, Board
from lightyear.files.errors import InputError
from lightyear.files.folders import files_in
from lightyear.files.tables import open_table
from lightyear.files.text import printable

MOST_TALLIED = 100_000_000
_MOST_ROWS = 1_048_576  # as in a spreadsheet


@dataclass(frozen=True)
class Tallies:
    """The shots of each outcome that the file names, in the board's order."""

    counts: dict[str, int]
    # Where the file counts by slot: every slot by its number, and 0 for the misses if they were recorded.
    by_slot: dict[int, int] | None = None

    @property
    def shots(self) -> int:
        return sum(self.counts.values())

    @property
    def misses_recorded(self) -> bool:
        return MISS in self.counts if self.by_slot is None else 0 in self.by_slot


class _File(NamedTuple):
    path: Path
    own: Counter[Landing]
    showers: Counter[Landing]
    aimed: int
    saved: bytes  # the whole file, if a web page saved it


def tally_files(sources: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Each once, with a folder replaced by the spreadsheets in it and under it."""
    files = files_in([os.fspath(source) for source in sources], (".csv", ".xlsx"))
    if empty := next(filter(os.path.isdir, files), None):
        raise InputError(f"{printable(empty)}: this folder has no .csv or .xlsx files.")
    return list(map(Path, files))


def read_tallies(board: Board, *sources: str | os.PathLike[str]) -> Tallies:
    """Pools files and folders. A web page's showers are left out if there are players' shots too."""
    files = _without_earlier_saves([_read_file(board, path) for path in tally_files(sources)])
    with_misses = {_tallies(board, file.own).misses_recorded: file.path for file in files if file.own}
    if len(with_misses) > 1:
        lacking, having = (printable(str(with_misses[has])) for has in (False, True))
        raise InputError(
            f"{lacking} has no row for miss, though {having} has. Add one, even if its count is 0."
        )
    own, showers = Counter[Landing](), Counter[Landing]()
    for file in files:
        own.update(file.own)
        showers.update(file.showers)
    if own and showers:
        words = f"Only players' shots count, and not the {showers.total():,} of the showers."
        warnings.warn(words, stacklevel=2)
    if aimed := sum(file.aimed for file in files):
        warnings.warn(
            f"Players aimed {aimed:,} of these shots, so the tallies can differ from the figures though the "
            "board is right. For random shots, have them choose the casual hand.",
            stacklevel=2,
        )
    if (tallies := _tallies(board, own or showers)).shots > MOST_TALLIED:
        label = printable(os.fspath(sources[0]))
        raise InputError(f"{label}: {tallies.shots:,} shots are more than the limit of {MOST_TALLIED:,}.")
    return tallies


def _without_earlier_saves(files: list[_File]) -> list[_File]:
    """A page saves all its rolls so far, so a later file repeats an earlier one."""
    kept: list[_File] = []
    for file in sorted(files, key=lambda file: -len(file.saved)):
        if later := next((each for each in kept if file.saved and each.saved.startswith(file.saved)), None):
            words = f"{file.path} is left out, because its rolls are in {later.path} too."
            warnings.warn(printable(words), stacklevel=3)
        else:
            kept.append(file)
    return kept


def _read_file(board: Board, path: Path) -> _File:
    """It has counts by outcome or by slot, or one shot a row."""
    label, names = printable(os.fspath(path)), BoardNames(board)
    with open_table(path, (*NAME_TITLES, *COUNT_TITLES), _MOST_ROWS) as (rows, separator):
        if (first := next(rows, None)) is None:
            raise InputError(f"{label}: the file is empty. It needs outcome,count rows or one outcome a row.")
        try:
            columns, body = find_layout(chain([first], rows), names)
            count = Count(body, columns, separator)
            if not (columns.counts or columns.says_shots):
                _refuse_counts_as_shots(board, count, names)
            if columns.names is names.slots:
                _refuse_outcomes_as_slots(board, count, names)
            own, showers = count.landings(names)
        except RowError as error:
            raise InputError(f"{label}, {error}") from None
    if not (tallies := _tallies(board, own or showers)).shots:
        raise InputError(f"{label}: the file has no shots.")
    if not tallies.misses_recorded and tallies.shots == tallies.counts.get(MISS):
        raise InputError(f"{label}: every shot is in a slot that counts as a miss. Add a row for miss.")
    is_saved = columns.source is not None and path.is_file()
    aimed = sum(shots for entry, shots in count.shots.items() if entry.is_aimed)
    return _File(path, own, showers, aimed, path.read_bytes() if is_saved else b"")


def tallies_of(board: Board, counts: Mapping[Any, int]) -> Tallies:
    """From Python. Whole numbers are slots, with "miss" beside them, and text is an outcome's name."""
    names = BoardNames(board)
    in_words = [key for key in counts if not isinstance(key, Integral)]
    is_by_slot = len(in_words) < len(counts)
    if is_by_slot and any(names.outcomes.find(str(key)) not in (MISS, STUCK) for key in in_words):
        raise InputError(
            "Tallies are by slot number or by outcome, not both. Write an outcome such as 4 as '4'."
        )
    shots: Counter[Landing] = Counter()
    for key, count in counts.items():
        landing = names.landing(names.slots if is_by_slot else names.outcomes, str(key))
        shots[landing] += whole_number(f"tallies[{key!r}]", count, 0, MOST_TALLIED) or 0
    if not (tallies := _tallies(board, shots)).shots:
        raise InputError("The tallies have no shots.")
    return tallies


def _tallies(board: Board, shots: Counter[Landing]) -> Tallies:
    """They are by slot only if the slot of every shot is known."""
    shots = shots.copy()
    stuck = sum(shots.pop(landing) for landing in list(shots) if landing.outcome == STUCK)
    if stuck and board.rules.stuck == "miss":
        if not (misses := [landing for landing in shots if landing.outcome == MISS and not landing.slot]):
            raise InputError(
                "The tallies have stuck marbles, which on this board are misses, but no row for miss. "
                "Add one, or if they were shot again, add `stuck: again` to the board's rules."
            )
        shots[misses[0]] += stuck
    by_outcome: Counter[str] = Counter()
    by_slot = dict.fromkeys(range(1, len(board.slot_outcomes) + 1), 0)
    for (outcome, slot), count in shots.items():
        by_outcome[outcome] += count
        if slot is not None:
            by_slot[slot] = count
    in_order = {each.name: by_outcome[each.name] for each in board.outcomes if each.name in by_outcome}
    has_slots = all(landing.slot is not None for landing in shots)
    return Tallies(in_order, dict(sorted(by_slot.items())) if has_slots else None)


def _refuse_outcomes_as_slots(board: Board, count: Count, names: BoardNames) -> None:
    """People call a slot by the number painted on it, so a list of just those may not be slot numbers."""
    first_spellings = {names.slots.find(entry.name): entry.name for entry in reversed(count.shots)}
    cells = [cell for slot, cell in first_spellings.items() if slot not in (MISS, STUCK)]
    is_every_outcome = set(map(names.outcomes.find, cells)) == set(board.slot_outcomes) - {MISS}
    if is_every_outcome and len(cells) < len(board.slot_outcomes) and names.could_be_either(cells):
        raise RowError(
            next(iter(count.first_rows.values())),
            "these could be slot numbers or outcomes. For outcomes, title them 'outcome'. "
            "For slots, list every slot, or write each as in 'slot 3'.",
        )


def _refuse_counts_as_shots(board: Board, count: Count, names: BoardNames) -> None:
    """Where outcomes are numbers, a column with a count for each bin looks just like a list of shots."""
    if not count.shots or any(total.stated for total in count.totals):  # a total has confirmed the shots
        return
    columns, separator = count.columns, count.separator
    first, shots = next(iter(count.first_rows.values())), count.shots.total()
    # A bin that caught nothing may have been left blank, the first one too.
    top = columns.header.number if columns.header else 0
    if not _numbers_of_bins(board) & {shots, count.last_row - first.number + 1, count.last_row - top}:
        return
    try:
        if_counts = sum(parse_count(entry.name, separator) * times for entry, times in count.shots.items())
    except InputError:
        return
    title = "slot" if columns.names is names.slots else "outcome"
    raise RowError(
        first,
        f"these numbers could be the {title}s of {shots:,} shots, or a count for each bin, "
        f"{if_counts:,} shots in all. For shots, title the column '{title}'. For counts, title it "
        "'count', and name each bin in a column called 'outcome' or 'slot'.",
    )


def _numbers_of_bins(board: Board) -> set[int]:
    """How long a column would be with a count for each slot or each outcome, and perhaps for the misses."""
    named = [outcome.name for outcome in board.outcomes if outcome.name != MISS]
    numbered = [name for name in named if is_number(name)]
    bins = (board.slot_outcomes, set(board.slot_outcomes) - {MISS}, named, numbered)
    return {len(each) + misses for each in bins for misses in (0, 1)}
