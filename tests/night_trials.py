"""Generated rules with long tails, and sampled nights of them."""

import numpy as np
from builders import build

from lightyear.analysis.night import plan_night
from lightyear.files.errors import InputError

GAMES = (1, 3, 10, 50, 200, 200, 500, 1200)


def board_of(rules, outcomes):
    slots = [
        {"shape": "circle", "diameter": 5, "at": [10 * place, 50], "outcome": name}
        for place, name in enumerate(outcomes)
    ]
    return build(slots=slots, rules=rules, outcomes={"miss": {"then": "next_turn"}} | outcomes)


def long_tailed(seed):
    """Rules, outcomes, chances and payouts. Some have a penalty, a retry, a paytable or an ending."""
    draw = np.random.default_rng(seed)
    kind, rules = seed % 5, {"stake": 1, "turns": int(draw.integers(2, 21))}
    outcomes = {
        "small": {"prize": float(draw.choice([0.1, 0.25, 1, 3]))},
        "boost": {"multiply": float(draw.choice([1.5, 2, 2.5, 3, 5, 7.5, 10, 10]))},
    }
    chances = {"small": draw.uniform(0.1, 0.4), "boost": draw.uniform(0.005, 0.1)}
    if kind == 1:
        outcomes["other"] = {"prize": -outcomes["small"]["prize"]}
    elif kind == 2:
        outcomes["other"] = {"prize": outcomes["small"]["prize"] * (seed % 2), "then": "retry"}
        rules["retry_limit"] = 1
    elif kind == 3:
        outcomes = {"small": {"points": 1}, "boost": {"multiply": int(outcomes["boost"]["multiply"] + 0.5)}}
        lines = ((2, 0.35), (8, 4), (40, 55.55), (900, 25_000))
        rules["paytable"] = [{"from": least, "prize": prize} for least, prize in lines]
    elif kind == 4:
        outcomes["other"] = {"prize": 7, "then": "game_over"}
    if "other" in outcomes:
        chances["other"] = draw.uniform(0.02, 0.2)
    chances["miss"] = 1 - sum(chances.values())
    try:
        board_of(rules, outcomes)
    except InputError:  # too many different totals
        return long_tailed(seed + 1000)
    payouts = payouts_of(rules, outcomes, chances)
    usual = np.minimum(abs(payouts), np.quantile(payouts, 0.99)).mean()
    rules["stake"] = max(0.25, round(4 * float(usual) * draw.uniform(0.8, 2)) / 4)
    return rules, outcomes, chances, payouts


def payouts_of(rules, outcomes, chances):
    """A million evenly spaced quantiles of a game's payout, from following every total shot by shot."""

    def joined(parts):
        totals, weights = map(np.concatenate, zip(*parts, strict=True))
        totals, places = np.unique(totals[weights > 1e-13], return_inverse=True)
        return totals, np.bincount(places, weights[weights > 1e-13])

    going, ended, limit = (np.zeros(1), np.ones(1)), [], rules.get("retry_limit", 0)
    for _ in range(rules["turns"]):
        later = []
        for retries in range(limit + 1):
            totals, weights = going
            for name, chance in chances.items():
                shot = outcomes.get(name, {})
                gain = shot.get("prize", shot.get("points", 0))
                after = totals * shot.get("multiply", 1) + gain, weights * chance
                if shot.get("then") == "retry" and retries < limit:
                    going = after
                else:
                    (ended if shot.get("then") == "game_over" else later).append(after)
        going = joined(later)
    totals, weights = joined([*ended, going])
    if lines := rules.get("paytable"):
        reached = np.searchsorted([line["from"] for line in lines], totals, "right")
        totals = np.array([0, *(line["prize"] for line in lines)])[reached]
    return totals.repeat(np.diff(np.round(weights.cumsum() * 1_000_000), prepend=0).astype(int))


def night_trial(seed, nights):
    """Whether a night's figures agree with so many sampled nights, and the figures in words."""
    rules, outcomes, chances, payouts = long_tailed(seed)
    games, draw = GAMES[seed % len(GAMES)], np.random.default_rng(seed)
    night = plan_night(board_of(rules, outcomes), chances, games)
    gains = payouts - rules["stake"]
    behind, deepest = np.zeros(nights), np.zeros(nights)
    for _ in range(games):
        behind += gains[draw.integers(len(gains), size=nights)]
        np.maximum(deepest, behind, out=deepest)
    loss = (behind > 1e-9).mean()
    covered, by_less = ((deepest <= night.cash_float + nudge).mean() for nudge in (1e-9, -1e-9))

    def luck(share):
        return 3.5 * np.sqrt(share * (1 - share) / nights) + 2 / nights

    least, most = night.loss_probability_bounds
    # A night that is too rough for one figure gives its float as a range.
    is_in_range = night.is_too_rough and (deepest < night.cash_float_bounds[0]).mean() <= 0.99 + luck(0.99)
    passed = (
        abs(night.loss_probability - loss) <= 0.005
        and least - luck(loss) <= loss <= most + luck(loss)
        and covered >= 0.99 - 0.005
        and (covered <= 0.99 + 0.005 or is_in_range or by_less <= 0.99 + luck(0.99))
    )
    state = "exact" if night.exact else "too rough" if night.is_too_rough else "bounded"
    return (
        bool(passed),
        f"{seed}: {games} games, {state}, loss {night.loss_probability:.2%} ({least:.2%} to {most:.2%}) "
        f"against {loss:.2%}, float {night.cash_float:g} covers {covered:.2%}",
    )
