"""Faults that reading a file would have found, in a board that was built or changed in Python."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from lightyear.board.colors import parse_color
from lightyear.board.keys import Key, Kind, keys_of
from lightyear.board.limits import length_fault
from lightyear.board.model import MISS, Board, Frozen
from lightyear.board.problems import KeyPath, Problem
from lightyear.files.errors import InputError
from lightyear.files.numbers import LARGEST, parse_money
from lightyear.files.text import quoted


def validated(part: Any, problems: list[Problem], path: KeyPath = ()) -> Any:
    """A copy whose values have their fields' types, which `model_copy` does not see to. Faults are added."""
    if isinstance(part, tuple) and part and isinstance(part[0], Frozen):
        return tuple(validated(each, problems, (*path, index)) for index, each in enumerate(part))
    if not isinstance(part, Frozen):
        return part
    try:
        part = part.model_validate(vars(part))
    except ValidationError as error:
        for fault in error.errors():
            where = (*path, *fault["loc"])
            key = next(step for step in reversed(where) if isinstance(step, str)).replace("_", " ")
            message = {
                "extra_forbidden": f"there is no key {quoted(key)}",
                "missing": f"{key} lacks a value",
            }.get(fault["type"], fault["msg"].replace("Input", key).replace("Tuple", key))
            problems.append(Problem(message, where))
    inner = {key: validated(value, problems, (*path, key)) for key, value in vars(part).items()}
    return part.model_copy(update=inner)


def limit_problems(part: Frozen, metres_per_unit: float, path: KeyPath = ()) -> Iterator[Problem]:
    """Lengths and amounts beyond the limits, in a part that has been `validated`."""
    for name, key in keys_of(type(part)).items():
        value = getattr(part, name)
        if isinstance(value, Frozen):
            yield from limit_problems(value, metres_per_unit, (*path, name))
        elif key.is_list and key.is_section:
            for index, each in enumerate(value):
                yield from limit_problems(each, metres_per_unit, (*path, name, index))
        elif value is not None and (fault := _beyond_limits(key, value, metres_per_unit)):
            yield Problem(fault, (*path, name))


def _beyond_limits(key: Key, value: Any, metres_per_unit: float) -> str | None:
    if isinstance(value, tuple):
        return next(filter(None, (_beyond_limits(key, each, metres_per_unit) for each in value)), None)
    if key.kind is Kind.MONEY:
        try:
            parse_money(f"{value:.9e}")
        except InputError as error:
            return str(error)
    elif key.kind.is_length and (fault := length_fault(key.kind, value * metres_per_unit)):
        return f"{key.name} {fault}"
    elif key.type in (int, Decimal) and value > LARGEST:
        return f"{key.name_in_file} is beyond the limit of {LARGEST:,f}"
    elif key.name == "label" and not value.strip():
        return "a label needs some text, or else None"
    return None


def outcome_problems(board: Board) -> Iterator[Problem]:
    names = Counter(outcome.name for outcome in board.outcomes)
    if MISS not in names:
        yield Problem(f"there is no outcome {quoted(MISS)}, for a shot that finds no slot", ("outcomes",))
    for index, outcome in enumerate(board.outcomes):
        if not outcome.name.strip():
            yield Problem("an outcome needs a name", ("outcomes", index))
        elif names[outcome.name] > 1:
            yield Problem(f"the outcome {quoted(outcome.name)} is listed twice", ("outcomes", index))
        if parse_color(outcome.color) is None:
            yield Problem(f"unknown colour {quoted(outcome.color)}", ("outcomes", index))
    for index, group in enumerate(board.slots):
        for name in sorted(set(group.outcome) - names.keys()):
            yield Problem(f"unknown outcome {quoted(name)}", ("slots", index), fix="List it in 'outcomes'")
