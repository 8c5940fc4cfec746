"""Whether a game can end: some outcome that can occur must be other than a retry, or retries be limited."""

import shapely

from lightyear.board.geometry.holes import TOUCHING_METRES
from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.touching import cores, surround
from lightyear.board.model import MISS, Board

_NO_SHARE = 1e-7  # area odds are no more exact than this
_SIDES = 8192


def can_end_by_marble(board: Board) -> bool:
    """A marble may reach any slot, and may miss them all."""
    return not _ending(board).isdisjoint(board.landing_outcomes)


def can_end_by_area(board: Board) -> bool:
    """By area, only what lies inside the target can occur. The slots must not overlap."""
    ending = _ending(board)
    layout, touching = lay_out(board), TOUCHING_METRES / board.metres_per_unit
    if not board.target and not ending.isdisjoint(board.slot_outcomes):
        return True
    slot_cores = cores(layout.slots, touching)
    around = surround(layout.target, touching)
    inside = shapely.covers(around, slot_cores)
    if any(name in ending for name, whole in zip(board.slot_outcomes, inside, strict=True) if whole):
        return True
    target = layout.target.polygon(_SIDES, equal_area=True)
    ends = covered = 0.0
    for slot, name, whole, meets in zip(
        layout.slots, board.slot_outcomes, inside, shapely.intersects(around, slot_cores), strict=True
    ):
        if whole:
            area = slot.outline.polygon(equal_area=True).area
        else:
            area = (slot.outline.polygon(_SIDES, equal_area=True).buffer(0) & target).area if meets else 0
        covered += area
        ends += area if name in ending else 0
    if MISS in ending:
        ends += target.area - covered
    return bool(ends > target.area * _NO_SHARE)


def _ending(board: Board) -> set[str]:
    is_limited = board.rules.retry_limit is not None
    return {outcome.name for outcome in board.outcomes if is_limited or not outcome.is_retry}
