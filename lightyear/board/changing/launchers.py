"""The four launchers, with angles and speeds that suit their place, and the bins that a drop ends in.

A file does not say which values were chosen here. Those that equal what would be chosen are taken to be.
"""

import math
from typing import Literal

import shapely

from lightyear.board.changing import shapes
from lightyear.board.changing.measuring import Box, box_round, cut_size, round_step, tidy
from lightyear.board.changing.outcomes import with_new_outcome
from lightyear.board.changing.paths import replaced, updated
from lightyear.board.changing.pegs import new_fields
from lightyear.board.changing.shapes import LAUNCHER, TABLE, TARGET, BoardEdit
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import (
    CUT,
    Board,
    Grid,
    Launcher,
    Marble,
    ObstacleGroup,
    Point,
    Rail,
    Rectangle,
    RollingBoard,
    Shape,
    SlotGroup,
    can_roll,
    require_rolling,
)
from lightyear.files.errors import InputError
from lightyear.files.numbers import snapped

Kind = Literal["slingshot", "ramp", "drop line", "plunger"]

_ROLLING_GRAVITY = 5 / 7 * 9.81
_ARCH = ("table", "figure", "top_radius")
# From left to right, each bin's prize in stakes.
_BINS = (0.5, 1, 0.5, 2, 0.5, 1, 0.5)


def kind_of(launcher: Launcher) -> Kind:
    """By what the player may choose: angle and speed, speed alone, angle alone, or neither."""
    (first, last), (slowest, fastest) = launcher.angle, launcher.speed
    if slowest < fastest:
        return "slingshot" if first < last else "plunger"
    return "ramp" if fastest else "drop line"


def with_marble(board: Board) -> RollingBoard:
    """An area-only board with a marble, a launcher and a tilt to start from."""
    left, bottom, right, top = box_round([board.table])
    unit, cut = board.metres_per_unit, CUT[board.units]
    at = snapped((left + right) / 2, cut), snapped(bottom + (top - bottom) / 12, cut)
    speeds = snapped(0.8 / unit, 10 * cut), snapped(2 / unit, 10 * cut)
    marble = board.marble or Marble(radius=snapped(0.008 / unit, cut))
    launcher = board.launcher or Launcher(at=at, angle=(-25, 25), speed=speeds)
    board = updated(board, TABLE, tilt=5 if board.table.tilt is None else board.table.tilt)
    return require_rolling(updated(board, (), marble=marble, launcher=launcher))


def with_line(board: Board) -> Board:
    """A line from the launcher across the table, as long as it can be without a new error."""
    (x, y), (left, _, right, _) = require_rolling(board).launcher.at, box_round([board.table])
    lengths = (side * round_step((right - left) / parts) for parts in (3, 8, 20, 50) for side in (1, -1))
    tries = (updated(board, LAUNCHER, to=(round(x + length, 9), y)) for length in lengths)
    return shapes.first_sound(tries, board)


def _is_high(board: RollingBoard) -> bool:
    _, bottom, _, top = box_round([board.table])
    return bool(board.launcher.point_at(board.launcher.length / 2)[1] > (bottom + 2 * top) / 3)


def _aimed(board: RollingBoard, kind: Kind) -> RollingBoard:
    """With the angles and speeds for such a launcher in its present place."""
    left, bottom, right, top = box_round([board.table])
    launcher, unit, is_high = board.launcher, board.metres_per_unit, _is_high(board)
    (x, y), tilt = launcher.point_at(launcher.length / 2), math.radians(board.table.tilt)
    slowing = _ROLLING_GRAVITY * (math.sin(tilt) + board.table.rolling_resistance * math.cos(tilt))

    def climbing(*heights: float) -> list[float]:
        """The speeds that would just roll so far uphill, in whole centimetres a second."""
        speeds = (math.sqrt(2 * slowing * max(0, height) * unit) for height in heights)
        return [tidy(board, max(0.01, round(speed, 2)) / unit) for speed in speeds]

    heading = snapped(math.degrees(math.atan2((left + right) / 2 - x, (bottom if is_high else top) - y)), 5)
    heading = heading % 360 if is_high else heading
    angles, length = (heading - 25, heading + 25), top - bottom
    if kind == "plunger":
        # By trial, the softest shot leaves the arch well past the lane, and the hardest at the far wall.
        arch = (right - left) / 2
        angles, speeds = (0, 0), climbing(top - y - 0.25 * arch, top - y + 0.4 * arch)
    elif not is_high:
        speeds = climbing(0.9 * (top - y)) if kind == "ramp" else climbing(0.5 * (top - y), 1.2 * (top - y))
    elif launcher.to and kind != "ramp":
        angles, speeds = (180, 180), [0]
    else:
        angles = heading - 50, heading + 50
        speeds = climbing(length / 50, length / 5) if kind == "slingshot" else climbing(length / 10)
    return updated(board, LAUNCHER, angle=angles, speed=(speeds[0], speeds[-1]))


