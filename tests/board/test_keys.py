"""A numeric key needs only its field in the model: it is then read, saved, in the schema and editable."""

import copy
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import make_schema
import pytest
from jsonschema import Draft7Validator
from make_schema import board_schema
from pydantic import BaseModel
from ruamel.yaml import YAML

import lightyear
from lightyear.board.changing.paths import replaced, value_at
from lightyear.board.keys import Kind, keys_of
from lightyear.board.model import FIGURES, Board, Outcome
from lightyear.board.reading.whole_board import read_board
from lightyear.board.writing.blank import text_of
from lightyear.board.writing.rewriting import rewrite
from lightyear.ui.editor.fields import Fields

EVERY_PART = """\
name: Every part
currency: $
units: cm
table: {shape: rectangle, width: 90, height: 90}
target: {shape: circle, radius: 30}
marble: {radius: 1}
launcher: {at: [0, -40], angle: [-9, 9], speed: [10, 90]}
slots:
  - {shape: trapezoid, bases: [3, 4], height: 3, outcome: win, ring: {radius: 20, count: 3}}
  - {shape: sector, radius: 9, inner_radius: 0.1, outcome: win}
obstacles:
  - {shape: polygon, points: [[0, 0], [3, 0], [0, 3]], grid: {columns: 3, rows: 3, spacing: [5, 5]}}
  - {shape: rail, points: [[0, 0], [30, 0], [30, 30]], thickness: 1}
uncertainty: {tilt: 0.1}
rules: {stake: 3, paytable: [{from: 9, prize: 6}]}
outcomes:
  win: {prize: 7, points: 3}
"""
BOARD = read_board(EVERY_PART).board
KEYS = YAML(typ="safe").load(EVERY_PART)

# For each kind: a value's text and what it means, and then another value in the same form.
FORMS = {
    "number": ("1/2", 0.5, "0.25", 0.25),
    "count": ("2.0", 2, "4", 4),
    "length": ("20 mm", 2, "25 mm", 2.5),
    "size": ("20 mm", 2, "25 mm", 2.5),
    "radius": ("20 mm", 2, "25 mm", 2.5),
    "angle": ("12°", 12, "15°", 15),
    "speed": ("0.5 m/s", 50, "0.75 m/s", 75),
    "share": ("50%", 0.5, "25%", 0.25),
    "money": ("$5", 5, "$8", 8),
}


def parts_of(value, path=()):
    if isinstance(value, BaseModel):
        yield path, value
    if isinstance(value, BaseModel | tuple):
        for step, child in value if isinstance(value, BaseModel) else enumerate(value):
            yield from parts_of(child, (*path, step))


def numeric_keys():
    for path, part in parts_of(BOARD):
        for name, key in keys_of(type(part)).items():
            is_unlisted = isinstance(part, Outcome) and part.name == "miss"
            if not (key.is_section or key.type in (str, bool) or is_unlisted):
                kind = "count" if key.type is int else key.kind.name.lower()
                yield pytest.param((*path, name), key, FORMS[kind], id=f"{dotted((*path, name))}-{kind}")


def dotted(path):
    return ".".join(map(str, path))


def as_value(key, number):
    pair = (number, number) if key.pair else number
    return (pair, (0, number), (number, 0)) if key.is_list else pair


def data_with(path, key, value):
    data = section = copy.deepcopy(KEYS)
    for step in path[:-1]:
        if step != "figure":
            section = section["win" if section is data["outcomes"] else step]
    section[key.name_in_file] = as_value(key, value)
    return data


def flow(data):
    if isinstance(data, dict):
        return "{" + ", ".join(f"{name}: {flow(value)}" for name, value in data.items()) + "}"
    return "[" + ", ".join(map(flow, data)) + "]" if isinstance(data, list | tuple) else str(data)


def text_with(path, key, written):
    return flow(data_with(path, key, written))


def rows_for(board, path):
    page = Fields(board)
    if path[0] in ("slots", "obstacles"):
        return page.selection([path[:2]], 0)
    if "paytable" in path:
        return page.pay_line(path[2])
    if path[0] == "outcomes":
        return page.outcome(path[1])
    if path[0] == "target":
        return page.selection([("target",)], 0)
    pages = {
        "table": page.table,
        "uncertainty": page.uncertainty,
        "marble": page.marble,
        "launcher": page.marble,
    }
    return pages.get(path[0], page.rules)()


every_numeric_key = pytest.mark.parametrize(("path", "key", "forms"), list(numeric_keys()))


def test_the_walk_meets_each_model():
    def models_under(model):
        sections = [key.type for key in keys_of(model).values() if key.is_section]
        return {model}.union(*map(models_under, sections))

    assert {type(part) for _, part in parts_of(BOARD)} == models_under(Board) | set(FIGURES.values())


@every_numeric_key
def test_every_key_is_read_in_the_form_of_its_kind(path, key, forms):
    written, meaning, _, _ = forms
    assert value_at(read_board(text_with(path, key, written)).board, path) == as_value(key, meaning)
    problems = read_board(text_with(path, key, "5 apples")).problems
    assert problems and all(f"'{key.name_in_file}': '5 apples' is not" in each.message for each in problems)


