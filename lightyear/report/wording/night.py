"""A night's takings as rows and sentences, for the terminal and the page alike."""

import math
from collections.abc import Collection
from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from lightyear.analysis.night import COVERED_NIGHTS, Night
from lightyear.analysis.rounding import (
    UNKNOWN,
    counted,
    decimals_earned,
    margin_of,
    money,
    percent,
    percent_range,
    total_text,
)
from lightyear.analysis.stall import Stall
from lightyear.board.model import Board
from lightyear.payout.amounts import AMOUNT_TOLERANCE

_MOST_PRIZES_NAMED = 12
_COVERED = f"{COVERED_NIGHTS * 100:g} nights in 100"
_LABELS = (
    "Expected profit",
    "Its 95% interval",
    "Standard deviation",
    "A bad night, 1 in 20",
    "A typical night",
    "A good night, 1 in 20",
    "Chance of a losing night",
    "Float needed",
)


def loss_chance(night: Night) -> str:
    chance, (least, most) = night.loss_probability, night.loss_probability_bounds
    if most < 1e-4 or least > 1 - 1e-4:
        return "under 0.01%" if chance < 0.5 else "over 99.99%"
    # A shift of the mean by its margin moves the chance by about the density there.
    shift = (margin_of(night.expected_profit_interval) or 0) / (night.standard_deviation or math.inf)
    margin = 0.8 * math.sqrt(max(chance * (1 - chance), 0)) * shift + (most - least) / 2
    # Rounding must not make a chance look impossible or certain.
    shown = round(100 * chance, decimals_earned(100 * margin))
    return {0.0: "under 1%", 100.0: "over 99%"}.get(shown) or percent(chance, margin)


def _float_text(board: Board, night: Night) -> str:
    if night.is_too_rough and len(set(night.cash_float_bounds)) > 1:
        least, most = night.cash_float_bounds
        return f"{_to_three_digits(board, least, ROUND_FLOOR)} to {_to_three_digits(board, most)}"
    # Against a house that loses, the float is as uncertain as the profit.
    margin = margin_of(night.expected_profit_interval) or 0
    if night.expected_profit < 0 < margin < night.cash_float:
        return f"about {money(board, night.cash_float, max(margin, night.cash_float / 100))}"
    if night.exact or not night.cash_float:
        return total_text(board, night.cash_float)
    return f"about {_to_three_digits(board, night.cash_float)}"


def _to_three_digits(board: Board, amount: float, rounding: str = ROUND_CEILING) -> str:
    """Upward, since a float that is a little short of a jackpot cannot pay it."""
    rounded = float(Context(prec=3, rounding=rounding).create_decimal(f"{amount:.9g}"))
    return money(board, rounded, rounded / 100) if rounded % 1 else total_text(board, rounded)


def night_rows(board: Board, nights: Collection[Night | None]) -> list[list[str]]:
    columns = (_figures(board, night) if night else [UNKNOWN] * len(_LABELS) for night in nights)
    return [list(row) for row in zip(_LABELS, *columns, strict=True)]


def _figures(board: Board, night: Night) -> list[str]:
    interval, levels = night.expected_profit_interval, night.percentiles
    margin = margin_of(interval)
    blur = max(margin or 0, 0 if night.exact else AMOUNT_TOLERANCE * (levels["75"] - levels["25"]))
    typical = (levels[level] for level in ("5", "50", "95"))
    return [
        money(board, night.expected_profit, margin),
        " to ".join(money(board, end, margin) for end in interval) if interval else "exact",
        money(board, night.standard_deviation, margin),
        *(money(board, amount, blur) if blur else total_text(board, amount) for amount in typical),
        percent_range(night.loss_probability_bounds) if night.is_too_rough else loss_chance(night),
        _float_text(board, night),
    ]


def titled_nights(stall: Stall) -> dict[str, Night | None]:
    """The chosen player, then the best if that is another, then area."""
    nights = {f"{stall.player.capitalize()} players": stall.physics} if stall.player else {}
    if stall.low_build and stall.player == "casual":
        nights["Casual, low end"] = stall.low_build
    if stall.best_player:
        nights[f"{stall.best_player.capitalize()} players"] = stall.expert
    return nights | {"By area": stall.area}


def which_board(stall: Stall) -> list[str]:
    """Beside the table of nights, whose intervals leave out the range as built."""
    if not stall.as_built:
        return []
    board = "that best fits the tallies" if stall.as_built.from_tallies else "exactly as it is drawn"
    low = " The low end is a real board at the low end of its range." * (stall.player == "casual")
    return [f"The players' columns are for the board {board}.{low}"]


def stock_rows(board: Board, nights: Collection[Night | None]) -> list[list[str]]:
    """A row for each labelled prize, and a last for their cost. There are none without labels."""
    labels = next((night.prizes for night in nights if night), {})
    rows = [
        [label, *(f"{night.prizes[label].stock:,}" if night else UNKNOWN for night in nights)]
        for label in labels
    ]
    costs = (total_text(board, night.stock_cost) if night else UNKNOWN for night in nights)
    return [*rows, ["They cost", *costs]] if rows else []


