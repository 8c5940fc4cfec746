"""A board as frozen values, in the file's own units, with rings and grids kept whole.

The model holds each value to its own range. Whether the parts fit together is a matter for checking,
so a board whose slots overlap can still be built and drawn.

A field is the one home of its key. Its annotation gives the kind and the range, and a `title` where the
editor's label is not the key's name. The docstring below it is its description in the schema.
"""

import math
from decimal import Decimal
from typing import Annotated, Any, Literal, TypeGuard, get_args

from pydantic import BaseModel, ConfigDict, Field

from lightyear.board.keys import Kind, Pair
from lightyear.files.errors import InputError
from lightyear.files.numbers import METRES_IN
from lightyear.files.text import listed

MISS = "miss"
MAX_TURNS = 100
MAX_RETRY_LIMIT = 500
STEEPEST_FLAT = 60
"""Degrees. On a steeper table a marble skids and falls, which the flat laws leave out."""
STEEPEST_LEAN = 30

Units = Literal["mm", "cm", "m", "in", "ft"]
Physics = Literal["flat", "3d"]
Then = Literal["next_turn", "retry", "game_over"]
METRES_PER_UNIT: dict[Units, float] = {unit: float(METRES_IN[unit]) for unit in get_args(Units)}
CUT: dict[Units, float] = {"mm": 1, "cm": 0.1, "m": 0.001, "in": 1 / 16, "ft": 0.005}
"""What a person can measure and cut, in each unit."""

Length = Annotated[float, Kind.LENGTH]
Distance = Annotated[Length, Field(ge=0)]
Size = Annotated[float, Kind.SIZE, Field(gt=0)]
SizeOrZero = Annotated[float, Kind.SIZE, Field(ge=0)]
Radius = Annotated[Size, Kind.RADIUS, Field(title="Diameter")]
Angle = Annotated[float, Kind.ANGLE]
Speed = Annotated[float, Kind.SPEED, Field(ge=0)]
Share = Annotated[float, Kind.SHARE, Field(ge=0)]
Bounce = Annotated[Share, Field(le=1)]
Money = Annotated[Decimal, Kind.MONEY]
Count = Annotated[int, Field(ge=1)]
Points = Annotated[int, Field(ge=0)]
Point = Annotated[tuple[Length, Length], Pair("[x, y]", ("Across", "Uphill"))]
Deviation = Annotated[float, Field(ge=0)]
Scatter = Annotated[
    tuple[Deviation, Deviation],
    Pair("[degrees, share of speed]", ("Angle's scatter", "Speed's scatter"), kinds=(Kind.ANGLE, Kind.SHARE)),
]
Range = tuple[float, float]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Circle(Frozen):
    shape: Literal["circle"] = "circle"
    radius: Radius
    """The distance from the centre to the rim, in the board's units. Give this or `diameter`."""


class Rectangle(Frozen):
    shape: Literal["rectangle"] = "rectangle"
    width: Size
    """The size from left to right, in the board's units."""
    height: Size
    """The size from bottom to top, in the board's units."""
    top_radius: Annotated[SizeOrZero, Field(title="Round the top")] = 0
    """The radius of the two upper corners, in the board's units. The default of 0 leaves them square,
    and half the width makes an arch."""


class Trapezoid(Frozen):
    shape: Literal["trapezoid"] = "trapezoid"
    bases: Annotated[tuple[Size, Size], Pair("[lower, upper]", ("Lower base", "Upper base"))]
    """The lengths of the two parallel sides as [lower, upper], in the board's units."""
    height: Size
    """The distance between the two bases, in the board's units."""
    offset: Length = 0
    """How far the upper base is shifted to the right, in the board's units. The default of 0 centres it
    over the lower base."""


