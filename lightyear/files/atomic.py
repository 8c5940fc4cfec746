"""Files written whole or not at all."""

import errno
import os
import secrets
import shutil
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
_MOST_SPARES = 1000


class LateWriteError(InputError):
    """A reserved file could not be put in place after the work. The message says where its data is."""


def reserve(path: str | os.PathLike[str] | None, *inputs: str | os.PathLike[str] | None) -> None:
    """Before long work: raise InputError if `path` could not be written now, or is one of its `inputs`."""
    if path is None:
        return
    for source in filter(None, inputs):
        with suppress(OSError):  # one of the two does not exist
            if Path(path).is_file() and Path(path).samefile(source):
                name = printable(os.fspath(path))
                raise InputError(f"{name} is being read, so it will not be overwritten. Choose another name.")
    with _explained(path):
        if not _is_device(path):
            _begin(path).unlink()
            if (target := Path(path).resolve()).exists():
                # Neither changes the file, and Windows refuses one or both while a program has it open.
                target.open("r+b").close()
                target.rename(target)


def write_whole(path: str | os.PathLike[str], data: bytes, *, is_reserved: bool = False) -> None:
    with atomic_write(path, is_reserved=is_reserved) as file:
        file.write(data)


@contextmanager
def atomic_write(path: str | os.PathLike[str], *, is_reserved: bool = False) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` when the block ends, and leaves no trace if it fails.

    An OSError, in the block too, becomes an InputError. A device or a pipe is written directly.
    The data for a path that passed `reserve` took long work, so if the path is lost after all, the data is
    kept under another name and LateWriteError is raised.
    """
    with _explained(path):
        target = Path(os.path.realpath(path))
        if _is_device(path):
            with Path(path).open("wb") as device:
                yield device
            return
        try:
            temporary, refusal = _begin(path), None
        except OSError as error:
            if not is_reserved:
                raise
            temporary, refusal = _spare(target), error
        try:
            with temporary.open("wb") as file:
                yield file
                if not file.closed:  # a text wrapper closes the file under it
                    file.flush()
                    os.fsync(file.fileno())
            if refusal is None:
                try:
                    temporary.replace(target)
                    return
                except OSError as error:
                    if not is_reserved:
                        raise
                    refusal, temporary = error, _set_aside(temporary, target)
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise
        kept = f" It was saved as {printable(str(temporary))} instead." if temporary.exists() else ""
        raise LateWriteError(f"{_cannot_write(path, refusal)}.{kept}") from refusal


@contextmanager
def _explained(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, ChildProcessError):
        raise  # a reader or a worker has gone, which is no fault in the file
    except OSError as error:
        raise InputError(_cannot_write(path, error)) from error


def _cannot_write(path: str | os.PathLike[str], error: OSError) -> str:
    reason = _REASONS.get(error.errno or 0) or error.strerror or str(error)
    return f"cannot write {printable(os.fspath(path))}: {reason}"


def _is_device(path: str | os.PathLike[str]) -> bool:
    with suppress(OSError):
        return stat.S_IFMT(Path(path).stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR)
    return False


def _begin(path: str | os.PathLike[str]) -> Path:
    """A new, empty file that can take the place of `path`."""
    mode = None
    with suppress(FileNotFoundError):
        mode = Path(path).stat().st_mode
    if os.fspath(path).endswith(("/", os.sep)) or (mode is not None and stat.S_ISDIR(mode)):
        raise OSError(errno.EISDIR, "")
    target = Path(path).resolve()
    # Replacing needs only the folder's permission, so the file's own is asked for here.
    if mode is not None and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "")
    # Not tempfile: its files are private, where a new file should follow the umask.
    temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(6)}.tmp")
    temporary.touch(exist_ok=False)
    if mode is not None:
        with suppress(OSError):  # some disks, such as FAT, keep no modes
            temporary.chmod(stat.S_IMODE(mode) | stat.S_IWUSR)
    return temporary


def _spare(target: Path) -> Path:
    """A new, empty file such as shots-2.csv, beside the target or else in the home folder."""
    for folder in (target.parent, Path.home()):
        for number in range(2, _MOST_SPARES):
            spare = folder / f"{target.stem[:60]}-{number}{target.suffix}"
            try:
                spare.touch(exist_ok=False)
            except FileExistsError:
                continue
            except OSError:
                break
            return spare
    raise OSError(errno.EACCES, "")


def _set_aside(temporary: Path, target: Path) -> Path:
    """Where the data is now. It stays in the temporary file if it cannot be given a better name."""
    spare = None
    try:
        spare = _spare(target)
        shutil.copyfile(temporary, spare)  # not moved: a virus scanner may be holding it
    except OSError:
        kept, dropped = temporary, spare
    else:
        kept, dropped = spare, temporary
    with suppress(OSError):
        if dropped:
            dropped.unlink()
    return kept
