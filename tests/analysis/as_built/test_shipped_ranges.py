"""The shipped 3D boards forgive their builder, as their opening comments say."""

import re

import pytest

import lightyear
from lightyear.board.loading import shipped_text


@pytest.mark.parametrize("name", ["table-top", "bagatelle", "plinko", "roll-down", "lightyear-casino"])
def test_the_casual_range_is_at_most_16_points_wide_with_the_usual_uncertainty(name, monkeypatch):
    if name != "table-top":  # the widest needs all its shots
        monkeypatch.setattr("lightyear.analysis.as_built.ranges.STEPS", 12_000_000)
    text = shipped_text(name)
    assert "uncertainty" not in text
    low, high = lightyear.house_edge(name, shots=1000, seed=1).as_built.casual
    assert high - low <= 0.16
    stated = re.search(r"Built with care, it will keep (\d+)% to (\d+)%", text).groups()
    assert [100 * low, 100 * high] == pytest.approx(list(map(int, stated)), abs=4)
