"""Many shots on every core, handed back in order and a chunk at a time."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from queue import SimpleQueue
from typing import NamedTuple

import numpy as np

from lightyear.board.model import RollingBoard
from lightyear.physics.choosing import EngineName, make_engine
from lightyear.physics.engine import Engine, Landings
from lightyear.physics.launches import GivenLaunches, Launches, LaunchSource
from lightyear.physics.worker import WorkerEngine

# Short enough for Ctrl-C and progress to feel prompt, and long enough that handing chunks out costs little.
_CHUNK_SECONDS = 0.2
_FIRST_CHUNK = 128
_LARGEST_CHUNK = 32_768
_SHOTS_WORTH_A_WORKER = 1000


class Chunk(NamedTuple):
    first: int
    launches: Launches
    landings: Landings


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Batch:
    """Engines that are ready to roll on one board. Make one with `open_batch`."""

    def __init__(
        self, engines: list[Engine], threads: ThreadPoolExecutor, after_chunk: Callable[[], None]
    ) -> None:
        self._workers, self._threads, self._after_chunk = len(engines), threads, after_chunk
        self._idle: SimpleQueue[Engine] = SimpleQueue()
        for engine in engines:
            self._idle.put(engine)
        self._chunk_size = _FIRST_CHUNK

    def run(self, source: LaunchSource, first: int, stop: int) -> Iterator[Chunk]:
        pending: deque[Future[Chunk]] = deque()
        while first < stop or pending:
            while first < stop and len(pending) < 2 * self._workers:
                # Chunks shrink toward the end, so that the workers finish together.
                share = max((stop - first) // self._workers, self._chunk_size // 4, 1)
                count = min(self._chunk_size, share, stop - first)
                pending.append(self._threads.submit(self._roll, source, first, count))
                first += count
            yield pending.popleft().result()
            self._after_chunk()

    def landings(self, launches: Launches) -> Landings:
        """All at once, for a batch that is small enough to keep."""
        chunks = self.run(GivenLaunches(launches.ravel()), 0, launches.size)
        return np.concatenate([chunk.landings for chunk in chunks]).reshape(launches.shape)

    def _roll(self, source: LaunchSource, first: int, count: int) -> Chunk:
        launches = source.take(first, count)
        engine = self._idle.get()
        try:
            began = time.perf_counter()
            landings = engine.roll(launches)
            seconds = max(time.perf_counter() - began, 1e-6)
        finally:
            self._idle.put(engine)
        self._chunk_size = int(min(max(count * _CHUNK_SECONDS / seconds, 16), _LARGEST_CHUNK))
        return Chunk(first, launches, landings)


@contextmanager
def open_batch(
    board: RollingBoard,
    engine: EngineName,
    shots: int,
    workers: int | None = None,
    on_compile: Callable[[], None] = lambda: None,
    after_chunk: Callable[[], None] = lambda: None,
) -> Iterator[Batch]:
    """Starts as many `workers` (by default, one for each core) as about `shots` shots can keep busy."""
    workers = min(workers or available_cores(), max(1, shots // _SHOTS_WORTH_A_WORKER))
    with ExitStack() as stack:
        count = workers - 1 if engine == "pymunk" else 0
        processes = [stack.enter_context(closing(WorkerEngine())) for _ in range(count)]
        threads = ThreadPoolExecutor(workers)
        # Closing first ends the rolls that threads wait for; closing again ends any that they then began.
        stack.callback(threads.shutdown, cancel_futures=True)
        for process in processes:
            stack.callback(process.close)
        # The others load after this one, so that they find its compiled code in the cache.
        own = make_engine(engine, board, on_compile)
        for process in processes:
            process.load(board)
        for process in processes:
            process.wait()
        yield Batch([*[own] * (workers - len(processes)), *processes], threads, after_chunk)
