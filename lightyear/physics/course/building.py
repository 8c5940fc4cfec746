"""Turn a board into a course: its walls, rims and holes in metres."""

import math
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, cast

import numpy as np

from lightyear.board.geometry.holes import narrow_holes
from lightyear.board.geometry.layout import Layout, lay_out
from lightyear.board.geometry.outline import Outline, bearing_vector, placed_point
from lightyear.board.geometry.strokes import Stroke, backwards, table_of
from lightyear.board.materials import bounce_of, restitution_of
from lightyear.board.model import Board, ObstacleGroup, RollingBoard, Table
from lightyear.physics import rolling
from lightyear.physics.course.cells import index_cells
from lightyear.physics.course.outer_rims import outer_rims
from lightyear.physics.course.tables import (
    DISC,
    GUTTER_RADII,
    RIM,
    WALL,
    Boundary,
    Course,
    Hole,
    Setting,
    records,
)
from lightyear.physics.slope import slope_of


def to_metres(board: Board, lengths: Any) -> Any:
    """Lengths or speeds in metres, rounded so that a board has the same bits in every unit."""
    return np.round(np.multiply(lengths, board.metres_per_unit), 10)


def build_course(board: RollingBoard, step_scale: float = 1.0, *, in_3d: bool = False) -> Course:
    """A flat marble crosses rims, and rolls over a hole that it does not fit. In 3D it strikes every rim."""
    layout, (tilt, turn) = lay_out(board), slope_of(board.table)
    radius = float(to_metres(board, board.marble.radius))
    left, bottom, right, _ = to_metres(board, layout.table.bounds).tolist()
    gutter_y = bottom + GUTTER_RADII * radius if board.table.tilt else -math.inf
    uphill_x, uphill_y = bearing_vector(turn)
    layout = layout.turned(turn) if turn else layout
    bounds = to_metres(board, layout.table.bounds).tolist()

    solid = set() if in_3d else set(chain.from_iterable(narrow_holes(board, 2 * board.marble.radius)))
    open_slots = [slot for slot in layout.slots if slot.number not in solid]
    rim_edges = _edge_table(board, [slot.outline for slot in open_slots])
    rims = _boundaries(rim_edges, RIM, 0)
    rim_counts = np.array([len(slot.outline.edges) for slot in open_slots], dtype=int)
    extents = to_metres(board, [slot.outline.bounds for slot in open_slots]).reshape(-1, 4)
    holes = records(
        Hole,
        len(open_slots),
        slot=[slot.number for slot in open_slots],
        first=np.cumsum(rim_counts) - rim_counts,
        stop=np.cumsum(rim_counts),
        left=extents[:, 0],
        bottom=extents[:, 1],
        right=extents[:, 2],
        top=extents[:, 3],
    )

    pull, drag = rolling.downhill_pull(tilt), rolling.rolling_drag(tilt, board.table.rolling_resistance)
    settings = records(
        Setting,
        1,
        radius=radius,
        pull=pull,
        drag=drag,
        per_force=1 / max(pull + drag, 1e-30),
        fall_time=rolling.fall_time(tilt, radius),
        uphill_x=uphill_x,
        uphill_y=uphill_y,
        gutter_y=gutter_y,
        step_scale=step_scale,
    )
    if not in_3d:
        # The gutter's line is a rim with no hole behind it, so that steps end on it.
        start, end = (complex(*placed_point((x, gutter_y), (0, 0), turn)) for x in (right, left))
        gutter = table_of([Stroke(start, end)] if board.table.tilt else [])
        walls = _walls(board, layout, radius, bounce_of)
        boundaries = np.concatenate([rims, _boundaries(gutter, RIM, 0), walls])
        return index_cells(settings, boundaries, holes, bounds)

    lips = _boundaries(outer_rims(rim_edges, rims, np.repeat(holes["slot"], rim_counts)), RIM, radius)
    lips["bounce"] = restitution_of(board.table)
    solids = np.concatenate([lips, _walls(board, layout, radius, restitution_of)])
    # The slots' whole outlines come last, where no cell lists them: they only say which slot a point is in.
    holes["first"] += len(solids)
    holes["stop"] += len(solids)
    boundaries = np.concatenate([solids, rims])
    return index_cells(settings, solids, holes, bounds)._replace(boundaries=cast(Any, boundaries))


