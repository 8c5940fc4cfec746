"""Chances and a game's figures in the terminal, for one method or for both side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from lightyear.analysis.results import AreaOdds, AsBuilt, Simulation
from lightyear.analysis.rounding import counted, percent_range
from lightyear.analysis.shots.second_opinion import disagreement
from lightyear.board.model import Board, Outcome, can_roll
from lightyear.payout.policy import Play
from lightyear.physics.choosing import quickest_engine
from lightyear.report.terminal.console import output, plain, say, say_each, show_table
from lightyear.report.wording.aims import aims_in_words, place_in_words, what_aim_follows
from lightyear.report.wording.as_built import range_in_words, range_notes
from lightyear.report.wording.odds import describe_run, edge_in_3d, game_rows, outcome_rows, shot_again
from lightyear.report.wording.paytable import paytable_rows
from lightyear.report.wording.players import aim_notes, how_they_win, player_rows, who_beats_it
from lightyear.report.wording.sentences import headline, house_takes, why_methods_differ
from lightyear.report.wording.working.steps import ROUNDING_NOTE, full_working

if TYPE_CHECKING:
    from lightyear.analysis.aiming.players import PlayerStudy


def _cell(what: str | Outcome) -> Text:
    if isinstance(what, str):
        return plain(what)
    return Text.assemble(("● ", what.color) if output.color_system else "", plain(what.name))


def show_odds(
    board: Board,
    area: AreaOdds | None,
    physics: Simulation | None,
    in_3d: Simulation | None,
    as_built: AsBuilt | None,
) -> None:
    methods = {title: odds for title, odds in (("By marble", physics), ("By area", area)) if odds}
    say(headline(board), "bold")
    title, first = next(iter(methods.items()))
    if first.house_edge is not None:
        flat = ", with the marble kept flat on the table" if in_3d else ""
        interval = physics.house_edge_interval if physics else None
        say(f"{title}{flat}, {house_takes(board, first.house_edge, interval)}.")
    if physics and in_3d:
        say(" ".join([edge_in_3d(in_3d), *(each.sentence() for each in disagreement(physics, in_3d))]))
    if physics and as_built:
        say(range_in_words(as_built, names_player=physics.player != "casual"))
    headings, rows = outcome_rows(board, methods)
    chances = [[*map(_cell, row)] for row in rows]
    columns = [game_rows(board, odds) for odds in methods.values()]
    *others, edge = ([label, "", *(column[label] for column in columns)] for label in columns[0])
    statistics: list[Sequence[str | Text]] = [*others, [plain(cell, "bold") for cell in edge]]
    if physics:
        statistics.append(["95% interval", "", percent_range(physics.house_edge_interval)])
    show_table(headings, chances, statistics, space_after=not board.rules.paytable)
    if board.rules.paytable:
        show_table(*paytable_rows(board, methods), text_columns=2)
    if not physics:
        return
    if area:
        say(why_methods_differ(board, area, physics))
        if as_built and physics.house_edge_interval:
            say("The 95% interval is for the board as it is drawn, and allows only for the shots' luck.")
        say_each(range_notes(board, as_built))
    if physics.aims:
        say(f"The {physics.player} player {aims_in_words(board, physics.aims, in_full=True)}.")
        say_each(place_in_words(board))
        play = physics.played and physics.played.chances
        if isinstance(play, Play) and (follows := what_aim_follows(play.policy)):
            say(f"The aim also follows {follows}. Each turn's is given for its likeliest case.")
    say(describe_run(physics), "dim")


def show_endings(physics: Simulation) -> None:
    names = {"slot": "in a slot", "gutter": "in the gutter", "stopped": "stopped", "escaped": "escaped"}
    say(f"Endings: {', '.join(f'{physics.endings[key]:,} {name}' for key, name in names.items())}.", "dim")
    if physics.hop_share is not None:
        say(f"{physics.hop_share:.1%} of the marbles hopped higher than two diameters.", "dim")


def show_working(board: Board, area: AreaOdds, pi: float | None) -> None:
    working = full_working(board, area, pi)
    say(headline(board), "bold")
    if can_roll(board):
        say("A rolled marble does not follow the odds by area. For a real game, use the `edge` command.")
    if area.house_edge is not None:
        say(f"By area, {house_takes(board, area.house_edge)}.")
    say(ROUNDING_NOTE, "dim")
    say()
    say("1. The shapes' areas", "bold")
    for shape in working.areas.shapes:
        say(f"  {shape.title}")
        say(f"    {shape.text}")
    say_each(working.areas.notes, indent="  ")
    for number, step in enumerate(working.steps, 2):
        say()
        say(f"{number}. {step.title}", "bold")
        say(step.words)
        labels = [_cell(line.label) for line in step.lines]
        width = max((label.cell_len for label in labels), default=0)
        for label, line in zip(labels, step.lines, strict=True):
            # Not a table, so that a long sum stays on one line in a file and can be copied.
            gap = " " * (width - label.cell_len)
            output.print(Text.assemble("  ", label, f":{gap} ", plain(line.text)), soft_wrap=True)
    show_table(["A whole game", "By area"], game_rows(board, area).items(), space_after=False)


def show_skill(board: Board, study: "PlayerStudy") -> None:
    skill = study.skill
    say(headline(board), "bold")
    say_each([who_beats_it(board, skill), *how_they_win(board, study)])
    if skill.as_built:
        say(range_in_words(skill.as_built))
    show_table(*player_rows(study.search.board, skill), text_columns=3)
    say_each([*aim_notes(board, study), *range_notes(board, skill.as_built)])
    for name, run in study.simulations.items():
        if words := shot_again(run):
            say(f"{name.capitalize()}:{words}", "dim")
    shots, engine = counted(skill.shots, "fresh shot"), quickest_engine(board)
    say(f"{shots} for each player, on the {engine} engine, seed {skill.seed}.", "dim")
