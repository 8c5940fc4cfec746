"""New, open, import, save, make and close, with the questions that keep work from being lost."""

import os
import re
import webbrowser
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from lightyear.board.drawings.importing import Imported
from lightyear.board.loading import is_drawing, open_text, shipped_boards
from lightyear.board.model import Board
from lightyear.files.errors import InputError
from lightyear.report.export.files import sheets_needed
from lightyear.report.wording.sentences import credited
from lightyear.ui.canvas import Action, Canvas, Command
from lightyear.ui.editor.dialogs.gallery import Gallery
from lightyear.ui.editor.dialogs.jobs import JobPrompt
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.making import Maker, make_file, read_drawing, run_making
from lightyear.ui.editor.recovery import Recovery, Rescued, discard
from lightyear.ui.editor.sharing import make_folder, make_page
from lightyear.ui.editor.tools import Toolbox
from lightyear.ui.editor.workbench import Message, Original, Workbench
from lightyear.ui.widgets.form import ROW, Entry, Form
from lightyear.ui.widgets.prompts import BOARDS, DRAWINGS, FileChooser, Prompt, Question


class Output(NamedTuple):
    """What can be made from a board."""

    name: str
    tip: str
    endings: tuple[str, ...]
    options: tuple[tuple[str, str], ...] = ()
    # What follows the board's name in the file's.
    suffix: str = ""
    stage_share: float = 0.2


_PAPERS, _FORMATS = (("a4", "A4"), ("letter", "Letter")), ((".svg", "SVG"), (".dxf", "DXF"))
_PAGE = Output("Page", "", (".html",), suffix="-play", stage_share=0.5)
OUTPUTS = (
    Output("Report", "The whole analysis as one web page.", (".html",)),
    Output("Template", "A PDF at true size, to print and trace.", (".pdf",), _PAPERS),
    Output("Cut file", "An SVG or a DXF for a laser cutter or a router.", DRAWINGS, _FORMATS),
)


class NamePrompt(Prompt):
    """The question of a game's name and its author."""

    def __init__(self, board: Board, named: Callable[[dict[str, str | None]], object]) -> None:
        self._name, self._named = board.name, named
        self._typed = {"name": board.name, "author": board.author or ""}

    def accept(self) -> None:
        self.is_over = True
        name, author = (" ".join(text.split()) for text in self._typed.values())
        self._named({"name": name or self._name, "author": author or None})

    def draw(self, canvas: Canvas, form: Form) -> None:
        room = canvas.dialog(520, 240, "Name your game")
        for index, (key, label) in enumerate((("name", "The game's name"), ("author", "Made by"))):
            row = room.move_to(top=room.top + index * (ROW + 4), height=ROW)
            commit, hint = partial(self._typed.__setitem__, key), "your name" if key == "author" else ""
            form.row(Entry(label, row, self._typed[key], commit, hint=hint, takes_focus=key == "name"))
        canvas.button_row(room, Command("Cancel", self.cancel), Command("OK", self.accept, is_on=True))


class WidthPrompt(Question):
    """Why a drawing was not imported. A wrong scale is a common cause, so its width can be typed."""

    spare = ROW + 8

    def __init__(self, cause: str, again: Callable[[str], None]) -> None:
        self._width = ""
        lines = [cause, "If its scale is wrong, type the table's real width and try again."]
        super().__init__("Not imported", lines, ("Cancel", None), ("Try again", lambda: again(self._width)))

    def draw(self, canvas: Canvas, form: Form) -> None:
        super().draw(canvas, form)
        row = self.room.move_to(top=self.room.bottom - 60 - ROW, height=ROW)
        commit = partial(setattr, self, "_width")
        form.row(Entry("Real width", row, self._width, commit, hint="30 cm or 12 in"))


