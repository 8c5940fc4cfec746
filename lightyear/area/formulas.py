"""A figure's area as a student would work it out."""

import math
from fractions import Fraction
from typing import NamedTuple

from lightyear.board.geometry.rails import border_of, centre_line
from lightyear.board.geometry.strokes import area_within
from lightyear.board.model import Circle, Figure, Polygon, Rail, Rectangle, Sector, Trapezoid

_MOST_CORNERS_SHOWN = 6


class AreaFormula(NamedTuple):
    formula: str
    numbers: str
    area: float


def area_formula(figure: Figure, pi: float | None = None) -> AreaFormula:
    written, pi = ("π", math.pi) if pi is None else (_plain(pi), pi)
    match figure:
        case Circle(radius=radius):
            return AreaFormula("π × radius²", f"{written} × {_plain(radius)}²", pi * radius**2)
        case Rectangle(width=width, height=height, top_radius=radius):
            box = AreaFormula("width × height", f"{_plain(width)} × {_plain(height)}", width * height)
            if not radius:
                return box
            return AreaFormula(
                f"{box.formula} − (2 − π ÷ 2) × radius²",
                f"{box.numbers} − (2 − {written} ÷ 2) × {_plain(radius)}²",
                box.area - (2 - pi / 2) * radius**2,
            )
        case Trapezoid(bases=(lower, upper), height=height):
            return AreaFormula(
                "(base + base) ÷ 2 × height",
                f"({_plain(lower)} + {_plain(upper)}) ÷ 2 × {_plain(height)}",
                (lower + upper) / 2 * height,
            )
        case Sector():
            return _sector(figure, written, pi)
        case Polygon():
            return _shoelace(figure)
        case Rail():
            return _rail(figure, written, pi)


def short_fraction(number: float) -> Fraction | None:
    """The fraction that this is, but for a computer's rounding, if it has a denominator of up to 1,000."""
    near = Fraction(number).limit_denominator(1000)
    return near if math.isclose(near, number, rel_tol=1e-12) else None


def _plain(number: float) -> str:
    """As it was most likely typed, such as 2.5 or (360/7)."""
    text = f"{number + 0.0:.12g}"
    if not math.isclose(float(f"{number:.9g}"), number, rel_tol=1e-13) and (near := short_fraction(number)):
        text = f"({near})"
    return text.replace("-", "−")


def _sector(figure: Sector, written: str, pi: float) -> AreaFormula:
    formula, numbers = "radius²", f"{_plain(figure.radius)}²"
    if figure.inner_radius:
        formula, numbers = "(radius² − inner radius²)", f"({numbers} − {_plain(figure.inner_radius)}²)"
    formula, numbers = f"π × {formula}", f"{written} × {numbers}"
    if figure.degrees < 360:
        formula, numbers = f"sweep ÷ 360 × {formula}", f"{_plain(figure.degrees)} ÷ 360 × {numbers}"
    return AreaFormula(
        formula, numbers, figure.degrees / 360 * pi * (figure.radius**2 - figure.inner_radius**2)
    )


def _rail(figure: Rail, written: str, pi: float) -> AreaFormula:
    """A strip and two half circles, less what is covered twice: inside tight bends, and at crossings."""
    length, thickness = math.fsum(stroke.length for stroke in centre_line(figure)), figure.thickness
    strip, end_square = length * thickness, (thickness / 2) ** 2
    formula = "length × thickness + π × (thickness ÷ 2)²"
    numbers = f"{_plain(length)} × {_plain(thickness)} + {written} × ({_plain(thickness)} ÷ 2)²"
    overlap = strip + math.pi * end_square - math.fsum(map(area_within, border_of(figure) or ()))
    if overlap <= strip * 1e-9:
        return AreaFormula(formula, numbers, strip + pi * end_square)
    return AreaFormula(
        f"{formula} − overlap", f"{numbers} − {_plain(overlap)}", strip + pi * end_square - overlap
    )


def _shoelace(figure: Polygon) -> AreaFormula:
    points = figure.points
    terms = [a[0] * b[1] - b[0] * a[1] for a, b in zip(points, points[1:] + points[:1], strict=True)]
    total = math.fsum(terms)
    shown = terms if len(terms) <= _MOST_CORNERS_SHOWN else [total]
    numbers = " + ".join(map(_plain, shown)).replace("+ −", "− ")
    return AreaFormula("|Σ (x × next y − next x × y)| ÷ 2", f"|{numbers}| ÷ 2", abs(total) / 2)
