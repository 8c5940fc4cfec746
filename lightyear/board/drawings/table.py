"""Which outline is the table, and the refusal of a drawing that has none."""

from collections.abc import Sequence

import shapely

from lightyear.board.drawings.drawing import Drawing, Mark
from lightyear.board.drawings.joining import SNAP, loose_ends
from lightyear.board.drawings.regions import ASIDE, LONGEST_TABLE, Region
from lightyear.files.errors import InputError

_FRAMES, ON_THE_WALL = "Backgrounds and frames round the table", "Lines on the wall"


def take_table(regions: list[Region], marks: Sequence[Mark], drawing: Drawing) -> Region:
    """The field inside any background and frames. It and they are taken out of `regions`."""
    lines = [mark.line for mark in marks]
    named = [each for each in regions if each.mark.layer == "table"]
    rivals = named or [each for each in regions if each.mark.layer != "guides"]
    _check_closed(lines, max((each.area for each in rivals), default=0), drawing)
    if not rivals:
        raise _refusal("it has no closed outline to be the table", drawing)
    things = shapely.STRtree([*(each.polygon for each in regions), *lines])

    def count_in(region: Region) -> int:
        return len(things.query(region.polygon, "intersects")) - len(things.query(region.polygon, "within"))

    def fullest(choices: list[Region]) -> Region:
        """A cutter's sheet may have blank parts as large as the table beside it."""
        largest = max(each.area for each in choices)
        return max((each for each in choices if each.area > largest / 2), key=count_in)

    regions.remove(table := fullest(rivals))
    while rivals := [each for each in rivals if each is not table and table.polygon.covers(each.polygon)]:
        held = count_in(inner := fullest(rivals))
        is_bulls_eye = 0 < held == sum(map(inner.rings, rivals))
        if is_bulls_eye or not _is_field(inner, table, held / max(1, count_in(table) - 1), drawing):
            break
        drawing.left_out[_FRAMES].append(table.mark.line)
        regions.remove(table := inner)
    left, bottom, right, top = table.polygon.bounds
    check_length(max(right - left, top - bottom))
    source = "on the layer 'table'" if named else "the outermost closed outline inside any frame"
    drawing.assumed.append(f"The table is {source}, with uphill at the top.")
    return table


def check_length(length: float) -> None:
    if not 20 <= length <= LONGEST_TABLE:
        cause = f"the table would be {length / 10:,.1f} cm across, and must be 2 cm to 50 m"
        raise InputError(f"{cause}. Check the drawing's units, or give its real width")


def _is_background(area: float, drawing: Drawing) -> bool:
    return area > 0.99 * drawing.page_area


def _is_field(inner: Region, outer: Region, share_held: float, drawing: Drawing) -> bool:
    """Whether `outer` is only a frame or a page. A small circle round everything is a wheel of slots."""
    share, is_page = inner.area / outer.area, _is_background(outer.area, drawing) and not outer.mark.pen
    if share > 0.5 or (is_page and share > 0.25):
        return share > 0.75 or share_held > 0.5
    return share > 0.1 and share_held >= 1 and (is_page or not inner.is_round)


def _check_closed(lines: list[shapely.LineString], largest: float, drawing: Drawing) -> None:
    """Refuses open lines that run most of the way round far more than the `largest` closed outline."""
    hull = shapely.MultiLineString(lines).convex_hull
    if hull.area > 2 * largest or (hull.area > largest / 2 and _is_background(largest, drawing)):
        drawn = shapely.intersection(lines, hull.exterior.buffer(20 * SNAP))
        if shapely.length(drawn).sum() > hull.length * (0.5 if hull.area > largest else 0.95):
            ends = sorted(loose_ends(lines), key=lambda end: hull.exterior.distance(end) // SNAP)[:2]
            raise InputError(f"the table's outline does not close. It has loose ends {_at(ends, drawing)}")


def check_losses(table: Region, pieces: list[shapely.Polygon], drawing: Drawing) -> None:
    """Refuses if most was left out, both by count and by length."""
    harmless = (_FRAMES, ON_THE_WALL, *ASIDE.values()) if pieces else (_FRAMES,)
    lost = [line for kind, lines in drawing.left_out.items() if kind not in harmless for line in lines]
    kept = [table.polygon, *pieces]
    if len(lost) >= len(kept) and shapely.length(lost).sum() > shapely.length(kept).sum():
        raise _refusal("most of the drawing would be lost", drawing)


def _refusal(cause: str, drawing: Drawing) -> InputError:
    """Names the kind of line of which most was left out, and where the longest is."""
    if not (kinds := [kind for kind, lines in drawing.left_out.items() if kind != _FRAMES]):
        return InputError(cause)
    kind = max(kinds, key=lambda kind: shapely.length(drawing.left_out[kind]).sum())
    longest = max(drawing.left_out[kind], key=shapely.length)
    return InputError(f"{cause}. {kind} are left out, the largest {_at([longest.centroid], drawing)}")


def _at(points: Sequence[shapely.Point], drawing: Drawing) -> str:
    corner = shapely.total_bounds([mark.line for mark in drawing.marks])[:2]
    places = (shapely.get_coordinates(points) - corner) / drawing.millimetres_per_unit
    words = " and ".join(f"[{x:z.1f}, {y:z.1f}]" for x, y in places)
    return f"at {words}, in {drawing.units} from the drawing's lower left corner"
