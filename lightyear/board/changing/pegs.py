"""Fields of pegs: regular grids that a person can mark out with a ruler, and that leave the marble room."""

from functools import lru_cache

import numpy as np
import shapely

from lightyear.board.changing.paths import replaced, updated
from lightyear.board.changing.shapes import piece_count
from lightyear.board.geometry.layout import lay_out, placements
from lightyear.board.geometry.outline import outline_of
from lightyear.board.model import CUT, Board, Circle, Grid, ObstacleGroup, RollingBoard, Units, can_roll
from lightyear.files.numbers import snapped

MARK: dict[Units, float] = {"mm": 5, "cm": 0.5, "m": 0.005, "in": 0.25, "ft": 0.02}
"""What a field's spacing and place are multiples of, in each unit."""

_LEAST_GAP = 1.3  # of the marble's diameter, on every side of a peg
_NAIL_METRES = 0.003
_MOST_ROWS, _MOST_CHECKED = 12, 300


def is_field(group: ObstacleGroup) -> bool:
    return group.grid is not None and isinstance(group.figure, Circle)


def nail_of(board: RollingBoard) -> Circle:
    return Circle(radius=snapped(_NAIL_METRES / board.metres_per_unit, CUT[board.units]) / 2)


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
    radius = outline_of(field.figure).largest_radius
    places = np.array([at for at, _ in placements(field)])
    nearest = shapely.minimum_clearance(shapely.multipoints(places))
    is_open = nearest >= 2 * radius + _LEAST_GAP * 2 * board.marble.radius
    return is_open and _fits(field, _room_for(board, radius, index))


def narrowed(board: Board, pegs: ObstacleGroup) -> ObstacleGroup:
    """Without its outer columns, if that keeps a marble from wedging between them and a wall."""
    if pegs.grid and can_roll(board) and piece_count(board) + pegs.count < _MOST_CHECKED:
        for columns in range(pegs.grid.columns, 2, -1)[:4]:
            fewer = updated(pegs, ("grid",), columns=columns)
            if leaves_room(replaced(board, ("obstacles",), (*board.obstacles, fewer)), len(board.obstacles)):
                return fewer
    return pegs


def new_fields(board: RollingBoard, spacing: float, offset: float = 0) -> tuple[ObstacleGroup, ...]:
    """Staggered nails from wall to wall, in each free band between the launcher and the furthest slot.

    `spacing` is in the marble's diameters, and `offset` in rows. The largest field comes first.
    """
    mark, layout, nail = MARK[board.units], lay_out(board), nail_of(board)
    step = max(mark, snapped(spacing * 2 * board.marble.radius, mark))
    room, (left, _, right, _) = _room_for(board, nail.radius), layout.table.bounds
    heights = [board.launcher.at[1], *(each.outline.bounds[end] for each in layout.slots for end in (1, 3))]
    fields: list[ObstacleGroup] = []
    top, rows = 0.0, 0
    for y in np.arange(snapped(max(heights) - offset * step, mark), min(heights), -step).tolist():
        line = shapely.LineString([(left, y), (right, y)])
        widest = max(shapely.get_parts(room & line), key=lambda part: part.length)
        if widest.length < max(step, (layout.table.polygon() & line).length / 2):
            rows = 0
            continue
        if 0 < rows < _MOST_ROWS:
            middle = fields[-1].at[0], snapped((top + y) / 2, mark / 2)
            longer = updated(replaced(fields[-1], ("at",), middle), ("grid",), rows=rows + 1)
            if _fits(longer, room):
                fields[-1], rows = longer, rows + 1
                continue
        x = snapped(widest.centroid.x, mark)
        columns = 1 + int((widest.length - 2 * abs(x - widest.centroid.x)) / step)
        grid = Grid(columns=columns, rows=1, spacing=(step, step), stagger=True)
        fields.append(ObstacleGroup(figure=nail, at=(x, snapped(y, mark)), grid=grid))
        top, rows = y, 1
    return tuple(sorted((each for each in fields if _fits(each, room)), key=lambda each: -each.count))
