"""The game. `session`, `flight`, `shower` and `slingshot` are its state, and know nothing of pygame."""
