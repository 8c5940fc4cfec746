"""A board that is to be run for money: tuning it, its evening, and its real tallies."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from lightyear.analysis.aiming.players import SHOTS_EACH
from lightyear.analysis.as_built.builds import Builds
from lightyear.analysis.night import check_games
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.request import Request, choose_seed
from lightyear.analysis.results import Change, Fitting, Tuning
from lightyear.analysis.stall import Stall, plan_stall
from lightyear.analysis.tallies.comparison import Comparison, compare_with_both
from lightyear.analysis.tallies.reading import Tallies, read_tallies, tallies_of, tally_files
from lightyear.api.boards import BoardSource, file_of, load_board, values_of
from lightyear.api.fractions import check_goal_fractions
from lightyear.board.loading import BoardFile
from lightyear.board.model import Board
from lightyear.board.problems import Problem
from lightyear.files.atomic import LateWriteError, reserve
from lightyear.files.errors import InputError

_Path = str | os.PathLike[str]
_Tallies = Mapping[str, int] | Mapping[int | str, int] | _Path | Sequence[_Path]
_NewBoard = TypeVar("_NewBoard", Tuning, Fitting)


class FitNotSavedError(InputError):
    """`out` was lost during the work. The command still shows the figures."""

    def __init__(self, message: str, fitting: Fitting) -> None:
        super().__init__(message)
        self.fitting = fitting


def tune(
    board: BoardSource = "lightyear",
    *,
    edge: float,
    player: str | None = None,
    method: str | None = None,
    floor: Mapping[str, float] | None = None,
    win_probability: float | None = None,
    hit_probability: float | None = None,
    vary: Iterable[str] = ("prizes",),
    lock: Iterable[str] = (),
    prize_step: float | None = None,
    sizes: Iterable[float | str] | None = None,
    tolerance: float = 0.005,
    time_limit: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    out: _Path | None = None,
    tallies: _Tallies | None = None,
    as_built: bool = False,
    _progress: Progress = SILENT,
) -> Tuning:
    """Change a board as little as gives the house `edge`. The arguments are the flags of `lightyear tune`.

    Percentages are fractions, as in `edge=0.1, floor={"expert": 0.02}`. A goal that cannot be met is no
    error: `met` is then false, and the result is the nearest board. `sizes` are in the board's units, or are
    texts with a unit, such as "25mm". With `tallies` of casual shots, as for `compare`, the board is fitted
    to them first.
    """
    from lightyear.analysis.tuning.goal import make_goal
    from lightyear.analysis.tuning.tuner import tune_board

    file = file_of(board)
    loaded = file.checked_board()
    chances = {"win_probability": win_probability, "hit_probability": hit_probability}
    check_goal_fractions(loaded, edge, dict(floor or {}), tolerance, **chances)
    goal = make_goal(
        loaded,
        edge=edge,
        player=player,
        method=method,
        floor=floor,
        vary=vary,
        lock=lock,
        prize_step=prize_step,
        sizes=sizes,
        tolerance=tolerance,
        time_limit=time_limit,
        as_built=as_built,
        **chances,
    )
    if tallies is not None and "pegs" in goal.vary:
        raise InputError(
            "Tallies say little about a board with other pegs. Tune its pegs first, then count shots."
        )
    reserve(out, *_files_of(tallies))
    request = Request(seed=choose_seed(seed), workers=workers)
    fitted, builds, changes = _fitted_first(file, tallies, request, _progress)
    tuning = tune_board(fitted, goal, request, _progress, builds)
    return _saved(replace(tuning, fitted_changes=changes), file, out)


def night(
    board: BoardSource = "lightyear",
    *,
    games: int,
    player: str = "casual",
    shots: int = SHOTS_EACH,
    pi: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    expert: bool = True,
    tallies: _Tallies | None = None,
    _progress: Progress = SILENT,
) -> Stall:
    """The house's takings over so many games, and the cash and prizes to bring, as `lightyear night` gives.

    `expert=False` leaves out the night against an expert, whose aims take the longest to find. With `tallies`
    of casual shots, as for `compare`, the board is fitted to them first.

    >>> evening = night("prize-wheel", games=100).area
    >>> evening.percentiles["5"] < evening.expected_profit < evening.percentiles["95"]
    True
    """
    loaded, builds, changes = values_of(board), None, tuple[Change, ...]()
    request = Request(shots=shots, seed=choose_seed(seed), workers=workers, player=player)
    area = odds_by_area(loaded, pi)
    if tallies is not None:
        check_games(games)
        file, builds, changes = _fitted_first(file_of(board), tallies, request, _progress)
        loaded = file.checked_board()
    stall = plan_stall(loaded, area, games, request, _progress, with_expert=expert, fitted=builds)
    return replace(stall, fitted_changes=changes)


def compare(
    board: BoardSource,
    tallies: _Tallies,
    *,
    player: str | None = None,
    shots: int = SHOTS_EACH,
    pi: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    _progress: Progress = SILENT,
) -> Comparison:
    """Whether real tallies fit each method.

    They are a file, a folder or a list of those, or a dict of counts by outcome or slot number.

    >>> found = compare("lightyear", {"red": 56, "yellow": 22, "green": 13, "miss": 9}, shots=5000, seed=1)
    >>> found.area.p_value < 0.001
    True
    """
    loaded = values_of(board)
    request = Request(shots=shots, seed=choose_seed(seed), workers=workers, player=player)
    return compare_with_both(loaded, _read(loaded, tallies), request, pi, _progress)


def fit(
    board: BoardSource,
    tallies: _Tallies,
    *,
    player: str = "casual",
    vary: Iterable[str] | None = None,
    seed: int | None = None,
    workers: int | None = None,
    out: _Path | None = None,
    _progress: Progress = SILENT,
) -> Fitting:
    """The board with its uncertain values moved to give the tallies, which are as for `compare`.

    If no plausible values do, that is no error: `fits` is then false, and nothing is written to `out`.

    >>> found = fit("lightyear", {"red": 6, "yellow": 2, "green": 1, "miss": 1}, vary=["tilt"], seed=1)
    >>> found.fits, found.changes
    (True, ())
    """
    from lightyear.analysis.fitting.fitter import fit_board

    file, request = file_of(board), Request(seed=choose_seed(seed), workers=workers, player=player)
    counted = _read(file.checked_board(), tallies)
    reserve(out, *_files_of(tallies))
    fitting = fit_board(file, counted, request, vary, _progress).fitting
    fitting = _saved(fitting, file, out if fitting.fits else None)
    for problem in fitting.problems:
        if problem.kind == "not saved":
            raise FitNotSavedError(problem.message, fitting)
    return fitting


def _fitted_first(
    file: BoardFile, tallies: _Tallies | None, request: Request, progress: Progress
) -> tuple[BoardFile, Builds | None, tuple[Change, ...]]:
    if tallies is None:
        return file, None, ()
    from lightyear.analysis.fitting.fitter import fit_board

    counted = _read(file.checked_board(), tallies)
    fitting, fitted, builds = fit_board(file, counted, replace(request, player=None), None, progress)
    if not fitting.fits:
        verdict = "No plausible board gives these tallies."
        advice = "Check the slots' sizes, places and numbers, and that the shots were made at random."
        raise InputError(" ".join([verdict, *fitting.disagreements, advice]))
    return fitted, builds, fitting.changes


def _files_of(tallies: _Tallies | None) -> list[Path]:
    if isinstance(tallies, str | os.PathLike):
        return tally_files([tallies])
    is_listed = isinstance(tallies, Sequence) and all(isinstance(each, str | os.PathLike) for each in tallies)
    return tally_files(map(str, tallies or ())) if is_listed else []


def _read(board: Board, tallies: _Tallies) -> Tallies:
    if files := _files_of(tallies):
        return read_tallies(board, *files)
    if not hasattr(tallies, "items"):  # which a pandas Series has, though it is no Mapping
        raise InputError('Tallies are a file, or a dict of counts such as {"red": 5, "miss": 9}.')
    return tallies_of(board, dict(tallies.items()))


def _saved(result: _NewBoard, original: BoardFile, out: _Path | None) -> _NewBoard:
    """With a board that keeps the original's comments. The figures survive if `out` is held."""
    file = original.with_text(result.text)
    result = replace(result, board=load_board(file))
    try:
        if out is not None:
            file.save(out, is_reserved=True)
    except LateWriteError as error:
        return result.with_warnings([Problem(str(error), kind="not saved")], result.problems)
    return result
