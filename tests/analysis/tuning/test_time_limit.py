"""The search on a busy computer, whose clock these tests move themselves."""

from itertools import count
from types import SimpleNamespace

import pytest

import lightyear
from lightyear.analysis.tuning import stages
from lightyear.analysis.tuning.confirming import Confirmer

TOO_SLOW = 1000


def test_slow_shots_and_more_freedom_cost_the_outcomes_nothing(monkeypatch):
    narrow = lightyear.tune("prize-wheel", edge=0.4, vary="outcomes", seed=1)
    clock, verdict = SimpleNamespace(now=0), Confirmer.verdict

    def slow_verdict(*arguments):
        clock.now += TOO_SLOW
        return verdict(*arguments)

    monkeypatch.setattr(stages, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(Confirmer, "verdict", slow_verdict)
    wide = lightyear.tune("prize-wheel", edge=0.4, vary="outcomes,sizes,positions", seed=1, time_limit=40)
    assert wide.met and wide.after.house_edge == pytest.approx(0.4, abs=0.005)
    assert wide.changes == narrow.changes


@pytest.mark.parametrize("vary", ["outcomes", "sizes", "outcomes,sizes"])
def test_time_running_out_is_named_as_the_cause(vary, monkeypatch):
    monkeypatch.setattr(stages, "time", SimpleNamespace(monotonic=count(step=TOO_SLOW).__next__))
    tuning = lightyear.tune("prize-wheel", edge=0.4, vary=vary, seed=1, time_limit=40)
    _, reason, advice = tuning.held_back
    assert "`--vary prizes` met the goal" in advice
    assert not tuning.met and reason.startswith("Time ran out") and "40 s" in reason
