"""How a long job tells whoever started it how far it is, and hears that it should stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Progress:
    """Listens and does nothing. The terminal and the editor override it."""

    def notice(self, text: str) -> None:
        """Something worth saying once, such as why the job is slow to start."""

    def update(self, doing: str, done: float, total: float) -> None:
        """The job is so far through a stage."""

    def compiling(self) -> None:
        self.notice("Compiling an engine for this computer. It takes a few seconds and happens once.")


SILENT = Progress()


@contextmanager
def deferred_interrupt() -> Iterator[threading.Event]:
    """Turn Ctrl-C into a flag, so that it cannot fall between two halves of a count."""
    interrupted = threading.Event()
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield interrupted
        return

    def defer(*_: object) -> None:
        interrupted.set()

    signal.signal(signal.SIGINT, defer)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
