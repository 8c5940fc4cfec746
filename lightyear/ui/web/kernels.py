"""The Python that runs in the page, and its tables. assets/web/kernels.d.ts gives its types."""

import base64
import json
import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from lightyear.board.model import RollingBoard
from lightyear.payout.rules import lines_reached, next_total, next_turn
from lightyear.physics.course.building import build_course
from lightyear.physics.course.tables import Boundary, Cell, Hole, Setting
from lightyear.physics.endings import ENDINGS, ROLLING, STOPPED, Landing, on_table, record
from lightyear.physics.engine import Start, start_of
from lightyear.physics.flat.fast import steps as flat
from lightyear.physics.launches import wobbled
from lightyear.physics.solid import steps as solid
from lightyear.physics.solid.ball import MOST_CONTACTS, Ball, Contact, World, worlds_of
from lightyear.ui.projection import in_perspective
from lightyear.ui.web.translation import translated


def packed_tables(board: RollingBoard) -> dict[str, str]:
    """A flat board has no world, which is how the page tells the engines apart."""
    in_3d = board.physics == "3d"
    tables = build_course(board, in_3d=in_3d)._asdict() | {"worlds": worlds_of(board, 1.0)[:in_3d]}
    return {
        name: base64.b64encode(zlib.compress(np.asarray(table).tobytes())).decode()
        for name, table in tables.items()
    }


@cache
def kernels_script() -> str:
    functions: dict[str, Callable[..., Any]] = {
        "placeFlat": flat.launch,
        "stepFlat": flat.step,
        "placeSolid": solid.place,
        "stepSolid": solid.step,
        "record": record,
        "onTable": on_table,
        "startOf": start_of,
        "wobbled": wobbled,
        "nextTotal": next_total,
        "nextTurn": next_turn,
        "linesReached": lines_reached,
        "inPerspective": in_perspective,
    }
    records = Setting, Boundary, Hole, Cell, World, Contact, Ball, flat.FastMarble, Start, Landing
    constants = {"ENDINGS": ENDINGS, "ROLLING": ROLLING, "STOPPED": STOPPED, "MOST_CONTACTS": MOST_CONTACTS}
    written = {name: json.dumps(value) for name, value in constants.items()}
    return f"const kernels = {translated(functions, records, written)};"
