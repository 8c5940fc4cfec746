"""A tuning in the terminal: before and after, and each change."""

from lightyear.analysis.results import AreaOdds, PlayerEdge, Standing, Tuning
from lightyear.analysis.rounding import counted, percent, share_margin, whole_percents
from lightyear.analysis.tuning.confirming import FEWEST_SHOTS
from lightyear.analysis.tuning.goal import AREA
from lightyear.report.terminal.console import say, say_each, show_table
from lightyear.report.wording.as_built import fitted_first, has_toys, range_in_words, range_notes
from lightyear.report.wording.odds import edge_in_3d
from lightyear.report.wording.sentences import credited, estimate_cells


def _judges(standing: Standing) -> dict[str, PlayerEdge | AreaOdds]:
    best = {"best player": standing.best_player or PlayerEdge()} if standing.players else {}
    return {**standing.players, **best, AREA: standing.area}


def _cells(odds: PlayerEdge | AreaOdds) -> tuple[str, str, str, str]:
    """The edge, its interval, and the chances to come out ahead and to win something."""
    if isinstance(odds, AreaOdds):
        return percent(odds.house_edge), "exact", percent(odds.win_probability), percent(odds.hit_probability)
    ahead, hit = (
        percent(chance, share_margin(chance or 0, FEWEST_SHOTS))
        for chance in (odds.win_probability, odds.hit_probability)
    )
    return *estimate_cells(odds.house_edge, odds.house_edge_interval), ahead, hit


def _if_toys_are_bought(tuning: Tuning) -> list[str]:
    """A board with real tallies has been built, so its prizes may be in a box already."""
    is_built = tuning.after.as_built and tuning.after.as_built.from_tallies
    is_repriced = any(change.key.endswith(".prize") for change in tuning.changes)
    advice = "If the prizes are bought already, tune with `--vary tilt,launcher`, which costs nothing."
    return [advice] if is_built and is_repriced and has_toys(tuning.board) else []


def show_tuning(tuning: Tuning) -> None:
    reached = "tuned to" if tuning.met else "the nearest board to"
    say(f"{credited(tuning.board)}: {reached} {tuning.goal}", "bold")
    if not tuning.met:
        say("The goal is not met.", "bold")
        say_each(tuning.held_back, indent="  ")
    after = tuning.after.as_built
    say_each(fitted_first(after, tuning.fitted_changes))
    say("Changes" if tuning.changes else "Nothing was changed.", "bold")
    say_each((change.words for change in tuning.changes), indent="  ")
    if after:
        say(range_in_words(after))
    if tuning.physics_3d:
        say(f"{edge_in_3d(tuning.physics_3d)} That is with the {tuning.physics_3d.player} player.")
    say_each([*range_notes(tuning.board, after), *_if_toys_are_bought(tuning)])
    edges, chances = [], []
    for judge, odds in _judges(tuning.after).items():
        was, now = _cells(_judges(tuning.before)[judge]), _cells(odds)
        edges.append([judge, was[0], now[0], now[1]])
        chances.append([judge, was[2], now[2], was[3], now[3]])
    if (before := tuning.before.as_built) and after:
        edges.append(["casual, as built", whole_percents(before.casual), whole_percents(after.casual), ""])
    show_table(["", "Edge\nbefore", "Edge\nafter", "95% interval"], edges)
    headings = ["", "Ahead\nbefore", "Ahead\nafter", "Wins something\nbefore", "Wins something\nafter"]
    show_table(headings, chances)
    if best := tuning.after.best_player:
        say(f"On the {'new ' if tuning.changes else ''}board, the {best.player} player does best.")
    notes = [f"Checked on {counted(tuning.shots, 'fresh shot')}."] if tuning.shots else []
    if tuning.engines_agree is not None:
        notes.append(f"pymunk's shares {'agree' if tuning.engines_agree else 'do not agree'}.")
    say(" ".join([*notes, f"Seed {tuning.seed}."]), "dim")
