"""Make the manual's pictures in docs/images/ from the product. The windows' are made by make_screenshots.py.

Usage: .venv/bin/python scripts/make_pictures.py [NAME ...]
`report` needs Chromium or Chrome, and `template` needs poppler's pdftoppm.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

import lightyear
from lightyear.board.loading import shipped_boards
from lightyear.report.picture import ACCENT, FAULT, INK, draw_board, save_figure, styled

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
GREY = "#8a90a8"

SHAPES = {
    "circle": {"shape": "circle", "diameter": 16},
    "rectangle, with top_radius": {"shape": "rectangle", "width": 16, "height": 20, "top_radius": 8},
    "trapezoid, with offset": {"shape": "trapezoid", "bases": [20, 10], "height": 14, "offset": 3},
    "sector, with inner_radius": {"shape": "sector", "radius": 13, "inner_radius": 4, "sweep": 100},
    "polygon": {"shape": "polygon", "points": [[-8, -8], [10, -8], [2, 2], [10, 10], [-8, 10]]},
    "rail, with bend_radius": {
        "shape": "rail",
        "points": [[-9, -9], [-9, 9], [10, 9]],
        "thickness": 1.5,
        "bend_radius": 8,
    },
    "ring, with sweep": {
        "shape": "circle",
        "diameter": 4,
        "ring": {"radius": 10, "count": 5, "start": -60, "sweep": 180},
    },
    "grid, with stagger": {
        "shape": "circle",
        "diameter": 4,
        "grid": {"columns": 3, "rows": 3, "spacing": [9, 8], "stagger": True},
    },
}


def command(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "lightyear", *map(str, arguments)], check=True, capture_output=True)


def program(*names: str) -> str:
    found = next(
        filter(None, map(shutil.which, (os.environ.get("CHROME", "") * ("chromium" in names), *names))), None
    )
    return found or sys.exit(f"This picture needs {names[0]}, which is not on the PATH.")


def shapes(out: Path) -> None:
    plain = {
        "units": "cm",
        "table": {"shape": "rectangle", "width": 30, "height": 30, "tilt": 5},
        "rules": {"stake": 1},
    }
    with styled():
        figure = Figure(figsize=(11.5, 4.6), layout="constrained")
        whole, *parts = figure.subplot_mosaic("aabcde;aafghi").values()
        launcher = {"at": [0, -10], "angle": [0, 40], "speed": 50}
        draw_board(
            whole,
            lightyear.load_board(plain | {"slots": [], "marble": {"diameter": 1.6}, "launcher": launcher}),
            4,
        )
        for words, tip in (("0°: uphill", (0, 9)), ("40°: angles\nrun clockwise", (9, 0.7))):
            whole.annotate(
                words, (0, -10), tip, ha="center", arrowprops={"arrowstyle": "<-", "color": ACCENT}
            )
        whole.annotate("at: [0, -10]", (0, -10), (0, -12.5), ha="center", color=INK)
        whole.set(title="Coordinates", xlabel="x, to the right", ylabel="y, uphill")
        for axes, (title, shape) in zip(parts, SHAPES.items(), strict=True):
            is_rail = shape["shape"] == "rail"
            keys = (
                {"slots": [], "obstacles": [shape]}
                if is_rail
                else {"slots": [shape | {"outcome": "gold"}], "outcomes": {"gold": {"prize": 1}}}
            )
            draw_board(axes, lightyear.load_board(plain | keys), 1.4)
            axes.plot(0, 0, "+", color=FAULT, markersize=9, markeredgewidth=1.5, zorder=9)
            axes.set_title(title.replace(", ", ",\n"))
            axes.set_axis_off()
            for text in list(axes.texts):
                text.remove()
        save_figure(figure, out)


def boards(out: Path) -> None:
    names = shipped_boards()
    with styled():
        figure = Figure(figsize=(12, 6.6), layout="constrained")
        for axes, name in zip(figure.subplots(2, (len(names) + 1) // 2).flat, [*names, None], strict=False):
            if name:
                draw_board(axes, lightyear.load_board(name), 2.6)
                axes.set_title(name)
                for text in list(axes.texts):
                    text.remove()
            axes.set_axis_off()
        save_figure(figure, out)


def aims(out: Path) -> None:
    command("skill", "--seed", 1, "-o", out)


def report(out: Path) -> None:
    page = out.with_suffix(".html")
    command("report", "--seed", 1, "-o", page)
    flags = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
        "--hide-scrollbars",
        "--window-size=1000,1250",
        f"--screenshot={out}",
    ]
    subprocess.run(
        [program("chromium", "google-chrome", "chrome"), *flags, page.as_uri()],
        check=True,
        capture_output=True,
    )


def template(out: Path) -> None:
    """The map of the sheets, one sheet, the first of the build sheet's two pages, and the last two."""
    command("export", "table-top", "-o", out.with_suffix(".pdf"))
    subprocess.run(
        [program("pdftoppm"), "-r", "60", "-png", out.with_suffix(".pdf"), out.parent / "page"], check=True
    )
    files = sorted(out.parent.glob("page*.png"))
    pages = [Image.open(file) for file in (files[0], files[len(files) // 3], files[-4], *files[-2:])]
    sheet = Image.new(
        "RGB",
        (sum(page.width + 12 for page in pages) + 12, max(page.height for page in pages) + 24),
        "#c9ccd6",
    )
    for index, page in enumerate(pages):
        sheet.paste(page, (12 + sum(each.width + 12 for each in pages[:index]), 12))
    sheet.save(out)


def example_file(page: str, kind: str, folder: Path) -> Path:
    """The first block of that kind in a page of the manual, saved as its reader would save it."""
    text = (IMAGES.parent / page).read_text(encoding="utf-8")
    file = folder / f"example.{kind}"
    file.write_text(text.split(f"```{kind}\n")[1].split("```")[0], encoding="utf-8")
    return file


def tutorial(out: Path) -> None:
    command("draw", example_file("tutorial.md", "yaml", out.parent), "-o", out)


def tutorial_tuned(out: Path) -> None:
    """After the tutorial's new launcher and slots, and its `tune` command."""
    page, file = (IMAGES.parent / "tutorial.md").read_text(encoding="utf-8"), out.with_suffix(".yaml")
    first, moved = (block.split("```")[0] for block in page.split("```yaml\n")[1:])
    file.write_text(first.split("launcher:")[0] + moved + first[first.index("rules:") :], encoding="utf-8")
    command("tune", file, *page.split("lightyear tune mine.yaml")[1].split(" -o ")[0].split(), "-o", file)
    command("draw", file, "-o", out)


def tallies(out: Path) -> None:
    """The counts in docs/tallies.md, beside those that the board's file predicts."""
    board = lightyear.load_board("table-top")
    found = lightyear.compare(board, example_file("tallies.md", "csv", out.parent), seed=1)
    assert found.physics and found.observed.slot_counts
    predicted = np.array(found.physics.slot_counts) * found.observed.shots / found.physics.counted_shots
    slots = np.arange(1, len(predicted) + 1)
    with styled():
        figure = Figure(figsize=(7, 3.8), layout="constrained")
        drawing, chart = figure.subplots(1, 2, width_ratios=(2, 5))
        draw_board(drawing, board, 3.6)
        drawing.set_axis_off()
        chart.bar(slots - 0.2, found.observed.slot_counts, 0.4, color=ACCENT, label="Counted")
        chart.bar(slots + 0.2, predicted, 0.4, color=GREY, label="Predicted by the file")
        chart.set(xticks=slots, xlabel="Slot", ylabel=f"Marbles, of {found.observed.shots} shots")
        chart.legend(frameon=False)
        save_figure(figure, out)


def night(out: Path) -> None:
    stall = lightyear.night("table-top", games=200, seed=1)
    with styled():
        figure = Figure(figsize=(6.5, 2.6), layout="constrained")
        axes = figure.add_subplot()
        for players, evening, color in (
            ("casual", stall.physics, ACCENT),
            (f"the best, the {stall.best_player}", stall.expert, FAULT),
        ):
            assert evening
            bars = evening.distribution[1:-1]  # the outermost hold the tails
            middles = np.array([(bar.low + bar.high) / 2 for bar in bars])
            densities = np.array([bar.probability for bar in bars]) / np.gradient(middles)
            axes.fill_between(middles, densities, color=color, alpha=0.8, label=f"Every player is {players}")
        axes.axvline(0, color=INK, linewidth=0.9, linestyle="--")
        axes.set(xlabel="The house's profit in 200 games ($)", ylabel="How likely", yticks=[])
        axes.set_ylim(bottom=0)
        figure.legend(frameon=False, loc="outside upper center", ncols=2)
        save_figure(figure, out)


def tuning(out: Path) -> None:
    """The original board, before and after docs/tuning.md changes which slot has which outcome."""
    board = lightyear.load_board("lightyear")
    tuned = lightyear.tune(board, edge=0.3, vary=["outcomes"], tolerance=0.03, seed=1)
    with styled():
        figure = Figure(figsize=(5.6, 4.6), layout="constrained")
        stages = (("Before", board, tuned.before), ("After", tuned.board, tuned.after))
        for axes, (title, shown, figures) in zip(figure.subplots(1, 2), stages, strict=True):
            draw_board(axes, shown, 4.3)
            axes.set_title(f"{title}: an edge of about {figures.house_edge:.0%}\nagainst a casual player")
            axes.set_axis_off()
        save_figure(figure, out)


def main() -> None:
    makers = (shapes, boards, aims, report, template, tutorial, tutorial_tuned, tallies, night, tuning)
    pictures = {each.__name__: each for each in makers}
    for name in sys.argv[1:] or pictures:
        with tempfile.TemporaryDirectory() as folder:
            pictures[name](made := Path(folder) / f"{name}.png")
            with Image.open(made) as image:
                image.thumbnail((1400, 1400))
                image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
                    IMAGES / made.name, optimize=True
                )


if __name__ == "__main__":
    main()
