"""Edits made in a file's text, leaving every other character as it was."""

import re
from collections import defaultdict
from typing import NamedTuple

from lightyear.board.text.edits import Insert, Place, Remove, Rename, Replace, TreeEdit, Value
from lightyear.board.text.source_text import Extent, SourceText
from lightyear.board.text.spelling import Style, is_section
from lightyear.board.text.tree import Mapping, Scalar, Sequence

_BEFORE_FIRST = -1


class _Splice(NamedTuple):
    start: int
    end: int
    text: str
    depth: int


def splice(text: str, root: Place, edits: list[TreeEdit]) -> str:
    """No edit may lie inside an alias, a merged entry or what another edit removes or replaces."""
    splicer = _Splicer(text, root)
    containers: dict[tuple[int, ...], Place] = {}
    removals: dict[tuple[int, ...], Remove] = {}
    insertions: dict[tuple[int, ...], list[Insert]] = defaultdict(list)
    for edit in edits:
        match edit:
            case Replace():
                splicer.replace(edit.place, edit.value)
            case Rename():
                splicer.rename(edit.place, edit.key)
            case Remove():
                containers[edit.place.path[:-1]] = edit.place.parent or root
                removals[edit.place.path] = edit
            case Insert():
                containers[edit.place.path] = edit.place
                insertions[edit.place.path].append(edit)
    for path, container in containers.items():
        splicer.reshape(container, removals, insertions[path])
    return splicer.result()


def _is_flow(place: Place | None) -> bool:
    return place is not None and not isinstance(place.node, Scalar) and place.node.flow


def _style_of(source: SourceText, root: Place) -> Style:
    first = source.extents(root)[0]

    def indent_of(key: str) -> int | None:
        section = root.keyed()[key]
        if section.node.alias or not section.key or not section.children():
            return None
        start = source.extents(section)[0].start
        if not source.is_multiline(section.key.span.start, start):
            return None
        return max(0, source.column(start) - source.column(first.start))

    indent, dash_indent = indent_of("table") or 2, indent_of("slots")
    line_end = re.search(r"\r\n|\r|\n", source.text)
    return Style(
        line_end=line_end[0] if line_end else "\n",
        indent=indent,
        dash_indent=indent if dash_indent is None else dash_indent,
        is_json=_is_flow(root) and source.text[first.start] == '"',
    )


