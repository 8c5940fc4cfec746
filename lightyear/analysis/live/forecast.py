"""What to expect of a board: by area at once, and by marble as the background delivers it."""

from collections.abc import Iterator

from lightyear.analysis.aiming.search import SAMPLE_SHOTS, AimSearch
from lightyear.analysis.aiming.stratified_sample import StratifiedSample
from lightyear.analysis.live.reporting import Interruptible
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.request import Request
from lightyear.analysis.results import Simulation
from lightyear.analysis.shots.runs import roll_run
from lightyear.analysis.shots.strategy import Strategy
from lightyear.board.model import Board, RollingBoard, can_roll
from lightyear.helper_process import Failure, Helper, stop_if_replaced
from lightyear.payout.rules import GameState
from lightyear.physics.batch import open_batch
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import WOBBLES, Aim

_Report = tuple[str, Simulation | None, Strategy | None]


def simulate_players(board: RollingBoard, seed: int, first: str) -> Iterator[_Report]:
    """Yields rough figures for every player, starting with `first`, and then figures for the settled aims."""

    def rolled(player: str, shots: int, strategy: Strategy | None = None) -> _Report:
        if strategy and not strategy.aims:
            return player, None, None
        request = Request(shots=shots, seed=seed, engine=quickest_engine(board), workers=1, player=player)
        return player, roll_run(board, request, Interruptible(), strategy).result, strategy

    yield rolled("casual", 20_000)
    players = sorted(WOBBLES, key=lambda player: player != first)
    with open_batch(board, quickest_engine(board), SAMPLE_SHOTS, 1, after_chunk=stop_if_replaced) as batch:
        search = AimSearch(board, StratifiedSample(board, batch, seed, SAMPLE_SHOTS))
        for player in players:
            yield rolled(player, 10_000, search.strategy(WOBBLES[player], player))
        strategies = search.settle(batch, seed)
    for player in players:
        yield rolled(player, 30_000, strategies[player])
    yield rolled("casual", 200_000)


class Forecast:
    def __init__(self, board: Board, seed: int, player: str, helper: Helper) -> None:
        self.area = odds_by_area(board)
        # None for a player who has no aim that uses a turn.
        self.players: dict[str, Simulation | None] = {}
        self.strategies: dict[str, Strategy | None] = {}
        self.failure: str | None = None
        self._helper = helper
        if can_roll(board):
            helper.start(simulate_players, board, seed, player)
        else:
            helper.cancel()

    def collect(self) -> None:
        for result in self._helper.results():
            if isinstance(result, Failure):
                self.failure = result.message
            else:
                player, self.players[player], self.strategies[player] = result

    def best_aim(self, player: str, state: GameState) -> Aim | None:
        strategy = self.strategies.get(player)
        return strategy.aim_in(state) if strategy else None
