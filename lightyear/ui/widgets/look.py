"""The colours of the editor and of forms. They are quiet, so that the board's stand out."""

from lightyear.ui import theme

DESK = (13, 15, 27)
PANEL = (24, 27, 45)
BOX = (36, 40, 64)
HOVER = (50, 56, 88)
RULE = (45, 50, 78)
DIM = (118, 127, 165)
BLUE = (72, 150, 255)
CHOSEN = theme.mix(BLUE, PANEL, 0.3)
GUIDE = (255, 96, 170)
