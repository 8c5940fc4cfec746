"""Paytables, points, `multiply`, labels and `retry_limit`: read, refused and saved."""

from decimal import Decimal

import pytest
from jsonschema import Draft7Validator
from make_schema import board_schema
from ruamel.yaml import YAML

from lightyear import load_board
from lightyear.board.changing.outcomes import with_new_outcome
from lightyear.board.changing.paths import replaced
from lightyear.board.loading import open_text
from lightyear.board.model import PayLine
from lightyear.board.problems import BoardError
from lightyear.board.writing.blank import text_of
from lightyear.board.writing.rewriting import rewrite

LINES = """\
  paytable:
    - {from: 200, prize: $4, label: Teddy bear}  # top
    - {from: 50, prize: 0.10}  # least
    - {From: 100, prize: 0.50, label: Yo-yo}  # middle
"""
TEXT = f"""\
units: cm
table: {{shape: circle, radius: 50}}
slots:
  - {{shape: circle, radius: 2, outcome: [10, star], ring: {{radius: 10, count: 4}}}}
rules:
  stake: 2
{LINES}outcomes:
  star: {{points: 25, multiply: 2}}
"""
PLAIN = TEXT.replace(LINES, "").replace("points:", "prize:")
PAYTABLE = ("rules", "paytable")


def read(text):
    return open_text(text, "board").checked_board()


BOARD = read(TEXT)


def test_lines_keep_their_order_and_a_number_stands_for_points():
    lines = [(line.least, line.prize, line.label) for line in BOARD.rules.paytable]
    assert lines == [(200, 4, "Teddy bear"), (50, Decimal("0.1"), None), (100, Decimal("0.5"), "Yo-yo")]
    assert [(each.prize, each.points) for each in BOARD.outcomes] == [(0, 25), (0, 10), (0, 0)]
    assert [(each.prize, each.points) for each in read(PLAIN).outcomes] == [(25, 0), (10, 0), (0, 0)]


def test_a_label_is_one_line_that_cannot_steer_a_terminal():
    assert read(TEXT.replace("Teddy bear", r'"Teddy\n \e[2J"')).rules.paytable[0].label == r"Teddy \x1b[2J"


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("from: 50", "from: 200", 9, "two lines from 200"),
        ("from: 50", "from: -1", 9, "'from' must be 0 or more"),
        ("from: 50", "from: 0.5", 9, "whole number"),
        ("from: 50, ", "", 9, "missing the key 'from'"),
        (", prize: 0.10", "", 9, "missing the key 'prize'"),
        ("prize: 0.10", "prize: €1", 9, "the board is in $"),
        ("Yo-yo", "", 10, "'label' has no value"),
        (LINES, "  paytable: []\n", 7, "has no lines"),
        (LINES, "  paytable:\n", 7, "has no lines"),
        (LINES, "  paytable: {100: 4}\n", 7, "must be a list"),
        (LINES, "", 8, "there is no paytable"),
        ("points: 25", "prize: 25", 12, "Give it 'points' instead"),
        ("points: 25", "points: -1", 12, "never negative"),
        ("points: 25", "points: 2.5", 12, "whole number"),
        ("points: 25", "label: Star", 12, "Move the label"),
        ("points: 25", "then: retry", 12, "cannot multiply"),
        ("multiply: 2", "multiply: 1.5", 12, "whole number"),
        ("multiply: 2", "multiply: -2", 12, "never negative"),
        ("[10,", "[2.5,", 4, "stands for its points"),
        ("star: {", "-5: {}\n  star: {", 12, "stands for its points"),
        ("stake: 2", "stake: 2\n  retry_limit: 501", 7, "from 0 to 500"),
    ],
)
def test_each_fault_gives_one_error_on_its_line(old, new, line, words):
    (error,) = open_text(TEXT.replace(old, new), "").errors
    assert error.line == line and words in error.describe()


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (PAYTABLE, (), "there is no paytable"),
        ((*PAYTABLE, 1, "least"), 200, "two lines from 200"),
        ((*PAYTABLE, 1, "least"), 10**16, "from is beyond the limit"),
        ((*PAYTABLE, 1, "prize"), Decimal("1e20"), "too large"),
        ((*PAYTABLE, 1, "label"), " ", "needs some text"),
        (("outcomes", 0, "prize"), 1, "only its lines pay"),
        (("outcomes", 0, "multiply"), 0.5, "whole number"),
        (("rules", "retry_limit"), -1, "retry limit should be"),
    ],
)
def test_a_board_built_in_python_is_held_to_the_same(path, value, words):
    with pytest.raises(BoardError, match=words):
        load_board(replaced(BOARD, path, value))


def test_a_retry_limit_ends_every_game():
    endless = (
        PLAIN.replace("[10, star]", "star").replace("multiply: 2", "then: retry") + "  miss: {then: retry}\n"
    )
    assert "can never end" in open_text(endless, "").errors[0].message
    limited = open_text(endless.replace("stake: 2", "stake: 2\n  retry_limit: 0"), "")
    assert not (limited.errors or limited.warnings)


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        ((0, "prize"), Decimal(5), "$4", "$5"),
        ((2, "least"), 120, "From: 100", "From: 120"),
        ((2, "label"), "Cup, gold", "Yo-yo", '"Cup, gold"'),
        ((2, "label"), None, ", label: Yo-yo", ""),
        ((1, "label"), "Sweet", "0.10}", "0.10, label: Sweet}"),
        ((), BOARD.rules.paytable[1:2], LINES, "  paytable:\n    - {from: 50, prize: 0.10}  # least\n"),
        (
            (),
            (*BOARD.rules.paytable, PayLine(least=0, prize=0)),
            "middle\n",
            "middle\n    - {from: 0, prize: 0}\n",
        ),
    ],
)
def test_saving_touches_only_what_changed(path, value, old, new):
    assert rewrite(TEXT, replaced(BOARD, (*PAYTABLE, *path), value)) == TEXT.replace(old, new)


def test_a_paytable_comes_and_goes():
    gone = rewrite(TEXT, read(PLAIN))
    assert read(gone) == read(PLAIN) and "paytable" not in gone and "points" not in gone
    come = rewrite(PLAIN, BOARD)
    assert read(come) == BOARD and "star: {points: 25, multiply: 2}" in come


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.replace("[10,", "[2.5,") + "  2.5: {points: 0}\n",
        PLAIN.replace("multiply: 2", "label: 1000"),
    ],
)
def test_a_new_file_holds_the_board_and_fits_the_schema(text):
    fresh = text_of(read(text))
    assert read(fresh) == read(text)
    Draft7Validator(board_schema()).validate(YAML(typ="safe").load(fresh))


def test_a_new_outcome_suits_a_paytable():
    assert load_board(with_new_outcome(BOARD)[0]).outcomes[-1].points == 1
