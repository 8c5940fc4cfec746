"""Sound, or silence without complaint where there is no device."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from lightyear.ui.theme import asset

PEG_NOTES = 8

_KNOCKS = ("launch", "bounce", "rim", *(f"peg{note}" for note in range(PEG_NOTES)))
_RESULTS = ("win", "jackpot", "nothing", "loss", "retry", "suspense")


class Sounds:
    def __init__(self) -> None:
        self.muted = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        with suppress(pygame.error, NotImplementedError), _quiet_drivers():
            pygame.mixer.init()
            pygame.mixer.set_num_channels(24)  # so that ringing pegs leave room for a result
            self._sounds = {name: pygame.mixer.Sound(asset(f"{name}.wav")) for name in _KNOCKS + _RESULTS}

    def play(self, name: str, volume: float = 1.0) -> None:
        if not self.muted and name in self._sounds and (channel := self._sounds[name].play()):
            channel.set_volume(min(volume, 1.0))

    def toggle(self) -> None:
        self.muted = not self.muted
        if self._sounds:
            pygame.mixer.stop()


@contextmanager
def _quiet_drivers() -> Iterator[None]:
    """ALSA complains straight to the terminal about each device that it does not find."""
    if sys.platform != "linux":
        yield
        return
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
