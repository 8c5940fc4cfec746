"""The top of the page: what a reader came to ask, answered in money and plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from lightyear.analysis.rounding import counted, margin_of, percent
from lightyear.analysis.write_up import Belief, WriteUp
from lightyear.report.wording.aims import shot_verb
from lightyear.report.wording.commands import fit_commands
from lightyear.report.wording.night import stall_in_words
from lightyear.report.wording.odds import edge_in_3d
from lightyear.report.wording.players import who_beats_it
from lightyear.report.wording.sentences import gain_or_loss, house_takes
from lightyear.report.wording.tallies import can_be_fitted, tally_verdict

# For a figure that overrules the page's own methods.
OVERRULING_TITLES = {"tallies": "By the tallies", "3d": "In 3D"}
_ONLY_AS = {"tallies": " on the board as it is drawn", "3d": " with a flat marble"}


class Answer(NamedTuple):
    question: str
    paragraphs: list[str]
    # The section that says more.
    section: str
    commands: Sequence[str] = ()


def lead(study: WriteUp) -> str:
    """The whole page in a few sentences."""
    belief, skill = study.belief, study.study and study.study.skill
    if belief.edge is None:
        words = "No shot uses a turn, so a game never ends and nobody wins."
    else:
        opening = {"area": "By area", "tallies": "By the tallies"}.get(belief.source)
        takes = house_takes(study.board, belief.edge, belief.interval)
        words = f"{_winner(belief)} {opening or f'Against {_players(study.player)}'}, {takes}."
    if skill and (winner := skill.weakest_winner):
        if _sign(belief) >= 0:
            words += f" But {_players(winner)} can beat the house{_ONLY_AS.get(belief.source, '')}."
        elif belief.source == "marble" and winner != study.player:
            words += f" Even {_players(winner)} can beat the house."
    elif skill and not skill.safe and _sign(belief) > 0:
        words += " But a player who aims well may beat it."
    if study.comparison and study.comparison.is_rejected:
        return f"The real tallies do not fit the board file, so correct it before you plan a night. {words}"
    return words


def answers(study: WriteUp) -> list[Answer]:
    found = []
    if (comparison := study.comparison) and study.tallies_file:
        fit = fit_commands(study.file, study.tallies_file, study.player) if can_be_fitted(comparison) else []
        found.append(
            Answer("Do the real tallies fit?", tally_verdict(study.board, comparison), "tallies", fit)
        )
    found += [
        Answer("What should I bring?", _to_bring(study), "night"),
        Answer("Who wins, and by how much?", _who_wins(study), "players" if study.physics else "working"),
        Answer("Which figure should I believe?", _belief(study), "marble" if study.physics else ""),
    ]
    return [each for each in found if each.paragraphs]


def _players(name: str) -> str:
    return "players who do not aim" if name == "casual" else f"{name} players"


def _sign(belief: Belief) -> int:
    low, high = belief.interval or (belief.edge or 0,) * 2
    return (low > 1e-9) - (high < -1e-9)


def _winner(belief: Belief) -> str:
    level = "Who wins is too close to call." if margin_of(belief.interval) else "The game is fair."
    return {1: "The house wins.", -1: "The players win.", 0: level}[_sign(belief)]


def _to_bring(study: WriteUp) -> list[str]:
    title = OVERRULING_TITLES.get(study.belief.source)
    opening = f"{title}, against {_players(study.player)}" if study.belief.source == "3d" else title
    return stall_in_words(study.board, study.stall, (opening, study.belief.night) if opening else None)


def _who_wins(study: WriteUp) -> list[str]:
    board, (source, edge, interval, _) = study.board, study.belief
    if edge is None:
        return []
    words = (
        "The house is whoever runs the game, and the stake is the price of one game. The house edge is the "
        f"share of the stake that it keeps on average{', which is below 0 when it loses' * (edge < -1e-9)}. "
        f"Here the edge is {percent(edge, margin_of(interval))}."
    )
    if source == "area":
        words += f" A player comes out ahead in {percent(study.area.win_probability)} of games."
    elif interval and source != "tallies" and (run := study.physics_3d if source == "3d" else study.physics):
        words += (
            f" That comes from {counted(run.counted_shots, 'simulated marble')}, so it has some luck in "
            "it. Its 95% interval, a range that catches the long-run figure 19 times in 20, is "
            f"{gain_or_loss(board, interval)}."
        )
    where = f"The players who aim were tried{_ONLY_AS[source]}. " if source in _ONLY_AS else ""
    return [words, where + who_beats_it(board, study.study.skill)] if study.study else [words]


def _belief(study: WriteUp) -> list[str]:
    board, source, edge = study.board, study.belief.source, study.area.house_edge
    if study.comparison and study.comparison.is_rejected:
        follow = " The amounts to bring allow for them." if source == "tallies" else ""
        return [
            f"Believe the tallies, if they were counted fairly on the real board.{follow} The other figures "
            "are about the board as it is drawn."
        ]
    if not study.physics:
        return [
            "This board has figures by area alone. They hold if every spot is equally likely, as on a fair "
            "spinner, and nobody can aim."
        ]
    if source == "3d":
        words = (
            "Believe the 3D figure above, where the marble spins and hops as a real one does. The amounts to "
            "bring allow for it. The figures “by marble” below use a simpler "
            "flat marble that never leaves the table. Before you build, add the line “physics: 3d” to the "
            "board file and make this page again."
        )
    else:
        words = (
            f"Believe the figures by marble, which follow a marble as it is {shot_verb(board)} and bounces. "
            "The edge above and the amounts to bring come from them."
        )
        if study.physics_3d:
            words += f" This marble is flat: it never leaves the table. {edge_in_3d(study.physics_3d)}"
    by_area = (
        f"The figures by area, where {'a game never ends' if edge is None else house_takes(board, edge)}, "
        "are the classroom method: they treat the marble as a dart that lands anywhere."
    )
    if not study.comparison:
        by_area += " A real board differs from them all, so count real shots before you play for money."
    return [words, by_area]
