"""The build sheet's words on setting a table up, and on what to get exact."""

import math
from collections.abc import Iterator

from lightyear.analysis.as_built.unknowns import WORDS, deviation_of
from lightyear.analysis.results import AsBuilt
from lightyear.board.geometry.props import length_text, prop_height, rough_text, ruler_text, shim_height
from lightyear.board.materials import restitution_of
from lightyear.board.model import Board, can_roll
from lightyear.report.export.launcher import handy, launcher_steps
from lightyear.report.export.plan import Plan
from lightyear.report.wording.as_built import range_in_words, range_notes

# On a steeper table the height of its top edge says little about the tilt.
_STEEPEST_PROPPED = 45


def set_up_steps(plan: Plan) -> Iterator[tuple[str, str]]:
    board, tilt, lean = plan.board, plan.board.table.tilt, plan.board.table.lean
    if tilt == 90:
        yield "Tilt", "Stand the table upright, and check it with a plumb line."
    elif tilt == 0:
        yield "Tilt", "None. Level the table from top to bottom."
    elif tilt:
        prop = ruler_text(board, prop_height(board, tilt))
        words = f"For {tilt:g}°, prop the top edge {prop} above the bottom edge"
        if tilt > _STEEPEST_PROPPED:
            words += f" and {ruler_text(board, prop_height(board, 90 - tilt))} behind it, by a plumb line"
        yield "Tilt", f"{words}. Check first that the floor or bench is level."
    if lean:
        side, drop = "right" if lean > 0 else "left", ruler_text(board, shim_height(board, lean))
        yield "Level", f"Level it across, then lower the {side} side by {drop}, to lean {abs(lean):g}°."
    elif tilt is not None:
        yield "Level", "Lay a spirit level across it, and shim the low side. Do so whenever it is moved."
    if board.table.lid:
        gap = length_text(board, board.table.lid * plan.scale)
        yield "Lid", f"Leave {gap} between the table and its lid."
    if can_roll(board):
        yield from launcher_steps(board, plan)


def exact_steps(board: Board, as_built: AsBuilt | None) -> Iterator[tuple[str, str]]:
    if not as_built:
        for note in range_notes(board, None):
            yield "", note.replace("`", '"') + " This sheet will then say what to get exact."
        return
    forgives = "" if as_built.main_causes else " No one error stands out."
    yield "", range_in_words(as_built, names_player=True) + forgives
    causes = [each.what for each in as_built.causes if each.points][: max(2, len(as_built.main_causes))]
    for rank, kind in zip(("First", "Second", "Third"), causes, strict=False):
        yield rank, f"{WORDS[kind].capitalize()}. {how_to_check(board, kind)}"
    yield "Then", "Fill in the tally sheet, to learn what your own board keeps."


def how_to_check(board: Board, kind: str) -> str:
    """The tolerance is the error that the range as built takes to be usual."""
    table, error = board.table, deviation_of(board, kind)
    foot, within = handy(board, 12), ruler_text(board, error)

    def props(*slopes: float) -> str:
        tilts = (math.degrees(math.atan(each)) for each in slopes)
        return " to ".join(ruler_text(board, prop_height(board, each)) for each in tilts)

    def rebound(restitution: float) -> str:
        ends = max(0, restitution - error), min(1, restitution + error)
        return " to ".join(rough_text(board, foot * each**2) for each in ends)

    match kind:
        case "tilt":
            tilt = table.tilt or 0
            what, tilt = ("height", tilt) if tilt <= _STEEPEST_PROPPED else ("distance behind", 90 - tilt)
            within = ruler_text(board, prop_height(board, tilt + error) - prop_height(board, tilt))
            return f"Measure the top edge's {what} at both corners, and get it within {within} ({error:g}°)."
        case "lean":
            within = ruler_text(board, shim_height(board, error))
            return f"By a spirit level, neither side may be over {within} too low ({error:g}°)."
        case "direction":
            far, off = (rough_text(board, foot * each) for each in (1, math.tan(math.radians(error))))
            return f"Check it against the string. At {far} from the marble it may be {off} off ({error:g}°)."
        case "strength":
            return (
                f"Get its speeds within {100 * error:.3g}%, which allows {200 * error:.3g}% in the length of "
                "a ramp or a climb. See Strength below. Take the middle of five shots, and check on the day."
            )
        case "restitution":
            own = sorted({restitution_of(table, each) for each in board.obstacles} - {restitution_of(table)})
            others = f", and {' or '.join(map(rebound, own))} from a block of the obstacles' material"
            return (
                f"Lay the table level, and drop the marble from {rough_text(board, foot)} beside a ruler. "
                f"Its underside should bounce {rebound(restitution_of(table))}{others * bool(own)}. "
                "If not, try another material."
            )
        case "friction":
            ends = props(max(0, table.friction - error), table.friction + error)
            return (
                "Tape three marbles together, and raise the top edge until they slide steadily after a "
                f"nudge. That should take {ends}. If not, try another finish."
            )
        case "rolling_resistance":
            ends = props(*(table.rolling_resistance * math.exp(each) for each in (-error, error)))
            return (
                "From level, raise the top edge until the marble rolls steadily after a nudge. "
                f"That should take {ends}. If not, try another finish."
            )
        case "lid":
            return f"Measure the gap at each corner and in the middle, and get it within {within}."
    return f"Punch each centre before you drill, and measure that it is within {within} of its place."
