"""A stratified sample of launches: random shots in every cell of a grid over angle, speed and place."""

import math

import numpy as np
from numpy.typing import NDArray

from lightyear.analysis.shots.counts import is_counted
from lightyear.arrays import Floats
from lightyear.board.geometry.layout import lay_out
from lightyear.board.geometry.outline import placed_point
from lightyear.board.model import Range, RollingBoard
from lightyear.physics.batch import Batch
from lightyear.physics.launches import WOBBLES, Wobble, aim_ranges, launches_of, scattered, wobble_on
from lightyear.physics.rolling import downhill_pull
from lightyear.physics.slope import slope_of

SLOWEST_SHARE = 0.01
"""Of the top speed: where a range that starts at 0 is taken to start, on a scale of ratios."""

_TAIL = 3.5
"""Standard deviations of wobble that the grid covers beyond the launcher's ranges."""

_FEWEST_CELLS, _MOST_CELLS = 6, 2000  # along one axis
_OUTER_CELL_SHARE = 0.1
_SHOTS_AT_ONCE = 500_000


class StratifiedSample:
    """It counts slots and not prizes, so it serves every board with the same geometry."""

    def __init__(self, board: RollingBoard, batch: Batch, seed: int, shots: int, in_cell: int = 3) -> None:
        """Rolls about `shots` within the steadiest hand's reach, and more beyond it for shakier hands."""
        from scipy.sparse import csr_array

        self.board = board
        # The cells' edges along angle, speed and place. An axis with no choice has just one cell.
        self.edges = _cell_edges(board, shots // in_cell)
        self.shots = np.zeros([len(edges) - 1 for edges in self.edges], np.int64)
        # The engine's steps so far: the measure of work.
        self.steps = 0
        self._least_speeds = _least_speeds(board)
        self._hits = csr_array((self.shots.size, len(self._least_speeds)))
        self._random = np.random.default_rng([seed, shots])
        self.add(batch, self.shots + max(in_cell, shots // self.shots.size))

    def add(self, batch: Batch, wanted: NDArray[np.int64] | Floats) -> None:
        """Rolls `wanted` more shots in each cell, where a fraction is the chance of one more.

        They are counted together at the end, so a sample that is interrupted stays sound.
        """
        from scipy.sparse import csr_array

        more = np.floor(wanted + self._random.random(wanted.shape)).astype(np.int64)
        all_cells = np.repeat(np.arange(more.size, dtype=np.int32), more.ravel())
        hits, steps = self._hits, self.steps
        for first in range(0, len(all_cells), _SHOTS_AT_ONCE):
            cells = all_cells[first : first + _SHOTS_AT_ONCE]
            # Each shot lies at random in its cell, or a regular grid could beat against a row of pegs.
            shares = self._random.random((3 if self.board.launcher.length else 2, len(cells)))
            indexes = np.unravel_index(cells, more.shape)
            chosen = (
                edges[index] + np.diff(edges)[index] * share
                for edges, index, share in zip(self.edges, indexes, shares, strict=False)
            )
            landings = batch.landings(scattered(self.board.launcher, launches_of(*chosen), shares))
            # A marble that is shot again is no hit of any kind, so a cell's chances may add up to under 1.
            counted = is_counted(self.board, landings).astype(float)
            hits = hits + csr_array((counted, (cells, landings["slot"])), hits.shape)
            steps += int(landings["steps"].sum())
        self._hits, self.steps, self.shots = hits, steps, self.shots + more

    def means(self, by_slot: Floats) -> Floats:
        """Each cell's mean of a value that is given for a miss and then for each slot."""
        means: Floats = (self._hits @ by_slot).reshape(self.shots.shape) / self.shots
        return means

    def slot_chances(self, cell_chances: Floats) -> Floats:
        chances: Floats = (cell_chances / self.shots).ravel() @ self._hits
        return chances

    def greatest_in_reach(self, by_slot: Floats) -> Floats:
        """For the cells of each speed, the greatest value of a slot that so fast a marble could climb to."""
        order = np.argsort(self._least_speeds, kind="stable")
        fastest = self.edges[1][1:] * (1 + _TAIL * wobble_on(self.board.launcher, Wobble()).speed)
        in_reach = np.searchsorted(self._least_speeds[order], fastest, side="right")
        greatest: Floats = np.maximum.accumulate(by_slot[order])[in_reach - 1, None]
        return greatest


def _least_speeds(board: RollingBoard) -> Floats:
    """For a miss and each slot, the speed that just climbs to it. Nothing on a board adds energy."""
    tilt, turn = slope_of(board.table)
    ends = board.launcher.at, board.launcher.to or board.launcher.at
    start = max(placed_point(end, (0, 0), turn)[1] for end in ends)
    climbs = np.array([0, *(slot.outline.bounds[1] - start for slot in lay_out(board).turned(turn).slots)])
    speeds: Floats = np.sqrt(2 * downhill_pull(tilt) / board.metres_per_unit * climbs.clip(0))
    return speeds


def _cell_edges(board: RollingBoard, cells: int) -> tuple[Floats, Floats, Floats]:
    angles, speeds, places = aim_ranges(board.launcher)
    steadiest, widest = (Wobble(*map(extreme, zip(*WOBBLES.values(), strict=True))) for extreme in (min, max))
    low, high = (math.log(max(speed, 1e-12)) for speed in (speeds[0] or speeds[1] * SLOWEST_SHARE, speeds[1]))

    def angle_reach(wobble: Wobble) -> Range:
        return angles[0] - _TAIL * wobble.angle, angles[1] + _TAIL * wobble.angle

    def speed_reach(wobble: Wobble) -> Range:
        return low + math.log(max(0.1, 1 - _TAIL * wobble.speed)), high + math.log1p(_TAIL * wobble.speed)

    # The cells are shared among the axes that vary, in proportion to their lengths in the steadiest wobble.
    line = places[1] * board.metres_per_unit
    lengths = [np.ptp(angle_reach(steadiest)), np.ptp(speed_reach(steadiest)), line]
    spans = np.array(lengths) / steadiest * [angles[0] < angles[1], speeds[0] < speeds[1], 1]
    varying = spans[spans > 0]
    cells_per_wobble = (cells / varying.prod()) ** (1 / max(1, len(varying)))
    angle_cells, speed_cells, place_cells = (spans * cells_per_wobble).clip(_FEWEST_CELLS, _MOST_CELLS)
    angle_edges, speed_edges, place_edges = np.array(angles), np.array(speeds), np.array(places)
    if angles[0] < angles[1]:
        angle_edges = _edges(angle_reach(steadiest), angle_reach(widest), angle_cells)
    if speeds[0] < speeds[1]:
        speed_edges = np.exp(_edges(speed_reach(steadiest), speed_reach(widest), speed_cells))
    if speeds[1] and not speeds[0]:  # a cell for a speed of 0, and one from there up to the slowest
        speed_edges = np.concatenate([[0, speed_edges[0] * 1e-9], speed_edges])
    if places[1]:
        place_edges = np.linspace(*places, math.ceil(place_cells) + 1)
    return angle_edges, speed_edges, place_edges


def _edges(fine: Range, whole: Range, cells: float) -> Floats:
    """Even cells over `fine`, and coarse ones beyond it, where only a wide wobble reaches."""
    outer = max(_FEWEST_CELLS, math.ceil(cells * _OUTER_CELL_SHARE))
    parts = (whole[0], fine[0], outer), (*fine, math.ceil(cells)), (fine[1], whole[1], outer)
    return np.unique(np.concatenate([np.linspace(start, stop, count + 1) for start, stop, count in parts]))
