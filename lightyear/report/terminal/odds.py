"""Chances and a game's figures in the terminal, for one method or for both side by side."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rich.text import Text

from lightyear.analysis.results import AreaOdds, Odds, Simulation
from lightyear.analysis.rounding import (
    counted,
    percent_range,
)
from lightyear.board.model import Board, Outcome
from lightyear.physics.choosing import quickest_engine
from lightyear.report.terminal.console import output, plain, say, show_table
from lightyear.report.wording.aims import aims_in_words, place_in_words, what_aim_may_follow
from lightyear.report.wording.odds import beside_3d, chance_text, describe_run, game_rows
from lightyear.report.wording.paytable import line_chances, paytable_rows
from lightyear.report.wording.players import PLAYER_HEADINGS, aim_notes, player_rows, skill_in_words
from lightyear.report.wording.prizes import worth_heading, worth_text
from lightyear.report.wording.sentences import (
    edge_in_words,
    headline,
    why_methods_differ,
)
from lightyear.report.wording.working.steps import ROUNDING_NOTE, full_working

if TYPE_CHECKING:
    from lightyear.analysis.aiming.players import PlayerStudy


def show_heading(board: Board) -> None:
    say(headline(board), "bold")


def outcome_cell(outcome: Outcome) -> Text:
    swatch = ("● ", outcome.color) if output.color_system else ""
    return Text.assemble(swatch, plain(outcome.name))


def show_odds(
    board: Board, area: AreaOdds | None, physics: Simulation | None, in_3d: Simulation | None
) -> None:
    methods = {title: odds for title, odds in (("By area", area), ("By marble", physics)) if odds}
    show_heading(board)
    chances: list[list[str | Text]] = [
        [
            outcome_cell(outcome),
            worth_text(board, outcome, for_players=False),
            *(chance_text(odds, outcome.name) for odds in methods.values()),
        ]
        for outcome in board.outcomes
    ]
    columns = [game_rows(board, odds) for odds in methods.values()]
    statistics: list[list[Text]] = [
        [
            plain(cell, "bold" if label == "House edge" else "")
            for cell in (label, "", *(c[label] for c in columns))
        ]
        for label in columns[0]
    ]
    if physics:
        cells = ["95% interval", *[""] * len(methods), percent_range(physics.house_edge_interval)]
        statistics.append([plain(cell) for cell in cells])
    headings = ["Outcome", worth_heading(board), *methods]
    show_table(headings, chances, statistics, space_after=not board.rules.paytable)
    _show_paytable(board, methods)
    if physics:
        if verdict := edge_in_words(board, physics):
            say(f"By marble: {verdict[0].lower()}{verdict[1:]}")
        if area:
            say(why_methods_differ(board, area, physics))
        if in_3d:
            say(beside_3d(physics, in_3d))
        if physics.aims:
            say(f"The {physics.player} player {aims_in_words(board, physics.aims, in_full=True)}.")
            for line in place_in_words(board):
                say(line)
            if follows := what_aim_may_follow(board):
                say(f"The aim may also follow {follows}. Each turn's is given for its likeliest case.")
            if board.rules.paytable:
                say(f"For this player's chance of each line, run report with --player {physics.player}.")
        say(describe_run(physics), "dim")


def _show_paytable(board: Board, methods: Mapping[str, Odds]) -> None:
    if board.rules.paytable:
        chances = {title: (odds, line_chances(board, odds)) for title, odds in methods.items()}
        show_table(*paytable_rows(board, chances), text_columns=2)


def show_endings(physics: Simulation) -> None:
    names = {"slot": "in a slot", "gutter": "in the gutter", "stopped": "stopped", "escaped": "escaped"}
    say(f"Endings: {', '.join(f'{physics.endings[key]:,} {name}' for key, name in names.items())}.", "dim")
    if physics.hop_share is not None:
        say(f"{physics.hop_share:.1%} of the marbles hopped higher than two diameters.", "dim")


def show_working(board: Board, area: AreaOdds, pi: float | None) -> None:
    working = full_working(board, area, pi)
    show_heading(board)
    say(ROUNDING_NOTE, "dim")
    say()
    say("1. The shapes' areas", "bold")
    for shape in working.areas.shapes:
        say(f"  {shape.title}")
        say(f"    {shape.text}")
    for note in working.areas.notes:
        say(f"  {note}")
    for number, step in enumerate(working.steps, 2):
        say()
        say(f"{number}. {step.title}", "bold")
        say(step.words)
        labels = [
            outcome_cell(line.label) if isinstance(line.label, Outcome) else plain(line.label)
            for line in step.lines
        ]
        width = max((label.cell_len for label in labels), default=0)
        for label, line in zip(labels, step.lines, strict=True):
            # Not a table, so that a long sum stays on one line in a file and can be copied.
            gap = " " * (width - label.cell_len)
            output.print(Text.assemble("  ", label, f":{gap} ", plain(line.text)), soft_wrap=True)
    show_table(["A whole game", "By area"], game_rows(board, area).items(), space_after=False)


def show_skill(board: Board, study: "PlayerStudy") -> None:
    skill = study.skill
    show_heading(board)
    show_table(PLAYER_HEADINGS, player_rows(board, skill), text_columns=3)
    for line in [*aim_notes(board, study), *skill_in_words(board, skill)]:
        say(line)
    say(
        f"{counted(skill.shots, 'fresh shot')} for each player, on the {quickest_engine(board)} engine, "
        f"seed {skill.seed}.",
        "dim",
    )
