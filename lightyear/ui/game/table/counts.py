"""How many marbles each slot has taken, beside how many its area predicts."""

from functools import lru_cache
from itertools import pairwise

from pygame import BLEND_RGB_ADD, FRect, Surface

from lightyear.area.chances import measure_areas
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board, can_roll
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, lettering
from lightyear.ui.game.state.session import Session
from lightyear.ui.game.table.view import View

PILES_HEIGHT = 126

_MOST_COUNTED, _MOST_PILES = 60, 16
FEWEST_MARBLES = 10
_BEAD = 10


@lru_cache(maxsize=2)
def _bead(size: int) -> Surface:
    bead = theme.sprite("marble", size, theme.GOLD).copy()
    bead.fill((70, 30, 0), special_flags=BLEND_RGB_ADD)  # the marble's blue would turn the gold green
    return bead


class Counts:
    def __init__(self, board: Board) -> None:
        slots = lay_out(board).slots
        self._chances = measure_areas(board).slot_chances if len(slots) <= _MOST_COUNTED else ()
        spans = sorted((slot.outline.bounds[0], slot.outline.bounds[2]) for slot in slots)
        # Bins side by side have room below them for piles.
        self.has_piles = (
            can_roll(board)
            and 3 <= len(slots) <= _MOST_PILES
            and len({round(slot.at[1], 6) for slot in slots}) == 1
            and all(left[1] <= right[0] + 1e-6 for left, right in pairwise(spans))
        )

    def figures(self, session: Session) -> dict[int, tuple[str, str]]:
        """By slot: seen and predicted. There are none until there are enough marbles to compare."""
        total = session.in_slots.total()
        if total < (1 if self.has_piles else FEWEST_MARBLES):
            return {}
        return {
            slot: (f"{session.in_slots[slot]:,}", f"{chance * total:,.{int(chance * total < 9.95)}f}")
            for slot, chance in enumerate(self._chances, 1)
        }

    def legend(self, session: Session) -> str:
        sentences = []
        if self.figures(session):
            sentences.append("Gold is what each slot really took, and white is what its area predicts.")
        if session.board.rules.stuck == "again" and can_roll(session.board):
            sentences.append("Stuck marbles do not count.")
        return " ".join(sentences)

    def draw_tags(self, canvas: Canvas, view: View, session: Session) -> None:
        for slot, (seen, predicted) in self.figures(session).items():
            box, size = view.slot_box(slot), 13
            left, right = (
                lettering(words, canvas.pixels(size), color, True).width / canvas.scale + 7
                for words, color in ((seen, theme.NIGHT), (predicted, theme.TEXT))
            )
            middle = box.centerx / view.unit, box.bottom / view.unit + 8
            tag = FRect(0, 0, left + right, 16).move_to(center=middle)
            canvas.panel(tag, theme.NIGHT, alpha=225, radius=5)
            canvas.panel(tag.move_to(width=left), theme.GOLD, radius=5)
            canvas.text(seen, tag.left + left / 2, tag.centery, size, theme.NIGHT, "center", bold=True)
            canvas.text(predicted, tag.right - right / 2, tag.centery, size, theme.TEXT, "center", bold=True)

    def draw_piles(self, canvas: Canvas, view: View, session: Session, top: float) -> None:
        """A bead for each marble while they fit, and then for several. The line is area's prediction."""
        figures, total = self.figures(session), session.in_slots.total()
        floor, rows = top + PILES_HEIGHT - 42, (PILES_HEIGHT - 46) // _BEAD
        boxes = {slot: view.slot_box(slot) for slot in range(1, len(self._chances) + 1)}
        width = min(box.width for box in boxes.values()) / view.unit
        columns = max(1, int((width - 6) / _BEAD))
        most = max(*(session.in_slots[slot] for slot in boxes), max(self._chances) * total)
        each = max(1.0, most / (rows * columns))
        bead = _bead(canvas.pixels(_BEAD))
        for slot, box in boxes.items():
            tube = FRect(box.centerx / view.unit - width / 2 + 1, top, width - 2, floor - top + 2)
            canvas.panel(tube, theme.RAISED, alpha=200, radius=5)
            left = tube.centerx - columns * _BEAD / 2
            beads = (divmod(index, columns) for index in range(round(session.in_slots[slot] / each)))
            corners = ((left + column * _BEAD, floor - (row + 1) * _BEAD) for row, column in beads)
            canvas.surface.fblits((bead, (canvas.pixels(x), canvas.pixels(y))) for x, y in corners)
            if figures:
                level = floor - self._chances[slot - 1] * total / each / columns * _BEAD
                canvas.bar(FRect(tube.left, level - 1.2, tube.width, 2.4), theme.TEXT)
                seen, predicted = figures[slot]
                canvas.text(seen, tube.centerx, floor + 12, 15, theme.GOLD, "center", bold=True, width=width)
                canvas.text(predicted, tube.centerx, floor + 27, 13, align="center", width=width)
