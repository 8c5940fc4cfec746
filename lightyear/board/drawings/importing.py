"""From a drawing's file to a board's text."""

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import shapely

from lightyear.board.drawings.drawing import MAX_BYTES, Drawing
from lightyear.board.drawings.entries import Entries, Entry
from lightyear.board.drawings.figures import Placed, as_polygon
from lightyear.board.drawings.joining import GAP
from lightyear.board.drawings.launchers import MARBLE, TILT, launcher_for
from lightyear.board.drawings.roles import Parts, parts_of
from lightyear.board.limits import MAX_FILE_BYTES
from lightyear.board.loading import is_drawing, open_text
from lightyear.board.model import METRES_PER_UNIT, Circle, Sector, Units
from lightyear.board.text.edits import Number, Value
from lightyear.board.text.spelling import Style, plain_number
from lightyear.files.errors import InputError
from lightyear.files.text import printable

_ROUGH, _FINE = 0.005, 0.00005  # millimetres by which a number may be rounded
_STYLE = Style("\n", 2, 2, is_json=False)


@dataclass(frozen=True)
class Imported:
    """A board file that has no errors, and sentences on what was guessed and what was left out."""

    text: str
    assumed: tuple[str, ...]
    skipped: tuple[str, ...]


def board_from_drawing(path: str | os.PathLike[str]) -> Imported:
    """Raises InputError if the file is no SVG or DXF that a board can be made from."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    try:
        return _imported(_read(path), path.stem)
    except InputError as error:
        raise InputError(printable(f"{path}: {str(error).rstrip('.')}.")) from None


def _read(path: Path) -> Drawing:
    if not is_drawing(path):
        raise InputError("a drawing's name must end in .svg or .dxf")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise InputError("the drawing is larger than the limit of 10 MB. Save it without its pictures")
    if path.suffix.lower() == ".svg":
        from lightyear.board.drawings.svg import read_svg as read
    else:
        from lightyear.board.drawings.dxf import read_dxf as read

        logging.getLogger("ezdxf").setLevel(logging.CRITICAL)
    try:
        return read(data)
    except InputError:
        raise
    except Exception as error:  # on a damaged file, both libraries raise errors of every kind
        cause = str(error)[:100] or "a shape or a transform cannot be read"
        raise InputError(f"the drawing is damaged ({cause}). Save it again from its program") from error


def _imported(drawing: Drawing, name: str) -> Imported:
    parts = parts_of(drawing)
    left, bottom, right, top = parts.table.outline.bounds
    origin, unit = complex(left + right, bottom + top) / 2, 1000 * METRES_PER_UNIT[drawing.units]
    launcher, about_launcher = launcher_for(parts, Entries(origin, unit, _ROUGH))
    assumed = [*drawing.assumed, about_launcher]
    if launcher:
        assumed.append(f"The tilt of {TILT}° and the {MARBLE:g} mm marble are placeholders.")
        assumed.append("It is for building, so its physics is 3D and a stuck marble is shot again.")
    assumed.append("The rules are placeholders: a game costs $2, and every slot pays $1.")
    skipped = tuple(_left_out(drawing, origin, unit))
    for version, slack, notes in _versions(parts):
        text = _text(name, drawing.units, version, Entries(origin, unit, slack), launcher)
        if len(text.encode()) > MAX_FILE_BYTES:
            raise InputError("its board would be larger than the limit of 2 MB. Simplify its curves")
        if not (errors := open_text(text, name).errors):
            return Imported(text, (*assumed, *notes), skipped)
    raise InputError(f"no sound board can be made from it: {errors[0].message}")


def _left_out(drawing: Drawing, origin: complex, unit: float) -> Iterator[str]:
    for kind, count in (+drawing.skipped).items():
        where = ""
        if kind in drawing.places:
            at = (drawing.places[kind] - origin) / unit
            where = f"{', the first' * (count > 1)} at [{at.real:z.1f}, {at.imag:z.1f}]"
        yield f"{kind} were left out ({count:,}{where})."


def _versions(parts: Parts) -> Iterator[tuple[Parts, float, tuple[str, ...]]]:
    """The tidiest first. Rounding, ours or the drawing's, can make shapes that touch overlap."""
    if not parts.has_layers:
        yield parts, _ROUGH, ()
    yield parts, _FINE, ()
    polygons = [each.polygon() for each in (*parts.slots, *parts.obstacles)]
    tree = shapely.STRtree([*polygons, parts.surface.boundary])
    touching = [len(tree.query(each, "dwithin", GAP)) > 1 for each in polygons[: len(parts.slots)]]
    for hair in (GAP / 10, 1.5 * GAP):
        slots = [
            _trimmed(slot, hair) if flag else slot for slot, flag in zip(parts.slots, touching, strict=True)
        ]
        note = f"Some slots overlap by a hair, so all that touch anything are trimmed by {hair:g} mm."
        yield replace(parts, slots=slots), _FINE, (note,)


def _trimmed(slot: Placed, hair: float) -> Placed:
    figure = slot.figure
    if isinstance(figure, Circle):
        return slot._replace(figure=Circle(radius=figure.radius - hair))
    if isinstance(figure, Sector) and not figure.sweep:
        ring = Sector(radius=figure.radius - hair, inner_radius=figure.inner_radius + hair)
        return slot._replace(figure=ring)
    if figure.shape == "rectangle":
        sizes = {"width": figure.width - 2 * hair, "height": figure.height - 2 * hair}
        return slot._replace(figure=figure.model_copy(update=sizes))
    outline = slot.outline.polygon(1024, equal_area=True).buffer(-hair, join_style="mitre")
    return as_polygon(max(shapely.get_parts(outline), key=lambda part: part.area))


def _text(name: str, units: Units, parts: Parts, entries: Entries, launcher: Entry | None) -> str:
    head: Entry = {"table": entries.single(parts.table) | ({"tilt": TILT} if launcher else {})}
    if parts.target:
        head["target"] = entries.single(parts.target)
    if launcher:
        head |= {"marble": {"diameter": round(MARBLE / entries.unit, 2)}, "launcher": launcher}
    slots = [each | {"outcome": 1} for each in entries.gathered(parts.slots, keep_order=parts.has_layers)]
    obstacles = entries.gathered(parts.obstacles, keep_order=False)
    sections = [
        [
            "# Made from a drawing. The rules, and any tilt, marble and speeds, are placeholders.",
            "format: 1",
            f"name: {_STYLE.scalar(printable(name).strip() or 'My board', in_brackets=False)}",
            f"units: {units}",
            "physics: 3d",
        ],
        [f"{key}: {_inline(entry)}" for key, entry in head.items()],
        ["obstacles:", *(f"  - {_inline(each)}" for each in obstacles)] if obstacles else [],
        ["slots:", *(f"  - {_inline(each)}" for each in slots)],
        ["rules: {stake: 2, stuck: again}"],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _inline(entry: Entry) -> str:
    def spelled(value: Any) -> Value:
        if isinstance(value, dict):
            return {key: spelled(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(spelled, value))
        return Number(str(value).lower()) if isinstance(value, str | bool) else plain_number(value)

    line = _STYLE.inline(spelled(entry), in_brackets=False)
    return re.sub(r"((?:\[[^][]*\], ){4}\[[^][]*\],) ", "\\1\n      ", line)  # five corners to a line
