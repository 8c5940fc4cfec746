"""Generated boards for the 3D marble: every shape, with steep tilts, lids, dents and extreme materials."""

import json
import random
from functools import lru_cache

import numpy as np
import shapely
from builders import build, generated, with_piece

from lightyear.board.geometry.layout import lay_out
from lightyear.board.loading import open_text
from lightyear.physics.endings import ESCAPED
from lightyear.physics.launches import launches_of


def solid_description(seed):
    draw, parts = random.Random(seed), generated(seed)
    marble = parts["marble"]["diameter"]
    table = {key: value for key, value in parts["table"].items() if key != "bounce"}
    table |= {
        "tilt": draw.choice([0, 2, 5, 12, 30, 75, 90]),
        "restitution": draw.choice([0, 0.3, 0.6, 0.6, 0.9]),
        "friction": draw.choice([0, 0.05, 0.3, 0.3, 1]),
    }
    if draw.random() < 0.4:
        table["lid"] = marble * draw.choice([1.05, 1.5, 4])
    parts |= {"physics": "3d", "table": table}
    bins = {
        "shape": "rectangle",
        "width": 6,
        "height": 8,
        "grid": {"columns": 3, "rows": 1, "spacing": [6, 0]},
    }
    dent = {"shape": "circle", "diameter": marble * draw.uniform(0.3, 0.99)}
    groove = {"shape": "rectangle", "width": marble * 0.7, "height": 20, "rotate": draw.choice([0, 30])}
    board = build(**parts)
    for slot in (bins, dent, dent, groove) * 2:
        at = [round(draw.uniform(-25, 25), 1), round(draw.uniform(-50, 10), 1)]
        placed = slot | {"at": at, "outcome": 1}
        if larger := with_piece(board, "slots", placed):
            board, parts = larger, parts | {"slots": [*parts["slots"], placed]}
    if table["tilt"] > 20:
        parts["launcher"] = parts["launcher"] | {"speed": [200, 550]}
    return parts


@lru_cache(maxsize=32)
def solid_board(seed):
    return open_text(json.dumps(solid_description(seed)), f"solid {seed}").checked_board()


def any_launches(seed, count):
    """In every direction, mostly slow, and a few at the limit of 30 m/s."""
    draw = np.random.default_rng(seed).uniform
    return launches_of(draw(-180, 180, count), draw(0, 1, count) ** 4 * 2900 + draw(0, 100, count))


@lru_cache(maxsize=1)
def _floor(board):
    layout = lay_out(board)
    solid = shapely.union_all([obstacle.outline.polygon(512) for obstacle in layout.obstacles])
    floor = layout.table.polygon(2048).difference(solid).buffer(-0.98 * board.marble.radius)
    shapely.prepare(floor)
    return floor


def faults_of(board, landings):
    """For each shot, whether it escaped, ended inside a wall, or ran out of steps."""
    is_clear = shapely.contains_xy(_floor(board), 100 * landings["x"], 100 * landings["y"])
    return (landings["ending"] == ESCAPED) | ~is_clear | (landings["steps"] >= 1_000_000)
