"""Any public result as a few aligned lines, for `print`."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from lightyear.analysis.rounding import (
    UNKNOWN,
    margin_of,
    percent,
    percent_range,
    share_margin,
    whole_percents,
)
from lightyear.files.text import printable
from lightyear.physics.launches import Aim

_LEFT_OUT = ("board", "text", "distribution", "slot_counts", "seconds", "simulation", "with_expert", "odds")
_SHARES = ("house_edge", "return_to_player", "probabilities", "probability", "share", "shares")
# Rounded down, these would leave a stall short.
_TO_BRING = ("cash_float", "cash_float_bounds", "stock_cost")
_MOST_ITEMS = 30


def result_text(result: Any) -> str:
    return "\n".join([type(result).__name__, *map(printable, _lines(result, "", "  ", None))])


def _lines(part: Any, title: str, indent: str, shots: int | None) -> Iterator[str]:
    """A result's fields or a mapping's items, under their own names."""
    is_mapping = isinstance(part, Mapping)
    names = list(part) if is_mapping else [each.name for each in fields(part) if each.name not in _LEFT_OUT]
    margin = margin_of(getattr(part, "house_edge_interval", None))
    if margin is not None or hasattr(part, "seed"):
        shots = getattr(part, "counted_shots", getattr(part, "shots", shots))
    if margin is None and hasattr(part, "house_edge_interval"):
        margin = 0.1  # an estimate with no interval has earned no decimals
    width = max((len(str(name)) for name in names), default=0)
    for name in names[:_MOST_ITEMS]:
        value = part[name] if is_mapping else getattr(part, name)
        if is_dataclass(value) or (isinstance(value, Mapping) and value):
            yield f"{indent}{name}"
            yield from _lines(value, str(name), indent + "  ", None if name == "area" else shots)
        elif isinstance(value, tuple | list) and all(
            isinstance(each, str) or hasattr(each, "words") for each in value
        ):
            yield from [f"{indent}{name}"] * bool(value)
            yield from (f"{indent}  {getattr(each, 'words', each)}" for each in value)
        else:
            yield f"{indent}{name!s:{width}}  {_text(title if is_mapping else name, value, margin, shots)}"
    if len(names) > _MOST_ITEMS:
        yield f"{indent}and {len(names) - _MOST_ITEMS:,} more"


def _text(name: str, value: Any, margin: float | None, shots: int | None) -> str:
    if value is None or value == {}:
        return UNKNOWN
    if name.endswith(("edge_interval", "share_intervals", "probability_bounds")):
        return percent_range(value)
    if name in ("casual", "best_player") and isinstance(value, tuple):  # a range as built
        return whole_percents(value)
    if isinstance(value, tuple) and name == "causes":
        return (
            "; ".join(f"{each.what} {each.points:.0f} points" for each in value if each.points >= 1)
            or UNKNOWN
        )
    if name.endswith(_SHARES):
        is_edge = name in _SHARES[:2]
        return percent(value, margin if is_edge or not shots else share_margin(value, shots))
    if isinstance(value, tuple):
        texts = [
            _text(name if name in _TO_BRING else "", each, margin, shots) for each in value[:_MOST_ITEMS]
        ]
        more = [f"and {len(value) - _MOST_ITEMS:,} more"] * (len(value) > _MOST_ITEMS)
        return (" to " if name.endswith(("_interval", "_bounds")) else "; ").join(texts + more)
    if isinstance(value, Aim):
        return f"{value.angle:g}° at {value.speed:g}" + (
            "" if value.place is None else f" from {value.place:g}"
        )
    if isinstance(value, float):
        digits = 12 if name in _TO_BRING else 3 if shots else 6
        return f"{float(f'{value:.{digits}g}'):,.12g}"
    return f"{value:,}" if type(value) is int and name != "seed" else str(value)
