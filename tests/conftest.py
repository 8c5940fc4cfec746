from typing import get_args

import pytest

from lightyear.physics.engine import EngineName


@pytest.fixture(params=get_args(EngineName))
def engine(request):
    return request.param
