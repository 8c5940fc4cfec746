"""Generated boards on which an expert's own hand is not the worst case, and independent checks on them."""

import random

import numpy as np
from builders import build, shoot, with_piece

import lightyear
from lightyear.board.changing.paths import replaced, value_at

HANDS = (6, 0.15), (3, 0.08), (1, 0.04)
LONGEST_WAIT = 2000  # shots a turn: four times what the search watches


def tempting_board(seed):
    """Misses are free, an easy hole pays little, and rich holes lie beyond the launcher's ranges."""
    draw = random.Random(seed)
    spread, fastest = draw.choice([3, 8, 15]), draw.choice([80, 95])
    board = build(
        table={"shape": "rectangle", "width": 70, "height": 110, "tilt": 6},
        launcher={
            "at": [0, -45],
            "angle": [-spread, spread],
            "speed": [fastest - draw.choice([10, 25]), fastest],
        },
        slots=[
            {
                "shape": "circle",
                "diameter": draw.choice([8, 12]),
                "at": [draw.uniform(-6, 6), -20],
                "outcome": 1,
            }
        ],
        rules={"stake": 2, "turns": draw.choice([1, 2])},
        outcomes={"miss": {"then": "retry"}},
    )
    while len(board.slots) < 3:
        at = [draw.choice([-1, 1]) * draw.uniform(10, 28), draw.uniform(-25, 35)]
        rich = {
            "shape": "circle",
            "diameter": draw.uniform(5, 12),
            "at": at,
            "outcome": draw.choice([2, 3, 6]),
        }
        board = with_piece(board, "slots", rich) or board
    return lightyear.load_board(board)


def least_edge(board, shots=3000, seed=0):
    """Of any hand's best aim on a grid, by a knock-out on fresh shots, and its standard error."""
    draw, prizes = np.random.default_rng(seed), {each.name: float(each.prize) for each in board.outcomes}
    by_slot = np.array([prizes[name] for name in board.slot_outcomes])

    def edge(aim, count):
        (degrees, share), angle, speed = aim
        angles, speeds = draw.normal(angle, degrees, count), speed * draw.normal(1, share, count)
        slots = shoot("fast", board, angles, speeds)["slot"]
        paid = by_slot[slots[slots > 0] - 1] * board.rules.turns / float(board.rules.stake)
        if len(paid) < max(2, count / LONGEST_WAIT):
            return np.inf, 0
        return 1 - paid.mean(), paid.std(ddof=1) / len(paid) ** 0.5

    aims = [
        (hand, angle, speed)
        for hand in HANDS
        for angle in np.linspace(*board.launcher.angle, 9)
        for speed in np.linspace(*board.launcher.speed, 5)
    ]
    for kept, count in ((12, shots), (1, 10 * shots)):
        aims = sorted(aims, key=lambda aim: edge(aim, count)[0])[:kept]
    return edge(aims[0], 100 * shots)


def chaotic_board(seed):
    """A drop from a line, or a launcher with a fixed angle or speed, above rows of pegs."""
    draw = random.Random(seed)
    launchers = (
        {"at": [-draw.uniform(3, 9), 22], "to": [draw.uniform(3, 9), 22], "angle": 180, "speed": 0},
        {"at": [draw.uniform(-5, 5), 22], "angle": draw.uniform(160, 200), "speed": [20, 60]},
        {"at": [draw.uniform(-5, 5), 22], "angle": draw.uniform(160, 200), "speed": 40},
        {"at": [draw.uniform(-5, 5), 22], "angle": [160, 200], "speed": [0, 40]},
    )
    pegs = {"columns": 6, "rows": draw.choice([3, 5]), "spacing": [5, 5], "stagger": True}
    bins = {"columns": 5, "rows": 1, "spacing": [6.4, 0]}
    return build(
        table={"shape": "rectangle", "width": 32, "height": 50, "tilt": draw.choice([15, 30]), "bounce": 0.5},
        launcher=launchers[seed % len(launchers)],
        obstacles=[{"shape": "circle", "diameter": 1.2, "at": [0, 3], "grid": pegs}],
        slots=[
            {"shape": "rectangle", "width": 6.4, "height": 6, "at": [0, -22], "grid": bins}
            | {"outcome": draw.sample([0, 0.25, 0.5, 1, 3], 5)}
        ],
    )


def nudged(board, seed):
    """With one length 0.01 mm less."""
    lengths = [("obstacles", 0, "at", 0), ("obstacles", 0, "figure", "radius"), ("marble", "radius")]
    lengths += [("launcher", "at", 0), ("launcher", "to" if board.launcher.to else "at", 0)] * 2
    path = random.Random(seed).choice(lengths)
    return replaced(board, path, value_at(board, path) - 0.001)


def largest_move(board, other, shots):
    """Of any player's edge from one board to the other, on other seeds, in standard errors."""
    skills = [lightyear.skill(each, shots=shots, seed=seed) for seed, each in enumerate((board, other))]
    moves = []
    for one, two in zip(*(skill.players.values() for skill in skills), strict=True):
        errors = [np.ptp(each.house_edge_interval) / 3.92 for each in (one, two)]
        moves.append(abs(one.house_edge - two.house_edge) / np.hypot(*errors))
    return max(moves)
