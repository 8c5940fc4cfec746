"""A scale drawing of a board, with matplotlib."""

import math
import os
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import combinations, cycle
from pathlib import Path
from typing import IO, Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch, Wedge
from matplotlib.path import Path as Curve
from matplotlib.transforms import offset_copy

from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.outline import Outline
from lightyear.board.geometry.strokes import xy
from lightyear.board.model import MISS, Board, Launcher, Outcome
from lightyear.board.problems import Problem
from lightyear.files.atomic import atomic_write
from lightyear.files.errors import InputError
from lightyear.files.text import numbered, quoted
from lightyear.payout.rules import outcomes_by_slot
from lightyear.report.fonts import spare_fonts
from lightyear.report.slot_labels import SlotLabel, place_labels
from lightyear.report.wording.aims import is_drop
from lightyear.report.wording.paytable import line_spans
from lightyear.report.wording.prizes import played_sequel, prize_text, worth_text
from lightyear.report.wording.sentences import as_text, bidi_isolator, headline

INK, TABLE, OBSTACLE, ACCENT, FAULT = "#1d2340", "#f3f1ea", "#59607a", "#2f6fde", "#e0007a"

_PATTERNS = ("///", "...", "\\\\\\", "xxx", "---", "|||", "ooo", "+++", "**", "OO")
_TARGET_STYLE: dict[str, Any] = {"facecolor": "white", "edgecolor": OBSTACLE, "linestyle": "--"}
_FAN_STYLE: dict[str, Any] = {"facecolor": f"{ACCENT}30", "edgecolor": ACCENT}
_MOST_NUMBERED = 20
_MOST_LEGEND_ROWS = 24
_MISSING_GLYPH = r"Glyph (\d+) .*missing"
_FALLBACK_FONTS = (
    "Noto Sans CJK JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Arial Unicode MS",
    "Nirmala UI",
)


def picture_format(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".svg"):
        raise InputError(f"{path}: a picture's name must end in .png or .svg.")
    return suffix[1:]


@cache
def _fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    for file in (*spare_fonts(bold=False), *spare_fonts(bold=True)):
        font_manager.fontManager.addfont(file)
    spare = (font_manager.get_font(file).family_name for file in spare_fonts(bold=False))
    return ["DejaVu Sans", *spare, *(name for name in _FALLBACK_FONTS if name in installed), "sans-serif"]


@contextmanager
def styled() -> Iterator[None]:
    """Figures are built and saved inside this, so that a `$` is money, and a missing letter is warned of."""
    style = {
        "text.parse_math": False,
        "text.color": INK,
        "font.family": _fonts(),
        "font.size": 9,
        "hatch.linewidth": 0.5,
        "svg.fonttype": "none",
        "svg.hashsalt": "lightyear",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": "#9aa0b4",
        "xtick.color": OBSTACLE,
        "ytick.color": OBSTACLE,
    }
    with matplotlib.rc_context(style), warnings.catch_warnings(record=True) as caught:  # type: ignore[arg-type]
        warnings.filterwarnings("always", _MISSING_GLYPH)
        yield
    missing = ""
    for each in caught:
        if glyph := re.match(_MISSING_GLYPH, str(each.message)):
            missing += chr(int(glyph[1]))
        else:
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
    if missing:
        warnings.warn(
            f"The picture's fonts lack {quoted(''.join(dict.fromkeys(missing)))}, so it shows boxes there. "
            "A picture saved as .svg leaves its letters to the browser.",
            stacklevel=1,
        )


def render(figure: Figure, file: IO[bytes], kind: str, dpi: int = 150) -> None:
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type")) if kind == "svg" else {"Software": None}
    with warnings.catch_warnings():
        if kind == "svg":  # it holds the text itself, which the viewer's fonts draw
            warnings.filterwarnings("ignore", _MISSING_GLYPH)
        figure.savefig(file, format=kind, dpi=dpi, bbox_inches="tight", pad_inches=0.15, metadata=metadata)


def save_figure(figure: Figure, path: str | os.PathLike[str], *, is_reserved: bool = False) -> None:
    with atomic_write(Path(path), is_reserved=is_reserved) as file:
        render(figure, file, picture_format(path))


def title_of(board: Board) -> str:
    return bidi_isolator(board)(as_text(headline(board), 90))


def legend_below(axes: Axes, **options: Any) -> None:
    """Under the axis's own label, where it can cover nothing."""
    drop = 24 + 12 * len(axes.get_xlabel().splitlines())
    under = offset_copy(axes.transAxes, axes.get_figure(root=True), y=-drop, units="points")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=under, frameon=False, **options)


def add_legend(axes: Axes, board: Board, *, below: bool = False) -> None:
    """Below, it is no wider than a phone, and gives the slots' numbers, which may be all that they show."""
    is_patterned = any(each.get_hatch() for each in axes.collections)
    rows = list(_legend(board, _patterns(board) if is_patterned else {}, numbers_slots=below))
    isolate = bidi_isolator(board)
    for row in rows:
        text = isolate(f" {row.get_label()}")  # matplotlib hides a label that starts with an underscore
        row.set_label(textwrap.fill(text, 48, subsequent_indent="   ") if below else text)
    if below:
        legend_below(axes, handles=rows)
    else:
        axes.legend(handles=rows, frameon=False, loc="upper left", bbox_to_anchor=(1.02, 1))


