"""A copy of unsaved work, kept outside the user's folders so that it can be offered back after a crash."""

import json
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import FileLock

from lightyear.files.atomic import write_whole
from lightyear.files.errors import InputError
from lightyear.ui.editor.document import Document


class Rescued(NamedTuple):
    copy: Path
    label: str
    # False for a new board or a shipped one.
    had_file: bool
    text: str


class Recovery:
    """Each editor holds a lock on its copy. A copy whose lock is free was left by a crash."""

    def __init__(self) -> None:
        self._folder = platformdirs.user_state_path("lightyear") / "unsaved"
        self._copy = self._folder / f"{secrets.token_hex(8)}.json"
        self._lock = FileLock(self._copy.with_suffix(".lock"), timeout=0)
        self._kept: dict[str, str | None] | None = None

    def keep(self, document: Document) -> None:
        """Raises InputError, once for each change, if no copy can be kept."""
        work = {"path": _key(document), "label": document.file.label, "text": document.text}
        if not document.is_changed:
            self.close()
        elif work != self._kept:
            self._kept = work
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
                write_whole(self._copy, json.dumps(work).encode())
            except (OSError, InputError) as error:
                raise InputError(f"No copy can be kept against a crash, so save often. ({error})") from None

    def find(self, document: Document) -> Rescued | None:
        """The newest crashed work on this document's file or, failing that, on a board that had no file."""
        found = []
        with suppress(OSError):
            for copy in self._folder.glob("*.json"):
                with (
                    suppress(OSError, ValueError, KeyError, TypeError),
                    FileLock(copy.with_suffix(".lock"), timeout=0),
                ):
                    work = json.loads(copy.read_bytes())
                    if work["path"] in (None, _key(document)) and work["text"] != document.text:
                        rescued = Rescued(copy, str(work["label"]), bool(work["path"]), str(work["text"]))
                        found.append((rescued.had_file, copy.stat().st_mtime, rescued))
        return max(found)[2] if found else None

    def close(self) -> None:
        """The work is saved, or was given up on purpose."""
        if self._kept:
            self._kept = None
            self._lock.release(force=True)
            discard(self._copy)


def discard(copy: Path) -> None:
    for file in (copy, copy.with_suffix(".lock")):
        with suppress(OSError):
            file.unlink()


def _key(document: Document) -> str | None:
    return str(document.file.path.resolve()) if document.file.path else None
