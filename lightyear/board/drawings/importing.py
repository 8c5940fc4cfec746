"""From a drawing's file to a board's text."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import shapely

from lightyear.arrays import Floats
from lightyear.board.changing.measuring import span_of
from lightyear.board.drawings.drawing import GAP, Drawing
from lightyear.board.drawings.entries import Entries, Entry, board_text
from lightyear.board.drawings.figures import trimmed
from lightyear.board.drawings.launchers import rolling_keys
from lightyear.board.drawings.regions import WIDEST_PEG
from lightyear.board.drawings.roles import Parts, parts_of
from lightyear.board.drawings.table import check_length
from lightyear.board.limits import MAX_FILE_BYTES
from lightyear.board.loading import is_drawing, open_text
from lightyear.files.errors import InputError
from lightyear.files.numbers import UNIT_SPELLINGS, parse_length
from lightyear.files.text import listed, printable

_MAX_BYTES = 10 * 1024 * 1024
_ROUGH, _FINE = 0.005, 0.00005  # millimetres by which a number may be rounded


@dataclass(frozen=True)
class Imported:
    """A board file that has no errors, and sentences on what was found, guessed and left out."""

    text: str
    found: str
    assumed: tuple[str, ...]
    skipped: tuple[str, ...]
    original: list[Floats]
    """The drawing's lines, in the board's coordinates."""
    left_out: list[Floats]


def board_from_drawing(path: str | os.PathLike[str], width: str = "") -> Imported:
    """`width` is the table's, as typed. Raises InputError if no board can be made from the file."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    try:
        drawing = _read(path, 1)
        drawing, parts = _to_width(path, drawing, width) if width else (drawing, parts_of(drawing))
        return _imported(drawing, parts, printable(path.stem).strip() or "My board")
    except InputError as error:
        raise InputError(printable(f"{path}: {str(error).rstrip('.')}.")) from None


def _to_width(path: Path, drawing: Drawing, width: str) -> tuple[Drawing, Parts]:
    """Which outline is the table depends on the scale, so it is read again until the two agree."""
    check_length(wanted := float(parse_length(width, drawing.units)) * drawing.millimetres_per_unit)
    typed = UNIT_SPELLINGS.get(re.split(r"[\d.\s]+", width.strip().lower())[-1], drawing.units)
    scale, found = 1.0, max((mark.line.bounds[2] - mark.line.bounds[0] for mark in drawing.marks), default=0)
    for _ in range(4):
        scale *= wanted / (found or wanted)
        drawing = replace(_read(path, scale), units="in" if typed in ("in", "ft") else "cm", about_scale="")
        left, _, right, _ = (parts := parts_of(drawing)).table.outline.bounds
        if math.isclose(found := right - left, wanted, rel_tol=1e-6):
            break
    return drawing, parts


def _read(path: Path, scale: float) -> Drawing:
    if not is_drawing(path):
        raise InputError("a drawing's name must end in .svg or .dxf")
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > _MAX_BYTES:
        raise InputError("the drawing is larger than the limit of 10 MB. Save it without its pictures")
    if path.suffix.lower() == ".svg":
        from lightyear.board.drawings.svg import read_svg as read
    else:
        from lightyear.board.drawings.dxf import read_dxf as read
    try:
        return read(data, scale)
    except InputError:
        raise
    except Exception as error:  # on a damaged file, the libraries raise errors of every kind
        cause = str(error)[:100] or "a shape or a transform cannot be read"
        raise InputError(f"the drawing is damaged ({cause}). Save it again from its program") from error


def _imported(drawing: Drawing, parts: Parts, name: str) -> Imported:
    left, bottom, right, top = parts.table.outline.bounds
    entries = Entries(complex(left + right, bottom + top) / 2, drawing.millimetres_per_unit, _ROUGH)
    size = " × ".join(f"{round(side / entries.unit, 2):g}" for side in (right - left, top - bottom))
    found = f"The table is {size} {drawing.units}, with {_counts(parts)}."
    if parts.slots:
        drawing.assumed.append("The rules are placeholders: a game costs $2, and every slot pays $1.")
    else:
        found += " No slot was found, so every shot will miss until you add one."
    head: Entry = {"format": 1, "name": name, "units": drawing.units, "physics": "3d", "table": {}}
    head |= rolling_keys(parts, entries, drawing)
    original = [entries.points(mark.line) for mark in drawing.marks]
    left_out = [entries.points(line) for lines in drawing.left_out.values() for line in lines]
    for version, slack, note in _versions(parts):
        text = board_text(head, version, replace(entries, slack=slack))
        if len(text.encode()) > MAX_FILE_BYTES:
            raise InputError("its board would be larger than the limit of 2 MB. Simplify its curves")
        if not (errors := open_text(text, name).errors):
            assumed = tuple(filter(None, dict.fromkeys((drawing.about_scale, *drawing.assumed, note))))
            return Imported(text, found, assumed, tuple(_skipped(drawing, entries)), original, left_out)
    raise InputError(f"no sound board can be made from it: {errors[0].message}")


def _counts(parts: Parts) -> str:
    counts = Counter({"slot": len(parts.slots), "peg": 0, "rail": 0})
    for each in parts.obstacles:
        is_peg = each.figure.shape == "circle" or span_of(each.figure) <= WIDEST_PEG
        counts["rail" if each.figure.shape == "rail" else "peg" if is_peg else "other obstacle"] += 1
    return listed([f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items()])


def _skipped(drawing: Drawing, entries: Entries) -> Iterator[str]:
    for kind, lines in drawing.left_out.items():
        (x, y), first = entries.points(lines[0].centroid)[0], ", the first" if len(lines) > 1 else ""
        yield f"{kind} were left out ({len(lines):,}{first} at [{x:z.1f}, {y:z.1f}])."
    for kind, count in (+drawing.skipped).items():
        yield f"{kind} were left out ({count:,})."


def _versions(parts: Parts) -> Iterator[tuple[Parts, float, str]]:
    """The tidiest first. Rounding, ours or the drawing's, can make shapes that touch overlap."""
    if not parts.has_layers:
        yield parts, _ROUGH, ""
    yield parts, _FINE, ""
    others = shapely.STRtree([parts.surface.boundary, *(each.polygon() for each in parts.pieces)])
    touching = {slot for slot in parts.slots if len(others.query(slot.polygon(), "dwithin", GAP)) > 1}
    for hair in (GAP / 10, 1.5 * GAP):
        slots = [trimmed(slot, hair) if slot in touching else slot for slot in parts.slots]
        note = f"Some slots overlap by a hair, so all that touch anything are trimmed by {hair:g} mm."
        yield replace(parts, slots=slots), _FINE, note
