"""A fit in the terminal: before and after, what changed, and what the tallies leave open."""

from lightyear.analysis.as_built.unknowns import WORDS
from lightyear.analysis.results import Agreement, Fitting
from lightyear.analysis.rounding import counted, margin_of, percent, percent_range
from lightyear.files.text import listed
from lightyear.report.terminal.console import say, show_table
from lightyear.report.wording.as_built import has_toys, how_to_set_it_right

_LAYOUT = "the sizes and places in the file, apart from small errors in drilling"


def _row(title: str, agreement: Agreement) -> list[str]:
    interval, p_value = agreement.house_edge_interval, agreement.p_value
    edge = percent(agreement.house_edge, margin_of(interval))
    return [title, "under 0.001" if p_value < 0.001 else f"{p_value:.2g}", edge, percent_range(interval)]


def _next_steps(fitting: Fitting) -> list[str]:
    if not fitting.changes:
        return []
    steps = list(how_to_set_it_right(fitting.board, fitting.changes))
    how = "--vary tilt" if has_toys(fitting.board) else "--vary prizes"
    why = " That keeps the prizes that you have bought, and changes only the prop's height."
    return [
        *steps,
        *(["If you move the table, count new shots and fit again."] if steps else []),
        f"To set the real board's edge, run `tune` on the original file with `--tallies` and `{how}`."
        + why * has_toys(fitting.board),
    ]


def show_fitting(fitting: Fitting) -> None:
    shots = counted(fitting.tallied, "real shot")
    if not fitting.fits:
        say(f"{fitting.board.name}: no plausible values give these {shots}", "bold")
        say(
            "Check the slots' sizes, places and numbers against `lightyear draw`. "
            f"If the shots were not a {fitting.player} player's, give --player."
        )
        if fitting.board.physics == "flat":
            say("A flat marble often fits a real board badly. Add `physics: 3d` to the file, and fit again.")
        for line in fitting.disagreements:
            say(f"  {line}")
        return
    say(f"{fitting.board.name}: fitted to {shots}", "bold")
    for line in _next_steps(fitting):
        say(line)
    rows = [_row("The file as it was", fitting.before), _row("Fitted", fitting.after)]
    show_table(["", "p-value", "House edge", "95% interval"], rows)
    say("Changes" if fitting.changes else "Nothing was changed: the tallies give no good reason to.", "bold")
    for change in fitting.changes:
        say(f"  {change.words}")
    say()
    say(
        f"The edge is against the {fitting.player} player. The first interval takes the file's values as "
        "exact. The second allows for what the tallies leave open, and more real shots would narrow it."
    )
    held = [WORDS[kind] for kind in fitting.held_fixed]
    say(
        f"The fit held these fixed, and a mistake in one is outside the interval: {listed([*held, _LAYOUT])}."
    )
    if fitting.left_open:
        say(" ".join(fitting.left_open))
    if fitting.changes:
        say(
            "A small p-value means that a board does not give the tallies. One after fitting flatters, "
            "because the values were chosen to suit these very shots."
        )
    say(f"Seed {fitting.seed}.", "dim")
