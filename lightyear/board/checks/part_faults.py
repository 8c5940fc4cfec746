"""Faults within one part of a board: values that are each in range but do not go together."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import replace

import shapely

from lightyear.board.geometry.layout import placements
from lightyear.board.geometry.outline import placed_point
from lightyear.board.geometry.rails import bends_fit, border_of, corners_of, roomiest_bend
from lightyear.board.limits import MAX_RAIL_POINTS, MAX_SPEED_METRES, MIN_SIZE_METRES
from lightyear.board.model import (
    STEEPEST_FLAT,
    Board,
    Group,
    ObstacleGroup,
    Polygon,
    Rail,
    Rectangle,
    Sector,
    Shape,
    Table,
    figures_for,
)
from lightyear.board.problems import KeyPath, Problem

_MOST_SCATTER = 90, 0.5
_ROUNDING = 1 + 1e-9
_LEAST_SWEEP = 1e-6


def figure_problems(board: Board) -> Iterator[Problem]:
    """At most one problem for each shape. Its path is the shape's, and then the key at fault."""
    shapes: list[tuple[KeyPath, Shape | None]] = [(("table",), board.table), (("target",), board.target)]
    shapes += [(("slots", index), group) for index, group in enumerate(board.slots)]
    shapes += [(("obstacles", index), group) for index, group in enumerate(board.obstacles)]
    smallest = MIN_SIZE_METRES / board.metres_per_unit
    for path, shape in shapes:
        if shape and (problem := _figure_problem(shape, path, smallest)):
            # The key and its value are the same fault wherever the shape is moved, on the table or in a list.
            key = str(problem.path[-1])
            yield replace(problem, about=(key, getattr(shape.figure, key, None)))


def _figure_problem(shape: Shape, path: KeyPath, smallest: float) -> Problem | None:
    if isinstance(shape, Group) and (ring := shape.ring) and abs(ring.turn_to(1)) < _LEAST_SWEEP:
        message = f"a ring's 'sweep' of {ring.sweep:g} puts all its copies in one place"
        fix = "Give the angle from the first copy to the last, or leave it out for a whole circle"
        return Problem(message, (*path, "ring"), fix=fix, place=shape.at)
    match figure := shape.figure:
        case Rectangle() if figure.top_radius > (most := min(figure.width / 2, figure.height)) * _ROUNDING:
            message = f"'top_radius' is {figure.top_radius:g}, more than half the width or the whole height"
            return Problem(message, (*path, "top_radius"), fix=f"Use at most {most:g}", place=shape.at)
        case Sector() if figure.inner_radius > figure.radius - smallest / 2:
            message = f"'inner_radius' ({figure.inner_radius:g}) must be below 'radius' ({figure.radius:g})"
            return Problem(message, (*path, "inner_radius"), place=shape.at)
        case Sector() if figure.degrees < _LEAST_SWEEP:
            return Problem("'sweep' is below the limit of 0.000001 degrees", (*path, "sweep"), place=shape.at)
        case Polygon():
            return _polygon_problem(shape, figure, (*path, "points"), smallest)
        case Rail():
            return _rail_problem(shape, figure, path)
    return None


def _rail_problem(shape: Shape, rail: Rail, path: KeyPath) -> Problem | None:
    start = complex(*rail.points[0])

    def problem(key: str, message: str, fix: str, point: complex = start) -> Problem:
        place = placed_point((point.real, point.imag), *placements(shape)[0])
        return Problem(message, (*path, key), fix=fix, place=place)

    if rail.shape not in figures_for(type(shape)):
        fix = "Move it to 'obstacles', or use a polygon or a sector"
        return problem("shape", "only an obstacle can be a rail", fix)
    if len(rail.points) > MAX_RAIL_POINTS:
        message = f"the rail has {len(rail.points):,} points, and the limit is {MAX_RAIL_POINTS:,}"
        return problem("points", message, "Split it in two, or use fewer points and a 'bend_radius'")
    if len(corners_of(rail)) < 2:
        fix = "Move one of them, or use a circle"
        return problem("points", "the rail has no length: its points are all in one place", fix)
    if not bends_fit(rail):
        most, bend = roomiest_bend(rail)
        message = f"a 'bend_radius' of {rail.bend_radius:g} is too large for the bend"
        fix = "The rail turns straight back there: give the turn two corners, twice that radius apart"
        if most > rail.thickness * 1e-6:
            digits = 10 ** (3 - math.floor(math.log10(most)))  # rounded down, so that the advice works
            fix = (
                f"Use at most {math.floor(most * digits * (1 + 1e-10)) / digits:g}, or move the points apart"
            )
        return problem("bend_radius", f"{message} at [{bend.real:g}, {bend.imag:g}]", fix, bend)
    if border_of(rail) is None:
        fix = "Split it into shorter rails, which may overlap, or use fewer points"
        return problem("points", "the rail runs into itself too often or too finely to be traced", fix)
    return None


