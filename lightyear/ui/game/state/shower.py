"""Many marbles at once, outside the wallet. Their paths are rolled in a helper process."""

from collections import deque
from typing import NamedTuple

import numpy as np

from lightyear.analysis.live.showers import SAMPLES_A_SECOND, STUCK, Visitor, roll_crowd, roll_shower
from lightyear.analysis.shots.paths import Trail
from lightyear.arrays import Floats
from lightyear.helper_process import Failure, Helper
from lightyear.payout.rules import MOST_RETRIES
from lightyear.ui.game.state.session import Session

SIZES = (10, 100, 1000)

_MOST_MARBLES = 3000
_CROWD_SPACING = 0.04
_FIRST_SHOT = 10**12
"""Far along the seed's stream from the player's own shots."""


class _Marble(NamedTuple):
    launched: float
    lands: float
    trail: Trail


class Shower:
    def __init__(self, session: Session, helper: Helper) -> None:
        self._session, self._helper = session, helper
        self._received = self._wanted = _FIRST_SHOT
        self._clock = self._last_launch = self._spacing = 0.0
        self._rolling: list[_Marble] = []
        # In the order of their launches.
        self._unplayed: deque[_Marble] = deque()
        # Those that the last `advance` played. In that order they are a fair sample.
        self.just_played: list[Trail] = []
        self.failure: str | None = None
        self._request()  # so that the process is ready by the first shower

    @property
    def marbles(self) -> int:
        """Asked for and not yet landed."""
        return max(0, self._wanted - self._received) + len(self._rolling)

    def fire(self, count: int) -> None:
        if self.marbles + count <= _MOST_MARBLES:
            self._wanted += count
            # A stream, spread just enough that the marbles do not leave as one.
            self._spacing = 0.5 * np.log10(count) ** 2 / count
            self._request()

    def admit(self, visitors: list[Visitor]) -> None:
        """A whole game for each, in place of random shots."""
        self._spacing = _CROWD_SPACING
        self._helper.start(roll_crowd, self._session.board, self._session.seed, visitors, MOST_RETRIES - 1)

    def clear(self) -> None:
        self._wanted, self._rolling = self._received, []
        self._unplayed.clear()
        self._helper.cancel()

    def advance(self, seconds: float) -> list[Trail]:
        """Counts the marbles that landed, plays them as games, and returns them."""
        self._clock += seconds
        for trails in self._helper.results():
            if isinstance(trails, Failure):
                self._wanted, self.failure = self._received, trails.message
            else:
                self._launch(trails, self._clock - seconds)
        landed = [trail for _, lands, trail in self._rolling if lands <= self._clock and trail.slot != STUCK]
        self._rolling = [marble for marble in self._rolling if marble.lands > self._clock]
        for trail in landed:
            self._session.count(trail.slot)
        # Games in the order of landing would favour the slots that are reached soonest.
        self.just_played = []
        while self._unplayed and self._unplayed[0].lands <= self._clock:
            self.just_played.append(trail := self._unplayed.popleft().trail)
            self._session.shower_ledger.add(self._session.outcome_of_slot[trail.slot])
        return landed

    def _launch(self, trails: list[Trail], earliest: float) -> None:
        self._received += len(trails)
        for trail in trails:
            spacing = self._spacing if trail.times[-1] else 0  # an unseen marble holds up no other
            self._last_launch = max(self._last_launch + spacing, earliest)
            self._rolling.append(_Marble(self._last_launch, self._last_launch + trail.times[-1], trail))
            if trail.slot != STUCK:
                self._unplayed.append(self._rolling[-1])

    def positions(self) -> Floats:
        """A row of x, y and height for each marble on its way."""
        moving = [
            (min((self._clock - launch) * SAMPLES_A_SECOND, len(path.points) - 1.001), path)
            for launch, _, path in self._rolling
            if launch <= self._clock
        ]
        points = np.array([path.points[int(place) : int(place) + 2] for place, path in moving])
        heights = np.array([path.heights[int(place) : int(place) + 2] for place, path in moving])
        pairs = np.dstack([points.reshape(-1, 2, 2), heights.reshape(-1, 2, 1)])
        shares = np.array([place % 1 for place, _ in moving])[:, None]
        positions: Floats = pairs[:, 0] + (pairs[:, 1] - pairs[:, 0]) * shares
        return positions

    def _request(self) -> None:
        board, seed, self.failure = self._session.board, self._session.seed, None
        self._helper.start(roll_shower, board, seed, self._received, self._wanted - self._received)
