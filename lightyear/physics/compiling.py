"""Compile kernels with numba once, and keep them in the user's cache folder."""

import hashlib
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import event
from numba.extending import register_jitable

from lightyear.board.geometry import holes
from lightyear.physics.interrupts import deferred_interrupt
from lightyear.physics.scalar import SCALAR_FUNCTIONS

# Kernels allocate nothing, and reference counts on their arrays would cost more than the physics.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_UNUSED_SECONDS = 7 * 24 * 3600

_lock = threading.Lock()
_kernels: dict[Callable[..., Any], Any] = {}
_registered: set[Callable[..., Any]] = set()


def compiled(kernel: Callable[..., Any], examples: tuple[Any, ...], on_compile: Callable[[], None]) -> Any:
    """The kernel compiled for arguments like `examples`. `on_compile` is told if that will take seconds."""
    with _lock:
        if kernel not in _kernels:
            for function in set(SCALAR_FUNCTIONS) - _registered:
                register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
                _registered.add(function)
            signature = tuple(map(numba.typeof, examples))
            # LLVM's callbacks swallow a KeyboardInterrupt, and numba then fails with an error of its own.
            with (
                deferred_interrupt() as interrupted,
                event.install_listener("numba:compile", _OnStart(cache(on_compile))),  # told only once
                event.install_listener("numba:run_pass", _OnStart(partial(_stop_if, interrupted))),
            ):
                try:
                    dispatcher = _through_cache(kernel, signature)
                except OSError:  # no room for temporary files
                    dispatcher = numba.njit(nogil=True, **_OPTIONS)(kernel)
                    dispatcher.compile(signature)
            dispatcher.disable_compile()
            _kernels[kernel] = dispatcher
            _stop_if(interrupted)
        return _kernels[kernel]


class _OnStart(event.Listener):  # type: ignore[misc]
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def on_start(self, _: object) -> None:
        self._action()

    def on_end(self, _: object) -> None:
        pass


def _stop_if(interrupted: threading.Event) -> None:
    if interrupted.is_set():
        raise KeyboardInterrupt


def _through_cache(kernel: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    """numba runs whatever its files hold, so it is only ever given a private copy that has been checked.

    An entry is a folder named for its kernel and its checksum. One that is damaged, or that another process
    is still writing or removing, fails the check. So no lock is needed, and a read-only cache still serves.
    """
    folder = _cache_folder()
    name = hashlib.sha256(f"{kernel.__module__}.{kernel.__qualname__}".encode()).hexdigest()[:8]
    entries = []
    with suppress(OSError):
        entries = sorted(folder.glob(f"{name}-*"))
        os.utime(folder)  # in use
    with tempfile.TemporaryDirectory(prefix="lightyear-", ignore_cleanup_errors=True) as private:
        for entry in entries:
            if entry.name == f"{name}-{_checksum(files := _read(entry))}":
                _write(Path(private), files)
                break
        # numba reads this setting when caching is switched on, so other numba code is not affected.
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, private
        try:
            dispatcher = numba.njit(nogil=True, cache=True, **_OPTIONS)(kernel)
        finally:
            numba.config.CACHE_DIR = usual
        dispatcher.compile(signature)
        if dispatcher.stats.cache_misses and (files := _read(Path(private))):
            with suppress(OSError):
                for stale in (*entries, *_unused_beside(folder)):
                    shutil.rmtree(stale, ignore_errors=True)
            with suppress(OSError):
                _write(folder / f"{name}-{_checksum(files)}", files)
    return dispatcher


def _read(entry: Path) -> dict[str, bytes]:
    with suppress(OSError):
        return {path.relative_to(entry).as_posix(): path.read_bytes() for path in entry.rglob("*.nb[ci]")}
    return {}


def _write(entry: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (entry / name).parent.mkdir(parents=True, exist_ok=True)
        (entry / name).write_bytes(data)


def _checksum(files: dict[str, bytes]) -> str:
    digests = (os.fsencode(name) + hashlib.sha256(files[name]).digest() for name in sorted(files))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def _cache_folder() -> Path:
    """A folder named for the source, since numba alone misses edits to the functions that a kernel calls."""
    sources = [*sorted(Path(__file__).parent.rglob("*.py")), Path(holes.__file__)]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("lightyear")
    return Path(base) / f"kernels-{digest}"


def _unused_beside(folder: Path) -> list[Path]:
    """Other versions' folders. A recent one may belong to a second installation, and is left."""
    others = set(folder.parent.glob("kernels-" + "[0-9a-f]" * 16)) - {folder}
    return [other for other in others if time.time() - other.lstat().st_mtime > _UNUSED_SECONDS]
