"""All that the page needs to know of one board. assets/web/board.d.ts describes it."""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from lightyear.analysis.live.darts import DART_SECONDS, SPIN_SECONDS, throw
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.progress import Progress
from lightyear.analysis.request import Request
from lightyear.analysis.results import Odds
from lightyear.analysis.rounding import UNKNOWN, margin_of, money, percent, percent_range, significant
from lightyear.analysis.shots.files import outcome_cells
from lightyear.analysis.shots.runs import roll_run, whole
from lightyear.area.chances import measure_areas
from lightyear.board.geometry.label_spots import label_spot
from lightyear.board.geometry.layout import lay_out
from lightyear.board.model import Board, Outcome, PayLine, RollingBoard, can_roll
from lightyear.board.totals import move_of
from lightyear.files.text import printable
from lightyear.payout.rules import MOST_RETRIES, best_line, rising_lines, sequel_of
from lightyear.physics.choosing import quickest_engine
from lightyear.physics.launches import WOBBLES, Wobble, wobble_on
from lightyear.report.wording.odds import chance_text
from lightyear.report.wording.paytable import line_spans
from lightyear.report.wording.prizes import is_name_needless, played_sequel, prize_text, worth_text
from lightyear.report.wording.rules import rules_in_words
from lightyear.ui.game.outcomes import outcome_colors, possible_outcomes
from lightyear.ui.game.state.control import kind_of
from lightyear.ui.game.state.session import STAKES_IN_WALLET, is_jackpot
from lightyear.ui.web.kernels import packed_tables
from lightyear.ui.web.picture import picture_of

_PRECISION, _MOST_SHOTS = 0.01, 200_000
_DARTS = 1000
_SEED = 1
"""It is fixed, so that the same boards give the same page."""
_TO_ONE_DECIMAL = 0.005


def board_data(board: Board, progress: Progress) -> dict[str, Any]:
    kind = kind_of(board)
    area, by_marble = odds_by_area(board), None
    if can_roll(board):
        request = Request(seed=_SEED, shots=_MOST_SHOTS, precision=_PRECISION, engine=quickest_engine(board))
        by_marble = whole(roll_run(board, request, progress).result)
    interval = by_marble.house_edge_interval if by_marble else None
    before, _, after = money(board, Decimal(987)).partition("987")
    return {
        "name": printable(board.name),
        "author": printable(board.author or ""),
        "money": [printable(before), printable(after)],
        "wallet": float(STAKES_IN_WALLET * board.rules.stake),
        "kind": kind,
        "rulesInWords": list(map(printable, rules_in_words(board))),
        "rules": rules_data(board),
        "outcomes": [_outcome(board, each, area, by_marble) for each in board.outcomes],
        "listed": list(map(board.outcomes.index, possible_outcomes(board))),
        "slots": _slots(board),
        "cells": outcome_cells(board),
        "edges": {
            "area": percent(area.house_edge, _TO_ONE_DECIMAL),
            "marble": percent(by_marble.house_edge, margin_of(interval)) if by_marble else UNKNOWN,
            "interval": percent_range(interval) if interval else "",
        },
        "picture": picture_of(board, is_wheel=kind == "spin"),
        "rolling": rolling_data(board) if can_roll(board) else None,
        "darts": None if can_roll(board) else _darts(board, SPIN_SECONDS if kind == "spin" else DART_SECONDS),
    }


def rules_data(board: Board) -> dict[str, Any]:
    """A game holds its total, its cash and each toy. A shot multiplies them all, and adds its `gains`."""
    rules = board.rules
    toys = list(dict.fromkeys(each.label for each in rules.paytable or board.outcomes if each.label))

    def won(prize: Outcome | PayLine) -> list[float]:
        return [0 if prize.label else float(prize.prize), *(float(prize.label == toy) for toy in toys)]

    def move(outcome: Outcome) -> dict[str, Any]:
        gain, multiply, _ = move_of(outcome)
        gains = [float(gain), *([0] * (1 + len(toys)) if rules.paytable else won(outcome))]
        return {"sequel": sequel_of(outcome)._asdict(), "multiply": float(multiply), "gains": gains}

    def line(each: PayLine) -> dict[str, Any]:
        return {
            "least": each.least,
            "prize": float(each.prize),
            "won": won(each),
            "span": spans[each],
            "text": printable(prize_text(board, each, for_players=True)),
            "isBest": each == best_line(rules),
        }

    spans = line_spans(board)
    return {
        "stake": float(rules.stake),
        "turns": rules.turns,
        "retryLimit": MOST_RETRIES - 1 if rules.retry_limit is None else rules.retry_limit,
        "isStuckShotAgain": rules.stuck == "again",
        "toys": list(map(printable, toys)),
        "moves": list(map(move, board.outcomes)),
        "lines": list(map(line, rising_lines(rules))),
    }


def _outcome(board: Board, outcome: Outcome, area: Odds, by_marble: Odds | None) -> dict[str, Any]:
    worth = worth_text(board, outcome, for_players=True)
    name = outcome.name
    chance = area.probabilities[name]
    would_round_away = 1e-9 < min(chance, 1 - chance) < 1e-3
    return {
        "name": "" if is_name_needless(outcome, worth) else printable(name),
        "worth": printable(worth),
        "tag": played_sequel(board, outcome).tag,
        "color": "#{:02x}{:02x}{:02x}".format(*outcome_colors(board)[name]),
        "isJackpot": is_jackpot(board, outcome),
        "byArea": (round(chance, 9), percent(chance, None if would_round_away else _TO_ONE_DECIMAL)),
        "byMarble": by_marble and (by_marble.probabilities[name], chance_text(by_marble, name)),
    }


def _slots(board: Board) -> list[dict[str, Any]]:
    """The misses come first, so that a slot's number is its index."""
    names, shares = [each.name for each in board.outcomes], measure_areas(board).slot_chances
    spots = [((0, 0), 0), *map(label_spot, lay_out(board).slots)]
    return [
        {"outcome": names.index(name), "area": share, "at": at, "radius": radius}
        for name, share, (at, radius) in zip(
            board.landing_outcomes, [max(0, 1 - sum(shares)), *shares], spots, strict=True
        )
    ]


def rolling_data(board: RollingBoard) -> dict[str, Any]:
    launcher = board.launcher
    hands = {name: wobble_on(launcher, hand) for name, hand in {"casual": Wobble(), **WOBBLES}.items()}
    return {
        "engine": quickest_engine(board),
        "metres": board.metres_per_unit,
        "hasPegs": bool(board.obstacles),
        "launcher": launcher.model_dump() | {"length": launcher.length},
        "hands": {
            name: hand._replace(place=hand.place / board.metres_per_unit)._asdict()
            for name, hand in hands.items()
        },
        "tables": packed_tables(board),
    }


def _darts(board: Board, seconds: float) -> dict[str, Any]:
    """The page chooses a slot by its exact chance, and shows the dart at one of that slot's places."""
    places = defaultdict(list)
    for number in range(_DARTS):
        *_, landing = throw(board, 0, number)
        places[landing.slot].append([significant(each, 5) for each in (landing.x, landing.y)])
    return {"seconds": seconds, "places": places}
