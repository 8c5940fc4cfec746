from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lightyear.files.errors import InputError
from lightyear.files.numbers import (
    parse_angle,
    parse_float,
    parse_length,
    parse_money,
    parse_number,
    parse_speed,
)

NUMBERS = {
    "12": "12", "010": "10", "-.5": "-0.5", "1e6": "1000000", "1_000": "1000", "3/4": "0.75",
    "1½": "1.5", "1,5": "1.5", "0,500": "0.5", "1234,567": "1234.567", "1.500": "1.5",
    "-1 1/2": "-1.5", "1,500.25": "1500.25",
    "1.500,25": "1500.25", "1,000,000": "1000000", "−3": "-3",
    "１２": "12", "\xa07 ": "7",
}  # fmt: skip


@pytest.mark.parametrize(("text", "value"), NUMBERS.items())
def test_numbers(text, value):
    assert parse_number(text) == Decimal(value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "no",
        "1:30",
        "0x10",
        "1/0",
        "1,2,3",
        "120 240",
        "5-3",
        "5-3/2",
        "--1",
        "nan",
        ".inf",
        "1e999",
        "3 cm",
    ],
)
def test_not_numbers(text):
    with pytest.raises(InputError):
        parse_number(text)


@pytest.mark.parametrize(
    ("parse", "text"), [(parse_number, "1,500"), (parse_float, "1,500"), (parse_money, "€1.500")]
)
def test_two_readings_are_both_named(parse, text):
    with pytest.raises(InputError, match=r"1500 or 1\.5;"):
        parse(text)


def test_units_convert_exactly():
    assert parse_length("1.5 in", "cm") == Decimal("3.81")
    assert parse_length("2FT", "in") == 24
    assert parse_length('3/4"', "mm") == Decimal("19.05")
    assert parse_speed("1,2 m/s", "cm") == 120
    assert parse_angle("5°") == parse_angle("5 degrees") == 5
    for parse, text in (
        (parse_angle, "5%"),
        (parse_angle, "1 rad"),
        (parse_money, "50¢"),
        (parse_money, "5k"),
    ):
        with pytest.raises(InputError):
            parse(text)
    with pytest.raises(InputError):
        parse_speed("3 m/min", "cm")


@pytest.mark.parametrize(
    ("text", "value"),
    [("$200", "200"), ("-$5", "-5"), ("$-5", "-5"), ("2,50 €", "2.5"), ("1 500 KR", "1500")],
)
def test_money(text, value):
    assert parse_money(text, "kr") == Decimal(value)


@settings(derandomize=True, database=None)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_float_comes_back_exactly(value):
    assert repr(parse_float(repr(value))) == repr(value)
