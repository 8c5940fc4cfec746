"""The terminal: results on standard output, all else on standard error, and users' text never as markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.progress import Progress as Bars
from rich.table import Table
from rich.text import Text

from lightyear.analysis.progress import Progress
from lightyear.files.text import printable

output = Console(markup=False, emoji=False, highlight=False)
messages = Console(markup=False, emoji=False, highlight=False, stderr=True)


def plain(text: str, style: str = "", console: Console = output) -> Text:
    """What the stream cannot encode is replaced here, so that a table's columns allow for it."""
    lines = "\n".join(map(printable, text.split("\n")))
    errors = getattr(console.file, "errors", None) or "replace"
    return Text(lines.encode(console.encoding, errors).decode(console.encoding), style)


def say(text: str = "", style: str = "", *, is_command: bool = False) -> None:
    # A file or a pipe gets each sentence whole, and a command is kept whole for copying.
    output.print(plain(text, style), soft_wrap=is_command or not output.is_terminal, width=100)


def say_each(lines: Iterable[str], *, indent: str = "") -> None:
    for line in lines:
        say(indent + line)


def tell(text: str, label: str = "", style: str = "yellow") -> None:
    words = plain(text, console=messages)
    messages.print(Text.assemble((f"{label}: " if label else "", style), words), soft_wrap=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(warning, "Warning")


def show_table(
    headings: Sequence[str],
    *sections: Iterable[Sequence[str | Text]],
    text_columns: int = 1,
    space_after: bool = True,
) -> None:
    """Sections of rows under headings. The first columns are text, and the others figures."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column, heading in enumerate(headings):
        is_text = column < text_columns
        table.add_column(plain(heading), justify="left" if is_text else "right", overflow="fold")
    for section in sections:
        for row in section:
            table.add_row(*(plain(cell) if isinstance(cell, str) else cell for cell in row))
        table.add_section()
    output.print()
    output.print(table)
    if space_after:
        output.print()


class TerminalProgress(Progress):
    """A bar on standard error for as long as the `with` block lasts, if that is a terminal."""

    def __init__(self) -> None:
        self._bars = Bars(console=messages, transient=True, redirect_stdout=False)
        self._task = self._bars.add_task("Getting ready", total=None)

    def __enter__(self) -> "TerminalProgress":
        if messages.is_terminal:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if messages.is_terminal:
            self._bars.stop()

    def notice(self, text: str) -> None:
        tell(text)

    def update(self, doing: str, done: float, total: float) -> None:
        self._bars.update(self._task, description=doing, completed=done, total=total)
