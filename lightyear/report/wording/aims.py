"""Aims and wobbles, briefly for a table and in full for a sentence."""

from collections.abc import Callable, Sequence
from itertools import groupby

from lightyear.analysis.shots.strategy import aim_text
from lightyear.board.model import Board, can_roll
from lightyear.payout.policy import Policy
from lightyear.physics.launches import Aim, Wobble, aim_ranges

_MOST_IN_A_SENTENCE = 3


def is_drop(board: Board) -> bool:
    """Whether the marble is only let go on a line, so that no angle or speed counts."""
    return bool(board.launcher and board.launcher.to and not board.launcher.speed[1])


def shot_verb(board: Board) -> str:
    return "dropped" if is_drop(board) else "shot"


def wobble_text(board: Board, wobble: Wobble) -> str:
    parts = [] if is_drop(board) else [f"{wobble.angle:g}°", f"{100 * wobble.speed:g}%"]
    if board.launcher and board.launcher.to:
        parts.append(f"{1000 * wobble.place:g} mm")
    return ", ".join(parts)


def brief_aim(board: Board, aim: Aim) -> str:
    """`place_in_words` says what a place is."""
    if aim.place is None:
        return aim_text(board, aim)
    place = f"place {aim.place:g} {board.units}"
    return place if _only_place_varies(board) else f"{aim.angle:zg}°, {aim.speed:g} {board.units}/s, {place}"


def _only_place_varies(board: Board) -> bool:
    return can_roll(board) and all(low == high for low, high in aim_ranges(board.launcher)[:2])


def place_in_words(board: Board) -> list[str]:
    """A sentence if the launcher has a line, and otherwise none."""
    if not (launcher := board.launcher) or not launcher.to:
        return []
    across, up = (end - start for start, end in zip(launcher.at, launcher.to, strict=True))
    end = ("left" if across > 0 else "right") if abs(across) >= abs(up) else "lower" if up > 0 else "upper"
    return [f"A place is a distance along the launcher's line, from its {end} end."]


def aims_by_turn(
    board: Board, aims: Sequence[Aim], text: Callable[[Board, Aim], str] = brief_aim
) -> list[str]:
    """Each aim, with its turns if there is more than one aim."""
    if len(set(aims)) == 1:
        return [text(board, aims[0])]
    runs = []
    for aim, run in groupby(range(1, len(aims) + 1), lambda turn: aims[turn - 1]):
        first, *later = run
        turns = f"turns {first} to {later[-1]}" if later else f"turn {first}"
        runs.append(f"{text(board, aim)} in {turns}")
    return runs


def aims_in_words(board: Board, aims: Sequence[Aim], *, in_full: bool = False) -> str:
    """What a player does, from its verb on. Beside a table of them, many aims are cut to the first."""
    if aims[0].place is not None and _only_place_varies(board):
        verb = "drops the marble" if is_drop(board) else "starts the marble"
        runs = aims_by_turn(board, aims, lambda _, aim: f"{aim.place:g} {board.units}")
        runs[0] = runs[0].replace(board.units, f"{board.units} along the line", 1)
    else:
        verb, runs = "aims" if aims[0].place is None else "shoots", aims_by_turn(board, aims, aim_text)
    if len(runs) > _MOST_IN_A_SENTENCE and not in_full:
        return f"{verb} {runs[0]}, then changes aim as the game goes on"
    return f"{verb} {', then '.join(runs)}"


def what_aim_follows(policy: Policy) -> str:
    """Besides the turn. Empty if nothing."""
    follows_retries = any(len(set(turn)) > 1 for turn in policy.steps)
    return " and ".join(["the total so far"] * policy.follows_total + ["the retries left"] * follows_retries)
