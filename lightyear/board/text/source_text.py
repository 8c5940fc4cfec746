"""Where entries, items and their comments stand in a file's text."""

import re
from typing import NamedTuple

from lightyear.board.text.edits import Place
from lightyear.board.text.parsing import masked
from lightyear.board.text.tree import Scalar

_BLANKS = " \r\n#\ufeff"
_LINE_END = re.compile(r"\r?\n|\Z")
_COMMENT_LINE = re.compile(r"(?:\r?\n *(?=\r?\n))*\r?\n( *)#+")


class Extent(NamedTuple):
    """An entry from its key, or an item from its dash, to the end of its value; and its comma, if any."""

    place: Place
    start: int
    end: int
    comma: int | None

    @property
    def end_with_comma(self) -> int:
        return self.end if self.comma is None else self.comma + 1


class SourceText:
    def __init__(self, text: str, root: Place) -> None:
        self.text = text
        self._outline = masked(text)
        # With scalars as x and comments as #, any punctuation that is left is YAML's own.
        characters = list(self._outline)
        for place in root.walk():
            for node in (place.key, place.node):
                if isinstance(node, Scalar) and not node.alias:
                    start, end = node.span.start, self._scalar_end(node)
                    characters[start:end] = "x" * (end - start)
        self._outline = re.sub(r"#[^\r\n]*", lambda comment: "#" * len(comment[0]), "".join(characters))

    def _scalar_end(self, node: Scalar) -> int:
        return node.span.start + len(self._outline[node.span.start : node.span.end].rstrip())

    def is_unwritten(self, place: Place) -> bool:
        node = place.node
        return isinstance(node, Scalar) and not node.alias and not node.text and not node.style

    def value_end(self, place: Place) -> int:
        node = place.node
        if node.alias:
            return node.alias.end
        if self.is_unwritten(place) and place.key:
            key_end = place.key.span.end
            colon = re.compile(r" *:(?: +&[^\s,\]}]+)?").match(self._outline, key_end)
            return colon.end() if colon else key_end
        if isinstance(node, Scalar):
            return self._scalar_end(node)
        return node.span.end if node.flow else self.value_end(place.written_children()[-1])

    def extents(self, container: Place) -> list[Extent]:
        position = container.node.span.start
        position += self._outline[position] in "[{"
        extents = []
        for child in container.written_children():
            start, end = self.skip(position), self.value_end(child)
            following = self.skip(end)
            comma = following if self._outline.startswith(",", following) else None
            extents.append(Extent(child, start, end, comma))
            position = extents[-1].end_with_comma
        return extents

    def skip(self, position: int, characters: str = _BLANKS) -> int:
        """By default, to the next content."""
        gap = re.compile(f"[{characters}]*").match(self._outline, position)
        return gap.end() if gap else position

    def skip_back(self, position: int, characters: str = _BLANKS) -> int:
        return len(self._outline[:position].rstrip(characters))

    def line_start(self, position: int) -> int:
        return self._outline.rfind("\n", 0, position) + 1

    def line_end(self, position: int) -> int:
        found = _LINE_END.search(self._outline, position)
        return found.start() if found else position

    def previous_line_end(self, position: int) -> int:
        start = self.line_start(position)
        return max(0, start - (2 if self._outline.endswith("\r\n", 0, start) else 1))

    def column(self, position: int) -> int:
        return len(self._outline[self.line_start(position) : position].lstrip("\ufeff"))

    def indentation(self, position: int) -> int:
        start = self.line_start(position)
        return self.skip(start, " ") - start

    def has_own_lines(self, extent: Extent) -> bool:
        """Whether it shares its lines with nothing but comments, and has a line above it."""
        start, end = self.line_start(extent.start), extent.end_with_comma
        beside = self._outline[start : extent.start] + self._outline[end : self.line_end(end)]
        return start > 0 and not beside.strip(" #")

    def is_multiline(self, start: int, end: int) -> bool:
        return "\n" in self._outline[start:end]

    def top(self, extent: Extent, *, is_first: bool) -> int:
        """The end of the line above it and its comments. Deeper comments belong to the child before."""
        column, position = self.column(extent.start), self.previous_line_end(extent.start)
        if is_first and len(extent.place.path) == 1:  # the comments above are the file's heading
            return position
        while self.line_start(position) > 0:
            line = self._outline[self.line_start(position) : position]
            if not line.lstrip().startswith("#") or (line.index("#") > column and not is_first):
                break
            position = self.previous_line_end(position)
        return position

    def bottom(self, extent: Extent) -> int:
        """The end of its last line, counting the comments that are indented under it."""
        column, position = self.column(extent.start), self.line_end(extent.end_with_comma)
        while (comment := _COMMENT_LINE.match(self._outline, position)) and len(comment[1]) > column:
            position = comment.end()
        return position

    def is_blank_line(self, position: int) -> bool:
        # The real text, because a code fence is blank in the outline.
        start = self.line_start(position)
        return start > 0 and not self.text[start : self.line_end(position)].strip()

    def comments(self, start: int, end: int) -> list[str]:
        found = re.compile("#+").finditer(self._outline, start, end)
        return [self.text[comment.start() : comment.end()] for comment in found]