def stall_in_words(board: Board, stall: Stall, believed: tuple[str, Night | None] | None = None) -> list[str]:
    """What to bring, then what to expect. `believed`, a title and a night, replaces the chosen player's."""
    own = (f"If {_all_are(stall.player)}", stall.physics) if stall.player else ("By area", stall.area)
    cases = [believed or own]
    if not believed and stall.player == "casual":
        cases.append(("If the real board is at the low end of its range", stall.low_build))
    if (best := stall.best_player) and best != stall.player:
        opening = "By marble, if" if believed else "If"
        cases.append((f"{opening} {_all_are(best)}, the kind who does best", stall.expert))
    nights = {opening: night for opening, night in cases if night}
    lines = _to_bring(board, stall.games, nights) if nights else []
    if nights and not believed and stall.as_built and (ends := stall.as_built.best_player):
        takings = stall.games * float(board.rules.stake)
        lines.append(
            "If the best players meet a real board at the low end of their range, the house should "
            f"{_result(board, ends[0] * takings, 0.05 * takings)}. That night may need more than you bring."
        )
    if any(night.is_too_rough for night in nights.values()):
        lines.append(
            "This night has too many possible totals to add up exactly. So the chance of a loss and the "
            "float are given as ranges, and the bad, typical and good nights are rough."
        )
    if stall.simulation and not stall.with_expert:
        lines.append("Against the player who does best, the house may need far more.")
    elif stall.simulation and not stall.best_player:
        why = "the run was stopped first" if stall.partial else "no aim was found that ends a game"
        lines.append(f"There are no figures against the best player, because {why}.")
    return lines


def _all_are(name: str) -> str:
    kind = {"casual": "casual and does not aim", "expert": "an expert"}.get(name, f"a {name}")
    return f"every player is {kind}"


def _result(board: Board, amount: float, margin: float | None) -> str:
    return f"{'make' if amount >= 0 else 'lose'} about {money(board, abs(amount), margin)}"


def _to_bring(board: Board, games: int, nights: dict[str, Night]) -> list[str]:
    """The float and each prize are the most that any of the nights needs."""
    deepest = max(nights.values(), key=lambda night: night.cash_float)
    pays_cash = any(each.prize and not each.label for each in board.rules.paytable or board.outcomes)
    if deepest.cash_float or (deepest.is_too_rough and deepest.cash_float_bounds[1]):
        lines = [
            f"Bring a float of {_float_text(board, deepest)}. A float is the cash that pays winners while "
            f"the house is behind. It is enough for {_COVERED}, and leaves out change for customers."
        ]
    else:
        why = f"the takings cover the cash prizes on {_COVERED}" if pays_cash else "no prize is paid in cash"
        lines = [f"The only cash to bring is change for customers. Winners need no float, because {why}."]
    stock = {
        label: max((night.prizes[label] for night in nights.values()), key=lambda each: each.stock)
        for label in deepest.prizes
    }
    outlay = math.fsum(each.cost for each in stock.values())
    takings = games * board.rules.stake
    if stock:
        named = ", ".join(f"{each.stock:,} × {label}" for label, each in stock.items())
        if len(stock) > _MOST_PRIZES_NAMED:
            which = ", taking the largest of the numbers by marble" if len(nights) > 1 else "'s first column"
            named = f"the prizes in the table{which}"
        lines.insert(
            0,
            f"Bring {named}. Each kind lasts for {_COVERED}. The takings from {counted(games, 'game')} are "
            f"{money(board, takings)}, and the prizes to bring cost {total_text(board, outlay)}.",
        )

    for index, (opening, night) in enumerate(nights.items()):
        margin = margin_of(night.expected_profit_interval)
        words = f"{opening}, the house should {_result(board, night.expected_profit, margin)}"
        # Without cash prizes, the second amount is the same on every night.
        if outlay and (pays_cash or not index):
            won = sum(each.mean * each.cost / each.stock for each in night.prizes.values() if each.stock)
            cash = night.expected_profit + won if pays_cash else float(takings)
            spent = _result(board, cash - outlay, margin)
            words += f" if it keeps the leftover prizes for another night, or {spent} if not"
        else:
            words += ", with the leftovers kept" if outlay else f" in {counted(games, 'game')}"
        less = []
        if 0 < night.cash_float < deepest.cash_float:
            less.append(f"a float of {_float_text(board, night)}")
        if night.stock_cost < 0.8 * outlay and not index:
            less.append(f"prizes that cost {total_text(board, night.stock_cost)}")
        lines.append(f"{words}." + (f" Such a night needs only {' and '.join(less)}." if less else ""))
    return lines
