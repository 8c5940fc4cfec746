"""Real tallies beside both methods, as plain text for the terminal and the page."""

from lightyear.analysis.results import Simulation
from lightyear.analysis.rounding import UNKNOWN, counted, percent
from lightyear.analysis.tallies.comparison import PINNED_MARGIN, Comparison, Fit, SlotGap, misses_affect_edge
from lightyear.analysis.tallies.significance import POWER
from lightyear.board.model import Board
from lightyear.report.wording.odds import edge_margin
from lightyear.report.wording.sentences import estimate_cells, gain_or_loss, house_takes, share_text

_MOST_SLOTS_NAMED = 6


def comparison_table(board: Board, comparison: Comparison) -> tuple[list[str], list[list[str]]]:
    """Headings, then a row for each compared outcome and a last one for the house edge."""
    observed, fits, rows = comparison.observed, _fits(comparison), []
    for name, count in observed.counts.items():
        seen = estimate_cells(observed.shares[name], observed.share_intervals[name])
        rows.append([name, f"{count:,}", *seen, *(_expected_share(fit, name) for fit in fits.values())])
    seen = estimate_cells(observed.house_edge, observed.house_edge_interval)
    expected = (percent(fit.house_edge, edge_margin(fit)) for fit in fits.values())
    rows.append(["House edge", "", *seen, *expected])
    return ["Outcome", "Count", "Observed", "95% interval", *fits], rows


def tally_verdict(board: Board, comparison: Comparison) -> list[str]:
    """Whether the tallies fit, and what they show."""
    observed, method = comparison.observed, "marble" if comparison.physics else "area"
    if comparison.is_rejected:
        verdict = f"do not fit the figures by {method}: the gap is more than ordinary luck"
    elif not observed.house_edge_interval:
        verdict = f"fit the figures by {method} so far"
    elif comparison.is_too_few:
        verdict = f"fit the figures by {method} so far, but are too few to rely on"
    else:
        verdict = f"fit the figures by {method}, and are enough to rely on"
    shots = counted(observed.shots, "real shot")
    return [f"The tallies of {shots} {verdict}.", _edge_seen(board, comparison)]


def comparison_in_words(board: Board, comparison: Comparison) -> list[str]:
    observed = comparison.observed
    lines = []
    if observed.misses_left_out:
        lines.append(
            "Misses were not recorded, so only the other outcomes are compared, each as a share of the "
            "shots that did not miss. If no shot missed, add a row for miss with a count of 0."
        )
    if observed.slot_counts:
        lines.append("The tallies are by slot, so each method is tested slot by slot.")
    lines += [f"{title}: {_verdict(comparison, fit)}" for title, fit in _fits(comparison).items()]
    if comparison.physics:
        lines.append(_telling_apart(comparison))
    return lines


def _fits(comparison: Comparison) -> dict[str, Fit]:
    return ({"By marble": comparison.physics} if comparison.physics else {}) | {"By area": comparison.area}


def _expected_share(fit: Fit, name: str) -> str:
    share = fit.expected_shares[name]
    if not any(fit.expected_shares.values()):
        return UNKNOWN
    if not isinstance(fit, Simulation):
        return percent(share)
    compared = round(fit.counted_shots * sum(fit.probabilities[each] for each in fit.expected_shares))
    return share_text(share, compared)


def _edge_seen(board: Board, comparison: Comparison) -> str:
    observed = comparison.observed
    if observed.house_edge is None or not (interval := observed.house_edge_interval):
        if observed.misses_left_out and misses_affect_edge(board):
            return "Count the misses too: on this board, the tallies give no house edge without them."
        return "No recorded shot used a turn, so there is no observed house edge."
    takes, ends = house_takes(board, observed.house_edge, interval), gain_or_loss(board, interval)
    words = f"On the tallies alone, {takes}; allowing for luck, anything from {ends}."
    if comparison.is_too_few:
        words += (
            f" Count about {observed.shots_to_pin_edge:,} shots in all to pin the edge to "
            f"{100 * PINNED_MARGIN:g} percentage points either way."
        )
    return words


def _verdict(comparison: Comparison, fit: Fit) -> str:
    if fit.impossible:
        ruled_out = " and ".join(fit.impossible)
        return f"this is not luck. The tallies have {ruled_out}, which this method rules out."
    if not any(fit.expected_shares.values()):
        return "every simulated shot missed, so there is nothing to compare these tallies with."
    if fit.p_value < 0.001:
        often = "less than once in 1,000 (p < 0.001)"
    elif fit.p_value < 0.1:
        often = f"about once in {float(f'{1 / fit.p_value:.2g}'):.0f} (p = {fit.p_value:.3f})"
    else:
        often = f"about {100 * fit.p_value:.0f} times in 100 (p = {fit.p_value:.2f})"
    luck = f"If this method were right, a gap at least this large would come up {often}."
    if fit.is_rejected:
        return f"the gap is more than ordinary luck. {luck} {_where_it_differs(comparison, fit)}"
    return f"the gap could be ordinary luck. {luck}"


def _where_it_differs(comparison: Comparison, fit: Fit) -> str:
    observed = comparison.observed
    if observed.slot_counts:
        return _slots_that_disagree(fit.slots_that_disagree)
    expected = {name: share * observed.shots for name, share in fit.expected_shares.items()}
    # On a square-root scale, a count's luck is about the same size whatever its chance.
    worst = max(expected, key=lambda name: abs(observed.counts[name] ** 0.5 - expected[name] ** 0.5))
    return f"The furthest off is {worst}: {_seen(observed.counts[worst], expected[worst])}."


def _seen(count: int, expected: float) -> str:
    due = f"{expected:,.0f}" if expected >= 10 else f"{expected:.2g}"
    return f"{count:,} seen, {due} expected"


def _slots_that_disagree(gaps: tuple[SlotGap, ...]) -> str:
    if not gaps:
        return "The gap is spread over the slots, and no one of them stands out."
    named = [
        f"{f'slot {gap.slot}' if gap.slot else 'misses'} ({_seen(gap.seen, gap.expected)})"
        for gap in gaps[:_MOST_SLOTS_NAMED]
    ]
    more = f" and {len(gaps) - len(named):,} more" if gaps[len(named) :] else ""
    return f"Too far off for luck: {', '.join(named)}{more}."


def _telling_apart(comparison: Comparison) -> str:
    needed, observed = comparison.shots_to_tell_apart, comparison.observed
    if needed is None:
        return (
            "The two methods are too alike for a simulation of this size to say how many shots "
            "would tell them apart."
        )
    kind = ", not counting misses," if observed.misses_left_out else ""
    return f"About {counted(needed, 'shot')}{kind} would tell the two methods apart {POWER:.0%} of the time."