def _edge_table(board: Board, outlines: Sequence[Outline]) -> Any:
    edges = table_of(edge for outline in outlines for edge in outline.edges)
    edges[:, :7] = to_metres(board, edges[:, :7])
    return edges


def _inside_out(outline: Outline) -> Outline:
    return Outline(tuple(tuple(backwards(loop)) for loop in outline.loops))


def _walls(
    board: Board, layout: Layout, radius: float, kept_by: Callable[[Table, ObstacleGroup | None], float]
) -> Any:
    """The table's wall and every obstacle's, with a boundary of its own for each jutting corner."""
    outlines = [_inside_out(layout.table), *(obstacle.outline for obstacle in layout.obstacles)]
    bounces = [kept_by(board.table, group) for group in board.obstacles]
    outline_bounces = [kept_by(board.table, None), *(bounces[each.group] for each in layout.obstacles)]
    loop_sizes = np.array([len(loop) for outline in outlines for loop in outline.loops])
    loop_counts = np.array([len(outline.loops) for outline in outlines])

    walls = _boundaries(_edge_table(board, outlines), WALL, radius)
    walls["bounce"] = np.repeat(np.repeat(outline_bounces, loop_counts), loop_sizes)
    is_solid = np.repeat(np.repeat(loop_counts == 1, loop_counts), loop_sizes)
    walls["role"][is_solid & (walls["bulge"] > 0) & (walls["spread"] < -1)] = DISC

    previous = np.arange(len(walls)) - 1
    previous[np.cumsum(loop_sizes) - loop_sizes] += loop_sizes
    arriving_x, arriving_y = _directions(walls[previous], "end")
    leaving_x, leaving_y = _directions(walls, "start")
    juts = arriving_x * leaving_y - arriving_y * leaving_x > 1e-7
    tip_x, tip_y = (arriving_x - leaving_x)[juts], (arriving_y - leaving_y)[juts]
    corners = walls[juts]
    corners["end_x"] = corners["centre_x"] = corners["start_x"]
    corners["end_y"] = corners["centre_y"] = corners["start_y"]
    corners["axis_x"], corners["axis_y"] = tip_x / np.hypot(tip_x, tip_y), tip_y / np.hypot(tip_x, tip_y)
    corners["role"] = DISC
    corners["bulge"], corners["radius"], corners["length"], corners["spread"] = 1, 0, 0, -2
    return np.concatenate([walls, corners])


def _directions(boundaries: Any, end: str) -> tuple[Any, Any]:
    """The unit vector along each boundary at its `start` or its `end`."""
    curved = boundaries["bulge"] != 0
    turning = boundaries["bulge"] / np.where(curved, boundaries["radius"], 1)
    return (
        np.where(curved, (boundaries["centre_y"] - boundaries[f"{end}_y"]) * turning, boundaries["axis_x"]),
        np.where(curved, (boundaries[f"{end}_x"] - boundaries["centre_x"]) * turning, boundaries["axis_y"]),
    )


def _boundaries(edges: Any, role: int, margin: float) -> Any:
    start_x, start_y, end_x, end_y, centre_x, centre_y, radius, sweep = edges.T
    curved = (sweep != 0) & (radius > 0)
    chord = np.maximum(np.hypot(end_x - start_x, end_y - start_y), 1e-300)
    middle = np.arctan2(start_y - centre_y, start_x - centre_x) + sweep / 2
    return records(
        Boundary,
        len(edges),
        role=role,
        bulge=np.sign(sweep) * curved,
        margin=margin,
        start_x=start_x,
        start_y=start_y,
        end_x=end_x,
        end_y=end_y,
        axis_x=np.where(curved, np.cos(middle), (end_x - start_x) / chord),
        axis_y=np.where(curved, np.sin(middle), (end_y - start_y) / chord),
        length=np.where(curved, np.abs(sweep) * radius, chord),
        centre_x=centre_x * curved,
        centre_y=centre_y * curved,
        radius=radius,
        spread=np.where(np.abs(sweep) < math.tau, np.cos(sweep / 2), -2),
    )