@every_numeric_key
def test_every_key_is_saved_in_the_form_that_it_has(path, key, forms):
    written, _, other_written, other_meaning = forms
    text = text_with(path, key, written)
    board = read_board(text).board
    assert rewrite(text, replaced(board, ("name",), "Renamed")) == text.replace("Every part", "Renamed")
    changed = replaced(board, path, as_value(key, key.type(other_meaning)))
    assert rewrite(text, changed) == text_with(path, key, other_written)


@every_numeric_key
def test_every_key_is_added_to_a_file_that_lacks_it(path, key, forms):
    wanted = as_value(key, key.type(forms[1]))
    board = replaced(BOARD, path, wanted)
    for text in (rewrite(EVERY_PART, board), text_of(board)):
        assert value_at(read_board(text).board, path) == wanted


@pytest.fixture(scope="module")
def validator():
    return Draft7Validator(board_schema())


@every_numeric_key
def test_every_key_is_in_the_schema_with_a_sentence(path, key, forms, validator):
    assert validator.is_valid(YAML(typ="safe").load(text_with(path, key, forms[0])))
    faulty = json.loads(json.dumps(data_with(path, key, "many")))  # with lists in place of tuples
    steps = list(next(validator.iter_errors(faulty)).absolute_schema_path)
    schema = validator.schema
    for step in steps[: len(steps) - steps[::-1].index(key.name_in_file)]:
        schema = schema[step]
    assert schema["description"][0].isupper() and schema["description"].endswith(".")


@every_numeric_key
def test_every_key_has_a_row_in_the_editor(path, key, forms):
    written, meaning, other_written, other_meaning = forms
    board = read_board(text_with(path, key, written)).board
    rows = rows_for(board, path)
    assert len({row.label for row in rows}) == len(rows), "the side panel finds a row by its label"
    usual = {row.label: row.text for row in rows_for(BOARD, path)}
    own = [row for row in rows if row.text != usual[row.label]]
    if key.is_list:
        assert [value_at(row.change("0 0; 4 0; 0 4"), path) for row in own] == [((0, 0), (4, 0), (0, 4))]
    elif key.pair:
        expected = [(other_meaning, meaning), (meaning, other_meaning)]
        assert [value_at(row.change(other_written), path) for row in own] == expected
    elif path == ("target", "rotate"):  # a circle looks the same however it is turned
        assert own == []
    else:
        times = 2 if key.kind is Kind.RADIUS else 1
        assert [row.text for row in own] == [f"{meaning * (100 if own[0].unit == '%' else times):g}"]
        assert value_at(own[0].change(other_written), path) == other_meaning / times
    if key.is_optional and path != ("table", "tilt"):
        emptied = rewrite(text_with(path, key, written), own[0].change(""))
        assert value_at(read_board(emptied).board, path) is None


# The class that gets a field, the field, and a case that the tests above must then gain.
NEW_FIELDS = [
    ("Table", "new_size: Size | None = None", "table.new_size-size"),
    ("Rules", "new_count: Count | None = None", "rules.new_count-count"),
    ("Outcome", "new_factor: Annotated[Decimal, Field(ge=0)] = Decimal(1)", "outcomes.0.new_factor-number"),
    ("Ring", "new_angle: Angle | None = None", "slots.0.ring.new_angle-angle"),
    ("Shape", "new_share: Bounce = 0.3", "obstacles.0.new_share-share"),
    ("Circle", "new_length: Length = 0", "target.figure.new_length-length"),
    ("Marble", "new_speed: Speed = 0", "marble.new_speed-speed"),
    ("Board", "new_money: Money | None = None", "new_money-money"),
    (
        "Launcher",
        'new_point: Annotated[Point | None, Pair("[x, y]", ("New across", "New uphill"))] = None',
        "launcher.new_point-length",
    ),
]


def test_a_new_field_is_all_that_a_new_key_needs(tmp_path):
    """Adds fields to a copy of the source, changes nothing else, and runs the tests above on that."""
    package = Path(lightyear.__file__).parent
    shutil.copytree(package, tmp_path / "lightyear")
    shutil.copy(__file__, tmp_path)
    shutil.copy(make_schema.__file__, tmp_path)
    model = tmp_path / "lightyear" / "board" / "model.py"
    source = model.read_text(encoding="utf-8")
    for owner, field, _ in NEW_FIELDS:
        body = source.index("\n", source.index(f"class {owner}("))
        source = f'{source[:body]}\n    {field}\n    """It is new."""{source[body:]}'
    model.write_text(source, encoding="utf-8")

    command = [sys.executable, "-m", "pytest", "-v", "-k", "every_key and new_", Path(__file__).name]
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTEST_ADDOPTS": "", "PYTHONUTF8": "1"}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout
    assert [run.stdout.count(f"[{case}] PASSED") for _, _, case in NEW_FIELDS] == [5] * len(NEW_FIELDS)


@pytest.mark.parametrize(("then", "is_retry"), [("retry", True), ("next_turn", False), ("game_over", False)])
def test_only_a_retry_is_a_retry(then, is_retry):
    assert Outcome(name="red", then=then).is_retry is is_retry
