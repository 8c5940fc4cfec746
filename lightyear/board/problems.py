"""What is wrong with a board, and where: in its file and on its table."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from lightyear.board.model import Point
from lightyear.files.errors import InputError
from lightyear.files.text import printable

KeyPath = tuple[str | int, ...]
"""Keys and list indexes from the top of the file, such as ("slots", 0, "diameter")."""

ProblemKind = Literal[
    # What is refused.
    "error",
    # Warnings about the board itself.
    "marble does not fit",
    "small hole",
    "impossible bounce",
    "outside the target",
    "unused outcome",
    "no slots",
    # About its figures.
    "endless by area",
    "endless by marble",
    "house loses by area",
    "house loses by marble",
    "approximate totals",
    "flat and 3d differ",
    "wide range",
    # About its shots.
    "stuck",
    "still rolling",
    "high hops",
    "escaped",
    "unreached",
    "rolls back",
    "mostly misses",
    "sensitive to the step",
    "one shot",
    "no place given",
    # About a player.
    "no aim",
    "no figures",
    "unsettled aim",
    "not ruled out",
    "loophole",
    "beaten",
    # About the run.
    "interrupted",
    "worker lost",
    "precision not reached",
    "not saved",
]


@dataclass(frozen=True)
class Problem:
    """An error or a warning. Code decides by its kind and by what it is about, and never by its words."""

    message: str
    path: KeyPath = ()
    line: int | None = None
    fix: str | None = None
    place: Point | None = None
    # Numbers, which count from 1.
    slots: tuple[int, ...] = ()
    obstacles: tuple[int, ...] = ()
    kind: ProblemKind = "error"
    # What tells it from others of its kind, such as a player's name, where `path` does not.
    about: Hashable = None
    # Of the marbles, where it concerns only some.
    share: float | None = None

    @property
    def topic(self) -> tuple[ProblemKind, Hashable]:
        """Two warnings with one topic say the same thing, though their counts may differ."""
        return self.kind, self.path if self.about is None else self.about

    def describe(self, source: str = "") -> str:
        """`file:line: cause. fix`, without the parts that are unknown."""
        where = ":".join(str(part) for part in (source, self.line) if part)
        words = " ".join(
            part if part.endswith((".", "?")) else part + "." for part in (self.message, self.fix) if part
        )
        return printable(f"{where}: {words}" if where else words)

    def sentence(self) -> str:
        """As a result holds it: the same words, whether or not the board came from a file."""
        words = replace(self, line=None).describe()
        return words[:1].upper() + words[1:]


def each_once(*warnings: Iterable[Problem]) -> tuple[Problem, ...]:
    """The first warning on each topic."""
    firsts: dict[Hashable, Problem] = {}
    for warning in chain(*warnings):
        firsts.setdefault(warning.topic, warning)
    return tuple(firsts.values())


class BoardError(InputError):
    """A board cannot be used. `problems` holds every fault that was found, and `source` names the file."""

    def __init__(self, problems: Iterable[Problem], source: str = "") -> None:
        self.problems = tuple(problems)
        self.source = source
        super().__init__(self.problems, source)  # pickle calls the class with these again

    def __str__(self) -> str:
        return "\n".join(problem.describe(self.source) for problem in self.problems)