class Sector(Frozen):
    shape: Literal["sector"] = "sector"
    radius: Size
    """The distance from the circle's centre to the outer rim, in the board's units."""
    inner_radius: SizeOrZero = 0
    """The radius of the part that is left out at the centre, in the board's units. The default of 0
    leaves nothing out."""
    sweep: Annotated[Angle, Field(gt=0, le=360)] | None = None
    """The sector's angle in degrees, half to each side of uphill. By default it is a whole circle, except
    that the copies in a ring of radius 0 share the circle evenly."""

    @property
    def degrees(self) -> float:
        """Its angle when it stands alone. For one in a group, ask `Group.copy_figure`."""
        return self.sweep or 360


class Polygon(Frozen):
    shape: Literal["polygon"] = "polygon"
    points: Annotated[tuple[Point, ...], Field(min_length=3, title="Corners")]
    """The corners in order, either way round, each as [x, y] in the board's units. The edges must not
    cross."""


class Rail(Frozen):
    shape: Literal["rail"] = "rail"
    points: Annotated[tuple[Point, ...], Field(min_length=2)]
    """The rail's centre line from end to end, each point as [x, y] in the board's units. The ends are
    round."""
    thickness: Size
    """The distance from one side of the rail to the other, in the board's units."""
    bend_radius: SizeOrZero = 0
    """The radius of the arcs that round the centre line's bends, in the board's units. The default of 0
    leaves them sharp."""


Figure = Circle | Rectangle | Trapezoid | Sector | Polygon | Rail
FIGURES: dict[str, type[Figure]] = {each.model_fields["shape"].default: each for each in get_args(Figure)}


class Ring(Frozen):
    radius: Annotated[Distance, Field(title="Ring's radius")]
    """How far each copy is from `at`, in the board's units. A radius of 0 makes a wheel of sectors."""
    count: Count
    """The number of copies, which are spread evenly round the circle, or along its `sweep`."""
    start: Angle = 0
    """The first copy's bearing, in degrees clockwise from uphill. The default of 0 puts it at the top."""
    sweep: Annotated[Angle | None, Field(gt=-360, lt=360, title="Ring's sweep")] = None
    """The angle from the first copy to the last, in degrees clockwise, or anticlockwise if it is negative.
    By default the copies go all the way round."""

    def turn_to(self, copy: float) -> float:
        """Degrees clockwise from the first copy to another, counted from 0."""
        if self.sweep is None or self.count == 1:
            return copy * 360 / self.count
        return copy * self.sweep / (self.count - 1)


