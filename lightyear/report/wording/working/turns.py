"""From a shot's chances to a turn's, and to the chance of reaching each turn."""

from lightyear.analysis.par_sheet import TurnOdds
from lightyear.analysis.rounding import counted
from lightyear.board.model import Outcome
from lightyear.payout.rules import ends_game
from lightyear.report.wording.working.arithmetic import ONE, Term, Worksheet, given, total

_MOST_TURNS_LISTED = 8

ByOutcome = dict[Outcome, Term]


def free_retries(sheet: Worksheet, shot: ByOutcome) -> list[Outcome]:
    return [] if sheet.board.rules.retry_limit == 0 else [each for each in shot if each.is_retry]


def turn_working(sheet: Worksheet, shot: ByOutcome, truth: TurnOdds) -> tuple[ByOutcome, ByOutcome]:
    """Returns the chance that each outcome ends a turn, and how often each comes up in an average turn."""
    limit, retries = sheet.board.rules.retry_limit, free_retries(sheet, shot)
    if not retries:
        return shot, shot
    retry = total(shot[each] for each in retries)
    if limit is None:
        words = (
            "A free retry only starts the turn again, so the other outcomes share its chance. Divide each "
            "by the chance that a shot uses the turn."
        )
        using = sheet.line("A shot uses the turn", ONE - retry)
        lines, in_turn = [using], {each: chance / using.result for each, chance in shot.items()}
    else:
        words = (
            f"A turn has up to {counted(limit + 1, 'shot')}, and each after the first needs a retry before "
            "it. Multiply each chance by the shots in an average turn. A retry ends the turn only on the "
            "last shot."
        )
        lines = [sheet.line("A shot is a retry", retry)]
        retry = lines[0].result
        lines.append(sheet.line("Shots in a turn", _powers(retry, limit + 1)))
        in_turn = {each: chance * lines[1].result for each, chance in shot.items()}
    endings, times = {}, {}
    for each in shot:
        if each not in retries or limit:
            term = retry**limit * shot[each] if limit and each in retries else in_turn[each]
            lines.append(sheet.chance(each, term, truth.endings[each.name]))
            endings[each] = times[each] = lines[-1].result
    for each in retries:
        if each.prize:
            lines.append(sheet.line(f'Times that "{each.name}" pays in a turn', in_turn[each]))
            times[each] = lines[-1].result
    sheet.add_step("A turn's chances", words, lines)
    return endings, times


def _powers(ratio: Term, count: int) -> Term:
    """1 + r + r² and so on, or the formula for that if it would be long."""
    if count <= _MOST_TURNS_LISTED:
        return total([ONE, *(ratio**power for power in range(1, count))])
    return given(count) if ratio.value == 1 else (ONE - ratio**count) / (ONE - ratio)


def reach_working(sheet: Worksheet, endings: ByOutcome, truth: list[TurnOdds], *, counts_turns: bool) -> Term:
    """Returns the turns in an average game, which get a line of their own with `counts_turns`."""
    turns, title = sheet.board.rules.turns, "The chance of reaching each turn"
    stops = [chance for each, chance in endings.items() if ends_game(each)]
    if turns == 1:
        return ONE
    if not stops:
        sheet.add_step(title, f"Nothing ends the game early, so every game has all {turns} turns.", [])
        return given(turns)
    goes_on = ONE - total(stops) if len(stops) < len(endings) else given(0)
    lines = sheet.reach = {2: sheet.chance("Turn 2", goes_on, truth[1].reach)}
    goes_on, is_listed = lines[2].result, turns <= _MOST_TURNS_LISTED
    for number in range(3, turns + 1) if is_listed else (3, turns):
        term = lines[number - 1].result * goes_on if number - 1 in lines else goes_on ** (number - 1)
        lines[number] = sheet.chance(f"Turn {number}", term, truth[number - 1].reach)
    words = (
        "Every game has turn 1, and gets to turn 2 unless that ends it. Each later turn needs the same luck "
        "once more."
    )
    played = total([ONE, *(line.result for line in lines.values())]) if is_listed else _powers(goes_on, turns)
    average = sheet.line("Turns in an average game", played)
    sheet.add_step(title, words, [*lines.values(), *[average] * counts_turns])
    return average.result
