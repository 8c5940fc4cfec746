"""A table that leans, in the game."""

import math

import numpy as np
import pytest

from lightyear.board.loading import open_text
from lightyear.physics.choosing import make_tracer
from lightyear.physics.launches import Aim, AimedLaunches, Wobble
from lightyear.ui.game.table.launchers import guide_path

TEXT = """\
units: cm
physics: %s
table: {shape: rectangle, width: 200, height: 200, tilt: 6, lean: %s, rolling_resistance: 0}
marble: {diameter: 1.6}
launcher: {at: [0, -50], angle: [-20, 20], speed: [50, 100]}
slots: [{shape: circle, diameter: 8, at: [0, 90], outcome: 1}]
rules: {stake: 1}
"""


@pytest.mark.parametrize(("physics", "lean"), [("flat", 3), ("3d", -3)])
def test_the_guide_and_the_marble_curve_to_the_low_side(physics, lean):
    board, aim = open_text(TEXT % (physics, lean), "board").checked_board(), Aim(0, 80)
    right = 5 / 7 * 981 * math.sin(math.radians(lean))
    down = 5 / 7 * 981 * math.sin(math.radians(6)) * math.cos(math.radians(lean))
    moments = make_tracer(board).trace(AimedLaunches(board, (aim,), Wobble(), 1).take(0, 1)[0])
    rolled = np.array([(each.x, each.y) for each in moments if each.time < 1])
    for x, y in (guide_path(board, aim, 40).T, rolled.T):
        times = np.sqrt(2 * x / right + 1e-12)
        assert times[-1] > 0.5 and y == pytest.approx(-50 + 80 * times - down / 2 * times**2, abs=0.2)
