"""Write assets/board.schema.json from the board model. Run it with the project's Python.

It describes a clean file. The reader also takes other letter cases and spellings.
"""

import ast
import inspect
import json
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from lightyear.board.keys import Kind, keys_of
from lightyear.board.limits import MAX_OBSTACLES, MAX_PAY_LINES, MAX_RAIL_POINTS, MAX_SLOTS
from lightyear.board.model import Board, Rail, Shape, figures_for
from lightyear.board.reading.whole_board import FORMAT
from lightyear.files.atomic import atomic_write

Schema = dict[str, Any]

_NUMBER_AS_TEXT = r"[0-9¼½¾⅓⅔⅛⅜⅝⅞]"
_FORMAT = f"The version of the file format. The default is {FORMAT}."
_DIAMETER = "The distance across, in the board's units. Give this or `radius`."


def board_schema() -> Schema:
    """Draft 7, which editors know best."""
    board = _object(Board)
    keys = board["properties"]
    keys["format"] = {"enum": [FORMAT, str(FORMAT)], "default": FORMAT, "description": _FORMAT}
    keys["name"]["type"] = ["string", "number"]
    keys["author"]["type"] = ["string", "number", "null"]
    keys["slots"]["maxItems"] = MAX_SLOTS
    keys["obstacles"] |= {"type": ["array", "null"], "maxItems": MAX_OBSTACLES}
    del keys["obstacles"]["default"]
    keys["uncertainty"] |= {"type": ["object", "null", "integer"], "minimum": 0, "maximum": 0}
    paytable = keys["rules"]["properties"]["paytable"]
    paytable |= {"minItems": 1, "maxItems": MAX_PAY_LINES}
    del paytable["default"]

    outcome = keys["outcomes"].pop("items") | {"type": ["object", "null"], "required": []}
    del outcome["properties"]["name"]
    for key in ("prize", "points", "color"):  # their defaults depend on the name
        del outcome["properties"][key]["default"]
    keys["outcomes"] |= {"type": ["object", "null"], "additionalProperties": outcome}
    board["required"] = [key for key in board["required"] if key not in ("name", "outcomes")]
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Lightyear board"} | board


def _object(model: type[BaseModel]) -> Schema:
    schema, meanings = _as_written(model.model_json_schema()), meanings_of(model)
    keys = schema["properties"]
    for name, key in keys_of(model).items():
        value = _as_written(keys[name])
        if name == "figure":
            value = {"enum": list(figures_for(model))}
        elif key.is_section:
            value = value | {"items": _object(key.type)} if key.is_list else _object(key.type)
        elif key.is_range:
            value = {"anyOf": [value, value["items"]]}
        elif name == "outcome":
            one_name = {"type": ["string", "number"]}
            value = {"anyOf": [one_name, value | {"items": one_name}]}
        elif key.kind is Kind.RADIUS:
            keys["diameter"] = value | {"description": _DIAMETER}
            schema["oneOf"] = [{"required": [written]} for written in key.written_names]
            schema["required"].remove(name)
        elif key.type is str and key.is_optional:  # a label, which may look like a number
            value["type"] = ["string", "number"]
        if key.written:
            del keys[name]
            schema["required"] = [key.name_in_file if each == name else each for each in schema["required"]]
        keys[key.name_in_file] = value | {"description": meanings.get(name, "")}
    if not schema.get("required"):
        schema.pop("required", None)
    return _with_figures(schema, model) if issubclass(model, Shape) else schema


def _with_figures(shape: Schema, owner: type[BaseModel]) -> Schema:
    """The figure's keys stand beside the shape's own, and `shape` chooses among them."""
    keys = shape["properties"]
    keys["shape"] = keys.pop("figure")
    shape["required"] = ["shape" if key == "figure" else key for key in shape["required"]]
    del shape["additionalProperties"]
    if "ring" in keys:
        shape["not"] = {"required": ["ring", "grid"]}
    shape["allOf"] = []
    for name, model in figures_for(owner).items():
        figure = _object(model)
        if model is Rail:
            figure["properties"]["points"]["maxItems"] = MAX_RAIL_POINTS
        figure["properties"] |= dict.fromkeys(keys, True)
        shape["allOf"].append(
            {"if": {"properties": {"shape": {"const": name}}, "required": ["shape"]}, "then": figure}
        )
    return shape


@cache
def meanings_of(model: type[BaseModel]) -> dict[str, str]:
    """The docstring below each field. Pydantic can collect them too, but would at every start."""
    meanings = {}
    for owner in reversed(model.__mro__[: model.__mro__.index(BaseModel)]):
        (definition,) = ast.parse(inspect.getsource(owner)).body
        for statements in pairwise(ast.iter_child_nodes(definition)):
            match statements:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    meanings[name] = " ".join(text.split())
    return meanings


def _as_written(schema: Schema) -> Schema:
    """Pydantic's schema with no nulls, and with numbers also as text such as `12 cm`."""
    schema = dict(schema)
    if "anyOf" in schema:  # a value that may be None, or a Decimal that may be a string
        schema = schema.pop("anyOf")[0] | schema
    if "prefixItems" in schema:
        schema["items"] = schema.pop("prefixItems")[0]
    if "items" in schema:
        schema["items"] = _as_written(schema["items"])
    if schema.get("type") in ("number", "integer"):
        schema |= {"type": [schema["type"], "string"], "pattern": _NUMBER_AS_TEXT}
    left_out = ("title", "description", "$defs")
    return {key: value for key, value in schema.items() if key not in left_out and value is not None}


if __name__ == "__main__":
    with atomic_write(Path(__file__).resolve().parents[1] / "assets" / "board.schema.json") as file:
        file.write((json.dumps(board_schema(), indent=1, sort_keys=True) + "\n").encode())
