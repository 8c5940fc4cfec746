"""A board as the engines see it: flat tables in metres, which compiled code can read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lightyear.physics.scalar import record_type

NO_SLOT = 0
"""Slots are numbered from 1."""

GUTTER_RADII = 2.0
"""The gutter reaches this far up from the table's lowest point. A level table has none."""

RIM, WALL, DISC = 0, 1, 2
"""A boundary's role. A disc is a wall round a solid circle, such as a peg."""


@dataclass(slots=True)
class Setting:
    radius: float
    pull: float
    drag: float
    # 1 / (pull + drag), since a division costs more than the rest of a step's sums.
    per_force: float
    fall_time: float
    # The table's own uphill, as a unit vector. It is (0, 1) unless the course is turned for a lean.
    uphill_x: float
    uphill_y: float
    # On the table, and not on the turned course.
    gutter_y: float
    # At most 1: how far the engines shrink their steps, to show that results have settled.
    step_scale: float
    left: float
    bottom: float
    cells_per_metre: float
    columns: int
    rows: int


@dataclass(slots=True)
class Boundary:
    """A line or an arc, with the wall or the hole on its left. A wall's corner is an arc of radius 0."""

    role: int
    # 0 for a line, 1 for an arc that bulges out of its wall or hole, -1 for a hollow one.
    bulge: float
    # How near the marble's centre can come: its radius, or 0 for a rim that a flat marble crosses.
    margin: float
    # The share of speed kept: `bounce` for a flat marble, and `restitution` in 3D.
    bounce: float
    start_x: float
    start_y: float
    end_x: float
    end_y: float
    # A unit vector along a line, or from an arc's centre to its middle.
    axis_x: float
    axis_y: float
    length: float
    centre_x: float
    centre_y: float
    radius: float
    # The cosine of half an arc's sweep, or less than -1 for a whole circle.
    spread: float


@dataclass(slots=True)
class Hole:
    """A slot that the marble can fall into, and its rim's place in `boundaries`."""

    slot: int
    first: int
    stop: int
    left: float
    bottom: float
    right: float
    top: float


@dataclass(slots=True)
class Cell:
    """A square of the table. A marble in it can go `room` and meet only what the cell lists."""

    room: float
    first_boundary: int
    stop_boundary: int
    first_hole: int
    stop_hole: int


class Course(NamedTuple):
    settings: Sequence[Setting]
    boundaries: Sequence[Boundary]
    holes: Sequence[Hole]
    cells: Sequence[Cell]
    # Cells own ranges of these two, which hold indexes into `boundaries` and `holes`.
    near_boundaries: Sequence[int]
    near_holes: Sequence[int]


def records(dataclass: type, count: int, **columns: Any) -> Any:
    """A numpy table with the dataclass's fields, zero where no column is given."""
    table = np.zeros(count, record_type(dataclass))
    for name, column in columns.items():
        table[name] = column
    return table


def as_objects(course: Course) -> Course:
    """The same course in Python lists, which uncompiled code reads far faster than numpy records."""
    *tables, near_boundaries, near_holes = (np.asarray(table).tolist() for table in course)
    settings, boundaries, holes, cells = (
        [dataclass(*row) for row in table]
        for dataclass, table in zip((Setting, Boundary, Hole, Cell), tables, strict=True)
    )
    return Course(settings, boundaries, holes, cells, near_boundaries, near_holes)
