"""New, open, save and close, with the questions that keep work from being lost."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lightyear.board.loading import open_text
from lightyear.files.errors import InputError
from lightyear.ui.canvas import Action
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.prompts import FileChooser, Prompt, Question
from lightyear.ui.editor.recovery import Recovery, Rescued, discard
from lightyear.ui.editor.workbench import Message, Workbench


class FilesMenu:
    def __init__(self, bench: Workbench, ask: Callable[[Prompt], None], opened: Action) -> None:
        self._bench, self._ask, self._opened = bench, ask, opened
        self.recovery = Recovery()

    def new(self) -> None:
        self.after_saving(lambda: self._take(Document.blank()))

    def open(self) -> None:
        def take(source: str) -> None:
            self._take(Document.open(source))
            self.offer_rescue()

        self.after_saving(lambda: self._ask(FileChooser("Open", self._suggested_path(), take)))

    def save(self, then: Action | None = None) -> None:
        """A shipped board has no path, so it is saved as a copy."""
        if (path := self._bench.document.file.path) is None:
            self.save_as(then)
        elif self.watch_disk() != "conflict":
            self._write(path, then)

    def save_as(self, then: Action | None = None) -> None:
        def chosen(name: str) -> None:
            path = Path(name)
            if os.path.lexists(path):
                answers = ("Cancel", None), ("Replace", partial(self._write, path, then))
                self._ask(Question("Replace the file?", [f"{path.name} already exists."], *answers[::-1]))
            else:
                self._write(path, then)

        self._ask(FileChooser("Save", self._suggested_path(), chosen))

    def after_saving(self, then: Action) -> None:
        """Do something that would lose unsaved work, asking first."""
        document = self._bench.document
        if not document.is_changed:
            then()
            return
        answers = ("Cancel", None), ("Don't save", then), ("Save", partial(self.save, then))
        self._ask(
            Question(
                "Save your changes?", [f"{document.file.label} has changes that are not saved."], *answers
            )
        )

    def watch_disk(self) -> str | None:
        document = self._bench.document
        news = document.follow_disk()
        if news == "reloaded":
            self._bench.message = Message("The file changed on disk, and was reloaded.")
            self._bench.prune_selection()
        elif news == "conflict":
            lines = [
                f"Another program has changed {document.file.label}, and you have unsaved changes here. "
                "If you load the file, Undo brings your version back."
            ]
            self._ask(
                Question("The file has changed", lines, ("Load the file", self._reload), ("Keep mine", None))
            )
        return news

    def keep_a_copy(self) -> None:
        try:
            self.recovery.keep(self._bench.document)
        except InputError as error:
            self._bench.message = Message(str(error), is_error=True)

    def offer_rescue(self) -> None:
        if rescued := self.recovery.find(self._bench.document):
            lines = [f"The editor closed before your work on {rescued.label} was saved."]
            answers = (
                ("Discard it", partial(discard, rescued.copy)),
                ("Not now", None),
                ("Restore it", partial(self._restore, rescued)),
            )
            self._ask(Question("Unsaved work was found", lines, *answers))

    def _restore(self, rescued: Rescued) -> None:
        if not rescued.had_file and (
            self._bench.document.file.path or self._bench.document.file.label != rescued.label
        ):
            self._take(Document(open_text(Document.blank().text, rescued.label), is_on_disk=False))
        self._bench.document.replace_text(rescued.text)
        self._opened()
        self._bench.message = None
        self.keep_a_copy()
        if self._bench.message is None:
            discard(rescued.copy)

    def _reload(self) -> None:
        self._bench.document.reload()
        self._bench.prune_selection()

    def _take(self, document: Document) -> None:
        self._bench.document, self._bench.selection, self._bench.message = document, (), None
        self._opened()

    def _write(self, path: Path, then: Action | None) -> None:
        try:
            self._bench.document.save(path)
        except InputError as error:
            lines = [f"{str(error)[0].upper()}{str(error)[1:].rstrip('.')}. Your work is still here."]
            self._ask(
                Question(
                    "Not saved", lines, ("Cancel", None), ("Save elsewhere", partial(self.save_as, then))
                )
            )
            return
        self._bench.message = Message(f"Saved {path}")
        self.keep_a_copy()
        if then:
            then()

    def _suggested_path(self) -> Path:
        document = self._bench.document
        name = re.sub(r"\W+", "-", document.board.name.casefold() if document.board else "").strip("-")[:40]
        return document.file.path or Path(f"{name or 'board'}.yaml")
