"""Scalar functions run as plain Python in a single shot, and compiled in a batch.

Both give the same bits as long as a function keeps to + - * / and `sqrt` (not `hypot` or `**`) and never
divides by zero. A dataclass in the one is a numpy record in the other, with the same attributes.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

SCALAR_FUNCTIONS: list[Callable[..., Any]] = []


def scalar(function: Function) -> Function:
    """Mark a function as one that compiled code may call, without importing the compiler."""
    SCALAR_FUNCTIONS.append(function)
    return function


@cache
def record_type(dataclass: type) -> np.dtype[np.void]:
    """The numpy record with the fields of a dataclass of floats and ints."""
    return np.dtype([(field.name, "f8" if field.type is float else "i8") for field in fields(dataclass)])
