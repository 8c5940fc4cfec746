"""The page's script in V8, against the Python that it is translated from."""

import base64
import json
import math
import random
import zlib
from decimal import Decimal

import numpy as np
import pytest
from builders import build
from py_mini_racer import MiniRacer

import lightyear
from lightyear.board.loading import shipped_boards
from lightyear.board.model import can_roll
from lightyear.payout.rules import GameState, payout_of, step
from lightyear.physics.choosing import make_engine, quickest_engine
from lightyear.physics.engine import starts_of
from lightyear.physics.launches import RandomLaunches, launches_of
from lightyear.ui.web.board_data import rolling_data, rules_data
from lightyear.ui.web.page import script_of
from lightyear.ui.web.translation import translated

ROLLING = [name for name in shipped_boards() if can_roll(lightyear.load_board(name))]
LANDING = ("slot", "ending", "time", "x", "y", "steps")


@pytest.fixture
def run():
    with MiniRacer() as v8:
        for module in ("engine", "ledger", "shots"):
            v8.eval(f"globalThis.{module} = (code) => {{ {script_of(module)}; return eval(code); }}")

        def result_of(module, code, **given):
            names = "".join(f"const {name} = {json.dumps(value)};" for name, value in given.items())
            return json.loads(v8.eval(f"JSON.stringify({module}({json.dumps(names + code)}))"))

        yield result_of


def in_page(run, board, code, **given):
    """V8 by itself cannot decompress, so the tables come as plain numbers."""
    rolling = rolling_data(board)
    tables = {
        name: np.frombuffer(zlib.decompress(base64.b64decode(text)), np.int32).tolist()
        for name, text in rolling.pop("tables").items()
    }
    loading = """
        const bytes = Object.entries(tables).map(([name, words]) => [name, Int32Array.from(words).buffer]);
        const engine = new Engine(rolling, Object.fromEntries(bytes));"""
    return run("engine", loading + code, rolling=rolling, tables=tables, **given)


def native(board, launches):
    return [
        list(row) for row in make_engine(quickest_engine(board), board).roll(launches)[list(LANDING)].tolist()
    ]


@pytest.mark.parametrize(
    ("name", "lean"), [*((name, 0) for name in ROLLING), ("pegs", 1.5), ("bagatelle", -1)]
)
def test_the_translated_engines_land_bit_for_bit_as_the_native_ones(run, name, lean):
    board = lightyear.load_board(name).changed({"table.lean": lean})
    launches = RandomLaunches(board.launcher, 1).take(0, 200)
    code = """starts.map(([x, y, velocity_x, velocity_y]) => {
        const landing = engine.roll(engine.place({ x, y, velocity_x, velocity_y }), Infinity);
        return fields.map((field) => landing[field]);
    })"""
    assert in_page(run, board, code, starts=starts_of(board, launches).tolist(), fields=LANDING) == native(
        board, launches
    )


@pytest.mark.parametrize("name", ["pegs", "plinko", "bagatelle"])
def test_the_pages_own_launches_replay_bit_for_bit(run, name):
    board = lightyear.load_board(name).changed({"table.lean": 0.4})
    code = "Array.from({ length: 300 }, () => launchOf({ rolling }, 'casual'))"
    made = run("shots", code, rolling=rolling_data(board))
    starts = in_page(run, board, "made.map((launch) => Object.values(engine.startOf(launch)))", made=made)
    launches = launches_of(*np.array([list(each.values()) for each in made]).T)
    assert starts == [list(row) for row in starts_of(board, launches).tolist()]


def test_every_angle_is_made_portable_by_a_tiny_move(run):
    # Near a third of a degree, even steps of a billionth leave the sine's rounding as it was.
    code = """Array.from({ length: 400000 }, (_, n) => n / 1e6)
        .reduce((most, angle) => Math.max(most, Math.abs(portable(angle) - angle)), 0)"""
    assert 0 < run("shots", code) <= 1e-5


