"""A person's seat at a card table in the terminal."""

import sys
import time
from itertools import groupby
from typing import Any

from lightyear.cards.table import PERSON, Event, Game, seat_name, spread
from lightyear.cli.cards.prompts import PROMPTS, Prompts, split_words
from lightyear.files.errors import InputError
from lightyear.report.terminal.console import output, plain, say

_PAUSE = 0.4
"""Seconds before another seat's line, so that a person can follow the play."""


def take_seat(game: Game[Any, Any]) -> None:
    prompts, told = PROMPTS[game.name], 0
    say(prompts.rules)
    say("Type help for these rules, and quit or Ctrl-D to leave.")
    while True:
        if game.winners or game.seat == PERSON:
            _narrate(game, told)
            told = len(game.events)
        if game.winners:
            break
        try:
            game.play(_ask(game.view(), prompts) if game.seat == PERSON else game.computer_move())
        except EOFError:
            say("\nYou left the table.")
            return
    names = " and ".join(map(seat_name, game.winners))
    say(f"\n{names} {'shared the win' if len(game.winners) > 1 else 'won'}.", "bold")


def _narrate(game: Game[Any, Any], told: int) -> None:
    """A line for each run of one seat's doings, without repeating its name."""
    for seat, events in groupby(game.events[told:], key=lambda event: event.seat):
        if seat != PERSON and output.is_terminal:
            time.sleep(_PAUSE)
        runs = (list(run) for _, run in groupby(events, key=lambda event: event.deed))
        _show(f"{seat_name(seat)} {'; '.join(map(_told, runs))}.")


def _told(run: list[Event]) -> str:
    if run[0].deed == "turn":
        return f"turned {spread(event.card for event in run if event.card)}"
    if run[0].deed == "draw" and run[0].seat != PERSON and len(run) > 1:
        return f"drew {len(run)} cards"
    return "; ".join(event.seen_by(PERSON) for event in run)


def _show(line: str) -> None:
    text = plain(line.rstrip())
    text.highlight_regex(r"\w+[♥♦]", "red")
    output.print(text, soft_wrap=not output.is_terminal)


def _ask(view: Any, prompts: Prompts) -> Any:
    lines, question = prompts.show(view)
    say()
    for line in lines:
        _show(f"  {line}")
    while True:
        try:
            words = split_words(_read_line(f"{question} > "))
            if words in (["quit"], ["exit"]):
                raise EOFError
            if words not in (["help"], ["?"]):
                return prompts.read(view, words)
            say(prompts.rules)
        except InputError as error:
            say(str(error), "yellow")


def _read_line(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    try:
        line = input(prompt)
    except UnicodeDecodeError:
        raise InputError("That could not be read as text.") from None
    if not sys.stdin.isatty():
        say(line)  # A pipe does not echo
    return line
