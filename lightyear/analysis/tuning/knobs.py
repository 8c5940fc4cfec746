"""What a tuning may turn, apart from the money. Most knobs are dials, from -1 through 0 (as it is) to 1."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from lightyear.analysis.tuning.goal import Goal
from lightyear.board.changing.paths import ModelPath, replaced, value_at
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import CUT, Board, Circle, Figure, Launcher, Polygon, Rectangle, Sector, Trapezoid
from lightyear.files.numbers import snapped

_LARGEST_FACTOR = 3.0


def _nudged(setting: float, _: Board, random: Random) -> float:
    """Small steps and large ones alike, on a scale of ratios."""
    return min(1.0, max(-1.0, setting + random.choice((-1, 1)) * 0.02 ** random.random()))


class Knob(NamedTuple):
    turn: Callable[[Board, Any], Board]
    # The setting that leaves the board as it is.
    start: Any = 0.0
    # Another setting to try, given the board as it stands.
    neighbour: Callable[[Any, Board, Random], Any] = _nudged
    # How many changes a setting counts as.
    changes: Callable[[Any], float] = lambda setting: 1 + 5 * abs(setting)


def turned(board: Board, knobs: Sequence[Knob], settings: Sequence[Any]) -> Board:
    """The result is not checked: a value may be out of its range."""
    for knob, setting in zip(knobs, settings, strict=True):
        board = board if setting == knob.start else knob.turn(board, setting)
    return board


def _dial(paths: Sequence[ModelPath], new_value: Callable[[float, float], float]) -> Knob:
    """Turns every value at `paths` alike. `new_value` takes an old value and the setting."""

    def turn(board: Board, setting: float) -> Board:
        for path in paths:
            board = replaced(board, path, new_value(value_at(board, path), setting))
        return board

    return Knob(turn)


def _scaling(quantum: float, *paths: ModelPath) -> Knob:
    return _dial(paths, lambda old, setting: snapped(old * _LARGEST_FACTOR**setting, quantum))


def _shifting(quantum: float, reach: float, *paths: ModelPath) -> Knob:
    return _dial(paths, lambda old, setting: snapped(old + reach * setting, quantum))


def _stepping(diameters: Sequence[float], path: ModelPath) -> Knob:
    """For a radius that is half of one of the diameters."""
    last = len(diameters) - 1

    def turn(old: float, setting: float) -> float:
        return diameters[min(last, max(0, diameters.index(2 * old) + round(setting * last)))] / 2

    return _dial((path,), turn)


def dials_of(board: Board, goal: Goal) -> list[Knob]:
    """For sizes, places, tilt and launcher. The free round slots must have listed sizes already."""
    cut = CUT[board.units]
    left, bottom, right, top = lay_out(board).table.bounds
    reach = min(right - left, top - bottom) / 2
    knobs: list[Knob] = []
    for index in goal.free_groups(board):
        group = board.slots[index]
        if goal.sizes and isinstance(group.figure, Circle):
            knobs.append(_stepping(goal.sizes, ("slots", index, "figure", "radius")))
        elif "sizes" in goal.vary:
            knobs += _sizes(group.figure, ("slots", index, "figure"), cut)
        if "positions" in goal.vary:
            knobs += [_shifting(cut, reach, ("slots", index, "at", axis)) for axis in (0, 1)]
            if group.ring:
                knobs.append(_shifting(0.5, 180, ("slots", index, "ring", "start")))
            if group.ring and group.ring.radius:
                knobs.append(_scaling(cut, ("slots", index, "ring", "radius")))
        # Even sectors take their angle from the ring's sweep, so for them it is a size.
        sweep_kind = "sizes" if group.has_even_sectors else "positions"
        if sweep_kind in goal.vary and group.ring and group.ring.sweep and group.count > 1:
            knobs.append(_scaling(0.5, ("slots", index, "ring", "sweep")))
    if "tilt" in goal.vary:
        tilt = ("table", "tilt")
        knobs.append(_scaling(0.1, tilt) if board.table.tilt else _shifting(0.1, 10, tilt))
    if "launcher" in goal.vary and board.launcher:
        knobs += _launching(board.launcher, cut, reach)
    return knobs


def _launching(launcher: Launcher, cut: float, reach: float) -> Iterator[Knob]:
    if any(launcher.speed):  # a drop stays a drop, and has no use for an angle
        sweep = max(20, launcher.angle[1] - launcher.angle[0])
        speeds: list[ModelPath] = [("launcher", "speed", end) for end in (0, 1)]
        yield from (_shifting(0.5, sweep, ("launcher", "angle", end)) for end in (0, 1))
        yield from (_scaling(10 * cut, *paths) for paths in (speeds[:1], speeds[1:], speeds))
    for axis in (0, 1):
        if launcher.to:  # the shift is rounded, and not each end, so that the line keeps its length
            ends = (("launcher", "at", axis), ("launcher", "to", axis))
            yield _dial(ends, lambda old, setting: round(old + snapped(reach * setting, cut), 9))
        else:
            yield _shifting(cut, reach, ("launcher", "at", axis))


def _sizes(figure: Figure, path: ModelPath, cut: float) -> Iterator[Knob]:
    match figure:
        case Circle():
            yield _scaling(cut / 2, (*path, "radius"))
        case Rectangle():
            yield _scaling(cut, (*path, "width"), (*path, "top_radius"))
            yield _scaling(cut, (*path, "height"))
        case Trapezoid():
            yield _scaling(cut, (*path, "bases", 0), (*path, "bases", 1))
            yield _scaling(cut, (*path, "height"))
        case Sector(inner_radius=inner, sweep=sweep):
            yield _scaling(cut, (*path, "radius"))
            if sweep:  # without one, a whole circle stays whole and a wheel stays even
                yield _scaling(0.1, (*path, "sweep"))
            if inner:
                yield _scaling(cut, (*path, "inner_radius"))
        case Polygon(points=points):
            coordinates = ((*path, "points", index, axis) for index in range(len(points)) for axis in (0, 1))
            yield _scaling(cut, *coordinates)
