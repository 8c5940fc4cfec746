"""A flat board's shots, rolled again in 3D, to show how far its figures can be trusted."""

from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import Simulation
from lightyear.analysis.shots.runs import Run, roll_shooter
from lightyear.board.model import RollingBoard
from lightyear.board.problems import Problem

_MOST_SHOTS = 20_000
_FAR_APART = 0.05


def again_in_3d(board: RollingBoard, run: Run, workers: int | None, progress: Progress) -> Simulation | None:
    """None on a 3D board, or if the run was cut short. A player keeps the aims that were found for it."""
    if board.physics == "3d" or run.result.partial:
        return None
    shooter = run.shooter._replace(most_shots=min(run.result.shots, _MOST_SHOTS), warnings=())
    request = Request(seed=run.result.seed, engine="3d", workers=workers)
    in_3d = roll_shooter(board, request, shooter, progress).result
    return in_3d.with_warnings(disagreement(run.result, in_3d), in_3d.problems)


def disagreement(flat: Simulation, in_3d: Simulation) -> list[Problem]:
    """A warning if the two edges differ in sign or by more than 5 points."""
    if flat.engine == "3d" or flat.house_edge is None or in_3d.house_edge is None:
        return []
    gap = abs(flat.house_edge - in_3d.house_edge)
    if flat.house_edge * in_3d.house_edge < 0:
        words = "The flat and the 3D marble differ on who wins"
    elif gap > _FAR_APART:
        words = f"The flat and the 3D edge differ by {100 * gap:,.0f} points"
    else:
        return []
    if are_surely_apart(flat, in_3d):
        advice = "so do not trust the flat figure for a real board: add `physics: 3d` to the file"
    else:
        advice = "though that may be luck: try more shots with `--engine 3d`"
    return [Problem(f"{words}, {advice}", kind="flat and 3d differ")]


def are_surely_apart(flat: Simulation, in_3d: Simulation) -> bool:
    """Whether the two edges differ by more than luck."""
    one, other = flat.house_edge_interval, in_3d.house_edge_interval
    return bool(one and other and (one[0] > other[1] or other[0] > one[1]))


def warnings_only_in_3d(in_3d: Simulation | None) -> list[Problem]:
    """Those that the flat figures could not have had. The others would only be said twice."""
    problems = in_3d.problems if in_3d else ()
    return [each for each in problems if each.kind in ("high hops", "impossible bounce")]
