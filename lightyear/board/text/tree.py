"""A parsed file in which every key and value knows its place in the text, so that edits can be spliced in."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from lightyear.board.problems import KeyPath
from lightyear.files.text import quoted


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

    @property
    def use(self) -> Span:
        """Where it stands in the text: as an alias, or else written out."""
        return self.alias or self.span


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


@lru_cache(maxsize=1024)
def fold_key(text: str) -> str:
    """One spelling for keys and keywords: `Game Over` is `game_over`, and `Colour` is `color`."""
    folded = re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", text).strip().casefold())
    return "color" if folded == "colour" else folded


class Item(NamedTuple):
    """A node with its key path, and the line to blame for it."""

    node: Node
    path: KeyPath
    line: int

    @property
    def name(self) -> str:
        """What a message calls it."""
        keys = [step for step in self.path if isinstance(step, str)]
        if not keys:
            return "the board"
        return ("an entry of " if isinstance(self.path[-1], int) else "") + quoted(keys[-1])

    @property
    def is_empty(self) -> bool:
        return isinstance(self.node, Scalar) and self.node.is_empty

    def children(self) -> Iterator["Item"]:
        """A list's entries."""
        for index, node in enumerate(self.node.items if isinstance(self.node, Sequence) else ()):
            yield Item(node, (*self.path, index), node.use.line)

    def nearest(self, path: KeyPath, fold_name: Callable[[str], str] = fold_key) -> "Item":
        """The last value on `path` that is written. `fold_name` matches the names under `outcomes`."""
        node, step = self.node, path[0] if path else None
        if isinstance(node, Sequence) and isinstance(step, int) and 0 <= step < len(node.items):
            child = node.items[step]
            return Item(child, (*self.path, step), child.use.line).nearest(path[1:], fold_name)
        if isinstance(node, Mapping) and isinstance(step, str):
            fold = fold_name if self.path == ("outcomes",) else fold_key
            wanted = fold(step)
            for key, value, _ in node.entries:
                if fold(key.text) == wanted:
                    return Item(value, (*self.path, step), key.use.line).nearest(path[1:], fold_name)
        return self
