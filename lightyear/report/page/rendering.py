"""The report: one HTML page that holds all that it needs."""

from importlib import metadata, resources
from typing import Any

import jinja2

from lightyear.analysis.request import DEFAULT_SHOTS
from lightyear.analysis.rounding import counted
from lightyear.analysis.shots.second_opinion import warnings_only_in_3d
from lightyear.analysis.write_up import WriteUp
from lightyear.board.model import MISS, Outcome
from lightyear.files.text import printable
from lightyear.physics.choosing import usual_engine
from lightyear.report.page import tables
from lightyear.report.page.answer import OVERRULING_TITLES, answers, lead
from lightyear.report.page.charts import PATHS, draw_charts
from lightyear.report.page.tables import PageTable
from lightyear.report.page.tree import tree_notes, turn_tree
from lightyear.report.wording.as_built import cause_rows, range_in_words, range_notes
from lightyear.report.wording.commands import rerun_commands
from lightyear.report.wording.night import night_rows, stock_rows, titled_nights, which_board
from lightyear.report.wording.odds import chance_text, outcome_rows, shot_again
from lightyear.report.wording.players import aim_notes, how_they_win, player_rows, players_in_words
from lightyear.report.wording.rules import rules_in_words
from lightyear.report.wording.sentences import bidi_isolator, credited, headline, why_methods_differ
from lightyear.report.wording.tallies import comparison_in_words, comparison_table, tally_verdict
from lightyear.report.wording.working.steps import ROUNDING_NOTE, full_working

# These stand beside the table of players. Every other warning is at the top.
_ABOUT_A_PLAYER = ("no aim", "no figures", "unsettled aim", "not ruled out")


def render_page(study: WriteUp) -> str:
    assets = resources.files("lightyear.assets")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.add_extension("jinja2.ext.do")
    environment.tests["outcome"] = lambda cell: isinstance(cell, Outcome)
    isolate = bidi_isolator(study.board)
    environment.filters["printable"] = lambda text: isolate(printable(text))
    environment.filters["lines"] = lambda text: isolate("\n".join(map(printable, text.split("\n"))))
    environment.filters |= {"counted": counted, "range_in_words": range_in_words}
    template = environment.from_string(assets.joinpath("report.html").read_text(encoding="utf-8"))
    return template.render(style=assets.joinpath("report.css").read_text(encoding="utf-8"), **_content(study))


def _content(study: WriteUp) -> dict[str, Any]:
    board, physics, working = study.board, study.physics, full_working(study.board, study.area, study.pi)
    title = OVERRULING_TITLES.get(study.belief.source)
    nights = ({title: study.belief.night} if title else {}) | titled_nights(study.stall)
    found = study.study.skill.problems if study.study else study.area.problems
    warnings = study.file.further_warnings(study.range_warnings, found, warnings_only_in_3d(study.physics_3d))
    content: dict[str, Any] = {
        "board": board,
        "study": study,
        "credited": credited(board),
        "headline": headline(board),
        "lead": lead(study),
        "answers": answers(study),
        "warnings": [
            *(
                each.sentence() + (f" See line {each.line} of the board file." if each.line else "")
                for each in study.file.warnings
            ),
            *(each.sentence() for each in warnings if each.kind not in _ABOUT_A_PLAYER),
        ],
        "rules": rules_in_words(board, for_players=False),
        "working": working,
        "rounding_note": ROUNDING_NOTE,
        "charts": draw_charts(study),
        "most_rows": tables.MOST_ROWS,
        "tree": turn_tree(study, working),
        "tree_methods": [method.name for method in study.methods if method.par],
        "tree_notes": tree_notes(study),
        "multiplies": not board.rules.paytable and any(each.multiply != 1 for each in board.outcomes),
        "payouts": tables.payout_table(study),
        "par": tables.par_table(study),
        "returns": tables.return_table(study),
        "night": PageTable(["The house", *nights], night_rows(board, nights.values())),
        "which_board": which_board(study.stall),
        "stock": PageTable(["Prizes needed", *nights], stock_rows(board, nights.values())),
        "range_notes": range_notes(board, study.stall.as_built),
        "causes": cause_rows(board, study.stall.as_built),
        "commands": rerun_commands(study),
        "version": metadata.version("lightyear"),
        "text": "\n".join(printable(line.expandtabs()) for line in study.file.text.splitlines()),
    }
    if physics and study.study:
        content |= {
            "path_count": min(PATHS, physics.shots),
            "shot_again": shot_again(physics),
            "misses": [chance_text(odds, MISS) for odds in (study.area, physics)],
            "outcomes": PageTable(*outcome_rows(board, tables.odds_by_title(study))),
            "slots": tables.slot_table(study, physics),
            "difference": why_methods_differ(board, study.area, physics),
            "who_plays": players_in_words(board),
            "players": PageTable(*player_rows(study.study.search.board, study.study.skill), 3),
            "player_words": [*how_they_win(board, study.study), *aim_notes(board, study.study)],
            "player_warnings": [each.sentence() for each in warnings if each.kind in _ABOUT_A_PLAYER],
            "usual_shots": DEFAULT_SHOTS,
            "usual_engine": usual_engine(board),
        }
    if study.comparison:
        content["tallies"] = PageTable(*comparison_table(board, study.comparison))
        content["tally_words"] = comparison_in_words(board, study.comparison)
        content["tally_verdict"] = tally_verdict(board, study.comparison) if study.fitting else []
    return content
