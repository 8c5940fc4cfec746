"""A board's text brought in line with a changed model. Only what differs is touched."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from lightyear.board.checks.part_faults import figure_problems
from lightyear.board.model import Board
from lightyear.board.problems import BoardError, Problem
from lightyear.board.reading.whole_board import read_board
from lightyear.board.text.aliases import unsharing_edits
from lightyear.board.text.edits import Place
from lightyear.board.text.splicing import splice
from lightyear.board.writing.differences import Differences, Sources, outcome_number
from lightyear.files.errors import InputError
from lightyear.files.text import quoted


def rewrite(
    text: str,
    board: Board,
    *,
    slot_sources: Sequence[int | None] | None = None,
    obstacle_sources: Sequence[int | None] | None = None,
    source_name: str = "board",
) -> str:
    """`text` with its values changed to those of `board`. Comments, order, spacing and units stay.

    `slot_sources[i]` is the index in the text's list that group i came from, or None for a new group.
    By default each group keeps its index. `obstacle_sources` is the same for obstacles.
    `source_name` is the label that the text was read under, which names a board that has no `name`.

    Raises InputError if a file cannot hold the board. Parts that overlap are no hindrance.
    """
    root, old = _read(text, source_name)
    sources = {
        "slots": _checked_sources(slot_sources, len(old.slots), len(board.slots)),
        "obstacles": _checked_sources(obstacle_sources, len(old.obstacles), len(board.obstacles)),
    }
    _refuse_impossible_sizes(old, board)
    # A currency that was only implied by a sign has to be stated once the last sign is gone.
    for state_currency in (False, True):
        while True:
            comparison = Differences(root, old, board, sources, state_currency=state_currency)
            if not (preparation := unsharing_edits(root, comparison.edits)):
                break
            text = splice(text, root, preparation)
            root, _ = _read(text, source_name)
        result = splice(text, root, comparison.edits) if comparison.edits else text
        written = old if result == text else _read(result, source_name)[1]
        if written.currency == board.currency:
            break
    _verify(written, board, comparison.chosen_colors)
    return result


def _read(text: str, source_name: str) -> tuple[Place, Board]:
    reading = read_board(text, source_name)
    if reading.tree is None or reading.board is None:
        raise _refusal(reading.problems)
    return Place(reading.tree), reading.board


def _refusal(problems: Sequence[Problem]) -> BoardError:
    """Without lines, which would be those of a text that nobody sees."""
    return BoardError(Problem(problem.message, problem.path, fix=problem.fix) for problem in problems)


def _checked_sources(sources: Sources | None, old_count: int, new_count: int) -> Sources:
    if sources is None:
        return [index if index < old_count else None for index in range(new_count)]
    bounded = [-1, *(source for source in sources if source is not None), old_count]
    if len(sources) != new_count or any(first >= second for first, second in pairwise(bounded)):
        raise ValueError(f"expected {new_count} sources, each None or a rising index below {old_count}")
    return sources


def _refuse_impossible_sizes(old: Board, board: Board) -> None:
    """Points may be at fault on the way to their final form, and a fault that was there may stay."""
    problems = [problem for problem in figure_problems(board) if problem.path[-1] != "points"]
    known = {problem.topic for problem in figure_problems(old)} if problems else set()
    if fresh := [problem for problem in problems if problem.topic not in known]:
        raise _refusal(fresh)


def _verify(written: Board, wanted: Board, chosen_colors: Collection[str]) -> None:
    found, expected = (_comparable(board, chosen_colors) for board in (written, wanted))
    for part in expected | found:
        if found.get(part) != expected.get(part):
            raise InputError(f"the change cannot be saved: {part} would not read back as given")


def _comparable(board: Board, chosen_colors: Collection[str]) -> dict[str, Any]:
    used = {name for group in board.slots for name in group.outcome}
    parts: dict[str, Any] = {}
    for outcome in board.outcomes:
        if outcome.name in used or outcome_number(outcome.name) is None:
            color = outcome.color.lower() if outcome.name in chosen_colors else None
            label = f"the outcome {quoted(outcome.name, len(outcome.name))}"
            parts.setdefault(label, []).append(dict(outcome) | {"color": color})
    return parts | {quoted(key): value for key, value in board if key != "outcomes"}
