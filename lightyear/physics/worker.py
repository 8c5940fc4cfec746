"""The pymunk engine in a helper process, because its loop needs the interpreter between steps."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from lightyear.board.model import RollingBoard
from lightyear.helper_process import Failure, Helper
from lightyear.physics.choosing import make_engine
from lightyear.physics.engine import Engine, Landings
from lightyear.physics.launches import Launches

_ENDED = "ended early: it crashed, was stopped, or ran out of memory. Try fewer workers."

# In the helper process, the engine that it has loaded.
_engine: Engine | None = None


class WorkerEngine(Helper):
    """Starts its process at once, and is ready to roll after `load` and then `wait`.

    Raises ChildProcessError once the process has failed, and ever after.
    """

    def __init__(self) -> None:
        super().__init__(gives_way=False)
        self._fault: str | None = None
        self._ask(_import_engine)  # slow, so done while the parent does the same

    def load(self, board: RollingBoard) -> None:
        self._ask(_load, board)

    def roll(self, launches: Launches) -> Landings:
        self._ask(_roll, launches)
        landings: Landings = self.wait()
        return landings

    def wait(self) -> Any:
        if isinstance(result := self.next_result(), Failure):
            self._fail(_ENDED)
        if isinstance(result, str):
            self._fail(result)
        return result

    def _ask(self, job: Callable[..., Any], *arguments: Any) -> None:
        # A dying process reports its end only once, so a second job could wait for ever.
        if self._fault:
            self._fail(self._fault)
        try:
            self.start(_answer, job, *arguments)
        except OSError as error:
            self._fail(f"could not be started: {error.strerror or error}. Try fewer workers.")

    def _fail(self, fault: str) -> NoReturn:
        self._fault = fault
        raise ChildProcessError(f"A worker process {fault}")


def _answer(job: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    """An error comes back in words, so that a Failure can only mean that the process ended."""
    try:
        result = job(*arguments)
    except Exception as error:
        result = f"failed with {error!r}."
    yield result


def _import_engine() -> None:
    import lightyear.physics.flat.pymunk.engine  # noqa: F401


def _load(board: RollingBoard) -> None:
    global _engine
    _engine = make_engine("pymunk", board)


def _roll(launches: Launches) -> Landings | str:
    # A process without an engine has taken the place of one that ended between two jobs.
    return _ENDED if _engine is None else _engine.roll(launches)
