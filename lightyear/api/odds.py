"""A board's odds: by area, by marble, and against each player."""

import inspect
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ParamSpec, TypeVar

import numpy as np

from lightyear.analysis.aiming.players import PlayerStudy, study_players
from lightyear.analysis.as_built.study import range_warnings, study_builds
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request, choose_seed
from lightyear.analysis.results import AreaOdds, HouseEdge, Simulation, Skill
from lightyear.analysis.shots.files import shot_records
from lightyear.analysis.shots.second_opinion import again_in_3d
from lightyear.analysis.simulation import run_simulation
from lightyear.api.boards import BoardSource, values_of
from lightyear.api.fractions import check_shot_fractions
from lightyear.board.model import can_roll, require_rolling
from lightyear.files.errors import InputError
from lightyear.physics.batch import Chunk

_Path = str | os.PathLike[str]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def area_odds(board: BoardSource = "lightyear", *, pi: float | None = None) -> AreaOdds:
    """Chances and the house edge by area. `pi=3.14` works the areas out as a student might.

    >>> round(area_odds("lightyear").house_edge, 4)
    0.7255
    """
    return odds_by_area(values_of(board), pi)


def simulate(
    board: BoardSource = "lightyear",
    *,
    shots: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    engine: str | None = None,
    workers: int | None = None,
    player: str | None = None,
    aim: tuple[float, float] | None = None,
    wobble: tuple[float, float] | None = None,
    place: float | None = None,
    place_wobble: float | None = None,
    launches: _Path | Iterable[Sequence[float]] | None = None,
    out: _Path | None = None,
    _progress: Progress = SILENT,
) -> Simulation:
    """Chances and the house edge by simulated marble.

    shots: how many to roll, 10,000 by default. With `precision`, the most to roll.
    precision: roll until the edge's interval is within this of its estimate; 0.005 is half a point.
    seed: the same seed gives the same result for any number of workers. By default one is chosen.
    engine: "3d" for a marble that spins and hops; "pymunk" for a flat one, or "fast" for millions of those.
        By default a board with `physics: 3d` gets "3d", and any other "pymunk".
    workers: every core by default.
    player: "casual" (the default) shoots at random; "novice", "regular" and "expert" take their best aim.
    aim: an angle in degrees and a speed in the board's units a second, in place of a player.
    wobble: the aim's standard deviations, in degrees and as a share of the speed, such as (2, 0.05).
    place, place_wobble: where the launcher has a line, the aim's distance along it and its standard
        deviation, in the board's units. If the launcher has only one angle and speed, a place needs no `aim`.
    launches: pairs of angle and speed, or a CSV file with those columns, in place of a player. On a line,
        each also has a place.
    out: a CSV file to write, with a row for each shot.

    Ctrl-C returns the shots done so far, with `partial` set. Bad input raises a `ValueError`.

    >>> result = simulate("lightyear", shots=20_000, engine="fast", seed=1)
    >>> low, high = result.house_edge_interval
    >>> 0.79 < low < result.house_edge < high < 0.83
    True
    """
    request = _request(
        shots=shots,
        precision=precision,
        seed=seed,
        engine=engine,
        workers=workers,
        player=player,
        aim=aim,
        wobble=wobble,
        place=place,
        place_wobble=place_wobble,
        launches=launches,
        out=out,
    )
    return run_simulation(require_rolling(values_of(board)), request, _progress).result


def _request(*, seed: int | None = None, **arguments: Any) -> Request:
    for name in ("aim", "wobble"):
        if (pair := arguments.get(name)) is not None:
            if np.shape(pair) != (2,):
                raise InputError(f"`{name}` is a pair, for the angle and the speed, and not {pair!r}.")
            arguments[name] = tuple(pair)
    check_shot_fractions(arguments.get("precision"), arguments.get("wobble"))
    return Request(seed=choose_seed(seed), **arguments)


def _takes_arguments_of(
    original: Callable[_Arguments, Any],
) -> Callable[[Callable[..., _Result]], Callable[_Arguments, _Result]]:
    """So that `help` and a type checker list them for a function that only passes them on."""

    def described(function: Any) -> Any:
        parameters = list(inspect.signature(original).parameters.values())
        function.__signature__ = inspect.signature(function).replace(parameters=parameters)
        return function

    return described


@_takes_arguments_of(simulate)
def house_edge(
    board: BoardSource = "lightyear", *, _progress: Progress = SILENT, **arguments: Any
) -> HouseEdge:
    """Both methods, with the arguments of `simulate`. `physics` is None on an area-only board.

    On a 3D board, `as_built` has the range of the casual edge over the boards that may really be built.

    >>> both = house_edge("lightyear", shots=5000, engine="fast", seed=1)
    >>> both.area.house_edge < both.physics.house_edge
    True
    """
    loaded, request = values_of(board), _request(**arguments)
    area = odds_by_area(loaded)
    # A request for particular shots, or for a file of them, must not be dropped in silence.
    particulars = request.aim, request.place, request.launches, request.out
    if not can_roll(loaded) and all(each is None for each in particulars):
        return HouseEdge(area=area, physics=None)
    rolling = require_rolling(loaded)
    run = run_simulation(rolling, request, _progress)
    in_3d = again_in_3d(rolling, run, request.workers, _progress)
    physics, as_built = run.result, None
    try:
        if not physics.partial and (builds := study_builds(rolling, request, _progress)):
            as_built = builds.result(rolling)
    except KeyboardInterrupt:
        physics = replace(physics, partial=True)
    physics = physics.with_warnings(physics.problems, range_warnings(as_built))
    return HouseEdge(area=area, physics=physics, physics_3d=in_3d, as_built=as_built)


class _Keeper(Progress):
    def __init__(self) -> None:
        self.chunks: list[Chunk] = []

    def rolled(self, chunk: Chunk) -> None:
        self.chunks.append(chunk)


@_takes_arguments_of(simulate)
def roll(board: BoardSource = "lightyear", **arguments: Any) -> np.recarray:
    """The shots of `simulate`, with the same arguments, as a record array with the columns of `out`.

    `slot` is 0 for a miss. `pandas.DataFrame(shots)` makes a table of it.

    >>> shots = roll("lightyear", launches=[(0, 160), (40, 20)], engine="fast")
    >>> shots.outcome.tolist(), shots.ending.tolist()
    (['jackpot', 'miss'], ['slot', 'gutter'])
    """
    loaded, keeper = require_rolling(values_of(board)), _Keeper()
    run_simulation(loaded, _request(**arguments), keeper)
    return shot_records(loaded, keeper.chunks)


def skill(
    board: BoardSource = "lightyear",
    *,
    shots: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Skill:
    """The edge against each player, with their best aims.

    `shots` is for each player. By default it is 100,000, or on a slow board enough for a point of edge.

    >>> found = skill("lightyear", shots=2000, seed=1)
    >>> found.safe, found.players["expert"].house_edge < 0
    (False, True)
    """
    return skill_in_full(board, shots, seed, workers).skill


def skill_in_full(
    board: BoardSource, shots: int | None, seed: int | None, workers: int | None, progress: Progress = SILENT
) -> PlayerStudy:
    """With the search behind the figures, which the command draws."""
    request = _request(shots=shots, seed=seed, workers=workers)
    loaded = require_rolling(values_of(board))
    study = study_players(loaded, request, progress)
    skill, builds = study.skill, study_builds(loaded, request, progress, study)
    as_built = builds.result(loaded, skill.best_player) if builds else None
    warnings = range_warnings(as_built, skill.weakest_winner)
    return replace(study, skill=replace(skill, as_built=as_built).with_warnings(skill.problems, warnings))
