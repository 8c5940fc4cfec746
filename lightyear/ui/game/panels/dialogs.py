"""What the player can ask for in front of the table: the menu, help, and a fresh start."""

from pygame import FRect

from lightyear.analysis.rounding import counted
from lightyear.board.model import can_roll
from lightyear.physics.launches import WOBBLES, Wobble, wobble_on
from lightyear.report.wording.rules import rules_in_words
from lightyear.ui import theme
from lightyear.ui.canvas import Action, Canvas, Command
from lightyear.ui.game.panels.advice import how_to_shoot
from lightyear.ui.game.state.control import Control
from lightyear.ui.game.state.session import Session

_KEYS = (
    ("Hold Space", "Hurry a marble; or hold the mouse"),
    ("Shift", "Fine steps with the arrow keys"),
    ("H, Tab", "Hint; change your hand"),
    ("1, 2, 3", "A shower of 10, 100 or 1,000"),
    ("G, L", "Whose games to chart; hide the lesson"),
    ("O, S", "Autoplay; its speed"),
    ("R", "Replay the last shot slowly"),
    ("Q, T", "Hide the answers; show the paths"),
    ("F11", "Projector: full screen, large type"),
    ("Esc", "Menu"),
)


def _spreads(wobble: Wobble) -> list[str]:
    degrees, share, metres = wobble
    words = f"{degrees:g}°", f"{100 * share:g}% of the speed", f"{1000 * metres:g} mm along the line"
    return [each for each, size in zip(words, wobble, strict=True) if size]


def _chance_words(session: Session) -> str:
    if not can_roll(session.board):
        return "Nobody can aim here: every spot of the target is as likely as any other."
    launcher, hand = session.board.launcher, WOBBLES.get(session.player, Wobble())
    scatter = wobble_on(launcher, Wobble())
    wobble = wobble_on(launcher, hand if launcher.to else hand._replace(place=0))
    sentences = [] if any(hand) else ["A casual hand shoots at random, wherever you aim."]
    if own := _spreads(Wobble(*(whole - part for whole, part in zip(wobble, scatter, strict=True)))):
        sentences.append(f"The {session.player}'s hand wobbles by about {' and '.join(own)}.")
    if shared := _spreads(scatter):
        sentences.append(f"The launcher scatters everyone's shots by about {' and '.join(shared)}.")
    return " ".join(sentences)


def draw_restart(canvas: Canvas, over: FRect, session: Session, restart: Action, keep: Action) -> None:
    room = canvas.dialog(500, 230, "Start this board again?", over)
    words = (
        f"This refills the wallet and clears the lesson: {counted(session.ledger.games, 'game')} and "
        f"{counted(session.seen.total(), 'marble')} so far."
    )
    canvas.paragraphs([words], room.move_to(height=room.height - 56), 18, align="center")
    canvas.button_row(
        room, Command("Restart", restart, "Y"), Command("Keep playing", keep, "Esc", is_on=True)
    )


def draw_help(canvas: Canvas, session: Session, control: Control, close: Action) -> None:
    room = canvas.dialog(940, 590, "How to play")
    half = room.width / 2
    canvas.heading("Rules", room.left, room.top + 8)
    text = FRect(room.left, room.top + 26, half - 24, room.height - 86)
    canvas.paragraphs([*rules_in_words(session.board), _chance_words(session)], text, 18)
    left = room.left + half + 12
    canvas.heading("Controls", left, room.top + 8)
    canvas.paragraphs([how_to_shoot(control) + "."], FRect(left, room.top + 26, half - 12, 54), 18)
    sliding = [("A, D", "Your place on the line")] if control.launcher.to else []
    for row, (keys, does) in enumerate([*sliding, *_KEYS]):
        y = room.top + 98 + 30 * row
        canvas.text(keys, left, y, 17, theme.GOLD, bold=True)
        canvas.text(does, left + 112, y, 17, width=half - 124)
    canvas.button_row(room, Command("Back", close, "Esc", is_on=True))


def draw_menu(canvas: Canvas, over: FRect, choices: list[Command]) -> None:
    room = canvas.dialog(340, 98 + 54 * len(choices), "Paused", over)
    for row, command in enumerate(choices):
        canvas.button(FRect(room.left, room.top + 54 * row, room.width, 44), command, 17)
