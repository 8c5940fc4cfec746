import pytest

import lightyear


@pytest.mark.parametrize(("key", "scatter"), [("1", (0.02, 0.015)), ("2", (0.3, 0.02))])
def test_half_of_a_scatter_can_be_changed_where_the_file_gives_none(key, scatter):
    assert lightyear.load_board().changed({f"launcher.scatter.{key}": 0.02}).launcher.scatter == scatter
