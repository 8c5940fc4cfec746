"""Changes to a parsed file, said in terms of its tree and not yet of its text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lightyear.board.text.tree import Mapping, Node, Scalar, Sequence, fold_key

MERGE_INDEX = -1


class Number(str):
    """Text that needs no quotes even in JSON."""


Value = str | list["Value"] | dict[str, "Value"]


@dataclass(frozen=True, eq=False)
class Place:
    """One use of a node. `path` holds an index into each parent's entries or items."""

    node: Node
    parent: "Place | None" = None
    path: tuple[int, ...] = ()
    key: Scalar | None = None
    merged: bool = False

    def children(self) -> list["Place"]:
        """Its values as the reader sees them, merged ones included."""
        if isinstance(self.node, Sequence):
            return [Place(item, self, (*self.path, index)) for index, item in enumerate(self.node.items)]
        entries = self.node.entries if isinstance(self.node, Mapping) else ()
        return [
            Place(value, self, (*self.path, index), key, merged)
            for index, (key, value, merged) in enumerate(entries)
        ]

    def keyed(self) -> dict[str, "Place"]:
        """A mapping's children under their folded keys."""
        return {fold_key(child.key.text): child for child in self.children() if child.key}

    def merge(self) -> "Place | None":
        entry = self.node.merge if isinstance(self.node, Mapping) else None
        return Place(entry.value, self, (*self.path, MERGE_INDEX), entry.key) if entry else None

    def written_children(self) -> list["Place"]:
        """What stands in its text, in order: `<<` itself, and not what that brings in."""
        own = [child for child in self.children() if not child.merged]
        if merge := self.merge():
            return sorted([*own, merge], key=lambda child: child.key.span.start if child.key else 0)
        return own

    def walk(self) -> Iterator["Place"]:
        """Itself and all that is written inside it. Aliases are not followed."""
        yield self
        if not self.node.alias:
            for child in self.written_children():
                yield from child.walk()

    def lineage(self) -> list["Place"]:
        """The way from the top of the file to here."""
        return [*self.parent.lineage(), self] if self.parent else [self]


class Replace(NamedTuple):
    place: Place
    value: Value


class Rename(NamedTuple):
    place: Place
    key: str


class Remove(NamedTuple):
    place: Place
    keep_comments: bool = False


class Insert(NamedTuple):
    """A new child of `place`. It comes first if `after` is None, and has a key unless it joins a list."""

    place: Place
    after: Place | None
    key: str | None
    value: Value


TreeEdit = Replace | Rename | Remove | Insert
