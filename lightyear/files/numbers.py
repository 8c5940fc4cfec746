"""Numbers as people type them. A form with two readings is refused, never guessed."""

import math
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from lightyear.files.errors import InputError
from lightyear.files.text import quoted

LARGEST = Decimal("1e15")
SMALLEST_MONEY = Decimal("1e-9")

METRES_IN = {
    "mm": Decimal("0.001"),
    "cm": Decimal("0.01"),
    "m": Decimal(1),
    "in": Decimal("0.0254"),
    "ft": Decimal("0.3048"),
}
UNIT_SPELLINGS = {
    **{unit: unit for unit in METRES_IN},
    **{
        prefix + ending: unit
        for prefix, unit in (("milli", "mm"), ("centi", "cm"), ("", "m"))
        for ending in ("metre", "metres", "meter", "meters")
    },
    **dict.fromkeys(("inch", "inches", '"', "″", "”"), "in"),
    **dict.fromkeys(("foot", "feet", "'", "′", "’"), "ft"),
}
_DEGREES = ("", "°", "º", "˚", "deg", "degree", "degrees")

_LOOKALIKES = str.maketrans(
    {"−": "-", "–": "-", "‐": "-", "‑": "-", "⁄": "/", "\u200b": "", "\ufeff": ""}
    | {chr(ord(sign) + 0xFEE0): sign for sign in "0123456789+-.,/%"}  # full width
    | {part: " " + unicodedata.normalize("NFKC", part).replace("⁄", "/") for part in "¼½¾⅓⅔⅛⅜⅝⅞"}
)
_QUANTITY = re.compile(r"([-+]?) ?([.,]?[0-9](?:[-0-9.,_/ '’]*[0-9])?\.?(?:[eE][-+]?[0-9]+)?) ?([^0-9]*)")
_PLAIN = re.compile(r"(?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_FRACTION = re.compile(r"(?:([0-9]+)[ -])?([0-9]+) ?/ ?([0-9]+)")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.'’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_ONE_GROUP = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_SPACED = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.?(?:inf|infinity|nan|∞)", re.IGNORECASE)


class UnusableNumberError(InputError):
    """The text is a number, but it has two readings or is out of all proportion."""


class Percentage(float):
    """A fraction that was typed with a % sign, and so is meant as it stands."""


def parse_number(text: str) -> Decimal:
    """A bare number: `12`, `1.5`, `1,5`, `3/4`, `1 1/2`, `1e6`, `1_000` or `1,000,000`."""
    value, unit = _quantity(text)
    if unit:
        raise InputError(f"{quoted(text)} is not a plain number")
    return value


def parse_share(text: str) -> Decimal:
    """A number, or a percentage: `35%` is 0.35."""
    value, unit = _quantity(text)
    if unit not in ("", "%"):
        raise InputError(f"{quoted(text)} is not a number or a percentage")
    return value / 100 if unit else value


def parse_angle(text: str) -> Decimal:
    """Degrees, with or without their sign."""
    value, unit = _quantity(text)
    if unit not in _DEGREES:
        raise InputError(f"{quoted(text)} is not an angle in degrees")
    return value


def parse_length(text: str, units: str) -> Decimal:
    """A length in `units`, converted if it names a unit of its own: `12 cm`, `1.5 in`."""
    value, unit = _quantity(text)
    if unit and unit not in UNIT_SPELLINGS:
        raise InputError(f"{quoted(text)} is not a length in mm, cm, m, in or ft")
    return value * METRES_IN[UNIT_SPELLINGS[unit]] / METRES_IN[units] if unit else value


def parse_speed(text: str, units: str) -> Decimal:
    """A speed in `units` per second, converted if it names a unit of its own: `1.2 m/s`."""
    value, unit = _quantity(text)
    length = re.sub(r" ?(?:/|per) ?(?:s|sec|second)$", "", unit)
    if unit and length not in UNIT_SPELLINGS:
        raise InputError(f"{quoted(text)} is not a speed in mm/s, cm/s, m/s, in/s or ft/s")
    return value * METRES_IN[UNIT_SPELLINGS[length]] / METRES_IN[units] if unit else value


