"""The boards to start from, each with its picture."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import FRect, Surface

from lightyear.board.changing.measuring import box_round
from lightyear.board.loading import open_text, shipped_boards, shipped_text
from lightyear.board.model import Board
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.stage.plan import Plan
from lightyear.ui.projection import fit
from lightyear.ui.widgets.form import Form
from lightyear.ui.widgets.prompts import Prompt

_COLUMNS, _CARD = 6, (160, 224)


@lru_cache(maxsize=24)
def _picture(board: Board, size: tuple[int, int], unit: float) -> Surface:
    picture = Surface(size)
    picture.fill(theme.DESK)
    projection = fit(box_round([board.table]), picture.get_rect().inflate(-16 * unit, -16 * unit))
    Plan(picture, projection, unit / 3).draw_table(board)
    Plan(picture, projection, unit / 2).draw_groups(board, (*board.slots, *board.obstacles), labels=False)
    return picture


class Gallery(Prompt):
    def __init__(self, chosen: Callable[[Document], object]) -> None:
        # The variations on the original come last.
        names = sorted(shipped_boards(), key=lambda name: name.startswith("lightyear-"))
        shipped = {name: Document(open_text(shipped_text(name), name)) for name in names}
        self._starts, self._chosen = {"Blank table": Document.blank(), **shipped}, chosen

    def accept(self) -> None:
        self._answer(partial(self._chosen, Document.blank()))

    def draw(self, canvas: Canvas, form: Form) -> None:
        (width, height), rows = _CARD, -(-len(self._starts) // _COLUMNS)
        size = _COLUMNS * (width + 10) + 46, rows * (height + 10) + 158
        room = canvas.dialog(*size, "Start a new board from")
        for index, (name, document) in enumerate(self._starts.items()):
            row, column = divmod(index, _COLUMNS)
            card = FRect(room.left + column * (width + 10), room.top + row * (height + 10), width, height)
            is_hovered = canvas.hotspot(name, card, partial(self._answer, partial(self._chosen, document)))
            canvas.panel(card, theme.CHOSEN if is_hovered else theme.BOX, radius=8)
            place = canvas.place(FRect(card.left + 5, card.top + 5, width - 10, height - 38))
            if document.board:
                canvas.surface.blit(_picture(document.board, place.size, canvas.scale), place)
            title = name.replace("-", " ").capitalize()
            canvas.text(title, card.centerx, card.bottom - 17, 14, theme.TEXT, "center", width=width - 10)
        canvas.button_row(room, Command("Cancel", self.cancel))
