"""The build sheet's words on what to buy, and on where each piece goes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from lightyear.analysis.rounding import counted, money
from lightyear.board.geometry.layout import lay_out, placements
from lightyear.board.geometry.outline import Outline, placed_point
from lightyear.board.geometry.props import length_text, rough_text
from lightyear.board.geometry.rails import centre_line
from lightyear.board.model import Board, Circle, Point, Rail, Rectangle, can_roll
from lightyear.files.text import listed
from lightyear.payout.rules import outcomes_by_slot
from lightyear.report.export.forecast import Forecast
from lightyear.report.export.plan import Plan, is_circle
from lightyear.report.wording.prizes import is_named_for_amount, worth_text
from lightyear.report.wording.sentences import as_text

# Diameters in millimetres. Hole saws are commonly sold up to 6 inches.
_LARGEST_SAW, _THICKEST_NAIL, _THICKEST_DOWEL = 152.5, 5.0, 40.0


def needs(plan: Plan, hop: float) -> Iterator[tuple[str, str]]:
    """A heading and its sentences, for each thing to buy. `hop` is in millimetres."""
    board, scale, height = plan.board, plan.scale, ""
    wide, long = (length_text(board, side) for side in plan.size)
    shape = " Trace its shape from the template."
    if isinstance(figure := board.table.figure, Rectangle) and not board.table.rotate:
        radius = length_text(board, figure.top_radius * scale)
        shape = f" Round its top corners to a radius of {radius}." * bool(figure.top_radius)
    yield "Table", f"{wide} wide and {long} long, inside the wall.{shape}"
    if board.marble:
        marble = 2 * board.marble.radius * scale
        step = 25.4 / 4 if board.units in ("in", "ft") else 5
        height = f", standing at least {length_text(board, math.ceil((hop + marble) / step) * step)} high"
        if board.table.lid:
            height = f", standing {length_text(board, board.table.lid * scale)} high to meet the lid"
        around = rough_text(board, sum(edge.length for edge in plan.table.edges))
        yield "Wall", f"{around} round its inner face{height}."
        yield "Marble", f"{length_text(board, marble)} across."
    if board.table.lid:
        yield "Lid", "A stiff, clear sheet to cover the table and its wall."
    saws = Counter(length_text(board, size) for size in sorted(filter(None, map(_saw, plan.cuts))))
    if sizes := [f"{size} for {counted(count, 'hole')}" for size, count in saws.items()]:
        yield "Hole saws", f"{listed(sizes)}."
    yield from _obstacles(plan, height)


def prizes(board: Board, forecast: Forecast) -> Iterator[tuple[str, str]]:
    nights = [night for night in forecast.nights if night and not night.is_too_rough]
    if len(nights) < len(forecast.nights):
        yield "", "No firm figures can be given for this board. Run lightyear night to see why."
        return
    for label in nights[0].prizes:
        most = max((night.prizes[label] for night in nights), key=lambda each: each.stock)
        yield f"{most.stock:,}", f"{as_text(label, 60)}, costing {money(board, most.cost)} in all."
    if cash := math.ceil(max(night.cash_float for night in nights)):
        yield money(board, cash), "Cash to start with, for paying winners."
    elif not nights[0].prizes:
        yield "Nothing", "The players' stakes will pay the winners."
    if forecast.as_built:
        basis = "even if the board is built at the low end of its range"
    else:
        basis = "if the board is exactly as drawn" + " and the marble rolls as in 3D" * can_roll(board)
    more = " Players who aim may win more. For them, or for more games, run lightyear night."
    yield "", f"Each amount is enough on 99 nights in 100, {basis}.{more * can_roll(board)}"


def marking_steps(plan: Plan) -> Iterator[tuple[str, str]]:
    """Enough to place every peg and rail without the template. Like entries are joined."""
    board, scale, (left, bottom, _, _) = plan.board, plan.scale, plan.table.bounds
    places: dict[tuple[str, str], list[str]] = defaultdict(list)

    def long(length: float) -> str:
        return length_text(board, length * scale)

    def place(point: Point) -> str:
        return plan.place_text((point[0] * scale, point[1] * scale))

    def spread(count: int, noun: str, step: float, first: float, last: float, side: str) -> str:
        """Both ends are given, because a rounded step would add up to an error."""
        if count == 1:
            return f"1 {noun}, {long(first)} from the {side}"
        return f"{counted(count, noun)}, {long(step)} apart, at {long(first)} to {long(last)} from the {side}"

    for group in board.obstacles:
        copies = placements(group)
        if isinstance(figure := group.figure, Rail):
            bends = f", with bends of radius {long(figure.bend_radius)}" * bool(figure.bend_radius)
            lines = [" to ".join(place(placed_point(end, *copy)) for end in figure.points) for copy in copies]
            if group.grid and 1 in (group.grid.rows, group.grid.columns) and lines[1:]:
                row = f"{len(lines):,} in a line, {long(math.dist(copies[0][0], copies[1][0]))} apart{bends}"
                ends = f"The first one's middle runs from {lines[0]}, and the last's from {lines[-1]}"
                yield "Rails", f"{row}. {ends}."
            else:
                yield from (("Rail", f"Its middle runs from {line}{bends}.") for line in lines)
        elif isinstance(figure, Circle):
            kind, size = _peg_kind(2 * figure.radius * scale), f"{long(2 * figure.radius)} across"
            heading, points = f"{kind.capitalize()}s", [at for at, _ in copies]
            if (grid := group.grid) and points[1:]:
                xs, ys = [x - left / scale for x, _ in points], [y - bottom / scale for _, y in points]
                rows = spread(grid.rows, "row", grid.spacing[1], min(ys), max(ys), "bottom")
                row = spread(grid.columns, kind, grid.spacing[0], min(xs), max(xs), "left")
                words = f"{'Each' if grid.rows > 1 else 'It'} has {row}."
                if grid.stagger and grid.rows > 1:
                    words = (
                        f"The top row, and every second row below it, has {row}. "
                        f"The others have {grid.columns - 1}, halfway between those."
                    )
                yield heading, f"{size}, in {rows}. {words}"
            elif (ring := group.ring) and points[1:]:
                way = "clockwise" if ring.turn_to(1) > 0 else "anticlockwise"
                words = (
                    f"{size}, {ring.count:,} on a circle of radius {long(ring.radius)}. The first is "
                    f"{ring.start % 360:g}° clockwise from uphill, and the rest follow {way}, "
                    f"{abs(ring.turn_to(1)):.4g}° or {long(math.dist(*points[:2]))} apart. "
                    "Centre one such ring on"
                )
                places[heading, words].append(place(group.at))
            else:
                places[heading, f"{size}, at"].append(place(points[0]))
    for (heading, words), each in places.items():
        yield heading, f"{words} {listed(each)}."


def _peg_kind(size: float) -> str:
    return "nail" if size <= _THICKEST_NAIL else "dowel" if size <= _THICKEST_DOWEL else "round block"


def _obstacles(plan: Plan, height: str) -> Iterator[tuple[str, str]]:
    board, scale, others = plan.board, plan.scale, 0
    pegs: Counter[float] = Counter()
    rails: dict[float, list[float]] = defaultdict(list)
    for piece in lay_out(board).obstacles:
        if isinstance(figure := piece.figure, Circle):
            pegs[round(2 * figure.radius * scale, 6)] += 1
        elif isinstance(figure, Rail):
            # Each round end reaches half its thickness past the centre line.
            length = figure.thickness + sum(stroke.length for stroke in centre_line(figure))
            rails[figure.thickness * scale].append(length * scale)
        else:
            others += 1
    for size, count in sorted(pegs.items()):
        kind = _peg_kind(size)
        yield f"{kind.capitalize()}s", f"{counted(count, kind)}, {length_text(board, size)} across{height}."
    for thickness, lengths in sorted(rails.items()):
        pieces = Counter(length_text(board, each) for each in sorted(lengths))
        cuts = ", ".join(f"{count:,} of {each}" for each, count in pieces.items())
        whole = f"{length_text(board, sum(lengths))}, {length_text(board, thickness)} thick"
        yield "Rail", f"{whole}{height}. The pieces are {cuts}." if lengths[1:] else f"{whole}{height}."
    if others:
        yield "Blocks", f"{counted(others, 'shaped block')} to trace from the template{height}."


def holes(plan: Plan) -> Iterator[tuple[str, ...]]:
    """A row for each slot. One that is not round is placed by the middle of the box round it."""
    board, (corner_x, corner_y, _, _) = plan.board, plan.table.bounds
    for number, (cut, outcome) in enumerate(zip(plan.cuts, outcomes_by_slot(board)[1:], strict=True), 1):
        name = worth_text(board, outcome, for_players=True) if is_named_for_amount(outcome) else outcome.name
        left, bottom, right, top = cut.bounds
        width, height = length_text(board, right - left), length_text(board, top - bottom)
        if _saw(cut):
            how = f"{width} hole saw"
        else:
            how = f"{width} circle, jigsaw" if is_circle(cut.edges) else f"Trace it: {width} × {height}"
        x, y = (left + right) / 2 - corner_x, (bottom + top) / 2 - corner_y
        yield str(number), as_text(name, 24), how, length_text(board, x), length_text(board, y)


def _saw(cut: Outline) -> float | None:
    size = 2 * cut.largest_radius
    return size if is_circle(cut.edges) and size <= _LARGEST_SAW else None
