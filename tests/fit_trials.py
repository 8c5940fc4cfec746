"""Boards that were built unlike their files, and tallies of their shots."""

import json
import random

import numpy as np
from builders import DATA
from ruamel.yaml import YAML

import lightyear
from lightyear.analysis.fitting.fitter import fit_board
from lightyear.analysis.request import Request
from lightyear.analysis.shots.counts import by_outcome
from lightyear.analysis.tallies.reading import Tallies
from lightyear.board.loading import open_text


def drawn(physics="flat"):
    return YAML(typ="safe").load(DATA / "3d" / "table-top.yaml") | {"physics": physics}


def file_of(parts):
    return open_text(json.dumps(parts, indent=1), "trial")


def as_built(parts, seed):
    """Off by amounts that are drawn evenly, and not as the fit expects them."""
    draw, launcher = random.Random(seed).uniform, parts["launcher"]
    strength = draw(0.8, 1.25)
    table = {
        "restitution": draw(0.4, 0.75),
        "friction": draw(0.15, 0.5),
        "rolling_resistance": draw(0.004, 0.025),
    }
    ends = {
        "angle": [end + draw(-8, 8) for end in launcher["angle"]],
        "speed": [end * strength * draw(0.88, 1.12) for end in launcher["speed"]],
    }
    return parts | {"table": parts["table"] | table, "launcher": launcher | ends}


def rolled(parts, rolls, seed, **how):
    """The true edge, and tallies by slot."""
    board = file_of(parts).checked_board()
    engine = "3d" if board.physics == "3d" else "fast"
    truth = lightyear.simulate(board, shots=150_000, seed=10**6 + seed, engine=engine, workers=1, **how)
    shares = np.array([truth.shots - sum(truth.slot_counts), *truth.slot_counts]) / truth.shots
    counts = np.random.default_rng(seed).multinomial(rolls, shares)
    return truth.house_edge, Tallies(by_outcome(board, counts), dict(enumerate(counts.tolist())))


def fitted(parts, tallies, seed=1, vary=None, **how):
    return fit_board(file_of(parts), tallies, Request(seed=seed, workers=1, **how), vary).fitting
