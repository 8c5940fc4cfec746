"""The areas: each shape's formula, and each outcome's sum."""

import math
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from lightyear.analysis.rounding import area_text
from lightyear.area.chances import Areas, measure_areas, outcome_chances
from lightyear.area.formulas import area_formula, short_fraction
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import MISS, Board, Figure
from lightyear.files.text import numbered
from lightyear.report.wording.working.arithmetic import Line, Term, fraction, given, rounded, total

_LONGEST_DENOMINATOR = 1000


class ShapeStep(NamedTuple):
    title: str
    formula: str
    numbers: str
    # The exact area, such as 100π, if later steps use that in place of the rounded one.
    exactly: str
    area: str

    @property
    def text(self) -> str:
        return " = ".join(filter(None, ("area", self.formula, self.numbers, self.exactly, self.area)))


class AreaWorking(NamedTuple):
    shapes: list[ShapeStep]
    # Sentences on the slots that the target cuts, which have no formula, and on a miss that has no area.
    notes: list[str]
    lines: list[Line]
    # The area of each outcome that has any.
    by_outcome: dict[str, Term]
    target: Term
    # Whether every slot is a short fraction of the target.
    uses_fractions: bool


def area_working(board: Board, pi: float | None = None, more_decimals: int = 0) -> AreaWorking:
    areas, slots = measure_areas(board, pi), lay_out(board).slots
    unit, squares = _exact_unit(areas), f"{board.units}²"

    def text(area: float) -> str:
        return area_text(area, areas.target, more_decimals)

    def printed(area: float) -> Decimal:
        return Decimal(text(area).replace(",", ""))

    def term(area: float) -> Term:
        if unit is None:
            return given(printed(area), is_exact=False)
        return _exact((short_fraction(area / areas.target) or 0) * unit.target, unit.name)

    def step(title: str, figure: Figure, *, counts_whole: bool) -> ShapeStep:
        formula, numbers, area = area_formula(figure, pi)
        exactly = ""
        if unit and counts_whole and (unit.name or term(area).value != Fraction(printed(area))):
            exactly = term(area).text
        return ShapeStep(f"{title} ({figure.shape})", formula, numbers, exactly, f"{text(area)} {squares}")

    def line(name: str, terms: Term, decimals: int) -> Line:
        if unit:
            return Line(outcomes[name], terms.text, _exact(terms.value, unit.name))
        result = Decimal(f"{terms.value * 10**decimals}e-{decimals}")
        return Line(outcomes[name], terms.text, given(result, is_exact=False))

    outcomes, target = {each.name: each for each in board.outcomes}, (board.target or board.table).figure
    by_figure: dict[Figure, list[int]] = defaultdict(list)
    parts: dict[str, Counter[Term]] = defaultdict(Counter)
    notes, uncut = [], set()
    for slot, name, whole, inside in zip(slots, board.slot_outcomes, areas.whole, areas.inside, strict=True):
        by_figure[slot.figure].append(slot.number)
        if inside < whole:
            part = " = ".join(dict.fromkeys((term(inside).text, text(inside))))
            notes.append(f"Only {part} {squares} of slot {slot.number} is inside the target, and counts.")
        else:
            uncut.add(slot.figure)
            inside = area_formula(slot.figure, pi).area
        if inside and name != MISS:
            parts[name][term(inside)] += 1
    shapes = [step("Target" if board.target else "Target, the whole table", target, counts_whole=True)]
    shapes += [
        step(numbered("slot", numbers).capitalize(), figure, counts_whole=figure in uncut)
        for figure, numbers in by_figure.items()
    ]
    target_area = term(area_formula(target, pi).area)
    decimals = max(
        len(each.text.partition(".")[2]) for terms in (*parts.values(), [target_area]) for each in terms
    )
    lines = {
        name: line(name, total(given(count) * area for area, count in parts[name].items()), decimals)
        for name in outcomes
        if name in parts
    }
    if outcome_chances(board, areas)[MISS]:
        rest = target_area
        for each in lines.values():
            rest -= each.result
        lines[MISS] = line(MISS, rest, decimals)
    else:
        notes.append("The slots cover the whole target, so no area is left for a miss.")
    by_outcome = {name: each.result for name, each in lines.items()}
    return AreaWorking(shapes, notes, [*lines.values()], by_outcome, target_area, unit is not None)


class _Unit(NamedTuple):
    """The target's exact area, as a multiple of π or, if the name is empty, as a plain number."""

    name: str
    target: Fraction


def _exact_unit(areas: Areas) -> _Unit | None:
    shares = [short_fraction(share) for share in set(areas.slot_chances)]
    if None in shares or math.lcm(*(each.denominator for each in shares if each)) > _LONGEST_DENOMINATOR:
        return None
    for name, size in (("", 1.0), ("π", math.pi)):
        target = areas.target / size
        as_decimal = Fraction(f"{target:.8g}")
        if math.isclose(as_decimal, target, rel_tol=1e-13):
            return _Unit(name, as_decimal)
        if as_fraction := short_fraction(target):
            return _Unit(name, as_fraction)
    return None


def _exact(value: Fraction, unit: str) -> Term:
    decimal = rounded(value, 6, is_exact=True)
    return decimal if decimal.is_exact and not unit else fraction(value, unit)
