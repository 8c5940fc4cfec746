"""An SVG's visible lines. cssselect2 applies its style sheets, and svgelements gives each shape's path."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import cssselect2
import numpy as np
import shapely
import svgelements
import tinycss2
from lxml import etree
from svgelements import Group, Length, Matrix, Viewbox
from tinycss2.color3 import parse_color

from lightyear.arrays import Floats
from lightyear.board.drawings.drawing import CURVE_ERROR, DASHED, LAYERS, Drawing, check_limit, limited
from lightyear.files.errors import InputError

_INCHES = {"mm": 1 / 25.4, "cm": 1 / 2.54, "in": 1.0, "pt": 1 / 72, "pc": 1 / 6}
_LINK = "{http://www.w3.org/1999/xlink}href"
_INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
_INHERITED = {"fill": "black", "stroke": "none", "visibility": "visible", "stroke-linecap": "", "layer": ""}
_INHERITED |= {"fill-opacity": "1", "stroke-opacity": "1", "stroke-width": "1", "stroke-dasharray": ""}
_SHAPES = {"path": svgelements.Path, "rect": svgelements.Rect, "line": svgelements.SimpleLine}
_SHAPES |= {"polyline": svgelements.Polyline, "polygon": svgelements.Polygon}
_SHAPES |= {"circle": svgelements.Circle, "ellipse": svgelements.Ellipse}
_SKIPPED = dict.fromkeys(("text", "flowRoot", "foreignObject"), "Text and labels") | {"image": "Pictures"}
_SKIPPED |= {"hidden": "Hidden shapes", "lost clone": "Clones of shapes that are not in the file"}
_GROUPS = ("svg", "symbol", "g", "a", "switch")
_DRAWN = {*_SHAPES, *_SKIPPED, *_GROUPS, "use"} - {"symbol"}
_ACROSS = {"x", "x1", "x2", "cx", "rx", "r", "width", "stroke-width"}
_DOWN = {"y", "y1", "y2", "cy", "ry", "height"}
_NUMERIC = {*_ACROSS, *_DOWN, "opacity", "fill-opacity", "stroke-opacity"}
_UNSET = ("", "inherit", "initial", "unset", "null", "undefined")
_NUMBER = r"[-+]?\d*\.?\d+"
_SIDES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}


class _Node(NamedTuple):
    """An element with what it inherits. `matrix` leads to the page, and percentages are of `view`."""

    tag: str
    values: dict[str, Any]
    matrix: Any
    view: tuple[float, float]
    depth: int = 0


def read_svg(data: bytes, scale: float) -> Drawing:
    try:
        root = etree.fromstring(data.lstrip(), etree.XMLParser(remove_comments=True, remove_pis=True))
    except etree.XMLSyntaxError as error:
        raise InputError(f"this is not an SVG drawing, or it is damaged ({error.msg[:100]})") from None
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
    if root.tag != "svg":
        raise InputError("this is XML, but not an SVG drawing")
    drawing, values = Drawing(), dict(_cascade(root))
    document = _Document(root, values, _pixels_per_inch(values[root], data, drawing))
    pixel = scale * 25.4 / document.per_inch
    drawing.background_area = 0.99 * math.prod(document.page) * pixel**2 or math.inf
    page = _Node("", _INHERITED, Matrix.scale(pixel, -pixel), document.page)
    nodes = limited("elements", document.walk(root, page))
    paths = Counter(node.values.get("d") or node.values.get("points", "") for node in nodes)
    check_limit("lines and curves", sum(copies * _fewest_steps(path) for path, copies in paths.items()))
    for number, node in enumerate(nodes, 1):
        if node.tag in _SHAPES:
            _add_shape(node, number, pixel, drawing)
        elif node.tag in _SKIPPED:
            drawing.skipped[_SKIPPED[node.tag]] += 1
    if list(root.iter("clipPath", "mask", "marker", "pattern")):
        drawing.assumed.append("Clips, masks, markers and patterns are ignored, so shapes are whole.")
    return drawing


def _fewest_steps(path: str) -> int:
    """A step has a letter, or else at most seven numbers."""
    return max(re.subn("[A-DF-Za-df-z]", "", path)[1], re.subn(_NUMBER, "", path)[1] // 7)


def _pixels_per_inch(root: dict[str, Any], data: bytes, drawing: Drawing) -> int:
    units = {Length(root.get(side, "")).units for side in ("width", "height")} & _INCHES.keys()
    drawing.units = "in" if "in" in units else "cm"
    per_inch, whose = 96, "Inkscape and browsers"
    if "0" < root.get(f"{_INKSCAPE}version", "") < "0.92":
        per_inch, whose = 90, "Inkscape before 0.92"
    if not units and (b"Adobe Illustrator" in data[:2000] or "data-name" in root):
        per_inch, whose = 72, "Illustrator"
    if not (units and "viewBox" in root):
        drawing.about_scale = f"The drawing is in pixels, so {per_inch} pixels are an inch, as in {whose}."
    return per_inch


def _cascade(root: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Each element with its attributes, overruled by its styles. As in a browser, nonsense is passed over."""
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet("".join(each.text or "" for each in root.iter("style"))):
        if rule.type == "qualified-rule":
            with suppress(cssselect2.SelectorError):  # CSS passes over a rule that it cannot read
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, rule.content)
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        values = {key: value.strip() for key, value in element.items() if _is_set(key, value.strip())}
        blocks = [*(match[-1] for match in matcher.match(wrapper)), values.pop("style", "")]
        parts = (part for block in blocks for part in tinycss2.parse_blocks_contents(block))
        declarations = [part for part in parts if part.type == "declaration"]
        for part in sorted(declarations, key=lambda part: part.important):
            if _is_set(part.lower_name, value := tinycss2.serialize(part.value).strip().lower()):
                values[part.lower_name] = value
        names = (values.get(key, "").lower() for key in (f"{_INKSCAPE}label", "data-name", "id"))
        layer = element.tag == "g" and next((name for name in names if name in LAYERS), "")
        yield element, values | ({"layer": layer} if layer else {})


