"""Sums that carry their own text. Each is worked from the printed figures, so it checks on a calculator."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from lightyear.analysis.rounding import money, percent
from lightyear.board.model import Board, Outcome

# How tightly a term's text holds together, which decides where brackets go.
_SUM, _PRODUCT, _SINGLE = range(3)
_LONGEST_DENOMINATOR = 9999


@dataclass(frozen=True)
class Term:
    value: Fraction
    text: str
    is_exact: bool = True
    binding: int = _SINGLE

    def _within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    def _with(self, other: "Term", value: Fraction, text: str, binding: int) -> "Term":
        return Term(value, text, self.is_exact and other.is_exact, binding)

    def __add__(self, other: "Term") -> "Term":
        return self._with(other, self.value + other.value, f"{self.text} + {other._within(_PRODUCT)}", _SUM)

    def __sub__(self, other: "Term") -> "Term":
        return self._with(other, self.value - other.value, f"{self.text} − {other._within(_PRODUCT)}", _SUM)

    def __mul__(self, other: "Term") -> "Term":
        text = f"{self._within(_PRODUCT)} × {other._within(_PRODUCT)}"
        return self._with(other, self.value * other.value, text, _PRODUCT)

    def __truediv__(self, other: "Term") -> "Term":
        text = f"{self._within(_SINGLE)} ÷ {other._within(_SINGLE)}"
        return self._with(other, self.value / other.value, text, _PRODUCT)

    def __pow__(self, power: int) -> "Term":
        if power == 1:
            return self
        return Term(self.value**power, f"{self._within(_SINGLE)}^{power}", self.is_exact)


def _signed(value: Fraction, digits: str, is_exact: bool, binding: int) -> Term:
    return Term(value, f"−{digits}", is_exact, _SUM) if value < 0 else Term(value, digits, is_exact, binding)


def given(number: Decimal | int, *, is_exact: bool = True) -> Term:
    """A number written with exactly the digits that it has."""
    return _signed(Fraction(number), f"{Decimal(number).copy_abs():,f}", is_exact, _SINGLE)


def fraction(value: Fraction, unit: str = "") -> Term:
    """Such as 4/7, or with a unit, 100π/7. The term's value counts the units."""
    unit = unit if value else ""
    above = "" if unit and abs(value.numerator) == 1 else f"{abs(value.numerator):,}"
    below = f"/{value.denominator:,}" if value.denominator > 1 else ""
    return _signed(value, above + unit + below, True, _PRODUCT if below or (unit and above) else _SINGLE)


def rounded(value: Fraction, decimals: int, *, is_exact: bool) -> Term:
    """Halves go away from 0, as taught, and zeros at the end are dropped."""
    units = math.floor(abs(value) * 10**decimals + Fraction(1, 2)) * (-1 if value < 0 else 1)
    while decimals and units % 10 == 0:
        units, decimals = units // 10, decimals - 1
    number = Decimal(f"{units}e-{decimals}")
    return given(number, is_exact=is_exact and Fraction(number) == value)


def total(terms: Iterable[Term]) -> Term:
    first, *others = [*terms] or [given(0)]
    return sum(others, first)


ONE = given(1)


class Line(NamedTuple):
    """`also` is the result again, as a percentage or as money."""

    label: str | Outcome
    sum: str
    result: Term
    also: str = ""

    @property
    def text(self) -> str:
        return " = ".join(dict.fromkeys(filter(None, (self.sum, self.result.text, self.also))))


class WorkingStep(NamedTuple):
    title: str
    words: str
    lines: list[Line]
    # Whether it is a long step on the way, which a page may fold up.
    is_aside: bool = False


@dataclass
class Worksheet:
    """The steps so far, with results rounded to `digits`. `is_enough` holds while they give true answers."""

    board: Board
    digits: int
    uses_fractions: bool
    is_enough: bool = True
    steps: list[WorkingStep] = field(default_factory=list)
    # The line that gives the chance of reaching each turn from the second on, if a game can end early.
    reach: dict[int, Line] = field(default_factory=dict)

    def add_step(self, title: str, words: str, lines: Iterable[Line]) -> None:
        self.steps.append(WorkingStep(title, words, [*lines]))

    def result(self, term: Term, *, is_money: bool = False) -> Term:
        value = term.value
        whole_digits = len(str(abs(value.numerator) * 10**20 // value.denominator)) - 20
        decimals = min(max(self.digits - whole_digits, self.digits - 2), self.digits + 12)
        decimal = rounded(value, decimals, is_exact=term.is_exact)
        is_short = self.uses_fractions and term.is_exact and value.denominator <= _LONGEST_DENOMINATOR
        return fraction(value) if is_short and not (is_money and decimal.is_exact) else decimal

    def line(self, label: str | Outcome, term: Term, *, is_money: bool = False) -> Line:
        return Line(label, term.text, self.result(term, is_money=is_money))

    def chance(self, label: str | Outcome, term: Term, truth: float) -> Line:
        return self._answer(self.line(label, term), truth, percent)

    def amount(self, label: str, term: Term, truth: float) -> Line:
        line = self.line(label, term, is_money=True)
        return self._answer(line, truth, lambda amount: money(self.board, amount))

    def _answer(self, line: Line, truth: float, written: Callable[[float], str]) -> Line:
        found = float(line.result.value) * (1 + 1e-14)  # so that a half rounds up
        if math.isclose(found, truth, rel_tol=1e-11, abs_tol=1e-13):  # so it rounds as in other tables
            found = truth
        self.is_enough &= written(found) == written(truth)
        return line._replace(also=written(found).replace("-", "−", found < 0))
