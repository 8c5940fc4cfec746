"""Why shots miss: they roll back down the launcher's lane, or nearly all pass the slots by."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from lightyear.analysis.rounding import percent_of_marbles, point_text, significant
from lightyear.analysis.shots.counts import is_counted
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import MISS, Circle, RollingBoard
from lightyear.board.problems import Problem
from lightyear.physics.batch import Batch
from lightyear.physics.endings import IN_GUTTER
from lightyear.physics.engine import Landings
from lightyear.physics.launches import RandomLaunches

# In the marble's diameters. A lane has a side within reach on each hand, at each of these distances ahead.
_REACH, _AHEAD = 4, (2, 2.5, 3, 3.5, 4)
_MANY_ROLL_BACK = 0.05
# A speed clears the lane if no more than this share of its trial shots roll back.
_FEW_ROLL_BACK, _TRIAL_SHOTS = 0.03, 100
_SLOWEST_TRIED, _FASTEST_TRIED = 0.1, 6.0  # metres a second


class _Lane(NamedTuple):
    """Points are x + iy. `left` and `right` are the distances from the launcher to its sides."""

    start: complex
    heading: complex
    left: float
    right: float

    def holds(self, board: RollingBoard, landings: Landings) -> NDArray[np.bool_]:
        """Whether each shot ended between the sides, beside the launcher or behind it."""
        places = (landings["x"] + 1j * landings["y"]) / board.metres_per_unit
        seen = (places - self.start) / self.heading
        is_behind = seen.real < 2 * board.marble.radius
        inside: NDArray[np.bool_] = is_behind & (-self.right < seen.imag) & (seen.imag < self.left)
        return inside


def _lane_of(board: RollingBoard) -> _Lane | None:
    launcher, layout, diameter = board.launcher, lay_out(board), 2 * board.marble.radius
    angle = math.radians(sum(launcher.angle) / 2)
    start = complex(*launcher.point_at(launcher.length / 2))
    heading = complex(math.sin(angle), math.cos(angle))
    if heading.imag <= 0 or not launcher.speed[1]:
        return None
    # Round obstacles are pegs, and a field of pegs is no lane.
    rails = (each.outline for each in layout.obstacles if not isinstance(each.figure, Circle))
    sides = shapely.union_all([outline.polygon().boundary for outline in (layout.table, *rails)])

    def room(ahead: float, hand: complex) -> float:
        near = start + ahead * diameter * heading
        far = near + _REACH * diameter * heading * hand
        ray = shapely.linestrings([(near.real, near.imag), (far.real, far.imag)])
        return float(shapely.distance(shapely.Point(near.real, near.imag), shapely.intersection(ray, sides)))

    # The distance is not a number where a ray meets nothing.
    rooms = np.array([[room(ahead, hand) for hand in (1j, -1j)] for ahead in _AHEAD])
    return None if np.isnan(rooms).any() else _Lane(start, heading, *rooms[0])


def lane_warnings(board: RollingBoard, landings: Landings, batch: Batch) -> list[Problem]:
    """Given casual shots. On an open table a soft shot also rolls back, but that is part of the game."""
    if not (lane := _lane_of(board)):
        return []
    is_miss = (np.array(board.landing_outcomes) == MISS)[landings["slot"]] & is_counted(board, landings)
    share = float((lane.holds(board, landings) & is_miss).mean())
    if share < _MANY_ROLL_BACK:
        return []
    slowest, fastest = board.launcher.speed

    def clears(speed: float) -> bool:
        # Only a fixed speed has scatter.
        speeds = speed, speed if slowest == fastest else 1.01 * speed
        source = RandomLaunches(board.launcher.model_copy(update={"speed": speeds}), 0)
        trial = batch.landings(source.take(0, _TRIAL_SHOTS))
        return bool(lane.holds(board, trial).mean() <= _FEW_ROLL_BACK)

    first = max(slowest, _SLOWEST_TRIED / board.metres_per_unit)
    least = _least_speed(clears, first, _FASTEST_TRIED / board.metres_per_unit)
    if least is None or least == first:
        fix = "They fall or bounce back in: curve the table's top, or add a rail that turns them aside"
    else:
        top = fastest if least < fastest else least + fastest - slowest
        speeds = f"{least:g}" if slowest == fastest else f"[{least:g}, {top:g}]"
        fix = f"The least speed that clears it is {least:g} {board.units}/s, so set `speed: {speeds}`"
    message = f"{percent_of_marbles(share)} of shots roll back down the lane and count as misses"
    return [Problem(message, ("launcher",), fix=fix, place=board.launcher.at, kind="rolls back", share=share)]


def _least_speed(clears: Callable[[float], bool], first: float, last: float) -> float | None:
    """Up in steps, since hard shots may rebound, and then by bisection to about 1%."""
    low = high = first
    while not clears(high):
        if high > last:
            return None
        low, high = high, significant(1.2 * high)
    while high > 1.015 * low:
        middle = significant((low + high) / 2)
        low, high = (low, middle) if clears(middle) else (middle, high)
    return high


def miss_warning(board: RollingBoard, landings: Landings) -> Problem:
    """Given casual shots, of which few or none found a slot."""
    misses, diameter = landings[landings["slot"] == 0], 2 * board.marble.radius
    places = np.column_stack([misses["x"], misses["y"]]) / board.metres_per_unit
    low, middle, high = (tuple(each) for each in np.percentile(places, [10, 50, 90], axis=0).tolist())
    is_gutter = (misses["ending"] == IN_GUTTER).mean() > 0.5
    where = f"between {point_text(board, low)} and {point_text(board, high)}"
    if math.dist(low, high) < 2 * diameter:
        where = f"near {point_text(board, middle)}"
    fix = "Change the launcher's angle or speed, or move the slots into the marbles' way"
    left, _, right, _ = lay_out(board).table.bounds
    if min(high[0] - left, right - low[0]) < 2 * diameter:
        where = f"by the {'left' if high[0] - left < right - low[0] else 'right'} wall, {where}"
        fix = "Add a rail on that wall that turns them toward the slots, or change the launcher's speed"
    share, shots = len(misses) / len(landings), len(landings)
    start = f"{percent_of_marbles(share)} of shots miss: {shots - len(misses):,} of {shots:,} found a slot"
    if share == 1:
        start = f"all {shots:,} shots miss, and none reaches a slot"
    message = f"{start}. Most {'roll to the bottom' if is_gutter else 'stop'} {where}"
    return Problem(message, ("launcher",), fix=fix, place=middle, kind="mostly misses", share=share)
