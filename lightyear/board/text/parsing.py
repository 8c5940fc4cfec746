"""YAML text to a tree. Values stay text, so `no`, `1:30` and `010` mean what their key makes of them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from lightyear.board.limits import FILE_TOO_LARGE, MAX_DEPTH, MAX_FILE_BYTES, MAX_LIST, MAX_VALUES
from lightyear.board.problems import BoardError, Problem
from lightyear.board.text.tree import Entry, Mapping, Node, Scalar, Sequence, Span, fold_key
from lightyear.files.text import quoted

_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]|\x1a(?=\\s*\\Z)")
_LINE_ENDS = re.compile("\r(?!\n)|[\x85\u2028\u2029]")
_FENCE = re.compile(r"^(\ufeff?)([ \t]*(?:`{3,}|~{3,})[ \t]*\w*[ \t]*)(?=\r?$)", re.MULTILINE)
_INDENT_AND_REST = re.compile(r"^([ \t]*)(.*)", re.MULTILINE)
_ANCHOR = re.compile(r"&\S+?(?=[\s\[{])(?:\s|#.*)*")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_MOST_TAB_LINES = 20

_FIXES = {
    "mapping values are not allowed": "Check the indentation and the colon on the line above, "
    "and put quotes round text that has a colon in it",
    "could not find expected ':'": "Write it as `key: value`, with a space after the colon",
    "expected ',' or": "Look for a missing comma, or a bracket or brace that is not closed",
    "expected <block end>": "Line it up with the entries that it belongs with",
    "unexpected end of stream": "Close the quotes",
    "cannot start any token": "Put quotes round the text",
    "unknown escape character": "Use single quotes round text that has a backslash in it",
}


@lru_cache(maxsize=2)  # an edit reads the text that the last one wrote
def parse_yaml(text: str) -> tuple[Node | None, tuple[Problem, ...]]:
    """The tree, or None if the text is empty, is not YAML or passes a limit; and what is wrong."""
    if len(text) > MAX_FILE_BYTES:
        return None, (FILE_TOO_LARGE,)
    composer = _Composer(masked(text))
    try:
        return composer.document(), tuple(composer.problems)
    except BoardError as error:
        return None, (*composer.problems, *error.problems)


def masked(text: str) -> str:
    """What YAML should see. Every character keeps its index, so spans hold for the original."""

    def untabbed(line: re.Match[str]) -> str:
        is_content = line[2].strip() and not line[2].startswith("#")
        return (line[1] if is_content else " " * len(line[1])) + line[2].replace("\t", " ")

    text = _LINE_ENDS.sub("\n", _SPACES.sub(" ", text))
    text = _FENCE.sub(lambda fence: fence[1] + " " * len(fence[2]), text)
    return _INDENT_AND_REST.sub(untabbed, text) if "\t" in text else text


class _Composed(NamedTuple):
    """A node, with how many values and how many levels it holds once aliases are expanded."""

    node: Node
    values: int
    levels: int


class _Composer:
    def __init__(self, text: str) -> None:
        self.problems: list[Problem] = []
        self._text = text
        self._line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", text[:-1]))]
        self._events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self._anchors: dict[str, _Composed] = {}
        self._values = 0
        self._reached = 0

    def document(self) -> Node:
        root = None
        while not isinstance(event := self._next(), events.StreamEndEvent):
            if not isinstance(event, events.NodeEvent):
                continue
            node = self._compose(event, 0).node
            if isinstance(node, Scalar) and node.is_empty:
                continue
            if root is not None:
                self._refuse(
                    "a second YAML document starts here", node.span.start, "Keep one board to a file"
                )
            root = node
        if root is None:
            self._refuse("the file is empty", 0, "`lightyear new FILE` writes a board to start from")
        return root

    def _next(self) -> Any:
        try:
            event = next(self._events)
        except MarkedYAMLError as error:
            raise BoardError(self._explain(error)) from None
        except ReaderError as error:
            character = quoted(self._text[error.position])
            self._refuse(f"the control character {character} is not allowed", error.position, "Delete it")
        except (YAMLError, ValueError, OverflowError, AssertionError):
            # ruamel.yaml lets these out for an escape past Unicode's end and for an unknown %YAML version.
            self._refuse("broken YAML: an escape or a directive here or below is not valid", self._reached)
        self._reached = event.end_mark.index
        return event

    def _explain(self, error: Any) -> list[Problem]:
        cause = str(error.problem)
        index = (error.problem_mark or error.context_mark).index
        if self._text[index : index + 1] == "\t":
            tabs = [tab.start() for tab in re.finditer(r"^ *\t", self._text, re.MULTILINE)] or [index]
            return [
                Problem("a tab is used for indentation", line=self._line(tab), fix="Indent with spaces")
                for tab in tabs[:_MOST_TAB_LINES]
            ]
        # For something left open, the parser gives up well after the line that needs mending.
        if error.context_mark and re.search("flow (seq|map)|quoted scalar|simple key", error.context or ""):
            opened = error.context_mark.index
            if self._line(opened) != self._line(index):
                cause, index = f"{cause} (noticed on line {self._line(index)})", opened
        fix = next((fix for sign, fix in _FIXES.items() if sign in cause), None)
        return [Problem(f"broken YAML: {cause}", line=self._line(index), fix=fix)]

    def _compose(self, event: Any, depth: int) -> _Composed:
        if isinstance(event, events.AliasEvent):
            return self._follow(event, depth)
        if event.ctag is not None:
            message = (
                f"the YAML tag {quoted(str(event.tag).replace('tag:yaml.org,2002:', '!!'))} is not allowed"
            )
            fix = "Remove it, or put quotes round text that starts with !"
            self._refuse(message, event.start_mark.index, fix)
        start = event.start_mark.index
        if event.anchor and (anchor := _ANCHOR.match(self._text, start)):
            start = anchor.end()
        if isinstance(event, events.ScalarEvent):
            self._count(1, depth, start)
            span = self._span(min(start, event.end_mark.index), event.end_mark.index)
            scalar = Scalar(
                span=span, anchor=event.anchor, text=_cleaned(event.value), style=event.style or ""
            )
            composed = _Composed(scalar, 1, 0)
        else:
            composed = self._collection(event, start, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = composed
        return composed

    def _follow(self, alias: Any, depth: int) -> _Composed:
        start = alias.start_mark.index
        if alias.anchor not in self._anchors:
            message = f"the alias {quoted('*' + alias.anchor)} has no finished anchor before it"
            self._refuse(
                message, start, "Define it first with &, or put quotes round text that starts with *"
            )
        node, values, levels = self._anchors[alias.anchor]
        self._count(values, depth + levels, start)
        return _Composed(replace(node, alias=self._span(start, alias.end_mark.index)), values, levels)

    def _collection(self, opening: Any, start: int, depth: int) -> _Composed:
        before = self._values
        self._count(1, depth, start)
        children: list[Node] = []
        levels, words, is_list = 0, 0, isinstance(opening, events.SequenceStartEvent)
        while not isinstance(event := self._next(), events.CollectionEndEvent):
            child = self._compose(event, depth)
            children.append(child.node)
            levels = max(levels, child.levels)
            if is_list and isinstance(child.node, Scalar) and (words := words + 1) > MAX_LIST:
                self._refuse(f"the list passes the limit of {MAX_LIST:,} numbers or words", start)
        flow = bool(opening.flow_style)
        # A block's own end mark lies past the comments and blank lines that follow it.
        bracketed = flow and self._text[start] in "[{"
        end = event.end_mark.index if bracketed or not children else children[-1].use.end
        span = self._span(start, end)
        node: Node
        if is_list:
            node = Sequence(span=span, anchor=opening.anchor, items=tuple(children), flow=flow)
        else:
            entries, merge = self._entries(children)
            node = Mapping(span=span, anchor=opening.anchor, entries=entries, flow=flow, merge=merge)
        return _Composed(node, self._values - before, levels + 1)

    def _entries(self, children: list[Node]) -> tuple[tuple[Entry, ...], Entry | None]:
        entries: list[Entry] = []
        merge = None
        sources: list[Node] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                self._refuse("a key must be a word, not a list or a mapping", key.span.start)
            if key.text.endswith(":") and not key.style and not self._text.startswith(":", key.span.end):
                # In `{red:, green:}` ruamel.yaml takes each colon for part of the key.
                key = replace(key, text=key.text[:-1], span=key.span._replace(end=key.span.end - 1))
            if key.text != "<<" or key.style:
                entries.append(Entry(key, value))
            elif sources:
                fix = "Merge several at once with `<<: [*first, *second]`"
                self.problems.append(Problem("the key '<<' is repeated", line=key.span.line, fix=fix))
            else:
                merge = Entry(key, value)
                sources = list(value.items) if isinstance(value, Sequence) else [value]
        taken = {fold_key(entry.key.text) for entry in entries} if sources else set()
        for source in sources:
            if not isinstance(source, Mapping):
                self._refuse("<< can only merge keys and values", source.use.start)
            new = [entry for entry in source.entries if fold_key(entry.key.text) not in taken]
            taken.update(fold_key(entry.key.text) for entry in new)
            entries += [entry._replace(merged=True) for entry in new]
        return tuple(entries), merge

    def _count(self, values: int, depth: int, index: int) -> None:
        self._values += values
        if depth > MAX_DEPTH:
            self._refuse(f"the nesting is deeper than the limit of {MAX_DEPTH} levels", index)
        if self._values > MAX_VALUES:
            self._refuse(f"with aliases expanded, the file passes the limit of {MAX_VALUES:,} values", index)

    def _line(self, index: int) -> int:
        return bisect_right(self._line_starts, index)

    def _span(self, start: int, end: int) -> Span:
        return Span(start, end, self._line(start))

    def _refuse(self, message: str, index: int, fix: str | None = None) -> NoReturn:
        raise BoardError([Problem(message, line=self._line(index), fix=fix)]) from None


def _cleaned(text: str) -> str:
    """Without invisible characters or a word processor's quotes, and with JSON's surrogate pairs joined."""
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    curly = re.fullmatch("[“„‘]([^“„‘”]*)[”“’]", text)
    return unicodedata.normalize("NFC", curly[1] if curly else text)
