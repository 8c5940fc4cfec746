"""An evening at one board: the wallet, the turns, and the shot in play."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from lightyear.analysis.live.darts import throw
from lightyear.analysis.live.showers import STUCK, slot_of
from lightyear.board.model import Board, Outcome, PayLine, can_roll
from lightyear.board.totals import move_of
from lightyear.payout.rules import GameState, best_line, ends_game, line_reached, outcomes_by_slot
from lightyear.physics.choosing import make_tracer
from lightyear.physics.engine import Moment
from lightyear.physics.launches import WOBBLES, Aim, AimedLaunches, RandomLaunches, launches_of, wobble_on
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.game.state.ledger import Ledger

STAKES_IN_WALLET = 10

Mood = Literal["jackpot", "win", "nothing", "loss", "retry"]

_JACKPOT_STAKES = 5


def is_jackpot(board: Board, outcome: Outcome) -> bool:
    """Whether it is one by itself. With a paytable, reaching the best line is one too."""
    top_prize = max(each.prize for each in outcomes_by_slot(board))
    return outcome.name == "jackpot" or outcome.prize == top_prize >= _JACKPOT_STAKES * board.rules.stake


class ShotResult(NamedTuple):
    outcome: Outcome
    mood: Mood
    end: Moment
    # The game's, after this shot.
    total: Decimal
    # A retry that used the turn, at the rules' limit or at `MOST_RETRIES`.
    capped: bool = False
    # The marble is shot again, and `outcome` does not apply.
    is_stuck: bool = False


@dataclass
class PlayedGame:
    """As its player knows it. A labelled prize is a toy, and never money."""

    results: list[ShotResult] = field(default_factory=list)
    cash: Decimal = Decimal(0)
    toys: dict[str, Decimal] = field(default_factory=dict)

    def win(self, prize: Outcome | PayLine, multiply: Decimal = Decimal(1)) -> None:
        self.cash *= multiply
        self.toys = {toy: count * multiply for toy, count in self.toys.items() if multiply}
        if prize.label:
            self.toys[prize.label] = self.toys.get(prize.label, Decimal(0)) + 1
        else:
            self.cash += prize.prize


class Session:
    def __init__(
        self, board: Board, player: str, seed: int, on_landing: Callable[[Flight], None] = lambda _: None
    ) -> None:
        self.board, self.player, self.seed, self._on_landing = board, player, seed, on_landing
        self._tracer = make_tracer(board) if can_roll(board) else None
        self.outcome_of_slot = outcomes_by_slot(board)
        self._top_gain = max(move_of(outcome).gain for outcome in self.outcome_of_slot)
        self.shots_fired = self.turns_capped = self.stuck_in_a_row = 0
        self.restart()

    def restart(self) -> None:
        """A new evening: a full wallet and nothing seen."""
        # Marbles by outcome and by slot, the showers' among them. Slot 0 is a miss.
        self.seen: Counter[str] = Counter()
        self.in_slots: Counter[int] = Counter()
        self.ledger, self.shower_ledger = Ledger(self.board.rules), Ledger(self.board.rules)
        self.wallet = self.board.rules.stake * STAKES_IN_WALLET
        self.shelf: dict[str, Decimal] = {}
        self.game = PlayedGame()
        self.games: list[PlayedGame] = []
        self.last: ShotResult | None = None
        self.flight: Flight | None = None
        self.is_rolling = False
        self.clock = 0.0  # seconds since the last launch

    @property
    def state(self) -> GameState:
        return self.ledger.state

    @property
    def is_broke(self) -> bool:
        """If so, the next shot takes a new wallet."""
        return not (self.game.results or self.is_rolling) and self.wallet < self.board.rules.stake

    @property
    def has_toys(self) -> bool:
        labelled: list[Outcome | PayLine] = [*self.outcome_of_slot, *self.board.rules.paytable]
        return any(each.label for each in labelled)

    @property
    def line(self) -> PayLine | None:
        """The paytable's line that the total has reached."""
        return line_reached(self.board.rules, self.state.total)

    @property
    def retries_left(self) -> int | None:
        """In this turn. None where no limit bears on the game."""
        limit = self.board.rules.retry_limit
        if limit is None or not any(outcome.is_retry for outcome in self.outcome_of_slot):
            return None
        return limit - self.state.retries

    def count(self, slot: int) -> None:
        self.seen[self.outcome_of_slot[slot].name] += 1
        self.in_slots[slot] += 1

    def shoot(self, aim: Aim) -> None:
        """Fire with the player's wobble. The casual player's hand takes no notice of the aim, nor a dart."""
        assert not self.is_rolling
        board, number = self.board, self.shots_fired
        if self._tracer and can_roll(board):
            if self.player in WOBBLES:
                wobble = wobble_on(board.launcher, WOBBLES[self.player])
                (launch,) = AimedLaunches(board, (aim,), wobble, self.seed).take(number, 1)
            else:
                (launch,) = RandomLaunches(board.launcher, self.seed).take(number, 1)
            self.flight = Flight(launch, self._tracer.trace(launch))
        else:
            self.flight = Flight(launches_of(0, 0)[0], iter(throw(board, self.seed, number)))
        self.shots_fired += 1
        if self.is_broke:
            self.wallet = self.board.rules.stake * STAKES_IN_WALLET
        if not self.game.results:
            self.wallet -= self.board.rules.stake
        self.is_rolling, self.clock = True, 0.0

    def advance(self, seconds: float) -> None:
        """The engine takes steps of its own, so the frame rate changes no result."""
        self.clock += seconds
        if self.flight and self.is_rolling:
            self.flight.reach(self.clock)
            if self.flight.is_over(self.clock):
                self._land(self.flight)

    def nears_big_prize(self, seconds: float) -> bool:
        """Whether the marble will win the board's best within so long. Looking ahead changes nothing."""
        if not (self.flight and self.is_rolling):
            return False
        self.flight.reach(self.clock + seconds)
        if not self.flight.is_over(self.clock + seconds) or slot_of(self.board, self.flight.last) == STUCK:
            return False
        outcome = self.outcome_of_slot[self.flight.last.slot]
        return 0 < move_of(outcome).gain == self._top_gain or self._mood(outcome) == "jackpot"

    def _land(self, flight: Flight) -> None:
        if slot_of(self.board, flight.last) == STUCK:
            self.stuck_in_a_row += 1
            miss = self.outcome_of_slot[0]
            self.last = ShotResult(miss, "retry", flight.last, self.state.total, is_stuck=True)
            self.game.results.append(self.last)  # the game has begun, so its stake is not taken again
        else:
            self.stuck_in_a_row = 0
            self._score(flight.last)
        self.is_rolling = False
        self._on_landing(flight)

    def _score(self, end: Moment) -> None:
        outcome, game, rules = self.outcome_of_slot[end.slot], self.game, self.board.rules
        mood, paid = self._mood(outcome), game.cash
        state = self.ledger.add(outcome)
        self.last = ShotResult(outcome, mood, end, state.total, capped=outcome.is_retry and not state.retries)
        self.turns_capped += self.last.capped and rules.retry_limit is None
        game.results.append(self.last)
        if not rules.paytable:
            game.win(outcome, outcome.multiply)
        elif not state.turns_left and (line := line_reached(rules, state.total)):
            game.win(line)
        self.wallet += game.cash - paid
        if not state.turns_left:
            for toy, count in game.toys.items():
                self.shelf[toy] = self.shelf.get(toy, Decimal(0)) + count
            self.games.append(game)
            self.game = PlayedGame()
        self.count(end.slot)

    def _mood(self, outcome: Outcome) -> Mood:
        """Of a shot that is about to land."""
        rules, before, after = self.board.rules, self.state, self.ledger.after(outcome)
        if after.total > before.total:
            best = best_line(rules) if rules.paytable else None
            wins_best = best and before.total < best.least and line_reached(rules, after.total) == best
            return "jackpot" if wins_best or is_jackpot(self.board, outcome) else "win"
        if after.total < before.total or ends_game(outcome):
            return "loss"
        if outcome.label:  # a prize that costs the house nothing
            return "win"
        return "retry" if after.retries else "nothing"
