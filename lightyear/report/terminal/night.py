"""A night's takings in the terminal."""

import math
from collections.abc import Iterator

from lightyear.analysis.night import Night
from lightyear.analysis.rounding import counted, money, percent, total_text
from lightyear.analysis.stall import Stall
from lightyear.board.model import Board
from lightyear.report.terminal.console import say, say_each, show_table
from lightyear.report.wording.as_built import fitted_first, range_in_words, range_notes
from lightyear.report.wording.night import night_rows, stall_in_words, stock_rows, titled_nights, which_board
from lightyear.report.wording.odds import describe_run
from lightyear.report.wording.sentences import credited

_MOST_ROWS, _BAR_LENGTH = 12, 30


def show_night(board: Board, stall: Stall) -> None:
    stake, nights = money(board, board.rules.stake), titled_nights(stall)
    say(f"{credited(board)}: a night of {counted(stall.games, 'game')} at {stake}", "bold")
    bring, notes = stall_in_words(board, stall), range_notes(board, stall.as_built)
    if as_built := stall.as_built:
        say_each(fitted_first(as_built, stall.fitted_changes))
        say(range_in_words(as_built, names_player=stall.player != "casual"))
        say_each([*notes, "", *bring, *which_board(stall)])
    else:
        say_each([*bring, *notes])
    how, night = next(iter(nights.items()))
    show_table(["The house", *nights], night_rows(board, nights.values()), space_after=night is None)
    if stock := stock_rows(board, nights.values()):
        show_table(["Prizes needed", *nights], stock[:-1], stock[-1:], space_after=night is None)
    if night and not night.is_too_rough:
        title = f"Profit, {how.lower()}" if stall.simulation else "Profit by area"
        show_table([title, "", "Chance"], _histogram(board, night), text_columns=2)
    if stall.simulation:
        say(describe_run(stall.simulation), "dim")


def _histogram(board: Board, night: Night) -> Iterator[list[str]]:
    size = math.ceil(len(night.distribution) / _MOST_ROWS)
    groups = [night.distribution[start : start + size] for start in range(0, len(night.distribution), size)]
    chances = [sum(bar.probability for bar in group) for group in groups]
    for group, chance in zip(groups, chances, strict=True):
        low, high = total_text(board, group[0].low), total_text(board, group[-1].high)
        if low == high:
            span = low
        elif group is groups[0]:
            span = f"{high} or less"
        else:
            span = f"{low} or more" if group is groups[-1] else f"{low} to {high}"
        yield [span, "█" * round(_BAR_LENGTH * chance / max(chances)), percent(chance, 0.005)]
