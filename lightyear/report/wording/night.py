"""A night's takings as rows and sentences, for the terminal and the page alike."""

import math

from lightyear.analysis.night import COVERED_NIGHTS, Night
from lightyear.analysis.rounding import (
    UNKNOWN,
    counted,
    decimals_earned,
    margin_of,
    money,
    percent,
    total_text,
)
from lightyear.analysis.stall import Stall
from lightyear.board.model import Board

_LABELS = (
    "Expected profit",
    "Its 95% interval",
    "Standard deviation",
    "A bad night, 1 in 20",
    "A typical night",
    "A good night, 1 in 20",
    "Chance of a losing night",
    "Float to bring",
)


def loss_chance(night: Night) -> str:
    chance = night.loss_probability
    if not 1e-4 <= chance <= 1 - 1e-4:
        return "under 0.01%" if chance < 0.5 else "over 99.99%"
    if not (profit_margin := margin_of(night.expected_profit_interval)):
        return percent(chance)
    # A shift of the mean by its margin moves the chance by about the density there.
    margin = 0.8 * math.sqrt(chance * (1 - chance)) * profit_margin / (night.standard_deviation or math.inf)
    # Rounding must not make a chance look impossible or certain.
    shown = round(100 * chance, decimals_earned(100 * margin))
    return {0.0: "under 1%", 100.0: "over 99%"}.get(shown) or percent(chance, margin)


def _float_text(board: Board, night: Night) -> str:
    # Against a house that loses, the float is as uncertain as the profit.
    margin = margin_of(night.expected_profit_interval) or 0
    if night.expected_profit < 0 < margin < night.cash_float:
        return f"about {money(board, night.cash_float, max(margin, night.cash_float / 100))}"
    if night.exact or not night.cash_float:
        return total_text(board, night.cash_float)
    return f"about {money(board, night.cash_float, night.cash_float / 100)}"


def night_rows(board: Board, nights: list[Night | None]) -> list[list[str]]:
    def column(night: Night | None) -> list[str]:
        if night is None:
            return [UNKNOWN] * len(_LABELS)
        margin, levels = margin_of(night.expected_profit_interval), night.percentiles
        interval = night.expected_profit_interval
        typical = (levels[level] for level in ("5", "50", "95"))
        return [
            money(board, night.expected_profit, margin),
            " to ".join(money(board, end, margin) for end in interval) if interval else "exact",
            money(board, night.standard_deviation, margin),
            *(money(board, amount, margin) if margin else total_text(board, amount) for amount in typical),
            loss_chance(night),
            _float_text(board, night),
        ]

    return [list(row) for row in zip(_LABELS, *map(column, nights), strict=True)]


def titled_nights(stall: Stall) -> dict[str, Night | None]:
    """By area, then the chosen player, then the best if that is another."""
    nights = {"By area": stall.area}
    if stall.simulation:
        nights[f"{stall.simulation.player.capitalize()} players"] = stall.physics
        if stall.with_expert:
            nights["Expert players"] = stall.expert
    return nights


def stock_rows(board: Board, nights: list[Night | None]) -> list[list[str]]:
    """A row for each labelled prize, and a last for their cost. There are none without labels."""
    labels = next((night.prizes for night in nights if night), {})
    rows = [
        [label, *(f"{night.prizes[label].stock:,}" if night else UNKNOWN for night in nights)]
        for label in labels
    ]
    costs = (total_text(board, night.stock_cost) if night else UNKNOWN for night in nights)
    return [*rows, ["They cost", *costs]] if rows else []


def stall_in_words(board: Board, stall: Stall) -> list[str]:
    simulation, best = stall.simulation, stall.expert
    night = stall.physics if simulation else stall.area
    lines = []
    if night:
        how = f"If every player is {_a_player(simulation.player)}" if simulation else "By area"
        profit = money(board, abs(night.expected_profit), margin_of(night.expected_profit_interval))
        lines.append(
            f"{how}, the house should {'make' if night.expected_profit >= 0 else 'lose'} about {profit} in "
            f"{counted(stall.games, 'game')}, and a float of {_float_text(board, night)} covers the worst "
            f"moment of {COVERED_NIGHTS * 100:g} nights in 100."
        )
    if night and night.prizes:
        lines.append(
            f"Apart from that cash, the prizes to bring cost {total_text(board, night.stock_cost)}. "
            f"Each kind lasts in {COVERED_NIGHTS * 100:g} nights of 100. "
            "The profit counts only those that are won."
        )
    if simulation and simulation.player != "expert":
        if best:
            stock = f", and prizes that cost {total_text(board, best.stock_cost)}" if best.prizes else ""
            lines.append(
                f"If every player is {_a_player('expert')}, the best that Lightyear models, "
                f"the house needs a float of {_float_text(board, best)}{stock}."
            )
        elif not stall.with_expert:
            lines.append("Against players who aim well, the house may need far more.")
        else:
            why = "the run was stopped first" if stall.partial else "no aim was found that ends a game"
            lines.append(f"There are no figures against {_a_player('expert')}, because {why}.")
    return lines


def _a_player(name: str) -> str:
    return {"casual": "casual and does not aim", "expert": "an expert"}.get(name, f"a {name}")
