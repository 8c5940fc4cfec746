"""The forms of `uncertainty` that no other section has, and the refusals of it and of a lean."""

import pytest

from lightyear import load_board
from lightyear.board.changing.lengths import in_units
from lightyear.board.loading import open_text
from lightyear.board.writing.blank import text_of
from lightyear.board.writing.rewriting import rewrite

TEXT = """\
units: cm
table: {shape: rectangle, width: 40, height: 60, tilt: 8}
slots: [{shape: circle, diameter: 8, outcome: 1}]
rules: {stake: 1}
"""
DEFAULTS = {"tilt": 0.25, "lean": 0.3, "direction": 1, "strength": 0.05, "restitution": 0.07}
DEFAULTS |= {"friction": 0.06, "rolling_resistance": 0.35, "lid": None, "drilling": None}

every_form = pytest.mark.parametrize(
    ("line", "values"),
    [
        ("", DEFAULTS),
        ("uncertainty:\n", DEFAULTS),
        *((f"uncertainty: {zero}\n", dict.fromkeys(DEFAULTS, 0)) for zero in ("0", "0.0", "0%")),
        ("uncertainty: {lid: 0.2, drilling: 3 mm}\n", DEFAULTS | {"lid": 0.2, "drilling": 0.3}),
    ],
)


def values_in(text):
    return dict(open_text(text, "board").checked_board().uncertainty)


@every_form
def test_it_is_read_and_saved(line, values):
    board = open_text(TEXT + line, "board").board
    assert dict(board.uncertainty) == values_in(text_of(board)) == values
    assert rewrite(TEXT + line, board) == TEXT + line


@every_form
def test_other_units_keep_its_lengths(line, values):
    text = rewrite(TEXT + line, in_units(open_text(TEXT + line, "board").board, "mm", TEXT + line))
    assert text.endswith(line.replace("0.2", "2"))
    assert values_in(text) == values | {key: values[key] and 10 * values[key] for key in ("lid", "drilling")}


@every_form
def test_one_value_is_changed_and_the_others_stay(line, values, tmp_path):
    (path := tmp_path / "board.yaml").write_text(TEXT + line, "utf-8")
    board = load_board(path)
    board.changed({"uncertainty.tilt": "1°"}).save(path)
    assert values_in(path.read_text("utf-8")) == values | {"tilt": 1}
    assert dict(board.changed({"uncertainty": 0}).uncertainty) == dict.fromkeys(DEFAULTS, 0)
    assert dict(board.changed({"uncertainty": None}).uncertainty) == DEFAULTS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT + "uncertainty: 5%", "'uncertainty' must hold keys and values"),
        (TEXT + "uncertainty: {tilt: -1}", "'tilt' must be from 0 to 15"),
        (TEXT + "uncertainty: {strength: 5}", "'strength' must be from 0 to 0.5"),
        (TEXT + "uncertainty: {drilling: -1}", "'drilling' must be 0 or more"),
        (TEXT + "uncertainty: {lid: 5°}", "'5°' is not a length"),
        (TEXT + "uncertainty: {tlit: 1}", "Did you mean 'tilt'?"),
        (TEXT.replace("tilt: 8", "lean: -31"), "'lean' must be from -30 to 30"),
    ],
)
def test_refusals(text, cause):
    (error,) = open_text(text, "board").errors
    assert cause in error.describe()
