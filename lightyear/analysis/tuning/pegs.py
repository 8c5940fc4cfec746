"""The knob for fields of pegs."""

import math
from random import Random

from lightyear.analysis.rounding import significant
from lightyear.analysis.tuning.goal import Goal
from lightyear.analysis.tuning.guards import is_sound
from lightyear.analysis.tuning.knobs import Knob
from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.changing.pegs import MARK, is_field, nail_of, new_fields
from lightyear.board.checks.checking import flaws
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board, Circle, ObstacleGroup, RollingBoard, can_roll, require_rolling
from lightyear.files.numbers import snapped
from lightyear.physics.launches import WOBBLES
from lightyear.physics.rolling import downhill_pull

Obstacles = tuple[ObstacleGroup, ...]

_SPACINGS = 2.25, 2.5, 3.0  # of new fields, in the marble's diameters


def pegs_knob(original: Board, _: Goal) -> Knob:
    def neighbour(obstacles: Obstacles, board: Board, random: Random) -> Obstacles:
        """One field is altered or removed, or new ones fill some or all of the room that is left."""
        rolling = require_rolling(board)
        fields = [index for index, each in enumerate(obstacles) if is_field(each)]
        if not fields or random.random() < 0.3:
            new = new_fields(rolling, random.choice(_SPACINGS), random.random())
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
    """It stays centred where it was, and its new measures are round."""
    assert field.grid and isinstance(field.figure, Circle)
    grid, mark, step = field.grid, MARK[board.units], random.choice((-1, 1))
    (across, up), factor = grid.spacing, random.uniform(0.75, 1.3)
    # With a new spacing, it keeps about its width.
    columns = 1 + round((grid.columns - 1) / factor)
    respaced = grid.model_copy(update={"spacing": (snapped(across * factor, mark), up), "columns": columns})
    changes: list[tuple[ModelPath, object]] = [
        (("grid",), respaced),
        (("grid", "spacing", 1), snapped(up * factor, mark)),
        (("grid", "rows"), grid.rows + step),
        (("grid", "columns"), grid.columns + step),
        (("at", 1), snapped(field.at[1] + random.gauss(0, max(up, across)), mark)),
        (("figure", "radius"), max(nail_of(board).radius, field.figure.radius * 2**step)),
    ]
    return replaced(field, *random.choice(changes))


def from_the_top(board: Board, goal: Goal) -> Board | None:
    """With a swivelling ramp at the top, so that every marble must pass the pegs."""
    if not (goal.vary >= {"launcher", "pegs"} and goal.floors.keys() & WOBBLES and can_roll(board)):
        return None
    (left, bottom, right, top), mark = lay_out(board).table.bounds, MARK[board.units]
    pull = downhill_pull(board.table.tilt) / board.metres_per_unit
    if not pull or board.launcher.at[1] > (top + bottom) / 2:
        return None
    at = snapped((left + right) / 2, mark), snapped(top - 4 * board.marble.radius, mark)
    # At most, the speed that it would gain by rolling a quarter of the table.
    fastest = significant(math.sqrt(pull * (top - bottom) / 2), 2)
    launcher = {"at": at, "to": None, "angle": (150, 210), "speed": (fastest / 2, fastest)}
    moved = replaced(board, ("launcher",), board.launcher.model_copy(update=launcher))
    if "positions" in goal.vary:  # slots and fields change ends with it, so that the pegs come first
        fields = [("obstacles", index) for index, each in enumerate(board.obstacles) if is_field(each)]
        for path in [*fields, *(("slots", index) for index in goal.free_groups(board))]:
            moved = replaced(moved, (*path, "at", 1), round(top + bottom - value_at(board, path).at[1], 9))
    return moved if is_sound(moved, moved, flaws(board)) else None
