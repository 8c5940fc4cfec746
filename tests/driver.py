"""Drives a window through real pygame events."""

import time
from itertools import combinations

from lightyear.ui.window import Window, pygame


class Driver:
    def __init__(self, screen, rate=60):
        self.window, self.rate = Window(screen), rate
        self.frames(1)

    @property
    def screen(self):
        return self.window.screen

    @property
    def words(self):
        return " | ".join(" ".join(text.split()) for text, _ in self.screen.canvas.texts)

    def frames(self, count):
        """Only the last is drawn, since drawing takes most of the time."""
        for _ in range(count):
            self.window.advance(1 / self.rate)
        self.window.draw()

    def until(self, condition, *, waits=False):
        """`waits` is for what a background process must deliver."""
        start = time.monotonic()
        while not condition():
            waited = time.monotonic() - start
            assert waited < 180, self.words
            self.frames(1 + self.rate // 4)
            if waits:  # frames would take time from a long job, so they come less often
                time.sleep(min(0.1 + waited / 20, 0.5))

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.window.advance(1 / self.rate)

    def post(self, kind, **details):
        self.send(kind, **details)
        self.window.draw()

    def key(self, name, mod=0, held=0):
        key = pygame.key.key_code(name)
        self.send(pygame.KEYDOWN, key=key, mod=mod, unicode="")
        if held:
            self.frames(held)
        self.post(pygame.KEYUP, key=key, mod=mod)

    def drag(self, start, end, release=True, button=1):
        self.send(pygame.MOUSEMOTION, pos=start, rel=(0, 0), buttons=(0, 0, 0))
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        if end != start:
            self.post(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
        if release:
            self.send(pygame.MOUSEBUTTONUP, pos=end, button=button)
        self.window.draw()

    def click(self, label):
        middle = self.screen.canvas.buttons[label][0].center
        self.drag(middle, middle)

    def enter(self, box):
        self.drag(*[self.screen.form.place_of(box).center] * 2)
        return self.screen.form.widget

    def type(self, box, text, then="return"):
        if box:
            self.enter(box)
        self.post(pygame.TEXTINPUT, text=text)
        self.key(then)

    def choose(self, box, index):
        """Open a list and click one of its entries."""
        self.enter(box)
        self.drag(*[self.screen.form.popups._rows[index][0].center] * 2)

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.frames(2)

    def assert_tidy(self):
        """No text is cut off by the window or lies over other text, and no button over another."""
        canvas = self.screen.canvas
        texts = [(text, rect.inflate(0, -rect.height * 0.3)) for text, rect in canvas.texts if text]
        buttons = [(label, rect) for label, (rect, _) in canvas.buttons.items()]
        for placed in (texts, buttons):
            for label, rect in placed:
                assert canvas.surface.get_rect().contains(rect), label
            for (first, one), (second, other) in combinations(placed, 2):
                assert not one.colliderect(other), (first, second)
