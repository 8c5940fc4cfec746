import json
import re
from collections import Counter
from importlib import resources
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from make_schema import board_schema
from ruamel.yaml import YAML

from lightyear import load_board
from lightyear.board.loading import open_board, open_text, shipped_boards, shipped_text

SCHEMA = json.loads(resources.files("lightyear.assets").joinpath("board.schema.json").read_text())


def is_valid(text):
    return Draft7Validator(SCHEMA).is_valid(YAML(typ="safe").load(text))


def test_the_committed_schema_is_current():
    Draft7Validator.check_schema(SCHEMA)
    assert board_schema() == SCHEMA, "run scripts/make_schema.py"


@pytest.mark.parametrize("name", shipped_boards())
def test_a_shipped_board_is_described_sound_and_valid(name):
    file = open_board(name)
    assert (file.text[:2], file.path, file.errors, file.warnings) == ("# ", None, (), ())
    assert is_valid(file.text)


@pytest.mark.parametrize(
    ("old", "new", "valid"),
    [
        ("diameter: 12", "radius: 6 cm", True),
        ("[-25, 25]", "5°", True),
        ("diameter: 12", "diameter: 0", False),
        ("diameter: 12", "diameter: 12\n    width: 3", False),
        ("diameter: 12", "diameter: 12\n    radius: 6", False),
        ("tilt: 5", "tilt: steep", False),
        ("game_over", "stop", False),
        ("units: cm", "", False),
    ],
)
def test_the_schema_and_the_reader_agree(old, new, valid):
    text = shipped_text("lightyear").replace(old, new)
    assert is_valid(text) == valid == (not open_text(text, "b").errors)


def test_the_rules_colour_counts():
    names = load_board("lightyear-rules-colours").slot_outcomes
    assert Counter(names[:8]) == {"red": 3, "green": 3, "yellow": 2}
    assert Counter(names[8:14]) == {"red": 3, "green": 2, "yellow": 1}


def test_the_prize_wheel_keeps_what_it_says():
    board = load_board("prize-wheel")
    prizes = {outcome.name: outcome.prize for outcome in board.outcomes}
    assert float(1 - sum(map(prizes.get, board.slot_outcomes)) / 20 / board.rules.stake) == 0.15


def test_the_manuals_example_loads():
    manual = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
    file = open_text(re.search(r"```yaml\n.*?```", manual, re.DOTALL)[0], "example")
    assert (file.errors, file.warnings) == ((), ())
