"""What an outcome or a line of a paytable gives, in a few words, for slots, legends, tables and signs."""

from decimal import Decimal, InvalidOperation

from lightyear.analysis.rounding import counted, money
from lightyear.board.model import Board, Outcome, PayLine
from lightyear.board.totals import move_of
from lightyear.payout.rules import SEQUELS, Sequel, sequel_of


def score_text(board: Board, total: Decimal | int) -> str:
    """Points with a paytable, and money without one."""
    return counted(int(total), "point") if board.rules.paytable else money(board, Decimal(total))


def prize_text(board: Board, prize: Outcome | PayLine, *, for_players: bool) -> str:
    """Players see a label in place of its amount, which is what it costs the house. The house sees both."""
    amount = money(board, prize.prize)
    if not prize.label:
        return amount
    return prize.label if for_players else f"{prize.label} ({amount})"


def worth_text(board: Board, outcome: Outcome, *, for_players: bool, bare_points: bool = False) -> str:
    """Such as "$5", "Teddy bear", "50 points" ("50" with `bare_points`), "lose all" or "×2, then $1"."""
    gain, multiply, _ = move_of(outcome)
    if board.rules.paytable:
        adds = f"{int(gain):,}" if bare_points else score_text(board, gain)
    else:
        adds = prize_text(board, outcome, for_players=for_players)
    if multiply == 1:
        return adds
    times = f"×{multiply.normalize():f}" if multiply else "lose all"
    return f"{times}, then {adds}" if gain or outcome.label else times


def is_named_for_amount(outcome: Outcome) -> bool:
    try:
        return Decimal(outcome.name) == move_of(outcome).gain
    except InvalidOperation:
        return False


def is_name_needless(outcome: Outcome, worth: str) -> bool:
    """Whether the name would only repeat what the outcome gives."""
    return is_named_for_amount(outcome) or outcome.name.casefold() == worth.casefold()


def name_text(outcome: Outcome, *, for_players: bool) -> str:
    """A name that is the amount would tell players what its label hides."""
    return outcome.label if for_players and outcome.label and is_named_for_amount(outcome) else outcome.name


def played_sequel(board: Board, outcome: Outcome) -> Sequel:
    """With a limit of 0, a retry is one in name only."""
    return SEQUELS["next_turn"] if outcome.is_retry and board.rules.retry_limit == 0 else sequel_of(outcome)
