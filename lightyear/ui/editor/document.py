"""A board file being edited. Its text is the truth, so undo and saving are exact."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from lightyear.board.changing.paths import require_ranges
from lightyear.board.changing.shapes import BoardEdit
from lightyear.board.limits import MAX_FILE_BYTES
from lightyear.board.loading import BoardFile, open_board, open_text
from lightyear.board.writing.blank import BLANK
from lightyear.board.writing.rewriting import rewrite
from lightyear.files.errors import InputError
from lightyear.files.text import Encoding, decode


class Document:
    def __init__(self, file: BoardFile, *, is_on_disk: bool = True) -> None:
        self.file = self.saved = file
        self._undoing: list[str] = []
        self._redoing: list[str] = []
        self._gesture: object = None
        # Reading a text is slow, and undo and redo return to recent ones.
        self._open_text = lru_cache(maxsize=24)(open_text)
        # What the disk held when it was last looked at.
        self._disk_text = file.text if is_on_disk else None
        self._disk_mark: object = None
        # While the text cannot be read, this is the last board that could, and it cannot be edited.
        self.board = file.board

    @classmethod
    def blank(cls, path: Path | None = None) -> "Document":
        return cls(open_text(BLANK, path.name if path else "new board", path), is_on_disk=False)

    @classmethod
    def unsaved(cls, text: str, label: str) -> "Document":
        """A board that is nowhere else, so that closing it asks first."""
        document = cls(open_text(text, label), is_on_disk=False)
        document.saved = open_text("", label)
        return document

    @classmethod
    def open(cls, source: str) -> "Document":
        """An empty file, as a file manager makes one, starts as a blank board."""
        file = open_board(source)
        with suppress(OSError):
            if file.path and not file.text and not file.path.stat().st_size:
                return cls.blank(file.path)
        return cls(file)

    @property
    def text(self) -> str:
        return self.file.text

    @property
    def is_editable(self) -> bool:
        return self.file.board is not None

    @property
    def is_new(self) -> bool:
        """Whether it has never been saved."""
        return self.file.path is None or self._disk_text is None

    @property
    def is_changed(self) -> bool:
        return self.text != self.saved.text

    @property
    def can_undo(self) -> bool:
        return bool(self._undoing)

    @property
    def can_redo(self) -> bool:
        return bool(self._redoing)

    def apply(self, edit: BoardEdit, gesture: object = None) -> None:
        """Edits in a row with the same `gesture`, such as a run of nudges, are undone as one."""
        if not self.is_editable:
            raise InputError("The file's text has errors. Mend them in a text editor, or undo.")
        require_ranges(edit.board)
        sources = edit.sources or {}
        text = rewrite(
            self.text,
            edit.board,
            slot_sources=sources.get("slots"),
            obstacle_sources=sources.get("obstacles"),
            source_name=self.file.label,
        )
        self.replace_text(text, gesture)

    def replace_text(self, text: str, gesture: object = None) -> None:
        if text != self.text:
            if gesture is None or gesture != self._gesture:
                self._undoing.append(self.text)
            self._redoing.clear()
            self._show(text)
            self._gesture = gesture

    def undo(self) -> None:
        if self._undoing:
            self._redoing.append(self.text)
            self._show(self._undoing.pop())

    def redo(self) -> None:
        if self._redoing:
            self._undoing.append(self.text)
            self._show(self._redoing.pop())

    def save(self, path: Path) -> None:
        """Whole or not at all. If it fails, the document is as it was."""
        if not self.text:
            raise InputError("This file could not be read, so there is nothing to save.")
        file = open_text(self.text, path.name, path, self.file.encoding)
        try:
            file.encoding.encode(self.text)
        except InputError:  # a new name that the old code page lacks
            file = open_text(self.text, path.name, path, Encoding())
        file.save(path)
        self.file = self.saved = file
        self._disk_text, self._gesture = self.text, None
        self.board = self.file.board or self.board

    def follow_disk(self) -> Literal["reloaded", "conflict"] | None:
        """Take what another program has saved. In a conflict the work here stays until `reload`."""
        if (path := self.file.path) is None:
            return None
        try:
            status = path.stat()
            mark = status.st_mtime_ns, status.st_size, status.st_ino
            if mark == self._disk_mark or status.st_size > MAX_FILE_BYTES:
                return None
            text, encoding = decode(path.read_bytes())
        except (OSError, InputError):  # gone or half written: look again later
            return None
        self._disk_mark = mark
        if text == self._disk_text or not text:
            return None
        is_conflict = self.is_changed and text != self.text
        self._disk_text, self.saved = text, open_text(text, self.file.label, path, encoding)
        if is_conflict:
            return "conflict"
        self.reload()
        return "reloaded"

    def reload(self) -> None:
        """Take the disk's text. Undo brings back what was here."""
        self.replace_text(self.saved.text)
        self.file = self.saved

    def _show(self, text: str) -> None:
        self.file = self._open_text(text, self.file.label, self.file.path, self.file.encoding)
        self.board, self._gesture = self.file.board or self.board, None
