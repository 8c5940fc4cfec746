"""Reading and replacing a value deep in a frozen board."""

from typing import Any, TypeVar

from lightyear.board.checks.built import validated
from lightyear.board.model import Board
from lightyear.board.problems import Problem
from lightyear.files.errors import InputError

ModelPath = tuple[str | int, ...]
"""Attribute names and indexes in the model, such as ("slots", 0, "figure", "radius")."""

Part = TypeVar("Part")


def value_at(part: Any, path: ModelPath) -> Any:
    for step in path:
        part = part[step] if isinstance(step, int) else getattr(part, step)
    return part


def replaced(part: Part, path: ModelPath, value: Any) -> Part:
    """A copy with another value. Nothing is checked; see `require_ranges`."""
    whole: Any = part
    if not path:
        whole = value
    elif isinstance(step := path[0], int):
        whole = (*whole[:step], replaced(whole[step], path[1:], value), *whole[step + 1 :])
    else:
        whole = whole.model_copy(update={step: replaced(getattr(whole, step), path[1:], value)})
    copy: Part = whole
    return copy


def updated(part: Part, path: ModelPath, **values: Any) -> Part:
    """A copy with other values for several keys of what is at `path`."""
    return replaced(part, path, value_at(part, path).model_copy(update=values))


def require_ranges(board: Board) -> None:
    """Raise if a value is outside its own range, as a negative size is."""
    faults: list[Problem] = []
    validated(board, faults)
    if faults:
        raise InputError(faults[0].sentence())