def _lane(board: RollingBoard) -> tuple[float, ObstacleGroup]:
    """Along the wall nearer the launcher, up to the arch: the plunger's x, and the lane's rail."""
    left, bottom, right, top = box_round([board.table])
    marble = 2 * board.marble.radius
    wall, inward = (right, -1) if board.launcher.at[0] >= (left + right) / 2 else (left, 1)
    half, thickness = (cut_size(board, share * marble) for share in (0.625, 0.375))
    length = tidy(board, max(marble, top - bottom - (right - left) / 2))
    rail = Rail(points=((0, 0), (0, length)), thickness=thickness)
    at = tidy(board, wall + inward * (2 * half + thickness / 2)), tidy(board, bottom)
    return tidy(board, wall + inward * half), ObstacleGroup(figure=rail, at=at)


def _lane_index(board: Board) -> int | None:
    if not can_roll(board) or kind_of(board.launcher) != "plunger":
        return None
    _, lane = _lane(board)
    return board.obstacles.index(lane) if lane in board.obstacles else None


def with_launcher(board: Board, kind: Kind) -> BoardEdit:
    """Such a launcher in its usual place. A plunger brings a lane and an arch, and takes them away again."""
    edit = BoardEdit(with_marble(board))
    if (lane := _lane_index(board)) is not None:
        if kind == "plunger":
            return BoardEdit(_aimed(require_rolling(board), kind))
        edit = shapes.deleted(replaced(board, _ARCH, 0) if _can_arch(board) else board, [("obstacles", lane)])
    board = require_rolling(edit.board)
    left, bottom, right, top = box_round([board.table])
    cut, marble = CUT[board.units], 2 * board.marble.radius
    margin = max(2 * marble, (top - bottom) / 15)
    x = (left + right) / 2
    y = snapped(top - margin if kind in ("ramp", "drop line") else bottom + margin, cut)
    at, to = (tidy(board, x), y), None
    if kind == "drop line":
        across = lay_out(board).table.polygon() & shapely.LineString([(left, y), (right, y)])
        at, to = ((snapped(x + side * 0.35 * across.length, cut), y) for side in (-1, 1))
    board = updated(board, LAUNCHER, at=at, to=to)
    if kind == "plunger":
        if not _can_arch(board):
            raise InputError("A lane needs an upright, rectangular table. Choose that shape under Table.")
        x, rail = _lane(board)
        arch = min(board.table.figure.width / 2, board.table.figure.height)  # type: ignore[union-attr]
        edit = shapes.appended(updated(replaced(board, _ARCH, arch), LAUNCHER, at=(x, y)), [rail])
        board = require_rolling(edit.board)
    return BoardEdit(_aimed(board, kind), edit.sources, (LAUNCHER,))


def placed(board: Board, at: Point, to: Point | None) -> BoardEdit:
    """With the launcher at a point or on a line. A new line along the top is a drop line."""
    old = with_marble(board)
    new = updated(old, LAUNCHER, at=at, to=to)
    if to and _is_high(new) and not (old.launcher.to and _is_high(old)):
        drop = with_launcher(board, "drop line")
        return drop._replace(board=updated(drop.board, LAUNCHER, at=at, to=to))
    return BoardEdit(new if board.launcher else _aimed(new, "slingshot"), selection=(LAUNCHER,))


