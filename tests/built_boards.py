"""Generated fair boards, and builds of them that are drawn without any of Lightyear's own model."""

import math
import random

import numpy as np

import lightyear


def fair_board(seed):
    """Holes in rows, shot at from below, rolled at from above or dropped on, through nails or none."""
    draw, kind = random.Random(seed), seed % 3
    swivel, slowest, tilt = draw.choice([5, 12, 25]), draw.uniform(0.8, 1.1), draw.choice([4, 6, 9])
    climb = math.sqrt(2 * 5 / 7 * 981 * math.sin(math.radians(tilt)) * 50)
    launcher = (
        {"at": [0, -36], "angle": [-swivel, swivel], "speed": [round(slowest * climb), round(1.4 * climb)]},
        {"at": [0, 36], "angle": [180 - swivel, 180 + swivel], "speed": [20, draw.choice([30, 70])]},
        {"at": [-swivel * 0.7, 36], "to": [swivel * 0.7, 36], "angle": [180, 180], "speed": [0, 0]},
    )[kind]
    side = 1 if kind == 0 else -1
    # With no nails, a marble from above would be too fast for any hole.
    nails = [
        {"shape": "circle", "diameter": 0.3, "at": [5 * column + 2.5 * (row % 2) - 21, side * (5 * row - 24)]}
        for row in range(draw.choice([0, 0, 2]) if kind == 0 else 2)
        for column in range(9)
    ]
    holes = [
        {
            "shape": "circle",
            "diameter": (size := draw.choice([3.2, 5.1, 7.6])),
            "at": [12 * column + draw.uniform(-1.5, 1.5) - 18, side * (13 * row - 3)],
            "outcome": {3.2: 3, 5.1: 1, 7.6: 0.5}[size],
        }
        for row in range(2)
        for column in range(4)
    ]
    table = {"shape": "rectangle", "width": 50, "height": 80, "tilt": tilt}
    return {
        "units": "cm",
        "physics": "3d",
        "table": table | {"restitution": 0.55, "friction": 0.3, "rolling_resistance": 0.01},
        "marble": {"diameter": 1.6},
        "launcher": launcher,
        "obstacles": nails,
        "slots": holes,
        "rules": {"stake": 2, "turns": 3, "stuck": draw.choice(["miss", "again"])},
    }


def built(parts, seed):
    """With the errors that the manual gives as the defaults of `uncertainty`."""
    error, table, launcher = random.Random(seed).gauss, parts["table"], parts["launcher"]
    turn, strength = error(0, 1), error(1, 0.05)

    def drilled(pieces):
        return [piece | {"at": [error(each, 0.1) for each in piece["at"]]} for piece in pieces]

    return parts | {
        "table": table
        | {
            "tilt": error(table["tilt"], 0.25),
            "lean": error(0, 0.3),
            "restitution": error(table["restitution"], 0.07),
            "friction": error(table["friction"], 0.06),
            "rolling_resistance": table["rolling_resistance"] * math.exp(error(0, 0.35)),
        },
        "launcher": launcher
        | {
            "angle": [end + turn for end in launcher["angle"]],
            "speed": [end * strength for end in launcher["speed"]],
        },
        "obstacles": drilled(parts["obstacles"]),
        "slots": drilled(parts["slots"]),
    }


def builds_inside(seed, builds, shots):
    """How many builds of a generated board, each rolled in full, have an edge inside its range."""
    parts = fair_board(seed)
    low, high = ends = lightyear.house_edge(parts, shots=1000, seed=seed).as_built.casual
    seeds = range(1000 * seed, 1000 * seed + builds)
    edges = [lightyear.simulate(built(parts, each), shots=shots, seed=each).house_edge for each in seeds]
    return sum(low <= edge <= high for edge in edges), ends


def tuned_from_tallies(seed, rolls=300, **goal):
    """The range from tuning with a hidden build's tallies, and that build's edge with the new prizes."""
    parts = fair_board(seed)
    hidden = lightyear.load_board(built(parts, seed))
    slots = lightyear.roll(hidden, shots=40_000, seed=seed + 1)
    slots = slots.slot[(slots.ending != "stopped") | (parts["rules"]["stuck"] == "miss")]
    tallies = {
        int(slot) or "miss": int(count) for slot, count in enumerate(np.bincount(slots[:rolls], minlength=9))
    }
    tuning = lightyear.tune(parts, edge=0.3, tolerance=0.03, tallies=tallies, seed=seed, **goal)
    prizes = {each.name: float(each.prize) for each in tuning.board.outcomes}
    paid = np.array([prizes[name] for name in tuning.board.landing_outcomes])[slots[rolls:]]
    return tuning.after.as_built.casual, 1 - 3 * paid.mean() / 2