def test_a_hand_wobbles_by_its_standard_deviations(run):
    board = build(launcher={"at": [0, 0], "to": [20, 0], "angle": [-30, 30], "speed": 100})
    code = """const aim = { angle: 5, speed: 100, place: 0 };
        Array.from({ length: 20000 }, () => launchOf({ rolling }, "novice", aim))"""
    angles, speeds, places = np.array(
        [list(each.values()) for each in run("shots", code, rolling=rolling_data(board))]
    ).T
    # The speed is fixed, so it has the launcher's scatter, and a place beyond the line's end is reflected.
    found = angles.mean(), angles.std(), speeds.std(), places.mean()
    assert found == pytest.approx((5, 6, 1.5, math.sqrt(2 / math.pi)), rel=0.05) and places.min() >= 0


def generated_game(seed):
    draw, has_paytable = random.Random(seed), seed % 2
    outcomes = {}
    for name in ("a", "b", "c", "d", "miss"):
        then = draw.choice(["next_turn"] * 3 + ["retry", "game_over"]) if name != "a" else "next_turn"
        multiply = 1 if then == "retry" else draw.choice([1, 1, 2, 0, 3 if has_paytable else 0.5])
        worth = (
            {"points": draw.randrange(30)} if has_paytable else {"prize": draw.choice([-0.3, 0, 0.1, 2.55])}
        )
        if not has_paytable and worth["prize"] >= 0 and draw.random() < 0.3:
            worth["label"] = "Kite"
        outcomes[name] = worth | {"then": then, "multiply": multiply}
    rules = {"stake": 1.5, "turns": draw.randint(1, 5), "stuck": draw.choice(["miss", "again"])}
    rules |= {"retry_limit": draw.randrange(3)} if seed % 3 else {}
    if has_paytable:
        rules["paytable"] = [
            {"from": 40, "prize": 3, "label": "Kite"},
            {"from": 10, "prize": 0.25},
            {"from": 90, "prize": 0},
        ]
    row = {
        "shape": "circle",
        "diameter": 5,
        "at": [0, 50],
        "grid": {"columns": 4, "rows": 1, "spacing": [9, 0]},
    }
    return build(slots=[row | {"outcome": list("abcd")}], outcomes=outcomes, rules=rules)


def test_generated_games_pay_as_in_python(run):
    code = """const ledger = new Ledger(rules);
        shots.map((outcome) => {
            const { turnsLeft, retries, held } = ledger.add(outcome);
            return [turnsLeft, retries, held[0], ledger.paid];
        })"""
    for seed in range(40):
        board = generated_game(seed)
        shots = random.Random(seed).choices(range(len(board.outcomes)), k=120)
        state, paid, expected = GameState(board.rules.turns), Decimal(0), []
        for index in shots:
            state = step(board.rules, state, board.outcomes[index])
            paid += 0 if state.turns_left else payout_of(board.rules, state.total)
            expected.append([state.turns_left, state.retries, float(state.total), float(paid)])
            state = state if state.turns_left else GameState(board.rules.turns)
        assert np.array(run("ledger", code, rules=rules_data(board), shots=shots)) == pytest.approx(
            np.array(expected)
        )


def test_a_multiplier_doubles_the_toys_and_the_cash_apart(run):
    outcomes = {"bear": {"prize": 4, "label": "Bear"}, "coin": {"prize": 0.1}, "double": {"multiply": 2}}
    row = {
        "shape": "circle",
        "diameter": 5,
        "at": [0, 50],
        "grid": {"columns": 3, "rows": 1, "spacing": [9, 0]},
    }
    board = build(
        slots=[row | {"outcome": list(outcomes)}], outcomes=outcomes, rules={"stake": 1, "turns": 3}
    )
    shots = [[each.name for each in board.outcomes].index(name) for name in outcomes]
    code = "const ledger = new Ledger(rules); shots.map((each) => ledger.add(each)).at(-1).held"
    assert run("ledger", code, rules=rules_data(board), shots=shots) == pytest.approx([8.2, 0.2, 2])


def pair(x: float) -> tuple[float, float]:
    return x, -x


def keeps_a_tuple(x):
    both = pair(x)
    return both[0]


def counts_from_the_end(items):
    return items[-1]


def has_a_long_number(x):
    return x + 9007199254740993


def takes_a_power(x):
    return x**2


@pytest.mark.parametrize("function", [keeps_a_tuple, counts_from_the_end, has_a_long_number, takes_a_power])
def test_what_would_differ_in_javascript_is_refused(function):
    with pytest.raises(NotImplementedError, match="line"):
        translated({"tried": function}, (), {})
