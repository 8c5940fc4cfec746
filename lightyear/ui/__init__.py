"""Windows, with pygame: the game, and the board view that it draws with."""

import os

# pygame greets on standard output when it is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
