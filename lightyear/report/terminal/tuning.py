"""A tuning in the terminal: before and after, and each change."""

from lightyear.analysis.results import AreaOdds, PlayerEdge, Standing, Tuning
from lightyear.analysis.rounding import counted, margin_of, percent, percent_range, share_margin
from lightyear.analysis.tuning.confirming import FEWEST_SHOTS
from lightyear.analysis.tuning.goal import AREA
from lightyear.report.terminal.console import say, show_table


def _judges(standing: Standing) -> dict[str, PlayerEdge | AreaOdds]:
    best = {"best player": standing.best_player or PlayerEdge()} if standing.players else {}
    return {**standing.players, **best, AREA: standing.area}


def _cells(odds: PlayerEdge | AreaOdds) -> tuple[str, str, str, str]:
    """The edge, its interval, and the chances to come out ahead and to win something."""
    if isinstance(odds, AreaOdds):
        return percent(odds.house_edge), "exact", percent(odds.win_probability), percent(odds.hit_probability)
    interval = odds.house_edge_interval
    ahead, hit = (
        percent(chance, share_margin(chance or 0, FEWEST_SHOTS))
        for chance in (odds.win_probability, odds.hit_probability)
    )
    return percent(odds.house_edge, margin_of(interval)), percent_range(interval), ahead, hit


def show_tuning(tuning: Tuning) -> None:
    say(f"{tuning.board.name}: {'tuned to' if tuning.met else 'the nearest board to'} {tuning.goal}", "bold")
    if not tuning.met:
        say("The goal is not met.", "bold")
        for line in tuning.held_back:
            say(f"  {line}")
    say("Changes" if tuning.changes else "Nothing was changed.", "bold")
    for change in tuning.changes:
        say(f"  {change.words}")
    edges, chances = [], []
    for judge, odds in _judges(tuning.after).items():
        before, after = _cells(_judges(tuning.before)[judge]), _cells(odds)
        edges.append([judge, before[0], after[0], after[1]])
        chances.append([judge, before[2], after[2], before[3], after[3]])
    show_table(["", "Edge\nbefore", "Edge\nafter", "95% interval"], edges)
    show_table(
        ["", "Ahead\nbefore", "Ahead\nafter", "Wins something\nbefore", "Wins something\nafter"], chances
    )
    if best := tuning.after.best_player:
        say(f"On the {'new ' if tuning.changes else ''}board, the {best.player} player does best.")
    notes = [f"Checked on {counted(tuning.shots, 'fresh shot')}."] if tuning.shots else []
    if tuning.engines_agree is not None:
        notes.append(f"pymunk's shares {'agree' if tuning.engines_agree else 'do not agree'}.")
    say(" ".join([*notes, f"Seed {tuning.seed}."]), "dim")
