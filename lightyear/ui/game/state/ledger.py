"""A run of games from the house's side: shots in, and profits out."""

from decimal import Decimal

from lightyear.board.model import Outcome, Rules
from lightyear.payout.rules import MOST_RETRIES, GameState, payout_of, step


class Ledger:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.state = rules, GameState(rules.turns)
        # The house's profit so far, after each game.
        self.profits = [Decimal(0)]

    @property
    def games(self) -> int:
        return len(self.profits) - 1

    def after(self, outcome: Outcome) -> GameState:
        return step(self.rules, self.state, outcome, MOST_RETRIES - 1)

    def add(self, outcome: Outcome) -> GameState:
        """Returns the game after the shot. If that is over, the next has begun."""
        state = self.state = self.after(outcome)
        if not state.turns_left:
            self.profits.append(self.profits[-1] + self.rules.stake - payout_of(self.rules, state.total))
            self.state = GameState(self.rules.turns)
        return state
