"""A fit in the terminal: before and after, what changed, and what the tallies leave open."""

from lightyear.analysis.results import Agreement, Fitting
from lightyear.analysis.rounding import counted
from lightyear.report.terminal.console import say, say_each, show_table
from lightyear.report.wording.as_built import how_to_set_it_right, what_was_held
from lightyear.report.wording.sentences import credited, estimate_cells, gain_or_loss, house_takes


def _row(title: str, agreement: Agreement) -> list[str]:
    p_value = "under 0.001" if agreement.p_value < 0.001 else f"{agreement.p_value:.2g}"
    return [title, p_value, *estimate_cells(agreement.house_edge, agreement.house_edge_interval)]


def show_fitting(fitting: Fitting, to_tune: str, commands: list[str]) -> None:
    shots = counted(fitting.tallied, "real shot")
    if not fitting.fits:
        say(f"{credited(fitting.board)}: no plausible values give these {shots}", "bold")
        say(
            "Check the slots' sizes, places and numbers against `lightyear draw`. "
            f"If the shots were not a {fitting.player} player's, give --player."
        )
        if fitting.board.physics == "flat":
            say("A flat marble often fits a real board badly. Add `physics: 3d` to the file, and fit again.")
        say_each(fitting.disagreements, indent="  ")
        return
    say(f"{credited(fitting.board)}: fitted to {shots}", "bold")
    if (edge := fitting.after.house_edge) is not None and (interval := fitting.after.house_edge_interval):
        takes, ends = house_takes(fitting.board, edge, interval), gain_or_loss(fitting.board, interval)
        say(f"Going by the tallies, {takes}. It may be anything from {ends}.")
    rows = [_row("The file as it was", fitting.before), _row("Fitted", fitting.after)]
    show_table(["", "p-value", "House edge", "95% interval"], rows)
    say("Changes" if fitting.changes else "Nothing was changed: the tallies give no good reason to.", "bold")
    if fitting.changes:
        say_each((change.words for change in fitting.changes), indent="  ")
        say_each(["", *how_to_set_it_right(fitting.board, fitting.changes), to_tune])
        for line in commands:
            say(f"  {line}", is_command=True)
    say()
    say(
        f"The edge is against the {fitting.player} player. The first interval takes the file's values as "
        "exact. The second allows for what the tallies leave open, and more real shots would narrow it."
    )
    say(what_was_held(fitting))
    if fitting.left_open:
        say(" ".join(fitting.left_open))
    if fitting.changes:
        say(
            "A small p-value means that a board does not give the tallies. One after fitting flatters, "
            "because the values were chosen to suit these very shots."
        )
    say(f"Seed {fitting.seed}.", "dim")
