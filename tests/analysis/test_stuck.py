"""With `stuck: again`, a marble that stops outside every slot counts for nothing."""

import pytest
from builders import build
from scipy.stats import norm

import lightyear

BIN = {"shape": "rectangle", "width": 10, "height": 6}


# So small a marble takes very many steps.
pytestmark = pytest.mark.usefixtures("small_search")


def shelf_board(**rules):
    """A drop along 30 cm: a third of it over a level shelf, a third over a bin, and a third over nothing."""
    return build(
        table={
            "shape": "rectangle",
            "width": 40,
            "height": 40,
            "tilt": 10,
            "rolling_resistance": 0.02,
            "bounce": 0,
        },
        marble={"diameter": 0.02},
        launcher={"at": [-15, 10], "to": [15, 10], "angle": 180, "speed": 0},
        obstacles=[{"shape": "rectangle", "width": 15, "height": 1, "at": [-12.5, 5]}],
        slots=[BIN | {"at": [0, 0], "outcome": 3}],
        rules={"stake": 2} | rules,
        outcomes={"miss": {"then": "retry" if "retry_limit" in rules else "next_turn"}},
    )


@pytest.mark.parametrize(
    ("rules", "payout"),
    [
        ({}, 3 / 3),
        ({"stuck": "again"}, 3 / 2),
        ({"retry_limit": 1}, 3 * (1 - (2 / 3) ** 2)),
        ({"retry_limit": 1, "stuck": "again"}, 3 * (1 - (1 / 2) ** 2)),
    ],
)
def test_it_is_neither_a_miss_nor_a_retry(rules, payout):
    result = lightyear.simulate(shelf_board(**rules), precision=0.02, engine="fast", seed=1)
    assert result.expected_payout == pytest.approx(payout, abs=0.05)
    assert sum(result.probabilities.values()) == pytest.approx(1)
    assert result.endings["stopped"] / result.shots == pytest.approx(1 / 3, abs=0.02)


def test_a_player_who_aims_leans_on_the_shelf():
    board = shelf_board(stuck="again")
    board = lightyear.load_board(board).changed({"slots.1.width": 1, "slots.1.at": [-4.5, 0]})
    novice = lightyear.skill(board, shots=10_000, seed=1).players["novice"]
    # The bin is from 10 to 11 cm along the line, and a shot short of it is free.
    place = novice.aims[0].place
    assert place < 9
    assert novice.expected_payout == pytest.approx(
        3 * (1 - norm.sf(11 - place) / norm.sf(10 - place)), abs=0.1
    )


def test_a_board_where_every_marble_sticks_has_no_figures():
    board = lightyear.load_board(shelf_board(stuck="again")).changed({"launcher.to": [-8, 10]})
    result = lightyear.simulate(board, shots=200, engine="fast", seed=1)
    assert result.house_edge is None and "No shot used a turn" in " ".join(result.warnings)
    assert lightyear.skill(board, shots=200, seed=1).best_player is None
    assert lightyear.night(board, games=5, shots=200, seed=1).physics is None


def test_tallies_are_compared_with_the_shots_that_count():
    found = lightyear.compare(shelf_board(stuck="again"), {1: 500, "miss": 500}, shots=5000, seed=1)
    assert found.physics.p_value > 0.05
