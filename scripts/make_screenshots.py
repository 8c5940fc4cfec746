"""Make the pictures of the windows in docs/images/ from the running product. No display is needed.

Usage: .venv/bin/python scripts/make_screenshots.py [NAME ...]
"""

import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PIL import Image

import lightyear
from lightyear.board.changing.paths import replaced
from lightyear.board.loading import open_board
from lightyear.helper_process import Helper
from lightyear.physics.launches import Aim
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.editor_screen import EditorScreen
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.play_screen import PlayScreen
from lightyear.ui.web.page import page_of
from lightyear.ui.window import Window, open_display, pygame

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
FILM_SIZE, FILM_RATE = (768, 480), 15


def run_until(window: Window, condition: Callable[[], object], seconds: float = 1 / 60) -> None:
    while not condition():
        window.frame(seconds)
        time.sleep(0.05)


def snapshot() -> Image.Image:
    surface = pygame.display.get_surface()
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def game() -> None:
    """A jackpot on the original board, and then a shower on Plinko."""
    frames: list[Image.Image] = []

    def film(window: Window, seconds: float) -> None:
        for _ in range(round(seconds * FILM_RATE)):
            window.frame(1 / FILM_RATE)
            frames.append(snapshot().resize(FILM_SIZE, Image.Resampling.LANCZOS))

    for name in ("lightyear", "plinko"):
        with closing(
            Arcade("expert", 2, forecasts=Helper(gives_way=False), showers=Helper(gives_way=False))
        ) as arcade:
            screen = PlayScreen(lightyear.load_board(name), arcade, None)
            window = Window(screen)
            while "casual" not in screen.forecast.players:
                time.sleep(0.1)
                screen.forecast.collect()
            arcade.forecasts.close()
            if name == "lightyear":
                screen.control.set(Aim(0, 165))
                film(window, 0.5)
                screen.shoot()
                while screen.session.is_rolling:
                    film(window, 1 / FILM_RATE)
                film(window, 1.4)
            else:
                screen.fire_shower(100)
                time.sleep(15)  # until all are rolled, so that the stream is even
                film(window, 4.6)
    frames[0].save(
        IMAGES / "game.webp",
        save_all=True,
        append_images=frames[1:],
        duration=1000 // FILM_RATE,
        quality=42,
        minimize_size=True,
    )


def lesson() -> None:
    """The original board after a shower of 1,000 marbles."""
    with closing(
        Arcade("regular", 1, forecasts=Helper(gives_way=False), showers=Helper(gives_way=False))
    ) as arcade:
        screen = PlayScreen(lightyear.load_board("lightyear"), arcade, None)
        window = Window(screen)
        # The first figure by marble is a rough one.
        while not (odds := screen.forecast.players.get("casual")) or odds.shots < 100_000:
            time.sleep(0.1)
            screen.forecast.collect()
        screen.fire_shower(1000)
        run_until(window, lambda: not screen.shower.marbles, 0.1)
        for _ in range(30):  # until the last prizes have faded
            window.frame(0.1)
        snapshot().save(IMAGES / "lesson.jpg", quality=65, optimize=True)


def editor() -> None:
    with closing(EditorScreen(Document(open_board()))) as screen:
        window, bench = Window(screen), screen.bench
        screen.prompt, lives = None, (screen.casual, screen.skilled)
        for live in lives:  # at its usual low priority, a helper would wait long on a busy machine
            live._helper = Helper(gives_way=False)
        bench.selection, bench.copy = (("slots", 1),), 1
        bench.change(lambda board: replaced(board, ("slots", 1, "figure", "radius"), 8))
        screen.stage.overlays.update({"paths": True, "best aim": True})
        window.frame(1 / 60)
        run_until(window, lambda: all(live.current and live.current.paths for live in lives))
        for _ in range(20):
            window.frame(1 / 60)
        pygame.image.save(screen.canvas.surface, IMAGES / "editor.jpg")
        screen.files.recovery.close()


def phone() -> None:
    """It needs the browser extra and Chromium."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=1.5)
        page.set_content(page_of([lightyear.load_board("plinko")]).decode())
        page.wait_for_selector("[data-screen=board]")
        page.click("[data-panel=lesson]")
        page.click("[data-shower='1000']")
        page.wait_for_timeout(3500)
        page.screenshot(path=IMAGES / "phone.jpg", quality=80)


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    IMAGES.mkdir(exist_ok=True)
    pictures = {each.__name__: each for each in (game, lesson, editor, phone)}
    with open_display("screenshots", (1280, 800)):
        for name in sys.argv[1:] or pictures:
            pictures[name]()


if __name__ == "__main__":
    main()
