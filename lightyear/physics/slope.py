"""A table's tilt and lean as one slope.

The engines know only a pull straight down the y axis. So a table that leans is turned until its steepest
way down points that way, and their results are turned back.
"""

import math
from typing import NamedTuple

from lightyear.board.model import TiltedTable


class Slope(NamedTuple):
    """In degrees. `turn` is clockwise, from the table to the engines' course."""

    steepest: float
    turn: float


def slope_of(table: TiltedTable) -> Slope:
    if not table.lean:
        return Slope(table.tilt, 0.0)
    tilt, lean = math.radians(table.tilt), math.radians(table.lean)
    right, down, into = math.sin(lean), math.sin(tilt) * math.cos(lean), math.cos(tilt) * math.cos(lean)
    return Slope(
        math.degrees(math.atan2(math.hypot(right, down), into)), math.degrees(math.atan2(right, down))
    )
