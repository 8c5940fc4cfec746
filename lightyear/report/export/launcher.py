"""The launcher's angles and speeds, as lengths that a ruler can check. Speeds are in millimetres a second."""

import math
from collections.abc import Iterator

import shapely

from lightyear.board.geometry.outline import bearing_vector
from lightyear.board.geometry.props import prop_height, rough_text
from lightyear.board.model import Board, Point, RollingBoard
from lightyear.physics.rolling import GRAVITY
from lightyear.physics.slope import slope_of
from lightyear.report.export.plan import Plan, polygon_of

_GRAVITY = 1000 * GRAVITY
_ROLLING = 5 / 7 * _GRAVITY
_RAMP = math.asin(1 / 4)


def handy(board: Board, inches: float) -> float:
    """So many inches in millimetres, or on a metric board the round length that is near it."""
    return inches * (25.4 if board.units in ("in", "ft") else 25)


def _climb(board: RollingBoard, speed: float, tilt: float) -> float:
    """How far a marble rolls straight up that slope."""
    slope = math.radians(tilt)
    return speed**2 / (2 * _ROLLING * (math.sin(slope) + board.table.rolling_resistance * math.cos(slope)))


def _ramp_length(board: RollingBoard, speed: float) -> float:
    """How far up a ramp that stands on the table a marble is let go. Infinite if it would stay, or skid."""
    table, (tilt, turn) = board.table, slope_of(board.table)
    downhill = -math.sin(math.radians(tilt)) * bearing_vector(sum(board.launcher.angle) / 2 + turn)[1]
    into = math.cos(math.radians(tilt))
    along = downhill * math.cos(_RAMP) + into * math.sin(_RAMP)
    pressing = into * math.cos(_RAMP) - downhill * math.sin(_RAMP)
    pull = along - table.rolling_resistance * pressing
    # At the foot it keeps its angular momentum about the point where it meets the table.
    kept = (5 * math.cos(_RAMP) + 2) / 7
    rolls = pull > 0 and along < 3.5 * table.friction * pressing
    return (speed / kept) ** 2 / (2 * _ROLLING * pull) if rolls else math.inf


def launcher_steps(board: RollingBoard, plan: Plan) -> Iterator[tuple[str, str]]:
    launcher, scale = board.launcher, plan.scale
    places = [plan.place_text((x * scale, y * scale)) for x, y in filter(None, (launcher.at, launcher.to))]
    where = f"anywhere on the line from {' to '.join(places)}" if places[1:] else f"at {places[0]}"
    if not launcher.speed[1]:
        yield "Launcher", f"The marble's centre starts {where}. It is let go from rest, with no push."
        return
    yield "Launcher", f"The marble's centre starts {where}."
    yield "Angles", _angles(board, plan)
    yield "Strength", _strength(board, plan)


def _line_of_shot(board: RollingBoard, plan: Plan, angle: float) -> tuple[Point, float]:
    """Where it meets the wall, from the launcher's middle, and how far off that is."""
    x, y = (plan.scale * each for each in board.launcher.point_at(board.launcher.length / 2))
    (across, up), wall = bearing_vector(angle), polygon_of(plan.table).exterior
    ray = shapely.LineString([(x, y), (x + wall.length * across, y + wall.length * up)])
    reach = shapely.Point(x, y).distance(ray.intersection(wall))
    return (x + reach * across, y + reach * up), reach


def _bearing_text(angle: float) -> str:
    angle = math.remainder(angle, 360)
    way, off = ("uphill", abs(angle)) if abs(angle) <= 90 else ("downhill", 180 - abs(angle))
    return f"{off:.4g}° {'right' if angle > 0 else 'left'} of {way}" if off else f"straight {way}"


def _angles(board: RollingBoard, plan: Plan) -> str:
    first, last = board.launcher.angle
    if last - first >= 360:
        return "It turns all the way round."
    ends = [_line_of_shot(board, plan, angle)[0] for angle in dict.fromkeys((first, last))]
    marks = " and ".join(plan.place_text(end, rough_text) for end in ends)
    opening = f"Fix it to point {_bearing_text(first)}."
    if first != last:
        opening = (
            f"Fit stops so that it turns through {last - first:.4g}°, from {_bearing_text(first)} to "
            f"{_bearing_text(last)}, as on the map."
        )
    start = "the middle of its line" if board.launcher.to else "the marble"
    along = "each limit" if ends[1:] else "its aim"
    return f"{opening} A string from {start} along {along} meets the wall at {marks}."


def _strength(board: RollingBoard, plan: Plan) -> str:
    """A ramp if it points downhill. Else a climb, on a steeper slope if need be. Else a flight."""
    table, scale = board.table, plan.scale
    speeds = [speed * scale for speed in dict.fromkeys(board.launcher.speed)]
    (first, last), (_, table_length) = board.launcher.angle, plan.size

    def each_shot(lengths: list[float]) -> str:
        softest, *hardest = (rough_text(board, each) for each in lengths)
        return f"{softest} for the softest shot and {hardest[0]} for the hardest" if hardest else softest

    middle = (first + last) / 2
    is_downhill = abs(middle % 360 - 180) + (last - first) / 2 < 90
    if is_downhill and (lengths := [_ramp_length(board, each) for each in speeds])[-1] < table_length / 2:
        heights = " and ".join(rough_text(board, each * math.sin(_RAMP)) for each in lengths)
        is_cramped = lengths[-1] + board.marble.radius * scale > _line_of_shot(board, plan, middle + 180)[1]
        return (
            "Use a straight ramp with a flat floor, not a groove, that rises from the table's face by a "
            "quarter of its length. Put its foot where the marble starts"
            f"{', and cut away the wall behind it' * is_cramped}. Let the marble go this far up it: "
            f"{each_shot(lengths)}. The ramp's floor is there {heights} above the face."
        )
    # One that stands high on the table is tried at the bottom.
    run = _line_of_shot(board, plan, 0)[1] - board.marble.radius * scale
    is_moved = run < table_length / 2
    room = 0.9 * (0.8 * table_length if is_moved else run)
    for tilt in filter(None, (table.tilt, *range(5, 40, 5))):
        climbs = [_climb(board, each, tilt) for each in speeds]
        if climbs[-1] <= room and math.tan(math.radians(tilt)) < 3 * table.friction:
            prop = rough_text(board, prop_height(board, tilt) * scale)
            return (
                f"Set this on the bare table, before you drill. With the top edge propped {prop} high"
                f"{' for this test only' * (tilt != table.tilt)} and the sides level, shoot straight uphill"
                f"{' from the bottom' * is_moved}. The marble must roll {each_shot(climbs)} before it turns "
                "back. Fit stops to keep it so."
            )
    bench = handy(board, 30)
    flights = [each * math.sqrt(2 * bench / _GRAVITY) for each in speeds]
    return (
        "A climb cannot be measured on this table, so shoot level off the edge of a bench "
        f"{rough_text(board, bench)} high, away from people. The marble must land this far out: "
        f"{each_shot(flights)}."
    )
