"""Changes to every length of a part at once: another size, or other units."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from lightyear.board.changing.measuring import tidy
from lightyear.board.changing.paths import Part, replaced
from lightyear.board.geometry.rails import bends_fit, roomiest_bend
from lightyear.board.keys import Kind, keys_of
from lightyear.board.model import METRES_PER_UNIT, Board, Figure, Rail, Rectangle, Units
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_length

_WITH_ITS_OWN_UNIT = re.compile(r"\d[\d.,/ ]*(?:mm|cm|m|in|ft)")


def with_lengths(part: Part, change: Callable[[float], float]) -> Part:
    """With `change` applied to each length and speed, however deep."""

    def changed(value: Any, is_length: bool) -> Any:
        if isinstance(value, tuple):
            return tuple(changed(each, is_length) for each in value)
        if isinstance(value, BaseModel):
            values = {
                name: changed(getattr(value, name), key.kind.is_length or key.kind is Kind.SPEED)
                for name, key in keys_of(type(value)).items()
            }
            return mended(value.model_copy(update=values))
        return change(value) if is_length and value is not None else value

    whole: Part = changed(part, False)
    return whole


def mended(figure: Figure | Any) -> Any:
    """With its roundings no larger than it has room for. Any other part is left as it is."""
    if isinstance(figure, Rail) and figure.bend_radius and not bends_fit(figure):
        return replaced(figure, ("bend_radius",), widest_bend(figure))
    if isinstance(figure, Rectangle) and figure.top_radius > (most := min(figure.width / 2, figure.height)):
        return replaced(figure, ("top_radius",), most)
    return figure


def widest_bend(rail: Rail) -> float:
    """A round radius that all of its bends have room for, or 0 if it has none."""
    most = roomiest_bend(rail)[0]
    return float(f"{0.995 * most:.3g}") if rail.thickness * 1e-3 < most < rail.thickness * 1e6 else 0.0


def in_units(board: Board, units: Units, text: str = "") -> Board:
    """The same board, measured in other units. Lengths that `text` gives with a unit keep their spelling."""
    factor, converted = board.metres_per_unit / METRES_PER_UNIT[units], replaced(board, ("units",), units)
    exact: dict[float, float] = {}
    for written in set(_WITH_ITS_OWN_UNIT.findall(text)):
        with suppress(InputError):
            length = float(parse_length(written, units))
            exact |= {tidy(converted, each): each for each in (length, -length, length / 2)}

    def convert(length: float) -> float:
        rounded = tidy(converted, length * factor)
        # What the last change of units rounded comes back whole.
        short = float(f"{rounded:.5g}")
        return exact.get(
            rounded, short if abs(short - rounded) * converted.metres_per_unit < 1.6e-7 else rounded
        )

    return board if units == board.units else with_lengths(converted, convert)
