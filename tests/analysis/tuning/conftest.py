import pytest

from lightyear.analysis.tuning import stages


@pytest.fixture
def short_search(monkeypatch):
    """Most of a search is spent making sure that no smaller change would do, which few tests look at."""
    monkeypatch.setattr(stages, "PATIENCE", stages.PATIENCE / 8)
