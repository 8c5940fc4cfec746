"""Write assets/board.schema.json from the board model. Run it with the project's Python."""

import json
from pathlib import Path

from lightyear.board.schema import board_schema
from lightyear.files.atomic import atomic_write

if __name__ == "__main__":
    with atomic_write(Path(__file__).resolve().parents[1] / "assets" / "board.schema.json") as file:
        file.write((json.dumps(board_schema(), indent=1, sort_keys=True) + "\n").encode())
