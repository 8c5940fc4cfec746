"""Measure Lightyear beside a plain pymunk loop, in one run, and print the figures of docs/speed.md.

Usage: .venv/bin/python scripts/benchmark.py [PART ...], where a part is a key of PARTS. Default: all.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

import baseline
import numpy as np

import lightyear
from lightyear.analysis.rounding import margin_of
from lightyear.analysis.shots.counts import by_outcome
from lightyear.board.changing import shapes
from lightyear.board.loading import open_board, open_text, shipped_text
from lightyear.board.model import Circle, Grid, ObstacleGroup
from lightyear.payout.game import expected_payout
from lightyear.payout.interval import edge_interval
from lightyear.physics.choosing import make_engine
from lightyear.physics.launches import RandomLaunches
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.editor_screen import EditorScreen
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.play_screen import PlayScreen
from lightyear.ui.window import Window, open_display, pygame

Row = tuple[str, str, str]
"""What was measured, the result, and the goal."""

DATA = Path(__file__).parents[1] / "tests" / "data"

FAR_PEGS = """
obstacles:
  - {shape: circle, diameter: 0.4, at: [0, 145], grid: {columns: 50, rows: 40, spacing: [3, 2.2]}}
  - {shape: rectangle, width: 160, height: 2, at: [0, 86]}
