"""A plan as SVG: one user unit is a millimetre, and there are no transforms for a cutter to misread."""

from collections.abc import Callable
from typing import BinaryIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from lightyear.board.geometry.outline import Outline
from lightyear.board.geometry.strokes import xy
from lightyear.report.export.plan import Plan, is_circle, short_edges

_MARGIN = 5
_COLORS = {
    "guides": "#00a000",  # first, so that it hides no cut
    "table": "#000000",
    "cuts": "#ff0000",
    "obstacles": "#0000ff",
    "labels": "#808080",
}
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def write_svg(plan: Plan, file: BinaryIO) -> None:
    left, bottom, right, top = plan.bounds
    width, height = _number(right - left + 2 * _MARGIN), _number(top - bottom + 2 * _MARGIN)

    def point(x: float, y: float) -> tuple[str, str]:
        """SVG's y points down, so it is measured from the top: uphill stays up."""
        return _number(x - (left - _MARGIN)), _number(top + _MARGIN - y)

    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "xmlns:inkscape": _INKSCAPE})
    root.attrib |= {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    SubElement(root, "title").text = plan.title
    layers = {
        name: SubElement(root, "g", {"id": name, "inkscape:groupmode": "layer", "inkscape:label": name})
        for name in _COLORS
    }
    for name, outlines in plan.layers.items():
        layers[name].attrib |= {"fill": "none", "stroke": _COLORS[name], "stroke-width": "0.25"}
        for number, outline in enumerate(outlines, 1):
            layers[name].append(_shape(outline, f"{name}-{number}", point))
    for line in plan.launcher:
        ends = (*point(*line[:2]), *point(*line[2:]))
        SubElement(layers["guides"], "line", dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True)))
    lettering = {"fill": _COLORS["labels"], "font-family": "Arial, sans-serif", "text-anchor": "middle"}
    layers["labels"].attrib |= lettering
    for label in plan.labels:
        x, y = point(label.x, label.y - 0.35 * label.size)
        place = {"x": x, "y": y, "font-size": _number(label.size)}
        SubElement(layers["labels"], "text", place).text = label.text
    ElementTree.indent(root)
    file.write(ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")


def _number(value: float) -> str:
    return f"{value:z.9f}".rstrip("0").rstrip(".")


def _shape(outline: Outline, name: str, point: Callable[[float, float], tuple[str, str]]) -> Element:
    if is_circle(edges := outline.edges):
        x, y = point(*xy(edges[0].centre))
        return Element("circle", id=name, cx=x, cy=y, r=_number(edges[0].radius))
    steps: list[str] = []
    for loop in outline.loops:
        steps += ["M", *point(*xy(loop[0].start))]
        for edge in short_edges(loop):
            radius, clockwise = _number(edge.radius), edge.sweep < 0
            steps += ["A", radius, radius, "0", "0", str(int(clockwise))] if edge.sweep else ["L"]
            steps += point(*xy(edge.end))
        steps.append("Z")
    return Element("path", id=name, d=" ".join(steps))
