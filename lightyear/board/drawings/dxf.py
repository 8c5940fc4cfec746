"""The visible lines of a DXF, seen from above, through ezdxf."""

import io
import logging
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ezdxf import bbox, recover
from ezdxf.audit import AuditError
from ezdxf.document import Drawing as Document
from ezdxf.entities.layer import Layer
from ezdxf.lldxf.tagger import binary_tags_loader
from ezdxf.math import Matrix44, Vec3, fit_points_to_cad_cv
from ezdxf.path import make_path

from lightyear.board.drawings.drawing import CURVE_ERROR, DASHED, LAYERS, Drawing, check_limit, limited
from lightyear.files.errors import InputError

# By the header's $INSUNITS.
_MILLIMETRES = {1: 25.4, 2: 304.8, 4: 1.0, 5: 10.0, 6: 1000.0, 9: 0.0254, 10: 914.4, 13: 0.001, 14: 100.0}
_KINDS = dict.fromkeys(("TEXT", "MTEXT", "ATTDEF"), "Text and labels") | {"IMAGE": "Pictures"}
_KINDS["INSERT"] = "Blocks that are empty, missing or in another file"
_DROPPED = [code for code in AuditError if code.name.startswith(("UNDEFINED_BLOCK", "INVALID_SPLINE"))]
_WIDTHS = ("const_width", "default_start_width", "default_end_width")


class _Node(NamedTuple):
    """An entity with what it inherits from its layer and its block."""

    entity: Any
    matrix: Matrix44
    layer: str = "0"
    linetype: str = "continuous"
    is_hidden: bool = False


def read_dxf(data: bytes, scale: float) -> Drawing:
    logging.getLogger("ezdxf").setLevel(logging.CRITICAL)
    drawing = Drawing()
    document = _loaded(data, drawing)
    space = document.modelspace() or max(document.layouts, key=len)  # some people draw on the paper
    nodes = limited("elements", _walk(space, _Node(None, Matrix44()), 0))
    unit = document.units if b"$INSUNITS" in data else 0
    if unit not in _MILLIMETRES:
        # Many programs write "imperial" whatever was drawn, so it counts only for a drawing under 10 feet.
        is_imperial = b"$MEASUREMENT" in data and document.header.get("$MEASUREMENT") == 0
        unit = 1 if is_imperial and max(bbox.extents(space).size) < 120 else 4
        drawing.about_scale = f"The drawing names no unit, so it is in {'inches' if unit == 1 else 'mm'}."
    drawing.units = "in" if unit in (1, 2) else "cm"
    for node in nodes:
        kind, matrix = node.entity.dxftype(), node.matrix @ Matrix44.scale(scale * _MILLIMETRES[unit])
        if node.is_hidden:
            drawing.skipped["Hidden shapes"] += 1
        elif points := limited("corners", _points(node.entity, CURVE_ERROR / matrix.ux.magnitude)):
            own = node.layer.lower() if node.layer.lower() in LAYERS else ""
            layer = DASHED if _is_dashed(node.linetype, document) else own
            placed = [(point.x, point.y) for point in matrix.transform_vertices(points)]
            drawing.add(placed, layer, _pen(node.entity) * matrix.ux.magnitude)
        elif kind != "INSERT" or not node.entity.block():
            drawing.skipped[_KINDS.get(kind, "Dimensions, hatches, points and solids")] += 1
    return drawing


def _loaded(data: bytes, drawing: Drawing) -> Document:
    if data.startswith(b"AutoCAD Binary DXF"):
        return Document.load(binary_tags_loader(data))
    if data.startswith(b"AC10"):
        raise InputError("this is a DWG file. Save it as DXF in your CAD program")
    if b"SECTION" not in data[:100_000]:
        raise InputError("this is not a DXF drawing")
    if b"EOF" not in data[-1000:]:
        raise InputError("the drawing is cut short. Save or copy it again")
    check_limit("elements", sum(map(data.count, (b"\nLINE", b"\nARC", b"\nCIRCLE", b"\nLWPOLYLINE"))))
    document, audit = recover.read(io.BytesIO(b"\n".join(data.splitlines())))
    drawing.skipped.update("Damaged splines and blocks" for fix in audit.fixes if fix.code in _DROPPED)
    for fix in audit.fixes:
        if fix.code == AuditError.UNDEFINED_LINETYPE and fix.entity:  # the audit has made it continuous
            fix.entity.dxf.linetype = fix.data
    return document


def _walk(entities: Iterable[Any], outer: _Node, depth: int) -> Iterator[_Node]:
    """Each entity, and after each copy of a block the entities in it."""
    check_limit("levels", depth)
    for entity in (each for each in entities if each.dxf.is_supported("layer")):
        name = outer.layer if entity.dxf.layer == "0" else entity.dxf.layer
        layer = entity.doc.layers.get(name) if name in entity.doc.layers else Layer()
        inherited = {"BYLAYER": layer.dxf.linetype, "BYBLOCK": outer.linetype}
        linetype = inherited.get(entity.dxf.linetype.upper(), entity.dxf.linetype)
        is_hidden = layer.is_off() or layer.is_frozen() or not layer.dxf.plot or entity.dxf.invisible
        node = _Node(entity, outer.matrix, name, linetype, is_hidden)
        if is_hidden or entity.dxftype() != "INSERT":
            yield node
            continue
        check_limit("elements", entity.mcount)
        for copy in entity.multi_insert() if entity.mcount > 1 else [entity]:
            yield (placed := node._replace(matrix=copy.matrix44() @ outer.matrix))
            yield from _walk(entity.block() or (), placed, depth + 1)


def _is_dashed(linetype: str, document: Document) -> bool:
    if linetype in document.linetypes:
        return len(document.linetypes.get(linetype).simplified_line_pattern()) > 1
    return linetype.casefold() not in ("", "continuous", "solid")


def _pen(entity: Any) -> float:
    widths = [entity.dxf.get(key, 0) for key in _WIDTHS if entity.dxf.is_supported(key)]
    if entity.dxftype() == "LWPOLYLINE":
        widths += [max(pair) for pair in entity.get_points("se")]
    elif entity.dxftype() == "POLYLINE":
        widths += [max(each.dxf.start_width, each.dxf.end_width) for each in entity.vertices]
    return float(max(widths, default=0))


def _points(entity: Any, error: float) -> Iterator[Vec3]:
    if (kind := entity.dxftype()) == "SPLINE":
        spline, through = entity.construction_tool(), Vec3.list(entity.fit_points)
        if entity.closed and through and not entity.control_points:  # ezdxf would leave it open
            through = through[:-1] if through[0].isclose(through[-1]) else through
            spline = fit_points_to_cad_cv([*through, through[0]], [through[1] - through[-1]] * 2)
        # Flattening would follow a periodic spline on beyond its ends.
        yield from spline.flattening(error) if spline.is_clamped else spline.approximate(128 * spline.count)
    elif kind in ("LINE", "CIRCLE", "ARC", "ELLIPSE", "LWPOLYLINE", "POLYLINE"):
        if kind == "POLYLINE":  # without the frame of a spline, or the faces of a mesh
            entity.vertices[:] = [each for each in entity.vertices if not each.dxf.flags & (16 | 64 | 128)]
            entity.dxf.flags &= ~(16 | 64)
        # ezdxf makes an arc of Béziers, and it takes this many for them to be exact.
        yield from make_path(entity, segments=16).flattening(error, segments=1)
