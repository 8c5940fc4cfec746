"""The range as built as a result, and its warnings."""

from dataclasses import dataclass

from lightyear.analysis.aiming.players import PlayerStudy
from lightyear.analysis.as_built.best_player import AimedBuilds, aim_on_builds
from lightyear.analysis.as_built.builds import Builds, Shooting, careful_builds
from lightyear.analysis.as_built.ranges import RolledBuilds, roll_builds
from lightyear.analysis.as_built.unknowns import WORDS
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import AsBuilt, BestPlayer
from lightyear.analysis.rounding import whole_percents
from lightyear.board.model import Board, can_roll
from lightyear.board.problems import Problem

WIDE_RANGE = 0.2

_MOST_SHOTS = 2_000_000
CURES = {
    "tilt": "Measure the prop's height, or use a steeper table",
    "lean": "Level it with a spirit level, or use a steeper table",
    "direction": "Check its angles with a protractor, or give it a wider range of them",
    "strength": "Use a ramp of measured height, or a wider range of speeds",
    "restitution": "Measure a dropped marble's rebound, or use larger slots",
    "friction": "Use larger slots, or a softer launcher",
    "rolling_resistance": "Use a steeper table, on which it matters less",
    "lid": "Cut its spacers exactly, or use a softer launcher",
    "drilling": "Drill through the printed template, or leave wider gaps",
}


@dataclass(frozen=True)
class BuildStudy:
    """The shots behind a range. They serve any prizes on the same geometry."""

    rolled: RolledBuilds
    aimed: AimedBuilds | None

    def result(self, board: Board, best: BestPlayer | None = None) -> AsBuilt | None:
        """`best` is the best player on `board` itself."""
        if not (casual := self.rolled.edge_range(board)):
            return None
        against_best = self.aimed.edge_range(board, best) if self.aimed and best else None
        return AsBuilt(
            casual=casual,
            # The best player can always shoot at random.
            best_player=against_best and (min(against_best[0], casual[0]), min(against_best[1], casual[1])),
            causes=self.rolled.causes(board),
            from_tallies=self.rolled.builds.tallies is not None,
        )


def study_builds(
    board: Board,
    request: Request,
    progress: Progress,
    players: PlayerStudy | None = None,
    fitted: Builds | None = None,
) -> BuildStudy | None:
    """None unless the board is 3D, or was `fitted` to tallies. With `players`, the best of them aims too."""
    if not can_roll(board) or not (fitted or board.physics == "3d"):
        return None
    builds = fitted or careful_builds(board, request.seed)
    shots = request.shots or (players.skill.shots if players else 0)
    least_shots = 0 if request.precision else min(shots, _MOST_SHOTS)
    rolled = roll_builds(builds, Shooting(board), request.workers, progress, least_shots)
    if not players:
        return BuildStudy(rolled, None)
    best = players.skill.best_player
    return BuildStudy(rolled, aim_on_builds(builds, players.search, best, request.workers, progress))


def range_warnings(
    as_built: AsBuilt | None, weakest_winner: str | None = None, *, in_window: bool = False
) -> list[Problem]:
    """A player who wins on the file's own board has a warning already. In a window, no flag is named."""
    if not as_built:
        return []
    (low, high), best = as_built.casual, as_built.best_player
    if low < 0 or high - low > WIDE_RANGE:
        trouble = "loses money" if high < 0 else "may lose money" if low < 0 else "is hard to predict"
        message = f"as built, this board {trouble}: it will keep {whole_percents(as_built.casual)}"
        message += " from casual players"
    elif best and best[0] < 0 and not weakest_winner:
        message = f"as built, the best player may beat the house, which will keep {whole_percents(best)}"
        fix = "Make the prizes smaller" + ", or tune with `--floor expert=0% --as-built`" * (not in_window)
        return [Problem(message, fix=fix, kind="wide range")]
    else:
        return []
    purpose = "to learn what it really keeps" if in_window else "and give them to `tune --tallies`"
    fix = f"Once it is built, tally 300 shots {purpose}"
    if high < 0:
        fix = "Tune it to make the prizes smaller"
    elif as_built.from_tallies:
        fix = "Tally more shots to narrow this"
    elif causes := as_built.main_causes:
        fix = f"Take most care over {WORDS[causes[0]]}. {CURES[causes[0]]}. {fix}"
    return [Problem(message, fix=fix, kind="wide range")]
