"""Generated boards on which a marble follows walls, and how far two engines' shares differ on one."""

import json
import math
import random

from builders import build, description, with_piece

from lightyear.board.loading import open_text
from lightyear.physics.choosing import make_engine
from lightyear.physics.launches import RandomLaunches


def _cups(draw, marble):
    radius, x = draw.uniform(4, 14), draw.uniform(-10, 10)
    cup = {"shape": "sector", "radius": radius + 1, "inner_radius": radius, "at": [x, 0]}
    cup |= {
        "sweep": draw.choice([90, 180, 180, 240]),
        "rotate": draw.choice([180, 180, draw.uniform(140, 220)]),
    }
    inside = x - radius + marble / 2 + draw.choice([0.01, draw.uniform(0, 2)])
    spread = draw.choice([0, 0, 3, 15])
    return {}, {"at": [inside, 55], "angle": [180 - spread, 180 + spread]}, [cup]


def _funnel(draw, marble):
    slope, throat = draw.uniform(25, 70), marble * draw.choice([1.05, 1.4, 2, 4])
    across, up = math.sin(math.radians(slope)), math.cos(math.radians(slope))
    length = min(50, 31 / across)
    x = throat / 2 + 0.5 * up + length / 2 * across
    rails = [
        {
            "shape": "rectangle",
            "width": 1,
            "height": length,
            "at": [side * x, length / 2 * up],
            "rotate": side * slope,
        }
        for side in (-1, 1)
    ]
    return {}, {"at": [0, 54], "angle": [100, 260]}, rails


def _lane(draw, marble):
    width = marble * draw.choice([1.02, 1.05, 1.3, 2])
    rail = {"shape": "rectangle", "width": 1, "height": 80, "at": [29.5 - width, -20]}
    spread = draw.choice([0, 0, 2])
    return (
        {"top_radius": draw.choice([30, 30, 12])},
        {"at": [30 - width / 2, -52], "angle": [-spread, spread]},
        [rail],
    )


def _arch(draw, marble):
    table = draw.choice([{"top_radius": 30}, {"top_radius": 20}])
    bumper = {
        "shape": "sector",
        "radius": 9,
        "sweep": draw.choice([120, 270]),
        "rotate": draw.uniform(0, 360),
    }
    launcher = {"at": [draw.uniform(20, 29.5 - marble / 2), -50], "angle": [-12, 12]}
    return table, launcher, [bumper | {"at": [draw.uniform(-18, 5), draw.uniform(-10, 25)]}]


KINDS = {"cups": _cups, "funnel": _funnel, "lane": _lane, "arch": _arch}


def rail_board(seed):
    """A 60 by 120 cm table of each kind in turn, at speeds up to the limit of 30 m/s."""
    draw = random.Random(seed)
    marble = draw.choice([1.2, 1.6, 2.5])
    table, launcher, obstacles = list(KINDS.values())[seed % len(KINDS)](draw, marble)
    fastest = draw.choice([60, 150, 250, 600, 1600, 3000])
    parts = description(
        table={"shape": "rectangle", "width": 60, "height": 120, **table}
        | {
            "tilt": draw.choice([0, 3, 5, 8, 25]),
            "bounce": draw.choice([0, 0.1, 0.35, 0.6, 0.95]),
            "rolling_resistance": draw.choice([0.005, 0.01, 0.02]),
        },
        marble={"diameter": marble},
        launcher=launcher | {"speed": [fastest / 2, fastest]},
        obstacles=obstacles,
        slots=[],
    )
    board = build(**parts)
    for _ in range(14):
        at = [draw.uniform(-25, 25), draw.uniform(-50, 50)]
        slot = {"shape": "circle", "diameter": draw.uniform(4, 12), "at": at, "outcome": 1}
        if larger := with_piece(board, "slots", slot):
            board, parts = larger, parts | {"slots": [*parts["slots"], slot]}
    return open_text(json.dumps(parts), f"{list(KINDS)[seed % len(KINDS)]} {seed}").checked_board()


def excess_gap(first, second):
    """The largest gap in a slot's or an ending's share, less three standard errors, for the same launches."""
    gaps = [0.0]
    for field in ("slot", "ending"):
        for value in set(first[field]) | set(second[field]):
            in_first, in_second = first[field] == value, second[field] == value
            # The only sampling error is in the shots that end differently.
            error = 3 * math.sqrt((in_first != in_second).sum())
            gaps.append((abs(int(in_first.sum()) - int(in_second.sum())) - error) / len(first))
    return max(gaps)


def on_both_engines(board, shots):
    launches = RandomLaunches(board.launcher, 0).take(0, shots)
    return [make_engine(engine, board).roll(launches) for engine in ("pymunk", "fast")]
