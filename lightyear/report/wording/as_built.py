"""The range as built, and what a fit found, in plain words."""

from collections.abc import Sequence

from lightyear.analysis.as_built.study import CURES
from lightyear.analysis.as_built.unknowns import WORDS, deviation_of
from lightyear.analysis.results import SMALL_CAUSE, AsBuilt, Change, Fitting
from lightyear.analysis.rounding import whole_percents
from lightyear.board.geometry.props import prop_height, ruler_text, shim_height
from lightyear.board.model import Board, can_roll
from lightyear.files.text import listed


def range_in_words(as_built: AsBuilt, *, names_player: bool = False) -> str:
    """Such as "Built with care, it will keep 22% to 33%. The launcher's strength matters most." """
    opening = "Going by the tallies, it keeps" if as_built.from_tallies else "Built with care, it will keep"
    words = f"{opening} {whole_percents(as_built.casual)}"
    if as_built.best_player:
        words += f" from casual players, and {whole_percents(as_built.best_player)} from the best player"
    elif names_player:
        words += " from casual players"
    if as_built.from_tallies or not (causes := [WORDS[each] for each in as_built.main_causes]):
        return f"{words}."
    return f"{words}. {listed(causes).capitalize()} {'matter' if causes[1:] else 'matters'} most."


def range_notes(board: Board, as_built: AsBuilt | None) -> list[str]:
    """What the range means, or how to get one."""
    if as_built and as_built.from_tallies:
        return ["Nine times in ten the real edge is in that range. More tallies would narrow it."]
    if as_built:
        return [
            "Nobody builds a board exactly as it is drawn. “Built with care” covers nine in ten of the "
            "boards that a careful amateur would build, by our estimates of such a builder's errors."
        ]
    advice = "If you will build this board, add `physics: 3d` to its file, to see what a real one would keep."
    return [advice] if can_roll(board) and board.physics == "flat" else []


def cause_rows(board: Board, as_built: AsBuilt | None) -> list[tuple[str, str, str]]:
    """Each error of a careful builder, the width of the range from it alone, and what to do about it."""
    rows = []
    for cause in as_built.causes if as_built and not as_built.from_tallies else ():
        kind, deviation = cause.what, deviation_of(board, cause.what)
        if kind in ("strength", "rolling_resistance"):
            amount = f"{100 * deviation:.3g}%"
        elif kind in ("lid", "drilling"):
            amount = f"{deviation:.2g} {board.units}"
        else:
            amount = f"{deviation:.3g}" + "°" * (kind in ("tilt", "lean", "direction"))
        effect = (f"{cause.points:,.0f} points.", f"{CURES[kind]}.")
        error = f"{WORDS[kind].capitalize()}, off by {amount}"
        rows.append((error, *(effect if cause.points >= SMALL_CAUSE else ("", "Small"))))
    return rows


def fitted_first(as_built: AsBuilt | None, changes: Sequence[Change]) -> list[str]:
    if not (as_built and as_built.from_tallies):
        return []
    if not changes:
        return ["The board was first fitted to the tallies, which give no good reason to change its values."]
    return ["The board was first fitted to the tallies:", *(f"  {change.words}" for change in changes)]


def what_was_held(fitting: Fitting) -> str:
    held = listed([*(WORDS[kind] for kind in fitting.held_fixed), "the sizes and places in the file"])
    return f"The fit held {held} fixed, so it allows for no mistake in them beyond small errors in drilling."


def how_to_set_it_right(board: Board, changes: Sequence[Change]) -> list[str]:
    """A paragraph, or none, on what would bring a fitted tilt and lean back to the file's for nothing."""
    cures = []
    for change in changes:
        if not (isinstance(change.old, float | int) and isinstance(change.new, float | int)):
            continue
        # Less than a careful builder's own error is not worth a shim, and may well be luck.
        if change.key == "table.lean" and abs(change.new - change.old) >= board.uncertainty.lean:
            drop = shim_height(board, change.new) - shim_height(board, change.old)
            side, cure = "right" if drop > 0 else "left", f"shim it by about {ruler_text(board, drop)}"
            cures.append(f"The {side} side seems too low. Check with a spirit level, and {cure}.")
        elif change.key == "table.tilt" and abs(change.new - change.old) >= board.uncertainty.tilt:
            excess = prop_height(board, change.new) - prop_height(board, change.old)
            fault, cure = ("steep", "lower") if excess > 0 else ("shallow", "raise")
            amount = ruler_text(board, excess)
            cures.append(f"The table seems too {fault}. Measure the prop, and {cure} it by about {amount}.")
    then = "If you do, count new shots. If not, you can tune it as it stands."
    return [" ".join([*cures, then])] if cures else []


def has_toys(board: Board) -> bool:
    return any(each.label and each.prize for each in board.rules.paytable or board.outcomes)
