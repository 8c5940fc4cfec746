"""A long job's progress in a helper: a chance to stop it, or one share that only rises, for a bar."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, NamedTuple

from lightyear.analysis.progress import Progress
from lightyear.helper_process import stop_if_replaced


class Interruptible(Progress):
    def update(self, *_: object) -> None:
        stop_if_replaced()


class Status(NamedTuple):
    doing: str
    # The share of the whole job.
    done: float


class OverallProgress(Progress):
    """A job does not know how many stages it will need, so each gets a part of the bar that is left."""

    def __init__(self, tell: Callable[[Status], object], next_share: Callable[[], float]) -> None:
        self._tell, self._next_share = tell, next_share
        self._doing, self._start, self._end, self._done = "", 0.0, 0.0, 0.0

    def update(self, doing: str, done: float, total: float) -> None:
        if doing != self._doing:
            self._doing, self._start = doing, self._end
            self._end += (1 - self._end) * self._next_share()
        self._done = max(self._done, self._start + (self._end - self._start) * min(done / total, 1))
        self._tell(Status(doing, self._done))


def with_status(work: Callable[[Progress], Any], next_share: Callable[[], float]) -> Iterator[Any]:
    """Yields each `Status`, and last the result. `next_share` gives each new stage its part of the rest."""
    news: SimpleQueue[Status | None] = SimpleQueue()
    progress = OverallProgress(lambda status: news.put(status) if news.empty() else None, next_share)
    job = ThreadPoolExecutor(1).submit(work, progress)
    job.add_done_callback(lambda _: news.put(None))
    yield from iter(news.get, None)
    yield job.result()