class Grid(Frozen):
    columns: Count
    """The number of copies in a row."""
    rows: Count
    """The number of rows."""
    spacing: Annotated[tuple[Distance, Distance], Pair("[dx, dy]", ("Step across", "Step uphill"))]
    """The distance from one copy to the next as [dx, dy], in the board's units."""
    stagger: bool = False
    """If this is true, every second row has one copy fewer and stays centred. The default is false."""

    @property
    def count(self) -> int:
        return self.columns * self.rows - (self.rows // 2 if self.stagger else 0)


class Shape(Frozen):
    """A figure turned about its origin and put in place. A file writes the figure's keys beside these."""

    figure: Annotated[Figure, Field(discriminator="shape")]
    """The kind of shape, which decides the keys that give its size."""
    at: Point = (0, 0)
    """Where the shape's origin is put, as [x, y] in the board's units, with x to the right and y uphill.
    The default is [0, 0]."""
    rotate: Angle = 0
    """How far the shape is turned about its origin, in degrees clockwise. In a ring or a grid it turns
    each copy. The default is 0."""


class Table(Shape):
    tilt: Annotated[Angle, Field(ge=0, le=90)] | None = None
    """The table's slope in degrees, which pulls the marble downhill. More than 60 needs `physics: 3d`. By
    default there is none, and the board has area odds only."""
    lean: Annotated[Angle, Field(ge=-STEEPEST_LEAN, le=STEEPEST_LEAN, title="Lean to the right")] = 0
    """The degrees by which the right side is lower than the left, or higher if it is negative. The default
    of 0 is level from side to side."""
    rolling_resistance: Share = 0.01
    """The drag on a rolling marble, as a share of the weight with which it presses on the table. More of
    it stops the marble sooner. The default of 0.01 is an estimate, not measured on a real marble."""
    bounce: Bounce | None = None
    """The share of its speed into a wall that a rolling marble keeps on the rebound. Give this or
    `restitution`, and the other follows. With neither it is 0.35, which is an estimate."""
    restitution: Bounce | None = None
    """The share of its speed that a dropped marble keeps on the rebound, from the table's face, rims, wall
    and lid. It is more than `bounce`, from which topspin takes a part. By default it follows from that."""
    friction: Share = 0.3
    """The grip on a skidding marble, as a share of the force with which it presses on any surface. The
    default of 0.3 is an estimate for glass on wood."""
    lid: Size | None = None
    """The height of a cover above the table's face, in the board's units. It keeps a hopping marble in, and
    must be more than the marble's diameter. By default there is none."""


class Group(Shape):
    """One entry of `slots` or `obstacles`: a shape, or a ring or a grid of its copies."""

    ring: Ring | None = None
    """Repeats the shape round `at`, each copy with its top facing outward. By default there is no ring."""
    grid: Grid | None = None
    """Repeats the shape in rows centred on `at`, top row first and from left to right. By default there
    is no grid."""

    @property
    def count(self) -> int:
        repeat = self.ring or self.grid
        return repeat.count if repeat else 1

    @property
    def has_even_sectors(self) -> bool:
        """Whether its copies are sectors that take their angle from their ring."""
        is_wheel = self.ring is not None and self.ring.radius == 0
        return is_wheel and isinstance(self.figure, Sector) and self.figure.sweep is None

    @property
    def copy_figure(self) -> Figure:
        """The figure that each copy has, with any size that the ring decides filled in."""
        if self.ring and self.has_even_sectors:
            return self.figure.model_copy(update={"sweep": abs(self.ring.turn_to(1))})
        return self.figure


class SlotGroup(Group):
    outcome: Annotated[tuple[str, ...], Field(min_length=1)]
    """The name of the outcome that a marble gets here, or a list of names that repeats over the copies."""

    def outcome_of(self, copy: int) -> str:
        return self.outcome[copy % len(self.outcome)]


class ObstacleGroup(Group):
    bounce: Annotated[Bounce | None, Field(title="Own bounce")] = None
    """The share of its speed into this obstacle that a rolling marble keeps on the rebound. The default
    is the table's."""
    restitution: Annotated[Bounce | None, Field(title="Own restitution")] = None
    """The share of its speed that a marble without spin keeps on the rebound from this obstacle. Give this
    or `bounce`. The default is the table's."""

    @property
    def has_even_sectors(self) -> bool:
        # All the way round, whole circles make the same solid, with no seams for a marble to strike.
        return super().has_even_sectors and self.ring is not None and self.ring.sweep is not None


def figures_for(part: type[BaseModel]) -> dict[str, type[Figure]]:
    """The figures that such a part may have. Only an obstacle can be a rail."""
    return {word: figure for word, figure in FIGURES.items() if figure is not Rail or part is ObstacleGroup}


class Marble(Frozen):
    radius: Radius
    """The marble's radius, in the board's units. It decides which slots and gaps the marble fits. Give
    this or `diameter`."""


class Launcher(Frozen):
    at: Point
    """Where the marble's centre starts, as [x, y] in the board's units."""
    to: Annotated[Point | None, Pair("[x, y]", ("Line to across", "Line to uphill"))] = None
    """The far end of a line from `at`, as [x, y] in the board's units. The player chooses where on it the
    marble starts, so all of it must be clear. By default the marble always starts from `at`."""
    angle: Annotated[tuple[Angle, Angle], Pair("[low, high]", ("Angle from", "Angle to"), is_range=True)]
    """The directions that a player can shoot in, in degrees clockwise from uphill. Give [low, high], or
    one number for a fixed direction."""
    speed: Annotated[tuple[Speed, Speed], Pair("[low, high]", ("Slowest", "Fastest"), is_range=True)]
    """The speeds that a player can shoot at, in the board's units per second. Give [low, high], or one
    number for a fixed speed."""
    scatter: Scatter = (0.3, 0.015)
    """How closely the launcher repeats a fixed angle or a fixed speed, for every player. Give standard
    deviations as [degrees, share of speed]. The default of [0.3, 1.5%] is an estimate."""

    @property
    def length(self) -> float:
        """The length of the line from `at` to `to`, in the board's units. It is 0 without `to`."""
        return math.dist(self.at, self.to) if self.to else 0.0

    def point_at(self, place: Any) -> tuple[Any, Any]:
        """The x and y of a distance along the line, or of an array of them."""
        if not (self.to and self.length):
            return self.at
        (x, y), share = self.at, place / self.length
        return x + share * (self.to[0] - x), y + share * (self.to[1] - y)


class Uncertainty(Frozen):
    """Standard deviations. The defaults are our estimates for a careful amateur with the build sheet."""

    tilt: Annotated[Angle, Field(ge=0, le=15, title="Tilt ±")] = 0.25
    """How far the built table's tilt may be from the file's, in degrees. The default is 0.25."""
    lean: Annotated[Angle, Field(ge=0, le=15, title="Lean ±")] = 0.3
    """How far its lean from side to side may be from the file's, in degrees. The default is 0.3."""
    direction: Annotated[Angle, Field(ge=0, le=45, title="Direction ±")] = 1
    """How far all of the launcher's angles may be turned, in degrees. The default is 1."""
    strength: Annotated[Share, Field(le=0.5, title="Strength ±")] = 0.05
    """How far all of the launcher's speeds may be off, as a share of them. The default is 5%."""
    restitution: Annotated[Share, Field(le=0.5, title="Restitution ±")] = 0.07
    """How far the restitution may be off, for the table and for each entry that has its own. The default
    is 0.07."""
    friction: Annotated[Share, Field(le=0.5, title="Friction ±")] = 0.06
    """How far the friction may be off. The default is 0.06."""
    rolling_resistance: Annotated[Share, Field(le=1, title="Resistance ±")] = 0.35
    """How far the rolling resistance may be off, as a share of it on a logarithmic scale. The default is
    35%."""
    lid: Annotated[SizeOrZero | None, Field(title="Lid ±")] = None
    """How far the lid's height may be off, in the board's units. The default is 1 mm."""
    drilling: Annotated[SizeOrZero | None, Field(title="Drilling ±")] = None
    """How far each round slot and each peg may be from its place, each way, in the board's units. The
    default is 1 mm."""


class PayLine(Frozen):
    least: Annotated[Points, Field(title="From", serialization_alias="from")]
    """The least total of points that wins this line."""
    prize: Money
    """What the line pays, in the board's currency. With a `label` it is what that prize costs the house."""
    label: str | None = None
    """The prize as players know it, such as Teddy bear. By default they are shown the amount."""


class Rules(Frozen):
    stake: Annotated[Money, Field(gt=0)]
    """The price of one game, in the board's currency. The house edge is a share of it."""
    turns: Annotated[Count, Field(le=MAX_TURNS)] = 1
    """The number of turns that the stake buys. The default is 1."""
    retry_limit: Annotated[int, Field(ge=0, le=MAX_RETRY_LIMIT)] | None = None
    """After so many retries in one turn, the next shot uses the turn even if its outcome is a retry. By
    default there is no limit."""
    stuck: Annotated[Literal["miss", "again"], Field(title="Stuck marble")] = "miss"
    """What becomes of a marble that stops outside every slot. With `again` it is shot again, and that shot
    counts for nothing. By default it is a `miss`."""
    paytable: tuple[PayLine, ...] = ()
    """Prizes for the game's total of `points`, in any order. The game pays the line with the highest `from`
    that its total reaches, or nothing. By default there is none, and each outcome pays its own `prize`."""


class Outcome(Frozen):
    name: str
    """The name that slots use for it. A file writes it as the outcome's key."""
    prize: Money = Decimal(0)
    """What the outcome pays, in the board's currency. It may be negative. The default is 0, or the name
    if that is a number. With a paytable, `points` stands in its place."""
    points: Points = 0
    """What the outcome adds to the game's total, on a board with a paytable. The default is 0, or the name
    if that is a number."""
    multiply: Annotated[Decimal, Field(ge=0)] = Decimal(1)
    """What the game's total is multiplied by, before the outcome's own prize or points are added: 2 doubles
    it and 0 loses it. With a paytable it is a whole number. A retry must keep the default of 1."""
    label: str | None = None
    """The prize as players know it, such as Teddy bear. By default they are shown the amount. With a
    paytable, its lines have the labels."""
    then: Then = "next_turn"
    """What follows the shot: `next_turn`, the default, uses the turn, `retry` does not, and `game_over`
    ends the game. The prizes won so far are kept."""
    color: str = "#808080"
    """The colour of its slots, as a CSS name or as hex in quotes, such as "#ff0000". The default is the
    colour that the outcome is named for, or else one from a palette."""

    @property
    def is_retry(self) -> bool:
        return self.then == "retry"


class Board(Frozen):
    name: Annotated[str, Field(title="Board's name")]
    """The name that results show for the board. The default is the file's name."""
    author: str | None = None
    """Who made the board, which is shown wherever its name is. By default nobody is named."""
    currency: str = "$"
    """The sign or word that is shown with money. The default is the sign on the file's amounts, or $."""
    units: Units
    """The unit of every length that names none of its own. Speeds are in this unit per second."""
    physics: Physics = "flat"
    """The laws that every command and window uses. With `3d` the marble spins, skids and hops. With the
    default, `flat`, it stays on the table and always rolls."""
    table: Table
    """The surface that the marble rolls on, with a wall all round."""
    target: Shape | None = None
    """The shape that area odds are shares of. The default is the table."""
    marble: Marble | None = None
    """The marble's size. By default there is no marble, and the board has area odds only."""
    launcher: Launcher | None = None
    """Where and how the marble is shot. By default there is no launcher, and the board has area odds
    only."""
    slots: tuple[SlotGroup, ...]
    """The holes through the table, each with an outcome. They may touch, but not overlap."""
    obstacles: tuple[ObstacleGroup, ...] = ()
    """The pegs, rails and bumpers, which may overlap each other and the wall. By default there are none."""
    uncertainty: Uncertainty = Uncertainty()
    """How far a built board may be from the file, as one standard deviation of each value. A 0 means known
    exactly, for one value or in place of them all."""
    rules: Rules
    """What a game costs and how long it lasts."""
    # Every outcome, listed in the file or not, `miss` among them. Slots use these very names.
    outcomes: tuple[Outcome, ...]
    """What each outcome pays and does, by name. A file need not list `miss`, nor names that are numbers."""

    @property
    def metres_per_unit(self) -> float:
        return METRES_PER_UNIT[self.units]

    @property
    def slot_outcomes(self) -> tuple[str, ...]:
        """The outcome's name for each slot, in slot order."""
        return tuple(group.outcome_of(copy) for group in self.slots for copy in range(group.count))

    @property
    def landing_outcomes(self) -> tuple[str, ...]:
        """The outcome's name by slot number, where a miss is number 0."""
        return (MISS, *self.slot_outcomes)


class TiltedTable(Table):
    tilt: float


class RollingBoard(Board):
    """A board on which a marble can roll. This is a type only: `can_roll` gives it to a `Board`."""

    table: TiltedTable
    marble: Marble
    launcher: Launcher


def can_roll(board: Board) -> TypeGuard[RollingBoard]:
    return not _lacking_keys(board)


def require_rolling(board: Board) -> RollingBoard:
    if not can_roll(board):
        raise InputError(why_no_marble(board))
    return board


def why_no_marble(board: Board) -> str:
    return f"This board has odds by area only. To roll a marble on it, add {listed(_lacking_keys(board))}."


def _lacking_keys(board: Board) -> list[str]:
    needed = {"`launcher`": board.launcher, "`marble`": board.marble, "`tilt` in `table`": board.table.tilt}
    return [key for key, value in needed.items() if value is None]
