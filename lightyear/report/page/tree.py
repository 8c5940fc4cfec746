"""The tree of a game's turns. A branch is the way in which a turn ends, so each turn's add to 100%."""

from typing import NamedTuple

from lightyear.analysis.rounding import UNKNOWN, counted
from lightyear.analysis.write_up import WriteUp
from lightyear.board.model import Outcome
from lightyear.payout.rules import ends_game
from lightyear.report.wording.aims import what_aim_follows
from lightyear.report.wording.odds import game_chance_text
from lightyear.report.wording.prizes import worth_text
from lightyear.report.wording.working.steps import FullWorking

_MOST_TURNS, _MOST_BRANCHES = 3, 40


class TreeBranch(NamedTuple):
    # An outcome, or words for several.
    name: Outcome | str
    chances: list[str]
    leads_to: str


class TurnNode(NamedTuple):
    title: str
    reached: list[str]
    # The working's line for that, if the game can end early.
    step: str
    branches: list[TreeBranch]


def turn_tree(study: WriteUp, working: FullWorking) -> list[TurnNode]:
    """The first two turns and the last."""
    turns = study.board.rules.turns
    shown = sorted({*range(1, min(turns, _MOST_TURNS)), turns})
    return [_node(study, working, number) for number in shown if any(each.par for each in study.methods)]


def _node(study: WriteUp, working: FullWorking, number: int) -> TurnNode:
    board = study.board
    methods = [(each.odds, each.par.turns[number - 1]) for each in study.methods if each.par]
    onward = f"on to turn {number + 1}" if number < board.rules.turns else "the end"

    def chances(outcomes: list[Outcome]) -> list[str]:
        return [
            game_chance_text(odds, sum(turn.endings[each.name] for each in outcomes))
            if turn.reach
            else UNKNOWN
            for odds, turn in methods
        ]

    def likeliest(outcome: Outcome) -> float:
        return max(turn.endings[outcome.name] for _, turn in methods)

    def branch(outcome: Outcome) -> TreeBranch:
        worth = worth_text(board, outcome, for_players=False)
        then = "game over" if ends_game(outcome) else "no retry left, " * outcome.is_retry + onward
        return TreeBranch(outcome, chances([outcome]), f"{worth}, {then}")

    possible = [each for each in board.outcomes if likeliest(each)]
    is_long = len(possible) > _MOST_BRANCHES
    rare = sorted(possible, key=likeliest, reverse=True)[_MOST_BRANCHES - 1 :] if is_long else []
    grouped = {each.name for each in rare}
    branches = [branch(each) for each in possible if each.name not in grouped]
    if rare:
        branches.append(TreeBranch(f"{len(rare):,} others", chances(rare), "none likelier than those above"))
    # Where every game gets to a turn, that is a rule and no estimate.
    reached = [
        "100%" if turn.reach > 1 - 1e-12 else game_chance_text(odds, turn.reach) for odds, turn in methods
    ]
    line = working.reach.get(number)
    return TurnNode(f"Turn {number}", reached, line.text if line else "", branches)


def tree_notes(study: WriteUp) -> list[str]:
    """What the branches alone would leave a reader to get wrong."""
    rules, outcomes, notes = study.board.rules, study.board.outcomes, []
    if rules.turns > 1 and any(map(ends_game, outcomes)):
        notes.append("The chance of reaching a turn is that of the turn before × the chance that it goes on.")
    if rules.turns > _MOST_TURNS:
        notes.append("Only the first two turns and the last are drawn.")
    if rules.retry_limit != 0 and any(outcome.is_retry for outcome in outcomes):
        notes.append(
            f"A turn has up to {counted(rules.retry_limit + 1, 'shot')}, and the branch is its last one."
            if rules.retry_limit
            else "A free retry starts its turn again, so it has no branch, and the others share its chance."
        )
    if any(outcome.multiply != 1 for outcome in outcomes):
        notes.append("A multiplier acts on the total so far, so the order of the shots matters.")
    if rules.paytable:
        notes.append("The points at the end decide the prize.")
    strategy = study.study.strategies.get(study.player) if study.study else None
    if strategy and (follows := what_aim_follows(strategy.policy)):
        notes.append(f"The aim follows {follows}, so the chances by marble are each turn's average.")
    return notes
