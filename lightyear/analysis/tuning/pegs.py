"""The knob for fields of pegs: regular grids that a person can mark out with a ruler."""

from functools import lru_cache
from random import Random

import numpy as np
import shapely

from lightyear.analysis.tuning.goal import Goal
from lightyear.analysis.tuning.knobs import Knob
from lightyear.board.changing.paths import replaced
from lightyear.board.geometry.layout import lay_out, placements
from lightyear.board.model import CUT, Board, Circle, Grid, ObstacleGroup, RollingBoard, require_rolling
from lightyear.files.numbers import snapped
from lightyear.physics.rolling import downhill_pull

Obstacles = tuple[ObstacleGroup, ...]

# These are in the marble's diameters. It passes through any gap round a peg with room to spare, and a new
# field is as tight as will still let it fall freely.
_LEAST_GAP, _SPACINGS = 1.3, (2.25, 2.5, 3.0)
_NAIL_METRES = 0.003
_MOST_ROWS = 12


def is_field(group: ObstacleGroup) -> bool:
    return group.grid is not None and isinstance(group.figure, Circle)


def pegs_knob(original: Board, _: Goal) -> Knob:
    def neighbour(obstacles: Obstacles, board: Board, random: Random) -> Obstacles:
        """One field is altered or removed, or new ones fill some or all of the room that is left."""
        fields, rolling = (
            [index for index, each in enumerate(obstacles) if is_field(each)],
            require_rolling(board),
        )
        if not fields or random.random() < 0.3:
            new = new_fields(rolling, random.choice(_SPACINGS), random)
            return obstacles + (new if random.random() < 0.5 else new[:1])
        index = random.choice(fields)
        kept = () if random.random() < 0.1 else (_altered(rolling, obstacles[index], random),)
        return obstacles[:index] + kept + obstacles[index + 1 :]

    def changes(obstacles: Obstacles) -> float:
        return 2 * len(set(obstacles) ^ set(original.obstacles))

    return Knob(
        lambda board, new: replaced(board, ("obstacles",), new), original.obstacles, neighbour, changes
    )


def _altered(board: RollingBoard, field: ObstacleGroup, random: Random) -> ObstacleGroup:
    assert field.grid and isinstance(field.figure, Circle)
    grid, cut, step = field.grid, CUT[board.units], random.choice((-1, 1))
    (across, up), (x, y), factor = grid.spacing, field.at, random.uniform(0.75, 1.3)
    # With a new spacing, it keeps about its width.
    columns = 1 + round((grid.columns - 1) / factor)
    respaced = grid.model_copy(update={"spacing": (snapped(across * factor, cut), up), "columns": columns})
    return random.choice(
        [
            replaced(field, ("grid",), respaced),
            replaced(field, ("grid", "spacing", 1), snapped(up * factor, cut)),
            replaced(field, ("grid", "rows"), grid.rows + step),
            replaced(field, ("grid", "columns"), grid.columns + step),
            replaced(field, ("at",), (x, snapped(y + random.gauss(0, 1) * max(up, across), cut))),
            replaced(field, ("at",), (snapped(x + random.gauss(0, 0.3) * across, cut), y)),
            replaced(
                field, ("figure", "radius"), max(cut, snapped(2 * field.figure.radius * 1.6**step, cut)) / 2
            ),
        ]
    )


@lru_cache(maxsize=4)
def _room_for(board: RollingBoard, radius: float, left_out: int | None = None) -> shapely.Geometry:
    """Where the centre of such a peg leaves the marble room to pass, and is not at the lip of a slot."""
    layout, marble, launcher = lay_out(board), 2 * board.marble.radius, board.launcher
    solids = [
        each.outline.polygon(16, equal_area=True) for each in layout.obstacles if each.group != left_out
    ]
    solids += [shapely.LineString([launcher.at, launcher.to or launcher.at]).buffer(marble / 2)]
    slots = [each.outline.polygon(16, equal_area=True) for each in layout.slots]
    gap = _LEAST_GAP * marble + radius
    near = [
        *shapely.buffer(solids, gap, quad_segs=3),
        *shapely.buffer(slots, marble / 2 + radius, quad_segs=3),
    ]
    return layout.table.polygon().buffer(-gap).difference(shapely.union_all(near))


def _fits(field: ObstacleGroup, room: shapely.Geometry) -> bool:
    return bool(shapely.contains_xy(room, [at for at, _ in placements(field)]).all())


def leaves_room(board: RollingBoard, index: int) -> bool:
    """Whether the marble can pass on every side of each peg of this field, so that none can wedge it."""
    field = board.obstacles[index]
    assert isinstance(field.figure, Circle)
    places = np.array([at for at, _ in placements(field)])
    nearest = shapely.minimum_clearance(shapely.multipoints(places))
    is_open = nearest >= 2 * field.figure.radius + _LEAST_GAP * 2 * board.marble.radius
    return is_open and _fits(field, _room_for(board, field.figure.radius, index))


def new_fields(board: RollingBoard, spacing: float, random: Random) -> Obstacles:
    """Staggered nails from wall to wall, in each free band between the launcher and the furthest slot.

    `spacing` is in the marble's diameters. The fields with the most rows come first.
    """
    cut, layout = CUT[board.units], lay_out(board)
    nail = Circle(radius=max(cut, snapped(_NAIL_METRES / board.metres_per_unit, cut)) / 2)
    step = snapped(spacing * 2 * board.marble.radius, 2 * cut)
    room, (left, _, right, _) = _room_for(board, nail.radius), layout.table.bounds
    heights = [board.launcher.at[1], *(each.outline.bounds[end] for each in layout.slots for end in (1, 3))]
    fields: list[ObstacleGroup] = []
    top, rows = 0.0, 0
    for y in np.arange(max(heights) - random.random() * step, min(heights), -step).tolist():
        line = shapely.LineString([(left, y), (right, y)])
        widest = max(shapely.get_parts(room & line), key=lambda part: part.length)
        if widest.length < max(step, (layout.table.polygon() & line).length / 2):
            rows = 0
            continue
        if 0 < rows < _MOST_ROWS:
            longer = replaced(
                replaced(fields[-1], ("grid", "rows"), rows + 1), ("at", 1), snapped((top + y) / 2, cut)
            )
            if _fits(longer, room):
                fields[-1], rows = longer, rows + 1
                continue
        grid = Grid(columns=1 + int((widest.length - cut) / step), rows=1, spacing=(step, step), stagger=True)
        fields.append(
            ObstacleGroup(figure=nail, at=(snapped(widest.centroid.x, cut), snapped(y, cut)), grid=grid)
        )
        top, rows = y, 1
    return tuple(sorted((each for each in fields if _fits(each, room)), key=lambda each: -each.count))


def from_the_top(board: RollingBoard) -> RollingBoard | None:
    """With a swivelling ramp at the top, so that every marble must pass whatever lies below."""
    layout, marble, cut = lay_out(board), 2 * board.marble.radius, CUT[board.units]
    (left, bottom, right, top), pull = layout.table.bounds, downhill_pull(board.table.tilt)
    at = snapped((left + right) / 2, cut), snapped(top - 2 * marble, cut)
    # At most, the speed that it would gain by rolling a quarter of the table.
    fastest = float(f"{(pull / board.metres_per_unit * (top - bottom) / 2) ** 0.5:.2g}")
    launcher = {"at": at, "to": None, "angle": (150, 210), "speed": (fastest / 2, fastest)}
    is_below = board.launcher.at[1] < (top + bottom) / 2
    return (
        replaced(board, ("launcher",), board.launcher.model_copy(update=launcher))
        if is_below and pull
        else None
    )
