"""The tuner as a background job that reports its progress."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from lightyear.analysis.live.reporting import Status, with_status
from lightyear.analysis.progress import Progress
from lightyear.analysis.results import Tuning
from lightyear.board.loading import open_text

_USUAL_STAGES = 12
"""The aims and four players, before and after, with the scoring and the second engine."""

_LAYOUTS_SHARE = 0.5


def run_tuning(text: str, label: str, wishes: dict[str, Any]) -> Iterator[Status | Tuning]:
    """`wishes` are the arguments of `make_goal`."""
    from lightyear.analysis.tuning.goal import make_goal
    from lightyear.analysis.tuning.tuner import tune_board

    file = open_text(text, label)
    goal = make_goal(file.checked_board(), **wishes)
    stages_left, announced = count(_USUAL_STAGES, -1), list[float]()

    def next_share() -> float:
        return announced.pop() if announced else 1 / max(next(stages_left), 2)

    def tune(progress: Progress) -> Tuning:
        return tune_board(file, goal, progress=progress, on_layouts=lambda: announced.append(_LAYOUTS_SHARE))

    yield from with_status(tune, next_share)
