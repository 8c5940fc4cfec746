"""The Python that runs in the page. assets/web/kernels.d.ts gives its types."""

import json
from functools import cache

from lightyear.payout.rules import lines_reached, next_total, next_turn
from lightyear.physics.course.tables import Boundary, Cell, Hole, Setting
from lightyear.physics.endings import ENDINGS, ROLLING, STOPPED, Landing, on_table, record
from lightyear.physics.engine import Start, start_of
from lightyear.physics.flat.fast import steps as flat
from lightyear.physics.launches import wobbled
from lightyear.physics.solid import steps as solid
from lightyear.physics.solid.ball import MOST_CONTACTS, Ball, Contact, World
from lightyear.ui.projection import in_perspective
from lightyear.ui.web.translation import translated


@cache
def kernels_script() -> str:
    functions = {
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
