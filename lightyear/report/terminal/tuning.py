"""A tuning in the terminal: before and after, and each change."""

from lightyear.analysis.results import PlayerEdge, Standing, Tuning
from lightyear.analysis.rounding import counted, margin_of, percent, percent_range, share_margin
from lightyear.analysis.tuning.confirming import FEWEST_SHOTS
from lightyear.analysis.tuning.goal import AREA
from lightyear.report.terminal.console import say, show_table

_BEST = "best player"


def _cells(standing: Standing, judge: str) -> tuple[str, str, str, str]:
    """The edge, its interval, and the chances to come out ahead and to win something."""
    if judge == AREA:
        area = standing.area
        return percent(area.house_edge), "exact", percent(area.win_probability), percent(area.hit_probability)
    player = (standing.best_player or PlayerEdge()) if judge == _BEST else standing.players[judge]
    interval = player.house_edge_interval
    ahead, hit = (
        percent(chance, share_margin(chance or 0, FEWEST_SHOTS))
        for chance in (player.win_probability, player.hit_probability)
    )
    return percent(player.house_edge, margin_of(interval)), percent_range(interval), ahead, hit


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
    for judge in (*tuning.after.players, *([_BEST] if tuning.after.players else []), AREA):
        before, after = _cells(tuning.before, judge), _cells(tuning.after, judge)
        edges.append([judge, before[0], after[0], after[1]])
        chances.append([judge, before[2], after[2], before[3], after[3]])
    show_table(["", "Edge\nbefore", "Edge\nafter", "95% interval"], edges)
    show_table(
        ["", "Ahead\nbefore", "Ahead\nafter", "Wins something\nbefore", "Wins something\nafter"], chances
    )
    if best := tuning.after.best_player:
        say(f"On the new board, the {best.player} player does best.")
    notes = [f"Checked on {counted(tuning.shots, 'fresh shot')}."] if tuning.shots else []
    if tuning.engines_agree is not None:
        notes.append(f"pymunk's shares {'agree' if tuning.engines_agree else 'do not agree'}.")
    say(" ".join([*notes, f"Seed {tuning.seed}."]), "dim")
