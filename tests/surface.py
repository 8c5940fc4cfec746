"""What a program can see of Lightyear, as plain data that a test can hold against a release's."""

import dataclasses
import inspect
import json

import typer
from builders import run

import lightyear
from lightyear.cli.main import app

TALLIES = {"red": 40, "green": 9, "yellow": 36, "jackpot": 3, "miss": 12}

# Commands that print JSON. {folder} is a scratch folder that holds the files that they read.
JSON_COMMANDS = [
    "edge --shots 200 --seed 1",
    "edge prize-wheel",
    "odds",
    "simulate --player novice --engine fast --shots 2000 --seed 1",
    "skill --shots 2000 --seed 1",
    "tune --edge 10% --method area --seed 1 -o {folder}/tuned.yaml",
    "night --games 10 --shots 2000 --seed 1",
    "compare lightyear {folder}/tallies.csv --shots 2000 --seed 1",
    "fit lightyear {folder}/few.csv --vary tilt --seed 1 -o {folder}/fitted.yaml",
    "summary lightyear {folder}/broken.yaml --shots 2000 --seed 1",
    "simulate plinko --place 5 --place-wobble 1 --shots 200 --seed 1",
    "night table-top --games 10 --no-expert --shots 2000 --seed 1",
    "check {folder}/faulty.yaml",
    "boards",
    "cards hands",
    "cards draw --rank 5 --suit hearts",
    "cards simulate go-fish --games 20 --seed 1",
]

# Calls whose results have parts that `lightyear.__all__` does not name.
CALLS = {
    "house_edge": lambda: lightyear.house_edge(shots=200, seed=1),
    "night": lambda: lightyear.night(games=10, shots=2000, seed=1, expert=False),
    "compare": lambda: lightyear.compare("lightyear", TALLIES, shots=2000, seed=1),
    "fit": lambda: lightyear.fit("lightyear", {"red": 6, "yellow": 2, "miss": 1}, vary=["tilt"], seed=1),
    "trace": lambda: lightyear.trace("lightyear", 0, 160),
}


def python_names():
    """Each public function's arguments, and each public class's bases and fields."""
    names = {}
    for name in lightyear.__all__:
        value = getattr(lightyear, name)
        if inspect.isfunction(value):
            names[name] = [
                f"{each.kind.name.lower()} {each.name}" + ("" if each.default is each.empty else ", optional")
                for each in inspect.signature(value).parameters.values()
            ]
        elif dataclasses.is_dataclass(value):
            names[name] = [field.name for field in dataclasses.fields(value)]
        else:
            names[name] = []
    return names


def flags(command=None, words=""):
    """Each command's arguments in order, then its flags, with how many values each takes."""
    command = command or typer.main.get_command(app)
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    found = {
        words: [
            f"{arguments.index(each) + 1 if each in arguments else spelling}"
            f" takes {0 if getattr(each, 'is_flag', False) else each.nargs}"
            + (", required" if each.required else "")
            for each in command.params
            for spelling in (*each.opts, *each.secondary_opts)
        ]
    }
    for name, inner in getattr(command, "commands", {}).items():
        found |= flags(inner, f"{words} {name}".strip())
    return found


def json_keys(command, folder):
    (folder / "tallies.csv").write_text("outcome,count\nred,40\ngreen,9\nyellow,36\njackpot,3\nmiss,12\n")
    (folder / "few.csv").write_text("outcome,count\nred,6\nyellow,2\ngreen,1\nmiss,1\n")
    (folder / "faulty.yaml").write_text(
        "units: cm\ntable: {shape: circle, diameter: 9}\nslots: []\nrules: {stake: 1}\n"
    )
    (folder / "broken.yaml").write_text("units: cm\n")
    done = run(*(word.format(folder=folder) for word in command.split()), "--json")
    assert done.returncode == (2 if "broken" in command else 0), done.stderr
    return sorted(set(_key_paths(json.loads(done.stdout), "")))


def _key_paths(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for inner in value:
            yield from _key_paths(inner, f"{path}[]")
    else:
        kinds = {bool: "boolean", int: "number", float: "number", str: "text", list: "list"}
        yield f"{path[1:]}: {kinds.get(type(value), 'null')}"
