"""How much a board may hold."""

from collections.abc import Sequence

from lightyear.board.keys import Kind
from lightyear.board.model import Group, Polygon, Rail
from lightyear.board.problems import Problem

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 32
MAX_VALUES = 1_000_000
MAX_SLOTS = 5_000
MAX_OBSTACLES = 20_000
MAX_LIST = 2 * MAX_SLOTS  # of numbers or words. The longest that means anything has an outcome for each slot.
MAX_PAY_LINES = 1_000
MAX_RAIL_POINTS = 1_000
MAX_CORNERS = 1_000_000
MAX_SPEED_METRES = 30
MAX_LENGTH_METRES = 10_000
MIN_SIZE_METRES = 1e-6

_CORNERS_PER_BEND = 4  # an arc and a line on each side of a rail

FILE_TOO_LARGE = Problem("the file is larger than the limit of 2 MB")


def length_fault(kind: Kind, metres: float) -> str | None:
    """The end of a sentence about a length that passes a limit. Other kinds of number have none."""
    if kind.is_length and abs(metres) > MAX_LENGTH_METRES:
        return f"is beyond the limit of {MAX_LENGTH_METRES:,} m"
    if 0 < metres < MIN_SIZE_METRES and kind in (Kind.SIZE, Kind.RADIUS):
        return f"is below the limit of {MIN_SIZE_METRES * 1000:g} mm"
    return None


def count_problems(slots: Sequence[Group], obstacles: Sequence[Group]) -> list[Problem]:
    """Too many copies, found without laying any of them out."""
    problems = []
    for key, groups, limit in (("slots", slots, MAX_SLOTS), ("obstacles", obstacles, MAX_OBSTACLES)):
        counts = [group.count for group in groups]
        if sum(counts) > limit:
            message = f"the board has {sum(counts):,} {key}, and the limit is {limit:,}"
            problems.append(Problem(message, (key, counts.index(max(counts)))))
    corners = sum(
        len(group.figure.points) * group.count * (_CORNERS_PER_BEND if isinstance(group.figure, Rail) else 1)
        for group in (*slots, *obstacles)
        if isinstance(group.figure, Polygon | Rail)
    )
    if corners > MAX_CORNERS and not problems:
        has_rails = any(isinstance(group.figure, Rail) for group in obstacles)
        kinds = "polygons, rails" if has_rails else "polygons"
        message = f"the {kinds} and their copies have {corners:,} corners, and the limit is {MAX_CORNERS:,}"
        problems.append(Problem(message, ("obstacles" if has_rails else "slots",)))
    return problems
