"""The knob for fields of pegs."""

from random import Random

from lightyear.analysis.tuning.goal import Goal
from lightyear.analysis.tuning.knobs import Knob
from lightyear.board.changing.paths import replaced
from lightyear.board.changing.pegs import is_field, new_fields
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import CUT, Board, Circle, ObstacleGroup, RollingBoard, require_rolling
from lightyear.files.numbers import snapped
from lightyear.physics.rolling import downhill_pull

Obstacles = tuple[ObstacleGroup, ...]

_SPACINGS = 2.25, 2.5, 3.0  # of new fields, in the marble's diameters


def pegs_knob(original: Board, _: Goal) -> Knob:
    def neighbour(obstacles: Obstacles, board: Board, random: Random) -> Obstacles:
        """One field is altered or removed, or new ones fill some or all of the room that is left."""
        fields, rolling = (
            [index for index, each in enumerate(obstacles) if is_field(each)],
            require_rolling(board),
        )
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
