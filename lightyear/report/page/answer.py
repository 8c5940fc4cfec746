"""The top of the page: what a reader came to ask, answered in money and plain words."""

from typing import NamedTuple

from lightyear.analysis.aiming.players import player_edge
from lightyear.analysis.results import PlayerEdge
from lightyear.analysis.rounding import counted, margin_of, money, percent
from lightyear.analysis.tallies.comparison import Comparison, Fit
from lightyear.analysis.write_up import WriteUp
from lightyear.board.model import Board
from lightyear.report.wording.aims import shot_verb
from lightyear.report.wording.night import stall_in_words
from lightyear.report.wording.odds import beside_3d

Interval = tuple[float, float]


class Answer(NamedTuple):
    question: str
    paragraphs: list[str]
    # The section that says more.
    section: str


def lead(study: WriteUp) -> str:
    """The whole page in a few sentences."""
    board, edge = study.board, _believed(study)
    if edge.house_edge is None:
        words = "No shot uses a turn, so a game never ends and nobody wins."
    else:
        who = _players(study.player) if study.physics else ""
        against = f"Against {who}, the house" if who else "By area, the house"
        words = f"{_winner(edge)} {against} {_takes(board, edge)}."
    if (best := _best(study)) and _sign(best[1]) < 0 <= _sign(edge):
        words += f" But it can be beaten: against {_players(best[0])} it {_takes(board, best[1])}."
    elif study.study and not study.study.skill.safe and _sign(edge) > 0:
        words += " But a player who aims well may beat it."
    if _is_contradicted(study):
        return f"The real tallies do not fit this page's figures, so do not rely on what follows. {words}"
    return words


def answers(study: WriteUp) -> list[Answer]:
    found = (
        [Answer("Do the real tallies fit?", _fit(study, study.comparison), "tallies")]
        if study.comparison
        else []
    )
    found += [
        Answer("Who wins, and by how much?", _who_wins(study), "players" if study.physics else "working"),
        Answer("Which figure should I believe?", _belief(study), "marble" if study.physics else ""),
        Answer("What should I bring?", _to_bring(study), "night"),
    ]
    return [each for each in found if each.paragraphs]


def _believed(study: WriteUp) -> PlayerEdge:
    return player_edge(study.physics) if study.physics else PlayerEdge(house_edge=study.area.house_edge)


def _best(study: WriteUp) -> tuple[str, PlayerEdge] | None:
    players = study.study.skill.players.items() if study.study else ()
    judged = [(name, edge) for name, edge in players if edge.house_edge_interval]
    return min(judged, key=lambda pair: pair[1].house_edge or 0, default=None)


def _is_contradicted(study: WriteUp) -> bool:
    return bool(study.comparison and (study.comparison.physics or study.comparison.area).is_rejected)


def _players(name: str) -> str:
    return "players who do not aim" if name == "casual" else f"{name} players"


def _sign(edge: PlayerEdge) -> int:
    low, high = edge.house_edge_interval or (edge.house_edge or 0,) * 2
    return (low > 1e-9) - (high < -1e-9)


def _winner(edge: PlayerEdge) -> str:
    level = "It is too close to call." if margin_of(edge.house_edge_interval) else "The game is fair."
    return {1: "The house wins.", -1: "The players win.", 0: level}[_sign(edge)]


def _amount(board: Board, share: float, interval: Interval | None) -> str:
    stake = float(board.rules.stake)
    return money(board, abs(share) * stake, (margin_of(interval) or 0) * stake)


def _takes(board: Board, edge: PlayerEdge) -> str:
    share, interval = edge.house_edge or 0, edge.house_edge_interval
    amount = "about " * bool(interval) + _amount(board, share, interval)
    verb = f"loses {amount} on" if share < -1e-9 else f"keeps {amount} of"
    if share > 1:  # penalties can take more than the stake
        verb = f"makes {amount} on"
    return f"{verb} each {money(board, board.rules.stake)} game"


def _range(board: Board, interval: Interval) -> str:
    """In the words of `_takes`, so that a loss is never a negative amount."""
    low, high = (_amount(board, end, interval) for end in interval)
    if interval[0] >= 0:
        return f"a gain of {low} to {high} a game"
    return (
        f"a loss of {high} to {low} a game"
        if interval[1] <= 0
        else f"a loss of {low} to a gain of {high} a game"
    )