def _can_arch(board: Board) -> bool:
    return isinstance(board.table.figure, Rectangle) and not board.table.rotate


def _beside_lane(board: Board) -> Box:
    """The box round the table, less a plunger's lane."""
    left, bottom, right, top = box_round([board.table])
    if (lane := _lane_index(board)) is not None:
        near, _, far, _ = box_round([board.obstacles[lane]])
        left, right = (left, near) if near > (left + right) / 2 else (far, right)
    return left, bottom, right, top


def with_bins(board: Board) -> BoardEdit:
    """A row of touching slots along the bottom, from wall to wall or to the lane."""
    left, bottom, right, top = _beside_lane(board)
    names = {}
    for stakes in dict.fromkeys(_BINS):
        board, names[stakes] = with_new_outcome(board)
        if not board.rules.paytable:
            prize = board.rules.stake * int(2 * stakes) / 2
            board = replaced(board, ("outcomes", len(board.outcomes) - 1, "prize"), prize)
    width, height = tidy(board, (right - left) / len(_BINS)), tidy(board, (top - bottom) / 10)
    bins = SlotGroup(
        figure=Rectangle(width=width, height=height),
        at=(tidy(board, (left + right) / 2), tidy(board, bottom + height / 2)),
        grid=Grid(columns=len(_BINS), rows=1, spacing=(width, 0)),
        outcome=tuple(names[stakes] for stakes in _BINS),
    )
    return shapes.appended(board, [bins])


def with_pegs(board: Board, spacing: float) -> BoardEdit:
    """Nails on the way to the slots, which from a plunger begins under the arch."""
    start = require_rolling(board)
    if kind_of(start.launcher) == "plunger":
        left, _, right, top = box_round([board.table])
        start = replaced(start, (*LAUNCHER, "at", 1), top - (right - left) / 2)
    if not (fields := new_fields(start, spacing)):
        raise InputError("Pegs go between the launcher and the slots. Add slots first, or leave more room.")
    return shapes.appended(board, fields)


def _bins_target(board: Board) -> Shape | None:
    """If marbles come down from the top to one row of slots: the strip of the table that holds that row."""
    if not (can_roll(board) and board.slots and (_is_high(board) or _lane_index(board) is not None)):
        return None
    layout = lay_out(board)
    _, lows, _, highs = zip(*(slot.outline.bounds for slot in layout.slots), strict=True)
    left, _, right, _ = _beside_lane(board)
    strip = layout.table.polygon() & shapely.box(left, min(lows), right, max(highs))
    if len(lows) < 2 or max(lows) >= min(highs) or not strip.area:
        return None
    left, bottom, right, top = strip.bounds
    figure = Rectangle(width=tidy(board, right - left), height=tidy(board, top - bottom))
    return Shape(figure=figure, at=(tidy(board, (left + right) / 2), tidy(board, (bottom + top) / 2)))


def followed(old: Board, new: Board) -> Board:
    """After an edit, the lane, the angles and speeds and the target catch up, unless the user set them."""
    if can_roll(old) and can_roll(new) and _shoots_like(old, new):
        kind, lane = kind_of(old.launcher), _lane_index(old)
        if _shoots_like(old, _aimed(old, kind)):
            if lane is not None and old.obstacles[lane] in new.obstacles:
                x, rail = _lane(new)
                new = replaced(new, ("obstacles", new.obstacles.index(old.obstacles[lane])), rail)
                new = replaced(new, (*LAUNCHER, "at", 0), x)
            new = _aimed(new, kind)
    if new.target == old.target == _bins_target(old):
        new = replaced(new, TARGET, _bins_target(new))
    return new


def _shoots_like(board: RollingBoard, other: RollingBoard) -> bool:
    pairs = zip(board.launcher.speed, other.launcher.speed, strict=True)
    return board.launcher.angle == other.launcher.angle and all(
        math.isclose(*pair, rel_tol=1e-5) for pair in pairs
    )