def parse_money(text: str, currency: str = "") -> Decimal:
    """An amount, with a currency sign or the words of `currency` on either side: `-$5`, `200 €`."""
    bare = _tidy(text)
    for mark in (_tidy(currency), currency_sign(text)):
        if mark and not re.search("[-0-9.,]", mark.rstrip(".") or "."):
            around = rf"^([-+]?) ?{re.escape(mark)} ?| ?{re.escape(mark)}$"
            bare = re.sub(around, r"\1", bare, count=1, flags=re.IGNORECASE)
    digits = bare.lstrip("-+")
    if bare != _tidy(text) and _ONE_GROUP.fullmatch(digits):
        raise _two_readings(text, bare)
    if _SPACED.fullmatch(digits):
        bare = bare.replace(" ", "")
    value, unit = _quantity(bare, text)
    if unit:
        raise InputError(f"{quoted(text)} is not an amount of money")
    if 0 < abs(value) < SMALLEST_MONEY:
        raise UnusableNumberError(f"{quoted(text)} is below the limit of {SMALLEST_MONEY:f} for money")
    return value or Decimal(0)


def currency_sign(text: str) -> str:
    """The first sign such as $ or € in the text. Cents do not count: 50¢ is not 50."""
    return next((sign for sign in text if unicodedata.category(sign) == "Sc" and sign != "¢"), "")


def parse_float(text: str) -> float:
    """A table's cell as a finite float; `repr` of a float comes back exactly."""
    try:
        value = float(text)
    except ValueError:
        if not text:
            raise InputError("the cell is empty") from None
        if text.startswith("(") and text.endswith(")"):  # a spreadsheet's accounting format
            text = "-" + text[1:-1]
        return float(parse_number(text))
    if not math.isfinite(value):
        raise InputError(f"{quoted(text)} is not a finite number")
    return value


def plain(value: Decimal) -> str:
    """The shortest spelling without an exponent: 4, 2.5, 1000."""
    return f"{value.normalize():f}" if value else "0"


def written_money(amount: Decimal | float, currency: str, decimals: int | None = None) -> str:
    """By default with all of its digits, and with cents if it has any."""
    if decimals is None:
        exponent = int(Decimal(amount).normalize().as_tuple().exponent)
        decimals = 0 if exponent >= 0 else max(2, -exponent)
    digits = f"{abs(amount):,.{decimals}f}"
    sign = "-" if amount < 0 and digits.strip("0.,") else ""
    is_word = len(currency) > 1 and currency[-1].isalpha()
    return f"{sign}{digits} {currency}" if is_word else f"{sign}{currency}{digits}"


def snapped(value: float, quantum: float) -> float:
    """The nearest multiple, without the stray digits that would show in a file."""
    return round(round(value / quantum) * quantum, 9) + 0.0


def _tidy(text: str) -> str:
    return " ".join(text.translate(_LOOKALIKES).split())


@lru_cache(maxsize=4096)
def _quantity(text: str, typed: str | None = None) -> tuple[Decimal, str]:
    """The number, and the words after it in lower case. Messages quote `typed` if it is given."""
    typed, tidy = typed or text, _tidy(text)
    if _NOT_FINITE.fullmatch(tidy):
        raise InputError(f"{quoted(typed)} is not a finite number")
    parts = _QUANTITY.fullmatch(tidy) if len(tidy) <= 400 else None
    if parts and (group := _ONE_GROUP.fullmatch(parts[2])) and group[1] == ",":
        raise _two_readings(typed, parts[1] + parts[2])
    if not parts or (value := _magnitude(parts[2])) is None:
        raise InputError(f"{quoted(typed)} is not a number")
    if value > LARGEST:
        raise UnusableNumberError(f"{quoted(typed)} is too large: the limit is {LARGEST:,f}")
    return (value.copy_negate() if parts[1] == "-" and value else value), parts[3].casefold()


def _magnitude(digits: str) -> Decimal | None:
    if _PLAIN.fullmatch(digits):
        return Decimal(digits)
    if fraction := _FRACTION.fullmatch(digits):
        whole, above, below = (Decimal(part or 0) for part in fraction.groups())
        return whole + above / below if below and (not fraction[1] or above < below) else None
    if grouped := _GROUPED.fullmatch(digits):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}")
    with_point = digits.replace(",", ".")
    return Decimal(with_point) if _PLAIN.fullmatch(with_point) else None


def _two_readings(typed: str, digits: str) -> UnusableNumberError:
    large, small = re.sub("[.,]", "", digits), plain(Decimal(digits.replace(",", ".")))
    return UnusableNumberError(f"{quoted(typed)} could mean {large} or {small}; write the one you mean")
