"""pygame_gui's text box, made safe for whatever a keyboard or the clipboard sends."""

import re

import pygame
from pygame_gui.core import gui_font_pygame
from pygame_gui.elements import UITextEntryLine

from lightyear.ui import theme

# It draws any part of a text by itself, such as an accent, and offers no way to give it a font object.
gui_font_pygame.Font = theme.Font  # type: ignore[attr-defined]

# Joiners, fillers and variation selectors: part of the spelling in some scripts, and litter in Latin.
_MODIFIERS = re.compile("[\u034f\u115f\u1160\u180b-\u180f\u200c\u200d\u3164\ufe00-\ufe0f\uffa0]")


def _visible(text: str, before: str) -> str:
    """One line without invisible characters, to follow the text `before`."""
    kept = [before[-1:]]
    for letter in re.sub(r"\s", " ", text.strip("\r\n").replace("\r\n", "\n")):
        if not kept[-1].isascii() if _MODIFIERS.match(letter) else letter.isprintable():
            kept.append(letter)
    return "".join(kept[1:])


class TextBox(UITextEntryLine):
    def process_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT and self.is_focused:
            event = pygame.Event(event.type, text=_visible(event.text, self._around_selection()[0]))
        return super().process_event(event)

    def _do_paste(self) -> None:
        before, after = self._around_selection()
        if text := _visible(pygame.scrap.get_text(), before):
            self.select_range = [0, 0]
            self.set_text(before + text + after)
            self.edit_position, self.cursor_has_moved_recently = len(before + text), True

    def _around_selection(self) -> tuple[str, str]:
        start, end = sorted(self.select_range)
        if start == end:
            start = end = self.edit_position
        return self.text[:start], self.text[end:]
