"""The true house edge of a marble game, by area and by simulation.

Only the names in `__all__` are public. They load on first use, so that importing costs nothing.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lightyear.api import *  # noqa: F403

# ruff: noqa: F405
__all__ = [
    "AreaOdds",
    "Board",
    "BoardError",
    "Comparison",
    "Fitting",
    "HouseEdge",
    "PlayerEdge",
    "Simulation",
    "Skill",
    "Stall",
    "Trace",
    "Tuning",
    "area_odds",
    "compare",
    "draw",
    "fit",
    "house_edge",
    "load_board",
    "night",
    "roll",
    "simulate",
    "skill",
    "trace",
    "tune",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'lightyear' has no attribute {name!r}")
    from lightyear import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