def save_board_picture(board: Board, path: str | os.PathLike[str], errors: Sequence[Problem] = ()) -> None:
    with styled():
        figure = titled_board_figure(board)
        for x, y in (error.place for error in errors if error.place):
            figure.axes[0].plot(x, y, "o", color=FAULT, markersize=18, fillstyle="none", markeredgewidth=2)
        save_figure(figure, path)


def titled_board_figure(board: Board, inches: float = 8) -> Figure:
    """The title and the legend lie inside the figure, so that a plain `savefig` keeps them."""
    left, bottom, right, top = lay_out(board).table.bounds
    width, height = (inches * side / max(right - left, top - bottom) for side in (right - left, top - bottom))
    figure = Figure(figsize=(width + 4, max(height, 4) + 1), layout="compressed")
    axes = figure.add_subplot()
    draw_board(axes, board, inches)
    axes.set_title(title_of(board), loc="left", fontsize=13, fontweight="bold", pad=10)
    add_legend(axes, board)
    return figure


def draw_board(
    axes: Axes,
    board: Board,
    inches: float,
    *,
    faded: bool = False,
    least_type: float = 5,
    shading: Sequence[tuple[str, str]] = (),
) -> None:
    """Draw on axes whose longer side is about so many inches. A faded board is a backdrop for paths.

    `shading` gives each slot a colour and a text, in place of its outcome's.
    """
    layout = lay_out(board)
    left, bottom, right, top = layout.table.bounds
    span = max(right - left, top - bottom)
    colors = {outcome.name: outcome.color for outcome in board.outcomes}
    fills = [fill for fill, _ in shading] or [colors[name] for name in board.slot_outcomes]
    if faded:
        fills = [matplotlib.colors.to_hex(0.55 * np.array(to_rgb(fill)) + 0.45) for fill in fills]
    ways = [[[text] for _, text in shading]] if shading else _slot_texts(board)
    for texts in ways:
        labels = place_labels(board, texts, 72 * inches / span / 1.05, least_type)
        if all(labels):
            break

    def add(outlines: Iterable[Outline], facecolors: Sequence[str], linewidth: float, **style: Any) -> None:
        curves = [_curve(outline) for outline in outlines]
        shapes = PathCollection(curves, facecolors=facecolors, edgecolors=INK, linewidths=linewidth, **style)
        shapes.set_transform(axes.transData)
        axes.add_collection(shapes)

    add([layout.table], [TABLE], 2)
    if board.target:
        axes.add_patch(PathPatch(_curve(layout.target), **_TARGET_STYLE))
    # Shaded slots lie over the paths, which would hide their colours.
    rim, layer = 0.7 if len(fills) < 500 else 0.1, 3 if shading else 1
    add((slot.outline for slot in layout.slots), fills, rim, zorder=layer)
    # Colour alone must not tell slots apart, and a bare number will do only among a few.
    is_vague = not all(labels) or (texts is ways[-1] and len(labels) > _MOST_NUMBERED)
    if is_vague and not shading and not faded:
        for name, pattern in _patterns(board).items():
            alike = (slot.outline for slot in layout.slots if board.slot_outcomes[slot.number - 1] == name)
            add(alike, ["none"], 0, hatch=pattern)
    add((obstacle.outline for obstacle in layout.obstacles), [OBSTACLE], 0)
    for each, fill in zip(labels, fills, strict=True):
        if each:
            _write(axes, each, fill)
    if board.launcher:
        _draw_launcher(axes, board.launcher, span / 10)
    margin = span / 40
    axes.autoscale_view()
    axes.set(xlim=(left - margin, right + margin), ylim=(bottom - margin, top + margin), aspect="equal")
    axes.set(xlabel=board.units, ylabel=f"{board.units}, uphill" if board.table.tilt else board.units)


def _draw_launcher(axes: Axes, launcher: Launcher, reach: float) -> None:
    if launcher.to:
        axes.plot(*zip(launcher.at, launcher.to, strict=True), color=ACCENT, linewidth=2.5)
        axes.plot(*launcher.to, "o", color=ACCENT, markerfacecolor="white", markersize=5)
    if launcher.speed[1] or not launcher.to:
        first, last = launcher.angle
        middle = launcher.point_at(launcher.length / 2)
        axes.add_patch(Wedge(middle, reach, 90 - min(last, first + 360), 90 - first, **_FAN_STYLE))
    axes.plot(*launcher.at, "o", color=ACCENT, markersize=7 if launcher.to else 5)


