"""Which outline is the table, and the refusal of a drawing that has none."""

import shapely

from lightyear.board.drawings.drawing import Drawing, Mark
from lightyear.board.drawings.joining import SNAP, loose_ends
from lightyear.board.drawings.regions import ASIDE, THINNEST_WALL, Region, is_wide
from lightyear.files.errors import InputError

_FRAMES, ON_THE_WALL = "Backgrounds and frames round the table", "Lines on the wall"
CENTRE_MARKS = "Centre marks on pegs"


def take_table(regions: list[Region], marks: list[Mark], drawing: Drawing) -> Region:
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
        central = things.geometries[things.query(inner.polygon.centroid, "dwithin", SNAP)]
        if any(map(inner.echoes, rivals)) and inner.polygon.contains_properly(central).sum() == held:
            break  # a bull's-eye
        if not _is_field(inner, table, rivals, held / max(1, count_in(table) - 1), drawing):
            break
        drawing.left_out[_FRAMES].append(table.mark.line)
        regions.remove(table := inner)
    left, bottom, right, top = table.polygon.bounds
    check_length(max(right - left, top - bottom))
    source = "on the layer 'table'" if named else "the outermost closed outline inside any frame"
    drawing.assumed.append(f"The table is {source}, with uphill at the top.")
    return table


def check_length(length: float) -> None:
    if not 20 <= length <= 50_000:
        cause = f"the table would be {length / 10:,.1f} cm across, and must be 2 cm to 50 m"
        raise InputError(f"{cause}. Check the drawing's units, or give its real width")


def _is_field(inner: Region, outer: Region, shapes: list[Region], held: float, drawing: Drawing) -> bool:
    """Whether `outer` is only a frame or a page. `held` is the share of its things that are in `inner`."""
    share, is_page = inner.area / outer.area, outer.area > drawing.background_area and not outer.mark.pen
    shapely.prepare(field := inner.polygon)
    near = [each.polygon for each in shapes if field.dwithin(each.polygon, THINNEST_WALL)]
    inside = [each for each in near if field.contains(each.centroid) and each.area < 0.51 * field.area]
    has_bins = sum(is_wide(each) for each in near if not field.contains(each.centroid)) >= 3
    is_rim = shapely.area(inside).sum() > 0.99 * field.area  # it is all slots, like a wheel
    if has_bins or is_rim or share > 0.8:  # a circle fills 0.79 of its square
        return share > 0.8 and not has_bins
    has_pegs_and_slots = len(set(map(is_wide, inside))) == 2
    if share > 0.5 or (share > 0.25 and (is_page or has_pegs_and_slots)):
        return held > 0.5
    return held >= 1 and (is_page or (share > 0.1 and not inner.is_round))


def _check_closed(lines: list[shapely.LineString], largest: float, drawing: Drawing) -> None:
    """Refuses open lines that run most of the way round far more than the `largest` closed outline."""
    hull = shapely.MultiLineString(lines).convex_hull
    if hull.area > 2 * largest or (hull.area > largest / 2 and largest > drawing.background_area):
        drawn = shapely.intersection(lines, hull.exterior.buffer(20 * SNAP))
        if shapely.length(drawn).sum() > hull.length * (0.5 if hull.area > largest else 0.95):
            ends = sorted(loose_ends(lines), key=lambda end: hull.exterior.distance(end) // SNAP)[:2]
            raise InputError(f"the table's outline does not close. It has loose ends {_at(ends, drawing)}")


def check_losses(table: Region, pieces: list[shapely.Polygon], drawing: Drawing) -> None:
    """Refuses if most was left out, both by count and by length, or all but the table."""
    harmless = (_FRAMES, ON_THE_WALL, CENTRE_MARKS, *ASIDE.values()) if pieces else (_FRAMES,)
    lost = [line for kind, lines in drawing.left_out.items() if kind not in harmless for line in lines]
    kept = [table.polygon, *pieces]
    is_longer = shapely.length(lost).sum() > shapely.length(kept).sum()
    if (is_longer and len(lost) >= len(kept)) or (len(lost) > 2 and not pieces):
        raise _refusal("most of the drawing would be lost", drawing)


def _refusal(cause: str, drawing: Drawing) -> InputError:
    """Names the kind of line of which most was left out, and where the longest is."""
    if not (kinds := [kind for kind, lines in drawing.left_out.items() if kind != _FRAMES]):
        return InputError(". ".join([cause, *(f"{kind} are left out" for kind in +drawing.skipped)]))
    kind = max(kinds, key=lambda kind: shapely.length(drawing.left_out[kind]).sum())
    longest = max(drawing.left_out[kind], key=shapely.length)
    return InputError(f"{cause}. {kind} are left out, the largest {_at([longest.centroid], drawing)}")


def _at(points: list[shapely.Point], drawing: Drawing) -> str:
    corner = shapely.total_bounds([mark.line for mark in drawing.marks])[:2]
    places = (shapely.get_coordinates(points) - corner) / drawing.millimetres_per_unit
    words = " and ".join(f"[{x:z.1f}, {y:z.1f}]" for x, y in places)
    return f"at {words}, in {drawing.units} from the drawing's lower left corner"
