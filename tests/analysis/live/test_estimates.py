"""Live figures from marbles that were rolled for other prizes."""

import pytest

from lightyear.analysis.live import estimates, rolled
from lightyear.analysis.live.reporting import OverallProgress
from lightyear.board.loading import open_text

TEXT = """\
units: cm
table: {shape: rectangle, width: 40, height: 60, tilt: 8}
marble: {diameter: 1.6}
launcher: {at: [0, -25], angle: [-20, 20], speed: [60, 80]}
slots:
  - {shape: circle, diameter: 8, at: [0, -5], outcome: win}
  - {shape: circle, diameter: 6, at: [0, 26], outcome: win}
obstacles:
  - {shape: rail, points: [[5, -8], [10, -16], [19.5, -8]], thickness: 1}
rules: {stake: 1, turns: 1}
outcomes: {win: {prize: 2}}
"""


@pytest.mark.parametrize("job", [estimates.casual_estimates, estimates.skilled_estimates])
def test_new_prizes_and_turns_roll_no_marble(job, monkeypatch):
    for name, shots in (("_ALL_SHOTS", 16_000), ("SAMPLE_SHOTS", 10_000)):
        monkeypatch.setattr(estimates, name, shots)
    monkeypatch.setattr(
        estimates.AimSearch,
        "settle",
        lambda search, *_: {"expert": search.strategy(estimates.WOBBLES["expert"])},
    )
    *_, old = job(open_text(TEXT, "old").board)
    monkeypatch.setattr(rolled, "make_engine", None)
    monkeypatch.setattr(estimates, "StratifiedSample", None)
    new = next(
        job(open_text(TEXT.replace("prize: 2", "prize: 6").replace("turns: 1", "turns: 2"), "new").board)
    )
    assert 1 - new.edge == pytest.approx(6 * (1 - old.edge)) and old.edge < 1 and new.shots == old.shots
    if job is estimates.casual_estimates:
        # 80 cm/s climbs 33 cm at this tilt, and the rail is a cup.
        assert new.marks[-1].slots == (2,) and new.marks[0].place == pytest.approx((10, -14), abs=1)


def test_the_range_follows_the_quick_figures_and_new_prizes_reuse_its_shots(monkeypatch):
    for name, shots in (("_AIMED_SHOTS", 4096), ("SAMPLE_SHOTS", 4000)):
        monkeypatch.setattr(estimates, name, shots)
    monkeypatch.setattr(
        estimates.AimSearch,
        "settle",
        lambda search, *_: {"expert": search.strategy(estimates.WOBBLES["expert"], "expert")},
    )

    def ranges(text):
        job = estimates.skilled_estimates(open_text(text + "physics: 3d", "board").board)
        return (each.as_built for each in job if each)

    first, *_, casual, last = ranges(TEXT)
    assert first is None and casual.best_player is None and last.casual == casual.casual
    assert last.best_player[1] < last.casual[0] < last.casual[1] < 1
    # Two turns pay twice as much as one, and so do twice the prizes.
    doubled = pytest.approx([1 - 2 * (1 - end) for end in last.casual], abs=0.01)
    assert next(filter(None, ranges(TEXT.replace("turns: 1", "turns: 2")))).casual == doubled
    monkeypatch.setattr(estimates, "study_builds", None)
    assert next(ranges(TEXT.replace("prize: 2", "prize: 4"))).casual == doubled


def test_a_change_stops_the_range(monkeypatch):
    def replaced():
        raise InterruptedError

    monkeypatch.setattr("lightyear.analysis.live.reporting.stop_if_replaced", replaced)
    monkeypatch.setattr(estimates, "SAMPLE_SHOTS", 4000)
    monkeypatch.setattr(estimates, "_AIMED_SHOTS", 4096)
    board = open_text(TEXT + "physics: 3d\nuncertainty: {tilt: 1}", "board").board
    with pytest.raises(InterruptedError):
        for estimate in estimates.skilled_estimates(board):
            assert not (estimate and estimate.as_built)


def test_overall_progress_only_rises():
    steps = []
    overall = OverallProgress(steps.append, lambda: 0.5)
    for doing, done in (("a", 1), ("a", 2), ("a", 0), ("b", 1), ("a", 2)):
        overall.update(doing, done, 2)
    assert [step.done for step in steps] == [0.25, 0.5, 0.5, 0.625, 0.875]