def _is_set(key: str, value: str) -> bool:
    return bool(re.match(_NUMBER, value)) if key in _NUMERIC else value not in _UNSET


class _Document:
    """Follows groups, clones and viewports, of which svgelements' own parser gets many wrong."""

    def __init__(self, root: Any, values: dict[Any, dict[str, Any]], per_inch: int) -> None:
        self._values, self.per_inch = values, per_inch
        self._linked = {f"#{each.get('id')}": each for each in root.iter()}
        self._boxes: dict[Any, tuple[float, ...]] = {}
        # A side of the page that is missing, or a percentage, follows from the other side and the view box.
        box = Viewbox(values[root].get("viewBox", "0 0 0 0"))
        width, height = (self._pixels(values[root].get(side, ""), 0) for side in ("width", "height"))
        zoom = (box.width and width / box.width) or (box.height and height / box.height) or 1
        self.page = width or zoom * box.width, height or zoom * box.height
        self._values[root] |= {"x": 0, "y": 0, "width": self.page[0], "height": self.page[1]}

    def walk(self, element: Any, outer: _Node) -> Iterator[_Node]:
        """The element, and all that it draws."""
        check_limit("levels", outer.depth)
        values = {key: outer.values[key] for key in _INHERITED} | self._values[element]
        for keys, whole in zip((_ACROSS, _DOWN), outer.view, strict=True):
            values |= {key: self._pixels(values[key], whole) for key in keys & values.keys()}
        node = _Node(element.tag, values, Matrix(), outer.view, outer.depth + 1)
        is_seen = values["visibility"] == "visible" and (_paints(values, "fill") or _paints(values, "stroke"))
        is_gone = values.get("display") == "none" or Length(values.get("opacity", "1")).amount == 0
        if is_gone or (node.tag in _SHAPES and not is_seen):
            node = node._replace(tag="hidden")
        elif node.tag in ("svg", "symbol", "use"):
            node = _as_viewport(node, outer)
        matrix = node.matrix * self._transform(element, node) * outer.matrix
        yield from self._spread(element, node._replace(matrix=matrix))

    def _spread(self, element: Any, node: _Node) -> Iterator[_Node]:
        children = [each for each in element if each.tag in _DRAWN and node.tag in _GROUPS]
        if node.tag == "switch":
            usable = (each for each in children if "requiredExtensions" not in each.attrib)
            children = [each for each in usable if "en" in each.get("systemLanguage", "en")][:1]
        elif node.tag == "use" and (link := element.get("href", element.get(_LINK))) in self._linked:
            children = [self._linked[link]]
        yield node._replace(tag="lost clone") if node.tag == "use" and not children else node
        for child in children:
            yield from self.walk(child, node)

    def _transform(self, element: Any, node: _Node) -> Any:
        """Its own, about its `transform-origin`."""
        if node.values.get("transform-box") == "fill-box" and element not in self._boxes:
            parts = [each for each in limited("elements", self._spread(element, node)) if each.tag in _SHAPES]
            self._boxes[element] = Group.union_bbox([_shape(each) * each.matrix for each in parts], False)
        box = self._boxes.get(element) or (0, 0, *node.view)
        words = [*node.values.get("transform-origin", "0 0").split(), "center"][:2]
        if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
            words.reverse()
        sides = zip((_SIDES.get(word, word) for word in words), box[:2], box[2:], strict=True)
        x, y = (low + self._pixels(side, high - low) for side, low, high in sides)
        return Matrix.translate(-x, -y) * Matrix(node.values.get("transform", "")) * Matrix.translate(x, y)

    def _pixels(self, text: str | float, whole: float) -> float:
        length = Length(text)
        if length.units in _INCHES:
            return float(length.amount * _INCHES[length.units] * self.per_inch)
        return float(length.amount * (whole / 100 if length.units == "%" else 1))


