"""The board: its frozen model, its geometry, and reading and checking its file."""
