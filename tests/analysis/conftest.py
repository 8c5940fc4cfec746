import pytest

from lightyear.analysis.aiming import search


@pytest.fixture
def small_search(monkeypatch):
    """For a test whose best aims are easy to find, or are not its point."""
    monkeypatch.setattr(search, "SAMPLE_SHOTS", 10_000)
    monkeypatch.setattr(search, "_MOST_STEPS", 1_000_000)
    monkeypatch.setattr(search, "_PATIENT_SHOTS", 5000)