def _as_viewport(node: _Node, outer: _Node) -> _Node:
    """Moved to its x and y, with any view box fitted into its size, which a clone may overrule."""
    values = node.values
    fit = Matrix.translate(values.get("x", 0), values.get("y", 0))
    if "viewBox" not in values:
        return node._replace(matrix=fit)
    box = Viewbox(values["viewBox"])
    sizes = dict(zip(("width", "height"), outer.view, strict=True)) | values
    sizes |= outer.values if outer.tag == "use" else {}
    view = box.x, box.y, box.width, box.height, values.get("preserveAspectRatio")
    zoom = Matrix(box.viewbox_transform(0, 0, sizes["width"], sizes["height"], *view))
    return node._replace(matrix=zoom * fit, view=(box.width, box.height))


def _shape(node: _Node) -> Any:
    geometry = (*_ACROSS, *_DOWN, "d", "points")
    unsized = {"width": 0, "height": 0} if node.tag == "rect" else {"d": "", "rx": 0, "ry": 0}
    return _SHAPES[node.tag](unsized | {key: node.values[key] for key in geometry if key in node.values})


def _paints(values: dict[str, Any], paint: str) -> bool:
    is_clear = values[paint].lower() == "none" or getattr(parse_color(values[paint]), "alpha", 1) == 0
    return not is_clear and Length(values[f"{paint}-opacity"]).amount > 0


def _add_shape(node: _Node, number: int, pixel: float, drawing: Drawing) -> None:
    values, layer = node.values, node.values["layer"]
    has_fill, has_pen = _paints(values, "fill"), _paints(values, "stroke")
    is_scaled = values.get("vector-effect") != "non-scaling-stroke"
    zoom = math.sqrt(abs(node.matrix.determinant)) if is_scaled else pixel
    pen = has_pen * values["stroke-width"] * zoom
    dashes = 2 * [float(each) * zoom for each in re.findall(_NUMBER, values["stroke-dasharray"])]
    for points in (each for each in _subpaths(node) if len(each) > 1):
        hull = shapely.LineString(points).convex_hull
        if pen > max(2, 10 * hull.length) and values["stroke-linecap"] == "round":  # a dot of a thick pen
            drawing.add(hull.centroid.buffer(pen / 2, 64).exterior.coords[:], layer, 0, number)
        elif has_fill and hull.area > 1e-6:  # with no pen, a fill closes its own outline
            drawing.add(points if has_pen else [*points, points[0]], layer, pen, number)
        else:
            drawing.add(points, DASHED if any(dashes[1::2]) and dashes[0] < hull.length else layer, pen)


def _subpaths(node: _Node) -> Iterator[list[tuple[float, float]]]:
    matrix = np.reshape([node.matrix[n] for n in range(6)], (3, 2))

    def along(step: Any, sides: int) -> Floats:
        return np.array(step.npoint(np.linspace(0, 1, sides + 1)) @ matrix[:2] + matrix[2])

    points: list[tuple[float, float]] = []
    for step in _shape(node).segments(transformed=False):
        if isinstance(step, svgelements.Move):
            yield points
            points = []
        elif not isinstance(step, svgelements.Linear) and points:
            rough = along(step, 8)
            if len(shapely.LineString(rough).simplify(CURVE_ERROR).coords) > 2:
                # A side strays by an eighth of the second difference, so by the square of its length.
                stray = np.hypot(*np.diff(rough, 2, axis=0).T).max() / 8
                finer = math.ceil(min(math.sqrt(stray / CURVE_ERROR), 128))
                points += (along(step, 8 * finer) if finer > 1 else rough)[1:-1].tolist()
        points.append(tuple(node.matrix.point_in_matrix_space(step.end)))
        check_limit("corners", len(points))
    yield points
