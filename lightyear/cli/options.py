"""What the commands share: options and how they are read, opening a board, warnings and JSON."""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lightyear.files.errors import InputError
from lightyear.files.numbers import Percentage, parse_number, parse_share
from lightyear.report.terminal.console import warn

if TYPE_CHECKING:
    from lightyear.analysis.results import WarnedResult
    from lightyear.board.loading import BoardFile
    from lightyear.board.problems import Problem

GOAL_NOT_MET, BAD_INPUT, INTERRUPTED = 1, 2, 130


def read(flag: str, text: str, parse: Callable[[str], Decimal] = parse_number) -> float:
    try:
        return float(parse(text))
    except InputError as error:
        raise InputError(f"{flag}: {error}.") from None


def read_percentage(flag: str, text: str) -> float:
    share = read(flag, text, parse_share)
    if not text.rstrip().endswith("%"):
        raise InputError(
            f"{flag} is a percentage, so type it with its sign: {text.strip()}% or {100 * share:g}%."
        )
    return Percentage(share)


def _read_count(flag: str, text: str) -> int:
    value = read(flag, text)
    if value % 1 or value < 1:
        raise InputError(f"{flag} must be a whole number of 1 or more, not {text}.")
    return int(value)


def option(metavar: str, words: str) -> Any:
    return typer.Option(metavar=metavar, help=words)


def number(metavar: str, words: str, reader: Callable[[str, str], float] = read) -> Any:
    """An option whose number may be typed as in a board file, such as 1e6 or 3,14."""

    def value_of(flag: typer.CallbackParam, text: str | None) -> float | None:
        return None if text is None else reader(flag.opts[0], text)

    return typer.Option(metavar=metavar, help=words, parser=str, callback=value_of)


def count(words: str, metavar: str = "N") -> Any:
    return number(metavar, words, _read_count)


def percentage(metavar: str, words: str) -> Any:
    return number(metavar, words, read_percentage)


def output(metavar: str, words: str) -> Any:
    return typer.Option("--out", "-o", metavar=metavar, help=words)


BoardArgument = Annotated[
    str, typer.Argument(metavar="BOARD", help="A board file, or a shipped board's name.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int | None, option("N", "Repeat an earlier run. Default: a new seed.")]
Workers = Annotated[int | None, option("N", "Cores to use. Default: all.")]
Player = Annotated[str, option("NAME", "Who shoots: casual, novice, regular or expert.")]
Games = Annotated[int, count("Games in the evening.")]
Pi = Annotated[float | None, number("3.14", "Work areas out with this value of π.")]


def open_checked(source: str, engine: str | None = None) -> "BoardFile":
    """A board without errors, its warnings shown. An `engine` keeps those that hold under its laws."""
    from lightyear.board.checks.checking import board_warnings
    from lightyear.board.loading import open_board

    file = open_board(source)
    board, warnings = file.checked_board(), file.warnings
    if engine:
        as_rolled = board.model_copy(update={"physics": "3d" if engine.lower() == "3d" else "flat"})
        holding = {each.topic for each in board_warnings(as_rolled)}
        warnings = tuple(each for each in warnings if each.topic in holding)
    warn(warning.describe(file.label) for warning in warnings)
    return file


def warn_of(file: "BoardFile", *results: "WarnedResult | None", also: Iterable["Problem"] = ()) -> None:
    """The results' warnings, each once, less those that `open_checked` has shown."""
    warnings = file.further_warnings(*(result.problems for result in results if result), also)
    warn(warning.sentence() for warning in warnings)


def problem_keys(problem: "Problem", file: str) -> dict[str, Any]:
    return {"file": file, "line": problem.line, "message": problem.message, "fix": problem.fix}


def keys_of(result: Any, *left_out: str) -> dict[str, Any]:
    """A result's fields, for `print_json`. Only an aim on a launcher's line has a place."""
    pairs = ((field.name, getattr(result, field.name)) for field in fields(result))
    return {key: value for key, value in pairs if key not in left_out and (key, value) != ("place", None)}


def print_json(**results: Any) -> None:
    def plain(value: Any) -> Any:
        return keys_of(value) if is_dataclass(value) else float(value)

    print(json.dumps(results, default=plain, indent=2, allow_nan=False))