class _Splicer:
    def __init__(self, text: str, root: Place) -> None:
        self._source = SourceText(text, root)
        self._style = _style_of(self._source, root)
        self._splices: list[_Splice] = []

    def result(self) -> str:
        text, pieces, position = self._source.text, [], 0
        # Where a child and its parent both grow at one spot, the child's text comes first.
        for each in sorted(self._splices, key=lambda each: (each.start, each.end > each.start, -each.depth)):
            pieces += [text[position : each.start], each.text]
            position = max(position, each.end)
        return "".join([*pieces, text[position:]])

    def _put(self, place: Place, start: int, end: int, text: str = "") -> None:
        self._splices.append(_Splice(start, end, text, len(place.path)))

    def rename(self, place: Place, name: str) -> None:
        if key := place.key:
            text = self._style.scalar(str(name), in_brackets=_is_flow(place.parent), quote=key.style)
            self._put(place, key.use.start, key.use.end, text)

    def replace(self, place: Place, value: Value) -> None:
        source, style, node = self._source, self._style, place.node
        in_brackets = _is_flow(place.parent)
        start, end = node.use.start, source.value_end(place)
        if isinstance(node, Scalar) and isinstance(value, str) and not node.alias:
            text = style.scalar(value, in_brackets=in_brackets, quote=node.style)
        else:
            text = style.inline(value, in_brackets=in_brackets)
        if source.is_unwritten(place):
            has_colon = place.key is None or end > place.key.span.end
            start, text = end, (" " if has_colon else ": ") + text
        elif not (node.alias or isinstance(node, Scalar) or node.flow):
            start, text = source.skip_back(start), " " + text
        if len(place.path) == 1 and place.key and not in_brackets and is_section(value) and not node.alias:
            start, text = source.skip_back(start, " "), ""
            body = style.block_body(value, source.column(place.key.span.start))
            self._put(place, source.line_end(end), source.line_end(end), body)
        self._put(place, start, end, text)
        # Comments inside the old value move to the end of the new one's line.
        line_end, new_line = source.line_end(end), style.new_line(source.indentation(start))
        kept = "".join(new_line + comment for comment in source.comments(start, end))
        self._put(place, line_end, line_end, kept)

    def reshape(self, place: Place, removals: dict[tuple[int, ...], Remove], inserts: list[Insert]) -> None:
        """Takes children out of a list or a mapping and puts new ones in."""
        if not place.written_children():
            entries = {each.key: each.value for each in inserts if each.key is not None}
            self.replace(place, entries or [each.value for each in inserts])
            return
        extents = self._source.extents(place)
        removed = {
            index: removals[extent.place.path]
            for index, extent in enumerate(extents)
            if extent.place.path in removals
        }
        kept = [index for index in range(len(extents)) if index not in removed]
        indexes = {extent.place.path: index for index, extent in enumerate(extents)}
        following: dict[int, list[Insert]] = defaultdict(list)
        for each in inserts:
            wanted = indexes.get(each.after.path, len(extents)) if each.after else _BEFORE_FIRST
            following[max((index for index in kept if index <= wanted), default=_BEFORE_FIRST)].append(each)

        if _is_flow(place):
            self._reshape_flow(place, extents, removed, following)
            return
        self._remove_from_block(place, extents, removed)
        for index, new in following.items():
            self._insert(place, extents, index, new)
        if not kept and not inserts:
            colon = self._source.skip_back(extents[0].start)
            self._put(place, colon, colon, " []" if isinstance(place.node, Sequence) else " {}")

    def _remove_from_block(self, place: Place, extents: list[Extent], removed: dict[int, Remove]) -> None:
        source, leading = self._source, 0
        if 0 in removed and not source.has_own_lines(extents[0]):
            # The first child shares its line with a dash, so whatever follows moves up beside that.
            leading = next((index for index in range(len(extents)) if index not in removed), len(extents))
            start, end = extents[0].start, source.line_end(extents[leading - 1].end)
            comments = source.comments(start, end) if removed[0].keep_comments else []
            new_line = self._style.new_line(source.column(start))
            self._put(place, start, source.skip(end, " \r\n"), "".join(each + new_line for each in comments))
        for index, removal in removed.items():
            if index >= leading:
                self._remove_lines(place, extents, index, removal)

    def _remove_lines(self, place: Place, extents: list[Extent], index: int, removal: Remove) -> None:
        source, extent = self._source, extents[index]
        start, end = source.top(extent, is_first=index == 0), source.bottom(extent)
        comments = source.comments(start, end) if removal.keep_comments else []
        below = source.line_end(end + len(self._style.line_end))
        has_gap_below = end < below < len(source.text) and source.is_blank_line(below)
        is_last = index == len(extents) - 1
        if not comments and source.is_blank_line(start) and (has_gap_below or is_last):
            start = source.previous_line_end(start)
        elif not comments and index == 0 and has_gap_below and not is_last:
            end = below
        new_line = self._style.new_line(source.column(extent.start))
        self._put(place, start, end, "".join(new_line + comment for comment in comments))

    def _reshape_flow(
        self, place: Place, extents: list[Extent], removed: dict[int, Remove], new: dict[int, list[Insert]]
    ) -> None:
        source = self._source
        last = max((index for index in range(len(extents)) if index not in removed), default=_BEFORE_FIRST)
        ends_with_comma = extents[-1].comma is not None
        for index, extent in enumerate(extents):
            if index in removed and source.has_own_lines(extent):
                self._remove_lines(place, extents, index, removed[index])
            elif index in removed:
                self._remove_inline(place, extent, removed[index], is_at_end=index > last)
            else:
                needs_comma = index < last or ends_with_comma
                needs_comma |= index in new and source.has_own_lines(extent)
                if extent.comma is not None and not needs_comma:
                    self._put(place, extent.comma, extent.comma + 1)
                elif extent.comma is None and needs_comma:
                    self._put(place, extent.end, extent.end, ",")
        for index, inserts in new.items():
            self._insert(place, extents, index, inserts, final_comma=index < last or ends_with_comma)

    def _remove_inline(self, place: Place, extent: Extent, removal: Remove, *, is_at_end: bool) -> None:
        source, start, end = self._source, extent.start, extent.end_with_comma
        comments = source.comments(start, end) if removal.keep_comments else []
        new_line = self._style.new_line(source.column(start))
        after = source.skip(end, " ")
        if not is_at_end and source.skip(end) == after:
            end = after
        elif source.skip_back(start, " ") > source.line_start(start):
            start = source.skip_back(start, " ")
        self._put(place, start, end, "".join(f" {comment}{new_line}" for comment in comments))

    def _insert(
        self, place: Place, extents: list[Extent], index: int, new: list[Insert], *, final_comma: bool = False
    ) -> None:
        source, style, flow = self._source, self._style, _is_flow(place)
        neighbour = extents[max(index, 0)]
        column, on_own_lines = source.column(neighbour.start), source.has_own_lines(neighbour)
        spread = self._spreads(place, extents, neighbour)
        texts = [
            style.flow_child(each.key, each.value, column if spread and on_own_lines else None)
            if flow
            else style.block_child(each.key, each.value, column, spread=spread)
            for each in new
        ]
        new_line = style.new_line(column)
        if index == _BEFORE_FIRST and not on_own_lines:
            text = ", ".join(texts) + ", " * final_comma if flow else new_line.join([*texts, ""])
            self._put(place, neighbour.start, neighbour.start, text)
            return
        if flow and not on_own_lines:
            self._put(place, neighbour.end, neighbour.end, "".join(f", {text}" for text in texts))
            return
        second = extents[min(max(index, 1), len(extents) - 1)]
        is_spaced = len(extents) > 1 and source.is_blank_line(source.top(second, is_first=False))
        gap = style.line_end * (is_spaced and all(is_section(each.value) for each in new))
        text = ("," * flow + gap).join(new_line + text for text in texts) + "," * final_comma
        if index != _BEFORE_FIRST:
            self._put(place, source.bottom(neighbour), source.bottom(neighbour), gap + text)
        else:
            position = source.top(neighbour, is_first=True)
            self._put(place, position, position, text + gap)

    def _spreads(self, place: Place, extents: list[Extent], neighbour: Extent) -> bool:
        """Whether a new mapping takes several lines, as the nearest one among its siblings does."""
        mappings = [each for each in extents if isinstance(each.place.node, Mapping)]
        mappings = [each for each in mappings if not each.place.node.alias]
        if not mappings:
            return isinstance(place.node, Sequence) and not _is_flow(place)
        nearest = min(mappings, key=lambda each: abs(each.start - neighbour.start)).place
        if _is_flow(place):
            return self._source.is_multiline(nearest.node.span.start, nearest.node.span.end)
        return not _is_flow(nearest)
