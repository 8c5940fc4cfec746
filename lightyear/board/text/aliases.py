"""Writing out what anchors, aliases and merges share, so that an edit changes one use alone."""

import re
from collections.abc import Iterable

from lightyear.board.text.edits import (
    MERGE_INDEX,
    Insert,
    Number,
    Place,
    Remove,
    Rename,
    Replace,
    TreeEdit,
    Value,
)
from lightyear.board.text.tree import Mapping, Node, Sequence, Span, fold_key

_BARE = re.compile(r"-?[0-9.]+|true|false")


def unsharing_edits(root: Place, edits: list[TreeEdit]) -> list[TreeEdit]:
    """The next round of edits that must come before `edits`. They change no value; none means go ahead."""
    if borrowed := [shared for edit in edits if (shared := _borrowed_part(edit))]:
        return _write_out(root, borrowed)
    changed: list[Place] = []
    for edit in edits:
        changed += edit.place.lineage()[: -1 if isinstance(edit, Rename | Remove) else None]
        if isinstance(edit, Replace | Remove):
            changed += edit.place.walk()
    return _write_out(root, _uses(root, changed))


def _borrowed_part(edit: TreeEdit) -> Place | None:
    """The outermost alias, merged entry or `<<` that keeps the edit from having text of its own."""
    whole_entry = isinstance(edit, Remove | Rename)
    for place in edit.place.lineage()[: -1 if whole_entry else None]:
        if place.merged or place.node.alias:
            return place
    key, parent = edit.place.key, edit.place.parent
    if whole_entry and key and parent and (merge := parent.merge()):
        sources = merge.children() if isinstance(merge.node, Sequence) else [merge]
        if edit.place.merged or any(fold_key(key.text) in source.keyed() for source in sources):
            return merge
    return None


def _uses(root: Place, places: Iterable[Place]) -> list[Place]:
    """The aliases of any anchors among `places`. For an alias that is merged, its `<<`."""
    anchors: set[tuple[str | None, Span]] = {
        (place.node.anchor, place.node.span) for place in places if place.node.anchor and not place.node.alias
    }
    if not anchors:
        return []
    return [
        next((outer for outer in place.lineage() if _is_merge(outer)), place)
        for place in root.walk()
        if place.node.alias and (place.node.anchor, place.node.span) in anchors
    ]


def _is_merge(place: Place) -> bool:
    return place.path[-1:] == (MERGE_INDEX,)


def _write_out(root: Place, shared: list[Place]) -> list[TreeEdit]:
    places = {place.path: place for place in shared}
    for merge in filter(_is_merge, places.values()):
        # `<<: &name {...}` cannot go while others use the name.
        if others := [use for use in _uses(root, merge.walk()) if use.path != merge.path]:
            return _write_out(root, others)
    edits: list[TreeEdit] = []
    for place in places.values():
        owner = place.parent or root
        if _is_merge(place):
            edits.append(Remove(place, keep_comments=True))
            edits += [_own_entry(owner, place, child) for child in owner.children() if child.merged]
        elif not place.merged:
            edits.append(Replace(place, _copy(place.node)))
        elif (*owner.path, MERGE_INDEX) not in places:
            edits.append(_own_entry(owner, owner.written_children()[-1], place))
    return edits


def _own_entry(owner: Place, after: Place, merged: Place) -> Insert:
    return Insert(owner, after, merged.key.text if merged.key else None, _copy(merged.node))


def _copy(node: Node) -> Value:
    if isinstance(node, Mapping):
        return {entry.key.text: _copy(entry.value) for entry in node.entries}
    if isinstance(node, Sequence):
        return [_copy(item) for item in node.items]
    if node.is_empty:
        return Number("null")
    return Number(node.text) if not node.style and _BARE.fullmatch(node.text) else node.text
