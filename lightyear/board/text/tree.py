"""A parsed file in which every key and value knows its place in the text, so that edits can be spliced in."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from lightyear.board.problems import KeyPath


class Span(NamedTuple):
    """`text[start:end]` of the original text, and the line on which it starts, counted from 1."""

    start: int
    end: int
    line: int


@dataclass(frozen=True, slots=True, kw_only=True)
class _Written:
    # Quotes and brackets are inside the span. An anchor before it and a comment after it are not.
    span: Span
    anchor: str | None = None
    # Where `*name` stands, if the node came through one. `span` is then the anchored original's.
    alias: Span | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Scalar(_Written):
    text: str
    style: str = ""  # the opening quote, | or >; empty for plain text

    @property
    def is_empty(self) -> bool:
        return not self.style and self.text in ("", "~", "null", "Null", "NULL")


@dataclass(frozen=True, slots=True, kw_only=True)
class Sequence(_Written):
    items: tuple["Node", ...]
    flow: bool


class Entry(NamedTuple):
    key: Scalar
    value: "Node"
    merged: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Mapping(_Written):
    # Its own entries in file order, then those that `<<` brings in and that it does not override.
    entries: tuple[Entry, ...]
    flow: bool
    merge: Entry | None = None  # the `<<` entry itself


Node = Scalar | Sequence | Mapping


class Found(NamedTuple):
    """A value, and its key if it has one."""

    node: Node
    key: Scalar | None = None

    @property
    def line(self) -> int:
        return (self.key.span if self.key else self.node.alias or self.node.span).line


@lru_cache(maxsize=1024)
def fold_key(text: str) -> str:
    """One spelling for keys and keywords: `Game Over` is `game_over`, and `Colour` is `color`."""
    folded = re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", text).strip().casefold())
    return "color" if folded == "colour" else folded


def find(root: Node, path: KeyPath, fold_name: Callable[[str], str] = fold_key) -> Found | None:
    """The value at `path`, if it is written. `fold_name` matches the names under `outcomes`."""
    found = Found(root)
    for depth, step in enumerate(path):
        parent = found.node
        if isinstance(parent, Sequence) and isinstance(step, int) and 0 <= step < len(parent.items):
            found = Found(parent.items[step])
        elif isinstance(parent, Mapping) and isinstance(step, str):
            fold = fold_name if depth == 1 and fold_key(str(path[0])) == "outcomes" else fold_key
            wanted = fold(step)
            entry = next((entry for entry in parent.entries if fold(entry.key.text) == wanted), None)
            if entry is None:
                return None
            found = Found(entry.value, entry.key)
        else:
            return None
    return found
