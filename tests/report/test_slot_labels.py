from builders import build

from lightyear.report.picture import styled, titled_board_figure
from lightyear.report.slot_labels import place_labels


def strips(count, width):
    grid = {"columns": count, "rows": 1, "spacing": [width, 0]}
    names = [index % 3 for index in range(count)]
    return build(
        slots=[
            {"shape": "rectangle", "width": width, "height": 9, "at": [0, 50], "grid": grid, "outcome": names}
        ]
    )


def test_a_label_is_shortened_and_then_moved_but_never_made_too_small():
    board, texts = strips(1, 9), [["a long name", "12"]]
    wide, narrow, speck = (place_labels(board, texts, scale, 8)[0] for scale in (10, 2, 0.5))
    assert (wide.text, narrow.text, speck.text) == ("a long name", "12", "12")
    assert min(wide.size, narrow.size, speck.size) >= 8
    assert narrow.offset == (0, 0) != speck.offset


def test_a_small_slot_shows_its_prize_and_never_a_bare_number():
    small = {"shape": "circle", "diameter": 3, "at": [50, 50], "outcome": 100}
    board = build(slots=[small, {"shape": "circle", "diameter": 60, "at": [-50, 50], "outcome": 0}])
    with styled():
        texts = [each.get_text() for each in titled_board_figure(board, 3).axes[0].texts]
    assert texts == ["$100\n#1", "$0\n#2"]


def test_slots_too_narrow_to_number_have_a_pattern_for_each_outcome():
    with styled():
        drawn = [
            titled_board_figure(board, 3).axes[0].collections for board in (strips(3, 30), strips(150, 1))
        ]
    assert [len({each.get_hatch() for each in shapes} - {None}) for shapes in drawn] == [0, 3]