def _who_wins(study: WriteUp) -> list[str]:
    board, edge = study.board, _believed(study)
    if edge.house_edge is None:
        return []
    interval = edge.house_edge_interval
    words = (
        "The house is whoever runs the game, and its edge is the share of the stake that it keeps on average"
        f"{', which is below 0 when it loses' * (edge.house_edge < -1e-9)}. Here the edge is "
        f"{percent(edge.house_edge, margin_of(interval))}."
    )
    if not study.physics or not study.study:
        return [f"{words} A player comes out ahead in {percent(study.area.win_probability)} of games."]
    if interval:
        words += (
            f" That comes from {counted(study.physics.shots, 'simulated marble')}, so it has some luck in "
            "it. Its 95% interval, a range that catches the long-run figure 19 times in 20, is "
            f"{_range(board, interval)}."
        )
    if not (best := _best(study)):
        return [words]
    name, edge = best
    assert edge.house_edge_interval
    opening = "It can be beaten" if _sign(edge) < 0 else "At its worst it is too close to call"
    if _sign(edge) > 0:
        opening = (
            "No player beats it"
            if study.study.skill.safe
            else "It may not be safe, as the players' warnings say"
        )
    hand = "does not aim" if name == "casual" else "knows where to aim"
    return [
        words,
        f"{opening}. The {name} player, who {hand}, did best here: the house "
        f"{_takes(board, edge)} (95% interval: {_range(board, edge.house_edge_interval)}).",
    ]


def _belief(study: WriteUp) -> list[str]:
    board, physics, comparison = study.board, study.physics, study.comparison
    if comparison and _is_contradicted(study):
        words = "Believe the tallies, if they were counted fairly on the real board."
        if physics and not comparison.area.is_rejected:
            words += f" They do fit the figures by area, {_by_area(study)}."
        elif physics:
            words += " Neither the figures by area nor those by marble describe it."
        return [f"{words} The rest of this page is about the board as it is drawn."]
    if not physics:
        return [
            "This board has figures by area alone. They hold if every spot is equally likely, as on a fair "
            "spinner. They do not hold for a rolled marble, or for a player who can aim."
        ]
    words = (
        f"Believe the figures by marble, as above, which follow a marble as it is {shot_verb(board)} and "
        f"bounces. The figures by area, {_by_area(study)}, are the classroom method: they treat the marble "
        "as a dart that lands anywhere."
    )
    if not comparison:
        words += " A real board will differ from both, so count real shots before you play for money."
    return [words, *([beside_3d(physics, study.physics_3d)] if study.physics_3d else [])]


def _by_area(study: WriteUp) -> str:
    if study.area.house_edge is None:
        return "where a game never ends"
    return f"where the house {_takes(study.board, PlayerEdge(house_edge=study.area.house_edge))}"


def _to_bring(study: WriteUp) -> list[str]:
    board, stall = study.board, study.stall
    nights = [night for night in (stall.physics, stall.expert) if night] if study.physics else [stall.area]
    if not (lines := stall_in_words(board, stall)) or not any(nights):
        return lines
    words = (
        "A float is the cash that you start with, to pay winners while the house is behind. It leaves out "
        "change for customers."
    )
    if _is_contradicted(study):
        words += " These amounts come from figures that the tallies contradict."
    lines = [f"{words} {lines[0]}", *lines[1:]]
    if (night := nights[0]) and night.prizes:
        stock = ", ".join(f"{each.stock:,} × {name}" for name, each in night.prizes.items())
        who = _players(study.player if stall.physics else "expert") if study.physics else "this night"
        lines.insert(2, f"The prizes for {who}: {stock}.")
    return lines


def tally_verdict(comparison: Comparison) -> str:
    def verdict(fit: Fit, method: str) -> str:
        return f"{'do not fit' if fit.is_rejected else 'fit'} the figures by {method}"

    verdicts = verdict(comparison.area, "area")
    if comparison.physics:
        joint = "and" if comparison.physics.is_rejected == comparison.area.is_rejected else "but"
        verdicts = f"{verdict(comparison.physics, 'marble')}, {joint} they {verdicts}"
    return f"The tallies of {counted(comparison.observed.shots, 'real shot')} {verdicts}."


def _fit(study: WriteUp, comparison: Comparison) -> list[str]:
    observed = comparison.observed
    words = (
        f"{'No' if _is_contradicted(study) else 'Yes'}. {tally_verdict(comparison)} "
        "To fit is to differ by no more than ordinary luck would explain."
    )
    needed = comparison.shots_to_tell_apart
    if needed and observed.shots < needed and not _is_contradicted(study):
        words += f" So few shots prove little: about {needed:,} would tell the two methods apart."
    if observed.house_edge is not None and (interval := observed.house_edge_interval):
        edge = PlayerEdge(house_edge=observed.house_edge, house_edge_interval=interval)
        words += (
            f" On the tallies alone, the house {_takes(study.board, edge)}; allowing for luck, anything "
            f"from {_range(study.board, interval)}."
        )
    return [words]
