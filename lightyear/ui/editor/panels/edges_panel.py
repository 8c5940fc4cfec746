"""The live figures: the house edge by area, against a casual player and the best one, and as built."""

from functools import lru_cache, partial

from pygame import FRect

from lightyear.analysis.as_built.study import range_warnings
from lightyear.analysis.live.estimates import LiveEdge, best_of
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.rounding import UNKNOWN, margin_of, percent, percent_range, percentage_points
from lightyear.analysis.shots.strategy import aim_text
from lightyear.board.changing.paths import replaced
from lightyear.board.model import Board, can_roll
from lightyear.report.wording.as_built import range_in_words, range_notes
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command
from lightyear.ui.editor.workbench import Memo, Workbench

# The top and the height of each figure.
_ROWS = (28, 64), (92, 82), (174, 116)
_TIPS = (
    "The share of the stakes that the house keeps if a marble is equally likely to land anywhere.",
    "What the house keeps from a player who shoots at random.",
    "What the house keeps from whoever does best: a steady hand, a shaky one, or a patient player.",
)
ADVICE_FOR_FLAT = "If you will build this board, use 3D to see what a real one would keep."
_area_of = lru_cache(maxsize=8)(odds_by_area)


def someone(player: str) -> str:
    return {"casual": "a casual player", "expert": "an expert"}.get(player, f"a {player}")


class EdgesPanel:
    def __init__(self, bench: Workbench, casual: LiveEdge, skilled: LiveEdge) -> None:
        self._bench, self._casual, self._skilled = bench, casual, skilled
        self._area, self._saved_area = Memo(_area_of), Memo(_area_of)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        bench, casual, skilled = self._bench, self._casual, self._skilled
        board, saved = bench.sound_board, bench.document.saved
        before = None if saved.errors or not (bench.preview or bench.document.is_changed) else saved.board
        canvas.text("House edge", rect.left, rect.top + 14, 14, bold=True)
        rows = [FRect(rect.left, rect.top + top, rect.width, height) for top, height in _ROWS]
        if board is None:
            until = "the drag stops" if bench.is_unchecked else "the errors are mended"
            ink = theme.MUTED if bench.is_unchecked else theme.CORAL
            canvas.paragraphs([f"The figures wait until {until}."], rows[0], 15, ink)
            return
        for row, tip in zip(rows, _TIPS, strict=True):
            canvas.hover(row.move_to(height=40), tip)
        edge = self._area(board).house_edge
        change = _change(edge, self._saved_area(before).house_edge if before else None, 0.002)
        _figure(canvas, rows[0], "By area", percent(edge, 0.002), _color(edge), [change])
        if not can_roll(board):
            words = "Place a launcher to see the edge against real shots."
            canvas.paragraphs([words], rows[1], 14, theme.MUTED)
            return
        is_3d = board.physics == "3d"
        is_changed = before is not None
        _simulated(canvas, rows[1], "By marble, 3D" if is_3d else "By marble", casual, is_changed)
        _simulated(canvas, rows[2], "Best, in 3D" if is_3d else "Best player", skilled, is_changed, casual)
        top = rows[2].bottom + 3
        for estimate in (casual.current, skilled.current):
            if estimate and estimate.interval and estimate.interval[1] < 0:
                warning = FRect(rect.left, top, rect.width, 26)
                canvas.panel(warning, theme.mix(theme.CORAL, theme.SLATE, 0.78), radius=6)
                words = f"The house loses to {someone(estimate.weakest_winner or estimate.player)}"
                canvas.text(words, *warning.center, 13, theme.CORAL, "center", bold=True, width=rect.width)
                top = warning.bottom + 6
                break
        if board.slots:
            self._as_built(canvas, FRect(rect.left, top, rect.width, 126), board)

    def _as_built(self, canvas: Canvas, rect: FRect, board: Board) -> None:
        estimate, room = self._skilled.current, FRect(rect.left + 10, rect.top + 30, rect.width - 20, 92)
        canvas.panel(rect, theme.DESK, radius=8)
        canvas.text("As built", room.left, rect.top + 17, 14, theme.MUTED)
        if board.physics == "flat":
            canvas.paragraphs([ADVICE_FOR_FLAT], room, 13, theme.MUTED)
            use_3d = partial(self._bench.change, partial(replaced, path=("physics",), value="3d"))
            canvas.button_strip(room.move_to(top=room.bottom - 32, height=28), Command("Use 3D", use_3d))
        elif estimate and estimate.as_built:
            warnings = range_warnings(estimate.as_built, estimate.weakest_winner)
            ink = theme.GOLD if warnings else theme.TEXT
            canvas.paragraphs([range_in_words(estimate.as_built, names_player=True)], room, 13, ink)
            canvas.hover(rect, " ".join(range_notes(board, estimate.as_built)))
            if warnings:
                canvas.text("advice is under Build", room.right, rect.top + 17, 12, ink, "right")
        else:
            is_over = estimate and estimate.is_final
            words = "Too few shots use a turn." if is_over else "Trying the board as it may be built…"
            canvas.paragraphs([self._skilled.failure or words], room, 13, theme.MUTED)


def _color(edge: float | None) -> theme.Color:
    return theme.CORAL if edge is not None and edge < -1e-9 else theme.TEXT


def _change(now: float | None, before: float | None, margin: float) -> str:
    if now is None or before is None:
        return ""
    return f"{percentage_points(now - before, margin)} since the last save"


def _figure(
    canvas: Canvas, rect: FRect, label: str, value: str, color: theme.Color, notes: list[str]
) -> None:
    canvas.panel(rect.inflate(0, -6), theme.DESK, radius=8)
    rect = rect.inflate(-20, 0)
    # A figure that lost its last digits would read as a smaller one.
    size = min(24, 160 / len(value))
    canvas.text(label, rect.left, rect.top + 24, 14, theme.MUTED, width=rect.width - 98)
    canvas.text(value, rect.right, rect.top + 24, size, color, "right", bold=True, width=96)
    for row, note in enumerate(filter(None, notes)):
        canvas.text(note, rect.right, rect.top + 48 + 17 * row, 12, theme.MUTED, "right", width=rect.width)


def _simulated(
    canvas: Canvas, rect: FRect, label: str, live: LiveEdge, is_changed: bool, casual: LiveEdge | None = None
) -> None:
    """Until this very board has a figure, none is shown. With `casual` it is the best player's."""
    estimate, saved = live.current, live.before
    if casual:
        estimate, saved = best_of(casual.current, estimate), best_of(casual.before, saved)
    if estimate is None:
        _figure(canvas, rect, label, "…", theme.DIM, [live.failure or "rolling marbles"])
    elif estimate.edge is None:
        _figure(canvas, rect, label, UNKNOWN, theme.MUTED, ["too few shots use a turn", estimate.doubt])
    else:
        margin, change = margin_of(estimate.interval) or 0, ""
        if saved and is_changed:
            change = _change(estimate.edge, saved.edge, max(margin, margin_of(saved.interval) or 0))
        notes = [f"95%: {percent_range(estimate.interval)}", estimate.doubt or change]
        if casual:
            notes.append(f"{someone(estimate.player)} does best")
        if estimate.aim:  # the panel is too narrow for all of the words
            notes.append(f"aims {aim_text(estimate.board, estimate.aim, brief=True)}")
        _figure(canvas, rect, label, percent(estimate.edge, margin), _color(estimate.edge), notes)