def _polygon_problem(shape: Shape, figure: Polygon, path: KeyPath, smallest: float) -> Problem | None:
    hull = shapely.multipoints(figure.points).convex_hull
    if hull.area <= hull.length * smallest / 4:
        return Problem("the polygon has no area: its points lie on one line", path, place=shape.at)
    polygon = shapely.Polygon(figure.points)
    if polygon.is_valid:
        return None
    where, place = "", shape.at
    if crossing := re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(polygon)):
        x, y = float(crossing[1]), float(crossing[2])
        where, place = f" at [{x:g}, {y:g}]", placed_point((x, y), *placements(shape)[0])
    fix = "List the points in order round its edge"
    return Problem(f"the polygon crosses itself{where}", path, fix=fix, place=place)


def outcome_list_problems(board: Board, unread: Collection[KeyPath]) -> Iterator[Problem]:
    for index, group in enumerate(board.slots):
        if group.count % len(group.outcome) and ("slots", index) not in unread:
            slots = "1 slot" if group.count == 1 else f"{group.count} slots"
            yield Problem(
                f"'outcome' lists {len(group.outcome)} names for {slots}",
                ("slots", index, "outcome"),
                fix="The list repeats over the copies, so its length must divide their number",
                place=group.at,
            )


def launcher_problems(board: Board, *, units_known: bool) -> Iterator[Problem]:
    if not (launcher := board.launcher):
        return
    for key, (low, high) in (("angle", launcher.angle), ("speed", launcher.speed)):
        if low > high:
            fix = f"Write [{high:g}, {low:g}]"
            if key == "angle" and low - high > 180:
                fix += f", or [{low - 360:g}, {high:g}] to pass through straight uphill"
            message = f"the range '{key}' runs from high to low"
            yield Problem(message, ("launcher", key), fix=fix, place=launcher.at)
    degrees, share = launcher.scatter
    if degrees > _MOST_SCATTER[0] or share > _MOST_SCATTER[1]:
        limits = f"{_MOST_SCATTER[0]}° and {_MOST_SCATTER[1]:.0%}"
        message = f"'scatter' is {degrees:g}° and {100 * share:g}% of the speed, and the limits are {limits}"
        yield Problem(message, ("launcher", "scatter"), fix="Write a percentage with its sign: [0.3, 1.5%]")
    fastest = max(launcher.speed) * board.metres_per_unit
    if units_known and fastest > MAX_SPEED_METRES * _ROUNDING:
        yield Problem(
            f"the launch speed reaches {fastest:g} m/s, and the limit is {MAX_SPEED_METRES} m/s",
            ("launcher", "speed"),
            fix=f"Speeds are in {board.units} per second",
            place=launcher.at,
        )


def bouncing_parts(board: Board) -> Iterator[tuple[KeyPath, Table | ObstacleGroup]]:
    yield ("table",), board.table
    yield from ((("obstacles", index), group) for index, group in enumerate(board.obstacles))


def physics_problems(board: Board, unread: Collection[KeyPath]) -> Iterator[Problem]:
    table = board.table
    for path, item in bouncing_parts(board):
        if item.bounce is not None and item.restitution is not None:
            fix = "Keep one, and the other follows from it"
            yield Problem("both 'bounce' and 'restitution' are given", (*path, "restitution"), fix=fix)
    if board.physics == "flat" and ("physics",) not in unread and (table.tilt or 0) > STEEPEST_FLAT:
        yield Problem(too_steep_for_flat(table), ("table", "tilt"), fix="Add `physics: 3d` to the board")
    if table.lid and board.marble and ("marble",) not in unread and table.lid <= 2 * board.marble.radius:
        message = f"the lid, {table.lid:g} {board.units} above the table, leaves the marble no room"
        yield Problem(message, ("table", "lid"), fix=f"Raise it above {2 * board.marble.radius:g}")


def too_steep_for_flat(table: Table) -> str:
    return (
        f"a 'tilt' of {table.tilt:g} is too steep for the flat laws, which go up to {STEEPEST_FLAT}: beyond "
        "that a marble skids and falls more than it rolls"
    )