class FilesMenu:
    def __init__(self, bench: Workbench, ask: Callable[[Prompt], None], opened: Action) -> None:
        self._bench, self._ask, self._opened = bench, ask, opened
        self.recovery = Recovery()

    def new(self) -> None:
        self.after_saving(lambda: self._ask(Gallery(self._take)))

    def open(self) -> None:
        title, start, endings = "Open a board or a drawing", self._suggested_path(), BOARDS + DRAWINGS
        chooser = FileChooser(title, "Open", start, self.take_file, endings, examples=shipped_boards())
        self.after_saving(partial(self._ask, chooser))

    def import_drawing(self) -> None:
        start = self._suggested_path()
        chooser = FileChooser("Import an SVG or a DXF", "Import", start, self._import, DRAWINGS)
        self.after_saving(partial(self._ask, chooser))

    def drop(self, source: str) -> None:
        def take() -> None:
            try:
                self.take_file(source)
            except InputError as error:
                self._question("Not opened", str(error))

        self.after_saving(take)

    def take_file(self, source: str) -> None:
        if is_drawing(Path(source)):
            self._import(source)
        else:
            self._take(Document.open(source))
            self.offer_rescue()

    def _import(self, source: str, width: str = "") -> None:
        def imported(result: Imported) -> None:
            def resize(width: str) -> None:
                again = partial(self._import, source, width)
                again() if document.text == result.text else self.after_saving(again)

            # It has no file until it is saved, so the drawing is never written over.
            self._take(document := Document.unsaved(result.text, Path(source).stem))
            unit = document.file.checked_board().metres_per_unit
            self._bench.original = Original(result, unit, width, resize)

        def failed(cause: str) -> None:
            self._ask(WidthPrompt(cause, partial(self._import, source)))

        self._ask(JobPrompt("Reading the drawing", imported, failed, read_drawing, source, width))

    def _question(self, title: str, words: str, *answers: tuple[str, Action | None]) -> None:
        self._ask(Question(title, [words], *answers))

    def make(self, output: Output, maker: Maker = make_file) -> None:
        what, endings, board = output.name.lower(), output.endings, self._suggested_path()

        def chosen(name: str) -> None:
            if (path := Path(name)).suffix.lower() not in endings:
                raise InputError(f"The name of a {what} must end in {' or '.join(endings)}.")
            make = partial(make_file, paper=chooser.option) if output.options is _PAPERS else maker
            self._unless_taken(path, partial(self._make, path, make, output.stage_share))

        start, title = board.with_name(board.stem + output.suffix + endings[0]), f"Make the {what}"
        if output.options is _PAPERS:
            if not (sheets := self._sheets()):
                return
            title += f": the table takes {sheets}"
        chooser = FileChooser(title, "Make", start, chosen, endings, writes=True, options=output.options)
        self._ask(chooser)

    def _sheets(self) -> str | None:
        """None, with the reason shown, for a table that cannot be printed."""
        try:
            return sheets_needed(self._bench.document.file.checked_board())
        except InputError as error:
            self._question("It cannot be printed", f"{str(error)[0].upper()}{str(error)[1:]}")
            return None

    def share(self) -> None:
        def choose_file(hide_answers: bool) -> None:
            self.make(_PAGE, partial(make_page, hide_answers=hide_answers))

        lines = [
            "This makes one web page on which your game plays, on any phone or computer.",
            "Its lesson can show the house edge and the chances, or hide them until the player has guessed.",
        ]
        answers = ("Hide them", partial(choose_file, True)), ("Show them", partial(choose_file, False))
        self._ask(Question("Share", lines, ("Cancel", None), *answers))

    def hand_in(self) -> None:
        def ask_paper() -> None:
            if not (sheets := self._sheets()):
                return
            file = self._bench.document.file
            name = _file_name(credited(file.checked_board()))
            names = (f"{name}-{number}" if number > 1 else name for number in count(1))
            paths = (self._suggested_path().absolute().with_name(each) for each in names)
            folder = next(path for path in paths if not os.path.lexists(path))
            lines = [
                f"Your board, its report, its PDF and its game page will be put in a new folder, {folder}.",
                f"The table takes {sheets}. Which paper will you print on?",
            ]
            makers = {label: partial(make_folder, paper=paper) for paper, label in reversed(_PAPERS)}
            papers = [(label, partial(self._make, folder, maker)) for label, maker in makers.items()]
            self._ask(Question("Hand in", lines, ("Cancel", None), *papers))

        document = self._bench.document
        is_signed = document.is_new or document.file.checked_board().author
        self.save(ask_paper) if is_signed else self._name(partial(self.save, ask_paper))

    def _make(self, path: Path, maker: Maker, stage_share: float = 0.2) -> None:
        def made(lines: list[str]) -> None:
            answers = ("Open it", partial(webbrowser.open, path.absolute().as_uri())), ("OK", None)
            self._ask(Question(f"Made {path.name}", [f"It is in {path.parent}.", *lines], *answers))

        file, failed = self._bench.document.file, partial(self._question, "Not made")
        arguments = maker, file.text, file.label, path, stage_share
        self._ask(JobPrompt(f"Making {path.name}", made, failed, run_making, *arguments))

    def _unless_taken(self, path: Path, write: Action) -> None:
        if os.path.lexists(path):
            answers = ("Replace", write), ("Cancel", None)
            self._question("Replace the file?", f"{path.name} already exists.", *answers)
        else:
            write()

    def save(self, then: Action | None = None) -> None:
        """A shipped board has no path, so it is saved as a copy."""
        if (path := self._bench.document.file.path) is None:
            self.save_as(then)
        elif self.watch_disk() != "conflict":
            self._name_if_new(partial(self._write, path, then))

    def save_as(self, then: Action | None = None) -> None:
        self._name_if_new(partial(self._save_elsewhere, then))

    def _name_if_new(self, then: Action) -> None:
        document = self._bench.document
        self._name(then) if document.is_new and document.is_editable else then()

    def _name(self, then: Action) -> None:
        def named(values: dict[str, str | None]) -> None:
            self._bench.change(lambda board: board.model_copy(update=values))
            if not self._bench.message:
                then()

        if board := self._bench.document.board:
            self._ask(NamePrompt(board, named))

    def _save_elsewhere(self, then: Action | None) -> None:
        def chosen(name: str) -> None:
            path, ending = Path(name), Path(name).suffix.lower()
            if ending in BOARDS or path == self._bench.document.file.path:
                self._unless_taken(path, partial(self._write, path, then))
            elif then is None and any(ending in output.endings for output in OUTPUTS):
                self._unless_taken(path, partial(self._make, path, make_file))
            else:
                raise InputError("A board's name must end in .yaml.")

        self._ask(FileChooser("Save as", "Save", self._suggested_path(), chosen, BOARDS, writes=True))

    def after_saving(self, then: Action) -> None:
        """Do something that would lose unsaved work, asking first."""
        document = self._bench.document
        if not document.is_changed:
            then()
            return
        answers = ("Cancel", None), ("Don't save", then), ("Save", partial(self.save, then))
        words = f"{document.file.label} has changes that are not saved."
        self._question("Save your changes?", words, *answers)

    def watch_disk(self) -> str | None:
        document = self._bench.document
        news = document.follow_disk()
        if news == "reloaded":
            self._bench.message = Message("The file changed on disk, and was reloaded.")
            self._bench.prune_selection()
        elif news == "conflict":
            words = (
                f"Another program has changed {document.file.label}, and you have unsaved changes here. "
                "If you load the file, Undo brings your version back."
            )
            answers = ("Load the file", partial(self._bench.travel, document.reload)), ("Keep mine", None)
            self._question("The file has changed", words, *answers)
        return news

    def keep_a_copy(self) -> None:
        with self._bench.attempt():
            self.recovery.keep(self._bench.document)

    def offer_rescue(self) -> None:
        if rescued := self.recovery.find(self._bench.document):
            words = f"The editor closed before your work on {rescued.label} was saved."
            answers = (
                ("Discard it", partial(discard, rescued.copy)),
                ("Not now", None),
                ("Restore it", partial(self._restore, rescued)),
            )
            self._question("Unsaved work was found", words, *answers)

    def _restore(self, rescued: Rescued) -> None:
        file = self._bench.document.file
        if not rescued.had_file and (file.path or file.label != rescued.label):
            self._take(Document(open_text(Document.blank().text, rescued.label), is_on_disk=False))
        self._bench.document.replace_text(rescued.text)
        self._opened()
        self._bench.message = None
        self.keep_a_copy()
        if self._bench.message is None:
            discard(rescued.copy)

    def _take(self, document: Document) -> None:
        self._bench.document, self._bench.selection, self._bench.message = document, (), None
        self._bench.toolbox, self._bench.mirrors, self._bench.original = Toolbox(), False, None
        self._opened()

    def _write(self, path: Path, then: Action | None) -> None:
        try:
            self._bench.document.save(path)
        except InputError as error:
            words = f"{str(error)[0].upper()}{str(error)[1:].rstrip('.')}. Your work is still here."
            answers = ("Cancel", None), ("Save elsewhere", partial(self._save_elsewhere, then))
            self._question("Not saved", words, *answers)
            return
        self._bench.message = Message(f"Saved {path}")
        self.keep_a_copy()
        if then:
            then()

    def _suggested_path(self) -> Path:
        document = self._bench.document
        name = _file_name(document.board.name[:40] if document.board else "")
        return document.file.path or Path(f"{name}.yaml")


def _file_name(words: str) -> str:
    return re.sub(r"\W+", "-", words.casefold())[:60].strip("-") or "board"
