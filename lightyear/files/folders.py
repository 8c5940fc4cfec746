"""The files that a list of names, folders and patterns stands for."""

import glob
import os
from collections.abc import Collection, Iterable
from pathlib import Path


def files_in(sources: Iterable[str], suffixes: Collection[str]) -> list[str]:
    """Each once, with a folder replaced by such files in it and under it. One that has none stays."""
    found: dict[str, str] = {}
    for source in sources:
        for file in _files_of(source, suffixes):
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _files_of(source: str, suffixes: Collection[str]) -> list[str]:
    if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        files = [
            str(path)
            for path in Path(source).rglob("*")
            # These are a program's own, such as macOS's ._board.yaml and Excel's ~$tallies.xlsx.
            if path.suffix.lower() in suffixes
            and not any(part.startswith((".", "~$")) for part in path.relative_to(source).parts)
        ]
        return sorted(files, key=str.casefold) or [source]
    # Shells on Windows leave a pattern to the program.
    is_pattern = not os.path.lexists(source) and ("*" in source or "?" in source)
    return (sorted(glob.glob(source)) if is_pattern else []) or [source]  # noqa: PTH207
