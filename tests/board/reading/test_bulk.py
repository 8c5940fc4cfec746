import pytest

from lightyear.board.loading import open_text

START = "units: cm\ntable: {shape: circle, diameter: 900}\nrules: {stake: 2}\n"


@pytest.mark.parametrize("values", [" [" + "1," * 900_000 + "]", "\n- a" * 400_000], ids=["flow", "block"])
def test_a_list_that_is_too_long_to_mean_anything_is_refused(values):
    (error,) = open_text(f"{START}name:{values}", "b").errors
    assert "limit of 10,000" in error.message


def test_too_many_entries_are_refused_unread():
    (error,) = open_text(f"{START}slots: [{'{},' * 5001}]", "b").errors
    assert "5,001 entries, and the limit is 5,000" in error.message


def test_the_longest_list_that_means_something_is_read():
    grid = "{rows: 50, columns: 100, spacing: [3, 3]}"
    slots = f"slots:\n- {{shape: circle, diameter: 1, grid: {grid}, outcome: [{'1,2,' * 2500}]}}"
    assert open_text(START + slots, "b").checked_board().slot_outcomes == ("1", "2") * 2500


def test_each_use_of_a_shared_list_gets_its_values():
    slots = """slots:
- {shape: polygon, points: &p [[0, 0], [9, 0], [0, 9]], outcome: &o [5]}
- {shape: polygon, points: [[0, 0], [8, 0], [0, 8]], at: [20, 0], outcome: [7]}
- {shape: polygon, points: *p, at: [40, 0], outcome: *o}
"""
    board = open_text(START + slots, "b").checked_board()
    assert [slot.figure.points[1] for slot in board.slots] == [(9, 0), (8, 0), (9, 0)]
    assert board.slot_outcomes == ("5", "7", "5")
