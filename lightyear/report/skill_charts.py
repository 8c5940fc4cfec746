"""Pictures of skill: the aim map, a player's paths, and the edge over wobble."""

import os
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize, TwoSlopeNorm
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lightyear.analysis.aiming.confidence_bounds import BoundedPlan
from lightyear.analysis.aiming.players import PlayerStudy, edge_over_wobble
from lightyear.analysis.rounding import money
from lightyear.analysis.shots.paths import trails_of
from lightyear.board.model import RollingBoard
from lightyear.physics.launches import WOBBLES, AimedLaunches, LaunchSource, aim_ranges
from lightyear.report.picture import (
    ACCENT,
    FAULT,
    INK,
    draw_board,
    legend_below,
    save_figure,
    styled,
    title_of,
)
from lightyear.report.wording.aims import brief_aim
from lightyear.report.wording.sentences import as_text

_MARKERS = {"novice": "s", "regular": "^", "expert": "*"}
_AXES = ("angle", "speed", "place")
_CURVE_SHOTS = 30_000


def save_skill_picture(study: PlayerStudy, path: str | os.PathLike[str]) -> None:
    board = study.search.board
    with styled():
        figure = Figure(figsize=(12, 8), layout="constrained")
        axes = figure.subplot_mosaic([["map", "paths"], ["curve", "paths"]], height_ratios=[3, 2])
        figure.suptitle(title_of(board), fontsize=14, fontweight="bold")
        draw_aim_map(axes["map"], study)
        draw_wobble_curve(axes["curve"], study)
        draw_board(axes["paths"], board, 6.5, faded=True)
        best = study.skill.best_player
        name = best.player if best and best.aims else "expert"
        if (strategy := study.strategies[name]).aims:
            first = AimedLaunches(board, strategy.aims[:1], strategy.wobble, study.skill.seed)
            draw_paths(axes["paths"], board, first, 40)
            aim = brief_aim(board, strategy.aims[0])
            axes["paths"].set_title(f"40 of the {name}'s first shots: {aim}", loc="left")
        save_figure(figure, path, is_reserved=True)


def draw_aim_map(axes: Axes, study: PlayerStudy) -> None:
    """What a game pays an expert whose first turn has each aim: a map, or a curve if one thing varies."""
    board = study.search.board
    plan = BoundedPlan(board, study.search.smoothed(WOBBLES["expert"], 4))
    aims = plan.smoothed.aims
    title = "An expert's payout, by first aim"
    if not plan.has_plan:
        axes.text(0.5, 0.5, "No aim uses a turn often enough.", ha="center", transform=axes.transAxes)
        axes.set(xticks=[], yticks=[], facecolor="#c9ccd6")
        axes.set_title(title, loc="left")
        return
    payouts = plan.by_first_aim().reshape(aims.shape)
    shown = shown_axes(payouts)
    values = _best_over_others(payouts, shown)
    names = ("Angle, degrees", f"Speed, {board.units}/s", f"Place along the line, {board.units}")
    hidden = [name for axis, name in enumerate(_AXES) if axis not in shown and aims.shape[axis] > 1]
    axes.set_title(title + "".join(f",\nat the best {name} for each" for name in hidden), loc="left", pad=10)
    axes.set_xlabel(names[shown[0]])
    if len(shown) == 1:
        _draw_curve(axes, board, aims.axes[shown[0]], values)
    else:
        axes.set(ylabel=names[shown[1]], facecolor="#c9ccd6")
        _draw_mesh(axes, board, [aims.axes[axis] for axis in shown], values)
    for name, strategy in study.strategies.items():
        if strategy.aims and name in _MARKERS:
            spot = [getattr(strategy.aims[0], _AXES[axis]) for axis in shown]
            if len(shown) == 1:
                spot.append(np.interp(spot[0], aims.axes[shown[0]], values.filled(np.nan)))
            size = 15 if name == "expert" else 8
            (mark,) = axes.plot(*spot, _MARKERS[name], label=f"{name}'s best", markersize=size)
            mark.set(color="#ffd23f", markeredgecolor=INK, clip_on=False, zorder=5)
    if axes.get_legend_handles_labels()[0]:
        legend_below(axes, ncols=2)


