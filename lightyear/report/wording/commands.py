"""The commands that give a report's figures or the next step, quoted for every shell."""

import re
import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lightyear.board.loading import BoardFile
from lightyear.files.text import printable

if TYPE_CHECKING:  # `compare` need not load the report's jobs
    from lightyear.analysis.write_up import WriteUp

# What some shell acts on even between double quotes. cmd.exe needs two percent signs for a variable.
_LIVE_IN_QUOTES = re.compile(r'[$`!"“”„\\]|%.*%')
_SHELLS: dict[str, Callable[[str], str]] = {
    "In cmd.exe:": lambda name: '"' + name.replace("%", '"^%"') + '"',
    "In PowerShell:": lambda name: "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", name) + "'",
    "On macOS or Linux:": shlex.quote,
}


def rerun_commands(study: "WriteUp") -> list[str]:
    return _for_every_shell(partial(_commands_for, study))


def fit_commands(file: BoardFile, tallies: Path, player: str) -> list[str]:
    """The fit, and a report on the fitted board."""
    board, who = _path_of(file), "" if player == "casual" else f" --player {player}"

    def commands(argument: Callable[[Path], str]) -> list[str]:
        fitted, page = (argument(Path(f"{board.stem}-fitted.{suffix}")) for suffix in ("yaml", "html"))
        return [
            f"fit {argument(board)} {argument(tallies)}{who} -o {fitted}",
            f"report {fitted}{who} -o {page}",
        ]

    return _for_every_shell(commands)


def _path_of(file: BoardFile) -> Path:
    return file.path or Path(file.label)


def _for_every_shell(commands: Callable[[Callable[[Path], str]], list[str]]) -> list[str]:
    """Once, or for each shell if a file's name leaves no one way."""
    forms = {
        title: [printable(f"lightyear {line}") for line in commands(partial(_argument, quote))]
        for title, quote in _SHELLS.items()
    }
    first, *others = forms.values()
    if all(other == first for other in others):
        return first
    return [line for title, lines in forms.items() for line in ("", title, *lines)][1:]


def _argument(quote: Callable[[str], str], path: Path) -> str:
    name = path.as_posix()
    if name.startswith("-"):
        name = f"./{name}"
    if re.fullmatch(r"[\w./-]+", name):
        return name
    return quote(name) if _LIVE_IN_QUOTES.search(name) else f'"{name}"'


def _commands_for(study: "WriteUp", argument: Callable[[Path], str]) -> list[str]:
    board = argument(_path_of(study.file))
    pi = f" --pi {study.pi!r}" if study.pi else ""
    tallies = argument(study.tallies_file) if study.tallies_file else ""
    played, marbles = "", []
    if physics := study.physics:
        sample = f" --shots {physics.shots} --seed {study.seed}"
        played = sample + ("" if study.player == "casual" else f" --player {study.player}")
        # `edge` also gives the 3D figure, but its area column always takes the true π.
        rolling = "simulate" if study.pi else "edge"
        marbles = [f"{rolling} {board} --engine {physics.engine}{played}", f"skill {board}{sample}"]
    with_tallies = tallies and f" --tallies {tallies}"
    return [
        f"report {board}{pi} --games {study.stall.games}{played}{with_tallies} -o report.html",
        f"odds {board}{pi}",
        *marbles,
        f"night {board}{pi} --games {study.stall.games}{played}",
        *([f"compare {board} {tallies}{pi}{played}"] if tallies else []),
    ]
