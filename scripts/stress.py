"""Checks that are too long for the tests, on many generated boards. The tests run a few of each.

Usage: .venv/bin/python scripts/stress.py PART [FIRST_SEED [BOARDS]], where the part is a key of PARTS.
It prints a line for each board, and exits 1 if any fails.
"""

import math
import sys
from itertools import chain
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from brute_force import aiming_board, shortfall
from built_boards import builds_inside, tuned_from_tallies
from fit_trials import as_built, drawn, fitted, rolled
from night_trials import night_trial
from rail_boards import excess_gap, on_both_engines, rail_board
from solid_boards import any_launches, faults_of, solid_board
from worst_cases import chaotic_board, largest_move, least_edge, nudged, tempting_board

import lightyear
from lightyear.physics.choosing import make_engine
from lightyear.physics.launches import RandomLaunches


def engines(seed: int) -> tuple[bool, str]:
    """The flat engines' shares agree within sampling error plus 0.5 points."""
    board = rail_board(seed)
    slow, fast = on_both_engines(board, 600)
    gap, alike = (
        excess_gap(slow, fast),
        ((slow["slot"] == fast["slot"]) & (slow["ending"] == fast["ending"])).mean(),
    )
    steps = slow["steps"].mean() / fast["steps"].mean()
    return gap <= 0.005, f"{board.name}: {alike:.1%} alike, {gap:.2%} beyond error, {steps:.1f}× the steps"


def aims(seed: int) -> tuple[bool, str]:
    """A brute-force search finds no expert's aim that pays 3% more, beyond sampling error."""
    board = aiming_board(seed)
    skill = lightyear.skill(board, seed=seed, shots=20_000)
    expert, doubts = skill.players["expert"], sum("could not" in warning for warning in skill.warnings)
    gain, error = shortfall(board, expert.aims, 2_000_000)
    words = f"edge {expert.house_edge:.0%}, brute force {gain:+.1%} ± {error:.1%}, {doubts} doubts"
    return gain <= 0.03 + error, f"{board.name}: {words}"


def escapes(seed: int) -> tuple[bool, str]:
    """No 3D marble escapes, ends in a wall or hangs. Quick boards get more shots: 200,000 on average."""
    board = solid_board(seed)
    engine, casual = make_engine("3d", board), RandomLaunches(board.launcher, seed)
    shots = 100 + min(int(1e11 / engine.roll(casual.take(0, 100))["steps"].mean() ** 3), 4_000_000)
    parts = (casual.take(first, min(200_000, shots - first)) for first in range(0, shots, 200_000))
    faults = sum(
        int(faults_of(board, engine.roll(part)).sum()) for part in chain([any_launches(seed, 200)], parts)
    )
    return not faults, f"{board.name}: {shots + 200} shots, {faults} faults"


def fits(seed: int) -> tuple[bool, str]:
    """A fit's interval holds the true edge. Seeds alternate 100 and 1,000 rolls, and 1 pair in 5 is 3D."""
    parts, rolls = drawn("flat" if seed // 2 % 5 else "3d"), (100, 1000)[seed % 2]
    truth, tallies = rolled(as_built(parts, seed), rolls, seed)
    found = fitted(parts, tallies, seed)
    low, high = found.after.house_edge_interval or (math.nan, math.nan)
    words = f"{rolls} rolls, {parts['physics']} {seed}: {truth:.1%} against {low:.1%} to {high:.1%}"
    return low <= truth <= high, f"{words}, with {len(found.changes)} changes"


def nights(seed: int) -> tuple[bool, str]:
    """A night's chance of loss is within 0.5 points of sampled nights', and its float covers 99% of them."""
    return night_trial(seed, 120_000)


def floors(seed: int) -> tuple[bool, str]:
    """No independent search breaks an expert's floor that `tune` called met."""
    tuning = lightyear.tune(tempting_board(seed), edge=0.7, floor={"expert": 0.1}, tolerance=0.03, seed=seed)
    edge, error = least_edge(tuning.board)
    words = f"{seed}: {'met' if tuning.met else 'not met'}, least edge {edge:.1%} ± {error:.1%}"
    return not tuning.met or edge >= 0.1 - 0.03 - 3 * error, words


def nudges(seed: int) -> tuple[bool, str]:
    """Moving a length by 0.01 mm moves no player's edge beyond sampling error."""
    board = chaotic_board(seed)
    move = largest_move(board, nudged(board, seed), 20_000)
    return move < 3.5, f"{seed}: {move:.1f} standard errors"


def builds(seed: int) -> tuple[bool, str]:
    """About 9 in 10 independent builds fall inside the range. Sum the lines to see that."""
    inside, (low, high) = builds_inside(seed, 25, 30_000)
    return inside >= 18, f"{seed}: {inside} of 25 inside {low:.1%} to {high:.1%}"


def tallies(seed: int) -> tuple[bool, str]:
    """The range from `tune --tallies` holds the hidden build's edge, about 9 times in 10."""
    (low, high), edge = tuned_from_tallies(seed)
    return low <= edge <= high, f"{seed}: {edge:.1%} against {low:.1%} to {high:.1%}"


# Each with its number of boards, and the share of them that may fail by luck.
PARTS = {
    "engines": (engines, 200, 0),
    "aims": (aims, 40, 0),
    "escapes": (escapes, 500, 0),
    "fits": (fits, 80, 0.1),
    "nights": (nights, 100, 0),
    "floors": (floors, 24, 0),
    "nudges": (nudges, 12, 0),
    "builds": (builds, 20, 0.1),
    "tallies": (tallies, 40, 0.2),
}


def main() -> None:
    if not sys.argv[1:] or sys.argv[1] not in PARTS:
        sys.exit(f"Name a part: {', '.join(PARTS)}.")
    check, boards, allowed = PARTS[sys.argv[1]]
    first, boards = [*map(int, sys.argv[2:]), *(0, boards)[len(sys.argv[2:]) :]]
    failed = 0
    for seed in range(first, first + boards):
        passed, words = check(seed)
        failed += not passed
        print("ok    " if passed else "FAILED", words, flush=True)
    print(f"{boards - failed} passed, {failed} failed")
    sys.exit(failed > allowed * boards)


if __name__ == "__main__":
    main()