def shown_axes(payouts: np.ndarray) -> tuple[int, ...]:
    """Those that vary. Of three, the two whose map shows the most difference between aims."""
    varying = tuple(axis for axis, length in enumerate(payouts.shape) if length > 1)
    if len(varying) < 3:
        return varying or (0,)
    return max(combinations(varying, 2), key=lambda pair: float(_best_over_others(payouts, pair).std()))


def _best_over_others(payouts: np.ndarray, shown: tuple[int, ...]) -> np.ma.MaskedArray:
    others = tuple(axis for axis in range(payouts.ndim) if axis not in shown)
    return np.ma.MaskedArray(np.ma.masked_invalid(payouts.max(axis=others)))


def _draw_curve(axes: Axes, board: RollingBoard, along: np.ndarray, values: np.ma.MaskedArray) -> None:
    axes.plot(along, values, color=ACCENT)
    stake = as_text(money(board, board.rules.stake), 40)
    axes.axhline(float(board.rules.stake), color=FAULT, linewidth=0.8, label=f"the {stake} stake")
    gaps = ";\na gap rarely uses a turn" if np.ma.is_masked(values) else ""
    axes.set_ylabel(f"Expected payout, {as_text(board.currency, 40)}{gaps}")


def _draw_mesh(axes: Axes, board: RollingBoard, along: list[np.ndarray], values: np.ma.MaskedArray) -> None:
    stake = float(board.rules.stake)
    scale: Normalize = TwoSlopeNorm(stake, min(0, values.min()), max(1.5 * stake, values.max()))
    colors, meaning = "RdBu_r", "Red beats"
    if stake < values.min() < values.max():  # a scale that starts at the stake would be one flat red
        scale, colors, meaning = Normalize(values.min(), values.max()), "Reds", "Every aim beats"
    mesh = axes.pcolormesh(*map(_cell_edges, along), values.T, cmap=colors, norm=scale, rasterized=True)
    grey = ";\ngrey rarely uses a turn" if np.ma.is_masked(values) else ""
    bar = axes.figure.colorbar(mesh, ax=axes)
    bar.set_label(f"{meaning} the {as_text(money(board, board.rules.stake), 40)} stake{grey}")
    bar.ax.set_yscale("linear")


def _cell_edges(middles: np.ndarray) -> np.ndarray:
    return np.concatenate([middles[:1], (middles[1:] + middles[:-1]) / 2, middles[-1:]])


def draw_wobble_curve(axes: Axes, study: PlayerStudy) -> None:
    board, curve = study.search.board, edge_over_wobble(study, min(_CURVE_SHOTS, study.skill.shots))
    # Where the player has no choice, every hand has the launcher's scatter.
    chosen = [axis for axis, (low, high) in enumerate(aim_ranges(board.launcher)) if low < high]
    shown, *others = chosen or [0]
    scale, unit = ((1, "degrees"), (100, "%"), (1000, "mm"))[shown]
    axes.plot([scale * wobble[shown] for wobble, _ in curve], [edge for _, edge in curve], color=ACCENT)
    axes.axhline(0, color=FAULT, linewidth=0.8, label="the house loses below this")
    for name, player in study.skill.players.items():
        if player.house_edge is None:
            continue
        if name in WOBBLES:
            spot = scale * WOBBLES[name][shown], player.house_edge
            axes.plot(*spot, "o", color=INK)
            axes.annotate(name, spot, (3, -12), textcoords="offset points")
        else:
            axes.axhline(player.house_edge, color=INK, linewidth=0.8, linestyle=":", label="casual, no aim")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.margins(0.08, 0.18)
    if all(player.house_edge is None for player in study.skill.players.values()):
        axes.set(xticks=[], yticks=[])
    also = f";\nit grows in {' and '.join(_AXES[axis] for axis in others)} too" if others else ""
    axes.set(xlabel=f"Wobble in {_AXES[shown]}, {unit}{also}", ylabel="House edge")
    axes.set_title("The edge, by steadiness of hand", loc="left")
    legend_below(axes)


def draw_paths(axes: Axes, board: RollingBoard, launches: LaunchSource, count: int, color: str = INK) -> None:
    paths = [trail.points for trail in trails_of(board, launches.take(0, count))]
    lines = LineCollection(paths, colors=color, linewidths=0.6, alpha=0.35, rasterized=True)
    axes.add_collection(lines, autolim=False)
    ends = np.array([path[-1] for path in paths])
    axes.scatter(ends[:, 0], ends[:, 1], s=6, color=color, zorder=2.5)
