"""Warnings that only rolling marbles can find."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lightyear.analysis.checking.misses import lane_warnings, miss_warning
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.shots.counts import ShotCounts, is_counted
from lightyear.board.geometry.holes import narrow_holes
from lightyear.board.geometry.layout import Piece, lay_out
from lightyear.board.model import RollingBoard
from lightyear.board.problems import Problem
from lightyear.files.text import numbered, quoted
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import make_engine, quickest_engine
from lightyear.physics.engine import Landings
from lightyear.physics.launches import LaunchSource, RandomLaunches

# Rounds go on to the usual number of shots, and further while some slot is unreached.
_ROUND, _USUAL_SHOTS, _MOST_SHOTS = 4000, 20_000, 400_000
# Work is limited in the engine's steps and not by the clock, so that the warnings repeat.
_MOST_STEPS = 15_000_000
_MOST_LISTED = 32
_FEW_HITS = 0.05
"""With no more than this share of its shots in slots, a board does not work."""

# The usual shots are rolled again with a finer step, in parts.
_FINER_STEP, _FINER_PART = 0.25, 2000
# A share may move by this much, and by so many standard errors. Three allow for there being many shares.
_HARMLESS_MOVE, _STANDARD_ERRORS = 0.005, 3


def rolling_warnings(board: RollingBoard, progress: Progress = SILENT) -> list[Problem]:
    """From casual shots with a fixed seed, so that a board always gets the same warnings."""
    slots = lay_out(board).slots
    # The file's own warnings name a hole that a flat marble rolls straight over.
    narrow = narrow_holes(board, 2 * board.marble.radius) if board.physics == "flat" else []
    solid = set(chain.from_iterable(narrow))
    counts, source = ShotCounts(board), RandomLaunches(board.launcher, 0)
    usual = []
    with open_batch(board, quickest_engine(board), _MOST_SHOTS, on_compile=progress.compiling) as batch:
        for stop in range(_ROUND, _MOST_SHOTS + 1, _ROUND):
            for chunk in counts.rolling(batch, source, stop):
                if stop <= _USUAL_SHOTS:
                    usual.append(chunk.landings)
                progress.update("Rolling marbles", counts.shots, -(-stop // _USUAL_SHOTS) * _USUAL_SHOTS)
            empty = (slot for slot, count in zip(slots, counts.slot_counts, strict=True) if not count)
            unreached = [slot for slot in empty if slot.number not in solid]
            is_dead = sum(counts.slot_counts) <= _FEW_HITS * counts.by_slot.sum()
            is_enough = stop >= _USUAL_SHOTS and not unreached
            if is_enough or is_dead or counts.steps > _MOST_STEPS or counts.is_one_shot:
                break
        landings = np.concatenate(usual)
        warnings = lane_warnings(board, landings, batch)
    shots = counts.shots

    # Where nearly all miss, the cause matters, and unreached slots are only its symptom.
    warnings += counts.warnings()
    is_explained = any(each.kind in ("rolls back", "stuck") and (each.share or 0) > 0.5 for each in warnings)
    if not is_dead:
        warnings += _unreached_warnings(board, unreached, shots)
        warnings += _step_warnings(board, source, landings, progress)
    elif slots and not is_explained and len(counted := landings[is_counted(board, landings)]):
        numbers = tuple(slot.number for slot in unreached)
        warnings.insert(0, replace(miss_warning(board, counted), slots=numbers))
    interval = counts.interval()
    if interval is None:
        message = f"none of {shots:,} marbles used a turn, so a game would not end"
        fix = "Make some outcome that they reach use the turn"
        if counts.by_slot.any():  # otherwise all stuck, which has its own warning
            warnings.append(Problem(message, ("outcomes",), fix=fix, kind="endless by marble"))
    elif interval[1] < 0:
        message = "the house loses to a player who shoots at random"
        fix = "Raise the stake or lower the prizes. The `tune` command can choose them"
        warnings.append(Problem(message, ("rules",), fix=fix, kind="house loses by marble"))
    return warnings


def _unreached_warnings(board: RollingBoard, unreached: list[Piece], shots: int) -> list[Problem]:
    by_group = defaultdict(list)
    for slot in unreached:
        by_group[slot.group].append(slot)
    return [
        Problem(
            f"no launch reaches {numbered('slot', [slot.number for slot in group])}: "
            f"none of {shots:,} marbles ended there",
            ("slots", index),
            fix=f"{_more_launches(board)}, or move what is in the way",
            place=group[0].at,
            slots=tuple(slot.number for slot in group),
            kind="unreached",
        )
        for index, group in list(by_group.items())[:_MOST_LISTED]
    ]


def _more_launches(board: RollingBoard) -> str:
    if not board.launcher.to:
        return "Widen the launcher's angle or speed"
    widen = " or widen its angle or speed" if board.launcher.speed[1] else ""
    return f"Lengthen the launcher's line{widen}"


def _step_warnings(
    board: RollingBoard, source: LaunchSource, usual: Landings, progress: Progress
) -> list[Problem]:
    """Whether an outcome's share depends on the engine's step. Chaos moves single shots, but no share."""
    engine = make_engine(quickest_engine(board), board, step_scale=_FINER_STEP)
    names = [each.name for each in board.outcomes]
    numbers = {name: number for number, name in enumerate(names)}
    outcome_of = np.array([numbers[name] for name in board.landing_outcomes])

    def tally(outcomes: NDArray[np.int64]) -> NDArray[np.intp]:
        return np.bincount(outcomes, minlength=len(names))

    after, steps = np.zeros(0, np.int64), 0
    for shots in range(_FINER_PART, len(usual) + 1, _FINER_PART):
        progress.update("Trying a finer step", shots, len(usual))
        finer = engine.roll(source.take(len(after), _FINER_PART))
        before, after = outcome_of[usual["slot"][:shots]], np.append(after, outcome_of[finer["slot"]])
        steps += finer["steps"].sum()
        lost, gained = tally(before[before != after]), tally(after[before != after])
        could_matter = np.maximum(lost, gained).max() > _HARMLESS_MOVE * shots / 2
        if not could_matter or steps > _MOST_STEPS:
            break
    excess = abs(gained - lost) - _STANDARD_ERRORS * np.sqrt(gained + lost) - _HARMLESS_MOVE * shots
    if excess[worst := int(excess.argmax())] <= 0:
        return []
    old, new = tally(before)[worst] / shots, tally(after)[worst] / shots
    message = (
        f"the board is so sensitive that its simulated chances cannot be trusted: with a finer step, the "
        f"outcome {quoted(names[worst])} goes from {old:.1%} to {new:.1%} of the same {shots:,} shots"
    )
    return [Problem(message, ("launcher",), fix=_more_launches(board), kind="sensitive to the step")]
