import gc
import os

import pytest

# Tests run on every core already, and the idle threads of numpy's matrix library would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# With numba, matplotlib and pygame loaded, collecting garbage at the usual rate slows every test.
gc.set_threshold(50_000, 20, 20)


@pytest.fixture(autouse=True, scope="session")
def one_core():
    """A test that names no number of workers gets one, and starts no process that has no core to run on."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lightyear.physics.batch.available_cores", lambda: 1)
        yield


@pytest.fixture(autouse=True)
def rough_ranges(request, monkeypatch):
    """The range as built costs seconds in every command, so only the tests of it get its full shots."""
    if "as_built" not in request.path.parts:
        monkeypatch.setattr("lightyear.analysis.as_built.ranges.STEPS", 0)
        monkeypatch.setattr("lightyear.analysis.as_built.best_player.STEPS", 0)


@pytest.fixture(autouse=True)
def brief_advice(request, monkeypatch):
    """So do the trials behind the advice for a goal that is not met."""
    if request.path.name != "test_pegs_and_advice.py":
        monkeypatch.setattr("lightyear.analysis.tuning.advice._TRIAL_PATIENCE", 500_000)


@pytest.fixture(params=["pymunk", "fast"])
def engine(request):
    """Each flat engine."""
    return request.param
