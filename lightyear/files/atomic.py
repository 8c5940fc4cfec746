"""Files written whole or not at all."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lightyear.files.errors import InputError
from lightyear.files.text import printable

_REASONS = {
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder is a file",
    errno.EISDIR: "it is a folder",
    errno.EACCES: "it or its folder is read-only, or another program has it open",
    errno.EROFS: "the disk is read-only",
    errno.ENOSPC: "the disk is full",
}


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` when the block ends, and leaves no trace if it fails.

    An OSError, in the block too, becomes an InputError. A device or a pipe is written directly.
    """
    try:
        target = Path(path)
        mode = None
        with suppress(FileNotFoundError):
            mode = target.stat().st_mode
        if os.fspath(path).endswith(("/", os.sep)) or (mode is not None and stat.S_ISDIR(mode)):
            raise OSError(errno.EISDIR, "")
        if mode is not None and not stat.S_ISREG(mode):
            with target.open("wb") as device:
                yield device
        else:
            with _replacement(target.resolve(), mode) as file:
                yield file
    except BrokenPipeError:
        raise  # the reader has gone, which is no fault in the input
    except OSError as error:
        reason = _REASONS.get(error.errno or 0) or error.strerror or str(error)
        raise InputError(f"cannot write {printable(os.fspath(path))}: {reason}") from error


@contextmanager
def _replacement(target: Path, mode: int | None) -> Iterator[BinaryIO]:
    # Replacing needs only the folder's permission, so the file's own is asked for here.
    if mode is not None and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "")
    # Not tempfile: its files are private, where a new file should follow the umask.
    temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # some disks, such as FAT, keep no modes
                    temporary.chmod(stat.S_IMODE(mode))
            yield file
            if not file.closed:  # a text wrapper closes the file under it
                file.flush()
                os.fsync(file.fileno())
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
