"""Boards for tests: written in a few lines, or generated from a seed."""

import contextlib
import copy
import functools
import io
import json
import os
import random
import subprocess
import sys
import warnings
from pathlib import Path

from lightyear.board.checks.checking import check_board
from lightyear.board.loading import open_text
from lightyear.board.reading.whole_board import read_board
from lightyear.cli.main import run_command
from lightyear.physics.choosing import make_engine, make_tracer
from lightyear.physics.launches import launches_of

DATA = Path(__file__).parent / "data"

LEVEL = {"shape": "rectangle", "width": 200, "height": 200, "tilt": 0, "rolling_resistance": 0}


def description(**parts):
    """A level 2 m square with no drag, a 16 mm marble at its centre and one slot in a far corner."""
    return {
        "units": "cm",
        "marble": {"diameter": 1.6},
        "launcher": {"at": [0, 0], "angle": [-180, 180], "speed": [50, 300]},
        "slots": [{"shape": "circle", "diameter": 3, "at": [-97, 90], "outcome": 1}],
        "rules": {"stake": 1},
        **parts,
        "table": parts["table"] if "shape" in parts.get("table", {}) else LEVEL | parts.get("table", {}),
    }


def build(**parts):
    return open_text(json.dumps(description(**parts)), "test").checked_board()


def shoot(engine, board, angles, speeds):
    return make_engine(engine, board).roll(launches_of(angles, speeds))


def trace(board, angle, speed):
    return list(make_tracer(board).trace(launches_of(angle, speed)[0]))


def run(*arguments, cwd=None, **options):
    """A command, in this process unless it needs an environment or an input of its own."""
    words = list(map(str, arguments))
    if options:
        return run_apart(*words, cwd=cwd, **options)
    output, errors, status = io.StringIO(), io.StringIO(), 0
    with (
        contextlib.chdir(cwd or "."),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(errors),
        warnings.catch_warnings(),
    ):
        try:
            run_command(words)
        except SystemExit as leaving:
            status = leaving.code or 0
    return subprocess.CompletedProcess(words, status, output.getvalue(), errors.getvalue())


def run_apart(*arguments, env=os.environ, **options):
    command = [sys.executable, "-m", "lightyear", *map(str, arguments)]
    # On Windows a pipe would otherwise be written in the system's code page.
    options["env"] = {"PYTHONIOENCODING": "utf-8", **env}
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200, **options)


def run_json(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def random_figure(draw, size):
    def length():
        return round(size * draw.uniform(0.4, 1), 2)

    width, height = length(), length()
    return draw.choice(
        [
            {"shape": "circle", "diameter": width},
            {"shape": "rectangle", "width": width, "height": height},
            {"shape": "rectangle", "width": width, "height": height, "top_radius": min(width / 2, height)},
            {"shape": "trapezoid", "bases": [width, length()], "height": height, "offset": size / 8},
            {
                "shape": "sector",
                "radius": width * 0.7,
                "inner_radius": draw.choice([0, width / 3]),
                "sweep": draw.choice([80, 180, 270, 360]),
            },
            {
                "shape": "polygon",
                "points": [[-width / 2, -height / 2], [0, 0], [width / 2, -height / 2], [0, height / 2]],
            },
        ]
    )


TABLES = [
    {"shape": "rectangle", "width": 100, "height": 140},
    {"shape": "rectangle", "width": 100, "height": 140, "top_radius": 50},
    {"shape": "circle", "diameter": 140},
    {"shape": "trapezoid", "bases": [70, 130], "height": 140, "rotate": 8},
    {"shape": "polygon", "points": [[0, -75], [60, -30], [60, 70], [0, 35], [-60, 70], [-60, -30]]},
    {"shape": "sector", "radius": 75, "inner_radius": 8},
]


def generated(seed):
    """The description of a sound board with every kind of shape, concave ones too."""
    return copy.deepcopy(_generated(seed))


@functools.cache
def _generated(seed):
    draw = random.Random(seed)
    parts = description(
        table=TABLES[seed % len(TABLES)]
        | {
            "tilt": draw.choice([0, 2, 5, 12, 30]),
            "rolling_resistance": draw.choice([0.01, 0.03]),
            "bounce": draw.choice([0, 0.35, 0.8, 1]),
        },
        marble={"diameter": draw.choice([1, 1.6, 3])},
        launcher={"at": [0, -55], "angle": [-70, 70], "speed": [60, 350]},
        slots=[{"shape": "circle", "diameter": 8, "at": [0, 25], "outcome": 5}],
        obstacles=[],
    )
    board = build(**parts)
    for _ in range(24):
        piece = random_figure(draw, 22) | {
            "at": [round(draw.uniform(-50, 50), 1), round(draw.uniform(-50, 60), 1)],
            "rotate": draw.choice([0, 90, round(draw.uniform(0, 360), 1)]),
        }
        if draw.random() < 0.6:
            kind, piece = "slots", piece | {"outcome": draw.randrange(4)}
        else:
            kind, piece = "obstacles", piece | {"bounce": draw.choice([0, 0.35, 0.9])}
        if larger := with_piece(board, kind, piece):
            board, parts = larger, parts | {kind: [*parts[kind], piece]}
    return parts


def with_piece(board, kind, piece):
    """The board with one more slot or obstacle, or None if that is faulty. Only the new piece is read."""
    alone = {"units": "cm", "table": LEVEL, "rules": {"stake": 1}, "slots": [], kind: [piece]}
    if not (read := read_board(json.dumps(alone), "piece").board):
        return None
    outcomes = {each.name: each for each in (*read.outcomes, *board.outcomes)}
    pieces = (*getattr(board, kind), *getattr(read, kind))
    larger = board.model_copy(update={kind: pieces, "outcomes": tuple(outcomes.values())})
    return None if check_board(larger) else larger