"""


def seconds(job: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few runs, since other programs only ever add time."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def command(*arguments: str, **environment: str) -> Callable[[], object]:
    line = [sys.executable, "-m", "lightyear", *arguments]
    return lambda: subprocess.run(line, check=True, capture_output=True, env=os.environ | environment)


def rate(board: lightyear.Board, engine: str, workers: int = 1, share: float = 1) -> float:
    shots = round(share * workers * {"pymunk": 40_000, "fast": 1_500_000, "3d": 200_000}[engine])
    runs = (lightyear.simulate(board, shots=shots, engine=engine, workers=workers, seed=1) for _ in range(3))
    return max(run.shots / run.seconds for run in runs)


def engines(plain: float) -> Iterator[Row]:
    board = lightyear.load_board()
    # The table grows upward, and a rail where its top wall was keeps every marble from the pegs.
    taller = shipped_text("lightyear").replace("height: 260", "height: 370").replace("[0, -45]", "[0, 10]")
    pegged = open_text(taller + FAR_PEGS, "pegged").checked_board()
    for engine, goal in (("pymunk", "80×"), ("fast", "2,000×, toward 5,000×"), ("3d", "400×, toward 1,000×")):
        one = rate(board, engine)
        yield f"`{engine}`, one core", f"{one:,.0f} shots/s, {one / plain:,.0f}× the baseline", goal
        yield f"`{engine}`, two workers", f"{rate(board, engine, 2) / one:.2f}× one", "1.7×"
        yield f"`{engine}`, 2,000 far pegs", f"{one / rate(pegged, engine):.2f}× the time", "under 1.5×"
    for engine, goal in (("pymunk", "20×"), ("fast", "400×"), ("3d", "40×, toward 100×")):
        one = rate(lightyear.load_board("pegs"), engine, share=0.25)
        yield f"`{engine}` on `pegs`, one core", f"{one:,.0f} shots/s, {one / plain:,.0f}× the baseline", goal
    for name, text in (("`lightyear`", shipped_text("lightyear")), ("with the far pegs", taller + FAR_PEGS)):
        boards = iter(
            [open_text(text.replace("radius: 26", f"radius: 2{n}"), "b").board for n in range(3, 8)]
        )
        ready = seconds(lambda boards=boards: make_engine("fast", next(boards)), 5)
        yield f"A changed board, ready to roll: {name}", f"{1000 * ready:.0f} ms", "50 ms"


def commands(plain: float) -> Iterator[Row]:
    yield "`odds`, start to finish", f"{seconds(command('odds'), 5):.2f} s", "1 s"
    took = seconds(command("edge"))
    yield "`edge`, with its 3D line", f"{took:.1f} s, {took * plain:,.0f} baseline shots", "550 shots"
    took = seconds(command("skill", "--workers", "1"))
    yield "`skill`, one core", f"{took:.1f} s, {took * plain:,.0f} baseline shots", "1,000 shots"
    with tempfile.TemporaryDirectory() as folder:
        took = seconds(command("report", "--workers", "1", "-o", f"{folder}/page.html"), 1)
    yield "`report`, one core", f"{took:.1f} s, {took * plain:,.0f} baseline shots", "4,000 shots"
    for engine in ("pymunk", "fast", "3d"):
        with tempfile.TemporaryDirectory() as empty:
            cold = seconds(command("simulate", "--shots", "1", "--engine", engine, NUMBA_CACHE_DIR=empty), 1)
        yield f"First run of `{engine}`, with compiling", f"{cold:.1f} s", "15 s"
    times, widths = [], count(201)  # a new board each time, so that no cache answers
    for rows in (10, 50):
        grid = f"{{columns: 100, rows: {rows}, spacing: [2, 2]}}"
        text = (
            "units: cm\ntable: {shape: rectangle, width: 201, height: 201}\nrules: {stake: 1}\n"
            f"slots: [{{shape: circle, diameter: 2, outcome: 1, grid: {grid}}}]"
        )
        times.append(
            seconds(lambda text=text: open_text(text.replace("201", str(next(widths))), "b").checked_board())
        )
    yield (
        "Checking 5,000 touching slots",
        f"{times[1]:.2f} s, {times[1] / times[0]:.1f}× 1,000",
        "far below 25×",
    )
    for engine, millions in (("fast", 30), ("3d", 1), ("3d", 10)) if sys.platform == "linux" else ():
        code = (
            f"import lightyear; lightyear.simulate(shots={millions}e6, engine='{engine}');"
            "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
        )
        peak = int(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
        yield f"Memory for {millions} million shots on `{engine}`", f"{peak / 1024:.0f} MB", "500 MB"


def precision(_: float) -> Iterator[Row]:
    """The truth is from 100 times the shots of any one run."""
    shots = [lightyear.simulate(precision=0.001, engine="fast", seed=seed).shots for seed in range(20)]
    yield (
        "`--precision 0.1%`, 20 seeds",
        f"median {np.median(shots):,.0f} shots; most {max(shots):,}",
        "175,000",
    )
    board = lightyear.load_board()
    rare = board.changed({"slots.3.diameter": 1.75, "outcomes.jackpot.prize": 1_000_000})
    for name, each, margin, most in (
        ("`lightyear`", board, 0.003, None),
        ("`pegs`", lightyear.load_board("pegs"), 0.02, None),
        ("a rare jackpot", rare, 0.003, 32_768),
    ):
        runs = [
            lightyear.simulate(each, precision=margin, shots=most, engine="fast", seed=seed)
            for seed in range(300)
        ]
        used = np.mean([run.shots for run in runs])
        truth = lightyear.simulate(
            each, precision=1e-6, shots=round(100 * used), engine="fast", seed=999
        ).house_edge
        covered = np.mean([low <= truth <= high for low, high in (run.house_edge_interval for run in runs)])
        yield (
            f"`--precision {margin:.1%}` on {name}, 300 seeds",
            f"{used:,.0f} shots; covers {covered:.1%}",
            "95%",
        )


def settling() -> None:
    """The same launches with ever shorter steps."""
    scales = (1, 0.5, 0.25, 0.125)
    print(
        "| Board | Engine | Shots | 95% margin | " + " | ".join(f"Step × {scale}" for scale in scales) + " |"
    )
    print("| --- " * (4 + len(scales)) + "|")
    for name, engine, shots in (
        ("lightyear", "pymunk", 100_000),
        ("lightyear", "fast", 100_000),
        ("lightyear", "3d", 100_000),
        ("pegs", "pymunk", 30_000),
        ("pegs", "fast", 400_000),
        ("pegs", "3d", 100_000),
    ):
        board = lightyear.load_board(name)
        launches = RandomLaunches(board.launcher, 1).take(0, shots)
        edges = []
        for scale in scales:
            slots = make_engine(engine, board, step_scale=scale).roll(launches)["slot"]
            counts = by_outcome(board, np.bincount(slots, minlength=1 + len(board.slot_outcomes)))
            edges.append(1 - expected_payout(board.rules, board.outcomes, counts) / float(board.rules.stake))
        low, high = edge_interval(board.rules, board.outcomes, counts, counts)
        print(
            f"| `{name}` | {engine} | {shots:,} | ±{(high - low) / 2:.2%} | "
            + " | ".join(f"{edge:.2%}" for edge in edges)
            + " |"
        )


def frame_row(what: str, times: list[float]) -> Row:
    slow, slowest = 1000 * np.percentile(times, [95, 100])
    return what, f"95% within {slow:.1f} ms; slowest {slowest:.0f} ms", "16 ms"


def timed_frames(window: Window, count: int, each: Callable[[int], object] = lambda _: None) -> list[float]:
    """The work in each frame, at a real 60 frames a second so that the background keeps its pace."""
    times = []
    for frame in range(count):
        each(frame)
        times.append(seconds(lambda: window.frame(1 / 60), 1))
        time.sleep(max(0, 1 / 60 - times[-1]))
    return times


def game(_: float) -> Iterator[Row]:
    stop_at_first_frame = (
        "import os, sys, lightyear.ui, pygame; pygame.display.flip = lambda: os._exit(0);"
        "sys.argv[1:] = ['play']; from lightyear.__main__ import main; main()"
    )
    first = seconds(lambda: subprocess.run([sys.executable, "-c", stop_at_first_frame], check=True))
    yield "`play`: the first frame", f"{first:.2f} s", "2 s"
    for name in ("lightyear", "plinko"):
        with open_display("benchmark", (1920, 1080)), closing(Arcade("regular", 1)) as arcade:
            screen = PlayScreen(lightyear.load_board(name), arcade, None)
            window = Window(screen)
            window.frame(0)
            screen.shoot()
            yield frame_row(f"`play {name}`: frames during the first shot", timed_frames(window, 180))
            for size in (100, 1000):
                screen.fire_shower(size)
                while not len(screen.shower.positions()):
                    timed_frames(window, 1)
                what = f"`play {name}`: frames during a shower of {size:,}"
                yield frame_row(what, timed_frames(window, 240))


def tuner(plain: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for what, goal, *flags in (
            ("prizes to 5%", "3,000 shots", "--edge", "5%"),
            ("the prizes of `pegs` to 10%", "3,000 shots", "pegs", "--edge", "10%"),
            ("sizes and positions to 65%", "10,000 shots", "--edge", "65%", "--vary", "sizes,positions"),
        ):
            took = seconds(
                command("tune", *flags, "--workers", "1", "--seed", "1", "-o", f"{folder}/t.yaml"), 1
            )
            yield f"`tune` {what}, one core", f"{took:.1f} s, {took * plain:,.0f} baseline shots", goal


def jobs(plain: float) -> Iterator[Row]:
    """On a 3D board of nails, where shots are slow, with the range as built."""
    board, tallies = str(DATA / "3d" / "den.yaml"), str(DATA / "3d" / "den-tallies.csv")
    goal = "--edge", "40%", "--floor", "expert=5%", "--tolerance", "1%"

    def timed(name: str, *arguments: str, repeats: int = 1) -> float:
        return seconds(command(name, board, *arguments, "--workers", "1", "--seed", "1"), repeats)

    without_range = timed("simulate", repeats=3)
    with tempfile.TemporaryDirectory() as folder:
        for what, most, took in (
            ("`skill`", 3000, timed("skill")),
            (f"`tune {' '.join(goal)}`", 3500, timed("tune", *goal, "-o", f"{folder}/t.yaml")),
            ("`fit` to 300 tallies", 6000, timed("fit", tallies, "-o", f"{folder}/f.yaml")),
            ("`report`", 5000, timed("report", "-o", f"{folder}/page.html")),
            ("`edge`, beyond `simulate`", 700, timed("edge", repeats=3) - without_range),
        ):
            yield (
                f"Among nails: {what}",
                f"{took:.1f} s, {took * plain:,.0f} baseline shots",
                f"{most:,} shots",
            )
    took = seconds(command("check", str(DATA / "faults" / "dead-lane.yaml")))
    yield (
        "`check` where nearly all shots miss",
        f"{took:.1f} s, {took * plain:,.0f} baseline shots",
        "1,000 shots",
    )


def editor(_: float) -> Iterator[Row]:
    with open_display("benchmark", (1280, 800)), closing(EditorScreen(Document(open_board()))) as screen:
        window, bench = Window(screen), screen.bench
        screen.prompt = None  # an offer of unsaved work would take the drag

        def wait_for_a_point() -> None:
            while not (
                (found := screen.casual.current)
                and found.board == bench.board
                and margin_of(found.interval) <= 0.01
            ):
                timed_frames(window, 1)

        def drag(frame: int) -> None:
            place = screen.stage.projection.to_screen(10 * np.sin(frame / 9), 10 * np.sin(frame / 13))
            kind = pygame.MOUSEMOTION if frame else pygame.MOUSEBUTTONDOWN
            pygame.event.post(pygame.Event(kind, pos=place, button=1, rel=(0, 0), buttons=(1, 0, 0)))

        wait_for_a_point()
        bench.snaps = False
        yield frame_row("`edit`: frames while a slot is dragged", timed_frames(window, 300, drag))
        screen.stage.cancel()
        waits = []
        for _ in range(8):
            timed_frames(window, 45)
            waits.append(seconds(lambda: (bench.nudge((0.3, 0)), wait_for_a_point()), 1))
        result = f"{1000 * np.median(waits):.0f} ms; slowest of 8, {1000 * max(waits):.0f} ms"
        yield "`edit`: from a change to a casual edge good to 1 point", result, "250 ms"
        field = ObstacleGroup(
            figure=Circle(radius=0.2), at=(0, -100), grid=Grid(columns=50, rows=40, spacing=(2, 2))
        )
        bench.change(lambda _: shapes.appended(open_board().checked_board(), [field]))
        bench.selection = ()
        yield frame_row("`edit`: the same drag among 2,000 pegs", timed_frames(window, 300, drag))
        screen.files.recovery.close()


PARTS = {
    "engines": engines,
    "commands": commands,
    "game": game,
    "tuner": tuner,
    "jobs": jobs,
    "editor": editor,
    "precision": precision,
}


def main() -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    wanted = sys.argv[1:] or [*PARTS, "settling"]
    if unknown := set(wanted) - {*PARTS, "settling"}:
        sys.exit(f"There is no part {min(unknown)!r}. Choose from: {', '.join(PARTS)}, settling.")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    if parts := [PARTS[name] for name in wanted if name in PARTS]:
        plain = max(baseline.shots_per_second(400) for _ in range(3))
        print(f"| Measure | Result | Goal |\n| --- | --- | --- |\n| The baseline | {plain:,.0f} shots/s | |")
        for part in parts:
            for row in part(plain):
                print(f"| {' | '.join(row)} |", flush=True)
    if "settling" in wanted:
        print()
        settling()


if __name__ == "__main__":
    main()