def _curve(outline: Outline) -> Curve:
    """An outline with its arcs as Bézier curves."""
    loops = []
    for loop in outline.loops:
        points, codes = [xy(loop[0].start)], [Curve.MOVETO]
        for edge in loop:
            if not edge.sweep:
                points.append(xy(edge.end))
                codes.append(Curve.LINETO)
                continue
            controls = edge.centre + _unit_arc(edge.sweep) * (edge.start - edge.centre)
            points += map(xy, controls)
            codes += [Curve.CURVE4] * len(controls)
        loops.append(Curve([*points, points[0]], [*codes, Curve.CLOSEPOLY]))
    return Curve.make_compound_path(*loops)


@cache
def _unit_arc(sweep: float) -> np.ndarray:
    controls = np.asarray(Curve.arc(0, math.degrees(abs(sweep))).vertices)[1:]
    return np.asarray(controls[:, 0] + 1j * math.copysign(1, sweep) * controls[:, 1])


def _slot_texts(board: Board) -> list[list[list[str]]]:
    """Ways to label the slots, best first: with prize and number, with the prize at least, and by number.

    Each way has every slot's texts, longest first.
    """
    full, brief, numbers = [], [], []
    for number, outcome in enumerate(outcomes_by_slot(board)[1:], 1):
        prize = as_text(worth_text(board, outcome, for_players=True), 20)
        short = as_text(worth_text(board, outcome, for_players=True, bare_points=True), 20)
        is_amount = outcome.name[0].isdigit() or outcome.name[0] == "-"
        named = [] if is_amount else [f"{prize}\n{as_text(outcome.name, 12)}\n#{number}"]
        full.append([*named, f"{prize}\n#{number}"])
        brief.append([*full[-1], prize, short])
        numbers.append([f"#{number}"])
    return [full, brief, numbers]


def _patterns(board: Board) -> dict[str, str]:
    """After the plain ones, pairs of them."""
    patterns = cycle([*_PATTERNS, *map("".join, combinations(_PATTERNS, 2))])
    return dict(zip(dict.fromkeys(board.slot_outcomes), patterns, strict=False))


def _write(axes: Axes, words: SlotLabel, fill: str) -> None:
    is_beside = any(words.offset)
    is_dark = not is_beside and np.dot(to_rgb(fill), (0.3, 0.59, 0.11)) <= 0.5
    backing = {"facecolor": "white", "linewidth": 0, "boxstyle": "round,pad=0.08"}
    leader = {"arrowstyle": "-", "linewidth": 0.6, "shrinkA": 0, "shrinkB": words.radius}
    axes.annotate(
        words.text,
        words.spot,
        words.offset,
        textcoords="offset points",
        ha="center",
        va="center",
        fontsize=words.size,
        color="white" if is_dark else INK,
        bbox=backing if is_beside else None,
        arrowprops=leader if is_beside else None,
        zorder=5,
    )


def _legend(board: Board, patterns: dict[str, str], *, numbers_slots: bool) -> Iterator[Artist]:
    def swatch(outcome: Outcome) -> Artist:
        words = f"{as_text(outcome.name, 40)}: {as_text(worth_text(board, outcome, for_players=False), 60)}"
        if tag := played_sequel(board, outcome).tag:
            words += f", {tag}"
        numbers = [number for number, name in enumerate(board.slot_outcomes, 1) if name == outcome.name]
        if numbers and numbers_slots:
            words += f" ({numbered('slot', numbers)})"
        color, hatch = TABLE if outcome.name == MISS else outcome.color, patterns.get(outcome.name)
        return Patch(facecolor=color, edgecolor=INK, linewidth=0.7, hatch=hatch, label=words)

    def note(text: str) -> Artist:
        return Patch(color="none", label=text)

    def first_of(rows: list[Artist]) -> list[Artist]:
        more = len(rows) - _MOST_LEGEND_ROWS
        return [*rows[:_MOST_LEGEND_ROWS], note(f"and {more} more")] if more > 0 else rows

    yield from first_of([swatch(outcome) for outcome in board.outcomes])
    if (limit := board.rules.retry_limit) and any(outcome.is_retry for outcome in board.outcomes):
        yield note(f"free retries: at most {limit} a turn")
    if board.target:
        yield Patch(label="target, for area odds", **_TARGET_STYLE)
    if board.obstacles:
        yield Patch(color=OBSTACLE, label="obstacle")
    if board.launcher and board.launcher.to:
        line = "drop line" if is_drop(board) else "launcher's line"
        yield Line2D([], [], color=ACCENT, linewidth=2.5, label=f"{line}; the solid dot is place 0")
    if board.launcher and not is_drop(board):
        fan = "angles, from any place" if board.launcher.to else "launcher and its angles"
        yield Patch(label=fan, **_FAN_STYLE)
    if lid := board.table.lid:
        yield note(f"lid, {lid:g} {board.units} above the table")
    if spans := line_spans(board):
        yield note("Paytable, by the points in a game:")
        prizes = {span: prize_text(board, line, for_players=False) for line, span in spans.items()}
        yield from first_of([note(f"  {span}: {as_text(prize, 60)}") for span, prize in prizes.items()])
