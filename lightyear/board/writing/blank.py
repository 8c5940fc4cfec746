"""The text that a board starts from when it has no file."""

from lightyear.board.model import Board
from lightyear.board.writing.rewriting import rewrite

_PLAIN = """\
format: 1
name: My board
units: cm

table:
  shape: rectangle
  width: 34
  height: 60
  tilt: 12

marble:
  diameter: 1.6

launcher:
  at: [0, -26]
  angle: [-25, 25]
  speed: [92, 143]

slots:

rules:
  stake: 2
"""

BLANK = _PLAIN.replace("units: cm\n", "units: cm\nphysics: 3d\n") + "  stuck: again\n"
"""A new table, which is for building. It prints on six sheets, and its slingshot is `with_launcher`'s."""


def text_of(board: Board) -> str:
    return rewrite(_PLAIN, board)
