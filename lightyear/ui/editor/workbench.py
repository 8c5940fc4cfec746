"""The document with what is selected and what is being dragged. Nothing here draws."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from lightyear.board.changing import shapes
from lightyear.board.changing.launchers import followed
from lightyear.board.changing.measuring import round_step
from lightyear.board.changing.paths import ModelPath, value_at
from lightyear.board.changing.shapes import BoardEdit
from lightyear.board.changing.symmetry import kept_symmetric
from lightyear.board.checks.checking import check_board
from lightyear.board.drawings.importing import Imported
from lightyear.board.model import CUT, Board, Point
from lightyear.board.problems import Problem
from lightyear.files.errors import InputError
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.handles import Handle, Snap, frame_handles, handles_of, has_frame
from lightyear.ui.editor.picking import Magnet, Pieces
from lightyear.ui.editor.tools import Toolbox

ARM_PIXELS = 24
_SNAP_PIXELS, _MAGNET_PIXELS = 9, 5
_BUSY, _CROWDED = 40, 500
"""With more pieces than the first, a check is too slow for every frame; than the second, for any."""

Value = TypeVar("Value")
Edit = Callable[[Board], BoardEdit | Board]


class Message(NamedTuple):
    text: str
    is_error: bool = False


@dataclass(eq=False)
class Original:
    """The drawing that the board came from. `resize` imports it again, with the table's width as typed."""

    imported: Imported
    metres_per_unit: float
    width: str
    resize: Callable[[str], None]


class Memo(Generic[Value]):
    """A function's last result. Boards are told apart by identity, since hashing a large one is slow."""

    def __init__(self, function: Callable[..., Value]) -> None:
        self._function = function
        self._last: tuple[tuple[Any, ...], Value] | None = None

    def __call__(self, *arguments: Any) -> Value:
        if self._last is None or not all(
            old is new or (not isinstance(new, Board) and old == new)
            for old, new in zip(self._last[0], arguments, strict=True)
        ):
            self._last = arguments, self._function(*arguments)
        return self._last[1]


def _handles(board: Board, items: tuple[ModelPath, ...], copy: int, snap: Snap, arm: float) -> list[Handle]:
    own = handles_of(board, items[0], copy, snap, arm) if len(items) == 1 else []
    groups = tuple(filter(shapes.is_group, items))
    return own + (frame_handles(board, groups, snap, arm) if has_frame(board, groups) else [])


class Workbench:
    def __init__(self, document: Document) -> None:
        self.document, self.toolbox = document, Toolbox()
        self.selection: tuple[ModelPath, ...] = ()
        # The copy of a ring or a grid that was clicked.
        self.copy = 0
        # The edit that a drag would make.
        self.preview: BoardEdit | None = None
        self.is_resting = False
        self.snaps, self.mirrors = True, False
        self.message: Message | None = None
        self.original: Original | None = None
        self._errors = Memo(lambda board: tuple(check_board(board)))
        self._pieces, self._handles, self._count = Memo(Pieces), Memo(_handles), Memo(shapes.piece_count)
        self._marks = Memo(lambda board, *arguments: self._pieces(board).marks(*arguments))

    @property
    def board(self) -> Board | None:
        return self.preview.board if self.preview else self.document.board

    @property
    def is_unchecked(self) -> bool:
        """On a large board, errors and figures wait for a drag to pause, or to end."""
        most = _CROWDED if self.is_resting else _BUSY
        return self.preview is not None and self._count(self.preview.board) > most

    @property
    def errors(self) -> tuple[Problem, ...]:
        if self.preview is None:
            return self.document.file.errors
        return () if self.is_unchecked else self._errors(self.preview.board)

    @property
    def sound_board(self) -> Board | None:
        """The board, if its figures mean anything."""
        return None if self.is_unchecked or self.errors else self.board

    @property
    def pieces(self) -> Pieces:
        return self._pieces(self.document.board)

    @property
    def groups(self) -> tuple[ModelPath, ...]:
        """The selected slots and obstacles."""
        return tuple(filter(shapes.is_group, self.selection))

    def snap(self, pixel: float) -> Snap:
        """`pixel` is the length on the board of one design unit on the screen."""
        cut = CUT[self.board.units] if self.board else 1
        if not self.snaps:
            return Snap(min(cut, round_step(pixel)), 0.5)
        return Snap(max(cut, round_step(_SNAP_PIXELS * pixel)), 5)

    def magnet(self, pixel: float, without: tuple[ModelPath, ...] = ()) -> Magnet:
        marks = self._marks(self.document.board, without, pixel)
        return Magnet(marks if self.snaps else marks[:0], _MAGNET_PIXELS * pixel, self.snap(pixel).length)

    def handles(self, pixel: float) -> list[Handle]:
        if not (self.document.is_editable and self.selection) or self.preview:
            return []
        return self._handles(self.board, self.selection, self.copy, self.snap(pixel), ARM_PIXELS * pixel)

    def completed(self, made: BoardEdit | Board) -> BoardEdit:
        """With its other half in mirror mode, and with the launcher and the target keeping up."""
        edit = made if isinstance(made, BoardEdit) else BoardEdit(made)
        old = self.document.board
        if not old or old.units != edit.board.units:
            return edit
        edit = kept_symmetric(old, edit) if self.mirrors else edit
        return edit._replace(board=followed(old, edit.board))

    @contextmanager
    def attempt(self, about: str = "") -> Iterator[None]:
        """An InputError ends the block, and is shown below the board."""
        try:
            yield
        except InputError as error:
            self.message = Message(f"{about}: {error}" if about else str(error), is_error=True)

    def change(self, make: Edit, gesture: object = None, about: str = "") -> None:
        """Apply an edit, or say why not."""
        self.preview = self.message = None
        with self.attempt(about):
            if self.document.board is None:
                raise InputError("The file's text has errors. Mend them in a text editor.")
            edit = self.completed(make(self.document.board))
            self.document.apply(edit, gesture)
            if edit.selection is not None:
                self.selection, self.copy = edit.selection, 0
            self.prune_selection()

    def nudge(self, shift: Point) -> None:
        if self.selection:
            self.change(lambda board: shapes.moved(board, self.selection, shift), ("nudge", self.selection))

    def single_out(self) -> None:
        self.change(lambda board: shapes.singled_out(board, self.selection[0], self.copy))

    def select_all(self) -> None:
        self.selection = tuple(shapes.all_groups(self.board)) if self.board else ()

    def travel(self, step: Callable[[], object]) -> None:
        """Take a step that gives the document another text whole, as undoing, reloading and tuning do."""

        def counts() -> object:
            return self.board and (len(self.board.slots), len(self.board.obstacles))

        self.preview, self.message, before = None, None, counts()
        step()
        if counts() != before:  # the same index would now be another shape
            self.selection = ()
        self.prune_selection()

    def prune_selection(self) -> None:
        def exists(item: ModelPath) -> bool:
            try:
                return value_at(self.board, item) is not None
            except (IndexError, AttributeError):
                return False

        self.selection = tuple(filter(exists, self.selection))
