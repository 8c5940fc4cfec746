"""Figures as text, to no more digits than they have earned."""

import math
from decimal import ROUND_CEILING, Context, Decimal

from lightyear.board.model import Board, Point, RollingBoard
from lightyear.files.numbers import written_money

UNKNOWN = "–"


class ChanceMargin(float):
    """The 95% margin of a simulated chance, which `percent` never rounds to 0% or 100%."""


def decimals_earned(margin: float, most: int = 4) -> int:
    """The decimals that end on the first digit of a figure's 95% margin, or the second if that is a 1."""
    return most if margin <= 0 else min(most, max(0, -math.floor(math.log10(margin / 2))))


def significant(value: float, digits: int = 3) -> float:
    """Rounded to so many significant digits."""
    return float(f"{value:.{digits}g}")


def _without_noise(value: float, margin: float | None) -> float:
    """Zeros for the whole digits that lie well inside the margin. Two digits are always kept."""
    if not margin or not 200 <= margin < math.inf or not value:
        return value
    return round(value, -max(0, math.floor(min(math.log10(margin / 2), math.log10(abs(value)) - 1))))


def percent(share: float | None, margin: float | None = None) -> str:
    """An exact share to two decimals or three digits; an estimate as its margin allows."""
    if share is None:
        return UNKNOWN
    if margin is None or margin < 1e-9:
        tiny = 1e-9 < abs(share) < 1e-3
        decimals = 1 - math.floor(math.log10(abs(share) * 100)) if tiny else 2
    else:
        is_extreme = min(abs(share), abs(1 - share)) < 1e-3
        decimals = decimals_earned(100 * margin, most=4 if is_extreme else 2)
        if isinstance(margin, ChanceMargin) and round(100 * share, decimals) in (0, 100):
            return _nearly_certain(share, margin)
        share = _without_noise(100 * share, 100 * margin) / 100
    return f"{100 * share:z,.{decimals}f}%"


def _nearly_certain(share: float, margin: float) -> str:
    """By the rule of three: what never happened in n shots may still have a chance of 3 / n."""
    reach = min(1, min(share, 1 - share) + margin * 3 / 1.96)
    bound = Context(prec=1, rounding=ROUND_CEILING).create_decimal(f"{100 * reach:.2g}")
    return f"under {bound:f}%" if share < 0.5 else f"over {100 - bound:f}%"


def share_margin(share: float, shots: int, least: float = 0) -> float:
    return ChanceMargin(max(least, 1.96 * math.sqrt(max(share * (1 - share), 1 / shots) / shots)))


def percentage_points(change: float, margin: float) -> str:
    """A change in a share, with its sign, as its margin allows."""
    decimals = decimals_earned(100 * margin) if margin >= 1e-9 else 2
    return f"{_without_noise(100 * change, 100 * margin):+z,.{decimals}f} points"


def margin_of(interval: tuple[float, float] | None) -> float | None:
    return None if interval is None else (interval[1] - interval[0]) / 2


def percent_range(interval: tuple[float, float] | None) -> str:
    if interval is None:
        return UNKNOWN
    low, high = (percent(end, margin_of(interval)) for end in interval)
    return f"{low} to {high}"


def whole_percents(ends: tuple[float, float]) -> str:
    """For a range whose ends are not known more closely than that. It never hides a loss."""
    low, high = (round(100 * end) for end in ends)
    low = min(low, -1) if ends[0] < 0 else low
    return f"about {low:,}%" if low == high else f"{low:,}% to {high:,}%"


def money(board: Board, amount: Decimal | float | None, margin: float | None = None) -> str:
    """A prize as it is written, or a computed amount to the cent or as its margin allows."""
    if amount is None:
        return UNKNOWN
    if isinstance(amount, Decimal):
        return written_money(amount, board.currency)
    decimals = decimals_earned(margin or 0, most=max(2, 2 - board.rules.stake.adjusted()))
    amount = _without_noise(amount, margin)
    if decimals == 1:  # $2.3 does not read as money
        decimals = 2 if abs(amount) < 100 else 0
    return written_money(amount, board.currency, decimals)


def total_text(board: Board, amount: float) -> str:
    """A sum of prizes and stakes, which has cents only if they do."""
    return money(board, Decimal(f"{amount:.12g}"))


def area_text(area: float, target: float, more_decimals: int = 0) -> str:
    """Two decimals, or more where the units are so large that two would say little."""
    decimals = max(2, 3 - math.floor(math.log10(min(area, target) or target)))
    return f"{area:,.{min(decimals, 12) + more_decimals}f}"


def point_text(board: RollingBoard, point: Point) -> str:
    """To about the marble's radius."""
    decimals = max(0, -math.floor(math.log10(board.marble.radius)))
    return f"[{point[0]:z.{decimals}f}, {point[1]:z.{decimals}f}]"


def percent_of_marbles(share: float) -> str:
    """Only all of them make 100%."""
    if 0.99 < share < 1:
        return f"{min(share, 0.999):.1%}"
    return f"{share:.{0 if share >= 0.1 else 1}%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
