"""The `lightyear` command. Each command imports what it needs, so that the quick ones start quickly."""

import codecs
import io
import os
import signal
import sys
import warnings
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from lightyear.cli import boards, odds, stall, windows, write_ups
from lightyear.cli.cards import commands as cards
from lightyear.cli.options import BAD_INPUT
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import tell, warn

_IN_ASCII = {
    **{"−": "-", "×": "x", "÷": "/", "±": "+/-", "π": "pi", "Σ": "sum", "°": " deg", "·": "-", "…": "..."},
    **{"█": "#", "●": "*", "♣": "c", "♦": "d", "♥": "h", "♠": "s", "–": "-", "’": "'", "“": '"', "”": '"'},
    **{power: f"^{digit}" for digit, power in enumerate("²³⁴⁵⁶", 2)},
}


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _hide_types_of_flags(self, ctx)
        return super().parse_args(ctx, args)


def _hide_types_of_flags(command: Any, context: Any) -> None:
    """Typer's help shows <bool> beside a flag, which leads people to type `--json true`."""
    for parameter in command.get_params(context):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _hide_types_of_flags(subcommand, context)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("edge", help="The house edge by area and by simulated marble, side by side.")(odds.roll)
app.command()(odds.odds)
app.command("simulate", help="Roll marbles without a window.")(odds.roll)
for command in (
    odds.skill,
    stall.tune,
    windows.play,
    windows.edit,
    write_ups.report,
    stall.night,
    boards.export,
    write_ups.share,
    stall.compare,
    stall.fit,
    write_ups.summary,
    boards.check,
    boards.draw,
    boards.boards,
    boards.new,
):
    app.command()(command)
app.add_typer(cards.app, name="cards")


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """The true house edge of a marble game, by area and by simulation. Start with: lightyear edge"""
    if version:
        from importlib import metadata

        print(f"lightyear {metadata.version('lightyear')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """For what a stream's encoding lacks, as a redirected one on Windows lacks π and the minus sign."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return _IN_ASCII.get(letter) or letter.encode("ascii", "backslashreplace").decode(), error.start + 1


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    warn([str(message)])


def _arguments() -> list[str]:
    """Shells on Windows leave the home folder's `~` to the program."""
    homes = ("~/", "~\\") if sys.platform == "win32" else ()
    return [os.path.expanduser(each) if each.startswith(homes) else each for each in sys.argv[1:]]  # noqa: PTH111


def main() -> None:
    codecs.register_error("lightyear", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lightyear")
    for name in ("SIGTERM", "SIGHUP"):
        # Leaving by an exception lets a half-written file and the workers be cleared away.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    run_command(_arguments())


def run_command(arguments: list[str]) -> None:
    warnings.showwarning = _show_warning
    try:
        # On Windows, typer would take board[1].yaml for a pattern, and open board1.yaml.
        app(arguments, prog_name="lightyear", windows_expand_args=False)
    except (InputError, OSError) as error:
        for line in str(error).split("\n"):
            tell(line, "Error", "bold red")
        sys.exit(BAD_INPUT if isinstance(error, InputError) else 1)
