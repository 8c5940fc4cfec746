"""The report's pictures, each as an address that holds the picture itself."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lightyear.analysis.aiming.players import PlayerStudy
from lightyear.analysis.night import Bar, bars_of
from lightyear.analysis.rounding import money
from lightyear.analysis.write_up import MethodName, WriteUp
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board
from lightyear.report.page.tables import slot_chances
from lightyear.report.picture import ACCENT, FAULT, add_legend, draw_board, render, styled
from lightyear.report.skill_charts import draw_aim_map, draw_paths, draw_wobble_curve
from lightyear.report.wording.sentences import as_text

PATHS = 80
_METHOD_COLORS = {"area": "#8a90a8", "marble": ACCENT}

# A phone shows about 90 pixels to each of these inches, so that the least type is 10 pixels high.
_INCHES, _TALLEST, _LEAST_TYPE = 3.7, 5.6, 8.5
_LARGEST_SVG = 300_000


def draw_charts(study: WriteUp) -> dict[str, str]:
    board, charts = study.board, {}
    with styled():
        figure, axes, inches = _board_figure(board, _INCHES - 0.5)
        draw_board(axes, board, inches, least_type=_LEAST_TYPE)
        add_legend(axes, board, below=True)
        charts["board"] = _address(figure)
        payouts = {method.name: bars_of(method.par.payouts) for method in study.methods if method.par}
        nights = {method.name: method.night.distribution for method in study.methods if method.night}
        if payouts:
            stake = float(board.rules.stake)
            charts["payout"] = _histograms(board, payouts, "What a game pays", stake, "the stake")
        if nights and not any(method.night and method.night.is_too_rough for method in study.methods):
            charts["night"] = _histograms(board, nights, "The house's profit", 0, "breaking even")
        if study.study and study.physics:
            charts |= _shaded_boards(study, study.study)
            for name, draw in (("aims", draw_aim_map), ("wobble", draw_wobble_curve)):
                figure = Figure(figsize=(_INCHES, 4), layout="constrained")
                draw(figure.add_subplot(), study.study)
                charts[name] = _address(figure)
    return charts


def _board_figure(board: Board, width: float) -> tuple[Figure, Axes, float]:
    """With axes of the table's shape, and their longer side in inches."""
    left, bottom, right, top = lay_out(board).table.bounds
    scale = min(width / (right - left), _TALLEST / (top - bottom))
    figure = Figure(figsize=(scale * (right - left), scale * (top - bottom)))
    return figure, figure.add_axes((0, 0, 1, 1)), float(max(figure.get_size_inches()))


def _shaded_boards(study: WriteUp, players: PlayerStudy) -> dict[str, str]:
    """The board by area and by marble, on one scale of colour."""
    board, (physics, _, shooter) = players.search.board, players.runs[study.player]
    by_area, by_marble = slot_chances(study, physics)
    most, colors = max(*by_area, *by_marble) or 1, colormaps["Oranges"]
    charts = {}
    for method, shares in (("area", by_area), ("marble", by_marble)):
        figure, axes, inches = _board_figure(board, _INCHES)
        shading = [(to_hex(colors(share / most)), _brief(share)) for share in shares]
        draw_board(axes, board, inches, least_type=_LEAST_TYPE, shading=shading)
        if method == "marble":
            draw_paths(axes, board, shooter.source, min(PATHS, physics.shots), ACCENT)
        axes.set_axis_off()
        axes.set_title(f"By {method}", fontsize=12, fontweight="bold")
        height = figure.get_figheight()
        key = figure.add_axes((0.1, -0.2 / height, 0.8, 0.12 / height))
        scale = ScalarMappable(Normalize(0, most), colors)
        figure.colorbar(scale, key, orientation="horizontal", label="A slot's chance")
        _mark_chances(key.xaxis)
        charts[f"by_{method}"] = _address(figure)
    return charts


def _mark_chances(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{100 * share:.3g}%")


def _brief(share: float) -> str:
    """Short enough for a small slot. The table beside the picture has the digits."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.1%}" if 0 < share < 0.0095 else f"{share:.0%}"


def _address(figure: Figure) -> str:
    picture, kind = io.BytesIO(), "svg+xml"
    render(figure, picture, "svg")
    if picture.tell() > _LARGEST_SVG:
        picture, kind = io.BytesIO(), "png"
        render(figure, picture, "png", dpi=130)
    return f"data:image/{kind};base64,{base64.b64encode(picture.getvalue()).decode()}"


def _histograms(
    board: Board, series: Mapping[MethodName, Sequence[Bar]], what: str, mark: float, mark_name: str
) -> str:
    """One above the other, on the same scales of money and of chance."""
    figure = Figure(figsize=(_INCHES, 0.9 + 1.5 * len(series)), layout="constrained")
    rows = figure.subplots(len(series), sharex=True, sharey=True, squeeze=False)[:, 0]
    are_single = all(bar.low == bar.high for bars in series.values() for bar in bars)
    amounts = sorted({place for bars in series.values() for place in _places(bars)})
    for axes, (method, bars) in zip(rows, series.items(), strict=True):
        shown = _places(bars)
        # Single amounts get one width in every panel. Ranges get their own, which the tails do not set.
        places = amounts if are_single else [*shown][1:-1] if len(shown) > 4 else [*shown]
        axes.bar([*shown], [*shown.values()], _bar_width(places), color=_METHOD_COLORS[method])
        axes.set_title(f"By {method}", loc="left")
        _mark_chances(axes.yaxis)
    low, high = rows[0].get_xlim()
    if low <= mark <= high:
        for axes in rows:
            axes.axvline(mark, color=FAULT, linewidth=0.9, linestyle="--", label=mark_name)
        figure.legend(*rows[0].get_legend_handles_labels(), frameon=False, loc="outside lower center")
    rows[-1].xaxis.set_major_locator(MaxNLocator(4))
    rows[-1].xaxis.set_major_formatter(lambda x, _: as_text(money(board, x, (high - low) / 20), 16))
    rows[-1].set_xlabel(what)
    return _address(figure)


def _places(bars: Sequence[Bar]) -> dict[float, float]:
    """Where the bars that can be seen stand, and their heights. The outermost hold the tails."""
    places = [bars[0].high, *((bar.low + bar.high) / 2 for bar in bars[1:-1]), bars[-1].low][: len(bars)]
    return {place: bar.probability for place, bar in zip(places, bars, strict=True) if bar.probability > 2e-5}


def _bar_width(places: Sequence[float]) -> float:
    gap = min((after - before for before, after in pairwise(places)), default=math.inf)
    span = places[-1] - places[0] or 1
    return 0.85 * max(min(gap, span / 8), span / 150)
