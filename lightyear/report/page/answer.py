"""The top of the page: what a reader came to ask, answered in money and plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from lightyear.analysis.results import Fitting
from lightyear.analysis.rounding import counted, margin_of, percent, whole_percents
from lightyear.analysis.write_up import WriteUp
from lightyear.report.wording.aims import shot_verb
from lightyear.report.wording.as_built import how_to_set_it_right, range_in_words, range_notes, what_was_held
from lightyear.report.wording.commands import CHECK_THE_FILE, next_step
from lightyear.report.wording.night import stall_in_words
from lightyear.report.wording.odds import edge_in_3d
from lightyear.report.wording.players import who_beats_it
from lightyear.report.wording.sentences import Interval, gain_or_loss, house_takes
from lightyear.report.wording.tallies import tally_verdict

# For a figure that overrules the page's own methods.
OVERRULING_TITLES = {"tallies": "By the tallies", "3d": "In 3D"}
_ONLY_AS = {"tallies": " on the board as it is drawn", "3d": " with a flat marble"}
_WINNERS = {1: "The house wins.", -1: "The players win."}


class Answer(NamedTuple):
    question: str
    paragraphs: list[str]
    # The section that says more.
    section: str
    commands: Sequence[str] = ()
    # A list that follows the first paragraph.
    points: Sequence[str] = ()


def lead(study: WriteUp) -> str:
    """The whole page in a few sentences. Where there is a range, it decides who wins."""
    belief, skill = study.belief, study.study and study.study.skill
    as_built = study.stall.as_built if belief.source == "marble" else None
    sign = _sign(belief.interval or (belief.edge or 0,) * 2)
    if belief.edge is None:
        words = "No shot uses a turn, so a game never ends and nobody wins."
    elif as_built and study.player == "casual":
        sign, built = _sign(as_built.casual), as_built.from_tallies
        level = "The tallies cannot yet say who wins." if built else "Who wins depends on how it is built."
        start = "By the tallies, this board keeps" if built else "Built with care, this board will keep"
        words = (
            f"{_WINNERS.get(sign, level)} {start} {whole_percents(as_built.casual)} of the stakes from "
            f"{_players(study.player)}: {gain_or_loss(study.board, as_built.casual)}."
        )
    else:
        opening = {"area": "By area", "tallies": "By the tallies"}.get(belief.source)
        takes = house_takes(study.board, belief.edge, belief.interval)
        level = "Who wins is too close to call." if margin_of(belief.interval) else "The game is fair."
        words = f"{_WINNERS.get(sign, level)} {opening or f'Against {_players(study.player)}'}, {takes}."
        if as_built:  # which is not this player's
            words = _exactly(study, words)
    best = as_built and as_built.best_player
    if skill and (winner := skill.weakest_winner):
        if sign >= 0:
            but = "But " if sign or not as_built else "In any case, "
            words += f" {but}{_players(winner)} can beat the house{_ONLY_AS.get(belief.source, '')}."
        elif belief.source == "marble" and winner != study.player:
            words += f" Even {_players(winner)} can beat the house."
    elif skill and sign > 0 and (not skill.safe or (best and best[0] < 0)):
        words += " But a player who aims well may beat it."
    if as_built and study.player != "casual":
        words += f" {range_in_words(as_built, names_player=True)}"
    if study.is_contradicted:
        return f"The real tallies do not fit the board file, so correct it before you plan a night. {words}"
    return words


def answers(study: WriteUp) -> list[Answer]:
    found = []
    if (comparison := study.comparison) and study.tallies_file:
        if study.fitting:
            found.append(
                _fitted(study, study.fitting, *next_step(study.file, [study.tallies_file], comparison))
            )
        else:
            words = tally_verdict(study.board, comparison)
            no_fit = "The board could not be fitted to them. " * bool(study.physics)
            words += [no_fit + CHECK_THE_FILE] * comparison.is_rejected
            found.append(Answer("Do the real tallies fit?", words, "tallies"))
    found += [
        Answer("What should I bring?", _to_bring(study), "night"),
        Answer("Who wins, and by how much?", _who_wins(study), "players" if study.physics else "working"),
        Answer("Which figure should I believe?", _belief(study), "exact" if study.physics else ""),
    ]
    return [each for each in found if each.paragraphs]


def _players(name: str) -> str:
    return "players who do not aim" if name == "casual" else f"{name} players"


def _sign(ends: Interval) -> int:
    return (ends[0] > 1e-9) - (ends[1] < -1e-9)


def _exactly(study: WriteUp, sentence: str) -> str:
    """A sentence that holds for one board, and not for the whole range."""
    board = "that best fits the tallies" if study.fitting else "exactly as drawn"
    return f"On the board {board}, {sentence[0].lower()}{sentence[1:]}"


def _fitted(study: WriteUp, fitting: Fitting, to_tune: str, commands: list[str]) -> Answer:
    question, shots = "What do the real tallies show?", counted(fitting.tallied, "real shot")
    if not fitting.changes:
        opening = f"The board was fitted to {shots}, which give no good reason to change the file's values."
        return Answer(question, [opening, what_was_held(fitting)], "tallies")
    words = [
        f"The board was fitted to {shots}, and this page is about the fitted board. These changes to the "
        "file are a best guess, and not measurements:",
        what_was_held(fitting),
        *how_to_set_it_right(study.board, fitting.changes),
        to_tune,
    ]
    return Answer(question, words, "tallies", commands, [each.words for each in fitting.changes])


def _to_bring(study: WriteUp) -> list[str]:
    title = OVERRULING_TITLES.get(study.belief.source)
    opening = f"{title}, against {_players(study.player)}" if study.belief.source == "3d" else title
    return stall_in_words(study.board, study.stall, (opening, study.belief.night) if opening else None)


def _who_wins(study: WriteUp) -> list[str]:
    board, (source, edge, interval, _) = study.board, study.belief
    if edge is None:
        return []
    as_built = study.stall.as_built if source == "marble" else None
    words = (
        "The house is whoever runs the game, and the stake is the price of one game. The house edge is the "
        f"share of the stake that it keeps on average{', which is below 0 when it loses' * (edge < -1e-9)}. "
    )
    figure = f"the edge is {percent(edge, margin_of(interval))}"
    words += (
        _exactly(study, f"{figure}, so {house_takes(board, edge, interval)}.")
        if as_built
        else f"Here {figure}."
    )
    if source == "area":
        words += f" A player comes out ahead in {percent(study.area.win_probability)} of games."
    elif as_built:
        words += f" {range_in_words(as_built, names_player=True)}"
    elif interval and source != "tallies" and (run := study.physics_3d if source == "3d" else study.physics):
        words += (
            f" That comes from {counted(run.counted_shots, 'simulated marble')}, so it has some luck in "
            "it. Its 95% interval, a range that catches the long-run figure 19 times in 20, is "
            f"{gain_or_loss(board, interval)}."
        )
    where = f"The players who aim were tried{_ONLY_AS[source]}. " if source in _ONLY_AS else ""
    if not study.study:
        return [words]
    aimers = who_beats_it(board, study.study.skill)
    return [words, _exactly(study, aimers) if as_built else where + aimers]


def _belief(study: WriteUp) -> list[str]:
    board, source, edge = study.board, study.belief.source, study.area.house_edge
    if study.is_contradicted:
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
    elif as_built := study.stall.as_built:
        words = (
            f"Believe the range, and no single figure. {' '.join(range_notes(board, as_built))} The figures "
            f"“by marble” below follow a marble as it is {shot_verb(board)} and bounces on one exact board. "
            "Their intervals allow only for the luck of the simulation."
        )
    else:
        words = (
            f"Believe the figures by marble, which follow a marble as it is {shot_verb(board)} and bounces. "
            "The edge above and the amounts to bring come from them."
        )
    if study.physics_3d and source != "3d":
        words += f" This marble is flat: it never leaves the table. {edge_in_3d(study.physics_3d)}"
        if not study.comparison:
            words += " Before you build, add the line “physics: 3d” to the file, to get a real board’s range."
    by_area = (
        f"The figures by area, where {'a game never ends' if edge is None else house_takes(board, edge)}, "
        "are the classroom method: they treat the marble as a dart that lands anywhere."
    )
    if not study.comparison:
        by_area += " A real board differs from them all, so count real shots before you play for money."
    return [words, by_area]
