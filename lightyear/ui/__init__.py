"""Windows, with pygame. Here are the window, the theme and the canvas that these share.

game/    playing a board
editor/  designing one
widgets/ forms, menus and prompts, for both
web/     the game as a web page
"""

import os

# pygame greets on standard output when it is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
