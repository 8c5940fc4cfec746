"""The files of the boards that were last opened or saved, the newest first."""

import json
from contextlib import suppress
from pathlib import Path

import platformdirs

from lightyear.files.atomic import write_whole
from lightyear.files.errors import InputError

_MOST = 3


def _list_file() -> Path:
    return platformdirs.user_data_path("lightyear", appauthor=False) / "recent.json"


def recent_boards() -> list[str]:
    """A list that cannot be read or written is no loss, since every board is still in its own file."""
    with suppress(OSError, ValueError, TypeError, RecursionError):
        return [name for name in json.loads(_list_file().read_bytes()) if Path(name).is_file()][:_MOST]
    return []


def remember(path: Path) -> None:
    names = dict.fromkeys([str(path.resolve()), *recent_boards()])
    with suppress(OSError, InputError):
        _list_file().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_list_file(), json.dumps(list(names)).encode())
