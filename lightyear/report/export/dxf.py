"""A plan as DXF in millimetres: circles, and closed polylines whose bulges are true arcs."""

import io
import math
import re
from typing import BinaryIO

from ezdxf import units, zoom
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new

from lightyear.board.geometry.strokes import xy
from lightyear.report.export.plan import Plan, is_circle, short_edges

_COLOR_INDEXES = {"table": 7, "cuts": 1, "obstacles": 5, "guides": 3, "labels": 8}
_CAPITAL_HEIGHT = 0.7  # DXF sizes text by its capitals, not by the em


def write_dxf(plan: Plan, file: BinaryIO) -> None:
    drawing = new("R2010", units=units.MM)  # UTF-8 since R2007
    drawing.styles.add("labels", font="arial.ttf")
    for name, color in _COLOR_INDEXES.items():
        drawing.layers.add(name, color=color)
    space = drawing.modelspace()
    for name, outlines in plan.layers.items():
        for loop in (loop for outline in outlines for loop in outline.loops):
            if is_circle(loop):
                space.add_circle(xy(loop[0].centre), loop[0].radius, {"layer": name})
            else:
                corners = [(*xy(edge.start), math.tan(edge.sweep / 4)) for edge in short_edges(loop)]
                space.add_lwpolyline(corners, "xyb", close=True, dxfattribs={"layer": name})
    for line in plan.launcher:
        space.add_line(line[:2], line[2:], {"layer": "guides"})
    for label in plan.labels:
        space.add_text(
            _without_codes(label.text),
            height=_CAPITAL_HEIGHT * label.size,
            dxfattribs={"layer": "labels", "style": "labels"},
        ).set_placement((label.x, label.y), align=TextEntityAlignment.MIDDLE_CENTER)
    left, bottom, right, top = plan.bounds
    space.reset_extents((left, bottom, 0), (right, top, 0))
    zoom.window(space, (left, bottom), (right, top))
    text = io.StringIO()
    drawing.write(text)
    file.write(drawing.encode(text.getvalue()))


def _without_codes(text: str) -> str:
    r"""`^ ` is how DXF spells a caret. Readers share no escape for `%%`, `%<` or `\P`: a space parts them."""
    return re.sub(r"\^|%(?=[%<])|\\(?=\S)", r"\g<0> ", text)
