"""The commands that give a report's figures or the next step, quoted for every shell."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lightyear.analysis.as_built.unknowns import unknowns_of
from lightyear.analysis.results import Simulation
from lightyear.analysis.tallies.comparison import Comparison
from lightyear.board.loading import BoardFile
from lightyear.board.model import can_roll
from lightyear.files.text import printable
from lightyear.report.wording.as_built import has_toys

if TYPE_CHECKING:  # `compare` need not load the report's jobs
    from lightyear.analysis.write_up import WriteUp

CHECK_THE_FILE = "Next, check the slots' sizes, places and outcomes in the board file against the real board."

_USUAL_EDGE = 20
# What some shell acts on even between double quotes. cmd.exe needs two percent signs for a variable.
_LIVE_IN_QUOTES = re.compile(r'[$`!"“”„\\]|%.*%')
_SHELLS: dict[str, Callable[[str], str]] = {
    "In cmd.exe:": lambda name: '"' + name.replace("%", '"^%"') + '"',
    "In PowerShell:": lambda name: "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", name) + "'",
    "On macOS or Linux:": shlex.quote,
}

# Flags as they are typed, and files, which each shell quotes in its own way. Empty parts are left out.
_Command = list[str | Path]


def next_step(file: BoardFile, tallies: list[Path], comparison: Comparison) -> tuple[str, list[str]]:
    """For a file that the real board differs from: a sentence, and the commands that follow it."""
    if not isinstance(physics := comparison.physics, Simulation) or physics.impossible:
        return CHECK_THE_FILE, []
    return step_to_tune(file, tallies, physics.player, physics.house_edge)


def step_to_tune(
    file: BoardFile, tallies: list[Path], player: str, drawn: float | None
) -> tuple[str, list[str]]:
    """`drawn` is the file's own edge against the player whose shots were tallied."""
    board = file.checked_board()
    if not (can_roll(board) and any(each.deviation for each in unknowns_of(board))):
        return CHECK_THE_FILE, []
    planned, has_prop = round(100 * (drawn or 0)), has_toys(board)
    edge = planned if 0 < planned < 100 else _USUAL_EDGE
    goal = f"--edge {edge}%" + " --vary tilt,launcher --tolerance 2%" * has_prop
    path, fitted, tuned = (_path_of(file, each) for each in ("", "fitted", "tuned"))
    commands: list[_Command] = [["tune", path, "--tallies", *tallies, goal, "-o", tuned]]
    if (who := _player_flag(player)) or tallies[1:]:  # `tune` takes one file or folder, of casual shots
        commands = [["fit", path, *tallies, who, "-o", fitted], ["tune", fitted, who, goal, "-o", tuned]]
    how = "resets the prop or the launcher, which costs nothing" if has_prop else "finds new prizes"
    words = (
        f"To give the real board an edge of {edge}%{', as its file has' * (edge == planned)}, type the "
        f"following, or put in another edge. It fits the board to the tallies, and then {how}. That can "
        "help players who aim a great deal, so read the expert's edge in its answer. If it is too low, "
        "add a floor, such as --floor expert=0%."
    )
    return words, _for_every_shell(commands)


def _path_of(file: BoardFile, made: str = "") -> Path:
    """The file itself, or a name for one that is `made` from it."""
    path = file.path or Path(file.label)
    return Path(f"{path.stem}-{made}.yaml") if made else path


def _player_flag(player: str) -> str:
    return "" if player == "casual" else f"--player {player}"


def _for_every_shell(commands: list[_Command]) -> list[str]:
    """Once, or for each shell if a file's name leaves no one way."""

    def typed(command: _Command, quote: Callable[[str], str]) -> str:
        parts = (_argument(quote, part) if isinstance(part, Path) else part for part in command if part)
        return printable(f"lightyear {' '.join(parts)}")

    forms = {title: [typed(each, quote) for each in commands] for title, quote in _SHELLS.items()}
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


def rerun_commands(study: "WriteUp") -> list[str]:
    board = rolled = _path_of(study.file)
    pi, games = f"--pi {study.pi!r}" if study.pi else "", f"--games {study.stall.games}"
    tallies, who, seed = study.tallies_file, _player_flag(study.player), f"--seed {study.seed}"
    with_tallies: _Command = ["--tallies", tallies] if tallies else []
    marbles: list[_Command] = []
    played: list[str] = []
    compared: list[str] = []
    if physics := study.physics:
        shots = f"--shots {physics.shots}"
        played = [shots, seed, who]
        if study.comparison and isinstance(study.comparison.physics, Simulation):
            compared = [f"--shots {study.comparison.physics.shots}", seed, who]
        if tallies and study.fitting and study.fitting.changes:
            rolled = _path_of(study.file, "fitted")
            marbles.append(["fit", board, tallies, seed, who, "-o", rolled])
        # `edge` also gives the 3D figure, but it takes the true π, and knows nothing of the tallies.
        rolling = "simulate" if study.pi or rolled != board else "edge"
        marbles += [[rolling, rolled, f"--engine {physics.engine}", *played], ["skill", rolled, shots, seed]]
    # `night` takes tallies for casual shots.
    night = [board, *with_tallies] if study.fitting and not who else [rolled]
    commands: list[_Command] = [
        ["report", board, pi, games, *played, *with_tallies, "-o report.html"],
        ["odds", board, pi],
        *marbles,
        ["night", *night, pi, games, *played],
    ]
    if tallies:
        commands.append(["compare", board, tallies, pi, *compared])
    return _for_every_shell(commands)
